/* A game that keeps its own physics engine. Bullet swings a door on a hinge, the player shoots it apart, and Bullet
 * lands the pieces on voxel ground. It needs no GL: it prints what happened, and fails if that is not what should have.
 */
#include "voxel_body.hpp"

#include <cstdio>
#include <map>
#include <stdexcept>

namespace {

constexpr float CELL = 0.05f, TICK = 1.0f / 60.0f, GROUND_TOP = 0.2f;
constexpr vxp_ivec3 DOOR_CELLS = {20, 40, 2};
constexpr uint64_t GROUND_LAYER = 1, DOOR_LAYER = 2;
constexpr vxp_vec3 HINGE = {0.0f, 1.25f, 0.0f};

/* By the terrain's handle. */
using Bodies = std::map<uint64_t, std::unique_ptr<VoxelBody>>;

class Game {
  public:
    explicit Game(vxp_world *world) : world(world) {
        vxp_terrain_desc desc = vxp_terrain_desc_default();
        desc.cell_size = CELL;
        desc.size = {160, 4, 160};
        desc.pose.position = {-4.0f, 0.0f, -4.0f};
        desc.layers = GROUND_LAYER;
        ground = make_block(desc);

        /* The cells at the hinge are anchors, so that part keeps the handle and all others become new terrains. */
        desc.size = DOOR_CELLS;
        desc.pose.position =
            to_voxphys(to_bullet(HINGE) - btVector3(0.0f, DOOR_CELLS.y * CELL / 2, DOOR_CELLS.z * CELL / 2));
        desc.layers = DOOR_LAYER;
        desc.loose = VXP_LOOSE_SPLIT;
        desc.min_piece_cells = 8;
        desc.anchor_ground = false;
        desc.anchor_count = 1;
        desc.anchors[0] = {{0, 0, 0}, {1, DOOR_CELLS.y, DOOR_CELLS.z}};
        door = make_block(desc);
        follow_changes();
    }

    ~Game() {
        physics.removeConstraint(hinge.get());
    }

    /* Fires straight at a point of the door's first face, given in cells. Returns the cells that it turned to dust. */
    uint32_t shoot(float x, float y) {
        const vxp_pose pose = bodies.at(door.id)->terrain_pose();
        const btTransform to_world({pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w},
                                   to_bullet(pose.position));
        vxp_explosion_desc blast = vxp_explosion_desc_default();
        blast.center = to_voxphys(to_world * btVector3(x * CELL, y * CELL, CELL));
        blast.radius = 0.13f;
        vxp_world_edit_report report;
        check(world, vxp_world_explode(world, &blast, DOOR_LAYER, nullptr, &report));
        for (size_t i = 0; i < report.terrain_count; i++) {
            const vxp_edited_terrain &hit = report.terrains[i];
            for (size_t j = 0; j < hit.piece_count; j++) {
                parents[hit.pieces[j].terrain.id] = hit.terrain.id;
            }
        }
        return report.removed_cells + report.crumbled_cells;
    }

    void tick() {
        follow_changes();
        physics.stepSimulation(TICK, 4, TICK / 4);
        std::vector<vxp_terrain> terrains;
        std::vector<vxp_pose> poses;
        for (const auto &[id, part] : bodies) {
            if (!part->body->isStaticObject() && part->body->isActive()) {
                terrains.push_back(part->terrain);
                poses.push_back(part->terrain_pose());
            }
        }
        check(world, vxp_terrains_move(world, terrains.data(), poses.data(), terrains.size()));
        check(world, vxp_world_step(world, TICK));
    }

    const Bodies &all_bodies() const {
        return bodies;
    }

    uint64_t ground_id() const {
        return ground.id;
    }

    uint64_t door_id() const {
        return door.id;
    }

  private:
    vxp_world *const world;
    vxp_terrain ground{}, door{};
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld physics{&dispatcher, &broad_phase, &solver, &configuration};
    Bodies bodies;
    std::map<uint64_t, uint64_t> parents; /* Of the pieces that have no body yet. */
    std::unique_ptr<btHingeConstraint> hinge;
    uint64_t cursor = 0;

    vxp_terrain make_block(const vxp_terrain_desc &desc) const {
        vxp_terrain terrain;
        vxp_edit_desc fill = vxp_edit_desc_default();
        fill.operation = VXP_EDIT_FILL;
        fill.radius = 10.0f;
        check(world, vxp_terrain_create(world, &desc, &terrain));
        check(world, vxp_terrain_edit(world, terrain, &fill, nullptr, nullptr));
        return terrain;
    }

    void hang(btRigidBody &body) {
        if (hinge != nullptr) {
            physics.removeConstraint(hinge.get());
        }
        const btTransform to_body = body.getWorldTransform().inverse();
        hinge = std::make_unique<btHingeConstraint>(body, to_body * to_bullet(HINGE),
                                                    to_body.getBasis() * btVector3(0, 1, 0));
        physics.addConstraint(hinge.get());
    }

    /* Gives every terrain whose cells have changed a new body, which moves as those cells did. */
    void follow_changes() {
        const vxp_changed_region *changes;
        size_t count;
        check(world, vxp_world_poll_changes(world, &cursor, &changes, &count));
        Bodies rebuilt;
        for (size_t i = 0; i < count; i++) {
            const vxp_terrain terrain = changes[i].terrain;
            if (!changes[i].solidity_changed || rebuilt.count(terrain.id) != 0) {
                continue;
            }
            vxp_terrain_info info;
            check(world, vxp_terrain_get_info(world, terrain, &info));
            std::unique_ptr<VoxelBody> &part = rebuilt[terrain.id];
            if (info.solid_cells == 0) {
                continue;
            }
            part = std::make_unique<VoxelBody>(world, terrain, terrain.id == ground.id, physics);
            const auto source = bodies.find(parents.count(terrain.id) != 0 ? parents[terrain.id] : terrain.id);
            if (source != bodies.end()) {
                part->inherit_motion(*source->second);
            }
            if (terrain.id == door.id) {
                hang(*part->body);
            }
        }
        parents.clear();
        for (auto &[id, part] : rebuilt) {
            if (part != nullptr) {
                bodies[id] = std::move(part);
            } else {
                bodies.erase(id);
                check(world, vxp_terrain_destroy(world, {id}));
            }
        }
    }
};

void expect(bool holds, const char *what) {
    if (!holds) {
        throw std::runtime_error(what);
    }
}

/* Asks the library, and not Bullet, where things are: a ray from above finds the height of what lies at a point. */
float height_at(vxp_world *world, vxp_terrain terrain, const btVector3 &point) {
    vxp_hit hit;
    check(world, vxp_terrain_cast_ray(world, terrain, {point.x(), 5.0f, point.z()}, {0.0f, -6.0f, 0.0f}, &hit));
    return hit.found ? hit.point.y : -1.0f;
}

void play(vxp_world *world) {
    Game game(world);
    game.all_bodies().at(game.door_id())->body->applyImpulse({0.0f, 0.0f, 60.0f}, {0.4f, 0.0f, 0.0f});
    uint64_t cells = 0;
    for (int tick = 0; tick < 360; tick++) {
        const int shot = tick / 2 - 20;
        if (tick % 2 == 0 && shot >= 0 && shot <= 10) {
            cells += game.shoot(8.0f, 4.0f * float(shot));
        }
        game.tick();
    }

    for (const auto &[id, part] : game.all_bodies()) {
        if (id == game.ground_id()) {
            continue;
        }
        vxp_mass mass;
        check(world, vxp_terrain_get_mass(world, part->terrain, nullptr, &mass));
        const btVector3 center = part->body->getCenterOfMassPosition();
        const float top = height_at(world, part->terrain, center);
        std::printf("%s: %.1f kg at (%.2f, %.2f, %.2f), up to a height of %.2f\n",
                    id == game.door_id() ? "door" : "piece", mass.mass, center.x(), center.y(), center.z(), top);
        if (id == game.door_id()) {
            expect(top > 2.2f && center.distance(to_bullet(HINGE)) < 0.3f, "the door has left its hinge");
        } else {
            expect(top > GROUND_TOP && top < GROUND_TOP + 3 * CELL, "a piece does not lie on the ground");
        }
        cells += mass.cells;
    }
    expect(game.all_bodies().size() > 2, "no piece came off");
    expect(cells == uint64_t(DOOR_CELLS.x) * DOOR_CELLS.y * DOOR_CELLS.z, "cells were lost");
}

} // namespace

int main() {
    const vxp_world_desc desc = vxp_world_desc_default();
    vxp_world *made = nullptr;
    vxp_error error;
    if (vxp_world_create(&desc, &made, &error) != VXP_OK) {
        std::fprintf(stderr, "voxphys-bullet: %s\n", error.message);
        return 1;
    }
    const std::unique_ptr<vxp_world, void (*)(vxp_world *)> world(made, vxp_world_destroy);
    try {
        play(world.get());
    } catch (const std::exception &failure) {
        std::fprintf(stderr, "voxphys-bullet: %s\n", failure.what());
        return 1;
    }
    return 0;
}
