#pragma once

#include "face/lw-character.h"
#include "model/lw-shape-name.h"

/* Looks a character's controls up by what their names mean. It borrows the character. */
typedef struct _LwShapeFinder LwShapeFinder;

LwShapeFinder *lw_shape_finder_new (const LwCharacter *character);
void lw_shape_finder_free (LwShapeFinder *self);

const LwShapeName *lw_shape_finder_get_name (const LwShapeFinder *self, guint control);

/* The controls that show @wanted together, as an array of guint with the best first: one VRM
 * expression, or else the best morph of each mesh and any other parts of it. */
GArray *lw_shape_finder_find (const LwShapeFinder *self, const LwShapeName *wanted);

/* The same for the shape that a user called @name, and so never one that only means the same. */
GArray *lw_shape_finder_find_named (const LwShapeFinder *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwShapeFinder, lw_shape_finder_free)
