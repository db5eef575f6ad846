"""Each folder of src/ includes only itself and the rows above its own, and only gpu includes GL."""

import re
import sys
from pathlib import Path

ROWS = [
    ["base"],
    ["gpu"],
    ["terrain"],
    ["scene"],
    ["structure"],
    ["bodies"],
    ["atlas", "mesh", "depth"],
    ["field", "deform", "vat", "voxels"],
    ["debris"],
    ["render"],
    ["world"],
    ["io"],
]
ROW_OF = {folder: number for number, row in enumerate(ROWS) for folder in row}
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^/>"]+)/([^>"]+)', re.MULTILINE)


def is_allowed(folder: str, included: str, header: str) -> bool:
    if included == "..":
        return False
    if included == "glad":
        return folder == "gpu"
    if included == folder or included not in ROW_OF:
        return True
    if folder == "io":  # A library of its own, which may use what it compiles itself.
        return included == "base" and header in ("disk.h", "maths.h", "replace.h", "wide.h")
    if folder in ("terrain", "scene", "structure", "bodies") and included == "gpu":  # They work without a GPU.
        return False
    return ROW_OF[included] < ROW_OF[folder]


def main(root: Path) -> None:
    sources = sorted((root / "src").rglob("*.[ch]*"))
    faults = [] if sources else ["no sources were found"]
    for source in sources:
        folder = source.relative_to(root / "src").parts[0]
        if folder not in ROW_OF:
            faults.append(f"{source}: give its folder a row in {__file__}")
            continue
        for included, header in INCLUDE.findall(source.read_text(encoding="utf-8")):
            # A shader's shared header goes by the same folder names, and the same rule.
            if not is_allowed(folder, included, header):
                faults.append(f"{source}: {folder} may not include {included}/{header}")
    sys.exit("\n".join(faults) or None)


main(Path(sys.argv[1]))
