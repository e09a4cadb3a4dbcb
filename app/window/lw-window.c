#include "window/lw-window.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-encoding-question.h"
#include "model/lw-i18n.h"
#include "page/lw-hidden-sound.h"
#include "window/lw-draft-bars.h"
#include "window/lw-menus.h"
#include "window/lw-page-actions.h"
#include "window/lw-recent-list.h"
#include "window/lw-transport.h"

struct _LwWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  GtkPopoverMenuBar *menu_bar;
  GtkWidget *progress;
  LwDraftBars *draft_bars;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  LwPreview *greeter;
  LwRecentList *recent_list;

  GtkBuilder *menus;
  LwWorkspace *workspace;
  LwPlayer *player;
  LwTransport *transport;
  LwSaveGuard *guard;
  LwPageActions *page_actions;
  GHashTable *pages; /* from a clip to its page */
  LwClipPage *page;  /* in view; nullable */
};

G_DEFINE_FINAL_TYPE (LwWindow, lw_window, ADW_TYPE_APPLICATION_WINDOW)

void
lw_window_toast (LwWindow *self, const char *text, gboolean has_notes)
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
set_title (LwWindow *self, const char *name, gboolean is_modified, guint n_more)
{
  g_autofree char *marked =
    g_strconcat (is_modified ? "• " : "", name != NULL ? name : "Lipwright", NULL);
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
update_chrome (LwWindow *self)
{
  LwClip *clip = lw_workspace_get_active (self->workspace);
  LwDocumentSaver *saver = clip != NULL ? lw_clip_get_saver (clip) : NULL;
  g_autofree char *name = clip != NULL ? lw_document_saver_dup_name (saver) : NULL;
  gboolean is_import = clip != NULL && lw_document_saver_get_project_path (saver) == NULL;

  set_title (self, name, clip != NULL && lw_document_saver_is_modified (saver),
             is_import ? MAX (lw_clip_get_inputs (clip)->sources->len, 1) - 1 : 0);
  lw_menus_show_history (self->menus, clip != NULL ? lw_clip_get_history (clip) : NULL);
}

/* Pages */

static void
remove_page (LwWindow *self, LwClip *clip)
{
  g_signal_handlers_disconnect_by_data (clip, self);
  gtk_stack_remove (self->stack, g_hash_table_lookup (self->pages, clip));
  g_hash_table_remove (self->pages, clip);
}

static LwClipPage *
add_page (LwWindow *self, LwClip *clip)
{
  LwClipPage *page = lw_clip_page_new (self->workspace, clip, self->player);

  g_hash_table_insert (self->pages, clip, page);
  gtk_stack_add_child (self->stack, GTK_WIDGET (page));
  g_signal_connect_swapped (clip, "changed", G_CALLBACK (update_chrome), self);
  g_signal_connect_swapped (clip, "closed", G_CALLBACK (remove_page), self);
  lw_hidden_sound_check (page);

  return page;
}

static void
show_active (LwWindow *self)
{
  LwClip *clip = lw_workspace_get_active (self->workspace);

  if (self->page != NULL)
    lw_clip_page_set_transport (self->page, NULL);
  self->page = g_hash_table_lookup (self->pages, clip);
  if (self->page == NULL && clip != NULL)
    self->page = add_page (self, clip);

  lw_transport_set_editor (self->transport,
                           self->page != NULL ? lw_clip_page_get_editor (self->page) : NULL);
  lw_page_actions_set_page (self->page_actions, self->page);
  update_chrome (self);
  if (self->page == NULL)
    {
      gtk_stack_set_visible_child_name (self->stack, "empty");
      return;
    }

  lw_clip_page_set_transport (self->page, GTK_WIDGET (self->transport));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->page));
  lw_timeline_focus_lanes (lw_clip_page_get_timeline (self->page));
}

static void
on_transcript_ready (LwWindow *self, LwClip *clip, const char *path)
{
  lw_workspace_set_active (self->workspace, clip);
  g_action_group_activate_action (G_ACTION_GROUP (self), "make-cues-from-file",
                                  g_variant_new_bytestring (path));
}

static void
on_device_lost (LwWindow *self)
{
  lw_window_toast (self, _ ("There is no audio device, so playback is silent"), FALSE);
}

LwWorkspace *
lw_window_get_workspace (LwWindow *self)
{
  return self->workspace;
}

LwPlayer *
lw_window_get_player (LwWindow *self)
{
  return self->player;
}

LwSaveGuard *
lw_window_get_guard (LwWindow *self)
{
  return self->guard;
}

LwClipPage *
lw_window_get_page (LwWindow *self)
{
  return self->page;
}

const char *
lw_window_get_nearby_file (LwWindow *self)
{
  return self->page != NULL ? lw_clip_page_get_nearby_file (self->page) : NULL;
}

GMenu *
lw_window_get_menu (LwWindow *self, const char *id)
{
  return lw_menus_get (self->menus, id);
}

/* Work in flight keeps the workspace alive for a while, and must not reach the widgets. */
static void
lw_window_dispose (GObject *object)
{
  LwWindow *self = LW_WINDOW (object);
  g_auto (GStrv) actions = g_action_group_list_actions (G_ACTION_GROUP (self));

  if (self->workspace != NULL)
    {
      lw_workspace_close_all (self->workspace);
      g_signal_handlers_disconnect_by_data (self->workspace, self);
    }

  /* An action that follows a preference would go on telling the window of it. */
  for (char **name = actions; *name != NULL; name++)
    g_action_map_remove_action (G_ACTION_MAP (self), *name);

  G_OBJECT_CLASS (lw_window_parent_class)->dispose (object);

  g_clear_object (&self->menus);
  g_clear_object (&self->workspace);
  g_clear_object (&self->player);
  g_clear_object (&self->transport);
  g_clear_object (&self->page_actions);
  g_clear_pointer (&self->pages, g_hash_table_unref);
}

static void
lw_window_class_init (LwWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_window_dispose;

  g_type_ensure (LW_TYPE_DRAFT_BARS);
  g_type_ensure (LW_TYPE_PREVIEW);
  g_type_ensure (LW_TYPE_RECENT_LIST);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LwWindow, title);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, menu_bar);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, draft_bars);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, greeter);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, recent_list);
}

static void
connect_parts (LwWindow *self)
{
  LwWorkspace *workspace = self->workspace;

  lw_draft_bars_set_drafts (self->draft_bars, lw_workspace_get_drafts (workspace));
  lw_recent_list_set_files (self->recent_list, lw_workspace_get_recent_files (workspace),
                            lw_menus_get (self->menus, "recent_menu"));
  gtk_popover_menu_bar_set_menu_model (self->menu_bar,
                                       G_MENU_MODEL (lw_menus_get (self->menus, "menu_bar")));
  g_object_bind_property (workspace, "busy", self->progress, "visible", G_BINDING_SYNC_CREATE);

  g_signal_connect_swapped (workspace, "notify::active", G_CALLBACK (show_active), self);
  g_signal_connect_swapped (workspace, "transcript-ready", G_CALLBACK (on_transcript_ready), self);
  g_signal_connect_swapped (workspace, "encoding-needed", G_CALLBACK (lw_ask_for_encoding), self);
  g_signal_connect_swapped (workspace, "hinted", G_CALLBACK (lw_window_toast), self);
  g_signal_connect_swapped (workspace, "failed", G_CALLBACK (lw_show_error), self);
  g_signal_connect_object (self->player, "device-lost", G_CALLBACK (on_device_lost), self,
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

  gtk_widget_init_template (GTK_WIDGET (self));
  lw_figure_view_set_pose (lw_preview_get_active (self->greeter), &smile);

  self->menus = lw_menus_new ();
  self->workspace = lw_workspace_new ();
  self->player = lw_player_new ();
  self->transport = g_object_ref_sink (lw_transport_new (self->player, G_ACTION_MAP (self)));
  self->guard = lw_save_guard_attach (GTK_APPLICATION_WINDOW (self), self->workspace);
  self->page_actions = lw_page_actions_new (GTK_APPLICATION_WINDOW (self));
  self->pages = g_hash_table_new (NULL, NULL);
  connect_parts (self);
}
