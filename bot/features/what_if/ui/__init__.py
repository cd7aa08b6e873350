"""The screens of What if?."""
