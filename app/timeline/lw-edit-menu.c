#include "timeline/lw-edit-menu.h"

#include "model/lw-i18n.h"

void
lw_edit_menu_add (GMenu *menu, const char *label, const char *action, const char *accel)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, action);

  g_menu_item_set_attribute (item, "accel", "s", accel);
  g_menu_append_item (menu, item);
}

void
lw_edit_menu_add_clipboard (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  lw_edit_menu_add (section, _ ("Cu_t"), "win.cut", "<Control>x");
  lw_edit_menu_add (section, _ ("_Copy"), "win.copy", "<Control>c");
  lw_edit_menu_add (section, _ ("_Paste"), "win.paste", "<Control>v");
  lw_edit_menu_add (section, _ ("_Delete"), "win.delete", "Delete");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
}
