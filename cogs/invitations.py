"""Inviting someone to a game, a rematch or a duel, and answering an invitation."""

from typing import Literal

from discord import Interaction, User, app_commands

from bot.app import options
from bot.app.cog import NimCog, caller, command, control, terms_of
from bot.engine.levels import Level
from bot.engine.reading.notation import parse_rules
from bot.engine.rules import Rules
from bot.features.play.invitations import duel_terms
from bot.features.play.matches import own_side
from bot.features.play.ui.invitation import WITHDRAWN
from bot.policy.refusals import Cause, Refusal
from bot.storage.models import First, Invitation, Kind, Match, Terms
from bot.ui.controls import Action
from bot.ui.places import answers_privately, is_visiting
from bot.ui.screen import notice
from bot.ui.sending import public_source
from bot.ui.words import listing


def _refuse_in_a_duel(**chosen: object) -> None:
    given = [f"`{name}`" for name, value in chosen.items() if value is not None]
    if given:
        raise Refusal(Cause.NOT_FOR_A_DUEL, text=listing(given))


def _check_others_can_see(interaction: Interaction) -> None:
    """Raise Refusal where an invitation would be shown to nobody but its host."""
    if not interaction.guild_id and not is_visiting(interaction):
        raise Refusal(Cause.CHALLENGE_IN_DM)
    if answers_privately(interaction):
        raise Refusal(Cause.ONLY_PRIVATE_HERE)


class InvitationsCog(NimCog):
    @command
    @app_commands.describe(
        opponent="Who to invite (default: anyone)",
        heaps=options.HEAPS,
        first="Who moves first (default: random)",
        clock="Time for each move; running out loses (default: no clock)",
        hints="Allow hints and explanations during the game (default: yes)",
        duel="Rounds of two games, taking turns to choose sides",
    )
    @options.of_rules
    @app_commands.choices(clock=options.CLOCKS)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: User | None = None,
        heaps: str | None = None,
        ending: str | None = None,
        takes: str | None = None,
        first: Literal["me", "opponent", "random", "choose"] | None = None,
        clock: int | None = None,
        hints: bool | None = None,
        variant: str | None = None,
        duel: bool = False,
    ) -> None:
        """Invite a friend, or anyone, to a game"""
        if duel:
            _refuse_in_a_duel(
                heaps=heaps, ending=ending, takes=takes, first=first, hints=hints, variant=variant
            )
            await self._challenge(interaction, opponent, duel_terms(clock))
            return
        opener = First(first) if first else self._usual_first(opponent)
        rules = parse_rules(ending, takes, variant, heaps)
        terms = terms_of(rules, heaps, opener, clock, hints is not False)
        await self._challenge(interaction, opponent, terms)

    async def cog_load(self) -> None:
        self.bot.add_menu(app_commands.ContextMenu(name=str(options.MENU), callback=self.from_menu))

    async def from_menu(self, interaction: Interaction, opponent: User) -> None:
        terms = Terms(first=self._usual_first(opponent))
        await self.bot.answer(interaction, self._challenge(interaction, opponent, terms))

    def _usual_first(self, opponent: User | None) -> First:
        return First.ME if opponent and opponent == self.bot.user else First.RANDOM

    async def _challenge(
        self, interaction: Interaction, opponent: User | None, terms: Terms
    ) -> None:
        if opponent and opponent == self.bot.user:
            if terms.is_duel:
                raise Refusal(Cause.DUEL_WITH_BOT)
            await self.start_game(interaction, terms, Level.MEDIUM)
        elif opponent and opponent.bot:
            raise Refusal(Cause.CHALLENGE_OTHER_BOT)
        else:
            await self._invite(interaction, opponent.id if opponent else None, terms)

    @control(Action.CHALLENGE_FRIEND, Kind.GAME)
    async def challenge_friend(self, interaction: Interaction, match: Match | None = None) -> None:
        if match:
            own_side(match, caller(interaction))
        rules = match.game.start.rules.undealt if match else Rules()
        await self._invite(interaction, None, Terms(rules, first=First.RANDOM))

    @control(Action.CHALLENGE_THEM, Kind.GAME)
    async def challenge_them(self, interaction: Interaction, match: Match, side: int) -> None:
        player = match.players[side]
        if not player:
            raise Refusal(Cause.OPPONENT_GONE)
        rules = match.game.start.rules.undealt
        await self._invite(interaction, player, Terms(rules, first=First.RANDOM))

    async def _invite(self, interaction: Interaction, guest_id: int | None, terms: Terms) -> None:
        _check_others_can_see(interaction)
        invitation = await self.services.invitations.invite(caller(interaction), guest_id, terms)
        await self.publisher.post(interaction, invitation)

    @control(Action.ACCEPT, Kind.INVITATION)
    async def accept(self, interaction: Interaction, invitation: Invitation) -> None:
        pressed = public_source(interaction)
        match = await self.services.invitations.accept(caller(interaction), invitation.id, pressed)
        await self.publisher.show(interaction, match)

    @control(Action.DECLINE, Kind.INVITATION)
    async def decline(self, interaction: Interaction, invitation: Invitation) -> None:
        invitation = await self.services.invitations.decline(caller(interaction), invitation.id)
        if public_source(interaction):
            await self.publisher.show(interaction, invitation)
        else:
            await self.replace(interaction, notice(WITHDRAWN))

    @control(Action.REMATCH, Kind.GAME)
    async def rematch(self, interaction: Interaction, match: Match) -> None:
        if match.level:
            matches = self.services.matches
            again = await matches.play_again(caller(interaction), match, swapped=not match.is_retry)
            await self.publisher.post(interaction, again)
        else:
            await self.offer_again(interaction, match, as_duel=False)

    @control(Action.DUEL, Kind.GAME)
    async def offer_again(
        self, interaction: Interaction, match: Match, as_duel: bool = True
    ) -> None:
        _check_others_can_see(interaction)
        answer = await self.services.invitations.rematch(caller(interaction), match, as_duel)
        await self.publisher.post(interaction, answer)


setup = InvitationsCog.install
