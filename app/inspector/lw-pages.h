#pragma once

#include <gtk/gtk.h>

#include "model/lw-recipe.h"
#include "workspace/lw-workspace.h"

/* The inspector's pages. Each follows its clip by itself. */

/* A control for each option of one section of the recipe. */
GtkWidget *lw_recipe_page_new (LwClip *clip, const LwRecipeSection *section);

/* A list of visemes for each shape that is unknown or mapped; hidden while there is none. */
GtkWidget *lw_shape_list_new (LwClip *clip);

/* The open files, each with its reader's options. */
GtkWidget *lw_files_page_new (LwWorkspace *workspace, LwClip *clip);

/* The notes. One that an option would change has a button that leads to it. */
GtkWidget *lw_notes_page_new (LwClip *clip);
