"""The most pairs that a graph allows, by Edmonds' blossom algorithm, in cubic time."""

from collections.abc import Iterator, Sequence

Mates = dict[int, int]  # each pair, both ways round


def extend(mates: Mates, neighbours: Sequence[Sequence[int]]) -> None:
    """Rearrange `mates` into as many pairs as can be. Whoever has a mate keeps one."""
    for vertex in range(len(neighbours)):
        if vertex not in mates:
            _Search(mates, neighbours, vertex).augment()


class _Search:
    """A tree of paths from one single vertex, whose edges are unpaired and paired in turn."""

    def __init__(self, mates: Mates, neighbours: Sequence[Sequence[int]], root: int) -> None:
        self._mates = mates
        self._neighbours = neighbours
        self._outer = [root]  # at an even distance from the root
        self._parents: dict[int, int] = {}
        self._bases = list(range(len(neighbours)))  # an odd cycle counts as its base

    def augment(self) -> None:
        for vertex in self._outer:  # which grows meanwhile
            for other in self._neighbours[vertex]:
                if self._bases[vertex] == self._bases[other]:
                    continue
                if other in self._outer:
                    self._shrink_cycle(vertex, other)
                elif other not in self._parents:
                    self._parents[other] = vertex
                    if other not in self._mates:
                        self._swap_along_path(other)
                        return
                    self._outer.append(self._mates[other])

    def _swap_along_path(self, end: int | None) -> None:
        while end is not None:
            parent = self._parents[end]
            jilted = self._mates.get(parent)
            self._mates[end], self._mates[parent] = parent, end
            end = jilted

    def _bases_to_root(self, vertex: int) -> Iterator[int]:
        yield (base := self._bases[vertex])
        while base in self._mates:
            yield (base := self._bases[self._parents[self._mates[base]]])

    def _shrink_cycle(self, one: int, other: int) -> None:
        above = set(self._bases_to_root(one))
        base = next(each for each in self._bases_to_root(other) if each in above)
        cycle: set[int] = set()
        for vertex, child in ((one, other), (other, one)):
            while self._bases[vertex] != base:
                self._parents[vertex], child = child, self._mates[vertex]
                cycle |= {self._bases[vertex], self._bases[child]}
                vertex = self._parents[child]
        for vertex, old_base in enumerate(self._bases):
            if old_base in cycle:
                self._bases[vertex] = base
                if vertex not in self._outer:
                    self._outer.append(vertex)
