#pragma once

#include <gtk/gtk.h>

#include "model/lw-document.h"
#include "render/lw-mouth-set.h"

/* The pictures of mouths that the lanes and the palette show: each voice's own, or built-in ones.
 *
 * Signal: "changed" (), when other pictures are in use. */
#define LW_TYPE_MOUTHS (lw_mouths_get_type ())
G_DECLARE_FINAL_TYPE (LwMouths, lw_mouths, LW, MOUTHS, GObject)

LwMouths *lw_mouths_new (void);

/* Has the drawings of each voice read in the background. */
void lw_mouths_follow (LwMouths *self, const LwDocument *document);

/* The picture for @shape, a cue of @voice: LW_MOUTH_WIDTH by LW_MOUTH_HEIGHT units, and dense
 * enough to be drawn larger. %NULL if there is none. */
cairo_surface_t *lw_mouths_get_thumbnail (LwMouths *self,
                                          const LwShapeMap *map,
                                          const LwVoice *voice,
                                          const char *shape);

/* Whether @shape is one of the voice's extra drawings, which need no viseme. */
gboolean lw_mouths_is_extra (LwMouths *self, const LwVoice *voice, const char *shape);

/* Appends the interned names of all those to @shapes. */
void lw_mouths_list_extras (LwMouths *self, const LwVoice *voice, GPtrArray *shapes);
