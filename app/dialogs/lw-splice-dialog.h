#pragma once

#include <gtk/gtk.h>

#include "workspace/lw-clip.h"

/* Asks what to splice into @clip. It first offers @range of the other take, at the same time; an
 * empty one runs from there to the take's end. */
void lw_splice_dialog_show (GtkWindow *parent, LwClip *clip, LwRange range);
