#pragma once

#include "workspace/lw-clip.h"

/* Makes the splice that @settings describe, of lw_splice_options, in the background and as one
 * step.
 * @take is their take if it has been read already, and its notes are then @take_notes. */
void lw_clip_splice (LwClip *self,
                     const LwSettings *settings,
                     const LwDocument *take,
                     const LwNotes *take_notes);
