#pragma once

#include <glib.h>

/* The classes of the components that a clip moves. */
typedef enum
{
  LW_UNITY_TRANSFORM = 4,
  LW_UNITY_ANIMATOR = 95,
  LW_UNITY_SKINNED_MESH = 137,
  LW_UNITY_SPRITE_RENDERER = 212,
} LwUnityClass;

/* Appends "@before@text" and a line break. Whatever YAML might not take as text is quoted. */
void lw_unity_append_text (GString *out, const char *before, const char *text);

/* Appends the name of one of the clip's lists, which is closed at once if its @length is 0. */
void lw_unity_begin_list (GString *out, const char *name, guint length);
