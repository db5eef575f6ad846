/* The demo's state, and what a scene is. */
#ifndef DEMO_DEMO_H
#define DEMO_DEMO_H

#include "demo/camera.h"
#include "demo/lights.h"
#include "demo/props.h"
#include "demo/sky.h"
#include "host/context.h"
#include "host/jobs.h"

#include <voxphys/io.h>
#include <voxphys/voxphys.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum demo_quality { DEMO_LOW, DEMO_MEDIUM, DEMO_HIGH } demo_quality;

typedef struct demo_app demo_app;

/* All but `create` may be NULL. The world's objects go with the world, and `demo->scene_state` is freed for the scene.
 */
typedef struct demo_scene {
    const char *name;
    const char *keys;    /* Lines for the overlay. */
    unsigned file_kinds; /* A bit for each vxp_file_kind that it takes. */
    bool is_2d;
    bool (*create)(demo_app *demo);
    void (*update)(demo_app *demo, float seconds); /* Once a frame, before the world steps; not while paused. */
    void (*dress)(demo_app *demo);                 /* Once a frame, also while paused: it adds the lights that move. */
    void (*click)(demo_app *demo, int button, demo_ray ray);
    void (*key)(demo_app *demo, SDL_Keycode key);
    void (*destroy)(demo_app *demo);
} demo_scene;

/* What the command line says about its FILE. */
typedef struct demo_file_options {
    const char *clip; /* Or NULL. */
    int is_z_up;
    vxp_vat_file_desc vat;
} demo_file_options;

enum { DEMO_MAX_POOLS = 4, DEMO_MAX_RESERVED = 16 };

enum {
    DEMO_SOLID_LAYER = 1,    /* The terrain and its pieces, in every scene. */
    DEMO_BACKDROP_LAYER = 2, /* It is drawn, but nothing collides with it and it blocks no light. */
    DEMO_WALKER_LAYER = 4,
    DEMO_AIR_LAYER = 8, /* Forces that move only sprites. */
    DEMO_HIDDEN_LAYER = 16,
    DEMO_HORIZON_LAYER = 32 /* In 2D, a backdrop that is too far away for lamps to reach. */
};

typedef struct demo_place {
    vxp_vec3 center;
    float radius;
} demo_place;

struct demo_app {
    host_context host;
    demo_quality quality;
    uint32_t seed;
    int width, height; /* Of the window or the screenshot. */
    char failure[640]; /* Why the scene has stopped, or "". */

    const demo_scene *scene;
    char file[4096]; /* Or "". */
    vxp_file_kind file_kind;
    demo_file_options file_options; /* Back to their defaults once another file is dropped. */

    /* A scene's own: they start afresh with it, and its `create` fills them in. */
    vxp_world *world;
    host_jobs *jobs;
    void *scene_state;
    vxp_terrain terrain;
    vxp_terrain held; /* The piece that the user carries, or null. */
    float held_distance;
    int throws, blasts;
    int64_t stress_breaks, impact_breaks;
    double start_seconds;               /* That it took to build. */
    float physics_ms, worst_physics_ms; /* For bodies and damage, in the last step and in the slowest. */
    vxp_pool pools[DEMO_MAX_POOLS];
    int pool_count;
    vxp_pool sprites; /* Or null. */
    demo_lights lights;
    demo_place reserved[DEMO_MAX_RESERVED];
    int reserved_count;
    const char *status; /* Static text for the overlay, or NULL. */
    demo_props props;
    demo_camera camera;
    vxp_draw_desc look; /* Its camera and its light are set for each frame. */
    demo_sky day, night;
    bool has_horizon; /* Otherwise the level floats, and the sky goes on below it. */
    uint64_t random_state;
    uint64_t initial_cells, initial_body_cells;
    double time, last_time; /* Game seconds after and before this frame. */
    vxp_renderer renderer;
    vxp_depth_view eye_view, sun_view;

    bool is_playing_itself, is_paused, is_slow, is_night, shows_overlay, shows_timings;
    int mouse_x, mouse_y;
    int frames, clicks, restarts;
};

extern const demo_scene demo_scene_pixels, demo_scene_caves, demo_scene_collapse, demo_scene_motion, demo_scene_city;
extern const demo_scene *const demo_scenes[]; /* Ends with NULL. */

/* Starts a scene, with a file or "". A NULL scene is the first that takes the file. If that fails `failure` says why,
 * and the running scene, if any, goes on. */
bool demo_start(demo_app *demo, const demo_scene *scene, const char *file);
void demo_stop(demo_app *demo);

/* Each notes the first failure, which ends the demo after this frame, and returns whether all is well. */
bool demo_check(demo_app *demo, vxp_result result);
bool demo_fail(demo_app *demo, const char *message);

/* Zeroed, and set as `scene_state`. */
void *demo_allocate_state(demo_app *demo, size_t bytes);

/* Creates a pool that the overlay and the report count. */
vxp_pool demo_add_pool(demo_app *demo, const vxp_pool_desc *desc);

/* Steps the world, and adds its damage and its time to the counts. */
void demo_step(demo_app *demo, double seconds);

/* A steady clock. */
double demo_seconds_now(void);

/* Whether this frame passes `first` seconds, or any whole number of `period`s after it; a period of 0 means once. */
bool demo_is_due(const demo_app *demo, double first, double period);

const demo_sky *demo_sky_now(const demo_app *demo);

/* Seeded by --seed. */
float demo_random(demo_app *demo, float min, float max);

/* The terrains on the solid layer. Free the list with free(). */
vxp_terrain *demo_list_terrains(demo_app *demo, size_t *count);

/* The ray under the pointer, and where a ray first meets the terrain or a piece. */
demo_ray demo_pointer_ray(const demo_app *demo);
bool demo_hit_terrain(demo_app *demo, demo_ray ray, vxp_hit *hit);

#endif
