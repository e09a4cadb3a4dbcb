#include "formats/engines/lw-imported.h"

#include <string.h>

static void
clear_part (gpointer part)
{
  g_free (((LwImportedPart *) part)->name);
}

LwImported *
lw_imported_new (const LwCharacter *character, const char *root)
{
  LwImported *self = g_new (LwImported, 1);

  *self =
    (LwImported){ character, g_strdup (root), g_array_new (FALSE, FALSE, sizeof (LwImportedPart)),
                  g_new (guint, character->meshes->len),
                  g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref) };
  g_array_set_clear_func (self->parts, clear_part);

  for (guint i = 0; i < character->nodes->len; i++)
    {
      const LwNode *node = lw_character_get_node (character, i);

      lw_imported_add_part (self, g_strdup (node->name), node->parent);
    }

  for (guint i = 0; i < character->meshes->len; i++)
    {
      const LwMesh *mesh = lw_character_get_mesh (character, i);
      GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

      for (guint j = 0; j < mesh->morphs->len; j++)
        {
          const LwMorph *morph = lw_mesh_get_morph (mesh, j);

          g_ptr_array_add (names, g_strdup (morph->channel != NULL ? morph->channel : morph->name));
        }
      g_ptr_array_add (self->shapes, names);
      self->mesh_parts[i] = mesh->node;
    }

  return self;
}

void
lw_imported_free (LwImported *self)
{
  g_free (self->root);
  g_array_unref (self->parts);
  g_free (self->mesh_parts);
  g_ptr_array_unref (self->shapes);
  g_free (self);
}

guint
lw_imported_add_part (LwImported *self, char *name, int parent)
{
  g_array_append_vals (self->parts, &((LwImportedPart){ NULL, parent }), 1);
  lw_imported_rename (self, self->parts->len - 1, name);
  return self->parts->len - 1;
}

void
lw_imported_rename (LwImported *self, guint part, char *name)
{
  g_free (lw_imported_get_part (self, part)->name);
  lw_imported_get_part (self, part)->name = name;
}

void
lw_imported_rename_shape (LwImported *self, guint mesh, guint morph, char *name)
{
  GPtrArray *names = self->shapes->pdata[mesh];

  g_free (names->pdata[morph]);
  names->pdata[morph] = name;
}

const char *
lw_imported_get_shape (const LwImported *self, guint mesh, guint morph)
{
  return ((const GPtrArray *) self->shapes->pdata[mesh])->pdata[morph];
}

static char *
dup_path_below (const LwImported *self, const char *root, guint part)
{
  g_autoptr (GPtrArray) way = g_ptr_array_new ();
  GString *path = g_string_new (root);

  for (int i = (int) part; i >= 0; i = lw_imported_get_part (self, i)->parent)
    if (lw_imported_get_part (self, i)->name != NULL)
      g_ptr_array_add (way, lw_imported_get_part (self, i));

  for (guint i = way->len; i > 0; i--)
    {
      const LwImportedPart *step = way->pdata[i - 1];

      if (path->len > 0 && path->str[path->len - 1] != '/')
        g_string_append_c (path, step->is_bone ? ':' : '/');
      g_string_append (path, step->name);
    }

  return g_string_free (path, FALSE);
}

char *
lw_imported_dup_path (const LwImported *self, guint part)
{
  return dup_path_below (self, self->root, part);
}

static gboolean
ends_with (const char *path, const char *end, char separator)
{
  gsize length = strlen (path);

  return end != NULL && *end != '\0' && g_str_has_suffix (path, end)
         && (length == strlen (end) ? separator == '/'
                                    : path[length - strlen (end) - 1] == separator);
}

guint
lw_imported_rate_path (const LwImported *self, guint part, const char *path)
{
  const LwImportedPart *last = lw_imported_get_part (self, part);
  char separator = last->is_bone ? ':' : '/';
  g_autofree char *whole = NULL;

  if (!ends_with (path, last->name, separator))
    return part < self->character->nodes->len
           && ends_with (path, lw_character_get_node (self->character, part)->name, separator);

  whole = dup_path_below (self, NULL, part);
  return ends_with (path, whole, '/') ? 3 : 2;
}

static int
compare_ranks (gconstpointer first, gconstpointer second, gpointer character)
{
  return (int) lw_character_get_node (character, *(const guint *) first)->rank
         - (int) lw_character_get_node (character, *(const guint *) second)->rank;
}

/* By links rather than recursion, for which a tree may be too deep. */
GArray *
lw_imported_list_nodes (const LwImported *self, LwSiblingOrder order)
{
  const LwCharacter *character = self->character;
  guint n_nodes = character->nodes->len;
  GArray *nodes = g_array_sized_new (FALSE, FALSE, sizeof (guint), n_nodes);
  g_autofree int *first_children = g_new (int, n_nodes + 1); /* of the top, then of each node */
  g_autofree int *next_siblings = g_new (int, n_nodes + 1);

  memset (first_children, -1, (n_nodes + 1) * sizeof (int));
  memset (next_siblings, -1, (n_nodes + 1) * sizeof (int));
  for (guint i = 0; i < n_nodes; i++)
    g_array_append_val (nodes, i);
  if (order == LW_SIBLINGS_BY_RANK)
    g_array_sort_with_data (nodes, compare_ranks, (gpointer) character);

  for (guint i = n_nodes; i > 0; i--)
    {
      guint node = g_array_index (nodes, guint, i - 1);
      int *first = &first_children[lw_character_get_node (character, node)->parent + 1];

      next_siblings[node] = *first;
      *first = (int) node;
    }

  g_array_set_size (nodes, 0);
  for (int node = first_children[0]; node >= 0;)
    {
      int next = first_children[node + 1];

      g_array_append_val (nodes, node);
      for (; next < 0 && node >= 0; node = lw_character_get_node (character, node)->parent)
        next = next_siblings[node];
      node = next;
    }

  return nodes;
}

/* Each name leads to how many of its repeats have been tried. */
LwTakenNames *
lw_taken_names_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

char *
lw_taken_names_take (
  LwTakenNames *self, LwTakenNames *reserved, const char *name, const char *separator, guint first)
{
  guint *n_tried = g_hash_table_lookup (self, name);
  gboolean is_free =
    n_tried == NULL && (reserved == NULL || !g_hash_table_contains (reserved, name));
  char *unique = NULL;

  if (n_tried == NULL)
    g_hash_table_insert (self, g_strdup (name), n_tried = g_new0 (guint, 1));
  if (is_free)
    return g_strdup (name);

  do
    {
      g_free (unique);
      unique = g_strdup_printf ("%s%s%u", name, separator, first + (*n_tried)++);
    }
  while (g_hash_table_contains (self, unique)
         || (reserved != NULL && g_hash_table_contains (reserved, unique)));

  g_hash_table_insert (self, g_strdup (unique), g_new0 (guint, 1));
  return unique;
}
