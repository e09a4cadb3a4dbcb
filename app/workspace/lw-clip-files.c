/* The files behind a clip: taking them in, saving, and noticing other programs' changes. */

#include "workspace/lw-clip-private.h"

#include "io/lw-path.h"
#include "model/lw-i18n.h"

/* Taking in files */

LwOpeningBase
lw_clip_get_opening_base (LwClip *self)
{
  return (LwOpeningBase){ self->sources->inputs, self->document,
                          (LwMedia *) lw_media_link_get_media (self->sound_link),
                          (LwMedia *) lw_media_link_get_media (self->character_link) };
}

static void
sources_free (gpointer data)
{
  LwClipSources *self = data;

  lw_inputs_free (self->inputs);
  g_ptr_array_unref (self->notes);
  g_clear_pointer (&self->imported, lw_document_unref);
  g_free (self);
}

/* Takes @inputs and @notes. */
void
lw_clip_attach_sources (LwClip *self, LwInputs *inputs, LwNotes *notes, gboolean is_imported)
{
  LwClipSources *sources = g_new (LwClipSources, 1);

  *sources = (LwClipSources){
    inputs, notes, is_imported ? lw_document_ref (lw_history_get_document (self->history)) : NULL
  };
  lw_history_attach (self->history, sources, sources_free);
}

/* Gives the history's present step the files and the bake of @opening. */
void
lw_clip_install (LwClip *self, LwOpening *opening, gboolean is_imported)
{
  const LwDocument *document = lw_history_get_document (self->history);
  const LwSource *project = lw_inputs_find_project (opening->base.inputs);

  /* A project that came with other files is still the one to save to, but lacks them so far. */
  if (project != NULL && (opening->kind == LW_OPENING_OPEN || opening->kind == LW_OPENING_REVERT))
    lw_document_saver_set_project (
      self->saver, project->path, &opening->version,
      opening->drop->tracks[1] == NULL && lw_look_is_empty (&opening->look) ? document : NULL);

  lw_clip_attach_sources (self, g_steal_pointer (&opening->base.inputs),
                          g_steal_pointer (&opening->notes), is_imported);
  lw_clip_follow_history (self, LW_CLIP_NEW_STEP, opening->base.sound,
                          opening->look.character != NULL ? opening->look.character
                                                          : opening->base.character);

  for (char **path = opening->drop->tracks; *path != NULL; path++)
    lw_watch_accept (self->watch, *path);
}

static void
take_tracks (LwClip *self, LwOpening *opening)
{
  g_autoptr (LwDocument) document = opening->kind == LW_OPENING_REREAD
                                      ? lw_clip_dup_unspliced (self, opening)
                                      : lw_opening_dup_document (opening, self->document);
  g_autofree char *label = lw_opening_dup_label (opening);
  gboolean replaces_edits = opening->kind == LW_OPENING_REVERT
                              ? lw_document_saver_has_unsaved_edits (self->saver)
                              : opening->replaces_edits;

  /* Whoever meant to begin the next line would otherwise save it over this one. */
  gboolean replaces_sound = opening->kind == LW_OPENING_ADD && self->sound != NULL
                            && self->document->voices->len + self->document->channels->len > 0
                            && g_strcmp0 (self->sound->path, document->sound_path) != 0;

  /* Files that were only brought together can be opened together again: there is nothing to save.
   * A reader's option would be forgotten. */
  gboolean is_imported = self->document == self->sources->imported && opening->option == NULL;

  lw_history_push (self->history, document, label, NULL);
  lw_baker_adopt (self->baker, g_steal_pointer (&opening->bake));
  lw_clip_install (self, opening, is_imported);
  g_signal_emit_by_name (self, "baked");

  if (replaces_edits)
    lw_clip_hint (self, _ ("The file replaced some of your edits. Undo brings them back."), FALSE);
  else if (replaces_sound)
    lw_clip_hint (
      self,
      _ (
        "This track has a new sound. To begin another line instead, undo and choose File ▸ Close."),
      FALSE);
}

static void
take_sound (LwClip *self, const LwMedia *sound)
{
  g_autoptr (LwDocument) document = lw_document_copy (self->document);

  if (g_strcmp0 (document->sound_path, sound->path) == 0)
    {
      lw_media_link_set_path (self->sound_link, sound->path, sound);
      return;
    }

  g_free (document->sound_path);
  g_clear_pointer (&document->sound_name, g_free);
  document->sound_path = g_strdup (sound->path);
  lw_clip_push (self, document, _ ("Relink the Sound"), NULL, sound, NULL);
}

static void
take_look (LwClip *self, const LwLook *look)
{
  g_autoptr (LwDocument) document = lw_document_copy (self->document);

  if (lw_look_apply (look, document) || look->character != NULL)
    lw_clip_push (self, document,
                  look->character != NULL ? _ ("Use a Character") : _ ("Use My Own Mouths"), NULL,
                  NULL, look->character);

  /* The folder in use may have other drawings by now. */
  else
    g_signal_emit_by_name (self, "mouths-renewed");
}

void
lw_clip_take_opening (LwClip *self, LwOpening *opening)
{
  if (opening->kind == LW_OPENING_RELINK)
    take_sound (self, opening->base.sound);
  if (opening->bake != NULL)
    take_tracks (self, opening);
  if (!lw_look_is_empty (&opening->look))
    take_look (self, &opening->look);
}

/* As a line */

gboolean
lw_clip_is_line (LwClip *self)
{
  return self->is_line;
}

LwHistory *
lw_clip_steal_history (LwClip *self)
{
  LwHistory *history = self->history;

  /* A dialog may outlast its clip, and still read it. */
  self->history = lw_history_new (self->document);
  lw_clip_attach_sources (self, lw_inputs_copy (self->sources->inputs), lw_notes_new (), FALSE);
  self->sources = lw_history_get_attachment (self->history);
  lw_history_seal (history);

  return history;
}

void
lw_clip_rewrite_history (LwClip *self, void (*func) (LwHistory *, gpointer), gpointer data)
{
  func (self->history, data);
  if (lw_history_get_document (self->history) != self->document)
    lw_clip_follow_history (self, LW_CLIP_NO_STEP, NULL, NULL);
}

void
lw_clip_mark_step (LwClip *self, guint mark)
{
  lw_history_set_mark (self->history, mark);
}

/* Saving, and other programs' changes */

static gboolean
is_imported_file (LwClip *self, const char *path)
{
  const GPtrArray *sources = self->sources->inputs->sources;
  const char *sound = self->document->sound_path;

  for (guint i = 0; i < sources->len; i++)
    {
      const LwSource *source = sources->pdata[i];

      if (source->format != &lw_format_project && lw_path_is_same_file (source->path, path))
        return TRUE;
    }

  return sound != NULL && lw_path_is_same_file (sound, path);
}

gboolean
lw_clip_save (LwClip *self, const char *path, gboolean replaces)
{
  g_autofree char *whole = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;

  if (self->is_closed)
    return FALSE;

  if (whole != NULL && is_imported_file (self, whole))
    {
      g_signal_emit_by_name (self, "failed", _ ("Could Not Save"),
                             _ ("a project cannot take the place of a file that it was made from"));
      return FALSE;
    }

  /* So that Undo can come back to exactly what was saved. */
  lw_history_seal (self->history);
  lw_document_saver_save (self->saver, whole, replaces);
  return TRUE;
}

char **
lw_clip_dup_files (LwClip *self, gboolean only_changed)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_auto (GStrv) changed = lw_watch_dup_changed (self->watch);
  const GPtrArray *sources = self->sources->inputs->sources;
  const char *project = lw_document_saver_get_project_path (self->saver);
  gboolean is_other =
    lw_document_saver_get_project_state (self->saver) == LW_FILE_OTHER
    && (!self->ignores_project || g_strv_contains ((const char *const *) changed, project));

  if (project != NULL && (!only_changed || is_other))
    g_strv_builder_add (paths, project);

  for (guint i = 0; i < sources->len; i++)
    {
      const LwSource *source = sources->pdata[i];

      if (source->format != &lw_format_project
          && (!only_changed || g_strv_contains ((const char *const *) changed, source->path)))
        g_strv_builder_add (paths, source->path);
    }

  return g_strv_builder_end (paths);
}

void
lw_clip_watch_files (LwClip *self)
{
  g_auto (GStrv) paths = lw_clip_dup_files (self, FALSE);

  lw_watch_set_paths (self->watch, (const char *const *) paths);
}

void
lw_clip_ignore_changes (LwClip *self)
{
  self->ignores_project = TRUE;
  lw_watch_accept (self->watch, NULL);
}

void
lw_clip_follow_disk (LwClip *self)
{
  if (self->is_closed)
    return;

  lw_document_saver_check_project (self->saver);
  g_signal_emit_by_name (self, "disk-changed");
}

void
lw_clip_follow_saver (LwClip *self)
{
  if (self->is_closed)
    return;

  self->ignores_project &= lw_document_saver_get_project_state (self->saver) == LW_FILE_OTHER;
  lw_clip_watch_files (self);
  g_signal_emit_by_name (self, "changed");
}
