#include "window/lw-page-actions.h"

#include "page/lw-page-action.h"
#include "window/lw-plain-keys.h"

#define ENTRY_KEY "lw-page-action"

struct _LwPageActions
{
  GObject parent_instance;

  GPtrArray *actions; /* of GSimpleAction, each with its LwPageAction as data */
  GSignalGroup *signals;
  LwClipPage *page; /* nullable */

  guint held_key; /* the code of the last key that went down, until it is up */
};

G_DEFINE_FINAL_TYPE (LwPageActions, lw_page_actions, G_TYPE_OBJECT)

static const LwPageAction *const tables[] = {
  lw_character_actions, lw_cleaning_actions, lw_composer_actions, lw_cue_actions,
  lw_curve_actions,     lw_edit_actions,     lw_export_actions,   lw_expression_clip_actions,
  lw_line_up_actions,   lw_splice_actions,   lw_mouth_actions,    lw_reload_actions,
  lw_sound_actions,     lw_speech_actions,   lw_stack_actions,    lw_track_actions,
  lw_video_actions,     lw_view_actions,     lw_voice_actions,
};

static void
on_activated (GObject *action, GVariant *parameter, LwPageActions *self)
{
  const LwPageAction *entry = g_object_get_data (action, ENTRY_KEY);

  entry->activate (self->page, entry, parameter);
}

static void
update (LwPageActions *self)
{
  for (guint i = 0; i < self->actions->len; i++)
    {
      const LwPageAction *entry = g_object_get_data (self->actions->pdata[i], ENTRY_KEY);

      g_simple_action_set_enabled (
        self->actions->pdata[i],
        self->page != NULL && (entry->is_enabled == NULL || entry->is_enabled (self->page, entry)));
    }
}

void
lw_page_actions_set_page (LwPageActions *self, LwClipPage *page)
{
  self->page = page;
  g_signal_group_set_target (self->signals, page);
  update (self);
}

/* A shape's letter sets it, and its repeats hold it. */
static gboolean
on_key_pressed (
  GtkEventController *keys, guint key, guint code, GdkModifierType state, LwPageActions *self)
{
  GtkWidget *window = gtk_event_controller_get_widget (keys);
  gboolean is_repeat = code == self->held_key;
  const char *shape;

  self->held_key = code;
  if (self->page == NULL || !lw_plain_keys_are_free (window))
    return GDK_EVENT_PROPAGATE;

  shape =
    lw_shape_bar_find_shape (lw_timeline_get_shape_bar (lw_clip_page_get_timeline (self->page)),
                             gtk_event_controller_get_current_event (keys));
  return shape != NULL
         && gtk_widget_activate_action (window, is_repeat ? "win.hold-shape" : "win.set-shape", "s",
                                        shape);
}

/* A slider's drag, or a held key's repeats, are one step up to the next press. */
static gboolean
on_event (GtkEventControllerLegacy *controller, GdkEvent *event, LwPageActions *self)
{
  GdkEventType type = gdk_event_get_event_type (event);

  if (type == GDK_FOCUS_CHANGE
      || (type == GDK_KEY_RELEASE && gdk_key_event_get_keycode (event) == self->held_key))
    self->held_key = 0;

  if (self->page != NULL
      && (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN
          || (type == GDK_KEY_RELEASE
              && (gdk_event_get_modifier_state (event) & GDK_BUTTON1_MASK) == 0)))
    lw_clip_seal (lw_clip_page_get_clip (self->page));

  return GDK_EVENT_PROPAGATE;
}

static void
lw_page_actions_finalize (GObject *object)
{
  LwPageActions *self = LW_PAGE_ACTIONS (object);

  g_ptr_array_unref (self->actions);
  g_object_unref (self->signals);

  G_OBJECT_CLASS (lw_page_actions_parent_class)->finalize (object);
}

static void
lw_page_actions_class_init (LwPageActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_page_actions_finalize;
}

static void
lw_page_actions_init (LwPageActions *self)
{
  self->actions = g_ptr_array_new_with_free_func (g_object_unref);
  self->signals = g_signal_group_new (LW_TYPE_CLIP_PAGE);
  g_signal_group_connect_swapped (self->signals, "changed", G_CALLBACK (update), self);
}

static void
add_action (LwPageActions *self, GActionMap *window, const LwPageAction *entry)
{
  GSimpleAction *action =
    g_simple_action_new (entry->name, (const GVariantType *) entry->parameter_type);

  g_object_set_data (G_OBJECT (action), ENTRY_KEY, (gpointer) entry);
  g_signal_connect_object (action, "activate", G_CALLBACK (on_activated), self, 0);
  g_simple_action_set_enabled (action, FALSE);
  g_action_map_add_action (window, G_ACTION (action));
  g_ptr_array_add (self->actions, action);
}

static void
capture (LwPageActions *self,
         GtkWidget *window,
         GtkEventController *controller,
         const char *signal,
         GCallback callback)
{
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect_object (controller, signal, callback, self, 0);
  gtk_widget_add_controller (window, controller);
}

LwPageActions *
lw_page_actions_new (GtkApplicationWindow *window)
{
  LwPageActions *self = g_object_new (LW_TYPE_PAGE_ACTIONS, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const LwPageAction *entry = tables[i]; entry->name != NULL; entry++)
      add_action (self, G_ACTION_MAP (window), entry);

  capture (self, GTK_WIDGET (window), gtk_event_controller_legacy_new (), "event",
           G_CALLBACK (on_event));
  capture (self, GTK_WIDGET (window), gtk_event_controller_key_new (), "key-pressed",
           G_CALLBACK (on_key_pressed));
  lw_plain_keys_attach (GTK_WIDGET (window));

  return self;
}
