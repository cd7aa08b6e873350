"""Challenges and rematches."""

from typing import Literal

from discord import Interaction, User, app_commands

from bot.app import options
from bot.app.cog import Feature, caller, command, control, terms_of
from bot.engine.levels import Level
from bot.engine.notation import parse_rules
from bot.features.play.matches import Update, rematch_terms
from bot.features.play.ui.invitation import WITHDRAWN
from bot.policy.refusals import Refusal, Why
from bot.storage.models import First, Terms
from bot.ui.controls import Action
from bot.ui.screen import public_source, replace


class Invitations(Feature):
    @command
    @app_commands.describe(
        opponent="Who to invite (default: anyone)",
        heaps=options.HEAPS,
        ending=options.ENDING,
        takes=options.TAKES,
        variant=options.VARIANT,
        first="Who moves first (default: random)",
        clock="Time for each move; running out loses (default: no clock)",
        hints="Allow hints and explanations during the game (default: yes)",
    )
    @app_commands.choices(ending=options.ENDINGS, variant=options.VARIANTS)
    @app_commands.choices(clock=options.CLOCKS)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: User | None = None,
        heaps: str | None = None,
        ending: str | None = None,
        takes: str | None = None,
        first: Literal["me", "opponent", "random"] | None = None,
        clock: int | None = None,
        hints: bool = True,
        variant: str | None = None,
    ) -> None:
        """Invite a friend, or anyone, to a game"""
        against_me = opponent is not None and opponent == self.bot.user
        opener = First(first or (First.ME if against_me else First.RANDOM))
        terms = terms_of(parse_rules(ending, takes, variant), heaps, opener, clock, hints)
        if against_me:
            await self.start_game(interaction, terms, Level.MEDIUM)
            return
        if opponent and opponent.bot:
            raise Refusal(Why.CHALLENGE_OTHER_BOT)
        await self._invite(interaction, opponent.id if opponent else None, terms)

    @control(Action.CHALLENGE_FRIEND)
    async def challenge_friend(self, interaction: Interaction, match_id: int) -> None:
        rules = (await self.services.matches.get(match_id)).game.start.rules
        await self._invite(interaction, None, Terms(rules, first=First.RANDOM))

    async def _invite(self, interaction: Interaction, guest_id: int | None, terms: Terms) -> None:
        invitation = await self.services.invitations.invite(caller(interaction), guest_id, terms)
        await self.redraws.post(interaction, invitation)

    @control(Action.ACCEPT)
    async def accept(self, interaction: Interaction, invitation_id: int) -> None:
        pressed = public_source(interaction)
        update = await self.services.invitations.accept(caller(interaction), invitation_id, pressed)
        await self.redraws.show(interaction, update.match)

    @control(Action.DECLINE)
    async def decline(self, interaction: Interaction, invitation_id: int) -> None:
        invitation = await self.services.invitations.decline(caller(interaction), invitation_id)
        if public_source(interaction):
            await self.redraws.show(interaction, invitation)
        else:
            await replace(interaction, WITHDRAWN)

    @control(Action.REMATCH)
    async def rematch(self, interaction: Interaction, match_id: int) -> None:
        player, match = caller(interaction), await self.services.matches.get(match_id)
        if match.level:
            await self.start_game(interaction, rematch_terms(match, player), match.level)
            return
        answer = await self.services.invitations.rematch(player, match_id)
        await self.redraws.post(interaction, answer.match if isinstance(answer, Update) else answer)


setup = Invitations.install
