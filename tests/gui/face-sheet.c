/* Draws the preview face in every viseme and a few expressions, for judging it by eye.
 *
 *   face-sheet OUT.png */

#include <pango/pangocairo.h>
#include <stdlib.h>

#include "model/lw-rig.h"
#include "render/lw-face.h"

#define COLUMNS 6
#define CELL_WIDTH 290
#define FACE_HEIGHT 300
#define CAPTION_HEIGHT 56
#define CELL_HEIGHT (FACE_HEIGHT + CAPTION_HEIGHT)

#define BOTH(unit, weight) [LW_ARKIT_##unit##_LEFT] = (weight), [LW_ARKIT_##unit##_RIGHT] = (weight)

typedef struct
{
  const char *name;
  LwPose pose;
} Expression;

/* clang-format off */
static const Expression expressions[] = {
  { "smile", { { BOTH (MOUTH_SMILE, 0.9f), BOTH (CHEEK_SQUINT, 0.5f), BOTH (MOUTH_UPPER_UP, 0.3f),
                 BOTH (MOUTH_LOWER_DOWN, 0.3f), [LW_ARKIT_JAW_OPEN] = 0.08f } } },
  { "anger", { { BOTH (BROW_DOWN, 1), BOTH (NOSE_SNEER, 0.7f), BOTH (EYE_SQUINT, 0.5f),
                 BOTH (MOUTH_FROWN, 0.6f), BOTH (MOUTH_UPPER_UP, 0.4f),
                 BOTH (MOUTH_LOWER_DOWN, 0.5f) } } },
  { "surprise", { { BOTH (EYE_WIDE, 1), BOTH (BROW_OUTER_UP, 1), [LW_ARKIT_BROW_INNER_UP] = 0.9f,
                    [LW_ARKIT_JAW_OPEN] = 0.5f, [LW_ARKIT_MOUTH_FUNNEL] = 0.3f } } },
  { "sadness", { { BOTH (MOUTH_FROWN, 0.8f), BOTH (EYE_LOOK_DOWN, 0.4f), BOTH (EYE_BLINK, 0.15f),
                   [LW_ARKIT_BROW_INNER_UP] = 1, [LW_ARKIT_MOUTH_SHRUG_LOWER] = 0.4f } } },
  { "wink", { { [LW_ARKIT_EYE_BLINK_LEFT] = 1, [LW_ARKIT_CHEEK_SQUINT_LEFT] = 1,
                [LW_ARKIT_EYE_SQUINT_LEFT] = 0.7f, [LW_ARKIT_MOUTH_SMILE_LEFT] = 0.9f,
                [LW_ARKIT_BROW_OUTER_UP_RIGHT] = 0.5f, [LW_ARKIT_HEAD_ROLL] = 0.12f } } },
  { "puff", { { [LW_ARKIT_CHEEK_PUFF] = 1, [LW_ARKIT_MOUTH_PUCKER] = 0.3f } } },
  { "left", { { [LW_ARKIT_HEAD_YAW] = 0.7f, BOTH (MOUTH_SMILE, 0.3f) } } },
  { "right and up", { { [LW_ARKIT_HEAD_YAW] = -0.5f, [LW_ARKIT_HEAD_PITCH] = 0.4f,
                        [LW_ARKIT_JAW_OPEN] = 0.3f } } },
  { "down and rolled", { { [LW_ARKIT_HEAD_PITCH] = -0.4f, [LW_ARKIT_HEAD_ROLL] = -0.3f,
                           BOTH (EYE_BLINK, 1) } } },
};
/* clang-format on */

static void
draw_label (cairo_t *cr, const char *text)
{
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (cr);

  pango_layout_set_text (layout, text, -1);
  cairo_set_source_rgb (cr, 0.5, 0.5, 0.52);
  cairo_move_to (cr, 124, 16);
  pango_cairo_show_layout (cr, layout);
}

/* Cells alternate between the light and the dark window colour. */
static void
draw_cell (cairo_t *cr, int index, const char *name, const LwPose *pose)
{
  int column = index % COLUMNS;
  int row = index / COLUMNS;

  cairo_save (cr);
  cairo_translate (cr, column * CELL_WIDTH, row * CELL_HEIGHT);

  if ((column + row) % 2 == 0)
    cairo_set_source_rgb (cr, 0.941, 0.941, 0.949);
  else
    cairo_set_source_rgb (cr, 0.165, 0.165, 0.18);
  cairo_rectangle (cr, 0, 0, CELL_WIDTH, CELL_HEIGHT);
  cairo_fill (cr);

  lw_face_draw (cr, pose, CELL_WIDTH, FACE_HEIGHT);

  /* The mouth at the sizes of a palette and of a cue in the timeline. */
  cairo_translate (cr, 6, FACE_HEIGHT + 4);
  draw_label (cr, name);
  lw_face_draw_mouth (cr, pose, 68, 48);
  cairo_translate (cr, 76, 12);
  lw_face_draw_mouth (cr, pose, 34, 24);

  cairo_restore (cr);
}

static cairo_status_t
write_sheet (const char *path)
{
  int n_expressions = G_N_ELEMENTS (expressions);
  int n_rows = (LW_N_VISEMES + n_expressions + COLUMNS - 1) / COLUMNS;
  cairo_surface_t *surface =
    cairo_image_surface_create (CAIRO_FORMAT_RGB24, COLUMNS * CELL_WIDTH, n_rows * CELL_HEIGHT);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    {
      LwPose pose = lw_viseme_get_pose (viseme);

      draw_cell (cr, viseme, lw_viseme_get_name (viseme), &pose);
    }

  for (int i = 0; i < n_expressions; i++)
    draw_cell (cr, LW_N_VISEMES + i, expressions[i].name, &expressions[i].pose);

  status = cairo_surface_write_to_png (surface, path);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  return status;
}

int
main (int argc, char **argv)
{
  cairo_status_t status;

  if (argc != 2)
    {
      g_printerr ("Usage: face-sheet OUT.png\n");
      return EXIT_FAILURE;
    }

  status = write_sheet (argv[1]);
  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_printerr ("%s: %s\n", argv[1], cairo_status_to_string (status));
      return EXIT_FAILURE;
    }

  return EXIT_SUCCESS;
}
