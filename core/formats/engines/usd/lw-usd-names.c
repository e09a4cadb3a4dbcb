#include "formats/engines/usd/lw-usd-names.h"

char *
lw_usd_make_identifier (const char *name, gboolean is_ascii)
{
  GString *identifier =
    g_string_new (*name == '\0' || g_unichar_isdigit (g_utf8_get_char (name)) ? "_" : NULL);

  for (const char *c = name; *c != '\0'; c = g_utf8_next_char (c))
    {
      gunichar letter = g_utf8_get_char (c);
      gboolean fits = is_ascii ? g_ascii_isalnum (*c) : g_unichar_isalnum (letter);

      g_string_append_unichar (identifier, fits ? letter : '_');
    }

  return g_string_free (identifier, FALSE);
}

static char *
take_identifier (LwTakenNames *taken, const char *scope, const char *name)
{
  g_autofree char *identifier = lw_usd_make_identifier (name, FALSE);
  g_autofree char *scoped = g_strconcat (scope, identifier, NULL);
  g_autofree char *unique = lw_taken_names_take (taken, NULL, scoped, "_", 1);

  return g_strdup (unique + strlen (scope));
}

/* A skeleton begins at its top joint. Only siblings must differ. */
static void
name_joints (LwImported *imported)
{
  g_autoptr (GArray) order = lw_imported_list_nodes (imported, LW_SIBLINGS_BY_RANK);
  g_autoptr (LwTakenNames) taken = lw_taken_names_new ();
  g_autofree gboolean *is_in_skeleton = g_new0 (gboolean, order->len + 1); /* the top, each node */

  for (guint i = 0; i < order->len; i++)
    {
      guint index = g_array_index (order, guint, i);
      const LwNode *node = lw_character_get_node (imported->character, index);
      gboolean has_joint_above = is_in_skeleton[node->parent + 1];
      g_autofree char *scope = NULL;

      is_in_skeleton[index + 1] = node->is_joint || has_joint_above;
      if (!has_joint_above)
        lw_imported_get_part (imported, index)->parent = -1;

      /* A mesh is a prim, and so takes no name from a joint. */
      scope = g_strdup_printf (node->is_joint ? "%d:" : "%d/", node->parent);
      lw_imported_rename (imported, index, take_identifier (taken, scope, node->name));
    }
}

static void
name_shapes (LwImported *imported, guint index)
{
  const LwMesh *mesh = lw_character_get_mesh (imported->character, index);
  g_autoptr (LwTakenNames) taken = lw_taken_names_new ();

  for (guint i = 0; i < mesh->morphs->len; i++)
    lw_imported_rename_shape (imported, index, i,
                              take_identifier (taken, "", lw_mesh_get_morph (mesh, i)->name));
}

void
lw_usd_import (LwImported *imported)
{
  name_joints (imported);
  for (guint i = 0; i < imported->character->meshes->len; i++)
    name_shapes (imported, i);
}
