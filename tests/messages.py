"""Reading a Components V2 payload as a player would, and checking it against Discord's limits."""

import re

from bot.engine.position import Move

ROW, BUTTON, MENU, TEXT = 1, 2, 3, 10


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


def text_of(components):
    return "\n".join(c["content"] for c in walk(components) if c["type"] == TEXT)


def controls_of(components):
    """Each button's or menu option's label, mapped to its custom_id and any option value."""
    found = {}
    for component in walk(components):
        if component["type"] == BUTTON:
            found[component["label"]] = component["custom_id"], None
        for option in component.get("options", ()):
            found[option["label"]] = component["custom_id"], option["value"]
    return found


def heaps_in(text):
    """The positions that a text shows as code spans."""
    spans = re.findall(r"`([^`]*)`", text)
    return [tuple(map(int, span.split())) for span in spans if re.fullmatch(r"[\d ]+", span)]


def check_limits(components):
    everything = list(walk(components))
    ids = [c["custom_id"] for c in everything if "custom_id" in c]
    assert len(everything) <= 40
    assert (
        0
        < sum(len(c["content"].encode("utf-16-le")) // 2 for c in everything if c["type"] == TEXT)
        <= 4000
    )
    assert len(ids) == len(set(ids)) and all(len(each) <= 100 for each in ids)
    for component in everything:
        if component["type"] == ROW:
            assert 1 <= len(component["components"]) <= 5
        if component["type"] == BUTTON:
            assert len(component["label"]) <= 80
        if component["type"] == MENU:
            assert 1 <= len(component["options"]) <= 25
            assert all(len(option["label"]) <= 100 for option in component["options"])
        for picture in component.get("items", ()):
            assert 0 < len(picture["description"]) <= 1024


def read(screen):
    """The text of a Screen, which must fit in a message."""
    components = screen.view().to_components()
    check_limits(components)
    return text_of(components)


def moves_in(text):
    """The moves that a text recommends, which are the ones in bold."""
    found = re.findall(r"\*\*(?:Take )?(\d+) from ([A-Z])\.?\*\*", text)
    return [Move(ord(heap) - ord("A"), int(stones)) for stones, heap in found]
