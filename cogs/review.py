"""Reviewing a finished game, and retrying a mistake."""

from discord import Interaction, app_commands

from bot.app.cog import NimCog, Slow, caller, command, control, slowly
from bot.features.coaching.ui.review import moves_page, review, shared_review, suggestion
from bot.policy.turns import size_of
from bot.storage.models import Kind, Match
from bot.ui.controls import Action
from bot.ui.places import is_visiting


class ReviewCog(NimCog):
    @command
    @app_commands.describe(game="The game's number (default: your latest here)")
    async def review(self, interaction: Interaction, game: int | None = None) -> None:
        """Go over a finished game, move by move"""
        match = None if game is None else await self.services.matches.get(game)
        await self.send(interaction, await self._first_page(interaction, match))

    @review.autocomplete("game")
    async def suggest_games(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[int]]:
        recent = await self.services.coach.recent_games(caller(interaction))
        labels = {match.id: suggestion(match, interaction.user.id) for match in recent}
        return [
            app_commands.Choice(name=label, value=match_id)
            for match_id, label in labels.items()
            if str(typed).strip().lower() in label.lower()
        ]

    @control(Action.REVIEW, Kind.GAME)
    @control(Action.PICK_REVIEW, Kind.GAME)
    async def review_pressed(self, interaction: Interaction, match: Match) -> None:
        await self.send(interaction, await self._first_page(interaction, match))

    @control(Action.REVIEW_PAGE, Kind.GAME)
    async def page_turned(self, interaction: Interaction, match: Match, page: int) -> None:
        match = await self.services.coach.game_to_review(caller(interaction), match)
        made = slowly(size_of(match.game), moves_page, match, interaction.user.id, page)
        await self.open_or_turn(interaction, made)

    @control(Action.BACK_TO_REVIEW, Kind.GAME)
    async def went_back(self, interaction: Interaction, match: Match) -> None:
        await self.replace(interaction, await self._first_page(interaction, match))

    @control(Action.SHARE_REVIEW, Kind.GAME)
    async def share(self, interaction: Interaction, match: Match) -> None:
        match = await self.services.coach.game_to_review(caller(interaction), match)
        is_here = match.channel_id == interaction.channel_id
        made = slowly(size_of(match.game), shared_review, match, is_here)
        await self.share_screen(interaction, made)

    @control(Action.RETRY, Kind.GAME)
    async def retry(self, interaction: Interaction, match: Match, number: int) -> None:
        match = await self.services.coach.retry(caller(interaction), match, number)
        await self.publisher.post(interaction, match)

    async def _first_page(self, interaction: Interaction, match: Match | None) -> Slow:
        match = await self.services.coach.game_to_review(caller(interaction), match)
        viewer = interaction.user.id, is_visiting(interaction)
        return slowly(size_of(match.game), review, match, *viewer)


setup = ReviewCog.install
