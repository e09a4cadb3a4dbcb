#include "formats/engines/unity/lw-unity-import.h"

LwUnityImporter
lw_unity_importer_choose (const LwSettings *settings, const LwCharacter *character)
{
  if (lw_settings_equals (settings, "importer", "gltfast"))
    return LW_UNITY_GLTFAST;
  if (lw_settings_equals (settings, "importer", "fbx") || character == NULL || character->is_fbx)
    return LW_UNITY_FBX;
  if (character->vrm == LW_VRM_NONE)
    return LW_UNITY_GLTFAST;

  return character->vrm == LW_VRM_0 ? LW_UNITY_UNIVRM_0 : LW_UNITY_UNIVRM_1;
}

double
lw_unity_importer_get_full_weight (LwUnityImporter self)
{
  return self == LW_UNITY_GLTFAST ? 1 : 100;
}

const double *
lw_unity_importer_get_signs (LwUnityImporter self)
{
  static const double mirror_x[] = { 1, -1, -1, 1 };
  static const double mirror_z[] = { -1, -1, 1, 1 };

  return self == LW_UNITY_UNIVRM_0 ? mirror_z : mirror_x;
}

/* A lone top node becomes the model's own object, where paths begin. */
static void
leave_out_lone_top (LwImported *imported, gboolean keeps_bone)
{
  const LwCharacter *character = imported->character;
  guint n_tops = 0;
  guint top = 0;

  for (guint i = 0; i < character->nodes->len; i++)
    if (lw_character_get_node (character, i)->parent < 0
        && lw_character_get_node (character, i)->is_shown)
      {
        top = i;
        n_tops++;
      }

  if (n_tops == 1 && !(keeps_bone && lw_character_get_node (character, top)->is_joint))
    lw_imported_rename (imported, top, NULL);
}

/* In glTFast, only siblings must differ. */
static void
name_for_gltfast (LwImported *imported)
{
  g_autoptr (GArray) order = lw_imported_list_nodes (imported, LW_SIBLINGS_BY_RANK);
  g_autoptr (GHashTable) families =
    g_hash_table_new_full (g_int_hash, g_int_equal, NULL, (GDestroyNotify) g_hash_table_unref);

  for (guint i = 0; i < order->len; i++)
    {
      guint index = g_array_index (order, guint, i);
      const LwNode *node = lw_character_get_node (imported->character, index);
      LwTakenNames *siblings = g_hash_table_lookup (families, &node->parent);
      g_autofree char *number = g_strdup_printf ("Node-%u", index);
      const char *unnamed = *node->mesh_name != '\0' ? node->mesh_name : number;

      if (!node->is_shown)
        continue;
      if (siblings == NULL)
        g_hash_table_insert (families, (gpointer) &node->parent, siblings = lw_taken_names_new ());

      lw_imported_rename (
        imported, index,
        lw_taken_names_take (siblings, NULL, *node->name != '\0' ? node->name : unnamed, "_", 0));
    }
}

/* Primitives with vertices of their own become children of their node, but for the first. */
static void
split_primitives (LwImported *imported)
{
  const LwCharacter *character = imported->character;
  guint first = 0;
  guint n_children = 0;

  for (guint i = 0; i < character->meshes->len; i++)
    {
      const LwMesh *mesh = lw_character_get_mesh (character, i);
      const char *name = lw_character_get_node (character, mesh->node)->mesh_name;
      guint twin;

      if (lw_character_get_mesh (character, first)->node != mesh->node)
        {
          first = i;
          n_children = 0;
        }

      twin = first;
      while (lw_character_get_mesh (character, twin)->accessor != mesh->accessor)
        twin++;

      if (twin < i || i == first)
        imported->mesh_parts[i] = imported->mesh_parts[twin];
      else
        imported->mesh_parts[i] = lw_imported_add_part (
          imported, g_strdup_printf ("%s_%u", *name != '\0' ? name : "Primitive", ++n_children),
          mesh->node);
    }
}

static void
number_unlisted_shapes (LwImported *imported)
{
  const LwCharacter *character = imported->character;

  for (guint i = 0; i < character->meshes->len; i++)
    {
      const LwMesh *mesh = lw_character_get_mesh (character, i);

      if (!lw_character_get_node (character, mesh->node)->names_morphs)
        for (guint j = 0; j < mesh->morphs->len; j++)
          lw_imported_rename_shape (imported, i, j, g_strdup_printf ("%u", j));
    }
}

/* In UniVRM, names differ throughout the file. A leaf that repeats one takes its parent's before
 * it, and any other repeat takes the next of one run of numbers. */
static void
name_for_univrm (LwImported *imported)
{
  const LwCharacter *character = imported->character;
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree gboolean *has_children = g_new0 (gboolean, character->nodes->len + 1);
  guint number = 1;

  for (guint i = 0; i < character->nodes->len; i++)
    {
      const LwNode *node = lw_character_get_node (character, i);

      if (node->parent >= 0)
        has_children[node->parent] = TRUE;
      lw_imported_rename (imported, i,
                          *node->name != '\0' ? g_strdelimit (g_strdup (node->name), "/", '_')
                                              : g_strdup_printf ("%u", i));
    }

  for (guint i = 0; i < character->nodes->len; i++)
    {
      const LwImportedPart *part = lw_imported_get_part (imported, i);
      g_autofree char *own = g_strdup (part->name);

      if (g_hash_table_contains (taken, own) && part->parent >= 0 && !has_children[i])
        lw_imported_rename (
          imported, i,
          g_strconcat (lw_imported_get_part (imported, part->parent)->name, "-", own, NULL));
      while (!g_hash_table_add (taken, g_strdup (part->name)))
        lw_imported_rename (imported, i, g_strdup_printf ("%s%u", own, number++));
    }
}

void
lw_unity_import (LwImported *imported, LwUnityImporter importer)
{
  if (importer == LW_UNITY_FBX)
    {
      leave_out_lone_top (imported, TRUE);
    }
  else if (importer == LW_UNITY_GLTFAST)
    {
      name_for_gltfast (imported);
      split_primitives (imported);
      number_unlisted_shapes (imported);
      if (imported->character->n_animations == 0)
        leave_out_lone_top (imported, FALSE);
    }
  else
    {
      name_for_univrm (imported);
    }
}
