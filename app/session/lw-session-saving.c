/* Saving, and the draft of what is unsaved. */

#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "session/lw-session-private.h"

static void
on_save_ended (LwKeeper *keeper, const char *path, const char *cause, LwSession *self)
{
  if (cause != NULL)
    g_signal_emit_by_name (self, "failed", _ ("Could Not Save"), cause);
  else
    g_signal_emit_by_name (self, "file-used", path);

  if (keeper != self->keeper)
    return;

  g_signal_emit_by_name (self, "changed");
  g_signal_emit_by_name (self, "save-ended", cause == NULL);
}

static void
on_draft_failed (LwSession *self, const char *cause)
{
  g_signal_emit_by_name (self, "draft-failed", cause);
}

static void
on_draft_left (LwSession *self)
{
  g_signal_emit_by_name (self, "draft-left");
}

void
_lw_session_start_keeping (LwSession *self, LwDraft *draft)
{
  self->keeper = lw_keeper_new (draft);

  g_signal_connect_object (self->keeper, "save-ended", G_CALLBACK (on_save_ended), self, 0);
  g_signal_connect_object (self->keeper, "draft-failed", G_CALLBACK (on_draft_failed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->keeper, "draft-left", G_CALLBACK (on_draft_left), self,
                           G_CONNECT_SWAPPED);
}

static gboolean
is_imported_file (LwSession *self, const char *path)
{
  const GPtrArray *sources = self->origin->inputs->sources;
  const char *sound = self->document->sound_path;

  for (guint i = 0; i < sources->len; i++)
    {
      const LwSource *source = sources->pdata[i];

      if (source->format != &lw_format_project && lw_path_is_same_file (source->path, path))
        return TRUE;
    }

  return sound != NULL && lw_path_is_same_file (sound, path);
}

void
lw_session_save (LwSession *self, const char *path)
{
  g_autofree char *whole = g_canonicalize_filename (path, NULL);

  g_return_if_fail (self->document != NULL);

  if (is_imported_file (self, whole))
    {
      on_save_ended (self->keeper, whole,
                     _ ("a project cannot take the place of a file that it was made from"), self);
      return;
    }

  /* So that Undo can come back to exactly what was saved. */
  lw_history_seal (self->history);
  lw_keeper_save (self->keeper, whole);
}

void
lw_session_discard (LwSession *self)
{
  if (self->keeper != NULL)
    lw_keeper_discard (self->keeper);
}

void
lw_session_mark_unsaved (LwSession *self)
{
  lw_keeper_mark_unsaved (self->keeper);
  g_signal_emit_by_name (self, "changed");
}

gboolean
lw_session_is_modified (LwSession *self)
{
  return self->keeper != NULL && lw_keeper_is_modified (self->keeper);
}

gboolean
lw_session_is_saving (LwSession *self)
{
  return self->keeper != NULL && lw_keeper_is_saving (self->keeper);
}

const char *
lw_session_get_project_path (LwSession *self)
{
  return self->keeper != NULL ? lw_keeper_get_project_path (self->keeper) : NULL;
}

const char *
lw_session_get_path (LwSession *self)
{
  return self->keeper != NULL ? lw_keeper_get_path (self->keeper) : NULL;
}

char *
lw_session_dup_name (LwSession *self)
{
  return self->keeper != NULL ? lw_keeper_dup_name (self->keeper) : NULL;
}

void
lw_session_set_export (LwSession *self, const char *id, const LwSettings *settings)
{
  lw_keeper_set_export (self->keeper, id, settings);
  g_signal_emit_by_name (self, "changed");
}

const LwSettings *
lw_session_get_export (LwSession *self, const char *id)
{
  return lw_keeper_get_export (self->keeper, id);
}
