"""The lessons."""

from discord import Interaction

from bot.app.cog import Feature, caller, command, control
from bot.engine.levels import Level
from bot.engine.rules import NAMES, Rules
from bot.features.coaching.coach import missed_win
from bot.features.lessons.ui import screens
from bot.storage.models import Place, Terms
from bot.ui.controls import Action, chosen_number, move_or_ask
from bot.ui.presenter import presenter
from bot.ui.screen import Screen, open_or_turn, replace, send


class Lessons(Feature):
    @command
    async def learn(self, interaction: Interaction) -> None:
        """Learn to win at Nim and its relatives, in short lessons"""
        await self.resume(interaction)

    @control(Action.LEARN)
    async def resume(self, interaction: Interaction) -> None:
        lessons, user_id = self.services.lessons, interaction.user.id
        screen = screens.resume(await lessons.solved(user_id), await lessons.bookmark(user_id))
        await open_or_turn(interaction, screen)

    async def _opened(self, interaction: Interaction, place: Place) -> Screen:
        screen = screens.exercise_screen(place)  # first, so that only a real place is kept
        await self.services.lessons.set_bookmark(interaction.user.id, place)
        return screen

    @control(Action.LEARN_TRICK)
    async def learn_the_trick(self, interaction: Interaction, match_id: int) -> None:
        match = await self.services.coach.game_to_review(caller(interaction), match_id)
        number = presenter(match.game.start.rules).lesson_for(missed_win(match))
        await send(interaction, screens.exercise_screen((number, 0)))  # a glance keeps no place

    @control(Action.LESSONS)
    async def contents(self, interaction: Interaction) -> None:
        solved = await self.services.lessons.solved(interaction.user.id)
        await replace(interaction, screens.contents(solved))

    @control(Action.PICK_LESSON)
    async def lesson_picked(self, interaction: Interaction) -> None:
        await replace(interaction, await self._opened(interaction, (chosen_number(interaction), 0)))

    @control(Action.EXERCISE)
    async def exercise(self, interaction: Interaction, number: int, step: int) -> None:
        await replace(interaction, await self._opened(interaction, (number, step)))

    @control(Action.LESSON_SOLUTION)
    async def solution(self, interaction: Interaction, number: int, step: int) -> None:
        await replace(interaction, screens.solution((number, step)))

    @control(Action.LESSON_MOVE)
    async def moved(self, interaction: Interaction, number: int, step: int, heap: int) -> None:
        place, lessons = (number, step), self.services.lessons
        position = screens.exercise_at(place).position
        if move := await move_or_ask(interaction, position, heap):
            judgement = await lessons.try_move(interaction.user.id, place, position, move)
            await replace(interaction, screens.move_feedback(place, judgement))

    @control(Action.LESSON_SIDE)
    async def side_picked(
        self, interaction: Interaction, number: int, step: int, side: int
    ) -> None:
        place, lessons = (number, step), self.services.lessons
        position = screens.exercise_at(place).position
        right = await lessons.try_side(interaction.user.id, place, position, side)
        await replace(interaction, screens.side_feedback(place, right))

    @control(Action.LESSON_VALUE)
    async def value_picked(
        self, interaction: Interaction, number: int, step: int, value: int
    ) -> None:
        place, lessons = (number, step), self.services.lessons
        position = screens.exercise_at(place).position
        right = await lessons.try_value(interaction.user.id, place, position, value)
        await replace(interaction, screens.value_feedback(place, value, right))

    @control(Action.LESSON_GAME)
    async def game_pressed(self, interaction: Interaction, variant: int) -> None:
        await self.start_game(interaction, Terms(Rules(variant=NAMES[variant])), Level.EASY)


setup = Lessons.install
