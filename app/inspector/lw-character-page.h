#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-clip.h"

/* The user's model, and which of its shapes each curve drives. */
GtkWidget *lw_character_page_new (LwClip *clip);
