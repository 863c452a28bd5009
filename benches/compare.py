#!/usr/bin/env python3
"""Times `algo` against Lua 5.4, CPython and LuaJIT's interpreter, and prints Markdown tables.

Each NAME.algo has a NAME.lua beside it, and may have a NAME.py. Runs are interleaved, and the least CPU time counts.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# PYTHONUNBUFFERED, for one, would slow CPython down.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}


@dataclass
class Run:
    seconds: float
    megabytes: float
    words: list[bytes]


def run(command: list[str], weigh: bool) -> Run:
    """A child starts with its parent's peak memory, so GNU time, which is small, does the weighing."""
    with tempfile.NamedTemporaryFile("r") as report:
        wrapper = ["time", "-f", "%M", "-o", report.name] if weigh else []
        with subprocess.Popen([*wrapper, *command], stdout=subprocess.PIPE, env=ENVIRONMENT) as child:
            assert child.stdout is not None
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = status
        if status != 0:
            sys.exit(f"failed: {' '.join(command)}")
        return Run(usage.ru_utime + usage.ru_stime, int(report.read() or 0) / 1024, output.split())


def race(commands: list[list[str]], rounds: int) -> list[Run]:
    best = [run(command, weigh=True) for command in commands]
    if any(each.words != best[0].words for each in best):
        sys.exit(f"the outputs differ: {' '.join(commands[0])}")
    times = [[run(command, weigh=False).seconds for command in commands] for _ in range(rounds)]
    for each, column in zip(best, zip(*times)):
        each.seconds = min(column)
    return best


def row(*cells: object) -> None:
    print("| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells) + " |", flush=True)


def heading(*titles: str) -> None:
    print()
    row(*titles)
    row(*["---"] * len(titles))


def runs_on_luajit(program: Path) -> bool:
    return not any(sign in program.read_text() for sign in ("//", "<const>", "<<", ">>", " & ", " ~ "))


def compare_programs(algo: str, programs: list[Path], rounds: int) -> None:
    heading("program", "algo, s", "÷ Lua 5.4", "÷ CPython", "÷ luajit -joff", "peak MB: algo, Lua, CPython, LuaJIT")
    ratios: list[list[float]] = [[], [], []]
    for program in programs:
        lua = program.with_suffix(".lua")
        python = program.with_suffix(".py")
        rivals = {0: ["lua5.4", str(lua)]}
        if python.exists():
            rivals[1] = [sys.executable, str(python)]
        if runs_on_luajit(lua):
            rivals[2] = ["luajit", "-joff", str(lua)]
        ours, *others = race([[algo, str(program)], *rivals.values()], rounds)
        runs = dict(zip(rivals, others))
        for column, other in runs.items():
            ratios[column].append(ours.seconds / other.seconds)
        shown = [ours.seconds / runs[column].seconds if column in runs else "-" for column in range(3)]
        peaks = [f"{runs[column].megabytes:.0f}" if column in runs else "-" for column in range(3)]
        row(program.stem, ours.seconds, *shown, ", ".join([f"{ours.megabytes:.0f}", *peaks]))
    row("geometric mean", "", *(statistics.geometric_mean(column) if column else "-" for column in ratios), "")


def compare_scaling(algo: str, rounds: int) -> None:
    heading("work", "n", "algo, s", "÷ CPython", "algo at 10 n ÷ at n")
    for program in sorted((ROOT / "benches/scaling").glob("*.algo")):
        size, python = 1_000_000, program.with_suffix(".py").read_text()
        sized = [[algo, "-e", f"n ← {n}\n{program.read_text()}"] for n in (size, 10 * size)]
        ours, theirs = race([sized[0], [sys.executable, "-c", python, str(size)]], rounds)
        row(program.stem, size, ours.seconds, ours.seconds / theirs.seconds, race(sized[1:], 2)[0].seconds / ours.seconds)


def long_program(lines: int) -> str:
    unit = """fonction f{0}(n : entier, t : tableau de entier) : entier
  s ← 0
  pour i de 1 à n faire
    si t[i] mod 2 = 0 et i > {0} alors
      s ← s + t[i] * (i - 1)
    fsi
  fpour
  retourner s
fin fonction
écrire "total ", f{0}(2, [1, 2, {0}])
"""
    return "".join(unit.format(number) for number in range(lines // 10))


def measure_the_rest(algo: str, rounds: int) -> None:
    heading("what", "measured")
    ours, lua = race([[algo, "-e", "écrire 1"], ["lua5.4", "-e", "print(1)"]], 40 * rounds)
    row("start-up", f"{ours.seconds * 1000:.2f} ms, {ours.seconds / lua.seconds:.2f} times Lua's")
    for lines in (10_000, 50_000):
        with tempfile.NamedTemporaryFile("w", suffix=".algo", encoding="utf-8") as file:
            file.write(long_program(lines))
            file.flush()
            row(f"checking {lines} lines", f"{race([[algo, 'check', file.name]], rounds)[0].seconds * 1000:.0f} ms")
    array = "t : tableau[1..10000000] de entier  pour i de 1 à 10000000 faire t[i] ← i fpour"
    row("an array of 10 million integers", f"{run([algo, '-e', array], weigh=True).megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", type=Path, help="only these .algo files")
    parser.add_argument("--algo", help="a binary to use, instead of building one")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    if not options.algo:
        subprocess.run(["cargo", "build", "--release", "--locked"], cwd=ROOT, check=True)
    algo = options.algo or str(ROOT / "target/release/algo")
    if options.programs:
        compare_programs(algo, options.programs, options.rounds)
    else:
        for folder in ("untuned", "programs", "shapes"):
            compare_programs(algo, sorted((ROOT / "benches" / folder).glob("*.algo")), options.rounds)
        compare_scaling(algo, options.rounds)
        measure_the_rest(algo, options.rounds)


if __name__ == "__main__":
    main()
