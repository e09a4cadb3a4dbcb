#pragma once

#include "timeline/editor/lw-editor.h"
#include "timeline/lanes/lw-palette.h"
#include "timeline/lanes/lw-tile.h"

#define LW_LANE_HEADER_WIDTH 212
#define LW_LANE_PADDING 12

/* The pointer over a lane. */
typedef struct
{
  double time; /* not kept within the clip */
  double y;    /* in the lane */
  gboolean is_on_header;
  GdkModifierType modifiers;
  int n_presses; /* 2 for a double click */
} LwPointer;

/* One row of the timeline: a header, then a body on the shared time axis. The body is painted in
 * tiles, only where it is in view, and they are kept until they go stale.
 *
 * Property: "editor" (construct-only). Signal: "activated" (), by a click on the header. */
#define LW_TYPE_LANE (lw_lane_get_type ())
G_DECLARE_DERIVABLE_TYPE (LwLane, lw_lane, LW, LANE, GtkWidget)

struct _LwLaneClass
{
  GtkWidgetClass parent_class;

  int height;
  int min_height;         /* to which it shrinks when room is short; 0 if it does not */
  const char *height_key; /* the preference that holds the user's height for all such; nullable */
  gboolean is_plain;      /* the body has the header's colour, and no grid */
  gboolean has_falloff;   /* which the wheel changes in mid-drag */

  /* Draws over the backgrounds: text, and whatever does not scroll. */
  void (*snapshot_header) (LwLane *self, GtkSnapshot *snapshot);
  void (*paint_tile) (LwLane *self, LwTile *tile);

  /* The rest are optional. This draws the selection over the tiles, with x as in the viewport. */
  void (*snapshot_overlay) (LwLane *self, GtkSnapshot *snapshot);

  /* The name of the cursor for that place in the body, or %NULL for the usual one. */
  const char *(*get_cursor) (LwLane *self, const LwPointer *pointer);

  /* The first button went down on the body. Returning %TRUE takes it, which otherwise scrubs. */
  gboolean (*press) (LwLane *self, const LwPointer *pointer);

  /* Follows a taken press, but only once the pointer has moved further than a click does. */
  void (*drag) (LwLane *self, const LwPointer *pointer);
  void (*release) (LwLane *self, gboolean was_dragged);

  /* For a lane with an axis of values. Zooming returns whether the wheel there is meant for it. */
  gboolean (*zoom_values) (LwLane *self, const LwPointer *pointer, double factor);
  void (*pan_values) (LwLane *self, double pixels);

  /* Selects what is at the pointer, and returns a new context menu for it, or %NULL. From the
   * keyboard, the pointer is at the playhead. */
  GMenuModel *(*create_menu) (LwLane *self, const LwPointer *pointer);
};

LwEditor *lw_lane_get_editor (LwLane *self);
LwClip *lw_lane_get_clip (LwLane *self);

LwViewport *lw_lane_get_viewport (LwLane *self);

/* The name in the header, and for screen readers. */
void lw_lane_set_title (LwLane *self, const char *title);
const char *lw_lane_get_title (LwLane *self);

/* The user's height for lanes of its kind, or else the usual one. */
int lw_lane_get_wanted_height (LwLane *self);

/* Sets it, within limits, for a lane that has a height_key. 0 leaves it to the layout again. */
void lw_lane_set_wanted_height (LwLane *self, int height);

/* Drops the tiles, after what the lane shows has changed. */
void lw_lane_invalidate (LwLane *self);

/* Scrolls the whole lane into view, once it has its next place and height. */
void lw_lane_reveal (LwLane *self);

/* A lane that is given only the width of its header has none. */
gboolean lw_lane_has_body (LwLane *self);

/* Whether any of the lane is in view in its scrolled window. */
gboolean lw_lane_is_in_view (LwLane *self);

typedef enum
{
  LW_TEXT_PLAIN = 0,
  LW_TEXT_BOLD = 1 << 0,
  LW_TEXT_SMALL = 1 << 1,
  LW_TEXT_RIGHT = 1 << 2,
} LwTextStyle;

/* One line of plain text, shortened to @width unless that is -1. */
PangoLayout *lw_lane_create_layout (LwLane *self, const char *text, int width, LwTextStyle style);

/* Draws such a line from @x, centred on @y. */
void lw_lane_snapshot_text (LwLane *self,
                            GtkSnapshot *snapshot,
                            const char *text,
                            graphene_point_t start,
                            int width,
                            LwTextStyle style,
                            GdkRGBA color);

/* The usual header: the title in bold over a line of detail. */
void lw_lane_snapshot_titles (LwLane *self,
                              GtkSnapshot *snapshot,
                              const char *detail,
                              LwColor title_color);
