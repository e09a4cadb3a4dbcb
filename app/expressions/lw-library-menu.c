#include "expressions/lw-library-menu.h"

#include "lw-accessible.h"
#include "lw-preferences.h"
#include "model/lw-i18n.h"

static void
add_removal (GMenu *menu, const char *root)
{
  g_autoptr (GString) label = g_string_new (NULL);
  g_autoptr (GMenuItem) item = NULL;

  /* An underscore in the path is no mnemonic. */
  g_string_printf (label, _ ("Remove %s"), root);
  g_string_replace (label, "_", "__", 0);

  item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target (item, "win.remove-data-root", "s", root);
  g_menu_append_item (menu, item);
}

static void
list_folders (GMenu *menu)
{
  g_auto (GStrv) roots = g_settings_get_strv (lw_preferences_get (), "data-roots");

  g_menu_remove_all (menu);
  g_menu_append (menu, _ ("_Add a Folder…"), "win.choose-data-root");
  for (char **root = roots; *root != NULL; root++)
    add_removal (menu, *root);
}

GtkWidget *
lw_library_menu_button_new (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) stack = g_menu_new ();
  g_autoptr (GMenu) folders = g_menu_new ();
  const char *name = _ ("More commands, and library folders");
  GtkWidget *button;

  g_menu_append (stack, _ ("Apply a File _Instead…"), "win.choose-expression(false)");
  g_menu_append (stack, _ ("_Rebuild from the Library"), "win.rebuild-expressions");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (stack));
  g_menu_append_section (menu, _ ("Library folders"), G_MENU_MODEL (folders));

  list_folders (folders);
  g_signal_connect_object (lw_preferences_get (), "changed::data-roots", G_CALLBACK (list_folders),
                           folders, G_CONNECT_SWAPPED);

  button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "menu-model",
                         menu, "tooltip-text", name, NULL);
  lw_control_set_name (button, name);

  return button;
}
