"""Turning the pages of a private screen."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from bot.language import _
from bot.ui.controls import Action, Argument, button
from bot.ui.screen import Item

_Content = TypeVar("_Content")


class Page(NamedTuple, Generic[_Content]):
    content: _Content
    number: int  # The first page is 0.
    caption: str | None  # Such as "Page 2 of 3". A screen of one page has none.
    turns: list[Item]  # The buttons that lead to other pages.


def turned_to(
    pages: Sequence[_Content], number: int, action: Action, key: Argument
) -> Page[_Content]:
    """The page of this number, or the last page if there are not so many.

    Its buttons call the handler of `action` with `key` and the number of the page that they open.
    """
    last = len(pages) - 1
    number = min(number, last)
    caption = _("-# Page {page} of {pages}").format(page=number + 1, pages=len(pages))
    turns = (
        (_("First"), 0, number > 1),
        (_("Previous"), number - 1, number > 0),
        (_("Next"), number + 1, number < last),
        (_("Last"), last, number < last - 1),
    )
    buttons = [button(label, action, key, to) for label, to, offered in turns if offered]
    return Page(pages[number], number, caption if last else None, buttons)


def in_pages(entries: Sequence[_Content], size: int) -> list[Sequence[_Content]]:
    """Split entries into pages of this size. With no entries there is still one, empty, page."""
    return [entries[start : start + size] for start in range(0, len(entries) or 1, size)]
