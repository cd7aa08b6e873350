"""Coins that slide left along a strip."""
