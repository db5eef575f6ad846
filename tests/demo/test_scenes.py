"""Each scene, headless, playing itself."""

import os
import unittest

from programs import ProgramTest, broken_cells, thrown_cubes
from vox_files import EMISSIVE, PLAIN, write_boxes


def removed_cells(report):
    return report["terrain_cells_initial"] - report["terrain_cells"]


class Scenes(ProgramTest):
    def assert_blast_and_shatter(self, report):
        self.assertEqual(report["scene"], "pixels")
        self.assertGreater(removed_cells(report), 0)
        # Each broken cell is one cube; the rest is the figure.
        self.assertGreater(thrown_cubes(report) - broken_cells(report), 1600)
        self.assertGreater(report["field_hits"], 0)
        self.assertGreater(report["dust_live"], 0)

    def test_pixels_blasts_shatters_and_fells_a_house_by_lamplight(self):
        report = self.play(75)
        self.assert_blast_and_shatter(report)
        self.assertGreaterEqual(report["bodies"], 4)
        # Eight lamps, and the flash of the blast at frame 72.
        self.assertEqual(report["lights"], 9)

    def test_debris_meets_props_through_depth_and_a_seed_repeats(self):
        first, again, other = (self.play(45, "--scene", "motion", "--seed", seed) for seed in (5, 5, 6))
        self.assertGreater(first["depth_hits"], 0)
        # The fountains alone give 1,000 a second; the rest is a dancer.
        self.assertGreater(first["debris_emitted"], 1250)
        self.assertEqual(first["state_hash"], again["state_hash"])
        self.assertNotEqual(first["state_hash"], other["state_hash"])

    def test_the_first_tower_is_down_by_frame_240(self):
        report = self.play(240, "--scene", "collapse")
        # A tower has over 2,000 cells, and its legs under 300.
        self.assertGreater(removed_cells(report), 2000)
        # Two of its legs were blasted. The others crack by themselves, and it breaks up where it lands.
        self.assertGreater(report["stress_breaks"], 0)
        self.assertGreater(report["impact_breaks"], 0)
        self.assertGreaterEqual(report["bodies"], 3)
        self.assertEqual(report["debris_live"], broken_cells(report))
        self.assertGreater(report["debris_asleep"], 0)
        self.assertGreater(report["dust_live"], 0)

    def test_the_hotel_is_down_by_frame_300(self):
        report = self.play(300, "--scene", "city", "--night")
        # It has about 36,000 cells, and while it stands their mean height is 12 m.
        self.assertGreater(removed_cells(report), 30000)
        self.assertLess(report["body_height"], 3)
        self.assertGreater(report["stress_breaks"], 0)
        self.assertGreater(report["impact_breaks"], 20)
        self.assertEqual(thrown_cubes(report), broken_cells(report))
        self.assertGreater(report["dust_live"], 200)
        # The nearest 12 lamps and the torch. The rocket's fire may still burn.
        self.assertIn(report["lights"], (13, 14))

    @unittest.skipUnless(os.environ.get("VOXPHYS_TEST_FULL") == "1", "it is slow on a software renderer")
    def test_the_full_city_stands(self):
        report = self.play(10, "--scene", "city", "--quality=high", "--night")
        self.assertGreater(report["terrain_cells"], 2048 * 2048 * 16)
        self.assertEqual((removed_cells(report), broken_cells(report)), (0, 0))
        self.assertGreater(report["lights"], 64)

    def test_a_vox_scene_becomes_the_level_with_props_and_lamps(self):
        block = ("block", (20, 20, 20), "0 0 10", PLAIN)
        for crate, bulb, loose_cells, lamps in (("prop crate", "bulb", 64, 1), ("crate", "bulb", 64 + 8, 0)):
            with self.subTest(crate):
                small = [(crate, (4, 4, 4), "20 0 2", PLAIN), (bulb, (2, 2, 2), "0 0 21", EMISSIVE)]
                write_boxes(self.folder / "level.vox", [block, *small])
                report = self.play(2, "level.vox", "--scene", "city", "--night")
                self.assertEqual((report["body_cells"], report["lights"]), (loose_cells, lamps + 1))

    def test_the_figure_stands_beside_a_loaded_town(self):
        write_boxes(self.folder / "town.vox", [("block", (40, 40, 10), "0 0 5", PLAIN)])
        x, _, z = self.play(1, "town.vox")["camera_target"]
        # The block is 20 m wide, and the camera looks half way to the figure.
        self.assertGreater(2 * max(abs(x), abs(z)), 10 + 3)

    def test_caves_bombs_and_walks(self):
        start, later = self.play(1, "--scene", "caves"), self.play(90, "--scene", "caves")
        self.assertGreater(removed_cells(later), 1000)
        self.assertGreater(later["field_hits"], 1000)
        # The tunnels free boulders, which fall and come to rest.
        self.assertGreater(start["bodies"], 10)
        self.assertGreater(later["bodies_asleep"], start["bodies_asleep"])
        self.assertGreater(later["camera_target"][0], start["camera_target"][0] + 1)

    def test_a_mesh_becomes_the_figure(self):
        self.assert_blast_and_shatter(self.play(36, self.data("meshes/CesiumMilkTruck.glb")))

    def test_a_character_becomes_the_crowd(self):
        fox = self.data("artists/fox/Fox.glb")
        self.assertEqual(self.play(1, fox, "--scene", "motion", "--clip", "Run")["scene"], "motion")
        done = self.run_program("voxphys-demo", "--headless", fox, "--scene", "motion", "--clip", "Fly")
        self.assertIn('no clip "Fly"', done.stderr)

    def test_an_export_takes_the_overrides_that_it_asks_for(self):
        overrides = ["--bounds=-2.01,3.27", "--pivot-bounds=-0.39,1.88"]
        self.assertEqual(self.play(1, self.data("vat/vat2_rigid"), *overrides)["scene"], "motion")

    def test_a_vox_file_becomes_the_town(self):
        self.assert_blast_and_shatter(self.play(36, self.data("vox/mmmm_obj_house1.vox")))

    def test_an_image_becomes_the_map(self):
        report = self.play(60, self.data("maps/coposuke_antnest.png"))
        self.assertEqual((report["scene"], report["terrain_cells_initial"]), ("caves", 595177))
        self.assertGreater(removed_cells(report), 1000)

    def test_a_baked_export_becomes_the_crowd(self):
        (self.folder / "a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
        self.report("voxphys", "bake", "a.obj", "-o", "baked", "--resolution", 3, "--frames", 4)
        self.assertEqual(self.play(2, "baked")["scene"], "motion")


unittest.main()
