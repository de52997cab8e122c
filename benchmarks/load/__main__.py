"""Rosalie over 1,000 sockets, against a bare consumer on the same processes. Linux only.

python -m benchmarks.load [--minutes 10] [--stored 1000] [--seats 4] [--skip-tenfold]

It starts its own PostgreSQL and Redis, and the processes of deploy/compose.yaml.
"""

import argparse
import asyncio
import gc
import os
import resource
import signal
import sys
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median, quantiles
from typing import Any

import django

from benchmarks.load.clients import CROWD, ClientPool, Plan, Sample
from tests.deployment import Deployment, production_settings
from tests.site import eventually

SOCKETS, PLAYERS, RATE, SPARE_TABLES = 1000, 800, 30, 160
BARE, REAL, GROWN = "Bare consumer", "Rosalie", "Rosalie, ten times the stored matches"
BEFORE, AFTER = "Bare, before", "Bare, after"


@dataclass(slots=True)
class Run:
    samples: list[Sample]
    cpu: float
    """Seconds that the web processes spent, for each move."""
    memory: list[dict[str, float]]
    top: float
    stolen: float
    """The share of the time for which a virtual machine's host kept the cores from it."""

    def percentile(self, percent: int) -> float:
        return quantiles([each.seconds for each in self.samples], n=100)[percent - 1]


def pooled(*runs: Run) -> Run:
    cpu, top, stolen = map(fmean, zip(*[(r.cpu, r.top, r.stolen) for r in runs], strict=True))
    return Run([sample for each in runs for sample in each.samples], cpu, [], top, stolen)


def megabytes(pid: int) -> float:
    """Resident memory, with that of the process's children."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return pages * resource.getpagesize() / 2**20 + sum(megabytes(int(each)) for each in children)


def web_cpu(site: Any) -> float:
    stats = [Path(f"/proc/{web.running.pid}/stat").read_text().split() for web in site.webs]
    return sum(int(each[13]) + int(each[14]) for each in stats) / os.sysconf("SC_CLK_TCK")


def stolen_seconds() -> float:
    """From each core."""
    ticks = int(Path("/proc/stat").read_text().split()[8])
    return ticks / os.sysconf("SC_CLK_TCK") / (os.cpu_count() or 1)


async def measure(site: Any, clients: ClientPool, minutes: float, name: str) -> Run:
    began, stolen = time.perf_counter(), stolen_seconds()
    async with clients:
        print(f"{name}: sockets opened in {time.perf_counter() - began:.0f} s", file=sys.stderr)
        gc.collect()
        gc.freeze()  # Or this process's own pauses would count as the server's.
        await clients.at_rate(RATE, min(10, 10 * minutes))
        samples, memory, cpu = [], [], web_cpu(site)
        for _ in range(10):
            samples += await clients.at_rate(RATE, minutes * 6)
            memory.append({each.name: megabytes(each.running.pid) for each in site.processes})
        cpu = (web_cpu(site) - cpu) / len(samples)
        top = await clients.top_rate(min(20, 20 * minutes))
        stolen = (stolen_seconds() - stolen) / (time.perf_counter() - began)
        return Run(samples, cpu, memory, top, stolen)


def run(site: Any, minutes: float, stored: int, seats: int, tenfold: bool) -> dict[str, Run]:
    os.environ.update(site.environment)
    django.setup()
    from benchmarks.load.dataset import Dataset

    tables, ports = PLAYERS // seats, [web.port for web in site.webs]
    dataset = Dataset(seats, tables, SPARE_TABLES)

    def measured(name: str, plans: list[Plan], minutes: float) -> Run:
        eventually(dataset.is_settled, 600)
        unfinished = [plan for plan in plans if plan.made < len(plan.script)]
        unfinished.sort(key=lambda plan: -plan.made)
        return asyncio.run(
            measure(site, ClientPool(unfinished, tables, SOCKETS, ports), minutes, name)
        )

    dataset.store_matches(stored)
    # A shared machine's speed drifts, so the baseline is taken on both sides of the main run.
    bare = dataset.bare_plans()
    runs = {BEFORE: measured(BEFORE, bare, minutes / 5)}
    runs[REAL] = measured(REAL, dataset.plans, minutes)
    runs[AFTER] = measured(AFTER, bare, minutes / 5)
    runs[BARE] = pooled(runs[BEFORE], runs[AFTER])
    if tenfold:
        dataset.store_matches(10 * stored)
        runs[GROWN] = measured(GROWN, dataset.plans, minutes / 5)
    return runs


def report(runs: dict[str, Run]) -> None:
    bare, real = runs[BARE], runs[REAL]
    for name, each in runs.items():
        p50, p99 = each.percentile(50), each.percentile(99)
        print(
            f"{name}: {len(each.samples):,} moves, {sum(s.ended for s in each.samples)} games ended"
            f"\n  p50 {p50 * 1e3:.1f} ms ({p50 / bare.percentile(50):.2f} times bare), "
            f"p99 {p99 * 1e3:.1f} ms ({p99 / bare.percentile(99):.2f}), "
            f"top rate {each.top:.0f} a second ({each.top / bare.top:.2f}), "
            f"web CPU {each.cpu * 1e3:.1f} ms a move, {each.stolen:.1%} stolen by the host"
        )
    first = median_ms(each for each in real.samples if each.progress < 0.1)
    last = median_ms(each for each in real.samples if each.progress >= 0.9)
    print(f"p50 in a game's first tenth {first:.1f} ms, last {last:.1f} ms ({last / first:.2f})")
    print(f"p50 with {CROWD} spectators {median_ms(s for s in real.samples if s.crowded):.1f} ms")
    print(f"p50 of a game's last move {median_ms(s for s in real.samples if s.ended):.1f} ms")
    print("Resident MB after each tenth of the Rosalie run")
    for name in real.memory[0]:
        print(f"  {name:8}", *(f"{each[name]:.1f}" for each in real.memory))


def median_ms(samples: Iterable[Sample]) -> float:
    return median([each.seconds * 1e3 for each in samples] or [float("nan")])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of the main run, up to 30")
    parser.add_argument("--stored", type=int, default=1000, help="finished matches at the start")
    parser.add_argument("--seats", type=int, default=4, choices=[2, 3, 4])
    parser.add_argument(
        "--skip-tenfold", action="store_true", help="omit the run with ten times the stored matches"
    )
    asked = parser.parse_args()
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers stop too.
    settings = production_settings() | {"DJANGO_SETTINGS_MODULE": "benchmarks.load.settings"}
    with tempfile.TemporaryDirectory() as folder, Deployment(Path(folder), **settings) as site:
        report(run(site, min(asked.minutes, 30), asked.stored, asked.seats, not asked.skip_tenfold))
        print(*(line for line in site.output().splitlines() if '"ERROR"' in line), sep="\n")


if __name__ == "__main__":
    main()
