"""Classes: members, rounds, and what the teacher sees."""
