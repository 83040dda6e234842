#!/usr/bin/env python3
"""Write the benchmark site for proofpress or Hugo: corpus.py GENERATOR PAGES FOLDER [SECTIONS].

Both get the same prose, about 6 KB and ten values a page, in a layout that holds only the title and the content.
"""

import json
import random
import sys
from pathlib import Path

PLACES = ["river", "field", "garden", "market", "bridge", "harbour", "meadow", "cellar", "orchard", "valley"]
THINGS = ["stone", "paper", "window", "letter", "lantern", "kettle", "ribbon", "thread", "candle", "ladder"]
NAMES = [f"{first}_{second}" for first in PLACES for second in THINGS]
STYLES = ["{}", "{}", "*{}*", "**{}**", "`{}`", "[{}](https://example.org/)"]


def phrase(dice: random.Random, length: int) -> str:
    return " ".join(dice.choice(PLACES + THINGS) for _ in range(length))


def sentence(dice: random.Random) -> str:
    styled = dice.choice(STYLES).format(phrase(dice, 1))
    return f"{phrase(dice, dice.randint(3, 7)).capitalize()} {styled} {phrase(dice, dice.randint(3, 8))}."


def body(dice: random.Random, generator: str, sections: int) -> str:
    blocks = []
    for _ in range(sections):
        blocks.append(f"## {phrase(dice, 3).capitalize()}")
        for name in dice.sample(NAMES, 2):
            value = f"{{{{ d.{name} }}}}" if generator == "proofpress" else f'{{{{< value "{name}" >}}}}'
            blocks.append(" ".join(sentence(dice) for _ in range(5)) + f" We counted {value} of them.")
        blocks.append("\n".join(f"- {sentence(dice)}" for _ in range(3)))
    return "\n\n".join(blocks) + "\n"


def frame(generator: str) -> dict[str, str]:
    dice = random.Random(0)
    data = json.dumps({name: dice.randrange(10**9) for name in NAMES})
    layout = '<!doctype html><html lang="en"><meta charset="utf-8"><title>{{ %s }}</title><main>{{ %s }}</main></html>'
    if generator == "proofpress":
        return {
            "content/site.toml": 'base_url = "https://example.org/"\nverifiers.d.file = "d.json"\n',
            "content/d.json": data,
            "content/index.md": "Home.\n",
            "templates/page.html": layout % ("page.title", "page.content"),
        }
    return {
        "hugo.toml": 'baseURL = "https://example.org/"\nuglyURLs = true\ndisableKinds = ["taxonomy", "term", "rss"]\n',
        "data/d.json": data,
        "layouts/_shortcodes/value.html": "{{- index hugo.Data.d (.Get 0) | int -}}",
        "layouts/all.html": layout % (".Title", ".Content"),
    }


def write(generator: str, pages: int, folder: Path, sections: int = 5) -> None:
    files = frame(generator)
    for number in range(pages):
        dice = random.Random(number)
        files[f"content/p{number:05}.md"] = f"---\ntitle: {phrase(dice, 3)}\n---\n{body(dice, generator, sections)}"
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5) or sys.argv[1] not in ("proofpress", "hugo"):
        sys.exit(__doc__)
    write(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]), *map(int, sys.argv[4:]))
