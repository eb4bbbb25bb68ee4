"""Python gives what C++ gives. DELVEKIT_CASES names the file that `reference` printed."""

import os
import pathlib
import pickle

import numpy as np
import pytest

import delvekit
from delvekit import Movement, Tile

CASES = pathlib.Path(os.environ["DELVEKIT_CASES"]).read_text(encoding="utf-8").splitlines()


def words(level, goal):
    yield from level.size
    yield from level.tiles.flat
    if goal == (0, 0):
        return
    layout = level.layout
    yield from (*layout.start, *(layout.entrance or (-1, -1)), *(layout.exit or (-1, -1)))
    for room in layout.rooms:
        yield from (*room.bounds, *room.box, f"<{room.role}>", level.room_at(room.bounds.center))
        for part in room.parts:
            yield from part
    for it in layout.doors:
        yield from (*it.at, *(-1 if room is None else room for room in it.rooms), it.passage)
        yield from (int(it.orientation == "vertical"), int(it.secret))
    for it in layout.links:
        yield from (*it.rooms, it.passage)
    for it in layout.locks:
        yield from (*it.at, it.kind, it.group)
    for it in layout.keys:
        yield from (*it.at, it.kind)
    for it in layout.shortcuts:
        yield from (*it.at, *it.far_side, it.group)
    for it in layout.markers:
        yield from (*it.at, f"<{it.name}>")

    path = delvekit.find_path(level, layout.start, goal, Movement(diagonal=True))
    yield from np.ravel(path.points)
    yield int(path.cost * 1000)
    costs = 1 + np.indices(level.tiles.shape)[1] % 3
    swimmer = Movement(cross=delvekit.WALKABLE | {Tile.WATER}, costs=costs, range=40)
    distances = delvekit.distance_map(level, [layout.start, goal], swimmer)
    yield from np.dstack([distances, delvekit.field_of_view(level, layout.start, 8)]).flat


@pytest.mark.parametrize("line", CASES, ids=range(len(CASES)))
def test_level_layout_and_queries(line):
    plan, numbers, expected = line.split("\t")
    width, height, seed, floor, x, y = map(int, numbers.split())
    size = (width, height) if width else None
    level = delvekit.generate(plan, size=size, seed=seed, floor=floor)
    assert list(map(str, words(level, (x, y)))) == expected.split()

    assert pickle.loads(pickle.dumps(level)) == level == delvekit.Level.from_json(level.to_json())
    copy = pickle.loads(pickle.dumps(delvekit.Plan(plan)))
    assert delvekit.generate(copy, size, seed, floor=floor) == level
    batch = delvekit.generate_batch(plan, size, seeds=[1, seed], floor=floor)
    assert np.array_equal(batch[1], level.tiles)
    if "endless" in plan:
        assert delvekit.window(plan, size, seed, corner=(-5_000_000_000, 70)) == level


def test_the_cases_have_every_part_of_a_layout():
    layouts = []
    for line in CASES:
        plan, numbers, _ = line.split("\t")
        width, height, seed, floor, x, _ = map(int, numbers.split())
        if width and x:
            layouts.append(delvekit.generate(plan, (width, height), seed, floor=floor).layout)
    for member in delvekit.Layout._fields:
        assert any(getattr(layout, member) for layout in layouts), member
    assert any(door.secret for layout in layouts for door in layout.doors)
    assert any(len(room.parts) > 1 for layout in layouts for room in layout.rooms)
