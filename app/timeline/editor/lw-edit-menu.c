#include "timeline/editor/lw-edit-menu.h"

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

GMenuModel *
lw_item_menu_new (const char *heading, const char *insert_label)
{
  g_autoptr (GMenu) item = g_menu_new ();
  GMenu *menu = g_menu_new ();

  lw_edit_menu_add (item, insert_label, "win.insert", "Insert");
  lw_edit_menu_add (item, _ ("C_hange…"), "win.change", "F2");
  lw_edit_menu_add (item, _ ("_Select All"), "win.select-all", "<Control>a");
  g_menu_append_section (menu, heading, G_MENU_MODEL (item));
  lw_edit_menu_add_clipboard (menu);

  return G_MENU_MODEL (menu);
}
