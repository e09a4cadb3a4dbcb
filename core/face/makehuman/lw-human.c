#include "face/makehuman/lw-human.h"

#include "face/makehuman/lw-human-skin.h"
#include "face/makehuman/lw-obj-mesh.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"

LwHuman *
lw_human_new (const LwAssets *assets, GError **error)
{
  LwHuman *self;
  LwObj *base;

  if (assets->base == NULL)
    {
      g_set_error (
        error, LW_ERROR, LW_ERROR_UNSUPPORTED,
        _ (
          "no data folder has the base mesh, 3dobjs/base.obj; it is in the “data” folder of MPFB itself"));
      return NULL;
    }

  if ((base = lw_obj_read (assets->base, LW_HUMAN_BODY, error)) == NULL)
    return NULL;

  self = g_new (LwHuman, 1);
  *self = (LwHuman){ lw_assets_ref (assets), base, lw_shape_keys_new (),
                     g_ptr_array_new_with_free_func ((GDestroyNotify) lw_child_free) };
  return self;
}

void
lw_human_free (LwHuman *self)
{
  lw_assets_unref (self->assets);
  lw_obj_free (self->base);
  g_ptr_array_unref (self->keys);
  g_ptr_array_unref (self->children);
  g_free (self);
}

static void
note_missing (LwNotes *notes, LwStandard standard, LwNameList *missing)
{
  const char *pack = lw_standard_get_pack (standard);

  if (missing->count == g_strv_length ((char **) lw_standard_get_names (standard)))
    lw_notes_add (notes, _ ("the pack %s is not installed, so its %u targets are missing"), pack,
                  missing->count);
  else if (missing->count > 0)
    lw_notes_add (notes, _ ("the pack %s is incomplete: it lacks %s"), pack,
                  lw_name_list_finish (missing));
}

gboolean
lw_human_load_targets (LwHuman *self, LwStandard standard, LwNotes *notes, GError **error)
{
  g_auto (LwNameList) missing = { 0 };

  for (const char *const *name = lw_standard_get_names (standard); *name != NULL; name++)
    {
      const char *path = lw_assets_find_target (self->assets, *name);

      if (path == NULL)
        lw_name_list_add (&missing, *name);
      else if (lw_shape_keys_find (self->keys, *name) == NULL)
        {
          LwShapeKey *key =
            lw_shape_key_read (path, *name, self->base->positions->len, notes, error);

          if (key == NULL)
            return FALSE;
          g_ptr_array_add (self->keys, key);
        }
    }

  note_missing (notes, standard, &missing);
  return TRUE;
}

gboolean
lw_human_add_child (LwHuman *self, const char *path, LwNotes *notes, GError **error)
{
  LwChild *child;

  for (guint i = 0; i < self->children->len; i++)
    if (lw_path_is_same_file (((const LwChild *) self->children->pdata[i])->path, path))
      return TRUE;

  if ((child = lw_child_read (path, self->assets, self->base, notes, error)) == NULL)
    return FALSE;

  g_ptr_array_add (self->children, child);
  return TRUE;
}

void
lw_human_carry_targets (LwHuman *self)
{
  for (guint i = 0; i < self->children->len; i++)
    for (guint j = 0; j < self->keys->len; j++)
      {
        LwChild *child = self->children->pdata[i];
        const LwShapeKey *key = self->keys->pdata[j];
        LwShapeKey *carried = lw_shape_keys_find (child->keys, key->name) == NULL
                                ? lw_mhclo_carry (child->mhclo, key, child->mesh->positions->len)
                                : NULL;

        if (carried != NULL)
          g_ptr_array_add (child->keys, carried);
      }
}

gboolean
lw_human_map_lip_sync (const LwHuman *self,
                       LwLipSyncSlot slots[LW_N_LIP_SYNC_SLOTS],
                       GError **error)
{
  static const LwLipSyncSlot wanted[LW_N_LIP_SYNC_SLOTS] = {
    { "sil", "viseme_sil" }, { "PP", "viseme_PP" }, { "FF", "viseme_FF" }, { "TH", "viseme_TH" },
    { "DD", "viseme_DD" },   { "kk", "viseme_kk" }, { "CH", "viseme_CH" }, { "SS", "viseme_SS" },
    { "nn", "viseme_nn" },   { "RR", "viseme_RR" }, { "aa", "viseme_aa" }, { "E", "viseme_E" },
    { "ih", "viseme_I" },    { "oh", "viseme_O" },  { "ou", "viseme_U" },  { "UNK", "viseme_sil" },
  };

  for (int i = 0; i < LW_N_LIP_SYNC_SLOTS; i++)
    {
      slots[i] = wanted[i];
      if (lw_shape_keys_find (self->keys, wanted[i].key) == NULL)
        slots[i].key = NULL;
    }

  return slots[0].key != NULL
         || lw_fail (error, LW_ERROR_UNSUPPORTED,
                     _ ("Blender’s Lip Sync add-on needs the Meta visemes, of the pack %s"),
                     lw_standard_get_pack (LW_STANDARD_META));
}

char *
lw_lip_sync_list_missing (const LwLipSyncSlot slots[LW_N_LIP_SYNC_SLOTS])
{
  GString *list = g_string_new (NULL);

  for (int i = 0; i < LW_N_LIP_SYNC_SLOTS; i++)
    if (slots[i].key == NULL)
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", slots[i].id);

  return g_string_free (list, list->len == 0);
}

/* A proxy mesh stands in for the whole body. */
static guint8 *
find_hidden (const LwHuman *self)
{
  guint8 *is_hidden = g_new0 (guint8, self->base->positions->len);

  for (guint i = 0; i < self->children->len; i++)
    {
      const LwChild *child = self->children->pdata[i];

      for (guint vertex = 0; vertex < self->base->positions->len; vertex++)
        is_hidden[vertex] |= child->kind == LW_CHILD_PROXY || child->mhclo->is_hidden[vertex];
    }

  return is_hidden;
}

/* A part that is wholly hidden has added no mesh. */
static void
weigh_new_mesh (LwSkinning *skinning, const LwCharacter *character, LwChildKind kind)
{
  if (skinning != NULL && skinning->meshes->len < character->meshes->len)
    lw_human_skin_add_mesh (skinning, lw_character_get_mesh (character, skinning->meshes->len),
                            kind);
}

LwCharacter *
lw_human_to_character (const LwHuman *self, LwSkinning *skinning)
{
  LwCharacter *character = lw_character_new (NULL);
  g_autofree guint8 *is_hidden = find_hidden (self);

  lw_obj_add_to_character (self->base, is_hidden, self->keys, &lw_skin_material, LW_HUMAN_BODY,
                           character);
  weigh_new_mesh (skinning, character, LW_CHILD_PROXY);
  for (guint i = 0; i < self->children->len; i++)
    {
      const LwChild *child = self->children->pdata[i];

      lw_obj_add_to_character (child->mesh, NULL, child->keys, &child->material, child->name,
                               character);
      weigh_new_mesh (skinning, character, child->kind);
    }

  lw_character_add_morph_controls (character);
  return character;
}
