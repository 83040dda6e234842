"""Fits the law of cooling, tests the effect of a lid, and draws the fit's residuals."""

import csv
import json
import math
import statistics
from pathlib import Path

Row = dict[str, str]
COLOURS = {"Open": "#2f7fb8", "Lidded": "#d2600f"}
# Legible on light and on dark paper, since a picture cannot see the page's colours.
GREY = "#807b74"


def read(name: str) -> list[Row]:
    with open(f"data/{name}.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def fit(curves: list[Row], top: str) -> tuple[float, list[tuple[float, float]]]:
    """The rate of cooling, and each reading's minute and its ratio to the fitted curve."""
    rows = [row for row in curves if row["top"] == top and row["excess"] != "NA"]
    minutes = [float(row["minute"]) for row in rows]
    logs = [math.log(float(row["excess"])) for row in rows]
    slope, intercept = statistics.linear_regression(minutes, logs)
    ratios = [math.exp(log - intercept - slope * t) for t, log in zip(minutes, logs, strict=True)]
    return -slope, list(zip(minutes, ratios, strict=True))


def gains(trials: list[Row]) -> dict[str, list[float]]:
    """For each mug, the minutes that the lid added in each pair of trials."""
    minutes = {(row["pair"], row["top"]): float(row["minutes"]) for row in trials}
    by_mug: dict[str, list[float]] = {}
    for pair, mug in {row["pair"]: row["mug"] for row in trials}.items():
        by_mug.setdefault(mug, []).append(minutes[pair, "Lidded"] - minutes[pair, "Open"])
    return by_mug


def interval(mug: str, values: list[float]) -> dict[str, object]:
    mean = statistics.mean(values)
    error = statistics.stdev(values) / math.sqrt(len(values))
    ends = {"mean": mean, "low": mean - 2 * error, "high": mean + 2 * error}
    return {"mug": mug} | {key: round(value, 3) for key, value in ends.items()}


def sign_test(values: list[float]) -> float:
    """The exact two-sided p-value."""
    fewer = min(sum(value > 0 for value in values), sum(value < 0 for value in values))
    count = sum(value != 0 for value in values)
    return min(1, 2 * sum(math.comb(count, k) for k in range(fewer + 1)) / 2**count)


def draw(residuals: dict[str, list[tuple[float, float]]]) -> str:
    def place(minute: float, ratio: float) -> tuple[float, float]:
        return 50 + minute * 5.5, 105 - (ratio - 1) * 1500

    def text(x: float, y: float, words: str, colour: str = GREY) -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour}">{words}</text>'

    parts = [text(190, 218, "Minutes")]
    for label, ratio in [("+5%", 1.05), ("0%", 1), ("\u22125%", 0.95)]:
        _, y = place(0, ratio)
        opacity = 1 if ratio == 1 else 0.3
        parts.append(f'<path d="M42 {y:.0f}H390" stroke="{GREY}" opacity="{opacity}"/>')
        parts.append(text(18, y + 4, label))
    parts += [text(place(minute, 1)[0], 198, str(minute)) for minute in range(0, 61, 20)]
    for index, (top, points) in enumerate(residuals.items()):
        colour = COLOURS[top]
        look = f'stroke="{colour}" stroke-width="1.5" fill="{"none" if index else colour}"'
        parts.append(f'<circle cx="{50 + index * 70}" cy="10" r="3.5" {look}/>')
        parts.append(text(80 + index * 73, 14, top, colour))
        for x, y in (place(*point) for point in points):
            parts.append(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" {look}/>')
    frame = 'width="480" height="270" viewBox="0 0 400 225"'
    lettering = 'font-family="sans-serif" font-size="13" text-anchor="middle"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame} {lettering}>{"".join(parts)}</svg>\n'


def main() -> None:
    curves, by_mug = read("curves"), gains(read("trials"))
    fits = {top: fit(curves, top) for top in COLOURS}
    residuals = {top: points for top, (_, points) in fits.items()}
    Path("figures/residuals.svg").write_text(draw(residuals), encoding="utf-8")
    every_gain = [gain for values in by_mug.values() for gain in values]
    worst = max(abs(ratio - 1) for points in residuals.values() for _, ratio in points)
    results = {
        "rate": {top: round(rate, 6) for top, (rate, _) in fits.items()},
        "worst": round(worst, 6),
        "gain": [interval(mug, by_mug[mug]) for mug in sorted(by_mug)],
        "pairs": len(every_gain),
        "slower": sum(gain > 0 for gain in every_gain),
        "p": sign_test(every_gain),
        "_how": {
            "rate": "The slope of a least-squares line through the logarithms of the readings.",
            "worst": "The largest relative distance of a reading from its fitted curve.",
            "gain": {
                "mug": "The kind of mug.",
                "mean": "The minutes that the lid added, as a mean over that mug's pairs.",
                "low": "Two standard errors below the mean gain.",
                "high": "Two standard errors above the mean gain.",
            },
            "pairs": "The number of pairs of trials.",
            "slower": "The number of pairs in which the tea with the lid cooled more slowly.",
            "p": "An exact two-sided sign test on the pairs.",
        },
    }
    print(json.dumps(results))


main()
