"""What Nim's lessons say. The course puts them in order."""
