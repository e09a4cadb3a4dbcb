#pragma once

#include <glib.h>

/* Letter case tells no speakers apart, and nor does the way in which an accent is encoded. */

/* Text that is equal for all the ways to write one speaker's @name. */
char *lw_speaker_dup_key (const char *name);

gboolean lw_speaker_names_match (const char *name, const char *other);
