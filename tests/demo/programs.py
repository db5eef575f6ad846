"""Runs the built programs, from the folder that VOXPHYS_PROGRAMS names."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path


def program(name):
    return str(Path(os.environ["VOXPHYS_PROGRAMS"], name))


def refuse_constant(name):
    raise ValueError(f"{name} is not JSON")


def parse(text):
    return json.loads(text, parse_constant=refuse_constant)


def broken_cells(report):
    """The cells that are in neither the terrain nor a body any more."""
    before = report["terrain_cells_initial"] + report["body_cells_initial"]
    return before - report["terrain_cells"] - report["body_cells"] - report["body_cells_lost"]


def thrown_cubes(report):
    return report["debris_emitted"] + report["debris_dropped"]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def environment(self, **extra):
        """With no display, so that no test opens a window on the user's desktop."""
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
        return {**{key: value for key, value in os.environ.items() if key not in hidden}, **extra}

    def run_program(self, name, *words, **extra):
        command = [program(name), *map(str, words)]
        return subprocess.run(
            command, cwd=self.folder, env=self.environment(**extra), capture_output=True, text=True, timeout=800
        )

    def report(self, name, *words):
        done = self.run_program(name, *words, "--json")
        self.assertEqual(done.returncode, 0, done.stderr)
        return parse(done.stdout)

    def play(self, frames, *words):
        options = "--headless", "--quality=low", "--size=128x72", "--skip-drawing"
        report = self.report("voxphys-demo", *options, "--frames", frames, *words)
        self.assertEqual((report["frames"], report["gl_errors"]), (frames, 0))
        return report

    def data(self, relative):
        if "VOXPHYS_TEST_DATA" not in os.environ:
            self.skipTest(f"VOXPHYS_TEST_DATA is unset, so there is no {relative}")
        return Path(os.environ["VOXPHYS_TEST_DATA"], relative).resolve()
