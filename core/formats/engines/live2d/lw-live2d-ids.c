#include "formats/engines/live2d/lw-live2d-ids.h"

#include "formats/engines/lw-engine.h"
#include "io/lw-json.h"

const char *const lw_live2d_vowels[] = { "ParamA", "ParamI", "ParamU", "ParamE", "ParamO" };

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

/* The standard id of the vowel that @id is, as ParamA, PARAM_A or ParamMouthA; or %NULL. */
static const char *
guess_vowel (const char *id)
{
  if (!g_regex_match_simple ("^param_?(mouth_?)?[aiueo]$", id,
                             G_REGEX_CASELESS | G_REGEX_DOLLAR_ENDONLY, 0))
    return NULL;

  for (int i = 0; i < LW_LIVE2D_N_VOWELS; i++)
    if (g_ascii_toupper (id[strlen (id) - 1]) == lw_live2d_vowels[i][strlen ("Param")])
      return lw_live2d_vowels[i];

  return NULL;
}

static guint
count_vowels (const LwJson *ids)
{
  guint count = 0;

  for (guint i = 0; i < lw_json_get_length (ids); i++)
    {
      LwJson element = lw_json_get_element (ids, i);

      count += guess_vowel (lw_json_get_string (&element)) != NULL;
    }

  return count;
}

static void
read_group (LwLive2dIds *self, const LwJson *group)
{
  const char *name = lw_json_read_string (group, "Name");
  gboolean is_mouth = g_str_equal (name, "LipSync");
  LwJson ids = lw_json_get_member (group, "Ids");
  gboolean has_vowels;

  if (!is_mouth && !g_str_equal (name, "EyeBlink"))
    return;

  /* A lone ParamA is how its model opens the mouth for every sound. */
  has_vowels = is_mouth && count_vowels (&ids) > 1;

  for (guint i = 0; i < lw_json_get_length (&ids); i++)
    {
      LwJson element = lw_json_get_element (&ids, i);
      const char *id = lw_json_get_string (&element);
      const char *standard = has_vowels ? guess_vowel (id) : NULL;

      if (standard == NULL)
        standard = is_mouth ? LW_LIVE2D_MOUTH : guess_lid (id);
      add_id (self, standard, id);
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
lw_live2d_ids_init (LwLive2dIds *self, const LwSettings *settings, LwNotes *notes, GError **error)
{
  g_autoptr (GHashTable) renames = lw_settings_dup_pairs (settings, "rename");
  const char *model = lw_engine_get_optional (settings, "model3");
  const char *mouth = lw_engine_get_optional (settings, "parameter");
  GHashTableIter iter;
  gpointer standard, id;

  self->own =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  if (model != NULL && !read_model (self, model, notes, error))
    return FALSE;

  g_hash_table_iter_init (&iter, renames);
  while (g_hash_table_iter_next (&iter, &standard, &id))
    replace_ids (self, standard, id);
  if (mouth != NULL)
    {
      replace_ids (self, LW_LIVE2D_MOUTH, mouth);
      for (int i = 0; i < LW_LIVE2D_N_VOWELS; i++)
        g_hash_table_remove (self->own, lw_live2d_vowels[i]);
    }

  if (model != NULL && !g_hash_table_contains (self->own, LW_LIVE2D_MOUTH)
      && !lw_live2d_ids_have_vowels (self))
    lw_notes_add (notes,
                  _ ("the model names no lip-sync parameter, so the standard one is assumed"));

  return TRUE;
}

void
lw_live2d_ids_clear (LwLive2dIds *self)
{
  g_clear_pointer (&self->own, g_hash_table_unref);
}

gboolean
lw_live2d_ids_have_vowels (const LwLive2dIds *self)
{
  for (int i = 0; i < LW_LIVE2D_N_VOWELS; i++)
    if (g_hash_table_contains (self->own, lw_live2d_vowels[i]))
      return TRUE;

  return FALSE;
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
