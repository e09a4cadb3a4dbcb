#pragma once

#include "bake/lw-bake.h"
#include "bake/mouth/lw-stepped.h"

/* What each part of one bake is given. */
typedef struct
{
  const LwPlan *plan;
  LwRange range; /* what is asked for, with a margin for smoothing and lag */
  LwNotes *notes;
  GCancellable *cancellable; /* once it is cancelled, a part may return unfinished work */
} LwBake;

/* The document's curves, repaired, cleaned up, smoothed and lagged. Fills the empty @marks. */
GPtrArray *_lw_bake_curves (const LwBake *self, GArray *marks);

/* @curves, which are in the source's rig, as visemes. */
LwVisemeCurves _lw_bake_fit_visemes (const LwBake *self, const GPtrArray *curves);

/* The same in the recipe's style. */
LwVisemeCurves _lw_bake_style_visemes (const LwBake *self, const GPtrArray *curves);

/* Smooths those of @channels that the plan picks, whose frames are at @rate. */
void _lw_bake_smooth (const LwBake *self, GPtrArray *channels, LwRate rate);

/* Notes if the lag pushes some of @channel out of the clip. */
void _lw_bake_note_lost_motion (const LwBake *self, const LwChannel *channel);

/* @voice blended, styled, smoothed, sealed and lagged, as channels of @rig. If there are
 * expressions, its closures are added to @closure: see lw-closure.h. */
GPtrArray *
_lw_bake_speech (const LwBake *self, const LwVoice *voice, const LwRig *rig, LwChannel **closure);

/* Gives @track the cues of a file of cues or drawings. */
gboolean _lw_bake_cues (const LwBake *self, LwTrack *track, GError **error);

/* Lays the document's expressions over @channels, giving way at the nullable @closure. */
void _lw_bake_expressions (const LwBake *self, GPtrArray *channels, const LwChannel *closure);

/* Whether corrections of ARKit's mouth must reach a mouth of visemes. */
gboolean _lw_bake_corrects_visemes (const LwPlan *plan);

/* Adds the correction layer to @channels. If the above is so, @arkit_mouth is their mouth in
 * ARKit's shapes, and otherwise %NULL. */
void _lw_bake_corrections (const LwBake *self, GPtrArray *channels, const GPtrArray *arkit_mouth);
