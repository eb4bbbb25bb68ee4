"""Dungeons, mazes and caves as numpy arrays: the levels that the C++ library gives.

>>> level = generate("bsp", size=(60, 40), seed=5)
>>> Tile(level.tiles[level.layout.start.yx])
<Tile.FLOOR: 1>

Points and sizes are (x, y) and (width, height). Arrays are indexed [y, x].
"""

from importlib.metadata import version as _version

from ._error import Error
from ._layout import Door, Key, Layout, Link, Lock, Marker, Point, Rect, Room, Shortcut
from ._level import Level, Maze
from ._plan import Plan, PlanLike, Seed, generate, generate_batch, generate_maze, window
from ._queries import Movement, Path, distance_map, field_of_view, find_path, line_of_sight
from ._tiles import TRANSPARENT, WALKABLE, Tile

__version__ = _version("delvekit")

__all__ = [
    "TRANSPARENT",
    "WALKABLE",
    "Door",
    "Error",
    "Key",
    "Layout",
    "Level",
    "Link",
    "Lock",
    "Marker",
    "Maze",
    "Movement",
    "Path",
    "Plan",
    "PlanLike",
    "Point",
    "Rect",
    "Room",
    "Seed",
    "Shortcut",
    "Tile",
    "distance_map",
    "field_of_view",
    "find_path",
    "generate",
    "generate_batch",
    "generate_maze",
    "line_of_sight",
    "window",
]
