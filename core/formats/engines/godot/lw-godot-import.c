#include "formats/engines/godot/lw-godot-import.h"

#include <string.h>

typedef struct
{
  LwImported *imported;
  const LwCharacter *character;
  gboolean is_version_4;
  gboolean is_fbx;     /* and read by Godot 4's importer for those */
  LwTakenNames *names; /* of nodes, which differ throughout the file */
} Importer;

static const LwNode *
get_node (const Importer *self, guint index)
{
  return lw_character_get_node (self->character, index);
}

static LwImportedPart *
get_part (const Importer *self, guint index)
{
  return lw_imported_get_part (self->imported, index);
}

static gboolean
is_bone (const Importer *self, int node)
{
  return node >= 0 && get_part (self, node)->is_bone;
}

/* Names. */

static char *
clean_node_name (const Importer *self, const char *name)
{
  GString *clean;

  if (self->is_version_4)
    return g_strdelimit (g_strdup (name), ".:/@%\"", '_');

  clean = g_string_new (NULL);
  for (const char *c = name; *c != '\0'; c++)
    if (g_ascii_isalnum (*c) || strchr (" _-", *c) != NULL)
      g_string_append_c (clean, *c);

  return g_string_free (clean, FALSE);
}

static char *
take_node_name (const Importer *self, const char *name)
{
  g_autofree char *clean = clean_node_name (self, name);

  return lw_taken_names_take (self->names, NULL, clean, self->is_version_4 ? "" : " ", 2);
}

/* Where Godot 3 sees a new word, at a letter that is not the first. */
static gboolean
starts_word (const char *c)
{
  if (g_ascii_isdigit (c[-1]))
    return !g_ascii_isdigit (c[0]) && (g_ascii_islower (c[1]) || g_ascii_isdigit (c[1]));
  if (g_ascii_isupper (c[-1]) && g_ascii_isupper (c[0]))
    return g_ascii_islower (c[1]) && g_ascii_islower (c[2]);

  return g_ascii_isupper (c[0]) || g_ascii_isdigit (c[0]);
}

/* "Bip01 LEye" becomes "bip_1_l_eye". A zero goes wherever a digit follows it. */
static char *
to_snake_case (const char *name)
{
  g_autoptr (GString) words = g_string_new (NULL);
  gboolean is_past_zeros = FALSE;

  for (const char *c = name; *c != '\0'; c++)
    {
      gboolean is_gap = strchr (":/ _", *c) != NULL;
      gboolean is_padding = *c == '0' && g_ascii_isdigit (c[1]) && !is_past_zeros;

      if ((is_gap || (c > name && starts_word (c))) && !g_str_has_suffix (words->str, "_"))
        g_string_append_c (words, '_');
      if (!is_gap && !is_padding)
        g_string_append_c (words, *c);

      /* Only a number's first run of zeros is lost. */
      is_past_zeros = g_ascii_isdigit (*c) && (is_past_zeros || (is_padding && c[1] != '0'));
    }

  return g_utf8_strdown (words->str, -1);
}

static char *
clean_bone_name (const Importer *self, const char *name)
{
  if (*name == '\0')
    return g_strdup ("bone");

  return self->is_version_4 ? g_strdelimit (g_strdup (name), ":/", '_') : to_snake_case (name);
}

/* Godot 3 makes up a name that cannot be foreseen for a node with no letter that it accepts. */
static gboolean
has_path (const Importer *self, int part)
{
  while (part >= 0 && *get_part (self, part)->name != '\0')
    part = get_part (self, part)->parent;

  return part < 0;
}

static void
name_shapes (const Importer *self, guint index)
{
  const LwMesh *mesh = lw_character_get_mesh (self->character, index);
  g_autoptr (LwTakenNames) taken = lw_taken_names_new ();
  gboolean is_in_reach = has_path (self, (int) self->imported->mesh_parts[index]);

  for (guint i = 0; i < mesh->morphs->len; i++)
    {
      g_autofree char *name = get_node (self, mesh->node)->names_morphs
                                ? g_strdup (lw_imported_get_shape (self->imported, index, i))
                                : g_strdup_printf ("morph_%u", i);

      if (self->is_version_4)
        g_strdelimit (name, ":", '_');

      /* Godot 3 keeps the colon, at which its own paths then break. */
      lw_imported_rename_shape (self->imported, index, i,
                                is_in_reach && strchr (name, ':') == NULL
                                  ? lw_taken_names_take (taken, NULL, name, " ", 2)
                                  : NULL);
    }
}

/* Which nodes become bones. */

/* How a node lies on the ways from one skin's joints to the top. */
typedef struct
{
  const GArray *skin; /* that the rest is about */
  gboolean is_joint;
  guint n_branches;
  int branch; /* one of them */
} Waypoint;

/* The joints do, and so do the nodes that lead from them up to where they all meet. @ways has the
 * top, and then each node. */
static void
mark_skin (const Importer *self, const GArray *skin, Waypoint *ways)
{
  g_autoptr (GArray) passed = g_array_new (FALSE, FALSE, sizeof (int));
  int node;

  ways[0] = (Waypoint){ skin };
  for (guint i = 0; i < skin->len; i++)
    {
      for (node = g_array_index (skin, int, i); ways[node + 1].skin != skin;
           node = get_node (self, node)->parent)
        {
          ways[node + 1] = (Waypoint){ skin };
          g_array_append_val (passed, node);
        }
      ways[g_array_index (skin, int, i) + 1].is_joint = TRUE;
    }

  for (guint i = 0; i < passed->len; i++)
    {
      Waypoint *above = &ways[get_node (self, g_array_index (passed, int, i))->parent + 1];

      above->n_branches++;
      above->branch = g_array_index (passed, int, i);
    }

  /* The trunk above the joints stays as it is, down to its fork. */
  for (node = -1; !ways[node + 1].is_joint; node = ways[node + 1].branch)
    {
      ways[node + 1].skin = NULL;
      if (ways[node + 1].n_branches != 1)
        break;
    }

  for (guint i = 0; i < passed->len; i++)
    if (ways[g_array_index (passed, int, i) + 1].skin == skin)
      get_part (self, g_array_index (passed, int, i))->is_bone = TRUE;
}

/* Godot 4 makes one skeleton of a skin and any other that hangs from it. */
static void
bridge_skins (const Importer *self, const GArray *order)
{
  g_autofree gboolean *is_below_bone = g_new0 (gboolean, order->len);

  for (guint i = 0; i < order->len; i++)
    {
      guint node = g_array_index (order, guint, i);
      int parent = get_node (self, node)->parent;

      is_below_bone[node] = parent >= 0 && (is_bone (self, parent) || is_below_bone[parent]);
    }

  for (guint i = order->len; i > 0; i--)
    {
      guint node = g_array_index (order, guint, i - 1);

      if (is_bone (self, (int) node) && is_below_bone[node])
        get_part (self, get_node (self, node)->parent)->is_bone = TRUE;
    }
}

static void
mark_bones (const Importer *self, const GArray *order)
{
  g_autofree Waypoint *ways = g_new0 (Waypoint, order->len + 1);

  for (guint i = 0; i < self->character->skins->len; i++)
    mark_skin (self, self->character->skins->pdata[i], ways);

  /* An FBX says what is a bone, whether or not a skin follows it. */
  for (guint i = 0; self->is_fbx && i < order->len; i++)
    get_part (self, i)->is_bone |= get_node (self, i)->is_joint;

  if (self->is_version_4)
    bridge_skins (self, order);
}

/* The tree. */

/* Bones that hang from one node share a skeleton there. */
static void
add_skeletons (const Importer *self, const GArray *order)
{
  g_autofree guint *skeletons = g_new0 (guint, order->len + 1); /* at the top, then at each node */

  for (guint i = 0; i < order->len; i++)
    {
      int parent = get_node (self, i)->parent;

      if (is_bone (self, (int) i) && !is_bone (self, parent) && skeletons[parent + 1] == 0)
        skeletons[parent + 1] = lw_imported_add_part (
          self->imported,
          self->is_version_4 ? g_strdup ("Skeleton3D") : take_node_name (self, "Skeleton"), parent);
    }

  for (guint i = 0; i < order->len; i++)
    {
      int node = g_array_index (order, int, i);
      int parent = get_node (self, node)->parent;

      if (is_bone (self, node))
        get_part (self, node)->parent =
          is_bone (self, parent) ? get_part (self, parent)->parent : (int) skeletons[parent + 1];
    }
}

static int
compare_depths (gconstpointer first, gconstpointer second, gpointer depths)
{
  return ((const int *) depths)[*(const guint *) first]
         - ((const int *) depths)[*(const guint *) second];
}

/* A glTF's nodes are named in the file's order, and an FBX's level by level. */
static GArray *
list_for_naming (const Importer *self, const GArray *order)
{
  GArray *nodes = g_array_sized_new (FALSE, FALSE, sizeof (guint), order->len);
  g_autofree int *depths = g_new0 (int, order->len + 1); /* of the top, then of each node */

  for (guint i = 0; i < order->len; i++)
    {
      guint node = g_array_index (order, guint, i);

      depths[node + 1] = depths[get_node (self, node)->parent + 1] + 1;
      g_array_append_vals (nodes, self->is_fbx ? &node : &i, 1);
    }

  if (self->is_fbx)
    g_array_sort_with_data (nodes, compare_depths, depths + 1);

  return nodes;
}

static void
name_nodes (const Importer *self, const GArray *order)
{
  g_autoptr (GArray) nodes = list_for_naming (self, order);

  for (guint i = 0; i < nodes->len; i++)
    {
      guint index = g_array_index (nodes, guint, i);
      const LwNode *node = get_node (self, index);
      const char *unnamed = node->mesh >= 0 ? "Mesh" : "Node";

      if (is_bone (self, (int) index))
        continue;

      lw_imported_rename (self->imported, index,
                          take_node_name (self, *node->name != '\0' ? node->name : unnamed));

      /* The FBX importer takes a name that it has made up twice. */
      if (self->is_fbx && *node->name == '\0')
        lw_imported_rename (self->imported, index,
                            take_node_name (self, get_part (self, index)->name));
    }
}

/* Bones differ within their skeleton, and in Godot 4 from every other node too. */
static void
name_bones (const Importer *self, const GArray *order)
{
  g_autoptr (GPtrArray) skeletons =
    g_ptr_array_new_with_free_func ((GDestroyNotify) g_hash_table_unref);

  for (guint i = order->len; i < self->imported->parts->len; i++)
    g_ptr_array_add (skeletons, lw_taken_names_new ());

  for (guint i = 0; i < order->len; i++)
    {
      int node = g_array_index (order, int, i);
      g_autofree char *name = NULL;

      if (!is_bone (self, node))
        continue;

      name = clean_bone_name (self, get_node (self, node)->name);
      lw_imported_rename (
        self->imported, node,
        lw_taken_names_take (skeletons->pdata[get_part (self, node)->parent - order->len],
                             self->is_version_4 ? self->names : NULL, name, "_", 2));
    }
}

/* The order is Godot's, and decides which of two gets the plain name. */
static void
name_parts (const Importer *self, const GArray *order)
{
  if (!self->is_fbx)
    {
      name_nodes (self, order);
      name_bones (self, order);
      return;
    }

  name_bones (self, order);
  for (guint i = 0; i < order->len; i++)
    if (is_bone (self, (int) i) && !g_hash_table_contains (self->names, get_part (self, i)->name))
      g_free (lw_taken_names_take (self->names, NULL, get_part (self, i)->name, "_", 2));
  name_nodes (self, order);
}

/* It is named after its bone, or in an FBX after the node that it carries. */
static int
add_attachment (const Importer *self, guint bone, guint carried)
{
  const char *namesake = get_part (self, self->is_fbx ? carried : bone)->name;
  char *name =
    self->is_version_4 ? clean_node_name (self, namesake) : take_node_name (self, "BoneAttachment");

  return (int) lw_imported_add_part (self->imported, name, get_part (self, bone)->parent);
}

/* Only an attachment can follow a bone. */
static void
attach_to_bones (const Importer *self)
{
  g_autoptr (GArray) order = lw_imported_list_nodes (self->imported, LW_SIBLINGS_BY_RANK);

  for (guint i = 0; i < order->len; i++)
    {
      int index = g_array_index (order, int, i);
      const LwNode *node = get_node (self, index);
      int parent;

      if (is_bone (self, index) || !is_bone (self, node->parent))
        continue;

      parent = node->skin >= 0 ? get_part (self, node->parent)->parent
                               : add_attachment (self, node->parent, index);
      get_part (self, index)->parent = parent;
    }
}

static gboolean
hangs_from (const Importer *self, int part, int ancestor)
{
  while (part >= 0 && part != ancestor)
    part = get_part (self, part)->parent;

  return part >= 0;
}

static gboolean
has_children (const Importer *self, guint node)
{
  for (guint i = 0; i < self->character->nodes->len; i++)
    if (get_node (self, i)->parent == (int) node)
      return TRUE;

  return FALSE;
}

/* A skinned mesh moves to its skeleton, and a bone's own mesh goes on an attachment. */
static guint
place_mesh (const Importer *self, guint index)
{
  const LwNode *node = get_node (self, index);
  const GArray *skin = node->skin >= 0 ? self->character->skins->pdata[node->skin] : NULL;
  gboolean is_beside;
  const char *name;
  int parent;

  if (skin != NULL && skin->len > 0)
    parent = get_part (self, g_array_index (skin, guint, 0))->parent;
  else if (is_bone (self, (int) index))
    parent = add_attachment (self, index, index);
  else
    return index;

  /* Godot 4 leaves a stand-in behind for the children; in Godot 3 they go along. */
  if (!self->is_version_4 && !is_bone (self, (int) index)
      && !hangs_from (self, parent, (int) index))
    get_part (self, index)->parent = parent;

  /* Under a bone, that stand-in is the mesh's sibling, and keeps the plain name. */
  name = get_part (self, index)->name;
  is_beside =
    self->is_fbx && get_part (self, index)->parent == parent && has_children (self, index);

  return lw_imported_add_part (
    self->imported, is_beside ? take_node_name (self, name) : clean_node_name (self, name), parent);
}

static void
place_meshes (const Importer *self)
{
  const LwCharacter *character = self->character;
  guint *parts = self->imported->mesh_parts;

  for (guint i = 0; i < character->meshes->len; i++)
    {
      int node = lw_character_get_mesh (character, i)->node;
      gboolean is_placed = i > 0 && lw_character_get_mesh (character, i - 1)->node == node;

      parts[i] = is_placed ? parts[i - 1] : place_mesh (self, node);
      name_shapes (self, i);
    }
}

void
lw_godot_import (LwImported *imported, gboolean is_version_4)
{
  const LwCharacter *character = imported->character;
  const char *scene = character->scene_name != NULL ? character->scene_name : "Scene";
  g_autoptr (LwTakenNames) names = lw_taken_names_new ();
  g_autoptr (GArray) order = lw_imported_list_nodes (imported, LW_SIBLINGS_BY_INDEX);
  Importer self = { imported, character, is_version_4, is_version_4 && character->is_fbx, names };

  /* Godot takes some names for itself first. */
  g_free (take_node_name (&self, is_version_4 ? "Skeleton3D" : scene));
  mark_bones (&self, order);
  add_skeletons (&self, order);
  if (!is_version_4 && character->skins->len > 0)
    g_free (take_node_name (&self, "Skin"));
  name_parts (&self, order);
  attach_to_bones (&self);
  place_meshes (&self);

  if (is_version_4 && character->is_from_godot && !is_bone (&self, 0)
      && get_node (&self, 0)->mesh < 0)
    lw_imported_rename (imported, 0, NULL);
}
