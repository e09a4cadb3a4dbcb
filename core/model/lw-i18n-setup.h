#pragma once

#include <glib.h>

/* Says where the installed translations are. It leaves the locale and the default text domain
 * alone, so a library may call it, at any time and from any thread. */
void lw_i18n_bind (void);

/* Makes one of our own programs speak the user's language. Call it first in main(). */
void lw_i18n_setup_program (void);
