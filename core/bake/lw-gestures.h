#pragma once

#include "bake/lw-prosody.h"

/* The layers of idle and emphatic motion that the recipe switches on, under OpenFaceFX's names.
 * Each layer has a random stream of its own, so switching one off moves no other. The channels
 * need only be right within @range. */
GPtrArray *lw_gestures_make (const LwSettings *recipe,
                             const LwProsody *prosody,
                             double duration,
                             LwRange range);
