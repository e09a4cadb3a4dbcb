#include "window/lw-menus.h"

#include "formats/lw-format.h"
#include "model/lw-i18n.h"
#include "timeline/curves/lw-curve-menu.h"

GMenu *
lw_menus_get (GtkBuilder *menus, const char *id)
{
  return G_MENU (gtk_builder_get_object (menus, id));
}

/* Rebuilding the menu for each move of a drag would be wasted. */
static void
set_item (GMenu *menu, int index, const char *label, const char *action, const char *accel)
{
  gboolean exists = index < g_menu_model_get_n_items (G_MENU_MODEL (menu));
  g_autoptr (GMenuItem) item = NULL;
  g_autofree char *old = NULL;

  if (exists && g_menu_model_get_item_attribute (G_MENU_MODEL (menu), index, "label", "s", &old)
      && g_str_equal (old, label))
    return;

  item = g_menu_item_new (label, action);
  g_menu_item_set_attribute (item, "accel", "s", accel);
  if (exists)
    g_menu_remove (menu, index);
  g_menu_insert_item (menu, index, item);
}

void
lw_menus_show_history (GtkBuilder *menus, const LwHistory *history)
{
  const char *undo = history != NULL ? lw_history_get_undo_label (history) : NULL;
  const char *redo = history != NULL ? lw_history_get_redo_label (history) : NULL;
  g_autofree char *undo_label =
    undo != NULL ? g_strdup_printf (_ ("_Undo %s"), undo) : g_strdup (_ ("_Undo"));
  g_autofree char *redo_label =
    redo != NULL ? g_strdup_printf (_ ("_Redo %s"), redo) : g_strdup (_ ("_Redo"));
  GMenu *menu = lw_menus_get (menus, "history_menu");

  set_item (menu, 0, undo_label, "win.undo", "<Control>z");
  set_item (menu, 1, redo_label, "win.redo", "<Control><Shift>z");
}

/* A column for each group: one list is taller than a small screen, and after a choice from a
 * submenu, GTK 4.8 opens another menu of the bar. */
static void
fill_export_menu (GMenu *menu)
{
  static const char *const headings[LW_N_FORMAT_GROUPS] = {
    [LW_FORMAT_ENGINE] = N_ ("Engines"),
    [LW_FORMAT_CUES] = N_ ("Mouth Cues"),
    [LW_FORMAT_CURVES] = N_ ("Curves and Captures"),
    [LW_FORMAT_PICTURES] = N_ ("Video and Pictures"),
  };
  g_autoptr (GMenu) columns = g_menu_new ();
  g_autoptr (GMenuItem) row = g_menu_item_new_section (NULL, G_MENU_MODEL (columns));

  g_menu_append (menu, _ ("Export _Again"), "win.export-again");
  g_menu_append (menu, _ ("Convert a _Folder…"), "win.batch");

  for (LwFormatGroup group = 0; group < LW_N_FORMAT_GROUPS; group++)
    {
      g_autoptr (GMenu) writers = g_menu_new ();

      for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
        {
          g_autofree char *label = g_strconcat (_ ((*format)->label), "…", NULL);
          g_autofree char *action = g_strconcat ("win.export::", (*format)->id, NULL);

          if (lw_format_exports (*format) && (*format)->group == group)
            g_menu_append (writers, label, action);
        }

      g_menu_append_section (columns, _ (headings[group]), G_MENU_MODEL (writers));
    }

  g_menu_item_set_attribute (row, "display-hint", "s", "horizontal-buttons");
  g_menu_append_item (menu, row);
}

GtkBuilder *
lw_menus_new (void)
{
  GtkBuilder *menus = gtk_builder_new_from_resource ("/org/lipwright/Lipwright/ui/lw-menus.ui");

  fill_export_menu (lw_menus_get (menus, "export_menu"));
  lw_curve_menu_fill (lw_menus_get (menus, "curves_menu"));
  lw_menus_show_history (menus, NULL);

  return menus;
}
