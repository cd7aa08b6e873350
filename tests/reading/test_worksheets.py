"""Games as books, worksheets and forum posts set them out."""

from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.app.bad_input import illegal, unreadable
from bot.engine.analysis import assess
from bot.engine.game import Game
from bot.engine.position import IllegalMove
from bot.engine.reading.errors import NotationError
from bot.engine.reading.notation import parse_analysed
from bot.engine.rules import NAMES, Rules
from bot.engine.starts import random_start
from bot.features.analysis.ui.typed_game import typed_game
from bot.language import languages, speaking
from bot.ui.words import spoken
from tests.examples import parse_game


def moves_of(text, heaps="3 4 5", takes=None, variant=None):
    start = parse_analysed(heaps, None, takes, variant)
    return ", ".join(map(str, parse_game(start, text).moves))


def refusal(*arguments, **options):
    with pytest.raises((NotationError, IllegalMove)) as caught:
        moves_of(*arguments, **options)
    return (unreadable if caught.type is NotationError else illegal)(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        "remove 2 beans from A, take 3 chips from pile 3",
        "2 Murmeln von A, 3 Bohnen von C",
        "Pierre prend 2 billes dans A, Marie prend 3 haricots dans C",
        # What a move leaves.
        "Left takes 2 from A leaving 1 4 5, Right takes 3 from C, leaving (1, 4, 2).",
        "2 from A, leaving 1, 4 and 5, 3 from C, which leaves piles of 1, 4, and 2",
        "2 from A leaving 1 in A; 3 from C, 2 left in pile 3",
        "2 from A (1 left), 3 from C (7 chips remain)",
        "2 from A (1,4,5) 3 from C (1,4,2)",
        "2 from A: 1 4 5, 3 from C: 1 4 2, nim-sum 7",
        "2 from A, now 1 4 5. Now 3 from C",
        "1. 2 from A leaving 1 2. 3 from C leaving 2",
        "2 from A, leaving A: 1, B: 4, C: 5, 3 from C, leaving you with 1 4 2",
        "leaving 1 4 5, leaving 1 4 2",
        "2 from A, position 1 4 5, 3 from C",
        "Anna nimmt 2 von A, übrig bleiben 1, 4, 5. Ben nimmt 3 von C, Rest: 1 4 2",
        "2 von A, es bleiben 1 4 5, 3 von C, noch 2 übrig",
        "2 de A, dejando 1, 4 y 5, 3 de C, quedan 2 en C",
        "prends 2 dans A, il reste 1 dans A, prends 3 dans C, il reste 1 4 2",
        "2 de A, deixando 1, 4 e 5, 3 de C, sobram 2 na pilha C",
        "2 из А, остаётся 1 4 5, 3 из С, осталось 2 камня в кучке С",
        # A name with no verb.
        "North 2 from 1, South 3 from 3",
        "north 2 from 1 south 3 from 3",
        "Left 2 from A Right 3 from C",
        "Mary Ann A2, Bob - C3",
        "Player 1 2 from A Player 2 3 from C",
        "P1 2 from A, P2 3 from C",
        "A 2 from 1, B 3 from 3",
        "A 2 chips from pile 1, B 3 chips from pile 3",
        "1 Ann: 2 from A 2 Bob: 3 from C",
        "I 2 from A, II 3 from C",
        "you 2 from A, the computer 3 from C",
        "Jean-Luc 2 from A, O'Neil 3 from C",
        "Team 1 2 from A, Team 2 takes 3 from C",
        "Max 2 von A, Pierre 3 von C",
        "Аня 2 из А, Боря 3 из С",
        # A whole table.
        "North\t2 from 1\t1\t4\t5 South\t3 from 3\t1\t4\t2",
        "Player Move 1 2 3 Nim-Sum 3 4 5 2 North 2 from 1 1 4 5 0 South 3 from 3 1 4 2 7",
        "Player Move Pile 1 Pile 2 Pile 3 XOR Start 3 4 5 010 Left A2 1 4 5 000 Right C3 1 4 2 111",
        "| # | Move | A | B | C | |---|---|---|---|---| | 0 | - | 3 | 4 | 5 | "
        "| 1 | 2 from A | 1 | 4 | 5 | | 2 | 3 from C | 1 | 4 | 2 |",
        "Player,Move,A,B,C,Nim-sum North,2 from 1,1,4,5,0 South,3 from 3,1,4,2,7",
        "Player Move A B C Player 1 A2 1 4 5 Player 2 C3 1 4 2",
        "Player Move A B C Move 1: 2 from A 1 4 5 Move 2: 3 from C 1 4 2",
        "Start: 3 4 5 -> 1 4 5 -> 1 4 2",
        "Spieler Zug 1 2 3 Nim-Summe 3 4 5 2 Nord 2 von 1 1 4 5 0 Süd 3 von 3 1 4 2 7",
        "Jugador Jugada A B C Suma nim Inicio 3 4 5 2 Norte 2 de A 1 4 5 0 Sur 3 de C 1 4 2 7",
        "Joueur Coup A B C Somme de Nim Nord 2 dans A 1 4 5 0 Sud 3 dans C 1 4 2 7",
        "Jogador Jogada Pilha 1 Pilha 2 Pilha 3 Norte 2 da 1 1 4 5 Sul 3 da 3 1 4 2",
        "Rodada Jogador Jogada A B C 0 - - 3 4 5 1 Ana 2 de A 1 4 5 2 Rui 3 de C 1 4 2",
        "№ Игрок Ход А В С Ним-сумма 1 Север 2 из А 1 4 5 0 2 Юг 3 из С 1 4 2 7",
    ],
)
def test_the_same_two_moves(text):
    assert moves_of(text) == "2 from A, 3 from C"


@pytest.mark.parametrize(
    "text",
    [
        "take all of C",
        "all from 3",
        "all of 3",
        "Right takes the entire C heap",
        "Ann removes the whole third pile",
        "take all the chips in pile 3",
        "take all 5 stones from C",
        "take everything from row C, leaving 1 4 0",
        "takes all remaining chips from C",
        "take the rest of C",
        "take the whole of C",
        "from C take all",
        "Bob empties heap C",
        "clear C",
        "nimm den ganzen Haufen C",
        "alle Steine von C nehmen",
        "Haufen C leeren",
        "quita todo el montón C",
        "quita el montón C entero",
        "quita todas las fichas de C",
        "prends tout le tas C",
        "prends toutes les pierres du tas C",
        "tira toda a pilha C",
        "tira a pilha C inteira",
        "tira tudo de C",
        "взять всю кучку С",
        "забрать все камни из С",
    ],
)
def test_a_whole_heap(text):
    assert moves_of(f"2 from A, {text}") == "2 from A, 5 from C"
    assert moves_of(f"2 from A {text}, 1 from B") == "2 from A, 5 from C, 1 from B"


@pytest.mark.parametrize(
    "text",
    [
        "take 2, 10 left, take 3, 7 left",
        "2 (10 left), 3 (7 left)",
        "2, leaving 10, 3, leaving 7",
        "Left takes 2, 10 left. Right takes 3, 7 chips left.",
        "I take 2. There are 10 left. You take 3. 7 remain.",
        "take 2, left: 10; take 3, left: 7",
        "12 left, take 2, only 10 left, take 3",
        "Left 2, Right 3",
        "North 2 South 3",
        "North 2 10 South 3 7",
        "12 North 2 10 South 3 7",
        "Player Takes Left 12 North 2 10 South 3 7",
        "No. Player Move Stones Nim-sum 12 0 1 North 2 10 2 2 South 3 7 3",
        "1. take 2 2. take 3",
        "quito 2, quedan 10, quita 3, quedan 7",
        "беру 2, осталось 10, беру 3, 7 осталось",
    ],
)
def test_one_heap(text):
    assert moves_of(text, "12", "1-3") == "2 from A, 3 from A"


@pytest.mark.parametrize(
    ("variant", "heaps", "text", "clean"),
    [
        ("nim", "5", "take 2, take the rest", "2 from A, 3 from A"),
        ("nim", "3 4", "1. B3 3 1 (2). 2. A2 1 1 (0)", "3 from B, 2 from A"),
        ("nim", "3 5", "3 from A, 2, 1", "3 from A, 2 from B, 1 from B"),
        ("nim", "3 4 5", "remove pile C, 1 from B", "5 from C, 1 from B"),
        ("nim", "3 4 5", "all of A, leaving 4 5", "3 from A"),
        ("kayles", "7", "North A3 leaving 2 4, South pins 4-5, 4 pins left", "A3, A4-5"),
        ("kayles", "7 2", "all of B, A3", "B1-2, A3"),
        ("coins", "2 5 9", "North moves B to 4 leaving 2 4 9, South 9 to 6", "B to 4, C to 6"),
        ("coins", "2 5 9", "Move coin B to 4", "B to 4"),
        ("wythoff", "7 9", "Ann 2 chips from both (5, 7), Bob all of B", "2 from both, 7 from B"),
    ],
)
def test_other_games_and_endgames(variant, heaps, text, clean):
    assert moves_of(text, heaps, variant=variant) == clean


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        (
            "North 2 from 1 1 4 5 South 3 from 3 1 4 3",
            ["Move 2, `South 3 from 3 1 4 3`", "leaves `1 4 2`", "says `1 4 3`", "misprint"],
        ),
        ("North 2 from 1 1 4 South 3 from 3", ["Move 1", "says `1 4`"]),
        ("2 from A leaving 2 in A", ["leaves `1 4 5`", "says `2 4 5`"]),
        ("2 from A, 2 left", ["says `2`"]),
        ("North 2 from 1 1 4 5 3 South 3 from 3", ["Move 1", "nim-sum of `0`", "says `3`"]),
        ("Player Move A B C 3 4 6 North 2 from 1", ["starts from `3 4 6`", "is `3 4 5`"]),
        ("3 4 5 6 North 2 from 1", ["nim-sum is `2`", "says `6`"]),
        ("North 2 from 1 1 4 5 North 3 from 3 1 4 2", ["Move 2", "out of turn"]),
        ("take 2 hundred from A", ["word `hundred`"]),
        ("North 2 hundred from 1 1 4 5 South 3 from 3", ["word `hundred`"]),
        ("North 2 from 1 1 4 5 South 3 gross from 3", ["word `gross` in move 2"]),
        ("Player Move Comment A B C North 2 from 1 1 4 5", ["word `Comment`"]),
        ("take the whole of the last pile", ["word `last`"]),
        ("Ann takes 2 from A, Bob takes 1 from B, Undo 1 from B", ["word `Undo`"]),
        ("remove pile C, 2", ["move 1, `remove pile C`"]),
        ("take half of A", ["word `half`"]),
        ("take all but 1 from A", ["word `but`"]),
        ("undo 2 from A", ["word `undo`"]),
        ("never take 2 from A", ["word `never`"]),
        ("2 from B, Undo 2 from B", ["word `Undo`"]),
        ("2 from A twice 1 from B", ["word `twice`"]),
        ("Ann A1, Bob B1, Cy C1", ["word `Cy`"]),
        ("E2 A1", ["Move 1"]),
        ("take all 2 from A", ["Move 1", "they are `3 4 5`"]),
        ("take all", ["which heap"]),
        ("all of A, all of A", ["Move 2", "empty"]),
        ("all of D", ["Move 1"]),
    ],
)
def test_a_refusal_names_its_cause(text, phrases):
    said = refusal(text)
    assert all(phrase in said for phrase in phrases), said


@pytest.mark.parametrize(
    "text",
    [
        "Stones left: 3, 2",
        "To 3",
        "now 3",
        "1 2 from A",
        "take 2 hundred",
        "2, Player 1",
        "Ann takes 2 times 3",
        "0, 2",
        "0-3",
        "Player 1 takes",
    ],
)
def test_a_number_is_not_guessed_to_be_a_count(text):
    assert refusal(text, "12")


def random_game(variant, rng):
    game = Game(random_start(Rules(variant=variant), rng))
    while not game.position.is_over:
        game = game.play(rng.choice(game.position.moves()))
    return game


def table_of(game, header, start, numbered, named, summed):
    def cells(position):
        return [*position.heaps, *[assess(position).nim_sum] * summed]

    labels = range(1, len(game.start.heaps) + 1)
    rows = [["No."] * numbered + ["Player"] * named + ["Move", *labels] + ["Nim-sum"] * summed]
    rows = rows * header + [cells(game.start)] * start
    for number, move in enumerate(game.moves, 1):
        name = "North" if number % 2 else "South"
        after = game.rewound(number).position
        rows.append([number] * numbered + [name] * named + [spoken(move), *cells(after)])
    return " ".join(str(cell) for row in rows for cell in row)


@pytest.mark.parametrize("variant", NAMES)
def test_a_table_reads_with_or_without_each_of_its_parts(variant):
    rng = Random(1)
    for parts in [*product((True, False), repeat=5)] * 3:
        game = random_game(variant, rng)
        *others, summed = parts
        table = table_of(game, *others, summed and variant != "wythoff")
        assert parse_game(game.start, table) == game, table


@pytest.mark.parametrize("language", ["en", *sorted(languages())])
def test_the_table_that_an_analysis_attaches_pastes_back(language):
    rng = Random(2)
    for variant in NAMES:
        game = random_game(variant, rng)
        with speaking(language):
            [file] = typed_game(game, shared=True).attachments()
        _rules, table = file.fp.read().decode().split("\n\n")
        assert parse_game(game.start, table) == game, table


PIECES = (
    "1 2 3 4 5 0 A B E North Left left from take all leaving Move Player Start sum , . ( ) : ->"
)


@given(st.lists(st.sampled_from(PIECES.split()), max_size=12), st.sampled_from(NAMES))
def test_any_row_of_words_is_read_or_refused_in_a_sentence(words, variant):
    for heaps in ["3 4"] if variant == "wythoff" else ["3 4", "5"]:
        try:
            assert moves_of(" ".join(words), heaps, variant=variant)
        except (NotationError, IllegalMove):
            assert refusal(" ".join(words), heaps, variant=variant)
