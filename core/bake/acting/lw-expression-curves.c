#include "bake/acting/lw-expression-curves.h"

#include <math.h>

/* How much stronger a clip is on one frame than on the frame before. Adding these up takes no
 * longer where clips overlap. */
typedef struct
{
  gint64 frame;
  const LwExpressionLayer *clip;
  double gain;
} Change;

typedef struct
{
  LwRate rate;
  double duration;
  GArray *changes;
  LwUnitWeights sum;
  LwKeyBuffer keys[LW_ARKIT_N_WEIGHTS];
} Sweep;

static double
get_time (const Sweep *self, gint64 frame)
{
  return MIN (lw_rate_get_time (self->rate, frame), self->duration);
}

static gint64
get_frame (const Sweep *self, double time, LwRounding rounding)
{
  return lw_rate_get_frame (self->rate, CLAMP (time, 0, self->duration), rounding);
}

static void
list_changes (Sweep *self, const LwExpressionLayer *clip)
{
  gint64 risen = get_frame (self, clip->span.start + clip->fade_in, LW_ROUND_UP) + 1;
  gint64 falling = get_frame (self, clip->span.end - clip->fade_out, LW_ROUND_DOWN);
  gint64 last = get_frame (self, clip->span.end + lw_rate_get_time (self->rate, 1), LW_ROUND_UP);
  double before = 0;

  for (gint64 frame = get_frame (self, clip->span.start, LW_ROUND_DOWN); frame <= last;
       frame = frame == risen ? MAX (falling, frame + 1) : frame + 1)
    {
      double strength = lw_expression_clip_get_strength (clip, get_time (self, frame));
      Change change = { frame, clip, strength - before };

      if (change.gain != 0)
        g_array_append_val (self->changes, change);
      before = strength;
    }
}

static int
compare_frames (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const Change *) a)->frame;
  gint64 second = ((const Change *) b)->frame;

  return (first > second) - (first < second);
}

/* Rounding takes off what a running sum gathers, so that a clip ends on exactly 0. */
static void
add_key (Sweep *self, LwArkit unit, double time)
{
  lw_key_buffer_add (&self->keys[unit], time, round (1e6 * CLAMP (self->sum.of[unit], 0, 1)) / 1e6);
}

static void
apply_change (Sweep *self, const Change *change, LwArkit unit)
{
  const LwKeyBuffer *keys = &self->keys[unit];
  double before = get_time (self, MAX (change->frame - 1, 0));

  if (keys->n_keys == 0)
    add_key (self, unit, 0);
  if (keys->times[keys->n_keys - 1] < before)
    add_key (self, unit, before);

  self->sum.of[unit] += change->gain * change->clip->units.of[unit];
  add_key (self, unit, get_time (self, change->frame));
}

GPtrArray *
lw_expression_curves_make (const LwDocument *document, LwRate rate, double duration)
{
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (Change));
  Sweep self = { rate, duration, changes, document->expression };
  GPtrArray *curves = lw_channel_array_new ();

  for (guint i = 0; i < document->expression_clips->len; i++)
    list_changes (&self, document->expression_clips->pdata[i]);
  g_array_sort (changes, compare_frames);

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    {
      if (self.sum.of[unit] > 0)
        add_key (&self, unit, 0);
      for (guint i = 0; i < changes->len; i++)
        if (g_array_index (changes, Change, i).clip->units.of[unit] != 0)
          apply_change (&self, &g_array_index (changes, Change, i), unit);
      if (self.keys[unit].n_keys == 0)
        continue;

      add_key (&self, unit, duration);
      g_ptr_array_add (curves, lw_key_buffer_finish (&self.keys[unit], lw_arkit_get_name (unit),
                                                     LW_CHANNEL_WEIGHT, LW_KEYS_LINEAR));
    }

  return curves;
}
