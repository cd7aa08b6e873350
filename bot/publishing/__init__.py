"""The parts of `bot.redraws`, which keeps every public message true to its row."""
