#include "inspector/lw-match-button.h"

#include "lw-accessible.h"
#include "model/lw-i18n.h"

#define MAX_CHOICES 500
#define MATCH_CHARS 8

GtkWidget *
lw_match_button_new (const char *key, GtkMenuButtonCreatePopupFunc create_menu, gpointer data)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                   PANGO_ELLIPSIZE_START, "max-width-chars", MATCH_CHARS, NULL);
  GtkWidget *self = g_object_new (GTK_TYPE_MENU_BUTTON, "child", label, "always-show-arrow", TRUE,
                                  "name", key, NULL);

  /* GTK centres the label and its arrow, which would cut a name that has room. */
  gtk_widget_set_halign (gtk_widget_get_parent (label), GTK_ALIGN_FILL);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self), create_menu, data, NULL);

  return self;
}

void
lw_match_button_show (GtkWidget *self, const char *subject, const char *match, LwMatchState state)
{
  static const char *const styles[] = {
    [LW_MATCH_MOVES] = NULL, [LW_MATCH_STILL] = "dim-label", [LW_MATCH_MISSING] = "warning"
  };
  GtkWidget *label = gtk_menu_button_get_child (GTK_MENU_BUTTON (self));
  /* Translators: a curve, and the shape that it moves. */
  g_autofree char *name = g_strdup_printf (C_ ("match", "%s: %s"), subject, match);

  gtk_label_set_text (GTK_LABEL (label), match);
  gtk_widget_set_css_classes (label, (const char *[]){ styles[state], NULL });
  gtk_widget_set_tooltip_text (self, name);
  lw_control_set_name (self, name);
}

/* GTK would scroll the page to the open menu's focused item, and so take the menu from under the
 * pointer. */
static void
hold_page_still (GtkWidget *popover)
{
  GtkWidget *viewport = gtk_widget_get_ancestor (popover, GTK_TYPE_VIEWPORT);

  if (viewport != NULL)
    gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (viewport), !gtk_widget_get_mapped (popover));
}

static void
add_choice (GMenu *menu, const char *label, const char *action, const char *key, const char *name)
{
  g_autoptr (GString) plain = g_string_new (label);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (plain, "_", "__", 0);
  item = g_menu_item_new (plain->str, NULL);
  g_menu_item_set_action_and_target (item, action, "(ss)", key, name);
  g_menu_append_item (menu, item);
}

void
lw_match_button_set_choices (GtkMenuButton *self,
                             const char *action,
                             const char *automatic_label,
                             const char *none_label,
                             const GPtrArray *names)
{
  const char *key = gtk_widget_get_name (GTK_WIDGET (self));
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) section = g_menu_new ();

  add_choice (menu, automatic_label, action, key, "");
  add_choice (menu, none_label, action, key, LW_MATCH_NONE);
  for (guint i = 0; i < MIN (names->len, MAX_CHOICES); i++)
    add_choice (section, names->pdata[i], action, key, names->pdata[i]);

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  gtk_menu_button_set_menu_model (self, G_MENU_MODEL (menu));
  g_signal_connect_after (gtk_menu_button_get_popover (self), "map", G_CALLBACK (hold_page_still),
                          NULL);
  g_signal_connect_after (gtk_menu_button_get_popover (self), "unmap", G_CALLBACK (hold_page_still),
                          NULL);
}
