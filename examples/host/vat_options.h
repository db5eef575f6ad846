/* The command-line overrides for a VAT export, which the tool and the demo share. */
#ifndef HOST_VAT_OPTIONS_H
#define HOST_VAT_OPTIONS_H

#include "host/arguments.h"

#include <voxphys/io_vat.h>

/* As host_parse_arguments(), with the overrides after the command's own options. `desc` starts as the default one. */
host_parsed host_parse_with_vat_overrides(const host_command *command, int argc, char *const *argv,
                                          vxp_vat_file_desc *desc);

/* Whether the overrides say that a mesh or an image is part of a VAT export. */
bool host_names_vat_export(const vxp_vat_file_desc *desc);

#endif
