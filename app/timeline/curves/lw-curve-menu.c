#include "timeline/curves/lw-curve-menu.h"

#include "model/lw-i18n.h"

void
lw_curve_menu_fill (GMenu *menu)
{
  g_autoptr (GMenu) range = g_menu_new ();
  g_autoptr (GMenu) lanes = g_menu_new ();

  g_menu_append (range, _ ("_Scale…"), "win.scale-curves");
  g_menu_append (range, _ ("_Offset…"), "win.offset-curves");
  g_menu_append (range, _ ("S_mooth…"), "win.smooth-curves");
  g_menu_append (range, _ ("Ho_ld"), "win.hold-curves");
  g_menu_append (range, _ ("_Bridge"), "win.bridge-curves");
  g_menu_append (range, _ ("Splice _from Another Take…"), "win.splice");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (range));

  g_menu_append (lanes, _ ("Choose _All Curves"), "win.choose-curves('*')");
  g_menu_append (lanes, _ ("Make Curves _Editable"), "win.make-curves-editable");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (lanes));
}
