#pragma once

#include "timeline/editor/lw-editor.h"

/* The lanes that are in view, baked without their corrections. Taking those from the result would
 * not do, since a corrected weight stops at its limits.
 *
 * Signal: "changed" (). */
#define LW_TYPE_UNCORRECTED (lw_uncorrected_get_type ())
G_DECLARE_FINAL_TYPE (LwUncorrected, lw_uncorrected, LW, UNCORRECTED, GObject)

LwUncorrected *lw_uncorrected_new (LwEditor *editor);

/* Catches up with the clip's bake and the view, on another thread. */
void lw_uncorrected_update (LwUncorrected *self);

/* The lane @name as last baked, and the @range in which it holds; or %NULL. */
const LwChannel *lw_uncorrected_find (LwUncorrected *self, const char *name, LwRange *range);
