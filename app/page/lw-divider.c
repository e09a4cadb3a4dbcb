#include "page/lw-divider.h"

#include "lw-preferences.h"

typedef struct
{
  const char *key;
  int wanted;
} Divider;

static void
on_moved (GtkPaned *paned, GParamSpec *pspec, Divider *self)
{
  int position = gtk_paned_get_position (paned);
  int most;

  g_object_get (paned, "max-position", &most, NULL);
  if (position >= most && position < self->wanted)
    return;

  self->wanted = position;
  g_settings_set_int (lw_preferences_get (), self->key, position);
}

static gboolean
go_back (GtkWidget *paned, GdkFrameClock *clock, gpointer data)
{
  gtk_paned_set_position (GTK_PANED (paned), ((Divider *) data)->wanted);
  return G_SOURCE_REMOVE;
}

/* GTK says so in the middle of a layout, when nothing may move. */
static void
on_room_changed (GtkPaned *paned, GParamSpec *pspec, Divider *self)
{
  if (gtk_paned_get_position (paned) < self->wanted)
    gtk_widget_add_tick_callback (GTK_WIDGET (paned), go_back, self, NULL);
}

void
lw_divider_remember (GtkPaned *paned, const char *key)
{
  int saved = g_settings_get_int (lw_preferences_get (), key);
  Divider *self = g_new (Divider, 1);

  if (saved >= 0)
    gtk_paned_set_position (paned, saved);

  *self = (Divider){ key, gtk_paned_get_position (paned) };
  g_object_set_data_full (G_OBJECT (paned), "lw-divider", self, g_free);
  g_signal_connect (paned, "notify::position", G_CALLBACK (on_moved), self);
  g_signal_connect (paned, "notify::max-position", G_CALLBACK (on_room_changed), self);
}
