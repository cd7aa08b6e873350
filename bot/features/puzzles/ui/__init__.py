"""A puzzle's card, its verdicts and its solution."""
