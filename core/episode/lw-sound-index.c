#include "episode/lw-sound-index.h"

#include "audio/lw-decode.h"
#include "episode/lw-episode.h"
#include "io/lw-path.h"
#include "jobs/lw-find-sound.h"
#include "model/lw-sort.h"

/* A sheet may lie in the user's home, which is too large to search through. */
#define SEARCH_DEPTH 4

char *
lw_sound_dup_stem (const char *path)
{
  const char *dot = strrchr (path, '.');

  return lw_sound_has_suffix (path) ? g_strndup (path, dot - path) : g_strdup (path);
}

/* @places is a table from the stem of each of @sounds to its index. */
static void
add_best (const char *path, GHashTable *places, GPtrArray *sounds)
{
  g_autofree char *stem = lw_sound_dup_stem (path);
  gpointer place;

  if (!g_hash_table_lookup_extended (places, stem, NULL, &place))
    {
      g_hash_table_insert (places, g_steal_pointer (&stem), GUINT_TO_POINTER (sounds->len));
      g_ptr_array_add (sounds, g_strdup (path));
    }
  else if (lw_sound_rank_suffix (path)
           < lw_sound_rank_suffix (sounds->pdata[GPOINTER_TO_UINT (place)]))
    {
      g_free (sounds->pdata[GPOINTER_TO_UINT (place)]);
      sounds->pdata[GPOINTER_TO_UINT (place)] = g_strdup (path);
    }
}

/* @visited keeps a link from leading round in a circle. */
static void
list_folder (
  const char *path, guint depth, GHashTable *visited, GPtrArray *sounds, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GDir) folder =
    g_hash_table_add (visited, lw_path_dup_identity (path)) ? g_dir_open (path, 0, NULL) : NULL;
  const char *name;

  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    if (*name != '.')
      g_ptr_array_add (children, g_build_filename (path, name, NULL));
  g_ptr_array_sort (children, lw_compare_strings);

  for (guint i = 0; i < children->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const char *child = children->pdata[i];

      if (lw_sound_has_suffix (child))
        add_best (child, places, sounds);
      else if (depth > 0 && g_file_test (child, G_FILE_TEST_IS_DIR))
        list_folder (child, depth - 1, visited, sounds, cancellable);
    }
}

void
lw_list_sounds (const char *path, guint depth, GPtrArray *sounds, GCancellable *cancellable)
{
  g_autoptr (GHashTable) visited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);

  if (g_file_test (absolute, G_FILE_TEST_IS_DIR))
    list_folder (absolute, depth, visited, sounds, cancellable);
  else if (lw_sound_is_likely (absolute))
    g_ptr_array_add (sounds, g_steal_pointer (&absolute));
}

typedef struct
{
  char *path;
  char *stem;         /* these two are as in lw_episode_dup_key(), after a slash */
  char *folder;       /* with one at its end too */
  guint root;         /* its index */
  gboolean is_at_top; /* of that root */
} Entry;

struct LwSoundIndex
{
  GPtrArray *roots;
  GCancellable *cancellable;
  GHashTable *namesakes; /* from dup_loose_name() to an array of Entry; %NULL until it is needed */
};

LwSoundIndex *
lw_sound_index_new (GPtrArray *roots, GCancellable *cancellable)
{
  LwSoundIndex *self = g_new (LwSoundIndex, 1);

  *self = (LwSoundIndex){ g_ptr_array_ref (roots), cancellable };
  return self;
}

void
lw_sound_index_free (LwSoundIndex *self)
{
  g_ptr_array_unref (self->roots);
  g_clear_pointer (&self->namesakes, g_hash_table_unref);
  g_free (self);
}

static void
entry_free (gpointer data)
{
  Entry *self = data;

  g_free (self->path);
  g_free (self->stem);
  g_free (self->folder);
  g_free (self);
}

/* The last name in @key. A spreadsheet turns 007 into 7. */
static char *
dup_loose_name (const char *key)
{
  const char *name = lw_path_get_last_part (key);

  return g_strdup (name[strspn (name, G_CSET_DIGITS)] == '\0' ? name + strspn (name, "0") : name);
}

static char *
dup_sound_key (const char *name)
{
  g_autofree char *stem = lw_sound_dup_stem (name);

  return lw_episode_dup_key (stem);
}

static void
add_entry (LwSoundIndex *self, const char *path, guint root)
{
  g_autofree char *below = lw_path_dup_below (path, self->roots->pdata[root]);
  g_autofree char *key = dup_sound_key (path);
  g_autofree char *name = dup_loose_name (key);
  g_autofree char *folder = g_path_get_dirname (key);
  GPtrArray *entries = g_hash_table_lookup (self->namesakes, name);
  Entry *entry = g_new (Entry, 1);

  if (entries == NULL)
    {
      entries = g_ptr_array_new_with_free_func (entry_free);
      g_hash_table_insert (self->namesakes, g_steal_pointer (&name), entries);
    }

  *entry =
    (Entry){ g_strdup (path), g_strconcat ("/", key, NULL), g_strconcat ("/", folder, "/", NULL),
             root, below == NULL || strchr (below, '/') == NULL };
  g_ptr_array_add (entries, entry);
}

static void
fill (LwSoundIndex *self)
{
  self->namesakes =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

  for (guint root = 0; root < self->roots->len; root++)
    {
      g_autoptr (GPtrArray) sounds = g_ptr_array_new_with_free_func (g_free);

      lw_list_sounds (self->roots->pdata[root], SEARCH_DEPTH, sounds, self->cancellable);
      for (guint i = 0; i < sounds->len; i++)
        add_entry (self, sounds->pdata[i], root);
    }
}

static gboolean
is_in_folder (const Entry *entry, const char *name)
{
  g_autofree char *key = name != NULL ? lw_episode_dup_key (name) : NULL;
  g_autofree char *part = key != NULL ? g_strconcat ("/", key, "/", NULL) : NULL;

  return part != NULL && strstr (entry->folder, part) != NULL;
}

/* How many of the last names in two paths are the same. */
static guint
count_shared_names (const char *first, const char *second)
{
  gsize i = strlen (first), j = strlen (second);
  guint count = 0;

  for (; i > 0 && j > 0 && first[i - 1] == second[j - 1]; i--, j--)
    count += first[i - 1] == '/';

  return count;
}

/* Higher is better, and each reason outweighs all that follow it. 0 is no match: ann/01 does not
 * mean bob/01. */
static guint64
score (const Entry *entry, const char *wanted, gboolean is_foreign, const char *const hints[2])
{
  guint n_shared = count_shared_names (entry->stem, wanted);
  gboolean names_folder = strchr (wanted + 1, '/') != NULL && !is_foreign;
  guint n_hints = is_in_folder (entry, hints[0]) + is_in_folder (entry, hints[1]);

  if (names_folder && n_shared < 2 && !entry->is_at_top)
    return 0;

  return (guint64) n_shared << 40 | (guint64) n_hints << 36
         | (guint64) (G_MAXUINT - entry->root) << 1 | entry->is_at_top;
}

const char *
lw_sound_index_find (LwSoundIndex *self,
                     const char *name,
                     const char *const hints[2],
                     gboolean *is_ambiguous)
{
  g_autofree char *key = dup_sound_key (g_str_has_prefix (name, "./") ? name + 2 : name);
  g_autofree char *wanted = g_strconcat ("/", key, NULL);
  g_autofree char *loose = dup_loose_name (key);
  gboolean is_foreign = *name == '/' || *name == '\\' || strchr (name, ':') != NULL;
  const GPtrArray *entries;
  const char *found = NULL;
  guint64 best = 0;

  if (self->namesakes == NULL)
    fill (self);

  *is_ambiguous = FALSE;
  entries = g_hash_table_lookup (self->namesakes, loose);
  for (guint i = 0; entries != NULL && i < entries->len; i++)
    {
      const Entry *entry = entries->pdata[i];
      guint64 own = score (entry, wanted, is_foreign, hints);

      if (own == 0 || own < best)
        continue;

      *is_ambiguous = own == best;
      found = entry->path;
      best = own;
    }

  return *is_ambiguous ? NULL : found;
}
