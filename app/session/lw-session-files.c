/* Opening, adding, reloading and closing files. */

#include <glib/gstdio.h>

#include "audio/lw-decode.h"

#include "files/lw-project-file.h"
#include "io/lw-input.h"
#include "model/lw-i18n.h"
#include "session/lw-opening.h"
#include "session/lw-session-private.h"

#define MAX_EXPRESSION_BYTES (64 << 10)

static void
open_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (lw_opening_run (data, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
origin_free (gpointer data)
{
  LwOrigin *self = data;

  lw_inputs_free (self->inputs);
  g_ptr_array_unref (self->notes);
  g_clear_pointer (&self->imported, lw_document_unref);
  g_free (self);
}

void
_lw_session_forget_files (LwSession *self)
{
  _lw_session_stop_baking (self);
  _lw_session_stop_work (&self->converting);
  self->origin = NULL;
  g_clear_pointer (&self->keeper, lw_keeper_close);
  g_clear_pointer (&self->history, lw_history_free);
  g_clear_pointer (&self->document, lw_document_unref);
  g_clear_pointer (&self->trial, lw_document_unref);
  g_clear_pointer (&self->bake, lw_preview_bake_free);
  g_clear_pointer (&self->export_notes, g_ptr_array_unref);
}

static void
close_document (LwSession *self)
{
  if (self->document != NULL)
    g_signal_emit_by_name (self, "closing");
  _lw_session_forget_files (self);
}

static void
announce_files (LwSession *self, gboolean is_new)
{
  if (is_new)
    g_signal_emit_by_name (self, "opened");
  g_signal_emit_by_name (self, "sources-changed");
  g_signal_emit_by_name (self, "changed");
  g_signal_emit_by_name (self, "baked");
  g_object_notify (G_OBJECT (self), "busy");
}

static const LwSource *
find_source (const LwInputs *inputs, const char *path)
{
  for (guint i = 0; i < inputs->sources->len; i++)
    if (g_str_equal (((const LwSource *) inputs->sources->pdata[i])->path, path))
      return inputs->sources->pdata[i];

  return NULL;
}

static void
announce_use (LwSession *self, const LwOpening *opening)
{
  for (char **path = opening->paths; *path != NULL; path++)
    if (find_source (self->origin->inputs, *path) != NULL
        || (opening->paths[1] == NULL && lw_sound_is_likely (*path)))
      g_signal_emit_by_name (self, "file-used", *path);
}

/* A project that came with other files is still the one to save to, but does not hold them yet. */
static void
adopt_project (LwSession *self, const LwOpening *opening)
{
  const LwSource *project = lw_inputs_find_project (self->origin->inputs);
  gboolean is_as_saved = opening->paths[1] == NULL && !opening->resets_settings;

  if (project != NULL)
    lw_keeper_set_project (self->keeper, project->path, is_as_saved ? self->document : NULL);
}

static char *
dup_label (const LwOpening *opening, const LwInputs *inputs)
{
  const LwSource *source = find_source (inputs, opening->paths[0]);

  if (opening->kind == LW_OPENING_ADD)
    return g_strdup (opening->paths[1] != NULL ? _ ("Add Files")
                     : source != NULL          ? _ ("Add File")
                                               : _ ("Add Sound"));
  if (opening->option == NULL || source == NULL)
    return g_strdup (_ ("Reload"));

  return g_strdup_printf (_ ("Change “%s”"),
                          _ (lw_settings_find_option (source->settings, opening->option)->label));
}

/* Makes @document the present step of the history, with the files and the bake of @opening. */
static void
install (LwSession *self, LwOpening *opening, const LwDocument *document, gboolean is_imported)
{
  LwSound *sound = NULL;

  self->origin = g_new (LwOrigin, 1);
  *self->origin = (LwOrigin){ g_steal_pointer (&opening->inputs), g_steal_pointer (&opening->notes),
                              is_imported ? lw_document_ref (document) : NULL };
  lw_history_attach (self->history, self->origin, origin_free);

  _lw_session_stop_baking (self);
  g_clear_pointer (&self->bake, lw_preview_bake_free);
  g_clear_pointer (&self->document, lw_document_unref);
  self->bake = g_steal_pointer (&opening->bake);
  self->document = lw_document_ref (document);

  if (opening->earlier == NULL)
    adopt_project (self, opening);
  lw_keeper_set_document (self->keeper, document, is_imported);

  if (opening->sound != NULL && g_strcmp0 (opening->sound->path, document->sound_path) == 0)
    sound = g_steal_pointer (&opening->sound);
  _lw_session_update_sound (self, sound);
  if (self->bake->document != document || self->bake->character != self->character)
    _lw_session_start_bake (self, FALSE);
}

static void
take_new_document (LwSession *self, LwOpening *opening)
{
  const LwDocument *document = opening->bake->document;

  close_document (self);
  self->history = lw_history_new (document);
  _lw_session_start_keeping (self, g_steal_pointer (&opening->draft));
  install (self, opening, document, opening->kind != LW_OPENING_RECOVER);
  announce_files (self, TRUE);
}

static void
take_step (LwSession *self, LwOpening *opening)
{
  g_autoptr (LwDocument) document = lw_opening_dup_document (opening, self->document);
  g_autofree char *label = dup_label (opening, opening->inputs);
  gboolean replaces_edits =
    opening->kind == LW_OPENING_REVERT ? lw_session_is_modified (self) : opening->replaces_edits;

  /* Whoever meant to begin the next line would otherwise save it over this one. */
  gboolean replaces_sound = opening->kind == LW_OPENING_ADD && self->sound != NULL
                            && self->document->voices->len + self->document->channels->len > 0
                            && g_strcmp0 (self->sound->path, document->sound_path) != 0;

  /* Files that were only brought together can be opened together again: there is nothing to save.
   * A reader's option would be forgotten. */
  gboolean is_imported = self->document == self->origin->imported && opening->option == NULL;

  lw_history_push (self->history, document, label, NULL);
  install (self, opening, document, is_imported);
  announce_files (self, FALSE);
  if (replaces_edits)
    g_signal_emit_by_name (self, "hinted",
                           _ ("The file replaced some of your edits. Undo brings them back."));
  else if (replaces_sound)
    g_signal_emit_by_name (
      self, "hinted",
      _ (
        "This track has a new sound. To begin another line instead, undo and choose File ▸ Close."));
}

static void open_next (LwSession *self);

static void
on_opened (GObject *object, GAsyncResult *result, gpointer data)
{
  LwSession *self = LW_SESSION (object);
  LwOpening *opening = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;

  if (!_lw_session_finish_work (self, &self->opening, result))
    return;

  if (g_task_propagate_boolean (G_TASK (result), &error))
    {
      if (opening->kind == LW_OPENING_OPEN || opening->kind == LW_OPENING_RECOVER)
        take_new_document (self, opening);
      else
        take_step (self, opening);
      announce_use (self, opening);
    }
  else
    {
      g_clear_pointer (&opening->draft, lw_draft_release);
      g_signal_emit_by_name (self, "changed");
      g_signal_emit_by_name (self, "failed", _ ("Could Not Open the File"), error->message);
    }

  open_next (self);
}

/* Only its content tells an expression from a track, and it is small enough to read here. */
static gboolean
is_expression (const char *path)
{
  g_autoptr (LwInput) input = NULL;
  GStatBuf status;

  if (g_stat (path, &status) == 0 && S_ISREG (status.st_mode)
      && status.st_size <= MAX_EXPRESSION_BYTES)
    input = lw_input_open (path, NULL, NULL);

  return input != NULL && lw_format_sniff (input) == &lw_format_expression;
}

gboolean
lw_session_would_replace (LwSession *self, const char *const *paths)
{
  gboolean is_bare = self->document != NULL && self->document->path == NULL
                     && self->document->voices->len == 0
                     && lw_session_get_project_path (self) == NULL;

  for (const char *const *path = paths; *path != NULL; path++)
    if (is_bare ? lw_project_file_is_likely (*path)
                : !lw_sound_is_likely (*path) && !is_expression (*path))
      return TRUE;

  return self->document == NULL;
}

/* What it does depends on what is open when its turn comes. Returns %FALSE if that is nothing. */
static gboolean
settle_kind (LwSession *self, LwOpening *opening)
{
  switch (opening->kind)
    {
    case LW_OPENING_OPEN:
      if (opening->first_recipe == NULL
          && !lw_session_would_replace (self, (const char *const *) opening->paths))
        opening->kind = LW_OPENING_ADD;
      return TRUE;
    case LW_OPENING_ADD:
      if (self->document == NULL)
        opening->kind = LW_OPENING_OPEN;
      return TRUE;
    case LW_OPENING_REREAD:
      return self->document != NULL
             && find_source (self->origin->inputs, opening->paths[0]) != NULL;
    case LW_OPENING_REVERT:
      return g_strcmp0 (opening->paths[0], lw_session_get_project_path (self)) == 0;
    case LW_OPENING_RECOVER:
    default:
      return TRUE;
    }
}

/* One at a time, since each builds on the last: a sound joins the track that was dropped before. */
static void
open_next (LwSession *self)
{
  while (self->opening == NULL && self->openings.length > 0)
    {
      LwOpening *opening = g_queue_pop_head (&self->openings);

      if (!settle_kind (self, opening))
        {
          lw_opening_free (opening);
          continue;
        }

      lw_opening_start_from (opening, lw_session_get_inputs (self), self->document, self->sound,
                             self->character);
      _lw_session_start_work (self, &self->opening, open_thread, opening,
                              (GDestroyNotify) lw_opening_free, on_opened);
    }

  g_object_notify (G_OBJECT (self), "busy");
}

static void
enqueue (LwSession *self, LwOpening *opening)
{
  g_queue_push_tail (&self->openings, opening);
  open_next (self);
}

void
lw_session_open (LwSession *self,
                 const char *const *paths,
                 gboolean adds,
                 const char *const *recipe)
{
  LwOpening *opening;

  if (paths[0] == NULL)
    return;

  opening = lw_opening_new (adds ? LW_OPENING_ADD : LW_OPENING_OPEN, paths);
  opening->first_recipe = g_strdupv ((char **) recipe);
  enqueue (self, opening);
}

void
lw_session_recover (LwSession *self, LwDraft *draft)
{
  LwOpening *opening = lw_opening_new (LW_OPENING_RECOVER, (const char *[]){ draft->path, NULL });

  opening->draft = draft;
  enqueue (self, opening);
}

void
lw_session_reread (LwSession *self, guint index, const char *option, const char *value)
{
  const LwSource *source = self->origin->inputs->sources->pdata[index];
  LwOpening *opening = lw_opening_new (LW_OPENING_REREAD, (const char *[]){ source->path, NULL });

  opening->option = g_strdup (option);
  opening->value = g_strdup (value);
  enqueue (self, opening);
}

void
lw_session_reload (LwSession *self, const char *const *paths)
{
  const char *project = lw_session_get_project_path (self);

  if (project != NULL && g_strv_contains (paths, project))
    enqueue (self, lw_opening_new (LW_OPENING_REVERT, (const char *[]){ project, NULL }));
  else if (paths[0] != NULL)
    enqueue (self, lw_opening_new (LW_OPENING_REREAD, paths));
}

void
lw_session_cancel (LwSession *self)
{
  g_queue_clear_full (&self->openings, (GDestroyNotify) lw_opening_free);
  _lw_session_stop_work (&self->opening);
  _lw_session_stop_work (&self->decoding);
  _lw_session_stop_work (&self->converting);
  g_object_notify (G_OBJECT (self), "busy");
}

void
lw_session_close (LwSession *self)
{
  lw_session_cancel (self);
  close_document (self);
  g_ptr_array_set_size (self->sound_notes, 0);
  _lw_session_set_sound (self, NULL);
  announce_files (self, TRUE);
}
