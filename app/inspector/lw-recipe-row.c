#include "dialogs/lw-option-control.h"
#include "inspector/lw-group-contents.h"
#include "inspector/lw-option-grid.h"
#include "model/lw-cast.h"
#include "workspace/lw-clip-edits.h"

gboolean
lw_recipe_row_applies (const LwDocument *document, const LwOption *option)
{
  return lw_settings_is_set (lw_document_get_settings_for (document, option->name), option->name)
         || lw_document_uses_option (document, option);
}

static void
on_changed (LwOptionControl *control, LwClip *clip)
{
  lw_clip_set_recipe (clip, lw_option_control_get_option (control)->name,
                      lw_option_control_get_value (control));
}

static void
follow_clip (LwClip *clip, LwOptionControl *control)
{
  const LwDocument *document = lw_clip_get_document (clip);

  lw_option_control_load (
    control, lw_document_get_settings_for (document, lw_option_control_get_option (control)->name));
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (control)),
                          lw_recipe_row_applies (document, lw_option_control_get_option (control)));
}

static void
follow_ruler (LwViewport *viewport, LwOptionControl *control)
{
  lw_option_control_count_frames (control, lw_viewport_get_field_rate (viewport),
                                  lw_viewport_get_first_frame (viewport));
}

void
lw_recipe_row_add (GtkWidget *grid, LwClip *clip, LwViewport *viewport, const LwOption *option)
{
  LwOptionControl *control = lw_option_control_new (option, FALSE);

  lw_option_grid_add_option (grid, control);
  g_signal_connect_object (control, "changed", G_CALLBACK (on_changed), clip, 0);
  g_signal_connect_object (clip, "changed", G_CALLBACK (follow_clip), control, 0);
  g_signal_connect_object (viewport, "rescaled", G_CALLBACK (follow_ruler), control, 0);
  g_signal_connect_object (viewport, "clip-changed", G_CALLBACK (follow_ruler), control, 0);
  follow_ruler (viewport, control);
  follow_clip (clip, control);
}
