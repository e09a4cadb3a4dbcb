"""Reads Meson's testlog.json, shows each failed program's output in full, and counts the cases.

Meson counts programs, and cuts a failure's output short. Steps that a test had to try again are
listed too, since it may pass all the same.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

CASE = re.compile(r"^(not )?ok\b(.*)", re.MULTILINE)
SKIP = re.compile(r"#\s*(SKIP|TODO)", re.IGNORECASE)
RETRY = re.compile(r"^# RETRY (.*)", re.MULTILINE)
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
    retries: list[str] = []

    for line in log.read_bytes().splitlines() if log.exists() else []:
        program = json.loads(line)
        cases = count_cases(program.get("stdout", ""), program["result"])
        total += cases
        retries += RETRY.findall(program.get("stdout", ""))
        if cases["failed"]:
            print(f"\n===== {program['name']}: {program['result']},",
                  f"exit status {program['returncode']} =====")
            print(program.get("stdout", ""), program.get("stderr", ""), sep="\n")

    for retry in retries:
        print(f"Retried in {retry}")

    retried = f", {len(retries)} retried" if retries else ""
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}{retried}")
    return 1 if total["failed"] or not total else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
