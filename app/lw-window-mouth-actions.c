/* The user's own mouth drawings. */

#include "lw-window-private.h"

void
_lw_window_init_mouth_actions (LwWindow *self)
{
}
