"""The parts of `bot.nim.notation`, which reads what people type."""
