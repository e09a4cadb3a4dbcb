#pragma once

#include <gio/gio.h>

static inline void
lw_action_set_enabled (gpointer map, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)),
                               is_enabled);
}
