#include "page/lw-video-pane.h"

#include <math.h>

#include "dialogs/lw-choosers.h"
#include "model/lw-i18n.h"

struct _LwVideoPane
{
  GtkWidget parent_instance;

  GtkWidget *message;
  LwVideoProxy *proxy; /* these two are nullable */
  GdkTexture *texture;
  int frame;
};

G_DEFINE_FINAL_TYPE (LwVideoPane, lw_video_pane, GTK_TYPE_WIDGET)

static void
set_frame (LwVideoPane *self, LwVideoProxy *proxy, int frame)
{
  g_autoptr (GBytes) jpeg = NULL;

  if (frame == self->frame && proxy == self->proxy)
    return;

  g_clear_pointer (&self->proxy, lw_video_proxy_unref);
  g_clear_object (&self->texture);
  self->proxy = proxy != NULL ? lw_video_proxy_ref (proxy) : NULL;
  self->frame = frame;

  jpeg = frame >= 0 ? lw_video_proxy_read_frame (proxy, frame) : NULL;
  if (jpeg != NULL)
    self->texture = gdk_texture_new_from_bytes (jpeg, NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
lw_video_pane_show (LwVideoPane *self, LwReferenceVideo *video, double time)
{
  const char *problem = lw_reference_video_get_problem (video);
  g_autofree char *text = NULL;

  set_frame (self, lw_reference_video_get_proxy (video),
             lw_reference_video_find_frame (video, time));
  gtk_widget_set_visible (self->message, self->frame < 0);
  if (self->frame >= 0)
    return;

  text = problem != NULL ? lw_dup_sentence (problem) : g_strdup (_ ("Reading the video…"));
  if (!g_str_equal (text, gtk_label_get_text (GTK_LABEL (self->message))))
    gtk_label_set_text (GTK_LABEL (self->message), text);
}

int
lw_video_pane_get_frame (LwVideoPane *self)
{
  return self->texture != NULL ? self->frame : -1;
}

static void
lw_video_pane_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LwVideoPane *self = LW_VIDEO_PANE (widget);
  float width = gtk_widget_get_width (widget);
  float height = gtk_widget_get_height (widget);

  if (self->texture != NULL)
    {
      float aspect = gdk_paintable_get_intrinsic_aspect_ratio (GDK_PAINTABLE (self->texture));
      graphene_rect_t box = GRAPHENE_RECT_INIT (0, 0, width, height);

      graphene_rect_inset (&box, floorf (MAX (width - height * aspect, 0) / 2),
                           floorf (MAX (height - width / aspect, 0) / 2));
      gtk_snapshot_append_texture (snapshot, self->texture, &box);
    }

  gtk_widget_snapshot_child (widget, self->message, snapshot);
}

static void
lw_video_pane_dispose (GObject *object)
{
  LwVideoPane *self = LW_VIDEO_PANE (object);

  g_clear_pointer (&self->message, gtk_widget_unparent);
  g_clear_pointer (&self->proxy, lw_video_proxy_unref);
  g_clear_object (&self->texture);

  G_OBJECT_CLASS (lw_video_pane_parent_class)->dispose (object);
}

static void
lw_video_pane_class_init (LwVideoPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_video_pane_dispose;
  widget_class->snapshot = lw_video_pane_snapshot;
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_css_name (widget_class, "videopane");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
lw_video_pane_init (LwVideoPane *self)
{
  self->frame = -1;
  self->message = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_widget_set_parent (self->message, GTK_WIDGET (self));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Reference video"), -1);
}
