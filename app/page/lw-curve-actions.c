/* The Curves menu. */

#include "bake/curves/lw-channel-filter.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"
#include "timeline/curves/lw-amount-dialog.h"
#include "timeline/curves/lw-falloff-field.h"

#define MAX_AMOUNT 1000000

/* An edit of the chosen curves. */
typedef struct
{
  const char *label;
  double initial;
  LwOption amount; /* has no name if it takes none */
} Command;

#define AMOUNT(label, min, max, ...)                                                               \
  {                                                                                                \
    "amount", label, NULL, LW_OPTION_NUMBER, NULL, min, max, .slider = { __VA_ARGS__ }             \
  }

static const Command commands[] = {
  [LW_CURVE_SET] = { N_ ("Change Keys"), 0, AMOUNT (N_ ("Value"), -MAX_AMOUNT, MAX_AMOUNT, 0, 1) },
  [LW_CURVE_SCALE] = { N_ ("Scale Curves"), 1, AMOUNT (N_ ("Factor"), -100, 100, 0, 2) },
  [LW_CURVE_OFFSET] = { N_ ("Offset Curves"), 0,
                        AMOUNT (N_ ("Amount"), -MAX_AMOUNT, MAX_AMOUNT, -1, 1) },
  [LW_CURVE_SMOOTH] = { N_ ("Smooth Curves"),
                        0.03,
                        { "amount", N_ ("Seconds"), NULL, LW_OPTION_NUMBER, NULL, 0, 1,
                          .stage = LW_STAGE_SMOOTH, .slider = { 0, 0.2 } } },
  [LW_CURVE_HOLD] = { N_ ("Hold Curves") },
  [LW_CURVE_BRIDGE] = { N_ ("Bridge Curves") },
};

static const LwOption degrees = AMOUNT (N_ ("Degrees"), -360, 360, -45, 45);
static const LwOption correction = AMOUNT (N_ ("Correction"), -MAX_AMOUNT, MAX_AMOUNT, -1, 1);

static LwCurveSelection *
get_selection (LwClipPage *page)
{
  return lw_curve_selection_get (lw_clip_page_get_editor (page));
}

/* Finds the range of @edit, or says what is missing. */
static gboolean
prepare (LwClipPage *page, LwCurveEdit *edit)
{
  LwCurveSelection *selection = get_selection (page);
  const LwRange *keys = lw_curve_selection_get_keys (selection);

  if (!lw_curve_selection_check (selection))
    return FALSE;

  if (lw_curve_selection_is_on_layer (selection) && edit->op != LW_CURVE_SET
      && edit->op != LW_CURVE_OFFSET)
    {
      lw_clip_page_hint (page, _ ("That works on the take, not on its corrections"));
      return FALSE;
    }

  if (edit->op == LW_CURVE_SET && keys != NULL)
    edit->range = *keys;
  else if (lw_curve_selection_get_range (selection, &edit->range))
    return TRUE;
  else if (edit->op >= LW_CURVE_SCALE && edit->op <= LW_CURVE_SMOOTH)
    edit->range = (LwRange){ 0, lw_clip_page_get_document (page)->duration };
  else
    {
      lw_clip_page_hint (page, _ ("Shift-drag over the timeline to choose a range first"));
      return FALSE;
    }

  return TRUE;
}

static void
ask_for_amount (LwClipPage *page, const Command *command, LwCurveEdit *edit)
{
  LwCurveSelection *selection = get_selection (page);
  g_autoptr (LwChannel) curve = lw_curve_selection_dup_curve (selection);
  guint n_curves = g_strv_length ((char **) lw_curve_selection_get_holders (selection));
  const LwOption *option = &command->amount;
  gboolean is_value = edit->op == LW_CURVE_SET || edit->op == LW_CURVE_OFFSET;
  g_autofree char *body = g_strdup_printf (
    P_ ("%u curve, from %.3f to %.3f s", "%u curves, from %.3f to %.3f s", n_curves), n_curves,
    edit->range.start, edit->range.end);

  if (is_value && curve != NULL && lw_channel_is_angle (curve))
    option = &degrees;
  else if (edit->op == LW_CURVE_SET && lw_curve_selection_is_on_layer (selection))
    option = &correction;

  if (edit->op == LW_CURVE_SET && curve != NULL)
    edit->amount = lw_channel_sample (curve, edit->range.start) / lw_channel_get_edit_unit (curve);

  lw_amount_dialog_show (lw_clip_page_get_window (page), selection, edit, option,
                         _ (command->label), body);
}

static gboolean
check_amount (LwClipPage *page, const char *label, const LwOption *option, double amount)
{
  g_autofree char *text = NULL;

  if (amount >= option->min && amount <= option->max)
    return TRUE;

  text =
    g_strdup_printf (_ ("“%s” takes an amount from %g to %g"), label, option->min, option->max);
  lw_clip_page_hint (page, text);
  return FALSE;
}

/* Without the @amount that it takes, it asks for one. */
static void
activate_command (LwClipPage *page, const LwPageAction *action, GVariant *amount)
{
  const Command *command = &commands[action->detail];
  LwCurveEdit edit = { action->detail, .amount = amount != NULL ? g_variant_get_double (amount)
                                                                : command->initial };

  if (!check_amount (page, _ (command->label), &command->amount, edit.amount)
      || !prepare (page, &edit))
    return;

  if (amount == NULL && command->amount.name != NULL)
    ask_for_amount (page, command, &edit);
  else
    lw_curve_selection_apply (get_selection (page), &edit, _ (command->label));
}

/* Takes a list of names, patterns and regions, as the recipe's "channels" does. */
static void
activate_choose (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const GPtrArray *lanes = lw_clip_get_lane_track (lw_clip_page_get_clip (page))->channels;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  const char *text = g_variant_get_string (parameter, NULL);
  g_auto (LwChannelFilter) wanted = lw_channel_filter_parse (text);

  for (guint i = 0; i < lanes->len && *text != '\0'; i++)
    {
      const LwChannel *lane = lanes->pdata[i];

      if (lw_channel_filter_has (&wanted, lane->name))
        g_ptr_array_add (names, lane->name);
    }

  if (names->len == 0 && *text != '\0')
    lw_clip_page_hint (page, _ ("No curve has that name"));

  g_ptr_array_add (names, NULL);
  lw_curve_selection_choose (get_selection (page), (const char *const *) names->pdata,
                             names->len == 2 ? names->pdata[0] : NULL);
}

static void
activate_make_editable (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_clip_make_curves_editable (lw_clip_page_get_clip (page));
}

static void
activate_graph (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwTimeline *timeline = lw_clip_page_get_timeline (page);

  lw_timeline_show_graph (timeline, lw_timeline_get_graph (timeline) == NULL);
}

static void
activate_fit_values (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwGraph *graph = lw_timeline_get_graph (lw_clip_page_get_timeline (page));

  if (graph != NULL)
    lw_graph_fit (graph);
}

static void
activate_edit_corrections (LwClipPage *page, const LwPageAction *action, GVariant *wants_layer)
{
  if (g_variant_get_boolean (wants_layer))
    lw_timeline_show_graph (lw_clip_page_get_timeline (page), TRUE);
  lw_curve_selection_want_layer (get_selection (page), g_variant_get_boolean (wants_layer));
}

/* At the selected keys, or else at the playhead. */
static void
activate_correct (LwClipPage *page, const LwPageAction *action, GVariant *amount)
{
  LwCurveSelection *selection = get_selection (page);
  const LwRange *keys = lw_curve_selection_get_keys (selection);
  double time = lw_editor_snap (lw_clip_page_get_editor (page),
                                lw_viewport_get_playhead (lw_clip_page_get_viewport (page)));

  if (!check_amount (page, _ ("Correct Curves"), &correction, g_variant_get_double (amount)))
    return;

  if (lw_curve_selection_get_names (selection)[0] == NULL)
    lw_clip_page_hint (page, _ ("Click the name of a curve to choose it first"));
  else
    lw_curve_selection_correct (selection, keys != NULL ? *keys : (LwRange){ time, time },
                                g_variant_get_double (amount));
}

static void
activate_set_falloff (LwClipPage *page, const LwPageAction *action, GVariant *seconds)
{
  static const LwOption falloff = AMOUNT (N_ ("Falloff"), 0, LW_MAX_FALLOFF, 0, LW_MAX_FALLOFF);

  if (check_amount (page, _ (falloff.label), &falloff, g_variant_get_double (seconds)))
    g_object_set (lw_clip_page_get_editor (page), "falloff", g_variant_get_double (seconds), NULL);
}

/* The graph editor has the falloff on show. */
static void
activate_step_falloff (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwEditor *editor = lw_clip_page_get_editor (page);
  g_autofree char *length = NULL;
  g_autofree char *text = NULL;

  lw_editor_step_falloff (editor, action->detail);
  length = lw_falloff_field_dup_text (editor);
  text = g_strdup_printf (_ ("The falloff is %s"), length);
  if (!lw_curve_selection_is_graphed (get_selection (page)))
    lw_clip_page_hint (page, text);
}

static gboolean
has_lanes (LwClipPage *page, const LwPageAction *action)
{
  return lw_clip_get_lane_track (lw_clip_page_get_clip (page))->channels->len > 0;
}

const LwPageAction lw_curve_actions[] = {
  { "choose-curves", activate_choose, "s", has_lanes },
  { "make-curves-editable", activate_make_editable, NULL, has_lanes },
  { "graph-editor", activate_graph },
  { "fit-values", activate_fit_values },
  { "edit-corrections", activate_edit_corrections, "b", has_lanes },
  { "correct-curves-by", activate_correct, "d", has_lanes },
  { "set-falloff", activate_set_falloff, "d" },
  { "widen-falloff", activate_step_falloff, NULL, has_lanes, 1 },
  { "narrow-falloff", activate_step_falloff, NULL, has_lanes, -1 },
  { "set-keys", activate_command, NULL, has_lanes, LW_CURVE_SET },
  { "set-keys-to", activate_command, "d", has_lanes, LW_CURVE_SET },
  { "scale-curves", activate_command, NULL, has_lanes, LW_CURVE_SCALE },
  { "scale-curves-by", activate_command, "d", has_lanes, LW_CURVE_SCALE },
  { "offset-curves", activate_command, NULL, has_lanes, LW_CURVE_OFFSET },
  { "offset-curves-by", activate_command, "d", has_lanes, LW_CURVE_OFFSET },
  { "smooth-curves", activate_command, NULL, has_lanes, LW_CURVE_SMOOTH },
  { "smooth-curves-by", activate_command, "d", has_lanes, LW_CURVE_SMOOTH },
  { "hold-curves", activate_command, NULL, has_lanes, LW_CURVE_HOLD },
  { "bridge-curves", activate_command, NULL, has_lanes, LW_CURVE_BRIDGE },
  { 0 },
};
