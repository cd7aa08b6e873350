"""One `.po` file for each language. `make catalogs` brings them into line with the source."""
