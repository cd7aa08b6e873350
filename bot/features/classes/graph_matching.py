"""Find as many pairs as a graph allows, by Edmonds' blossom algorithm, in cubic time.

Each vertex is a player, and an edge joins two who may be paired. The algorithm looks for a path
between two unpaired vertices whose edges are alternately unpaired and paired. Swapping the two
kinds of edge along that path makes one more pair. When there is no such path, no more can be made.
"""

from collections.abc import Iterator, Sequence

Mates = dict[int, int]  # Each paired vertex's partner, so every pair appears twice.


def extend(mates: Mates, neighbours: Sequence[Sequence[int]]) -> None:
    """Change `mates` in place, to hold the most pairs. No paired vertex is left unpaired."""
    for vertex in range(len(neighbours)):
        if vertex not in mates:
            _Search(mates, neighbours, vertex).augment()


class _Search:
    """A breadth-first search for such a path, from one unpaired vertex, the root."""

    def __init__(self, mates: Mates, neighbours: Sequence[Sequence[int]], root: int) -> None:
        self._mates = mates
        self._neighbours = neighbours
        self._outer = [root]  # The vertices that are an even number of steps from the root.
        self._parents: dict[int, int] = {}  # The vertex from which an unpaired edge led to each.
        # A cycle of odd length is treated as one vertex: its base, which is nearest to the root.
        self._bases = list(range(len(neighbours)))

    def augment(self) -> None:
        """Make one more pair, if a path from the root allows it."""
        for vertex in self._outer:  # The loop adds to this list as it goes.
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
            old_mate = self._mates.get(parent)
            self._mates[end], self._mates[parent] = parent, end
            end = old_mate

    def _bases_to_root(self, vertex: int) -> Iterator[int]:
        base = self._bases[vertex]
        yield base
        while base in self._mates:
            base = self._bases[self._parents[self._mates[base]]]
            yield base

    def _shrink_cycle(self, one: int, other: int) -> None:
        """Merge into its base the odd cycle that the edge between these two vertices closes."""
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
