"""Paths, distances and sight, on a level or any `[y, x]` array of tiles. Points are (x, y)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._error import Error
from ._layout import Point
from ._level import Level
from ._tiles import TRANSPARENT, WALKABLE, Tile, bits_of

_Whole = TypeVar("_Whole", bound=np.integer[Any])


def _table_of(name: str, values: ArrayLike, kind: type[_Whole]) -> NDArray[_Whole]:
    """It copies only what C cannot read in place, and lets no value wrap round."""
    array = np.asarray(values)
    if array.ndim != 2 or array.dtype.kind not in "biu":
        raise Error(f"{name} must be 2-D whole numbers, not {array.dtype} of shape {array.shape}")
    table = np.ascontiguousarray(array, kind)
    if table.dtype != array.dtype and not np.array_equal(table, array):
        raise Error(f"{name} has a number that does not fit {table.dtype}")
    return table


def _tiles_of(tiles: Level | ArrayLike) -> NDArray[np.uint8]:
    return tiles.tiles if isinstance(tiles, Level) else _table_of("tiles", tiles, np.uint8)


def _limit(most: int | None) -> int:
    return _native.NO_LIMIT if most is None else min(most, _native.NO_LIMIT)


@dataclass(frozen=True, kw_only=True, eq=False)
class Movement:
    """How a walker moves."""

    diagonal: bool = False
    """Whether it may step diagonally. It cuts no corner."""
    cross: Iterable[Tile] = WALKABLE
    """The kinds that it may enter."""
    costs: ArrayLike | None = None
    """A `[y, x]` array of what entering each tile costs, up to 65535. As in tcod, 0 bars it."""
    range: int | None = None
    """The most that a walk may cost."""
    body: int = 1
    """The side of its square."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "cross", frozenset(self.cross))

    def _on(self, tiles: NDArray[np.uint8]) -> _native.Movement:
        costs = None if self.costs is None else _table_of("costs", self.costs, np.int32)
        if costs is not None and costs.shape != tiles.shape:
            raise Error(f"costs has shape {costs.shape}; it must have the tiles', {tiles.shape}")
        cross = bits_of(self.cross)
        return _native.Movement(costs, cross, _limit(self.range), self.body, bool(self.diagonal))


_WALKER = Movement()


@dataclass(frozen=True)
class Path:
    points: tuple[Point, ...]
    """Every tile on the way, with both ends."""
    cost: float
    """A diagonal step costs the root of 2 times as much as a straight one."""


def find_path(
    tiles: Level | ArrayLike,
    start: tuple[int, int],
    goal: tuple[int, int],
    movement: Movement = _WALKER,
) -> Path | None:
    """The cheapest way, if there is one."""
    grid = _tiles_of(tiles)
    points, cost = _native.find_path(grid, *start, *goal, movement._on(grid))
    return Path(tuple(map(Point._make, points)), cost) if points else None


def distance_map(
    tiles: Level | ArrayLike, sources: ArrayLike, movement: Movement = _WALKER
) -> NDArray[np.int32]:
    """For each tile, the cost from a point or the nearest of several; -1 if there is no way."""
    grid = _tiles_of(tiles)
    given = np.atleast_2d(np.asarray(sources))
    points = _table_of("sources", given, np.int32) if given.size else np.empty((0, 2), np.int32)
    if points.shape[1] != 2:
        raise Error("sources must be a point (x, y), or a list of them")
    distances = np.empty(grid.shape, np.int32)
    _native.distances(grid, points, movement._on(grid), distances)
    return distances


def field_of_view(
    tiles: Level | ArrayLike,
    viewer: tuple[int, int],
    radius: int | None = None,
    *,
    see_through: Iterable[Tile] = TRANSPARENT,
) -> NDArray[np.bool_]:
    """For each tile, whether it is seen."""
    grid = _tiles_of(tiles)
    seen = np.empty(grid.shape, np.uint8)
    _native.field_of_view(grid, *viewer, _limit(radius), bits_of(see_through), seen)
    return seen.view(np.bool_)


def line_of_sight(
    tiles: Level | ArrayLike,
    viewer: tuple[int, int],
    target: tuple[int, int],
    radius: int | None = None,
    *,
    see_through: Iterable[Tile] = TRANSPARENT,
) -> bool:
    """What `field_of_view` gives for one tile."""
    grid = _tiles_of(tiles)
    return _native.line_of_sight(grid, *viewer, *target, _limit(radius), bits_of(see_through))
