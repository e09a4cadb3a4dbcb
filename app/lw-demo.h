#pragma once

#include <glib.h>

/* The settings that the demo opens with, as NAME=VALUE. Ends with %NULL. */
extern const char *const lw_demo_recipe[];

/* Copies the built-in demo to the user's cache, so that it opens as any files do, and returns
 * their paths. */
char **lw_demo_unpack (GError **error);
gboolean lw_demo_owns (const char *path);
