#include "lw-find.h"

#include "lw-wait.h"

typedef gboolean (*Match) (GtkWidget *widget, gconstpointer data);

static GtkWidget *
find (GtkWidget *widget, Match match, gconstpointer data)
{
  if (!gtk_widget_get_mapped (widget))
    return NULL;

  if (match (widget, data))
    return widget;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      GtkWidget *found = find (child, match, data);

      if (found != NULL)
        return found;
    }

  return NULL;
}

static gboolean
has_type (GtkWidget *widget, gconstpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (widget, *(const GType *) type);
}

static gboolean
has_text (GtkWidget *widget, gconstpointer pattern)
{
  return GTK_IS_LABEL (widget)
         && g_pattern_match_simple (pattern, gtk_label_get_text (GTK_LABEL (widget)));
}

static gboolean
has_name (GtkWidget *widget, gconstpointer name)
{
  return g_str_equal (gtk_widget_get_name (widget), name);
}

static gboolean
has_action (GtkWidget *widget, gconstpointer action)
{
  return GTK_IS_ACTIONABLE (widget)
         && g_strcmp0 (gtk_actionable_get_action_name (GTK_ACTIONABLE (widget)), action) == 0;
}

GtkWidget *
lw_find_type (gpointer within, GType type)
{
  return find (within, has_type, &type);
}

GtkWidget *
lw_find_label (gpointer within, const char *pattern)
{
  return find (within, has_text, pattern);
}

GtkWidget *
lw_find_name (gpointer within, const char *name)
{
  return find (within, has_name, name);
}

GtkWidget *
lw_find_action (gpointer within, const char *action)
{
  return find (within, has_action, action);
}

GtkWidget *
lw_find_window (GType type)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = 0; i < g_list_model_get_n_items (windows); i++)
    {
      g_autoptr (GtkWidget) window = g_list_model_get_item (windows, i);

      if (gtk_widget_get_mapped (window) && has_type (window, &type))
        return window;
    }

  return NULL;
}

GtkWidget *
lw_find_window_soon (GType type)
{
  LW_WAIT_UNTIL (lw_find_window (type) != NULL);

  return lw_find_window (type);
}
