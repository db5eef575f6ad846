"""The demo's real window, on an X server of the test's own, driven with keys and clicks."""

import shutil
import subprocess
import time
import unittest

from programs import ProgramTest, broken_cells, parse, program, thrown_cubes

PATIENCE = 200  # Seconds.


@unittest.skipUnless(shutil.which("Xvfb") and shutil.which("xdotool"), "it needs xvfb and xdotool")
class Window(ProgramTest):
    def start(self, command, **options):
        process = subprocess.Popen(command, cwd=self.folder, text=True, **options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.terminate)
        return process

    def open(self, scene, size="160x90"):
        # Otherwise the server restarts whenever xdotool leaves, and turns the demo away meanwhile.
        command = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp"]
        server = self.start(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.display = self.environment(DISPLAY=f":{int(server.stdout.readline())}")
        command = [program("voxphys-demo"), "--scene", scene, "--size", size, "--quality=low", "--json"]
        self.demo = self.start(command, env=self.display, stdout=subprocess.PIPE)
        self.wait_for_frames(0)

    def xdotool(self, *words):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(command, env=self.display, capture_output=True, text=True, timeout=PATIENCE).stdout

    def wait_for_frames(self, more):
        """The title counts frames, so that no test depends on how fast the machine is."""
        goal, deadline = None, time.monotonic() + PATIENCE
        while self.demo.poll() is None and time.monotonic() < deadline:
            self.window = self.xdotool("search", "--onlyvisible", "--name", "libvoxphys.*frame").strip()
            title = self.xdotool("getwindowname", self.window).split() if self.window else []
            if title:
                goal = int(title[-1]) + more if goal is None else goal
                if int(title[-1]) >= goal:
                    return
            time.sleep(0.05)
        self.fail("the demo stopped drawing")

    def act(self, *words, frames=2):
        self.xdotool(*words)
        self.wait_for_frames(frames)

    def point_at(self, x, y):
        self.act("mousemove", "--window", self.window, x, y, frames=1)

    def close(self):
        self.xdotool("key", "Escape")
        output = self.demo.communicate(timeout=PATIENCE)[0]
        self.assertEqual(self.demo.returncode, 0)
        report = parse(output)
        self.assertEqual((report["gl_errors"], report["playing_itself"]), (0, False))
        return report

    def test_reset_blast_walk_pause_and_resize(self):
        self.open("pixels")
        self.point_at(80, 85)
        # After a reset under the user's hand, only the click can remove cells.
        self.act("key", "r")
        self.act("click", 1)
        self.act("key", "f", "key", "t", "key", "p")
        self.act("windowsize", self.window, 200, 100, frames=3)
        report = self.close()
        self.assertEqual((report["restarts"], report["clicks"]), (1, 1))
        self.assertLess(report["terrain_cells"], report["terrain_cells_initial"])
        self.assertTrue(report["walking"] and report["slow_motion"] and report["paused"])
        # On the ground, and not on a roof or on the figure's plinth.
        self.assertAlmostEqual(report["eye"][1], 1.6, delta=0.1)
        self.assertEqual((report["width"], report["height"]), (200, 100))

    def test_a_key_switches_to_motion_where_a_key_flies_and_a_key_shatters(self):
        self.open("caves")
        self.point_at(80, 45)
        self.act("key", 4)
        self.act("keydown", "e", frames=4)
        self.act("keyup", "e", "key", "b")
        report = self.close()
        self.assertEqual(report["scene"], "motion")
        self.assertGreater(report["camera_target"][1], 2.7)
        self.assertGreater(report["debris_emitted"], 10000)

    def test_caves_digs(self):
        self.open("caves")
        self.point_at(80, 85)
        self.act("key", "r")
        self.act("mousedown", 3, frames=8)
        self.act("mouseup", 3)
        report = self.close()
        self.assertGreater(report["debris_emitted"], 100)
        self.assertEqual(broken_cells(report), thrown_cubes(report))

    def test_a_boulder_is_grabbed_carried_and_thrown(self):
        self.open("caves", "320x180")
        # It hangs in the left room at the start. The keys come while paused, so that it has no time to fall.
        self.point_at(60, 128)
        self.act("key", "r", "key", "p")
        self.act("key", "g", "key", "p")
        self.point_at(70, 125)
        self.act("click", 1)
        self.assertEqual(self.close()["throws"], 1)

    def test_caves_builds(self):
        self.open("caves")
        self.point_at(20, 5)
        self.act("key", "r")
        self.act("key", "e", "key", "v")
        report = self.close()
        self.assertGreater(report["terrain_cells"], report["terrain_cells_initial"] + 100)

    def test_the_city_is_hammered_saved_blown_up_and_loaded(self):
        self.open("city")
        self.point_at(80, 45)
        # The player starts again, takes the hammer, and looks down at the road.
        self.act("key", "r", "key", "Tab", "key", "Tab")
        self.act("mousemove_relative", 0, 600)
        self.act("click", 1)
        self.act("key", "F5", "key", "n", "key", "b", frames=6)
        self.act("key", "p", "key", "F9")
        report = self.close()
        self.assertGreater(report["blasts"], 0)
        # Only the hammer's hole is left, with its chips.
        self.assertTrue(0 < broken_cells(report) < 150, broken_cells(report))
        self.assertEqual(broken_cells(report), thrown_cubes(report))
        self.assertTrue(report["night"])


unittest.main()
