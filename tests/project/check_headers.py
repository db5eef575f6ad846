"""Each public header compiles by itself as C99 and as C++11, and voxphys.h and io.h between them include all."""

import subprocess
import sys
from pathlib import Path

LANGUAGES = [["-xc", "-std=c99"], ["-xc++", "-std=c++11"]]
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def main(root: Path, compiler: str) -> None:
    folder = root / "include/voxphys"
    umbrellas = (folder / "voxphys.h").read_text(encoding="utf-8") + (folder / "io.h").read_text(encoding="utf-8")
    faults = []
    for header in sorted(folder.glob("*.h")):
        if header.name not in ("voxphys.h", "io.h") and f'"{header.name}"' not in umbrellas:
            faults.append(f"neither voxphys.h nor io.h includes {header.name}")
        # These two are macros in windows.h.
        source = f"#define near @\n#define far @\n#include <voxphys/{header.name}>\n"
        for language in LANGUAGES:
            command = [compiler, *language, *STRICT, f"-I{folder.parent}", "-"]
            if subprocess.run(command, input=source, text=True, check=False).returncode != 0:
                faults.append(f"{header.name} does not compile with {language[1]}")
    sys.exit("\n".join(faults) or None)


main(Path(sys.argv[1]), sys.argv[2])
