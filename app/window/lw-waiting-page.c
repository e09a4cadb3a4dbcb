#include "window/lw-waiting-page.h"

#include "page/lw-divider.h"

struct _LwWaitingPage
{
  AdwBin parent_instance;

  LwDivider *timeline_divider;
  LwDivider *sidebar_divider;
  GtkPaned *sidebar_slot;
};

G_DEFINE_FINAL_TYPE (LwWaitingPage, lw_waiting_page, ADW_TYPE_BIN)

void
lw_waiting_page_set_sidebar (LwWaitingPage *self, GtkWidget *sidebar)
{
  gtk_paned_set_start_child (self->sidebar_slot, sidebar);
}

static void
lw_waiting_page_class_init (LwWaitingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (LW_TYPE_DIVIDER);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-waiting-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LwWaitingPage, timeline_divider);
  gtk_widget_class_bind_template_child (widget_class, LwWaitingPage, sidebar_divider);
  gtk_widget_class_bind_template_child (widget_class, LwWaitingPage, sidebar_slot);
}

static void
lw_waiting_page_init (LwWaitingPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lw_divider_remember (self->timeline_divider, "stage-share", LW_DIVIDER_SHARE);
  lw_divider_remember (self->sidebar_divider, "sidebar-width", LW_DIVIDER_START);
}
