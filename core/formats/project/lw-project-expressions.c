#include "formats/project/lw-project-private.h"

#include "face/lw-expression-file.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* A fade that rounding has left just below 0 is no reason to refuse a project. */
#define LEAST_FADE (-LW_SAME_TIME)

static const LwField layer_fields[] = {
  { "asset", LW_FIELD_TEXT, offsetof (LwExpressionLayer, asset) },
  { "label", LW_FIELD_TEXT, offsetof (LwExpressionLayer, label) },
  { "weight",
    LW_FIELD_NUMBER,
    offsetof (LwExpressionLayer, weight),
    { -G_MAXDOUBLE, G_MAXDOUBLE } },
  { "start",
    LW_FIELD_NUMBER,
    offsetof (LwExpressionLayer, span.start),
    { -LW_MAX_SECONDS, LW_MAX_SECONDS } },
  { "end", LW_FIELD_NUMBER, offsetof (LwExpressionLayer, span.end), { 0, 2 * LW_MAX_SECONDS } },
  { "fade_in",
    LW_FIELD_NUMBER,
    offsetof (LwExpressionLayer, fade_in),
    { LEAST_FADE, LW_MAX_SECONDS } },
  { "fade_out",
    LW_FIELD_NUMBER,
    offsetof (LwExpressionLayer, fade_out),
    { LEAST_FADE, LW_MAX_SECONDS } },
  { 0 },
};

static void
put_units (LwProjectWriter *self, const char *name, const LwUnitWeights *units)
{
  lw_json_begin_inline (&self->json, name, '{');
  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    if (units->of[unit] != 0)
      lw_json_put_exact_number (&self->json, lw_arkit_get_name (unit), units->of[unit]);
  lw_json_end (&self->json, '}');
}

static void
put_layers (LwProjectWriter *self, const char *name, const GPtrArray *layers)
{
  if (layers->len == 0)
    return;

  lw_json_begin (&self->json, name, '[');
  for (guint i = 0; i < layers->len; i++)
    {
      const LwExpressionLayer *layer = layers->pdata[i];

      lw_json_begin (&self->json, NULL, '{');
      lw_project_put_fields (self, layer_fields, layer);
      put_units (self, "units", &layer->units);
      lw_json_end (&self->json, '}');
    }
  lw_json_end (&self->json, ']');
}

void
lw_project_put_expressions (LwProjectWriter *self, const LwDocument *document)
{
  if (!lw_unit_weights_are_zero (&document->expression))
    put_units (self, "expression", &document->expression);
  put_layers (self, "expression_stack", document->expression_stack);
  put_layers (self, "expression_clips", document->expression_clips);
}

static void
read_layers (LwProjectReader *self, const LwJson *root, const char *name, GPtrArray *layers)
{
  LwJson list = lw_json_get_member (root, name);

  for (guint i = 0; i < lw_project_count (&list); i++)
    {
      LwJson json = lw_json_get_element (&list, i);
      LwJson units = lw_json_get_member (&json, "units");
      LwExpressionLayer *layer = lw_expression_layer_new ("", "", &(LwUnitWeights){ 0 }, 0);

      lw_project_read_fields (self, &json, layer_fields, layer);
      lw_unit_weights_read (&layer->units, &units);
      if (layer->span.end < layer->span.start)
        lw_json_fail (&json, _ ("the expression ends before it starts"));
      g_ptr_array_add (layers, layer);
    }
}

void
lw_project_read_expressions (LwProjectReader *self, const LwJson *root, LwDocument *document)
{
  LwJson current = lw_json_get_member (root, "expression");

  lw_unit_weights_read (&document->expression, &current);
  read_layers (self, root, "expression_stack", document->expression_stack);
  read_layers (self, root, "expression_clips", document->expression_clips);
  lw_expression_clips_sort (document->expression_clips);
}
