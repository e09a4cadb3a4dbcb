#pragma once

#include "model/lw-track.h"
#include "timeline/editor/lw-editor.h"

/* A track's curve lanes, in groups that fold, less those that are idle or filtered out. */
#define LW_TYPE_CURVE_LIST (lw_curve_list_get_type ())
G_DECLARE_FINAL_TYPE (LwCurveList, lw_curve_list, LW, CURVE_LIST, GtkBox)

LwCurveList *lw_curve_list_new (LwEditor *editor);

/* A track that @is_partial only changes the lanes that there are. @track may be %NULL. */
void lw_curve_list_set_track (LwCurveList *self, const LwTrack *track, gboolean is_partial);

/* Chooses the jaw's opening if that is on show, or else the first lane. */
void lw_curve_list_choose_one (LwCurveList *self);

/* Shows the lanes whose name or group holds @text, idle or not. */
void lw_curve_list_set_filter (LwCurveList *self, const char *text);
void lw_curve_list_set_shows_idle (LwCurveList *self, gboolean shows_idle);
