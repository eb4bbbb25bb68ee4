"""Races the installed Python package against typed C++, on 81x51 Backtracker mazes.

The sides take turns in one process, on new seeds each round, and each keeps its best time.
"""

import ctypes
import os
import pathlib
import subprocess
import tempfile
import time
from collections.abc import Callable

import numpy as np

import delvekit

SIZE = (81, 51)
FEW, MANY = 200, 10_000


def load_cpp() -> ctypes.CDLL:
    here = pathlib.Path(__file__).resolve().parent
    with tempfile.TemporaryDirectory() as folder:
        library = f"{folder}/typed.so"
        flags = ["-std=c++20", "-O2", "-DNDEBUG", "-shared", "-fPIC", "-fno-semantic-interposition"]
        files = [f"-I{here.parents[1] / 'include'}", here / "typed.cpp", "-o", library]
        subprocess.run([os.environ.get("CXX", "g++"), *flags, *files], check=True)
        cpp = ctypes.CDLL(library)
    cpp.one_by_one.argtypes = [ctypes.c_uint64, ctypes.c_uint64]
    cpp.batch.argtypes = [ctypes.c_uint64, ctypes.c_uint64, ctypes.c_void_p]
    return cpp


def race(rounds: int, count: int, *sides: Callable[[range], object]) -> list[float]:
    """Each side's best time for a level, in microseconds. They must all give the same answer."""
    best = [float("inf")] * len(sides)
    for turn in range(rounds):
        answers = []
        for index, side in enumerate(sides):
            began = time.perf_counter()
            answers.append(side(range(turn * count, (turn + 1) * count)))
            best[index] = min(best[index], (time.perf_counter() - began) / count * 1e6)
        assert all(np.array_equal(answer, answers[0]) for answer in answers)
    return best


def main() -> None:
    cpp = load_cpp()

    def one_by_one(seeds: range) -> int:
        levels = (delvekit.generate("backtracker", size=SIZE, seed=seed) for seed in seeds)
        return sum(level.tiles.item(1, 2) for level in levels)

    def cpp_batch(seeds: range) -> object:
        tiles = np.empty((len(seeds), *SIZE[::-1]), np.uint8)
        cpp.batch(seeds.start, len(seeds), tiles.ctypes.data)
        return tiles

    def batch(threads: int) -> Callable[[range], object]:
        return lambda seeds: delvekit.generate_batch(
            "backtracker", SIZE, seeds=seeds, threads=threads
        )

    typed, python = race(200, FEW, lambda seeds: cpp.one_by_one(seeds.start, FEW), one_by_one)
    typed_batch, one, two = race(25, MANY, cpp_batch, batch(1), batch(2))
    print("| | µs a level | against | ratio | target |\n|---|--:|--:|--:|--:|")
    for name, time_taken, against, ratio, target in [
        ("One level, time over C++", python, typed, python / typed, "at most 2"),
        ("A batch of 10,000, time over C++", one, typed_batch, one / typed_batch, "at most 1.2"),
        ("That on two threads, speed over one", two, one, one / two, "at least 1.8"),
    ]:
        print(f"| {name} | {time_taken:.1f} | {against:.1f} | {ratio:.2f} | {target} |")


if __name__ == "__main__":
    main()
