#include "inspector/lw-inspector.h"

#include "dialogs/lw-option-control.h"
#include "expressions/lw-expressions-page.h"
#include "inspector/lw-character-page.h"
#include "inspector/lw-pages.h"
#include "lw-accessible.h"
#include "model/lw-i18n.h"

struct _LwInspector
{
  GtkBox parent_instance;

  GtkStack *stack;
  GtkWidget *expressions;
  GtkStackPage *notes;
};

G_DEFINE_FINAL_TYPE (LwInspector, lw_inspector, GTK_TYPE_BOX)

void
lw_inspector_show_page (LwInspector *self, const char *id)
{
  if (lw_expressions_page_show_view (LW_EXPRESSIONS_PAGE (self->expressions), id))
    gtk_stack_set_visible_child (self->stack, self->expressions);
  else if (gtk_stack_get_child_by_name (self->stack, id) != NULL)
    gtk_stack_set_visible_child_name (self->stack, id);
}

static GtkWidget *
find_control (GtkWidget *widget, const char *name)
{
  GtkWidget *found =
    LW_IS_OPTION_CONTROL (widget) && g_str_equal (gtk_widget_get_name (widget), name) ? widget
                                                                                      : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_control (child, name);

  return found;
}

static void
show_option_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LwInspector *self = LW_INSPECTOR (widget);
  GtkWidget *control = find_control (widget, g_variant_get_string (parameter, NULL));

  if (control == NULL)
    return;

  gtk_stack_set_visible_child (self->stack,
                               gtk_widget_get_ancestor (control, GTK_TYPE_SCROLLED_WINDOW));
  gtk_widget_child_focus (control, GTK_DIR_TAB_FORWARD);
}

static void
update_notes_title (LwSession *session, LwInspector *self)
{
  g_autoptr (LwNotes) notes = lw_session_dup_notes (session);
  g_autofree char *title =
    notes->len > 0 ? g_strdup_printf (_ ("Notes (%u)"), notes->len) : g_strdup (_ ("Notes"));

  if (g_strcmp0 (title, gtk_stack_page_get_title (self->notes)) != 0)
    gtk_stack_page_set_title (self->notes, title);
}

static const char *
get_first_page (const LwDocument *document)
{
  if (document->voices->len == 0 && document->channels->len > 0)
    return "clean-up";

  return document->voices->len == 0 && lw_document_has_expressions (document) ? "composer"
                                                                              : "mouth";
}

/* Turns to what most needs the user: the notes, or else the settings that suit the source. */
static void
on_sources_changed (LwSession *session, LwInspector *self)
{
  const LwDocument *document = lw_session_get_document (session);
  g_autoptr (LwNotes) notes = lw_session_dup_notes (session);

  if (document == NULL)
    g_object_set_data (G_OBJECT (self), "path", NULL);
  if (document == NULL
      || g_strcmp0 (document->path, g_object_get_data (G_OBJECT (self), "path")) == 0)
    return;

  g_object_set_data_full (G_OBJECT (self), "path", g_strdup (document->path), g_free);
  lw_inspector_show_page (self, notes->len > 0 ? "notes" : get_first_page (document));
}

void
lw_inspector_set_session (LwInspector *self, LwSession *session)
{
  for (const LwRecipeSection *section = lw_recipe_sections; section->id != NULL; section++)
    gtk_stack_add_titled (self->stack,
                          g_str_equal (section->id, "character")
                            ? lw_character_page_new (session)
                            : lw_recipe_page_new (session, section),
                          section->id, _ (section->label));

  self->expressions = lw_expressions_page_new (session);
  gtk_stack_add_titled (self->stack, self->expressions, "expressions", _ ("Expressions"));
  gtk_stack_add_titled (self->stack, lw_files_page_new (session), "files", _ ("Files"));
  self->notes =
    gtk_stack_add_titled (self->stack, lw_notes_page_new (session), "notes", _ ("Notes"));
  lw_switcher_keep_focus (gtk_widget_get_first_child (GTK_WIDGET (self)));

  g_signal_connect_object (session, "sources-changed", G_CALLBACK (on_sources_changed), self, 0);
  g_signal_connect_object (session, "changed", G_CALLBACK (update_notes_title), self, 0);
  g_signal_connect_object (session, "baked", G_CALLBACK (update_notes_title), self, 0);
}

static void
lw_inspector_class_init (LwInspectorClass *klass)
{
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "inspector.show-option", "s",
                                   show_option_action);
}

static void
lw_inspector_init (LwInspector *self)
{
  self->stack = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, NULL);

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "inspector");
  gtk_box_append (GTK_BOX (self), g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", self->stack,
                                                "halign", GTK_ALIGN_START, NULL));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->stack));
}
