#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "lw-test.h"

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
    lw_input_ok (input) ? lw_json_print_node (root.node) : g_strdup (input->error->message);

  g_assert_true (g_utf8_validate (result, -1, NULL));
  lw_test_assert_matches (result, row->result);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/json", cases, test_case);

  return g_test_run ();
}
