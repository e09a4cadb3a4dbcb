#include "bake/curves/lw-channel-filter.h"

#include "model/lw-channel.h"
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

LwChannelFilter
lw_channel_filter_parse (const char *list)
{
  g_autofree char *lower = list != NULL ? g_ascii_strdown (list, -1) : NULL;
  LwChannelFilter self = { lower != NULL ? g_strsplit_set (lower, ",;", -1) : NULL };

  for (char **item = self.items; item != NULL && *item != NULL; item++)
    g_strstrip (*item);

  return self;
}

void
lw_channel_filter_clear (LwChannelFilter *self)
{
  g_clear_pointer (&self->items, g_strfreev);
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
lw_channel_filter_has (const LwChannelFilter *self, const char *name)
{
  for (char **item = self->items; item != NULL && *item != NULL; item++)
    if (**item != '\0' && matches (*item, name))
      return TRUE;

  return self->items == NULL;
}

gboolean
lw_channel_filter_has_visemes (const LwChannelFilter *self)
{
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (lw_channel_filter_has (self, lw_viseme_get_name (viseme)))
      return TRUE;

  return FALSE;
}

static gboolean
matches_any (const char *item, const GPtrArray *names)
{
  for (guint i = 0; i < names->len; i++)
    if (matches (item, names->pdata[i]))
      return TRUE;

  return FALSE;
}

void
lw_channel_filter_note_unused (const LwChannelFilter *self,
                               const GPtrArray *names,
                               const char *option,
                               LwNotes *notes)
{
  g_auto (LwNameList) unused = { 0 };

  for (char **item = self->items; item != NULL && *item != NULL; item++)
    if (**item != '\0' && !matches_any (*item, names))
      lw_name_list_add (&unused, *item);

  if (unused.count > 0)
    lw_notes_add_for (notes, option, _ ("no channel or region here is called %s"),
                      lw_name_list_finish (&unused));
}
