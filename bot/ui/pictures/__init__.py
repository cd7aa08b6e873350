"""The parts of a picture. They hold only letters, numbers and signs, and need no translating."""
