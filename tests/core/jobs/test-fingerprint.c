#include "jobs/lw-fingerprint.h"
#include "jobs/lw-open.h"
#include "lw-test.h"

typedef struct
{
  const char *name;
  gint64 began;      /* the time that is given for the first reading */
  const char *extra; /* of the second export; the first has "" */
  gboolean matches;
} Case;

static const Case cases[] = {
  { "unchanged", G_MAXINT64, "", TRUE },
  { "edited", G_MAXINT64, "one cue moved", FALSE },
  { "input-changed-meanwhile", 0, "", FALSE },
};

static void
test_second_export (gconstpointer data)
{
  const Case *row = data;
  const char *folder = lw_test_make_folder ();
  const LwFormat *format = lw_format_find_writer ("moho", NULL);
  g_autofree char *input = g_build_filename (folder, "line.tsv", NULL);
  g_autofree char *output = g_build_filename (folder, "line.dat", NULL);
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  g_autoptr (LwSource) source = NULL;
  g_autoptr (LwFingerprint) fingerprint = NULL;
  LwExport export;

  g_assert_true (g_file_set_contents (input, "0.00\tX\n0.50\tD\n1.00\tX\n", -1, NULL));
  source = lw_source_read (input, NULL, NULL, NULL);
  export = (LwExport){ source->document, format, settings, output };

  fingerprint = lw_fingerprint_new (&export, "");
  g_assert_false (lw_fingerprint_matches (fingerprint, NULL));
  g_assert_true (lw_export (&export, NULL, NULL, NULL, NULL));
  lw_fingerprint_save (fingerprint, "", NULL, row->began);
  lw_fingerprint_free (fingerprint);

  fingerprint = lw_fingerprint_new (&export, row->extra);
  g_assert_cmpint (lw_fingerprint_matches (fingerprint, NULL), ==, row->matches);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_test_add_table ("/fingerprint", cases, test_second_export);

  return g_test_run ();
}
