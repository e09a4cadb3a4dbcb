#pragma once

#include "model/lw-settings.h"
#include "model/lw-viseme.h"

/* The recipe is the settings of the bake. It never changes a document's data. */

LwSettings *lw_recipe_new (void);

/* Restores the initial values of the options of @stages. */
void lw_recipe_reset_stages (LwSettings *recipe, LwStages stages);
LwModel lw_recipe_get_model (const LwSettings *recipe);
