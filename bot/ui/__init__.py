"""Turns facts into Discord messages. Everything that players read is worded here."""
