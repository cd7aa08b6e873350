"""The lessons."""

from discord import Interaction

from bot.app.cog import NimCog, caller, command, control
from bot.engine.levels import Level
from bot.engine.position import AnyMove
from bot.features.coaching.coach import Slip, slip_in
from bot.features.lessons.course import exercise_at, lesson_for
from bot.features.lessons.ui import screens, slips
from bot.storage.models import Kind, Match, Place, Puzzle, Terms
from bot.ui.controls import Action, move_or_ask
from bot.ui.packing import unpack_rules
from bot.ui.screen import Screen


class LessonsCog(NimCog):
    @command
    async def learn(self, interaction: Interaction) -> None:
        """Learn to win at Nim and its relatives, in short lessons"""
        await self.resume(interaction)

    @control(Action.LEARN)
    async def resume(self, interaction: Interaction) -> None:
        progress = await self.services.lessons.progress(interaction.user.id)
        await self.open_or_turn(interaction, screens.resume(*progress))

    async def _opened(self, interaction: Interaction, place: Place) -> Screen:
        # The screen is built first, so that an exercise that does not exist is never bookmarked.
        screen = screens.exercise_screen(place)
        await self.services.lessons.set_bookmark(interaction.user.id, place)
        return screen

    @control(Action.LEARN_TRICK, Kind.GAME)
    async def learn_the_trick(self, interaction: Interaction, match: Match) -> None:
        slip = slip_in(match, caller(interaction))
        lessons, user_id = self.services.lessons, interaction.user.id
        if match.side_of(user_id) == match.winner:  # A duel's card shows both players the button.
            await self.open_lesson(interaction, lesson_for(slip))
            return
        await lessons.open_from_loss(user_id, lesson_for(slip), match)
        await self.send(
            interaction, slips.after_a_game(match, slip, await self._knows(user_id, slip))
        )

    @control(Action.SLIP_MOVE, Kind.GAME)
    async def slip_retried(self, interaction: Interaction, match: Match, *chosen: int) -> None:
        slip = slip_in(match, caller(interaction))
        move = await move_or_ask(interaction, slip.position, *chosen)
        if move:
            knows = await self._knows(interaction.user.id, slip)
            await self.replace(interaction, slips.after_a_try(match, slip, knows, move))

    @control(Action.SLIP_SOLUTION, Kind.GAME)
    async def slip_solved(self, interaction: Interaction, match: Match) -> None:
        slip = slip_in(match, caller(interaction))
        await self.replace(
            interaction, slips.after_a_try(match, slip, knows_lesson=True, move=None)
        )

    async def _knows(self, user_id: int, slip: Slip) -> bool:
        return await self.services.lessons.has_finished(user_id, lesson_for(slip))

    @control(Action.LEARN_FROM_PUZZLE, Kind.PUZZLE)
    async def learn_from_puzzle(
        self, interaction: Interaction, puzzle: Puzzle, *tried: int
    ) -> None:
        move = puzzle.position.variant.move_of(*tried) if tried else None
        await self.send(
            interaction, slips.after_a_puzzle(Slip(puzzle.position, puzzle.skill, move))
        )

    @control(Action.PLAY_AGAIN, Kind.GAME)
    async def play_again(self, interaction: Interaction, match: Match) -> None:
        slip = slip_in(match, caller(interaction))
        player, matches = caller(interaction), self.services.matches
        again = await matches.play_again(player, match, swapped=not slip.missed_a_win)
        await self.publisher.post(interaction, again)

    @control(Action.LESSONS)
    async def contents(self, interaction: Interaction) -> None:
        solved, *_rest = await self.services.lessons.progress(interaction.user.id)
        await self.replace(interaction, screens.contents(solved))

    @control(Action.OPEN_LESSON)
    @control(Action.PICK_LESSON)
    async def open_lesson(self, interaction: Interaction, number: int) -> None:
        place = await self.services.lessons.place_in(interaction.user.id, number)
        await self.open_or_turn(interaction, await self._opened(interaction, place))

    @control(Action.EXERCISE)
    async def exercise(self, interaction: Interaction, number: int, step: int) -> None:
        await self.replace(interaction, await self._opened(interaction, (number, step)))

    @control(Action.LESSON_SOLUTION)
    async def solution(self, interaction: Interaction, number: int, step: int) -> None:
        await self.replace(interaction, screens.solution((number, step)))

    @control(Action.LESSON_MOVE)
    async def moved(self, interaction: Interaction, number: int, step: int, *chosen: int) -> None:
        move = await move_or_ask(interaction, exercise_at((number, step)).position, *chosen)
        if move:
            await self.answered(interaction, number, step, move)

    @control(Action.LESSON_SIDE)
    @control(Action.LESSON_VALUE)
    async def answered(
        self, interaction: Interaction, number: int, step: int, given: AnyMove | int
    ) -> None:
        outcome = await self.services.lessons.answer(interaction.user.id, (number, step), given)
        await self.replace(interaction, screens.feedback((number, step), given, *outcome))

    @control(Action.LESSON_GAME)
    async def game_pressed(self, interaction: Interaction, rules: int) -> None:
        await self.start_game(interaction, Terms(unpack_rules(rules)), Level.EASY)


setup = LessonsCog.install
