"""Hints, and why a move was right or wrong."""

from discord import Interaction, app_commands

from bot.app.cog import NimCog, caller, command, control
from bot.features.coaching.ui.explanation import explanation, move_working
from bot.features.coaching.ui.hint import hint
from bot.storage.models import Kind, Match
from bot.ui.controls import Action


class CoachingCog(NimCog):
    @command
    async def hint(self, interaction: Interaction) -> None:
        """Get a private hint, one step at a time"""
        await self._hint(interaction, await self.services.matches.live(caller(interaction)), 1)

    @control(Action.HINT, Kind.GAME)
    async def hint_pressed(
        self, interaction: Interaction, match: Match, revision: int, step: int
    ) -> None:
        self.mend_board(interaction, match, revision)
        await self._hint(interaction, match, step if revision == match.revision else 1)

    @command
    @app_commands.describe(move="The move's number (default: your last)")
    async def explain(self, interaction: Interaction, move: int | None = None) -> None:
        """Find out why a move was right or wrong"""
        match = await self.services.coach.game_to_explain(caller(interaction))
        await self.explain_move(interaction, match, move)

    @control(Action.WHY, Kind.GAME)
    async def why_pressed(self, interaction: Interaction, match: Match, revision: int) -> None:
        self.mend_board(interaction, match, revision)
        await self.explain_move(interaction, match, None)

    @control(Action.EXPLAIN, Kind.GAME)
    async def explain_move(
        self, interaction: Interaction, match: Match, number: int | None
    ) -> None:
        number = await self.services.coach.move_to_explain(caller(interaction), match, number)
        await self.open_or_turn(interaction, explanation(match, number, interaction.user.id))

    @control(Action.PICK_MOVE, Kind.GAME)
    async def move_picked(self, interaction: Interaction, match: Match, number: int) -> None:
        number = await self.services.coach.move_to_explain(caller(interaction), match, number)
        await self.send(interaction, explanation(match, number, interaction.user.id))

    @control(Action.SHARE_EXPLANATION, Kind.GAME)
    async def share(self, interaction: Interaction, match: Match, number: int, *seen: int) -> None:
        await self.services.coach.move_to_explain(caller(interaction), match, number, *seen)
        await self.share_screen(interaction, explanation(match, number, None))

    @control(Action.MOVE_WORKING, Kind.GAME)
    async def working(
        self, interaction: Interaction, match: Match, number: int, *seen: int
    ) -> None:
        await self.services.coach.move_to_explain(caller(interaction), match, number, *seen)
        await self.send(interaction, move_working(match, number))

    async def _hint(self, interaction: Interaction, match: Match, step: int) -> None:
        standing = await self.services.coach.hint(caller(interaction), match)
        await self.open_or_turn(interaction, hint(match, standing, step))


setup = CoachingCog.install
