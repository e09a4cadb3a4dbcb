/* Relinking the sound, and moving it against the track. */

#include "lw-window-private.h"

void
_lw_window_init_sound_actions (LwWindow *self)
{
}
