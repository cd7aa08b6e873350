"""The chart of which sizes lose."""

from discord import Interaction, app_commands

from bot.app import options
from bot.app.cog import NimCog, command, control, slowly
from bot.engine.position import variant_named
from bot.engine.reading.notation import parse_rules
from bot.engine.table import LARGEST_SIZE
from bot.features.analysis.ui.table import no_table, table_screen
from bot.policy.refusals import Cause, Refusal
from bot.ui.controls import Action
from bot.ui.packing import unpack_rules
from bot.ui.presenter import presenter

# This is chosen so that a table of the default size runs in the quick lane, and one much larger
# does not.
_WORK_PER_SIZE = 4


class TablesCog(NimCog):
    @command
    @app_commands.describe(size=f"The largest size to list, up to {LARGEST_SIZE}")
    @options.of_rules
    async def table(
        self,
        interaction: Interaction,
        ending: str | None = None,
        takes: str | None = None,
        size: int | None = None,
        variant: str | None = None,
    ) -> None:
        """See which sizes lose, and what each counts as"""
        rules = parse_rules(ending, takes, variant)
        if rules.is_sum or not variant_named(rules.variant).has_table:
            await self.send(interaction, no_table(rules))
            return
        size = presenter(rules).table_sizes(rules)[0] if size is None else size
        if not 1 <= size <= LARGEST_SIZE:
            raise Refusal(Cause.TABLE_SIZE)
        await self.send(interaction, slowly(size * _WORK_PER_SIZE, table_screen, rules, size))

    @control(Action.SHARE_TABLE)
    async def share(self, interaction: Interaction, rules: int, size: int) -> None:
        made = slowly(size * _WORK_PER_SIZE, table_screen, unpack_rules(rules), size, shared=True)
        await self.share_screen(interaction, made)


setup = TablesCog.install
