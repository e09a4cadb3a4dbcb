#include "render/lw-exposures.h"

#include "bake/lw-bake.h"
#include "model/lw-recipe.h"

struct _LwExposures
{
  LwMouthSet *mouths;
  LwTrack *track; /* nullable */
  LwShapeMap map;
};

static LwTrack *
bake (const LwDocument *document, const LwWriterNeeds *needs, GCancellable *cancellable)
{
  g_autoptr (LwPlan) plan = lw_plan_new (document, needs, NULL, NULL, cancellable, NULL);

  return plan != NULL ? lw_bake (plan, NULL, NULL, cancellable, NULL) : NULL;
}

LwExposures *
lw_exposures_new (const LwDocument *document, const LwMouthSet *mouths, GCancellable *cancellable)
{
  LwExposures *self = g_new0 (LwExposures, 1);
  LwVocabulary drawn = lw_mouth_set_get_files (mouths)->vocabulary;
  const LwVoice *voice = lw_document_get_active_voice (document, NULL);
  LwWriterNeeds needs = { LW_PAYLOAD_CUES,    .skips = LW_STAGE_CUT, .keeps_clip_time = TRUE,
                          .is_preview = TRUE, .vocabulary = drawn,   .counts_frames = TRUE };

  /* Nothing is ever written in phones or vowels, so drawings of those are reached by visemes. */
  if (lw_vocabulary_get_shape (drawn, LW_VISEME_SIL, LW_MODEL_NATURAL) == NULL
      && (voice == NULL || voice->vocabulary != drawn))
    needs.vocabulary = LW_VOCABULARY_META;

  self->mouths = lw_mouth_set_ref (mouths);
  if (voice == NULL && document->channels->len == 0)
    return self;

  /* A shape with no viseme stops an export, but not the stage. */
  self->track = bake (document, &needs, cancellable);
  needs.keeps_vocabulary = self->track == NULL && voice != NULL;
  if (needs.keeps_vocabulary)
    self->track = bake (document, &needs, cancellable);

  /* The bake has followed the user's mapping already. */
  self->map = (LwShapeMap){ lw_recipe_get_model (document->recipe), g_hash_table_new (NULL, NULL) };
  return self;
}

void
lw_exposures_free (LwExposures *self)
{
  lw_mouth_set_unref (self->mouths);
  g_clear_pointer (&self->track, lw_track_unref);
  lw_shape_map_clear (&self->map);
  g_free (self);
}

const LwMouthSet *
lw_exposures_get_mouths (const LwExposures *self)
{
  return self->mouths;
}

const LwDrawing *
lw_exposures_find (const LwExposures *self, double time)
{
  const LwVoice *voice = self->track != NULL ? lw_track_get_voice (self->track) : NULL;
  const LwDrawing *drawing = NULL;

  /* A frame's own time must find the cue that begins on it. */
  if (voice != NULL)
    time += LW_SAME_TIME - self->track->voice_lag;
  if (voice != NULL && time >= 0 && time < lw_voice_get_duration (voice))
    drawing = lw_mouth_set_find (self->mouths, &self->map, voice,
                                 lw_voice_get_cue (voice, lw_voice_find_cue (voice, time))->shape);

  return drawing != NULL ? drawing : lw_mouth_set_get_rest (self->mouths);
}
