#pragma once

#include <glib.h>

/* The sprites that a clip can show. Their ids cannot be invented: Unity keeps them in the .meta
 * file beside each image. */
typedef struct
{
  GPtrArray *names;      /* one or more */
  GPtrArray *references; /* one for each name */
} LwUnitySprites;

/* Reads the sheet that the .meta at @path describes. If that is a single sprite, so are the other
 * mouths, and all the single sprites in its folder are read. */
gboolean lw_unity_sprites_init (LwUnitySprites *self, const char *path, GError **error);
void lw_unity_sprites_clear (LwUnitySprites *self);

/* How a clip refers to the sprite at @index: {fileID: …, guid: …, type: 3}. */
const char *lw_unity_sprites_get_reference (const LwUnitySprites *self, guint index);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwUnitySprites, lw_unity_sprites_clear)
