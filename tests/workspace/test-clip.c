/* Clips in a workspace: what they are opened with, their sound, and their exports. */

#include <glib/gstdio.h>
#include <sndfile.h>
#include <unistd.h>

#include "bake/curves/lw-mix.h"
#include "edit/lw-correction-edit.h"
#include "jobs/lw-splice-take.h"
#include "lw-desk.h"
#include "lw-ramp.h"
#include "workspace/lw-clip-splice.h"

#define TWO_VOICES                                                                                 \
  "lipsync version 1\na.wav\n10\n20\n2\n"                                                          \
  "\tANN\n\tma\n\t1\n\t\tma\n\t\t2\n\t\t5\n\t\t1\n\t\t\tma 2 5 2\n\t\t\t\t2 MBP\n\t\t\t\t4 AI\n"   \
  "\tBOB\n\tfo\n\t1\n\t\tfo\n\t\t10\n\t\t14\n\t\t1\n\t\t\tfo 10 14 2\n\t\t\t\t10 FV\n\t\t\t\t12 O\n"

static const char *
write_sound (LwDesk *desk, const char *name)
{
  const char *path = lw_desk_get_path (desk, name);

  lw_ramp_save (path);
  return path;
}

static const char *
write_mouths (LwDesk *desk)
{
  g_assert_no_errno (g_mkdir (lw_desk_get_path (desk, "mouths"), 0700));
  lw_desk_write (desk, "mouths/AI.png", "");
  lw_desk_write (desk, "mouths/MBP.png", "");
  return lw_desk_get_path (desk, "mouths");
}

static gboolean
has_note (LwClip *clip, const char *text)
{
  g_autoptr (LwNotes) notes = lw_clip_dup_notes (clip);

  for (guint i = 0; i < notes->len; i++)
    if (strstr (lw_notes_get (notes, i)->text, text) != NULL)
      return TRUE;

  return FALSE;
}

static void
test_drop_by_content (LwDesk *desk, gconstpointer data)
{
  const char *sound = write_sound (desk, "recording");
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "a.tsv", LW_DESK_CUES), sound);

  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, sound);

  LW_DESK_OPEN (desk, lw_desk_write (desk, "head.glb", "; FBX 7.4.0 project file\n"));
  g_assert_nonnull (strstr (desk->failures->str, "this is an FBX file"));
  LW_DESK_OPEN (desk, lw_desk_write (desk, "walk", "HIERARCHY\nROOT Hips\n"));
  g_assert_nonnull (strstr (desk->failures->str, "this is BVH"));
  g_string_truncate (desk->failures, 0);
}

static void
test_several (LwDesk *desk, gconstpointer data)
{
  LwWorkspace *workspace = desk->workspace;
  LwClip *first = LW_DESK_OPEN (desk, lw_desk_write (desk, "a.tsv", LW_DESK_CUES));
  LwClip *second;

  lw_set_mark (first, 1);
  lw_workspace_open (workspace,
                     (const char *[]){ lw_desk_write (desk, "b.tsv", LW_DESK_CUES), NULL },
                     LW_OPEN_BESIDE);
  lw_desk_settle (desk);
  second = lw_workspace_get_active (workspace);

  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (workspace)), ==, 2);
  g_assert_true (second != first && !lw_is_modified (second));
  g_assert_null (lw_history_get_undo_label (lw_clip_get_history (second)));

  lw_workspace_close_active (workspace);
  g_assert_true (lw_workspace_get_active (workspace) == first);
  lw_clip_undo (first);
  g_assert_false (lw_is_modified (first));
}

static void
on_transcript_ready (LwWorkspace *workspace, LwClip *clip, const char *path, guint *count)
{
  g_assert_nonnull (lw_clip_get_sound (clip));
  g_assert_true (g_str_has_suffix (path, "words.txt"));
  (*count)++;
}

static void
test_drop (LwDesk *desk, gconstpointer look_comes_first)
{
  const char *model = lw_desk_write (desk, "model.gltf", LW_DESK_MODEL);
  const char *mouths = write_mouths (desk);
  const char *words = lw_desk_write (desk, "words.txt", "Hello there.\n");
  const char *cues = lw_desk_write (desk, "a.tsv", LW_DESK_CUES);
  const char *sound = write_sound (desk, "b.wav");
  guint n_transcripts = 0;
  LwClip *clip;

  g_signal_connect (desk->workspace, "transcript-ready", G_CALLBACK (on_transcript_ready),
                    &n_transcripts);
  if (look_comes_first)
    g_assert_null (LW_DESK_OPEN (desk, model, mouths));
  clip = look_comes_first ? LW_DESK_OPEN (desk, words, cues, sound)
                          : LW_DESK_OPEN (desk, model, words, mouths, cues, sound);

  g_assert_cmpuint (n_transcripts, ==, 1);
  g_assert_cmpstr (lw_clip_get_document (clip)->mouths_path, ==, mouths);
  g_assert_true (g_str_has_prefix (lw_clip_get_lane_track (clip)->rig->id, "vrm"));
  g_assert_false (lw_settings_is_set (lw_clip_get_document (clip)->recipe, "retarget"));

  /* The next line is for the same face. */
  clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "c.tsv", LW_DESK_CUES));
  g_assert_cmpstr (lw_clip_get_character (clip)->path, ==, model);
  g_assert_cmpstr (lw_clip_get_document (clip)->mouths_path, ==, mouths);
}

static void
test_bad_setting (LwDesk *desk, gconstpointer data)
{
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "a.tsv", LW_DESK_CUES));

  lw_clip_set_recipe (clip, "end", "0.5");
  lw_desk_settle (desk);
  lw_clip_set_recipe (clip, "start", "0.7");
  lw_desk_settle (desk);

  g_assert_nonnull (strstr (desk->failures->str, "with the start before the end"));
  g_string_truncate (desk->failures, 0);
  g_assert_false (lw_settings_is_set (lw_clip_get_document (clip)->recipe, "start"));
  g_assert_true (lw_settings_is_set (lw_clip_get_document (clip)->recipe, "end"));
  g_assert_false (has_note (clip, "cannot be used"));
}

static void
test_sound_overwritten (LwDesk *desk, gconstpointer data)
{
  const char *sound = write_sound (desk, "a.wav");
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "a.tsv", "0\tD\n0.05\tX\n"));
  double length = lw_sound_get_length (lw_clip_get_sound (clip));
  sf_count_t n_frames = LW_RAMP_RATE / 20;
  SNDFILE *file;

  g_assert_true (has_note (clip, "but its sound"));
  file = sf_open (sound, SFM_RDWR, &(SF_INFO){ 0 });
  g_assert_cmpint (sf_command (file, SFC_FILE_TRUNCATE, &n_frames, sizeof n_frames), ==, 0);
  sf_close (file);

  LW_WAIT_UNTIL (lw_sound_get_length (lw_clip_get_sound (clip)) < length);
  g_assert_false (has_note (clip, "but its sound"));
}

static void
test_length_note_follows_the_track (LwDesk *desk, gconstpointer data)
{
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "a.tsv", "0\tD\n0.05\tX\n"),
                               write_sound (desk, "a.wav"));
  g_autoptr (LwDocument) longer = lw_document_copy (lw_clip_get_document (clip));

  longer->duration = lw_sound_get_length (lw_clip_get_sound (clip));
  lw_clip_edit (clip, longer, "Lengthen", NULL);
  g_assert_false (has_note (clip, "but its sound"));
  lw_clip_undo (clip);
  g_assert_true (has_note (clip, "but its sound"));
}

static void
test_export_again (LwDesk *desk, gconstpointer data)
{
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "scene.pgo", TWO_VOICES));
  const LwFormat *moho = lw_format_find_writer ("moho", NULL);
  const char *path = lw_desk_get_path (desk, "bob.dat");
  g_autoptr (LwSettings) settings = lw_settings_new (moho->write_options);
  g_autoptr (GHashTable) overrides = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) without_bob = NULL;
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  g_assert_false (has_note (clip, "only “ANN”"));
  g_assert_false (lw_clip_export_again (clip));
  lw_clip_set_recipe (clip, "voice", "BOB");
  name = lw_export_suggest_name (&(LwExport){ lw_clip_get_document (clip), moho, settings });
  g_assert_cmpstr (name, ==, "scene-BOB.dat");

  lw_notes_add (notes, "said twice");
  lw_clip_set_speech_notes (clip, notes);

  g_hash_table_insert (overrides, (gpointer) "out-fps", (gpointer) "20");
  lw_clip_remember_export (clip,
                           &(LwExportTask){ lw_clip_get_document (clip), .format = moho,
                                            .settings = settings, .path = (char *) path,
                                            .notes = notes },
                           overrides);
  g_assert_true (has_note (clip, "Last analysis: said twice"));
  g_assert_false (has_note (clip, "Last export"));

  lw_clip_set_recipe (clip, "voice", "ANN");
  g_assert_true (lw_clip_export_again (clip));
  LW_WAIT_UNTIL (has_note (clip, "Last export"));

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_true (g_str_has_prefix (text, "MohoSwitch1\n1 rest\n21 FV\n25 O\n"));

  without_bob = lw_document_copy (lw_clip_get_document (clip));
  g_ptr_array_set_size (without_bob->voices, 1);
  lw_clip_edit (clip, without_bob, "Remove", NULL);
  g_assert_false (lw_clip_export_again (clip));
}

static double
get_first_start (LwClip *clip)
{
  return lw_voice_get_script_item (lw_clip_get_document (clip)->voices->pdata[0], LW_SCRIPT_WORDS,
                                   0)
    ->start;
}

/* The demo's first word begins well before the second at which these subtitles do. */
static void
test_timed_words (LwDesk *desk, gconstpointer is_added_later)
{
  const char *subtitles = lw_desk_write (
    desk, "words.srt", "1\n00:00:00,900 --> 00:00:02,900\nANN: Hello! I am Lipwright.\n");
  g_autofree char *sound =
    g_test_build_filename (G_TEST_DIST, "../../resources/demo/demo.ogg", NULL);
  LwClip *clip = LW_DESK_OPEN (desk, subtitles, is_added_later != NULL ? NULL : sound);

  if (is_added_later != NULL)
    {
      g_assert_cmpfloat (get_first_start (clip), ==, 0.9);
      g_assert_true (LW_DESK_OPEN (desk, sound) == clip);
    }

  g_assert_cmpuint (lw_clip_get_document (clip)->voices->len, ==, 1);
  g_assert_nonnull (lw_document_find_voice (lw_clip_get_document (clip), "ANN"));
  g_assert_true (has_note (clip, "aligned to demo.ogg"));
  g_assert_cmpfloat (get_first_start (clip), <, 0.7);
}

static const char *
write_take (LwDesk *desk, const char *name, int jaw)
{
  g_autofree char *text = g_strdup_printf ("time,jawOpen\n0,%d\n0.1,%d\n0.2,%d\n", jaw, jaw, jaw);

  return lw_desk_write (desk, name, text);
}

static double
get_jaw (LwClip *clip)
{
  return lw_document_get_rows (lw_clip_get_document (clip))->values[1];
}

/* Of an open jaw, with its sound. */
static LwSettings *
make_splice (LwDesk *desk)
{
  LwSettings *settings = lw_settings_new (lw_splice_options);

  write_sound (desk, "b.wav");
  lw_settings_set (settings, "take", write_take (desk, "b.csv", 1), NULL);
  lw_settings_set (settings, "sound", "true", NULL);

  return settings;
}

static void
test_splice (LwDesk *desk, gconstpointer data)
{
  const char *sound = write_sound (desk, "a.wav");
  LwClip *clip = LW_DESK_OPEN (desk, write_take (desk, "a.csv", 0));
  g_autoptr (LwSettings) settings = make_splice (desk);

  lw_clip_splice (clip, settings, NULL, NULL);

  /* An edit that is made meanwhile stays, and no second sound is left. */
  lw_set_mark (clip, 7);
  LW_WAIT_UNTIL (has_note (clip, "a-spliced.wav"));
  lw_desk_settle (desk);
  g_assert_cmpuint (lw_get_mark (clip), ==, 7);
  g_assert_cmpfloat (get_jaw (clip), ==, 1);
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, lw_desk_get_path (desk, "a-spliced.wav"));

  lw_clip_undo (clip);
  lw_desk_settle (desk);
  g_assert_cmpfloat (get_jaw (clip), ==, 0);
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, sound);
  g_assert_false (has_note (clip, "a-spliced.wav"));
}

static void
test_splice_reloaded (LwDesk *desk, gconstpointer data)
{
  const char *sound = write_sound (desk, "a.wav");
  const char *spliced = lw_desk_get_path (desk, "a-spliced-2.wav");
  LwClip *clip = LW_DESK_OPEN (desk, write_take (desk, "a.csv", 0));
  g_autoptr (LwSettings) settings = make_splice (desk);

  lw_clip_splice (clip, settings, NULL, NULL);
  lw_clip_splice (clip, settings, NULL, NULL);
  lw_desk_settle (desk);
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, spliced);

  lw_workspace_reload (desk->workspace, clip);
  lw_desk_settle (desk);
  g_assert_cmpfloat (get_jaw (clip), ==, 0);
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, sound);

  lw_clip_undo (clip);
  lw_desk_settle (desk);
  g_assert_cmpfloat (get_jaw (clip), ==, 1);
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, spliced);
}

static void
test_spliced_curve_reloaded (LwDesk *desk, gconstpointer data)
{
  LwClip *clip =
    LW_DESK_OPEN (desk, lw_desk_write (desk, "a.csv", "time,jawOpen\n0,0\n0.5,1\n1,0\n"));
  g_autoptr (LwSettings) settings = lw_settings_new (lw_splice_options);
  double duration = lw_clip_get_document (clip)->duration;

  lw_settings_set (settings, "take",
                   lw_desk_write (desk, "b.csv", "time,tongueOut\n0,1\n0.5,1\n1,1\n1.5,1\n2,1\n"),
                   NULL);
  lw_clip_splice (clip, settings, NULL, NULL);
  lw_desk_settle (desk);
  g_assert_cmpuint (lw_clip_get_document (clip)->channels->len, ==, 2);

  lw_workspace_reload (desk->workspace, clip);
  lw_desk_settle (desk);
  g_assert_cmpuint (lw_clip_get_document (clip)->channels->len, ==, 1);
  g_assert_cmpfloat (get_jaw (clip), ==, 1);
  g_assert_cmpfloat (lw_clip_get_document (clip)->duration, ==, duration);

  lw_clip_undo (clip);
  g_assert_cmpuint (lw_clip_get_document (clip)->channels->len, ==, 2);
}

static void
test_splice_cancelled (LwDesk *desk, gconstpointer data)
{
  const char *sound = write_sound (desk, "a.wav");
  LwClip *clip = LW_DESK_OPEN (desk, write_take (desk, "a.csv", 0));
  g_autoptr (LwSettings) settings = make_splice (desk);
  guint n_references = G_OBJECT (clip)->ref_count;

  lw_clip_splice (clip, settings, NULL, NULL);
  lw_clip_splice (clip, settings, NULL, NULL);
  g_assert_true (lw_clip_is_busy (clip));
  lw_workspace_cancel (desk->workspace);
  g_assert_false (lw_clip_is_busy (clip));

  /* The task holds the clip until it has ended. */
  LW_WAIT_UNTIL (G_OBJECT (clip)->ref_count <= n_references);
  g_assert_cmpfloat (get_jaw (clip), ==, 0);
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, sound);
  g_assert_false (g_file_test (lw_desk_get_path (desk, "a-spliced.wav"), G_FILE_TEST_EXISTS));
}

static void
append_hint (GString *hints, const char *text)
{
  g_string_append (hints, text);
}

static void
test_second_take (LwDesk *desk, gconstpointer data)
{
  g_autoptr (GString) hints = g_string_new (NULL);
  LwClip *clip;

  write_sound (desk, "b.wav");
  g_signal_connect_swapped (desk->workspace, "hinted", G_CALLBACK (append_hint), hints);
  clip = LW_DESK_OPEN (desk, write_take (desk, "a.csv", 0), write_take (desk, "b.csv", 1));
  g_signal_handlers_disconnect_by_data (desk->workspace, hints);
  g_assert_true (g_pattern_match_simple ("b.csv is a second take*Splice*", hints->str));
  g_assert_null (lw_clip_get_sound (clip));
}

static void
test_seal_has_lanes (LwDesk *desk, gconstpointer data)
{
  LwClip *clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "a.tsv", LW_DESK_CUES));
  g_autoptr (LwDocument) sealed = NULL;
  const LwTrack *baked;

  lw_clip_set_recipe (clip, "retarget", "vrm");
  sealed = lw_document_seal_lips (lw_clip_get_document (clip), NULL, 0.3, NULL);
  lw_clip_edit (clip, sealed, "Seal", NULL);
  lw_desk_settle (desk);

  /* A character, like an export, gets only the rig's own shapes. */
  baked = lw_baker_get_bake (lw_clip_get_baker (clip))->lanes;
  g_assert_cmpint (lw_channel_array_find (baked->channels, "jawOpen"), <, 0);
  g_assert_cmpint (lw_channel_array_find (lw_clip_get_lane_track (clip)->channels, "jawOpen"), >=,
                   0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  lw_desk_add_test ("/clip/drop-by-content", test_drop_by_content, NULL);
  lw_desk_add_test ("/clip/several", test_several, NULL);
  lw_desk_add_test ("/clip/drop-together", test_drop, NULL);
  lw_desk_add_test ("/clip/drop-look-first", test_drop, "");
  lw_desk_add_test ("/clip/bad-setting", test_bad_setting, NULL);
  lw_desk_add_test ("/clip/sound-overwritten", test_sound_overwritten, NULL);
  lw_desk_add_test ("/clip/length-note-follows-the-track", test_length_note_follows_the_track,
                    NULL);
  lw_desk_add_test ("/clip/splice", test_splice, NULL);
  lw_desk_add_test ("/clip/splice-reloaded", test_splice_reloaded, NULL);
  lw_desk_add_test ("/clip/spliced-curve-reloaded", test_spliced_curve_reloaded, NULL);
  lw_desk_add_test ("/clip/splice-cancelled", test_splice_cancelled, NULL);
  lw_desk_add_test ("/clip/second-take", test_second_take, NULL);
  lw_desk_add_test ("/clip/seal-has-lanes", test_seal_has_lanes, NULL);
  lw_desk_add_test ("/clip/export-again", test_export_again, NULL);
  lw_desk_add_test ("/clip/timed-words-with-sound", test_timed_words, NULL);
  lw_desk_add_test ("/clip/timed-words-then-sound", test_timed_words, "");

  return lw_desk_run_tests ();
}
