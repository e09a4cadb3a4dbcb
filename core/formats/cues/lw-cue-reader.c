#include "formats/cues/lw-cue-reader.h"

#include <math.h>

#include "model/lw-i18n.h"

void
lw_cue_reader_init (LwCueReader *self, LwInput *input, const char *name, const char *rest)
{
  *self = (LwCueReader){ input, lw_voice_new (name, rest) };
}

void
lw_cue_reader_clear (LwCueReader *self)
{
  g_clear_pointer (&self->voice, lw_voice_unref);
}

void
lw_voice_add_noted_event (LwVoice *voice, double time, const char *shape, LwNotes *notes)
{
  gboolean loses_shape = lw_voice_add_event (voice, time, shape);

  if (time < 0)
    lw_notes_add_at (notes, 0, NULL, _ ("cues before 0 s are cut off"));
  else if (loses_shape)
    lw_notes_add_at (notes, time, NULL,
                     _ ("some cues last no time, or are overtaken by the next, and are left out"));
}

gboolean
lw_cue_reader_add_event (LwCueReader *self, double time, const char *shape, GError **error)
{
  if (!lw_check_time (time, error))
    return FALSE;
  if (*shape == '\0')
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the cue has no shape"));
  if (self->has_cues && time < self->start)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("time runs backwards, from %g s to %g s"),
                    self->start, time);

  lw_voice_add_noted_event (self->voice, time, shape, self->input->notes);
  self->start = self->end = time;
  self->has_cues = TRUE;

  return TRUE;
}

gboolean
lw_cue_reader_add_interval (
  LwCueReader *self, double start, double end, const char *shape, GError **error)
{
  if (end < start)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the cue ends at %g s, before it starts at %g s"),
                    end, start);
  if (self->has_cues && start >= self->start && start < self->end - LW_SAME_TIME)
    return lw_fail (error, LW_ERROR_SYNTAX,
                    _ ("the cue at %g s overlaps the one before it, which ends at %g s"), start,
                    self->end);

  if (self->has_cues && start < self->end + LW_SAME_TIME && start > self->end)
    lw_voice_add_event (self->voice, self->end, shape);
  if (!lw_check_time (end, error) || !lw_cue_reader_add_event (self, start, shape, error))
    return FALSE;

  /* The next cue replaces this rest unless it leaves a gap. */
  lw_voice_add_noted_event (self->voice, end, self->voice->rest, self->input->notes);
  self->end = end;

  return TRUE;
}

double
lw_cue_reader_get_closing_time (const LwCueReader *self, LwVocabulary vocabulary)
{
  const char *shape = self->has_cues
                        ? lw_voice_get_cue (self->voice, self->voice->cues->len - 1)->shape
                        : self->voice->rest;
  gboolean is_silence =
    lw_vocabulary_get_viseme (vocabulary, shape, LW_MODEL_NATURAL) == LW_VISEME_SIL;

  if (!is_silence)
    lw_notes_add_at (self->input->notes, MAX (self->start, 0), NULL,
                     _ ("no rest closes the last cue, so it is held for %g s"),
                     LW_LAST_CUE_SECONDS);

  return MAX (self->start, 0) + (is_silence ? 0 : LW_LAST_CUE_SECONDS);
}

gboolean
lw_reading_add_voice (LwReading *reading, LwVoice *voice, LwVocabulary vocabulary, double duration)
{
  g_auto (LwNameList) unknown = { 0 };
  LwNotes *notes = reading->input->notes;
  double first_unknown = G_MAXDOUBLE;

  if (!lw_input_check_time (reading->input, 0, duration)
      || !lw_input_check_channels (reading->input, 0, reading->document->voices->len + 1))
    return FALSE;

  lw_voice_finish (voice, vocabulary, MAX (duration, 0));
  for (guint i = 0; i < voice->cues->len; i++)
    {
      const char *shape = lw_voice_get_cue (voice, i)->shape;

      if (shape != voice->rest
          && lw_vocabulary_get_viseme (vocabulary, shape, LW_MODEL_NATURAL) == LW_VISEME_UNKNOWN)
        {
          lw_name_list_add (&unknown, shape);
          first_unknown = MIN (first_unknown, lw_voice_get_cue (voice, i)->start);
        }
    }

  if (unknown.count > 0)
    lw_notes_add_at (notes, first_unknown, "map",
                     P_ ("the shape %s is unknown; it is kept, and can be mapped to a viseme",
                         "the shapes %s are unknown; they are kept, and can be mapped to visemes",
                         unknown.count),
                     lw_name_list_finish (&unknown));

  if (!lw_rate_is_set (reading->document->rate))
    reading->document->rate = lw_reading_get_rate (reading, LW_TIMED_CUES_FPS);
  lw_document_add_voice (reading->document, lw_voice_ref (voice));

  return TRUE;
}
