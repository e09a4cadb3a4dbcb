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
  char *path; /* of the track that it last turned for */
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
update_notes_title (LwClip *clip, LwInspector *self)
{
  g_autoptr (LwNotes) notes = lw_clip_dup_notes (clip);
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
on_sources_changed (LwClip *clip, LwInspector *self)
{
  const LwDocument *document = lw_clip_get_document (clip);
  g_autoptr (LwNotes) notes = lw_clip_dup_notes (clip);
  const char *path = document->path != NULL ? document->path : "";

  if (g_strcmp0 (path, self->path) == 0)
    return;

  g_free (self->path);
  self->path = g_strdup (path);
  lw_inspector_show_page (self, notes->len > 0 ? "notes" : get_first_page (document));
}

LwInspector *
lw_inspector_new (LwWorkspace *workspace, LwClip *clip)
{
  LwInspector *self = g_object_new (LW_TYPE_INSPECTOR, NULL);

  for (const LwRecipeSection *section = lw_recipe_sections; section->id != NULL; section++)
    gtk_stack_add_titled (self->stack,
                          g_str_equal (section->id, "character")
                            ? lw_character_page_new (clip)
                            : lw_recipe_page_new (clip, section),
                          section->id, _ (section->label));

  self->expressions = lw_expressions_page_new (clip);
  gtk_stack_add_titled (self->stack, self->expressions, "expressions", _ ("Expressions"));
  gtk_stack_add_titled (self->stack, lw_files_page_new (workspace, clip), "files", _ ("Files"));
  self->notes = gtk_stack_add_titled (self->stack, lw_notes_page_new (clip), "notes", _ ("Notes"));
  lw_switcher_keep_focus (gtk_widget_get_first_child (GTK_WIDGET (self)));

  g_signal_connect_object (clip, "sources-changed", G_CALLBACK (on_sources_changed), self, 0);
  g_signal_connect_object (clip, "changed", G_CALLBACK (update_notes_title), self, 0);
  g_signal_connect_object (clip, "baked", G_CALLBACK (update_notes_title), self, 0);
  on_sources_changed (clip, self);
  update_notes_title (clip, self);

  return self;
}

static void
lw_inspector_finalize (GObject *object)
{
  g_free (LW_INSPECTOR (object)->path);

  G_OBJECT_CLASS (lw_inspector_parent_class)->finalize (object);
}

static void
lw_inspector_class_init (LwInspectorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_inspector_finalize;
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
