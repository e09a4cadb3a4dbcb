#include "inspector/lw-option-grid.h"

#define LABEL_CHARS 15
#define SHAPE_CHARS 24

GtkWidget *
lw_option_grid_new (void)
{
  return g_object_new (GTK_TYPE_FLOW_BOX, "homogeneous", TRUE, "selection-mode", GTK_SELECTION_NONE,
                       "max-children-per-line", 3, "column-spacing", 22, "valign", GTK_ALIGN_START,
                       NULL);
}

static GtkWidget *
new_label (const char *text, int n_chars, PangoEllipsizeMode ellipsize)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", ellipsize,
                       "width-chars", n_chars, "max-width-chars", n_chars, NULL);
}

static GtkWidget *
add_cell (GtkWidget *grid, GtkWidget *label, const char *help, GtkWidget *control)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *cell = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", row, "focusable", FALSE,
                                  "tooltip-text", help, NULL);

  gtk_box_append (GTK_BOX (row), label);
  gtk_widget_set_hexpand (control, TRUE);
  gtk_box_append (GTK_BOX (row), control);
  gtk_flow_box_append (GTK_FLOW_BOX (grid), cell);

  return cell;
}

GtkWidget *
lw_option_grid_add (GtkWidget *grid, const char *label, const char *help, GtkWidget *control)
{
  return add_cell (grid, new_label (label, LABEL_CHARS, PANGO_ELLIPSIZE_END), help, control);
}

void
lw_option_grid_add_shape (GtkWidget *grid, const char *name, const char *help, GtkWidget *control)
{
  add_cell (grid, new_label (name, SHAPE_CHARS, PANGO_ELLIPSIZE_MIDDLE), help, control);
}

GtkWidget *
lw_inspector_page_new (GtkBox **column)
{
  *column = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  gtk_widget_add_css_class (GTK_WIDGET (*column), "inspector-page");

  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                       "overlay-scrolling", FALSE, "child", *column, NULL);
}

static void
add_label (GtkBox *box, const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);

  gtk_widget_add_css_class (label, style);
  gtk_box_append (box, label);
}

void
lw_box_add_heading (GtkBox *box, const char *text)
{
  add_label (box, text, "heading");
}

void
lw_box_add_hint (GtkBox *box, const char *text)
{
  add_label (box, text, "dim-label");
}

void
lw_box_remove_all (GtkBox *box)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
}
