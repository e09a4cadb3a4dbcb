#include "bake/curves/lw-channel-filter.h"

#include "model/lw-i18n.h"
#include "model/lw-viseme.h"

const char *
lw_region_get_id (LwRegion region)
{
  static const char *const ids[LW_N_REGIONS + 1] = { "jaw",    "mouth", "tongue", "eyes", "brows",
                                                     "cheeks", "nose",  "head",   "" };

  return ids[region];
}

LwRegion
lw_region_from_channel_name (const char *name)
{
  LwArkit unit = lw_arkit_from_name (name);

  if (unit >= LW_ARKIT_LEFT_EYE_YAW || g_str_has_prefix (name, "eye")
      || g_str_has_prefix (name, "blink"))
    return LW_REGION_EYES;
  if (unit != LW_ARKIT_NONE)
    return lw_arkit_get_region (unit);
  if (g_str_has_prefix (name, "brow"))
    return LW_REGION_BROWS;
  if (lw_channel_kind_from_name (name) == LW_CHANNEL_POSE)
    return LW_REGION_HEAD;

  return lw_viseme_from_name (name) > LW_VISEME_SIL ? LW_REGION_MOUTH : LW_N_REGIONS;
}

void
lw_channel_filter_init (LwChannelFilter *self, const LwSettings *recipe, const char *option)
{
  const char *text = lw_settings_get (recipe, option);
  g_autofree char *lower = text != NULL ? g_ascii_strdown (text, -1) : NULL;

  *self = (LwChannelFilter){ option, lower != NULL ? g_strsplit_set (lower, ",;", -1) : NULL,
                             g_hash_table_new (NULL, NULL) };
  for (char **item = self->items; item != NULL && *item != NULL; item++)
    g_strstrip (*item);
}

void
lw_channel_filter_clear (LwChannelFilter *self)
{
  g_clear_pointer (&self->items, g_strfreev);
  g_clear_pointer (&self->matched, g_hash_table_unref);
}

static gboolean
matches (const char *item, const char *name)
{
  LwArkit unit = lw_arkit_from_name (name);
  g_autofree char *written = g_ascii_strdown (name, -1);
  g_autofree char *usual =
    g_ascii_strdown (unit != LW_ARKIT_NONE ? lw_arkit_get_name (unit) : name, -1);

  if (lw_viseme_from_name (name) != LW_VISEME_UNKNOWN
      && (g_str_equal (item, "jaw") || g_str_equal (item, "mouth")))
    return TRUE;

  return g_pattern_match_simple (item, written) || g_pattern_match_simple (item, usual)
         || (unit != LW_ARKIT_NONE && unit == lw_arkit_from_name (item))
         || g_str_equal (item, lw_region_get_id (lw_region_from_channel_name (name)));
}

gboolean
lw_channel_filter_has (LwChannelFilter *self, const char *name)
{
  gboolean is_picked = self->items == NULL;

  for (char **item = self->items; item != NULL && *item != NULL; item++)
    if (**item != '\0' && matches (*item, name))
      {
        g_hash_table_add (self->matched, *item);
        is_picked = TRUE;
      }

  return is_picked;
}

void
lw_channel_filter_note_unused (const LwChannelFilter *self, LwNotes *notes)
{
  g_auto (LwNameList) unused = { 0 };

  for (char **item = self->items; item != NULL && *item != NULL; item++)
    if (**item != '\0' && !g_hash_table_contains (self->matched, *item))
      lw_name_list_add (&unused, *item);

  if (unused.count > 0)
    lw_notes_add_for (notes, self->option, _ ("no channel or region here is called %s"),
                      lw_name_list_finish (&unused));
}
