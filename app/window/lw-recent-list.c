#include "window/lw-recent-list.h"

#define MAX_SHOWN 5

struct _LwRecentList
{
  GtkBox parent_instance;

  GMenu *menu;
};

G_DEFINE_FINAL_TYPE (LwRecentList, lw_recent_list, GTK_TYPE_BOX)

/* A URI, since a path need not be UTF-8. */
static GVariant *
new_target (const char *path)
{
  return g_variant_new_take_string (g_filename_to_uri (path, NULL, NULL));
}

static char *
dup_folder_name (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return g_filename_display_basename (folder);
}

static gboolean
has_namesake (char *const *paths, const char *path)
{
  for (guint i = 0; i < MAX_SHOWN && paths[i] != NULL; i++)
    if (paths[i] != path && g_str_equal (strrchr (paths[i], '/'), strrchr (path, '/')))
      return TRUE;

  return FALSE;
}

static void
add_item (GMenu *menu, const char *path, gboolean names_folder)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = dup_folder_name (path);
  g_autoptr (GString) label = g_string_new (name);
  g_autoptr (GMenuItem) item = NULL;

  if (names_folder)
    g_string_append_printf (label, " (%s)", folder);
  g_string_replace (label, "_", "__", 0);

  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, "win.open-recent", new_target (path));
  g_menu_append_item (menu, item);
}

static GtkWidget *
new_label (const char *text, int max_width)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                       "max-width-chars", max_width, NULL);
}

static GtkWidget *
new_button (const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *folder = dup_folder_name (path);
  g_autofree char *whole = g_filename_display_name (path);
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 10, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *place = new_label (folder, 20);
  GtkWidget *button =
    g_object_new (GTK_TYPE_BUTTON, "child", row, "has-frame", FALSE, "tooltip-text", whole, NULL);

  gtk_widget_add_css_class (row, "body");
  gtk_widget_add_css_class (place, "dim-label");
  gtk_box_append (GTK_BOX (row), new_label (name, 40));
  gtk_box_append (GTK_BOX (row), place);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button), new_target (path));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.open-recent");

  return button;
}

static void
update (LwRecentList *self, LwRecentFiles *files)
{
  g_auto (GStrv) paths = lw_recent_files_dup_paths (files);
  GtkWidget *child;

  g_menu_remove_all (self->menu);
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_box_remove (GTK_BOX (self), child);

  for (guint i = 0; i < MAX_SHOWN && paths[i] != NULL; i++)
    {
      add_item (self->menu, paths[i], has_namesake (paths, paths[i]));
      gtk_box_append (GTK_BOX (self), new_button (paths[i]));
    }
  gtk_widget_set_visible (GTK_WIDGET (self), paths[0] != NULL);
}

void
lw_recent_list_set_files (LwRecentList *self, LwRecentFiles *files, GMenu *menu)
{
  g_set_object (&self->menu, menu);
  g_signal_connect_object (files, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self, files);
}

static void
lw_recent_list_dispose (GObject *object)
{
  LwRecentList *self = LW_RECENT_LIST (object);

  g_clear_object (&self->menu);

  G_OBJECT_CLASS (lw_recent_list_parent_class)->dispose (object);
}

static void
lw_recent_list_class_init (LwRecentListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lw_recent_list_dispose;
}

static void
lw_recent_list_init (LwRecentList *self)
{
}
