"""Hints, and why a move was right or wrong."""

from discord import Interaction, app_commands

from bot.app.cog import NimCog, caller, command, control
from bot.features.coaching.ui.explanation import explanation, verdict_working
from bot.features.coaching.ui.hint import hint
from bot.storage.models import Kind, Match
from bot.ui.controls import Action, chosen_number
from bot.ui.screen import Screen


class CoachingCog(NimCog):
    @command
    async def hint(self, interaction: Interaction) -> None:
        """Get a private hint, one step at a time"""
        await self._hint(interaction, await self.services.matches.live(caller(interaction)), 1)

    @control(Action.HINT, Kind.GAME)
    async def hint_pressed(
        self, interaction: Interaction, match_id: int, revision: int, step: int
    ) -> None:
        match = await self.current_match(interaction, match_id, revision)
        await self._hint(interaction, match, step if revision == match.revision else 1)

    @command
    @app_commands.describe(move="The move's number (default: your last)")
    async def explain(self, interaction: Interaction, move: int | None = None) -> None:
        """Find out why a move was right or wrong"""
        match = await self.services.coach.game_to_explain(caller(interaction))
        await self._explain(interaction, match, move)

    @control(Action.WHY, Kind.GAME)
    async def why_pressed(self, interaction: Interaction, match_id: int, revision: int) -> None:
        await self._explain(
            interaction, await self.current_match(interaction, match_id, revision), None
        )

    @control(Action.EXPLAIN, Kind.GAME)
    async def move_stepped(self, interaction: Interaction, match_id: int, number: int) -> None:
        await self._explain(interaction, await self.services.matches.get(match_id), number)

    @control(Action.PICK_MOVE, Kind.GAME)
    async def move_picked(self, interaction: Interaction, match_id: int) -> None:
        match, number = await self.services.matches.get(match_id), chosen_number(interaction)
        await self.send(interaction, await self._explanation(interaction, match, number))

    @control(Action.SHARE_EXPLANATION, Kind.GAME)
    async def share(self, interaction: Interaction, match_id: int, number: int) -> None:
        match = await self.services.matches.get(match_id)
        facts = await self.services.coach.explain(caller(interaction), match, number)
        await self.share_screen(interaction, explanation(facts, None))

    @control(Action.MOVE_WORKING, Kind.GAME)
    async def working(self, interaction: Interaction, match_id: int, number: int) -> None:
        match = await self.services.matches.get(match_id)
        facts = await self.services.coach.explain(caller(interaction), match, number)
        await self.send(interaction, verdict_working(facts.judgement, match))

    async def _hint(self, interaction: Interaction, match: Match, step: int) -> None:
        standing = await self.services.coach.hint(caller(interaction), match)
        await self.open_or_turn(interaction, hint(match, standing, step))

    async def _explain(self, interaction: Interaction, match: Match, number: int | None) -> None:
        await self.open_or_turn(interaction, await self._explanation(interaction, match, number))

    async def _explanation(
        self, interaction: Interaction, match: Match, number: int | None
    ) -> Screen:
        facts = await self.services.coach.explain(caller(interaction), match, number)
        return explanation(facts, interaction.user.id)


setup = CoachingCog.install
