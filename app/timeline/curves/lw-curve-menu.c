#include "timeline/curves/lw-curve-menu.h"

#include "model/lw-i18n.h"
#include "timeline/editor/lw-edit-menu.h"

static void
append_while_enabled (GMenu *menu, const char *label, const char *action)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, action);

  g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
  g_menu_append_item (menu, item);
}

void
lw_curve_menu_fill (GMenu *menu)
{
  g_autoptr (GMenu) range = g_menu_new ();
  g_autoptr (GMenu) graph = g_menu_new ();
  g_autoptr (GMenu) layer = g_menu_new ();
  g_autoptr (GMenu) lanes = g_menu_new ();

  g_menu_append (graph, _ ("_Graph Editor"), "win.graph-editor");
  g_menu_append (graph, _ ("_Wider Falloff"), "win.widen-falloff");
  g_menu_append (graph, _ ("_Narrower Falloff"), "win.narrow-falloff");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (graph));

  g_menu_append (range, _ ("_Scale…"), "win.scale-curves");
  g_menu_append (range, _ ("_Offset…"), "win.offset-curves");
  g_menu_append (range, _ ("S_mooth…"), "win.smooth-curves");
  g_menu_append (range, _ ("Ho_ld"), "win.hold-curves");
  g_menu_append (range, _ ("_Bridge"), "win.bridge-curves");
  g_menu_append (range, _ ("Splice _from Another Take…"), "win.splice");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (range));

  g_menu_append (layer, _ ("Seal the Li_ps"), "win.seal-lips");
  append_while_enabled (layer, _ ("M_ute Corrections"), "win.mute-corrections");
  append_while_enabled (layer, _ ("Unmute _Corrections"), "win.unmute-corrections");
  g_menu_append (layer, _ ("Clea_r Corrections"), "win.clear-corrections");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (layer));

  g_menu_append (lanes, _ ("Choose _All Curves"), "win.choose-curves('*')");
  g_menu_append (lanes, _ ("Make Curves _Editable"), "win.make-curves-editable");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (lanes));
}

GMenuModel *
lw_curve_menu_new (gboolean has_keys)
{
  GMenu *menu = g_menu_new ();

  if (has_keys)
    {
      lw_edit_menu_add (menu, _ ("C_hange the Value…"), "win.change", "F2");
      lw_edit_menu_add (menu, _ ("_Insert a Key at the Playhead"), "win.insert", "Insert");
    }
  lw_edit_menu_add_clipboard (menu);
  lw_curve_menu_fill (menu);

  return G_MENU_MODEL (menu);
}
