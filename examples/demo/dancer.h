/* A penguin whose dances are baked in memory, from a deformer into a VAT. */
#ifndef DEMO_DANCER_H
#define DEMO_DANCER_H

#include "demo/demo.h"

/* The asset lasts as long as `*recorder`. */
bool demo_bake_dancer(demo_app *demo, vxp_recorder *recorder, vxp_vat_asset *asset);

#endif
