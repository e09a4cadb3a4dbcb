#pragma once

#include "face/lw-character.h"
#include "io/lw-input.h"

/* Sets what a .mhmat says in @material. Returns the path of its texture as the file gives it, or
 * %NULL if there is none or @input failed. */
char *lw_mhmat_parse (LwInput *input, LwMaterial *material);

/* Reads the material @reference of the file @referrer, and its texture, both from within @root. */
gboolean lw_mhmat_read (const char *reference,
                        const char *referrer,
                        const char *root,
                        LwMaterial *material,
                        GError **error);
