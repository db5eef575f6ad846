/* libvoxphys: GPU destruction physics for C games. base.h has the conventions. The file loaders are separate, in
 * io.h. */
#ifndef VOXPHYS_H
#define VOXPHYS_H

#include "base.h"
#include "body.h"
#include "camera.h"
#include "damage.h"
#include "deform.h"
#include "depth.h"
#include "draw.h"
#include "dust.h"
#include "edit.h"
#include "emit.h"
#include "field.h"
#include "launch.h"
#include "light.h"
#include "material.h"
#include "mesh.h"
#include "mover.h"
#include "pool.h"
#include "push.h"
#include "query.h"
#include "recorder.h"
#include "report.h"
#include "shapes.h"
#include "snapshot.h"
#include "terrain.h"
#include "vat.h"
#include "voxels.h"
#include "world.h"

#endif
