from collections import Counter
from itertools import combinations
from random import Random

import pytest

from bot.features.classes.graph_matching import extend
from bot.features.classes.rounds import pair_round


def most_pairs(people, allowed):
    if len(people) < 2:
        return 0
    first, *rest = people
    partners = (other for other in rest if {first, other} in allowed)
    paired = (1 + most_pairs([p for p in rest if p != other], allowed) for other in partners)
    return max([most_pairs(rest, allowed), *paired])


def test_a_matching_is_as_large_as_exhaustive_search_finds():
    rng = Random(1)
    for _ in range(600):
        people, density, mates = range(rng.randint(2, 10)), rng.uniform(0.1, 0.5), {}
        edges = [set(pair) for pair in combinations(people, 2) if rng.random() < density]
        extend(mates, [[b for b in people if {a, b} in edges] for a in people])
        assert all(mates[b] == a and {a, b} in edges for a, b in mates.items())
        assert len(mates) == 2 * most_pairs(people, edges)


@pytest.mark.parametrize("size", [2, 3, 5, 6, 10, 31])
def test_everyone_meets_everyone_before_any_repeat_and_first_moves_are_shared(size):
    rng, members, games = Random(size), range(1, size + 1), []
    for _ in range(size - 1 + size % 2):
        games += pair_round(members, games, rng)
        lead = Counter(first for first, _ in games)
        lead.subtract(second for _, second in games)
        assert max(abs(lead[member]) for member in members) <= 3
    everyone = [*members, None] if size % 2 else members
    assert Counter(map(frozenset, games)) == Counter(map(frozenset, combinations(everyone, 2)))


def test_a_changing_class_repeats_only_what_it_must():
    rng = Random(2)
    for _ in range(20):
        games = []
        for _ in range(12):
            free = sorted(rng.sample(range(1, 9), rng.randint(1, 8)))
            players = [*free, None] if len(free) % 2 else free
            met = [set(game) for game in games]
            fresh = [set(pair) for pair in combinations(players, 2) if set(pair) not in met]
            pairs = pair_round(free, games, rng)
            assert Counter(player for pair in pairs for player in pair) == Counter(players)
            assert sum(set(pair) in fresh for pair in pairs) == most_pairs(players, fresh)
            games += pairs
