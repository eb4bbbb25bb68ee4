"""Plans, and the calls that run them."""

from __future__ import annotations

import json
import operator
import os
import pathlib
from collections.abc import Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._error import Error, c_text
from ._level import Level, Maze

Seed = SupportsIndex | str
"""A whole number from 0 to 2**64 - 1, or a word."""

# A few milliseconds of work, so that threads end together and Ctrl-C is soon heard.
_TILES_IN_A_JOB = 1 << 20


def _plain(value: object) -> object:
    """What JSON can hold, for a value in a plan that it cannot."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a plan cannot hold a {type(value).__name__}")


def _text_of(source: str | Mapping[str, Any] | os.PathLike[str]) -> str:
    if isinstance(source, str):
        return source
    if isinstance(source, os.PathLike):
        return pathlib.Path(source).read_text(encoding="utf-8")
    return json.dumps(source, default=_plain)


class Plan:
    """A plan that has been read and checked. Threads may share it, and it pickles.

    `source` is a generator such as "bsp min_room=5", JSON text, a dict, or the `pathlib.Path` of
    a file. `trusted` lifts the limits on size and work, for a plan that no stranger wrote.
    """

    def __init__(
        self, source: str | Mapping[str, Any] | os.PathLike[str], *, trusted: bool = False
    ) -> None:
        self._native = _native.Plan(c_text("the plan", _text_of(source)), trusted)
        self._info = self._native.describe(0, 0, 0)
        self._trusted = trusted

    @property
    def size(self) -> tuple[int, int]:
        """The width and height of its level, or of its first floor."""
        return self._info.width, self._info.height

    @property
    def seed(self) -> int | None:
        """The one that it states."""
        return self._info.seed if self._info.has_seed else None

    @property
    def floors(self) -> int:
        """0 if it is one level."""
        return self._info.floors

    def to_json(self) -> str:
        """In one spelling, with no option that is at its default."""
        return self._native.write()

    def __repr__(self) -> str:
        return f"delvekit.Plan({json.loads(self.to_json())!r})"

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, Plan) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Plan, trusted=self._trusted), (self.to_json(),)


PlanLike = Plan | str | Mapping[str, Any] | os.PathLike[str]
"""A `Plan`, or anything that one is made from."""

# Reading a plan takes longer than making a small level from it.
_read = lru_cache(maxsize=32)(Plan)


def _plan_of(plan: PlanLike) -> Plan:
    return plan if isinstance(plan, Plan) else _read(_text_of(plan))


def _number_of(seed: Seed) -> int:
    if isinstance(seed, str):
        return _native.seed_of(c_text("the seed", seed))
    number = operator.index(seed)
    if not 0 <= number < 1 << 64:
        raise Error(f"seed is {number}; it must be from 0 to 2**64 - 1")
    return number


def _seed_for(plan: Plan, seed: Seed | None) -> int:
    if seed is not None:
        return _number_of(seed)
    return int.from_bytes(os.urandom(8), "little") if plan.seed is None else plan.seed


def _sides_of(size: tuple[int, int] | None) -> tuple[int, int]:
    """C takes 0 by 0 for the plan's own size."""
    if size is None:
        return 0, 0
    width, height = size
    if not (0 < width < 1 << 31 and 0 < height < 1 << 31):
        raise Error(f"size is {width}x{height}; width and height must be from 1 to 2**31 - 1")
    return width, height


def generate(
    plan: PlanLike = "delve",
    size: tuple[int, int] | None = None,
    seed: Seed | None = None,
    *,
    floor: int = 0,
) -> Level:
    """The level that C++ gives for this plan, (width, height) and seed.

    The size and the seed default to the plan's. If there is no seed at all, one is drawn, and
    `Level.seed` tells it. `floor` counts from 0.
    """
    plan = _plan_of(plan)
    width, height = _sides_of(size)
    number = _seed_for(plan, seed)
    return Level(plan._native.generate(width, height, number, floor), number)


def generate_batch(
    plan: PlanLike,
    size: tuple[int, int] | None = None,
    *,
    seeds: Collection[Seed] | NDArray[np.integer[Any]],
    floor: int = 0,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """The tiles for each seed, as one `(len(seeds), height, width)` array.

    It uses a thread for each processor unless told otherwise, and lets other Python threads run.
    The result does not depend on the threads.
    """
    if isinstance(seeds, str) or not isinstance(seeds, Collection):
        raise TypeError("seeds must be a list, a range or an array, such as range(1000)")
    if threads is None:
        threads = os.cpu_count() or 1
    if threads < 1:
        raise Error(f"threads is {threads}; it must be at least 1")
    native = _plan_of(plan)._native
    width, height = _sides_of(size)
    info = native.describe(width, height, floor)
    tiles = np.empty((len(seeds), info.height, info.width), np.uint8)
    numbers = np.fromiter(map(_number_of, seeds), np.uint64, len(seeds))
    step = max(1, min(_TILES_IN_A_JOB // (info.width * info.height), len(seeds) // (4 * threads)))

    def fill(first: int) -> None:
        job = slice(first, first + step)
        native.generate_tiles(width, height, numbers[job], floor, tiles[job])

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(fill, range(0, len(seeds), step)))
    return tiles


def window(
    plan: PlanLike,
    size: tuple[int, int] | None = None,
    seed: Seed | None = None,
    *,
    corner: tuple[int, int],
) -> Level:
    """The part of a plan's endless world whose top left tile is `corner`, as (x, y)."""
    plan = _plan_of(plan)
    if seed is None and plan.seed is None:
        raise Error("give a seed, here or in the plan, so that the windows are on one world")
    number = _seed_for(plan, seed)
    return Level(plan._native.window(*_sides_of(size), number, *corner), number)


def generate_maze(plan: PlanLike, seed: Seed | None = None) -> Maze:
    """The maze of a plan with a topology, such as hexagons."""
    plan = _plan_of(plan)
    number = _seed_for(plan, seed)
    return Maze(number, *plan._native.generate_maze(number), plan)
