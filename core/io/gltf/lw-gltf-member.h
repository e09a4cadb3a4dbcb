#pragma once

#include "io/lw-json.h"

/* The members of glTF's objects that need nothing else of the file. */

/* A member that is a count or an offset, and so a whole number. The second allows none, for 0. */
guint lw_gltf_read_size (const LwJson *owner, const char *name);
guint lw_gltf_read_size_or_zero (const LwJson *owner, const char *name);

/* Which of the %NULL-ended @words a member is. If absent it is the first. */
guint lw_gltf_read_choice (const LwJson *owner, const char *name, const char *const *words);
