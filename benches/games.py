#!/usr/bin/env python3
"""Times `solve`, the computer's play and `simulate` on `programs/jeux`, and prints a Markdown table."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ALGO = ROOT / "target" / "release" / "algo"
RAISED = "--max-states 10000000 --max-memory 2000"
COMMANDS = [
    "solve morpion",
    "solve puissance-4 --set COLONNES=4 --set RANGS=4",
    f"solve puissance-4 --set COLONNES=5 --set RANGS=4 {RAISED}",
    f"solve cochon --set BUT=100 {RAISED}",
    "simulate puissance-4 --games 100000 --seed 1",
    "simulate puissance-4 --games 20 --seed 1 --pc 2",
]


def timed(command: list[str]) -> tuple[str, str, float]:
    """Its output, its seconds on the clock, and its peak memory in MB."""
    with tempfile.NamedTemporaryFile("r") as report:
        wrapper = ["time", "-q", "-f", "%e %M", "-o", report.name]
        done = subprocess.run([*wrapper, *command], input="", capture_output=True, text=True, check=False)
        seconds, kilobytes = report.read().split()
    return done.stdout or done.stderr, seconds, int(kilobytes) / 1024


def result(report: dict[str, Any]) -> str:
    if "endings" in report:
        return "; ".join(f"{ending['line']}: {ending['count']}" for ending in report["endings"])
    if not report["complete"]:
        sys.exit(f"incomplete: {report}")
    verdict = f"{report['chances'][0]:.6f}" if report["chances"] else f"winner {report['winner']}"
    return f"{verdict}, {report['positions']:,} positions"


def game(name: str) -> str:
    return str(ROOT / "programs" / "jeux" / f"{name}.algo")


def main() -> None:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    print("| command | result | s | peak MB |\n| --- | --- | --- | --- |")
    for line in COMMANDS:
        tool, name, *options = line.split()
        output, seconds, megabytes = timed([str(ALGO), tool, game(name), "--json", *options])
        shown = line.replace(RAISED, "…")
        print(f"| `{shown}` | {result(json.loads(output))} | {seconds} | {megabytes:.0f} |")
    # The run stops when the person's move is missing.
    _, seconds, megabytes = timed([str(ALGO), "run", game("puissance-4"), "--pc", "1"])
    print(f"| `run puissance-4 --pc 1` | its first move | {seconds} | {megabytes:.0f} |")


if __name__ == "__main__":
    main()
