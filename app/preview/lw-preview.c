#include "preview/lw-preview.h"

#include "model/lw-i18n.h"
#include "preview/lw-face.h"
#include "preview/lw-mouth-set.h"

#define MIN_SIZE 200
#define HEADROOM 8
#define MARGIN 12

struct _LwPreview
{
  GtkWidget parent_instance;

  LwPose pose;
  GdkTexture *drawing; /* nullable */
  GtkWidget *stand_in; /* nullable */
  GtkWidget *caption;
  char *texts[LW_N_CAPTIONS];
};

G_DEFINE_FINAL_TYPE (LwPreview, lw_preview, GTK_TYPE_WIDGET)

void
lw_preview_set_pose (LwPreview *self, const LwPose *pose)
{
  gboolean has_changed = FALSE;

  for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
    has_changed |= pose->values[unit] != self->pose.values[unit];

  self->pose = *pose;
  if (has_changed && self->drawing == NULL)
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

const LwPose *
lw_preview_get_pose (LwPreview *self)
{
  return &self->pose;
}

void
lw_preview_set_drawing (LwPreview *self, GdkTexture *drawing)
{
  if (g_set_object (&self->drawing, drawing))
    gtk_widget_queue_draw (GTK_WIDGET (self));
}

GdkTexture *
lw_preview_get_drawing (LwPreview *self)
{
  return self->drawing;
}

void
lw_preview_set_stand_in (LwPreview *self, GtkWidget *stand_in)
{
  g_clear_pointer (&self->stand_in, gtk_widget_unparent);
  self->stand_in = stand_in;
  if (stand_in != NULL)
    gtk_widget_insert_before (stand_in, GTK_WIDGET (self), self->caption);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

GtkWidget *
lw_preview_get_stand_in (LwPreview *self)
{
  return self->stand_in;
}

void
lw_preview_set_caption (LwPreview *self, LwCaption about, const char *text)
{
  g_free (self->texts[about]);
  self->texts[about] = g_strdup (text);

  text = NULL;
  for (LwCaption i = 0; i < LW_N_CAPTIONS && text == NULL; i++)
    text = self->texts[i];

  gtk_label_set_text (GTK_LABEL (self->caption), text != NULL ? text : "");
  gtk_widget_set_tooltip_text (self->caption, text);
  gtk_widget_set_visible (self->caption, text != NULL);
}

/* As large as fits in the top @height of the widget. */
static void
snapshot_drawing (GdkTexture *drawing, GtkSnapshot *snapshot, int width, int height)
{
  graphene_size_t size = { gdk_texture_get_width (drawing), gdk_texture_get_height (drawing) };
  float scale = MIN ((width - 2 * MARGIN) / size.width, (height - 2 * MARGIN) / size.height);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, scale * size.width, scale * size.height);

  graphene_rect_offset (&bounds, (width - bounds.size.width) / 2,
                        (height - bounds.size.height) / 2);
  graphene_rect_round_extents (&bounds, &bounds);
  gtk_snapshot_append_color (snapshot, &LW_DRAWING_PAPER, &bounds);
  gtk_snapshot_append_texture (snapshot, drawing, &bounds);
}

/* The face is drawn to pixels here, so that the playhead passing near it never replays its paths.
 */
static void
snapshot_face (GtkWidget *widget, GtkSnapshot *snapshot, int width, int height)
{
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
lw_preview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LwPreview *self = LW_PREVIEW (widget);
  int width = gtk_widget_get_width (widget);
  int height = gtk_widget_get_height (widget);

  if (self->stand_in != NULL && gtk_widget_get_visible (self->stand_in))
    gtk_widget_snapshot_child (widget, self->stand_in, snapshot);
  else if (self->drawing == NULL)
    snapshot_face (widget, snapshot, width, height);
  else if (gtk_widget_get_visible (self->caption))
    snapshot_drawing (self->drawing, snapshot, width,
                      height - gtk_widget_get_allocated_height (self->caption));
  else
    snapshot_drawing (self->drawing, snapshot, width, height);

  gtk_widget_snapshot_child (widget, self->caption, snapshot);
}

static void
lw_preview_dispose (GObject *object)
{
  LwPreview *self = LW_PREVIEW (object);

  g_clear_pointer (&self->caption, gtk_widget_unparent);
  g_clear_pointer (&self->stand_in, gtk_widget_unparent);
  g_clear_object (&self->drawing);
  for (LwCaption i = 0; i < LW_N_CAPTIONS; i++)
    g_clear_pointer (&self->texts[i], g_free);

  G_OBJECT_CLASS (lw_preview_parent_class)->dispose (object);
}

static void
lw_preview_class_init (LwPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_preview_dispose;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);

  widget_class->snapshot = lw_preview_snapshot;
  gtk_widget_class_set_css_name (widget_class, "preview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
lw_preview_init (LwPreview *self)
{
  self->caption = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "valign", GTK_ALIGN_END,
                                "justify", GTK_JUSTIFY_CENTER, "ellipsize", PANGO_ELLIPSIZE_END,
                                "wrap", TRUE, "lines", 3, "max-width-chars", 1, "css-classes",
                                (const char *const[]){ "osd", "caption", "toolbar", NULL }, NULL);
  gtk_widget_set_parent (self->caption, GTK_WIDGET (self));
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_SIZE, MIN_SIZE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Face preview"), -1);
}
