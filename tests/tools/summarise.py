"""Reads Meson's testlog.json, shows each failed program's output in full, and counts the cases.

Meson counts programs, and cuts a failure's output short.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

CASE = re.compile(r"^(not )?ok\b(.*)", re.MULTILINE)
SKIP = re.compile(r"#\s*(SKIP|TODO)", re.IGNORECASE)
GOOD_RESULTS = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}


def count_cases(output: str, result: str) -> Counter[str]:
    cases = Counter("skipped" if SKIP.search(rest) else "failed" if negation else "passed"
                    for negation, rest in CASE.findall(output))

    # A program that crashes, hangs or leaks has failed, though none of its cases says so.
    outcome = GOOD_RESULTS.get(result, "failed")
    if not cases or (outcome == "failed" and not cases["failed"]):
        cases[outcome] += 1
    return cases


def main(log: Path) -> int:
    total: Counter[str] = Counter()

    for line in log.read_bytes().splitlines() if log.exists() else []:
        program = json.loads(line)
        cases = count_cases(program.get("stdout", ""), program["result"])
        total += cases
        if cases["failed"]:
            print(f"\n===== {program['name']}: {program['result']},",
                  f"exit status {program['returncode']} =====")
            print(program.get("stdout", ""), program.get("stderr", ""), sep="\n")

    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    return 1 if total["failed"] or not total else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
