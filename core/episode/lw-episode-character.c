#include "episode/lw-episode-character.h"

#include "model/lw-error.h"
#include "model/lw-i18n.h"

static gboolean
needs_a_model (const LwFormat *format, const LwSettings *settings)
{
  static const char *const formats[] = { "unity", "godot", "fbx", NULL };
  static const char *const aims[] = { "path", "node", "sprite", "sprites", "naming" };

  for (gsize i = 0; i < G_N_ELEMENTS (aims); i++)
    if (lw_settings_find_option (settings, aims[i]) != NULL
        && lw_settings_is_set (settings, aims[i]))
      return FALSE;

  return g_strv_contains (formats, format->id);
}

static const char *
get_character (const LwCastMember *member)
{
  return lw_settings_get (member->settings, "character");
}

static gboolean
has_character (gconstpointer member, gconstpointer unused)
{
  return get_character (member) != NULL;
}

static gboolean
has_look (gconstpointer member, gconstpointer unused)
{
  return get_character (member) != NULL || ((const LwCastMember *) member)->mouths_path != NULL;
}

static gboolean
has_any (GPtrArray *cast, GEqualFunc test)
{
  return cast != NULL && g_ptr_array_find_with_equal_func (cast, NULL, test, NULL);
}

const LwCastMember *
lw_episode_find_lender (const GPtrArray *cast)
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

gboolean
lw_episode_lacks_character (const LwEpisode *episode, const LwEpisodeTarget *target)
{
  return needs_a_model (target->format, target->settings) && !has_any (episode->cast, has_look)
         && !lw_settings_is_set (episode->recipe, "character");
}

gboolean
lw_episode_lend_character (const LwFormat *format,
                           const LwSettings *settings,
                           LwDocument *document,
                           LwNotes *notes,
                           GError **error)
{
  g_autoptr (GPtrArray) cast = NULL;
  const LwCastMember *lender;

  if (!needs_a_model (format, settings) || !has_any (document->cast, has_character))
    return TRUE;

  cast = g_ptr_array_ref (document->cast);
  lender = lw_episode_find_lender (cast);
  for (guint i = 0; i < document->voices->len; i++)
    {
      const LwVoice *voice = document->voices->pdata[i];
      g_autoptr (LwCastMember) look = lw_document_dup_look (document, voice->name);

      if (has_look (look, NULL))
        continue;
      if (lender == NULL)
        return lw_fail (error, LW_ERROR_UNSUPPORTED,
                        _ ("“%s” has no character, and the cast has several; give them one"),
                        voice->name);

      lw_settings_free (look->settings);
      look->settings = lw_settings_copy (lender->settings);
      lw_document_set_member (document, look);
      lw_notes_add (notes, _ ("“%s” has no character, so the clip is made for that of “%s”"),
                    look->name, lender->name);
    }

  return TRUE;
}
