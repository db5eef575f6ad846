/* The world: the owner of all objects, their materials, and the fixed tick. */
#ifndef VOXPHYS_WORLD_H
#define VOXPHYS_WORLD_H

#include "base.h"

/* SDL_GL_GetProcAddress or glfwGetProcAddress, cast to vxp_gl_loader. wglGetProcAddress alone is not enough. */
typedef void (*vxp_gl_function)(void);
typedef vxp_gl_function (*vxp_gl_loader)(const char *name);

typedef enum vxp_log_level { VXP_LOG_WARNING = 1, VXP_LOG_ERROR = 2 } vxp_log_level;

typedef void vxp_task(void *context, uint32_t index);

typedef struct vxp_world_desc {
    uint32_t cookie;
    /* Loads GL from the current context, 4.3 or later. Default NULL: a world without GL, in which terrain, edits,
     * queries, the mover, bodies, damage and saves all work. */
    vxp_gl_loader gl_loader;
    float tick_rate;    /* Ticks per second, 1 to 10,000. Default 60. */
    uint32_t max_ticks; /* The maximum number of ticks in one step. Further time is dropped. Default 16. */
    vxp_vec3 gravity;   /* Units per second squared. Default (0, -9.81, 0). */
    uint32_t seed;      /* The seed of all randomness in debris. Default 1. */
    bool portable;      /* Use no extension, and stay within GL 4.3's guaranteed limits. Default false. */
    bool restore_state; /* Restore all GL state that a call has changed. Default true. */
    bool profile;       /* Measure the GPU passes for vxp_world_get_timings(). Default false. */
    /* Receives every error and warning. Default NULL. */
    void (*log)(void *user, vxp_log_level level, const char *message);
    /* Set both hooks or neither. Memory is aligned as malloc's is; `allocate` may return NULL. Default: malloc and
     * free. */
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    void *user; /* Passed to the hooks. */
    /* Lets the rigid-body solver use the host's threads. The hook must call `task(context, index)` once for each index
     * below `count`, in any order and on any threads, and return when all calls have returned. Results do not depend on
     * the order or the threads. Tasks call no other hook. Default NULL: the calling thread does all the work. */
    void (*parallel_for)(void *user, vxp_task *task, void *context, uint32_t count);
    /* These apply between a body and anything that it touches. Each value is multiplied by the factors of both
     * materials. */
    float body_friction;    /* Coulomb's coefficient, 0 to 100. Default 0.6. */
    float body_restitution; /* 0 to 1. Default 0.1. */
    float impact_speed; /* A body that hits something faster than this makes an event. Units per second; default 2. */
    /* If there are more bodies than this, pieces are removed, starting with the smallest sleeping pieces. Bodies that
     * the host created count towards the limit, but it never removes them. Default 4,096. */
    uint32_t max_bodies;
    /* A body that leaves this box entirely is removed. Default: 1e9 from the origin in every direction. */
    vxp_vec3 body_bounds_min, body_bounds_max;
    /* Put each pass in a GL debug group, for tools such as RenderDoc. GL objects always have labels. Default false. */
    bool debug_groups;
    /* The maximum work that a tick spends on stress (see damage.h). It must be at least 1,000. It is a count, so
     * results do not depend on the machine. One unit takes a desktop processor about a nanosecond. Default
     * 1,400,000. */
    uint32_t stress_work;
    /* A steady clock in seconds, for vxp_world_get_cpu_timings(). It changes no result. Default NULL: no timings. */
    double (*read_clock)(void *user);
    /* For a profiler such as Tracy. Set both hooks or neither. They enclose each stage of vxp_cpu_timings, on the
     * calling thread, and stages nest. `name` is static text, such as "voxphys: solver". Default NULL. */
    void (*begin_stage)(void *user, const char *name);
    void (*end_stage)(void *user);
} vxp_world_desc;

typedef struct vxp_world_info {
    uint64_t tick;    /* Ticks run so far. */
    float tick_time;  /* Seconds per tick. */
    float blend;      /* 0 to 1: the interpolation factor for drawing between the last two ticks. */
    size_t cpu_bytes; /* The CPU memory of the world and its objects. */
    size_t gpu_bytes; /* The size of their GL buffers and textures. */
    bool has_gpu;     /* False without a loader, and once the context is lost. */
    /* How often the GPU's copy of the terrains has failed to grow because memory ran out. Pictures and debris then see
     * whole bricks in place of the cells, or miss a terrain, until a later attempt succeeds. The cells themselves are
     * not affected. */
    uint64_t atlas_overflows;
} vxp_world_info;

/* GPU milliseconds by pass, between two recent calls of vxp_world_step(). They arrive a few frames late. */
typedef struct vxp_timings {
    float field, depth, deform, vat, voxelize, emit, debris, contacts, shadows, draw_terrain, draw_cubes, resolve;
    float lights; /* The lighting of a renderer that has lights, with all of its shadow rays. */
    float sprites;
} vxp_timings;

/* Milliseconds on the calling thread by stage, from the end of one vxp_world_step() to the end of the next. A stage's
 * time includes that of the stages inside it. */
typedef struct vxp_cpu_timings {
    float step;     /* All of vxp_world_step(). */
    float bodies;   /* Inside `step`: rigid bodies. */
    float contacts; /* Inside `bodies`: finding contacts. */
    float solver;   /* Inside `bodies`: solving contacts. */
    float damage;   /* Inside `step`: stress, impacts, and the edits that they cause. */
    float debris;   /* Inside `step`: the GL commands for the ticks of all pools. */
    float edits;    /* Edits and explosions, with the search for loose pieces: the host's, and those of `damage`. */
    float uploads;  /* Copying changed terrain to the GPU, inside whichever call needs it first. */
    float draw;     /* The GL commands of vxp_renderer_draw(). */
} vxp_cpu_timings;

VXP_API vxp_world_desc vxp_world_desc_default(void);

/* The caller owns `*world` until vxp_world_destroy(). */
VXP_API vxp_result vxp_world_create(const vxp_world_desc *desc, vxp_world **world, vxp_error *error);

/* Destroys the world and all its objects. NULL is allowed. */
VXP_API void vxp_world_destroy(vxp_world *world);

/* Returns the message of the last failed call, or "". It is valid until the next failure. */
VXP_API const char *vxp_world_error(const vxp_world *world);

/* Optional: create a level's objects between these two calls, and the driver can compile all their shaders at the same
 * time. Every call works as usual between them, but it waits only for the shaders that it runs. The second call waits
 * for all the others, and also for those of sprites if a pool has a sprite style. If the driver refuses a shader, that
 * call and every later call that needs the GPU return VXP_ERROR_SHADER. Both do nothing in a world without a GPU. */
VXP_API vxp_result vxp_world_begin_loading(vxp_world *world);
VXP_API vxp_result vxp_world_end_loading(vxp_world *world);

/* Advances the world by `seconds` of game time. It runs the whole ticks that fit, and keeps the remaining time for the
 * next step. */
VXP_API vxp_result vxp_world_step(vxp_world *world, double seconds);

/* Sends queued edits, emissions and blasts to the GPU now. Steps, draws and reads do this automatically. */
VXP_API vxp_result vxp_world_flush(vxp_world *world);

/* Units per second squared. Wakes all debris and all bodies. */
VXP_API vxp_result vxp_world_set_gravity(vxp_world *world, vxp_vec3 gravity);

VXP_API vxp_result vxp_world_get_info(vxp_world *world, vxp_world_info *info);

/* Needs `profile` in the world's desc. All zero until the first frame's times have arrived. */
VXP_API vxp_result vxp_world_get_timings(vxp_world *world, vxp_timings *timings);

/* Needs `read_clock` in the world's desc, but no GPU. All zero until the first step has ended. */
VXP_API vxp_result vxp_world_get_cpu_timings(vxp_world *world, vxp_cpu_timings *timings);

/* Tells the world that its context is gone. The world makes no GL call from then on. Terrain can still be edited,
 * queried and saved, objects can be destroyed, and calls that need the GPU return VXP_ERROR_NO_GPU. */
VXP_API vxp_result vxp_world_lose_context(vxp_world *world);

#endif
