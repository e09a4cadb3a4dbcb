#include "lw-test.h"

#include <glib/gstdio.h>

#include "bake/lw-bake.h"
#include "io/lw-number.h"
#include "jobs/lw-export.h"

void
lw_test_add_rows (
  const char *prefix, gconstpointer rows, gsize n_rows, gsize row_size, GTestDataFunc func)
{
  for (gsize i = 0; i < n_rows; i++)
    {
      gconstpointer row = (const char *) rows + i * row_size;
      g_autofree char *path = g_strconcat (prefix, "/", *(const char *const *) row, NULL);

      g_test_add_data_func (path, row, func);
    }
}

void
lw_test_assert_matches (const char *text, const char *pattern)
{
  if (!g_pattern_match_simple (pattern, text))
    g_test_fail_printf ("“%s” does not match “%s”", text, pattern);
}

/* Takes @path. */
static void
remove_tree (gpointer path)
{
  g_autoptr (GDir) folder =
    g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    remove_tree (g_build_filename (path, name, NULL));

  g_assert_no_errno (g_remove (path));
  g_free (path);
}

const char *
lw_test_make_folder (void)
{
  char *folder = g_dir_make_tmp ("lipwright-XXXXXX", NULL);

  g_assert_nonnull (folder);
  g_test_queue_destroy (remove_tree, folder);

  return folder;
}

/* @size is nullable. */
static char *
load (const char *path, gsize *size)
{
  g_autoptr (GError) error = NULL;
  char *text;

  g_file_get_contents (path, &text, size, &error);
  g_assert_no_error (error);

  return text;
}

char *
lw_test_load (const char *name)
{
  return load (g_test_get_filename (G_TEST_DIST, "data", name, NULL), NULL);
}

GBytes *
lw_test_load_bytes (const char *name)
{
  gsize size;
  char *data = load (g_test_get_filename (G_TEST_DIST, "data", name, NULL), &size);

  return g_bytes_new_take (data, size);
}

/* Gives each option to @settings if that has it, and otherwise to @others. */
static void
assign (const char *options, LwSettings *settings, LwSettings *others)
{
  g_auto (GStrv) assignments = g_strsplit (options != NULL ? options : "", " ", -1);

  for (char **each = assignments; *each != NULL; each++)
    g_assert_true (lw_settings_assign (settings, *each, NULL)
                   || (others != NULL && lw_settings_assign (others, *each, NULL)));
}

LwDocument *
lw_test_try_read (
  const char *name, LwSpan text, const char *options, LwNotes *notes, GError **error)
{
  g_autoptr (LwInput) input = lw_input_new (name, text.data, text.length, NULL, error);
  const LwFormat *format = input != NULL ? lw_format_sniff (input) : NULL;
  LwDocument *document = NULL;

  if (format != NULL)
    {
      g_autoptr (LwSettings) settings = lw_format_new_read_settings (format);

      assign (options, settings, NULL);
      document = lw_format_read (format, input, settings);
      lw_notes_extend (notes, input->notes, NULL);
    }

  if (input != NULL)
    lw_input_finish (input, error);
  return document;
}

LwDocument *
lw_test_read (const char *name, const char *text, const char *options, LwNotes *notes)
{
  g_autoptr (GError) error = NULL;
  LwDocument *document = lw_test_try_read (name, lw_span (text), options, notes, &error);

  g_assert_no_error (error);
  return document;
}

LwTrack *
lw_test_preview (const LwDocument *document,
                 const char *rig,
                 const LwRange *range,
                 const LwSound *sound)
{
  LwWriterNeeds needs = { .only_rig = rig, .keeps_clip_time = TRUE, .is_preview = TRUE };
  g_autoptr (GError) error = NULL;
  g_autoptr (LwPlan) plan =
    lw_plan_new (document, &needs, &(LwPlanAssets){ sound }, NULL, NULL, &error);

  g_assert_no_error (error);
  return lw_bake (plan, range, NULL, NULL, NULL);
}

LwTrack *
lw_test_bake_and_cut (const LwDocument *document,
                      const char *rig,
                      const LwSound *sound,
                      LwNotes *notes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LwPlan) plan = lw_plan_new (document, &(LwWriterNeeds){ .only_rig = rig },
                                         &(LwPlanAssets){ sound }, notes, NULL, &error);

  g_assert_no_error (error);
  return lw_bake_and_cut (plan, notes, NULL, NULL);
}

static char *
try_write (const LwDocument *document,
           const char *id,
           const char *options,
           gsize *size,
           LwNotes *notes,
           GError **error)
{
  const LwFormat *format = lw_format_find_writer (id, NULL);
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  g_autoptr (LwDocument) copy = lw_document_copy (document);
  g_autofree char *folder = g_dir_make_tmp ("lipwright-XXXXXX", NULL);
  g_autofree char *path = g_strconcat (folder, "/clip", format->suffixes[0], NULL);
  char *text = NULL;

  assign (options, settings, copy->recipe);
  if (lw_export (&(LwExport){ copy, format, settings, path }, NULL, notes, NULL, error))
    {
      text = load (path, size);
      g_unlink (path);
    }

  /* This also shows that nothing was left behind. */
  g_assert_no_errno (g_rmdir (folder));
  return text;
}

char *
lw_test_try_write (
  const LwDocument *document, const char *id, const char *options, LwNotes *notes, GError **error)
{
  return try_write (document, id, options, NULL, notes, error);
}

LwDocument *
lw_test_pass_through (const LwDocument *document, const char *id, const char *options)
{
  g_autoptr (GError) error = NULL;
  gsize size = 0;
  g_autofree char *data = try_write (document, id, options, &size, NULL, &error);
  LwDocument *copy;

  g_assert_no_error (error);
  copy = lw_test_try_read ("clip", (LwSpan){ data, size }, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (copy->format, ==, id);

  return copy;
}

char *
lw_test_write (const LwDocument *document, const char *id, const char *options, LwNotes *notes)
{
  g_autoptr (GError) error = NULL;
  char *text = lw_test_try_write (document, id, options, notes, &error);

  g_assert_no_error (error);
  return text;
}

static void
describe_voice (GString *out, const LwVoice *voice)
{
  for (guint i = 0; i < voice->cues->len; i++)
    {
      lw_number_append (out, lw_voice_get_cue (voice, i)->start, 4);
      g_string_append_printf (out, ":%s ", lw_voice_get_cue (voice, i)->shape);
    }

  g_string_append_c (out, '/');
  lw_number_append (out, lw_voice_get_duration (voice), 4);
}

static void
describe_channel (GString *out, const LwChannel *channel)
{
  g_string_append (out, channel->name);

  for (gsize i = 0; i < channel->n_keys; i++)
    {
      g_string_append_c (out, ' ');
      lw_number_append (out, channel->times[i], 4);
      g_string_append_c (out, ':');
      lw_number_append (out, channel->values[i], 4);
    }
}

char *
lw_test_describe (const LwDocument *document)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < document->voices->len; i++)
    describe_voice (g_string_append (out, out->len > 0 ? "; " : ""), document->voices->pdata[i]);
  for (guint i = 0; i < document->channels->len; i++)
    describe_channel (g_string_append (out, out->len > 0 ? "; " : ""),
                      document->channels->pdata[i]);

  return g_string_free (out, FALSE);
}

char *
lw_test_join_notes (const LwNotes *notes)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < notes->len; i++)
    g_string_append_printf (out, "%s%s", i > 0 ? "\n" : "", lw_notes_get (notes, i)->text);

  return g_string_free (out, FALSE);
}

void
lw_test_read_case (gconstpointer row)
{
  const LwReadCase *self = row;
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (LwDocument) document =
    lw_test_try_read (self->file, lw_span (self->text), self->options, notes, &error);
  g_autofree char *result =
    document != NULL ? lw_test_describe (document) : g_strconcat ("error: ", error->message, NULL);
  g_autofree char *all_notes = lw_test_join_notes (notes);

  lw_test_assert_matches (result, self->result);
  if (document != NULL)
    lw_test_assert_matches (all_notes, self->notes != NULL ? self->notes : "");
}
