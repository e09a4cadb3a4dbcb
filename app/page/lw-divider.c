#include "page/lw-divider.h"

#include <math.h>

#include "lw-preferences.h"

#define WHOLE_SHARE 1000.0

struct _LwDivider
{
  AdwBin parent_instance;

  const char *key;
  LwDividerAnchor anchor;
  gboolean is_placing; /* the handle is being moved by the layout, not by the user */
};

G_DEFINE_FINAL_TYPE (LwDivider, lw_divider, ADW_TYPE_BIN)

static GtkPaned *
get_paned (LwDivider *self)
{
  return GTK_PANED (adw_bin_get_child (ADW_BIN (self)));
}

static int
get_length (LwDivider *self)
{
  return gtk_widget_get_size (GTK_WIDGET (self),
                              gtk_orientable_get_orientation (GTK_ORIENTABLE (get_paned (self))));
}

static int
load_position (LwDivider *self)
{
  int saved = g_settings_get_int (lw_preferences_get (), self->key);

  if (self->anchor == LW_DIVIDER_SHARE)
    return (int) lround (saved / WHOLE_SHARE * get_length (self));

  return self->anchor == LW_DIVIDER_END ? MAX (get_length (self) - saved, 0) : saved;
}

static void
save_position (LwDivider *self)
{
  int length = get_length (self);
  int saved = CLAMP (gtk_paned_get_position (get_paned (self)), 0, length);

  if (self->is_placing || length == 0)
    return;

  if (self->anchor == LW_DIVIDER_SHARE)
    saved = (int) lround (saved * WHOLE_SHARE / length);
  else if (self->anchor == LW_DIVIDER_END)
    saved = length - saved;
  g_settings_set_int (lw_preferences_get (), self->key, saved);
}

void
lw_divider_remember (LwDivider *self, const char *key, LwDividerAnchor anchor)
{
  g_autofree char *changed = g_strconcat ("changed::", key, NULL);

  self->key = key;
  self->anchor = anchor;

  /* Otherwise the paned would move the handle too when the window changes size. */
  gtk_paned_set_resize_start_child (get_paned (self), FALSE);
  g_signal_connect_object (get_paned (self), "notify::position", G_CALLBACK (save_position), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_preferences_get (), changed, G_CALLBACK (gtk_widget_queue_allocate),
                           self, G_CONNECT_SWAPPED);
}

static void
lw_divider_measure (GtkWidget *widget,
                    GtkOrientation orientation,
                    int for_size,
                    int *minimum,
                    int *natural,
                    int *minimum_baseline,
                    int *natural_baseline)
{
  gtk_widget_measure (gtk_widget_get_first_child (widget), orientation, for_size, minimum, natural,
                      NULL, NULL);
}

/* The handle is placed before the sides are, so that a new page is right in its first frame. */
static void
lw_divider_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LwDivider *self = LW_DIVIDER (widget);

  self->is_placing = TRUE;
  gtk_paned_set_position (get_paned (self), load_position (self));
  gtk_widget_allocate (GTK_WIDGET (get_paned (self)), width, height, baseline, NULL);
  self->is_placing = FALSE;
}

static void
lw_divider_class_init (LwDividerClass *klass)
{
  GTK_WIDGET_CLASS (klass)->measure = lw_divider_measure;
  GTK_WIDGET_CLASS (klass)->size_allocate = lw_divider_size_allocate;
}

static void
lw_divider_init (LwDivider *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL);
}
