#include "timeline/items/lw-expression-clip-kind.h"

#include "dialogs/lw-number-field.h"
#include "dialogs/lw-question.h"
#include "edit/lw-expression-clip-edit.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define DECIMALS 4
#define ASKED_CLIP "lw-asked-clip"

enum
{
  WEIGHT,
  START,
  LENGTH,
  FADE_IN,
  FADE_OUT,
  N_FIELDS,
};

static const LwOption fields[N_FIELDS + 1] = {
  [WEIGHT] = { "weight", N_ ("Weight"), N_ ("1 is as it was made"), LW_OPTION_NUMBER, "1", 0, 10 },
  [START] = { "start", N_ ("Start"), N_ ("Where it begins to fade in"), LW_OPTION_NUMBER, "0", 0,
              LW_MAX_SECONDS, .stage = LW_FIELD_PLACE },
  [LENGTH] = { "length", N_ ("Length"), N_ ("With the fades"), LW_OPTION_NUMBER, "1", 0.001,
               LW_MAX_SECONDS, .stage = LW_FIELD_LENGTH },
  [FADE_IN] = { "fade-in", N_ ("Fade in"), N_ ("How long it takes to come"), LW_OPTION_NUMBER, "0",
                0, LW_MAX_SECONDS, .stage = LW_FIELD_LENGTH },
  [FADE_OUT] = { "fade-out", N_ ("Fade out"), N_ ("How long it takes to go"), LW_OPTION_NUMBER, "0",
                 0, LW_MAX_SECONDS, .stage = LW_FIELD_LENGTH },
};

static gpointer
ref_clip (gconstpointer layer)
{
  return lw_expression_layer_ref (layer);
}

static double
get_start (gconstpointer layer)
{
  return ((const LwExpressionLayer *) layer)->span.start;
}

static GPtrArray *
dup_clips (const LwDocument *document)
{
  return g_ptr_array_ref (document->expression_clips);
}

static const char *
get_label (LwCommand command, guint n_clips)
{
  return command == LW_COMMAND_PASTE    ? P_ ("Paste Clip", "Paste Clips", n_clips)
         : command == LW_COMMAND_DELETE ? P_ ("Delete Clip", "Delete Clips", n_clips)
                                        : P_ ("Nudge Clip", "Nudge Clips", n_clips);
}

static void
insert (LwLane *lane, double time)
{
  gtk_widget_activate_action (GTK_WIDGET (lane), "win.make-expression-clip", NULL);
}

static LwSettings *
describe (const LwExpressionLayer *layer)
{
  const double values[N_FIELDS] = { layer->weight, layer->span.start,
                                    layer->span.end - layer->span.start, layer->fade_in,
                                    layer->fade_out };
  LwSettings *settings = lw_settings_new (fields);

  for (int field = 0; field < N_FIELDS; field++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      lw_number_append (text, values[field], DECIMALS);
      lw_settings_set (settings, fields[field].name, text->str, NULL);
    }

  return settings;
}

static gboolean
is_as_shown (const LwExpressionLayer *layer, const LwSettings *answers)
{
  g_autoptr (LwSettings) shown = describe (layer);

  for (const LwOption *field = fields; field->name != NULL; field++)
    if (lw_settings_get_number (shown, field->name)
        != lw_settings_get_number (answers, field->name))
      return FALSE;

  return TRUE;
}

static LwExpressionLayer *
dup_answered (const LwExpressionLayer *layer, const LwSettings *answers)
{
  LwExpressionLayer typed = *layer;
  double length = lw_settings_get_number (answers, fields[LENGTH].name);
  double start =
    MIN (lw_settings_get_number (answers, fields[START].name), LW_MAX_SECONDS - length);

  typed.weight = lw_settings_get_number (answers, fields[WEIGHT].name);
  typed.fade_in = lw_settings_get_number (answers, fields[FADE_IN].name);
  typed.fade_out = lw_settings_get_number (answers, fields[FADE_OUT].name);

  return lw_expression_clip_stretch (&typed, (LwRange){ start, start + length });
}

static void
on_answered (GtkWidget *lane, const LwSettings *answers)
{
  LwClip *clip = lw_lane_get_clip (LW_LANE (lane));
  const LwDocument *document = lw_clip_get_document (clip);
  g_autoptr (LwExpressionLayer) layer = g_object_steal_data (G_OBJECT (lane), ASKED_CLIP);
  g_autoptr (GPtrArray) removed = g_ptr_array_new ();
  g_autoptr (GPtrArray) added = lw_expression_layer_array_new ();
  g_autoptr (LwDocument) edited = NULL;

  if (!g_ptr_array_find (document->expression_clips, layer, NULL) || is_as_shown (layer, answers))
    return;

  g_ptr_array_add (removed, layer);
  g_ptr_array_add (added, dup_answered (layer, answers));
  edited = lw_document_replace_expression_clips (document, removed, added);
  lw_clip_edit (clip, edited, _ ("Change Clip"), NULL);
}

static void
change (LwLane *lane, gconstpointer layer)
{
  g_object_set_data_full (G_OBJECT (lane), ASKED_CLIP, lw_expression_layer_ref (layer),
                          (GDestroyNotify) lw_expression_layer_unref);
  lw_ask_in_frames (GTK_WIDGET (lane), _ ("Change the Clip"), _ ("C_hange"), describe (layer),
                    lw_viewport_get_field_rate (lw_lane_get_viewport (lane)),
                    lw_viewport_get_first_frame (lw_lane_get_viewport (lane)), on_answered);
}

const LwItemKind lw_expression_clip_kind = {
  .array_new = lw_expression_layer_array_new,
  .ref = ref_clip,
  .get_time = get_start,
  .dup_all = dup_clips,
  .match = lw_expression_clips_match,
  .move = lw_expression_clips_move,
  .replace = lw_document_replace_expression_clips,
  .get_label = get_label,
  .insert = insert,
  .change = change,
};
