#include "face/lw-expression-stack.h"

#include "face/lw-units.h"
#include "model/lw-i18n.h"

void
lw_expression_set (LwDocument *document, const char *unit, double weight, LwNotes *notes)
{
  LwArkit found = lw_unit_from_name (unit);

  if (found != LW_ARKIT_NONE)
    document->expression.of[found] = weight;
  else
    lw_notes_add (notes, _ ("“%s” is skipped, as ARKit has no such face unit"), unit);
}

void
lw_expression_clear (LwDocument *document)
{
  document->expression = (LwUnitWeights){ 0 };
}

LwUnitWeights
lw_expression_read (const LwDocument *document)
{
  return document->expression;
}

gboolean
lw_expression_is_composed (const LwDocument *document)
{
  LwUnitWeights sum = lw_expression_stack_aggregate (document->expression_stack);

  return !lw_unit_weights_equal (&document->expression, &sum);
}

LwUnitWeights
lw_expression_stack_aggregate (const GPtrArray *rows)
{
  LwUnitWeights sum = { 0 };

  for (guint i = 0; i < rows->len; i++)
    {
      const LwExpressionLayer *row = rows->pdata[i];

      for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
        sum.of[unit] += row->weight * row->units.of[unit];
    }

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    sum.of[unit] = sum.of[unit] > 0 ? MIN (sum.of[unit], 1) : 0;

  return sum;
}

const LwExpressionLayer *
lw_expression_stack_find (const LwDocument *document, const char *asset)
{
  for (guint i = 0; i < document->expression_stack->len; i++)
    if (g_str_equal (((const LwExpressionLayer *) document->expression_stack->pdata[i])->asset,
                     asset))
      return document->expression_stack->pdata[i];

  return NULL;
}

static int
compare_assets (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(const LwExpressionLayer *const *) a)->asset,
                 (*(const LwExpressionLayer *const *) b)->asset);
}

static void
refresh (LwDocument *document)
{
  g_ptr_array_sort (document->expression_stack, compare_assets);
  document->expression = lw_expression_stack_aggregate (document->expression_stack);
}

static void
remove_row (LwDocument *document, const char *asset)
{
  g_ptr_array_remove (document->expression_stack,
                      (gpointer) lw_expression_stack_find (document, asset));
}

void
lw_expression_stack_put (LwDocument *document, const LwExpressionLayer *row)
{
  LwExpressionLayer *kept = lw_expression_layer_ref (row);

  remove_row (document, kept->asset);
  g_ptr_array_add (document->expression_stack, kept);
  refresh (document);
}

static LwExpressionLayer *
make_row (const LwDocument *document,
          const LwExpressionLibrary *library,
          const char *asset,
          double weight,
          LwNotes *notes)
{
  const LwExpressionLayer *old = lw_expression_stack_find (document, asset);
  const LwExpressionEntry *entry =
    library != NULL ? lw_expression_library_find (library, asset) : NULL;

  if (old != NULL && (entry == NULL || !lw_unit_weights_are_zero (&old->units)))
    return lw_expression_layer_new (asset, old->label, &old->units, weight);
  if (entry != NULL)
    return lw_expression_layer_new (asset, entry->label, &entry->file->units, weight);

  lw_notes_add (notes, _ ("the library has no expression “%s”, so it moves nothing"), asset);
  return lw_expression_layer_new (asset, asset, &(LwUnitWeights){ 0 }, weight);
}

gboolean
lw_expression_stack_set_weight (LwDocument *document,
                                const LwExpressionLibrary *library,
                                const char *asset,
                                double weight,
                                LwNotes *notes,
                                GError **error)
{
  if (*asset == '\0')
    return lw_fail (error, LW_ERROR_USAGE, _ ("no expression was named"));

  if (weight > 0)
    {
      g_autoptr (LwExpressionLayer) row = make_row (document, library, asset, weight, notes);

      lw_expression_stack_put (document, row);
    }
  else
    {
      remove_row (document, asset);
      refresh (document);
    }

  return TRUE;
}

LwExpressionLayer *
lw_expression_row_new (const LwExpressionFile *file,
                       const char *path,
                       const char *const *roots,
                       double weight)
{
  g_autofree char *asset = lw_expression_dup_asset (path, roots);
  g_autofree char *label = lw_expression_file_dup_label (file, path);

  return lw_expression_layer_new (asset, label, &file->units, weight);
}

gboolean
lw_expression_stack_apply_file (LwDocument *document,
                                const char *path,
                                const char *const *roots,
                                double weight,
                                gboolean appends,
                                LwNotes *notes,
                                GError **error)
{
  g_autoptr (LwExpressionFile) file = lw_expression_file_load (path, notes, error);
  g_autoptr (LwExpressionLayer) row = NULL;

  if (file == NULL)
    return FALSE;

  row = lw_expression_row_new (file, path, roots, weight);
  if (!appends)
    lw_expression_stack_clear (document);
  lw_expression_stack_put (document, row);

  return TRUE;
}

void
lw_expression_stack_join (LwDocument *document, const GPtrArray *rows, LwNotes *notes)
{
  if (rows->len > 0 && lw_expression_is_composed (document))
    lw_notes_add (notes, _ ("the applied expressions replace the one that was composed by hand"));

  for (guint i = 0; i < rows->len; i++)
    {
      const LwExpressionLayer *row = rows->pdata[i];

      if (lw_expression_stack_find (document, row->asset) != NULL)
        lw_notes_add (notes, _ ("“%s” is applied twice, and only the later counts"), row->asset);
      lw_expression_stack_put (document, row);
    }
}

void
lw_expression_stack_rebuild (LwDocument *document, const LwExpressionLibrary *library)
{
  for (guint i = 0; library != NULL && i < document->expression_stack->len; i++)
    {
      LwExpressionLayer *row = document->expression_stack->pdata[i];
      const LwExpressionEntry *entry = lw_expression_library_find (library, row->asset);

      if (entry == NULL)
        continue;

      document->expression_stack->pdata[i] =
        lw_expression_layer_new (row->asset, entry->label, &entry->file->units, row->weight);
      lw_expression_layer_unref (row);
    }

  refresh (document);
}

void
lw_expression_stack_clear (LwDocument *document)
{
  g_ptr_array_set_size (document->expression_stack, 0);
  lw_expression_clear (document);
}
