#include "bake/mouth/lw-viseme-frames.h"

#include "bake/curves/lw-mix.h"
#include "model/lw-ease.h"

void
lw_viseme_frames_init (LwVisemeFrames *self, LwGrid grid, LwRange range)
{
  GBytes *times = lw_mix_get_frame_times (grid, range);

  *self = (LwVisemeFrames){
    grid,
    lw_grid_get_frame (grid, range.start, LW_ROUND_DOWN),
    g_bytes_get_size (times) / sizeof (double),
    times,
    g_bytes_get_data (times, NULL),
  };
}

void
lw_viseme_frames_clear (LwVisemeFrames *self)
{
  g_clear_pointer (&self->time_bytes, g_bytes_unref);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    g_clear_pointer (&self->of[viseme], g_free);
}

float *
lw_viseme_frames_ensure (LwVisemeFrames *self, LwViseme viseme)
{
  if (self->of[viseme] == NULL)
    self->of[viseme] = g_new0 (float, self->n_frames);

  return self->of[viseme];
}

void
lw_viseme_frames_sample (LwVisemeFrames *self, const LwVisemeCurves *curves)
{
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (curves->of[viseme] != NULL)
      lw_channel_sample_many (curves->of[viseme], self->times, self->n_frames,
                              lw_viseme_frames_ensure (self, viseme));
}

LwKeySpan
lw_viseme_frames_find (const LwVisemeFrames *self, LwRange range)
{
  double earliest = self->times[0], latest = self->times[self->n_frames - 1];
  gint64 first =
    lw_grid_get_frame (self->grid, CLAMP (range.start, earliest, latest), LW_ROUND_DOWN);
  gint64 last = lw_grid_get_frame (self->grid, CLAMP (range.end, earliest, latest), LW_ROUND_UP);

  return (LwKeySpan){ first - self->first, last - self->first + 1 };
}

void
lw_viseme_frames_blend (LwVisemeFrames *self, gsize frame, LwViseme viseme, double amount)
{
  double own;

  if (amount == 0)
    return;

  own = lw_viseme_frames_ensure (self, viseme)[frame];
  for (LwViseme other = 0; other < LW_N_VISEMES; other++)
    if (self->of[other] != NULL)
      self->of[other][frame] *= 1 - amount;
  self->of[viseme][frame] = own + amount * (1 - own);
}

void
lw_viseme_frames_settle_by (LwVisemeFrames *self, double time)
{
  lw_viseme_frames_ensure (self, LW_VISEME_SIL);
  for (gsize i = self->n_frames; i-- > 0 && self->times[i] > time - LW_CLOSING_SECONDS;)
    lw_viseme_frames_blend (self, i, LW_VISEME_SIL,
                            lw_ease (1 - (time - self->times[i]) / LW_CLOSING_SECONDS));
}

LwVisemeCurves
lw_viseme_frames_finish (LwVisemeFrames *self, LwKeying keying)
{
  LwVisemeCurves curves = { 0 };

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (self->of[viseme] != NULL)
      {
        g_autoptr (GBytes) values =
          g_bytes_new_take (g_steal_pointer (&self->of[viseme]), self->n_frames * sizeof (float));

        curves.of[viseme] = lw_channel_new (lw_viseme_get_name (viseme), LW_CHANNEL_WEIGHT, keying,
                                            self->time_bytes, values);
      }

  return curves;
}
