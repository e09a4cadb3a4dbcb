/* A project holds a document exactly. */

#include <glib/gstdio.h>
#include <unistd.h>

#include "io/lw-path.h"
#include "jobs/lw-export.h"
#include "jobs/lw-source.h"
#include "lw-test.h"
#include "model/lw-limits.h"

/* Longer samples only repeat what the short ones show, slowly. */
#define MAX_SAMPLE_BYTES 40000
#define MAX_SAMPLE_SECONDS 10

/* Returns the file's bytes, or %NULL if the writer refuses. */
static GBytes *export(const LwDocument *document, const LwFormat *format, const char *path)
{
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return format->write != NULL
             && lw_export (&(LwExport){ document, format, settings, path }, NULL, NULL, NULL, NULL)
           ? g_file_load_bytes (file, NULL, NULL, NULL)
           : NULL;
}

static LwDocument *
open_project (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LwSource) source = lw_source_read (path, NULL, NULL, &error);

  g_assert_no_error (error);
  g_assert_true (source->format == &lw_format_project);

  return lw_document_ref (source->document);
}

/* Also shows that saving what was opened changes no byte. */
static LwDocument *
save_and_open (const LwDocument *document, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "work.lipwright", NULL);
  g_autoptr (GBytes) first = export(document, &lw_format_project, path);
  LwDocument *copy = open_project (path);
  g_autoptr (GBytes) second = export(copy, &lw_format_project, path);

  g_assert_true (g_bytes_equal (first, second));
  return copy;
}

static void
assert_same_exports (const LwDocument *first, const LwDocument *second, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "clip", NULL);

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      g_autoptr (GBytes) expected = NULL;
      g_autoptr (GBytes) found = NULL;

      /* Pictures are made of the same bakes, and take far longer. */
      if ((*format)->group == LW_FORMAT_PICTURES)
        continue;

      expected = export(first, *format, path);

      /* Replacing a file would wait for the disk. */
      g_unlink (path);
      found = export(second, *format, path);
      g_unlink (path);
      if (expected != NULL && found != NULL ? !g_bytes_equal (expected, found) : expected != found)
        g_test_fail_printf ("%s differs as %s", first->path, (*format)->id);
    }
}

/* Returns how many files in and below @path could be imported. */
static guint
check_tree (const char *path, const char *scratch)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  g_autoptr (LwSource) source = NULL;
  g_autoptr (LwDocument) copy = NULL;
  const char *name;
  guint count = 0;
  goffset size;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      count += check_tree (child, scratch);
    }

  if (lw_input_check_path (path, &size, NULL) && (size <= MAX_SAMPLE_BYTES || g_test_thorough ()))
    source = lw_source_read (path, NULL, NULL, NULL);
  if (source == NULL)
    return count;

  copy = save_and_open (source->document, scratch);
  if (copy->duration <= MAX_SAMPLE_SECONDS || g_test_thorough ())
    assert_same_exports (source->document, copy, scratch);

  return 1;
}

static void
test_own_files (void)
{
  g_assert_cmpuint (
    check_tree (g_test_get_filename (G_TEST_DIST, "data", NULL), lw_test_make_folder ()), >=, 19);
}

static void
test_real_files (void)
{
  const char *shared = g_getenv ("LIPWRIGHT_SHARED");
  g_autofree char *samples = shared != NULL ? g_build_filename (shared, "samples", NULL) : NULL;

  if (samples == NULL || !g_file_test (samples, G_FILE_TEST_IS_DIR))
    g_test_skip ("LIPWRIGHT_SHARED does not name the folder of real samples");
  else
    g_assert_cmpuint (check_tree (samples, lw_test_make_folder ()), >, 0);
}

static const char *
get_version_1 (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "data", "project", name, NULL);
}

static void
assert_beside_version_1 (const char *path, const char *name)
{
  g_autofree char *expected = g_canonicalize_filename (get_version_1 (name), NULL);

  g_assert_cmpstr (path, ==, expected);
}

static void
assert_version_1_expressions (const LwDocument *document)
{
  const LwExpressionLayer *row = document->expression_stack->pdata[0];
  const LwExpressionLayer *clip = document->expression_clips->pdata[0];

  g_assert_cmpfloat (document->expression.of[LW_ARKIT_JAW_OPEN], ==, 0.125);
  g_assert_cmpstr (row->asset, ==, "moods/smile.json");
  g_assert_cmpfloat (row->weight, ==, 0.5);
  g_assert_cmpfloat (row->units.of[LW_ARKIT_MOUTH_SMILE_LEFT], ==, 0.5);
  g_assert_cmpstr (clip->label, ==, "Worry");
  g_assert_cmpfloat (clip->units.of[LW_ARKIT_BROW_INNER_UP], ==, 1);
  g_assert_cmpfloat (lw_expression_clip_get_strength (clip, 0.3125), ==, 0.375);
  g_assert_cmpfloat (lw_expression_clip_get_strength (clip, 0.875), ==, 0.375);
}

/* Every later release must pass this with the file as it is. */
static void
test_version_1 (void)
{
  g_autoptr (LwDocument) document = open_project (get_version_1 ("version-1.lipwright"));
  g_autofree char *content = lw_test_describe (document);
  const LwVoice *voice = document->voices->pdata[0];
  const LwScriptItem *word = lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, 1);
  const LwEvent *event = document->events->pdata[0];
  LwChannel **channels = (LwChannel **) document->channels->pdata;

  lw_test_assert_matches (
    content,
    "0:rest 0.125:MBP 0.25:AI 0.5:FV 0.625:E 0.75:rest 0.875:O 1:rest /1.25; 0:rest /1.25; "
    "jawOpen 0:0 0.04:0.25 0.08:0.75 0.12:0.5; mouthSmile_L *; earWiggle *; "
    "aa 0:0 0.1:1 0.5:0; PP 0.3:0 0.5:1; headYaw 0:-4.5 0.5:12");
  assert_version_1_expressions (document);
  g_assert_cmpint (document->rate.numerator, ==, 30000);
  g_assert_cmpint (document->rate.denominator, ==, 1001);
  g_assert_cmpfloat (document->timecode, ==, 36000.1);
  g_assert_true (document->counts_frames);
  g_assert_cmpstr (lw_document_get_origin_format (document), ==, "papagayo");

  g_assert_cmpstr (document->sound_name, ==, "café.wav");
  g_assert_cmpfloat (document->sound_offset, ==, -1.0 / 30);
  assert_beside_version_1 (document->sound_path, "sound/café.wav");
  assert_beside_version_1 (document->mouths_path, "../mouths");

  g_assert_cmpint (voice->vocabulary, ==, LW_VOCABULARY_PRESTON_BLAIR);
  g_assert_cmpstr (g_hash_table_lookup (voice->spellings, g_intern_string ("AI")), ==, "ai");
  g_assert_cmpstr (word->text, ==, "café");
  g_assert_cmpstr (lw_voice_get_script_item (voice, LW_SCRIPT_PHONEMES, word->first_child)->text,
                   ==, "ai");

  g_assert_true (channels[0]->time_bytes == channels[1]->time_bytes);
  g_assert_cmpint (channels[0]->keying, ==, LW_KEYS_SAMPLED);
  g_assert_cmpint (channels[document->channels->len - 1]->kind, ==, LW_CHANNEL_DEGREES);
  g_assert_cmpstr (((LwChannel *) document->neutral->pdata[0])->name, ==, "jawOpen");

  g_assert_cmpstr (event->name, ==, "nod");
  g_assert_cmpstr (event->payload, ==, "{\"strength\": 0.1}");
  g_assert_cmpfloat (event->blend_in, ==, 1e-5);
  g_assert_nonnull (lw_document_get_kept (document, LW_KEPT_VARIANTS));

  g_assert_cmpstr (lw_settings_get (document->recipe, "retarget"), ==, "arkit");
  g_assert_true (lw_settings_is_set (document->recipe, "intensity"));
  g_assert_false (lw_settings_is_set (document->recipe, "gestures"));
  assert_beside_version_1 (
    lw_settings_get (g_hash_table_lookup (document->exports, "spine"), "skeleton"),
    "../engines/puppet.json");
}

static void
assert_version_1_marks (const LwVoice *voice)
{
  static const LwRange locks[] = { { 0, 0.125 }, { 0.75, 1 } };
  static const LwRange doubts[] = { { 0.25, 0.5 } };

  g_assert_cmpmem (voice->locks->data, voice->locks->len * sizeof (LwRange), locks, sizeof locks);
  g_assert_cmpmem (voice->doubts->data, voice->doubts->len * sizeof (LwRange), doubts,
                   sizeof doubts);

  g_assert_cmpstr (lw_voice_get_script_item (voice, LW_SCRIPT_PHRASES, 0)->tags, ==, "[\"calm\"]");
  g_assert_cmpstr (lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, 0)->tags, ==,
                   "[\"loud\", \"slow\"]");
  g_assert_cmpstr (lw_voice_get_script_item (voice, LW_SCRIPT_PHONEMES, 0)->tags, ==, "[]");
}

/* What the first file has no use for. It too must stay as it is. */
static void
test_version_1_more (void)
{
  g_autoptr (LwDocument) document = open_project (get_version_1 ("version-1-more.lipwright"));
  g_autofree char *content = lw_test_describe (document);
  const LwVoice *voice = document->voices->pdata[0];
  const LwEvent *event = document->events->pdata[0];
  LwChannel **channels = (LwChannel **) document->channels->pdata;

  g_assert_cmpstr (
    content, ==,
    "0:X 0.125:A 0.25:D 0.75:X /1; HeadYaw 0:0.25 0.5:-0.5; head.position.x 0:1.5 0.5:2; "
    "costume 0:3 0.5:7");
  g_assert_true (document->is_pose);
  assert_beside_version_1 (document->mouths_path, "caf\xe9 100%");
  assert_beside_version_1 (lw_settings_get (document->recipe, "retarget"), "rigs/own.json");

  g_assert_cmpint (voice->vocabulary, ==, LW_VOCABULARY_RHUBARB);
  g_assert_cmpstr (voice->rest, ==, "X");
  assert_version_1_marks (voice);

  g_assert_cmpint (channels[0]->kind, ==, LW_CHANNEL_RADIANS);
  g_assert_cmpint (channels[1]->kind, ==, LW_CHANNEL_POSE);
  g_assert_cmpint (channels[1]->keying, ==, LW_KEYS_LINEAR);
  g_assert_cmpint (channels[2]->kind, ==, LW_CHANNEL_NUMBER);
  g_assert_cmpint (channels[2]->keying, ==, LW_KEYS_STEPPED);

  g_assert_cmpfloat (event->blend_out, ==, 0.125);
  g_assert_cmpstr (event->channel, ==, "arms");

  g_assert_cmpstr (lw_document_get_kept (document, "bsf.before"), ==, "caf\xe9");
  g_assert_cmpstr (lw_document_get_kept (document, "bsf.after"), ==, "end");
  g_assert_cmpstr (lw_document_get_kept (document, "bsf.offset"), ==, "42");
  g_assert_cmpstr (lw_document_get_kept (document, "papagayo.first-frame"), ==, "1");
}

static void
test_every_truncation (void)
{
  g_autoptr (GMappedFile) file =
    g_mapped_file_new (get_version_1 ("version-1.lipwright"), FALSE, NULL);

  for (gsize length = 0; length < g_mapped_file_get_length (file); length += 7)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (LwDocument) document = lw_test_try_read (
        "cut", (LwSpan){ g_mapped_file_get_contents (file), length }, NULL, NULL, &error);

      g_assert_null (document);
      g_assert_error (error, LW_ERROR, LW_ERROR_SYNTAX);
    }
}

static void
test_six_hours_of_cues (void)
{
  g_autoptr (LwDocument) document = lw_document_new ();
  g_autoptr (LwDocument) copy = NULL;
  LwVoice *voice = lw_voice_new ("Long", "X");
  const LwVoice *opened;

  document->rate = LW_RATE (24);
  for (int frame = 0; frame < 24 * LW_MAX_SECONDS; frame++)
    lw_voice_add_event (voice, frame / 24.0, frame % 2 ? "A" : "D");
  lw_voice_finish (voice, LW_VOCABULARY_RHUBARB, LW_MAX_SECONDS);
  lw_document_add_voice (document, voice);

  copy = save_and_open (document, lw_test_make_folder ());
  opened = copy->voices->pdata[0];
  g_assert_cmpmem (opened->cues->data, opened->cues->len * sizeof (LwCue), voice->cues->data,
                   voice->cues->len * sizeof (LwCue));
}

static void
test_bytes_that_are_not_utf8 (void)
{
  g_autoptr (LwDocument) document = lw_document_new ();
  g_autoptr (LwDocument) copy = NULL;

  document->rate = LW_RATE (24);
  document->sound_path = g_strdup ("/nowhere/caf\xe9 %41\\.wav");
  lw_document_keep (document, "bsf.before", "caf\xe9^");

  copy = save_and_open (document, lw_test_make_folder ());
  g_assert_cmpstr (copy->sound_path, ==, document->sound_path);
  g_assert_cmpstr (lw_document_get_kept (copy, "bsf.before"), ==, "caf\xe9^");
}

typedef struct
{
  const char *name;
  const char *saved_as;
  const char *sound;
  const char *written;
} LinkCase;

static const LinkCase link_cases[] = {
  { "through-link", "link/p.lipwright", "audio/s.wav", "../../audio/s.wav" },
  { "by-real-path", "deep/scene/p.lipwright", "audio/s.wav", "../../audio/s.wav" },
  { "through-file-link", "latest.lipwright", "audio/s.wav", "../../audio/s.wav" },
  { "beside", "link/p.lipwright", "link/s.wav", "./s.wav" },
  { "only-sound-through-link", "deep/scene/p.lipwright", "link/s.wav", "./s.wav" },
  { "link-that-leads-out", "link/p.lipwright", "link/sounds/s.wav", "./sounds/s.wav" },
};

static void
make_link (const char *root, const char *name, const char *target)
{
  g_autofree char *path = g_build_filename (root, name, NULL);

  g_assert_no_errno (symlink (target, path));
}

static const char *
make_linked_folders (void)
{
  static const char *const folders[] = { "audio", "deep/scene" };
  const char *root = lw_test_make_folder ();

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *folder = g_build_filename (root, folders[i], NULL);
      g_autofree char *sound = g_build_filename (folder, "s.wav", NULL);

      g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
      g_assert_true (g_file_set_contents (sound, "", 0, NULL));
    }

  make_link (root, "link", "deep/scene");
  make_link (root, "latest.lipwright", "link/p.lipwright");
  make_link (root, "deep/scene/sounds", "../../audio");

  return root;
}

static GBytes *
save_with_sound (const char *root, const char *name, const char *sound)
{
  g_autoptr (LwDocument) document =
    lw_test_read ("line.tsv", "0.00\tX\n0.50\tD\n1.00\tX\n", NULL, NULL);
  g_autofree char *path = g_build_filename (root, name, NULL);

  document->sound_path = g_build_filename (root, sound, NULL);
  return export(document, &lw_format_project, path);
}

static void
assert_finds_sound (const char *root, const char *name, const char *sound)
{
  g_autofree char *path = g_build_filename (root, name, NULL);
  g_autofree char *wanted = g_build_filename (root, sound, NULL);
  g_autoptr (LwDocument) document = open_project (path);

  g_assert_true (lw_path_is_same_file (document->sound_path, wanted));
}

static void
test_links (gconstpointer data)
{
  const LinkCase *row = data;
  const char *root = make_linked_folders ();
  g_autoptr (GBytes) bytes = save_with_sound (root, row->saved_as, row->sound);
  g_autofree char *pattern = g_strdup_printf ("*\"%s\"*", row->written);

  lw_test_assert_matches (g_bytes_get_data (bytes, NULL), pattern);
  assert_finds_sound (root, "deep/scene/p.lipwright", row->sound);
  assert_finds_sound (root, "link/p.lipwright", row->sound);
  assert_finds_sound (root, "latest.lipwright", row->sound);
}

/* One saved in "deep" counts from the same depth as the link. Saving it again mends it. */
static void
test_paths_that_count_from_a_link (void)
{
  const char *root = make_linked_folders ();
  g_autoptr (GBytes) bytes = save_with_sound (root, "deep/p.lipwright", "audio/s.wav");
  g_autofree char *path = g_build_filename (root, "link/p.lipwright", NULL);
  g_autoptr (LwDocument) document = NULL;

  g_assert_true (g_file_set_contents (path, g_bytes_get_data (bytes, NULL),
                                      (gssize) g_bytes_get_size (bytes), NULL));
  assert_finds_sound (root, "link/p.lipwright", "audio/s.wav");

  document = open_project (path);
  g_bytes_unref (export(document, &lw_format_project, path));
  assert_finds_sound (root, "deep/scene/p.lipwright", "audio/s.wav");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/project/version-1", test_version_1);
  g_test_add_func ("/project/version-1-more", test_version_1_more);
  g_test_add_func ("/project/own-files", test_own_files);
  g_test_add_func ("/project/real-files", test_real_files);
  g_test_add_func ("/project/every-truncation", test_every_truncation);
  g_test_add_func ("/project/six-hours-of-cues", test_six_hours_of_cues);
  g_test_add_func ("/project/bytes-that-are-not-utf8", test_bytes_that_are_not_utf8);
  lw_test_add_table ("/project/links", link_cases, test_links);
  g_test_add_func ("/project/paths-that-count-from-a-link", test_paths_that_count_from_a_link);

  return g_test_run ();
}
