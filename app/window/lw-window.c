#include "audio/lw-decode.h"
#include "dialogs/lw-choosers.h"
#include "face/lw-character-file.h"
#include "jobs/lw-transcript-file.h"
#include "lw-demo.h"
#include "model/lw-i18n.h"
#include "model/lw-sort.h"
#include "preview/lw-mouths.h"
#include "window/lw-window-private.h"
#include "window/lw-window-sandbox.h"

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
update_title (LwWindow *self)
{
  const LwInputs *inputs = lw_session_get_inputs (self->session);
  gboolean is_import = inputs != NULL && lw_session_get_project_path (self->session) == NULL;
  guint n_more = is_import && inputs->sources->len > 1 ? inputs->sources->len - 1 : 0;
  g_autofree char *name = lw_session_dup_name (self->session);
  g_autofree char *marked = g_strconcat (lw_session_is_modified (self->session) ? "• " : "",
                                         name != NULL ? name : "Lipwright", NULL);
  g_autofree char *title = g_strconcat (marked, name != NULL ? " – Lipwright" : NULL, NULL);
  g_autofree char *more =
    n_more > 0 ? g_strdup_printf (P_ ("with %u more file", "with %u more files", n_more), n_more)
               : g_strdup ("");

  adw_window_title_set_title (self->title, marked);
  adw_window_title_set_subtitle (self->title, more);
  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
}

static void
on_opened (LwWindow *self)
{
  gboolean is_open = lw_session_get_document (self->session) != NULL;

  lw_transport_reset (self->transport);
  gtk_stack_set_visible_child_name (self->stack, is_open ? "studio" : "empty");
}

static void
on_hinted (LwWindow *self, const char *text)
{
  _lw_window_toast (self, text, FALSE);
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

static gboolean
is_image (const char *path)
{
  g_autofree char *type = g_content_type_guess (path, NULL, 0, NULL);

  return g_str_has_prefix (type, "image/");
}

/* The folder of mouth drawings that @paths are, or are some of; else %NULL. */
static char *
dup_mouths_folder (char *const *paths)
{
  g_autofree char *folder = NULL;
  gboolean are_images = paths[0] != NULL;

  for (char *const *path = paths; *path != NULL; path++)
    are_images &= is_image (*path);

  if (are_images)
    folder = g_path_get_dirname (paths[0]);
  else if (paths[0] != NULL && paths[1] == NULL && g_file_test (paths[0], G_FILE_TEST_IS_DIR))
    folder = g_strdup (paths[0]);

  return folder != NULL && lw_mouths_folder_has_drawings (folder) ? g_steal_pointer (&folder)
                                                                  : NULL;
}

/* Takes the first that @is_wanted out of @paths. */
static char *
take_path (char **paths, gboolean (*is_wanted) (const char *path))
{
  for (char **path = paths; *path != NULL; path++)
    if (is_wanted (*path))
      {
        char *taken = *path;

        memmove (path, path + 1, g_strv_length (path) * sizeof *path);
        return taken;
      }

  return NULL;
}

static gboolean
is_transcript (const char *path)
{
  g_autofree char *found = lw_transcript_find (path);

  return g_strcmp0 (found, path) == 0;
}

/* Words are of use only with a sound. Without one, they are read as a track and refused. */
static gboolean
will_have_sound (LwWindow *self, char **paths)
{
  gboolean has_sound = lw_session_get_sound (self->session) != NULL;

  for (char **path = paths; *path != NULL; path++)
    has_sound |= lw_sound_is_likely (*path);

  return has_sound;
}

static void
open_at_once (LwWindow *self, const char *const *paths)
{
  lw_window_open (self, paths, LW_OPEN_AT_ONCE);
}

void
lw_window_open (LwWindow *self, const char *const *paths, LwOpenMode mode)
{
  g_auto (GStrv) rest = g_strdupv ((char **) paths);
  g_autofree char *character = take_path (rest, lw_character_is_likely);
  g_autofree char *mouths = take_path (rest, lw_mouths_folder_has_drawings);
  g_autofree char *transcript =
    will_have_sound (self, rest) ? take_path (rest, is_transcript) : NULL;

  /* All wait for the answer, or a character would go to the work that is being left. */
  if (rest[0] != NULL && mode == LW_OPEN_ASKING
      && lw_session_would_replace (self->session, (const char *const *) rest))
    {
      _lw_window_guard (self, open_at_once, paths);
      return;
    }

  if (character != NULL)
    _lw_window_use_character (self, character);

  lw_session_open (self->session, (const char *const *) rest, mode == LW_OPEN_ADDING, NULL);

  if (mouths != NULL)
    _lw_window_use_mouths (self, mouths);
  if (transcript != NULL)
    _lw_window_use_transcript (self, transcript);
}

static void
open_files (LwWindow *self, GListModel *files, LwOpenMode mode)
{
  g_auto (GStrv) paths = lw_files_dup_paths (files);
  g_autofree char *mouths = dup_mouths_folder (paths);

  if (_lw_window_refuse_hidden (self, paths))
    return;

  if (mouths != NULL)
    {
      _lw_window_use_mouths (self, mouths);
      return;
    }

  if (g_strv_length (paths) == 1 && g_file_test (paths[0], G_FILE_TEST_IS_DIR))
    {
      _lw_window_show_batch (self, paths[0]);
      return;
    }

  /* The order in which files were picked up means nothing. */
  qsort (paths, g_strv_length (paths), sizeof *paths, lw_compare_strings);
  lw_window_open (self, (const char *const *) paths, mode);
}

void
lw_window_open_files (LwWindow *self, GListModel *files)
{
  open_files (self, files, LW_OPEN_AT_ONCE);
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
  open_files (self, G_LIST_MODEL (files), LW_OPEN_ASKING);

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
  g_clear_object (&self->watch);
  g_clear_pointer (&self->transcript, g_free);
  g_clear_pointer (&self->mouths, g_free);
  g_clear_pointer (&self->postponed_drafts, g_hash_table_unref);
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
  gtk_widget_class_bind_template_child (widget_class, LwWindow, recent_list);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, drafts);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, draft_list);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, reload_bar);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, reload_label);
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
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_title), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "hinted", G_CALLBACK (on_hinted), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_timeline_get_editor (self->timeline), "hinted",
                           G_CALLBACK (on_hinted), self, G_CONNECT_SWAPPED);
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
