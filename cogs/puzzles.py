"""Puzzles: personal, daily, and set for a channel."""

from discord import Interaction, app_commands

from bot.feature import Feature, caller, command, control
from bot.nim.notation import parse_rules, parse_start
from bot.services.refusals import Refusal, Why
from bot.storage.models import PuzzleKind
from bot.ui import options
from bot.ui.controls import Action, move_or_ask
from bot.ui.puzzle import answer_verdict, puzzle_card
from bot.ui.screen import open_or_turn, public_source, send


class Puzzles(Feature):
    @command
    @app_commands.describe(
        daily="Post today's puzzle for the whole channel",
        heaps="Set these heaps for the whole channel, like 3 5 7",
        ending=options.ENDING,
        takes=options.TAKES,
        variant=options.VARIANT,
    )
    @app_commands.choices(ending=options.ENDINGS, variant=options.VARIANTS)
    async def puzzle(
        self,
        interaction: Interaction,
        daily: bool = False,
        heaps: str | None = None,
        ending: str | None = None,
        takes: str | None = None,
        variant: str | None = None,
    ) -> None:
        """Find a winning move"""
        player, puzzles = caller(interaction), self.services.puzzles
        rules, rules_chosen = parse_rules(ending, takes, variant), bool(ending or takes or variant)
        if daily and (heaps or rules_chosen):
            raise Refusal(Why.DAILY_IS_FIXED)
        if daily:
            puzzle = await puzzles.daily(player)
        elif heaps:
            puzzle = await puzzles.set(player, parse_start(heaps, rules))
        else:
            puzzle = await puzzles.personal(player, rules if rules_chosen else None)
        if puzzle.kind.is_shared:
            await self.redraws.post(interaction, puzzle)
        else:
            await send(interaction, puzzle_card(puzzle))

    @control(Action.PUZZLE)
    async def puzzle_pressed(self, interaction: Interaction) -> None:
        puzzle = await self.services.puzzles.personal(caller(interaction), None)
        await send(interaction, puzzle_card(puzzle))

    @control(Action.NEXT_PUZZLE)
    async def next_pressed(self, interaction: Interaction, previous_id: int) -> None:
        previous = await self.services.puzzles.get(previous_id)
        rules = previous.position.rules if previous.kind is PuzzleKind.PRACTICE else None
        puzzle = await self.services.puzzles.personal(caller(interaction), rules)
        await open_or_turn(interaction, puzzle_card(puzzle))

    @control(Action.ANSWER)
    async def answered(self, interaction: Interaction, puzzle_id: int, heap: int) -> None:
        player, puzzles = caller(interaction), self.services.puzzles
        puzzle = await puzzles.get(puzzle_id)
        if move := await move_or_ask(interaction, puzzle.position, heap):
            answer = await puzzles.answer(player, puzzle, move)
            if card := public_source(interaction):
                await self.redraws.puzzle(puzzle_id, player.channel_id, card)
            await open_or_turn(interaction, answer_verdict(puzzle, answer))


setup = Puzzles.install
