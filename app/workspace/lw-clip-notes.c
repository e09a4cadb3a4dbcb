/* Gathers the notes of a clip's files, sound, bake and last jobs. */

#include "workspace/lw-clip-private.h"

#include "jobs/lw-find-sound.h"
#include "model/lw-i18n.h"

/* These are worked out afresh, so that none outlives its cause. */
static void
note_sound (LwClip *self, LwNotes *notes)
{
  const LwDocument *document = self->document;

  if (self->sound != NULL)
    lw_notes_extend (notes, self->sound->notes, NULL);

  if (self->sound != NULL)
    lw_note_sound_length (document, lw_sound_get_length (self->sound), notes);
  else if (lw_media_link_get_problem (self->sound_link) != NULL)
    lw_notes_add (notes, "%s", lw_media_link_get_problem (self->sound_link));
  else if (lw_clip_is_sound_hidden (self))
    lw_notes_add (
      notes, "%s",
      _ ("the sandbox may be hiding the sound; relink it, which lets Lipwright read it"));
  else if (document->sound_path == NULL && document->sound_name != NULL)
    lw_notes_add (notes, _ ("the sound “%s” was not found; relink it, or drop it on the window"),
                  document->sound_name);
}

static gboolean
is_noted (const LwNotes *notes, const char *text)
{
  for (guint i = 0; i < notes->len; i++)
    if (g_str_has_suffix (lw_notes_get (notes, i)->text, text))
      return TRUE;

  return FALSE;
}

/* An export bakes too, and so repeats much that is said of the lanes. */
static void
note_job (LwNotes *notes, const LwNotes *made, const char *job)
{
  g_autoptr (GPtrArray) news = g_ptr_array_new ();

  for (guint i = 0; i < made->len; i++)
    if (!is_noted (notes, lw_notes_get (made, i)->text))
      g_ptr_array_add (news, made->pdata[i]);

  lw_notes_extend (notes, news, job);
}

LwNotes *
lw_clip_dup_notes (LwClip *self)
{
  LwNotes *notes = lw_notes_new ();

  if (lw_document_saver_get_project_state (self->saver) == LW_FILE_MISSING)
    lw_notes_add (notes, _ ("the project is no longer on disk; save to write it again"));
  lw_notes_extend (notes, self->sources->notes, NULL);
  note_sound (self, notes);
  lw_notes_extend (notes, lw_baker_get_bake (self->baker)->notes, NULL);
  note_job (notes, self->speech_notes, _ ("Last analysis"));
  note_job (notes, lw_exporter_get_notes (self->exporter), _ ("Last export"));

  return notes;
}

void
lw_clip_set_speech_notes (LwClip *self, const LwNotes *notes)
{
  g_ptr_array_set_size (self->speech_notes, 0);
  lw_notes_extend (self->speech_notes, notes, NULL);
}
