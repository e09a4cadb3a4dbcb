#include "render/lw-figure.h"

#include <math.h>

#include "render/lw-face.h"

/* The share of the height that is left above the built-in face. */
#define HEADROOM 0.025

/* The part of a picture that lies within a frame. Both boxes count from the frame's corner. */
typedef struct
{
  LwBox box;
  LwBox shown;
  cairo_surface_t *surface;
} Layer;

static void
layer_free (gpointer data)
{
  Layer *layer = data;

  cairo_surface_destroy (layer->surface);
  g_free (layer);
}

void
lw_figure_clear (LwFigure *self)
{
  g_clear_pointer (&self->layers, g_hash_table_unref);
  g_clear_pointer (&self->mouths, lw_mouth_set_unref);
  self->drawing = NULL;
}

gboolean
lw_figure_set_pose (LwFigure *self, const LwPose *pose)
{
  gboolean has_changed = FALSE;

  for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
    has_changed |= pose->values[unit] != self->pose.values[unit];

  self->pose = *pose;
  return has_changed;
}

gboolean
lw_figure_set_drawing (LwFigure *self, const LwMouthSet *mouths, const LwDrawing *drawing)
{
  if (drawing == self->drawing)
    return FALSE;

  if (mouths != self->mouths)
    lw_figure_clear (self);
  if (mouths != self->mouths && mouths != NULL)
    {
      self->mouths = lw_mouth_set_ref (mouths);
      self->layers = g_hash_table_new_full (NULL, NULL, NULL, layer_free);
    }

  self->drawing = drawing;
  return TRUE;
}

static LwBox
round_box (LwBox box)
{
  return (LwBox){ round (box.x), round (box.y), round (box.width), round (box.height) };
}

/* The face fits a square, so the rest of a wide stage costs nothing. */
LwBox
lw_figure_get_frame (const LwFigure *self, LwBox room)
{
  double width = MIN (room.width, room.height);

  return round_box (self->drawing != NULL
                      ? lw_stage_get_frame (self->mouths, room)
                      : (LwBox){ room.x + (room.width - width) / 2, room.y, width, room.height });
}

static gboolean
is_same_box (LwBox a, LwBox b)
{
  return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static Layer *
layer_new (const LwFigure *self, const LwPicture *picture, LwBox box, LwBox shown)
{
  Layer layer = { box, shown,
                  cairo_image_surface_create (CAIRO_FORMAT_ARGB32, shown.width, shown.height) };
  LwPicture *finer = self->rereads ? lw_picture_load_finer (picture, box.width, box.height) : NULL;
  cairo_t *cr = cairo_create (layer.surface);

  cairo_translate (cr, -shown.x, -shown.y);
  lw_picture_draw (finer != NULL ? finer : picture, cr, box);
  cairo_destroy (cr);
  g_clear_pointer (&finer, lw_picture_free);

  return g_memdup2 (&layer, sizeof layer);
}

/* Each picture is scaled once, so that playing only swaps them. */
static void
paint_picture (LwFigure *self, cairo_t *cr, const LwPicture *picture, LwBox box, LwBox frame)
{
  Layer *layer = g_hash_table_lookup (self->layers, picture);
  LwBox shown = { MAX (box.x, 0), MAX (box.y, 0) };

  shown.width = MIN (box.x + box.width, frame.width) - shown.x;
  shown.height = MIN (box.y + box.height, frame.height) - shown.y;
  if (shown.width < 1 || shown.height < 1)
    return;

  if (layer == NULL || !is_same_box (layer->box, box) || !is_same_box (layer->shown, shown))
    {
      layer = layer_new (self, picture, box, shown);
      g_hash_table_insert (self->layers, (gpointer) picture, layer);
    }

  cairo_set_source_surface (cr, layer->surface, shown.x, shown.y);
  cairo_paint (cr);
}

static void
paint_drawing (LwFigure *self, cairo_t *cr, LwBox frame)
{
  const LwPicture *head = lw_mouth_set_get_head (self->mouths);
  LwBox mouth = lw_stage_get_mouth_box (self->mouths, self->place, self->drawing, frame);

  if (head != NULL)
    paint_picture (self, cr, head, frame, frame);

  /* A layer of the head's size lies on it exactly, however the frame was rounded. */
  if (fabs (mouth.x) + fabs (mouth.width - frame.width) < 0.5 && fabs (mouth.y) < 1
      && fabs (mouth.height - frame.height) < 2)
    mouth = frame;
  paint_picture (self, cr, self->drawing->picture, round_box (mouth), frame);
}

void
lw_figure_paint (LwFigure *self, cairo_t *cr, LwBox frame)
{
  cairo_save (cr);
  cairo_translate (cr, frame.x, frame.y);

  if (self->drawing != NULL)
    {
      paint_drawing (self, cr, (LwBox){ 0, 0, frame.width, frame.height });
    }
  else
    {
      cairo_rectangle (cr, 0, 0, frame.width, frame.height);
      cairo_clip (cr);
      cairo_translate (cr, 0, HEADROOM * frame.height);
      lw_face_draw_speaker (cr, &self->pose, self->speaker, frame.width,
                            (1 - HEADROOM) * frame.height);
    }

  cairo_restore (cr);
}
