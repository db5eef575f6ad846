"""Every global symbol of the core starts with vxp_, and it defines every function that its headers declare."""

import re
import subprocess
import sys
from pathlib import Path


def main(root: Path, nm: str, library: str) -> None:
    table = ["--extern-only"] if library.endswith(".a") else ["--dynamic"]
    listing = subprocess.run([nm, "--defined-only", *table, library], check=True, capture_output=True, text=True).stdout
    defined = set(re.findall(r"^[0-9a-f]+ \w (\S+)$", listing, re.MULTILINE))
    headers = [header for header in (root / "include/voxphys").glob("*.h") if not header.name.startswith("io")]
    text = "".join(header.read_text(encoding="utf-8") for header in headers)
    declared = set(re.findall(r"^VXP_API\b[^;(]*?\b(vxp_\w+)\(", text, re.MULTILINE))
    faults = [] if declared else ["no declarations were found"]
    faults += [f"{name} does not start with vxp_" for name in sorted(defined) if not name.startswith("vxp_")]
    faults += [f"{name} is declared but not defined" for name in sorted(declared - defined)]
    sys.exit("\n".join(faults) or None)


main(Path(sys.argv[1]), sys.argv[2], sys.argv[3])
