"""Input as worksheets, other programs and the bot itself write it, in every language."""

import re
from dataclasses import replace
from random import Random

import pytest

from bot.engine.game import Game
from bot.engine.position import Move
from bot.engine.reading.errors import NotationError, Problem
from bot.engine.reading.notation import parse_rules, parse_start
from bot.engine.rules import ANALYZE, NAMES, Ending, Rules
from bot.engine.starts import random_start
from bot.engine.take_rules import TakeRule
from bot.features.coaching.ui.review import moves_page
from bot.features.play.ui.board import board
from bot.language import languages, speaking
from bot.storage.models import Outcome
from bot.ui.vocabulary import learn_typed_words, rule_name
from tests.examples import at, match_of, parse_game
from tests.messages import read

each_language = pytest.mark.parametrize("language", ["en", *sorted(languages())])


@pytest.fixture(autouse=True, scope="module")
def vocabulary():
    learn_typed_words()


def moves_of(text, heaps="3 4 5", variant=None):
    start = parse_start(heaps, parse_rules(None, None, variant))
    return ", ".join(map(str, parse_game(start, text).moves))


@pytest.mark.parametrize(
    "text",
    [
        "2, 4 y 7",
        "2, 4 e 7",
        "2, 4, Y 7",
        "2, 4 und 7",
        "2, 4 et 7",
        "2, 4 и 7",
        "A: 2, B: 4 y C: 7",
        "2 piedras, 4 piedras y 7 piedras",
        "Haufen 2 4 7",
        "tas 2, 4 et 7",
        "А: 2 В: 4 С: 7",
        "S = {2, 4, 7}",
    ],
)
def test_heaps(text):
    assert parse_start(text, Rules()).heaps == (2, 4, 7)


@pytest.mark.parametrize("text", ["2\u00a0400", "2\u202f400", "2.400", "2'400", "2 000", "1,000"])
def test_any_languages_thousands_are_refused(text):
    with pytest.raises(NotationError) as refused:
        parse_start(text, Rules(), ANALYZE)
    assert refused.value.problem is Problem.THOUSANDS_OR_LIST


@pytest.mark.parametrize(
    "text",
    [
        "1, 2 o 3",
        "1, 2 ou 3",
        "1, 2 oder 3",
        "1, 2 или 3",
        "entre 1 y 3",
        "entre 1 et 3",
        "zwischen 1 und 3",
        "between 1 and 3",
        "1 a 3",
        "de 1 à 3",
        "1 bis 3",
        "от 1 до 3",
        "1 по 3",
        "S = {1,2,3}",
        "k ∈ {1, 2, 3}",
    ],
)
def test_takes(text):
    assert parse_rules(None, text).shared.listed == (1, 2, 3)


@pytest.mark.parametrize(
    "text",
    [
        "Spieler 1 nimmt 2 von A, Spieler 2 nimmt 3 von C",
        "Zug 1: 2 von A Zug 2: 3 von C",
        "1. Zug: 2 von A 2. Zug: 3 von C",
        "von Haufen A 2 nehmen, von Haufen C 3 nehmen",
        "2 vom 1. Haufen, 3 vom dritten Haufen",
        "Joueur 1 prend 2 dans A, Joueur 2 prend 3 dans C",
        "2 de A y 3 de C",
        "Ana quita 2 de A y Luis quita 3 de C",
        "Jogador 1 tira 2 de A e jogador 2 tira 3 de C",
        "2 из а, 3 из с",
        "1-й ход: 2 из А, 2-й ход: 3 из С",
        "из первой кучки взять 2, взять из С 3 камня",
        "P1 takes 2 from A, P2 takes 3 from C",
        "Left: 2 from A, Right: 3 from C",
        "Alice: 2 from A; Bob: 3 from C",
        "3-4-5 → 1-4-5 → 1-4-2",
        "take 2 from the 1st pile, take 3 from the 3rd pile",
        "from the first pile take 2, from the third pile take 3",
        "1. @Player 3: 2 from A 2. @Player 4: 3 from C",
    ],
)
def test_moves(text):
    assert moves_of(text) == "2 from A, 3 from C"


@pytest.mark.parametrize(
    ("variant", "heaps", "text", "clean"),
    [
        ("kayles", "7", "pin 4, pin 1", "A4, A1"),
        ("kayles", "7", "A3 umwerfen", "A3"),
        ("kayles", "7 1 1 1 7", "knock down pin A3, pin E3", "A3, E3"),
        ("kayles", "7 7", "bolos 3 y 4 de la fila B", "B3-4"),
        ("coins", "3 9", "B a 5, A hasta 1", "B to 5, A to 1"),
        # Nor is a heap's letter ever taken for a Spanish or Portuguese word.
        ("wythoff", "9 9", "1 from both, A1, A 2", "1 from both, 1 from A, 2 from A"),
        ("nim", "9 9 9 9 9", "2 from 1, A 4", "2 from A, 4 from A"),
        ("nim", "9 9 9 9 9", "2 de E depois 1 de A e depois E1", "2 from E, 1 from A, 1 from E"),
        ("nim", "9 9 9", "A2 B3 quita 1 de C", "2 from A, 3 from B, 1 from C"),
        ("nim", "9 9 9", "2 из кучек 1", "2 from A"),
        ("wythoff", "9 9", "по 2 из обеих", "2 from both"),
        ("nim", "9 9 9 9 9", "E1 A2 E 3", "1 from E, 2 from A, 3 from E"),
        ("nim", "9 9 9 9 9", "1 from E 2 from A e 3 from E", "1 from E, 2 from A, 3 from E"),
        ("nim", "9 9 9 9 9", "1 from heap E heap A take 2", "1 from E, 2 from A"),
    ],
)
def test_moves_of_each_game(variant, heaps, text, clean):
    assert moves_of(text, heaps, variant) == clean


def test_no_break_spaces_that_part_heaps_mark_no_thousands():
    assert parse_start("3\u00a05\u00a0100", Rules()).heaps == (3, 5, 100)


def test_a_rule_reads_back_as_a_board_lists_it():
    lists = "1, 4, 9, 16…", "{1,2,4,8,...}", "2, 3, 5, 7, 11…", "1, 2, 3, 5, 7…"
    assert [parse_rules(None, text).shared.rule for text in lists] == [*TakeRule][:4]
    for text in ("1, 2…", "1, 2, 3, 5…", "1, 3, 5, 7…", "…"):
        with pytest.raises(NotationError):
            parse_rules(None, text)


@each_language
def test_a_rules_name_reads_back_in_any_case(language):
    with speaking(language):
        for rule in TakeRule:
            for name in (rule_name(rule), rule_name(rule).upper(), rule.title()):
                assert parse_rules(None, name).shared.rule is rule


NICKNAMES = [
    ("Ann", "ben.b"),
    ("Player 3", "Player 4"),
    ("Анна Б", "x_9 de la Rue"),
    ("🦊 fox", "[MOD] Ben"),
    ("Smith, John", "Ann: away"),
    ("The Count", "Tom Tira"),
]


def as_a_phone_copies(markdown, names):
    plain = re.sub(r"<@(\d+)>", lambda mention: f"@{names[int(mention[1]) % 2]}", markdown)
    return re.sub(r"\*\*|`|^-# ", "", re.sub("(?m)^- ", "• ", plain), flags=re.MULTILINE)


@each_language
@pytest.mark.parametrize("variant", NAMES)
def test_the_lines_of_a_review_and_of_a_board_paste_back(language, variant):
    rng = Random(1)
    for number in range(12):
        ending = rng.choice(list(Ending)) if variant == "nim" else Ending.NORMAL
        game = Game(random_start(Rules(ending, variant=variant), rng))
        while not game.position.is_over and len(game.moves) < 2 + number:
            game = game.play(rng.choice(game.position.moves()))
        match = match_of(game, **({"players": (1, 2), "level": None} if number % 2 else {}))
        match = replace(match, outcome=Outcome.STOPPED)
        with speaking(language):
            reviewed = read(moves_page(match, rng.choice([1, 3]), 0))
            shown = read(board(match))
        for text, line, before in (
            (reviewed, r"\*\*\d+\.", 0),
            (shown, r"-# \w+ \d+\s?:", max(len(game.moves) - 2, 0)),
        ):
            text = "\n".join(re.findall(f"(?m)^{line}.*", text))
            for pasted in (text, as_a_phone_copies(text, NICKNAMES[number // 2])):
                read_back = parse_game(game.rewound(before).position, pasted)
                assert read_back.moves == game.moves[before:], pasted


@each_language
def test_so_does_how_a_game_should_have_gone(language):
    game = Game(at(3, 4, 5)).play(Move(0, 1))
    with speaking(language):
        text = "\n".join(re.findall(r"(?m)^- \*\*.*", read(moves_page(match_of(game), 1, 0))))
    for pasted in (text, as_a_phone_copies(text, ())):
        assert len(parse_game(game.start, pasted).moves) == 10


async def test_a_list_that_starts_late_says_how_it_was_taken(club):
    typed = await club.ann.run("analyze", heaps="3 4", moves="Move 5: A1 Move 6: B1")
    assert "starts at move 5" in typed.text
