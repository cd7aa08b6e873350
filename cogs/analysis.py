"""Solving any position, or reviewing a typed game."""

from functools import partial

from discord import Interaction, app_commands

from bot.app import options
from bot.app.bad_input import note_on
from bot.app.cog import NimCog, command, control
from bot.engine.game import Game
from bot.engine.position import Position
from bot.engine.reading.move_lists import read_moves
from bot.engine.reading.notation import parse_analysed
from bot.features.analysis.ui import analysis
from bot.policy.refusals import Cause, Refusal
from bot.policy.turns import size_of
from bot.ui.controls import Action
from bot.ui.screen import Screen

_SHORTEST_MOVE = len("A1,")


class AnalysisCog(NimCog):
    """Heaps can hold thousands here, so all that is slow runs off the event loop."""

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
        start = parse_analysed(heaps, ending, takes, variant)
        if moves is None:
            make = partial(analysis.solved, start, shareable=True)
        else:
            make = partial(self._typed_game, start, moves)
        size = size_of(start, len(moves or "") // _SHORTEST_MOVE)
        await self.send(interaction, await self.worked_out(interaction, make, size))

    def _typed_game(self, start: Position, moves: str) -> Screen:
        typed = read_moves(start, moves)
        game = Game(start, tuple(each.move for each in typed))
        note = note_on(typed)
        del typed  # it holds every position, and so will the review
        return analysis.typed_game(game, True, note)

    @control(Action.WORKING, Game)
    async def working(self, interaction: Interaction, game: Game) -> None:
        make = partial(analysis.working_of, game)
        await self.send(interaction, await self.worked_out(interaction, make, size_of(game.start)))

    @control(Action.SHARE_KEPT)
    async def share_from_memory(self, interaction: Interaction, key: int) -> None:
        """Answer an old release's button, whose game was lost when that release stopped."""
        raise Refusal(Cause.ANALYSIS_GONE)

    @control(Action.SHARE, Game)
    async def share(self, interaction: Interaction, game: Game) -> None:
        make, size = partial(analysis.shared, game), size_of(game.start, len(game.moves))
        screen = await self.worked_out(interaction, make, size, is_new=False)
        await self.share_screen(interaction, screen)


setup = AnalysisCog.install
