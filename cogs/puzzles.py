"""Puzzles: personal, daily, and set for a channel."""

import asyncio
from collections.abc import Awaitable, Callable

from discord import Interaction, app_commands

from bot.app import options
from bot.app.cog import NimCog, Slow, caller, command, control, slowly
from bot.engine.game import Game
from bot.engine.position import variant_named
from bot.engine.reading.notation import parse_rules, parse_start
from bot.engine.skills import Skill
from bot.features.puzzles.puzzles import Answer
from bot.features.puzzles.ui.card import (
    answer_verdict,
    answer_working,
    private_copy,
    puzzle_card,
    winner_verdict,
)
from bot.features.puzzles.ui.notices import (
    NOT_SCHEDULED,
    SCHEDULE_LAPSED,
    UNSCHEDULED,
    day_settings,
    receipt,
)
from bot.policy.refusals import Cause, Refusal
from bot.policy.turns import QUICK, size_of
from bot.policy.zones import zones_like
from bot.storage.models import Ask, Kind, Puzzle
from bot.ui.controls import MENU_SIZE, Action, move_or_ask
from bot.ui.places import is_visiting, may_post
from bot.ui.screen import Screen, notice
from bot.ui.sending import public_source
from bot.ui.words import address

_ASKS = [
    app_commands.Choice(name="move: find a winning move", value=Ask.MOVE.value),
    app_commands.Choice(name="winner: say who wins", value=Ask.WINNER.value),
]


def _new_card(find: Callable[..., Awaitable[Puzzle]], *arguments: object) -> Slow:
    """The card of a new personal puzzle, which may take hundreds of tries to find."""

    async def card() -> Screen:
        return puzzle_card(await find(*arguments))

    return Slow(card, is_quick=True)


class PuzzlesCog(NimCog):
    @command
    @app_commands.describe(
        daily="Post today's puzzle for the whole channel",
        heaps="Set these heaps for the whole channel, like 3 5 7",
        ask="Whether to ask for a winning move, or who wins",
        sealed="With heaps: keep right and wrong secret until you press Reveal",
    )
    @options.of_rules
    @app_commands.choices(ask=_ASKS)
    async def puzzle(
        self,
        interaction: Interaction,
        daily: bool = False,
        heaps: str | None = None,
        ending: str | None = None,
        takes: str | None = None,
        variant: str | None = None,
        ask: str | None = None,
        sealed: bool = False,
    ) -> None:
        """Find a winning move, or say who wins"""
        player, puzzles = caller(interaction), self.services.puzzles
        rules = parse_rules(ending, takes, variant, heaps)
        rules_chosen = bool(ending or takes or variant)
        if daily and (heaps or rules_chosen):
            raise Refusal(Cause.DAILY_IS_FIXED)
        if daily and (ask or sealed):
            raise Refusal(Cause.ASK_WITH_DAILY if ask else Cause.SEALED_WITH_DAILY)
        if sealed and not heaps:
            raise Refusal(Cause.SEALED_NEEDS_HEAPS)
        asked = Ask(ask) if ask else None
        if daily:
            await self.post_daily(interaction)
        elif heaps:
            # Saying who wins needs no menu of moves, so the heaps can be as big as in an analysis.
            limits = variant_named(rules.variant).analysis_limits if asked is Ask.WINNER else None
            position = parse_start(heaps, rules, limits)
            puzzle = await puzzles.set(player, position, asked or Ask.MOVE, sealed)
            await self._post(interaction, puzzle)
        else:
            own = _new_card(puzzles.personal, player, rules if rules_chosen else None, asked)
            await self.send(interaction, own)

    async def _post(self, interaction: Interaction, puzzle: Puzzle) -> None:
        card_id = await self.publisher.post_once(interaction, puzzle)
        if card_id:
            link = address(interaction.guild_id, caller(interaction).channel_id, card_id)
            has_answered = await self.services.puzzles.has_answered(caller(interaction), puzzle)
            await self.send(interaction, private_copy(puzzle, link, has_answered))

    @command
    @app_commands.describe(
        schedule="Whether to post it here every day (needs Manage Messages)",
        hour="The hour at which this server's day starts, 0 to 23 (needs Manage Messages)",
        timezone="This server's time zone, like America/Chicago (needs Manage Messages)",
    )
    async def daily(
        self,
        interaction: Interaction,
        schedule: bool | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        timezone: str | None = None,
    ) -> None:
        """Post today's puzzle, and keep up your streak"""
        player, puzzles = caller(interaction), self.services.puzzles
        sets_day = hour is not None or timezone is not None
        if schedule is None and not sets_day:
            await self.post_daily(interaction)
            return
        if is_visiting(interaction):
            raise Refusal(Cause.ONLY_VISITING)
        if not player.guild_id:
            raise Refusal(Cause.SCHEDULE_IN_DM)
        if not player.is_moderator:
            raise Refusal(Cause.NOT_YOURS_TO_SCHEDULE)
        if schedule and not may_post(interaction):
            raise Refusal(Cause.CANNOT_POST_HERE)
        if sets_day:
            await puzzles.set_day(player, hour, timezone)
        if schedule:
            await puzzles.schedule(player)
        if schedule or sets_day:
            calendar, today = await puzzles.calendar(player), await puzzles.today(player)
            await self.send(interaction, day_settings(calendar, today, bool(schedule)))
        if schedule is False:
            news = UNSCHEDULED if await puzzles.unschedule(player) else NOT_SCHEDULED
            await self.send(interaction, notice(news))

    @daily.autocomplete("timezone")
    async def suggest_zones(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        zones = await asyncio.to_thread(zones_like, typed)
        return [app_commands.Choice(name=zone, value=zone) for zone in zones[:MENU_SIZE]]

    @control(Action.DAILY)
    async def post_daily(self, interaction: Interaction) -> None:
        player, puzzles = caller(interaction), self.services.puzzles
        await self._post(interaction, await puzzles.daily(player))
        if await puzzles.schedule_has_lapsed(player):
            await self.send(interaction, notice(SCHEDULE_LAPSED))

    @control(Action.PUZZLE)
    @control(Action.PRACTISE)
    async def puzzle_pressed(self, interaction: Interaction, skill: int | None = None) -> None:
        find, chosen = self.services.puzzles.personal, None if skill is None else list(Skill)[skill]
        await self.send(interaction, _new_card(find, caller(interaction), None, None, chosen))

    @control(Action.NEXT_PUZZLE, Kind.PUZZLE)
    async def next_pressed(self, interaction: Interaction, puzzle: Puzzle) -> None:
        following = _new_card(self.services.puzzles.following, caller(interaction), puzzle)
        await self.open_or_turn(interaction, following)

    @control(Action.ANSWER, Kind.PUZZLE)
    async def answered(self, interaction: Interaction, puzzle: Puzzle, *chosen: int) -> None:
        move = await move_or_ask(interaction, puzzle.position, *chosen)
        if not move:
            return
        answer = await self._count(interaction, puzzle, tuple(move))
        if puzzle.is_sealed:
            await self.send(interaction, receipt(puzzle, tuple(move), answer.is_first))
        else:
            await self.open_or_turn(interaction, answer_verdict(puzzle, move, answer))

    @control(Action.PICK_WINNER, Kind.PUZZLE)
    async def winner_picked(self, interaction: Interaction, puzzle: Puzzle, side: int) -> None:
        size = size_of(Game(puzzle.position))  # Such a puzzle can be as big as an analysis.

        # The answer is counted inside the turn, so one that is refused as too many is not counted.
        async def judged() -> Screen:
            answer = await self._count(interaction, puzzle, (side,))
            if puzzle.is_sealed:
                return receipt(puzzle, (side,), answer.is_first)
            return await slowly(size, winner_verdict, puzzle, side, answer).make()

        await self.open_or_turn(interaction, Slow(judged, is_quick=size <= QUICK))

    async def _count(
        self, interaction: Interaction, puzzle: Puzzle, given: tuple[int, ...]
    ) -> Answer:
        answer = await self.services.puzzles.answer(caller(interaction), puzzle, given)
        if public_source(interaction):
            self.publisher.recheck(interaction, puzzle)
        return answer

    @control(Action.PUZZLE_WORKING, Kind.PUZZLE)
    async def working(self, interaction: Interaction, puzzle: Puzzle, *tried: int) -> None:
        move = puzzle.position.variant.move_of(*tried) if tried else None
        await self.send(interaction, answer_working(puzzle, move))

    @control(Action.REVEAL, Kind.PUZZLE)
    async def reveal(self, interaction: Interaction, puzzle: Puzzle) -> None:
        if puzzle.is_revealed and public_source(interaction):  # That card is out of date.
            self.publisher.recheck(interaction, puzzle)
        revealed = await self.services.puzzles.reveal(caller(interaction), puzzle)
        if public_source(interaction):
            await self.publisher.show(interaction, revealed)
        else:
            await self.replace(interaction, puzzle_card(revealed))


setup = PuzzlesCog.install
