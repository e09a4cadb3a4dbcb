#pragma once

#include <glib.h>

/* A data root is a folder laid out as MakeHuman's and MPFB's are, with expressions/, targets/ and
 * the like in it. Of several roots, the first that has a thing wins. */

/* The roots that exist, as absolute paths, each once: our own folder, MPFB's data, MakeHuman's user
 * data, MPFB's user data, and then @added, which is nullable. A newer Blender precedes an older. */
char **lw_data_roots_find (const char *const *added);

/* Our own root, where expressions are saved. It need not exist yet. */
char *lw_data_roots_dup_own (void);
