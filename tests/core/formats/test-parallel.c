/* Long files are read, thinned and written on several threads, which must change nothing. */

#include <math.h>

#include "io/lw-csv-ahead.h"
#include "io/lw-number.h"
#include "io/lw-read-file.h"
#include "lw-test.h"
#include "model/lw-parallel.h"

#define N_THREADS 4
#define N_ROWS 4000
#define N_ITEMS 64
#define MUCH_WORK 1000000

typedef struct
{
  GThread *threads[N_ITEMS];
  guint n_calls[N_ITEMS];
} Tally;

static void
count_call (gsize item, gpointer data)
{
  Tally *tally = data;

  tally->threads[item] = g_thread_self ();
  tally->n_calls[item]++;
}

static void
count_in_inner_loop (gsize item, gpointer tallies)
{
  lw_parallel_for (N_ITEMS, MUCH_WORK, count_call, (Tally *) tallies + item);
}

static void
test_nested_loops (void)
{
  g_autofree Tally *tallies = g_new0 (Tally, N_ITEMS);

  lw_parallel_set_max_threads (N_THREADS);
  lw_parallel_for (N_ITEMS, MUCH_WORK, count_in_inner_loop, tallies);

  for (guint outer = 0; outer < N_ITEMS; outer++)
    for (guint inner = 0; inner < N_ITEMS; inner++)
      g_assert_cmpuint (tallies[outer].n_calls[inner], ==, 1);
}

static void
test_no_thread (void)
{
  Tally small = { 0 }, limited = { 0 };

  lw_parallel_set_max_threads (N_THREADS);
  lw_parallel_for (N_ITEMS, 1000, count_call, &small);
  lw_parallel_set_max_threads (1);
  lw_parallel_for (N_ITEMS, MUCH_WORK, count_call, &limited);

  for (guint i = 0; i < N_ITEMS; i++)
    g_assert_true (small.threads[i] == g_thread_self () && limited.threads[i] == g_thread_self ());
}

static void
test_large_file (void)
{
  g_autofree char *path = g_build_filename (lw_test_make_folder (), "large", NULL);
  gsize size = (5 << 20) + 3, length;
  g_autofree char *written = g_malloc0 (size + 1);
  g_autofree char *read = NULL;

  for (gsize i = 0; i < size; i += 997)
    written[i] = (char) (i % 251);
  g_assert_true (
    g_file_set_contents_full (path, written, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));

  lw_parallel_set_max_threads (N_THREADS);
  g_assert_true (lw_read_file (path, &read, &length, NULL));
  g_assert_cmpmem (read, length + 1, written, size + 1);

  /* Whatever is released, nothing outside the range is lost. */
  g_assert_true (lw_release_contents (read + 1, read + (3 << 20)) == read + 1);
  g_assert_true (lw_release_contents (read + 1, read + size) == read + (4 << 20));
  g_assert_cmpmem (read, 2 << 20, written, 2 << 20);
  g_assert_cmpmem (read + (4 << 20), 1 << 20, written + (4 << 20), 1 << 20);
}

/* Rows that are split ahead, against those that are split one by one. */

typedef struct
{
  const char *name;
  const char *row; /* repeated for several rounds of pieces */
  const char *end;
  const char *error;
  const char *start;
} Table;

static const Table tables[] = {
  { "plain", "1,-0.25,x,50%,1e3\n", "2,3" },
  { "crlf", "1, 2 ,\"3\"\r\n,,\r\n\r\n", "" },
  { "cr", "1,,2\r", "\r\r" },
  { "lines-in-quotes", "1,\"a\n2,\"\"b\r\n3,c\n\",4\n", "5\n" },
  { "unclosed", "1,2\n\n", "3,\"4\n5,6\n", "*a quotation mark is never closed" },
  { "quote-past-a-round", "1,2\n", "\",3\n4,5\n", .start = "0,\"" },
};

static gboolean
is_any_row (const LwCsv *csv)
{
  return TRUE;
}

static void
test_table (gconstpointer data)
{
  const Table *table = data;
  g_autoptr (GString) text = g_string_new ("a,b\n");
  g_autofree char *blanks = g_strnfill (211, ' ');
  g_autoptr (LwCsvAhead) ahead = lw_csv_ahead_new ();
  g_autoptr (LwInput) input = NULL, plain_input = NULL;
  g_auto (LwCsv) csv = { 0 }, plain = { 0 };

  /* Blanks make the file long with few rows. */
  g_string_append (text, table->start != NULL ? table->start : "");
  while (text->len < 4 << 20)
    for (const char *c = table->row; *c != '\0'; c++)
      g_string_append_c (g_string_append (text, c == table->row || c[-1] == ',' ? blanks : ""), *c);
  g_string_append (text, table->end);

  input = lw_input_new ("t.csv", text->str, text->len, NULL, NULL);
  plain_input = lw_input_new ("t.csv", text->str, text->len, NULL, NULL);
  g_assert_true (lw_csv_open (&csv, input, is_any_row));
  g_assert_true (lw_csv_open (&plain, plain_input, is_any_row));

  lw_parallel_set_max_threads (N_THREADS);
  while (lw_csv_next (&plain))
    {
      g_assert_true (lw_csv_ahead_next (ahead, &csv));
      g_assert_cmpuint (csv.line, ==, plain.line);
      g_assert_cmpuint (csv.rest.length, ==, plain.rest.length);
      g_assert_cmpuint (csv.n_separators, ==, plain.n_separators);
      g_assert_cmpuint (csv.n_cells, ==, plain.n_cells);

      for (guint i = 0; i < plain.n_cells; i++)
        {
          double value;

          g_assert_cmpmem (csv.cells[i].data, csv.cells[i].length, plain.cells[i].data,
                           plain.cells[i].length);
          if (lw_number_parse_value (plain.cells[i], &value))
            g_assert_cmpfloat (lw_csv_get_value (&csv, i), ==, value);
          else
            g_assert_true (isnan (lw_csv_get_value (&csv, i)));
        }
    }

  g_assert_false (lw_csv_ahead_next (ahead, &csv));
  g_assert_cmpint (lw_input_ok (input), ==, table->error == NULL);
  if (table->error != NULL)
    {
      lw_test_assert_matches (input->error->message, table->error);
      g_assert_cmpstr (input->error->message, ==, plain_input->error->message);
    }
}

/* Whole conversions. */

/* Its face is lost now and then. Row N is on line N + 2. */
static GString *
make_capture (void)
{
  GString *text = g_string_new ("time");

  for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
    g_string_append_printf (text, ",%s", lw_arkit_get_name (unit));

  for (int row = 0; row < N_ROWS; row++)
    {
      lw_number_append_fixed (g_string_append_c (text, '\n'), row / 50.0, 2);
      for (LwArkit unit = 0; unit < LW_ARKIT_N && row % 900 != 700; unit++)
        lw_number_append_fixed (g_string_append_c (text, ','),
                                0.3 + 0.3 * sin (row * (unit + 3) / 150.0), 6);
    }

  return g_string_append_c (text, '\n');
}

static void
test_first_error (void)
{
  g_autoptr (GString) text = make_capture ();
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (g_string_replace (text, "\n30.00,", "\n30.00,x", 1), ==, 1);
  g_assert_cmpuint (g_string_replace (text, "\n36.00,", "\nsoon,", 1), ==, 1);
  g_assert_cmpuint (g_string_replace (text, "\n42.00,", "\n42.00,\"", 1), ==, 1);

  lw_parallel_set_max_threads (N_THREADS);
  g_assert_null (lw_test_try_read ("t.csv", lw_span (text->str), NULL, NULL, &error));
  lw_test_assert_matches (error->message, "t.csv:1502: expected a finite number*found “x*");
}

typedef struct
{
  const char *format;
  const char *options;
} Export;

static const Export exports[] = {
  { "track-json" },
  { "livelink" },
  { "audio2face" },
  { "bsf" },
  { "unreal-curves" },
  { "wide-csv", "retarget=vrm" },
  { "unity", "channels=jawOpen,head* epsilon=0" },
};

static char *
convert (const char *text, const Export *export, guint n_threads)
{
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) document = NULL;
  g_autofree char *file = NULL;
  g_autofree char *said = NULL;

  lw_parallel_set_max_threads (n_threads);
  document = lw_test_read ("t.csv", text, NULL, notes);
  file = lw_test_write (document, export->format, export->options, notes);
  said = lw_test_join_notes (notes);
  lw_test_assert_matches (said, "*4 rows have no values*4 gaps from line 702*");

  return g_strconcat (said, file, NULL);
}

static void
test_export (gconstpointer export)
{
  g_autoptr (GString) text = make_capture ();
  g_autofree char *alone = convert (text->str, export, 1);
  g_autofree char *together = convert (text->str, export, N_THREADS);

  g_assert_true (g_str_equal (alone, together));
}

static void
print_item (GString *out, gsize item, gconstpointer data)
{
  lw_number_append (out, (double) item, 1);
  g_string_append_c (out, '\n');
  if (data != NULL)
    g_cancellable_cancel ((GCancellable *) data);
}

static void
test_print_in_order (void)
{
  g_autofree char *path = g_build_filename (lw_test_make_folder (), "items", NULL);
  g_autoptr (LwOutput) output = lw_output_open (path, NULL, NULL);
  g_autoptr (GString) expected = g_string_new (NULL);
  g_autofree char *text = NULL;

  for (gsize item = 0; item < 70001; item++)
    print_item (expected, item, NULL);

  lw_parallel_set_max_threads (N_THREADS);
  lw_output_print (output, 70001, 9, print_item, NULL);
  g_assert_true (lw_output_commit (output, NULL));
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_true (g_str_equal (text, expected->str));
}

/* It would otherwise go on to the limit of a file's size. */
static void
test_print_cancelled (void)
{
  g_autofree char *path = g_build_filename (lw_test_make_folder (), "items", NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (LwOutput) output = lw_output_open (path, cancellable, NULL);
  g_autoptr (GError) error = NULL;

  lw_parallel_set_max_threads (N_THREADS);
  lw_output_print (output, G_MAXINT, 9, print_item, cancellable);
  g_assert_false (lw_output_commit (output, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/parallel/nested-loops", test_nested_loops);
  g_test_add_func ("/parallel/no-thread", test_no_thread);
  g_test_add_func ("/parallel/large-file", test_large_file);
  lw_test_add_table ("/parallel/table", tables, test_table);
  g_test_add_func ("/parallel/first-error", test_first_error);
  lw_test_add_table ("/parallel/export", exports, test_export);
  g_test_add_func ("/parallel/print-in-order", test_print_in_order);
  g_test_add_func ("/parallel/print-cancelled", test_print_cancelled);

  return g_test_run ();
}
