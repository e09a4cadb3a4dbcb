/* What the stage shows when, and where, with no display. */

#include <cairo.h>

#include "bake/curves/lw-mix.h"
#include "edit/lw-correction-edit.h"
#include "edit/lw-voice-edit.h"
#include "lw-test.h"
#include "lw-wait.h"
#include "render/lw-stage.h"
#include "workspace/lw-voice-baker.h"

/* Off the frames, with cues shorter than one. */
#define CUES                                                                                        \
  "0.00\tX\n0.11\tD\n0.23\tB\n0.25\tA\n0.28\tF\n0.37\tG\n0.39\tC\n0.52\tscream\n0.71\tE\n0.73\tH\n" \
  "0.90\tX\n1.00\tX\n"

/* A white picture with a black @mark. */
static void
draw (const char *folder, const char *name, int width, int height, LwBox mark)
{
  g_autofree char *path = g_strdup_printf ("%s/%s.png", folder, name);
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, width, height);
  cairo_t *cr = cairo_create (surface);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_paint (cr);
  cairo_set_source_rgb (cr, 0, 0, 0);
  cairo_rectangle (cr, mark.x, mark.y, mark.width, mark.height);
  cairo_fill (cr);
  g_assert_cmpint (cairo_surface_write_to_png (surface, path), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static const char *
draw_set (int width, int height)
{
  static const char *const shapes[] = { "AI", "E",    "etc", "FV", "L",     "MBP",
                                        "O",  "rest", "U",   "WQ", "scream" };
  const char *folder = lw_test_make_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
    draw (folder, shapes[i], width, height, (LwBox){ 0 });

  return folder;
}

static void
assert_box (LwBox box, LwBox expected)
{
  g_assert_cmpfloat_with_epsilon (box.x, expected.x, 0.01);
  g_assert_cmpfloat_with_epsilon (box.y, expected.y, 0.01);
  g_assert_cmpfloat_with_epsilon (box.width, expected.width, 0.01);
  g_assert_cmpfloat_with_epsilon (box.height, expected.height, 0.01);
}

typedef struct
{
  const char *name;
  const char *setting; /* nullable */
  double fps;
} Timing;

static const Timing timings[] = {
  { "plain", NULL, 24 },          { "twos", "step=2", 24 },  { "rate", "out-fps=30", 30 },
  { "hold", "min-hold=0.1", 24 }, { "lag", "lag=0.07", 24 }, { "lead", "lag=-0.13", 24 },
};

static void
test_same_as_dat (gconstpointer data)
{
  const Timing *row = data;
  g_autoptr (LwDocument) read = lw_test_read ("line.tsv", CUES, NULL, NULL);
  g_autoptr (LwDocument) document = lw_document_copy (read);
  g_autoptr (LwMouthSet) mouths = NULL;
  g_autoptr (LwExposures) exposures = NULL;
  g_autofree char *dat = NULL;
  g_auto (GStrv) lines = NULL;

  document->mouths_path = g_strdup (draw_set (8, 8));
  if (row->setting != NULL)
    g_assert_true (lw_settings_assign (document->recipe, row->setting, NULL));
  mouths = lw_mouth_set_load (document->mouths_path, NULL, NULL);
  exposures = lw_exposures_new (document, mouths, NULL, NULL);
  dat = lw_test_write (document, "moho", NULL, NULL);
  lines = g_strsplit (g_strchomp (dat), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), >, 6);

  for (char **line = lines + 1; line[1] != NULL; line++)
    {
      char *shape;

      for (gint64 frame = g_ascii_strtoll (line[0], &shape, 10);
           frame < g_ascii_strtoll (line[1], NULL, 10); frame++)
        g_assert_cmpstr (lw_exposures_find (exposures, (frame - 1) / row->fps)->shape, ==,
                         shape + 1);
    }
}

typedef struct
{
  const char *name;
  int head_width; /* it is as tall; 0 for no head. The drawings are 40 by 40. */
  LwMouthPlace place;
  LwBox mouth; /* in a frame of 400 by 400 */
} Placing;

static const Placing placings[] = {
  { "no-head", 0, { 5, 5, 2 }, { 0, 0, 400, 400 } },
  { "layers", 40, { 0 }, { 0, 0, 400, 400 } },
  { "small-mouth", 200, { 0 }, { 160, 240, 80, 80 } },
  { "large-mouth", 50, { 0 }, { 140, 220, 120, 120 } },
  { "by-hand", 200, { 50, 100, 0.5 }, { 80, 180, 40, 40 } },
};

static void
test_place (gconstpointer data)
{
  const Placing *row = data;
  const char *folder = draw_set (40, 40);
  g_autoptr (LwMouthSet) mouths = NULL;

  if (row->head_width > 0)
    draw (folder, "Head", row->head_width, row->head_width, (LwBox){ 0 });
  mouths = lw_mouth_set_load (folder, NULL, NULL);

  g_assert_null (lw_mouth_set_get_problem (mouths));
  g_assert_cmpuint (lw_mouth_set_get_extras (mouths)->len, ==, 1);
  assert_box (lw_stage_get_mouth_box (mouths, row->place, lw_mouth_set_get_rest (mouths),
                                      lw_stage_get_frame (mouths, (LwBox){ 0, 0, 400, 400 })),
              row->mouth);
}

static void
test_thumbnail_is_cropped (void)
{
  const char *folder = lw_test_make_folder ();
  g_autoptr (LwMouthSet) mouths = NULL;
  cairo_surface_t *thumbnail;
  const guchar *row;

  draw (folder, "rest", 200, 200, (LwBox){ 20, 160, 32, 22 });
  draw (folder, "AI", 200, 200, (LwBox){ 0 });
  mouths = lw_mouth_set_load (folder, NULL, NULL);
  thumbnail = lw_mouth_set_get_rest (mouths)->thumbnail;
  row = cairo_image_surface_get_data (thumbnail)
        + (gsize) 10 * cairo_image_surface_get_stride (thumbnail);

  /* The mark fills all but a margin. */
  for (gsize x = 10; x < (gsize) cairo_image_surface_get_width (thumbnail) - 10; x++)
    g_assert_cmpint (row[4 * x + 1], ==, 0);

  g_assert_false (lw_mouth_set_is_stale (mouths));
  draw (folder, "E", 200, 200, (LwBox){ 0 });
  g_assert_true (lw_mouth_set_is_stale (mouths));
}

static void
test_cells (void)
{
  assert_box (lw_stage_get_cell (0, 1, 2000, 500), (LwBox){ 0, 0, 2000, 500 });
  assert_box (lw_stage_get_cell (1, 2, 800, 500), (LwBox){ 400, 0, 400, 500 });
  assert_box (lw_stage_get_cell (0, 2, 2000, 500), (LwBox){ 350, 0, 650, 500 });
  assert_box (lw_stage_get_cell (4, 5, 900, 600), (LwBox){ 450, 300, 300, 300 });
}

static void
test_bakes_only_changes (void)
{
  g_autoptr (LwDocument) first = lw_test_read ("line.tsv", CUES, NULL, NULL);
  g_autoptr (LwDocument) joined =
    lw_document_with_new_voice (first, "BOB", LW_VOCABULARY_RHUBARB, 1);
  g_autoptr (LwDocument) same = lw_document_with_voice (joined, 0, joined->voices->pdata[0]);
  g_autoptr (LwDocument) louder = lw_document_copy (same);
  g_autoptr (LwVoiceBaker) baker = lw_voice_baker_new ();

  lw_voice_baker_update (baker, &(LwVoiceOrder){ first, .has_tracks = TRUE });
  LW_WAIT_UNTIL (!lw_voice_baker_is_baking (baker));

  lw_voice_baker_update (baker, &(LwVoiceOrder){ same, .has_tracks = TRUE });
  g_assert_false (lw_voice_baker_is_baking (baker));

  lw_settings_set (louder->recipe, "style", "shout", NULL);
  lw_voice_baker_update (baker, &(LwVoiceOrder){ louder, .has_tracks = TRUE });
  LW_WAIT_UNTIL (!lw_voice_baker_is_baking (baker));
  g_assert_true (lw_voice_baker_get_bake (baker)->document == louder);
}

static void
test_foreign_correction_has_a_lane (void)
{
  g_autoptr (LwDocument) cues = lw_test_read ("a.tsv", "0\tD\n1\tX\n", NULL, NULL);
  g_autoptr (LwDocument) corrected =
    lw_document_correct (cues, (const char *[]){ "aa", NULL }, (LwRange){ 0.5, 0.5 }, -0.4, 0.1);
  g_autoptr (LwPreviewBake) bake = lw_preview_bake_new (corrected, &(LwPlanAssets){ 0 }, NULL);
  int index;

  g_assert_true (lw_preview_bake_run (bake, NULL, NULL));
  g_assert_true (lw_rig_is (bake->lanes->rig, "arkit"));
  index = lw_channel_array_find (bake->shown->channels, "aa");
  g_assert_cmpint (index, >=, 0);
  g_assert_cmpfloat_with_epsilon (lw_channel_sample (bake->shown->channels->pdata[index], 0.5),
                                  -0.4, 1e-6);
  g_assert_cmpfloat (lw_channel_sample (bake->shown->channels->pdata[index], 0.9), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/stage/same-as-dat", timings, test_same_as_dat);
  lw_test_add_table ("/stage/place", placings, test_place);
  g_test_add_func ("/stage/thumbnail-is-cropped", test_thumbnail_is_cropped);
  g_test_add_func ("/stage/cells", test_cells);
  g_test_add_func ("/stage/bakes-only-changes", test_bakes_only_changes);
  g_test_add_func ("/stage/foreign-correction-has-a-lane", test_foreign_correction_has_a_lane);

  return g_test_run ();
}
