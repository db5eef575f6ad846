#include "voxel_body.hpp"

#include <stdexcept>

void check(vxp_world *world, vxp_result result) {
    if (result != VXP_OK) {
        throw std::runtime_error(vxp_world_error(world));
    }
}

static btVector3 to_bullet(vxp_ivec3 value) {
    return {btScalar(value.x), btScalar(value.y), btScalar(value.z)};
}

VoxelBody::VoxelBody(vxp_world *world, vxp_terrain terrain, bool is_static, btDynamicsWorld &physics)
    : terrain(terrain), physics(physics) {
    vxp_terrain_info info;
    vxp_mass mass;
    const vxp_region *regions;
    size_t count;
    check(world, vxp_terrain_get_info(world, terrain, &info));
    check(world, vxp_terrain_get_mass(world, terrain, nullptr, &mass));
    check(world, vxp_terrain_get_boxes(world, terrain, nullptr, &regions, &count));

    const float *tensor = mass.inertia;
    btMatrix3x3 inertia(tensor[0], tensor[1], tensor[2], tensor[3], tensor[4], tensor[5], tensor[6], tensor[7],
                        tensor[8]);
    inertia.diagonalize(frame.getBasis(), 1.0e-5f, 20);
    frame.setOrigin(to_bullet(mass.center));

    for (size_t i = 0; i < count; i++) {
        const btVector3 half = to_bullet(regions[i].size) * info.cell_size / 2;
        const btVector3 center = to_bullet(regions[i].min) * info.cell_size + half;
        boxes.push_back(std::make_unique<btBoxShape>(half));
        boxes.back()->setMargin(info.cell_size / 10);
        shape.addChildShape(frame.inverse() * btTransform(btQuaternion::getIdentity(), center), boxes.back().get());
    }

    const vxp_quat turn = info.pose.rotation;
    btRigidBody::btRigidBodyConstructionInfo settings(is_static ? 0 : mass.mass, nullptr, &shape,
                                                      {inertia[0][0], inertia[1][1], inertia[2][2]});
    settings.m_startWorldTransform =
        btTransform({turn.x, turn.y, turn.z, turn.w}, to_bullet(info.pose.position)) * frame;
    settings.m_friction = 0.8f;
    body = std::make_unique<btRigidBody>(settings);
    physics.addRigidBody(body.get());
}

VoxelBody::~VoxelBody() {
    physics.removeRigidBody(body.get());
}

void VoxelBody::inherit_motion(const VoxelBody &source) {
    const btVector3 arm = body->getCenterOfMassPosition() - source.body->getCenterOfMassPosition();
    body->setLinearVelocity(source.body->getVelocityInLocalPoint(arm));
    body->setAngularVelocity(source.body->getAngularVelocity());
}

vxp_pose VoxelBody::terrain_pose() const {
    const btTransform pose = body->getWorldTransform() * frame.inverse();
    const btQuaternion turn = pose.getRotation();
    return {to_voxphys(pose.getOrigin()), {turn.x(), turn.y(), turn.z(), turn.w()}};
}
