/* The ways in which files reach the window, and what becomes of bad ones. */

#include "lw-ramp.h"
#include "lw-studio.h"
#include "timeline/cues/lw-cue-lane.h"
#include "timeline/curves/lw-curve-lane.h"

#define TAKE                                                                                       \
  "Timecode,BlendshapeCount,BrowInnerUp\n00:00:00:00.000,1,0\n00:00:00:30.000,1,0.5\n00:00:01:00.000,1,1\n"

/* Either path may be %NULL. */
static void
assert_open (LwStudio *studio, const char *track_path, const char *sound_path)
{
  const LwDocument *document = lw_clip_get_document (studio->clip);
  const LwSound *sound = lw_clip_get_sound (studio->clip);

  g_assert_nonnull (document);
  g_assert_cmpstr (document->path, ==, track_path);
  g_assert_cmpstr (sound != NULL ? sound->path : NULL, ==, sound_path);
  LW_WAIT_UNTIL (gtk_widget_get_mapped (GTK_WIDGET (studio->timeline)));
}

static void
assert_cues_move_face (LwStudio *studio)
{
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.375, LW_ARKIT_JAW_OPEN), >, 0.1);
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.625, LW_ARKIT_JAW_OPEN), <, 0.1);
}

/* A blend would be on the take's frames, which are too few to show a cue. */
static void
assert_cues_and_take_move_face (LwStudio *studio)
{
  lw_studio_settle (studio);
  lw_clip_set_recipe (studio->clip, "coarticulate", "false");
  lw_studio_settle (studio);
  assert_cues_move_face (studio);
  g_assert_cmpfloat (lw_studio_get_weight_at (studio, 0.5, LW_ARKIT_BROW_INNER_UP), ==, 0.5);
  lw_clip_undo (studio->clip);
}

static void
test_drop (LwStudio *studio, gconstpointer data)
{
  const char *cues = lw_studio_write (studio, "grüß dich #1.tsv", LW_STUDIO_CUES);
  const char *sound = lw_studio_write_ramp (studio, "grüß dich #1.wav");

  g_assert_nonnull (lw_find_label (studio->window, "Drop *"));
  LW_STUDIO_DROP (studio, cues);

  assert_open (studio, cues, sound);
  assert_cues_move_face (studio);
  g_assert_cmpuint (lw_clip_get_sound (studio->clip)->n_samples, ==, LW_RAMP_LENGTH);
  g_assert_nonnull (lw_find_label (studio->window, "grüß dich #1.tsv"));
  g_assert_nonnull (lw_find_type (studio->window, LW_TYPE_CUE_LANE));
  g_assert_nonnull (lw_find_type (studio->window, LW_TYPE_CURVE_LANE));
}

/* @data orders the cues (0), the take (1) and the sound (2). */
static void
test_drop_several (LwStudio *studio, gconstpointer data)
{
  const char *order = data;
  const char *paths[] = {
    lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES),
    lw_studio_write (studio, "take.csv", TAKE),
    lw_studio_write_ramp (studio, "other.wav"),
  };

  LW_STUDIO_DROP (studio, paths[order[0] - '0'], paths[order[1] - '0'], paths[order[2] - '0']);

  assert_open (studio, paths[0], paths[2]);
  assert_cues_and_take_move_face (studio);
}

/* The toast itself may be gone before a busy machine looks for it. */
static void
count_new_sound_cb (int *count, const char *hint)
{
  *count += strstr (hint, "a new sound") != NULL;
}

static void
test_sound_joins_track (LwStudio *studio, gconstpointer data)
{
  const char *cues = lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES);
  const char *sound = lw_studio_write_ramp (studio, "other.wav");
  int n_hints = 0;

  g_signal_connect_swapped (studio->workspace, "hinted", G_CALLBACK (count_new_sound_cb), &n_hints);
  LW_STUDIO_DROP (studio, cues);
  assert_open (studio, cues, NULL);
  LW_STUDIO_DROP (studio, sound);
  assert_open (studio, cues, sound);
  g_assert_cmpint (n_hints, ==, 0);

  LW_STUDIO_DROP (studio, lw_studio_write_ramp (studio, "next.wav"));
  g_assert_cmpint (n_hints, ==, 1);
  g_signal_handlers_disconnect_by_data (studio->workspace, &n_hints);
}

static void
test_track_joins_sound (LwStudio *studio, gconstpointer data)
{
  const char *cues = lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES);
  const char *take = lw_studio_write (studio, "take.csv", TAKE);
  const char *sound = lw_studio_write_ramp (studio, "other.wav");

  LW_STUDIO_DROP (studio, sound);
  assert_open (studio, NULL, sound);
  LW_STUDIO_DROP (studio, cues);
  assert_open (studio, cues, sound);

  /* A second track is a new document, to which that sound does not belong. */
  LW_STUDIO_DROP (studio, take);
  assert_open (studio, take, NULL);
  g_assert_cmpuint (lw_clip_get_document (studio->clip)->voices->len, ==, 0);
}

static void
test_drop_mouths (LwStudio *studio, gconstpointer data)
{
  const char *pictures[] = { lw_studio_get_path (studio, "mouth_a.png"),
                             lw_studio_get_path (studio, "mouth_d.png"), NULL };
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 4, 4);

  cairo_surface_write_to_png (surface, pictures[0]);
  cairo_surface_write_to_png (surface, pictures[1]);
  cairo_surface_destroy (surface);

  lw_studio_open (studio, studio->folder);
  LW_WAIT_UNTIL (lw_find_label (studio->window, "The mouths are ready*") != NULL);

  lw_studio_open (studio, lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES));
  g_assert_cmpstr (lw_clip_get_document (studio->clip)->mouths_path, ==, studio->folder);

  g_action_group_activate_action (G_ACTION_GROUP (studio->window), "clear-mouths", NULL);
  lw_user_drop (studio->window, pictures);
  LW_WAIT_UNTIL (lw_clip_get_document (studio->clip)->mouths_path != NULL);
  g_assert_cmpstr (lw_clip_get_document (studio->clip)->mouths_path, ==, studio->folder);
}

static void
test_file_menu (LwStudio *studio, gconstpointer data)
{
  const char *cues = lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES);
  const char *take = lw_studio_write (studio, "take.csv", TAKE);

  LW_LEAKS_CHECK_NOW ();
  lw_studio_choose_from_menu (studio, "File", "Open…");
  lw_user_choose_file (cues);
  LW_WAIT_UNTIL (studio->n_opened == 1);
  assert_open (studio, cues, NULL);

  lw_user_focus (studio->window);
  lw_studio_choose_from_menu (studio, "File", "Add…");
  lw_user_choose_file (take);
  LW_WAIT_UNTIL (studio->n_opened == 2);
  assert_cues_and_take_move_face (studio);

  lw_user_focus (studio->window);
  lw_studio_choose_from_menu (studio, "File", "Close");
  LW_WAIT_UNTIL (lw_find_label (studio->window, "Drop *") != NULL);
  g_assert_null (studio->clip);
}

static void
test_demo (LwStudio *studio, gconstpointer data)
{
  const LwVoice *voice;
  int n_closures = 0;

  lw_user_click (lw_find_action (studio->window, "app.demo"));
  LW_WAIT_UNTIL (studio->clip != NULL);
  lw_studio_settle (studio);

  voice = lw_document_get_active_voice (lw_clip_get_document (studio->clip), NULL);
  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      double middle = (cue->start + cue->end) / 2;

      if (g_str_equal (cue->shape, "MBP"))
        {
          double gap = lw_studio_get_weight_at (studio, middle, LW_ARKIT_JAW_OPEN)
                       - lw_studio_get_weight_at (studio, middle, LW_ARKIT_MOUTH_CLOSE);

          g_assert_cmpfloat (gap, <, 0.1);
          n_closures++;
        }
    }

  g_assert_cmpint (n_closures, >, 5);
}

static void
test_bad_file (LwStudio *studio, gconstpointer data)
{
  const char *cues = lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES);
  const char *sound = lw_studio_write_ramp (studio, "cues.wav");
  const char *bad = lw_studio_write (studio, "<bad> & co.tsv", "0.00\tX\nsoon\tD\n");
  const LwDocument *document;

  lw_studio_open (studio, cues);
  document = lw_clip_get_document (studio->clip);

  lw_user_drop (studio->window, (const char *const[]){ bad, NULL });
  lw_studio_dismiss_error (studio, "*<bad> & co.tsv:2: expected a start time*“soon”*");
  lw_studio_open (studio, lw_studio_get_path (studio, "gone.tsv"));
  lw_studio_dismiss_error (studio, "*gone.tsv*");

  g_assert_true (lw_clip_get_document (studio->clip) == document);
  assert_open (studio, cues, sound);
  assert_cues_move_face (studio);
}

static void
test_asks_for_encoding (LwStudio *studio, gconstpointer data)
{
  const char *cues =
    lw_studio_write (studio, "cues.txt", "0.0\t0.5\tMBP\n0.5\t0.7\tAI\n0.7\t1.0\tca\xf1o\n");
  GtkWidget *question;

  lw_user_drop (studio->window, (const char *const[]){ cues, NULL });
  question = lw_find_window_soon (ADW_TYPE_MESSAGE_DIALOG);
  g_assert_nonnull (lw_find_label (question, "*cues.txt:3: the text is not valid UTF-8*"));
  lw_user_focus (question);
  lw_user_type ("CP1252");
  lw_user_press ("Return");

  LW_WAIT_UNTIL (studio->clip != NULL);
  g_assert_cmpstr (
    lw_voice_get_cue (lw_clip_get_document (studio->clip)->voices->pdata[0], 2)->shape, ==, "caño");
}

static void
test_bad_sound_found (LwStudio *studio, gconstpointer data)
{
  const char *cues = lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES);

  lw_studio_write (studio, "cues.wav", "not a sound");
  lw_studio_open (studio, cues);
  lw_studio_dismiss_error (studio, "*cues.wav: ?*");

  assert_open (studio, cues, NULL);
  assert_cues_move_face (studio);

  lw_user_focus (studio->window);
  lw_user_press ("space");
  LW_WAIT_UNTIL (lw_viewport_get_playhead (studio->viewport) == LW_RAMP_SECONDS);
}

static void
test_bad_sound_given (LwStudio *studio, gconstpointer data)
{
  const char *cues = lw_studio_write (studio, "cues.tsv", LW_STUDIO_CUES);
  const char *sound = lw_studio_write_ramp (studio, "cues.wav");

  lw_studio_open (studio, cues);
  lw_studio_open (studio, lw_studio_write (studio, "bad.wav", "not a sound"));
  lw_studio_dismiss_error (studio, "*bad.wav: ?*");

  assert_open (studio, cues, sound);
  assert_cues_move_face (studio);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/open/drop/finds-sound", test_drop, NULL);
  lw_studio_add_test ("/open/drop/asks-for-encoding", test_asks_for_encoding, NULL);
  lw_studio_add_test ("/open/drop/sound-last", test_drop_several, "012");
  lw_studio_add_test ("/open/drop/sound-first", test_drop_several, "210");
  lw_studio_add_test ("/open/drop/sound-between", test_drop_several, "120");
  lw_studio_add_test ("/open/drop/sound-joins-track", test_sound_joins_track, NULL);
  lw_studio_add_test ("/open/drop/track-joins-sound", test_track_joins_sound, NULL);
  lw_studio_add_test ("/open/drop/mouths", test_drop_mouths, NULL);
  lw_studio_add_test ("/open/demo", test_demo, NULL);
  lw_studio_add_test ("/open/bad/file", test_bad_file, NULL);
  lw_studio_add_test ("/open/bad/sound-found", test_bad_sound_found, NULL);
  lw_studio_add_test ("/open/bad/sound-given", test_bad_sound_given, NULL);
  lw_studio_add_test ("/open/chooser/file-menu", test_file_menu, NULL);

  return lw_studio_run_tests ();
}
