"""Reviewing a finished game, and retrying a mistake."""

from functools import partial

from discord import Interaction, app_commands

from bot.app.cog import NimCog, caller, command, control
from bot.features.coaching.ui.review import moves_page, review, shared_review, suggestion
from bot.policy.turns import size_of
from bot.storage.models import Kind, Match
from bot.ui.controls import Action, chosen_number, payload
from bot.ui.places import is_visiting
from bot.ui.screen import Screen
from bot.ui.sending import public_source


def _size(match: Match) -> int:
    return size_of(match.game.start, len(match.game.moves))


class ReviewCog(NimCog):
    @command
    @app_commands.describe(game="The game's number (default: your latest here)")
    async def review(self, interaction: Interaction, game: int | None = None) -> None:
        """Go over a finished game, move by move"""
        await self.send(interaction, await self._first_page(interaction, game))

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
    async def review_pressed(self, interaction: Interaction, match_id: int) -> None:
        await self.send(interaction, await self._first_page(interaction, match_id))

    @control(Action.PICK_REVIEW)
    async def review_picked(self, interaction: Interaction) -> None:
        chosen = payload(interaction)["values"][0]
        await self.review_pressed(interaction, await self.bot.controls.row_id(Kind.GAME, chosen))

    @control(Action.REVIEW_PAGE, Kind.GAME)
    async def page_turned(self, interaction: Interaction, match_id: int, page: int) -> None:
        match = await self.services.coach.game_to_review(caller(interaction), match_id)
        make = partial(moves_page, match, interaction.user.id, page)
        is_new = bool(public_source(interaction))
        screen = await self.worked_out(interaction, make, _size(match), is_new=is_new)
        await self.open_or_turn(interaction, screen)

    @control(Action.PICK_REVIEW_PAGE, Kind.GAME)
    async def page_picked(self, interaction: Interaction, match_id: int) -> None:
        await self.page_turned(interaction, match_id, chosen_number(interaction))

    @control(Action.BACK_TO_REVIEW, Kind.GAME)
    async def went_back(self, interaction: Interaction, match_id: int) -> None:
        await self.replace(interaction, await self._first_page(interaction, match_id, is_new=False))

    @control(Action.SHARE_REVIEW, Kind.GAME)
    async def share(self, interaction: Interaction, match_id: int) -> None:
        viewer, coach = caller(interaction), self.services.coach
        match = await coach.game_to_review(viewer, match_id)
        make = partial(shared_review, match, is_open_to_all=match.channel_id == viewer.channel_id)
        screen = await self.worked_out(interaction, make, _size(match), is_new=False)
        await self.share_screen(interaction, screen)

    @control(Action.RETRY, Kind.GAME)
    async def retry(self, interaction: Interaction, match_id: int, number: int) -> None:
        match = await self.services.coach.retry(caller(interaction), match_id, number)
        await self.publisher.post(interaction, match)

    async def _first_page(
        self, interaction: Interaction, match_id: int | None, is_new: bool = True
    ) -> Screen:
        match = await self.services.coach.game_to_review(caller(interaction), match_id)
        make = partial(review, match, interaction.user.id, is_visiting(interaction))
        return await self.worked_out(interaction, make, _size(match), is_new=is_new)


setup = ReviewCog.install
