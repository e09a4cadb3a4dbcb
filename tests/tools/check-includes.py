"""Checks that includes point one way, and that core and the CLI need neither display nor device."""

import re
import sys
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]

# A folder may include itself and those with a lower number.
LAYERS = {
    "core": {
        "pch": 0, "model": 0, "io": 1, "audio": 2, "face": 2, "video": 3, "bake": 3, "edit": 4,
        "render": 5,
        "formats": 6, "jobs": 7, "episode": 8, "api": 9,
    },
    "app": {
        "pch": 0, "cli": 0, "files": 0, "playback": 0, "character": 0,
        "preview": 1, "workspace": 1,
        "dialogs": 2, "timeline": 3, "expressions": 3, "lines": 3,
        "inspector": 4, "page": 5, "window": 6,
    },
}

INCLUDE = re.compile(r'\s*#\s*include\s*[<"](.+?)[>"]')
PUBLIC = re.compile(r"glib\.h|gio/gio\.h|lipwright-[a-z]+\.h")
DESKTOP_ONLY = re.compile(r"(gtk|gdk|gsk)/|adwaita\.h|portaudio\.h")


class Include(NamedTuple):
    source: Path
    line: int
    header: str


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


def read_includes() -> Iterator[Include]:
    for path in sorted([*ROOT.glob("core/**/*.[ch]"), *ROOT.glob("app/**/*.[ch]")]):
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if match := INCLUDE.match(line):
                yield Include(path.relative_to(ROOT), number, match[1])


def get_module(path: Path) -> Path:
    """A module is a .c with its .h and its -private.h."""
    return path.with_name(path.stem.removesuffix("-private"))


def link_modules(includes: list[Include]) -> dict[Path, set[Path]]:
    links: dict[Path, set[Path]] = {}

    for source, _, header in includes:
        module = get_module(source)
        places = (folder / header for folder in (source.parent, Path("app"), Path("core")))
        found = next((place for place in places if (ROOT / place).is_file()), None)

        if found and get_module(found) != module:
            links.setdefault(module, set()).add(get_module(found))

    return links


def find_circle(links: dict[Path, set[Path]], start: Path) -> list[Path] | None:
    """Finds the shortest way from a module back to itself, by breadth-first search."""
    ways = deque([[start]])
    seen = {start}

    while ways:
        way = ways.popleft()
        targets = links.get(way[-1], set())

        if start in targets:
            return way
        ways.extend([*way, target] for target in sorted(targets - seen))
        seen |= targets

    return None


def find_faults() -> Iterator[str]:
    includes = list(read_includes())
    links = link_modules(includes)
    reported: set[Path] = set()

    for source, number, header in includes:
        if fault := find_fault(source, header):
            yield f"{source}:{number}: includes {header}, but {fault}"

    for module in links:
        circle = None if module in reported else find_circle(links, module)

        if circle:
            reported.update(circle)
            yield "a circle of includes: " + " -> ".join(map(str, [*circle, module]))


if __name__ == "__main__":
    sys.exit("\n".join(find_faults()) or None)
