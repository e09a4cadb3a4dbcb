/* The first half of the bake, in which cues and curves go their separate ways. */

#include <math.h>

#include "bake/lw-bake-private.h"
#include "bake/lw-clean-up.h"
#include "bake/lw-coarticulate.h"
#include "bake/lw-fit.h"
#include "bake/lw-mix.h"
#include "bake/lw-retarget.h"
#include "bake/lw-shift.h"
#include "bake/lw-smooth.h"
#include "bake/lw-style.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"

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

gboolean
_lw_bake_init (
  LwBake *self, const LwDocument *document, const LwRange *range, LwNotes *notes, GError **error)
{
  const LwSettings *recipe = document->recipe;
  LwRate rate = lw_settings_get_rate (recipe, "out-fps");

  *self = (LwBake){
    .document = document,
    .recipe = recipe,
    .notes = notes,
    .rate = lw_rate_is_set (rate) ? rate : document->rate,
    .duration = document->duration,
    .range = { 0, document->duration },
    .source_rig = lw_rig_detect (document->channels, lw_recipe_get_model (recipe)),
  };
  lw_selection_init (&self->smoothed, recipe, "smooth-only");
  lw_selection_init (&self->lagged, recipe, "lag-only");

  if (range != NULL)
    {
      double frame = MAX (lw_rate_get_time (self->rate, 1), lw_rate_get_time (document->rate, 1));
      double margin = 4 * lw_settings_get_number (recipe, "smooth")
                      + fabs (lw_settings_get_number (recipe, "lag")) + 3 * frame;

      self->range = (LwRange){ CLAMP (range->start - margin, 0, self->duration),
                               CLAMP (range->end + margin, 0, self->duration) };
    }

  return lw_shape_map_init (&self->map, recipe, error) && choose_crop (self, error);
}

void
_lw_bake_clear (LwBake *self)
{
  lw_shape_map_clear (&self->map);
  lw_selection_clear (&self->smoothed);
  lw_selection_clear (&self->lagged);
}

LwTiming
_lw_bake_get_timing (const LwBake *self, LwRate rate)
{
  int step = lw_settings_get_number (self->recipe, "step");

  /* Drawing on twos needs frames to count, and film's are the usual ones. */
  if (step > 1 && !lw_rate_is_set (rate))
    {
      rate = self->document->counts_frames ? self->document->rate : LW_RATE (24);
      lw_notes_add_for (self->notes, "out-fps",
                        _ ("the frames of each drawing are counted at %g fps"),
                        lw_rate_get_fps (rate));
    }

  return (LwTiming){ rate, step, lw_settings_get_number (self->recipe, "min-hold"),
                     lw_settings_get_number (self->recipe, "fill-rests") };
}

static void
lag (LwBake *self, LwChannel **channel)
{
  double seconds = lw_settings_get_number (self->recipe, "lag");
  g_autoptr (LwChannel) old = NULL;

  if (*channel == NULL || !lw_selection_has (&self->lagged, (*channel)->name) || seconds == 0)
    return;

  old = *channel;
  *channel = lw_shift_channel (old, seconds, self->duration);
}

GPtrArray *
_lw_bake_get_curves (LwBake *self, gboolean is_whole, GError **error)
{
  LwRange range = is_whole ? (LwRange){ 0, self->duration } : self->range;
  GPtrArray *curves =
    lw_clean_up (self->document, range.start > 0 || range.end < self->duration ? &range : NULL,
                 self->notes, error);
  double smoothing = lw_settings_get_number (self->recipe, "smooth");

  for (guint i = 0; curves != NULL && i < curves->len; i++)
    {
      const LwChannel *curve = curves->pdata[i];

      if (lw_selection_has (&self->smoothed, curve->name) && smoothing > 0)
        lw_channel_array_replace (curves, i,
                                  lw_smooth (curve, smoothing, self->document->rate, range));
      lag (self, (LwChannel **) &curves->pdata[i]);
    }

  return curves;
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
      lw_notes_add (self->notes,
                    _ ("the mouth shapes are an estimate, fitted to the source’s %s curves"),
                    self->source_rig->id);
      visemes = lw_fit_visemes (curves, self->source_rig, self->map.model, self->range, self->rate);
    }
  if (lw_style_is_plain (&style))
    return visemes;

  lw_viseme_frames_init (&frames, self->rate, self->range);
  lw_viseme_frames_sample (&frames, &visemes);
  lw_viseme_curves_clear (&visemes);
  lw_style_apply (&style, &frames);

  return lw_viseme_frames_finish (&frames);
}

static LwVisemeCurves
bake_frames (LwBake *self, const LwVoice *voice, const LwStyle *style, double smoothing)
{
  gboolean blends = lw_settings_get_boolean (self->recipe, "coarticulate");
  g_autoptr (GArray) segments = lw_segments_from_voice (voice, &self->map, self->duration, blends);
  g_auto (LwVisemeFrames) frames = { 0 };

  lw_viseme_frames_init (&frames, self->rate, self->range);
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
        && lw_selection_has (&self->smoothed, lw_viseme_get_name (viseme)))
      lw_smooth_values (frames.of[viseme], frames.n_frames,
                        smoothing * lw_rate_get_fps (self->rate));
  lw_seal_closures (&frames, segments, self->map.model);

  return lw_viseme_frames_finish (&frames);
}

LwVisemeCurves
_lw_bake_get_voice_visemes (LwBake *self, const LwVoice *voice)
{
  LwStyle style = lw_style_from_recipe (self->recipe);
  double smoothing = lw_settings_get_number (self->recipe, "smooth");
  gboolean is_smoothed = FALSE;
  LwVisemeCurves visemes;

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    is_smoothed |= lw_selection_has (&self->smoothed, lw_viseme_get_name (viseme)) && smoothing > 0;

  if (is_smoothed || !lw_style_is_plain (&style)
      || lw_settings_get_boolean (self->recipe, "coarticulate"))
    visemes = bake_frames (self, voice, &style, smoothing);
  else
    visemes = lw_stepped_from_voice (voice, &self->map, self->range, self->duration);

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    lag (self, &visemes.of[viseme]);

  return visemes;
}
