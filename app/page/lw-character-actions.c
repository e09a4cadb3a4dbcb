/* Actions on the active voice's 3D character. */

#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"
#include "page/lw-page-action.h"
#include "workspace/lw-clip-edits.h"

static void
activate_clear (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwClip *clip = lw_clip_page_get_clip (page);
  const LwDocument *document = lw_clip_get_document (clip);
  g_autoptr (LwCastMember) look =
    lw_document_dup_look (document, lw_document_get_speaker (document));

  lw_recipe_reset_stages (look->settings, LW_ALL_STAGES);
  lw_clip_set_look (clip, look, _ ("Remove the Character"), NULL);
}

/* An empty @value takes the correction of @key out of @option. */
static void
correct (LwClipPage *page, const char *option, const char *key, const char *value)
{
  LwClip *clip = lw_clip_page_get_clip (page);
  g_autoptr (GHashTable) pairs = lw_settings_dup_pairs (
    lw_document_get_settings_for (lw_clip_get_document (clip), option), option);
  g_autofree char *text = NULL;

  /* The setting is parted by these signs, and a shape is found without them. */
  if (*value != '\0')
    g_hash_table_insert (pairs, g_strdup (key), g_strdelimit (g_strdup (value), ",=", ' '));
  else
    g_hash_table_remove (pairs, key);

  text = lw_option_join_pairs (pairs);
  lw_clip_set_recipe (clip, option, text);
}

static void
activate_match_shape (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const char *curve;
  const char *shape;

  g_variant_get (parameter, "(&s&s)", &curve, &shape);
  correct (page, "character-map", curve, shape);
}

static void
activate_match_bone (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const char *part;
  const char *joint;

  g_variant_get (parameter, "(&s&s)", &part, &joint);
  correct (page, "bones", part, joint);
}

static gboolean
has_character (LwClipPage *page, const LwPageAction *action)
{
  return lw_document_get_character_path (lw_clip_page_get_document (page)) != NULL;
}

const LwPageAction lw_character_actions[] = {
  { "clear-character", activate_clear, NULL, has_character },
  { "match-shape", activate_match_shape, "(ss)", has_character },
  { "match-bone", activate_match_bone, "(ss)", has_character },
  { 0 },
};
