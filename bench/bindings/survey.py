"""survey.py [PATTERN [WIDTHxHEIGHT...]]: each binding's time over that of C++, the worst first.

It times the plans of bench/survey/plans.json, and saving and loading. Run it with the Python of
build/bindings/venv, after `.ci/bindings c python` and `bindings/js/compile`.

Each language reads jobs as lines of "CALL SEEDS PLAN", and prints the microseconds that each takes.
A seed's time is the least of several rounds.
"""

import json
import os
import pathlib
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import delvekit

HERE = pathlib.Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = ROOT / "build"
ROUNDS = 5
SIZES = ["41x31", "81x51", "513x513", "31x4001"]


def cases(size: str) -> Iterator[tuple[str, str, Any]]:
    plans = json.loads((ROOT / "bench/survey/plans.json").read_text())
    for name, plan in plans.items():
        yield name, "make", {**plan, "size": size}
    for name in ("Bsp", "Delve"):
        for call in ("layout", "to_json", "from_json", "to_svg"):
            yield f"{name}, {call}", call, {**plans[name], "size": size}
    columns, rows = (int(side) // 2 for side in size.split("x"))
    topology = {"type": "hexagons", "columns": columns, "rows": rows}
    yield "Hexagons", "maze", {"generator": "backtracker", "topology": topology}


def call_for(call: str, plan: delvekit.Plan, seed: int) -> Callable[[], object]:
    if call == "maze":
        return partial(delvekit.generate_maze, plan, seed)
    if call == "make":
        return partial(delvekit.generate, plan, seed=seed)
    if call == "layout":
        return lambda: delvekit.generate(plan, seed=seed).layout.start
    level = delvekit.generate(plan, seed=seed)
    if call == "from_json":
        return partial(delvekit.Level.from_json, level.to_json())
    return level.to_json if call == "to_json" else level.to_svg


def python_time(job: str) -> float:
    call, seeds, text = job.split(" ", 2)
    plan = delvekit.Plan(text)
    calls = [call_for(call, plan, seed) for seed in range(int(seeds))]
    least = [float("inf")] * len(calls)
    for _ in range(ROUNDS):
        for seed, timed in enumerate(calls):
            began = time.perf_counter()
            timed()
            least[seed] = min(least[seed], time.perf_counter() - began)
    return 1e6 * sum(least) / len(least)


def build() -> dict[str, list[Any]]:
    """The command for each language but Python."""
    out = BUILD / "bindings-survey"
    out.mkdir(exist_ok=True)
    dotnet = BUILD / "languages/lib/dotnet"
    os.environ.update(DOTNET_ROOT=str(dotnet), DOTNET_CLI_HOME=str(out), DOTNET_NOLOGO="1")
    os.environ.update(DOTNET_CLI_TELEMETRY_OPTOUT="1", DOTNET_SYSTEM_GLOBALIZATION_INVARIANT="1")
    os.environ.update(LD_LIBRARY_PATH=str(BUILD / "bindings/c"))
    # A small nursery, so that C# is not timed on memory that it touches for the first time.
    os.environ.update(DOTNET_GCgen0size="0x100000")
    data = BUILD / "bindings/delvekit/libdelvekit_data.a"
    cpp = ["g++", "-std=c++20", "-O2", f"-I{ROOT / 'include'}", HERE / "times.cpp", data]
    csharp = [dotnet / "dotnet", "build", HERE, "-c", "Release", "--disable-build-servers"]
    subprocess.run([*cpp, "-o", out / "times"], check=True)
    subprocess.run([*csharp, "--artifacts-path", out, "-o", out], check=True, stdout=sys.stderr)
    return {
        "C++": [out / "times"],
        # So that a short run is timed in the code that a long one settles on.
        "JavaScript": ["node", "--no-liftoff", HERE / "times.cjs"],
        "C#": [dotnet / "dotnet", out / "Times.dll"],
    }


def main(pattern: str = "", *sizes: str) -> None:
    jobs = {}
    for size in sizes or SIZES:
        width, height = map(int, size.split("x"))
        seeds = max(1, min(20, 100_000 // (width * height)))
        for name, call, plan in cases(size):
            if re.search(pattern, name):
                try:
                    call_for(call, delvekit.Plan(plan), 0)()
                    jobs[f"{name} | {size}"] = f"{call} {seeds} {json.dumps(plan)}"
                except delvekit.Error as error:
                    print(f"{name} at {size} is refused: {error}", file=sys.stderr)
    times = {}
    for language, command in build().items():
        lines = subprocess.check_output(command, input="\n".join(jobs.values()), text=True)
        times[language] = list(map(float, lines.split()))
    times["Python"] = list(map(python_time, jobs.values()))

    rows = [
        (name, cpp, [other / cpp for other in others])
        for name, cpp, *others in zip(jobs, *times.values(), strict=True)
    ]
    print("| case | size | µs in", " | ".join(times), "|\n|---|---|" + "--:|" * len(times))
    for name, cpp, ratios in sorted(rows, key=lambda row: -max(row[2])):
        print(f"| {name} | {cpp:.1f} |", " | ".join(f"{ratio:.2f}" for ratio in ratios), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
