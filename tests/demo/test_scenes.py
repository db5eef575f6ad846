"""Each scene, headless, playing itself."""

import unittest

from programs import ProgramTest


def removed_cells(report):
    return report["terrain_cells_initial"] - report["terrain_cells"]


class Scenes(ProgramTest):
    def assert_blast_and_shatter(self, report):
        self.assertEqual(report["scene"], "pixels")
        self.assertGreater(removed_cells(report), 0)
        # A blast throws its cells and 400 sparks; the rest is the figure.
        self.assertGreater(report["debris_emitted"] - removed_cells(report), 2000)
        self.assertGreater(report["field_hits"], 0)

    def test_pixels_has_blasted_and_shattered_by_frame_60(self):
        self.assert_blast_and_shatter(self.play(60))

    def test_a_house_falls_in_pieces(self):
        self.assertGreaterEqual(self.play(75)["bodies"], 4)

    def test_debris_meets_props_through_depth_and_a_seed_repeats(self):
        first, again, other = (self.play(60, "--scene", "motion", "--seed", seed) for seed in (5, 5, 6))
        self.assertGreater(first["depth_hits"], 0)
        # The fountains alone give 1,000 a second; the rest is a dancer.
        self.assertGreater(first["debris_emitted"], 1500)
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
        self.assertGreater(report["debris_live"], 300)
        self.assertGreater(report["debris_asleep"], 0)

    def test_caves_bombs_and_walks(self):
        start, later = self.play(1, "--scene", "caves"), self.play(90, "--scene", "caves")
        self.assertGreater(removed_cells(later), 1000)
        self.assertGreater(later["field_hits"], 1000)
        # The tunnels free boulders, which fall and come to rest.
        self.assertGreater(start["bodies"], 10)
        self.assertGreater(later["bodies_asleep"], start["bodies_asleep"])
        self.assertGreater(later["camera_target"][0], start["camera_target"][0] + 1)

    def test_a_mesh_becomes_the_figure(self):
        self.assert_blast_and_shatter(self.play(60, self.data("meshes/CesiumMilkTruck.glb")))

    def test_a_character_becomes_the_crowd(self):
        fox = self.data("artists/fox/Fox.glb")
        self.assertEqual(self.play(1, fox, "--scene", "motion", "--clip", "Run")["scene"], "motion")
        done = self.run_program("voxphys-demo", "--headless", fox, "--scene", "motion", "--clip", "Fly")
        self.assertIn('no clip "Fly"', done.stderr)

    def test_an_export_takes_the_overrides_that_it_asks_for(self):
        overrides = ["--bounds=-2.01,3.27", "--pivot-bounds=-0.39,1.88"]
        self.assertEqual(self.play(1, self.data("vat/vat2_rigid"), *overrides)["scene"], "motion")

    def test_a_vox_file_becomes_the_town(self):
        self.assert_blast_and_shatter(self.play(60, self.data("vox/mmmm_obj_house1.vox")))

    def test_an_image_becomes_the_map(self):
        report = self.play(60, self.data("maps/coposuke_antnest.png"))
        self.assertEqual((report["scene"], report["terrain_cells_initial"]), ("caves", 595177))
        self.assertGreater(removed_cells(report), 1000)

    def test_a_baked_export_becomes_the_crowd(self):
        (self.folder / "a.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n")
        self.report("voxphys", "bake", "a.obj", "-o", "baked", "--resolution", 3, "--frames", 4)
        self.assertEqual(self.play(2, "baked")["scene"], "motion")


unittest.main()
