#include "workspace/lw-look.h"

#include "face/lw-shape-finder.h"
#include "model/lw-cast.h"
#include "model/lw-rig.h"
#include "model/lw-string.h"

void
lw_look_merge (LwLook *self, const LwLook *other)
{
  if (other->character != NULL)
    {
      g_clear_pointer (&self->character, lw_media_unref);
      self->character = lw_media_ref (other->character);
    }
  if (other->mouths != NULL)
    lw_set_string (&self->mouths, other->mouths);
}

void
lw_look_clear (LwLook *self)
{
  g_clear_pointer (&self->character, lw_media_unref);
  g_clear_pointer (&self->mouths, g_free);
}

static gboolean
has_same_name (const char *path, const char *other)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *other_name = g_path_get_basename (other);

  return g_str_equal (name, other_name);
}

/* Keeps the corrections that @character has shapes for. */
static void
carry_corrections (LwSettings *recipe, const LwCharacter *character)
{
  g_autoptr (LwShapeFinder) finder = lw_shape_finder_new (character);
  g_autoptr (GHashTable) pairs = lw_settings_dup_pairs (recipe, "character-map");
  g_autofree char *text = NULL;
  GHashTableIter iter;
  gpointer shape;

  g_hash_table_iter_init (&iter, pairs);
  while (g_hash_table_iter_next (&iter, NULL, &shape))
    {
      g_autoptr (GArray) found = lw_shape_finder_find_named (finder, shape);

      if (found->len == 0)
        g_hash_table_iter_remove (&iter);
    }

  text = lw_option_join_pairs (pairs);
  lw_settings_set (recipe, "character-map", text, NULL);
}

/* Returns whether it is another model. One of the same name was only moved, and keeps all that was
 * set for it. */
static gboolean
use_character (LwSettings *settings, const LwCharacter *character)
{
  const char *old = lw_settings_get (settings, "character");
  gboolean is_other = old == NULL || !has_same_name (old, character->path);

  if (old == NULL)
    lw_settings_set (settings, "character-map", NULL, NULL);
  else if (is_other)
    carry_corrections (settings, character);
  if (is_other)
    lw_settings_set (settings, "bones", NULL, NULL);

  lw_settings_set (settings, "character", character->path, NULL);
  return is_other;
}

/* The model picks the rig, unless the user has made a mapping of their own. */
static void
forget_preset (LwDocument *document)
{
  const char *rig =
    lw_settings_get (lw_document_get_settings_for (document, "retarget"), "retarget");

  if (rig != NULL && lw_rig_get_preset (rig, LW_MODEL_NATURAL) != NULL)
    lw_document_set_setting (document, "retarget", NULL, NULL);
}

static void
use_mouths (LwCastMember *look, const char *folder)
{
  /* Another folder brings another head. */
  if (look->head_path == NULL && look->mouths_path != NULL
      && !has_same_name (look->mouths_path, folder))
    look->place = (LwMouthPlace){ 0 };

  lw_set_string (&look->mouths_path, folder);
}

gboolean
lw_look_apply (const LwLook *self, LwDocument *document)
{
  g_autoptr (LwCastMember) old =
    lw_document_dup_look (document, lw_document_get_speaker (document));
  g_autoptr (LwCastMember) look = lw_cast_member_copy (old);
  gboolean is_other_model =
    self->character != NULL && use_character (look->settings, self->character->character);

  if (self->mouths != NULL)
    use_mouths (look, self->mouths);
  if (lw_cast_member_equal (old, look))
    return FALSE;

  lw_document_set_look (document, look);
  if (is_other_model)
    forget_preset (document);

  return TRUE;
}
