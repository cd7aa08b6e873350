"""Classes: opening one, joining it, pairing it up, and following its progress."""

from discord import Interaction, app_commands

from bot.app import options
from bot.app.cog import Feature, caller, command, control, terms_of
from bot.engine.notation import parse_rules
from bot.features.classes.ui import notices
from bot.features.classes.ui.progress import games_card, mistake_card, progress_card
from bot.publishing.access import may_post
from bot.storage.models import First, Terms
from bot.ui.controls import Action
from bot.ui.screen import open_or_turn, public_source, send


class Classes(Feature):
    @command
    @app_commands.describe(
        heaps="The heaps for every round, like 3 4 5 (default: drawn for each round)",
        ending=options.ENDING,
        takes=options.TAKES,
        variant=options.VARIANT,
        clock="Time for each move; running out loses (default: no clock)",
        hints="Allow hints and explanations during the games (default: yes)",
    )
    @app_commands.choices(ending=options.ENDINGS, variant=options.VARIANTS)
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
        terms = terms_of(parse_rules(ending, takes, variant), heaps, First.ME, clock, hints)
        room = await self.services.classes.open(caller(interaction), terms)
        await self.redraws.post(interaction, room)
        if terms not in (room.terms, Terms()):
            await send(interaction, notices.SAME_RULES)

    @control(Action.JOIN_CLASS)
    async def join(self, interaction: Interaction, class_id: int) -> None:
        room = await self.services.classes.join(caller(interaction), class_id)
        await send(interaction, notices.joined(room))
        self.redraws.class_card(room, public_source(interaction))

    @control(Action.LEAVE_CLASS)
    async def leave(self, interaction: Interaction, class_id: int) -> None:
        await self.services.classes.leave(caller(interaction), class_id)
        await open_or_turn(interaction, notices.LEFT)

    @control(Action.PAIR_UP)
    async def pair_up(self, interaction: Interaction, class_id: int, number: int) -> None:
        room = await self.services.classes.pair_up(caller(interaction), class_id, number)
        await self.redraws.show(interaction, room)
        if not may_post(interaction):
            await send(interaction, notices.NO_BOARDS)

    @control(Action.END_CLASS)
    async def end(self, interaction: Interaction, class_id: int) -> None:
        room = await self.services.classes.end(
            caller(interaction), class_id, is_moderator=interaction.permissions.manage_messages
        )
        await self.redraws.show(interaction, room)

    @control(Action.PROGRESS)
    async def progress(self, interaction: Interaction, class_id: int, page: int) -> None:
        progress = await self.services.classes.progress(caller(interaction), class_id)
        await open_or_turn(interaction, progress_card(progress, page))
        # In a message of its own, so that the spoiler gate can refuse it and not the rest.
        if public_source(interaction) and (
            mistake := await self.services.classes.commonest_mistake(progress.room)
        ):
            await send(interaction, mistake_card(mistake, shared=False))

    @control(Action.CLASS_GAMES)
    async def games(self, interaction: Interaction, class_id: int, page: int) -> None:
        room, games = await self.services.classes.games(caller(interaction), class_id)
        await open_or_turn(interaction, games_card(room, games, page))

    @control(Action.SHARE_MISTAKE)
    async def share(self, interaction: Interaction, match_id: int, number: int, count: int) -> None:
        mistake = await self.services.classes.mistake(caller(interaction), match_id, number, count)
        await self.share_screen(interaction, mistake_card(mistake, shared=True))


setup = Classes.install
