#pragma once

#include "formats/lw-format.h"

#define LW_LIVE2D_MOUTH "ParamMouthOpenY"
#define LW_LIVE2D_LEFT_LID "ParamEyeLOpen"
#define LW_LIVE2D_RIGHT_LID "ParamEyeROpen"

#define LW_LIVE2D_N_VOWELS 5

/* ParamA, ParamI, ParamU, ParamE and ParamO, which some models have in place of the opening. */
extern const char *const lw_live2d_vowels[LW_LIVE2D_N_VOWELS];

/* What one model calls Cubism's standard parameters. */
typedef struct
{
  GHashTable *own;           /* from a standard id to an array of the model's ids for it */
  gboolean has_old_spelling; /* PARAM_ANGLE_X, as before Cubism 3 */
} LwLive2dIds;

/* Takes the ids from the "model3", "rename" and "parameter" options; the later wins. */
gboolean
lw_live2d_ids_init (LwLive2dIds *self, const LwSettings *settings, LwNotes *notes, GError **error);
void lw_live2d_ids_clear (LwLive2dIds *self);

gboolean lw_live2d_ids_have_vowels (const LwLive2dIds *self);

/* Returns an array of the one or more ids that the model has for @standard. */
GPtrArray *lw_live2d_ids_dup (const LwLive2dIds *self, const char *standard);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwLive2dIds, lw_live2d_ids_clear)
