#include "bake/curves/lw-remap.h"

#include "bake/curves/lw-mix.h"

int
lw_remap_find_source (const GPtrArray *curves, const char *source)
{
  int index = lw_channel_array_find (curves, source);

  for (guint i = 0; i < curves->len && index < 0; i++)
    if (g_ascii_strcasecmp (((const LwChannel *) curves->pdata[i])->name, source) == 0)
      index = i;

  return index;
}

static void
add_share (GPtrArray *curves, const LwChannel *source, const LwCurveLink *link, LwGrid grid)
{
  g_autoptr (LwChannel) share =
    lw_channel_new (link->target, lw_channel_kind_from_name (link->target), source->keying,
                    source->time_bytes, source->value_bytes);

  lw_channel_array_add_to (curves, link->target, share, link->weight, grid);
}

GPtrArray *
lw_remap (const GPtrArray *curves, const LwCurveLink *links, guint n_links, LwGrid grid)
{
  GPtrArray *mapped = lw_channel_array_new ();
  g_autofree int *sources = g_new (int, n_links);
  g_autofree gboolean *is_taken = g_new0 (gboolean, curves->len);

  for (guint i = 0; i < n_links; i++)
    if ((sources[i] = lw_remap_find_source (curves, links[i].source)) >= 0)
      is_taken[sources[i]] = TRUE;

  for (guint i = 0; i < curves->len; i++)
    if (!is_taken[i])
      g_ptr_array_add (mapped, lw_channel_ref (curves->pdata[i]));

  for (guint i = 0; i < n_links; i++)
    if (sources[i] >= 0)
      add_share (mapped, curves->pdata[sources[i]], &links[i], grid);

  return mapped;
}
