/* A terrain as a Bullet body: a compound of its merged boxes, with its mass and inertia. */
#ifndef EXAMPLES_BULLET_VOXEL_BODY_HPP
#define EXAMPLES_BULLET_VOXEL_BODY_HPP

#include <voxphys/voxphys.h>

#include <btBulletDynamicsCommon.h>

#include <memory>
#include <vector>

/* Throws the library's message if the call failed. */
void check(vxp_world *world, vxp_result result);

inline btVector3 to_bullet(vxp_vec3 value) {
    return {value.x, value.y, value.z};
}

inline vxp_vec3 to_voxphys(const btVector3 &value) {
    return {value.x(), value.y(), value.z()};
}

class VoxelBody {
  public:
    /* The terrain must have cells. The body is in `physics` for as long as it exists. */
    VoxelBody(vxp_world *world, vxp_terrain terrain, bool is_static, btDynamicsWorld &physics);
    VoxelBody(const VoxelBody &) = delete;
    VoxelBody &operator=(const VoxelBody &) = delete;
    ~VoxelBody();

    /* Makes it move as its cells did while they were part of `source`. */
    void inherit_motion(const VoxelBody &source);

    /* Where the terrain must stand to be where the body is. */
    vxp_pose terrain_pose() const;

    const vxp_terrain terrain;
    std::unique_ptr<btRigidBody> body;

  private:
    btDynamicsWorld &physics;
    /* Bullet puts a body's frame at its centre of mass, along its principal axes. This is that frame in the terrain's.
     */
    btTransform frame;
    std::vector<std::unique_ptr<btBoxShape>> boxes;
    btCompoundShape shape;
};

#endif
