"""Every public function is called by a frozen program. One added in a later version goes into that version's program."""

import re
import sys
from pathlib import Path


def read_all(folder: Path, pattern: str) -> str:
    return "".join(path.read_text(encoding="utf-8") for path in folder.glob(pattern))


def main(root: Path) -> None:
    declared = set(re.findall(r"^VXP_API\b[^;(]*?\b(vxp_\w+)\(", read_all(root / "include/voxphys", "*.h"), re.MULTILINE))
    called = set(re.findall(r"\b(vxp_\w+)\(", read_all(root / "tests/frozen", "*.c")))
    faults = [f"no frozen program calls {name}" for name in sorted(declared - called)]
    sys.exit("\n".join(faults) or (None if declared else "no declarations were found"))


main(Path(sys.argv[1]))
