#include "io/lw-folder-index.h"

#include "model/lw-sort.h"

/* It never changes once it is made. */
typedef struct
{
  GHashTable *paths; /* from a name in small letters to an array of them */
  gboolean is_readable;
} Listing;

struct _LwFolderIndex
{
  GMutex mutex;
  GHashTable *listings; /* by folder */
};

static void
listing_add (Listing *self, const char *folder, const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);
  GPtrArray *paths = g_hash_table_lookup (self->paths, lower);

  if (paths == NULL)
    {
      paths = g_ptr_array_new_with_free_func (g_free);
      g_hash_table_insert (self->paths, g_steal_pointer (&lower), paths);
    }

  g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, lw_compare_strings);
}

static Listing *
listing_new (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  Listing *self = g_new (Listing, 1);
  const char *name;

  self->paths =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  self->is_readable = dir != NULL;
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    listing_add (self, folder, name);

  return self;
}

static void
listing_free (gpointer self)
{
  g_hash_table_unref (((Listing *) self)->paths);
  g_free (self);
}

static const GPtrArray *
listing_find (const Listing *self, const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_hash_table_lookup (self->paths, lower);
}

LwFolderIndex *
lw_folder_index_new (void)
{
  LwFolderIndex *self = g_new (LwFolderIndex, 1);

  g_mutex_init (&self->mutex);
  self->listings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, listing_free);

  return self;
}

void
lw_folder_index_free (LwFolderIndex *self)
{
  g_mutex_clear (&self->mutex);
  g_hash_table_unref (self->listings);
  g_free (self);
}

static const Listing *
get_listing (LwFolderIndex *self, const char *folder)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  Listing *listing = g_hash_table_lookup (self->listings, folder);

  if (listing == NULL)
    {
      listing = listing_new (folder);
      g_hash_table_insert (self->listings, g_strdup (folder), listing);
    }

  return listing;
}

const GPtrArray *
lw_folder_index_find (LwFolderIndex *self, const char *folder, const char *name)
{
  return listing_find (get_listing (self, folder), name);
}

/* A file system that ignores case takes other letters for one another too. */
gboolean
lw_folder_index_rules_out (LwFolderIndex *self, const char *folder, const char *name)
{
  const Listing *listing = get_listing (self, folder);

  return listing->is_readable && g_str_is_ascii (name) && listing_find (listing, name) == NULL;
}
