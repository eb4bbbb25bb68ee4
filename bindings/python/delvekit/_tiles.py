"""The kinds of tile, and sets of them."""

from collections.abc import Iterable
from enum import IntEnum

from . import _native


class Tile(IntEnum):
    """What the numbers in `Level.tiles` stand for. Any other counts as wall."""

    WALL = 0
    FLOOR = 1
    CORRIDOR = 2
    DOOR = 3
    HOLE = 4
    WATER = 5
    SHALLOWS = 6
    LAVA = 7
    BRIDGE = 8
    PLANTS = 9
    SECRET_DOOR = 10


WALKABLE = frozenset(tile for tile in Tile if _native.WALKABLE >> tile & 1)
"""What a walker can stand on. A flier crosses `WALKABLE | {Tile.HOLE}`."""

TRANSPARENT = frozenset(tile for tile in Tile if _native.TRANSPARENT >> tile & 1)
"""What sight passes through."""


def bits_of(kinds: Iterable[Tile]) -> int:
    return sum({1 << Tile(kind) for kind in kinds})
