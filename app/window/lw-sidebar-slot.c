#include "window/lw-sidebar-slot.h"

static int
get_minimum (GtkWidget *widget, GtkOrientation orientation)
{
  int minimum;

  gtk_widget_measure (widget, orientation, -1, &minimum, NULL, NULL, NULL);

  return minimum;
}

static gboolean
find_place (GtkWidget *overlay, GtkWidget *sidebar, GdkRectangle *place, GtkWidget *slot)
{
  graphene_rect_t bounds;

  if (!gtk_widget_compute_bounds (slot, overlay, &bounds))
    return FALSE;

  *place = (GdkRectangle){
    (int) bounds.origin.x, (int) bounds.origin.y,
    MAX ((int) bounds.size.width, get_minimum (sidebar, GTK_ORIENTATION_HORIZONTAL)),
    MAX ((int) bounds.size.height, get_minimum (sidebar, GTK_ORIENTATION_VERTICAL))
  };
  return TRUE;
}

/* When a divider is dragged, the overlay is not laid out again. */
static void
on_resized (GtkWidget *slot, int width, int height, GtkWidget *sidebar)
{
  GdkRectangle place;

  if (find_place (gtk_widget_get_parent (sidebar), sidebar, &place, slot))
    gtk_widget_size_allocate (sidebar, &place, -1);
}

GtkWidget *
lw_sidebar_slot_new (GtkOverlay *overlay, GtkWidget *sidebar)
{
  GtkWidget *slot =
    g_object_new (GTK_TYPE_DRAWING_AREA, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_overlay_add_overlay (overlay, sidebar);
  gtk_widget_set_size_request (slot, get_minimum (sidebar, GTK_ORIENTATION_HORIZONTAL),
                               get_minimum (sidebar, GTK_ORIENTATION_VERTICAL));
  g_object_bind_property (sidebar, "visible", slot, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (overlay, "get-child-position", G_CALLBACK (find_place), slot, 0);
  g_signal_connect_object (slot, "resize", G_CALLBACK (on_resized), sidebar, 0);

  return slot;
}
