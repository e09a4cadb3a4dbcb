#pragma once

#include "formats/lw-format.h"

/* A step among lines takes this long. */
#define LW_STEP_SECONDS 0.001

/* Gathers the face's curves from a file that may animate a whole body, and every morph of a model.
 */
typedef struct
{
  LwInput *input; /* for errors */
  GPtrArray *curves;
  GHashTable *shapes; /* from what a name means to its place in @curves, plus one */
  GHashTable *names;  /* the set of those that are taken */
  guint n_active;     /* the curves offered that leave 0 */
  gboolean moves_body;
} LwAnimation;

LwAnimation *lw_animation_new (LwInput *input);
void lw_animation_free (LwAnimation *self);

/* Meshes that move a shape alike share one curve. One that moves it otherwise gets its own, named
 * after @owner. */
void lw_animation_add (LwAnimation *self, const char *owner, const LwChannel *curve);

/* The first curve for that one of ARKit's units, unless it stays at 0; else %NULL. */
const LwChannel *lw_animation_find_active (const LwAnimation *self, LwArkit unit);

/* The rig of the shapes that leave 0, or %NULL. */
const LwRig *lw_animation_detect_rig (const LwAnimation *self);

gboolean lw_animation_moves_shapes (const LwAnimation *self);

/* A pose or a turn of the head counts only by itself, since a walk has those too. */
gboolean lw_animation_is_of_face (const LwAnimation *self);

/* Makes the curves, which are of a face, the document's channels. Unless it has a rate, it gets the
 * user's or the keys' own. */
gboolean lw_animation_finish (const LwAnimation *self, LwReading *reading);

/* The error for a valid file that holds something else. A batch passes over those. */
gboolean lw_reading_fail_no_face (LwReading *reading, const char *cause);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwAnimation, lw_animation_free)
