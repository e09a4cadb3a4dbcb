#pragma once

#include "bake/acting/lw-prosody.h"

/* The time in the clip at which an export begins: the sound's offset, in whole frames if the
 * document is on frames. */
double lw_gestures_get_origin (const LwDocument *document);

/* The layers of idle and emphatic motion that the recipe switches on, under OpenFaceFX's names.
 * Each layer has a random stream of its own, so switching one off moves no other. They are timed
 * from the origin, so that a preview and an export agree, and hold still before it.
 *
 * The first four arguments are as for lw_prosody_init(). The channels need only be right within
 * @range. */
GPtrArray *lw_gestures_make (const LwDocument *document,
                             const LwVoice *voice,
                             const LwShapeMap *map,
                             const LwSound *sound,
                             double duration,
                             LwRange range);
