"""Every declaration of a released version is still in the headers, and a frozen program calls every function.

Each api_X_Y.txt lists one release, a declaration a line, and test_api_X_Y.c calls the functions that it added.
Fields are listed with their positions, so a struct can only grow at its end. A declaration may move to a header that
its old header includes.

Usage: check_released.py HEADER_FOLDER            checks
       check_released.py HEADER_FOLDER --record   prints the list for a new release
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
# Include guards, the version, and macros whose definitions depend on the platform.
UNPINNED_MACRO = re.compile(r"VOXPHYS_\w+_H|VXP_VERSION_\w+|VXP_EXPORT|VXP_API")
STATEMENT = re.compile(r"(?:[^;{]|\{[^}]*\})+;")


def tidy(text: str) -> str:
    return re.sub(r" ?([^\w ]) ?", r"\1", " ".join(text.split()))


def without_parameter_names(text: str) -> str:
    return re.sub(r"(?<=[ *])\w+(?=(\[\w*\])?[,)])(?!\)\()", "", text).replace(" ,", ",").replace(" )", ")")


def enum_values(name: str, body: str) -> Iterator[str]:
    value = -1
    for item in filter(None, body.split(",")):
        constant, _, given = item.partition("=")
        value = int(given, 0) if given else value + 1
        yield f"enum {name} {constant}={value}"


def fields(name: str, body: str) -> Iterator[str]:
    members = []
    for member in filter(None, body.split(";")):
        if "(" in member:
            members.append(without_parameter_names(member))
            continue
        first, *others = member.split(",")
        base = re.sub(r"\**\w+(\[[^]]*\])*$", "", first)
        members += [first, *(tidy(f"{base} {other}") for other in others)]
    for position, member in enumerate(members):
        yield f"field {name} {position} {member}"


def declarations(text: str) -> Iterator[str]:
    text = re.sub(r"/\*.*?\*/", " ", text, flags=re.DOTALL).replace("\\\n", " ")
    for name, rest in re.findall(r"^#define (\w+)(.*)$", text, re.MULTILINE):
        if not UNPINNED_MACRO.fullmatch(name):
            yield f"macro {name} {tidy(rest)}"
    for statement in map(tidy, STATEMENT.findall(re.sub(r"^#.*$", "", text, flags=re.MULTILINE))):
        compound = re.fullmatch(r"(?:typedef )?(enum|struct) ?(\w*)\{(.*)\}(\w*);", statement)
        if compound is None:
            yield without_parameter_names(statement)
        else:
            kind, tag, body, alias = compound.groups()
            yield f"{kind} {tag} as {alias}"
            yield from (enum_values if kind == "enum" else fields)(tag, body)


def visible_from(header: Path) -> set[str]:
    text = header.read_text(encoding="utf-8")
    included = re.findall(r'^#include "(.+)"', text, re.MULTILINE)
    return set(declarations(text)).union(*(visible_from(header.parent / name) for name in included))


def check(folder: Path, release: Path) -> Iterator[str]:
    visible = {header.name: visible_from(header) for header in folder.glob("*.h")}
    programs = [path for path in HERE.glob("test_api_*.c") if path.stem <= f"test_{release.stem}"]
    program = "".join(path.read_text(encoding="utf-8") for path in programs)
    for line in release.read_text(encoding="utf-8").splitlines():
        header, _, declaration = line.partition(": ")
        umbrella = "io.h" if header.startswith("io") else "voxphys.h"
        if not all(declaration in visible.get(name, set()) for name in (header, umbrella)):
            yield f"{release.name}: {header} or {umbrella} no longer has `{declaration}`"
        function = re.match(r"VXP_API .*?(vxp_\w+\()", declaration)
        if function is not None and function[1] not in program:
            yield f"test_{release.stem}.c does not call {function[1]})"


def main(folder: Path, records: bool) -> None:
    if records:
        for header in sorted(folder.glob("*.h")):
            for declaration in declarations(header.read_text(encoding="utf-8")):
                print(f"{header.name}: {declaration}")
        return
    releases = sorted(HERE.glob("api_*.txt"))
    faults = [fault for release in releases for fault in check(folder, release)]
    sys.exit("\n".join(faults) or (None if releases else "no list of a release was found"))


main(Path(sys.argv[1]), sys.argv[2:] == ["--record"])
