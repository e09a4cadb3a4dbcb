#include "audio/speech/lw-anchors.h"

#include <math.h>

#include "model/lw-time.h"

static gint64
get_frame (const LwSound *sound, double time)
{
  return llround ((time - (double) sound->lead / sound->rate) * LW_SOUND_LOUDNESS_RATE);
}

GArray *
lw_anchors_place (const LwTimedTranscript *timed, const LwSound *sound, const GArray *frames)
{
  GArray *placed = g_array_new (FALSE, FALSE, sizeof (LwPlacedWord));
  const LwSpeechFrame *heard = (const LwSpeechFrame *) frames->data;
  guint frame = 0;

  for (guint i = 0; i < timed->transcript->words->len; i++)
    {
      LwRange onset = timed->words[i].onset;
      LwFrameRun anchor = { get_frame (sound, onset.start), get_frame (sound, onset.end) + 1 };

      while (frame < frames->len && heard[frame].index < anchor.first - LW_ANCHOR_REACH)
        frame++;
      if (frame < frames->len && heard[frame].index < anchor.end + LW_ANCHOR_REACH)
        g_array_append_vals (placed, &(LwPlacedWord){ i, frame, anchor }, 1);
    }

  return placed;
}

static void
copy_script (LwVoice *voice, const LwVoice *all, LwScriptLevel level, guint index)
{
  const LwScriptItem *item = lw_voice_get_script_item (all, level, index);

  lw_voice_add_script_item (voice, level,
                            (LwScriptItem){ g_strdup (item->text), NULL, item->start, item->end });
  for (guint i = 0; i < item->n_children; i++)
    copy_script (voice, all, level + 1, item->first_child + i);
}

static void
copy_cues (LwVoice *voice, const LwVoice *all, LwRange range)
{
  for (guint i = lw_voice_find_cue (all, range.start);
       i < all->cues->len && lw_voice_get_cue (all, i)->start < range.end; i++)
    lw_voice_add_event (voice, MAX (lw_voice_get_cue (all, i)->start, range.start),
                        lw_voice_get_cue (all, i)->shape);

  lw_voice_add_event (voice, range.end, voice->rest);
}

GPtrArray *
lw_speech_result_split_voices (const LwSpeechResult *result, const LwTimedTranscript *timed)
{
  const LwVoice *all = result->voice;
  GPtrArray *voices = lw_timed_transcript_new_voices (timed, all->rest);
  LwVoice *voice = voices->pdata[0];
  guint phrase = 0;

  for (guint i = 0; i < result->lines->len; i++)
    {
      const LwSpokenLine *line = &g_array_index (result->lines, LwSpokenLine, i);

      if (line->first_word >= 0)
        {
          voice = voices->pdata[timed->words[line->first_word].speaker];
          copy_script (voice, all, LW_SCRIPT_PHRASES, phrase++);
        }
      copy_cues (voice, all, line->range);
      if (line->is_doubtful)
        lw_ranges_add (voice->doubts, line->range);
    }

  for (guint i = 0; i < voices->len; i++)
    {
      lw_voice_finish (voices->pdata[i], all->vocabulary, lw_voice_get_duration (all));
      lw_voice_set_text_from_phrases (voices->pdata[i]);
    }

  return voices;
}
