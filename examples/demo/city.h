/* The level of the scene `city`: its materials, and the parts that are painted into each tile of the map. */
#ifndef DEMO_CITY_H
#define DEMO_CITY_H

#include "demo/builder.h"

#define CITY_TILE 12.8f /* The side of a lot, and the width of a street with its pavements. */
#define CITY_KERB 0.2f  /* The height of pavements and ground floors above the road. */
#define CITY_STOREY 3.0f
#define CITY_HOTEL_HALF 4.0f /* The hotel stands in the tile at (-1, -1). */

enum {
    CITY_BRICK = 16,
    CITY_CONCRETE,
    CITY_WOOD,
    CITY_JOISTS, /* Wooden floors, which part as easily as the walls around them. */
    CITY_STEEL,
    CITY_SHEET, /* Thin metal, which is mostly air at this cell size. */
    CITY_GLASS,
    CITY_LIT_GLASS,
    CITY_BULB,
    CITY_LEAVES,
    CITY_GROUND
};

/* Windows and bulbs glow only at night. */
bool city_set_materials(demo_app *demo, bool is_night);

/* Each makes the demo's terrain, its lamps and its loose props, and stands the camera's walker at the start. */
bool city_generate(demo_app *demo);
bool city_load(demo_app *demo, const char *path);

/* A coarse terrain of water and far towers around the square from -`half` to `half`. Nothing collides with it. */
bool city_add_skyline(demo_app *demo, float half);

/* A tile is painted around the origin, and `center` is where that goes in the world. */
typedef struct city_tile {
    demo_app *demo;
    demo_builder builder;
    vxp_vec3 center;
    bool is_fine; /* Its cells are small enough for window bars and letters. */
} city_tile;

/* An upright plane, `distance` from the tile's middle, that faces +z, +x, -z or -x for a `side` of 0 to 3. Seen from
 * the front, it reaches `half` to the left and to the right. */
typedef struct city_face {
    const city_tile *tile;
    int side;
    float distance, half;
} city_face;

/* `along` runs to the right from the face's middle, and `out` towards the viewer. A box grows to whole cells. */
vxp_vec3 city_point(city_face face, float along, float height, float out);
void city_box(city_face face, float left, float right, float low, float high, float back, float front,
              demo_paint paint);

/* Capital letters that are 0.5 m high, centred on the face. Coarse tiles get none. */
void city_write(city_face face, const char *text, float low, float out, demo_paint paint);

/* One of `count` choices. */
size_t city_pick(const city_tile *tile, size_t count);
#define CITY_PICK(tile, array) ((array)[city_pick(tile, COUNT_OF(array))])

typedef enum city_style { CITY_TENEMENT, CITY_TOWNHOUSE, CITY_FLATS, CITY_OFFICE, CITY_COTTAGE } city_style;

typedef struct city_building {
    city_style style;
    int storeys;
    int front;           /* The side with the entrance. */
    unsigned shop_sides; /* A bit for each side that is on a street. */
    float half;          /* Of its width. */
    uint32_t color;      /* Of its walls, or 0 for any. */
    const char *sign;    /* Or NULL for any. */
} city_building;

#define CITY_ROOF_ROOM 4.6f /* What stands on a roof is at most this high. */
void city_build(const city_tile *tile, const city_building *building);

/* Parts of buildings. `floor` and `roof` are the heights of their upper surfaces. */
demo_paint city_glass(const city_tile *tile);
void city_build_shop(city_face face, const char *sign);
void city_build_fire_escape(city_face face, int storeys);
void city_build_flat_roof(const city_tile *tile, float half, float roof, bool has_water_tank);

#define CITY_STREET_ROOM 7.2f /* Lamps and trees are at most this high. */
void city_build_street(const city_tile *tile, int side, bool has_trees);
void city_build_crossing(const city_tile *tile);
void city_build_pavement(const city_tile *tile);
void city_build_park(const city_tile *tile, bool has_trees);
void city_build_car_park(const city_tile *tile);

typedef enum city_prop { CITY_CAR, CITY_CRATE, CITY_BARREL, CITY_BENCH, CITY_CONE } city_prop;

/* A rigid body that stands on `foot` in the tile, turned by `turn` radians about the vertical. */
void city_add_prop(const city_tile *tile, city_prop kind, vxp_vec3 foot, float turn);

#endif
