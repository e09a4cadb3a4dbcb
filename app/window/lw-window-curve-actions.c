/* The Curves menu. */

#include "bake/curves/lw-channel-filter.h"
#include "lw-actions.h"
#include "model/lw-i18n.h"
#include "session/lw-session-curves.h"
#include "timeline/curves/lw-amount-dialog.h"
#include "timeline/curves/lw-curve-menu.h"
#include "window/lw-window-private.h"

#define MAX_AMOUNT 1000000

/* An edit of the chosen curves. */
typedef struct
{
  LwCurveOp op;
  const char *label;
  const char *action;      /* asks for the amount, if it takes one; nullable */
  const char *with_amount; /* the action for scripts; nullable */
  double initial;
  LwOption amount;
} Command;

#define AMOUNT(label, min, max, ...)                                                               \
  {                                                                                                \
    "amount", label, NULL, LW_OPTION_NUMBER, NULL, min, max, .slider = { __VA_ARGS__ }             \
  }

static const Command commands[] = {
  { LW_CURVE_SET, N_ ("Change Keys"), NULL, "set-keys-to", 0,
    AMOUNT (N_ ("Value"), -MAX_AMOUNT, MAX_AMOUNT, 0, 1) },
  { LW_CURVE_SCALE, N_ ("Scale Curves"), "scale-curves", "scale-curves-by", 1,
    AMOUNT (N_ ("Factor"), -100, 100, 0, 2) },
  { LW_CURVE_OFFSET, N_ ("Offset Curves"), "offset-curves", "offset-curves-by", 0,
    AMOUNT (N_ ("Amount"), -MAX_AMOUNT, MAX_AMOUNT, -1, 1) },
  { LW_CURVE_SMOOTH, N_ ("Smooth Curves"), "smooth-curves", "smooth-curves-by", 0.03,
    AMOUNT (N_ ("Seconds"), 0, 1, 0, 0.2) },
  { LW_CURVE_HOLD, N_ ("Hold Curves"), "hold-curves" },
  { LW_CURVE_BRIDGE, N_ ("Bridge Curves"), "bridge-curves" },
};

static const LwOption degrees = AMOUNT (N_ ("Degrees"), -360, 360, -45, 45);

static LwCurveSelection *
get_selection (LwWindow *self)
{
  return lw_curve_selection_get (lw_timeline_get_editor (self->timeline));
}

/* Finds the range of @edit, or says what is missing. */
static gboolean
prepare (LwWindow *self, LwCurveEdit *edit)
{
  LwCurveSelection *selection = get_selection (self);
  const LwRange *keys = lw_curve_selection_get_keys (selection);

  if (!lw_curve_selection_check (selection))
    return FALSE;

  if (edit->op == LW_CURVE_SET && keys != NULL)
    edit->range = *keys;
  else if (lw_curve_selection_get_range (selection, &edit->range))
    return TRUE;
  else if (edit->op >= LW_CURVE_SCALE && edit->op <= LW_CURVE_SMOOTH)
    edit->range = (LwRange){ 0, lw_session_get_document (self->session)->duration };
  else
    {
      _lw_window_toast (self, _ ("Shift-drag over the timeline to choose a range first"), FALSE);
      return FALSE;
    }

  return TRUE;
}

static void
ask_for_amount (LwWindow *self, const Command *command, LwCurveEdit *edit)
{
  LwCurveSelection *selection = get_selection (self);
  g_autoptr (LwChannel) curve = lw_curve_selection_dup_curve (selection);
  guint n_curves = g_strv_length ((char **) lw_curve_selection_get_names (selection));
  gboolean is_value = edit->op == LW_CURVE_SET || edit->op == LW_CURVE_OFFSET;
  g_autofree char *body = g_strdup_printf (
    P_ ("%u curve, from %.3f to %.3f s", "%u curves, from %.3f to %.3f s", n_curves), n_curves,
    edit->range.start, edit->range.end);

  if (edit->op == LW_CURVE_SET)
    edit->amount = lw_channel_sample (curve, edit->range.start) / lw_channel_get_edit_unit (curve);

  lw_amount_dialog_show (GTK_WINDOW (self), selection, edit,
                         is_value && lw_channel_is_angle (curve) ? &degrees : &command->amount,
                         _ (command->label), body);
}

/* @amount is nullable. */
static void
run_command (LwWindow *self, const Command *command, GVariant *amount)
{
  LwCurveEdit edit = { command->op, .amount = amount != NULL ? g_variant_get_double (amount)
                                                             : command->initial };

  if (!(edit.amount >= command->amount.min && edit.amount <= command->amount.max))
    {
      g_autofree char *text =
        g_strdup_printf (_ ("“%s” takes an amount from %g to %g"), _ (command->label),
                         command->amount.min, command->amount.max);

      _lw_window_toast (self, text, FALSE);
      return;
    }
  if (!prepare (self, &edit))
    return;

  if (amount == NULL && command->with_amount != NULL)
    ask_for_amount (self, command, &edit);
  else
    lw_curve_selection_apply (get_selection (self), &edit, _ (command->label));
}

static void
activate_command (GAction *action, GVariant *amount, LwWindow *self)
{
  for (const Command *command = commands; command < commands + G_N_ELEMENTS (commands); command++)
    if (g_strcmp0 (amount != NULL ? command->with_amount : command->action,
                   g_action_get_name (action))
        == 0)
      run_command (self, command, amount);
}

static void
on_value_wanted (LwWindow *self)
{
  run_command (self, &commands[0], NULL);
}

/* Takes a list of names, patterns and regions, as the recipe's "channels" does. */
static void
activate_choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  const GPtrArray *lanes = lw_session_get_lane_track (self->session)->channels;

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
    _lw_window_toast (self, _ ("No curve has that name"), FALSE);

  g_ptr_array_add (names, NULL);
  lw_curve_selection_choose (get_selection (self), (const char *const *) names->pdata,
                             names->len == 2 ? names->pdata[0] : NULL);
}

static void
activate_make_editable (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_session_make_curves_editable (LW_WINDOW (data)->session);
}

/* Setting up */

static void
update_actions (LwWindow *self)
{
  const LwTrack *track = lw_session_get_lane_track (self->session);
  gboolean has_lanes =
    lw_session_get_document (self->session) != NULL && track != NULL && track->channels->len > 0;

  lw_action_set_enabled (self, "choose-curves", has_lanes);
  lw_action_set_enabled (self, "make-curves-editable", has_lanes);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (commands[i].action != NULL)
      lw_action_set_enabled (self, commands[i].action, has_lanes);
}

static void
add_command (LwWindow *self, const char *name, const GVariantType *amount)
{
  g_autoptr (GSimpleAction) action = name != NULL ? g_simple_action_new (name, amount) : NULL;

  if (action == NULL)
    return;

  g_signal_connect (action, "activate", G_CALLBACK (activate_command), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
}

void
_lw_window_init_curve_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "choose-curves", activate_choose, "s" },
    { "make-curves-editable", activate_make_editable },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      add_command (self, commands[i].action, NULL);
      add_command (self, commands[i].with_amount, G_VARIANT_TYPE_DOUBLE);
    }
  lw_curve_menu_fill (_lw_window_get_menu (self, "curves_menu"));

  g_signal_connect_object (get_selection (self), "value-wanted", G_CALLBACK (on_value_wanted), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "baked", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
