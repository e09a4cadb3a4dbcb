#include "bake/lw-bake.h"

#include "bake/lw-fit.h"
#include "bake/lw-head.h"
#include "bake/lw-mix.h"
#include "bake/lw-retarget.h"
#include "bake/lw-timing.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"

typedef struct
{
  const LwDocument *document;
  const LwSettings *recipe;
  LwNotes *notes;
  LwShapeMap map;
  LwRate rate;
  LwRange range;
  const LwRig *source_rig; /* that the document's curves are in, or %NULL */
} Bake;

static void
bake_clear (Bake *self)
{
  lw_shape_map_clear (&self->map);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Bake, bake_clear)

static gboolean
bake_init (Bake *self, const LwDocument *document, LwNotes *notes, GError **error)
{
  LwRate rate = lw_settings_get_rate (document->recipe, "out-fps");

  *self = (Bake){
    .document = document,
    .recipe = document->recipe,
    .notes = notes,
    .rate = lw_rate_is_set (rate) ? rate : document->rate,
    .range = { 0, document->duration },
    .source_rig = lw_rig_detect (document->channels, lw_recipe_get_model (document->recipe)),
  };

  return lw_shape_map_init (&self->map, self->recipe, error);
}

gboolean
lw_bake_choose_voice (const LwDocument *document,
                      const LwVoice **voice,
                      LwNotes *notes,
                      GError **error)
{
  gboolean is_chosen = lw_settings_is_set (document->recipe, "voice");

  *voice = lw_document_get_active_voice (document, error);
  if (*voice != NULL && !is_chosen && document->voices->len > 1)
    lw_notes_add_for (notes, "voice", _ ("there are %u voices, and only “%s” is used"),
                      document->voices->len, (*voice)->name);

  return *voice != NULL || !is_chosen;
}

/* The document's own curves, as visemes. */
static LwVisemeCurves
get_curve_visemes (const Bake *self)
{
  const GPtrArray *channels = self->document->channels;
  LwVisemeCurves curves = { 0 };

  if (!lw_rig_is (self->source_rig, "meta"))
    {
      lw_notes_add (self->notes,
                    _ ("the mouth shapes are an estimate, fitted to the source’s %s curves"),
                    self->source_rig->id);
      return lw_fit_visemes (channels, self->source_rig, self->map.model, self->range, self->rate);
    }

  for (guint i = 0; i < channels->len; i++)
    {
      const LwTarget *target = lw_rig_match_channel (self->source_rig, channels->pdata[i]);
      LwViseme viseme = target != NULL ? lw_viseme_from_name (target->name) : LW_VISEME_UNKNOWN;

      if (viseme != LW_VISEME_UNKNOWN && curves.of[viseme] == NULL)
        curves.of[viseme] = lw_channel_new_slice (channels->pdata[i], self->range);
    }

  return curves;
}

/* The document's curves that speech does not replace. */
static void
add_own_curves (const Bake *self, LwTrack *track, gboolean has_speech, gboolean is_whole)
{
  g_auto (LwNameList) lost = { 0 };

  for (guint i = 0; i < self->document->channels->len; i++)
    {
      const LwChannel *channel = self->document->channels->pdata[i];
      gboolean is_target = lw_rig_match_channel (self->source_rig, channel) != NULL;
      gboolean is_mouth =
        is_target && (channel->unit == LW_ARKIT_NONE || lw_arkit_is_speech (channel->unit));

      if (has_speech && is_mouth)
        continue;

      if (is_target && track->rig != self->source_rig)
        lw_name_list_add (&lost, channel->name);
      else
        g_ptr_array_add (track->channels, is_whole ? lw_channel_ref (channel)
                                                   : lw_channel_new_slice (channel, self->range));
    }

  if (lost.count > 0)
    lw_notes_add (self->notes, _ ("the rig has no shapes for %s"), lw_name_list_finish (&lost));
}

static void
resample (const Bake *self, LwTrack *track)
{
  g_autoptr (GBytes) times = lw_mix_get_frame_times (self->rate, self->range);

  for (guint i = 0; i < track->channels->len; i++)
    {
      const LwChannel *channel = track->channels->pdata[i];

      if (channel->keying == LW_KEYS_SAMPLED)
        lw_channel_array_replace (track->channels, i, lw_mix_resample (channel, times));
    }
}

static void
thin (const Bake *self, LwTrack *track, LwTimePrecision precision)
{
  double epsilon = lw_settings_get_number (self->recipe, "epsilon");
  double degrees = lw_settings_get_number (self->recipe, "angle-epsilon");
  gboolean thins_keys = lw_settings_is_set (self->recipe, "epsilon");

  /* Whoever asks for exact weights wants exact angles too. */
  if (!lw_settings_is_set (self->recipe, "angle-epsilon"))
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

static const LwRig *
choose_rig (const Bake *self, const LwBakeRequest *request, const LwVoice *voice)
{
  const char *id = request->rig != NULL ? request->rig : lw_settings_get (self->recipe, "retarget");

  if (id == NULL && (self->source_rig != NULL || voice == NULL))
    return self->source_rig;

  return lw_rig_get_preset (id != NULL ? id : "meta", self->map.model);
}

LwTrack *
lw_bake (const LwDocument *document, const LwBakeRequest *request, LwNotes *notes, GError **error)
{
  g_auto (Bake) self = { 0 };
  g_auto (LwVisemeCurves) visemes = { 0 };
  g_autoptr (LwTrack) track = NULL;
  const LwVoice *voice;
  const LwRig *rig;
  gboolean has_speech;

  if (!bake_init (&self, document, notes, error)
      || !lw_bake_choose_voice (document, &voice, notes, error))
    return NULL;
  if (voice != NULL && !request->is_preview && !lw_shape_map_check (&self.map, voice, error))
    return NULL;
  if (request->range != NULL)
    self.range = *request->range;

  rig = choose_rig (&self, request, voice);
  has_speech = voice != NULL || (self.source_rig != NULL && self.source_rig != rig);
  track = lw_track_new (self.rate, document->duration);
  track->rig = rig != NULL ? lw_rig_ref (rig) : NULL;

  if (voice != NULL)
    {
      track->voice = lw_timing_apply (&(LwTiming){ lw_settings_get_rate (self.recipe, "out-fps") },
                                      voice, &self.map, notes);
      if (document->channels->len == 0)
        track->duration = lw_voice_get_duration (track->voice);
      visemes = lw_stepped_from_voice (track->voice, &self.map, self.range, track->duration);
    }
  else if (has_speech)
    {
      visemes = get_curve_visemes (&self);
    }

  if (has_speech)
    g_ptr_array_extend_and_steal (track->channels, lw_retarget (&visemes, rig, self.rate));
  add_own_curves (&self, track, has_speech, request->range == NULL);

  if (request->needs_angles)
    lw_head_to_angles (track->channels);
  if (lw_settings_is_set (self.recipe, "out-fps"))
    resample (&self, track);
  if (request->thins)
    thin (&self, track, request->precision);

  for (guint i = 0; i < document->events->len; i++)
    g_ptr_array_add (track->events, lw_event_ref (document->events->pdata[i]));

  return g_steal_pointer (&track);
}

LwVoice *
lw_bake_cues (const LwDocument *document,
              const LwVoice *voice,
              LwVocabulary vocabulary,
              LwRate rate,
              LwNotes *notes,
              GError **error)
{
  g_auto (Bake) self = { 0 };
  g_auto (LwVisemeCurves) visemes = { 0 };
  g_autoptr (LwVoice) cues = NULL;

  if (!bake_init (&self, document, notes, error))
    return NULL;

  if (voice != NULL)
    {
      cues = lw_shape_map_translate (&self.map, voice, vocabulary, error);
    }
  else if (self.source_rig != NULL)
    {
      visemes = get_curve_visemes (&self);
      cues = lw_stepped_to_voice (&visemes, vocabulary, self.map.model, document->rate,
                                  document->duration);
    }
  else
    {
      g_set_error (
        error, LW_ERROR, LW_ERROR_UNSUPPORTED,
        _ ("no curve has the name of a known mouth shape, so there are no cues to write"));
    }

  return cues != NULL ? lw_timing_apply (&(LwTiming){ rate }, cues, &self.map, notes) : NULL;
}
