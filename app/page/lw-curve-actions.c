/* The Curves menu. */

#include "bake/curves/lw-channel-filter.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"
#include "timeline/curves/lw-amount-dialog.h"
#include "workspace/lw-clip-edits.h"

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
  [LW_CURVE_SMOOTH] = { N_ ("Smooth Curves"), 0.03, AMOUNT (N_ ("Seconds"), 0, 1, 0, 0.2) },
  [LW_CURVE_HOLD] = { N_ ("Hold Curves") },
  [LW_CURVE_BRIDGE] = { N_ ("Bridge Curves") },
};

static const LwOption degrees = AMOUNT (N_ ("Degrees"), -360, 360, -45, 45);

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
  guint n_curves = g_strv_length ((char **) lw_curve_selection_get_names (selection));
  gboolean is_value = edit->op == LW_CURVE_SET || edit->op == LW_CURVE_OFFSET;
  g_autofree char *body = g_strdup_printf (
    P_ ("%u curve, from %.3f to %.3f s", "%u curves, from %.3f to %.3f s", n_curves), n_curves,
    edit->range.start, edit->range.end);

  if (edit->op == LW_CURVE_SET)
    edit->amount = lw_channel_sample (curve, edit->range.start) / lw_channel_get_edit_unit (curve);

  lw_amount_dialog_show (lw_clip_page_get_window (page), selection, edit,
                         is_value && lw_channel_is_angle (curve) ? &degrees : &command->amount,
                         _ (command->label), body);
}

/* Without the @amount that it takes, it asks for one. */
static void
activate_command (LwClipPage *page, const LwPageAction *action, GVariant *amount)
{
  const Command *command = &commands[action->detail];
  LwCurveEdit edit = { action->detail, .amount = amount != NULL ? g_variant_get_double (amount)
                                                                : command->initial };

  if (!(edit.amount >= command->amount.min && edit.amount <= command->amount.max))
    {
      g_autofree char *text =
        g_strdup_printf (_ ("“%s” takes an amount from %g to %g"), _ (command->label),
                         command->amount.min, command->amount.max);

      lw_clip_page_hint (page, text);
      return;
    }
  if (!prepare (page, &edit))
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

static gboolean
has_lanes (LwClipPage *page, const LwPageAction *action)
{
  return lw_clip_get_lane_track (lw_clip_page_get_clip (page))->channels->len > 0;
}

const LwPageAction lw_curve_actions[] = {
  { "choose-curves", activate_choose, "s", has_lanes },
  { "make-curves-editable", activate_make_editable, NULL, has_lanes },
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
