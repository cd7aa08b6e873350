"""Playing: starting against the bot, moving, undoing and resigning."""

from typing import Literal

from discord import Interaction, app_commands

from bot.app import options
from bot.app.cog import NimCog, caller, command, control, terms_of
from bot.engine.levels import Level
from bot.engine.reading.notation import parse_rules
from bot.engine.rules import Ending, Rules
from bot.features.duels.ui.notices import cost_of_a_game
from bot.features.play.matches import check_can_move, side_in
from bot.features.play.ui import invitation, resigning
from bot.features.play.ui.board import spectators_view, stopped
from bot.language import _
from bot.policy.refusals import Cause, Refusal
from bot.storage.models import Duel, First, Kind, Match, Terms
from bot.ui.controls import MENU_SIZE, Action, move_or_ask
from bot.ui.presenter import presenter
from bot.ui.screen import Screen, notice


class PlayCog(NimCog):
    @command
    @app_commands.describe(
        level="How well I play (default: medium)",
        heaps=options.HEAPS,
        first="Who moves first (default: you do)",
    )
    @options.of_rules
    async def play(
        self,
        interaction: Interaction,
        level: Literal["easy", "medium", "hard", "perfect"] = "medium",
        heaps: str | None = None,
        ending: str | None = None,
        takes: str | None = None,
        first: Literal["me", "opponent", "random", "choose"] = "me",
        variant: str | None = None,
    ) -> None:
        """Play Nim against me"""
        terms = terms_of(parse_rules(ending, takes, variant, heaps), heaps, First(first))
        await self.start_game(interaction, terms, Level(level))

    @control(Action.PLAY)
    async def play_pressed(self, interaction: Interaction, level: int, misere: int) -> None:
        rules = Rules(Ending.MISERE if misere else Ending.NORMAL)
        await self.start_game(interaction, Terms(rules), list(Level)[level])

    @control(Action.NEXT_LEVEL, Kind.GAME)
    async def next_level(self, interaction: Interaction, match: Match) -> None:
        match = await self.services.matches.play_next_level(caller(interaction), match)
        await self.publisher.post(interaction, match)

    @control(Action.EASIER, Kind.GAME)
    async def easier(self, interaction: Interaction, match: Match) -> None:
        match = await self.services.matches.play_again(caller(interaction), match, easier=True)
        await self.publisher.post(interaction, match)

    @command
    @app_commands.describe(
        count="How many stones to take, pins to knock down, or squares to slide",
        heap="The heap or coin, like B; a pin, like B3; or both. Not needed for the last heap",
    )
    async def take(self, interaction: Interaction, count: int, heap: str | None = None) -> None:
        """Make a move by typing it"""
        match = await self.services.matches.take(caller(interaction), count, heap)
        await self.publisher.post(interaction, match)

    @take.autocomplete("heap")
    async def suggest_heaps(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        match = await self.services.matches.latest(caller(interaction))
        if not match or not match.is_live:
            return []
        position = match.game.position
        offered = list(presenter(position.rules).completions(position, typed).items())
        return [app_commands.Choice(name=label, value=heap) for heap, label in offered[:MENU_SIZE]]

    @control(Action.CHOOSE_SIDE, Kind.GAME)
    async def side_chosen(
        self, interaction: Interaction, match: Match, revision: int, side: int
    ) -> None:
        player, matches = caller(interaction), self.services.matches
        side_in(match, player, revision)
        await self.publisher.show(interaction, await matches.choose(player, match, side))

    @control(Action.MOVE, Kind.GAME)
    async def move_chosen(
        self, interaction: Interaction, match: Match, revision: int, *chosen: int
    ) -> None:
        player = caller(interaction)
        side_in(match, player, revision)
        check_can_move(match, player)
        move = await move_or_ask(interaction, match.game.position, *chosen)
        if move:
            match = await self.services.matches.move(player, match, move)
            await self.publisher.show(interaction, match)

    @command
    async def board(self, interaction: Interaction) -> None:
        """Post your game here again"""
        await self.board_pressed(interaction)

    @control(Action.BOARD)
    async def board_pressed(self, interaction: Interaction) -> None:
        duel = await self.services.matches.duel_of(caller(interaction))
        if duel:
            await self.publisher.post(interaction, duel)
            return
        match = await self.services.matches.to_watch(caller(interaction))
        if interaction.user.id in match.players:
            await self.publisher.post(interaction, match)
        else:
            await self.send(interaction, spectators_view(match))

    @control(Action.SHOW, Kind.GAME)
    @control(Action.SHOW_DUEL, Kind.DUEL)
    async def show_pressed(self, interaction: Interaction, contest: Match | Duel) -> None:
        await self.publisher.post(interaction, contest)

    @command
    async def undo(self, interaction: Interaction) -> None:
        """Take back your last move against me, and my reply"""
        player, matches = caller(interaction), self.services.matches
        await self.publisher.post(
            interaction, await matches.undo(player, await matches.live(player))
        )

    @control(Action.UNDO, Kind.GAME)
    async def undo_pressed(self, interaction: Interaction, match: Match, revision: int) -> None:
        player, matches = caller(interaction), self.services.matches
        side_in(match, player, revision)
        await self.publisher.show(interaction, await matches.undo(player, match))

    @command
    async def resign(self, interaction: Interaction) -> None:
        """End your game here, or withdraw your invitation"""
        player = caller(interaction)
        match = await self.services.matches.latest(player)
        duel = await self.services.matches.duel_of(player)
        offer = await self.services.invitations.open_from(player)
        if match and match.is_live:
            match = await self.services.matches.resign(player, match.id)
            await self.publisher.post(interaction, match)
            if offer:
                await self.send(interaction, resigning.still_inviting(match, offer))
        elif duel:
            duel = await self.services.duels.resign(player, duel.id, len(duel.games))
            await self.publisher.post(interaction, duel)
        elif offer:
            await self.services.invitations.decline(player, offer.id)
            await self.send(interaction, notice(invitation.WITHDRAWN))
        else:
            raise Refusal(Cause.NO_GAME, match)

    @control(Action.ASK_RESIGN, Kind.GAME)
    async def resign_pressed(self, interaction: Interaction, match: Match, revision: int) -> None:
        self.mend_board(interaction, match, revision)
        side_in(match, caller(interaction))
        duel = await self.services.duels.get(match.duel_id) if match.duel_id else None
        question = cost_of_a_game(duel, interaction.user.id) if duel else None
        await self.open_or_turn(interaction, resigning.ask(match, question))

    @control(Action.RESIGN, Kind.GAME)
    async def resign_confirmed(self, interaction: Interaction, match: Match) -> None:
        match = await self.services.matches.resign(caller(interaction), match.id)
        await self.replace(interaction, resigning.resigned(match))
        self.publisher.recheck(interaction, match)

    @control(Action.KEEP_GAME, Kind.GAME)
    async def resign_cancelled(self, interaction: Interaction, match: Match) -> None:
        news = _(resigning.KEPT_PLAYING) if match.is_live else stopped(match)
        await self.replace(interaction, Screen([news]))


setup = PlayCog.install
