#include "formats/cues/lw-papagayo-script.h"

#include "formats/cues/lw-cue-reader.h"
#include "model/lw-i18n.h"

void
lw_papagayo_add_item (LwVoice *voice,
                      LwRate rate,
                      LwScriptLevel level,
                      char *text,
                      char *tags,
                      double first,
                      double last)
{
  lw_voice_add_script_item (voice, level,
                            (LwScriptItem){ text, tags, lw_rate_get_time (rate, first),
                                            lw_rate_get_time (rate, last + 1) });
}

gint64
lw_papagayo_get_first_frame (const LwScriptItem *item, LwRate rate)
{
  return lw_rate_get_frame (rate, item->start, LW_ROUND_DOWN);
}

gint64
lw_papagayo_get_last_frame (const LwScriptItem *item, LwRate rate)
{
  return lw_rate_get_frame (rate, item->end, LW_ROUND_DOWN) - 1;
}

double
lw_papagayo_add_events (LwVoice *voice, const LwVoice *script, LwRate rate, LwNotes *notes)
{
  gint64 latest = 0;

  for (guint i = 0; i < script->script[LW_SCRIPT_WORDS]->len; i++)
    {
      const LwScriptItem *word = lw_voice_get_script_item (script, LW_SCRIPT_WORDS, i);
      gint64 frame = 0;

      for (guint j = 0; j < word->n_children; j++)
        {
          const LwScriptItem *phoneme =
            lw_voice_get_script_item (script, LW_SCRIPT_PHONEMES, word->first_child + j);

          frame = lw_papagayo_get_first_frame (phoneme, rate);
          lw_voice_add_noted_event (voice, lw_rate_get_time (rate, frame), phoneme->text, notes);
        }

      if (word->n_children > 0)
        {
          frame = MAX (frame, lw_papagayo_get_last_frame (word, rate)) + 1;
          lw_voice_add_event (voice, lw_rate_get_time (rate, frame), voice->rest);
          latest = MAX (latest, frame);
        }
    }

  return lw_rate_get_time (rate, latest);
}

gboolean
lw_papagayo_add_voices (LwReading *reading,
                        GPtrArray *voices,
                        LwVocabulary preferred,
                        double duration)
{
  if (voices->len == 0)
    return lw_input_fail (reading->input, 0, _ ("there are no voices"));

  for (guint i = 0; i < voices->len; i++)
    {
      double end = lw_papagayo_add_events (voices->pdata[i], voices->pdata[i],
                                           reading->document->rate, reading->input->notes);

      duration = MAX (duration, end);
    }

  for (guint i = 0; i < voices->len; i++)
    if (!lw_reading_add_voice (reading, voices->pdata[i],
                               lw_voice_infer_vocabulary (voices->pdata[i], preferred), duration))
      return FALSE;

  return TRUE;
}
