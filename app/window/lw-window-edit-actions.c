/* The Edit menu: the history, and commands for whatever holds the selection. */

#include "lw-actions.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

static const struct
{
  const char *action;
  LwCommand command;
  const GVariantType *amount;
} commands[] = {
  { "copy", LW_COMMAND_COPY },
  { "paste", LW_COMMAND_PASTE },
  { "delete", LW_COMMAND_DELETE },
  { "insert", LW_COMMAND_INSERT },
  { "change", LW_COMMAND_CHANGE },
  { "nudge", LW_COMMAND_NUDGE, G_VARIANT_TYPE_INT32 },
  { "select-all", LW_COMMAND_SELECT_ALL },
  { "select-next", LW_COMMAND_SELECT_NEXT, G_VARIANT_TYPE_INT32 },
  { "extend", LW_COMMAND_EXTEND, G_VARIANT_TYPE_INT32 },
};

static LwEditable *
get_target (LwWindow *self)
{
  return lw_editor_get_target (lw_timeline_get_editor (self->timeline));
}

static void
activate_command (GAction *action, GVariant *amount, LwWindow *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].action, g_action_get_name (action)))
      lw_editable_run (get_target (self), commands[i].command,
                       amount != NULL ? g_variant_get_int32 (amount) : 0);
}

static void
activate_cut (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_editable_cut (get_target (data));
}

static void
activate_undo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_session_undo (LW_WINDOW (data)->session);
}

static void
activate_redo (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_session_redo (LW_WINDOW (data)->session);
}

static void
update_commands (LwWindow *self)
{
  LwEditable *target = lw_session_get_document (self->session) != NULL ? get_target (self) : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    lw_action_set_enabled (self, commands[i].action,
                           lw_editable_can_run (target, commands[i].command));
  lw_action_set_enabled (self, "cut",
                         lw_editable_can_run (target, LW_COMMAND_COPY)
                           && lw_editable_can_run (target, LW_COMMAND_DELETE));
}

/* Rebuilding the menu for each move of a drag would be wasted. */
static void
set_item (GMenu *menu, int index, const char *label, const char *action, const char *accel)
{
  gboolean exists = index < g_menu_model_get_n_items (G_MENU_MODEL (menu));
  g_autoptr (GMenuItem) item = NULL;
  g_autofree char *old = NULL;

  if (exists && g_menu_model_get_item_attribute (G_MENU_MODEL (menu), index, "label", "s", &old)
      && g_str_equal (old, label))
    return;

  item = g_menu_item_new (label, action);
  g_menu_item_set_attribute (item, "accel", "s", accel);
  if (exists)
    g_menu_remove (menu, index);
  g_menu_insert_item (menu, index, item);
}

static void
update_history (LwWindow *self)
{
  const LwHistory *history = lw_session_get_history (self->session);
  const char *undo = history != NULL ? lw_history_get_undo_label (history) : NULL;
  const char *redo = history != NULL ? lw_history_get_redo_label (history) : NULL;
  g_autofree char *undo_label =
    undo != NULL ? g_strdup_printf (_ ("_Undo %s"), undo) : g_strdup (_ ("_Undo"));
  g_autofree char *redo_label =
    redo != NULL ? g_strdup_printf (_ ("_Redo %s"), redo) : g_strdup (_ ("_Redo"));
  GMenu *menu = _lw_window_get_menu (self, "history_menu");

  set_item (menu, 0, undo_label, "win.undo", "<Control>z");
  set_item (menu, 1, redo_label, "win.redo", "<Control><Shift>z");
  lw_action_set_enabled (self, "undo", undo != NULL);
  lw_action_set_enabled (self, "redo", redo != NULL);
}

/* A slider's drag, or a held key's repeats, are one step up to the next press. */
static gboolean
on_event (GtkEventControllerLegacy *controller, GdkEvent *event, LwWindow *self)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN
      || (type == GDK_KEY_RELEASE
          && (gdk_event_get_modifier_state (event) & GDK_BUTTON1_MASK) == 0))
    lw_session_seal (self->session);

  return GDK_EVENT_PROPAGATE;
}

void
_lw_window_init_edit_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "undo", activate_undo },
    { "redo", activate_redo },
    { "cut", activate_cut },
  };
  LwEditor *editor = lw_timeline_get_editor (self->timeline);
  g_autoptr (GPropertyAction) snap = g_property_action_new ("snap", editor, "snaps");
  GtkEventController *events = gtk_event_controller_legacy_new ();

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (snap));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GSimpleAction) action =
        g_simple_action_new (commands[i].action, commands[i].amount);

      g_signal_connect (action, "activate", G_CALLBACK (activate_command), self);
      g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (action));
    }

  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect (events, "event", G_CALLBACK (on_event), self);
  gtk_widget_add_controller (GTK_WIDGET (self), events);

  g_signal_connect_object (editor, "selection-changed", G_CALLBACK (update_commands), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_commands), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_history), self,
                           G_CONNECT_SWAPPED);
  update_commands (self);
  update_history (self);
}
