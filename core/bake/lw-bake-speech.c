/* The stages from cues to the curves of a rig. */

#include "bake/acting/lw-closure.h"
#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-shift.h"
#include "bake/curves/lw-smooth.h"
#include "bake/lw-bake-private.h"
#include "bake/mouth/lw-coarticulate.h"
#include "bake/rig/lw-retarget.h"

static LwVisemeCurves
bake_frames (const LwBake *self, const LwVoice *voice)
{
  const LwPlan *plan = self->plan;
  LwModel model = plan->shapes.model;
  double end = plan->span.end;
  g_autoptr (GArray) segments = lw_segments_from_voice (voice, &plan->shapes, end, plan->blends);
  g_auto (LwVisemeFrames) frames = { 0 };
  gboolean is_on_ones = plan->mouth_grid.rate.denominator == plan->grid.rate.denominator;

  lw_viseme_frames_init (&frames, plan->mouth_grid, self->range);
  if (plan->blends)
    {
      lw_coarticulate (&frames, segments, model);
    }
  else
    {
      g_auto (LwVisemeCurves) stepped = lw_stepped_from_voice (
        voice, &plan->shapes, (LwRange){ frames.times[0], frames.times[frames.n_frames - 1] }, end);

      lw_viseme_frames_sample (&frames, &stepped);
    }

  lw_style_apply (&plan->style, &frames);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (frames.of[viseme] != NULL && !g_cancellable_is_cancelled (self->cancellable)
        && lw_channel_filter_has (&plan->smoothing.channels, lw_viseme_get_name (viseme)))
      lw_smooth_values (frames.of[viseme], frames.n_frames,
                        plan->smoothing.seconds * lw_rate_get_fps (frames.grid.rate));

  /* A mouth that flows must not snap shut at the clip's end, wherever the lag puts that. */
  if (plan->ends_at_rest && (plan->blends || plan->smoothing.seconds > 0))
    lw_settle_by (&frames, end - MAX (lw_plan_get_voice_lag (plan), 0));
  lw_seal_closures (&frames, segments, model);

  /* A closure that took in the silence after it has its middle there, past its own sound. */
  if (plan->blends && model == LW_MODEL_NATURAL)
    {
      g_autoptr (GArray) as_spoken = lw_segments_from_voice (voice, &plan->shapes, end, FALSE);

      lw_seal_closures (&frames, as_spoken, model);
    }

  return lw_viseme_frames_finish (&frames, is_on_ones ? LW_KEYS_SAMPLED : LW_KEYS_STEPPED);
}

/* A line with no pause in it still needs a curve for the rest at its ends. */
static void
ensure_silence (LwVisemeCurves *visemes)
{
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES && visemes->of[LW_VISEME_SIL] == NULL; viseme++)
    if (visemes->of[viseme] != NULL)
      {
        g_autoptr (LwChannel) zeros = lw_mix_scale (visemes->of[viseme], 0, 0);

        visemes->of[LW_VISEME_SIL] =
          lw_channel_new_renamed (zeros, lw_viseme_get_name (LW_VISEME_SIL));
      }
}

/* Makes @rest the value of @channel from the clip's last frame on. */
static void
end_at_rest (const LwBake *self, LwChannel **channel, float rest)
{
  const LwPlan *plan = self->plan;
  g_autoptr (LwChannel) old = NULL;
  g_auto (LwKeyBuffer) keys = { 0 };
  gsize last = (*channel)->n_keys - 1;
  double end = plan->span.end;

  if (!plan->ends_at_rest || self->range.end < end)
    return;

  /* A key between two frames would not outlast resampling. */
  if ((*channel)->keying != LW_KEYS_STEPPED)
    end = lw_grid_round (plan->grid, end, LW_ROUND_DOWN);

  /* Nor would the rest outlast thinning, if its last key were past the end. */
  if ((*channel)->values[last] == rest && (*channel)->times[last] < end + LW_SAME_TIME)
    return;

  old = *channel;
  lw_key_buffer_add_span (
    &keys, old, (LwKeySpan){ 0, lw_channel_find_keys (old, (LwRange){ end, end }).first }, 0);
  lw_key_buffer_add (&keys, end, rest);
  *channel = lw_key_buffer_finish (&keys, old->name, old->kind, old->keying);
}

/* Moves @channel by the lag, if that @is_lagged. It is @rest before the speech begins. */
static void
lag (const LwBake *self, LwChannel **channel, gboolean is_lagged, float rest)
{
  const LwPlan *plan = self->plan;
  double seconds = is_lagged ? plan->lag.seconds : 0;
  g_autoptr (LwChannel) old = NULL;
  g_autoptr (LwChannel) from_rest = NULL;
  g_auto (LwKeyBuffer) keys = { 0 };

  if (seconds == 0 && plan->span.start == 0)
    return;

  old = *channel;
  if (seconds != 0)
    _lw_bake_note_lost_motion (self, old);

  if (old->values[0] != rest)
    lw_key_buffer_add (&keys, old->times[0] - lw_rate_get_time (plan->grid.rate, 1), rest);
  lw_key_buffer_add_span (&keys, old, (LwKeySpan){ 0, old->n_keys }, 0);
  from_rest = lw_key_buffer_finish (&keys, old->name, old->kind, old->keying);
  *channel = lw_shift_channel (from_rest, seconds, plan->span);
}

static gboolean
is_lagged (const LwBake *self, const char *name)
{
  return lw_channel_filter_has (&self->plan->lag.channels, name);
}

GPtrArray *
_lw_bake_speech (const LwBake *self, const LwVoice *voice, const LwRig *rig, LwChannel **closure)
{
  const LwPlan *plan = self->plan;

  /* A list that names no viseme may name the rig's own shapes. */
  gboolean smooths_visemes = lw_channel_filter_has_visemes (&plan->smoothing.channels);
  gboolean lags_visemes = lw_channel_filter_has_visemes (&plan->lag.channels);
  g_auto (LwVisemeCurves) visemes =
    plan->frames_speech ? bake_frames (self, voice)
                        : lw_stepped_from_voice (voice, &plan->shapes, self->range, plan->span.end);
  LwChannel *shut;
  GPtrArray *channels;

  if (plan->ends_at_rest || plan->lag.seconds > 0 || plan->span.start < 0)
    ensure_silence (&visemes);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (visemes.of[viseme] != NULL)
      {
        end_at_rest (self, &visemes.of[viseme], viseme == LW_VISEME_SIL);
        lag (self, &visemes.of[viseme], is_lagged (self, lw_viseme_get_name (viseme)),
             viseme == LW_VISEME_SIL);
      }

  /* Where the rig's shapes lag rather than the visemes, the closures go with the jaw. */
  shut = plan->has_expressions ? lw_closure_from_visemes (&visemes, plan->grid) : NULL;
  if (shut != NULL && !lags_visemes)
    lag (self, &shut, is_lagged (self, lw_arkit_get_name (LW_ARKIT_JAW_OPEN)), 0);
  lw_closure_add (closure, shut, plan->grid);

  channels = lw_retarget (&visemes, rig, plan->grid);
  if (!smooths_visemes)
    _lw_bake_smooth (self, channels, plan->grid.rate);

  for (guint i = 0; i < channels->len; i++)
    {
      LwChannel **channel = (LwChannel **) &channels->pdata[i];
      float rest = CLAMP (lw_rig_find_target (rig, (*channel)->name)->weights[LW_VISEME_SIL], 0, 1);

      if (!lags_visemes)
        lag (self, channel, is_lagged (self, (*channel)->name), rest);
      end_at_rest (self, channel, rest);
    }

  return channels;
}
