#include "bake/lw-cut.h"

#include <math.h>

#include "bake/acting/lw-events.h"
#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-shift.h"
#include "model/lw-i18n.h"

static double
get_length (const LwTimeMap *map)
{
  return map->source.end - map->source.start;
}

/* Whether what lasts from @start to @end is over when the cut begins. */
static gboolean
is_before (const LwTimeMap *map, double start, double end)
{
  return start < map->asked.start - LW_SAME_TIME && end < map->asked.start + LW_SAME_TIME;
}

/* Curves */

/* Files of rows begin with their first, so a sound that comes early gets a row on each frame. */
static GBytes *
cut_rows (const LwTimeMap *map)
{
  const LwChannel *capture = map->capture;
  double frame = lw_rate_get_time (map->rate, 1);
  double length = get_length (map);
  gint64 n_leading = MAX (1, lw_rate_get_frame (map->rate, -map->source.start, LW_ROUND_NEAREST));
  LwKeySpan kept = lw_channel_find_keys (
    capture, (LwRange){ map->source.start + (n_leading - 0.5) * frame, map->source.end });
  double *times = g_new (double, n_leading + capture->n_keys + 1);
  gsize n_times = 0;

  times[n_times++] = 0;
  for (gint64 i = 1; i < n_leading; i++)
    times[n_times++] = lw_rate_get_time (map->rate, i);
  for (gsize i = kept.first; i < kept.end; i++)
    times[n_times++] = capture->times[i] - map->source.start;
  if (map->is_cropped && length - times[n_times - 1] > frame / 2)
    times[n_times++] = length;

  return g_bytes_new_take (g_renew (double, times, n_times), n_times * sizeof (double));
}

static GBytes *
list_rows (const LwTimeMap *map)
{
  if (map->capture == NULL)
    return lw_mix_get_frame_times (LW_GRID (map->rate), (LwRange){ 0, get_length (map) });

  return lw_time_map_is_whole (map) ? g_bytes_ref (map->capture->time_bytes) : cut_rows (map);
}

static GBytes *
dup_in_document (GBytes *rows, const LwTimeMap *map)
{
  gsize size = g_bytes_get_size (rows);
  double *times = g_memdup2 (g_bytes_get_data (rows, NULL), size);

  for (gsize i = 0; i < size / sizeof (double); i++)
    times[i] += map->source.start;

  return g_bytes_new_take (times, size);
}

static void
cut_channels (GPtrArray *channels, const LwTimeMap *map)
{
  g_auto (LwShift) shift = { -map->source.start, { 0, get_length (map) } };
  g_autoptr (GBytes) rows = NULL;
  g_autoptr (GBytes) in_document = NULL;

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      g_autoptr (LwChannel) sampled = NULL;

      if (!map->has_rows || channel->keying != LW_KEYS_SAMPLED)
        {
          if (!lw_time_map_is_whole (map) || channel->times[0] < 0)
            lw_shift_apply (&shift, channels, i);
          continue;
        }

      if (rows == NULL)
        {
          rows = list_rows (map);
          in_document = dup_in_document (rows, map);
        }
      if (channel->time_bytes == rows)
        continue;

      /* Lag and gestures leave sampled curves on frames of their own. */
      sampled = lw_mix_resample (channel, in_document);
      lw_channel_array_replace (
        channels, i,
        lw_channel_new (channel->name, channel->kind, LW_KEYS_SAMPLED, rows, sampled->value_bytes));
    }
}

/* Cues */

/* A voice cannot begin before 0, so its first cue alone may have been left between two frames. */
static LwVoice *
dup_on_frames (const LwVoice *voice, LwRate rate)
{
  LwVoice *snapped = lw_voice_new_like (voice);

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      lw_voice_add_event (snapped, lw_grid_round (LW_GRID (rate), cue->start, LW_ROUND_DOWN),
                          cue->shape);
    }

  lw_voice_finish (
    snapped, voice->vocabulary,
    lw_rate_get_time (
      rate, MAX (1, lw_rate_get_frame (rate, lw_voice_get_duration (voice), LW_ROUND_DOWN))));
  return snapped;
}

static LwVoice *
cut_voice (const LwVoice *voice, double lag, const LwTimeMap *map)
{
  /* A voice that is only moved keeps its own end, which may come before the clip's. */
  double end = map->is_cropped || lag != 0 ? map->source.end : lw_voice_get_duration (voice);
  g_autoptr (LwVoice) shifted = NULL;

  if (lag == 0 && lw_time_map_is_whole (map))
    return lw_voice_ref (voice);

  shifted = lw_shift_voice (voice, lag - map->source.start,
                            end > map->source.start + LW_SAME_TIME ? end - map->source.start
                                                                   : get_length (map));
  return lw_rate_is_set (map->cue_rate) ? dup_on_frames (shifted, map->cue_rate)
                                        : g_steal_pointer (&shifted);
}

/* Events */

/* An event that is under way begins with the clip. One that only rounding would leave outside moves
 * to the edge. Returns %NULL for any other that is outside. */
static LwEvent *
cut_event (const LwEvent *event, const LwTimeMap *map)
{
  double end = event->time + event->duration;
  gboolean is_late = event->time > map->asked.end + LW_EVENT_LEEWAY;
  gboolean is_early =
    event->time < map->asked.start - LW_EVENT_LEEWAY && end < map->asked.start + LW_SAME_TIME;
  double start = CLAMP (event->time, map->source.start, is_late ? INFINITY : map->source.end);
  LwEvent *cut;

  if ((is_early && event->time < map->source.start)
      || (is_late && map->is_cropped && event->time > map->source.end))
    return NULL;

  cut = lw_event_copy (event);
  cut->time = start - map->source.start;
  if (start > event->time)
    cut->duration = MAX (end - start, 0);

  return cut;
}

/* A crop leaves things out on purpose, but the sound's offset may do so unawares. */
static void
note_losses (const LwTrack *track, const LwTimeMap *map, LwNotes *notes)
{
  gboolean loses_keys = FALSE;
  guint n_cues = 0;
  guint n_events = 0;

  for (guint i = 0; i < track->voices->len; i++)
    {
      const LwVoice *voice = track->voices->pdata[i];

      for (guint j = 0; j < voice->cues->len; j++)
        {
          const LwCue *cue = lw_voice_get_cue (voice, j);

          n_cues += cue->shape != voice->rest
                    && is_before (map, cue->start + track->voice_lag, cue->end + track->voice_lag);
        }
    }
  for (guint i = 0; i < track->events->len; i++)
    {
      const LwEvent *event = track->events->pdata[i];

      n_events += is_before (map, event->time + LW_EVENT_LEEWAY, event->time + event->duration);
    }
  for (guint i = 0; i < track->channels->len && !loses_keys && n_cues == 0; i++)
    {
      g_autoptr (LwChannel) lost =
        lw_shift_channel (track->channels->pdata[i], 0, (LwRange){ 0, map->sound_start });

      loses_keys = lw_channel_moves (lost);
    }

  if (n_cues > 0)
    lw_notes_add (notes,
                  P_ ("%u cue comes before the sound begins, and is left out",
                      "%u cues come before the sound begins, and are left out", n_cues),
                  n_cues);
  if (loses_keys)
    lw_notes_add (notes, _ ("what the curves do before the sound begins is left out"));
  if (n_events > 0)
    lw_notes_add (notes,
                  P_ ("%u event comes before the sound begins, and is left out",
                      "%u events come before the sound begins, and are left out", n_events),
                  n_events);
}

void
lw_track_cut (LwTrack *track, const LwTimeMap *map, LwNotes *notes)
{
  g_autoptr (GPtrArray) events = track->events;

  if (map->sound_start > 0 && map->asked.start == map->sound_start)
    note_losses (track, map, notes);

  cut_channels (track->channels, map);

  for (guint i = 0; i < track->voices->len; i++)
    {
      g_autoptr (LwVoice) voice = track->voices->pdata[i];

      track->voices->pdata[i] = cut_voice (voice, track->voice_lag, map);
    }

  track->events = lw_event_array_new ();
  for (guint i = 0; i < events->len; i++)
    {
      LwEvent *event = cut_event (events->pdata[i], map);

      if (event != NULL)
        g_ptr_array_add (track->events, event);
    }

  track->duration = get_length (map);
  track->origin = map->source.start - map->sound_start;
  track->timecode = map->timecode;
  track->voice_lag = 0;
  g_clear_pointer (&track->marks, g_array_unref);
}
