#include "page/lw-stage-room.h"

#include <math.h>

#include "lw-preferences.h"
#include "page/lw-video-pane.h"

/* The most of the room that the video takes, along the side that is divided. */
#define MAX_SHARE 0.55

/* Of a pane that has only a message. */
#define MESSAGE_ASPECT 1.0

struct _LwStageRoom
{
  GtkWidget parent_instance;

  GtkWidget *pane;
  LwReferenceVideo *video;
  LwEditor *editor;
  double aspect; /* of the pane; 0 while that is hidden */
};

G_DEFINE_FINAL_TYPE (LwStageRoom, lw_stage_room, GTK_TYPE_WIDGET)

static gboolean
is_wanted (void)
{
  return g_settings_get_boolean (lw_preferences_get (), "show-video");
}

static void
seek (LwStageRoom *self)
{
  if (self->aspect > 0)
    lw_video_pane_show (LW_VIDEO_PANE (self->pane), self->video,
                        lw_viewport_get_playhead (lw_editor_get_viewport (self->editor)));
}

static double
find_aspect (LwStageRoom *self)
{
  LwVideoProxy *proxy = lw_reference_video_get_proxy (self->video);
  double aspect = proxy != NULL ? lw_video_proxy_get_aspect (proxy) : 0;

  if (aspect > 0)
    return aspect;
  if (lw_reference_video_get_problem (self->video) != NULL)
    return MESSAGE_ASPECT;

  /* The stage does not jump while one video gives way to the next. */
  return lw_reference_video_is_loading (self->video) ? self->aspect : 0;
}

static void
follow_video (LwStageRoom *self)
{
  double aspect = is_wanted () ? find_aspect (self) : 0;

  /* A hidden pane lets go of its frames too. */
  if (aspect == 0 && self->aspect > 0)
    lw_video_pane_show (LW_VIDEO_PANE (self->pane), self->video, 0);
  if (aspect != self->aspect)
    gtk_widget_queue_allocate (GTK_WIDGET (self));

  self->aspect = aspect;
  gtk_widget_set_visible (self->pane, aspect > 0);
  seek (self);
}

static void
follow_clip (LwStageRoom *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) && is_wanted ())
    lw_reference_video_follow (self->video,
                               lw_clip_get_document (lw_editor_get_clip (self->editor)));
  else
    lw_reference_video_pause (self->video);

  follow_video (self);
}

void
lw_stage_room_follow (LwStageRoom *self, LwEditor *editor)
{
  self->editor = g_object_ref (editor);

  g_signal_connect_object (self->video, "changed", G_CALLBACK (follow_video), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_editor_get_viewport (editor), "marks-moved", G_CALLBACK (seek), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_editor_get_clip (editor), "changed", G_CALLBACK (follow_clip), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_preferences_get (), "changed::show-video", G_CALLBACK (follow_clip),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_after (self, "map", G_CALLBACK (follow_clip), NULL);
  g_signal_connect_swapped (self, "unmap", G_CALLBACK (lw_reference_video_pause), self->video);
}

static GtkWidget *
get_stage (GtkWidget *room)
{
  return gtk_widget_get_last_child (room);
}

static void
lw_stage_room_measure (GtkWidget *widget,
                       GtkOrientation orientation,
                       int for_size,
                       int *minimum,
                       int *natural,
                       int *minimum_baseline,
                       int *natural_baseline)
{
  gtk_widget_measure (get_stage (widget), orientation, -1, minimum, natural, NULL, NULL);
}

static int
get_least (GtkWidget *widget, GtkOrientation orientation, int for_size)
{
  int least;

  gtk_widget_measure (widget, orientation, for_size, &least, NULL, NULL, NULL);
  return least;
}

static void
place (GtkWidget *child, GtkAllocation box)
{
  box.width = MAX (box.width, get_least (child, GTK_ORIENTATION_HORIZONTAL, -1));
  box.height = MAX (box.height, get_least (child, GTK_ORIENTATION_VERTICAL, box.width));
  gtk_widget_size_allocate (child, &box, -1);
}

/* How much of @length the video gets, if it has use for @wanted and the stage needs @least. */
static int
share (int length, double wanted, int least)
{
  return (int) round (fmax (fmin (wanted, fmin (MAX_SHARE * length, length - least)), 0));
}

/* The video goes beside the stage or above it, wherever it is larger. */
static void
lw_stage_room_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LwStageRoom *self = LW_STAGE_ROOM (widget);
  GtkWidget *stage = get_stage (widget);
  int left = 0;
  int top = 0;

  if (self->aspect > 0)
    {
      left =
        share (width, height * self->aspect, get_least (stage, GTK_ORIENTATION_HORIZONTAL, -1));
      top = share (height, width / self->aspect, get_least (stage, GTK_ORIENTATION_VERTICAL, -1));
      if (left >= top * self->aspect)
        top = 0;
      else
        left = 0;

      place (self->pane, (GtkAllocation){ 0, 0, top > 0 ? width : left, top > 0 ? top : height });
    }

  place (stage, (GtkAllocation){ left, top, width - left, height - top });
}

static void
lw_stage_room_dispose (GObject *object)
{
  LwStageRoom *self = LW_STAGE_ROOM (object);

  for (GtkWidget *child; (child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL;)
    gtk_widget_unparent (child);
  g_clear_object (&self->video);
  g_clear_object (&self->editor);

  G_OBJECT_CLASS (lw_stage_room_parent_class)->dispose (object);
}

static void
lw_stage_room_class_init (LwStageRoomClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_stage_room_dispose;
  widget_class->measure = lw_stage_room_measure;
  widget_class->size_allocate = lw_stage_room_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
lw_stage_room_init (LwStageRoom *self)
{
  self->video = lw_reference_video_new ();
  self->pane = g_object_new (LW_TYPE_VIDEO_PANE, "visible", FALSE, NULL);
  gtk_widget_set_parent (self->pane, GTK_WIDGET (self));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}
