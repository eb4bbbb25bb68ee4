"""A level's tiles and layout, and a maze on a topology."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._error import Error, c_text
from ._layout import Layout
from ._tiles import TRANSPARENT, WALKABLE

if TYPE_CHECKING:
    from ._plan import Plan

# A larger picture would make a notebook slow to save and to open.
_MOST_TILES_SHOWN = 1 << 18

_IS_WALKABLE = np.isin(np.arange(256), list(WALKABLE))
_IS_TRANSPARENT = np.isin(np.arange(256), list(TRANSPARENT))


class Level:
    """What `generate` and `window` give. A notebook shows it as a picture."""

    def __init__(self, native: _native.Level, seed: int | None) -> None:
        self._native = native
        self._tiles = native.tiles()
        self.seed = seed
        """What it was made from; None if it was loaded."""

    @staticmethod
    def from_json(text: str) -> Level:
        """Loads what `to_json` saved, in any language. The start and openings must be walkable."""
        return Level(_native.Level.read(c_text("the level", text)), None)

    @property
    def tiles(self) -> NDArray[np.uint8]:
        """`tiles[y, x]` is a `Tile`. It is the level's own memory, so writing to it edits that."""
        return self._tiles

    @property
    def size(self) -> tuple[int, int]:
        """The width, then the height."""
        height, width = self._tiles.shape
        return width, height

    @property
    def walkable(self) -> NDArray[np.bool_]:
        """A new `[y, x]` array, such as tcod.path takes for its costs."""
        return _IS_WALKABLE[self._tiles]

    @property
    def transparent(self) -> NDArray[np.bool_]:
        """A new `[y, x]` array, such as tcod.map.compute_fov takes."""
        return _IS_TRANSPARENT[self._tiles]

    @cached_property
    def layout(self) -> Layout:
        """The start, rooms, doors, locks and so on. A window on an endless world has none."""
        layout = self._native.layout()
        if layout is None:
            raise Error("the level is tiles alone, as a window on an endless world is")
        return layout

    def room_at(self, point: tuple[int, int]) -> int | None:
        """The index in `layout.rooms` of the room that holds the tile (x, y)."""
        room = self._native.room_at(*point)
        return None if room < 0 else room

    def to_json(self) -> str:
        return self._native.write(_native.JSON)

    def to_svg(self) -> str:
        return self._native.write(_native.SVG)

    def __str__(self) -> str:
        return self._native.write(_native.TEXT).removesuffix("\n")

    def __repr__(self) -> str:
        return f"<delvekit.Level of size {self.size}, seed {self.seed}>"

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if self._tiles.size <= _MOST_TILES_SHOWN else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Level):
            return NotImplemented
        return np.array_equal(self._tiles, other._tiles) and self.to_json() == other.to_json()

    def __reduce__(self) -> tuple[Any, ...]:
        # The reader refuses a start or an opening that a game has walled up, so those are floor
        # until the true tiles are put back.
        saved = json.loads(self.to_json())
        for end in ("start", "entrance", "exit"):
            if at := saved["layout"] and saved["layout"][end]:
                x, y = at["x"], at["y"]
                if not _IS_WALKABLE[self._tiles[y, x]]:
                    row = saved["tiles"][y]
                    saved["tiles"][y] = f"{row[:x]}.{row[x + 1 :]}"
        return _unpickled, (json.dumps(saved), self._tiles, self.seed)


def _unpickled(text: str, tiles: NDArray[np.uint8], seed: int | None) -> Level:
    level = Level(_native.Level.read(text), seed)
    level.tiles[:] = tiles
    return level


@dataclass(frozen=True)
class Maze:
    """A maze on a topology, whose cells are numbered. A notebook shows it as a picture."""

    seed: int
    entrance: int
    exit: int
    solution: tuple[int, ...] = field(repr=False)
    passages: tuple[tuple[int, ...], ...] = field(repr=False)
    """For each cell, those that it opens into."""
    _plan: Plan = field(repr=False)

    def to_json(self) -> str:
        """It also has where each cell and wall lies."""
        return self._plan._native.write_maze(self.seed, _native.JSON)

    def to_svg(self) -> str:
        return self._plan._native.write_maze(self.seed, _native.SVG)

    def _repr_svg_(self) -> str | None:
        return self.to_svg() if 4 * len(self.passages) <= _MOST_TILES_SHOWN else None
