#include "dialogs/lw-option-control.h"
#include "inspector/lw-option-grid.h"
#include "inspector/lw-pages.h"
#include "model/lw-i18n.h"
#include "workspace/lw-clip-edits.h"

static void
on_changed (LwOptionControl *control, LwClip *clip)
{
  lw_clip_set_recipe (clip, lw_option_control_get_option (control)->name,
                      lw_option_control_get_value (control));
}

static void
on_clip_changed (LwClip *clip, LwOptionControl *control)
{
  const LwDocument *document = lw_clip_get_document (clip);
  GtkWidget *cell = gtk_widget_get_ancestor (GTK_WIDGET (control), GTK_TYPE_FLOW_BOX_CHILD);

  lw_option_control_load (control, document->recipe);
  gtk_widget_set_sensitive (
    cell, lw_document_uses_option (document, lw_option_control_get_option (control)));
}

static void
add_option (GtkWidget *grid, LwClip *clip, const LwOption *option)
{
  LwOptionControl *control = lw_option_control_new (option, FALSE);

  lw_option_grid_add (grid, _ (option->label), _ (option->help), GTK_WIDGET (control));
  g_signal_connect_object (control, "changed", G_CALLBACK (on_changed), clip, 0);
  g_signal_connect_object (clip, "changed", G_CALLBACK (on_clip_changed), control, 0);
  on_clip_changed (clip, control);
}

GtkWidget *
lw_recipe_page_new (LwClip *clip, const LwRecipeSection *section)
{
  g_autoptr (LwSettings) recipe = lw_recipe_new ();
  GtkBox *column;
  GtkWidget *page = lw_inspector_page_new (&column);
  GtkWidget *grid = lw_option_grid_new ();

  /* Smoothing belongs to Timing, but this is where one looks for a cure for jitter. */
  if (g_str_equal (section->id, "clean-up"))
    add_option (grid, clip, lw_settings_find_option (recipe, "smooth"));

  /* A voice is chosen in its lane, and shapes are mapped in a list of their own. */
  for (const LwOption *option = section->options; option->name != NULL; option++)
    if (g_str_equal (option->name, "map"))
      gtk_box_append (column, lw_shape_list_new (clip));
    else if (!g_str_equal (option->name, "voice"))
      add_option (grid, clip, option);

  if (g_str_equal (section->id, "rig"))
    lw_option_grid_add (grid, _ ("Mapping"), _ ("Change how far each viseme moves each shape"),
                        g_object_new (GTK_TYPE_BUTTON, "label", _ ("Edit as a Table…"),
                                      "action-name", "win.edit-mapping", "valign", GTK_ALIGN_CENTER,
                                      NULL));

  gtk_box_append (column, grid);
  return page;
}
