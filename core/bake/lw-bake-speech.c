/* The stages from cues to the curves of a rig. */

#include "bake/acting/lw-closure.h"
#include "bake/acting/lw-line-seed.h"
#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-shift.h"
#include "bake/curves/lw-smooth.h"
#include "bake/lw-bake-private.h"
#include "bake/mouth/lw-arkit-mouth.h"
#include "bake/mouth/lw-coarticulate.h"
#include "bake/rig/lw-retarget.h"

static void
smooth (const LwBake *self, const LwVisemeFrames *frames, LwViseme viseme, float *values)
{
  const LwTimedStage *smoothing = &self->plan->smoothing;

  if (values != NULL && !g_cancellable_is_cancelled (self->cancellable)
      && lw_channel_filter_has (&smoothing->channels, lw_viseme_get_name (viseme)))
    lw_smooth_values (values, frames->n_frames,
                      smoothing->seconds * lw_rate_get_fps (frames->grid.rate));
}

/* A mouth that flows must not snap shut at the clip's end, wherever the lag puts that. */
static double
get_rest_time (const LwPlan *plan)
{
  return plan->span.end - MAX (lw_plan_get_voice_lag (plan), 0);
}

static void
shape_visemes (const LwBake *self, LwVisemeFrames *frames)
{
  const LwPlan *plan = self->plan;

  lw_style_apply (&plan->style, frames);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    smooth (self, frames, viseme, frames->of[viseme]);
  if (plan->ends_at_rest && (plan->blends || plan->smoothing.seconds > 0))
    lw_viseme_frames_settle_by (frames, get_rest_time (plan));
}

/* Returns the curves of @rig if it is ARKit's, which need not go by way of the visemes. */
static GPtrArray *
move_naturally (const LwBake *self,
                const LwVoice *voice,
                const LwRig *rig,
                LwVisemeFrames *frames,
                LwKeying keying)
{
  const LwPlan *plan = self->plan;
  g_auto (LwNaturalMouth) mouth = { 0 };

  lw_natural_mouth_init (&mouth, frames,
                         &(LwSpeechSources){ voice, &plan->shapes, plan->sound, plan->grid.origin },
                         &plan->style);
  shape_visemes (self, frames);
  for (LwMotion motion = 0; motion < LW_N_MOTIONS; motion++)
    smooth (self, frames, LW_VISEME_AA, mouth.motions[motion]);
  lw_natural_mouth_settle_by (&mouth, get_rest_time (plan));
  lw_natural_mouth_seal (&mouth, get_rest_time (plan));

  return lw_rig_is (rig, "arkit") && !plan->singles_out_visemes ? lw_arkit_mouth_make (
           &mouth, &plan->style,
           plan->sound != NULL ? lw_line_seed (plan->document, plan->sound) : 0, keying)
                                                                : NULL;
}

/* The classic blend, or steps. */
static void
move_by_visemes (const LwBake *self, const LwVoice *voice, LwVisemeFrames *frames)
{
  const LwPlan *plan = self->plan;
  g_autoptr (GArray) segments =
    lw_segments_from_voice (voice, &plan->shapes, plan->span.end, plan->blends);

  if (plan->blends)
    {
      lw_coarticulate (frames, segments);
    }
  else
    {
      g_auto (LwVisemeCurves) stepped = lw_stepped_from_voice (
        voice, &plan->shapes, (LwRange){ frames->times[0], frames->times[frames->n_frames - 1] },
        plan->span.end);

      lw_viseme_frames_sample (frames, &stepped);
    }

  shape_visemes (self, frames);
  lw_seal_closures (frames, segments, plan->shapes.model);
}

/* Sets *@channels to the curves of @rig, if they are not to be made from the visemes. */
static LwVisemeCurves
bake_frames (const LwBake *self, const LwVoice *voice, const LwRig *rig, GPtrArray **channels)
{
  const LwPlan *plan = self->plan;
  gboolean is_on_ones = plan->mouth_grid.rate.denominator == plan->grid.rate.denominator;
  LwKeying keying = is_on_ones ? LW_KEYS_SAMPLED : LW_KEYS_STEPPED;
  g_auto (LwVisemeFrames) frames = { 0 };

  lw_viseme_frames_init (&frames, plan->mouth_grid, self->range);
  if (lw_plan_moves_naturally (plan))
    *channels = move_naturally (self, voice, rig, &frames, keying);
  else
    move_by_visemes (self, voice, &frames);

  return lw_viseme_frames_finish (&frames, keying);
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
  GPtrArray *channels = NULL;
  g_auto (LwVisemeCurves) visemes =
    plan->frames_speech ? bake_frames (self, voice, rig, &channels)
                        : lw_stepped_from_voice (voice, &plan->shapes, self->range, plan->span.end);
  gboolean is_of_visemes = channels == NULL;
  LwChannel *shut;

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

  if (is_of_visemes)
    channels = lw_retarget (&visemes, rig, plan->grid);
  if (!smooths_visemes)
    _lw_bake_smooth (self, channels, plan->grid.rate);

  for (guint i = 0; i < channels->len; i++)
    {
      LwChannel **channel = (LwChannel **) &channels->pdata[i];
      float rest = CLAMP (lw_rig_find_target (rig, (*channel)->name)->weights[LW_VISEME_SIL], 0, 1);

      if (!lags_visemes)
        lag (self, channel, is_lagged (self, (*channel)->name), rest);
      else if (!is_of_visemes)
        lag (self, channel, lw_plan_get_voice_lag (plan) != 0, rest);
      end_at_rest (self, channel, rest);
    }

  return channels;
}
