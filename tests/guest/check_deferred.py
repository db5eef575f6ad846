"""Runs the deferred example in a real window under Xvfb, and looks at its picture."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

xvfb_run, program = sys.argv[1:]


def play(frames):
    """The example's report, and a function that gives the rows of the pixels of a colour, as fractions from the top."""
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "frame.ppm"
        command = [xvfb_run, "-a", "-s", "-noreset -screen 0 1024x768x24", program, str(frames), picture]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        _, size, _, pixels = picture.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    colors = list(zip(pixels[0::3], pixels[1::3], pixels[2::3]))

    def rows(has_color):
        return [index // width / height for index, color in enumerate(colors) if has_color(*color)]

    return json.loads(output.splitlines()[-1]), rows


def is_orange(red, _, blue):
    return red > 100 and red > 3 * blue


def is_glowing(red, green, blue):
    return red < 120 and green > 235 and blue > 200


def is_outline(*color):
    return color == (255, 102, 255)


report, rows = play(2)
ring, lantern = rows(is_orange), rows(is_glowing)
assert report == {"live": 0, "asleep": 0, "depth_hits": 0, "gl_error": 0}, report
assert len(ring) > 10000 and max(ring) < 0.5, "the ring should hang in the upper half"
assert len(lantern) > 300 and max(lantern) < 0.5, "the tower's lantern should glow in the upper half"
assert not rows(is_outline), "nothing has fallen yet"

# Nothing but the G-buffer holds debris up: by now it would have fallen out of sight.
report, rows = play(190)
debris = rows(is_orange)
assert report["gl_error"] == 0 and report["asleep"] > report["live"] / 2 > 1000, report
assert len(debris) > 10000 and min(debris) > 0.25, "the ring should be gone, and its cubes lie on the steps"
assert len(rows(is_outline)) > 300, "the tower's top should be outlined by its id"
