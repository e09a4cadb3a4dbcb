#pragma once

#include "face/lw-mouth-files.h"
#include "model/lw-notes.h"
#include "model/lw-settings.h"
#include "model/lw-voice.h"

/* Says which viseme a cue stands for: by the user's own mapping, else by the model. */
typedef struct
{
  LwModel model;
  GHashTable *own;        /* from an interned shape to its LwViseme */
  gboolean nn_is_l;       /* on the rig, so that N takes D's shape instead */
  LwMouthFiles *drawings; /* the user's, where cues become drawings; owned, and nullable */
} LwShapeMap;

/* Fails if the recipe maps a shape to something that is not a viseme. */
gboolean lw_shape_map_init (LwShapeMap *self, const LwSettings *recipe, GError **error);
void lw_shape_map_clear (LwShapeMap *self);

LwViseme lw_shape_map_get (const LwShapeMap *self, const LwVoice *voice, const char *shape);

/* The same for each of the voice's cues, and much faster than asking for each. Free the array. */
LwViseme *lw_shape_map_dup_visemes (const LwShapeMap *self, const LwVoice *voice);

/* Whether @shape is none of the voice's vocabulary, but names one of the nullable @drawings. */
gboolean
lw_shape_is_own_drawing (const char *shape, const LwVoice *voice, const LwMouthFiles *drawings);

/* Fails, naming them, if any of the voice's shapes has neither a viseme nor a drawing. */
gboolean lw_shape_map_check (const LwShapeMap *self, const LwVoice *voice, GError **error);

/* The shape of @vocabulary for a phone that is not drawn as its viseme is: W has Preston Blair's
 * WQ, and N does not raise the tongue as L does. Otherwise %NULL. */
const char *lw_shape_map_get_phone_drawing (const LwShapeMap *self,
                                            const LwVoice *voice,
                                            const char *shape,
                                            LwVocabulary vocabulary);

/* The same cues in another vocabulary. A voice that is already in it keeps every name that the
 * user has not mapped, known or not. Own drawings always keep theirs. */
LwVoice *lw_shape_map_translate (const LwShapeMap *self,
                                 const LwVoice *voice,
                                 LwVocabulary vocabulary,
                                 GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwShapeMap, lw_shape_map_clear)
