/* voxphys::io, a second library: images, .vox files, meshes and VAT exports, to and from CPU memory.
 *
 * These functions need no world and no GL, so a loading thread may call them. They block on the disk. One that fails
 * leaves its output untouched and its message, which names the file, in `error`. Memory comes from malloc. */
#ifndef VOXPHYS_IO_H
#define VOXPHYS_IO_H

#include "io_file.h"
#include "io_image.h"
#include "io_mesh.h"
#include "io_vat.h"
#include "io_vox.h"

#endif
