#include <math.h>

#include "audio/lw-decode.h"
#include "bake/acting/lw-closure.h"
#include "bake/acting/lw-events.h"
#include "bake/acting/lw-line-seed.h"
#include "bake/curves/lw-mix.h"
#include "bake/curves/lw-smooth.h"
#include "bake/plan/lw-plan-private.h"
#include "bake/rig/lw-rig-file.h"
#include "model/lw-cast.h"
#include "model/lw-correction.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "model/lw-recipe.h"

/* The most curves that gestures make on any rig. */
#define N_GESTURE_CURVES 20

/* The frames' times, before and after a move, weigh as much as this many curves. */
#define N_WORKING_CURVES 4

static LwStages
choose_stages (const LwDocument *document,
               const LwWriterNeeds *needs,
               const char *rig,
               LwNotes *notes)
{
  LwStages stages = lw_writer_needs_get_stages (needs);
  gboolean has_cues = document->voices->len > 0;

  if (!has_cues && !lw_writer_needs_cues (needs))
    stages &= ~LW_STAGE_HOLD;

  /* These shape curves, and reach cues only when those are read off curves. */
  if (has_cues && lw_writer_needs_cues (needs))
    stages &= ~LW_STAGE_STYLE;
  if (has_cues && lw_writer_needs_cues (needs)
      && (needs->payload == LW_PAYLOAD_CUES || document->channels->len == 0))
    stages &= ~(LW_STAGE_REPAIR | LW_STAGE_CLEAN_UP | LW_STAGE_SMOOTH);

  if (rig != NULL && !(stages & LW_STAGE_MATCH))
    stages &= ~LW_STAGE_CHARACTER;

  /* The names of one rig's shapes mean nothing in another. */
  if (rig != NULL && (stages & LW_STAGE_TRIM) && !lw_writer_needs_allow_rig (needs, rig))
    {
      stages &= ~LW_STAGE_TRIM;
      lw_notes_add (notes, _ ("this format holds only the %s rig, so that is used"),
                    needs->only_rig);
    }

  return stages;
}

/* Whether the file's mouths are pictures, which may have any name, rather than sounds. */
static gboolean
names_drawings (const LwWriterNeeds *needs)
{
  return needs->payload == LW_PAYLOAD_DRAWINGS
         || (needs->payload == LW_PAYLOAD_CUES
             && (needs->is_preview || needs->keeps_vocabulary
                 || needs->vocabulary == LW_VOCABULARY_PRESTON_BLAIR
                 || needs->vocabulary == LW_VOCABULARY_RHUBARB));
}

static gboolean
choose_voices (LwPlan *self, LwNotes *notes, GError **error)
{
  const GPtrArray *voices = self->document->voices;
  gboolean is_chosen = lw_settings_is_set (self->recipe, "voice");
  const LwVoice *voice;

  if (self->document->mouths_path != NULL && names_drawings (&self->needs))
    self->shapes.drawings = lw_mouth_files_find (self->document->mouths_path);

  if (self->needs.holds_every_voice)
    {
      g_ptr_array_extend (self->voices, (GPtrArray *) voices, NULL, NULL);
      return TRUE;
    }

  voice = lw_document_get_active_voice (self->document, error);
  if (voice == NULL)
    return !is_chosen;

  /* A preview stands beside those of the other voices. */
  if (!is_chosen && voices->len > 1 && !self->needs.is_preview)
    lw_notes_add_for (notes, "voice", _ ("there are %u voices, and only “%s” is used"), voices->len,
                      voice->name);
  g_ptr_array_add (self->voices, (gpointer) voice);

  /* A file of cues may keep a name that has no viseme. */
  return self->needs.is_preview || self->needs.payload == LW_PAYLOAD_CUES
         || lw_shape_map_check (&self->shapes, voice, error);
}

static LwTimedStage
read_timed_stage (const LwSettings *recipe, const char *seconds, const char *channels)
{
  return (LwTimedStage){ lw_settings_get_number (recipe, seconds),
                         lw_channel_filter_parse (lw_settings_get (recipe, channels)) };
}

/* Whether @stage acts on some visemes and not on others. */
static gboolean
singles_out_visemes (const LwTimedStage *stage)
{
  guint count = 0;

  for (LwViseme viseme = LW_VISEME_PP; viseme < LW_N_VISEMES; viseme++)
    count += lw_channel_filter_has (&stage->channels, lw_viseme_get_name (viseme));

  return stage->seconds != 0 && count > 0 && count < LW_N_VISEMES - 1;
}

static void
read_stages (LwPlan *self)
{
  const LwSettings *recipe = self->recipe;

  self->style = lw_style_from_recipe (recipe);
  self->repair.is_on =
    self->document->channels->len > 0 && lw_settings_get_boolean (recipe, "repair");
  self->smoothing = read_timed_stage (recipe, "smooth", "smooth-only");
  self->lag = read_timed_stage (recipe, "lag", "lag-only");
  self->singles_out_visemes =
    singles_out_visemes (&self->smoothing) || singles_out_visemes (&self->lag);
  self->has_expressions =
    (self->stages & LW_STAGE_EXPRESSIONS) && lw_document_has_expressions (self->document);
  self->corrections =
    (self->stages & LW_STAGE_CORRECT) && lw_settings_get_boolean (recipe, "corrections")
      ? lw_document_list_corrections (self->document)
      : lw_channel_array_new ();
  self->has_gestures = lw_settings_get_boolean (recipe, "gestures");
  self->has_beats = lw_settings_get_boolean (recipe, "events");
  self->clamping = lw_settings_get_boolean (recipe, "clamp-all") ? LW_CLAMP_ALL
                   : lw_settings_get_boolean (recipe, "clamp")   ? LW_CLAMP_WEIGHTS
                                                                 : LW_CLAMP_NONE;
  self->thinning = lw_thinning_from_recipe (recipe, self->needs.precision);
}

/* Whether the curves are a face's. Drawings are shown one at a time, and a program that reads
 * visemes as data does its own blending. */
static gboolean
moves_a_face (const LwPlan *self)
{
  const LwRig *rig = self->rig;

  if (lw_rig_is (rig, "rhubarb") || lw_rig_is (rig, "preston_blair")
      || lw_rig_is (rig, "fleming_dobbs"))
    return FALSE;

  return self->needs.is_for_engine || !(lw_rig_is (rig, "meta") || lw_rig_is (rig, "microsoft"));
}

static void
choose_blending (LwPlan *self)
{
  gboolean speaks = self->mouth == LW_MOUTH_SPOKEN || self->cue_share > 0;

  self->blends = lw_settings_is_set (self->recipe, "coarticulate")
                   ? lw_settings_get_boolean (self->recipe, "coarticulate")
                   : (self->stages & LW_STAGE_BLEND) && self->shapes.model == LW_MODEL_NATURAL
                       && speaks && moves_a_face (self);
  self->frames_speech = self->document->voices->len > 0 && !lw_writer_needs_cues (&self->needs)
                        && (self->blends || !lw_style_is_plain (&self->style)
                            || (self->smoothing.seconds > 0
                                && lw_channel_filter_has_visemes (&self->smoothing.channels)));
}

static gboolean
gather_events (LwPlan *self, LwNotes *notes, GError **error)
{
  const LwDocument *document = self->document;
  const char *path = lw_settings_get (self->recipe, "events-file");
  const char *line = lw_settings_get (self->recipe, "line-id");
  gboolean has_variants =
    (self->stages & LW_STAGE_EVENTS) && lw_document_get_kept (document, LW_KEPT_VARIANTS) != NULL;
  gboolean keeps_variants = has_variants && self->needs.holds_variants && line == NULL;

  /* Variants are kept as text, whose times would not follow a cut. */
  self->picks_variants = has_variants && (!keeps_variants || !lw_time_map_is_whole (&self->map));
  if (keeps_variants && self->picks_variants)
    lw_notes_add (notes, _ ("variants cannot move, so this line’s pick of them is written"));

  return (!self->picks_variants
          || lw_events_add_variants (self->added_events, document, line, error))
         && (path == NULL || lw_events_add_from_file (self->added_events, path, line, error))
         && lw_events_add_placed (self->added_events, lw_settings_get (self->recipe, "event"),
                                  document->duration, error);
}

/* The curves that will have a key on every frame, other than a capture's own. */
static guint
count_dense_curves (const LwPlan *self)
{
  const GPtrArray *channels = self->curves;
  gboolean smooths = self->smoothing.seconds > 0;
  gboolean frames_mouth = self->frames_speech || self->mouth == LW_MOUTH_FITTED;

  /* Cues, and the closures that expressions give way to, are read off visemes. */
  gboolean fits_visemes =
    self->voices->len == 0
    && (lw_writer_needs_cues (&self->needs)
        || (self->has_expressions && self->source_rig != NULL
            && !lw_rig_is (self->source_rig, "arkit") && !lw_rig_is (self->source_rig, "meta")));
  guint count = 0;

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      count += channel->keying == LW_KEYS_SAMPLED
                 ? self->map.has_rows && self->map.capture == NULL
                 : smooths && lw_channel_filter_has (&self->smoothing.channels, channel->name);
    }

  if (frames_mouth || (self->mouth == LW_MOUTH_SPOKEN && smooths))
    for (guint i = 0; i < self->rig->targets->len; i++)
      count += lw_target_speaks (lw_rig_get_target (self->rig, i));

  /* The visemes are gone by the time that gestures are made. */
  if (self->has_gestures && self->map.has_rows)
    return count + N_GESTURE_CURVES;

  return count + (frames_mouth || fits_visemes ? LW_N_VISEMES : 0);
}

static gboolean
check_size (const LwPlan *self, GError **error)
{
  guint n_curves = count_dense_curves (self);

  /* Keyed curves are smoothed, and cues are read off them, on the document's own frames. */
  gboolean uses_own_frames = self->smoothing.seconds > 0 || lw_writer_needs_cues (&self->needs);
  double fps = MAX (lw_rate_get_fps (self->grid.rate),
                    uses_own_frames ? lw_rate_get_fps (self->document->rate) : 0);
  double duration = self->span.end - self->span.start;

  return (n_curves + N_WORKING_CURVES) * duration * fps <= LW_MAX_BAKED_VALUES
         || lw_fail (
           error, LW_ERROR_LIMIT,
           _ (
             "%u curves over %.0f s at %g fps would pass the limit of %d million values in a bake; use a lower frame rate, or smooth fewer curves"),
           n_curves, duration, fps, LW_MAX_BAKED_VALUES / 1000000);
}

/* A list may name the document's curves, the visemes or the rig's shapes. */
static void
note_unknown_channels (const LwPlan *self, LwNotes *notes)
{
  g_autoptr (GPtrArray) names = lw_channel_array_list_names (self->curves);

  for (LwViseme viseme = 0; self->voices->len > 0 && viseme < LW_N_VISEMES; viseme++)
    g_ptr_array_add (names, (gpointer) lw_viseme_get_name (viseme));
  for (guint i = 0; self->voices->len > 0 && self->rig != NULL && i < self->rig->targets->len; i++)
    g_ptr_array_add (names, lw_rig_get_target (self->rig, i)->name);

  lw_channel_filter_note_unused (&self->smoothing.channels, names, "smooth-only", notes);
  lw_channel_filter_note_unused (&self->lag.channels, names, "lag-only", notes);
}

static gboolean
find_sound (
  LwPlan *self, const LwSound *loaded, LwNotes *notes, GCancellable *cancellable, GError **error)
{
  const char *path = self->document->sound_path;
  g_autoptr (GError) failure = NULL;
  gboolean is_acted = self->has_gestures || self->has_beats;

  if (!is_acted && !_lw_plan_hears_lips (self)
      && !(lw_plan_moves_naturally (self)
           && (self->mouth == LW_MOUTH_SPOKEN || self->cue_share > 0)))
    return TRUE;

  if (loaded != NULL)
    self->sound = lw_sound_new_with_loudness_at (loaded, 0);
  else if (path != NULL && !self->needs.is_preview)
    self->sound = lw_sound_load (path, cancellable, &failure);

  /* A sound that is missing was named when its link was read. */
  if (failure != NULL && (is_acted || g_file_test (path, G_FILE_TEST_EXISTS)))
    lw_notes_add (notes, "%s", failure->message);
  if (self->sound != NULL)
    lw_notes_extend (notes, self->sound->notes, NULL);
  if (self->sound == NULL && is_acted && !self->needs.is_preview)
    lw_notes_add (notes,
                  _ ("with no sound to follow, stresses are taken from how wide the mouth opens"));

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

LwPlan *
lw_plan_new (const LwDocument *source,
             const LwWriterNeeds *needs,
             const LwPlanAssets *assets,
             LwNotes *notes,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (LwPlan) self = g_new (LwPlan, 1);
  g_autoptr (LwDocument) document = lw_document_resolve_look (source);
  LwPlanAssets loaded = assets != NULL ? *assets : (LwPlanAssets){ 0 };
  const char *rig = lw_settings_get (document->recipe, "retarget");

  /* Its rows for curves count in every format. If it is broken, that is said where it is the rig.
   */
  g_autoptr (LwRig) mapping = rig != NULL ? lw_rig_load (rig, LW_MODEL_NATURAL, NULL) : NULL;
  gboolean names_no_rig = lw_rig_maps_only_curves (mapping);

  *self = (LwPlan){
    .document = lw_document_ref (document),
    .needs = *needs,
    .stages = choose_stages (document, needs, names_no_rig ? NULL : rig, notes),
    .recipe = lw_settings_copy (document->recipe),
    .voices = g_ptr_array_new (),
    .added_events = lw_event_array_new (),
  };
  lw_recipe_reset_stages (self->recipe, ~self->stages);
  if (names_no_rig)
    lw_settings_set (self->recipe, "retarget", NULL, NULL);
  read_stages (self);

  if (!lw_shape_map_init (&self->shapes, self->recipe, error) || !choose_voices (self, notes, error)
      || !lw_clean_up_init (&self->clean_up, document, self->recipe, notes, error))
    return NULL;

  _lw_plan_curves (self, mapping, notes);
  if (!_lw_plan_rig (self, loaded.character, notes, cancellable, error))
    return NULL;

  choose_blending (self);
  if (!_lw_plan_time (self, notes, error) || !gather_events (self, notes, error)
      || !check_size (self, error) || !find_sound (self, loaded.sound, notes, cancellable, error))
    return NULL;

  if (self->has_gestures)
    self->gestures = lw_gestures_from_recipe (self->recipe, lw_line_seed (document, self->sound));

  /* A neutral file is no option of the recipe, so it goes with its stage here. */
  if (!(self->stages & LW_STAGE_CLEAN_UP))
    self->clean_up.neutral = NULL;

  if (!_lw_plan_repair (self, loaded.range, notes, cancellable, error))
    return NULL;

  note_unknown_channels (self, notes);
  return g_steal_pointer (&self);
}

void
lw_plan_free (LwPlan *self)
{
  lw_document_unref (self->document);
  lw_settings_free (self->recipe);
  g_ptr_array_unref (self->voices);
  lw_shape_map_clear (&self->shapes);
  lw_repair_clear (&self->repair);
  lw_clean_up_clear (&self->clean_up);
  lw_channel_filter_clear (&self->smoothing.channels);
  lw_channel_filter_clear (&self->lag.channels);
  g_clear_pointer (&self->curves, g_ptr_array_unref);
  g_clear_pointer (&self->mapped_neutral, g_ptr_array_unref);
  g_clear_pointer (&self->rig, lw_rig_unref);
  g_clear_pointer (&self->face_rig, lw_rig_unref);
  g_clear_pointer (&self->character, lw_character_unref);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->corrections, g_ptr_array_unref);
  g_ptr_array_unref (self->added_events);
  g_clear_pointer (&self->rig_shapes, g_ptr_array_unref);
  g_clear_pointer (&self->adjustments, g_tree_unref);
  lw_channel_filter_clear (&self->kept_channels);
  g_free (self);
}

gboolean
lw_plan_moves_naturally (const LwPlan *self)
{
  return self->frames_speech && self->blends && self->shapes.model == LW_MODEL_NATURAL;
}

double
lw_plan_get_margin (const LwPlan *self)
{
  double frame =
    MAX (lw_rate_get_time (self->mouth_grid.rate, 1), lw_rate_get_time (self->document->rate, 1));

  return lw_smoother_get_reach (self->smoothing.seconds) + fabs (self->lag.seconds) + 3 * frame
         + (self->has_expressions ? LW_CLOSURE_REACH : 0)
         + (self->repair.is_on ? LW_REPAIR_REACH : 0);
}

double
lw_plan_get_voice_lag (const LwPlan *self)
{
  return self->voices->len > 0
             && lw_channel_filter_has (&self->lag.channels, lw_viseme_get_name (LW_VISEME_AA))
           ? self->lag.seconds
           : 0;
}

gboolean
lw_plan_uses_option (const LwPlan *self, const LwOption *option)
{
  if (option->stage == LW_STAGE_RIG && self->maps_curves)
    return TRUE;
  if (option->stage == LW_STAGE_CORRECT && !lw_document_has_corrections (self->document))
    return FALSE;

  return (self->stages & option->stage) && lw_document_uses_option (self->document, option);
}
