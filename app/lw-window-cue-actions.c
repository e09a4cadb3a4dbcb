/* The Cues menu. */

#include "lw-window-private.h"

void
_lw_window_init_cue_actions (LwWindow *self)
{
}
