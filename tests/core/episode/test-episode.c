#include <glib/gstdio.h>
#include <sndfile.h>

#include "audio/lw-decode.h"
#include "edit/lw-cue-edit.h"
#include "edit/lw-voice-edit.h"
#include "episode/lw-episode-export.h"
#include "episode/lw-episode-file.h"
#include "episode/lw-episode-import.h"
#include "episode/lw-line-document.h"
#include "jobs/lw-export.h"
#include "lw-test.h"
#include "model/lw-cast.h"

#define SAID "Hello! I am Lipwright. Bring me a voice, and watch my lips move. Pretty fun, right?"

static const char *folder;

static const char *
path_of (const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_intern_string (path);
}

static void
write_bytes (const char *name, const char *data, gssize size)
{
  g_autofree char *parent = g_path_get_dirname (path_of (name));

  g_mkdir_with_parents (parent, 0777);
  g_assert_true (g_file_set_contents (path_of (name), data, size, NULL));
}

static GBytes *
read_bytes (const char *path)
{
  char *data;
  gsize size;

  g_assert_true (g_file_get_contents (path, &data, &size, NULL));
  return g_bytes_new_take (data, size);
}

static void
write_demo (const char *name)
{
  g_autoptr (GBytes) demo =
    read_bytes (g_test_get_filename (G_TEST_DIST, "..", "resources", "demo", "demo.ogg", NULL));

  write_bytes (name, g_bytes_get_data (demo, NULL), (gssize) g_bytes_get_size (demo));
}

static LwEpisode *
add_sheet (const LwEpisode *episode, const char *text, LwNotes *notes, GError **error)
{
  g_autoptr (LwEpisode) empty = lw_episode_new ();
  g_autoptr (LwSheet) sheet = NULL;

  write_bytes ("sheet.csv", text, -1);
  sheet = lw_sheet_open (path_of ("sheet.csv"), NULL, NULL, error);

  return sheet != NULL ? lw_episode_add_sheet (episode != NULL ? episode : empty, sheet, NULL,
                                               notes, NULL, error)
                       : NULL;
}

/* "id|sound|text|speaker" for each line, joined by "; ". */
static char *
describe (const LwEpisode *episode)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < episode->lines->len; i++)
    {
      const LwEpisodeLine *line = lw_episode_get_line (episode, i);

      g_string_append_printf (
        text, "%s%s|%s|%s|%s", i > 0 ? "; " : "", line->id,
        line->status != LW_LINE_MISSING ? line->sound + strlen (folder) + 1 : "!",
        line->text != NULL ? line->text : "", line->speaker != NULL ? line->speaker : "");
    }

  return g_string_free (text, FALSE);
}

typedef struct
{
  const char *name;
  const char *sounds; /* separated by spaces */
  const char *sheet;
  const char *result; /* a pattern for describe(), or for "error: MESSAGE" */
  const char *notes;
} SheetCase;

static const SheetCase sheet_cases[] = {
  { "plain", "a.wav", "id,sound,text,speaker\nx,a.wav,Hi,ANN\n", "x|a.wav|Hi|ANN", "" },
  { "as-a-spreadsheet-saves-it", "a.wav",
    "\xef\xbb\xbf"
    "Episode 3;;;\r\n;;;\r\nCHARACTER;Line ID;File;Dialogue\r\n;;;\r\n"
    "ANN;x;a.wav;\"Hi; \"\"you\"\"\r\nthere\"\r\n",
    "x|a.wav|Hi; \"you\"\nthere|ANN", "*Episode 3*" },
  { "line-is-the-text", "x.wav", "Key\tLine\nx\tHi, you\n", "x|x.wav|Hi, you|", "" },
  { "line-is-the-id", "1.wav", "Line,Text\n1,Hi\n", "1|1.wav|Hi|", "" },
  { "id-from-the-sound", "vo/a.ogg", "file,text\nvo\\a,Hi\n", "a|vo/a.ogg|Hi|", "" },
  { "another-machine", "vo/A.WAV", "id,sound\nx,C:\\Work\\a.wav\n", "x|vo/A.WAV||", "" },
  { "lost-zeros", "007.wav", "id,text\n7,Hi\n", "7|007.wav|Hi|", "" },
  { "better-suffix", "a.mp4 a.wav", "id,text\na,Hi\n", "a|a.wav|Hi|", "" },
  { "speakers-folder", "ann/a.wav bob/a.wav", "id,who\na,Bob\n", "a|bob/a.wav||Bob", "" },
  { "namesakes", "de/a.wav en/a.wav", "id,text\na,Hi\n", "a|!|Hi|", "several sounds*“a”*" },
  { "not-anothers-folder", "bob/a.wav", "id,sound\nx,ann/a.wav\n", "x|!||", "*missing: “x”*" },
  { "findings", "a.wav c.wav", "id,text\na,1\nb,2\nA,3\n,Scene two\n", "a|a.wav|1|; b|!|2|",
    "*left out: “Scene two”*missing: “b”*no row: “c.wav”*repeated*“A”*" },
  { "unquoted-comma", "", "id,text\na,Hi, you\n", "error: *sheet.csv:2: *more cells*", "" },
  { "unknown-headings", "", "foo,bar\n1,2\n", "error: *the headings are foo, bar", "" },
  { "no-rows", "", "id,text\n", "error: *no rows", "" },
};

static void
test_sheet (gconstpointer data)
{
  const SheetCase *row = data;
  g_auto (GStrv) sounds = g_strsplit (row->sounds, " ", -1);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwEpisode) episode = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *result = NULL;
  g_autofree char *said = NULL;

  folder = lw_test_make_folder ();
  for (char **sound = sounds; *sound != NULL; sound++)
    write_bytes (*sound, "sound", -1);

  episode = add_sheet (NULL, row->sheet, notes, &error);
  result = episode != NULL ? describe (episode) : g_strconcat ("error: ", error->message, NULL);
  said = lw_test_join_notes (notes);
  lw_test_assert_matches (result, row->result);
  lw_test_assert_matches (said, row->notes);
}

static void
test_sheet_or_capture (void)
{
  static const struct
  {
    const char *text;
    gboolean is_sheet;
  } rows[] = {
    { "Title\nID;Dialogue\na;Hi\n", TRUE },
    { "file,character\na.wav,ANN\n", TRUE },
    { "Timecode,BlendShapeCount,JawOpen\n00:00:00:00.000,61,0\n", FALSE },
    { "id,start,end,text\n1,0,1,Hi\n", FALSE },
    { "0.00\tX\n0.10\tA\n", FALSE },
  };

  folder = lw_test_make_folder ();
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      write_bytes ("a.csv", rows[i].text, -1);
      g_assert_cmpint (lw_sheet_is_likely (path_of ("a.csv")), ==, rows[i].is_sheet);
    }
}

static void
test_file_stems (void)
{
  static const char *const rows[][2] = {
    { "vo_01.b", "vo_01.b" },
    { "ann\\01", "ann/01" },
    { "../../x", "__/__/x" },
    { "/etc//x", "etc/x" },
    { ".hidden", "_hidden" },
    { "a:b?\n", "a_b__" },
    { "/", "_" },
    { "Con.x", "_Con.x" },
    { "été", "été" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *stem = lw_episode_dup_file_stem (rows[i][0]);

      g_assert_cmpstr (stem, ==, rows[i][1]);
    }
}

static void
test_folder (void)
{
  g_autoptr (LwEpisode) empty = lw_episode_new ();
  g_autoptr (LwEpisode) episode = NULL;
  g_autoptr (LwEpisode) again = NULL;
  g_autofree char *lines = NULL;

  folder = lw_test_make_folder ();
  write_bytes ("ann/1.wav", "sound", -1);
  write_bytes ("ann/1.txt", "Hello\n", -1);
  write_bytes ("bob/1.wav", "sound", -1);
  write_bytes ("bob/1.lipwright", "project", -1);

  episode = lw_episode_add_sounds (empty, (const char *const[]){ folder, NULL }, NULL, NULL, NULL);
  lines = describe (episode);
  g_assert_cmpstr (lines, ==, "ann/1|ann/1.wav|Hello|; bob/1|bob/1.wav||");
  g_assert_cmpint (lw_episode_get_line (episode, 1)->status, ==, LW_LINE_FIXED);
  g_assert_cmpstr (lw_episode_get_line (episode, 1)->project, ==, path_of ("bob/1.lipwright"));

  write_bytes ("ann/1.txt", "Goodbye\n", -1);
  again = lw_episode_read_again (episode, NULL, NULL, NULL);
  g_assert_cmpstr (lw_episode_get_line (again, 0)->text, ==, "Goodbye");
  g_assert_true (lw_episode_get_line (again, 1) == lw_episode_get_line (episode, 1));
}

static LwEpisodeLine *
edit_line (LwEpisode *episode, guint index)
{
  LwEpisodeLine *line = lw_episode_line_copy (lw_episode_get_line (episode, index));

  lw_episode_set_line (episode, index, line);
  return line;
}

static void
test_merge (void)
{
  g_autoptr (LwEpisode) episode = NULL;
  g_autoptr (LwEpisode) merged = NULL;
  g_autofree char *lines = NULL;

  folder = lw_test_make_folder ();
  write_bytes ("s.wav", "sound", -1);
  episode = add_sheet (NULL, "id,sound,text\na,s,1\nb,s,2\nc,s,3\nd,s,4\n", NULL, NULL);
  for (guint i = 0; i < 3; i++)
    edit_line (episode, i)->status = LW_LINE_APPROVED;

  merged = add_sheet (episode, "id,sound,text\ne,s,5\nb,s,two\na,s,1\n", NULL, NULL);
  lines = describe (merged);
  g_assert_cmpstr (lines, ==, "e|s.wav|5|; b|s.wav|two|; a|s.wav|1|; c|s.wav|3|");
  g_assert_cmpint (lw_episode_get_line (merged, 1)->status, ==, LW_LINE_WAITING);
  g_assert_true (lw_episode_get_line (merged, 2) == lw_episode_get_line (episode, 0));
}

static void
add_target (LwEpisode *episode, const char *id, const char *name)
{
  g_ptr_array_add (episode->targets,
                   lw_episode_target_new (lw_format_find_writer (id, NULL), NULL, path_of (name)));
}

static void
test_file (void)
{
  g_autoptr (LwCastMember) ann = lw_cast_member_new ("ANN");
  g_autoptr (LwDocument) edited = lw_document_new ();
  g_autoptr (LwEpisode) episode = NULL;
  g_autoptr (LwEpisode) copy = NULL;
  g_autoptr (LwDocument) applied = NULL;
  g_autoptr (GBytes) file = NULL;
  g_autofree char *project = NULL;

  folder = lw_test_make_folder ();
  write_bytes ("vo/a.wav", "sound", -1);
  episode =
    add_sheet (NULL, "Key,Line,Who,Mood\na,\"Say \"\"hi\"\"\",ANN,sad\nb,Bye\n", NULL, NULL);
  add_target (episode, "moho", "out");
  episode->cast = lw_cast_with_member (NULL, ann);
  g_assert_true (lw_settings_set (episode->recipe, "retarget", "arkit", NULL));
  g_assert_true (lw_settings_set (edited->recipe, "coarticulate", "false", NULL));
  edit_line (episode, 0)->confidence = 0.41;
  lw_episode_set_line (episode, 0,
                       lw_line_update (episode, lw_episode_get_line (episode, 0), edited));

  g_assert_true (lw_episode_save (episode, path_of ("e.lipwright-episode"), NULL));
  file = read_bytes (path_of ("e.lipwright-episode"));
  g_assert_null (strstr (g_bytes_get_data (file, NULL), folder));

  copy = lw_episode_load (path_of ("e.lipwright-episode"), NULL, NULL);
  for (guint i = 0; i < 2; i++)
    g_assert_true (
      lw_episode_line_equal (lw_episode_get_line (copy, i), lw_episode_get_line (episode, i)));
  g_assert_true (lw_cast_equal (copy->cast, episode->cast));
  g_assert_true (lw_settings_equal (copy->recipe, episode->recipe));
  g_assert_cmpstr (copy->columns[LW_COLUMN_TEXT], ==, "Line");
  g_assert_cmpstr (((LwEpisodeTarget *) copy->targets->pdata[0])->folder, ==, path_of ("out"));

  applied =
    lw_line_apply_settings (&(LwLineRequest){ copy, lw_episode_get_line (copy, 0), edited }, NULL);
  g_assert_true (lw_settings_equal (applied->recipe, edited->recipe));

  project = lw_episode_dup_project_path (path_of ("e.lipwright-episode"), "../a");
  g_assert_cmpstr (project, ==, path_of ("e.lines/__/a.lipwright"));
}

static void
test_bad_files (void)
{
  static const char *const rows[][2] = {
    { "2", "*version 2, from a newer*" },
    { "1,\"lines\":[{\"id\":\"a\"},{\"id\":\"A\"}]", "*lines[1]: the id “A” is empty or repeated" },
    { "1,\"lines\":[{\"id\":\"a\",\"status\":\"done\"}]", "*“done” is not a status" },
    { "1,\"targets\":[{\"format\":\"moho\"}]", "*targets[0]*folder*" },
  };

  folder = lw_test_make_folder ();
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autofree char *text =
        g_strconcat ("{\"format\":\"lipwright-episode\",\"version\":", rows[i][0], "}", NULL);
      g_autoptr (GError) error = NULL;

      write_bytes ("e", text, -1);
      g_assert_null (lw_episode_load (path_of ("e"), NULL, &error));
      lw_test_assert_matches (error->message, rows[i][1]);
    }
}

static void
test_expressions (void)
{
  static const struct
  {
    const char *text;
    double weight;
  } rows[] = { { "Happy", 1 },        { "happy:0.5", 0.5 },
               { "sad 25%", 0.25 },   { "sad (0,75)", 0.75 },
               { "happy 40 %", 0.4 }, { "neutral", 0 },
               { "sad 60", 0.6 },     { NULL, 0 } };
  g_autoptr (LwEpisode) episode = lw_episode_new ();
  g_autoptr (LwDocument) document = lw_document_new ();
  g_autoptr (LwNotes) notes = lw_notes_new ();

  /* Each takes the place of the one before. */
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (LwEpisodeLine) line = lw_episode_line_new ("a");
      g_autoptr (LwDocument) before = document;

      line->expression = g_strdup (rows[i].text);
      document = lw_line_apply_settings (&(LwLineRequest){ episode, line, before }, notes);
      g_assert_cmpuint (notes->len, ==, 0);
      g_assert_cmpuint (document->expression_stack->len, ==, rows[i].weight > 0);
      if (rows[i].weight > 0)
        g_assert_cmpfloat_with_epsilon (
          ((LwExpressionLayer *) document->expression_stack->pdata[0])->weight, rows[i].weight,
          1e-9);
    }
}

/* Loads the first line into @episode. */
static LwDocument *
load (LwEpisode *episode, const LwDocument *document, gboolean is_analysed)
{
  g_auto (LwLineResult) result = { 0 };
  g_autoptr (GError) error = NULL;

  lw_line_load (&result, &(LwLineRequest){ episode, lw_episode_get_line (episode, 0), document },
                NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpint (result.speech_result != NULL, ==, is_analysed);
  lw_episode_set_line (episode, 0, g_steal_pointer (&result.line));

  return g_steal_pointer (&result.document);
}

static void
save_project (LwEpisode *episode, const LwDocument *document)
{
  g_autoptr (LwSettings) settings = lw_settings_new (lw_format_project.write_options);
  const char *path = path_of ("a.lipwright");

  g_assert_true (lw_export (&(LwExport){ document, &lw_format_project, settings, path }, NULL, NULL,
                            NULL, NULL));
  edit_line (episode, 0)->project = g_strdup (path);
}

/* @document is nullable. */
static void
export_all (const LwEpisode *episode, const LwDocument *document, LwBatchState state)
{
  g_autoptr (GHashTable) documents = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (LwBatch) batch = NULL;

  g_hash_table_insert (documents, (gpointer) "a", (gpointer) document);
  batch = lw_episode_new_batch (episode, documents, NULL);
  lw_batch_run (batch, NULL, NULL, NULL);

  for (guint i = 0; i < batch->items->len; i++)
    {
      const LwBatchItem *item = batch->items->pdata[i];

      g_assert_cmpstr (item->error, ==, NULL);
      g_assert_cmpint (item->state, ==, state);
    }
}

static const char *const writers[] = {
  "moho", "rhubarb-json", "unity", "godot", "papagayo", "gltf"
};

static void
set_targets (LwEpisode *episode, const char *name)
{
  g_ptr_array_set_size (episode->targets, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    add_target (episode, writers[i], name);
}

static void
assert_same_outputs (const char *first, const char *second)
{
  g_autoptr (GDir) dir = g_dir_open (path_of (first), 0, NULL);
  const char *name;
  guint count = 0;

  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *one = g_build_filename (folder, first, name, NULL);
      g_autofree char *other = g_build_filename (folder, second, name, NULL);
      g_autoptr (GBytes) expected = *name != '.' ? read_bytes (one) : NULL;
      g_autoptr (GBytes) found = *name != '.' ? read_bytes (other) : NULL;

      count += expected != NULL;
      g_assert_true (expected == NULL || g_bytes_equal (expected, found));
    }

  g_assert_cmpuint (count, ==, G_N_ELEMENTS (writers));
}

static void
test_same_bytes (void)
{
  g_autoptr (LwEpisode) episode = NULL;
  g_autoptr (LwDocument) document = NULL;

  folder = lw_test_make_folder ();
  write_demo ("take.ogg");
  episode = add_sheet (NULL, "id\tsound\tspeaker\texpression\ttext\na\ttake\tANN\thappy 50%\t" SAID,
                       NULL, NULL);
  g_assert_true (lw_settings_set (episode->recipe, "gestures", "true", NULL));
  set_targets (episode, "fresh");
  export_all (episode, NULL, LW_BATCH_WRITTEN);
  export_all (episode, NULL, LW_BATCH_UP_TO_DATE);

  document = load (episode, NULL, TRUE);
  g_assert_cmpstr (((LwVoice *) document->voices->pdata[0])->name, ==, "ANN");
  export_all (episode, document, LW_BATCH_UP_TO_DATE);
  set_targets (episode, "memory");
  export_all (episode, document, LW_BATCH_WRITTEN);

  save_project (episode, document);
  export_all (episode, NULL, LW_BATCH_UP_TO_DATE);
  set_targets (episode, "saved");
  export_all (episode, NULL, LW_BATCH_WRITTEN);

  assert_same_outputs ("fresh", "memory");
  assert_same_outputs ("fresh", "saved");
}

static const char *
get_shape_at (const LwDocument *document, double time)
{
  const LwVoice *voice = document->voices->pdata[0];

  return lw_voice_get_cue (voice, lw_voice_find_cue (voice, time))->shape;
}

static void
test_life_of_a_line (void)
{
  g_autoptr (LwEpisode) episode = NULL;
  g_autoptr (LwDocument) analysed = NULL;
  g_autoptr (LwDocument) fixed = NULL;
  g_autoptr (LwDocument) renewed = NULL;
  g_autoptr (LwVoice) voice = NULL;
  const LwScriptItem *word;
  LwEpisodeLine *line;

  folder = lw_test_make_folder ();
  write_demo ("a.ogg");
  episode = add_sheet (NULL, "id\ttext\na\t" SAID, NULL, NULL);
  add_target (episode, "rhubarb-tsv", "out");
  g_assert_true (lw_line_is_stale (episode, lw_episode_get_line (episode, 0)));

  analysed = load (episode, NULL, TRUE);
  g_assert_cmpint (lw_episode_get_line (episode, 0)->status, ==, LW_LINE_ANALYSED);
  g_assert_cmpfloat (lw_episode_get_line (episode, 0)->confidence, >, 0.5);
  export_all (episode, analysed, LW_BATCH_WRITTEN);

  word = lw_voice_get_script_item (analysed->voices->pdata[0], LW_SCRIPT_WORDS, 0);
  voice = lw_voice_overwrite (analysed->voices->pdata[0],
                              &(LwCue){ word->start, word->end, g_intern_string ("F") }, 1);
  fixed = lw_document_with_voice (analysed, 0, voice);
  lw_episode_set_line (episode, 0,
                       lw_line_update (episode, lw_episode_get_line (episode, 0), fixed));
  g_assert_cmpint (lw_episode_get_line (episode, 0)->status, ==, LW_LINE_FIXED);
  export_all (episode, fixed, LW_BATCH_WRITTEN);
  save_project (episode, fixed);
  export_all (episode, NULL, LW_BATCH_UP_TO_DATE);

  /* The same bytes with a new date, as after a checkout. */
  write_demo ("a.ogg");
  edit_line (episode, 0)->status = LW_LINE_APPROVED;
  g_assert_false (lw_line_is_stale (episode, lw_episode_get_line (episode, 0)));
  lw_document_unref (load (episode, NULL, FALSE));
  g_assert_cmpint (lw_episode_get_line (episode, 0)->status, ==, LW_LINE_APPROVED);

  line = edit_line (episode, 0);
  line->text[strlen (line->text) - strlen ("right?")] = 'n';
  g_assert_true (lw_line_is_stale (episode, line));
  renewed = load (episode, NULL, TRUE);
  g_assert_cmpint (lw_episode_get_line (episode, 0)->status, ==, LW_LINE_FIXED);
  g_assert_cmpstr (get_shape_at (renewed, (word->start + word->end) / 2), ==, "F");
  lw_test_assert_matches (((LwVoice *) renewed->voices->pdata[0])->text, "*night?*");
}

/* The demo, after a second of silence. */
static void
write_later_take (const char *name)
{
  g_autoptr (LwSound) demo = lw_sound_load (path_of ("a.ogg"), NULL, NULL);
  g_autofree short *silence = g_new0 (short, demo->rate);
  SF_INFO info = { .samplerate = demo->rate,
                   .channels = 1,
                   .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16 };
  SNDFILE *file = sf_open (path_of (name), SFM_WRITE, &info);

  sf_write_short (file, silence, demo->rate);
  sf_write_short (file, demo->samples, (sf_count_t) demo->n_samples);
  g_assert_cmpint (sf_close (file), ==, 0);
}

static void
test_recorded_again (void)
{
  g_autoptr (LwEpisode) first = NULL;
  g_autoptr (LwEpisode) second = NULL;
  g_autoptr (LwDocument) analysed = NULL;
  g_autoptr (LwDocument) fixed = NULL;
  g_autoptr (LwDocument) renewed = NULL;
  g_autoptr (LwVoice) voice = NULL;
  const LwScriptItem *word;
  double middle;

  folder = lw_test_make_folder ();
  write_demo ("a.ogg");
  write_later_take ("b.wav");
  first = add_sheet (NULL, "id\tsound\tspeaker\ttext\na\ta.ogg\tANN\t" SAID, NULL, NULL);
  analysed = load (first, NULL, TRUE);

  word = lw_voice_get_script_item (analysed->voices->pdata[0], LW_SCRIPT_WORDS, 5);
  middle = (word->start + word->end) / 2;
  g_assert_cmpstr (get_shape_at (analysed, middle), !=, "G");
  voice = lw_voice_overwrite (analysed->voices->pdata[0],
                              &(LwCue){ word->start, word->end, g_intern_string ("G") }, 1);
  fixed = lw_document_with_voice (analysed, 0, voice);
  save_project (first, fixed);
  edit_line (first, 0)->status = LW_LINE_APPROVED;

  second = add_sheet (first, "id\tsound\tspeaker\ttext\na\tb.wav\tANN\t" SAID, NULL, NULL);
  renewed = load (second, NULL, TRUE);
  g_assert_cmpint (lw_episode_get_line (second, 0)->status, ==, LW_LINE_FIXED);
  g_assert_cmpstr (renewed->sound_path, ==, path_of ("b.wav"));
  g_assert_cmpfloat_with_epsilon (renewed->duration, analysed->duration + 1, 0.02);
  g_assert_cmpstr (get_shape_at (renewed, middle + 1), ==, "G");
  g_assert_cmpstr (get_shape_at (renewed, middle), !=, "G");
}

/* A line that waits for a new analysis is still a fixed one. */
static void
test_work_outlasts_its_row (void)
{
  g_autoptr (LwEpisode) first = NULL;
  g_autoptr (LwEpisode) second = NULL;
  g_autoptr (LwEpisode) third = NULL;

  folder = lw_test_make_folder ();
  write_demo ("a.ogg");
  write_bytes ("a.lipwright", "", 0);
  first = add_sheet (NULL, "id,text\na,Hello", NULL, NULL);
  second = add_sheet (first, "id,text\na,Hullo", NULL, NULL);
  third = add_sheet (second, "id,text\nb,Hullo", NULL, NULL);
  g_assert_cmpint (lw_episode_find_line (third, "a"), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  /* The user's own expressions could take the place of the built-in ones. */
  g_setenv ("XDG_DATA_HOME", "/nonexistent", TRUE);
  g_setenv ("XDG_CONFIG_HOME", "/nonexistent", TRUE);
  g_setenv ("HOME", "/nonexistent", TRUE);

  lw_test_add_table ("/episode/sheet", sheet_cases, test_sheet);
  g_test_add_func ("/episode/sheet-or-capture", test_sheet_or_capture);
  g_test_add_func ("/episode/file-stems", test_file_stems);
  g_test_add_func ("/episode/folder", test_folder);
  g_test_add_func ("/episode/merge", test_merge);
  g_test_add_func ("/episode/file", test_file);
  g_test_add_func ("/episode/bad-files", test_bad_files);
  g_test_add_func ("/episode/expressions", test_expressions);
  g_test_add_func ("/episode/same-bytes", test_same_bytes);
  g_test_add_func ("/episode/life-of-a-line", test_life_of_a_line);
  g_test_add_func ("/episode/recorded-again", test_recorded_again);
  g_test_add_func ("/episode/work-outlasts-its-row", test_work_outlasts_its_row);

  return g_test_run ();
}
