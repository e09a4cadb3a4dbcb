#include "expressions/lw-expressions-page.h"

#include "expressions/lw-composer.h"
#include "expressions/lw-library-view.h"
#include "lw-accessible.h"
#include "model/lw-i18n.h"

struct _LwExpressionsPage
{
  GtkBox parent_instance;

  GtkWidget *switcher;
  GtkStack *tools;
  GtkStack *views;
};

G_DEFINE_FINAL_TYPE (LwExpressionsPage, lw_expressions_page, GTK_TYPE_BOX)

gboolean
lw_expressions_page_has_view (const char *id)
{
  return g_str_equal (id, "library") || g_str_equal (id, "composer");
}

void
lw_expressions_page_show_view (LwExpressionsPage *self, const char *id)
{
  gtk_stack_set_visible_child_name (self->views, id);
}

static GtkBox *
add_tools (LwExpressionsPage *self, const char *id)
{
  GtkWidget *tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_stack_add_named (self->tools, tools, id);
  return GTK_BOX (tools);
}

GtkWidget *
lw_expressions_page_new (LwClip *clip)
{
  LwExpressionsPage *self = g_object_new (LW_TYPE_EXPRESSIONS_PAGE, "orientation",
                                          GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);

  gtk_stack_add_titled (self->views, lw_library_view_new (clip, add_tools (self, "library")),
                        "library", _ ("Library"));
  gtk_stack_add_titled (self->views, lw_composer_new (clip, add_tools (self, "composer")),
                        "composer", _ ("Composer"));
  g_object_bind_property (self->views, "visible-child-name", self->tools, "visible-child-name",
                          G_BINDING_DEFAULT);
  lw_switcher_keep_focus (self->switcher);

  return GTK_WIDGET (self);
}

static void
lw_expressions_page_class_init (LwExpressionsPageClass *klass)
{
}

static void
lw_expressions_page_init (LwExpressionsPage *self)
{
  GtkBox *bar = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);

  self->tools = g_object_new (GTK_TYPE_STACK, "hexpand", TRUE, NULL);
  self->views = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, NULL);
  self->switcher =
    g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", self->views, "hexpand", FALSE, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (self), "inspector-page");
  gtk_widget_add_css_class (GTK_WIDGET (self), "expressions");
  gtk_box_append (bar, self->switcher);
  gtk_box_append (bar, GTK_WIDGET (self->tools));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (bar));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->views));
}
