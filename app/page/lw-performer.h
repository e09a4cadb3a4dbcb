#pragma once

#include "preview/lw-figure-view.h"
#include "workspace/lw-clip.h"

/* Moves one figure on the stage by one voice of a clip, in that voice's look. */
#define LW_TYPE_PERFORMER (lw_performer_get_type ())
G_DECLARE_FINAL_TYPE (LwPerformer, lw_performer, LW, PERFORMER, GObject)

LwPerformer *lw_performer_new (LwFigureView *view, LwClip *clip);

/* Plays the voice at @index, as the clip's document and its bake now are. */
void lw_performer_follow (LwPerformer *self, guint index);
void lw_performer_seek (LwPerformer *self, double time);
