#pragma once

#include <gio/gio.h>

#include "model/lw-settings.h"

/* What is kept between runs: the keys of org.lipwright.Lipwright.gschema.xml. Do not unref it. */
GSettings *lw_preferences_get (void);

/* Every data root that exists, in the order in which they are searched: those that are found by
 * themselves, then those of the key "data-roots". */
char **lw_preferences_dup_data_roots (void);

/* Takes @root out of the user's own data folders, and puts it last if it @stays. */
void lw_preferences_place_data_root (const char *root, gboolean stays);

/* These carry the "language" of @speech, which has lw_speech_options, from one job to the next. */
void lw_preferences_recall_language (LwSettings *speech);
void lw_preferences_remember_language (const LwSettings *speech);
