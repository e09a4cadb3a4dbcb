#include "workspace/lw-line-job.h"

#include <math.h>

#include "episode/lw-line-document.h"
#include "files/lw-project-file.h"
#include "model/lw-cast.h"
#include "workspace/lw-line-settings.h"

#define BLANK_SECONDS 1

LwLineJob *
lw_line_job_new (const LwEpisodeWork *work, guint index, const LwDocument *document)
{
  LwLineJob *self = g_new (LwLineJob, 1);

  *self = (LwLineJob){ lw_episode_work_ref (work), lw_episode_get_line (work->episode, index),
                       document != NULL ? lw_document_ref (document) : NULL };
  return self;
}

void
lw_line_job_free (LwLineJob *self)
{
  lw_episode_work_unref (self->work);
  g_clear_pointer (&self->document, lw_document_unref);
  g_clear_pointer (&self->characters, g_ptr_array_unref);
  g_clear_pointer (&self->updated, lw_episode_line_unref);
  g_clear_pointer (&self->loaded, lw_document_unref);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_clear_pointer (&self->opening, lw_opening_free);
  g_free (self);
}

static gboolean
is_up_to_date (const LwLineJob *self)
{
  const LwEpisodeLine *line = self->line;

  /* Cues that were worked on can be used without their sound. */
  if (self->lacks_sound)
    return line->status == LW_LINE_MISSING || line->status == LW_LINE_FIXED
           || line->status == LW_LINE_APPROVED;

  return line->status != LW_LINE_WAITING && line->status != LW_LINE_MISSING
         && !lw_line_is_stale (self->work->episode, line);
}

/* For what the line was before an analysis or a failure. */
static void
read_project (LwLineJob *self)
{
  if (self->document != NULL || self->line->project == NULL)
    return;

  self->document = lw_project_file_read (self->line->project, NULL);
  if (self->document == NULL)
    lw_episode_work_spare_project (self->work, self->line->project);
}

static void
list_lost_fixes (LwLineJob *self)
{
  g_autoptr (LwNotes) lost = lw_notes_new ();

  self->had_fixes = self->document != NULL && lw_line_document_is_fixed (self->document);

  for (guint i = 0; self->had_fixes && i < self->notes->len; i++)
    {
      const LwNote *note = lw_notes_get (self->notes, i);

      if (!isnan (note->time))
        lw_notes_add_at (lost, note->time, NULL, "%s", note->text);
    }

  g_clear_pointer (&self->updated->lost_fixes, g_ptr_array_unref);
  self->updated->lost_fixes = lost->len > 0 ? g_steal_pointer (&lost) : NULL;
}

static void
load (LwLineJob *self, GCancellable *cancellable)
{
  g_auto (LwLineResult) result = { 0 };
  gboolean is_loaded;

  if (self->document == NULL && self->line->project != NULL)
    lw_episode_work_note_project (self->work, self->line->project);

  self->notes = lw_notes_new ();
  is_loaded =
    lw_line_load (&result, &(LwLineRequest){ self->work->episode, self->line, self->document },
                  self->notes, cancellable, NULL);
  self->updated = g_steal_pointer (&result.line);
  if (!is_loaded || result.speech_result != NULL)
    read_project (self);
  if (!is_loaded)
    return;

  self->loaded = lw_document_copy (result.document);
  lw_line_cast_voices (self->loaded);
  self->was_analysed = result.speech_result != NULL;
  if (self->was_analysed)
    list_lost_fixes (self);
}

/* Showing */

static LwDocument *
new_blank (const LwEpisodeLine *line)
{
  LwDocument *document = lw_document_new ();
  LwVoice *voice = lw_voice_new (line->speaker != NULL ? line->speaker : LW_FIRST_VOICE_NAME, "X");

  lw_voice_finish (voice, LW_VOCABULARY_RHUBARB, BLANK_SECONDS);
  lw_document_add_voice (document, voice);
  document->rate = (LwRate){ 24, 1 };
  document->sound_name = g_filename_display_basename (line->sound != NULL ? line->sound : line->id);

  return document;
}

/* @document is nullable. */
static LwDocument *
dup_failed_document (LwLineJob *self, const LwDocument *document)
{
  g_autoptr (LwDocument) blank = document == NULL ? new_blank (self->line) : NULL;
  LwDocument *applied = lw_line_apply_settings (
    &(LwLineRequest){ self->work->episode, self->line, blank != NULL ? blank : document }, NULL);

  self->is_blank = blank != NULL;
  lw_line_cast_voices (applied);

  return applied;
}

static LwMedia *
dup_character (const LwLineJob *self, const LwDocument *document, GCancellable *cancellable)
{
  const char *path = lw_document_get_character_path (document);

  for (guint i = 0; i < self->characters->len; i++)
    if (lw_media_is_at (self->characters->pdata[i], path))
      return lw_media_ref (self->characters->pdata[i]);

  return path != NULL ? lw_media_load (LW_MEDIA_CHARACTER, path, cancellable, NULL) : NULL;
}

/* The clip itself tells of a sound or a character that cannot be read. */
static gboolean
prepare (LwLineJob *self, const LwDocument *document, GCancellable *cancellable, GError **error)
{
  LwOpening *opening = self->opening;

  lw_opening_start_from (opening, &(LwOpeningBase){ 0 });
  opening->base.character = dup_character (self, document, cancellable);
  if (document->sound_path != NULL)
    opening->base.sound = lw_media_load (LW_MEDIA_SOUND, document->sound_path, cancellable, NULL);

  if (!self->was_analysed)
    lw_notes_extend (opening->notes, self->notes, NULL);
  if (self->updated->error != NULL)
    lw_notes_add (opening->notes, "%s", self->updated->error);

  return lw_opening_bake (opening, document, cancellable, error);
}

static void
show (LwLineJob *self, GCancellable *cancellable)
{
  g_autoptr (LwDocument) document = self->loaded != NULL
                                      ? lw_document_ref (self->loaded)
                                      : dup_failed_document (self, self->document);
  g_autoptr (LwDocument) blank = NULL;
  g_autoptr (GError) error = NULL;

  self->opening =
    lw_opening_new (LW_OPENING_OPEN, lw_drop_new_for_tracks ((const char *[]){ NULL }));
  if (prepare (self, document, cancellable, &error) || g_cancellable_is_cancelled (cancellable))
    return;

  /* Whatever stopped the bake, it is not in a blank without settings. */
  blank = new_blank (self->line);
  self->is_blank = TRUE;
  prepare (self, blank, cancellable, NULL);
  lw_notes_add (self->opening->notes, "%s", error->message);
}

void
lw_line_job_run (LwLineJob *self, GCancellable *cancellable)
{
  self->lacks_sound =
    self->line->sound == NULL || !g_file_test (self->line->sound, G_FILE_TEST_EXISTS);
  if (self->characters == NULL && !self->must_load && is_up_to_date (self))
    return;

  load (self, cancellable);
  if (self->characters != NULL && !g_cancellable_is_cancelled (cancellable))
    show (self, cancellable);
}
