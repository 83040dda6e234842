#!/usr/bin/env python3
"""Time proofpress beside Hugo in one run, and store the results. Needs `hugo` on PATH, and Linux or macOS."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import corpus
import reload

REPOSITORY = Path(__file__).resolve().parent.parent
RESULTS = REPOSITORY / "benches/results.json"
RUNS = 5


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Job(NamedTuple):
    site: Path
    command: list[str]
    environment: dict[str, str]
    status: int


class Bench:
    def __init__(self, binary: Path, writer: Path, folder: Path) -> None:
        self.binary, self.writer, self.folder = binary, writer, folder

    def site(self, generator: str, pages: int) -> Path:
        site = self.folder / f"{generator}-{pages}"
        if not site.exists():
            subprocess.run([sys.executable, self.writer, generator, str(pages), site], check=True)
        return site

    def hugo(self, pages: int) -> Job:
        site = self.site("hugo", pages)
        return Job(site, ["hugo", "--quiet", "--source", str(site)], os.environ.copy(), 0)

    def proofpress(self, site: Path, status: int = 0) -> Job:
        # With no PATH there is no Lean, so a proof comes from the lock and all else is recomputed.
        return Job(site, [str(self.binary), "build", "--quiet", str(site)], {"PATH": ""}, status)

    def best(self, *jobs: Job) -> list[Cost]:
        """Each job's quickest run and its most memory. They take turns, so that a slow spell falls on all alike."""
        rounds = [[self.run(job) for job in jobs] for _ in range(RUNS)]
        return [
            Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
            for costs in zip(*rounds, strict=True)
        ]

    def run(self, job: Job) -> Cost:
        # Moved rather than deleted: a file system is slow to create files just after deleting many.
        if (job.site / "public").exists():
            (job.site / "public").rename(Path(tempfile.mkdtemp(dir=self.folder)) / "public")
        os.sync()
        start = time.perf_counter()
        child = subprocess.Popen(job.command, env=job.environment, stderr=subprocess.DEVNULL if job.status else None)
        _, ended, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(ended)
        if child.returncode != job.status:
            raise RuntimeError(f"{job.command} exited with {child.returncode}")
        return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024))

    def long_page(self, sections: int, mistakes: bool) -> Job:
        site = self.folder / f"long-{sections}-{mistakes}"
        subprocess.run([sys.executable, corpus.__file__, "proofpress", "1", site, str(sections)], check=True)
        if mistakes:
            page = site / "content/p00000.md"
            page.write_text(page.read_text().replace("{{ d.", "7 {{ d.x"))
        return self.proofpress(site, int(mistakes))


def record(table: str, work: str, **figures: float) -> None:
    """Stores a result, which `proofpress refresh` carries into the manual."""
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    stored = {name: float(f"{figure:.4g}") for name, figure in figures.items()}
    results.setdefault(table, {})[work] = stored
    RESULTS.write_text(json.dumps(results, indent=2) + "\n")
    print(f"{work}: {stored}", flush=True)


def beside(peer: str, work: str, ours: Cost, theirs: Cost) -> None:
    record(
        peer, work, time=ours.seconds, memory=ours.megabytes, their_time=theirs.seconds, their_memory=theirs.megabytes
    )


def growth(work: str, small: Cost, large: Cost) -> None:
    record("growth", work, before=small.seconds, after=large.seconds, memory=large.megabytes)


def report(bench: Bench) -> None:
    sizes = (1_000, 10_000)
    costs = bench.best(*(bench.proofpress(bench.site("proofpress", pages)) for pages in sizes), *map(bench.hugo, sizes))
    for pages, ours, theirs in zip(sizes, costs[:2], costs[2:], strict=True):
        beside("hugo", f"{pages:,} pages", ours, theirs)
    growth("1,000 pages", *costs[:2])
    for work, mistakes in [("one page of 1,000 sections", False), ("4,000 errors", True)]:
        growth(work, *bench.best(*(bench.long_page(sections, mistakes) for sections in (1_000, 10_000))))

    article = bench.folder / "article"
    shutil.copytree(REPOSITORY / "content", article / "content")
    beside("hugo", "the article, against 500 pages", *bench.best(bench.proofpress(article), bench.hugo(500)))

    os.environ["PATH"] = ""
    for name, site, page in [
        ("the article", article, "index.md"),
        ("1,000 pages", bench.site("proofpress", 1_000), "p00500.md"),
    ]:
        timing = reload.measure(bench.binary, site, page)
        record("reload", name, reload=timing.reload, build=timing.build)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=REPOSITORY / "target/release/proofpress")
    parser.add_argument("--corpus", type=Path, default=corpus.__file__, help="another script that writes the sites")
    arguments = parser.parse_args()
    if not shutil.which("hugo") or not arguments.binary.exists():
        parser.error("put hugo on PATH, and run `cargo build --release` first")
    with tempfile.TemporaryDirectory() as folder:
        report(Bench(arguments.binary.resolve(), arguments.corpus, Path(folder)))


if __name__ == "__main__":
    main()
