"""The bot, sweeping often and giving up on a silent link soon, so that tests need not wait."""

from bot.app import link
from bot.features.play import clocks
from bot.host.cli import main as main

clocks.SWEEP_INTERVAL, link._PATIENCE = 1, 0.5
