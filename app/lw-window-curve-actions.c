/* The Curves menu. */

#include "lw-window-private.h"

void
_lw_window_init_curve_actions (LwWindow *self)
{
}
