#include "preview/lw-preview.h"

#include "model/lw-i18n.h"
#include "preview/lw-face.h"

#define MIN_SIZE 200
#define HEADROOM 8

struct _LwPreview
{
  GtkWidget parent_instance;

  LwPose pose;
};

G_DEFINE_FINAL_TYPE (LwPreview, lw_preview, GTK_TYPE_WIDGET)

void
lw_preview_set_pose (LwPreview *self, const LwPose *pose)
{
  gboolean has_changed = FALSE;

  for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
    has_changed |= pose->values[unit] != self->pose.values[unit];

  self->pose = *pose;
  if (has_changed)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

const LwPose *
lw_preview_get_pose (LwPreview *self)
{
  return &self->pose;
}

/* The face is drawn to pixels here, so that the playhead passing near it never replays its paths.
 */
static void
lw_preview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);
  int density = gtk_widget_get_scale_factor (widget);
  cairo_surface_t *surface =
    cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width * density, height * density);
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, density, density);
  cr = cairo_create (surface);
  cairo_translate (cr, 0, HEADROOM);
  lw_face_draw (cr, &LW_PREVIEW (widget)->pose, width, height - HEADROOM);
  cairo_destroy (cr);

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static void
lw_preview_class_init (LwPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = lw_preview_snapshot;
  gtk_widget_class_set_css_name (widget_class, "preview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
lw_preview_init (LwPreview *self)
{
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_SIZE, MIN_SIZE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Face preview"), -1);
}
