#pragma once

#include "page/lw-clip-page.h"

/* Asks for a sound that the sandbox may hide. Choosing it is what lets Lipwright read it. */
void lw_hidden_sound_check (LwClipPage *page);
