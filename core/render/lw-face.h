#pragma once

#include <cairo.h>

#include "model/lw-arkit.h"

/* Draws the built-in character's head and shoulders as large as fits, centred and standing on the
 * bottom edge, over whatever is there. The subject's left is on the viewer's right. */
void lw_face_draw (cairo_t *cr, const LwPose *pose, double width, double height);

/* The same, with the hair and clothes of the voice at the index @speaker. */
void
lw_face_draw_speaker (cairo_t *cr, const LwPose *pose, guint speaker, double width, double height);

/* Draws the mouth alone on a rounded patch of skin that fills the box, for lanes and palettes. */
void lw_face_draw_mouth (cairo_t *cr, const LwPose *pose, double width, double height);
