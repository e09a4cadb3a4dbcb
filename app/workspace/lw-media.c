#include "workspace/lw-media.h"

#include "audio/lw-decode.h"
#include "io/lw-path.h"

LwMedia *
lw_media_load (LwMediaKind kind, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwMedia) self = g_atomic_rc_box_new (LwMedia);

  /* The stamp comes first, so that a change during the reading shows as one. */
  *self = (LwMedia){ g_strdup (path), lw_path_dup_stamp (path) };
  if (kind == LW_MEDIA_SOUND)
    self->sound = lw_sound_load (path, cancellable, error);
  else
    self->model = lw_character_asset_load (path, cancellable, error);
  if (self->model != NULL)
    self->character = self->model->character;

  return self->sound != NULL || self->character != NULL ? g_steal_pointer (&self) : NULL;
}

LwMedia *
lw_media_ref (const LwMedia *self)
{
  return self != NULL ? g_atomic_rc_box_acquire ((LwMedia *) self) : NULL;
}

gboolean
lw_media_is_at (const LwMedia *self, const char *path)
{
  return self != NULL && g_strcmp0 (self->path, path) == 0;
}

static void
clear_media (gpointer data)
{
  LwMedia *self = data;

  g_free (self->path);
  g_free (self->stamp);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->model, lw_character_asset_unref);
}

void
lw_media_unref (LwMedia *self)
{
  g_atomic_rc_box_release_full (self, clear_media);
}
