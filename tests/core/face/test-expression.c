#include <glib/gstdio.h>

#include "face/lw-data-roots.h"
#include "face/lw-expression-stack.h"
#include "face/lw-units.h"
#include "lw-test.h"

static char *
make_file (const char *folder, const char *name, const char *text)
{
  char *path = g_build_filename (folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  g_mkdir_with_parents (parent, 0700);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static void
test_units (void)
{
  static const guint counts[LW_N_UNIT_REGIONS] = { 5, 14, 3, 4, 23, 2, 1 };
  static const int microsoft_ids[] = { 2,  1, 3,  9,  11, 19, 5, 4,  18, 12, 20,
                                       14, 8, 10, 21, 13, 16, 0, 15, 17, 7,  6 };
  const char *const *microsoft = lw_standard_get_names (LW_STANDARD_MICROSOFT);
  g_autoptr (GHashTable) descriptions = g_hash_table_new (g_str_hash, g_str_equal);

  g_assert_cmpuint (g_strv_length ((char **) microsoft), ==, 22);
  for (gsize i = 0; i < G_N_ELEMENTS (microsoft_ids); i++)
    g_assert_cmpint (g_ascii_strtoll (strrchr (microsoft[i], '_') + 1, NULL, 10), ==,
                     microsoft_ids[i]);
  g_assert_cmpuint (g_strv_length ((char **) lw_standard_get_names (LW_STANDARD_META)), ==, 15);
  g_assert_cmpstr (lw_standard_get_names (LW_STANDARD_ARKIT)[0], ==, "browDownLeft");
  g_assert_cmpstr (lw_standard_get_names (LW_STANDARD_ARKIT)[51], ==, "tongueOut");
  g_assert_cmpint (lw_unit_from_name ("JawOpen"), ==, LW_ARKIT_NONE);

  for (guint i = 0; i < LW_N_UNIT_REGIONS; i++)
    {
      const LwUnitRegion *region = lw_unit_region_get (i);

      g_assert_cmpuint (region->n_units, ==, counts[i]);
      for (guint j = 0; j < region->n_units; j++)
        {
          g_assert_cmpint (lw_arkit_get_region (region->units[j]), ==, region->region);
          g_assert_true (
            g_hash_table_add (descriptions, (gpointer) lw_unit_get_description (region->units[j])));
        }
    }
}

static void
check_roots (void)
{
  const char *config = g_get_user_config_dir ();
  g_autofree char *added = g_build_filename (g_get_home_dir (), "added", NULL);
  const char *const order[][2] = {
    { g_get_user_data_dir (), "lipwright" },
    { config, "blender/4.10/extensions/by_hand/mpfb/data" },
    { config, "blender/4.2/extensions/blender_org/mpfb/data" },
    { g_get_home_dir (), "Documents/makehuman/v1py3/data" },
    { config, "blender/4.2/extensions/.user/blender_org/mpfb/data" },
    { g_get_home_dir (), "added" },
  };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) expected = NULL;
  g_auto (GStrv) roots = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    {
      g_autofree char *path = g_build_filename (order[i][0], order[i][1], NULL);

      g_mkdir_with_parents (path, 0700);
      g_strv_builder_add (builder, path);
    }
  g_free (make_file (config, "blender/4.1/extensions/blender_org/mpfb/data/too-old", ""));

  expected = g_strv_builder_end (builder);
  roots = lw_data_roots_find ((const char *[]){ added, "", "/no/such/folder", added, NULL });
  g_assert_cmpstrv (roots, expected);
}

static void
check_save (void)
{
  LwUnitWeights units = {
    { [LW_ARKIT_JAW_OPEN] = 1, [LW_ARKIT_EYE_WIDE_LEFT] = 2.0 / 3, [LW_ARKIT_CHEEK_PUFF] = 0.00004 }
  };
  g_autoptr (LwExpressionFile) file = lw_expression_file_new (&units);
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;
  g_autofree char *text = NULL;

  lw_expression_file_set (file, "author", "Zoë 😮\t\"/\\\x7f");
  lw_expression_file_set (file, "tags", " a, ,b c");
  g_assert_true (lw_expression_file_check_save (file, "gasp", NULL, FALSE, NULL));
  path = lw_expression_file_save (file, "gasp", NULL, NULL);
  lw_test_assert_matches (path, "*/lipwright/expressions/gasp.json");

  g_file_get_contents (path, &text, NULL, NULL);
  g_assert_cmpstr (text, ==,
                   "{\n    \"author\": \"Zo\\u00eb \\ud83d\\ude2e\\t\\\"/\\\\\\u007f\",\n"
                   "    \"copyright\": \"\",\n    \"description\": \"\",\n    \"face_units\": {\n"
                   "        \"cheekPuff\": 0.0,\n        \"eyeWideLeft\": 0.6667,\n"
                   "        \"jawOpen\": 1.0\n    },\n    \"format_version\": 1,\n"
                   "    \"homepage\": \"\",\n    \"license\": \"\",\n    \"name\": \"\",\n"
                   "    \"tags\": [\n        \"a\",\n        \"b c\"\n    ]\n}");

  g_assert_false (lw_expression_file_check_save (file, "gasp", NULL, FALSE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  g_assert_false (lw_expression_file_check_save (file, "..", NULL, TRUE, NULL));
  g_assert_false (lw_expression_file_check_save (file, "a\\b", NULL, TRUE, NULL));
  g_assert_null (lw_expression_file_save (file, "", NULL, NULL));
}

/* GLib looks up the user's folders only once, and its own way to isolate them leaks. */
static void
test_in_home (void)
{
  const char *home = lw_test_make_folder ();

  g_setenv ("HOME", home, TRUE);
  g_unsetenv ("XDG_CONFIG_HOME");
  g_unsetenv ("XDG_DATA_HOME");
  g_assert_true (g_str_has_prefix (g_get_user_config_dir (), home));
  g_assert_true (g_str_has_prefix (g_get_user_data_dir (), home));

  check_roots ();
  check_save ();
}

static void
test_load (void)
{
  static const char *const broken[] = { "{", "[]", "null", "{\"face_units\": []}" };
  const char *folder = lw_test_make_folder ();
  g_autofree char *path =
    make_file (folder, "odd.json",
               "{\"face_units\": {\"jawOpen\": \"0.5\", \"cheekPuff\": true, \"jawLeft\": -2,"
               " \"JawRight\": 1, \"tongueOut\": null}, \"format_version\": 9}");
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwExpressionFile) file = lw_expression_file_load (path, notes, NULL);
  g_autofree char *said = lw_test_join_notes (notes);

  g_assert_true (lw_unit_weights_equal (
    &file->units,
    &(LwUnitWeights){
      { [LW_ARKIT_JAW_OPEN] = 0.5, [LW_ARKIT_CHEEK_PUFF] = 1, [LW_ARKIT_JAW_LEFT] = -2 } }));
  lw_test_assert_matches (said, "*“JawRight”*not numbers: “tongueOut”*");

  for (gsize i = 0; i < G_N_ELEMENTS (broken); i++)
    {
      g_autoptr (GError) error = NULL;

      g_free (make_file (folder, "odd.json", broken[i]));
      g_assert_null (lw_expression_file_load (path, NULL, &error));
      g_assert_error (error, LW_ERROR, LW_ERROR_SYNTAX);
    }
}

static void
test_written_back (void)
{
  static const char *const names[] = { "system-data/expressions/smile.json",
                                       "user-data/expressions/smile.json",
                                       "user-data/expressions/big_laugh.json",
                                       "user-data/expressions/moods/smile.json",
                                       "user-data/expressions/moods/surprise.json" };
  const char *shared = g_getenv ("LIPWRIGHT_SHARED");

  if (shared == NULL || *shared == '\0')
    {
      g_test_skip ("LIPWRIGHT_SHARED does not name the folder of real samples");
      return;
    }

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (shared, "samples", "makehuman", names[i], NULL);
      g_autoptr (LwExpressionFile) file = lw_expression_file_load (path, NULL, NULL);
      g_autoptr (GString) written = g_string_new (NULL);
      g_autofree char *text = NULL;

      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      lw_expression_file_print (file, written);
      g_assert_cmpstr (written->str, ==, text);
    }
}

static void
test_library (void)
{
  const char *roots[] = { lw_test_make_folder (), lw_test_make_folder (), NULL };
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwExpressionLibrary) library = NULL;
  const LwExpressionEntry *grin;

  g_free (make_file (roots[0], "expressions/happy.json", "{"));
  g_free (make_file (roots[1], "expressions/happy.json", "{\"name\": \" Mine \"}"));
  g_free (make_file (roots[1], "expressions/a/big_grin.JSON", "{\"tags\": [\"Gaieté\"]}"));
  library = lw_expression_library_load (roots, TRUE, notes);
  grin = library->entries->pdata[0];

  g_assert_cmpuint (notes->len, ==, 1);
  g_assert_cmpuint (library->entries->len, ==, 9);
  g_assert_cmpstr (lw_expression_library_find (library, "happy.json")->label, ==, "Mine");
  g_assert_null (lw_expression_library_find (library, "sad.json")->path);
  g_assert_true (lw_expression_library_find (library, "big_grin.JSON") == grin);
  g_assert_cmpstr (grin->label, ==, "big grin");
  g_assert_true (lw_expression_entry_matches (grin, "gaiete GRI"));
  g_assert_false (lw_expression_entry_matches (grin, "json"));
}

static void
test_stack (void)
{
  const char *roots[] = { lw_test_make_folder (), NULL };
  g_autofree char *path =
    make_file (roots[0], "expressions/a/open.json", "{\"face_units\": {\"jawOpen\": 0.75}}");
  g_autoptr (LwExpressionLibrary) library = lw_expression_library_load (roots, TRUE, NULL);
  g_autoptr (LwDocument) face = lw_document_new ();
  const double *jaw = &face->expression.of[LW_ARKIT_JAW_OPEN];

  lw_expression_set (face, "cheekPuff", 1.5, NULL);
  g_assert_cmpfloat (lw_expression_read (face).of[LW_ARKIT_CHEEK_PUFF], ==, 1.5);
  g_assert_true (lw_expression_is_composed (face));

  g_assert_true (lw_expression_stack_set_weight (face, library, "surprised.json", 1, NULL, NULL));
  g_assert_true (lw_expression_stack_apply_file (face, path, roots, 1, TRUE, NULL, NULL));
  g_assert_true (face->expression_stack->pdata[0]
                 == lw_expression_stack_find (face, "a/open.json"));
  g_assert_cmpfloat (*jaw, ==, 1);
  g_assert_cmpfloat (face->expression.of[LW_ARKIT_CHEEK_PUFF], ==, 0);

  lw_expression_clear (face);
  g_assert_false (lw_document_has_expressions (face));
  lw_expression_stack_rebuild (face, library);
  g_assert_cmpfloat (*jaw, ==, 1);

  g_assert_false (lw_expression_stack_apply_file (face, roots[0], roots, 1, FALSE, NULL, NULL));
  g_assert_false (lw_expression_stack_set_weight (face, library, "", 1, NULL, NULL));
  g_assert_cmpuint (face->expression_stack->len, ==, 2);

  lw_expression_stack_apply_file (face, path, roots, 0, FALSE, NULL, NULL);
  g_assert_cmpuint (face->expression_stack->len, ==, 1);
  lw_expression_stack_set_weight (face, NULL, "a/open.json", 0.5, NULL, NULL);
  g_assert_cmpfloat (*jaw, ==, 0.375);
  lw_expression_stack_set_weight (face, NULL, "a/open.json", 0, NULL, NULL);
  g_assert_cmpuint (face->expression_stack->len, ==, 0);

  lw_expression_stack_set_weight (face, library, "missing.json", 1, NULL, NULL);
  g_assert_cmpuint (face->expression_stack->len, ==, 1);
  lw_expression_stack_clear (face);
  g_assert_cmpuint (face->expression_stack->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_test_add_func ("/expression/units", test_units);
  g_test_add_func ("/expression/in-home", test_in_home);
  g_test_add_func ("/expression/load", test_load);
  g_test_add_func ("/expression/written-back", test_written_back);
  g_test_add_func ("/expression/library", test_library);
  g_test_add_func ("/expression/stack", test_stack);

  return g_test_run ();
}
