#pragma once

#include <gtk/gtk.h>

#include "bake/rig/lw-character-match.h"
#include "workspace/lw-clip.h"

/* The clip's curves by region, each with a menu that corrects its shape. Those that move nothing
 * come first, under a count. */
#define LW_TYPE_MATCH_LIST (lw_match_list_get_type ())
G_DECLARE_FINAL_TYPE (LwMatchList, lw_match_list, LW, MATCH_LIST, GtkBox)

/* Borrows @clip. @between goes after the unmatched curves, and before the rest. */
LwMatchList *lw_match_list_new (LwClip *clip, GtkWidget *between);

/* @match is of the clip's lanes. */
void lw_match_list_show (LwMatchList *self, const LwCharacterMatch *match);
