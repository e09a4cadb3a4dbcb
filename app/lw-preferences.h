#pragma once

#include <gio/gio.h>

/* What is kept between runs: the keys of org.lipwright.Lipwright.gschema.xml. Do not unref it. */
GSettings *lw_preferences_get (void);

/* Every data root that exists, in the order in which they are searched: those that are found by
 * themselves, then those of the key "data-roots". */
char **lw_preferences_dup_data_roots (void);

/* Takes @root out of the user's own data folders, and puts it last if it @stays. */
void lw_preferences_place_data_root (const char *root, gboolean stays);
