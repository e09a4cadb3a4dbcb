#pragma once

#include <gtk/gtk.h>

#include "model/lw-arkit.h"
#include "model/lw-viseme.h"

/* The timeline's colours, for the light or the dark style that is on. */

typedef enum
{
  LW_COLOR_BODY,
  LW_COLOR_OUTSIDE, /* behind the clip, and before and after it */
  LW_COLOR_HEADER,
  LW_COLOR_LINE,
  LW_COLOR_GRID,
  LW_COLOR_TEXT,
  LW_COLOR_DIM_TEXT,
  LW_COLOR_WAVE,
  LW_COLOR_PLAYHEAD,
  LW_COLOR_RANGE,
  LW_COLOR_WORD,
  LW_COLOR_EVENT,
  LW_COLOR_WARNING,
  LW_N_COLORS,
} LwColor;

GdkRGBA lw_palette_get (LwColor color);

/* A block's fill, on which %LW_COLOR_TEXT reads well. */
GdkRGBA lw_palette_get_viseme (LwViseme viseme);

/* A curve's line. %LW_N_REGIONS stands for curves of no region. */
GdkRGBA lw_palette_get_region (LwRegion region);

/* The line of each of several curves that are overlaid. */
GdkRGBA lw_palette_get_overlaid (guint index);

static inline GdkRGBA
lw_color_with_alpha (GdkRGBA color, float alpha)
{
  color.alpha *= alpha;
  return color;
}
