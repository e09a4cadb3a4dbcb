#include "formats/engines/lw-live2d-ids.h"

#include "formats/engines/lw-engine.h"
#include "io/lw-json.h"

static void
add_id (LwLive2dIds *self, const char *standard, const char *id)
{
  GPtrArray *ids = g_hash_table_lookup (self->own, standard);

  if (ids == NULL)
    {
      ids = g_ptr_array_new_with_free_func (g_free);
      g_hash_table_insert (self->own, g_strdup (standard), ids);
    }

  g_ptr_array_add (ids, g_strdup (id));
}

static void
replace_ids (LwLive2dIds *self, const char *standard, const char *id)
{
  g_hash_table_remove (self->own, standard);
  add_id (self, standard, id);
}

/* The group lists both lids in no set order. */
static const char *
guess_lid (const char *id)
{
  g_autofree char *lower = g_ascii_strdown (id, -1);
  gboolean is_right = strstr (lower, "eyer") != NULL || strstr (lower, "eye_r") != NULL
                      || strstr (lower, "right") != NULL || g_str_has_suffix (id, "R");

  return is_right ? LW_LIVE2D_RIGHT_LID : LW_LIVE2D_LEFT_LID;
}

static void
read_group (LwLive2dIds *self, const LwJson *group)
{
  const char *name = lw_json_read_string (group, "Name");
  gboolean is_mouth = g_str_equal (name, "LipSync");
  LwJson ids = lw_json_get_member (group, "Ids");

  if (!is_mouth && !g_str_equal (name, "EyeBlink"))
    return;

  for (guint i = 0; i < lw_json_get_length (&ids); i++)
    {
      LwJson element = lw_json_get_element (&ids, i);
      const char *id = lw_json_get_string (&element);

      add_id (self, is_mouth ? LW_LIVE2D_MOUTH : guess_lid (id), id);
      self->has_old_spelling |= g_str_has_prefix (id, "PARAM_");
    }
}

static gboolean
read_model (LwLive2dIds *self, const char *path, LwNotes *notes, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  LwJson root;
  LwJson groups;

  if (input == NULL)
    return FALSE;

  root = lw_json_get_root (input);
  groups = lw_json_get_member (&root, "Groups");
  if (groups.node == NULL && !lw_json_has (&root, "FileReferences"))
    lw_json_fail (&root, _ ("this is not a .model3.json: it has no FileReferences or Groups"));

  for (guint i = 0; groups.node != NULL && i < lw_json_get_length (&groups); i++)
    {
      LwJson group = lw_json_get_element (&groups, i);

      read_group (self, &group);
    }

  lw_notes_extend (notes, input->notes, input->name);
  return lw_input_finish (input, error);
}

gboolean
lw_live2d_ids_init (LwLive2dIds *self, const LwWriting *writing, GError **error)
{
  g_autoptr (GHashTable) renames = lw_settings_dup_pairs (writing->settings, "rename");
  const char *model = lw_engine_get_optional (writing->settings, "model3");
  const char *mouth = lw_engine_get_optional (writing->settings, "parameter");
  GHashTableIter iter;
  gpointer standard, id;

  self->own =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  if (model != NULL && !read_model (self, model, writing->notes, error))
    return FALSE;

  g_hash_table_iter_init (&iter, renames);
  while (g_hash_table_iter_next (&iter, &standard, &id))
    replace_ids (self, standard, id);
  if (mouth != NULL)
    replace_ids (self, LW_LIVE2D_MOUTH, mouth);

  if (model != NULL && !g_hash_table_contains (self->own, LW_LIVE2D_MOUTH))
    lw_notes_add (writing->notes,
                  _ ("the model names no lip-sync parameter, so the standard one is assumed"));

  return TRUE;
}

void
lw_live2d_ids_clear (LwLive2dIds *self)
{
  g_clear_pointer (&self->own, g_hash_table_unref);
}

static char *
dup_old_spelling (const char *id)
{
  GString *old = g_string_new (NULL);

  for (const char *c = id; *c != '\0'; c++)
    {
      if (c > id && g_ascii_isupper (*c))
        g_string_append_c (old, '_');
      g_string_append_c (old, g_ascii_toupper (*c));
    }

  return g_string_free (old, FALSE);
}

GPtrArray *
lw_live2d_ids_dup (const LwLive2dIds *self, const char *standard)
{
  GPtrArray *ids = g_hash_table_lookup (self->own, standard);

  if (ids != NULL)
    return g_ptr_array_ref (ids);

  ids = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (ids, self->has_old_spelling ? dup_old_spelling (standard) : g_strdup (standard));
  return ids;
}
