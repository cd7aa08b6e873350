"""The Discord shell: the client, what cogs build on, and the answer to every error."""
