"""The buttons between a duel's games."""

from discord import Interaction

from bot.app.cog import NimCog, caller, control
from bot.features.duels.ui.notices import ask_to_resign, duel_over
from bot.features.play.ui.resigning import KEPT_PLAYING
from bot.storage.models import Duel, Kind
from bot.ui.controls import Action
from bot.ui.screen import notice


class DuelsCog(NimCog):
    @control(Action.START_GAME, Kind.DUEL)
    async def start_pressed(self, interaction: Interaction, duel: Duel, played: int) -> None:
        duel = await self.services.duels.start_game(caller(interaction), duel.id, played)
        await self.publisher.show(interaction, duel)

    @control(Action.ASK_RESIGN_DUEL, Kind.DUEL)
    async def resign_pressed(self, interaction: Interaction, duel: Duel) -> None:
        duel = await self.services.duels.played_in(caller(interaction), duel.id)
        if duel.is_live and not duel.live_game:
            await self.open_or_turn(interaction, ask_to_resign(duel))
        else:
            await self.publisher.show(interaction, duel)

    @control(Action.RESIGN_DUEL, Kind.DUEL)
    async def resign_confirmed(self, interaction: Interaction, duel: Duel, played: int) -> None:
        duel = await self.services.duels.resign(caller(interaction), duel.id, played)
        await self.replace(interaction, duel_over(duel))
        self.publisher.recheck(interaction, duel)

    @control(Action.KEEP_DUELLING, Kind.DUEL)
    async def resign_cancelled(self, interaction: Interaction, duel: Duel) -> None:
        await self.replace(interaction, notice(KEPT_PLAYING) if duel.is_live else duel_over(duel))


setup = DuelsCog.install
