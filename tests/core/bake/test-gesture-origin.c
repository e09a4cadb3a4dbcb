/* With a sound offset, an export must have the gestures that the preview had. */

#include <math.h>

#include "lw-test.h"

#define SECONDS 40
#define RATE 1000

typedef struct
{
  const char *name;
  double offset;
  gboolean is_capture;
  gboolean has_sound;
} Case;

static const Case cases[] = {
  { "cues-late", 3.217, FALSE, TRUE },      { "cues-early", -17.303, FALSE, TRUE },
  { "cues-alone", 3.2, FALSE, FALSE },      { "capture-late", 3.217, TRUE, TRUE },
  { "capture-early", -17.303, TRUE, TRUE }, { "capture-under-a-frame", 0.04, TRUE, TRUE },
  { "capture-alone", -3.217, TRUE, FALSE },
};

static LwDocument *
make_document (const Case *row)
{
  g_autoptr (GString) text = g_string_new (row->is_capture ? "time,jawOpen\n" : NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  LwDocument *document;

  for (int i = 0; i < SECONDS * 5; i++)
    if (row->is_capture)
      g_string_append_printf (text, "%d.%d,0.%d\n", i / 5, i % 5 * 2,
                              g_rand_int_range (random, 0, 1000));
    else
      g_string_append_printf (text, "%d.%d\t%c\n", i / 5, i % 5 * 2,
                              "XABD"[g_rand_int_range (random, 0, 4)]);

  document = lw_test_read (row->is_capture ? "a.csv" : "a.tsv", text->str, NULL, NULL);
  document->sound_offset = row->offset;
  g_assert_true (lw_settings_set (document->recipe, "gestures", "true", NULL));
  return document;
}

static LwSound *
make_sound (void)
{
  gint16 *samples = g_new (gint16, (gsize) SECONDS * RATE);

  for (int i = 0; i < SECONDS * RATE; i++)
    samples[i] = (gint16) (9000 * sin (i * 0.004) * sin (i * 0.0011));

  return lw_sound_new ("a.wav", RATE, samples, (gsize) SECONDS * RATE);
}

static void
test_case (gconstpointer data)
{
  static const LwArkit units[] = { LW_ARKIT_EYE_BLINK_LEFT, LW_ARKIT_BROW_INNER_UP,
                                   LW_ARKIT_HEAD_YAW, LW_ARKIT_HEAD_PITCH, LW_ARKIT_LEFT_EYE_YAW };
  const Case *row = data;
  g_autoptr (LwDocument) document = make_document (row);
  g_autoptr (LwSound) sound = row->has_sound ? make_sound () : NULL;
  g_autoptr (LwSound) placed = row->has_sound ? lw_sound_new_at (sound, row->offset) : NULL;
  g_autoptr (LwTrack) preview = lw_test_preview (document, "arkit", NULL, placed);
  g_autoptr (LwTrack) exported = lw_test_bake_and_cut (document, "arkit", sound, NULL);
  g_autoptr (LwTrack) start = lw_test_preview (document, "arkit", &(LwRange){ 0, 1 }, placed);
  double origin = lw_document_get_sound_start (document);
  guint n_shut = 0;

  for (int frame = 4 * 50; frame < (SECONDS - 1) * 50; frame++)
    {
      LwPose seen = lw_track_get_pose (preview, frame / 50.0);
      LwPose written = lw_track_get_pose (exported, frame / 50.0 - origin);

      for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
        g_assert_cmpfloat_with_epsilon (seen.values[units[i]], written.values[units[i]], 0.005);
      n_shut += seen.values[LW_ARKIT_EYE_BLINK_LEFT] > 0.5;
    }

  g_assert_cmpuint (n_shut, >, 0);
  g_assert_cmpfloat_with_epsilon (lw_track_get_pose (start, 0.4).values[LW_ARKIT_HEAD_YAW],
                                  lw_track_get_pose (preview, 0.4).values[LW_ARKIT_HEAD_YAW], 1e-4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/gesture-origin", cases, test_case);

  return g_test_run ();
}
