/* What the window remembers, and the preferences that it follows. */

#include "lw-window-private.h"

void
_lw_window_init_preferences (LwWindow *self)
{
}
