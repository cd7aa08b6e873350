"""No screen that is made near the solver can forget the spoiler gate."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]
SOLVER = {f"bot.engine.{name}" for name in ("solver", "analysis", "exploring", "crux")}
# The services that may solve, and why each spoils nothing or is gated.
SOLVING_SERVICES = {
    "coach",  # gives facts, whose screens reveal them
    "generator",  # gives positions, and never who wins them
    "lessons",  # fixed positions
    "line",  # Its moves are shown only on a What if? board, which is gated.
    "mistakes",  # the same as coach
    "puzzles",  # calls the gate itself
    "rounds",  # It deals the heaps of a duel, and never says who wins them.
}


def solves(tree):
    imports = [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    named = {node.module for node in imports}
    named |= {f"{node.module}.{alias.name}" for node in imports for alias in node.names}
    return bool(named & SOLVER) or any(name.endswith((".reasons", ".working")) for name in named)


def test_no_route_to_the_solver_skips_the_gate():
    """Sending a screen gates its `spoiler`, so any screen made near the solver must say."""
    trees = {
        path.relative_to(ROOT): ast.parse(path.read_text("utf-8"))
        for folder in ("bot/ui", "bot/games", "bot/features", "bot/app", "cogs")
        for path in (ROOT / folder).rglob("*.py")
    }
    solving = {path: tree for path, tree in trees.items() if solves(tree)}
    assert not [path for path in solving if path.parts[0] == "cogs"]
    use_cases = [path for path in solving if "features" in path.parts and "ui" not in path.parts]
    assert {path.stem for path in use_cases} == SOLVING_SERVICES
    screens = [
        (f"{path}:{call.lineno}", {keyword.arg for keyword in call.keywords})
        for path, tree in solving.items()
        for call in ast.walk(tree)
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "Screen"
    ]
    assert len(screens) > 5
    assert [where for where, keywords in screens if "spoiler" not in keywords] == []
