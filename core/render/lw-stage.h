#pragma once

#include "model/lw-cast.h"
#include "render/lw-mouth-set.h"

/* Who is on the stage, and where everything lies on it. */

#define LW_MAX_ON_STAGE 12

/* Fills @voices with the indices of the active voice and of the others that speak, in order, and
 * returns how many they are. A document with no voice has the one index 0. */
guint lw_stage_list_voices (const LwDocument *document, guint voices[LW_MAX_ON_STAGE]);

/* The room of one of @count, side by side; in several rows where that makes them much larger. */
LwBox lw_stage_get_cell (guint index, guint count, double width, double height);

/* Where the head lies in @room, or else the drawings' own canvas. */
LwBox lw_stage_get_frame (const LwMouthSet *mouths, LwBox room);

/* @place, or a likely one if nobody has placed the drawings. */
LwMouthPlace lw_stage_resolve_place (const LwMouthSet *mouths, LwMouthPlace place);

/* Where @drawing lies, given that @frame. */
LwBox lw_stage_get_mouth_box (const LwMouthSet *mouths,
                              LwMouthPlace place,
                              const LwDrawing *drawing,
                              LwBox frame);
