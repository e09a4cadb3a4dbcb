#include "dialogs/lw-option-control.h"
#include "inspector/lw-group-contents.h"
#include "inspector/lw-option-grid.h"
#include "model/lw-i18n.h"

static guint
get_index (LwOptionControl *control)
{
  return GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (control), "source"));
}

static const LwSource *
get_source (LwClip *clip, guint index)
{
  const LwInputs *inputs = lw_clip_get_inputs (clip);

  return index < inputs->sources->len ? inputs->sources->pdata[index] : NULL;
}

static void
on_changed (LwOptionControl *control, LwClip *clip)
{
  LwWorkspace *workspace = g_object_get_data (G_OBJECT (control), "workspace");

  if (get_source (clip, get_index (control)) != NULL)
    lw_workspace_reread (workspace, clip, get_index (control),
                         lw_option_control_get_option (control)->name,
                         lw_option_control_get_value (control));
}

/* Also puts back a value with which the file could not be read. */
static void
on_clip_changed (LwClip *clip, LwOptionControl *control)
{
  const LwSource *source = get_source (clip, get_index (control));
  const char *name = lw_option_control_get_option (control)->name;

  if (source == NULL || lw_settings_find_option (source->settings, name) == NULL)
    return;

  lw_option_control_load (control, source->settings);
  if (g_str_equal (name, "fps"))
    {
      g_autofree char *fps = g_strdup_printf ("%g", lw_rate_get_fps (source->document->rate));

      lw_option_control_set_placeholder (control, fps);
    }
}

static void
add_source (GtkBox *column, LwClip *clip, guint index)
{
  const LwSource *source = get_source (clip, index);
  g_autofree char *name = g_filename_display_basename (source->path);
  g_autofree char *heading =
    g_strdup_printf (_ ("%s, read as %s"), name, _ (source->format->label));
  GtkWidget *grid;

  lw_box_add_heading (column, heading);
  if (source->format == &lw_format_project)
    {
      lw_box_add_hint (column,
                       _ ("A project holds its cues and curves, and needs no other track."));
      return;
    }

  grid = lw_option_grid_new ();
  gtk_box_append (column, grid);

  for (guint i = 0; i < lw_settings_get_n_options (source->settings); i++)
    {
      const LwOption *option = lw_settings_get_option (source->settings, i);
      LwOptionControl *control = lw_option_control_new (option, FALSE);

      g_object_set_data (G_OBJECT (control), "source", GUINT_TO_POINTER (index));
      g_object_set_data (G_OBJECT (control), "workspace",
                         g_object_get_data (G_OBJECT (column), "workspace"));
      lw_option_grid_add_option (grid, control);
      g_signal_connect_object (control, "changed", G_CALLBACK (on_changed), clip, 0);
      g_signal_connect_object (clip, "changed", G_CALLBACK (on_clip_changed), control, 0);
      on_clip_changed (clip, control);
    }
}

static void
on_sources_changed (LwClip *clip, GtkBox *column)
{
  g_autoptr (GString) files = g_string_new (NULL);

  for (guint i = 0; get_source (clip, i) != NULL; i++)
    g_string_append_printf (files, "%s %s\n", get_source (clip, i)->format->id,
                            get_source (clip, i)->path);

  /* The same files read again keep their controls, and the focus with them. */
  if (g_strcmp0 (files->str, g_object_get_data (G_OBJECT (column), "files")) == 0)
    return;
  g_object_set_data_full (G_OBJECT (column), "files", g_strdup (files->str), g_free);

  lw_box_remove_all (column);
  for (guint i = 0; get_source (clip, i) != NULL; i++)
    add_source (column, clip, i);
  if (files->len == 0)
    lw_box_add_hint (
      column, _ ("No track is imported. File ▸ Add brings in mouth cues or a face capture."));
}

GtkWidget *
lw_source_list_new (LwWorkspace *workspace, LwClip *clip)
{
  GtkBox *column = GTK_BOX (lw_option_grid_new ());

  g_object_set_data (G_OBJECT (column), "workspace", workspace);
  g_signal_connect_object (clip, "sources-changed", G_CALLBACK (on_sources_changed), column, 0);
  on_sources_changed (clip, column);

  return GTK_WIDGET (column);
}
