/* Which way round a document's sideways shifts are, as it is edited. */

#include "bake/curves/lw-mix.h"
#include "edit/lw-baked-curves.h"
#include "jobs/lw-revise.h"
#include "lw-test.h"

#define ROWS "00:00:00:40.000,2,0.25,0.75\n00:00:00:42.000,2,0.25,0.75\n"
#define APP "Timecode,BlendShapeCount,JawRight,JawLeft\n" ROWS
#define LOOK_ALIKE "Timecode,BlendShapeCount,JawLeft,JawRight\n" ROWS

static double
show_jaw_left (const LwDocument *document)
{
  g_autoptr (LwTrack) track = lw_test_preview (document, "arkit", NULL, NULL);

  return lw_channel_sample (
    track->channels->pdata[lw_channel_array_find (track->channels, "jawLeft")], 0);
}

static void
test_baked_once (void)
{
  g_autoptr (LwDocument) take = lw_test_read ("take.csv", APP, NULL, NULL);
  g_autoptr (LwDocument) baked = lw_document_bake_curves (take, NULL, NULL, NULL, NULL);
  g_autoptr (LwDocument) revised = NULL;
  LwLaneSources lanes = lw_lane_sources_get (baked, lw_rig_get_preset ("arkit", LW_MODEL_NATURAL));
  gboolean replaces_edits;

  g_assert_cmpfloat (show_jaw_left (take), ==, 0.25);
  g_assert_cmpfloat (show_jaw_left (baked), ==, 0.25);
  g_assert_nonnull (lw_lane_sources_find (&lanes, "JawLeft"));

  revised = lw_document_revise (baked, take, take, &replaces_edits);
  g_assert_cmpfloat (show_jaw_left (revised), ==, 0.25);
}

static void
test_follows_new_take (void)
{
  g_autoptr (LwDocument) take = lw_test_read ("take.csv", APP, NULL, NULL);
  g_autoptr (LwDocument) other = lw_test_read ("take.csv", LOOK_ALIKE, NULL, NULL);
  gboolean replaces_edits;
  g_autoptr (LwDocument) revised = lw_document_revise (take, take, other, &replaces_edits);

  g_assert_cmpfloat (show_jaw_left (revised), ==, 0.25);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/sides/baked-once", test_baked_once);
  g_test_add_func ("/sides/follows-new-take", test_follows_new_take);

  return g_test_run ();
}
