#pragma once

#include <adwaita.h>

/* What stays the same when the window changes size, and is what the preference holds. */
typedef enum
{
  LW_DIVIDER_START, /* the first side's size, in pixels */
  LW_DIVIDER_END,   /* the second side's */
  LW_DIVIDER_SHARE, /* the first side's share of the whole, in thousandths */
} LwDividerAnchor;

/* Holds a GtkPaned, and keeps its handle where the user put it, on every page. The handle gives way
 * to a bar or a lane that needs the room, and then goes back. */
#define LW_TYPE_DIVIDER (lw_divider_get_type ())
G_DECLARE_FINAL_TYPE (LwDivider, lw_divider, LW, DIVIDER, AdwBin)

/* Call it once the child is in. @key, of the preferences, must be static. */
void lw_divider_remember (LwDivider *self, const char *key, LwDividerAnchor anchor);
