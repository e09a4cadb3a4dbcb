#include "workspace/lw-look.h"

#include "face/lw-shape-finder.h"
#include "model/lw-rig.h"

void
lw_look_merge (LwLook *self, const LwLook *other)
{
  if (other->character != NULL)
    {
      g_clear_pointer (&self->character, lw_media_unref);
      self->character = lw_media_ref (other->character);
    }
  if (other->mouths != NULL)
    {
      g_free (self->mouths);
      self->mouths = g_strdup (other->mouths);
    }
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

static void
use_character (LwSettings *recipe, const LwCharacter *character)
{
  const char *old = lw_settings_get (recipe, "character");
  const char *rig = lw_settings_get (recipe, "retarget");

  /* A model of the same name was only moved, and keeps all that was set for it. */
  if (old == NULL || !has_same_name (old, character->path))
    {
      if (old != NULL)
        carry_corrections (recipe, character);
      else
        lw_settings_set (recipe, "character-map", NULL, NULL);

      lw_settings_set (recipe, "bones", NULL, NULL);

      /* The model picks the rig, unless the user has made a mapping of their own. */
      if (rig != NULL && lw_rig_get_preset (rig, LW_MODEL_NATURAL) != NULL)
        lw_settings_set (recipe, "retarget", NULL, NULL);
    }

  lw_settings_set (recipe, "character", character->path, NULL);
}

void
lw_look_apply (const LwLook *self, LwDocument *document)
{
  if (self->character != NULL)
    use_character (document->recipe, self->character->character);
  if (self->mouths != NULL)
    {
      g_free (document->mouths_path);
      document->mouths_path = g_strdup (self->mouths);
    }
}
