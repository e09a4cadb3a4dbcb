#pragma once

#include "model/lw-cast.h"
#include "render/lw-mouth-set.h"

/* Loads one folder of drawings and its head on another thread. All who show the same pictures share
 * one, so that stepping from line to line reads nothing again.
 *
 * Signal: "changed" (), when they have been read. */
#define LW_TYPE_MOUTH_LINK (lw_mouth_link_get_type ())
G_DECLARE_FINAL_TYPE (LwMouthLink, lw_mouth_link, LW, MOUTH_LINK, GObject)

/* Makes *@link the one for the drawings of @look, or %NULL if it has none, and has @on_changed
 * called on the object @owner in place of the old one's. Returns whether it is another. */
gboolean lw_mouth_link_follow (LwMouthLink **link,
                               const LwCastMember *look,
                               GCallback on_changed,
                               gpointer owner);

/* Reads the pictures again, if they have changed on disk. */
void lw_mouth_link_refresh (LwMouthLink *self);

/* These three take %NULL too. */

/* Whether the first reading is under way. */
gboolean lw_mouth_link_is_loading (LwMouthLink *self);

/* %NULL unless there is a mouth to show. */
const LwMouthSet *lw_mouth_link_get_mouths (LwMouthLink *self);
const char *lw_mouth_link_get_problem (LwMouthLink *self);
