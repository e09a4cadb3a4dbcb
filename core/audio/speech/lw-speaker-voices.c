#include "audio/speech/lw-speaker-voices.h"

GPtrArray *
lw_speakers_new_voices (const GPtrArray *speakers, const char *rest)
{
  GPtrArray *voices = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_voice_unref);

  for (guint i = 0; speakers != NULL && i < speakers->len; i++)
    g_ptr_array_add (voices, lw_voice_new (speakers->pdata[i], rest));

  return voices;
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

static const LwSpokenLine *
get_line (const LwSpeechResult *result, guint index)
{
  return &g_array_index (result->lines, LwSpokenLine, index);
}

static void
deal_lines (const LwSpeechResult *result, GPtrArray *voices)
{
  const LwVoice *all = result->voice;
  guint phrase = 0;

  for (guint i = 0; i < result->lines->len; i++)
    {
      const LwSpokenLine *line = get_line (result, i);

      if (line->first_word >= 0)
        copy_script (voices->pdata[line->speaker], all, LW_SCRIPT_PHRASES, phrase++);
      copy_cues (voices->pdata[line->speaker], all, line->range);
    }

  for (guint i = 0; i < voices->len; i++)
    {
      lw_voice_finish (voices->pdata[i], all->vocabulary, lw_voice_get_duration (all));
      lw_voice_set_text_from_phrases (voices->pdata[i]);
    }
}

GPtrArray *
lw_speech_result_split_voices (const LwSpeechResult *result)
{
  GPtrArray *voices = lw_speakers_new_voices (result->speakers, result->voice->rest);

  if (voices->len > 0)
    deal_lines (result, voices);
  else
    g_ptr_array_add (voices, lw_voice_copy (result->voice));

  for (guint i = 0; i < result->lines->len; i++)
    if (get_line (result, i)->is_doubtful)
      lw_ranges_add (((LwVoice *) voices->pdata[get_line (result, i)->speaker])->doubts,
                     get_line (result, i)->range);

  /* What was never heard is a title or a heading such as “AUTHOR:”, not a speaker. */
  for (guint i = 0; i < voices->len && voices->len > 1;)
    if (lw_voice_speaks (voices->pdata[i]))
      i++;
    else
      g_ptr_array_remove_index (voices, i);

  return voices;
}
