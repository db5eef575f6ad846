"""Writes small MagicaVoxel scenes."""

import struct

PLAIN, EMISSIVE = 1, 2  # Palette indices.


def integers(*values):
    return struct.pack(f"<{len(values)}i", *values)


def chunk(name, content, children=b""):
    return name + integers(len(content), len(children)) + content + children


def dictionary(**entries):
    texts = (text.encode() for pair in entries.items() for text in pair)
    return integers(len(entries)) + b"".join(integers(len(text)) + text for text in texts)


def transform(node, child, name, place):
    return chunk(b"nTRN", integers(node) + dictionary(_name=name) + integers(child, -1, 0, 1) + dictionary(_t=place))


def write_boxes(path, boxes):
    """Each box is a name, a size, its middle as "x y z" with z up, and a palette index."""
    models = b""
    nodes = transform(0, 1, "", "0 0 0")
    nodes += chunk(b"nGRP", integers(1, 0, len(boxes), *range(2, 2 + 2 * len(boxes), 2)))
    for number, (name, size, place, color) in enumerate(boxes):
        voxels = [bytes((x, y, z, color)) for x in range(size[0]) for y in range(size[1]) for z in range(size[2])]
        models += chunk(b"SIZE", integers(*size)) + chunk(b"XYZI", integers(len(voxels)) + b"".join(voxels))
        nodes += transform(2 + 2 * number, 3 + 2 * number, name, place)
        nodes += chunk(b"nSHP", integers(3 + 2 * number, 0, 1, number, 0))
    material = chunk(b"MATL", integers(EMISSIVE) + dictionary(_type="_emit", _emit="1"))
    path.write_bytes(b"VOX " + integers(150) + chunk(b"MAIN", b"", models + nodes + material))
