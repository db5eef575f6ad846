"""What the programs promise on the command line."""

import unittest

from programs import ProgramTest


class Programs(ProgramTest):
    def assert_fails(self, fragment, name, *words, **extra):
        done = self.run_program(name, *words, "--json", **extra)
        self.assertEqual((done.returncode, done.stdout), (1, ""))
        # A driver may print lines of its own.
        (cause,) = [line for line in done.stderr.splitlines() if line.startswith(name)]
        self.assertIn(fragment, cause)

    def test_help_and_unknown_options(self):
        for name in ("voxphys-demo", "voxphys-bench"):
            done = self.run_program(name, "--help")
            self.assertEqual(done.returncode, 0)
            self.assertIn("--json", done.stdout)
            self.assert_fails("--nonsense", name, "--nonsense")

    def test_bad_input_names_its_cause(self):
        (self.folder / "cut.vox").write_bytes(b"VOX \x96\0\0\0MAIN")
        for fragment, *words in [
            ("--size", "--size", "0x9"),
            ("pixels|caves", "--scene", "nowhere"),
            ("absent.glb: cannot be read", "absent.glb"),
            ("cut.vox: is damaged", "cut.vox"),
            ("no use for", "cut.vox", "--scene", "caves"),
            ("--camera must differ", "--scene=caves", "--camera=1,9,1,1,0,1"),
            ("cannot be written", "--scene=caves", "--frames=1", "--size=32x32", "--screenshot", "no/a.png"),
        ]:
            with self.subTest(fragment):
                self.assert_fails(fragment, "voxphys-demo", "--headless", *words)

    def test_an_old_context_is_named(self):
        if "llvmpipe" not in self.play(1, "--scene", "caves")["renderer"]:
            self.skipTest("only Mesa can pose as an old driver")
        self.assert_fails("OpenGL 4.3", "voxphys-demo", "--headless", MESA_GL_VERSION_OVERRIDE="3.3")

    def test_with_no_display_the_demo_says_where_its_picture_is(self):
        done = self.run_program("voxphys-demo", "--scene=caves", "--frames=2", "--size=160x90")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("voxphys-demo.png", done.stdout)
        picture = self.report("voxphys", "info", "voxphys-demo.png")
        self.assertEqual((picture["width"], picture["height"]), (160, 90))
        self.assertGreater(picture["solid_cells"], 160 * 90 // 2)

    def test_a_series_has_the_same_pictures_whether_or_not_the_frames_between_are_drawn(self):
        options = "--headless", "--scene=caves", "--frames=9", "--size=64x36", "--no-overlay", "--screenshot-every=4"
        drawn = self.report("voxphys-demo", *options, "--screenshot=a.png")
        skipped = self.report("voxphys-demo", *options, "--screenshot=b.png", "--skip-drawing")
        self.report("voxphys-demo", *options, "--screenshot=c.png", "--skip-drawing", "--camera=0,0,9,30,20,0")
        self.assertEqual(drawn["state_hash"], skipped["state_hash"])
        a, b, c = ([path.read_bytes() for path in sorted(self.folder.glob(f"{name}*.png"))] for name in "abc")
        self.assertEqual(len(set(a)), 3)
        self.assertEqual(a, b)
        self.assertFalse(set(a) & set(c))
        self.assertTrue((self.folder / "a-0008.png").exists())

    def test_the_minimal_example_throws_cubes(self):
        done = self.run_program("voxphys-minimal", 3)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"^[1-9]\d{2,} cubes")

    def test_the_tower_topples_away_from_its_stumps_and_comes_to_rest(self):
        done = self.run_program("voxphys-tower", 30)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"(?s)came loose.*a crash at x = ([6-9]|1\d)\..*came to rest")

    def test_the_quick_benchmark_runs_every_case(self):
        report = self.report("voxphys-bench", "--quick", "--no-tenth")
        times = {case["name"]: case["ms"] for case in report["cases"]}
        self.assertTrue(report["renderer"])
        for name in (
            "debris_depth_16m debris_field_16m contacts_1m field_4096_full field_256c_full field_256c_band carve_2d "
            "carve_3d draw_1m voxelize_shell voxelize_solid displace_1m vat_1m frame_4m"
        ).split():
            self.assertGreaterEqual(times[name], 0)

    def test_the_benchmark_lists_the_kernels_of_a_case(self):
        done = self.run_program("voxphys-bench", "--quick", "--kernels", "--only=heap_pour_1m")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r" 10\.0 x voxphys: debris/contacts/iterate\.comp\n")
        self.assertRegex(done.stdout, r" 1\.0 x voxphys: debris/contacts/bin\.comp SCATTER\n")
        self.assert_fails("--kernels", "voxphys-bench", "--kernels")


unittest.main()
