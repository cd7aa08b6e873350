"""The facts that plans rest on, each with a test of the sentence as it was `said`.

"Balance what they count as" wins only if the card is right about what they count as. Each key is a
sentence, or just the words of it that make the claim.
"""

from math import floor

from tests.advice.games import game_of
from tests.advice.plans import nim_sum
from tests.examples import taking

SIZES = range(30)


def is_won(said):
    return said.is_won


def is_lost(said):
    return not said.is_won


def names_a_trap(said):
    return not said.game.wins(tuple(said.numbers("heaps")))


def gives_values(field):
    return lambda said: tuple(said.numbers(field)) == said.game.values(said.position.heaps)


def counts_the_moves(said):
    counted = len(said.winning_steps), len(said.game.steps(said.position.heaps))
    return (said.fields["wins"], said.fields["moves"]) == counted


def lists_values_from(first):
    def test(said):
        listed = enumerate(said.numbers("values"), first)
        return all(said.game.value(0, size) == value for size, value in listed)

    return test


def is_remainder(game, heap, divisor):
    return all(game.value(heap, size) == size % divisor for size in SIZES)


def keeps_the_size(said):
    heaps = [heap for heap, name in enumerate("ABCD") if name in said.fields["heaps"]]
    return all(said.game.value(heap, size) == size for heap in heaps for size in SIZES)


def divides_by_one_more(said):
    return all(is_remainder(game_of(taking(range(1, n + 1))), 0, n + 1) for n in range(1, 9))


def halves(said):
    value = said.game.value
    return all(value(0, n) == (value(0, n // 2) if n % 2 else n // 2) for n in SIZES)


def counts_halvings(said):
    return all(said.game.value(0, n) == (n & -n).bit_length() - 1 for n in SIZES[1:])


def are_traps(*states):
    return lambda said: not any(map(said.game.wins, states))


def golden_ratio_finds_traps(said):
    starts = enumerate(floor(difference * 1.618) for difference in range(14))
    return not any(said.game.wins((start, start + difference)) for difference, start in starts)


CLAIMS = {
    # Who wins
    "**You can force a win.**": is_won,
    "**You can't force a win from here.**": is_lost,
    "**Whoever goes first can force a win.**": is_won,
    "**Whoever goes second can force a win.**": is_lost,
    "The player to move wins": is_won,
    "The player to move loses": is_lost,
    "No move wins against best play.": is_lost,
    "**go first**": is_won,
    "**go second**": is_lost,
    "If every group has a partner at the start, go second.": lambda said: (
        said.is_won == bool(nim_sum(said.position.heaps))
    ),
    # Traps
    "Cutting B to 5 works. So does cutting A to 3": are_traps((5, 5), (3, 7)),
    "It leaves {heaps}, a **trap**: whoever moves from there loses.": names_a_trap,
    "{heaps} is a **trap**, where no move wins.": names_a_trap,
    "That leaves your opponent {heaps}, a trap": names_a_trap,
    "leave you {heaps}, where every move loses.": names_a_trap,
    "That is a **trap**: whoever moves from there loses.": is_lost,
    "a trap starts at its difference × 1.618…, rounded down.": golden_ratio_finds_traps,
    # "The" is said only of the only one.
    "The reply **{move}** then wins.": lambda said: len(said.winning_steps) == 1,
    "Your only move is": lambda said: len(said.game.steps(said.position.heaps)) == 1,
    "Of your {moves} possible moves, just {wins} wins.": counts_the_moves,
    # What things count as
    "hat counts as **{values}**.": gives_values("values"),
    "Its gap is **{gaps}**.": gives_values("gaps"),
    "Values: `{values}`": lists_values_from(0),
    "lengths 1 to {longest} count as {values}.": lists_values_from(1),
    "its remainder after dividing by {n}.": lambda said: is_remainder(
        said.game, 0, said.fields["n"]
    ),
    "{heap} by {n}": lambda said: is_remainder(said.game, said.part("heap"), said.fields["n"]),
    "3 from A leaves 7, which counts as 3.": lambda said: said.game.value(0, 7) == 3,
    "For {heaps}, keep the size.": keeps_the_size,
    "divide by one more than that limit, and keep the remainder.": divides_by_one_more,
    "Taking 1 or 2, a heap counts as **its remainder after dividing by 3**.": divides_by_one_more,
    "With takes of 1 to 3, a heap counts as its remainder": divides_by_one_more,
    "Taking 1-2, 1-3 or 1-4, keep the remainder after dividing by 3, 4 or 5.": divides_by_one_more,
    "the number of times that you can halve it with no remainder": counts_halvings,
    "An even heap counts as half its size. An odd one counts the same as a heap of half": halves,
}
