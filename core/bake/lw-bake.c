/* The order of the stages, in which speech, curves and gestures meet in one rig. */

#include "bake/acting/lw-closure.h"
#include "bake/acting/lw-events.h"
#include "bake/capture/lw-merge.h"
#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-shift.h"
#include "bake/lw-bake-private.h"
#include "bake/rig/lw-retarget.h"
#include "bake/rig/lw-rig-shapes.h"
#include "bake/rig/lw-upper-face.h"
#include "model/lw-i18n.h"

static LwRange
add_margin (const LwPlan *plan, LwRange range)
{
  double margin = lw_plan_get_margin (plan);

  return (LwRange){ CLAMP (range.start - margin, 0, plan->span.end),
                    CLAMP (range.end + margin, 0, plan->span.end) };
}

static void
add_voices (const LwBake *self, LwTrack *track)
{
  const LwPlan *plan = self->plan;
  LwTiming timing = plan->needs.bakes_own_cues ? (LwTiming){ 0 } : plan->timing;

  for (guint i = 0; i < plan->voices->len; i++)
    g_ptr_array_add (track->voices,
                     lw_timing_apply (&timing, plan->voices->pdata[i], &plan->shapes, self->notes));

  track->voice_lag = lw_plan_get_voice_lag (plan);
}

/* The document's curves, with the cues' share of their mouth. */
static GPtrArray *
merge_sources (const LwBake *self, const LwVoice *voice, LwChannel **closure, GArray *marks)
{
  const LwPlan *plan = self->plan;
  LwBake sources = *self;
  GPtrArray *curves;

  /* Fitting judges a face by its whole take. */
  if (plan->mouth == LW_MOUTH_FITTED)
    sources.range = (LwRange){ 0, plan->span.end };

  curves = _lw_bake_curves (&sources, marks);
  if (plan->cue_share > 0)
    {
      g_autoptr (GPtrArray) speech = _lw_bake_speech (&sources, voice, plan->source_rig, closure);

      lw_merge_speech (curves, speech, plan->cue_share, plan->grid);
    }

  return curves;
}

static LwChannel *
find_closures (const LwBake *self, const GPtrArray *curves)
{
  g_auto (LwVisemeCurves) visemes = { 0 };

  if (lw_rig_is (self->plan->source_rig, "arkit"))
    return lw_closure_from_capture (curves, self->plan->grid);

  visemes = _lw_bake_fit_visemes (self, curves);
  return lw_closure_from_visemes (&visemes, self->plan->grid);
}

/* Curves that are not the source rig's mouth join the speech under the track's own names. */
static void
add_other_curves (const LwPlan *plan,
                  GPtrArray *channels,
                  const GPtrArray *curves,
                  LwNameList *lost)
{
  for (guint i = 0; i < curves->len; i++)
    {
      const LwChannel *curve = curves->pdata[i];
      gboolean is_target = lw_rig_match_channel (plan->source_rig, curve) != NULL;

      if (is_target
          && (curve->unit == LW_ARKIT_NONE
              || (lw_arkit_is_speech (curve->unit) && !plan->keeps_unit[curve->unit])))
        continue;

      if (is_target && !lw_rig_has_links (plan->face_rig))
        lw_name_list_add (lost, curve->name);
      else
        lw_add_to_rig (channels, curve, plan->face_rig, plan->grid, lost);
    }
}

/* The rig's links are all of the mouth, so a shape that it lacks is not looked for elsewhere. */
static void
add_through_links (const LwPlan *plan,
                   GPtrArray *channels,
                   const GPtrArray *curves,
                   LwNameList *lost)
{
  for (guint i = 0; i < curves->len; i++)
    {
      const LwChannel *curve = curves->pdata[i];

      lw_add_to_rig (channels, curve, lw_arkit_is_speech (curve->unit) ? plan->rig : plan->face_rig,
                     plan->grid, lost);
    }
}

/* The same mouth again, in the shapes of another @rig. */
static GPtrArray *
bake_mouth_again (const LwBake *self,
                  const LwVoice *voice,
                  const GPtrArray *curves,
                  const LwRig *rig)
{
  const LwPlan *plan = self->plan;
  g_autoptr (LwChannel) closure = NULL;
  g_auto (LwVisemeCurves) visemes = { 0 };

  if (plan->mouth == LW_MOUTH_SPOKEN)
    return _lw_bake_speech (self, voice, rig, &closure);

  visemes = _lw_bake_style_visemes (self, curves);
  return lw_retarget (&visemes, rig, plan->grid);
}

static GPtrArray *
bake_arkit_mouth (const LwBake *self, const LwVoice *voice, const GPtrArray *curves)
{
  const LwPlan *plan = self->plan;
  LwPlan as_lanes = *plan;
  LwBake quiet = { &as_lanes, self->range, NULL, self->cancellable };

  if (plan->mouth != LW_MOUTH_SPOKEN && lw_rig_is (plan->source_rig, "arkit"))
    {
      GPtrArray *copy = lw_channel_array_new ();

      for (guint i = 0; i < curves->len; i++)
        g_ptr_array_add (copy, lw_channel_ref (curves->pdata[i]));
      return copy;
    }

  /* The corrections were made on the lanes, which blend what this export may step. */
  if (plan->shapes.model == LW_MODEL_NATURAL && !lw_settings_is_set (plan->recipe, "coarticulate"))
    as_lanes.blends = as_lanes.frames_speech = TRUE;

  return bake_mouth_again (&quiet, voice, curves, lw_rig_get_preset ("arkit", plan->shapes.model));
}

/* Sets @arkit_mouth if the corrections need it. */
static void
add_face (const LwBake *self, LwTrack *track, GPtrArray **arkit_mouth, LwNameList *lost)
{
  const LwPlan *plan = self->plan;
  const LwVoice *voice = lw_track_get_voice (track);
  g_autoptr (LwChannel) closure = NULL;
  g_autoptr (GPtrArray) curves = merge_sources (self, voice, &closure, track->marks);
  g_auto (LwVisemeCurves) visemes = { 0 };

  if (_lw_bake_corrects_visemes (plan))
    *arkit_mouth = bake_arkit_mouth (self, voice, curves);
  if (plan->extra_rig != NULL)
    g_ptr_array_extend_and_steal (track->channels,
                                  bake_mouth_again (self, voice, curves, plan->extra_rig));
  if (plan->has_expressions && plan->source_rig != NULL && plan->mouth != LW_MOUTH_SPOKEN
      && plan->cue_share < 1)
    lw_closure_add (&closure, find_closures (self, curves), plan->grid);

  switch (plan->mouth)
    {
    case LW_MOUTH_SPOKEN:
      g_ptr_array_extend_and_steal (track->channels,
                                    _lw_bake_speech (self, voice, plan->rig, &closure));
      add_other_curves (plan, track->channels, curves, lost);
      break;
    case LW_MOUTH_FITTED:
      visemes = _lw_bake_style_visemes (self, curves);
      g_ptr_array_extend_and_steal (track->channels, lw_retarget (&visemes, plan->rig, plan->grid));
      add_other_curves (plan, track->channels, curves, lost);
      break;
    case LW_MOUTH_LINKED:
      add_through_links (plan, track->channels, curves, lost);
      break;
    case LW_MOUTH_KEPT:
    default:
      g_ptr_array_extend_and_steal (track->channels, g_steal_pointer (&curves));
    }

  if (plan->has_expressions)
    _lw_bake_expressions (self, track->channels, closure);
  if (plan->keys_whole_mouth)
    lw_key_unused_mouth_shapes (track->channels, plan->rig, track->duration);
}

/* They are timed from the sound's start, and hold still before it. */
static void
add_gestures (const LwBake *self, GPtrArray *channels, const LwProsody *prosody, LwNameList *lost)
{
  const LwPlan *plan = self->plan;
  double start = plan->grid.origin;
  double length = MAX (plan->span.end - start, 0);
  LwRange range = { self->range.start > 0 ? CLAMP (self->range.start - start, 0, length) : 0,
                    CLAMP (self->range.end - start, 0, length) };
  g_autoptr (GPtrArray) gestures = lw_gestures_make (&plan->gestures, prosody, length, range);
  g_auto (LwShift) shift = { start, plan->span };

  for (guint i = 0; i < gestures->len && start != 0; i++)
    lw_shift_apply (&shift, gestures, i);

  /* A captured pose must be angles before a nod can be added to it. */
  if (lw_channel_array_has_kind (channels, LW_CHANNEL_POSE))
    {
      lw_notes_add (
        self->notes,
        _ ("to change the head’s motion, its pose became three angles, without its position"));
      lw_head_to_angles (channels);
    }

  for (guint i = 0; i < gestures->len; i++)
    lw_add_to_rig (channels, gestures->pdata[i], plan->face_rig, plan->grid, lost);
}

static void
add_acting (const LwBake *self, LwTrack *track, LwNameList *lost)
{
  const LwPlan *plan = self->plan;
  const GPtrArray *own = plan->document->events;
  g_auto (LwProsody) prosody = { 0 };

  if (plan->has_gestures || plan->has_beats)
    lw_prosody_init (&prosody,
                     &(LwProsodySources){ plan->sound,
                                          lw_track_get_voice (track),
                                          &plan->shapes,
                                          plan->curves,
                                          { plan->grid.origin, plan->document->duration } });
  if (plan->has_gestures)
    add_gestures (self, track->channels, &prosody, lost);

  for (guint i = 0; i < own->len; i++)
    g_ptr_array_add (track->events, lw_event_ref (own->pdata[i]));
  if (plan->has_beats)
    lw_events_add_beats (track->events, &prosody, plan->grid.origin);
  for (guint i = 0; i < plan->added_events->len; i++)
    g_ptr_array_add (track->events, lw_event_ref (plan->added_events->pdata[i]));

  /* A file's own order is kept, so long as nothing joins it. */
  if (track->events->len > own->len)
    lw_event_array_sort (track->events);
  track->has_resolved_variants = plan->picks_variants;
}

static void
keep_channels (const LwChannelFilter *kept, GPtrArray *channels, LwNotes *notes)
{
  g_autoptr (GPtrArray) names = lw_channel_array_list_names (channels);

  lw_channel_filter_note_unused (kept, names, "channels", notes);
  for (guint i = channels->len; i-- > 0;)
    if (!lw_channel_filter_has (kept, names->pdata[i]))
      g_ptr_array_remove_index (channels, i);
}

static void
resample (const LwBake *self, GPtrArray *channels)
{
  LwRange range = { self->range.start > 0 ? self->range.start : self->plan->span.start,
                    self->range.end };
  g_autoptr (GBytes) frames = lw_mix_get_frame_times (self->plan->grid, range);

  for (guint i = 0; i < channels->len; i++)
    if (((const LwChannel *) channels->pdata[i])->keying == LW_KEYS_SAMPLED)
      lw_channel_array_replace (channels, i, lw_mix_resample (channels->pdata[i], frames));
}

static void
finish_curves (const LwBake *self, LwTrack *track)
{
  const LwPlan *plan = self->plan;

  if (plan->rig_shapes != NULL)
    lw_rig_shapes_apply (plan->rig_shapes, track, plan->grid, self->notes);
  lw_adjustments_apply (plan->adjustments, track, self->notes);
  keep_channels (&plan->kept_channels, track->channels, self->notes);

  lw_clean_up_finish_shifts (&plan->clean_up, track->channels, plan->needs.reverses_shifts,
                             self->notes);
  if (plan->needs.takes_angles)
    lw_head_to_angles (track->channels);
  lw_clamp (track->channels, plan->clamping, self->notes);
  if (plan->resamples)
    resample (self, track->channels);
}

LwTrack *
lw_bake (const LwPlan *plan,
         const LwRange *range,
         LwNotes *notes,
         GCancellable *cancellable,
         GError **error)
{
  const LwBake self = { plan,
                        range != NULL ? add_margin (plan, *range) : (LwRange){ 0, plan->span.end },
                        notes, cancellable };
  g_autoptr (LwTrack) track = lw_track_new (plan->grid.rate, plan->span.end);
  g_autoptr (GPtrArray) arkit_mouth = NULL;
  g_auto (LwNameList) lost = { 0 };

  track->rig = plan->rig != NULL ? lw_rig_ref (plan->rig) : NULL;
  track->marks = lw_marks_new ();
  add_voices (&self, track);
  if (plan->needs.payload != LW_PAYLOAD_CUES)
    add_face (&self, track, &arkit_mouth, &lost);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  add_acting (&self, track, &lost);
  if (plan->needs.payload != LW_PAYLOAD_CUES)
    _lw_bake_corrections (&self, track->channels, arkit_mouth);
  finish_curves (&self, track);

  if (lost.count > 0)
    lw_notes_add (notes, _ ("the rig has no shapes for %s"), lw_name_list_finish (&lost));
  if (lw_writer_needs_cues (&plan->needs) && !plan->needs.bakes_own_cues
      && !_lw_bake_cues (&self, track, error))
    return NULL;

  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&track);
}

LwTrack *
lw_bake_and_cut (const LwPlan *plan, LwNotes *notes, GCancellable *cancellable, GError **error)
{
  LwTrack *track = lw_bake (plan, NULL, notes, cancellable, error);

  if (track != NULL)
    lw_track_cut (track, &plan->map, notes);

  return track;
}
