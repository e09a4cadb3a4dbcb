/* An open episode: what opens as one, its lines' histories and settings, and that no fix is lost.
 */

#include <glib/gstdio.h>

#include "edit/lw-cue-edit.h"
#include "episode/lw-episode-export.h"
#include "episode/lw-episode-file.h"
#include "io/lw-path.h"
#include "lw-desk.h"
#include "lw-ramp.h"
#include "model/lw-cast.h"

#define SAID "Hello! I am Lipwright. Bring me a voice, and watch my lips move. Pretty fun, right?"
#define SAVED "one" LW_EPISODE_SUFFIX

/* More than have clips at one time. */
#define N_LINES 7

/* The analyses of these sounds do not give this shape where it is looked for. */
#define FIX_SHAPE "G"
#define FIX_TIME 0.5

static const char *
make_path (LwDesk *desk, const char *name)
{
  const char *path = lw_desk_get_path (desk, name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return path;
}

static const char *
write_sound (LwDesk *desk, const char *name)
{
  lw_ramp_save (make_path (desk, name));
  return lw_desk_get_path (desk, name);
}

static LwOpenEpisode *
get_episode (LwDesk *desk)
{
  return lw_workspace_get_episode (desk->workspace);
}

static LwOpenLine *
get_line (LwDesk *desk, const char *id)
{
  return lw_open_episode_find_line (get_episode (desk), id);
}

static LwOpenLineStatus
get_status (LwDesk *desk, const char *id)
{
  return lw_open_line_get_status (get_line (desk, id));
}

static gboolean
is_modified (LwDesk *desk)
{
  return lw_document_saver_is_modified (lw_workspace_get_saver (desk->workspace));
}

/* The lines a, b, c and so on, by ANN and BOB in turn. */
static void
open_lines (LwDesk *desk, guint count)
{
  g_autoptr (GString) sheet = g_string_new ("id,speaker,text\n");

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *name = g_strdup_printf ("%c.wav", 'a' + i);

      write_sound (desk, name);
      g_string_append_printf (sheet, "%c,%s,\n", 'a' + i, i % 2 == 0 ? "ANN" : "BOB");
    }

  LW_DESK_OPEN (desk, lw_desk_write (desk, "sheet.csv", sheet->str));
}

static LwClip *
visit (LwDesk *desk, const char *id)
{
  lw_open_episode_set_active (get_episode (desk), get_line (desk, id));
  lw_desk_settle (desk);
  g_assert_cmpstr (lw_open_line_get_id (lw_open_episode_get_active (get_episode (desk))), ==, id);

  return lw_workspace_get_active (desk->workspace);
}

static void
visit_all (LwDesk *desk)
{
  for (char id[] = "a"; *id < 'a' + N_LINES; ++*id)
    visit (desk, id);
}

static const LwVoice *
get_voice (LwClip *clip)
{
  return lw_clip_get_document (clip)->voices->pdata[0];
}

static void
fix_range (LwClip *clip, double start, double end)
{
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));
  g_autoptr (LwVoice) old = document->voices->pdata[0];

  document->voices->pdata[0] =
    lw_voice_overwrite (old, &(LwCue){ start, end, g_intern_string (FIX_SHAPE) }, 1);
  lw_clip_edit (clip, document, "Fix", NULL);
}

static void
fix (LwClip *clip)
{
  fix_range (clip, FIX_TIME - 0.1, FIX_TIME + 0.1);
}

static gboolean
has_fix_at (LwClip *clip, double time)
{
  const LwVoice *voice = get_voice (clip);

  return g_str_equal (lw_voice_get_cue (voice, lw_voice_find_cue (voice, time))->shape, FIX_SHAPE);
}

static gboolean
has_fix (LwClip *clip)
{
  return has_fix_at (clip, FIX_TIME);
}

static const char *
get_setting (LwClip *clip, const char *name)
{
  return lw_settings_get (lw_clip_get_document (clip)->recipe, name);
}

static void
set_setting (LwClip *clip, const char *name, const char *value)
{
  lw_clip_set_recipe (clip, name, value);
  lw_clip_seal (clip);
}

static void
save (LwDesk *desk, const char *name)
{
  lw_desk_save (desk, name != NULL ? make_path (desk, name) : NULL, FALSE);
}

static void
reopen (LwDesk *desk, const char *name)
{
  lw_workspace_close_all (desk->workspace);
  LW_DESK_OPEN (desk, lw_desk_get_path (desk, name));
}

/* Opening */

typedef struct
{
  const char *path;
  const char *files;   /* to make; sounds, sheets and cues go by their names */
  const char *dropped; /* these too are separated by spaces */
  const char *ids;     /* %NULL if it is no episode */
} Drop;

static const Drop drops[] = {
  { "/episode/drop/sounds", "a.wav b.wav", "a.wav b.wav", "a b" },
  { "/episode/drop/sounds-and-texts", "a.wav a.txt b.wav", "a.txt a.wav b.wav", "a b" },
  { "/episode/drop/folder", "vo/a.wav vo/ann/b.wav", "vo", "a ann/b" },
  { "/episode/drop/sheet", "sheet.csv a.wav b.wav", "sheet.csv", "b a" },
  { "/episode/drop/folder-with-sheet", "vo/sheet.csv vo/a.wav vo/b.wav", "vo", "b a" },
  { "/episode/drop/sheet-and-folder", "s/sheet.csv vo/a.wav vo/b.wav", "s/sheet.csv vo", "b a" },
  { "/episode/drop/one-sound", "a.wav", "a.wav", NULL },
  { "/episode/drop/track-with-two-sounds", "a.tsv a.wav b.wav", "a.tsv a.wav b.wav", NULL },
};

static void
make_files (LwDesk *desk, const char *files)
{
  g_auto (GStrv) names = g_strsplit (files, " ", -1);

  for (char **name = names; *name != NULL; name++)
    {
      make_path (desk, *name);
      if (g_str_has_suffix (*name, ".wav"))
        write_sound (desk, *name);
      else
        lw_desk_write (desk, *name,
                       g_str_has_suffix (*name, ".csv")   ? "id,text\nb,\na,\n"
                       : g_str_has_suffix (*name, ".tsv") ? LW_DESK_CUES
                                                          : "Hello");
    }
}

static char *
dup_ids (LwDesk *desk)
{
  GListModel *lines = G_LIST_MODEL (get_episode (desk));
  GString *ids = lines != NULL ? g_string_new (NULL) : NULL;

  for (guint i = 0; lines != NULL && i < g_list_model_get_n_items (lines); i++)
    {
      g_autoptr (LwOpenLine) line = g_list_model_get_item (lines, i);

      g_string_append_printf (ids, "%s%s", i > 0 ? " " : "", lw_open_line_get_id (line));
    }

  return ids != NULL ? g_string_free (ids, FALSE) : NULL;
}

static void
assert_ids (LwDesk *desk, const char *expected)
{
  g_autofree char *ids = dup_ids (desk);

  g_assert_cmpstr (ids, ==, expected);
}

static void
test_drop (LwDesk *desk, gconstpointer data)
{
  const Drop *drop = data;
  g_auto (GStrv) names = g_strsplit (drop->dropped, " ", -1);
  const char *paths[4] = { NULL };

  make_files (desk, drop->files);
  for (guint i = 0; names[i] != NULL; i++)
    paths[i] = lw_desk_get_path (desk, names[i]);

  g_assert_nonnull (lw_clip_get_sound (lw_desk_open (desk, paths)));
  assert_ids (desk, drop->ids);
  g_assert_false (is_modified (desk));
  if (drop->ids != NULL)
    g_assert_cmpuint (lw_open_episode_count (get_episode (desk), LW_OPEN_LINE_ANALYSED), ==, 2);
}

static void
test_folder_of_tracks (LwDesk *desk, gconstpointer data)
{
  make_files (desk, "cues/a.tsv cues/a.wav cues/b.tsv vo/a.wav vo/a.txt");
  g_assert_true (lw_drop_is_folder_of_tracks (lw_desk_get_path (desk, "cues")));
  g_assert_false (lw_drop_is_folder_of_tracks (lw_desk_get_path (desk, "vo")));
}

static void
count (guint *counter)
{
  ++*counter;
}

static void
test_columns (LwDesk *desk, gconstpointer data)
{
  const char *sheet = lw_desk_write (desk, "odd.csv", "Foo,Bar\na,ANN\nb,BOB\n");
  guint n_questions = 0;

  make_files (desk, "a.wav b.wav c.wav");
  g_signal_connect_swapped (desk->workspace, "columns-needed", G_CALLBACK (count), &n_questions);
  LW_DESK_OPEN (desk, sheet);
  g_assert_cmpuint (n_questions, ==, 1);
  g_assert_null (get_episode (desk));

  lw_workspace_open_sheet (
    desk->workspace, sheet,
    (const char *[LW_N_COLUMNS]){
      [LW_COLUMN_ID] = "Foo", [LW_COLUMN_TEXT] = "", [LW_COLUMN_SPEAKER] = "Bar" });
  lw_desk_settle (desk);
  g_assert_cmpstr (get_voice (visit (desk, "b"))->name, ==, "BOB");
}

static guint
count_problems (LwDesk *desk)
{
  g_autoptr (GPtrArray) problems = lw_open_episode_dup_problems (get_episode (desk));

  return problems->len;
}

static void
test_problems (LwDesk *desk, gconstpointer data)
{
  g_autoptr (GPtrArray) problems = NULL;
  const char *expected[][2] = { { "gone", "*sound*" },
                                { "a", "*“a” is repeated*" },
                                { NULL, "“extra.wav” has no row*" } };

  make_files (desk, "a.wav extra.wav");
  LW_DESK_OPEN (desk, lw_desk_write (desk, "sheet.csv", "id,text\ngone,\na,\na,\n"));
  if (data != NULL)
    {
      save (desk, data);
      reopen (desk, data);
    }

  problems = lw_open_episode_dup_problems (get_episode (desk));
  g_assert_cmpuint (problems->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < problems->len; i++)
    {
      const LwOpenProblem *problem = problems->pdata[i];

      g_assert_cmpstr (problem->line != NULL ? lw_open_line_get_id (problem->line) : NULL, ==,
                       expected[i][0]);
      g_assert_true (g_pattern_match_simple (expected[i][1], problem->text));
    }

  /* The line is in view all the same, and takes a sound. */
  g_assert_cmpint (get_status (desk, "gone"), ==, LW_OPEN_LINE_FAILED);
  g_assert_nonnull (lw_clip_get_sound (LW_DESK_OPEN (desk, lw_desk_get_path (desk, "extra.wav"))));
  g_assert_cmpint (get_status (desk, "gone"), ==, LW_OPEN_LINE_ANALYSED);
  g_assert_cmpuint (count_problems (desk), ==, 1);
}

/* Editing */

static void
test_history_outlives_clip (LwDesk *desk, gconstpointer data)
{
  g_autoptr (LwClip) first = NULL;
  LwClip *clip;

  open_lines (desk, N_LINES);
  first = g_object_ref (visit (desk, "a"));
  fix (first);
  g_assert_cmpint (get_status (desk, "a"), ==, LW_OPEN_LINE_FIXED);
  g_assert_true (is_modified (desk));

  visit_all (desk);
  g_assert_true (lw_clip_is_closed (first));
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (desk->workspace)), <, N_LINES);

  clip = visit (desk, "a");
  g_assert_true (has_fix (clip));
  lw_clip_undo (clip);
  g_assert_false (has_fix (clip));
  g_assert_cmpint (get_status (desk, "a"), ==, LW_OPEN_LINE_ANALYSED);

  visit_all (desk);
  lw_clip_redo (visit (desk, "a"));
  g_assert_cmpint (get_status (desk, "a"), ==, LW_OPEN_LINE_FIXED);
}

static void
test_approval (LwDesk *desk, gconstpointer data)
{
  LwClip *clip;

  open_lines (desk, 2);
  clip = visit (desk, "a");
  lw_open_episode_set_approved (get_episode (desk), get_line (desk, "a"), TRUE);
  set_setting (clip, "style", "shout");
  g_assert_cmpint (get_status (desk, "a"), ==, LW_OPEN_LINE_APPROVED);
  fix (clip);
  g_assert_cmpint (get_status (desk, "a"), ==, LW_OPEN_LINE_FIXED);

  lw_open_episode_set_approved (get_episode (desk), get_line (desk, "a"), TRUE);
  set_setting (clip, "end", "1");
  g_assert_cmpint (get_status (desk, "a"), ==, LW_OPEN_LINE_FIXED);
}

static void
test_shared_settings (LwDesk *desk, gconstpointer data)
{
  LwClip *clip;

  open_lines (desk, N_LINES);
  fix (visit (desk, "b"));
  set_setting (visit (desk, "a"), "style", "shout");
  set_setting (visit (desk, "a"), "end", "1");
  g_assert_cmpstr (get_setting (visit (desk, "g"), "style"), ==, "shout");
  g_assert_null (get_setting (visit (desk, "g"), "end"));
  g_assert_false (lw_open_line_is_overridden (get_line (desk, "a")));

  /* Undoing a fix leaves what another line has set since. */
  clip = visit (desk, "b");
  lw_clip_undo (clip);
  g_assert_false (has_fix (clip));
  g_assert_cmpstr (get_setting (clip, "style"), ==, "shout");

  visit_all (desk);
  clip = visit (desk, "a");
  g_assert_cmpstr (get_setting (clip, "end"), ==, "1");
  lw_clip_undo (clip);
  lw_clip_undo (clip);
  g_assert_cmpstr (get_setting (visit (desk, "g"), "style"), ==, "neutral");
  lw_clip_redo (visit (desk, "a"));
  g_assert_cmpstr (get_setting (visit (desk, "b"), "style"), ==, "shout");
}

static void
test_overrides (LwDesk *desk, gconstpointer data)
{
  LwClip *clip;

  open_lines (desk, 2);
  g_object_set (get_episode (desk), "line-only", TRUE, NULL);
  set_setting (visit (desk, "a"), "style", "whisper");
  g_assert_true (lw_open_line_is_overridden (get_line (desk, "a")));
  g_assert_cmpstr (get_setting (visit (desk, "b"), "style"), ==, "neutral");

  /* The switch went off with the step to another line, but an override stays one. */
  set_setting (visit (desk, "b"), "style", "shout");
  clip = visit (desk, "a");
  g_assert_cmpstr (get_setting (clip, "style"), ==, "whisper");
  set_setting (clip, "style", "tense");
  g_assert_cmpstr (get_setting (visit (desk, "b"), "style"), ==, "shout");

  clip = visit (desk, "a");
  lw_open_episode_reset_overrides (get_episode (desk), NULL);
  g_assert_cmpstr (get_setting (clip, "style"), ==, "shout");
  g_assert_false (lw_open_line_is_overridden (get_line (desk, "a")));
  lw_clip_undo (clip);
  g_assert_cmpstr (get_setting (visit (desk, "b"), "style"), ==, "shout");

  save (desk, SAVED);
  reopen (desk, SAVED);
  g_assert_cmpstr (get_setting (visit (desk, "a"), "style"), ==, "tense");
}

/* As when a character has loaded only after the user stepped on. */
static void
test_step_out_of_view (LwDesk *desk, gconstpointer data)
{
  LwClip *left, *shown;

  open_lines (desk, 2);
  left = visit (desk, "a");
  shown = visit (desk, "b");
  set_setting (shown, "style", "shout");
  set_setting (left, "step", "2");
  g_assert_false (lw_open_line_is_overridden (get_line (desk, "a")));
  g_assert_cmpstr (get_setting (shown, "step"), ==, "2");

  fix (shown);
  g_assert_false (lw_open_line_is_overridden (get_line (desk, "b")));
  g_assert_cmpstr (get_setting (visit (desk, "a"), "style"), ==, "shout");
  g_assert_cmpstr (get_setting (left, "step"), ==, "2");
}

static void
test_looks (LwDesk *desk, gconstpointer data)
{
  open_lines (desk, 3);
  LW_DESK_OPEN (desk, lw_desk_write (desk, "ann.gltf", LW_DESK_MODEL));
  g_assert_nonnull (lw_clip_get_character (visit (desk, "c")));
  g_assert_null (lw_clip_get_character (visit (desk, "b")));

  lw_clip_undo (visit (desk, "a"));
  g_assert_null (lw_clip_get_character (visit (desk, "c")));

  g_object_set (get_episode (desk), "line-only", TRUE, NULL);
  LW_DESK_OPEN (desk, lw_desk_get_path (desk, "ann.gltf"));
  save (desk, SAVED);
  reopen (desk, SAVED);
  g_assert_null (lw_clip_get_character (visit (desk, "a")));
  g_assert_nonnull (lw_clip_get_character (visit (desk, "c")));
  lw_open_episode_reset_overrides (get_episode (desk), NULL);
  g_assert_null (lw_clip_get_character (visit (desk, "c")));
  g_assert_false (lw_open_line_is_overridden (get_line (desk, "c")));
}

/* Recording again */

static void
put_number (GByteArray *bytes, guint32 number)
{
  number = GUINT32_TO_LE (number);
  g_byte_array_append (bytes, (const guint8 *) &number, sizeof number);
}

/* The demo's speech, after some silence. */
static const char *
write_speech (LwDesk *desk, const char *name, double silence)
{
  g_autoptr (LwMedia) demo = lw_media_load (
    LW_MEDIA_SOUND,
    g_test_get_filename (G_TEST_DIST, "..", "..", "resources", "demo", "demo.ogg", NULL), NULL,
    NULL);
  g_autoptr (GByteArray) wav = g_byte_array_new ();
  const LwSound *sound = demo->sound;
  guint n_silent = (guint) (silence * sound->rate);
  guint size = 2 * (n_silent + (guint) sound->n_samples);

  g_byte_array_append (wav, (const guint8 *) "RIFF", 4);
  put_number (wav, 36 + size);
  g_byte_array_append (wav, (const guint8 *) "WAVEfmt \x10\0\0\0\1\0\1\0", 16);
  put_number (wav, sound->rate);
  put_number (wav, 2 * sound->rate);
  g_byte_array_append (wav, (const guint8 *) "\2\0\x10\0data", 8);
  put_number (wav, size);
  for (guint i = 0; i < n_silent; i++)
    g_byte_array_append (wav, (const guint8 *) "\0", 2);
  g_byte_array_append (wav, (const guint8 *) sound->samples, size - 2 * n_silent);

  g_assert_true (g_file_set_contents (make_path (desk, name), (char *) wav->data, wav->len, NULL));
  return lw_desk_get_path (desk, name);
}

static double
find_word (LwClip *clip, const char *word)
{
  const LwVoice *voice = get_voice (clip);

  for (guint i = 0; i < voice->script[LW_SCRIPT_WORDS]->len; i++)
    {
      const LwScriptItem *item = lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, i);

      if (g_str_has_prefix (item->text, word))
        return (item->start + item->end) / 2;
    }

  g_assert_not_reached ();
}

static void
test_recorded_again (LwDesk *desk, gconstpointer data)
{
  LwOpenLine *line;
  LwClip *clip;
  double time, length;

  write_speech (desk, "a.wav", 0);
  clip = LW_DESK_OPEN (desk, lw_desk_write (desk, "sheet.csv", "id,text\na,\"" SAID "\"\n"));
  line = get_line (desk, "a");
  length = lw_open_line_get_length (line);
  time = find_word (clip, "voice");
  fix_range (clip, time - 0.06, time + 0.06);
  lw_open_episode_set_approved (get_episode (desk), line, TRUE);

  write_speech (desk, "a.wav", 1);
  LW_WAIT_UNTIL (lw_open_line_get_length (line) > length + 0.9);
  lw_desk_settle (desk);
  g_assert_true (has_fix_at (clip, time + 1));
  g_assert_false (has_fix_at (clip, time));
  g_assert_cmpint (lw_open_line_get_status (line), ==, LW_OPEN_LINE_FIXED);

  lw_open_episode_set_text (
    get_episode (desk), line,
    "Hello! I am Lipwright. Bring me a, and watch my lips move. Pretty fun, right?");
  lw_desk_settle (desk);
  g_assert_null (strstr (get_voice (clip)->text, "voice"));
  lw_clip_undo (clip);
  g_assert_nonnull (strstr (get_voice (clip)->text, "voice"));
  g_assert_cmpstr (lw_open_line_get_text (line), ==, SAID);
  g_assert_true (has_fix_at (clip, time + 1));
}

static void
test_wrong_text_is_a_problem (LwDesk *desk, gconstpointer data)
{
  guint n_changes = 0;
  LwOpenLine *line;

  write_speech (desk, "a.wav", 0);
  LW_DESK_OPEN (desk, lw_desk_write (desk, "sheet.csv", "id,text\na,Seven silver keys shine\n"));
  line = get_line (desk, "a");
  g_assert_cmpuint (count_problems (desk), ==, 1);

  g_signal_connect_swapped (get_episode (desk), "problems-changed", G_CALLBACK (count), &n_changes);
  lw_open_episode_set_approved (get_episode (desk), line, TRUE);
  g_signal_handlers_disconnect_by_data (get_episode (desk), &n_changes);
  g_assert_cmpuint (n_changes, >, 0);
  g_assert_cmpuint (count_problems (desk), ==, 0);

  lw_open_episode_set_text (get_episode (desk), line, SAID);
  lw_desk_settle (desk);
  g_assert_cmpuint (count_problems (desk), ==, 0);
}

static void
test_own_text_stays (LwDesk *desk, gconstpointer data)
{
  open_lines (desk, 2);
  lw_open_episode_set_text (get_episode (desk), get_line (desk, "a"), "Mine");
  lw_open_episode_set_text (get_episode (desk), get_line (desk, "b"), "Mine");
  lw_desk_settle (desk);

  lw_desk_write (desk, "sheet.csv", "id,speaker,text\na,ANN,\nb,BOB,Theirs\n");
  lw_workspace_reread_sheet (desk->workspace, NULL);
  lw_desk_settle (desk);
  g_assert_cmpstr (lw_open_line_get_text (get_line (desk, "a")), ==, "Mine");
  g_assert_cmpstr (lw_open_line_get_text (get_line (desk, "b")), ==, "Theirs");
}

/* Of a line that is not in view, and has no words. */
static void
test_fix_cannot_follow (LwDesk *desk, gconstpointer data)
{
  g_autoptr (GPtrArray) problems = NULL;
  const LwOpenProblem *lost;

  open_lines (desk, N_LINES);
  fix (visit (desk, "a"));
  save (desk, SAVED);
  visit_all (desk);

  write_speech (desk, "a.wav", 0);
  LW_WAIT_UNTIL (lw_open_line_get_length (get_line (desk, "a")) > 2 * LW_RAMP_SECONDS);
  g_assert_true (is_modified (desk));
  g_assert_cmpuint (count_problems (desk), ==, 1);

  save (desk, NULL);
  reopen (desk, SAVED);
  problems = lw_open_episode_dup_problems (get_episode (desk));
  g_assert_cmpuint (problems->len, ==, 1);
  lost = problems->pdata[0];
  g_assert_true (lost->line == get_line (desk, "a"));
  g_assert_cmpfloat_with_epsilon (lost->time, FIX_TIME, 0.2);

  lw_open_episode_set_approved (get_episode (desk), lost->line, TRUE);
  g_assert_cmpuint (count_problems (desk), ==, 0);
}

static void
test_new_take (LwDesk *desk, gconstpointer data)
{
  const char *take = write_sound (desk, "retakes/take 2.wav");
  LwClip *clip;

  open_lines (desk, 2);
  fix (visit (desk, "b"));
  clip = LW_DESK_OPEN (desk, take);
  g_assert_cmpstr (lw_clip_get_sound (clip)->path, ==, take);
  g_assert_true (has_fix (clip));

  lw_clip_undo (clip);
  lw_desk_settle (desk);
  g_assert_cmpstr (lw_episode_get_line (lw_open_episode_get_episode (get_episode (desk)), 1)->sound,
                   ==, lw_desk_get_path (desk, "b.wav"));
}

static void
test_sheet_read_again (LwDesk *desk, gconstpointer data)
{
  open_lines (desk, 4);
  fix (visit (desk, "b"));
  fix (visit (desk, "c"));
  visit (desk, "a");

  lw_desk_write (desk, "sheet.csv", "id,speaker,text\nd,BOB,\nc,CAT,\n");
  lw_workspace_reread_sheet (desk->workspace, NULL);
  lw_desk_settle (desk);
  assert_ids (desk, "d c b");
  g_assert_true (has_fix (visit (desk, "b")));
  g_assert_true (has_fix (visit (desk, "c")));
  g_assert_cmpstr (get_voice (visit (desk, "c"))->name, ==, "CAT");
}

static void
test_id_respelled (LwDesk *desk, gconstpointer data)
{
  open_lines (desk, 2);
  fix (visit (desk, "b"));
  lw_desk_write (desk, "sheet.csv", "id,speaker,text\nB,BOB,\n");
  lw_workspace_reread_sheet (desk->workspace, NULL);
  lw_desk_settle (desk);
  save (desk, SAVED);
  reopen (desk, SAVED);
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (get_episode (desk))), ==, 1);
  g_assert_true (has_fix (lw_workspace_get_active (desk->workspace)));
}

/* Saving */

static char *
dup_stamp (LwDesk *desk, const char *id)
{
  g_autofree char *project = lw_episode_dup_project_path (lw_desk_get_path (desk, SAVED), id);

  return lw_path_dup_stamp (project);
}

static void
test_save (LwDesk *desk, gconstpointer data)
{
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  g_auto (GStrv) recent = NULL;

  open_lines (desk, 3);
  fix (visit (desk, "a"));
  save (desk, SAVED);
  g_assert_false (is_modified (desk));
  recent = lw_recent_files_dup_paths (lw_workspace_get_recent_files (desk->workspace));
  g_assert_cmpstr (recent[0], ==, lw_desk_get_path (desk, SAVED));

  before = dup_stamp (desk, "a");
  fix (visit (desk, "b"));
  save (desk, NULL);
  after = dup_stamp (desk, "a");
  g_assert_nonnull (before);
  g_assert_cmpstr (before, ==, after);

  /* Looking changes nothing, and a copy has projects of its own. */
  reopen (desk, SAVED);
  g_assert_false (has_fix (visit (desk, "c")));
  g_assert_false (is_modified (desk));
  save (desk, "copy/two" LW_EPISODE_SUFFIX);
  g_assert_no_errno (
    g_rename (lw_desk_get_path (desk, "one.lines"), lw_desk_get_path (desk, "away")));
  reopen (desk, "copy/two" LW_EPISODE_SUFFIX);
  g_assert_true (has_fix (visit (desk, "a")));
  g_assert_true (has_fix (visit (desk, "b")));
}

static void
test_undone_to_saved (LwDesk *desk, gconstpointer data)
{
  open_lines (desk, N_LINES);
  fix (visit (desk, "a"));
  lw_clip_undo (visit (desk, "a"));
  g_assert_false (is_modified (desk));

  lw_clip_redo (visit (desk, "a"));
  save (desk, SAVED);
  lw_clip_undo (visit (desk, "a"));
  g_assert_true (is_modified (desk));
  fix (visit (desk, "b"));
  visit_all (desk);
  lw_clip_redo (visit (desk, "a"));
  g_assert_true (is_modified (desk));
  lw_clip_undo (visit (desk, "b"));
  g_assert_false (is_modified (desk));

  set_setting (visit (desk, "c"), "style", "shout");
  g_assert_true (is_modified (desk));
  lw_clip_undo (visit (desk, "c"));
  g_assert_false (is_modified (desk));

  /* The approval is gone for good. */
  lw_open_episode_set_approved (get_episode (desk), get_line (desk, "c"), TRUE);
  save (desk, NULL);
  fix (visit (desk, "c"));
  lw_clip_undo (visit (desk, "c"));
  g_assert_true (is_modified (desk));
}

static void
test_other_version (LwDesk *desk, gconstpointer data)
{
  const char *changed = data;
  g_autofree char *kept = NULL;

  open_lines (desk, 2);
  save (desk, SAVED);
  fix (visit (desk, "a"));

  lw_desk_write (desk, changed, "theirs");
  save (desk, NULL);
  g_assert_cmpuint (desk->n_conflicts, >, 0);
  g_assert_true (is_modified (desk));
  g_assert_true (g_file_get_contents (lw_desk_get_path (desk, changed), &kept, NULL, NULL));
  g_assert_cmpstr (kept, ==, "theirs");

  lw_desk_save (desk, NULL, TRUE);
  reopen (desk, SAVED);
  g_assert_true (has_fix (visit (desk, "a")));
}

/* The id of a draft whose first @n_fixed lines are fixed. It takes no lock. */
static char *
find_draft (guint n_fixed)
{
  g_autofree char *drafts = g_build_filename (g_get_user_state_dir (), "lipwright", "drafts", NULL);
  g_autoptr (GDir) folder = g_dir_open (drafts, 0, NULL);

  for (const char *id; folder != NULL && (id = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *path = g_build_filename (drafts, id, "draft" LW_EPISODE_SUFFIX, NULL);
      g_autoptr (LwEpisode) episode = lw_episode_load (path, NULL, NULL);

      if (episode != NULL && lw_episode_get_line (episode, n_fixed - 1)->status == LW_LINE_FIXED)
        return g_strdup (id);
    }

  return NULL;
}

static void
test_crash (LwDesk *desk, gconstpointer data)
{
  g_autofree char *copy = g_uuid_string_random ();
  g_autofree char *id = NULL;
  g_autofree char *from = NULL;
  g_autofree char *to = NULL;

  open_lines (desk, N_LINES);
  fix (visit (desk, "a"));
  if (data != NULL)
    save (desk, data);
  set_setting (visit (desk, "a"), "style", "shout");
  for (char line[] = "b"; *line < 'g'; ++*line)
    fix (visit (desk, line));

  /* What a crash would leave is the draft as it is while the episode is open. */
  LW_WAIT_UNTIL ((id = find_draft (N_LINES - 1)) != NULL);
  from = g_build_filename (g_get_user_state_dir (), "lipwright", "drafts", id, NULL);
  to = g_build_filename (g_get_user_state_dir (), "lipwright", "drafts", copy, NULL);
  lw_document_saver_set_discarded (lw_workspace_get_saver (desk->workspace), TRUE);
  LW_RUN ("sh", "-c", "mkdir \"$1\" && cd \"$0\" && cp -r about.ini draft.l* \"$1\"", from, to);
  lw_workspace_close_all (desk->workspace);
  lw_desk_settle (desk);
  g_assert_false (g_file_test (from, G_FILE_TEST_EXISTS));

  g_assert_true (lw_workspace_recover (desk->workspace, copy));
  lw_desk_settle (desk);
  g_assert_true (is_modified (desk));
  save (desk, data != NULL ? NULL : SAVED);
  LW_WAIT_UNTIL (!g_file_test (to, G_FILE_TEST_EXISTS));

  reopen (desk, SAVED);
  for (char line[] = "a"; *line <= 'g'; ++*line)
    g_assert_cmpint (has_fix (visit (desk, line)), ==, *line != 'g');
  g_assert_cmpstr (get_setting (visit (desk, "g"), "style"), ==, "shout");
}

/* @data is what another program writes to the line's project meanwhile, if anything. */
static void
test_recovered_line (LwDesk *desk, gconstpointer data)
{
  g_autofree char *id = NULL;

  open_lines (desk, 2);
  save (desk, SAVED);
  fix (visit (desk, "a"));
  lw_workspace_close_all (desk->workspace);
  lw_desk_settle (desk);
  if (data != NULL)
    lw_desk_write (desk, "one.lines/a.lipwright", data);

  id = find_draft (1);
  g_assert_true (lw_workspace_recover (desk->workspace, id));
  lw_desk_settle (desk);
  save (desk, NULL);
  g_assert_cmpint (desk->n_conflicts > 0, ==, data != NULL);
  g_assert_cmpint (is_modified (desk), ==, data != NULL);
}

static void
test_replaced_by_track (LwDesk *desk, gconstpointer data)
{
  const char *track[] = { lw_desk_write (desk, "cues.tsv", LW_DESK_CUES), NULL };
  g_autofree char *id = NULL;

  open_lines (desk, 2);
  fix (visit (desk, "a"));
  g_assert_true (lw_workspace_would_replace (desk->workspace, track, LW_MODEL_AS_CHARACTER));
  lw_desk_open (desk, track);
  g_assert_null (get_episode (desk));
  g_assert_cmpuint (g_list_model_get_n_items (G_LIST_MODEL (desk->workspace)), ==, 1);

  id = find_draft (1);
  g_assert_true (lw_workspace_recover (desk->workspace, id));
  lw_desk_settle (desk);
  g_assert_true (has_fix (visit (desk, "a")));
}

/* Exporting */

static void
assert_exports (LwDesk *desk, const char *expected)
{
  g_autofree char *summary = lw_desk_export_all (desk);

  g_assert_cmpstr (summary, ==, expected);
}

static char *
read_export (LwDesk *desk)
{
  char *text;

  g_assert_true (g_file_get_contents (lw_desk_get_path (desk, "out/b.dat"), &text, NULL, NULL));
  return text;
}

static void
test_export_all (LwDesk *desk, gconstpointer data)
{
  g_autoptr (LwEpisode) saved = NULL;
  g_autoptr (LwBatch) batch = NULL;
  g_autofree char *plain = NULL;
  g_autofree char *fixed = NULL;
  g_autofree char *from_file = NULL;

  open_lines (desk, 3);
  lw_desk_set_target (desk, "moho", "out");
  set_setting (visit (desk, "a"), "step", "2");
  assert_exports (desk, "3 written");
  plain = read_export (desk);

  fix (visit (desk, "b"));
  assert_exports (desk, "1 written, 2 up to date");
  fixed = read_export (desk);
  g_assert_cmpstr (fixed, !=, plain);

  /* As the command line does it. */
  save (desk, SAVED);
  assert_exports (desk, "0 written, 3 up to date");
  g_assert_no_errno (g_remove (lw_desk_get_path (desk, "out/b.dat")));
  saved = lw_episode_load (lw_desk_get_path (desk, SAVED), NULL, NULL);
  batch = lw_episode_new_batch (saved, NULL, NULL);
  lw_batch_run (batch, NULL, NULL, NULL);
  from_file = read_export (desk);
  g_assert_cmpstr (from_file, ==, fixed);
}

static void
test_export_frames (LwDesk *desk, gconstpointer data)
{
  open_lines (desk, 2);
  lw_desk_set_target (desk, "png-sequence", "out");
  set_setting (visit (desk, "a"), "end", "0.05");
  assert_exports (desk, "2 written");
  g_assert_true (g_file_test (lw_desk_get_path (desk, "out/b/frame_0001.png"), G_FILE_TEST_EXISTS));
  assert_exports (desk, "0 written, 2 up to date");
}

static void
note_cancelling (int *place, const char *summary, char **failures, gboolean was_cancelled)
{
  *place = was_cancelled && *failures == NULL;
}

static void
test_export_cancelled (LwDesk *desk, gconstpointer data)
{
  int was_cancelled = -1;

  open_lines (desk, N_LINES);
  lw_desk_set_target (desk, "moho", "out");
  g_signal_connect_swapped (get_episode (desk), "exported", G_CALLBACK (note_cancelling),
                            &was_cancelled);
  lw_open_episode_export_all (get_episode (desk));
  lw_open_episode_cancel_export (get_episode (desk));
  lw_desk_settle (desk);
  g_assert_cmpint (was_cancelled, ==, TRUE);

  g_free (lw_desk_export_all (desk));
  g_assert_cmpint (was_cancelled, ==, FALSE);
  assert_exports (desk, "0 written, 7 up to date");
}

static void
test_export_outlives_episode (LwDesk *desk, gconstpointer data)
{
  guint n_hints = 0;

  open_lines (desk, N_LINES);
  lw_desk_set_target (desk, "moho", "out");
  save (desk, SAVED);
  g_signal_connect_swapped (desk->workspace, "hinted", G_CALLBACK (count), &n_hints);
  lw_open_episode_export_all (get_episode (desk));
  lw_workspace_close_all (desk->workspace);
  lw_desk_settle (desk);
  g_signal_handlers_disconnect_by_data (desk->workspace, &n_hints);
  g_assert_cmpuint (n_hints, ==, 1);

  reopen (desk, SAVED);
  assert_exports (desk, "0 written, 7 up to date");
}

/* @data says that the folder is added only once the episode is open. */
static void
test_data_folder (LwDesk *desk, gconstpointer data)
{
  const char *roots[] = { lw_desk_get_path (desk, "data"), NULL };
  g_autoptr (LwEpisode) saved = NULL;
  g_autoptr (LwBatch) batch = NULL;
  g_autofree char *summary = NULL;

  make_path (desk, "data/expressions/sly.json");
  lw_desk_write (
    desk, "data/expressions/sly.json",
    "{\"format_version\": 1, \"name\": \"Sly\", \"face_units\": {\"browDownLeft\": 1}}");
  make_files (desk, "a.wav");
  lw_workspace_set_data_roots (desk->workspace, data == NULL ? roots : NULL);
  LW_DESK_OPEN (desk, lw_desk_write (desk, "sheet.csv", "id,text,expression\na,,sly\n"));
  lw_workspace_set_data_roots (desk->workspace, roots);
  g_assert_cmpuint (lw_clip_get_document (visit (desk, "a"))->expression_stack->len, ==, 1);

  /* The command line knows nothing of the preferences, and here has no project either. */
  lw_desk_set_target (desk, "moho", "out");
  assert_exports (desk, "1 written");
  save (desk, SAVED);
  g_assert_no_errno (g_remove (lw_desk_get_path (desk, "one.lines/a.lipwright")));
  saved = lw_episode_load (lw_desk_get_path (desk, SAVED), NULL, NULL);
  batch = lw_episode_new_batch (saved, NULL, NULL);
  lw_batch_run (batch, NULL, NULL, NULL);
  summary = lw_batch_describe (batch);
  g_assert_cmpstr (summary, ==, "0 written, 1 up to date");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (drops); i++)
    lw_desk_add_test (drops[i].path, test_drop, &drops[i]);
  lw_desk_add_test ("/episode/folder-of-tracks", test_folder_of_tracks, NULL);
  lw_desk_add_test ("/episode/columns", test_columns, NULL);
  lw_desk_add_test ("/episode/problems", test_problems, NULL);
  lw_desk_add_test ("/episode/wrong-text-is-a-problem", test_wrong_text_is_a_problem, NULL);
  lw_desk_add_test ("/episode/problems-reopened", test_problems, SAVED);
  lw_desk_add_test ("/episode/history-outlives-clip", test_history_outlives_clip, NULL);
  lw_desk_add_test ("/episode/approval", test_approval, NULL);
  lw_desk_add_test ("/episode/shared-settings", test_shared_settings, NULL);
  lw_desk_add_test ("/episode/overrides", test_overrides, NULL);
  lw_desk_add_test ("/episode/looks", test_looks, NULL);
  lw_desk_add_test ("/episode/step-out-of-view", test_step_out_of_view, NULL);
  lw_desk_add_test ("/episode/id-respelled", test_id_respelled, NULL);
  lw_desk_add_test ("/episode/recorded-again", test_recorded_again, NULL);
  lw_desk_add_test ("/episode/fix-cannot-follow", test_fix_cannot_follow, NULL);
  lw_desk_add_test ("/open-episode/own-text-stays", test_own_text_stays, NULL);
  lw_desk_add_test ("/episode/new-take", test_new_take, NULL);
  lw_desk_add_test ("/episode/sheet-read-again", test_sheet_read_again, NULL);
  lw_desk_add_test ("/episode/save", test_save, NULL);
  lw_desk_add_test ("/episode/undone-to-saved", test_undone_to_saved, NULL);
  lw_desk_add_test ("/episode/recovered-line/same", test_recovered_line, NULL);
  lw_desk_add_test ("/episode/recovered-line/other", test_recovered_line, "theirs");
  lw_desk_add_test ("/episode/other-version/episode", test_other_version, SAVED);
  lw_desk_add_test ("/episode/other-version/line", test_other_version, "one.lines/a.lipwright");
  lw_desk_add_test ("/episode/crash/never-saved", test_crash, NULL);
  lw_desk_add_test ("/episode/crash/saved", test_crash, SAVED);
  lw_desk_add_test ("/episode/replaced-by-track", test_replaced_by_track, NULL);
  lw_desk_add_test ("/episode/export-all", test_export_all, NULL);
  lw_desk_add_test ("/episode/export-frames", test_export_frames, NULL);
  lw_desk_add_test ("/episode/export-cancelled", test_export_cancelled, NULL);
  lw_desk_add_test ("/episode/export-outlives-episode", test_export_outlives_episode, NULL);
  lw_desk_add_test ("/episode/data-folder/before", test_data_folder, NULL);
  lw_desk_add_test ("/episode/data-folder/after", test_data_folder, "after");

  return lw_desk_run_tests ();
}
