#pragma once

#include <gtk/gtk.h>

#include "model/lw-vocabulary.h"

/* A folder of the user's mouth drawings, decoded. Read-only. */
typedef struct _LwMouthSet LwMouthSet;

typedef struct
{
  GdkTexture *picture;
  cairo_surface_t *thumbnail;
} LwDrawing;

/* Behind every drawing, so that bare line art shows in the dark too. */
#define LW_DRAWING_PAPER ((GdkRGBA){ 0.98f, 0.97f, 0.95f, 1 })

/* Blocks, so call it on another thread. What goes wrong becomes the set's problem. */
LwMouthSet *lw_mouth_set_load (const char *folder, GCancellable *cancellable);
void lw_mouth_set_free (LwMouthSet *self);

/* The set of mouths that the drawings are named after. */
LwVocabulary lw_mouth_set_get_vocabulary (const LwMouthSet *self);

/* The drawing of @shape, or else the nearest to @viseme; %NULL if there is neither. */
const LwDrawing *lw_mouth_set_find (const LwMouthSet *self, const char *shape, LwViseme viseme);

/* Sentences, one to a line, on what is missing or unreadable; %NULL if all is well. */
const char *lw_mouth_set_get_problem (const LwMouthSet *self);

/* A transparent picture of a thumbnail's size. */
cairo_surface_t *lw_mouth_thumbnail_new (void);
