#pragma once

#include "audio/lw-sound.h"
#include "bake/curves/lw-reduce.h"
#include "model/lw-document.h"
#include "model/lw-notes.h"
#include "model/lw-track.h"

/* What a caller needs of the bake, beyond the document's recipe. All zeros gives every frame of
 * the whole clip, in the recipe's rig or else the source's own. */
typedef struct
{
  const char *rig;           /* a preset to use whatever the recipe says */
  const char *default_rig;   /* a preset that stands in for the source's, if the recipe has none */
  const LwRange *range;      /* the track need only be right within this */
  gboolean thins;            /* reduce sampled curves to keys */
  LwTimePrecision precision; /* of the file that those keys go to */
  gboolean needs_angles;     /* head and eye motion as LwArkit's angles, whatever form it came in */
  gboolean keeps_variants;   /* the file holds groups of alternative events itself */
  gboolean is_preview;       /* nothing is cropped, and a shape with no viseme shows as rest */
  gboolean is_for_character; /* which may have shapes for ARKit's weights that the rig lacks */
  const LwSound *sound;      /* whose loudness gestures and events follow; nullable */
} LwBakeRequest;

/* The one way from a document to animation, for the lanes, the face and the writers alike. */
LwTrack *
lw_bake (const LwDocument *document, const LwBakeRequest *request, LwNotes *notes, GError **error);

/* The same for a file of cues: @voice, which is the document's, in @vocabulary and on the frames of
 * @rate if that is set. With no @voice, the cues are read off the document's curves. */
LwVoice *lw_bake_cues (const LwDocument *document,
                       const LwVoice *voice,
                       LwVocabulary vocabulary,
                       LwRate rate,
                       LwNotes *notes,
                       GError **error);

/* Finds the voice that one-face output uses, with a note if there are others. It is %NULL if the
 * document has none. */
gboolean lw_bake_choose_voice (const LwDocument *document,
                               const LwVoice **voice,
                               LwNotes *notes,
                               GError **error);
