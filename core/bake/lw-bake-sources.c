/* The first half of the bake, in which cues and curves go their separate ways. */

#include <math.h>

#include "bake/acting/lw-closure.h"
#include "bake/capture/lw-clean-up.h"
#include "bake/capture/lw-fit.h"
#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-shift.h"
#include "bake/curves/lw-smooth.h"
#include "bake/lw-bake-private.h"
#include "bake/mouth/lw-coarticulate.h"
#include "bake/mouth/lw-style.h"
#include "bake/rig/lw-retarget.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"

#define VISIBLE_MOVE 0.3

static gboolean
choose_crop (LwBake *self, GError **error)
{
  gboolean has_end = lw_settings_is_set (self->recipe, "end");

  self->crop = lw_document_get_crop (self->document);
  self->is_cropped = self->crop.start > 0 || has_end;

  return !self->is_cropped || self->crop.start < self->crop.end
         || (!has_end && !lw_settings_is_set (self->recipe, "start"))
         || lw_fail (
           error, LW_ERROR_USAGE,
           _ (
             "start and end take times from 0 to %g s in this clip, with the start before the end"),
           self->duration);
}

/* The frames on which the mouth may change: the track's, or every second one "on twos". */
static LwRate
get_grid (const LwBake *self)
{
  int step = self->document->voices->len > 0 ? lw_settings_get_number (self->recipe, "step") : 1;

  return (LwRate){ self->rate.numerator, self->rate.denominator * step };
}

static double
round_to_frame (const LwBake *self, double seconds)
{
  return lw_rate_get_time (get_grid (self),
                           lw_rate_get_frame (get_grid (self), seconds, LW_ROUND_NEAREST));
}

const LwChannel *
_lw_bake_get_rows (const LwBake *self)
{
  for (guint i = 0; i < self->document->channels->len; i++)
    {
      const LwChannel *channel = self->document->channels->pdata[i];

      if (channel->keying == LW_KEYS_SAMPLED)
        return channel;
    }

  return NULL;
}

static double
round_to_row (const LwBake *self, double seconds)
{
  const LwChannel *rows = _lw_bake_get_rows (self);

  if (rows == NULL || lw_settings_is_set (self->recipe, "out-fps")
      || seconds > rows->times[rows->n_keys - 1])
    return round_to_frame (self, seconds);

  return rows->times[lw_times_search (rows->times, rows->n_keys,
                                      seconds + lw_rate_get_time (self->rate, 0.5))];
}

/* A shift by part of a frame would blur each frame into the next, and unseal the lips. */
static void
keep_to_frames (LwBake *self)
{
  double lag = self->document->voices->len > 0 ? round_to_frame (self, self->lag) : self->lag;
  LwRange crop = { self->crop.start > 0 ? round_to_row (self, self->crop.start) : 0,
                   round_to_row (self, self->crop.end) };

  if (fabs (lag - self->lag) > 1e-4)
    lw_notes_add_for (self->notes, "lag", _ ("the lag is rounded to whole frames, %.3f s"), lag);
  self->lag = lag;

  if (!self->is_cropped || crop.start >= crop.end)
    return;

  if (fabs (crop.start - self->crop.start) > 1e-4)
    lw_notes_add_for (self->notes, "start", _ ("the crop begins on the nearest frame, at %.3f s"),
                      crop.start);
  self->crop = crop;
}

gboolean
_lw_bake_init (LwBake *self,
               const LwDocument *document,
               const LwBakeRequest *request,
               LwNotes *notes,
               GError **error)
{
  const LwSettings *recipe = document->recipe;
  const LwRange *range = request->range;
  LwRate rate = lw_settings_get_rate (recipe, "out-fps");

  /* Drawing on twos needs frames to count, and film's are the usual ones. */
  if (!lw_rate_is_set (rate) && document->voices->len > 0
      && lw_settings_get_number (recipe, "step") > 1)
    {
      rate = document->counts_frames ? document->rate : LW_RATE (24);
      lw_notes_add_for (notes, "out-fps", _ ("the frames of each drawing are counted at %g fps"),
                        lw_rate_get_fps (rate));
    }

  *self = (LwBake){
    .document = document,
    .recipe = recipe,
    .notes = notes,
    .rate = lw_rate_is_set (rate) ? rate : document->rate,
    .snaps = lw_rate_is_set (rate),
    .lag = lw_settings_get_number (recipe, "lag"),
    .duration = document->duration,
    .range = { 0, document->duration },
    .source_rig = lw_rig_detect (document->channels, lw_recipe_get_model (recipe)),
    .has_expressions = lw_document_has_expressions (document),
  };
  lw_channel_filter_init (&self->smoothed, recipe, "smooth-only");
  lw_channel_filter_init (&self->lagged, recipe, "lag-only");

  if (range != NULL)
    {
      double frame =
        MAX (lw_rate_get_time (get_grid (self), 1), lw_rate_get_time (document->rate, 1));
      double margin = 4 * lw_settings_get_number (recipe, "smooth") + fabs (self->lag) + 3 * frame
                      + (self->has_expressions ? LW_CLOSURE_REACH : 0);

      self->range = (LwRange){ CLAMP (range->start - margin, 0, self->duration),
                               CLAMP (range->end + margin, 0, self->duration) };
    }

  if (!lw_shape_map_init (&self->map, recipe, error) || !choose_crop (self, error))
    return FALSE;

  if (self->snaps || (!request->thins && !request->is_preview))
    keep_to_frames (self);

  return TRUE;
}

void
_lw_bake_clear (LwBake *self)
{
  g_clear_pointer (&self->closure, lw_channel_unref);
  g_clear_pointer (&self->face_rig, lw_rig_unref);
  lw_shape_map_clear (&self->map);
  lw_channel_filter_clear (&self->smoothed);
  lw_channel_filter_clear (&self->lagged);
}

LwTiming
_lw_bake_get_timing (const LwBake *self, LwRate rate)
{
  if (!lw_rate_is_set (rate) && self->snaps)
    rate = self->rate;

  return (LwTiming){ rate, lw_settings_get_number (self->recipe, "step"),
                     lw_settings_get_number (self->recipe, "min-hold"),
                     lw_settings_get_number (self->recipe, "fill-rests") };
}

static void
lag (LwBake *self, LwChannel **channel)
{
  LwRange lost = self->lag > 0 ? (LwRange){ self->duration - self->lag, self->duration }
                               : (LwRange){ 0, -self->lag };
  g_autoptr (LwChannel) old = NULL;
  g_autoptr (LwChannel) cut = NULL;

  if (*channel == NULL || !lw_channel_filter_has (&self->lagged, (*channel)->name)
      || self->lag == 0)
    return;

  old = *channel;
  *channel = lw_shift_channel (old, self->lag, self->duration);

  cut = lw_shift_channel (old, -lost.start, lost.end - lost.start);
  if (lw_channel_get_extent (cut).max - lw_channel_get_extent (cut).min > VISIBLE_MOVE)
    lw_notes_add_for (self->notes, "lag",
                      _ ("the clip keeps its length, so the lag pushes some motion out of it"));
}

static void
smooth_and_lag (
  LwBake *self, GPtrArray *channels, LwRate rate, LwRange range, gboolean smooths, gboolean lags)
{
  double smoothing = lw_settings_get_number (self->recipe, "smooth");

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      if (smooths && lw_channel_filter_has (&self->smoothed, channel->name) && smoothing > 0)
        lw_channel_array_replace (channels, i, lw_smooth (channel, smoothing, rate, range));
      if (lags)
        lag (self, (LwChannel **) &channels->pdata[i]);
    }
}

GPtrArray *
_lw_bake_get_curves (LwBake *self, gboolean is_whole, GError **error)
{
  LwRange range = is_whole ? (LwRange){ 0, self->duration } : self->range;
  GPtrArray *curves =
    lw_clean_up (self->document, range.start > 0 || range.end < self->duration ? &range : NULL,
                 self->notes, error);

  if (curves != NULL)
    smooth_and_lag (self, curves, self->document->rate, range, TRUE, TRUE);

  return curves;
}

/* Moving a take to its sound cuts it or holds its first frame, which must not change how the face
 * is judged. Returns %NULL if it was not moved, or if cues are mixed into the curves that are
 * fitted. */
static GPtrArray *
get_unmoved_curves (const LwBake *self)
{
  LwBake unmoved = *self;

  unmoved.document = self->document->unmoved;
  if (unmoved.document == NULL
      || (self->document->voices->len > 0
          && lw_settings_get_number (self->recipe, "cue-amount") > 0))
    return NULL;

  unmoved.duration = unmoved.document->duration;
  unmoved.notes = NULL;
  return _lw_bake_get_curves (&unmoved, TRUE, NULL);
}

static LwVisemeCurves
pick_visemes (const LwBake *self, const GPtrArray *curves)
{
  LwVisemeCurves visemes = { 0 };

  for (guint i = 0; i < curves->len; i++)
    {
      const LwTarget *target = lw_rig_match_channel (self->source_rig, curves->pdata[i]);
      LwViseme viseme = target != NULL ? lw_viseme_from_name (target->name) : LW_VISEME_UNKNOWN;

      if (viseme != LW_VISEME_UNKNOWN && visemes.of[viseme] == NULL)
        visemes.of[viseme] = lw_channel_ref (curves->pdata[i]);
    }

  return visemes;
}

LwVisemeCurves
_lw_bake_get_curve_visemes (LwBake *self, const GPtrArray *curves)
{
  LwStyle style = lw_style_from_recipe (self->recipe);
  g_auto (LwVisemeFrames) frames = { 0 };
  LwVisemeCurves visemes;

  if (lw_rig_is (self->source_rig, "meta"))
    {
      visemes = pick_visemes (self, curves);
    }
  else
    {
      g_autoptr (GPtrArray) take = get_unmoved_curves (self);

      lw_notes_add (self->notes,
                    _ ("the mouth shapes are an estimate, fitted to the source’s %s curves"),
                    self->source_rig->id);
      visemes =
        lw_fit_visemes (curves, take, self->source_rig, self->map.model, self->range, self->rate);
    }
  if (lw_style_is_plain (&style))
    return visemes;

  lw_viseme_frames_init (&frames, self->rate, self->range);
  lw_viseme_frames_sample (&frames, &visemes);
  lw_viseme_curves_clear (&visemes);
  lw_style_apply (&style, &frames);

  return lw_viseme_frames_finish (&frames, LW_KEYS_SAMPLED);
}

void
_lw_bake_find_closures (LwBake *self, const GPtrArray *curves)
{
  g_auto (LwVisemeCurves) visemes = { 0 };

  if (!self->has_expressions || self->source_rig == NULL)
    return;

  if (lw_rig_is (self->source_rig, "arkit"))
    {
      lw_closure_add (&self->closure, lw_closure_from_capture (curves, self->rate), self->rate);
      return;
    }

  visemes =
    lw_rig_is (self->source_rig, "meta")
      ? pick_visemes (self, curves)
      : lw_fit_visemes (curves, NULL, self->source_rig, self->map.model, self->range, self->rate);
  lw_closure_add (&self->closure, lw_closure_from_visemes (&visemes, self->rate), self->rate);
}

/* Where the rig's shapes lag rather than the visemes, the closures go with the jaw. */
static void
add_spoken_closures (LwBake *self, const LwVisemeCurves *visemes, gboolean are_lagged)
{
  g_autoptr (LwChannel) closure = lw_closure_from_visemes (visemes, self->rate);
  LwChannel *jaw;

  if (closure == NULL)
    return;

  jaw = lw_channel_new_renamed (closure, lw_arkit_get_name (LW_ARKIT_JAW_OPEN));
  if (!are_lagged)
    lag (self, &jaw);
  lw_closure_add (&self->closure, jaw, self->rate);
}

static LwVisemeCurves
bake_frames (LwBake *self, const LwVoice *voice, const LwStyle *style, double smoothing)
{
  gboolean blends = lw_settings_get_boolean (self->recipe, "coarticulate");
  g_autoptr (GArray) segments = lw_segments_from_voice (voice, &self->map, self->duration, blends);
  g_auto (LwVisemeFrames) frames = { 0 };

  lw_viseme_frames_init (&frames, get_grid (self), self->range);
  if (blends)
    {
      lw_coarticulate (&frames, segments, self->map.model);
    }
  else
    {
      g_auto (LwVisemeCurves) stepped = lw_stepped_from_voice (
        voice, &self->map, (LwRange){ frames.times[0], frames.times[frames.n_frames - 1] },
        self->duration);

      lw_viseme_frames_sample (&frames, &stepped);
    }

  lw_style_apply (style, &frames);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (frames.of[viseme] != NULL
        && lw_channel_filter_has (&self->smoothed, lw_viseme_get_name (viseme)))
      lw_smooth_values (frames.of[viseme], frames.n_frames,
                        smoothing * lw_rate_get_fps (frames.rate));
  lw_seal_closures (&frames, segments, self->map.model);

  /* A closure that took in the silence after it has its middle there, past its own sound. */
  if (blends && self->map.model == LW_MODEL_NATURAL)
    {
      g_autoptr (GArray) as_spoken =
        lw_segments_from_voice (voice, &self->map, self->duration, FALSE);

      lw_seal_closures (&frames, as_spoken, self->map.model);
    }

  return lw_viseme_frames_finish (
    &frames, frames.rate.denominator == self->rate.denominator ? LW_KEYS_SAMPLED : LW_KEYS_STEPPED);
}

static gboolean
picks_visemes (LwChannelFilter *selection)
{
  gboolean picks = FALSE;

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    picks |= lw_channel_filter_has (selection, lw_viseme_get_name (viseme));

  return picks;
}

GPtrArray *
_lw_bake_get_speech (LwBake *self, const LwVoice *voice, const LwRig *rig)
{
  LwStyle style = lw_style_from_recipe (self->recipe);
  double smoothing = lw_settings_get_number (self->recipe, "smooth");
  gboolean smooths_visemes = picks_visemes (&self->smoothed);
  gboolean lags_visemes = picks_visemes (&self->lagged);
  g_auto (LwVisemeCurves) visemes = { 0 };
  GPtrArray *channels;

  if ((smooths_visemes && smoothing > 0) || !lw_style_is_plain (&style)
      || lw_settings_get_boolean (self->recipe, "coarticulate"))
    visemes = bake_frames (self, voice, &style, smoothing);
  else
    visemes = lw_stepped_from_voice (voice, &self->map, self->range, self->duration);

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    lag (self, &visemes.of[viseme]);
  if (self->has_expressions)
    add_spoken_closures (self, &visemes, lags_visemes);

  /* A list that names no viseme may name the rig's own shapes. */
  channels = lw_retarget (&visemes, rig, self->rate);
  smooth_and_lag (self, channels, self->rate, self->range, !smooths_visemes, !lags_visemes);

  return channels;
}
