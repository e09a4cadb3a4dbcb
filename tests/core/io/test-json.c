#include <math.h>

#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "io/lw-readable.h"
#include "lw-test.h"
#include "model/lw-limits.h"

#define N_TRIALS 50000

typedef struct
{
  const char *name;
  const char *text;
  const char *result; /* a pattern for the tree as we print it, or for the error */
} Case;

static const Case cases[] = {
  { "numbers", "[0.1,-0.5,1E+2,1e-7,12,1700000000000000000]",
    "[0.1, -0.5, 100.0, 1e-07, 12, 1700000000000000000]" },
  { "escapes", "[\"\\\\\\\"\\/\\n\\u00e9\\ud83d\\ude00\"]", "[\"\\\\\\\"/\\né😀\"]" },
  { "every-escape", "[\"\\b\\f\\r\\t\\u3042\"]", "[\"\\u0008\\u000c\\u000d\\u0009あ\"]" },
  { "exponents", "[1e0002,1e-0002,0e999,25E-1,1e999]", "[100.0, 0.01, 0.0, 2.5, null]" },
  { "order-of-members", "{\"b\":null,\"a\":[true,{}]}", "{\"b\": null, \"a\": [true, {}]}" },
  { "one-to-a-line", "{\"a\":1}\r\n{\"a\":2},\n", "[{\"a\": 1}, {\"a\": 2}]" },
  { "half-a-pair", "[\n\"\\ud83d\\u0041\"]", "a:2: *half of a character" },
  { "low-half", "[\"\\ude00\"]", "a:1: *half of a character" },
  { "nul", "[\"\\u0000\"]", "a:1: *NUL*" },
  { "windows-path", "[\"C:\\1.wav\"]", "a:1: *write it twice" },
  { "two-points", "[1.2.3]", "a:1: *“1.2.3”" },
  { "bare-exponent", "[1e]", "a:1: *“1e”" },
  { "octal", "[010]", "a:1: *“010”" },
  { "too-long", "[99999999999999999999]", "a:1: *99999999999999999999 is too large*" },
  { "missing-comma", "[1,\n2 3]", "a:2: *not valid JSON*" },
  { "missing-member-comma", "{\"a\": 1\n\"b\": 2}", "a:?: *not valid JSON*" },
  { "line-in-a-later-value", "{}\n{}\n{\"a\" 1}", "a:3: *not valid JSON*" },
  { "long-string-in-a-message", "[\"a\" \"aああああああああああああああああああああああ\"]",
    "a:1: *not valid JSON*" },
  { "long-name-in-a-message", "{\"ああああああああああああああああああああああ\" 1}",
    "a:1: *not valid JSON*" },
  { "nan", "{\"a\": NaN, \"b\": [NaN, \"NaN\"]}", "{\"a\": null, \"b\": [null, \"NaN\"]}" },
  { "lists-in-objects", "{\"a\":{\"b\":[1 ,2\t]},\"c\":[[],{\"\\u0064\":\"]}\"}]}",
    "{\"a\": {\"b\": [1, 2]}, \"c\": [[], {\"d\": \"]}\"}]}" },
  { "lists-in-a-row", ",[1] [-0,-0.0]", "[[1], [0, -0.0]]" },
  { "twins",
    "[{\"a\":1,\"b\":[{\"c\":1,\"c\":null}],\"\\u0061\":{\"d\":2},\"e\":3,\"b\":[{\"c\":4,\"c\":5}]}]",
    "[{\"a\": {\"d\": 2}, \"b\": [{\"c\": 5}], \"e\": 3}]" },
  { "twins-after-distinct-names",
    "{\"a\":1,\"b\":2}{\"b\":3}{\"b\":4,\"b\":5}{\"b\":6,\"b\":7,\"b\":8}",
    "[{\"a\": 1, \"b\": 2}, {\"b\": 3}, {\"b\": 5}, {\"b\": 8}]" },
  { "trailing-comma", "[1,\n]", "a:2: *not valid JSON (expected a JSON value*, found “]”)" },
  { "wrong-bracket", "{\"a\":\n[1}}", "a:2: *a comma or a closing bracket, found “}”)" },
  { "bare-name", "[{\na: 1}]", "a:2: *a name in quotes, found “a”)" },
  { "cut-in-a-list", "{\"a\": [1,\n2", "a:2: *cut short" },
  { "latin-1-in-a-list", "[1,\n\"\xe9\"]", "a:2: *not valid UTF-8*" },
  { "latin-1-after-an-error", "[1 2,\n\"\xe9\"]", "a:2: *not valid UTF-8*" },
  { "stray-bracket", "[]]", "a:1: a bracket closes nothing" },
  { "stray-text", "[]\nend", "a:2: *outside the JSON*" },
};

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (LwInput) input = lw_input_new ("a", row->text, strlen (row->text), NULL, NULL);
  LwJson root = lw_json_get_root (input);
  g_autofree char *result =
    lw_input_ok (input) ? lw_json_print (&root) : g_strdup (input->error->message);

  g_assert_true (g_utf8_validate (result, -1, NULL));
  lw_test_assert_matches (result, row->result);
}

static LwInput *
new_input (const char *text)
{
  return lw_input_new ("a", text, strlen (text), NULL, NULL);
}

/* The same object is in the tree, in a short list and in a long one. */
static void
test_members (void)
{
  static const char *const layouts[] = { "@", "[@]", "[@]", "@\n{}" };

  for (guint i = 0; i < G_N_ELEMENTS (layouts); i++)
    {
      g_autoptr (GString) text = g_string_new (layouts[i]);
      g_autofree char *object =
        g_strdup_printf ("{\"T\": 1, \"t\": 2, \"t\": 3, \"Up\": \"4\", \"no\": null,"
                         " \"li\\u0073t\": [5, {\"x\": true},%*s 6]}",
                         i == 2 ? 1000 : 0, "");
      g_autoptr (LwInput) input = NULL;
      LwJson root, json, list, item;

      g_string_replace (text, "@", object, 1);
      input = new_input (text->str);
      root = lw_json_get_root (input);
      json = i == 0 ? root : lw_json_get_element (&root, 0);
      list = lw_json_get_member (&json, "list");

      g_assert_cmpfloat (lw_json_read_number (&json, "t"), ==, 3);
      g_assert_cmpfloat (lw_json_read_number (&json, "T"), ==, 1);
      g_assert_cmpfloat (lw_json_read_number (&json, "up"), ==, 4);
      g_assert_false (lw_json_has (&json, "no"));
      g_assert_cmpuint (lw_json_get_length (&list), ==, 3);
      item = lw_json_get_element (&list, 2);
      g_assert_cmpfloat (lw_json_get_number (&item), ==, 6);
      g_assert_null (lw_json_get_element (&list, 3).node);
      g_assert_no_error (input->error);

      item = lw_json_get_element (&list, 1);
      lw_json_read_number (&item, "x");
      g_assert_true (
        g_str_has_suffix (input->error->message, "list[1].x: expected a finite number"));
    }
}

static void
test_numbers_are_exact (void)
{
  static const char *const formats[] = { "%.17g", "%.16g", "%.7f", "%.18e", "%.25f" };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (LwInput) input = NULL;
  LwJsonIter item;
  LwJson root;

  for (guint i = 0; i < N_TRIALS; i++)
    {
      double number =
        ldexp (g_rand_double_range (random, -1, 1), g_rand_int_range (random, -120, 40));
      char digits[64];

      g_ascii_formatd (digits, sizeof digits, formats[i % G_N_ELEMENTS (formats)], number);
      g_array_append_vals (numbers, &(double){ g_ascii_strtod (digits, NULL) }, 1);
      g_string_append_printf (text, "%s%c", digits, i + 1 < N_TRIALS ? ',' : ']');
    }

  input = new_input (text->str);
  root = lw_json_get_root (input);
  for (item = (LwJsonIter){ &root }; lw_json_next (&item);)
    g_assert_cmpfloat (lw_json_get_number (&item.value), ==,
                       g_array_index (numbers, double, item.value.index));
  g_assert_cmpuint (item.count, ==, N_TRIALS);
}

typedef struct
{
  const char *name;
  const char *head, *item, *tail;
  const char *message; /* %NULL if it is within the limits */
} Bulk;

static const Bulk bulks[] = {
  { "numbers", "{\"a\":[", "0,", "0]}", NULL },
  { "objects", "{\"a\":[", "{},", "0]}", "the export could not be read again: *6 million*" },
  { "nested-objects", "[{\"a\":[", "{},", "0]}]", NULL },
  { "members", "[{", "\"\":0,", "\"\":0}]", "the export could not be read again:1: *1000000" },
  { "elements", "<a>", "<b/>", "</a>", "the export could not be read again: *6 million*" },
};

static void
test_bulk (gconstpointer data)
{
  const Bulk *row = data;
  g_autoptr (GString) text = g_string_new (row->item);
  g_autoptr (GError) error = NULL;

  while (text->len / strlen (row->item) <= LW_MAX_TREE_VALUES)
    g_string_append_len (text, text->str, (gssize) text->len);
  g_string_append (g_string_prepend (text, row->head), row->tail);

  g_assert_cmpint (lw_check_readable_tree (text, &error), ==, row->message == NULL);
  if (row->message != NULL)
    lw_test_assert_matches (error->message, row->message);
}

/* It has too many members for a tree, and reads the same without one. */
static void
test_large_object (void)
{
  g_autoptr (GString) text = g_string_new ("{\"twin\": 1, \"list\": [2], \"gap\": NaN");
  g_autoptr (LwInput) input = NULL;
  LwJson root;
  double number;

  for (guint i = 0; i < 1000; i++)
    {
      g_string_append_printf (text, ",\"frame%u\": {", i);
      for (guint j = 0; j < 260; j++)
        g_string_append_printf (text, "\"%u\": %u%c", j, i + j, j < 259 ? ',' : '}');
    }
  input = new_input (g_string_append (text, ", \"twin\": 3}")->str);
  root = lw_json_get_root (input);

  g_assert_true (JSON_NODE_HOLDS_NULL (root.node));
  g_assert_cmpfloat (lw_json_read_number (&root, "Twin"), ==, 3);
  g_assert_false (lw_json_has (&root, "gap"));
  g_assert_true (lw_json_read_numbers (&root, "list", &number, 1));
  g_assert_cmpfloat (number, ==, 2);
  g_assert_cmpfloat (lw_json_to_double ((LwJson[]){ lw_json_follow (&root, "frame999.7") }), ==,
                     1006);
  g_assert_true (lw_input_ok (input));
}

typedef struct
{
  const char *name;
  const char *text;
  gboolean is_plain; /* and then the numbers are 0.5 and -12.125 */
} Pair;

static const Pair pairs[] = {
  { "compact", "[[0.5,-12.125],7]", TRUE },
  { "spread", "[[\n  0.500000000000 ,\n  -1212.5e-2\n] , 7]", TRUE },
  { "short", "[[0.5],7]" },
  { "long", "[[0.5,-12.125,1],7]" },
  { "null", "[[0.5,null],7]" },
  { "quoted", "[[0.5,\"1\"],7]" },
  { "nested", "[[0.5,[1]],7]" },
  { "infinite", "[[0.5,1e999],7]" },
  { "no-list", "[0.5,7]" },
};

static void
test_scan_numbers (gconstpointer data)
{
  const Pair *pair = data;
  g_autoptr (LwInput) input = lw_input_new ("a", pair->text, strlen (pair->text), NULL, NULL);
  LwJson root = lw_json_get_root (input);
  LwJsonIter item = { &root };
  double numbers[2];

  g_assert_true (lw_json_next (&item));
  g_assert_cmpint (lw_json_scan_numbers (&item.value, numbers, 2), ==, pair->is_plain);
  g_assert_true (!pair->is_plain || (numbers[0] == 0.5 && numbers[1] == -12.125));

  g_assert_true (lw_json_next (&item));
  g_assert_cmpfloat (lw_json_get_number (&item.value), ==, 7);
  g_assert_true (lw_input_ok (input));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/json", cases, test_case);
  lw_test_add_table ("/json/bulk", bulks, test_bulk);
  lw_test_add_table ("/json/scan-numbers", pairs, test_scan_numbers);
  g_test_add_func ("/json/large-object", test_large_object);
  g_test_add_func ("/json/members", test_members);
  g_test_add_func ("/json/numbers-are-exact", test_numbers_are_exact);

  return g_test_run ();
}
