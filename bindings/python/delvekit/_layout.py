"""What a level holds besides its tiles. The members mean what those of dk::Layout do.

native.cpp fills these in, by the order of their fields.
"""

from typing import Literal, NamedTuple


class Point(NamedTuple):
    """A tile, counted from the top left."""

    x: int
    y: int

    @property
    def yx(self) -> tuple[int, int]:
        """Its index in an array: `level.tiles[point.yx]`."""
        return self.y, self.x


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def center(self) -> Point:
        return Point(self.x + self.width // 2, self.y + self.height // 2)

    @property
    def yx(self) -> tuple[slice, slice]:
        """Its part of an array: `level.tiles[rect.yx]`."""
        return slice(self.y, self.y + self.height), slice(self.x, self.x + self.width)


class Room(NamedTuple):
    bounds: Rect
    """All walkable, so its centre is a safe place."""
    box: Rect
    """Round all its tiles."""
    parts: tuple[Rect, ...]
    """Its tiles, as one rectangle or more."""
    role: str


class Door(NamedTuple):
    at: Point
    orientation: Literal["horizontal", "vertical"]
    """How its wall runs."""
    rooms: tuple[int | None, int | None]
    """To the north or west, then the other; None for a corridor."""
    passage: int
    secret: bool


class Link(NamedTuple):
    rooms: tuple[int, int]
    passage: int


class Lock(NamedTuple):
    at: Point
    kind: int
    """That of its key, or -1 for any small key."""
    group: int
    """The tiles of a wide lock share a number from 1."""


class Key(NamedTuple):
    at: Point
    kind: int


class Shortcut(NamedTuple):
    at: Point
    far_side: Point
    """The tile from which it opens."""
    group: int


class Marker(NamedTuple):
    at: Point
    name: str


class Layout(NamedTuple):
    """`Level.to_json` has the rest: Bsp's tree, the prefabs, and the areas that passes keep."""

    start: Point
    entrance: Point | None
    exit: Point | None
    rooms: tuple[Room, ...]
    doors: tuple[Door, ...]
    links: tuple[Link, ...]
    locks: tuple[Lock, ...]
    keys: tuple[Key, ...]
    shortcuts: tuple[Shortcut, ...]
    markers: tuple[Marker, ...]

    def marker(self, name: str) -> Point | None:
        """Where the first marker with this name is, such as a floor's "up" or "down"."""
        return next((marker.at for marker in self.markers if marker.name == name), None)
