"""Usage: embed_text.py SYMBOL FOLDER OUTPUT. Writes FOLDER's files as a C array of path and text pairs."""

import sys
from pathlib import Path


def embed(symbol: str, folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    lines: list[str] = []
    for index, path in enumerate(files):
        # Byte lists, because compilers limit the length of a string literal.
        text = path.read_text(encoding="ascii").encode("ascii")
        lines.append(f"static const char text_{index}[] = {{{','.join(map(str, text + bytes(1)))}}};")
    lines.append(f"const char *const {symbol}[][2] = {{")
    lines += [f'{{"{path.relative_to(folder).as_posix()}", text_{index}}},' for index, path in enumerate(files)]
    lines.append("{0, 0}};\n")
    return "\n".join(lines)


if __name__ == "__main__":
    output = Path(sys.argv[3])
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_text(embed(sys.argv[1], Path(sys.argv[2])), encoding="ascii")
