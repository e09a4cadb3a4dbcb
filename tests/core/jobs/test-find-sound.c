#include <glib/gstdio.h>

#include "jobs/lw-find-sound.h"
#include "lw-test.h"

typedef struct
{
  const char *name;
  const char *track;
  const char *named;
  const char *files[4];
  const char *found;
} Case;

static const Case cases[] = {
  { "named-path-first", "a.pgo", "sub/b.wav", { "sub/b.wav", "b.wav", "a.wav" }, "sub/b.wav" },
  { "backslashes", "a.pgo", "sub\\b.wav", { "sub/b.wav" }, "sub/b.wav" },
  { "another-machine", "a.pgo", "D:\\takes\\b.wav", { "b.wav", "a.wav" }, "b.wav" },
  { "web-address", "a.bsf", "https://example.org/b.wav", { "b.wav" }, "b.wav" },
  { "own-stem", "a.pgo", "gone.wav", { "a.ogg" }, "a.ogg" },
  { "upper-case", "a.tsv", NULL, { "a.WAV" }, "a.WAV" },
  { "double-suffix", "a.cues.json", NULL, { "a.flac" }, "a.flac" },
  { "calibrated-take", "take_cal.csv", NULL, { "take.mov" }, "take.mov" },
  { "sound-before-video", "take_raw.csv", NULL, { "take.mov", "take.wav" }, "take.wav" },
  { "number-is-no-suffix", "line.2.tsv", NULL, { "line.wav" }, NULL },
  { "named-file-is-no-sound", "a.pgo", "notes.txt", { "notes.txt" }, NULL },
};

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  const char *folder = lw_test_make_folder ();
  g_autofree char *sub = g_build_filename (folder, "sub", NULL);
  g_autofree char *track = g_build_filename (folder, row->track, NULL);
  g_autoptr (LwFolderIndex) index = lw_folder_index_new ();
  g_autofree char *found = NULL;
  g_autofree char *indexed = NULL;

  g_assert_no_errno (g_mkdir_with_parents (sub, 0700));
  for (const char *const *file = row->files; *file != NULL; file++)
    {
      g_autofree char *path = g_build_filename (folder, *file, NULL);

      g_assert_true (g_file_set_contents (path, "some bytes", -1, NULL));
    }

  found = lw_find_sound (track, row->named);
  g_assert_cmpstr (found != NULL ? found + strlen (folder) + 1 : NULL, ==, row->found);

  indexed = lw_find_sound_in (index, track, row->named);
  g_assert_cmpstr (indexed, ==, found);
}

static void
test_length (void)
{
  g_autoptr (LwDocument) document = lw_test_read ("a.tsv", "0.0\tD\n10.0\tX\n", NULL, NULL);
  g_autoptr (LwNotes) notes = lw_notes_new ();

  lw_note_sound_length (document, 10.4, notes);
  lw_note_sound_length (document, -1, notes);
  g_assert_cmpuint (notes->len, ==, 0);

  lw_note_sound_length (document, 8, notes);
  g_assert_cmpuint (notes->len, ==, 1);
  lw_test_assert_matches (lw_notes_get (notes, 0)->text, "*10.00 s but its sound 8.00 s*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/find-sound", cases, test_case);
  g_test_add_func ("/find-sound/length", test_length);

  return g_test_run ();
}
