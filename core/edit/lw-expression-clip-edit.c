#include "edit/lw-expression-clip-edit.h"

LwDocument *
lw_document_replace_expression_clips (const LwDocument *document,
                                      const GPtrArray *removed,
                                      const GPtrArray *added)
{
  const GPtrArray *clips = document->expression_clips;
  g_autofree gboolean *is_removed = lw_expression_clips_match (clips, removed);
  LwDocument *edited = lw_document_copy (document);

  g_ptr_array_set_size (edited->expression_clips, 0);
  for (guint i = 0; i < clips->len; i++)
    if (!is_removed[i])
      g_ptr_array_add (edited->expression_clips, lw_expression_layer_ref (clips->pdata[i]));

  for (guint i = 0; added != NULL && i < added->len; i++)
    {
      const LwExpressionLayer *clip = added->pdata[i];

      edited->duration = MAX (edited->duration, clip->span.end);
      g_ptr_array_add (edited->expression_clips, lw_expression_layer_ref (clip));
    }

  lw_expression_clips_sort (edited->expression_clips);
  return edited;
}

gboolean *
lw_expression_clips_match (const GPtrArray *clips, const GPtrArray *wanted)
{
  g_autoptr (GHashTable) set = g_hash_table_new (NULL, NULL);
  gboolean *matches = g_new0 (gboolean, clips->len + 1);

  for (guint i = 0; wanted != NULL && i < wanted->len; i++)
    g_hash_table_add (set, wanted->pdata[i]);
  for (guint i = 0; i < clips->len; i++)
    matches[i] = g_hash_table_contains (set, clips->pdata[i]);

  return matches;
}

GPtrArray *
lw_expression_clips_move (const GPtrArray *clips, double seconds, double duration)
{
  GPtrArray *moved = lw_expression_layer_array_new ();

  for (guint i = 0; i < clips->len; i++)
    {
      const LwExpressionLayer *clip = clips->pdata[i];

      seconds = CLAMP (seconds, -clip->span.start, MAX (duration - clip->span.end, 0));
    }

  for (guint i = 0; i < clips->len; i++)
    {
      LwExpressionLayer *clip = lw_expression_layer_copy (clips->pdata[i]);

      clip->span = (LwRange){ clip->span.start + seconds, clip->span.end + seconds };
      g_ptr_array_add (moved, clip);
    }

  return moved;
}

LwExpressionLayer *
lw_expression_clip_stretch (const LwExpressionLayer *clip, LwRange span)
{
  LwExpressionLayer *stretched = lw_expression_layer_copy (clip);
  double length = span.end - span.start;
  double fades = clip->fade_in + clip->fade_out;
  double scale = fades > length ? length / fades : 1;

  /* Rounding may leave a fade just outside its bounds, here or in the caller. */
  stretched->span = span;
  stretched->fade_in = CLAMP (clip->fade_in * scale, 0, length);
  stretched->fade_out = CLAMP (clip->fade_out * scale, 0, length - stretched->fade_in);

  return stretched;
}
