"""Solving any position, or reviewing a typed game."""

from collections import deque
from functools import partial

from discord import Interaction, app_commands

from bot.app import options
from bot.app.bad_input import note_on
from bot.app.client import NimBot
from bot.app.cog import NimCog, command, control
from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.reading.move_lists import read_moves
from bot.engine.reading.notation import parse_rules, parse_start
from bot.engine.rules import ANALYZE
from bot.features.analysis.ui import analysis
from bot.policy.refusals import Cause, Refusal
from bot.ui.controls import Action
from bot.ui.packing import unpack
from bot.ui.screen import Screen

_GAMES_KEPT = 32


class AnalysisCog(NimCog):
    """Heaps can hold thousands here, so all that is slow runs off the event loop."""

    def __init__(self, bot: NimBot) -> None:
        super().__init__(bot)
        # For the Share button of a game that is too long for it to carry.
        self._typed: deque[tuple[int, Game]] = deque(maxlen=_GAMES_KEPT)

    @command
    @app_commands.describe(
        heaps="The stones in each heap, like 3 4 5",
        ending=options.ENDING,
        takes=options.TAKES,
        variant=options.VARIANT,
        moves="A game to review from there, like 3 from C, 1 from A",
    )
    @app_commands.autocomplete(takes=options.suggest_takes)
    @app_commands.choices(ending=options.ENDINGS, variant=options.VARIANTS)
    async def analyze(
        self,
        interaction: Interaction,
        heaps: str,
        ending: str | None = None,
        takes: str | None = None,
        moves: str | None = None,
        variant: str | None = None,
    ) -> None:
        """Solve any position, or review a game that you type in"""
        start = parse_start(heaps, parse_rules(ending, takes, variant), ANALYZE)
        if moves is None:
            make = partial(analysis.solved, start, shareable=True)
        else:
            make = partial(self._typed_game, start, moves, interaction.id)
        await self.send(interaction, await self.worked_out(interaction, make))

    def _typed_game(self, start: Position, moves: str, key: int) -> Screen:
        typed = read_moves(start, moves)
        self._typed.append((key, game := Game(start, tuple(each.move for each in typed))))
        note = note_on(typed)
        del typed  # it holds every position, and so will the review
        return analysis.typed_game(game, True, note, key)

    @control(Action.WORKING)
    async def working(self, interaction: Interaction, *packed: int) -> None:
        make = partial(analysis.working_of, unpack(*packed))
        await self.send(interaction, await self.worked_out(interaction, make))

    @control(Action.SHARE)
    async def share(self, interaction: Interaction, *packed: int) -> None:
        await self._share(interaction, unpack(*packed))

    @control(Action.SHARE_KEPT)
    async def share_kept(self, interaction: Interaction, key: int) -> None:
        if not (game := dict(self._typed.copy()).get(key)):
            raise Refusal(Cause.ANALYSIS_GONE)
        await self._share(interaction, game)

    async def _share(self, interaction: Interaction, game: Game) -> None:
        screen = await self.worked_out(interaction, partial(analysis.shared, game), is_new=False)
        await self.share_screen(interaction, screen)


setup = AnalysisCog.install
