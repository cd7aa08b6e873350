"""Wythoff's game: take from one of two heaps, or alike from both."""
