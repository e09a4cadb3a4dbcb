/* The second half of the bake, in which speech, curves and gestures meet in one rig. */

#include "bake/acting/lw-events.h"
#include "bake/acting/lw-gestures.h"
#include "bake/capture/lw-merge.h"
#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-shift.h"
#include "bake/lw-bake-private.h"
#include "bake/mouth/lw-style.h"
#include "bake/rig/lw-adjust.h"
#include "bake/rig/lw-retarget.h"
#include "bake/rig/lw-rig-file.h"
#include "bake/rig/lw-rig-shapes.h"
#include "bake/rig/lw-upper-face.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

static gboolean
choose_rig (LwBake *self, LwTrack *track, const LwBakeRequest *request, GError **error)
{
  const char *wanted =
    request->rig != NULL ? request->rig : lw_settings_get (self->recipe, "retarget");

  if (wanted == NULL)
    wanted = request->default_rig;
  if (wanted == NULL && self->source_rig == NULL && track->voice == NULL)
    return TRUE;

  track->rig = wanted == NULL && self->source_rig != NULL
                 ? lw_rig_ref (self->source_rig)
                 : lw_rig_load (wanted != NULL ? wanted : "meta", self->map.model, error);
  if (track->rig == NULL)
    return FALSE;

  self->face_rig =
    request->is_for_character ? lw_rig_new_with_all_links (track->rig) : lw_rig_ref (track->rig);
  return TRUE;
}

/* Curves that are not the source rig's mouth join the speech under the track's own names. */
static void
add_other_curves (const LwBake *self, LwTrack *track, const GPtrArray *curves, LwNameList *lost)
{
  for (guint i = 0; i < curves->len; i++)
    {
      const LwChannel *curve = curves->pdata[i];
      gboolean is_target = lw_rig_match_channel (self->source_rig, curve) != NULL;

      if (is_target && (curve->unit == LW_ARKIT_NONE || lw_arkit_is_speech (curve->unit)))
        continue;

      if (is_target && !lw_rig_has_links (self->face_rig))
        lw_name_list_add (lost, curve->name);
      else
        lw_add_to_rig (track->channels, curve, self->face_rig, self->rate, lost);
    }
}

/* The rig's links are all of the mouth, so a shape that it lacks is not looked for elsewhere. */
static void
add_through_links (const LwBake *self, LwTrack *track, const GPtrArray *curves, LwNameList *lost)
{
  for (guint i = 0; i < curves->len; i++)
    {
      const LwChannel *curve = curves->pdata[i];

      lw_add_to_rig (track->channels, curve,
                     lw_arkit_is_speech (curve->unit) ? track->rig : self->face_rig, self->rate,
                     lost);
    }
}

static GPtrArray *
retarget_curves (LwBake *self, const GPtrArray *curves, const LwRig *rig)
{
  g_auto (LwVisemeCurves) visemes = _lw_bake_get_curve_visemes (self, curves);

  return lw_retarget (&visemes, rig, self->rate);
}

static void
merge_speech (
  LwBake *self, const LwVoice *voice, GPtrArray *curves, double amount, gboolean is_whole)
{
  LwRange range = self->range;
  g_autoptr (GPtrArray) speech = NULL;

  if (is_whole)
    self->range = (LwRange){ 0, self->duration };
  speech = _lw_bake_get_speech (self, voice, self->source_rig);
  self->range = range;

  lw_merge_speech (curves, speech, amount, self->rate);
}

static gboolean
add_sources (LwBake *self, LwTrack *track, LwNameList *lost, GError **error)
{
  LwStyle style = lw_style_from_recipe (self->recipe);
  double amount = lw_settings_get_number (self->recipe, "cue-amount");
  gboolean is_in_rig = self->source_rig == NULL || self->source_rig == track->rig;
  gboolean speaks = track->voice != NULL && (amount > 0 || self->document->channels->len == 0);
  gboolean merges = speaks && lw_rig_is (self->source_rig, "arkit") && (is_in_rig || amount < 1);
  gboolean is_restyled = lw_rig_is (self->source_rig, "meta") && !lw_style_is_plain (&style);

  /* Fitting judges a face by its whole take. */
  g_autoptr (GPtrArray) curves =
    _lw_bake_get_curves (self, !is_in_rig && (!speaks || merges), error);

  if (curves == NULL)
    return FALSE;

  if (merges)
    merge_speech (self, track->voice, curves, amount, !is_in_rig);

  if (!speaks || (merges && amount < 1))
    _lw_bake_find_closures (self, curves);

  if (speaks && !merges)
    {
      if (self->source_rig != NULL && !lw_rig_is (self->source_rig, "arkit"))
        lw_notes_add (self->notes, _ ("the cues replace the mouth curves that came with them"));
      g_ptr_array_extend_and_steal (track->channels,
                                    _lw_bake_get_speech (self, track->voice, track->rig));
    }
  else if (lw_rig_is (self->source_rig, "arkit") && lw_rig_links_mouth (track->rig))
    {
      add_through_links (self, track, curves, lost);
      return TRUE;
    }
  else if (!is_in_rig || is_restyled)
    {
      g_ptr_array_extend_and_steal (track->channels, retarget_curves (self, curves, track->rig));
    }
  else
    {
      if (self->source_rig == NULL && curves->len > 0
          && lw_settings_is_set (self->recipe, "retarget"))
        lw_notes_add (self->notes,
                      _ ("no curve has the name of a known mouth shape, so none is retargeted"));
      g_ptr_array_extend_and_steal (track->channels, g_steal_pointer (&curves));
      return TRUE;
    }

  add_other_curves (self, track, curves, lost);
  return TRUE;
}

static gboolean
add_gestures_and_events (const LwBake *self,
                         LwTrack *track,
                         const LwBakeRequest *request,
                         LwNameList *lost,
                         GError **error)
{
  g_auto (LwProsody) prosody = { 0 };
  g_autoptr (GPtrArray) gestures = NULL;

  if (lw_settings_get_boolean (self->recipe, "events"))
    lw_prosody_init (&prosody, self->document, track->voice, &self->map, request->sound);
  if (lw_settings_get_boolean (self->recipe, "gestures"))
    gestures = lw_gestures_make (self->document, track->voice, &self->map, request->sound,
                                 self->duration, self->range);

  for (guint i = 0; gestures != NULL && i < gestures->len; i++)
    lw_add_to_rig (track->channels, gestures->pdata[i], self->face_rig, self->rate, lost);

  /* A variant's times would not follow a crop. */
  return lw_events_gather (track, self->document, &prosody,
                           request->keeps_variants && !self->is_cropped, error);
}

static void
keep_chosen_channels (const LwBake *self, LwTrack *track)
{
  LwChannelFilter chosen;

  lw_channel_filter_init (&chosen, self->recipe, "channels");
  for (guint i = track->channels->len; i-- > 0;)
    if (!lw_channel_filter_has (&chosen, ((const LwChannel *) track->channels->pdata[i])->name))
      g_ptr_array_remove_index (track->channels, i);

  lw_channel_filter_note_unused (&chosen, self->notes);
  lw_channel_filter_clear (&chosen);
}

/* Frames and rounding move the clip's edges. An event that they would strand goes with them. */
static void
keep_events_inside (const LwBake *self, LwTrack *track)
{
  LwRange asked = lw_document_get_crop (self->document);

  for (guint i = 0; i < track->events->len; i++)
    {
      LwEvent *event = track->events->pdata[i];
      double time = CLAMP (event->time, self->crop.start, MIN (self->crop.end, self->duration));
      LwEvent *moved;

      if (time == event->time || event->time < asked.start - LW_EVENT_LEEWAY
          || event->time > asked.end + LW_EVENT_LEEWAY)
        continue;

      moved = lw_event_copy (event);
      moved->time = time;
      track->events->pdata[i] = moved;
      lw_event_unref (event);
    }
}

static void
crop (const LwBake *self, LwTrack *track)
{
  g_autoptr (GPtrArray) events = track->events;

  track->origin = self->crop.start;
  track->duration = MIN (self->crop.end, self->duration) - self->crop.start;
  track->events = lw_shift_events (events, -track->origin, track->duration);

  for (guint i = 0; i < track->channels->len; i++)
    lw_channel_array_replace (
      track->channels, i,
      lw_shift_channel (track->channels->pdata[i], -track->origin, track->duration));
}

/* The rows of a per-frame file: the capture's own, unless the recipe sets a rate. */
static GBytes *
get_frame_times (const LwBake *self, const LwTrack *track)
{
  const LwChannel *first = _lw_bake_get_rows (self);
  g_autoptr (LwChannel) cropped = NULL;

  if (first == NULL || lw_settings_is_set (self->recipe, "out-fps")
      || self->duration - first->times[first->n_keys - 1] >= lw_rate_get_time (self->rate, 1))
    return lw_mix_get_frame_times (
      self->rate, track->duration < self->duration ? (LwRange){ 0, track->duration } : self->range);

  cropped = track->duration < self->duration
              ? lw_shift_channel (first, -track->origin, track->duration)
              : lw_channel_ref (first);
  return g_bytes_ref (cropped->time_bytes);
}

/* Lag and gestures leave sampled curves on frames of their own. */
static void
align_frames (const LwBake *self, LwTrack *track)
{
  g_autoptr (GBytes) times = get_frame_times (self, track);

  for (guint i = 0; i < track->channels->len; i++)
    {
      const LwChannel *channel = track->channels->pdata[i];

      if (channel->keying == LW_KEYS_SAMPLED && channel->time_bytes != times)
        lw_channel_array_replace (track->channels, i, lw_mix_resample (channel, times));
    }
}

static void
thin (const LwSettings *recipe, LwTrack *track, LwTimePrecision precision)
{
  double epsilon = lw_settings_get_number (recipe, "epsilon");
  double degrees = lw_settings_get_number (recipe, "angle-epsilon");
  gboolean thins_keys = lw_settings_is_set (recipe, "epsilon");

  /* Whoever asks for exact weights wants exact angles too. */
  if (!lw_settings_is_set (recipe, "angle-epsilon"))
    degrees = MIN (degrees, epsilon * 180 / G_PI);

  for (guint i = 0; i < track->channels->len; i++)
    {
      const LwChannel *channel = track->channels->pdata[i];
      double tolerances[] = {
        [LW_CHANNEL_WEIGHT] = epsilon,  [LW_CHANNEL_RADIANS] = degrees * G_PI / 180,
        [LW_CHANNEL_DEGREES] = degrees, [LW_CHANNEL_POSE] = degrees * G_PI / 360,
        [LW_CHANNEL_NUMBER] = epsilon,
      };
      double ignored = 0;

      if (channel->keying == LW_KEYS_SAMPLED || (channel->keying == LW_KEYS_LINEAR && thins_keys))
        lw_channel_array_replace (
          track->channels, i,
          lw_reduce (channel, tolerances[channel->kind], precision,
                     channel->kind == LW_CHANNEL_WEIGHT ? &track->error : &ignored));
    }
}

static gboolean
set_voice (LwBake *self, LwTrack *track, const LwBakeRequest *request, GError **error)
{
  const LwVoice *voice;
  LwTiming timing;

  if (!lw_bake_choose_voice (self->document, &voice, self->notes, error))
    return FALSE;
  if (voice == NULL)
    return TRUE;
  if (!request->is_preview && !lw_shape_map_check (&self->map, voice, error))
    return FALSE;

  timing = _lw_bake_get_timing (self, (LwRate){ 0 });
  track->voice = lw_timing_apply (&timing, voice, &self->map, self->notes);

  /* Snapping moves the clip's end to a frame too, unless something outlasts the cues. */
  if (self->document->channels->len == 0 && lw_rate_is_set (timing.rate)
      && lw_voice_get_duration (voice) > self->duration - LW_SAME_TIME)
    {
      gboolean reaches_end = self->range.end == self->duration;

      track->duration = self->duration = lw_voice_get_duration (track->voice);
      self->range.end = reaches_end ? self->duration : MIN (self->range.end, self->duration);
      self->range.start = MIN (self->range.start, self->range.end);
      if (self->is_cropped && self->crop.start >= self->duration)
        return lw_fail (error, LW_ERROR_USAGE,
                        _ ("at this frame rate the clip ends at %g s, before the crop begins"),
                        self->duration);
    }

  return TRUE;
}

/* The character's own shapes and trims belong to the recipe's rig, not to one asked for instead. */
static gboolean
suit_character (const LwBake *self, LwTrack *track, const LwBakeRequest *request, GError **error)
{
  const char *rig = lw_settings_get (self->recipe, "retarget");

  if (request->rig != NULL && rig != NULL && !g_str_equal (rig, request->rig))
    return TRUE;

  if (!lw_limit_to_rig_shapes (track, self->recipe, self->notes, error)
      || !lw_adjust (track, self->recipe, self->notes, error))
    return FALSE;

  if (lw_settings_is_set (self->recipe, "channels"))
    keep_chosen_channels (self, track);

  return TRUE;
}

LwTrack *
lw_bake (const LwDocument *document, const LwBakeRequest *request, LwNotes *notes, GError **error)
{
  g_auto (LwBake) self = { 0 };
  g_auto (LwNameList) lost = { 0 };
  g_autoptr (LwTrack) track = NULL;

  if (!_lw_bake_init (&self, document, request, notes, error))
    return NULL;

  track = lw_track_new (self.rate, self.duration);
  if (!set_voice (&self, track, request, error) || !choose_rig (&self, track, request, error)
      || !add_sources (&self, track, &lost, error))
    return NULL;

  if (self.has_expressions)
    _lw_bake_add_expressions (&self, track);

  /* A captured pose must be angles before a nod can be added to it. */
  if (lw_settings_get_boolean (self.recipe, "gestures")
      && lw_channel_array_has_kind (track->channels, LW_CHANNEL_POSE))
    {
      lw_notes_add (
        notes,
        _ ("to change the head’s motion, its pose became three angles, without its position"));
      lw_head_to_angles (track->channels);
    }
  if (!add_gestures_and_events (&self, track, request, &lost, error)
      || !suit_character (&self, track, request, error))
    return NULL;
  if (request->needs_angles)
    lw_head_to_angles (track->channels);

  lw_clamp (track, self.recipe, notes);
  if (!request->is_preview)
    keep_events_inside (&self, track);
  if (self.is_cropped && !request->is_preview)
    crop (&self, track);
  if (lw_settings_is_set (self.recipe, "out-fps") || (!request->thins && !request->is_preview))
    align_frames (&self, track);
  if (request->thins)
    thin (self.recipe, track, request->precision);

  if (lost.count > 0)
    lw_notes_add (notes, _ ("the rig has no shapes for %s"), lw_name_list_finish (&lost));
  lw_channel_filter_note_unused (&self.smoothed, notes);
  lw_channel_filter_note_unused (&self.lagged, notes);

  return g_steal_pointer (&track);
}
