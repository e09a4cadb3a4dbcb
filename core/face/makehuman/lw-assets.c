#include "face/makehuman/lw-assets.h"

#include "io/lw-path.h"
#include "model/lw-sort.h"

#define PLAIN_SUFFIX ".target"
#define PACKED_SUFFIX ".target.gz"

static const char *const child_folders[LW_CHILD_OTHER] = {
  "teeth", "tongue", "eyes", "eyebrows", "eyelashes", "hair", "clothes", "proxymeshes",
};

/* Adds the entries of @folder to @paths in order, unless a link has led there before. */
static void
add_entries (GPtrArray *paths, const char *folder, GHashTable *seen)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *entries;
  const char *name;

  if (dir == NULL || !g_hash_table_add (seen, lw_path_dup_identity (folder)))
    return;

  entries = g_ptr_array_new_with_free_func (g_free);
  while ((name = g_dir_read_name (dir)) != NULL)
    if (name[0] != '.')
      g_ptr_array_add (entries, g_build_filename (folder, name, NULL));

  g_ptr_array_sort (entries, lw_compare_strings);
  g_ptr_array_extend_and_steal (paths, entries);
}

/* Adds everything below @folder of @root to @paths, the shallowest first. */
static void
add_tree (GPtrArray *paths, const char *root, const char *folder, GCancellable *cancellable)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *top = g_build_filename (root, folder, NULL);
  guint next = paths->len;

  add_entries (paths, top, seen);
  while (next < paths->len && !g_cancellable_is_cancelled (cancellable))
    add_entries (paths, paths->pdata[next++], seen);
}

static gboolean
has_suffix (const char *path, const char *suffix)
{
  gsize length = strlen (path);

  return length > strlen (suffix)
         && g_ascii_strcasecmp (path + length - strlen (suffix), suffix) == 0;
}

static void
index_targets (LwAssets *self, const GPtrArray *paths, const char *suffix)
{
  for (guint i = 0; i < paths->len; i++)
    if (has_suffix (paths->pdata[i], suffix))
      {
        g_autofree char *file = g_path_get_basename (paths->pdata[i]);
        g_autofree char *name = g_ascii_strdown (file, strlen (file) - strlen (suffix));

        if (!g_hash_table_contains (self->targets, name))
          g_hash_table_insert (self->targets, g_steal_pointer (&name), g_strdup (paths->pdata[i]));
      }
}

/* One stage of MPFB's search: every root's first folder, then every root's next. */
static void
scan_targets (LwAssets *self, const char *const *folders, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *const *folder = folders; *folder != NULL; folder++)
    for (char **root = self->roots; *root != NULL; root++)
      add_tree (paths, *root, *folder, cancellable);

  index_targets (self, paths, PLAIN_SUFFIX);
  index_targets (self, paths, PACKED_SUFFIX);
}

/* The root with the base mesh is MPFB's own, whose packed targets nothing overrides. */
static void
scan_system_root (LwAssets *self, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (char **root = self->roots; *root != NULL && self->base == NULL; root++)
    {
      g_autofree char *base = g_build_filename (*root, "3dobjs", "base.obj", NULL);

      if (g_file_test (base, G_FILE_TEST_EXISTS))
        {
          self->base = g_steal_pointer (&base);
          add_tree (paths, *root, "targets", cancellable);
        }
    }

  index_targets (self, paths, PACKED_SUFFIX);
}

static void
scan_children (LwAssets *self, const char *folder, GCancellable *cancellable)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (char **root = self->roots; *root != NULL; root++)
    {
      g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

      add_tree (paths, *root, folder, cancellable);
      for (guint i = 0; i < paths->len; i++)
        {
          const char *path = paths->pdata[i];

          if ((has_suffix (path, ".mhclo") || has_suffix (path, ".proxy"))
              && g_hash_table_add (seen, g_strdup (path + strlen (*root))))
            g_ptr_array_add (self->children, g_strdup (path));
        }
    }
}

LwAssets *
lw_assets_scan (const char *const *roots, GCancellable *cancellable)
{
  LwAssets *self = g_atomic_rc_box_new0 (LwAssets);

  self->roots = g_new0 (char *, g_strv_length ((char **) roots) + 1);
  self->targets = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->children = g_ptr_array_new_with_free_func (g_free);
  for (gsize i = 0; roots[i] != NULL; i++)
    self->roots[i] = g_canonicalize_filename (roots[i], NULL);

  scan_system_root (self, cancellable);
  scan_targets (self, (const char *const[]){ "custom", "targets/custom", NULL }, cancellable);
  scan_targets (self, (const char *const[]){ "targets", NULL }, cancellable);
  for (gsize i = 0; i < G_N_ELEMENTS (child_folders); i++)
    scan_children (self, child_folders[i], cancellable);

  return self;
}

LwAssets *
lw_assets_ref (const LwAssets *self)
{
  return g_atomic_rc_box_acquire ((LwAssets *) self);
}

static void
clear_assets (gpointer data)
{
  LwAssets *self = data;

  g_strfreev (self->roots);
  g_free (self->base);
  g_hash_table_unref (self->targets);
  g_ptr_array_unref (self->children);
}

void
lw_assets_unref (LwAssets *self)
{
  g_atomic_rc_box_release_full (self, clear_assets);
}

const char *
lw_assets_find_target (const LwAssets *self, const char *name)
{
  g_autofree char *key = g_ascii_strdown (name, -1);

  return g_hash_table_lookup (self->targets, key);
}

guint
lw_assets_count_targets (const LwAssets *self, LwStandard standard)
{
  guint count = 0;

  for (const char *const *name = lw_standard_get_names (standard); *name != NULL; name++)
    count += lw_assets_find_target (self, *name) != NULL;

  return count;
}

gboolean
lw_assets_has_face_units (const LwAssets *self)
{
  return lw_assets_find_target (self, "cheekPuff") != NULL;
}

/* Returns the innermost root that @path is in, or %NULL. */
static const char *
find_root (const LwAssets *self, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  const char *found = NULL;

  for (char **root = self->roots; *root != NULL; root++)
    {
      g_autoptr (GFile) folder = g_file_new_for_path (*root);

      if (g_file_has_prefix (file, folder) && (found == NULL || strlen (*root) > strlen (found)))
        found = *root;
    }

  return found;
}

char *
lw_assets_dup_root_of (const LwAssets *self, const char *path)
{
  const char *root = find_root (self, path);

  return root != NULL ? g_strdup (root) : g_path_get_dirname (path);
}

LwChildKind
lw_assets_get_child_kind (const LwAssets *self, const char *path)
{
  const char *root = find_root (self, path);
  g_autofree char *way = root != NULL ? lw_path_dup_relative (path, root) : NULL;
  g_auto (GStrv) parts = way != NULL ? g_strsplit (way, G_DIR_SEPARATOR_S, 3) : NULL;
  LwChildKind kind = 0;

  if (parts == NULL)
    return LW_CHILD_OTHER;

  /* The first part is “.”. */
  while (kind < LW_CHILD_OTHER && !g_str_equal (parts[1], child_folders[kind]))
    kind++;

  return kind;
}
