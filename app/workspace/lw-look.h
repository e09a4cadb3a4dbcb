#pragma once

#include "model/lw-document.h"
#include "workspace/lw-media.h"

/* The face that a clip is shown on: a 3D character, mouth drawings, both or neither. */
typedef struct
{
  LwMedia *character; /* nullable */
  char *mouths;       /* the folder; nullable */
} LwLook;

static inline gboolean
lw_look_is_empty (const LwLook *self)
{
  return self->character == NULL && self->mouths == NULL;
}

/* Takes on the parts that @other has. */
void lw_look_merge (LwLook *self, const LwLook *other);
void lw_look_clear (LwLook *self);

/* Gives the parts that @self has to the active voice of @document, which is not shared yet.
 * Returns whether that changed anything. */
gboolean lw_look_apply (const LwLook *self, LwDocument *document);
