/* The stages of the document's own curves, before they meet speech. */

#include "bake/capture/lw-fit.h"
#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-shift.h"
#include "bake/curves/lw-smooth.h"
#include "bake/lw-bake-private.h"
#include "bake/rig/lw-retarget.h"
#include "model/lw-i18n.h"

#define VISIBLE_MOVE 0.3

void
_lw_bake_smooth (const LwBake *self, GPtrArray *channels, LwRate rate)
{
  const LwTimedStage *smoothing = &self->plan->smoothing;
  g_auto (LwSmoother) smoother = { 0 };
  g_autoptr (GBytes) frames = NULL;

  if (smoothing->seconds == 0)
    return;

  smoother = lw_smoother_make (smoothing->seconds, rate, self->plan->recipe, channels);
  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      if (!lw_channel_filter_has (&smoothing->channels, channel->name)
          || g_cancellable_is_cancelled (self->cancellable))
        continue;

      if (frames == NULL && channel->keying != LW_KEYS_SAMPLED)
        frames = lw_mix_get_frame_times ((LwGrid){ rate, self->plan->grid.origin }, self->range);
      lw_channel_array_replace (channels, i, lw_smoother_apply (&smoother, channel, frames));
    }
}

void
_lw_bake_note_lost_motion (const LwBake *self, const LwChannel *channel)
{
  const LwPlan *plan = self->plan;
  LwRange span = plan->span;
  double lag = plan->lag.seconds;
  gboolean is_cropped_off =
    plan->map.is_cropped
    && (lag > 0 ? plan->map.source.end < span.end : plan->map.source.start > span.start);

  /* Speech is made to rest on the last frame whatever the lag, so that closing is not lost. */
  double end =
    lw_grid_round (plan->grid, span.end, LW_ROUND_DOWN) - lw_rate_get_time (plan->grid.rate, 1);
  g_autoptr (LwChannel) lost =
    lw_shift_channel (channel, 0,
                      lag > 0 ? (LwRange){ MIN (span.end - lag, end), end }
                              : (LwRange){ span.start, span.start - lag });
  LwExtent extent = lw_channel_get_extent (lost);

  if (extent.max - extent.min > VISIBLE_MOVE && !is_cropped_off)
    lw_notes_add_for (self->notes, "lag",
                      _ ("the clip keeps its length, so the lag pushes some motion out of it"));
}

static void
lag (const LwBake *self, GPtrArray *channels)
{
  const LwTimedStage *stage = &self->plan->lag;
  g_auto (LwShift) shift = { stage->seconds, self->plan->span };

  for (guint i = 0; i < channels->len; i++)
    if (lw_channel_filter_has (&stage->channels, ((const LwChannel *) channels->pdata[i])->name))
      {
        _lw_bake_note_lost_motion (self, channels->pdata[i]);
        lw_shift_apply (&shift, channels, i);
      }
}

/* Each mark goes with the curve that it is about. */
static void
lag_marks (const LwPlan *plan, GArray *marks)
{
  for (guint i = marks->len; i-- > 0;)
    {
      LwMark *mark = &g_array_index (marks, LwMark, i);
      LwArkit unit = mark->kind == LW_MARK_BLINK_CLOSED ? LW_ARKIT_EYE_BLINK_LEFT
                     : mark->unit != LW_ARKIT_NONE      ? mark->unit
                                                        : LW_ARKIT_JAW_OPEN;

      if (!lw_channel_filter_has (&plan->lag.channels, lw_arkit_get_name (unit)))
        continue;

      mark->time += plan->lag.seconds;
      mark->range = (LwRange){ MAX (mark->range.start + plan->lag.seconds, 0),
                               MIN (mark->range.end + plan->lag.seconds, plan->span.end) };
      if (mark->range.start >= mark->range.end)
        g_array_remove_index (marks, i);
      else
        mark->time = CLAMP (mark->time, mark->range.start, mark->range.end);
    }
}

GPtrArray *
_lw_bake_curves (const LwBake *self, GArray *marks)
{
  const LwPlan *plan = self->plan;
  LwRate rate = plan->document->rate;
  gboolean is_part = self->range.start > 0 || self->range.end < plan->span.end;
  GPtrArray *curves = lw_clean_up_slice (plan->curves, is_part ? &self->range : NULL);

  lw_repair_mark_lost_face (curves, rate, marks);
  lw_repair_frames (&plan->repair, curves, rate, marks);
  lw_clean_up_apply (&plan->clean_up, plan->curves, curves, self->notes);
  lw_repair_closures (&plan->repair, curves, marks);
  if (!is_part)
    lw_repair_note (&plan->repair, marks, self->notes);

  _lw_bake_smooth (self, curves, rate);
  if (plan->lag.seconds != 0)
    {
      lag (self, curves);
      lag_marks (plan, marks);
    }
  lw_marks_sort (marks);

  return curves;
}

/* Cues are read off the document's own frames, whatever rate they are then snapped to. */
static LwGrid
get_viseme_grid (const LwPlan *plan)
{
  return (LwGrid){ lw_writer_needs_cues (&plan->needs) ? plan->document->rate : plan->grid.rate,
                   plan->grid.origin };
}

LwVisemeCurves
_lw_bake_fit_visemes (const LwBake *self, const GPtrArray *curves)
{
  const LwPlan *plan = self->plan;
  LwVisemeCurves visemes = { 0 };

  if (!lw_rig_is (plan->source_rig, "meta"))
    return lw_fit_visemes (curves, plan->source_rig, plan->shapes.model, self->range,
                           get_viseme_grid (plan), self->cancellable);

  for (guint i = 0; i < curves->len; i++)
    {
      const LwTarget *target = lw_rig_match_channel (plan->source_rig, curves->pdata[i]);
      LwViseme viseme = target != NULL ? lw_viseme_from_name (target->name) : LW_VISEME_UNKNOWN;

      if (viseme != LW_VISEME_UNKNOWN && visemes.of[viseme] == NULL)
        visemes.of[viseme] = lw_channel_ref (curves->pdata[i]);
    }

  return visemes;
}

LwVisemeCurves
_lw_bake_style_visemes (const LwBake *self, const GPtrArray *curves)
{
  const LwPlan *plan = self->plan;
  LwVisemeCurves visemes = _lw_bake_fit_visemes (self, curves);
  g_auto (LwVisemeFrames) frames = { 0 };

  if (!lw_rig_is (plan->source_rig, "meta"))
    lw_notes_add (self->notes,
                  _ ("the mouth shapes are an estimate, fitted to the source’s %s curves"),
                  plan->source_rig->id);
  if (lw_style_is_plain (&plan->style))
    return visemes;

  lw_viseme_frames_init (&frames, get_viseme_grid (plan), self->range);
  lw_viseme_frames_sample (&frames, &visemes);
  lw_viseme_curves_clear (&visemes);
  lw_style_apply (&plan->style, &frames);

  return lw_viseme_frames_finish (&frames, LW_KEYS_SAMPLED);
}
