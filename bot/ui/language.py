"""What every sentence for a player goes through, whole, so that it can be translated."""

from gettext import NullTranslations

_catalog = NullTranslations()
_, ngettext = _catalog.gettext, _catalog.ngettext


class Deferred(str):
    """A sentence written at import, to be passed through `_` when it is shown."""


N_ = Deferred
