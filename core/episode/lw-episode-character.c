#include "episode/lw-episode-character.h"

#include "model/lw-cast.h"
#include "model/lw-i18n.h"

static gboolean
needs_a_model (const LwEpisodeTarget *target)
{
  static const char *const formats[] = { "unity", "godot", "fbx", NULL };
  static const char *const aims[] = { "path", "node", "sprite", "sprites", "naming" };

  for (gsize i = 0; i < G_N_ELEMENTS (aims); i++)
    if (lw_settings_find_option (target->settings, aims[i]) != NULL
        && lw_settings_is_set (target->settings, aims[i]))
      return FALSE;

  return g_strv_contains (formats, target->format->id);
}

static const char *
get_character (const LwCastMember *member)
{
  return lw_settings_get (member->settings, "character");
}

/* The first member with a character, or %NULL unless all who have one have that. */
static const LwCastMember *
find_lender (const GPtrArray *cast)
{
  const LwCastMember *lender = NULL;

  for (guint i = 0; cast != NULL && i < cast->len; i++)
    {
      const char *path = get_character (cast->pdata[i]);

      if (path != NULL && lender != NULL && !g_str_equal (path, get_character (lender)))
        return NULL;
      if (path != NULL && lender == NULL)
        lender = cast->pdata[i];
    }

  return lender;
}

void
lw_episode_lend_character (const LwEpisodeTarget *target, LwDocument *document, LwNotes *notes)
{
  const LwCastMember *lender = needs_a_model (target) ? find_lender (document->cast) : NULL;

  for (guint i = 0; lender != NULL && i < document->voices->len; i++)
    {
      g_autoptr (LwCastMember) look =
        lw_document_dup_look (document, ((const LwVoice *) document->voices->pdata[i])->name);

      if (get_character (look) != NULL || look->mouths_path != NULL)
        continue;

      lw_settings_free (look->settings);
      look->settings = lw_settings_copy (lender->settings);
      lw_document_set_member (document, look);
      lw_notes_add (notes, _ ("“%s” has no character, so the clip is made for that of “%s”"),
                    look->name, lender->name);
    }
}
