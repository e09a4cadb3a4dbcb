#include "face/lw-mouth-files.h"

#include "face/lw-drawing-names.h"
#include "io/lw-path.h"
#include "model/lw-sort.h"

const char *const lw_picture_suffixes[] = { ".png", ".jpg",  ".jpeg", ".gif", ".bmp",
                                            ".tif", ".tiff", ".webp", ".svg", NULL };

static gboolean
is_image (const char *name)
{
  return *name != '.' && lw_path_has_any_suffix (name, lw_picture_suffixes);
}

static GPtrArray *
list_images (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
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

static void
find_shapes (LwMouthFiles *self, const char *folder, const GPtrArray *names)
{
  for (LwVocabulary each = 0; each < LW_VOCABULARY_CUSTOM; each++)
    for (int keeps_case = TRUE; keeps_case >= FALSE; keeps_case--)
      {
        g_autoptr (GHashTable) paths = match (folder, names, each, keeps_case);

        if (self->shapes == NULL || g_hash_table_size (paths) > g_hash_table_size (self->shapes))
          {
            g_clear_pointer (&self->shapes, g_hash_table_unref);
            self->shapes = g_steal_pointer (&paths);
            self->vocabulary = each;
          }
      }
}

/* What the names of all the shapes' files begin with, such as "lisa-". */
static char *
dup_prefix (GHashTable *shapes)
{
  char *prefix = NULL;
  GHashTableIter iter;
  gpointer shape, path;

  g_hash_table_iter_init (&iter, shapes);
  while (g_hash_table_iter_next (&iter, &shape, &path))
    {
      g_autofree char *stem = lw_path_dup_stem (path);
      gsize length = 0;

      if (prefix == NULL)
        prefix = g_strdup (stem);
      while (length + strlen (shape) < strlen (stem)
             && g_ascii_tolower (prefix[length]) == g_ascii_tolower (stem[length]))
        length++;
      prefix[length] = '\0';
    }

  return prefix != NULL ? prefix : g_strdup ("");
}

static gboolean
has_path (gpointer shape, gpointer path, gpointer wanted)
{
  return g_str_equal (path, wanted);
}

static void
find_extras (LwMouthFiles *self, const char *folder, const GPtrArray *names)
{
  g_autofree char *prefix = dup_prefix (self->shapes);
  gsize length = strlen (prefix);

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);
      g_autofree char *stem = lw_path_dup_stem (names->pdata[i]);
      const char *name = g_ascii_strncasecmp (stem, prefix, length) == 0 && stem[length] != '\0'
                           ? stem + length
                           : stem;
      const char *shape = lw_vocabulary_spell (self->vocabulary, name);

      if (g_hash_table_find (self->shapes, has_path, path) != NULL
          || g_hash_table_contains (self->shapes, shape) || !g_utf8_validate (name, -1, NULL))
        continue;

      if (g_ascii_strcasecmp (name, "head") != 0)
        g_hash_table_insert (self->extras, (gpointer) g_intern_string (name),
                             g_steal_pointer (&path));
      else if (self->head == NULL)
        self->head = g_steal_pointer (&path);
    }
}

LwMouthFiles *
lw_mouth_files_find (const char *folder)
{
  g_autoptr (GPtrArray) names = list_images (folder);
  LwMouthFiles *self;

  if (names == NULL)
    return NULL;

  self = g_new0 (LwMouthFiles, 1);
  self->extras = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  find_shapes (self, folder, names);
  find_extras (self, folder, names);

  return self;
}

void
lw_mouth_files_free (LwMouthFiles *self)
{
  g_hash_table_unref (self->shapes);
  g_hash_table_unref (self->extras);
  g_free (self->head);
  g_free (self);
}

const char *
lw_mouth_files_find_extra (const LwMouthFiles *self, const char *shape)
{
  GHashTableIter iter;
  gpointer name;

  if (g_hash_table_lookup_extended (self->extras, shape, &name, NULL))
    return name;

  g_hash_table_iter_init (&iter, self->extras);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    if (g_ascii_strcasecmp (name, shape) == 0)
      return name;

  return NULL;
}

void
lw_mouth_files_list (const char *folder, GPtrArray *paths)
{
  g_autoptr (GPtrArray) names = list_images (folder);

  for (guint i = 0; names != NULL && i < names->len; i++)
    g_ptr_array_add (paths, g_build_filename (folder, names->pdata[i], NULL));
}

gboolean
lw_mouth_files_are_in (const char *folder)
{
  g_autoptr (LwMouthFiles) files = lw_mouth_files_find (folder);

  /* One picture with a lone letter in its name is chance. */
  return files != NULL && g_hash_table_size (files->shapes) > 1;
}
