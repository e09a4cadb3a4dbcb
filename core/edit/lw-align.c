#include "edit/lw-align.h"

#include <math.h>

#include "bake/acting/lw-events.h"
#include "bake/acting/lw-gestures.h"
#include "bake/curves/lw-shift.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define SAME_TIME 1e-6
#define DAY (24 * 3600.0)

typedef struct
{
  const LwDocument *source;
  LwDocument *aligned;
  LwNotes *notes;
  double shift; /* later is positive */
  double frame; /* in seconds */
} Move;

/* Voices */

static gboolean
is_before_zero (const Move *self, double start, double end)
{
  return start + self->shift < -SAME_TIME && end + self->shift < SAME_TIME;
}

/* An item that is lost takes its children with it. */
static void
count_lost_items (const Move *self, const LwVoice *voice, guint *n_lost)
{
  for (LwScriptLevel level = 0; level < LW_N_SCRIPT_LEVELS; level++)
    for (guint i = 0; i < voice->script[level]->len; i++)
      {
        const LwScriptItem *item = lw_voice_get_script_item (voice, level, i);

        if (i >= n_lost[level] && !is_before_zero (self, item->start, item->end))
          break;

        n_lost[level] = MAX (n_lost[level], i + 1);
        n_lost[level + 1] = item->first_child + item->n_children;
      }
}

static void
move_script (const Move *self, const LwVoice *voice, LwVoice *moved)
{
  guint n_lost[LW_N_SCRIPT_LEVELS + 1] = { 0 };

  count_lost_items (self, voice, n_lost);
  for (LwScriptLevel level = 0; level < LW_N_SCRIPT_LEVELS; level++)
    {
      g_array_set_size (moved->script[level], 0);
      for (guint i = n_lost[level]; i < voice->script[level]->len; i++)
        {
          const LwScriptItem *item = lw_voice_get_script_item (voice, level, i);
          guint first = MAX (item->first_child, n_lost[level + 1]);
          LwScriptItem copy = {
            .text = g_strdup (item->text),
            .tags = g_strdup (item->tags),
            .start = MAX (item->start + self->shift, 0),
            .end = MAX (item->end + self->shift, 0),
            .first_child = first - n_lost[level + 1],
            .n_children = MAX (item->first_child + item->n_children, first) - first,
          };

          g_array_append_val (moved->script[level], copy);
        }
    }
}

static guint
count_lost_cues (const Move *self, const LwVoice *voice)
{
  guint n_lost = 0;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      n_lost += cue->shape != voice->rest && is_before_zero (self, cue->start, cue->end);
    }

  return n_lost;
}

static void
move_voices (const Move *self)
{
  guint n_lost = 0;

  g_ptr_array_set_size (self->aligned->voices, 0);
  for (guint i = 0; i < self->source->voices->len; i++)
    {
      const LwVoice *voice = self->source->voices->pdata[i];
      double duration = MAX (lw_voice_get_duration (voice) + self->shift, self->frame);
      LwVoice *moved = lw_shift_voice (voice, self->shift, duration);

      moved->text = g_strdup (voice->text);
      move_script (self, voice, moved);
      g_ptr_array_add (self->aligned->voices, moved);
      n_lost += count_lost_cues (self, voice);
    }

  if (n_lost > 0)
    lw_notes_add (self->notes,
                  P_ ("%u cue comes before the sound begins, and is left out",
                      "%u cues come before the sound begins, and are left out", n_lost),
                  n_lost);
}

/* Curves */

/* A moved curve is @n_added keys that hold its first value, then its own keys from @first on. */
typedef struct
{
  gsize n_added;
  gsize first;
  GBytes *times;
} Keys;

/* A capture keeps a row on every frame, since per-frame files begin with their first row. */
static Keys
plan_keys (const Move *self, const LwChannel *channel)
{
  gboolean has_rows = channel->keying == LW_KEYS_SAMPLED;
  double cut = (has_rows ? self->frame / 2 : SAME_TIME) - self->shift;
  Keys keys = { 0 };
  gsize n_keys;
  double *times;

  if (self->shift > 0)
    keys.n_added = has_rows ? llround (self->shift / self->frame) : 1;
  else if (channel->times[0] <= cut)
    keys = (Keys){ 1, lw_times_search (channel->times, channel->n_keys, cut) + 1 };

  n_keys = keys.n_added + channel->n_keys - keys.first;
  times = g_new (double, n_keys);
  for (gsize i = 0; i < keys.n_added; i++)
    times[i] = self->shift > 0 ? channel->times[0] + i * self->frame : 0;
  for (gsize i = keys.n_added; i < n_keys; i++)
    times[i] = channel->times[i - keys.n_added + keys.first] + self->shift;

  keys.times = g_bytes_new_take (times, n_keys * sizeof (double));
  return keys;
}

static LwChannel *
move_channel (const Move *self, const LwChannel *channel, const Keys *keys)
{
  gsize n_kept = channel->n_keys - keys->first;
  gsize size = (keys->n_added + n_kept) * sizeof (float);
  float *values = g_malloc (size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (values, size);
  float held = lw_channel_sample (channel, -self->shift);

  for (gsize i = 0; i < keys->n_added; i++)
    values[i] = held;
  memcpy (values + keys->n_added, channel->values + keys->first, n_kept * sizeof (float));

  return lw_channel_new (channel->name, channel->kind, channel->keying, keys->times, bytes);
}

static void
move_channels (const Move *self)
{
  const LwChannel *planned = NULL;
  gboolean loses_keys = FALSE;
  Keys keys = { 0 };

  g_ptr_array_set_size (self->aligned->channels, 0);
  for (guint i = 0; i < self->source->channels->len; i++)
    {
      const LwChannel *channel = self->source->channels->pdata[i];

      /* Channels that shared their times go on doing so. */
      if (planned == NULL || planned->time_bytes != channel->time_bytes
          || planned->keying != channel->keying)
        {
          g_bytes_unref (keys.times);
          keys = plan_keys (self, channel);
          planned = channel;
        }

      loses_keys |= channel->times[0] + self->shift < -SAME_TIME;
      g_ptr_array_add (self->aligned->channels, move_channel (self, channel, &keys));
    }

  g_bytes_unref (keys.times);
  if (loses_keys)
    lw_notes_add (self->notes, _ ("what the curves do before the sound begins is left out"));
}

/* Events */

/* Those that the recipe places, reads or picks can only move as the document's own. If they cannot
 * be had, the recipe stays as it is, for the bake to name the cause. */
static void
adopt_events (const Move *self)
{
  LwDocument *aligned = self->aligned;
  g_autoptr (LwDocument) underived = lw_document_copy (self->source);
  g_autoptr (LwTrack) track = lw_track_new (aligned->rate, aligned->duration);

  lw_settings_set (underived->recipe, "events", NULL, NULL);
  if (!lw_events_gather (track, underived, NULL, FALSE, NULL))
    return;

  g_ptr_array_unref (aligned->events);
  aligned->events = g_ptr_array_ref (track->events);
  lw_settings_set (aligned->recipe, "event", NULL, NULL);
  lw_settings_set (aligned->recipe, "events-file", NULL, NULL);
  lw_settings_set (aligned->recipe, "line-id", NULL, NULL);
  if (g_hash_table_remove (aligned->kept, LW_KEPT_VARIANTS))
    lw_notes_add (self->notes, _ ("variants cannot move, so this line’s pick of them is written"));
}

static void
move_events (const Move *self)
{
  g_autoptr (GPtrArray) events = self->aligned->events;
  guint n_lost;

  self->aligned->events = lw_event_array_new ();
  for (guint i = 0; i < events->len; i++)
    {
      g_autoptr (LwEvent) event = lw_event_copy (events->pdata[i]);
      double start = event->time + self->shift;

      if (is_before_zero (self, event->time, event->time + event->duration))
        continue;

      event->time = MAX (start, 0);
      event->duration = MAX (event->duration + MIN (start, 0), 0);
      g_ptr_array_add (self->aligned->events, g_steal_pointer (&event));
    }

  n_lost = events->len - self->aligned->events->len;
  if (n_lost > 0)
    lw_notes_add (self->notes,
                  P_ ("%u event comes before the sound begins, and is left out",
                      "%u events come before the sound begins, and are left out", n_lost),
                  n_lost);
}

/* Expressions */

/* A clip may begin before 0, so that a fade that is under way there keeps its shape. */
static void
move_expression_clips (const Move *self)
{
  const GPtrArray *clips = self->source->expression_clips;
  guint n_lost;

  g_ptr_array_set_size (self->aligned->expression_clips, 0);
  for (guint i = 0; i < clips->len; i++)
    {
      g_autoptr (LwExpressionLayer) clip = lw_expression_layer_copy (clips->pdata[i]);

      if (is_before_zero (self, clip->span.start, clip->span.end))
        continue;

      clip->span = (LwRange){ clip->span.start + self->shift, clip->span.end + self->shift };
      g_ptr_array_add (self->aligned->expression_clips, g_steal_pointer (&clip));
    }

  n_lost = clips->len - self->aligned->expression_clips->len;
  if (n_lost > 0)
    lw_notes_add (self->notes,
                  P_ ("%u expression comes before the sound begins, and is left out",
                      "%u expressions come before the sound begins, and are left out", n_lost),
                  n_lost);
}

/* The recipe */

static void
set_number (const Move *self, const char *option, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  lw_settings_set (self->aligned->recipe, option,
                   g_ascii_formatd (text, sizeof text, "%.9f", number), NULL);
}

static void
move_crop (const Move *self)
{
  LwRange crop = lw_document_get_crop (self->source);

  lw_settings_set (self->aligned->recipe, "from-first-frame", NULL, NULL);
  if (crop.start > 0)
    set_number (self, "start", CLAMP (crop.start + self->shift, 0, LW_MAX_SECONDS));
  if (lw_settings_is_set (self->source->recipe, "end"))
    set_number (self, "end", CLAMP (crop.end + self->shift, self->frame, LW_MAX_SECONDS));
}

/* The frame itself may be lost, and then its pose is kept as a neutral file's is. */
static void
move_neutral_frame (const Move *self)
{
  double time = lw_settings_get_number (self->source->recipe, "neutral-frame") * self->frame;
  LwDocument *aligned = self->aligned;

  if (time + self->shift > -SAME_TIME)
    {
      set_number (self, "neutral-frame", round (MAX (time + self->shift, 0) / self->frame));
      return;
    }

  lw_settings_set (aligned->recipe, "neutral-frame", NULL, NULL);
  g_clear_pointer (&aligned->neutral, g_ptr_array_unref);
  aligned->neutral = lw_channel_array_new ();
  for (guint i = 0; i < self->source->channels->len; i++)
    g_ptr_array_add (aligned->neutral,
                     lw_shift_channel (self->source->channels->pdata[i], -time, self->frame));
}

static double
choose_shift (const LwDocument *document, LwNotes *notes)
{
  double shift = -lw_gestures_get_origin (document);

  if (fabs (shift + document->sound_offset) > 1e-4)
    lw_notes_add (notes, _ ("the sound’s offset is rounded to whole frames, %.3f s"), 0 - shift);
  if (shift > SAME_TIME)
    lw_notes_add (notes, _ ("everything comes %.3f s later, to line up with the sound file"),
                  shift);
  else if (shift < -SAME_TIME)
    lw_notes_add (notes, _ ("everything comes %.3f s earlier, to line up with the sound file"),
                  -shift);

  return shift;
}

LwDocument *
lw_document_align_to_sound (const LwDocument *document, LwNotes *notes)
{
  LwDocument *aligned;
  Move move;

  if (document->sound_offset == 0)
    return lw_document_ref (document);

  aligned = lw_document_copy (document);
  aligned->sound_offset = 0;
  move = (Move){ document, aligned, notes, choose_shift (document, notes),
                 lw_rate_get_time (document->rate, 1) };
  if (fabs (move.shift) <= SAME_TIME)
    return aligned;

  aligned->unmoved = lw_document_ref (document);
  aligned->duration = MAX (document->duration + move.shift, move.frame);
  if (document->timecode > 0)
    aligned->timecode = fmod (document->timecode - move.shift + DAY, DAY);

  move_voices (&move);
  move_channels (&move);
  adopt_events (&move);
  move_events (&move);
  move_expression_clips (&move);
  move_crop (&move);
  if (lw_settings_is_set (document->recipe, "neutral-frame"))
    move_neutral_frame (&move);

  return aligned;
}
