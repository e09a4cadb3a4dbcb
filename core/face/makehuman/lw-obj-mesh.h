#pragma once

#include "face/lw-character.h"
#include "face/makehuman/lw-obj.h"

/* MakeHuman counts in decimetres. */
#define LW_METRES_PER_UNIT 0.1

/* Adds the faces of @obj to @character as triangles in metres, smoothly shaded, with a morph for
 * each LwShapeKey of @keys. A face is left out if @is_hidden, which is nullable, is set for any of
 * its vertices; if that leaves none, nothing is added. */
void lw_obj_add_to_character (const LwObj *obj,
                              const guint8 *is_hidden,
                              const GPtrArray *keys,
                              const LwMaterial *material,
                              const char *name,
                              LwCharacter *character);
