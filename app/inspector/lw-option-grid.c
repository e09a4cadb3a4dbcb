#include "inspector/lw-option-grid.h"

#include "model/lw-i18n.h"

#define LABEL_CHARS 14
#define SHAPE_CHARS 19

GtkWidget *
lw_option_grid_new (void)
{
  return gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
}

static GtkWidget *
new_label (const char *text, int n_chars)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "width-chars", n_chars,
                       "max-width-chars", n_chars, NULL);
}

static GtkWidget *
add_row (GtkWidget *grid, GtkWidget *label, const char *help, GtkWidget *control)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "tooltip-text", help, NULL);

  gtk_widget_add_css_class (row, "option");
  gtk_box_append (GTK_BOX (row), label);
  gtk_widget_set_hexpand (control, TRUE);
  gtk_box_append (GTK_BOX (row), control);
  gtk_box_append (GTK_BOX (grid), row);

  return row;
}

GtkWidget *
lw_option_grid_add (GtkWidget *grid, const char *label, const char *help, GtkWidget *control)
{
  GtkWidget *title = new_label (label, LABEL_CHARS);

  g_object_set (title, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  return add_row (grid, title, help, control);
}

void
lw_option_grid_add_option (GtkWidget *grid, LwOptionControl *control)
{
  const LwOption *option = lw_option_control_get_option (control);
  GtkWidget *row =
    lw_option_grid_add (grid, _ (option->label), _ (option->help), GTK_WIDGET (control));

  /* A table needs the whole width. */
  if (option->kind == LW_OPTION_PAIRS)
    g_object_set (row, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 0, "margin-top", 4,
                  "margin-bottom", 4, NULL);
}

void
lw_option_grid_add_shape (GtkWidget *grid, const char *name, const char *help, GtkWidget *control)
{
  GtkWidget *title = new_label (name, SHAPE_CHARS);

  gtk_label_set_ellipsize (GTK_LABEL (title), PANGO_ELLIPSIZE_MIDDLE);
  add_row (grid, title, help, control);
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
  add_label (box, text, "subheading");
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
