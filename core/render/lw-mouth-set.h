#pragma once

#include <gio/gio.h>

#include "bake/mouth/lw-shape-map.h"
#include "render/lw-picture.h"

/* A folder of the user's mouth drawings, decoded, with the head that they lie on. Read-only. */
typedef struct _LwMouthSet LwMouthSet;

typedef struct
{
  const char *shape; /* interned */
  LwPicture *picture;
  cairo_surface_t *thumbnail;
} LwDrawing;

/* Blocks, so call it on another thread. What goes wrong becomes the set's problem. A %NULL
 * @head_path takes the folder's own head, if it has one. */
LwMouthSet *
lw_mouth_set_load (const char *folder, const char *head_path, GCancellable *cancellable);
LwMouthSet *lw_mouth_set_ref (const LwMouthSet *self);
void lw_mouth_set_unref (LwMouthSet *self);

/* Whether its files have changed since they were read. */
gboolean lw_mouth_set_is_stale (const LwMouthSet *self);

/* Sentences, one to a line, on what is missing or unreadable; %NULL if all is well. */
const char *lw_mouth_set_get_problem (const LwMouthSet *self);

/* Whether it has no mouth to show. The functions below are for a set that has. */
gboolean lw_mouth_set_is_empty (const LwMouthSet *self);

const LwMouthFiles *lw_mouth_set_get_files (const LwMouthSet *self);

/* The names that the nullable @voice's cues should be given, to find their drawings by. */
LwVocabulary lw_mouth_set_get_vocabulary_for (const LwMouthSet *self, const LwVoice *voice);

/* The interned names of the drawings that belong to no set of mouths, in order. */
const GPtrArray *lw_mouth_set_get_extras (const LwMouthSet *self);

/* Nullable. */
const LwPicture *lw_mouth_set_get_head (const LwMouthSet *self);

/* A box that is as large as any of the usual shapes. */
LwBox lw_mouth_set_get_canvas (const LwMouthSet *self);

/* The drawing for @shape, a cue of @voice, or else the one that looks most like it; %NULL if the
 * shape is unknown. */
const LwDrawing *lw_mouth_set_find (const LwMouthSet *self,
                                    const LwShapeMap *map,
                                    const LwVoice *voice,
                                    const char *shape);
const LwDrawing *lw_mouth_set_get_rest (const LwMouthSet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwMouthSet, lw_mouth_set_unref)
