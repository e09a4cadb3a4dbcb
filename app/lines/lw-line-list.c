#include "lines/lw-line-list.h"

#include "lines/lw-line-row.h"
#include "lines/lw-problem-list.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"

struct _LwLineList
{
  GtkBox parent_instance;

  GtkSearchEntry *search;
  GtkListView *view;
  GtkWidget *no_match;
  GtkWidget *work;
  GtkLabel *work_label;
  GtkProgressBar *work_bar;
  GtkWidget *pause_button;
  GtkWidget *stop_button;
  GtkWidget *reset_button;
  GtkMenuButton *problems_button;

  LwOpenEpisode *episode;
  LwLineOrder *order;

  /* Worst first was chosen before all was analysed, and the user has stayed on the first line. */
  gboolean awaits_sort;
};

G_DEFINE_FINAL_TYPE (LwLineList, lw_line_list, GTK_TYPE_BOX)

static void
scroll_to_active (LwLineList *self)
{
  guint position = lw_line_order_get_position (self->order);

  if (position != GTK_INVALID_LIST_POSITION)
    gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u", position);
}

static void
go_to_first (LwLineList *self)
{
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->order), 0, TRUE);
}

void
lw_line_list_sort (LwLineList *self, gboolean is_worst_first)
{
  lw_line_order_sort (self->order, is_worst_first);
  if (is_worst_first)
    go_to_first (self);
  scroll_to_active (self);

  self->awaits_sort =
    is_worst_first && lw_open_episode_count (self->episode, LW_OPEN_LINE_WAITING) > 0;
}

static void
update_work (LwLineList *self)
{
  guint n_lines = g_list_model_get_n_items (G_LIST_MODEL (self->episode));
  g_autofree char *text = NULL;
  gboolean is_exporting, is_analysing;
  guint n_waiting;
  double exported;

  g_object_get (self->episode, "exporting", &is_exporting, "export-progress", &exported,
                "analysing", &is_analysing, "n-waiting", &n_waiting, NULL);
  text = is_exporting ? g_strdup (_ ("Exporting"))
                      : g_strdup_printf (_ ("%u of %u analysed"), n_lines - n_waiting, n_lines);

  gtk_label_set_text (self->work_label, text);
  gtk_progress_bar_set_fraction (self->work_bar,
                                 is_exporting ? exported : 1 - n_waiting / MAX (n_lines, 1.0));
  gtk_button_set_icon_name (GTK_BUTTON (self->pause_button), is_analysing
                                                               ? "media-playback-pause-symbolic"
                                                               : "media-playback-start-symbolic");
  gtk_widget_set_visible (self->pause_button, !is_exporting);
  gtk_widget_set_visible (self->stop_button, is_exporting);
  gtk_widget_set_visible (self->work, is_exporting || n_waiting > 0);
}

static void
on_analysed (LwLineList *self)
{
  LwOpenLine *line = lw_open_episode_get_active (self->episode);

  if (self->awaits_sort && lw_open_episode_count (self->episode, LW_OPEN_LINE_WAITING) == 0
      && line != NULL && lw_open_line_get_status (line) < LW_OPEN_LINE_FIXED)
    lw_line_list_sort (self, TRUE);
}

static void
update_overrides (LwLineList *self)
{
  g_auto (GStrv) names = lw_open_episode_dup_overrides (self->episode);
  guint count = names != NULL ? g_strv_length (names) : 0;
  g_autofree char *label = g_strdup_printf (_ ("Reset (%u)"), count);

  gtk_button_set_label (GTK_BUTTON (self->reset_button), label);
  gtk_widget_set_visible (self->reset_button, count > 0);
}

static void
on_active_changed (LwLineList *self)
{
  self->awaits_sort = FALSE;
  scroll_to_active (self);
  update_overrides (self);
}

static void
on_search_changed (LwLineList *self)
{
  lw_line_order_set_search (self->order, gtk_editable_get_text (GTK_EDITABLE (self->search)));
  gtk_widget_set_visible (self->no_match,
                          g_list_model_get_n_items (G_LIST_MODEL (self->order)) == 0);
  scroll_to_active (self);
}

/* Out of the field, the keys of playback and editing work again. */
static void
leave_search (LwLineList *self)
{
  gtk_root_set_focus (gtk_widget_get_root (GTK_WIDGET (self)), NULL);
}

static void
on_search_accepted (LwLineList *self)
{
  on_search_changed (self);
  leave_search (self);
  go_to_first (self);
}

static void
on_search_stopped (LwLineList *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search), "");
  leave_search (self);
}

static void
on_row_activated (LwLineList *self, guint position)
{
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (self->order), position, TRUE);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.play-line", NULL);
}

LwLineOrder *
lw_line_list_get_order (LwLineList *self)
{
  return self->order;
}

void
lw_line_list_begin_search (LwLineList *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

void
lw_line_list_show_problems (LwLineList *self)
{
  gtk_menu_button_popup (self->problems_button);
}

gboolean
lw_line_list_keeps_focus (LwLineList *self)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));

  return focus != NULL
         && (gtk_widget_is_ancestor (focus, GTK_WIDGET (self->view))
             || gtk_widget_is_ancestor (focus, GTK_WIDGET (self->search)));
}

static void
lw_line_list_finalize (GObject *object)
{
  LwLineList *self = LW_LINE_LIST (object);

  g_object_unref (self->episode);
  g_object_unref (self->order);

  G_OBJECT_CLASS (lw_line_list_parent_class)->finalize (object);
}

static void
lw_line_list_class_init (LwLineListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_line_list_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-line-list.ui");
  gtk_widget_class_bind_template_child (widget_class, LwLineList, search);
  gtk_widget_class_bind_template_child (widget_class, LwLineList, view);
  gtk_widget_class_bind_template_child (widget_class, LwLineList, no_match);
  gtk_widget_class_bind_template_child (widget_class, LwLineList, work);
  gtk_widget_class_bind_template_child (widget_class, LwLineList, work_label);
  gtk_widget_class_bind_template_child (widget_class, LwLineList, work_bar);
  gtk_widget_class_bind_template_child (widget_class, LwLineList, pause_button);
  gtk_widget_class_bind_template_child (widget_class, LwLineList, stop_button);
  gtk_widget_class_bind_template_child (widget_class, LwLineList, reset_button);
  gtk_widget_class_bind_template_child (widget_class, LwLineList, problems_button);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_search_accepted);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
lw_line_list_init (LwLineList *self)
{
  g_autoptr (GtkListItemFactory) factory = lw_line_row_new_factory ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_view_set_factory (self->view, factory);
}

LwLineList *
lw_line_list_new (LwOpenEpisode *episode)
{
  LwLineList *self = g_object_new (LW_TYPE_LINE_LIST, NULL);

  self->episode = g_object_ref (episode);
  self->order = lw_line_order_new (episode);
  gtk_list_view_set_model (self->view, GTK_SELECTION_MODEL (self->order));
  lw_problem_list_attach (self->problems_button, episode);

  lw_follow (episode, "notify", update_work, self);
  lw_follow (episode, "notify::n-waiting", on_analysed, self);
  lw_follow (episode, "notify::active", on_active_changed, self);
  lw_follow (episode, "changed", update_overrides, self);

  return self;
}
