#include "window/lw-plain-keys.h"

typedef struct
{
  const char *trigger;
  const char *action;
  gboolean moves_sliders;
  gboolean works_in_fields;
} Key;

static const Key keys[] = {
  { "space", "play" },
  { "Left", "step(-1)", TRUE },
  { "Right", "step(1)", TRUE },
  { "<Shift>Left", "step(-10)", TRUE },
  { "<Shift>Right", "step(10)", TRUE },
  { "Home", "go-start", TRUE },
  { "End", "go-end", TRUE },
  { "<Alt>Left", "step-mark(-1)" },
  { "<Alt>Right", "step-mark(1)" },
  { "bracketleft", "loop-start" },
  { "bracketright", "loop-end" },
  { "<Control>z", "undo" },
  { "<Control><Shift>z|<Control>y", "redo" },
  { "<Control>x", "cut" },
  { "<Control>c", "copy" },
  { "<Control>v", "paste" },
  { "Delete|BackSpace", "delete" },
  { "Insert", "insert" },
  { "F2", "change" },
  { "comma", "nudge(-1)" },
  { "period", "nudge(1)" },
  { "<Control>a", "select-all" },
  { "<Control>Left", "select-next(-1)", TRUE },
  { "<Control>Right", "select-next(1)", TRUE },
  { "<Control><Shift>Left", "extend(-1)" },
  { "<Control><Shift>Right", "extend(1)" },
  { "slash", "split" },
  { "equal", "merge" },
  { "less", "trim(-1)" },
  { "greater", "trim(1)" },
  { "Page_Up|KP_Page_Up", "step-line(-1)", .works_in_fields = TRUE },
  { "Page_Down|KP_Page_Down", "step-line(1)", .works_in_fields = TRUE },
  { "<Control>Return|<Control>KP_Enter", "approve-line", .works_in_fields = TRUE },
  { "<Shift>space", "play-line" },
};

static gboolean
is_in_popover (GtkWidget *window)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (window));

  return focus != NULL && gtk_widget_get_native (focus) != GTK_NATIVE (window);
}

gboolean
lw_plain_keys_are_free (GtkWidget *window)
{
  GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (window));

  return !GTK_IS_EDITABLE (focus) && !GTK_IS_TEXT_VIEW (focus) && !is_in_popover (window);
}

static gboolean
on_key (GtkWidget *window, GVariant *parameter, gpointer data)
{
  const Key *key = data;
  g_autoptr (GVariant) target = NULL;
  g_autofree char *name = NULL;

  if ((key->works_in_fields ? is_in_popover (window) : !lw_plain_keys_are_free (window))
      || (key->moves_sliders && GTK_IS_RANGE (gtk_root_get_focus (GTK_ROOT (window)))))
    return FALSE;

  g_action_parse_detailed_name (key->action, &name, &target, NULL);
  if (!g_action_group_get_action_enabled (G_ACTION_GROUP (window), name))
    return FALSE;

  g_action_group_activate_action (G_ACTION_GROUP (window), name, target);
  return TRUE;
}

void
lw_plain_keys_attach (GtkWidget *window)
{
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i].trigger),
                        gtk_callback_action_new (on_key, (gpointer) &keys[i], NULL)));

  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (window, controller);
}
