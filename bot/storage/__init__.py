"""Everything that is kept, and the only place with SQL."""
