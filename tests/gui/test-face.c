#include <math.h>
#include <stdlib.h>

#include "model/lw-rig.h"
#include "render/lw-face.h"

#define SIZE 300

/* Two pixels differ visibly when a channel is this far apart. */
#define VISIBLE_STEP 16

/* A change is visible when it touches this many pixels. */
#define VISIBLE_AREA 30

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

typedef void (*DrawFunc) (cairo_t *cr, const LwPose *pose, double width, double height);

typedef struct
{
  int red;
  int green;
  int blue;
} Pixel;

typedef gboolean (*PixelFunc) (Pixel pixel);

/* A set of pixels. */
typedef struct
{
  int area;
  double x; /* of the centroid */
  double y;
  int left;
  int right;
  int top;
  int bottom;
} Region;

static const Region no_region = { .left = SIZE, .top = SIZE };
static const LwPose rest = { { 0 } };

static cairo_surface_t *
render (DrawFunc draw, const LwPose *pose)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, SIZE, SIZE);
  cairo_t *cr = cairo_create (surface);

  /* A background that none of the colour tests below accept. */
  cairo_set_source_rgb (cr, 0.5, 0.5, 0.5);
  cairo_paint (cr);

  draw (cr, pose, SIZE, SIZE);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);

  cairo_destroy (cr);
  cairo_surface_flush (surface);

  return surface;
}

static Pixel
get_pixel (cairo_surface_t *surface, int x, int y)
{
  gsize stride = cairo_image_surface_get_stride (surface);
  const guint32 *row = (const guint32 *) (cairo_image_surface_get_data (surface) + y * stride);

  return (Pixel){ (row[x] >> 16) & 0xff, (row[x] >> 8) & 0xff, row[x] & 0xff };
}

static gboolean
is_cavity (Pixel pixel)
{
  return pixel.red < 90 && pixel.green < 30;
}

static gboolean
is_tooth (Pixel pixel)
{
  return pixel.green > 220 && pixel.blue > 215;
}

static gboolean
is_lip (Pixel pixel)
{
  return pixel.red > 180 && pixel.green < 110 && pixel.blue >= pixel.green - 8;
}

static gboolean
is_tongue_tip (Pixel pixel)
{
  return pixel.red > 235 && pixel.blue > pixel.green + 8;
}

static gboolean
is_iris (Pixel pixel)
{
  return pixel.green > pixel.red + 20 && pixel.green > pixel.blue + 28;
}

static void
add_pixel (Region *region, int x, int y)
{
  region->area++;
  region->x += (x - region->x) / region->area;
  region->y += (y - region->y) / region->area;
  region->left = MIN (region->left, x);
  region->right = MAX (region->right, x);
  region->top = MIN (region->top, y);
  region->bottom = MAX (region->bottom, y);
}

static Region
find (DrawFunc draw, const LwPose *pose, PixelFunc accept)
{
  g_autoptr (cairo_surface_t) surface = render (draw, pose);
  Region region = no_region;

  for (int y = 0; y < SIZE; y++)
    for (int x = 0; x < SIZE; x++)
      if (accept (get_pixel (surface, x, y)))
        add_pixel (&region, x, y);

  return region;
}

static Region
find_in_viseme (LwViseme viseme, PixelFunc accept)
{
  LwPose pose = lw_viseme_get_pose (viseme);

  return find (lw_face_draw_mouth, &pose, accept);
}

static Region
find_change (DrawFunc draw, const LwPose *from, const LwPose *to)
{
  g_autoptr (cairo_surface_t) before = render (draw, from);
  g_autoptr (cairo_surface_t) after = render (draw, to);
  Region region = no_region;

  for (int y = 0; y < SIZE; y++)
    for (int x = 0; x < SIZE; x++)
      {
        Pixel a = get_pixel (before, x, y);
        Pixel b = get_pixel (after, x, y);

        if (abs (a.red - b.red) >= VISIBLE_STEP || abs (a.green - b.green) >= VISIBLE_STEP
            || abs (a.blue - b.blue) >= VISIBLE_STEP)
          add_pixel (&region, x, y);
      }

  return region;
}

static LwPose
pose_with (LwArkit unit, float value)
{
  LwPose pose = rest;

  pose.values[unit] = value;

  return pose;
}

static void
test_weight (gconstpointer data)
{
  LwArkit unit = GPOINTER_TO_INT (data);
  LwPose pose = pose_with (unit, 1);
  Region change = find_change (lw_face_draw, &rest, &pose);
  const char *name = lw_arkit_get_name (unit);

  g_assert_cmpint (change.area, >=, VISIBLE_AREA);

  /* These carry the whole mouth, so they are among the motions instead. */
  if (unit == LW_ARKIT_JAW_LEFT || unit == LW_ARKIT_JAW_RIGHT || unit == LW_ARKIT_MOUTH_LEFT
      || unit == LW_ARKIT_MOUTH_RIGHT)
    return;

  if (g_str_has_suffix (name, "Left"))
    g_assert_cmpfloat (change.x, >, SIZE / 2.0 + 4);
  else if (g_str_has_suffix (name, "Right"))
    g_assert_cmpfloat (change.x, <, SIZE / 2.0 - 4);
}

/* A unit, and the way it moves a feature across the picture. */
typedef struct
{
  LwArkit unit;
  float value;
  PixelFunc feature;
  int dx;
  int dy;
} Motion;

static const Motion motions[] = {
  { LW_ARKIT_JAW_LEFT, 1, is_lip, 1, 0 },
  { LW_ARKIT_JAW_RIGHT, 1, is_lip, -1, 0 },
  { LW_ARKIT_MOUTH_LEFT, 1, is_lip, 1, 0 },
  { LW_ARKIT_MOUTH_RIGHT, 1, is_lip, -1, 0 },
  { LW_ARKIT_EYE_LOOK_OUT_LEFT, 0.6f, is_iris, 1, 0 },
  { LW_ARKIT_EYE_LOOK_IN_LEFT, 0.6f, is_iris, -1, 0 },
  { LW_ARKIT_EYE_LOOK_OUT_RIGHT, 0.6f, is_iris, -1, 0 },
  { LW_ARKIT_EYE_LOOK_IN_RIGHT, 0.6f, is_iris, 1, 0 },
  { LW_ARKIT_EYE_LOOK_UP_LEFT, 1, is_iris, 0, -1 },
  { LW_ARKIT_EYE_LOOK_UP_RIGHT, 1, is_iris, 0, -1 },
  { LW_ARKIT_HEAD_YAW, 0.3f, is_lip, 1, 0 },
  { LW_ARKIT_HEAD_PITCH, 0.3f, is_lip, 0, -1 },
  { LW_ARKIT_HEAD_ROLL, 0.2f, is_iris, 1, 0 },
};

static void
test_motion (gconstpointer data)
{
  const Motion *motion = data;
  LwPose pose = pose_with (motion->unit, motion->value);
  Region from = find (lw_face_draw, &rest, motion->feature);
  Region to = find (lw_face_draw, &pose, motion->feature);

  g_assert_cmpint (from.area, >, 0);
  g_assert_cmpint (to.area, >, 0);
  g_assert_cmpfloat ((to.x - from.x) * motion->dx + (to.y - from.y) * motion->dy, >, 1);
}

static void
test_eye_angles (void)
{
  static const struct
  {
    LwArkit angle;
    LwArkit weight;
  } pairs[] = {
    { LW_ARKIT_LEFT_EYE_YAW, LW_ARKIT_EYE_LOOK_IN_LEFT },
    { LW_ARKIT_LEFT_EYE_PITCH, LW_ARKIT_EYE_LOOK_DOWN_LEFT },
    { LW_ARKIT_RIGHT_EYE_YAW, LW_ARKIT_EYE_LOOK_OUT_RIGHT },
    { LW_ARKIT_RIGHT_EYE_PITCH, LW_ARKIT_EYE_LOOK_DOWN_RIGHT },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      LwPose by_weight = pose_with (pairs[i].weight, 0.5f);
      LwPose by_angle = pose_with (pairs[i].angle, 0.5 * LW_ARKIT_GAZE_RADIANS);
      LwPose by_both = by_weight;

      by_both.values[pairs[i].angle] = LW_ARKIT_GAZE_RADIANS;

      g_assert_cmpint (find_change (lw_face_draw, &by_weight, &by_angle).area, <, 3);
      g_assert_cmpint (find_change (lw_face_draw, &by_weight, &by_both).area, ==, 0);
    }
}

static void
assert_sealed (const LwPose *pose)
{
  g_assert_cmpint (find (lw_face_draw_mouth, pose, is_cavity).area, ==, 0);
  g_assert_cmpint (find (lw_face_draw_mouth, pose, is_tooth).area, ==, 0);
}

static void
test_sealed (void)
{
  LwPose pressed = lw_viseme_get_pose (LW_VISEME_PP);

  assert_sealed (&rest);
  assert_sealed (&pressed);

  g_assert_cmpint (find_in_viseme (LW_VISEME_PP, is_lip).area, <,
                   0.7 * find_in_viseme (LW_VISEME_SIL, is_lip).area);
}

static void
test_close_over_open_jaw (void)
{
  LwPose pose = pose_with (LW_ARKIT_JAW_OPEN, 0.5f);

  g_assert_cmpint (find (lw_face_draw_mouth, &pose, is_cavity).area, >, VISIBLE_AREA);

  pose.values[LW_ARKIT_MOUTH_CLOSE] = 0.5f;
  assert_sealed (&pose);
}

static void
test_teeth (void)
{
  static const LwViseme closed[] = { LW_VISEME_FF, LW_VISEME_SS, LW_VISEME_CH };

  for (gsize i = 0; i < G_N_ELEMENTS (closed); i++)
    {
      int teeth = find_in_viseme (closed[i], is_tooth).area;

      g_assert_cmpint (teeth, >, 10 * (gint64) VISIBLE_AREA);
      g_assert_cmpint (teeth, >, 2 * (gint64) find_in_viseme (closed[i], is_cavity).area);
    }
}

static void
test_tongue (void)
{
  Region tongue = find_in_viseme (LW_VISEME_TH, is_tongue_tip);

  g_assert_cmpint (tongue.area, >, VISIBLE_AREA);
  g_assert_cmpfloat (tongue.y, >, find_in_viseme (LW_VISEME_TH, is_tooth).y);
}

static double
get_aspect (Region region)
{
  return (double) (region.right - region.left) / (region.bottom - region.top);
}

static void
test_rounded (void)
{
  Region o = find_in_viseme (LW_VISEME_O, is_cavity);
  Region u = find_in_viseme (LW_VISEME_U, is_cavity);

  g_assert_cmpint (u.area, >, VISIBLE_AREA);
  g_assert_cmpint (o.area, >, 2 * (gint64) u.area);
  g_assert_cmpfloat_with_epsilon (get_aspect (o), 1, 0.4);
  g_assert_cmpfloat_with_epsilon (get_aspect (u), 1, 0.4);
  g_assert_cmpfloat (get_aspect (find_in_viseme (LW_VISEME_E, is_cavity)), >, 2);
}

static void
test_out_of_range (void)
{
  static const float values[] = { -0.2f, 1, 1.3f, -1e30f, 1e30f, INFINITY, -INFINITY, NAN };

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    {
      LwPose pose;

      for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
        pose.values[unit] = values[i];

      g_assert_cmpint (find (lw_face_draw, &pose, is_lip).area, >, 0);
      cairo_surface_destroy (render (lw_face_draw_mouth, &pose));
    }
}

static void
test_clamped (void)
{
  LwPose full = pose_with (LW_ARKIT_JAW_OPEN, 1);
  LwPose over = pose_with (LW_ARKIT_JAW_OPEN, 1.4f);
  LwPose under = pose_with (LW_ARKIT_JAW_OPEN, -0.4f);

  g_assert_cmpint (find_change (lw_face_draw, &full, &over).area, ==, 0);
  g_assert_cmpint (find_change (lw_face_draw, &rest, &under).area, ==, 0);
}

static void
draw_in_no_room (cairo_t *cr, const LwPose *pose, double width, double height)
{
  lw_face_draw (cr, pose, 0, height);
  lw_face_draw_mouth (cr, pose, width, 0);
}

static void
test_empty_box (void)
{
  g_assert_cmpint (find (draw_in_no_room, &rest, is_lip).area, ==, 0);
}

static void
add_unit_test (const char *group, LwArkit unit, gconstpointer data, GTestDataFunc func)
{
  g_autofree char *path = g_strdup_printf ("/face/%s/%s", group, lw_arkit_get_name (unit));

  g_test_add_data_func (path, data, func);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    add_unit_test ("weight", unit, GINT_TO_POINTER (unit), test_weight);

  for (gsize i = 0; i < G_N_ELEMENTS (motions); i++)
    add_unit_test ("motion", motions[i].unit, &motions[i], test_motion);

  g_test_add_func ("/face/eye-angles", test_eye_angles);
  g_test_add_func ("/face/mouth/sealed", test_sealed);
  g_test_add_func ("/face/mouth/close-over-open-jaw", test_close_over_open_jaw);
  g_test_add_func ("/face/mouth/teeth", test_teeth);
  g_test_add_func ("/face/mouth/tongue", test_tongue);
  g_test_add_func ("/face/mouth/rounded", test_rounded);
  g_test_add_func ("/face/out-of-range", test_out_of_range);
  g_test_add_func ("/face/clamped", test_clamped);
  g_test_add_func ("/face/empty-box", test_empty_box);

  return g_test_run ();
}
