#include "face/lw-data-roots.h"

#include <string.h>

/* MPFB is an extension, and Blender has had those since 4.2. */
#define FIRST_BLENDER 402

char *
lw_data_roots_dup_own (void)
{
  return g_build_filename (g_get_user_data_dir (), "lipwright", NULL);
}

/* Returns whether @path is a folder. */
static gboolean
add_root (GPtrArray *roots, const char *path)
{
  g_autofree char *root = g_canonicalize_filename (path, NULL);

  if (*path == '\0' || !g_file_test (root, G_FILE_TEST_IS_DIR))
    return FALSE;

  if (!g_ptr_array_find_with_equal_func (roots, root, g_str_equal, NULL))
    g_ptr_array_add (roots, g_steal_pointer (&root));
  return TRUE;
}

/* 402 for "4.2", and 0 for a name that is no version. */
static guint64
parse_version (const char *name)
{
  g_auto (GStrv) parts = g_strsplit (name, ".", 2);
  guint64 major, minor;

  return g_strv_length (parts) == 2
             && g_ascii_string_to_unsigned (parts[0], 10, 0, 99, &major, NULL)
             && g_ascii_string_to_unsigned (parts[1], 10, 0, 99, &minor, NULL)
           ? 100 * major + minor
           : 0;
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  const char *first = *(const char *const *) a;
  const char *second = *(const char *const *) b;
  int order = (int) parse_version (second) - (int) parse_version (first);

  return order != 0 ? order : strcmp (first, second);
}

static GPtrArray *
list_names (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_newest_first);

  return names;
}

/* The extension's repository has another name when MPFB was installed by hand. */
static void
add_mpfb_roots (GPtrArray *roots, const char *extensions)
{
  g_autofree char *blender = g_build_filename (g_get_user_config_dir (), "blender", NULL);
  g_autoptr (GPtrArray) versions = list_names (blender);

  for (guint i = 0; i < versions->len && parse_version (versions->pdata[i]) >= FIRST_BLENDER; i++)
    {
      g_autofree char *folder = g_build_filename (blender, versions->pdata[i], extensions, NULL);
      g_autoptr (GPtrArray) repositories = list_names (folder);

      for (guint j = 0; j < repositories->len; j++)
        {
          g_autofree char *path =
            g_build_filename (folder, repositories->pdata[j], "mpfb", "data", NULL);

          add_root (roots, path);
        }
    }
}

static void
add_makehuman_root (GPtrArray *roots)
{
  static const char *const folders[] = { "Document", "Documents", "document", "documents",
                                         "Dokument", "dokument",  "." };

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *path =
        g_build_filename (g_get_home_dir (), folders[i], "makehuman", "v1py3", "data", NULL);

      if (add_root (roots, path))
        return;
    }
}

char **
lw_data_roots_find (const char *const *added)
{
  GPtrArray *roots = g_ptr_array_new ();
  g_autofree char *own = lw_data_roots_dup_own ();

  add_root (roots, own);
  add_mpfb_roots (roots, "extensions");
  add_makehuman_root (roots);
  add_mpfb_roots (roots, "extensions/.user");
  for (; added != NULL && *added != NULL; added++)
    add_root (roots, *added);

  g_ptr_array_add (roots, NULL);
  return (char **) g_ptr_array_free (roots, FALSE);
}
