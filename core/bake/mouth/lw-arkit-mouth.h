#pragma once

#include "bake/mouth/lw-natural-mouth.h"

/* ARKit's curves for a @mouth that has been sealed, in order of name. The @seed picks the way in
 * which the two sides differ. */
GPtrArray *lw_arkit_mouth_make (const LwNaturalMouth *mouth,
                                const LwStyle *style,
                                guint32 seed,
                                LwKeying keying);
