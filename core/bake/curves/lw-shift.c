#include "bake/curves/lw-shift.h"

/* A key this near an edge is on it; files could not tell the two apart. */
#define TOUCHING 0.00015

LwChannel *
lw_shift_channel (const LwChannel *channel, double offset, double duration)
{
  g_auto (LwKeyBuffer) keys = { 0 };
  gsize first = lw_times_search (channel->times, channel->n_keys, -offset);

  /* A step that touches the start gets no key of its own, so it must have been taken by then. */
  double start = channel->keying == LW_KEYS_STEPPED ? TOUCHING - offset : -offset;

  lw_key_buffer_add (&keys, 0, lw_channel_sample (channel, start));
  for (gsize i = first; i < channel->n_keys && channel->times[i] + offset < duration - TOUCHING;
       i++)
    if (channel->times[i] + offset > TOUCHING)
      lw_key_buffer_add (&keys, channel->times[i] + offset, channel->values[i]);
  lw_key_buffer_add (&keys, duration, lw_channel_sample (channel, duration - offset));

  return lw_key_buffer_finish (&keys, channel->name, channel->kind, channel->keying);
}

LwVoice *
lw_shift_voice (const LwVoice *voice, double offset, double duration)
{
  LwVoice *shifted = lw_voice_new (voice->name, voice->rest);

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      const char *spelling = g_hash_table_lookup (voice->spellings, cue->shape);

      lw_voice_add_event (shifted, cue->start + offset < TOUCHING ? 0 : cue->start + offset,
                          spelling != NULL ? spelling : cue->shape);
    }
  if (lw_voice_get_duration (voice) + offset < duration - TOUCHING)
    lw_voice_add_event (shifted, lw_voice_get_duration (voice) + offset, voice->rest);

  for (guint i = 0; i < voice->script[LW_SCRIPT_WORDS]->len; i++)
    {
      const LwScriptItem *word = lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, i);
      LwRange range = { MAX (word->start + offset, 0), MIN (word->end + offset, duration) };

      if (range.start < range.end)
        lw_voice_add_script_item (
          shifted, LW_SCRIPT_WORDS,
          (LwScriptItem){ g_strdup (word->text), NULL, range.start, range.end });
    }

  lw_voice_finish (shifted, voice->vocabulary, duration);
  return shifted;
}

GPtrArray *
lw_shift_events (const GPtrArray *events, double offset, double duration)
{
  GPtrArray *shifted = lw_event_array_new ();

  for (guint i = 0; i < events->len; i++)
    {
      g_autoptr (LwEvent) event = lw_event_copy (events->pdata[i]);

      event->time += offset;
      if (event->time >= 0 && event->time <= duration)
        g_ptr_array_add (shifted, g_steal_pointer (&event));
    }

  return shifted;
}
