#include "jolt.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <chrono>

namespace {

constexpr JPH::ObjectLayer STILL = 0, MOVING = 1;
constexpr float FRICTION = 0.6f;
constexpr unsigned MAX_PAIRS = 1 << 17, SCRATCH_BYTES = 1 << 28;

JPH::Vec3 to_jolt(vxp_ivec3 cells, float scale) {
    return JPH::Vec3(float(cells.x), float(cells.y), float(cells.z)) * scale;
}

/* Returns its number of boxes, or 0 on failure. */
size_t add_body(JPH::BodyInterface &bodies, vxp_world *world, vxp_terrain terrain) {
    vxp_terrain_info info;
    const vxp_region *boxes;
    size_t count;
    if (vxp_terrain_get_info(world, terrain, &info) != VXP_OK ||
        vxp_terrain_get_boxes(world, terrain, nullptr, &boxes, &count) != VXP_OK) {
        return 0;
    }
    JPH::StaticCompoundShapeSettings compound;
    for (size_t i = 0; i < count; i++) {
        const JPH::Vec3 half = to_jolt(boxes[i].size, 0.5f * info.cell_size);
        compound.AddShape(to_jolt(boxes[i].min, info.cell_size) + half, JPH::Quat::sIdentity(),
                          new JPH::BoxShape(half, 0.2f * info.cell_size));
    }
    const vxp_pose pose = info.pose;
    JPH::BodyCreationSettings body(compound.Create().Get(),
                                   JPH::RVec3(pose.position.x, pose.position.y, pose.position.z),
                                   JPH::Quat(pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w),
                                   JPH::EMotionType::Dynamic, MOVING);
    body.mFriction = FRICTION;
    return bodies.CreateAndAddBody(body, JPH::EActivation::Activate).IsInvalid() ? 0 : count;
}

double time_scene(vxp_world *world, const vxp_terrain *terrains, size_t count, int ticks, int timed_ticks,
                  double *boxes) {
    JPH::BroadPhaseLayerInterfaceTable layers(2, 2);
    layers.MapObjectToBroadPhaseLayer(STILL, JPH::BroadPhaseLayer(0));
    layers.MapObjectToBroadPhaseLayer(MOVING, JPH::BroadPhaseLayer(1));
    JPH::ObjectLayerPairFilterTable pairs(2);
    pairs.EnableCollision(STILL, MOVING);
    pairs.EnableCollision(MOVING, MOVING);
    const JPH::ObjectVsBroadPhaseLayerFilterTable filter(layers, 2, pairs, 2);
    JPH::PhysicsSystem system;
    system.Init(unsigned(count) + 1, 0, MAX_PAIRS, MAX_PAIRS, layers, filter, pairs);
    JPH::BodyCreationSettings floor(new JPH::BoxShape(JPH::Vec3(50.0f, 0.4f, 50.0f)), JPH::RVec3(0.0f, -0.4f, 0.0f),
                                    JPH::Quat::sIdentity(), JPH::EMotionType::Static, STILL);
    floor.mFriction = FRICTION;
    system.GetBodyInterface().CreateAndAddBody(floor, JPH::EActivation::DontActivate);
    *boxes = 0.0;
    for (size_t i = 0; i < count; i++) {
        const size_t added = add_body(system.GetBodyInterface(), world, terrains[i]);
        if (added == 0) {
            return -1.0;
        }
        *boxes += double(added) / double(count);
    }
    system.OptimizeBroadPhase();
    JPH::TempAllocatorImpl scratch(SCRATCH_BYTES);
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    auto start = std::chrono::steady_clock::now();
    for (int tick = 0; tick < ticks; tick++) {
        if (tick == ticks - timed_ticks) {
            start = std::chrono::steady_clock::now();
        }
        if (system.Update(1.0f / 60.0f, 1, &scratch, &jobs) != JPH::EPhysicsUpdateError::None) {
            return -1.0;
        }
    }
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / timed_ticks;
}

} // namespace

double bench_jolt_time(vxp_world *world, const vxp_terrain *bodies, size_t count, int ticks, int timed_ticks,
                       double *boxes) {
    JPH::RegisterDefaultAllocator();
    JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
    const double ms = time_scene(world, bodies, count, ticks, timed_ticks, boxes);
    JPH::UnregisterTypes();
    JPH::Factory::sInstance = nullptr;
    return ms;
}
