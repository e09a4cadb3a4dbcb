/* The sound says roughly when the lips meet, and the face says on which frame. */

#include <math.h>

#include "bake/capture/lw-repair-private.h"
#include "bake/curves/lw-lip-gap.h"
#include "bake/curves/lw-peak.h"
#include "model/lw-ease.h"

/* By which the sound and the capture may be apart. */
#define SLACK_SECONDS 0.08

/* Of a longer sound, such as a drawing that is held, only the end is looked at. */
#define LONGEST_SOUND_SECONDS 0.3

/* The face agrees if its lips are nearly together, or are well on their way from beside. */
#define NEAR_GAP 0.08
#define WIDEST_GAP 0.25
#define MOST_OF_OPENING 0.65
#define OPENING_SECONDS 0.2

/* A gap that changes by less than this in a second is at the floor of its valley. */
#define LEVEL_SPEED 0.3

/* To each side of the closure. */
#define HOLD_SECONDS 0.02
#define EASE_SECONDS 0.08

/* The jaw comes down to mouthClose, which works on rigs without that shape too; the rest, to 0. */
static const LwArkit parting_units[] = {
  LW_ARKIT_JAW_OPEN,
  LW_ARKIT_MOUTH_FUNNEL,
  LW_ARKIT_MOUTH_LOWER_DOWN_LEFT,
  LW_ARKIT_MOUTH_LOWER_DOWN_RIGHT,
  LW_ARKIT_MOUTH_UPPER_UP_LEFT,
  LW_ARKIT_MOUTH_UPPER_UP_RIGHT,
};

static gboolean
agrees (LwSamples gap, gsize key)
{
  float value = gap.values[key];
  float opening = MAX (gap.values[lw_peak_find_foot (gap, key, -1, -OPENING_SECONDS)],
                       gap.values[lw_peak_find_foot (gap, key, -1, OPENING_SECONDS)]);

  return value <= NEAR_GAP || (value <= WIDEST_GAP && value <= MOST_OF_OPENING * opening);
}

/* The valley of @gap near @sound that is lowest, and of equals the nearest. */
static gboolean
find_closure (const LwChannel *gap, LwRange sound, gsize *closure)
{
  double start = MAX (sound.start, sound.end - LONGEST_SOUND_SECONDS);
  LwKeySpan near =
    lw_channel_find_keys (gap, (LwRange){ start - SLACK_SECONDS, sound.end + SLACK_SECONDS });
  double best = INFINITY;

  for (gsize key = MAX (near.first, 1); key < MIN (near.end, gap->n_keys - 1); key++)
    {
      const float *at = gap->values + key;
      double drift = LEVEL_SPEED * (gap->times[key + 1] - gap->times[key - 1]) / 2;
      double cost = MAX (*at, 0) + 0.2 * fabs (gap->times[key] - (start + sound.end) / 2);

      if (cost < best && (*at <= LW_SEALED_GAP || *at <= MIN (at[-1], at[1]) + drift))
        {
          best = cost;
          *closure = key;
        }
    }

  return isfinite (best) && agrees (LW_SAMPLES (gap), *closure);
}

/* Of LwKeySpan: the keys to seal. */
static GArray *
find_seals (const LwChannel *gap, const LwRanges *sounds, LwGrid frames, GArray *marks)
{
  GArray *seals = g_array_new (FALSE, FALSE, sizeof (LwKeySpan));
  gsize previous = 0;

  for (guint i = lw_ranges_search (sounds, gap->times[0] - SLACK_SECONDS);
       i < sounds->len
       && lw_ranges_get (sounds, i).start < gap->times[gap->n_keys - 1] + SLACK_SECONDS;
       i++)
    {
      gsize key = 0;
      LwKeySpan held, near;
      gboolean is_open = FALSE;

      if (!find_closure (gap, lw_ranges_get (sounds, i), &key) || key == previous)
        continue;

      previous = key;
      held = _lw_find_held_keys (gap, key, frames);
      for (gsize each = held.first; each < held.end; each++)
        is_open |= gap->values[each] > LW_SEALED_GAP;
      if (!is_open)
        continue;

      near = lw_channel_find_keys (
        gap, (LwRange){ gap->times[key] - HOLD_SECONDS, gap->times[key] + HOLD_SECONDS });
      held = (LwKeySpan){ MIN (held.first, near.first), MAX (held.end, near.end) };
      g_array_append_val (seals, held);
      lw_marks_add (marks, LW_MARK_LIPS_SEALED,
                    (LwRange){ MAX (gap->times[held.first] - EASE_SECONDS, 0),
                               gap->times[held.end - 1] + EASE_SECONDS },
                    gap->times[key]);
    }

  return seals;
}

/* Brings @values down to @floors within @held. The frames beside it lose no more than its ends do.
 */
static void
press (const LwChannel *clock, LwKeySpan held, const float *floors, float *values)
{
  gsize last = held.end - 1;
  LwRange range = { clock->times[held.first], clock->times[last] };
  LwKeySpan eased =
    lw_channel_find_keys (clock, (LwRange){ range.start - EASE_SECONDS, range.end + EASE_SECONDS });
  float before = values[held.first] - floors[held.first], after = values[last] - floors[last];

  for (gsize i = eased.first; i < eased.end; i++)
    {
      double distance = MAX (range.start - clock->times[i], clock->times[i] - range.end);
      float excess = values[i] - floors[i];

      if (distance > 0)
        excess =
          MIN (excess, (i < held.first ? before : after) * lw_ease (1 - distance / EASE_SECONDS));
      values[i] -= MAX (excess, 0);
    }
}

void
_lw_seal_lips (GPtrArray *channels, const LwRanges *sounds, LwGrid frames, GArray *marks)
{
  int jaw = _lw_find_captured (channels, LW_ARKIT_JAW_OPEN);
  int close = lw_channel_array_find (channels, lw_arkit_get_name (LW_ARKIT_MOUTH_CLOSE));
  g_autoptr (LwChannel) measured = NULL;
  g_autoptr (LwChannel) gap = NULL;
  g_autoptr (GArray) seals = NULL;

  if (jaw < 0 || sounds->len == 0)
    return;

  /* The grid only places the steps of a stepped curve, if the mouth should have one. */
  measured = lw_lip_gap_measure (channels, LW_GRID (LW_RATE (1000)));
  gap = lw_mix_resample (measured, ((const LwChannel *) channels->pdata[jaw])->time_bytes);
  seals = find_seals (gap, sounds, frames, marks);

  for (gsize i = 0; i < G_N_ELEMENTS (parting_units) && seals->len > 0; i++)
    {
      int index = _lw_find_captured (channels, parting_units[i]);
      g_autofree float *floors = NULL;
      float *values;

      if (index < 0)
        continue;

      floors = index == jaw && close >= 0 ? _lw_dup_values_at (channels->pdata[close], gap)
                                          : g_new0 (float, gap->n_keys);
      values = _lw_dup_values_at (channels->pdata[index], gap);
      for (guint seal = 0; seal < seals->len; seal++)
        press (gap, g_array_index (seals, LwKeySpan, seal), floors, values);
      _lw_replace_values (channels, index, gap, values);
    }
}
