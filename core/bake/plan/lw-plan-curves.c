/* The document's curves as the bake is to see them, after a mapping file's rows for curves. */

#include "bake/curves/lw-head.h"
#include "bake/curves/lw-remap.h"
#include "bake/plan/lw-plan-private.h"
#include "model/lw-i18n.h"

static GPtrArray *
map_curves (const LwPlan *self, const GPtrArray *own, const LwRig *mapping, LwNotes *notes)
{
  g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (LwCurveLink));
  g_autoptr (GPtrArray) curves = lw_channel_array_new ();
  g_auto (LwNameList) absent = { 0 };

  for (guint i = 0; i < own->len; i++)
    g_ptr_array_add (curves, lw_channel_ref (own->pdata[i]));

  for (guint i = 0; i < mapping->curve_links->len; i++)
    {
      const LwCurveLink *link = &g_array_index (mapping->curve_links, LwCurveLink, i);
      gboolean is_angle = lw_channel_kind_from_name (link->source) == LW_CHANNEL_RADIANS;

      if (is_angle && self->needs.keeps_angles)
        continue;

      if (is_angle)
        lw_head_to_angles (curves);
      if (lw_remap_find_source (curves, link->source) < 0)
        lw_name_list_add (&absent, link->source);
      g_array_append_vals (links, link, 1);
    }

  if (absent.count > 0)
    lw_notes_add (notes, _ ("the mapping names curves that the source does not have: %s"),
                  lw_name_list_finish (&absent));

  return lw_remap (curves, (const LwCurveLink *) (gpointer) links->data, links->len,
                   LW_GRID (self->document->rate));
}

void
_lw_plan_curves (LwPlan *self, const LwRig *mapping, LwNotes *notes)
{
  const GPtrArray *own = self->document->channels;
  const GPtrArray *neutral = self->clean_up.neutral;

  self->maps_curves = mapping != NULL && mapping->curve_links->len > 0;
  if (!self->maps_curves)
    {
      self->curves = g_ptr_array_ref (self->document->channels);
      return;
    }

  self->curves = map_curves (self, own, mapping, notes);
  if (neutral == own)
    self->clean_up.neutral = self->curves;
  else if (neutral != NULL)
    self->clean_up.neutral = self->mapped_neutral = map_curves (self, neutral, mapping, NULL);
}
