#include "inspector/lw-inspector-tab.h"

#include "dialogs/lw-option-control.h"
#include "dialogs/lw-pairs-table.h"

#define MARGIN 8

struct _LwInspectorTab
{
  GtkWidget parent_instance;

  GtkWidget *scrolled;
  GtkWidget *column;
  double *scroll;

  /* What the next layout scrolls to, since nothing has a place before it. */
  gboolean restores_scroll;
  GtkWidget *card;    /* nullable */
  GtkWidget *control; /* weak, nullable */
};

G_DEFINE_FINAL_TYPE (LwInspectorTab, lw_inspector_tab, GTK_TYPE_WIDGET)

static GtkAdjustment *
get_position (LwInspectorTab *self)
{
  return gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scrolled));
}

static GtkWidget *
find_control (GtkWidget *widget, const char *name)
{
  GtkWidget *found = (LW_IS_OPTION_CONTROL (widget) || LW_IS_PAIRS_TABLE (widget))
                         && g_str_equal (gtk_widget_get_name (widget), name)
                       ? widget
                       : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_control (child, name);

  return found;
}

void
lw_inspector_tab_reveal (LwInspectorTab *self, const char *id, const char *option)
{
  self->card = NULL;
  g_clear_weak_pointer (&self->control);

  for (GtkWidget *card = gtk_widget_get_last_child (self->column); card != NULL;
       card = gtk_widget_get_prev_sibling (card))
    if (g_str_equal (lw_group_card_get_group (LW_GROUP_CARD (card))->id, id))
      {
        lw_group_card_unfold (LW_GROUP_CARD (card));
        if (gtk_widget_get_visible (card))
          self->card = card;
        if (option != NULL && self->control == NULL)
          g_set_weak_pointer (&self->control, find_control (card, option));
      }

  if (self->control != NULL)
    gtk_widget_child_focus (self->control, GTK_DIR_TAB_FORWARD);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

/* Shows as much of @widget as fits, from its top. */
static void
scroll_to (LwInspectorTab *self, GtkWidget *widget)
{
  graphene_rect_t column, bounds;
  double top;

  if (widget == NULL || !gtk_widget_compute_bounds (self->column, self->scrolled, &column)
      || !gtk_widget_compute_bounds (widget, self->scrolled, &bounds))
    return;

  top = bounds.origin.y - column.origin.y;
  gtk_adjustment_clamp_page (get_position (self), top - MARGIN, top + bounds.size.height + MARGIN);
}

static void
lw_inspector_tab_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LwInspectorTab *self = LW_INSPECTOR_TAB (widget);

  gtk_widget_allocate (self->scrolled, width, height, baseline, NULL);
  if (self->restores_scroll)
    gtk_adjustment_set_value (get_position (self), *self->scroll);
  self->restores_scroll = FALSE;

  scroll_to (self, g_steal_pointer (&self->card));
  scroll_to (self, self->control);
  g_clear_weak_pointer (&self->control);

  /* This moves the column if it was scrolled, and costs nothing otherwise. */
  gtk_widget_allocate (self->scrolled, width, height, baseline, NULL);
}

static void
lw_inspector_tab_measure (GtkWidget *widget,
                          GtkOrientation orientation,
                          int for_size,
                          int *minimum,
                          int *natural,
                          int *minimum_baseline,
                          int *natural_baseline)
{
  gtk_widget_measure (LW_INSPECTOR_TAB (widget)->scrolled, orientation, for_size, minimum, natural,
                      NULL, NULL);
}

static void
lw_inspector_tab_map (GtkWidget *widget)
{
  LW_INSPECTOR_TAB (widget)->restores_scroll = TRUE;
  gtk_widget_queue_allocate (widget);

  GTK_WIDGET_CLASS (lw_inspector_tab_parent_class)->map (widget);
}

static void
on_scrolled (LwInspectorTab *self)
{
  if (!self->restores_scroll && gtk_widget_get_mapped (GTK_WIDGET (self)))
    *self->scroll = gtk_adjustment_get_value (get_position (self));
}

GtkWidget *
lw_inspector_tab_new (LwTabId id, const LwCardSubject *subject, double *scroll)
{
  LwInspectorTab *self = g_object_new (LW_TYPE_INSPECTOR_TAB, NULL);

  self->scroll = scroll;
  for (const LwGroup *group = lw_groups; group->id != NULL; group++)
    if (group->tab == id)
      gtk_box_append (GTK_BOX (self->column), lw_group_card_new (group, subject));
  g_signal_connect_object (get_position (self), "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);

  return GTK_WIDGET (self);
}

static void
lw_inspector_tab_dispose (GObject *object)
{
  LwInspectorTab *self = LW_INSPECTOR_TAB (object);

  g_clear_weak_pointer (&self->control);
  g_clear_pointer (&self->scrolled, gtk_widget_unparent);

  G_OBJECT_CLASS (lw_inspector_tab_parent_class)->dispose (object);
}

static void
lw_inspector_tab_class_init (LwInspectorTabClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_inspector_tab_dispose;
  widget_class->map = lw_inspector_tab_map;
  widget_class->measure = lw_inspector_tab_measure;
  widget_class->size_allocate = lw_inspector_tab_size_allocate;
}

static void
lw_inspector_tab_init (LwInspectorTab *self)
{
  self->column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  self->scrolled = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "child", self->column, NULL);

  gtk_viewport_set_scroll_to_focus (GTK_VIEWPORT (gtk_widget_get_parent (self->column)), TRUE);
  gtk_widget_add_css_class (self->column, "inspector-page");
  gtk_widget_set_parent (self->scrolled, GTK_WIDGET (self));
}
