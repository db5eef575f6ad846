/* voxphys::io is a second library. It reads and writes images, .vox files, meshes and VAT exports, using CPU memory.
 *
 * Except for vxp_vox_scene_create_level(), these functions need no world and no GL, so a loading thread may call them.
 * They wait for the disk. A function that fails leaves its output unchanged, and writes a message that names the file
 * to `error`. Memory comes from malloc.
 *
 * Do not load meshes, images or EXR files from untrusted sources. Only the .vox reader is written for untrusted
 * input. */
#ifndef VOXPHYS_IO_H
#define VOXPHYS_IO_H

#include "io_file.h"
#include "io_image.h"
#include "io_mesh.h"
#include "io_vat.h"
#include "io_vox.h"

#endif
