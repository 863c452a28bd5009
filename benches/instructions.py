#!/usr/bin/env python3
"""Counts the instructions that a release binary takes on each benchmark, and fails if one has risen.

Unlike a time, a count repeats from run to run. It needs Valgrind. The known counts are for x86-64.
"""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
KNOWN = FOLDER / "instructions.json"
# Another C library, or a change elsewhere in the crate, moves a count a little.
TOLERANCE = 1.04


def millions(algo: str, program: Path) -> int:
    counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={os.devnull}"]
    report = subprocess.run([*counter, algo, str(program)], capture_output=True, text=True, check=True).stderr
    (count,) = re.findall(r"I\s+refs:\s+([\d,]+)", report)
    return round(int(count.replace(",", "")) / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("algo", help="a binary built with --release")
    parser.add_argument("--update", action="store_true", help="keep these counts as the known ones")
    options = parser.parse_args()
    if platform.machine() != "x86_64":
        sys.exit("the known counts are for x86-64")
    programs = sorted([*FOLDER.glob("programs/*.algo"), *FOLDER.glob("shapes/*.algo")])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = dict(zip((each.stem for each in programs), pool.map(lambda each: millions(options.algo, each), programs)))
    if options.update:
        KNOWN.write_text(json.dumps(counts, indent=2) + "\n")
    known: dict[str, int] = json.loads(KNOWN.read_text())
    for name, count in counts.items():
        print(f"{name}: {count} million, against {known.get(name, 'none')}")
    risen = [name for name, count in counts.items() if count > TOLERANCE * known.get(name, 0)]
    if risen:
        sys.exit(f"more instructions than before: {', '.join(risen)}")


if __name__ == "__main__":
    main()
