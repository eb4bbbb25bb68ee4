"""What the Python package adds to the C library."""

import copy
import ctypes
import ctypes.util
import gc
import json
import pickle
import sys
import threading
import time
from xml.etree import ElementTree

import numpy as np
import pytest

import delvekit
from delvekit import Movement, Plan, Tile, generate, generate_batch

WORLD = {"generator": "caves", "endless": "0,0"}
HIVE = {"topology": {"type": "hexagons", "columns": 8, "rows": 5}, "generator": "wilson"}


def test_tiles_are_the_levels_own_memory():
    level = generate("bsp", size=(60, 40), seed=5)
    tiles = level.tiles
    assert (tiles.shape, tiles.dtype, tiles.flags.owndata) == ((40, 60), np.uint8, False)
    tiles[0, : len(Tile)] = list(Tile)
    assert str(level).startswith("#.,+:~;^=%!")

    kept = tiles.copy()
    del level
    gc.collect()
    others = [generate("caves", (60, 40), seed) for seed in range(50)]
    assert np.array_equal(tiles, kept)
    assert not any(np.shares_memory(tiles, other.tiles) for other in others)


def test_an_edited_level_pickles_whole():
    level = generate("backtracker openings.cut=true", (21, 11), 3)
    level.tiles[level.layout.entrance.yx] = Tile.WALL
    level.tiles[0, 0] = 200
    for again in (pickle.loads(pickle.dumps(level)), copy.deepcopy(level)):
        assert (again, again.layout, again.seed) == (level, level.layout, 3)
        assert not np.shares_memory(again.tiles, level.tiles)


def test_every_way_to_give_a_plan(tmp_path):
    plan = {"generator": {"type": "bsp", "min_room": 5}}
    saved = tmp_path / "plan.json"
    saved.write_text("// mine\n" + json.dumps(plan, indent=2), "utf-8-sig", newline="\r\n")
    from_numpy = {"type": "bsp", "min_room": np.int64(5)}
    for source in (
        json.dumps(plan),
        " BSP min-room=5\r\n",
        "\ufeffbsp min_room=5",
        saved,
        from_numpy,
    ):
        assert Plan(source) == Plan(plan)
        assert generate(source, seed=1) == generate(Plan(plan), seed=1) != generate("bsp", seed=1)


def test_seeds():
    plan = Plan({"generator": "bsp", "seed": "crypt", "size": "45x21", "floors": 2})
    assert (plan.size, plan.floors) == ((45, 21), 2)
    assert generate(plan) == generate(plan, seed="Crypt") == generate(plan, seed=plan.seed)
    assert generate(plan, seed=np.uint64(7)) == generate(plan, seed="7") != generate(plan)
    assert generate(plan).layout.marker("down") == generate(plan, floor=1).layout.marker("up")
    drawn = generate()
    assert drawn == generate(seed=drawn.seed)
    assert drawn.seed != generate().seed


def test_trust_survives_pickling():
    plan = pickle.loads(pickle.dumps(Plan("binary_tree", trusted=True)))
    assert generate(plan, (4097, 4097), 1).size == (4097, 4097)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: generate("bps"), "did you mean bsp"),
        (lambda: generate({"generator": "bsp", "pass": ["loops cuont=2"]}), "did you mean count"),
        (lambda: generate("{“generator”: 1}"), "line 1"),
        (lambda: generate("bsp\0x"), "zero character"),
        (lambda: generate("bsp", (2, 2)), "Bsp"),
        (lambda: generate("bsp", (0, 0)), "size is 0x0"),
        (lambda: generate("bsp", (4097, 4097)), "max_tiles"),
        (lambda: generate("bsp", seed=-1), "seed is -1"),
        (lambda: generate("bsp", seed=1 << 64), "2\\*\\*64"),
        (lambda: generate("bsp", floor=1), "no floor 1"),
        (lambda: generate(HIVE), "generate_maze"),
        (lambda: generate_batch(HIVE, seeds=[1]), "generate_maze"),
        (lambda: generate_batch("bsp", seeds=range(99), floor=1), "no floor 1"),
        (lambda: generate_batch("bsp", seeds=np.array([1, -1])), "seed is -1"),
        (lambda: generate_batch("bsp", seeds=[1], threads=0), "threads is 0"),
        (lambda: generate(WORLD).layout, "tiles alone"),
        (lambda: delvekit.window(WORLD, corner=(0, 0)), "give a seed"),
        (lambda: delvekit.window(WORLD, (9000, 9000), 1, corner=(0, 0)), "max_tiles"),
        (lambda: delvekit.find_path([[0, 1]], (0, 0), (1, 0)), "inside a wall"),
        (lambda: delvekit.find_path([[1, 257]], (0, 0), (1, 0)), "does not fit"),
        (lambda: delvekit.find_path([[1.5]], (0, 0), (0, 0)), "whole numbers"),
        (lambda: delvekit.distance_map([[1, 1]], (0, 0), Movement(costs=[[1]])), "shape"),
        (lambda: delvekit.distance_map([[1, 1]], (0, 0), Movement(costs=[[1, -2]])), "cost is -2"),
        (lambda: delvekit.distance_map([[1, 1]], (0, 0, 0)), "sources"),
    ],
)
def test_errors_carry_the_librarys_message(call, words):
    with pytest.raises(delvekit.Error, match=words) as raised:
        call()
    again = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(again, ValueError)
    assert str(again) == str(raised.value)


@pytest.mark.parametrize("threads", [1, 3, None])
def test_a_batch_is_its_levels(threads):
    seeds = [*range(100), "crypt", 2**64 - 1]
    batch = generate_batch("caves", (33, 21), seeds=seeds, threads=threads)
    assert batch.dtype == np.uint8
    assert np.array_equal(batch, [generate("caves", (33, 21), seed).tiles for seed in seeds])
    assert generate_batch("caves", (33, 21), seeds=[], threads=threads).shape == (0, 21, 33)


def test_a_batch_releases_the_gil():
    plan = Plan("wilson", trusted=True)
    job = threading.Thread(target=lambda: generate_batch(plan, (2501, 2501), seeds=[1], threads=1))
    # Python then takes the GIL from no thread, so this one runs only while the others give it up.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        job.start()
        turns = 0
        while job.is_alive():
            turns += any(f.f_code.co_name == "fill" for f in sys._current_frames().values())
            time.sleep(0.0001)
    finally:
        sys.setswitchinterval(interval)
    assert turns > 0


def test_windows_are_on_one_world():
    whole = delvekit.window(WORLD, (90, 70), 4, corner=(-40, -30))
    part = delvekit.window(WORLD, (30, 20), 4, corner=(-5, 0))
    assert np.array_equal(part.tiles, whole.tiles[30:50, 35:65])


def test_a_maze_is_a_tree_with_its_solution():
    maze = delvekit.generate_maze(HIVE, 7)
    assert (len(maze.passages), sum(map(len, maze.passages))) == (40, 2 * 39)
    assert (maze.solution[0], maze.solution[-1]) == (maze.entrance, maze.exit)
    assert all(
        b in maze.passages[a] for a, b in zip(maze.solution, maze.solution[1:], strict=False)
    )
    saved = json.loads(maze.to_json())
    assert maze.passages == tuple(tuple(cell["passages"]) for cell in saved["cells"])
    assert maze == pickle.loads(pickle.dumps(maze)) != delvekit.generate_maze(HIVE, 8)


def test_a_notebook_gets_a_picture():
    for shown in (generate(seed=1), generate(WORLD), delvekit.generate_maze(HIVE)):
        picture = ElementTree.fromstring(shown._repr_svg_())
        assert picture.findall(".//{http://www.w3.org/2000/svg}path")
    assert generate("bsp", (999, 999))._repr_svg_() is None


def test_queries_take_any_array():
    level = generate("caves", (40, 30), 2)
    start = level.layout.start
    expected = delvekit.distance_map(level, start)
    assert np.array_equal(expected >= 0, level.walkable)
    for tiles in (level.walkable, level.tiles.tolist(), np.asfortranarray(level.tiles)):
        assert np.array_equal(delvekit.distance_map(tiles, start), expected)
    assert np.array_equal(delvekit.distance_map(level.tiles.T, start.yx), expected.T)
    assert (delvekit.distance_map(level, []) == -1).all()

    seen = delvekit.field_of_view(level, start)
    assert all(
        delvekit.line_of_sight(level, start, (x, y)) == it for (y, x), it in np.ndenumerate(seen)
    )
    assert delvekit.find_path([[1, 1, 1]], (0, 0), (2, 0), Movement(costs=[[1, 0, 1]])) is None


def test_libtcod_walks_and_sees_the_arrays_as_we_do():
    tcod = ctypes.CDLL(ctypes.util.find_library("tcod"))
    tcod.TCOD_map_new.restype = tcod.TCOD_dijkstra_new.restype = ctypes.c_void_p
    tcod.TCOD_dijkstra_get_distance.restype = ctypes.c_float
    tcod.TCOD_map_is_in_fov.restype = ctypes.c_bool
    level = generate({"generator": "delve", "theme": "cistern"}, (79, 29), 3)
    walkable, transparent, start = level.walkable, level.transparent, level.layout.start
    assert walkable.dtype == transparent.dtype == np.bool_
    assert (walkable & ~transparent).any()
    assert (transparent & ~walkable).any()

    grid = ctypes.c_void_p(tcod.TCOD_map_new(*level.size))
    for (y, x), clear in np.ndenumerate(transparent):
        tcod.TCOD_map_set_properties(grid, x, y, bool(clear), bool(walkable[y, x]))
    search = ctypes.c_void_p(tcod.TCOD_dijkstra_new(grid, ctypes.c_float(0)))
    tcod.TCOD_dijkstra_compute(search, *start)
    for (y, x), steps in np.ndenumerate(delvekit.distance_map(level, start)):
        assert tcod.TCOD_dijkstra_get_distance(search, x, y) == pytest.approx(steps)
    basic = 0
    tcod.TCOD_map_compute_fov(grid, *start, 0, True, basic)
    room = level.layout.rooms[level.room_at(start)].bounds
    assert tcod.TCOD_map_is_in_fov(grid, *room.center)
    tcod.TCOD_dijkstra_delete(search)
    tcod.TCOD_map_delete(grid)
