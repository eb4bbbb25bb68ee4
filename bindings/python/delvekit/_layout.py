"""What a level holds besides its tiles. The members mean what those of dk::Layout do."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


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


@dataclass(frozen=True)
class Room:
    bounds: Rect
    """All walkable, so its centre is a safe place."""
    box: Rect
    """Round all its tiles."""
    parts: tuple[Rect, ...]
    """Its tiles, as one rectangle or more."""
    role: str


@dataclass(frozen=True)
class Door:
    at: Point
    orientation: Literal["horizontal", "vertical"]
    """How its wall runs."""
    rooms: tuple[int | None, int | None]
    """To the north or west, then the other; None for a corridor."""
    passage: int
    secret: bool


@dataclass(frozen=True)
class Link:
    rooms: tuple[int, int]
    passage: int


@dataclass(frozen=True)
class Lock:
    at: Point
    kind: int
    """That of its key, or -1 for any small key."""
    group: int
    """The tiles of a wide lock share a number from 1."""


@dataclass(frozen=True)
class Key:
    at: Point
    kind: int


@dataclass(frozen=True)
class Shortcut:
    at: Point
    far_side: Point
    """The tile from which it opens."""
    group: int


@dataclass(frozen=True)
class Marker:
    at: Point
    name: str


@dataclass(frozen=True)
class Layout:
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


_Json = dict[str, Any]
_STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


def _point(it: _Json) -> Point:
    return Point(it["x"], it["y"])


def _rect(it: _Json) -> Rect:
    return Rect(it["x"], it["y"], it["width"], it["height"])


def _room(it: _Json) -> Room:
    box = it.get("extent", it)
    return Room(
        _rect(it), _rect(box), tuple(map(_rect, it.get("parts", [box]))), it.get("role", "")
    )


def _door(it: _Json) -> Door:
    rooms = tuple(it["rooms"])
    return Door(_point(it), it["orientation"], rooms, it["passage"], it.get("secret", False))


def _shortcut(it: _Json) -> Shortcut:
    east, south = _STEPS[it["opens_from"]]
    return Shortcut(_point(it), Point(it["x"] + east, it["y"] + south), it.get("group", 0))


def layout_of(json: _Json) -> Layout:
    """From the "layout" of the JSON that the library writes."""
    return Layout(
        start=_point(json["start"]),
        entrance=json["entrance"] and _point(json["entrance"]),
        exit=json["exit"] and _point(json["exit"]),
        rooms=tuple(map(_room, json["rooms"])),
        doors=tuple(map(_door, json["doors"])),
        links=tuple(Link((it["from"], it["to"]), it["passage"]) for it in json["links"]),
        locks=tuple(Lock(_point(it), it["kind"], it.get("group", 0)) for it in json["locks"]),
        keys=tuple(Key(_point(it), it["kind"]) for it in json["keys"]),
        shortcuts=tuple(map(_shortcut, json.get("shortcuts", []))),
        markers=tuple(Marker(_point(it), it["name"]) for it in json["markers"]),
    )
