#include "formats/engines/lw-mouth-grid.h"

#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-reduce.h"
#include "bake/rig/lw-retarget.h"

/* The lips are shut while the shapes that open them add up to less than this. */
#define SHUT 0.1

/* A frame this close to a closure already shows it. */
#define NEAR_ENOUGH 0.02

/* Frames on a straight line, but for rounding, need no keys. */
#define ON_THE_LINE 0.0002

/* Returns the target of @channel, if speech moves it. */
static const LwTarget *
find_mouth_target (const LwRig *rig, const LwChannel *channel)
{
  const LwTarget *target = lw_rig_match_channel (rig, channel);

  return target != NULL && lw_target_speaks (target) ? target : NULL;
}

/* The sum of the shapes that have no part in a shut mouth, or %NULL if there are none. */
static LwChannel *
measure_opening (const LwTrack *track)
{
  g_autofree LwTerm *terms = g_new (LwTerm, track->channels->len);
  guint n_terms = 0;

  for (guint i = 0; i < track->channels->len; i++)
    {
      const LwTarget *target = find_mouth_target (track->rig, track->channels->pdata[i]);

      if (target != NULL && target->weights[LW_VISEME_PP] == 0
          && target->weights[LW_VISEME_SIL] == 0)
        terms[n_terms++] = (LwTerm){ track->channels->pdata[i], 1 };
    }

  return n_terms > 0 ? lw_mix_sum ("opening", terms, n_terms, LW_GRID (track->rate)) : NULL;
}

static gboolean
shows_closure (const LwMouthGrid *self, const LwChannel *opening, gsize key, LwRounding rounding)
{
  gint64 frame = lw_rate_get_frame (self->rate, opening->times[key], rounding);

  return frame < 0 || (gsize) frame >= self->n_frames
         || lw_channel_sample (opening, lw_rate_get_time (self->rate, frame))
              < opening->values[key] + NEAR_ENOUGH;
}

static void
keep_closures (LwMouthGrid *self, const LwChannel *opening)
{
  for (gsize key = 0; key < opening->n_keys; key++)
    {
      gint64 frame = lw_rate_get_frame (self->rate, opening->times[key], LW_ROUND_NEAREST);

      if (opening->values[key] >= SHUT || shows_closure (self, opening, key, LW_ROUND_DOWN)
          || shows_closure (self, opening, key, LW_ROUND_UP)
          || lw_channel_sample (opening, self->mouth_times[frame]) <= opening->values[key])
        continue;

      self->n_closures += self->mouth_times[frame] == lw_rate_get_time (self->rate, frame);
      self->mouth_times[frame] = opening->times[key];
    }
}

void
lw_mouth_grid_init (LwMouthGrid *self, const LwTrack *track, LwRate rate)
{
  g_autoptr (LwChannel) opening = measure_opening (track);
  gint64 last = MAX (1, lw_rate_get_frame (rate, track->duration, LW_ROUND_UP));
  GBytes *times =
    lw_mix_get_frame_times (LW_GRID (rate), (LwRange){ 0, lw_rate_get_time (rate, last) });

  *self = (LwMouthGrid){
    .rate = rate,
    .n_frames = last + 1,
    .frame_times = times,
    .mouth_times = g_memdup2 (g_bytes_get_data (times, NULL), g_bytes_get_size (times)),
    .rig = track->rig,
  };

  if (opening != NULL)
    keep_closures (self, opening);
}

void
lw_mouth_grid_clear (LwMouthGrid *self)
{
  g_clear_pointer (&self->frame_times, g_bytes_unref);
  g_clear_pointer (&self->mouth_times, g_free);
}

LwChannel *
lw_mouth_grid_sample (const LwMouthGrid *self, const LwChannel *channel)
{
  const double *times = find_mouth_target (self->rig, channel) != NULL
                          ? self->mouth_times
                          : g_bytes_get_data (self->frame_times, NULL);
  float *samples = g_new (float, self->n_frames);
  g_autoptr (GBytes) values = g_bytes_new_take (samples, self->n_frames * sizeof (float));
  g_autoptr (LwChannel) frames = NULL;
  double ignored = 0;

  lw_channel_sample_many (channel, times, self->n_frames, samples);
  frames =
    lw_channel_new (channel->name, channel->kind, LW_KEYS_SAMPLED, self->frame_times, values);

  return lw_reduce (frames, ON_THE_LINE, LW_TIMES_4_DECIMALS, &ignored);
}
