#include <glib/gstdio.h>
#include <unistd.h>

#include "io/fbx/lw-fbx-writer.h"
#include "lw-test.h"

typedef struct
{
  char *folder;
  char *path; /* of a file that says "old" */
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->folder = g_dir_make_tmp ("lipwright-XXXXXX", NULL);
  self->path = g_build_filename (self->folder, "file", NULL);
  g_assert_true (g_file_set_contents (self->path, "old", -1, NULL));
}

/* Checks that the file says @expected, and that nothing was left beside it. */
static void
tear_down (Fixture *self, gconstpointer expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (self->path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
  g_assert_no_errno (g_unlink (self->path));
  g_assert_no_errno (g_rmdir (self->folder));
  g_free (self->path);
  g_free (self->folder);
}

static gboolean
write_new (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwOutput) output = lw_output_open (path, cancellable, error);

  g_string_append (lw_output_get_text (output), "new");
  return lw_output_commit (output, error);
}

static void
test_keeps_mode (Fixture *self, gconstpointer data)
{
  GStatBuf status;

  g_assert_no_errno (g_chmod (self->path, 0640));
  g_assert_true (write_new (self->path, NULL, NULL));
  g_assert_no_errno (g_stat (self->path, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0640);
}

static void
test_keeps_link (Fixture *self, gconstpointer data)
{
  g_autofree char *link = g_build_filename (self->folder, "link", NULL);

  g_assert_no_errno (symlink ("file", link));
  g_assert_true (write_new (link, NULL, NULL));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_unlink (link));
}

static void
test_dangling_link (Fixture *self, gconstpointer data)
{
  g_assert_no_errno (g_unlink (self->path));
  test_keeps_link (self, data);
}

static void
test_circular_link (Fixture *self, gconstpointer data)
{
  g_autofree char *link = g_build_filename (self->folder, "link", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (symlink ("link", link));
  g_assert_null (lw_output_open (link, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TOO_MANY_LINKS);
  g_assert_no_errno (g_unlink (link));
}

static void
test_abandoned (Fixture *self, gconstpointer data)
{
  g_autoptr (LwOutput) output = lw_output_open (self->path, NULL, NULL);

  g_string_append_printf (lw_output_get_text (output), "%*s", 1 << 20, "new");
  g_assert_true (lw_output_flush (output));
  g_assert_cmpuint (lw_output_get_text (output)->len, ==, 0);
}

static void
test_cancelled (Fixture *self, gconstpointer data)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_false (write_new (self->path, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
put_nothing (LwFbxWriter *writer, gconstpointer data)
{
}

static void
put_two_gibibytes (LwFbxWriter *writer, gconstpointer data)
{
  static const float values[1 << 14];

  for (gsize size = 0; size <= G_MAXINT32; size += sizeof values)
    lw_fbx_put_array (writer, "KeyValueFloat", 'f', values, G_N_ELEMENTS (values));
}

static void
test_fbx_too_large (Fixture *self, gconstpointer data)
{
  const LwFbxContents contents = { put_nothing, put_two_gibibytes, .take = "Take" };
  g_autoptr (LwOutput) output = lw_output_open (self->path, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (lw_fbx_write (output, &contents, &error));
  g_assert_error (error, LW_ERROR, LW_ERROR_LIMIT);
  g_assert_cmpuint (lw_output_get_text (output)->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add ("/output/keeps-mode", Fixture, "new", set_up, test_keeps_mode, tear_down);
  g_test_add ("/output/keeps-link", Fixture, "new", set_up, test_keeps_link, tear_down);
  g_test_add ("/output/dangling-link", Fixture, "new", set_up, test_dangling_link, tear_down);
  g_test_add ("/output/circular-link", Fixture, "old", set_up, test_circular_link, tear_down);
  g_test_add ("/output/abandoned", Fixture, "old", set_up, test_abandoned, tear_down);
  g_test_add ("/output/cancelled", Fixture, "old", set_up, test_cancelled, tear_down);
  g_test_add ("/output/fbx-too-large", Fixture, "old", set_up, test_fbx_too_large, tear_down);

  return g_test_run ();
}
