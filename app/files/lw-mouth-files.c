#include "files/lw-mouth-files.h"

#include "formats/engines/lw-drawing-names.h"
#include "io/lw-path.h"
#include "model/lw-sort.h"

static gboolean
is_image (const char *name)
{
  static const char *const suffixes[] = { ".png", ".jpg",  ".jpeg", ".gif", ".bmp",
                                          ".tif", ".tiff", ".webp", ".svg", NULL };
  g_autofree char *lower = g_ascii_strdown (name, -1);
  const char *suffix = strrchr (lower, '.');

  return *name != '.' && suffix != NULL && g_strv_contains (suffixes, suffix);
}

static GPtrArray *
list_images (const char *folder, GError **error)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, error);
  GPtrArray *names;
  const char *name;

  if (dir == NULL)
    return NULL;

  names = g_ptr_array_new_with_free_func (g_free);
  while ((name = g_dir_read_name (dir)) != NULL)
    if (is_image (name))
      g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, lw_compare_strings);

  return names;
}

/* Any word would pass for a phone of IPA and its like, and any rendered frame for a numbered
 * viseme. */
static gboolean
may_name (LwVocabulary vocabulary, const char *lower)
{
  if (vocabulary == LW_VOCABULARY_MICROSOFT)
    return strstr (lower, "viseme") != NULL || strstr (lower, "mouth") != NULL;

  return vocabulary == LW_VOCABULARY_CMU39 || !lw_vocabulary_is_phonetic (vocabulary);
}

/* MouthAI needs its letter case to show the words, and Mouth_A beside mouth_b needs it ignored. */
static GHashTable *
match (const char *folder, const GPtrArray *names, LwVocabulary vocabulary, gboolean keeps_case)
{
  GHashTable *paths = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GPtrArray) stems = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) indices = NULL;
  GHashTableIter iter;
  gpointer shape, index;

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *stem = lw_path_dup_stem (names->pdata[i]);
      g_autofree char *lower = g_ascii_strdown (stem, -1);

      g_ptr_array_add (stems, g_strdup (!may_name (vocabulary, lower) ? ""
                                        : keeps_case                  ? stem
                                                                      : lower));
    }

  indices = lw_drawing_names_match (stems, vocabulary);
  g_hash_table_iter_init (&iter, indices);
  while (g_hash_table_iter_next (&iter, &shape, &index))
    g_hash_table_insert (paths, shape,
                         g_build_filename (folder, names->pdata[GPOINTER_TO_UINT (index)], NULL));

  return paths;
}

GHashTable *
lw_mouth_files_find (const char *folder, LwVocabulary *vocabulary, GError **error)
{
  g_autoptr (GPtrArray) names = list_images (folder, error);
  GHashTable *best = NULL;

  for (LwVocabulary each = 0; names != NULL && each < LW_VOCABULARY_CUSTOM; each++)
    for (int keeps_case = TRUE; keeps_case >= FALSE; keeps_case--)
      {
        g_autoptr (GHashTable) paths = match (folder, names, each, keeps_case);

        if (best == NULL || g_hash_table_size (paths) > g_hash_table_size (best))
          {
            g_clear_pointer (&best, g_hash_table_unref);
            best = g_steal_pointer (&paths);
            *vocabulary = each;
          }
      }

  return best;
}

gboolean
lw_mouth_files_are_in (const char *folder)
{
  LwVocabulary vocabulary;
  g_autoptr (GHashTable) paths = lw_mouth_files_find (folder, &vocabulary, NULL);

  /* One picture with a lone letter in its name is chance. */
  return paths != NULL && g_hash_table_size (paths) > 1;
}
