#include "window/lw-window.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-encoding-question.h"
#include "model/lw-i18n.h"
#include "page/lw-hidden-sound.h"
#include "window/lw-draft-bars.h"
#include "window/lw-menus.h"
#include "window/lw-page-actions.h"
#include "window/lw-recent-list.h"
#include "window/lw-sidebar-slot.h"
#include "window/lw-title.h"
#include "window/lw-transport.h"
#include "window/lw-waiting-page.h"

#define TOAST_READ_US G_USEC_PER_SEC

struct _LwWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  GtkPopoverMenuBar *menu_bar;
  GtkWidget *progress;
  LwDraftBars *draft_bars;
  AdwToastOverlay *toasts;
  GtkOverlay *overlay;
  GtkStack *stack;
  LwWaitingPage *waiting_page;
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
  GSignalGroup *saver_signals;
  GSignalGroup *episode_signals;
  AdwToast *toast; /* the last, until it is dismissed */
  gint64 toast_time;

  /* These are %NULL without an episode. */
  LwLineList *line_list;
  GtkWidget *sidebar; /* the list's slot, which goes from page to page */
};

G_DEFINE_FINAL_TYPE (LwWindow, lw_window, ADW_TYPE_APPLICATION_WINDOW)

static void
forget_toast (LwWindow *self, AdwToast *toast)
{
  if (toast == self->toast)
    g_clear_weak_pointer (&self->toast);
}

AdwToast *
lw_window_toast (LwWindow *self, const char *text, gboolean has_notes)
{
  g_autofree char *sentence =
    g_unichar_islower (g_utf8_get_char (text)) ? lw_dup_sentence (text) : g_strdup (text);
  g_autofree char *markup = g_markup_escape_text (sentence, -1);
  AdwToast *toast = adw_toast_new (markup);

  /* Else it would come back after this one, when it may no longer be true. */
  if (self->toast != NULL && g_get_monotonic_time () - self->toast_time > TOAST_READ_US)
    adw_toast_dismiss (self->toast);

  if (has_notes)
    {
      adw_toast_set_button_label (toast, _ ("Show Notes"));
      adw_toast_set_detailed_action_name (toast, "win.show-page::notes");
    }

  adw_toast_set_priority (toast, ADW_TOAST_PRIORITY_HIGH);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (forget_toast), self, G_CONNECT_SWAPPED);
  g_set_weak_pointer (&self->toast, toast);
  self->toast_time = g_get_monotonic_time ();
  adw_toast_overlay_add_toast (self->toasts, toast);

  return toast;
}

static void
update_chrome (LwWindow *self)
{
  LwClip *clip = self->page != NULL ? lw_clip_page_get_clip (self->page) : NULL;

  g_signal_group_set_target (self->saver_signals, lw_workspace_get_saver (self->workspace));
  lw_title_show (self->title, self->workspace);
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
leave_page (LwWindow *self)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  lw_waiting_page_set_sidebar (self->waiting_page, NULL);
  if (self->page == NULL)
    return;

  /* GTK 4.8 never frees a page that is hidden and then removed while it has the focus. */
  if (focus != NULL && gtk_widget_is_ancestor (focus, GTK_WIDGET (self->page)))
    gtk_window_set_focus (GTK_WINDOW (self), NULL);

  lw_clip_page_set_transport (self->page, NULL);
  lw_clip_page_set_sidebar (self->page, NULL);
}

static void
enter_page (LwWindow *self)
{
  gboolean takes_focus = self->line_list == NULL || !lw_line_list_keeps_focus (self->line_list);

  if (self->page != NULL)
    {
      lw_clip_page_set_transport (self->page, GTK_WIDGET (self->transport));
      lw_clip_page_set_sidebar (self->page, self->sidebar);
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->page));
      if (takes_focus)
        lw_timeline_focus_lanes (lw_clip_page_get_timeline (self->page));
    }
  else if (self->line_list != NULL)
    {
      lw_waiting_page_set_sidebar (self->waiting_page, self->sidebar);
      gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->waiting_page));
    }
  else
    {
      gtk_stack_set_visible_child_name (self->stack, "empty");
    }
}

/* @clip is nullable. */
static void
show_clip (LwWindow *self, LwClip *clip)
{
  leave_page (self);
  self->page = g_hash_table_lookup (self->pages, clip);
  if (self->page == NULL && clip != NULL)
    self->page = add_page (self, clip);

  lw_transport_set_editor (self->transport,
                           self->page != NULL ? lw_clip_page_get_editor (self->page) : NULL);
  lw_page_actions_set_page (self->page_actions, self->page);
  update_chrome (self);
  enter_page (self);
  g_signal_emit_by_name (self, "page-shown");
}

static void
show_active (LwWindow *self)
{
  show_clip (self, lw_workspace_get_active (self->workspace));
}

/* Episodes */

/* @clip is nullable. */
static LwOpenLine *
find_line (LwWindow *self, LwClip *clip)
{
  LwOpenEpisode *episode = lw_workspace_get_episode (self->workspace);

  return episode != NULL && clip != NULL ? lw_open_episode_find_clip (episode, clip) : NULL;
}

/* The last line's page stays for the moment that it takes to read the next, but not for as long as
 * an analysis. */
static void
on_line_changed (LwWindow *self)
{
  LwOpenEpisode *episode = lw_workspace_get_episode (self->workspace);
  LwOpenLine *line = episode != NULL ? lw_open_episode_get_active (episode) : NULL;
  gboolean is_ready = line == find_line (self, lw_workspace_get_active (self->workspace));

  if (is_ready && self->page == NULL)
    show_active (self);
  else if (!is_ready && line != NULL && lw_open_line_get_status (line) == LW_OPEN_LINE_WAITING)
    show_clip (self, NULL);
  else
    update_chrome (self);
}

/* One line needs no list, unless that has problems to tell of. */
static void
on_lines_changed (LwWindow *self)
{
  LwOpenEpisode *episode = lw_workspace_get_episode (self->workspace);
  gboolean is_alone = episode != NULL && g_list_model_get_n_items (G_LIST_MODEL (episode)) == 1;
  g_autoptr (GPtrArray) problems = is_alone ? lw_open_episode_dup_problems (episode) : NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->line_list), !is_alone || problems->len > 0);
}

static void
show_episode (LwWindow *self)
{
  LwOpenEpisode *episode = lw_workspace_get_episode (self->workspace);

  leave_page (self);
  g_clear_object (&self->sidebar);
  if (self->line_list != NULL)
    gtk_overlay_remove_overlay (self->overlay, GTK_WIDGET (g_steal_pointer (&self->line_list)));

  if (episode != NULL)
    {
      self->line_list = lw_line_list_new (episode);
      self->sidebar =
        g_object_ref_sink (lw_sidebar_slot_new (self->overlay, GTK_WIDGET (self->line_list)));
      on_lines_changed (self);
    }

  g_signal_group_set_target (self->episode_signals, episode);
  show_active (self);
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

LwLineList *
lw_window_get_line_list (LwWindow *self)
{
  return self->line_list;
}

LwOpenLine *
lw_window_get_line (LwWindow *self)
{
  return self->page != NULL ? find_line (self, lw_clip_page_get_clip (self->page)) : NULL;
}

GSignalGroup *
lw_window_get_episode_signals (LwWindow *self)
{
  return self->episode_signals;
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

  g_clear_weak_pointer (&self->toast);
  g_clear_object (&self->saver_signals);
  g_clear_object (&self->episode_signals);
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

  g_signal_new ("page-shown", LW_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);

  g_type_ensure (LW_TYPE_DRAFT_BARS);
  g_type_ensure (LW_TYPE_PREVIEW);
  g_type_ensure (LW_TYPE_RECENT_LIST);
  g_type_ensure (LW_TYPE_WAITING_PAGE);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LwWindow, title);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, menu_bar);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, progress);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, draft_bars);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, overlay);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, LwWindow, waiting_page);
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

  g_signal_group_connect_swapped (self->saver_signals, "changed", G_CALLBACK (update_chrome), self);
  g_signal_group_connect_swapped (self->episode_signals, "notify::active",
                                  G_CALLBACK (on_line_changed), self);
  g_signal_group_connect_swapped (self->episode_signals, "items-changed",
                                  G_CALLBACK (on_lines_changed), self);
  g_signal_group_connect_swapped (self->episode_signals, "problems-changed",
                                  G_CALLBACK (on_lines_changed), self);
  g_signal_connect_swapped (workspace, "notify::episode", G_CALLBACK (show_episode), self);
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
  self->saver_signals = g_signal_group_new (LW_TYPE_DOCUMENT_SAVER);
  self->episode_signals = g_signal_group_new (LW_TYPE_OPEN_EPISODE);
  connect_parts (self);
}
