#pragma once

#include <gio/gio.h>

/* What is kept between runs: the keys of org.lipwright.Lipwright.gschema.xml. Do not unref it. */
GSettings *lw_preferences_get (void);
