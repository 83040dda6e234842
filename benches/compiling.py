#!/usr/bin/env python3
"""Time a first release build, whose crates are already downloaded, and store where the time goes.

It replaces target/release.
"""

import json
import re
import shutil
import subprocess
import time
from collections import Counter

from compare import REPOSITORY, record

PARTS = {
    "proofpress itself": "proofpress",
    "citation styles": "hayagriva|citationberg|ciborium|serde_yaml|unsafe-libyaml|url|idna|icu_collator",
    "posters and pictures": "resvg|usvg|tiny-skia|harfrust|skrifa|read-fonts|png|kurbo|svgtypes",
    "layouts": "tera",
    "highlighting": "syntect|two-face|fancy-regex|regex|aho-corasick",
    "workbooks": "calamine|zip|quick-xml|zlib|zopfli|cfb",
    "all other crates": "",
}


def main() -> None:
    shutil.rmtree(REPOSITORY / "target/release", ignore_errors=True)
    start = time.perf_counter()
    subprocess.run(["cargo", "build", "--release", "--locked", "--quiet", "--timings"], cwd=REPOSITORY, check=True)
    seconds, size = time.perf_counter() - start, (REPOSITORY / "target/release/proofpress").stat().st_size
    record("compiling", "whole", time=seconds, megabytes=size / 1e6)
    report = (REPOSITORY / "target/cargo-timings/cargo-timing.html").read_text()
    units, _ = json.JSONDecoder().raw_decode(report.partition("const UNIT_DATA = ")[2])
    spent = Counter()
    for unit in units:
        spent[next(part for part, names in PARTS.items() if re.match(names, unit["name"]))] += unit["duration"]
    for part in PARTS:
        record("compiling", part, share=spent[part] / spent.total())


if __name__ == "__main__":
    main()
