#pragma once

#include <gtk/gtk.h>

#include "audio/lw-sound.h"
#include "model/lw-document.h"

/* A whole take at a glance: its sound, its jaw and its blinks over time, beside its face at the
 * pointer. A drag chooses a range.
 *
 * Signal: "range-dragged" (). */
#define LW_TYPE_TAKE_STRIP (lw_take_strip_get_type ())
G_DECLARE_FINAL_TYPE (LwTakeStrip, lw_take_strip, LW, TAKE_STRIP, GtkDrawingArea)

/* Both are nullable. @sound is on the take's clock. */
void lw_take_strip_set_take (LwTakeStrip *self, const LwDocument *take, const LwSound *sound);

void lw_take_strip_set_range (LwTakeStrip *self, LwRange range);
LwRange lw_take_strip_get_range (LwTakeStrip *self);
