"""Kayles: knock down one pin, or two side by side."""
