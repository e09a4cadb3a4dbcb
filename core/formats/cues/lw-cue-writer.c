#include "formats/cues/lw-cue-writer.h"

#include "formats/cues/lw-cue-rows.h"

#define MAX_FRAME_FPS 120

gboolean
lw_writing_check_frame_rate (const LwWriting *self, GError **error)
{
  double fps = lw_rate_get_fps (self->track->rate);

  return fps <= MAX_FRAME_FPS
         || lw_fail (error, LW_ERROR_USAGE, _ ("this format takes a rate from 1 to %d fps, not %g"),
                     MAX_FRAME_FPS, fps);
}

void
lw_writing_note_events_and_curves (const LwWriting *self)
{
  lw_writing_note_events (self);
  if (self->document->voices->len > 0 && self->document->channels->len > 0)
    lw_notes_add (self->notes, _ ("this format holds only cues, so the curves are left out"));
}

void
lw_writing_note_cues_only (const LwWriting *self)
{
  const LwDocument *document = self->document;

  lw_writing_note_events_and_curves (self);
  if (self->track->origin > 0 && (document->sound_name != NULL || document->sound_path != NULL))
    lw_notes_add (self->notes,
                  _ ("the cues now begin %.3f s into their sound, so cut the sound to match"),
                  self->track->origin);
}

/* Returns @shape, or what stands in for it where the art has only @letters. */
static const char *
fall_back (const char *shape, const char *letters)
{
  static const char *const fallbacks[][2] = { { "G", "A" }, { "H", "C" }, { "X", "A" },
                                              { "I", "B" }, { "J", "B" }, { "K", "E" } };

  if (g_str_equal (shape, "rest"))
    shape = "X";

  for (gsize i = 0; letters != NULL && i < G_N_ELEMENTS (fallbacks); i++)
    if (g_str_equal (shape, fallbacks[i][0]) && strchr (letters, *shape) == NULL)
      return fallbacks[i][1];

  return shape;
}

static LwVoice *
limit_to_letters (const LwWriting *self, const LwVoice *voice, GError **error)
{
  const char *given = lw_settings_get (self->settings, "shapes");
  g_autofree char *letters = given != NULL ? g_ascii_strup (given, -1) : NULL;
  g_auto (LwNameList) replaced = { 0 };
  LwVoice *limited;

  if (letters != NULL && letters[strspn (letters, "ABCDEFGHIJKX, ")] != '\0')
    {
      g_set_error (error, LW_ERROR, LW_ERROR_USAGE,
                   _ ("“%s” is not a value for shapes; it takes letters from ABCDEFGHIJKX"), given);
      return NULL;
    }

  limited = lw_voice_new_like (voice);
  limited->rest = g_intern_string (fall_back ("X", letters));

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      const char *shape = fall_back (cue->shape, letters);

      if (!g_str_equal (shape, fall_back (cue->shape, NULL)))
        lw_name_list_add (&replaced, cue->shape);
      lw_voice_add_event (limited, cue->start, shape);
    }

  if (replaced.count > 0)
    lw_notes_add (self->notes, _ ("the nearest basic mouth stands in for %s"),
                  lw_name_list_finish (&replaced));

  lw_voice_finish (limited, LW_VOCABULARY_RHUBARB, lw_voice_get_duration (voice));
  return limited;
}

LwVoice *
lw_writing_dup_voice (const LwWriting *self, GError **error)
{
  const LwVoice *voice = lw_track_get_voice (self->track);

  lw_writing_note_cues_only (self);
  lw_writing_note_words (self);

  return voice->vocabulary == LW_VOCABULARY_RHUBARB ? limit_to_letters (self, voice, error)
                                                    : lw_voice_ref (voice);
}

gboolean
lw_writing_check_row_shape (const char *shape, GError **error)
{
  /* A spreadsheet would run a name that begins as a formula does. */
  return (lw_cue_rows_can_hold (shape) && strchr ("=+-@", *shape) == NULL)
         || lw_fail (
           error, LW_ERROR_UNSUPPORTED,
           _ ("the shape “%s” cannot be written as plain text in this format; map it to a viseme"),
           lw_span_excerpt (lw_span (shape)).text);
}
