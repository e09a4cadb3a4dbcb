/* Placing events. */

#include "lw-window-private.h"

void
_lw_window_init_event_actions (LwWindow *self)
{
}
