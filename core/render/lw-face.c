/* Fits the character into a box and stacks its parts. */

#include "render/lw-face.h"

#include "render/lw-face-lips-private.h"

/* The part of the drawing that lw_face_draw() shows. */
#define PORTRAIT_WIDTH 372.0
#define PORTRAIT_HEIGHT 412.0
#define PORTRAIT_BOTTOM 226.0

/* The least that lw_face_draw_mouth() shows, and the skin it leaves around a larger mouth. */
#define PATCH_WIDTH 92.0
#define PATCH_HEIGHT 62.0
#define PATCH_MARGIN 3.0

/* The mouth is what the portrait is for, so it is a little larger than life. */
#define MOUTH_SCALE 1.07

/* The head rolls about the top of the neck. */
#define PIVOT_Y 90.0

/* Each stands out from both a light and a dark window. */
static const LwFaceColors colorings[] = {
  { 0x96472c, 0xc06d40, 0x7d3724, 0x5e281d, 0x68301f, 0x2f9c95, 0x55b8ab, 0x217c7a },
  { 0x474a63, 0x6f7596, 0x383a50, 0x26273a, 0x2c2d40, 0xe0a030, 0xf2c25e, 0xbb7d1e },
  { 0xd9a845, 0xf3d07c, 0xbd8a32, 0x966824, 0x8a6124, 0x7a5cc2, 0x9d84db, 0x5d449e },
  { 0xa9adb5, 0xd8dbe0, 0x8b8f99, 0x686c77, 0x666a74, 0xc8484a, 0xe2716e, 0xa13439 },
  { 0x6a4a36, 0x937053, 0x553a2a, 0x3d291e, 0x432d20, 0x3f7fd0, 0x6ea3e6, 0x2d61a8 },
  { 0xc9629a, 0xe893bf, 0xa94b7f, 0x80365f, 0x77344f, 0x5b9a3f, 0x83bb63, 0x44792e },
};

static void
begin_drawing (cairo_t *cr)
{
  cairo_save (cr);
  cairo_new_path (cr);
  cairo_set_fill_rule (cr, CAIRO_FILL_RULE_WINDING);
}

static void
roll_head (cairo_t *cr, const LwFace *face)
{
  cairo_translate (cr, 0, PIVOT_Y);
  cairo_rotate (cr, face->roll);
  cairo_translate (cr, 0, -PIVOT_Y);
}

static void
trace_patch (cairo_t *cr, double width, double height)
{
  double radius = 0.2 * MIN (width, height);

  cairo_arc (cr, width - radius, radius, radius, -G_PI_2, 0);
  cairo_arc (cr, width - radius, height - radius, radius, 0, G_PI_2);
  cairo_arc (cr, radius, height - radius, radius, G_PI_2, G_PI);
  cairo_arc (cr, radius, radius, radius, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

/* Shapes share one scale, so that their sizes can be compared, unless one would not fit. */
static void
frame_mouth (cairo_t *cr, const LwFace *face, double width, double height)
{
  LwFaceLips lips;
  double top = G_MAXDOUBLE;
  double bottom = -G_MAXDOUBLE;
  double reach = 0;
  double scale;

  lw_face_lips_init (&lips, face);

  for (int i = 0; i < LW_FACE_EDGE_POINTS; i++)
    {
      top = fmin (top, lips.upper_outer.points[i].y);
      bottom = fmax (bottom, lips.lower_outer.points[i].y);
      reach = fmax (reach, fabs (lips.upper_outer.points[i].x));
    }

  scale = fmin (width / fmax (PATCH_WIDTH, 2 * (reach + PATCH_MARGIN)),
                height / fmax (PATCH_HEIGHT, bottom - top + 2 * PATCH_MARGIN));

  cairo_translate (cr, width / 2, height / 2);
  cairo_scale (cr, scale, scale);
  cairo_translate (cr, 0, -(top + bottom) / 2);
}

void
lw_face_draw (cairo_t *cr, const LwPose *pose, double width, double height)
{
  lw_face_draw_speaker (cr, pose, 0, width, height);
}

void
lw_face_draw_speaker (cairo_t *cr, const LwPose *pose, guint speaker, double width, double height)
{
  double scale = MIN (width / PORTRAIT_WIDTH, height / PORTRAIT_HEIGHT);
  LwFace face;

  g_return_if_fail (cr != NULL);
  g_return_if_fail (pose != NULL);

  if (width < 1 || height < 1)
    return;

  face = lw_face_from_pose (pose);
  face.colors = &colorings[speaker % G_N_ELEMENTS (colorings)];

  begin_drawing (cr);
  cairo_translate (cr, width / 2, height - PORTRAIT_BOTTOM * scale);
  cairo_scale (cr, scale, scale);

  cairo_save (cr);
  roll_head (cr, &face);
  lw_face_paint_back_hair (cr, &face);
  cairo_restore (cr);

  lw_face_paint_body (cr, &face);

  roll_head (cr, &face);
  lw_face_paint_head (cr, &face);
  lw_face_paint_eyes (cr, &face);
  lw_face_paint_front_hair (cr, &face);

  lw_face_move_onto (cr, &face, (LwFacePoint){ 0, LW_FACE_MOUTH_Y });
  cairo_scale (cr, MOUTH_SCALE, MOUTH_SCALE);
  lw_face_paint_mouth (cr, &face);

  cairo_restore (cr);
}

void
lw_face_draw_mouth (cairo_t *cr, const LwPose *pose, double width, double height)
{
  LwFace face;

  g_return_if_fail (cr != NULL);
  g_return_if_fail (pose != NULL);

  if (width < 1 || height < 1)
    return;

  face = lw_face_from_pose (pose);

  begin_drawing (cr);
  trace_patch (cr, width, height);
  lw_face_set_color (cr, LW_FACE_SKIN, 1);
  cairo_fill_preserve (cr);
  cairo_clip (cr);

  frame_mouth (cr, &face, width, height);
  lw_face_paint_mouth (cr, &face);

  cairo_restore (cr);
}
