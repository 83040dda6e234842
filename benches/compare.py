#!/usr/bin/env python3
"""Time proofpress beside Hugo in one run, and print the ratios. Needs `hugo` on PATH, and Linux or macOS."""

import argparse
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
RUNS = 3


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, binary: Path, writer: Path, folder: Path) -> None:
        self.binary, self.writer, self.folder = binary, writer, folder

    def site(self, generator: str, pages: int) -> Path:
        site = self.folder / f"{generator}-{pages}"
        if not site.exists():
            subprocess.run([sys.executable, self.writer, generator, str(pages), site], check=True)
        return site

    def hugo(self, pages: int) -> Cost:
        site = self.site("hugo", pages)
        return self.best(site, ["hugo", "--quiet", "--source", str(site)], os.environ.copy(), 0)

    def proofpress(self, site: Path, status: int = 0) -> Cost:
        # With no PATH there is no Lean, so a proof comes from the lock and all else is recomputed.
        return self.best(site, [str(self.binary), "build", "--quiet", str(site)], {"PATH": ""}, status)

    def best(self, site: Path, command: list[str], environment: dict[str, str], status: int) -> Cost:
        """The quickest of a few builds into an empty folder, and the most memory that any took."""
        costs = []
        for _ in range(RUNS):
            # Moved rather than deleted: a file system is slow to create files just after deleting many.
            if (site / "public").exists():
                (site / "public").rename(Path(tempfile.mkdtemp(dir=self.folder)) / "public")
            os.sync()
            start = time.perf_counter()
            child = subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL if status else None)
            _, ended, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(ended)
            if child.returncode != status:
                raise RuntimeError(f"{command} exited with {child.returncode}")
            costs.append(Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)))
        return Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))

    def long_page(self, sections: int, mistakes: bool) -> Cost:
        site = self.folder / f"long-{sections}-{mistakes}"
        subprocess.run([sys.executable, corpus.__file__, "proofpress", "1", site, str(sections)], check=True)
        if mistakes:
            page = site / "content/p00000.md"
            page.write_text(page.read_text().replace("{{ d.", "7 {{ d.x"))
        return self.proofpress(site, int(mistakes))


def row(work: str, figures: str, ratio: str) -> None:
    print(f"| {work} | {figures} | {ratio} |", flush=True)


def growth(work: str, small: Cost, large: Cost) -> None:
    row(work, f"{small.seconds:.3f} s, then {large.seconds:.3f} s", f"{large.seconds / small.seconds:.1f}× the time")


def report(bench: Bench) -> None:
    print("| Work | Measured | Ratio |\n|---|---|---|")
    ours = {}
    for pages in (1_000, 10_000):
        ours[pages], theirs = bench.proofpress(bench.site("proofpress", pages)), bench.hugo(pages)
        both = [f"{cost.seconds:.2f} s, {cost.megabytes:,.0f} MB" for cost in (ours[pages], theirs)]
        row(f"{pages:,} pages", "; Hugo ".join(both), f"{theirs.seconds / ours[pages].seconds:.1f}× Hugo's speed")
    growth("ten times the pages", ours[1_000], ours[10_000])
    growth("one page of 1.2 MB, then 12 MB", bench.long_page(1_000, False), bench.long_page(10_000, False))
    growth("4,000 errors, then 40,000", bench.long_page(1_000, True), bench.long_page(10_000, True))

    article = bench.folder / "article"
    shutil.copytree(REPOSITORY / "content", article / "content")
    seconds = bench.proofpress(article).seconds
    for pages in (100, 500):
        theirs = bench.hugo(pages).seconds
        figures = f"{seconds:.3f} s; Hugo {theirs:.3f} s"
        row(f"the article, against {pages} pages", figures, f"{seconds / theirs:.2f} of Hugo's time")

    os.environ["PATH"] = ""
    for name, site, page in [
        ("the article", article, "index.md"),
        ("1,000 pages", bench.site("proofpress", 1_000), "p00500.md"),
    ]:
        timing = reload.measure(bench.binary, site, page)
        figures = f"{timing.reload * 1000:.1f} ms; build {timing.build * 1000:.0f} ms"
        row(f"save to reload, {name}", figures, f"{timing.ratio:.2f} of a build")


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
