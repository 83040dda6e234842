#!/usr/bin/env python3
"""Time a page for each of many rows, and a very wide printed table, at two sizes. Needs Linux or macOS."""

import argparse
import random
import tempfile
from pathlib import Path

from compare import REPOSITORY, Bench, growth, row

AREA = """---
each: area in d
slug: "{{ area.code }}"
title: "How {{ area.name }} changed"
let:
  region: d.where(row.region == area.region)
---
{{ area.name }} has {{ area.now }} people, which is the {{ rank(area.now, d.now) | ordinal }} most of {{ len(d) }} areas.
That is {{ area.now / sum(region.now) | sig(2) | percent }} of {{ area.region }}.

::: {if="area.now > area.before"}
It gained {{ area.now - area.before }} people.
::: {else}
It lost {{ area.before - area.now }} people.
:::
"""


def site(folder: Path, lines: list[str], pages: dict[str, str]) -> Path:
    files = {"site.toml": '[verifiers.d]\nfile = "d.csv"\n', "d.csv": "\n".join(lines) + "\n", **pages}
    (folder / "content").mkdir(parents=True)
    for name, text in files.items():
        (folder / "content" / name).write_text(text)
    return folder


def areas(folder: Path, count: int) -> Path:
    """Invented areas in ten regions, the same on every run."""
    draw, lines = random.Random(1), ["code,name,region,before,now"]
    for number in range(count):
        before = draw.randint(10_000, 900_000)
        now = before + draw.choice([-1, 1]) * draw.randint(1, 5_000)
        lines.append(f"a{number},Area A{number},Region {'ABCDEFGHIJ'[number % 10]},{before},{now}")
    return site(folder / f"areas-{count}", lines, {"index.md": "Areas.\n", "area.md": AREA})


def wide(folder: Path, columns: int) -> Path:
    draw = random.Random(1)
    lines = [",".join(f"c{number}" for number in range(columns))]
    lines += [",".join(str(draw.randint(1, 999)) for _ in range(columns)) for _ in range(10)]
    return site(folder / f"wide-{columns}", lines, {"index.md": "```table\nrows: d\n```\n"})


def report(bench: Bench) -> None:
    print("| Work | Measured | Ratio |\n|---|---|---|")
    small, large = bench.best(*(bench.proofpress(areas(bench.folder, count)) for count in (1_000, 10_000)))
    growth("a page for each of 1,000 rows, then 10,000", small, large)
    row("memory for those 10,000 pages", f"{large.megabytes:,.0f} MB", "")
    tables = (bench.proofpress(wide(bench.folder, columns)) for columns in (800, 8_000))
    growth("a printed table of 800 columns, then 8,000", *bench.best(*tables))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=REPOSITORY / "target/release/proofpress")
    arguments = parser.parse_args()
    if not arguments.binary.exists():
        parser.error("run `cargo build --release` first")
    with tempfile.TemporaryDirectory() as folder:
        report(Bench(arguments.binary.resolve(), Path(), Path(folder)))


if __name__ == "__main__":
    main()
