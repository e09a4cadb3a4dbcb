/* Actions on the clip's 3D character. */

#include "model/lw-i18n.h"
#include "page/lw-page-action.h"
#include "workspace/lw-clip-edits.h"

static void
activate_clear (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwClip *clip = lw_clip_page_get_clip (page);
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));

  lw_settings_set (document->recipe, "character", NULL, NULL);
  lw_settings_set (document->recipe, "character-map", NULL, NULL);
  lw_settings_set (document->recipe, "bones", NULL, NULL);
  lw_clip_edit (clip, document, _ ("Remove the Character"), NULL);
}

/* An empty @value takes the correction of @key out of @option. */
static void
correct (LwClipPage *page, const char *option, const char *key, const char *value)
{
  LwClip *clip = lw_clip_page_get_clip (page);
  g_autoptr (GHashTable) pairs =
    lw_settings_dup_pairs (lw_clip_get_document (clip)->recipe, option);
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
  return lw_settings_is_set (lw_clip_page_get_document (page)->recipe, "character");
}

const LwPageAction lw_character_actions[] = {
  { "clear-character", activate_clear, NULL, has_character },
  { "match-shape", activate_match_shape, "(ss)", has_character },
  { "match-bone", activate_match_bone, "(ss)", has_character },
  { 0 },
};
