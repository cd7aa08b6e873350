"""Nim, under either ending and any takes."""
