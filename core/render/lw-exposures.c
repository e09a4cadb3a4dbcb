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
bake (const LwDocument *document,
      const LwSound *sound,
      const LwWriterNeeds *needs,
      GCancellable *cancellable,
      GError **error)
{
  g_autoptr (LwPlan) plan =
    lw_plan_new (document, needs, &(LwPlanAssets){ sound }, NULL, cancellable, error);

  if (plan == NULL)
    return NULL;

  return needs->keeps_clip_time ? lw_bake (plan, NULL, NULL, cancellable, error)
                                : lw_bake_and_cut (plan, NULL, cancellable, error);
}

/* If the bake fails, it has only the rest to show. */
static LwExposures *
exposures_new (const LwDocument *document,
               const LwMouthSet *mouths,
               const LwSound *sound,
               gboolean is_cut,
               GCancellable *cancellable,
               GError **error)
{
  LwExposures *self = g_new0 (LwExposures, 1);
  const LwVoice *voice = lw_document_get_active_voice (document, NULL);
  LwVocabulary drawn = lw_mouth_set_get_vocabulary_for (mouths, voice);
  LwWriterNeeds needs = { LW_PAYLOAD_CUES,
                          .skips = is_cut ? 0 : LW_STAGE_CUT,
                          .keeps_clip_time = !is_cut,
                          .is_preview = TRUE,
                          .vocabulary = drawn,
                          .counts_frames = TRUE };

  self->mouths = lw_mouth_set_ref (mouths);
  if (voice == NULL && document->channels->len == 0)
    return self;

  /* A shape with no viseme stops an export, but not the stage. */
  self->track = bake (document, sound, &needs, cancellable, error);
  needs.keeps_vocabulary = self->track == NULL && voice != NULL && !is_cut;
  if (needs.keeps_vocabulary)
    self->track = bake (document, sound, &needs, cancellable, NULL);

  /* The bake has followed the user's mapping already. */
  self->map = (LwShapeMap){ lw_recipe_get_model (document->recipe), g_hash_table_new (NULL, NULL) };
  return self;
}

LwExposures *
lw_exposures_new (const LwDocument *document,
                  const LwMouthSet *mouths,
                  const LwSound *sound,
                  GCancellable *cancellable)
{
  return exposures_new (document, mouths, sound, FALSE, cancellable, NULL);
}

LwExposures *
lw_exposures_new_cut (const LwDocument *document,
                      const LwMouthSet *mouths,
                      const LwSound *sound,
                      GCancellable *cancellable,
                      GError **error)
{
  GError *failure = NULL;
  g_autoptr (LwExposures) self =
    exposures_new (document, mouths, sound, TRUE, cancellable, &failure);

  if (failure == NULL)
    return g_steal_pointer (&self);

  g_propagate_error (error, failure);
  return NULL;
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
