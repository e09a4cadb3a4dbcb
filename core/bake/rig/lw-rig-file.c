#include "bake/rig/lw-rig-file.h"

#include "io/lw-csv.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "model/lw-recipe.h"

#define MAX_WEIGHT 10

guint
lw_rig_count_rows (const LwRig *self)
{
  return self->targets->len + self->links->len + self->curve_links->len;
}

gboolean
lw_rig_maps_only_curves (const LwRig *self)
{
  return self != NULL && self->curve_links->len == lw_rig_count_rows (self);
}

/* A row for an angle, or for a curve whose name means nothing by itself. */
static gboolean
add_curve_link (LwRig *self, const char *source, const char *target, double weight, GError **error)
{
  LwArkit from = lw_arkit_from_name (source);
  LwArkit to = lw_arkit_from_name (target);
  LwViseme viseme = lw_viseme_from_name (target);
  LwCurveLink link = { .weight = weight };

  if (from != LW_ARKIT_NONE && to < LW_ARKIT_N_WEIGHTS)
    return lw_fail (error, LW_ERROR_SYNTAX,
                    _ ("the angle “%s” can only go to an angle such as HeadPitch, not to “%s”"),
                    lw_arkit_get_name (from), lw_span_excerpt (lw_span (target)).text);
  if (*source == '\0' || (to == LW_ARKIT_NONE && viseme == LW_VISEME_UNKNOWN))
    return lw_fail (
      error, LW_ERROR_SYNTAX,
      _ (
        "“%s” is neither one of the 15 visemes nor one of ARKit’s shapes or angles, so its target must be one"),
      lw_span_excerpt (lw_span (source)).text);

  link.source = from != LW_ARKIT_NONE ? lw_arkit_get_name (from) : g_intern_string (source);
  link.target = to != LW_ARKIT_NONE ? lw_arkit_get_name (to) : lw_viseme_get_name (viseme);
  g_array_append_val (self->curve_links, link);

  return TRUE;
}

gboolean
lw_rig_add_row (LwRig *self, const char *source, const char *target, double weight, GError **error)
{
  LwViseme viseme = lw_viseme_from_name (source);
  LwArkit unit = lw_arkit_from_name (source);
  const LwTarget *twin = lw_rig_find_target (self, target);

  if (twin != NULL && !g_str_equal (twin->name, target))
    return lw_fail (error, LW_ERROR_SYNTAX,
                    _ ("the shapes “%s” and “%s” differ only in letter case"), twin->name, target);
  if (*target == '\0')
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the row for “%s” names no target shape"), source);
  if (weight < -MAX_WEIGHT || weight > MAX_WEIGHT)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("a weight must be from %d to %d, not %g"),
                    -MAX_WEIGHT, MAX_WEIGHT, weight);
  if (lw_rig_count_rows (self) >= LW_MAX_CHANNELS)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("there are more channels than the limit of %d"),
                    LW_MAX_CHANNELS);

  if (viseme != LW_VISEME_UNKNOWN)
    {
      LwTarget *shape = lw_rig_ensure_target (self, target);

      if (shape->weights[viseme] != 0)
        return lw_fail (error, LW_ERROR_SYNTAX, _ ("“%s” is sent to “%s” twice"), source, target);
      shape->weights[viseme] = weight;
    }
  else if (unit != LW_ARKIT_NONE && unit < LW_ARKIT_N_WEIGHTS)
    {
      lw_rig_add_link (self, unit, target, weight);
    }
  else
    {
      return add_curve_link (self, source, target, weight, error);
    }

  return TRUE;
}

void
lw_rig_foreach_row (const LwRig *self, LwRigRowFunc func, gpointer data)
{
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    for (guint i = 0; i < self->targets->len; i++)
      {
        const LwTarget *target = lw_rig_get_target (self, i);

        if (target->weights[viseme] != 0)
          func (lw_viseme_get_name (viseme), target->name, target->weights[viseme], data);
      }

  for (guint i = 0; i < self->links->len; i++)
    {
      const LwLink *link = &g_array_index (self->links, LwLink, i);

      func (lw_arkit_get_name (link->unit), link->target, link->weight, data);
    }

  for (guint i = 0; i < self->curve_links->len; i++)
    {
      const LwCurveLink *link = &g_array_index (self->curve_links, LwCurveLink, i);

      func (link->source, link->target, link->weight, data);
    }
}

static int
find_source_column (const LwCsv *csv)
{
  return MAX (lw_csv_find (csv, "source"), lw_csv_find (csv, "viseme"));
}

static gboolean
is_header (const LwCsv *csv)
{
  return find_source_column (csv) >= 0 && lw_csv_find (csv, "target") >= 0;
}

static gboolean
read_rows (LwRig *self, LwInput *input)
{
  g_auto (LwCsv) csv = { 0 };
  g_autoptr (GError) error = NULL;
  int source_column, target_column, weight_column;
  guint n_columns;

  if (!lw_csv_open (&csv, input, is_header))
    return lw_input_fail (input, 0,
                          _ ("there is no header with the columns source, target and weight"));

  source_column = find_source_column (&csv);
  target_column = lw_csv_find (&csv, "target");
  weight_column = lw_csv_find (&csv, "weight");
  n_columns = csv.n_cells;

  while (lw_csv_next (&csv))
    {
      g_autofree char *source = lw_csv_dup_text (&csv, source_column);
      g_autofree char *target = lw_csv_dup_text (&csv, target_column);
      LwSpan cell = weight_column >= 0 ? lw_csv_get (&csv, weight_column) : lw_span ("");
      double weight = 1;

      if (csv.n_cells > n_columns)
        return lw_input_fail (input, csv.line,
                              _ ("the row has %u cells, but the header has %u columns"),
                              csv.n_cells, n_columns);
      if (cell.length > 0 && !lw_number_parse (cell, &weight))
        return lw_input_fail_expected (input, csv.line, _ ("a weight"), cell);
      if (!lw_rig_add_row (self, source, target, weight, &error))
        return lw_input_fail_with (input, csv.line, error);
    }

  return lw_rig_count_rows (self) > 0 || lw_input_fail (input, 0, _ ("the mapping has no rows"));
}

static gboolean
fail_unknown (const char *name, GError **error)
{
  g_autoptr (LwSettings) recipe = lw_recipe_new ();
  g_autofree char *allowed =
    lw_option_describe_values (lw_settings_find_option (recipe, "retarget"));
  g_autofree char *shown = g_filename_display_name (name);

  return lw_fail (error, LW_ERROR_USAGE, _ ("“%s” is not a value for %s; it takes %s"), shown,
                  "retarget", allowed);
}

LwRig *
lw_rig_load (const char *id_or_path, LwModel model, GError **error)
{
  const LwRig *preset = lw_rig_get_preset (id_or_path, model);
  g_autoptr (LwInput) input = NULL;
  g_autoptr (LwRig) self = NULL;

  if (preset != NULL)
    return lw_rig_ref (preset);

  /* A bare word is likelier a misspelt preset than a missing file. */
  if (strpbrk (id_or_path, "./") == NULL && !g_file_test (id_or_path, G_FILE_TEST_EXISTS))
    {
      fail_unknown (id_or_path, error);
      return NULL;
    }

  input = lw_input_open (id_or_path, NULL, error);
  if (input == NULL)
    return NULL;

  self = lw_rig_new ("custom");
  read_rows (self, input);
  return lw_input_finish (input, error) ? g_steal_pointer (&self) : NULL;
}

static void
append_row (const char *source, const char *target, double weight, gpointer out)
{
  g_string_append_printf (out, "%s,", source);
  lw_csv_append_text (out, target);
  g_string_append_c ((GString *) out, ',');
  lw_number_append (out, weight, 6);
  g_string_append_c ((GString *) out, '\n');
}

gboolean
lw_rig_save (const LwRig *self, const char *path, GError **error)
{
  g_autoptr (LwOutput) output = lw_output_open (path, NULL, error);

  if (output == NULL)
    return FALSE;

  g_string_append (lw_output_get_text (output), "source,target,weight\n");
  lw_rig_foreach_row (self, append_row, lw_output_get_text (output));
  return lw_output_commit (output, error);
}
