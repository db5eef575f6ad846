/* The user's file as data for a VAT player. */
#ifndef DEMO_ANIMATION_H
#define DEMO_ANIMATION_H

#include "demo/demo.h"

/* A VAT export, or up to `max_clips` clips of a mesh file: the one that --clip names, or else those that loop well. */
bool demo_load_animation(demo_app *demo, uint32_t max_clips, vxp_vat_file *file);

void demo_print_warnings(const vxp_warnings *warnings);

#endif
