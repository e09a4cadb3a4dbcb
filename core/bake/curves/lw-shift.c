#include "bake/curves/lw-shift.h"

#include "bake/curves/lw-mix.h"

/* Files keep times to four decimals, so a key this near an edge would be written on top of it. */
#define EDGE_WIDTH 0.00015

/* The keys that will lie between the two on the edges. */
static LwKeySpan
find_inner_keys (const LwChannel *channel, double offset, LwRange window)
{
  LwKeySpan keys = lw_channel_find_keys (
    channel, (LwRange){ window.start - offset + EDGE_WIDTH, window.end - offset - EDGE_WIDTH });

  return (LwKeySpan){ keys.first, MAX (keys.first, keys.end) };
}

static GBytes *
shift_times (const LwChannel *channel, double offset, LwRange window)
{
  LwKeySpan inner = find_inner_keys (channel, offset, window);
  double *times = g_new (double, inner.end - inner.first + 2);
  gsize n_times = 0;

  times[n_times++] = window.start;
  for (gsize i = inner.first; i < inner.end; i++)
    times[n_times++] = channel->times[i] + offset;
  if (window.end > window.start)
    times[n_times++] = window.end;

  return g_bytes_new_take (times, n_times * sizeof (double));
}

static LwChannel *
shift_values (const LwChannel *channel, double offset, LwRange window, GBytes *times)
{
  LwKeySpan inner = find_inner_keys (channel, offset, window);
  gsize n_keys = g_bytes_get_size (times) / sizeof (double);
  float *values = g_new (float, n_keys);
  g_autoptr (GBytes) bytes = g_bytes_new_take (values, n_keys * sizeof (float));

  /* A step on the first edge gets no key of its own, so it must have been taken by then. */
  double reach = channel->keying == LW_KEYS_STEPPED ? EDGE_WIDTH : 0;

  values[0] = lw_channel_sample (channel, window.start - offset + reach);
  memcpy (values + 1, channel->values + inner.first, (inner.end - inner.first) * sizeof (float));
  values[n_keys - 1] = lw_channel_sample (channel, window.end - offset);

  return lw_channel_new (channel->name, channel->kind, channel->keying, times, bytes);
}

LwChannel *
lw_shift_channel (const LwChannel *channel, double offset, LwRange window)
{
  g_autoptr (GBytes) times = shift_times (channel, offset, window);

  return shift_values (channel, offset, window, times);
}

void
lw_shift_apply (LwShift *self, GPtrArray *channels, guint index)
{
  const LwChannel *channel = channels->pdata[index];

  if (channel->time_bytes != self->before)
    {
      lw_shift_clear (self);
      self->before = g_bytes_ref (channel->time_bytes);
      self->after = shift_times (channel, self->offset, self->window);
    }

  lw_channel_array_replace (channels, index,
                            shift_values (channel, self->offset, self->window, self->after));
}

void
lw_shift_clear (LwShift *self)
{
  g_clear_pointer (&self->before, g_bytes_unref);
  g_clear_pointer (&self->after, g_bytes_unref);
}

typedef struct
{
  const LwVoice *voice;
  LwVoice *shifted;
  double offset;
  double duration;
} ScriptShift;

/* Returns whether the item is in the window. */
static gboolean
shift_item (const ScriptShift *self, LwScriptLevel level, guint index)
{
  const LwScriptItem *item = lw_voice_get_script_item (self->voice, level, index);
  double start = item->start + self->offset;
  double end = item->end + self->offset;

  if ((start < -LW_SAME_TIME && end < LW_SAME_TIME) || start > self->duration - LW_SAME_TIME)
    return FALSE;

  lw_voice_add_script_item (self->shifted, level,
                            (LwScriptItem){ g_strdup (item->text), g_strdup (item->tags),
                                            MAX (start, 0), CLAMP (end, 0, self->duration) });
  return TRUE;
}

/* An item that is cut off takes its children with it. */
static void
shift_word (const ScriptShift *self, guint index)
{
  const LwScriptItem *word = lw_voice_get_script_item (self->voice, LW_SCRIPT_WORDS, index);

  if (shift_item (self, LW_SCRIPT_WORDS, index))
    for (guint i = 0; i < word->n_children; i++)
      shift_item (self, LW_SCRIPT_PHONEMES, word->first_child + i);
}

static void
shift_script (const ScriptShift *self)
{
  GArray *const *script = self->voice->script;
  g_autoptr (GString) text = g_string_new (NULL);
  gboolean is_whole;

  for (guint i = 0; i < script[LW_SCRIPT_PHRASES]->len; i++)
    {
      const LwScriptItem *phrase = lw_voice_get_script_item (self->voice, LW_SCRIPT_PHRASES, i);

      if (!shift_item (self, LW_SCRIPT_PHRASES, i))
        continue;

      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", phrase->text);
      for (guint j = 0; j < phrase->n_children; j++)
        shift_word (self, phrase->first_child + j);
    }

  for (guint i = 0; script[LW_SCRIPT_PHRASES]->len == 0 && i < script[LW_SCRIPT_WORDS]->len; i++)
    shift_word (self, i);

  is_whole = self->shifted->script[LW_SCRIPT_PHRASES]->len == script[LW_SCRIPT_PHRASES]->len;
  self->shifted->text = g_strdup (is_whole ? self->voice->text : text->str);
}

LwVoice *
lw_shift_voice (const LwVoice *voice, double offset, double duration)
{
  LwVoice *shifted = lw_voice_new (voice->name, voice->rest);
  double end = lw_voice_get_duration (voice) + offset;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      const char *spelling = g_hash_table_lookup (voice->spellings, cue->shape);
      double start = cue->start + offset;

      if (start < EDGE_WIDTH || start < duration - EDGE_WIDTH)
        lw_voice_add_event (shifted, start < EDGE_WIDTH ? 0 : start,
                            spelling != NULL ? spelling : cue->shape);
    }
  if (end < duration - EDGE_WIDTH)
    lw_voice_add_event (shifted, end < EDGE_WIDTH ? 0 : end, voice->rest);

  shift_script (&(ScriptShift){ voice, shifted, offset, duration });
  lw_voice_finish (shifted, voice->vocabulary, duration);
  return shifted;
}
