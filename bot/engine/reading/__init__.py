"""Reading what people type: heaps, takes, moves and whole games."""
