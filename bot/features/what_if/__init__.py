"""A private board on which one person tries moves for both sides."""
