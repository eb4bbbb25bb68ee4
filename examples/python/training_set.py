"""Shares a large set of levels out over Dask. Level i has seed i, whoever makes it.

    python training_set.py levels --levels 1000000

Each shard is one (n, height, width) array in a .npy file. With --scheduler, every worker needs
delvekit, and must see the folder at the same path.
"""

import argparse
import pathlib

import numpy as np
from distributed import Client, LocalCluster

import delvekit


def write_shard(seeds: range, plan: delvekit.Plan, folder: pathlib.Path) -> int:
    # Dask runs a task on each core already.
    tiles = delvekit.generate_batch(plan, seeds=seeds, threads=1)
    np.save(folder / f"{seeds.start:012}.npy", tiles)
    return len(tiles)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=pathlib.Path, help="a new or empty one")
    parser.add_argument("--plan", type=pathlib.Path, help="a JSON file; by default Delve at 79x29")
    parser.add_argument("--levels", type=int, default=100_000)
    parser.add_argument("--shard", type=int, default=10_000, help="the levels in a file")
    parser.add_argument("--scheduler", help="the address of a cluster; by default a local one")
    parser.add_argument("--workers", type=int, help="the processes of the local cluster")
    args = parser.parse_args()
    if args.shard < 1:
        parser.error("--shard must be at least 1")

    plan = delvekit.Plan(args.plan or {"generator": "delve", "size": "79x29"})
    folder = args.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()):
        parser.error(f"{folder} is not empty, and two sets would mix")
    seeds = range(args.levels)
    shards = [seeds[first : first + args.shard] for first in seeds[:: args.shard]]

    cluster = args.scheduler or LocalCluster(
        n_workers=args.workers, dashboard_address="127.0.0.1:0"
    )
    with Client(cluster) as client:
        counts = client.gather(client.map(write_shard, shards, plan=plan, folder=folder))
    if isinstance(cluster, LocalCluster):
        cluster.close()
    print(f"{sum(counts)} levels in {len(counts)} files in {folder}")


if __name__ == "__main__":
    main()
