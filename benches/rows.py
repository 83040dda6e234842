#!/usr/bin/env python3
"""Time proofpress beside DuckDB on a million rows, and store the results. Needs `duckdb`, and Linux or macOS."""

import argparse
import csv
import datetime
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from compare import REPOSITORY, Bench, Job, beside, growth

ROWS = 1_000_000


class Task(NamedTuple):
    name: str
    page: str
    sql: str


TOTALS = Task(
    "count, two sums, a mean and a median",
    "{{ len(d) }} {{ sum(d.units) }} {{ sum(d.price) | round(2) }} {{ mean(d.weight) | round(3) }} "
    "{{ median(d.price) }}",
    "select count(*), sum(units), sum(price), avg(weight), median(price) from 'd.csv'",
)
FILTER = Task(
    "a filter",
    '{{ sum(d.where(row.kind == "seed" and row.units > 10).price) | round(2) }}',
    "select sum(price) from 'd.csv' where kind = 'seed' and units > 10",
)
GROUPS = Task(
    "a grouped mean",
    "```table\nrows: d.group(row.town)\ncolumn: Town = row.key\ncolumn: Mean = mean(row.rows.price) | round(2)\n```",
    "select town, avg(price) from 'd.csv' group by town order by town",
)
SHARES = "```table\nrows: d\ncolumn: Share = row.price / sum(d.price) | sig(2)\n```"


def write_ledger(rows: int, path: Path) -> None:
    """Invented sales, the same on every run."""
    draw = random.Random(1)
    days = [datetime.date(2015, 1, 1) + datetime.timedelta(days) for days in range(3650)]
    towns = [f"Town {number:02}" for number in range(100)]
    with path.open("w", newline="") as file:
        ledger = csv.writer(file, lineterminator="\n")
        ledger.writerow(["id", "day", "town", "kind", "units", "price", "weight", "rating"])
        for number in range(1, rows + 1):
            where = [draw.choice(days), draw.choice(towns), draw.choice(["seed", "tool", "soil", "pot", "bulb"])]
            price, weight = f"{draw.uniform(0.5, 200):.2f}", f"{draw.uniform(0.001, 50):.3f}"
            ledger.writerow([number, *where, draw.randint(1, 39), price, weight, draw.randint(1, 5)])


class Ledgers:
    def __init__(self, bench: Bench, writer: Path | None) -> None:
        self.bench, self.writer = bench, writer

    def file(self, rows: int) -> Path:
        path = self.bench.folder / f"ledger-{rows}.csv"
        if not path.exists():
            if self.writer:
                subprocess.run([sys.executable, self.writer, str(rows), path], check=True)
            else:
                write_ledger(rows, path)
        return path

    def site(self, rows: int, page: str, pages: int = 1) -> Path:
        site = Path(tempfile.mkdtemp(dir=self.bench.folder))
        content = site / "content"
        content.mkdir()
        os.link(self.file(rows), content / "d.csv")
        (content / "site.toml").write_text('[verifiers.d]\nfile = "d.csv"\n')
        for name in ["index", *(f"p{number}" for number in range(1, pages))]:
            (content / f"{name}.md").write_text(page + "\n")
        return site

    def ours(self, rows: int, page: str, pages: int = 1) -> Job:
        return self.bench.proofpress(self.site(rows, page, pages))

    def compare(self, task: Task) -> Path:
        """Stores the costs of a task, and gives the site that was built."""
        site = self.site(ROWS, task.page)
        sql = task.sql.replace("d.csv", str(self.file(ROWS)))
        command = ["duckdb", "-c", f".output {os.devnull}", "-c", sql]
        theirs, ours = self.bench.best(Job(site, command, os.environ.copy(), 0), self.bench.proofpress(site))
        beside("duckdb", task.name, ours, theirs)
        return site


def check_sum(site: Path) -> None:
    """A quick answer counts only if it is exact."""
    with (site / "content/d.csv").open() as file:
        exact = sum(Decimal(line["price"]) for line in csv.DictReader(file))
    if f"{exact:,}" not in re.sub("<[^>]*>", " ", (site / "public/index.html").read_text()).split():
        raise RuntimeError(f"the page lacks the exact sum of prices, {exact:,}")


def report(ledgers: Ledgers) -> None:
    check_sum(ledgers.compare(TOTALS))
    ledgers.compare(FILTER)
    ledgers.compare(GROUPS)
    best = ledgers.bench.best
    totals = (ledgers.ours(rows, TOTALS.page) for rows in (ROWS // 10, ROWS))
    growth("100,000 rows", *best(*totals))
    growth("a table of 2,000 shares", *best(*(ledgers.ours(rows, SHARES) for rows in (2_000, 20_000))))
    summing = (ledgers.ours(ROWS // 10, "{{ sum(d.units) }}", pages) for pages in (500, 5_000))
    growth("500 pages that sum 100,000 rows", *best(*summing))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=REPOSITORY / "target/release/proofpress")
    parser.add_argument("--ledger", type=Path, help="another script that writes the rows, run as SCRIPT ROWS FILE")
    arguments = parser.parse_args()
    if not shutil.which("duckdb") or not arguments.binary.exists():
        parser.error("put duckdb on PATH, and run `cargo build --release` first")
    with tempfile.TemporaryDirectory() as folder:
        report(Ledgers(Bench(arguments.binary.resolve(), Path(), Path(folder)), arguments.ledger))


if __name__ == "__main__":
    main()
