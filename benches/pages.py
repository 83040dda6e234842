#!/usr/bin/env python3
"""Time pages from rows, wide tables, selections and citations, each at two sizes. Needs Linux or macOS."""

import argparse
import random
import tempfile
from pathlib import Path

from compare import REPOSITORY, Bench, growth

AREA = """---
each: area in d
slug: "{{ area.code }}"
title: "How {{ area.name }} changed"
let:
  region: d.where(row.region == area.region)
---
{{ area.name }} has {{ area.now }} people, which is the {{ rank(area.now, d.now) | ordinal }} most
of {{ len(d) }} areas.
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


def towns(folder: Path, count: int) -> Path:
    draw = random.Random(1)
    lines = ["town,sold", *(f"T{town},{draw.randint(1, 999)}" for town in range(count) for _ in range(10))]
    claims = (f'It sold {{{{ sum(d.where(row.town == "T{town}").sold) }}}}.\n' for town in range(count))
    return site(folder / f"towns-{count}", lines, {"index.md": "\n".join(claims)})


def cited(folder: Path, count: int) -> Path:
    """Invented works, some of which share an author and a year."""
    draw = random.Random(1)
    names = ["".join(draw.choices("aeilmnorstu", k=7)).title() for _ in range(count // 2)]
    works = (
        f"@book{{w{at}, author = {{{draw.choice(names)}, A.}}, title = {{T{at}}}, year = {draw.randint(2015, 2020)}}}"
        for at in range(count)
    )
    text = "\n".join(f"So it is said [@w{at}].\n" for at in range(count))
    pages = {"index.md": f"---\ncitations: author-year\n---\n{text}", "sources.bib": "\n".join(works)}
    return site(folder / f"cited-{count}", ["n", "1"], pages)


def report(bench: Bench) -> None:
    for work, write, count in [
        ("a page for each of 1,000 rows", areas, 1_000),
        ("a printed table of 800 columns", wide, 800),
        ("300 claims that each select a town", towns, 300),
        ("200 author-year citations", cited, 200),
    ]:
        growth(work, *bench.best(*(bench.proofpress(write(bench.folder, size)) for size in (count, 10 * count))))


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
