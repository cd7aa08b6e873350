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


def _length(text):
    """Discord counts an emoji beyond the basic plane as two characters."""
    return len((text or "").encode("utf-16-le")) // 2


def check_limits(components):
    everything = list(walk(components))
    ids = [c["custom_id"] for c in everything if "custom_id" in c]
    texts = [c["content"] for c in everything if c["type"] == TEXT]
    assert len(everything) <= 40
    assert texts and all(texts) and sum(map(_length, texts)) <= 4000
    assert len(ids) == len(set(ids)) and all(0 < len(each) <= 100 for each in ids)
    for component in everything:
        if component["type"] == ROW:
            kinds = [control["type"] for control in component["components"]]
            assert kinds == [MENU] or (1 <= len(kinds) <= 5 and MENU not in kinds)
        if component["type"] == BUTTON:
            assert 0 < _length(component["label"]) <= 80
        if component["type"] == MENU:
            _check_menu(component)
        for picture in component.get("items", ()):
            assert 0 < _length(picture["description"]) <= 1024


def _check_menu(menu):
    values = [option["value"] for option in menu["options"]]
    assert 1 <= len(values) == len(set(values)) <= 25
    assert _length(menu.get("placeholder")) <= 150
    for option in menu["options"]:
        assert 0 < _length(option["label"]) <= 100 and 0 < _length(option["value"]) <= 100
        assert _length(option.get("description")) <= 100


def check_form(form):
    assert 0 < _length(form["title"]) <= 45 and 0 < len(form["custom_id"]) <= 100
    assert 1 <= len(form["components"]) <= 5
    for field in form["components"]:
        assert 0 < _length(field["label"]) <= 45 and _length(field.get("description")) <= 100
        assert _length(field["component"].get("placeholder")) <= 100


def check_suggestions(choices):
    assert len(choices) <= 25
    for choice in choices:
        assert 0 < _length(choice["name"]) <= 100 and 0 < _length(str(choice["value"])) <= 100


def check_request(body):
    """Check whatever a request to Discord would show: a message, a form or suggestions."""
    shown = body.get("data") or body
    if "title" in shown:
        check_form(shown)
    elif "choices" in shown:
        check_suggestions(shown["choices"])
    elif shown.get("components"):
        check_limits(shown["components"])
    assert _length(shown.get("content")) <= 2000


def read(screen):
    """The text of a Screen, which must fit in a message."""
    components = screen.view().to_components()
    check_limits(components)
    return text_of(components)


def moves_in(text):
    """The moves that a text recommends, which are the ones in bold."""
    found = re.findall(r"\*\*(?:Take )?(\d+) from ([A-Z])\.?\*\*", text)
    return [Move(ord(heap) - ord("A"), int(stones)) for stones, heap in found]
