"""Checks that includes point one way, and that core and the CLI need neither display nor device."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A folder of core may include itself and those with a lower number.
LAYERS = {
    "model": 0, "io": 1, "audio": 2, "face": 2, "bake": 3, "edit": 4, "formats": 5, "jobs": 6,
    "api": 7,
}

INCLUDE = re.compile(r'\s*#\s*include\s*[<"](.+?)[>"]')
PUBLIC = re.compile(r"glib\.h|gio/gio\.h|lipwright-[a-z]+\.h")
DESKTOP_ONLY = re.compile(r"(gtk|gdk|gsk)/|adwaita\.h|portaudio\.h")


def find_fault(source: Path, header: str) -> str | None:
    top, folder = source.parts[:2]
    target = header.split("/")[0]

    if target == "..":
        return "headers are named from core/ or app/"
    if source.match("core/api/lipwright*.h") and not PUBLIC.fullmatch(header):
        return "an installed header may need only GLib and its fellows"
    if top == "app" and folder != "cli":
        return None
    if DESKTOP_ONLY.match(header) or ((ROOT / "app" / header).exists() and target != folder):
        return "that belongs to the desktop app"
    if top == "core" and folder not in LAYERS:
        return f"core/{folder} has no place among the layers"
    if top == "core" and target != folder and LAYERS.get(target, -1) >= LAYERS[folder]:
        return f"{folder} may not depend on {target}"
    return None


def find_faults() -> Iterator[str]:
    for path in sorted([*ROOT.glob("core/**/*.[ch]"), *ROOT.glob("app/**/*.[ch]")]):
        source = path.relative_to(ROOT)
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if (match := INCLUDE.match(line)) and (fault := find_fault(source, match[1])):
                yield f"{source}:{number}: includes {match[1]}, but {fault}"


if __name__ == "__main__":
    sys.exit("\n".join(find_faults()) or None)
