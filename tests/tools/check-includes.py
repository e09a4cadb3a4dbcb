"""Checks that includes point one way, and that core and the CLI need neither display nor device."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A folder may include itself and those with a lower number.
LAYERS = {
    "core": {
        "model": 0, "io": 1, "audio": 2, "face": 2, "bake": 3, "edit": 4, "formats": 5, "jobs": 6,
        "api": 7,
    },
    "app": {
        "cli": 0, "files": 0, "playback": 0, "preview": 0, "session": 1, "character": 2,
        "dialogs": 2, "timeline": 3, "expressions": 3, "inspector": 4, "window": 5,
    },
}

INCLUDE = re.compile(r'\s*#\s*include\s*[<"](.+?)[>"]')
PUBLIC = re.compile(r"glib\.h|gio/gio\.h|lipwright-[a-z]+\.h")
DESKTOP_ONLY = re.compile(r"(gtk|gdk|gsk)/|adwaita\.h|portaudio\.h")


def is_of_desktop(header: str) -> bool:
    return bool(DESKTOP_ONLY.match(header)) or (ROOT / "app" / header).exists()


def find_fault(source: Path, header: str) -> str | None:
    top, folder = source.parts[:2]
    target = header.split("/")[0]
    layers = LAYERS[top]

    if target == "..":
        return "headers are named from core/ or app/"
    if source.match("core/api/lipwright*.h") and not PUBLIC.fullmatch(header):
        return "an installed header may need only GLib and its fellows"
    if top == "app" and len(source.parts) == 2:
        return None
    if (top == "core" or folder == "cli") and target != folder and is_of_desktop(header):
        return "that belongs to the desktop app"
    if folder not in layers:
        return f"{top}/{folder} has no place among the layers"
    if target != folder and layers.get(target, -1) >= layers[folder]:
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
