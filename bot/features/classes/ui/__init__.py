"""What a class sees, and what only its teacher sees."""
