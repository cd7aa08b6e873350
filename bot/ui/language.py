"""The functions that every sentence for a player goes through, so that it can be translated."""

from gettext import gettext as _
from gettext import ngettext

__all__ = ["_", "ngettext"]
