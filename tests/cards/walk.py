#!/usr/bin/env python3
"""Runs every step of every built-in lesson, and five places on every built-in slider.

Each card must be green, or amber for a reason that its scene gives. That reason is then put to the test on a grid twice
as fine: one that blames the grid must be borne out by a smaller gap, and any other by a gap that stays.
It takes many minutes on two cores, so it is not part of `./run test`.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomllib

ROOT = Path(__file__).resolve().parents[2]
LEFT_BEHIND = "The scene is no longer the one that the theory describes."

Table = dict[str, Any]


@dataclass(frozen=True)
class Place:
    scene: str
    settings: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.scene, *(f"--set '{each}'" for each in self.settings)])


def read_tables(folder: Path) -> dict[str, Table]:
    return {file.stem: tomllib.loads(file.read_text()) for file in sorted(folder.glob("*.toml"))}


def setting_at(slider: Table, share: float) -> str:
    low, high = slider["min"], slider["max"]
    if "step" in slider:
        return f"{slider['name']}={int(low + (high - low) * share + 0.5)}"
    return f"{slider['name']}=({low}) * {1 - share:.4g} + ({high}) * {share:.4g}"


def places(scenes: dict[str, Table], lessons: dict[str, Table], mixes: int, large: bool) -> Iterator[Place]:
    for lesson in lessons.values():
        yield from (
            Place(step["scene"], tuple(step.get("set", ()))) for step in lesson["step"] if step.get("scene") in scenes
        )
    for name, scene in scenes.items():
        sliders = [each for each in scene["parameter"] if "min" in each]
        if not large:
            sliders = [each | {"max": each["value"]} if "on_gpu" in each else each for each in sliders]
        yield Place(name)
        yield from (Place(name, (setting_at(slider, i / 4),)) for slider in sliders for i in range(5))
        dice = random.Random(name)
        for _ in range(mixes):
            yield Place(name, tuple(setting_at(slider, round(dice.random(), 2)) for slider in sliders))


def summaries(options: argparse.Namespace, place: Place, refine: int) -> list[Table]:
    """Of the run, and of the one that it is compared with."""
    with tempfile.TemporaryDirectory() as out:
        command = [options.phasor, "run", options.assets / "scenes" / f"{place.scene}.toml", "--out", out]
        command += ["--refine", str(refine), *(word for each in place.settings for word in ("--set", each))]
        subprocess.run(command + options.run_options.split(), check=True, capture_output=True, text=True)
        return [
            json.loads(file.read_text())
            for file in (Path(out, "summary.json"), *Path(out).glob("compare/summary.json"))
        ]


def gap(card: Table) -> float:
    """In tolerances."""
    return float("inf") if card["measured"] is None else abs(card["measured"] - card["theory"]) / card["tolerance"]


def reasons_of(check: Table) -> list[str]:
    given = check.get("otherwise", ())
    return [given] if isinstance(given, str) else [reason["say"] for reason in given]


def judge(options: argparse.Namespace, scene: Table, place: Place) -> list[tuple[str, str]]:
    """A verdict and a line for each card and each warning."""
    runs = summaries(options, place, 1)
    cards = [card for run in runs for card in run["checks"]]
    reasons = [reason for check in scene["check"] for reason in reasons_of(check)]
    finer: list[Table] = []
    # Where the theory has no answer, such as for a mode that is cut off, a warning may say so too.
    warned = "WRONG" if all(card["theory"] is not None for card in cards) else "amber"
    found = [(warned, f"{place}: {warning}") for run in runs for warning in run["warnings"]]
    for index, card in enumerate(cards):
        line = f"{place}: {card['name']}: {card['measured']} against {card['theory']}. {card['remark']}"
        if not card["remark"]:
            found.append(("green", line))
        elif card["remark"] == LEFT_BEHIND:
            found.append(
                ("amber" if any(re.match(r"(object|source)\.", each) for each in place.settings) else "WRONG", line)
            )
        elif card["remark"] not in reasons:
            found.append(("WRONG", line))
        elif card["theory"] is None or card["measured"] is None:
            found.append(("amber", line))
        else:
            finer = finer or [each for run in summaries(options, place, 2) for each in run["checks"]]
            before, after = gap(card), gap(finer[index])
            borne_out = after < 0.75 * before if "grid" in card["remark"] else after > 0.5
            found.append(("amber" if borne_out else "WRONG", f"{line} On a finer grid: {finer[index]['measured']}"))
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", help="only these")
    parser.add_argument("--phasor", type=Path, default=ROOT / "build" / "phasor")
    parser.add_argument("--assets", type=Path, default=ROOT / "assets")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--mixes", type=int, default=0, help="also so many random settings of all of a scene's sliders")
    parser.add_argument("--large", action="store_true", help="also the part of a slider that is meant for a GPU")
    parser.add_argument("--run-options", default="--threads 1", help="for `phasor run`")
    parser.add_argument("--verbose", action="store_true", help="lists the green cards too")
    options = parser.parse_args()
    scenes = {
        name: scene
        for name, scene in read_tables(options.assets / "scenes").items()
        if "check" in scene and (name in options.scenes or not options.scenes)
    }

    def visit(place: Place) -> list[str]:
        try:
            found = judge(options, scenes[place.scene], place)
        except subprocess.CalledProcessError as error:
            found = [("WRONG", f"{place}: {error.stderr.strip()}")]
        for verdict, line in found:
            if verdict != "green" or options.verbose:
                print(f"{verdict} {line}\n", end="", flush=True)
        return [verdict for verdict, _ in found]

    walk = dict.fromkeys(places(scenes, read_tables(options.assets / "lessons"), options.mixes, options.large))
    with ThreadPoolExecutor(options.jobs) as pool:
        verdicts = [verdict for found in pool.map(visit, walk) for verdict in found]
    print(f"{len(walk)} places:", ", ".join(f"{verdicts.count(each)} {each}" for each in ("green", "amber", "WRONG")))
    return 1 if "WRONG" in verdicts or not verdicts else 0


if __name__ == "__main__":
    sys.exit(main())
