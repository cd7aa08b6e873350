"""The parts of `bot.engine.notation`, which reads what people type."""
