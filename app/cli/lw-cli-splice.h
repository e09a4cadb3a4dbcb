#pragma once

#include "cli/lw-cli-output.h"

/* --splice, and the flags that describe the last one given. */
void lw_cli_splice_add_flags (LwFlags *flags);

/* Replaces @document by one with every splice. Sets @sound to the file that this wrote, if any,
 * even on error; the caller removes it unless the output is written. */
gboolean lw_cli_splice_apply (const LwFlags *flags,
                              const LwCliOutput *output,
                              LwDocument **document,
                              char **sound,
                              LwNotes *notes,
                              GError **error);
