#include "lines/lw-problem-list.h"

#include <adwaita.h>
#include <math.h>

#include "lw-accessible.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"

#define EPISODE_KEY "lw-episode"
#define PLACE_KEY "lw-place"

#define WIDTH 460
#define MAX_HEIGHT 300

static GPtrArray *
dup_problems (GtkMenuButton *button)
{
  return lw_open_episode_dup_problems (g_object_get_data (G_OBJECT (button), EPISODE_KEY));
}

static void
update_count (GtkMenuButton *button)
{
  g_autoptr (GPtrArray) problems = dup_problems (button);
  g_autofree char *count = g_strdup_printf ("%u", problems->len);
  g_autofree char *name =
    g_strdup_printf (P_ ("%u problem", "%u problems", problems->len), problems->len);

  adw_button_content_set_label (ADW_BUTTON_CONTENT (gtk_menu_button_get_child (button)), count);
  gtk_widget_set_tooltip_text (GTK_WIDGET (button), name);
  lw_control_set_name (GTK_WIDGET (button), name);
  gtk_widget_set_visible (GTK_WIDGET (button), problems->len > 0);
}

static void
set_up_item (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE,
                                               "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
}

static void
bind_item (GtkListItemFactory *factory, GtkListItem *item)
{
  GtkStringObject *problem = gtk_list_item_get_item (item);

  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (problem));
  gtk_list_item_set_activatable (item, g_object_get_data (G_OBJECT (problem), PLACE_KEY) != NULL);
}

static void
on_activated (GtkListView *view, guint position, GtkMenuButton *button)
{
  g_autoptr (GObject) problem =
    g_list_model_get_item (G_LIST_MODEL (gtk_list_view_get_model (view)), position);

  gtk_menu_button_popdown (button);
  gtk_widget_activate_action_variant (GTK_WIDGET (button), "win.show-line-at",
                                      g_object_get_data (problem, PLACE_KEY));
}

static GListModel *
list_problems (GtkMenuButton *button)
{
  g_autoptr (GPtrArray) problems = dup_problems (button);
  GListStore *list = g_list_store_new (GTK_TYPE_STRING_OBJECT);

  for (guint i = 0; i < problems->len; i++)
    {
      const LwOpenProblem *problem = problems->pdata[i];
      g_autofree char *text =
        problem->line != NULL
          ? g_strdup_printf ("%s: %s", lw_open_line_get_id (problem->line), problem->text)
          : g_strdup (problem->text);
      g_autoptr (GtkStringObject) item = gtk_string_object_new (text);

      if (problem->line != NULL)
        g_object_set_data_full (
          G_OBJECT (item), PLACE_KEY,
          g_variant_ref_sink (g_variant_new ("(sd)", lw_open_line_get_id (problem->line),
                                             isnan (problem->time) ? 0 : problem->time)),
          (GDestroyNotify) g_variant_unref);
      g_list_store_append (list, item);
    }

  return G_LIST_MODEL (list);
}

/* The list is made each time that it opens, so that it holds still while it is read. */
static void
create_popover (GtkMenuButton *button, gpointer data)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *view;

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_item), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), NULL);
  view = gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (list_problems (button))),
                            factory);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (view), TRUE);
  gtk_scrollable_set_vscroll_policy (GTK_SCROLLABLE (view), GTK_SCROLL_NATURAL);
  g_signal_connect_object (view, "activate", G_CALLBACK (on_activated), button, 0);

  gtk_menu_button_set_popover (
    button, g_object_new (GTK_TYPE_POPOVER, "has-arrow", FALSE, "halign", GTK_ALIGN_START, "child",
                          g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view,
                                        "min-content-width", WIDTH, "max-content-height",
                                        MAX_HEIGHT, "propagate-natural-height", TRUE, NULL),
                          NULL));
  gtk_widget_add_css_class (GTK_WIDGET (gtk_menu_button_get_popover (button)), "problems");
}

void
lw_problem_list_attach (GtkMenuButton *button, LwOpenEpisode *episode)
{
  g_object_set_data_full (G_OBJECT (button), EPISODE_KEY, g_object_ref (episode), g_object_unref);
  gtk_menu_button_set_child (
    button, g_object_new (ADW_TYPE_BUTTON_CONTENT, "icon-name", "dialog-warning-symbolic", NULL));
  gtk_menu_button_set_create_popup_func (button, create_popover, NULL, NULL);
  lw_follow (episode, "problems-changed", update_count, button);
}
