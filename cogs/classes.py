"""Classes: opening one, joining it, pairing it up, and following its progress."""

from functools import partial

from discord import Interaction, app_commands

from bot.app import options
from bot.app.cog import NimCog, Slow, caller, command, control, terms_of
from bot.engine.reading.notation import parse_rules
from bot.features.classes.classes import check_can_end, check_teacher
from bot.features.classes.mistakes import Mistake
from bot.features.classes.ui import notices
from bot.features.classes.ui.progress import games_card, mistake_card, progress_card
from bot.policy.refusals import Cause, Refusal
from bot.storage.models import Classroom, First, Kind, Match, Terms
from bot.ui.controls import Action
from bot.ui.places import is_visiting, may_post
from bot.ui.screen import Screen, notice
from bot.ui.sending import in_time


class ClassesCog(NimCog):
    @command
    @app_commands.describe(
        heaps="The heaps for every round, like 3 4 5 (default: drawn for each round)",
        clock="Time for each move; running out loses (default: no clock)",
        hints="Allow hints and explanations during the games (default: yes)",
    )
    @options.of_rules
    @app_commands.choices(clock=options.CLOCKS)
    async def class_(
        self,
        interaction: Interaction,
        heaps: str | None = None,
        ending: str | None = None,
        takes: str | None = None,
        clock: int | None = None,
        hints: bool = True,
        variant: str | None = None,
    ) -> None:
        """Open a class in this channel, or post your class's card again"""
        if is_visiting(interaction):
            raise Refusal(Cause.ONLY_VISITING)
        terms = terms_of(parse_rules(ending, takes, variant, heaps), heaps, First.ME, clock, hints)
        room = await self.services.classes.open(caller(interaction), terms)
        await self.publisher.post(interaction, room)
        if terms not in (room.terms, Terms()):
            await self.send(interaction, notice(notices.SAME_RULES))

    @control(Action.JOIN_CLASS, Kind.CLASS)
    async def join(self, interaction: Interaction, room: Classroom) -> None:
        room = await self.services.classes.join(caller(interaction), room.id)
        await self.send(interaction, notices.joined(room))
        self.publisher.recheck(interaction, room)

    @control(Action.LEAVE_CLASS, Kind.CLASS)
    async def leave(self, interaction: Interaction, room: Classroom) -> None:
        await self.services.classes.leave(caller(interaction), room.id)
        await self.open_or_turn(interaction, notice(notices.LEFT))

    @control(Action.PAIR_UP, Kind.CLASS)
    async def pair_up(self, interaction: Interaction, room: Classroom, number: int) -> None:
        find_members = partial(self.bot.members.names, interaction.guild_id, fresh=True)
        pairing = self.services.classes.pair(caller(interaction), room, number, find_members)
        paired = await in_time(interaction, pairing)
        await self.publisher.show(interaction, paired.room)
        if not may_post(interaction):
            await self.send(interaction, notice(notices.NO_BOARDS))
        left_out = notices.left_out(paired)
        if left_out:
            await self.send(interaction, left_out)

    @control(Action.END_CLASS, Kind.CLASS)
    async def end(self, interaction: Interaction, room: Classroom) -> None:
        check_can_end(room, caller(interaction))
        await self.open_or_turn(interaction, notices.ask_to_end(room))
        self.publisher.recheck(interaction, room)

    @control(Action.END_CLASS_NOW, Kind.CLASS)
    async def end_confirmed(self, interaction: Interaction, room: Classroom) -> None:
        await self.services.classes.end(caller(interaction), room.id)
        await self.replace(interaction, notice(notices.ENDED))

    @control(Action.KEEP_CLASS)
    async def end_cancelled(self, interaction: Interaction) -> None:
        await self.replace(interaction, notice(notices.GOING_ON))

    @control(Action.PROGRESS, Kind.CLASS)
    async def progress(self, interaction: Interaction, room: Classroom, page: int) -> None:
        async def look() -> Screen:
            progress = await self.services.classes.progress(caller(interaction), room)
            names = await self.bot.members.names(interaction.guild_id, progress.room.members)
            return progress_card(progress, page, names)

        await self.open_or_turn(interaction, Slow(look))

    @control(Action.COMMONEST_MISTAKE, Kind.CLASS)
    async def commonest_mistake(self, interaction: Interaction, room: Classroom) -> None:
        async def look() -> Screen:
            mistake = await self.services.classes.commonest_mistake(caller(interaction), room)
            return mistake_card(mistake, shared=False)

        await self.replace(interaction, Slow(look))

    @control(Action.CLASS_GAMES, Kind.CLASS)
    async def games(self, interaction: Interaction, room: Classroom, page: int) -> None:
        async def look() -> Screen:
            games = await self.services.classes.games(caller(interaction), room)
            names = await self.bot.members.names(interaction.guild_id, room.members)
            return games_card(room, games, page, names)

        await self.open_or_turn(interaction, Slow(look))

    @control(Action.ASK_REMOVE, Kind.CLASS)
    async def remove_pressed(self, interaction: Interaction, room: Classroom) -> None:
        check_teacher(room, caller(interaction))
        names = await in_time(interaction, self.bot.members.names(room.guild_id, room.members))
        await self.replace(interaction, notices.ask_to_remove(room, names))

    @control(Action.REMOVE, Kind.CLASS)
    async def remove(
        self, interaction: Interaction, room: Classroom, _menu: int, user_id: int
    ) -> None:
        closed = await self.services.classes.remove(caller(interaction), room, user_id)
        await self.replace(interaction, notices.removed(room, user_id, closed))
        if closed:
            self.publisher.recheck(interaction, closed)

    @control(Action.SHARE_MISTAKE, Kind.GAME)
    async def share(self, interaction: Interaction, match: Match, number: int, count: int) -> None:
        await self.services.classes.check_taught(caller(interaction), match)
        card = mistake_card(Mistake(match, number, count), shared=True)
        await self.share_screen(interaction, card)


setup = ClassesCog.install
