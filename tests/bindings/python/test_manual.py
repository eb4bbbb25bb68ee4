"""Runs the programs in docs/bindings.md, and the Dask example."""

import os
import pathlib
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest

import delvekit

ROOT = pathlib.Path(__file__).parents[3]
MANUAL = (ROOT / "docs/bindings.md").read_text(encoding="utf-8")
# Where `cmake --install` put the C library.
PREFIX = pathlib.Path(os.environ["DELVEKIT_PREFIX"])


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


@pytest.fixture
def run(tmp_path):
    def in_folder(*command):
        env = {**os.environ, "LD_LIBRARY_PATH": str(PREFIX / "lib")}
        done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return in_folder


def assert_is_a_start(source, printed):
    level = delvekit.generate("bsp", size=(60, 40), seed=5)
    assert printed.splitlines() == [*str(level).splitlines(), f"{len(level.layout.rooms)} rooms"]
    assert len([line for line in source.splitlines() if line]) <= 10


def test_python(run, tmp_path):
    start = blocks("python")[0]
    assert_is_a_start(start, run(sys.executable, "-c", start))
    (tmp_path / "manual.py").write_text("\n".join(blocks("python")), encoding="utf-8")
    run(sys.executable, "manual.py")
    # As a user's program, against the types that were installed.
    run(sys.executable, "-m", "mypy", "--strict", "manual.py")


def test_c(run, tmp_path):
    (start,) = blocks("c")
    (tmp_path / "start.c").write_text(start)
    run(
        "cc",
        "-Wall",
        "-Werror",
        "start.c",
        f"-I{PREFIX}/include",
        f"-L{PREFIX}/lib",
        "-ldelvekit_c",
    )
    assert_is_a_start(start, run("./a.out"))


def test_csharp(run, tmp_path):
    start = blocks("csharp")[0]
    run(
        "dotnet", "new", "console", "--no-restore", "--no-update-check", "--name", "Game", "-o", "."
    )
    (tmp_path / "Program.cs").write_text(start)
    shutil.copy(ROOT / "bindings/csharp/Delvekit.cs", tmp_path)
    run(
        "dotnet",
        "build",
        "--disable-build-servers",
        "-warnaserror",
        "-p:NuGetAudit=false",
        "-o",
        "out",
    )
    assert_is_a_start(start, run("dotnet", "out/Game.dll"))


def test_dask(run, tmp_path):
    example = ROOT / "examples/python/training_set.py"
    run(sys.executable, example, "set", "--levels", "250", "--shard", "100", "--workers", "2")
    shards = [np.load(file) for file in sorted((tmp_path / "set").iterdir())]
    assert list(map(len, shards)) == [100, 100, 50]
    expected = delvekit.generate_batch("delve", (79, 29), seeds=range(250))
    assert np.array_equal(np.concatenate(shards), expected)
