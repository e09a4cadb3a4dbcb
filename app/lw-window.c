#include "dialogs/lw-choosers.h"
#include "lw-demo.h"
#include "lw-window-private.h"
#include "model/lw-i18n.h"

G_DEFINE_FINAL_TYPE (LwWindow, lw_window, ADW_TYPE_APPLICATION_WINDOW)

void
_lw_window_toast (LwWindow *self, const char *text, gboolean has_notes)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  AdwToast *toast = adw_toast_new (markup);

  if (has_notes)
    {
      adw_toast_set_button_label (toast, _ ("Show Notes"));
      adw_toast_set_detailed_action_name (toast, "win.show-page::notes");
    }

  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

static void
update_face (LwWindow *self)
{
  const LwTrack *track = lw_session_get_face_track (self->session);
  LwPose pose = { 0 };

  if (track != NULL)
    pose = lw_track_get_pose (track,
                              lw_viewport_get_playhead (lw_timeline_get_viewport (self->timeline)));
  lw_preview_set_pose (self->preview, &pose);
}

static void
update_title (LwWindow *self, const char *path)
{
  const LwInputs *inputs = lw_session_get_inputs (self->session);
  guint n_more = inputs != NULL && inputs->sources->len > 1 ? inputs->sources->len - 1 : 0;
  g_autofree char *name =
    path != NULL ? g_filename_display_basename (path) : g_strdup ("Lipwright");
  g_autofree char *more =
    n_more > 0 ? g_strdup_printf (P_ ("with %u more file", "with %u more files", n_more), n_more)
               : NULL;
  g_autofree char *title =
    path != NULL ? g_strdup_printf ("%s – Lipwright", name) : g_strdup (name);

  adw_window_title_set_title (self->title, name);
  adw_window_title_set_subtitle (self->title, more);
  gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
on_opened (LwWindow *self)
{
  const LwDocument *document = lw_session_get_document (self->session);
  const char *path = document == NULL         ? NULL
                     : document->path != NULL ? document->path
                                              : document->sound_path;

  if (g_strcmp0 (path, self->shown_path) != 0)
    lw_transport_reset (self->transport);
  g_free (self->shown_path);
  self->shown_path = g_strdup (path);

  update_title (self, path);
  gtk_stack_set_visible_child_name (self->stack, document != NULL ? "studio" : "empty");
}

static void
on_sound_changed (LwWindow *self)
{
  lw_player_set_sound (self->player, lw_session_get_sound (self->session));
}

static void
on_device_lost (LwWindow *self)
{
  _lw_window_toast (self, _ ("There is no audio device, so playback is silent"), FALSE);
}

static int
compare_paths (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

void
lw_window_open_files (LwWindow *self, GListModel *files)
{
  g_auto (GStrv) paths = lw_files_dup_paths (files);

  if (g_strv_length (paths) == 1 && g_file_test (paths[0], G_FILE_TEST_IS_DIR))
    {
      _lw_window_show_batch (self, paths[0]);
      return;
    }

  /* The order in which files were picked up means nothing. */
  qsort (paths, g_strv_length (paths), sizeof *paths, compare_paths);
  lw_session_open (self->session, (const char *const *) paths, FALSE, NULL);
}

void
lw_window_open_demo (LwWindow *self)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) paths = lw_demo_unpack (&error);

  if (paths != NULL)
    lw_session_open (self->session, (const char *const *) paths, FALSE, lw_demo_recipe);
  else
    lw_show_error (GTK_WIDGET (self), _ ("Could Not Open the Demo"), error->message);
}

static gboolean
on_drop (LwWindow *self, const GValue *value, double x, double y)
{
  g_autoptr (GSList) dropped = gdk_file_list_get_files (g_value_get_boxed (value));
  g_autoptr (GListStore) files = g_list_store_new (G_TYPE_FILE);

  for (const GSList *file = dropped; file != NULL; file = file->next)
    g_list_store_append (files, file->data);
  lw_window_open_files (self, G_LIST_MODEL (files));

  return dropped != NULL;
}

LwSession *
lw_window_get_session (LwWindow *self)
{
  return self->session;
}

LwPlayer *
lw_window_get_player (LwWindow *self)
{
  return self->player;
}

static void
lw_window_dispose (GObject *object)
{
  LwWindow *self = LW_WINDOW (object);
  g_auto (GStrv) actions = g_action_group_list_actions (G_ACTION_GROUP (self));

  /* Work in flight keeps these alive for a while, and must not reach the widgets. */
  if (self->session != NULL)
    lw_session_close (self->session);
  if (self->player != NULL)
    lw_player_pause (self->player);

  /* An action may hold a reference to the object that it works on. */
  for (char **name = actions; *name != NULL; name++)
    g_action_map_remove_action (G_ACTION_MAP (self), *name);

  G_OBJECT_CLASS (lw_window_parent_class)->dispose (object);

  g_clear_object (&self->menus);
  g_clear_object (&self->session);
  g_clear_object (&self->player);
  g_clear_pointer (&self->last_export, _lw_last_export_free);
  g_clear_pointer (&self->shown_path, g_free);
}

static void
lw_window_class_init (LwWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_window_dispose;

  g_type_ensure (LW_TYPE_INSPECTOR);
  g_type_ensure (LW_TYPE_PREVIEW);
  g_type_ensure (LW_TYPE_TIMELINE);
  g_type_ensure (LW_TYPE_TRANSPORT);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LwWindow, title);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, menu_bar);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, studio);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, top);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, greeter);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, preview);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, inspector);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, transport);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, timeline);
}

static void
connect_parts (LwWindow *self)
{
  LwViewport *viewport = lw_timeline_get_viewport (self->timeline);

  lw_timeline_set_session (self->timeline, self->session);
  lw_inspector_set_session (self->inspector, self->session);
  lw_transport_connect (self->transport, self->player, viewport, G_ACTION_MAP (self));
  g_object_bind_property (self->session, "busy", self->progress, "visible", G_BINDING_SYNC_CREATE);

  g_signal_connect_object (self->session, "opened", G_CALLBACK (on_opened), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "baked", G_CALLBACK (update_face), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "sound-changed", G_CALLBACK (on_sound_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "failed", G_CALLBACK (lw_show_error), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->player, "device-lost", G_CALLBACK (on_device_lost), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (viewport, "marks-moved", G_CALLBACK (update_face), self,
                           G_CONNECT_SWAPPED);
}

static void
lw_window_init (LwWindow *self)
{
  static const LwPose smile = { {
    [LW_ARKIT_MOUTH_SMILE_LEFT] = 0.6f,
    [LW_ARKIT_MOUTH_SMILE_RIGHT] = 0.6f,
    [LW_ARKIT_JAW_OPEN] = 0.12f,
    [LW_ARKIT_BROW_OUTER_UP_LEFT] = 0.3f,
    [LW_ARKIT_BROW_OUTER_UP_RIGHT] = 0.3f,
    [LW_ARKIT_HEAD_ROLL] = 0.06f,
  } };
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  self->menus = gtk_builder_new_from_resource ("/org/lipwright/Lipwright/ui/lw-menus.ui");
  self->session = lw_session_new ();
  self->player = lw_player_new ();

  connect_parts (self);
  _lw_window_init_actions (self);
  _lw_window_init_preferences (self);
  gtk_popover_menu_bar_set_menu_model (self->menu_bar,
                                       G_MENU_MODEL (_lw_window_get_menu (self, "menu_bar")));
  lw_preview_set_pose (self->greeter, &smile);

  /* Captured, so that a file let go over a text field still opens. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drop), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (drop));
}

LwWindow *
lw_window_new (GtkApplication *application)
{
  return g_object_new (LW_TYPE_WINDOW, "application", application, NULL);
}
