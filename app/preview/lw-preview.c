#include "preview/lw-preview.h"

#include <math.h>

#define MIN_SIZE 200

/* A column with a figure above its nameplate. */
typedef struct
{
  GtkWidget *box;
  LwFigureView *figure;
  GtkWidget *nameplate;
} Spot;

struct _LwPreview
{
  GtkWidget parent_instance;

  Spot spots[LW_MAX_ON_STAGE];
  guint count;
  guint active;
};

G_DEFINE_FINAL_TYPE (LwPreview, lw_preview, GTK_TYPE_WIDGET)

static void
choose (GtkWidget *box)
{
  LwPreview *self = LW_PREVIEW (gtk_widget_get_parent (box));

  for (guint i = 0; i < self->count; i++)
    if (self->spots[i].box == box && i != self->active)
      {
        g_signal_emit_by_name (self, "chosen", i);
        return;
      }
}

static void
add_spot (LwPreview *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  Spot spot = {
    g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "overflow",
                  GTK_OVERFLOW_HIDDEN, NULL),
    g_object_new (LW_TYPE_FIGURE_VIEW, "vexpand", TRUE, NULL),
    g_object_new (GTK_TYPE_BUTTON, "child", label, "visible", FALSE, "focus-on-click", FALSE, NULL),
  };

  g_signal_connect_swapped (click, "released", G_CALLBACK (choose), spot.box);
  g_signal_connect_swapped (spot.nameplate, "clicked", G_CALLBACK (choose), spot.box);
  gtk_widget_add_controller (GTK_WIDGET (spot.figure), click);

  gtk_widget_add_css_class (spot.nameplate, "nameplate");
  gtk_box_append (GTK_BOX (spot.box), GTK_WIDGET (spot.figure));
  gtk_box_append (GTK_BOX (spot.box), spot.nameplate);
  gtk_widget_set_parent (spot.box, GTK_WIDGET (self));
  self->spots[self->count++] = spot;
}

void
lw_preview_set_names (LwPreview *self, const char *const *names, guint count, guint active)
{
  g_return_if_fail (active < count && count <= LW_MAX_ON_STAGE);

  while (self->count > count)
    gtk_widget_unparent (self->spots[--self->count].box);
  while (self->count < count)
    add_spot (self);
  self->active = active;

  for (guint i = 0; i < count; i++)
    {
      GtkWidget *nameplate = self->spots[i].nameplate;

      gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (nameplate))), names[i]);
      gtk_widget_set_visible (nameplate, count > 1);
      gtk_accessible_update_property (GTK_ACCESSIBLE (nameplate), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      names[i], -1);
      if (i == active)
        gtk_widget_add_css_class (nameplate, "suggested-action");
      else
        gtk_widget_remove_css_class (nameplate, "suggested-action");
    }
}

guint
lw_preview_count_figures (LwPreview *self)
{
  return self->count;
}

LwFigureView *
lw_preview_get_figure (LwPreview *self, guint index)
{
  g_return_val_if_fail (index < self->count, NULL);

  return self->spots[index].figure;
}

LwFigureView *
lw_preview_get_active (LwPreview *self)
{
  return self->spots[self->active].figure;
}

const LwPose *
lw_preview_get_pose (LwPreview *self)
{
  return lw_figure_view_get_pose (lw_preview_get_active (self));
}

static void
lw_preview_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LwPreview *self = LW_PREVIEW (widget);

  for (guint i = 0; i < self->count; i++)
    {
      GtkWidget *box = self->spots[i].box;
      LwBox cell = lw_stage_get_cell (i, self->count, width, height);
      GtkAllocation room = { .x = round (cell.x), .y = round (cell.y) };
      int least;

      gtk_widget_measure (box, GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL, NULL);
      room.width = MAX (least, round (cell.x + cell.width) - room.x);
      gtk_widget_measure (box, GTK_ORIENTATION_VERTICAL, room.width, &least, NULL, NULL, NULL);
      room.height = MAX (least, round (cell.y + cell.height) - room.y);
      gtk_widget_size_allocate (box, &room, -1);
    }
}

static void
lw_preview_dispose (GObject *object)
{
  LwPreview *self = LW_PREVIEW (object);

  while (self->count > 0)
    gtk_widget_unparent (self->spots[--self->count].box);

  G_OBJECT_CLASS (lw_preview_parent_class)->dispose (object);
}

static void
lw_preview_class_init (LwPreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_preview_dispose;
  widget_class->size_allocate = lw_preview_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "preview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  g_signal_new ("chosen", LW_TYPE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
}

static void
lw_preview_init (LwPreview *self)
{
  add_spot (self);
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_SIZE, MIN_SIZE);

  /* Or the figures' wish to grow would become its own. */
  gtk_widget_set_vexpand (GTK_WIDGET (self), FALSE);
}
