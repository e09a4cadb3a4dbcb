#pragma once

#include <gtk/gtk.h>

#include "bake/mouth/lw-shape-map.h"
#include "preview/lw-mouth-size.h"

/* The pictures of mouths that the lanes and the palette show.
 *
 * Signal: "changed" (), when other pictures are in use. */
#define LW_TYPE_MOUTHS (lw_mouths_get_type ())
G_DECLARE_FINAL_TYPE (LwMouths, lw_mouths, LW, MOUTHS, GObject)

LwMouths *lw_mouths_new (void);

/* The viseme to ask for with @shape, a cue of @voice. Where the user's drawings have a mouth of
 * their own for that phone, @shape becomes its name, as in an export. */
LwViseme
lw_mouths_choose (LwMouths *self, const LwShapeMap *map, const LwVoice *voice, const char **shape);

/* The picture for @shape, which stands for @viseme: LW_MOUTH_WIDTH by LW_MOUTH_HEIGHT units, and
 * dense enough to be drawn larger. %NULL if there is none. */
cairo_surface_t *lw_mouths_get_thumbnail (LwMouths *self, const char *shape, LwViseme viseme);

/* Reads the user's drawings in the background. A %NULL @folder brings back the built-in mouths. */
void lw_mouths_load (LwMouths *self, const char *folder);
const char *lw_mouths_get_folder (LwMouths *self);

/* The user's drawing for @shape, at full size, or %NULL. */
GdkTexture *lw_mouths_get_drawing (LwMouths *self, const char *shape, LwViseme viseme);

/* Plain text on the drawings that are missing or unreadable, or %NULL. */
const char *lw_mouths_get_problem (LwMouths *self);
