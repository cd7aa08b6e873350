"""What every sentence for a player goes through, whole, so that it can be translated."""

from gettext import gettext as _
from gettext import ngettext

__all__ = ["N_", "Deferred", "_", "ngettext"]


class Deferred(str):
    """A sentence written at import, to be passed through `_` when it is shown."""


N_ = Deferred
