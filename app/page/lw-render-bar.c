#include "page/lw-render-bar.h"

#include "dialogs/lw-bar.h"
#include "model/lw-i18n.h"

struct _LwRenderBar
{
  AdwBin parent_instance;

  LwExporter *exporter;
};

G_DEFINE_FINAL_TYPE (LwRenderBar, lw_render_bar, ADW_TYPE_BIN)

static void
on_progress (LwRenderBar *self, const LwExportTask *task)
{
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), task != NULL);
  if (task == NULL)
    return;

  name = g_filename_display_basename (task->path);
  text = g_strdup_printf (_ ("Rendering “%s”… %d%%"), name, g_atomic_int_get (&task->percent));
  lw_bar_set_text (adw_bin_get_child (ADW_BIN (self)), text);
}

static void
lw_render_bar_finalize (GObject *object)
{
  g_object_unref (LW_RENDER_BAR (object)->exporter);

  G_OBJECT_CLASS (lw_render_bar_parent_class)->finalize (object);
}

static void
cancel_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  lw_exporter_cancel (LW_RENDER_BAR (widget)->exporter);
}

static void
lw_render_bar_class_init (LwRenderBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_render_bar_finalize;

  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "render.cancel", NULL, cancel_action);
}

static void
lw_render_bar_init (LwRenderBar *self)
{
  GtkWidget *bar = lw_bar_new (GTK_MESSAGE_INFO, "");

  lw_bar_add_button (bar, _ ("Cancel"), "render.cancel", NULL);
  adw_bin_set_child (ADW_BIN (self), bar);
}

GtkWidget *
lw_render_bar_new (LwExporter *exporter)
{
  LwRenderBar *self = g_object_new (LW_TYPE_RENDER_BAR, "visible", FALSE, NULL);

  self->exporter = g_object_ref (exporter);
  g_signal_connect_object (exporter, "progress", G_CALLBACK (on_progress), self, G_CONNECT_SWAPPED);

  return GTK_WIDGET (self);
}
