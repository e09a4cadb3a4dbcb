#pragma once

#include "lw-preferences.h"

/* Resets every preference, since the memory backend carries them from one test to the next. */
static inline void
lw_forget_preferences (void)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_auto (GStrv) keys = NULL;

  g_object_get (lw_preferences_get (), "settings-schema", &schema, NULL);
  keys = g_settings_schema_list_keys (schema);
  for (char **key = keys; *key != NULL; key++)
    g_settings_reset (lw_preferences_get (), *key);
}
