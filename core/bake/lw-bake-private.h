#pragma once

#include "bake/curves/lw-channel-filter.h"
#include "bake/lw-bake.h"
#include "bake/mouth/lw-stepped.h"
#include "bake/mouth/lw-timing.h"

/* What the parts of one bake share. */
typedef struct
{
  const LwDocument *document;
  const LwSettings *recipe;
  LwNotes *notes;
  LwShapeMap map;
  LwRate rate;
  gboolean snaps; /* the recipe puts cues on the frames of @rate */
  double duration;
  LwRange range; /* what is asked for, with a margin for smoothing and lag */
  double lag;
  LwRange crop;
  gboolean is_cropped;
  LwChannelFilter smoothed;
  LwChannelFilter lagged;
  const LwRig *source_rig; /* that the document's curves are in, or %NULL */
  LwRig *face_rig;         /* whose links carry all but speech; nullable */
  gboolean has_expressions;
  LwChannel *closure; /* see lw-closure.h; gathered from the sources only for expressions */
} LwBake;

gboolean _lw_bake_init (LwBake *self,
                        const LwDocument *document,
                        const LwBakeRequest *request,
                        LwNotes *notes,
                        GError **error);
void _lw_bake_clear (LwBake *self);

/* The curve whose keys are a capture's own frames, or %NULL. */
const LwChannel *_lw_bake_get_rows (const LwBake *self);

/* The recipe's hold and snap. @rate is the one to snap to, if it is set. */
LwTiming _lw_bake_get_timing (const LwBake *self, LwRate rate);

/* The document's curves, cleaned up, smoothed and lagged: all of them if @is_whole. */
GPtrArray *_lw_bake_get_curves (LwBake *self, gboolean is_whole, GError **error);

/* @curves, which are in the source's rig, as visemes in the recipe's style. */
LwVisemeCurves _lw_bake_get_curve_visemes (LwBake *self, const GPtrArray *curves);

/* @voice blended, styled, smoothed, sealed and lagged, as channels of @rig. */
GPtrArray *_lw_bake_get_speech (LwBake *self, const LwVoice *voice, const LwRig *rig);

/* Adds the closures of @curves, which are in the source's rig. Speech adds its own. */
void _lw_bake_find_closures (LwBake *self, const GPtrArray *curves);

/* Lays the document's expressions over the track's channels, giving way at the closures. */
void _lw_bake_add_expressions (const LwBake *self, LwTrack *track);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwBake, _lw_bake_clear)
