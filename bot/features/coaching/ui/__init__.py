"""A hint, a verdict, its working, and a review."""
