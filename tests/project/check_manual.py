"""Each ```c block of the top pages and docs/ compiles by itself, and each link leads to a file and a heading."""

import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```c\n(.*?)^```$", re.MULTILINE | re.DOTALL)
ANY_CODE = re.compile(r"```.*?```|`[^`\n]*`", re.DOTALL)
LINK = re.compile(r"\]\(([^)#:]*)(?:#([^)]*))?\)")
HEADING = re.compile(r"^#+ (.*)$", re.MULTILINE)
STRICT = ["-xc", "-std=c11", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "-Wno-unused-function"]


def leads_somewhere(page: Path, link: str, anchor: str) -> bool:
    target = page.parent / link if link else page
    if not anchor or not target.exists():
        return target.exists()
    headings = HEADING.findall(target.read_text(encoding="utf-8"))
    return anchor in (re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings)


def main(root: Path, compiler: str, includes: list[str]) -> None:
    command = [compiler, *STRICT, *(f"-isystem{folder}" for folder in includes if folder), "-"]
    faults = []
    blocks = 0
    for page in [*sorted(root.glob("*.md")), *sorted((root / "docs").rglob("*.md"))]:
        text = page.read_text(encoding="utf-8")
        for block in BLOCK.finditer(text):
            blocks += 1
            line = text.count("\n", 0, block.start(1)) + 1
            source = f'#line {line} "{page}"\n{block[1]}'
            if subprocess.run(command, input=source, encoding="utf-8", check=False).returncode != 0:
                faults.append(f"{page}:{line}: the code does not compile")
        for link, anchor in LINK.findall(ANY_CODE.sub("", text)):
            if not leads_somewhere(page, link, anchor):
                faults.append(f"{page}: {link}#{anchor} does not exist")
    sys.exit("\n".join(faults) or (None if blocks else "no code was found"))


main(Path(sys.argv[1]), sys.argv[2], sys.argv[3].split(";"))
