/* A dropped model that animates its face may be the character, the track or both. */

#include "lw-studio.h"

typedef struct
{
  const char *button;
  gboolean is_character;
  gboolean is_track;
} Use;

static const Use uses[] = {
  { "Cancel", FALSE, FALSE },
  { "Character", TRUE, FALSE },
  { "Track", FALSE, TRUE },
  { "Both", TRUE, TRUE },
};

static const char *
get_data (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "..", "data", name, NULL);
}

static GtkWidget *
drop_model (LwStudio *studio)
{
  GtkWidget *question;

  lw_user_drop (studio->window,
                (const char *[]){ get_data ("animation/animated-model-a.glb"), NULL });
  question = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  g_assert_nonnull (lw_find_label (question, "“animated-model-a.glb” has a face animation*"));

  return question;
}

static void
answer (GtkWidget *question, const char *button)
{
  g_object_ref (question);
  lw_user_focus (question);
  lw_user_click_label (question, button);
  LW_WAIT_UNTIL (!gtk_widget_get_mapped (question));
  g_object_unref (question);
}

static void
assert_uses (LwStudio *studio, gboolean is_character, gboolean is_track)
{
  const LwDocument *document;

  lw_studio_settle (studio);
  document = lw_clip_get_document (studio->clip);
  g_assert_null (lw_find_window (ADW_TYPE_MESSAGE_DIALOG));
  g_assert_cmpint (lw_settings_is_set (document->recipe, "character"), ==, is_character);
  g_assert_cmpstr (document->format, ==, is_track ? "gltf" : "rhubarb-tsv");
}

static void
open_cues (LwStudio *studio)
{
  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
}

static void
test_use (LwStudio *studio, gconstpointer data)
{
  const Use *use = data;

  open_cues (studio);
  answer (drop_model (studio), use->button);
  assert_uses (studio, use->is_character, use->is_track);
  if (use->is_track)
    g_assert_cmpfloat_with_epsilon (lw_studio_get_weight_at (studio, 0.25, LW_ARKIT_JAW_OPEN), 0.75,
                                    0.01);
}

static void
test_guards_work (LwStudio *studio, gconstpointer data)
{
  open_cues (studio);
  lw_clip_set_recipe (studio->clip, "intensity", "0.5");
  answer (drop_model (studio), "Both");
  answer (lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG), "Discard");
  assert_uses (studio, TRUE, TRUE);
}

static void
test_still_model (LwStudio *studio, gconstpointer data)
{
  open_cues (studio);
  lw_window_open_asking (studio->window,
                         (const char *[]){ get_data ("characters/skinned.gltf"), NULL });
  assert_uses (studio, TRUE, FALSE);
}

static void
test_with_a_track (LwStudio *studio, gconstpointer data)
{
  LW_STUDIO_DROP (studio, get_data ("animation/animated-model-a.glb"),
                  lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  assert_uses (studio, TRUE, FALSE);
}

static void
test_motion (LwStudio *studio, gconstpointer data)
{
  LW_STUDIO_DROP (studio, get_data ("animation/mmd-a.vmd"));
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.2, LW_ARKIT_JAW_OPEN), >, 0.2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (uses); i++)
    {
      g_autofree char *path = g_strconcat ("/animated-model/use/", uses[i].button, NULL);

      lw_studio_add_test (path, test_use, &uses[i]);
    }
  lw_studio_add_test ("/animated-model/guards-work", test_guards_work, NULL);
  lw_studio_add_test ("/animated-model/still-model", test_still_model, NULL);
  lw_studio_add_test ("/animated-model/with-a-track", test_with_a_track, NULL);
  lw_studio_add_test ("/animated-model/motion", test_motion, NULL);

  return lw_studio_run_tests ();
}
