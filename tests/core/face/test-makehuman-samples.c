/* The base, fit and child records of the samples' EXPECTED.tsv. */

#include <math.h>

#include "face/makehuman/lw-human.h"

/* The records have five decimals. */
#define EPSILON 1e-5

static double
number (const char *text)
{
  return g_ascii_strtod (text, NULL);
}

static double
measure_reach (const LwShapeKey *key)
{
  double reach = 0;

  for (guint i = 0; i < key->moves->len; i++)
    {
      const float *offset = g_array_index (key->moves, LwMove, i).offset;

      reach = fmax (reach, hypotf (hypotf (offset[0], offset[1]), offset[2]));
    }

  return reach;
}

static const LwChild *
find_child (const LwHuman *human, const char *name)
{
  for (guint i = 0; i < human->children->len; i++)
    if (g_str_equal (((const LwChild *) human->children->pdata[i])->name, name))
      return human->children->pdata[i];

  g_assert_not_reached ();
}

static void
check_base (const LwHuman *human, char **fields)
{
  g_autoptr (LwShapeKey) key =
    lw_shape_key_read (lw_assets_find_target (human->assets, fields[1]), fields[1],
                       human->base->positions->len, NULL, NULL);

  g_assert_cmpfloat (key->n_rows, ==, number (fields[2]));
  g_assert_cmpfloat (key->moves->len, ==, number (fields[3]));
  g_assert_cmpfloat_with_epsilon (measure_reach (key), number (fields[4]), EPSILON);
}

static void
check_fit (const LwHuman *human, char **fields)
{
  const LwObj *mesh = find_child (human, fields[1])->mesh;

  g_assert_cmpfloat (mesh->positions->len, ==, number (fields[2]));
  for (int axis = 0; axis < 3; axis++)
    g_assert_cmpfloat_with_epsilon (lw_obj_get_position (mesh, 0)[axis], number (fields[3 + axis]),
                                    EPSILON);
}

static void
check_child (const LwHuman *human, char **fields)
{
  const LwShapeKey *key = lw_shape_keys_find (find_child (human, fields[1])->keys, fields[2]);
  guint n_moved = key != NULL ? key->moves->len : 0;

  g_assert_nonnull (lw_shape_keys_find (human->keys, fields[2]));
  g_assert_cmpstr (fields[3], !=, key != NULL ? "no" : "yes");
  g_assert_cmpfloat (n_moved, >=, number (fields[4]));
  g_assert_cmpfloat (n_moved, <=, number (fields[5]));
  if (key != NULL)
    g_assert_cmpfloat_with_epsilon (measure_reach (key), number (fields[6]), EPSILON);
}

static LwHuman *
load_everything (const char *folder)
{
  g_autofree char *system = g_build_filename (folder, "system-data", NULL);
  g_autofree char *user = g_build_filename (folder, "user-data", NULL);
  g_autoptr (LwAssets) assets = lw_assets_scan ((const char *const[]){ system, user, NULL }, NULL);
  LwHuman *human = lw_human_new (assets, NULL);

  g_assert_cmpuint (human->base->positions->len, ==, 19158);
  g_assert_cmpuint (human->base->face_sizes->len, ==, 13378);

  for (LwStandard standard = 0; standard < LW_N_STANDARDS; standard++)
    g_assert_true (lw_human_load_targets (human, standard, NULL, NULL));
  for (guint i = 0; i < assets->children->len; i++)
    g_assert_true (lw_human_add_child (human, assets->children->pdata[i], NULL, NULL));
  lw_human_carry_targets (human);

  return human;
}

static void
check_records (const char *folder, const char *text)
{
  g_autoptr (LwHuman) human = load_everything (folder);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  guint n_checked = 0;

  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) fields = g_strsplit (*line, "\t", -1);

      if (g_strcmp0 (fields[0], "base") == 0)
        check_base (human, fields);
      else if (g_strcmp0 (fields[0], "fit") == 0)
        check_fit (human, fields);
      else if (g_strcmp0 (fields[0], "child") == 0)
        check_child (human, fields);
      else
        continue;
      n_checked++;
    }

  g_assert_cmpuint (n_checked, ==, 90 + 5 + 445);
}

static void
test_expected (void)
{
  const char *shared = g_getenv ("LIPWRIGHT_SHARED");
  g_autofree char *folder =
    g_build_filename (shared != NULL ? shared : "", "samples", "makehuman", NULL);
  g_autofree char *path = g_build_filename (folder, "EXPECTED.tsv", NULL);
  g_autofree char *text = NULL;

  if (shared != NULL && g_file_get_contents (path, &text, NULL, NULL))
    check_records (folder, text);
  else
    g_test_skip ("LIPWRIGHT_SHARED does not name the folder of real samples");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/makehuman/expected", test_expected);

  return g_test_run ();
}
