#pragma once

#include <cairo.h>

#include "bake/plan/lw-plan.h"

/* The stage of a document, frame by frame, on the frames of its switch data. */

typedef struct
{
  int width;
  int height;
  gboolean is_opaque;
  double background[3]; /* red, green and blue, if it is */
  gboolean is_solo;     /* only the active voice is shown */
  gboolean shows_words;
  gboolean shows_numbers;
} LwSceneStyle;

/* Read-only to its users. */
typedef struct
{
  LwDocument *document;
  LwSceneStyle style;
  LwTrack *cues; /* of every voice, cut */
  double start;  /* the time in the document of the first frame */
  gint64 n_frames;

  /* Once it is loaded. */
  LwSound *sound; /* nullable */
  GPtrArray *actors;
  GPtrArray *voices; /* that of @cues for each actor */
  cairo_surface_t *surface;
  gint64 frame;
} LwScene;

/* Only works out the frames, which is quick. */
LwScene *lw_scene_new (const LwDocument *document,
                       const LwSceneStyle *style,
                       LwNotes *notes,
                       GCancellable *cancellable,
                       GError **error);
void lw_scene_free (LwScene *self);

/* Fails if the system lacks what the looks are drawn with. */
gboolean lw_scene_check (const LwScene *self, GError **error);

/* Reads the sound and everyone's look, and bakes. The functions below need that. */
gboolean lw_scene_load (LwScene *self,
                        const LwPlanAssets *assets,
                        LwNotes *notes,
                        GCancellable *cancellable,
                        GError **error);

/* Whether a picture can come back after another, and so is worth keeping. */
gboolean lw_scene_repeats (const LwScene *self);

/* Goes to @frame, counted from 0. Returns text that is equal only where the picture is. */
char *lw_scene_seek (LwScene *self, gint64 frame);

/* Lends an ARGB32 image of that frame until the next call. */
cairo_surface_t *lw_scene_paint (LwScene *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwScene, lw_scene_free)
