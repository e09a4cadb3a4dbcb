#pragma once

#include "timeline/editor/lw-viewport.h"
#include "workspace/lw-workspace.h"

/* What the inspector's groups hold. Each part follows its clip by itself. */

/* Adds to @grid the control of a recipe's @option, which shows for as long as it applies. Its times
 * are counted as @viewport counts them. */
void
lw_recipe_row_add (GtkWidget *grid, LwClip *clip, LwViewport *viewport, const LwOption *option);

/* Whether @option makes a difference to @document, or is set all the same. */
gboolean lw_recipe_row_applies (const LwDocument *document, const LwOption *option);

/* One table for the options "gain" and "offset". */
GtkWidget *lw_gain_table_new (LwClip *clip);

/* A list of visemes for each shape that is unknown or mapped. */
GtkWidget *lw_shape_list_new (LwWorkspace *workspace, LwClip *clip);
gboolean lw_shape_list_applies (LwClip *clip);

/* The user's model, with the buttons that change it. */
GtkWidget *lw_character_group_new (LwWorkspace *workspace, LwClip *clip);

/* Which of the model's shapes or bones each curve drives. */
GtkWidget *lw_match_group_new (LwWorkspace *workspace, LwClip *clip);

/* The open files, each with its reader's options. */
GtkWidget *lw_source_list_new (LwWorkspace *workspace, LwClip *clip);

/* The notes. A click on one leads to its time, or else to its setting. */
GtkWidget *lw_note_list_new (LwWorkspace *workspace, LwClip *clip);
