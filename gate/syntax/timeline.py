"""What holds at each place in a text, worked out while the text is read from start to end."""

import heapq
from bisect import bisect_right
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")

_NEVER = 1 << 29  # past any offset


class Timeline(Generic[T]):
    """Values that each hold over a range of offsets, where an inner range hides an outer one."""

    def __init__(self, first: T) -> None:
        self.next_change = 0  # no range begins or ends before here
        self._waiting: list[tuple[int, int, int, T]] = []  # a heap: the first, then the widest
        self._open: list[tuple[int, T]] = []  # each range's end, and what holds after it
        self._order = count()
        self._starts = [0]
        self._values = [first]

    def enter(self, start: int, end: int, value: T) -> None:
        """Make `value` hold from `start` to `end`, which lie at or after the present place."""
        if start < self.next_change:
            self.next_change = start
        heapq.heappush(self._waiting, (start, -end, next(self._order), value))

    def advance(self, position: int, value: T) -> T:
        """Move on to a position from a place where `value` holds, and give what holds there."""
        waiting, opened, starts = self._waiting, self._open, self._starts
        while True:
            next_start = waiting[0][0] if waiting else _NEVER
            next_end = opened[-1][0] if opened else _NEVER
            if next_end <= position and next_end <= next_start:
                boundary, value = opened.pop()
            elif next_start <= position:
                boundary, negated_end, _, inner = heapq.heappop(waiting)
                opened.append((-negated_end, value))
                value = inner
            else:
                self.next_change = next_start if next_start < next_end else next_end
                return value
            starts.append(boundary if boundary > starts[-1] else starts[-1])
            self._values.append(value)

    def at(self, position: int) -> T:
        """What holds at a position that has been passed."""
        return self._values[bisect_right(self._starts, position) - 1]

    def stretch_at(self, position: int) -> tuple[T, int]:
        """As `at`, with the offset up to which it holds."""
        index = bisect_right(self._starts, position)
        return self._values[index - 1], self._starts[index] if index < len(self._starts) else _NEVER
