"""Runs the deferred example in a real window under Xvfb, and looks at its picture."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

xvfb_run, program = sys.argv[1:]


def play(frames):
    """The example's report, and the row of every pixel in the ring's orange, as a fraction from the top."""
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "frame.ppm"
        command = [xvfb_run, "-a", "-s", "-screen 0 1024x768x24", program, str(frames), picture]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
        _, size, _, pixels = picture.read_bytes().split(b"\n", 3)
    width, height = map(int, size.split())
    reds_and_blues = enumerate(zip(pixels[0::3], pixels[2::3]))
    rows = [index // width / height for index, (red, blue) in reds_and_blues if red > 100 and red > 3 * blue]
    return json.loads(output.splitlines()[-1]), rows


report, ring = play(2)
assert report == {"live": 0, "asleep": 0, "depth_hits": 0, "gl_error": 0}, report
assert len(ring) > 10000 and max(ring) < 0.5, "the ring should hang in the upper half"

# Nothing but the G-buffer holds debris up: by now it would have fallen out of sight.
report, debris = play(190)
assert report["gl_error"] == 0 and report["asleep"] > report["live"] / 2 > 1000, report
assert len(debris) > 10000 and min(debris) > 0.25, "the ring should be gone, and its cubes lie on the steps"
