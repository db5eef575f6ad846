/* The layouts of a draw's lights, in two textures.
 *
 * The table has a column for each light that can reach the view, and those that cast shadows come first. Its further
 * rows cull the lights. Space is cut into slabs along x, along y and along z, and each slab has a bit for each light
 * whose box touches it. The lights near a point are those that all three of its slabs have. This serves pixels,
 * vertices and particles alike.
 *
 * The maps hold one over the distance from each light to the first solid cell, by direction. In 3D a light has a square
 * with the octahedral map. In 2D it has a row of angles for each of several origins on its disc. */
#ifndef VXP_SHADERS_LIGHTS_SHARED_H
#define VXP_SHADERS_LIGHTS_SHARED_H

#define MAX_DRAWN_LIGHTS 288

#define LIGHT_PLACE_ROW 0      /* Position and range. */
#define LIGHT_COLOR_ROW 1      /* Colour and radius. */
#define LIGHT_CONE_ROW 2       /* The cone's share is clamp(dot(xyz, the direction from the light) + w). */
#define LIGHT_FIRST_WORD_ROW 3 /* A row for each 32 lights, a column for each slab, and a component for each axis. */
#define LIGHT_WORDS 9
#define LIGHT_SLABS 128

#define LIGHT_MAP_SIDE 64
#define LIGHT_MAPS_A_ROW 16

#define LIGHT_MAP_ANGLES 512
#define LIGHT_MAP_ORIGINS 16

#endif
