#include "character/lw-character-view.h"

#include <math.h>

#include "model/lw-i18n.h"
#include "render/character/lw-character-renderer.h"

#define DEGREES_PER_PIXEL 0.5
#define DEGREES_PER_KEY 10
#define ZOOM_PER_NOTCH 1.15

struct _LwCharacterView
{
  GtkGLArea parent_instance;

  LwCharacterAsset *asset;
  LwCharacterRenderer *renderer; /* while realized */
  LwCharacterPose pose;
  LwCamera camera;
  LwCamera grabbed; /* as a drag began */
};

G_DEFINE_FINAL_TYPE (LwCharacterView, lw_character_view, GTK_TYPE_GL_AREA)

LwCharacterAsset *
lw_character_view_get_asset (LwCharacterView *self)
{
  return self->asset;
}

const LwCharacterPose *
lw_character_view_get_pose (LwCharacterView *self)
{
  return &self->pose;
}

void
lw_character_view_set_pose (LwCharacterView *self,
                            const LwCharacterMatch *match,
                            double time,
                            const LwPose *face)
{
  lw_character_pose_set (&self->pose, match, time, face);
  gtk_gl_area_queue_render (GTK_GL_AREA (self));
}

static void
set_camera (LwCharacterView *self, double yaw, double pitch, double zoom)
{
  self->camera = (LwCamera){ yaw, CLAMP (pitch, -80, 80), CLAMP (zoom, 0.1, 5) };
  gtk_gl_area_queue_render (GTK_GL_AREA (self));
}

static void
reset_camera (LwCharacterView *self)
{
  self->camera = LW_CAMERA_FRONT;
  gtk_gl_area_queue_render (GTK_GL_AREA (self));
}

static gboolean
lw_character_view_render (GtkGLArea *area, GdkGLContext *context)
{
  LwCharacterView *self = LW_CHARACTER_VIEW (area);
  GtkWidget *widget = GTK_WIDGET (area);
  int density = gtk_widget_get_scale_factor (widget);
  LwShot shot;

  lw_shot_init (&shot, &self->asset->framing, &self->camera,
                gtk_widget_get_width (widget) * density, gtk_widget_get_height (widget) * density);
  lw_character_renderer_draw (self->renderer, &shot, &self->pose, FALSE);

  return TRUE;
}

static void
lw_character_view_realize (GtkWidget *widget)
{
  LwCharacterView *self = LW_CHARACTER_VIEW (widget);
  GtkGLArea *area = GTK_GL_AREA (widget);
  g_autoptr (GError) error = NULL;

  GTK_WIDGET_CLASS (lw_character_view_parent_class)->realize (widget);

  if (gtk_gl_area_get_error (area) == NULL)
    {
      gtk_gl_area_make_current (area);
      self->renderer = lw_character_renderer_new (self->asset, &error);
      gtk_gl_area_set_error (area, error);
    }
}

/* Not while realizing, since GTK goes on to map a widget that is hidden then. */
static void
lw_character_view_map (GtkWidget *widget)
{
  const GError *error = gtk_gl_area_get_error (GTK_GL_AREA (widget));

  GTK_WIDGET_CLASS (lw_character_view_parent_class)->map (widget);

  if (error != NULL)
    g_signal_emit_by_name (widget, "failed", error->message);
}

static void
lw_character_view_unrealize (GtkWidget *widget)
{
  LwCharacterView *self = LW_CHARACTER_VIEW (widget);

  if (self->renderer != NULL)
    gtk_gl_area_make_current (GTK_GL_AREA (self));
  g_clear_pointer (&self->renderer, lw_character_renderer_free);

  GTK_WIDGET_CLASS (lw_character_view_parent_class)->unrealize (widget);
}

static void
on_pressed (LwCharacterView *self, int n_presses)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (n_presses == 2)
    reset_camera (self);
  self->grabbed = self->camera;
}

static void
on_dragged (LwCharacterView *self, double x, double y)
{
  set_camera (self, self->grabbed.yaw + x * DEGREES_PER_PIXEL,
              self->grabbed.pitch + y * DEGREES_PER_PIXEL, self->camera.zoom);
}

static gboolean
on_scrolled (LwCharacterView *self, double dx, double dy)
{
  set_camera (self, self->camera.yaw, self->camera.pitch,
              self->camera.zoom * pow (ZOOM_PER_NOTCH, -dy));
  return GDK_EVENT_STOP;
}

/* With Alt, since the arrows alone step through the clip. */
static gboolean
on_key_pressed (LwCharacterView *self, guint key, guint code, GdkModifierType state)
{
  int right = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
  int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

  if (key == GDK_KEY_Escape)
    reset_camera (self);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    on_scrolled (self, 0, key == GDK_KEY_Page_Up ? -1 : 1);
  else if ((state & GDK_ALT_MASK) != 0 && (right != 0 || down != 0))
    set_camera (self, self->camera.yaw + right * DEGREES_PER_KEY,
                self->camera.pitch + down * DEGREES_PER_KEY, self->camera.zoom);
  else
    return GDK_EVENT_PROPAGATE;

  return GDK_EVENT_STOP;
}

static void
lw_character_view_finalize (GObject *object)
{
  LwCharacterView *self = LW_CHARACTER_VIEW (object);

  lw_character_asset_unref (self->asset);
  lw_character_pose_clear (&self->pose);

  G_OBJECT_CLASS (lw_character_view_parent_class)->finalize (object);
}

static void
lw_character_view_class_init (LwCharacterViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_character_view_finalize;
  GTK_WIDGET_CLASS (klass)->realize = lw_character_view_realize;
  GTK_WIDGET_CLASS (klass)->map = lw_character_view_map;
  GTK_WIDGET_CLASS (klass)->unrealize = lw_character_view_unrealize;
  GTK_GL_AREA_CLASS (klass)->render = lw_character_view_render;

  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new ("failed", LW_TYPE_CHARACTER_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
add_controller (LwCharacterView *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static void
lw_character_view_init (LwCharacterView *self)
{
  self->camera = LW_CAMERA_FRONT;

  add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  add_controller (self, gtk_gesture_drag_new (), "drag-update", G_CALLBACK (on_dragged));
  add_controller (self,
                  gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL
                                                   | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE),
                  "scroll", G_CALLBACK (on_scrolled));
  add_controller (self, gtk_event_controller_key_new (), "key-pressed",
                  G_CALLBACK (on_key_pressed));

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Your character"), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  _ ("Alt and the arrows orbit, and Page Up and Page Down zoom"),
                                  -1);
}

LwCharacterView *
lw_character_view_new (LwCharacterAsset *asset)
{
  LwCharacterView *self = g_object_new (LW_TYPE_CHARACTER_VIEW, "focusable", TRUE, NULL);

  self->asset = lw_character_asset_ref (asset);
  lw_character_pose_init (&self->pose, asset->character);

  return self;
}
