import numpy as np
from numpy.typing import NDArray

from ._layout import Layout

TEXT: int
JSON: int
SVG: int
WALKABLE: int
TRANSPARENT: int
NO_LIMIT: int

class Info:
    seed: int
    has_seed: bool
    width: int
    height: int
    floors: int

class Level:
    @staticmethod
    def read(json: str, /) -> Level: ...
    def tiles(self) -> NDArray[np.uint8]: ...
    def layout(self) -> Layout | None: ...
    def room_at(self, x: int, y: int, /) -> int: ...
    def write(self, format: int, /) -> str: ...

class Plan:
    def __init__(self, text: str, trusted: bool, /) -> None: ...
    def write(self) -> str: ...
    def describe(self, width: int, height: int, floor: int, /) -> Info: ...
    def generate(self, width: int, height: int, seed: int, floor: int, /) -> Level: ...
    def generate_tiles(
        self,
        width: int,
        height: int,
        seeds: NDArray[np.uint64],
        floor: int,
        tiles: NDArray[np.uint8],
        /,
    ) -> None: ...
    def window(self, width: int, height: int, seed: int, x: int, y: int, /) -> Level: ...
    def generate_maze(
        self, seed: int, /
    ) -> tuple[int, int, tuple[int, ...], tuple[tuple[int, ...], ...]]: ...
    def write_maze(self, seed: int, format: int, /) -> str: ...

class Movement:
    def __init__(
        self, costs: NDArray[np.int32] | None, cross: int, range: int, body: int, diagonal: bool, /
    ) -> None: ...

def seed_of(text: str, /) -> int: ...
def find_path(
    tiles: NDArray[np.uint8], from_x: int, from_y: int, to_x: int, to_y: int, movement: Movement, /
) -> tuple[list[tuple[int, int]], float]: ...
def distances(
    tiles: NDArray[np.uint8],
    sources: NDArray[np.int32],
    movement: Movement,
    distances: NDArray[np.int32],
    /,
) -> None: ...
def field_of_view(
    tiles: NDArray[np.uint8],
    x: int,
    y: int,
    radius: int,
    see_through: int,
    seen: NDArray[np.uint8],
    /,
) -> None: ...
def line_of_sight(
    tiles: NDArray[np.uint8],
    from_x: int,
    from_y: int,
    to_x: int,
    to_y: int,
    radius: int,
    see_through: int,
    /,
) -> bool: ...
