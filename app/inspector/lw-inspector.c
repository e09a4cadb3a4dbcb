#include "inspector/lw-inspector.h"

#include <adwaita.h>

#include "dialogs/lw-option-control.h"
#include "expressions/lw-expressions-page.h"
#include "inspector/lw-character-page.h"
#include "inspector/lw-pages.h"
#include "lw-accessible.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"

struct _LwInspector
{
  GtkBox parent_instance;

  GtkStack *stack;
  LwWorkspace *workspace;
  LwClip *clip;
  GtkStackPage *notes;
  char *path; /* of the track that it last turned for */
};

G_DEFINE_FINAL_TYPE (LwInspector, lw_inspector, GTK_TYPE_BOX)

static GtkWidget *
create_page (LwInspector *self, const char *id)
{
  const LwRecipeSection *section = lw_recipe_sections;

  if (g_str_equal (id, "character"))
    return lw_character_page_new (self->clip);
  if (g_str_equal (id, "expressions"))
    return lw_expressions_page_new (self->clip);
  if (g_str_equal (id, "files"))
    return lw_files_page_new (self->workspace, self->clip);
  if (g_str_equal (id, "notes"))
    return lw_notes_page_new (self->clip);

  while (!g_str_equal (section->id, id))
    section++;
  return lw_recipe_page_new (self->clip, section);
}

/* Each page is made when it is first needed, so that a clip opens without waiting for them all. */
static GtkWidget *
get_page (LwInspector *self, GtkWidget *tab)
{
  if (adw_bin_get_child (ADW_BIN (tab)) == NULL)
    adw_bin_set_child (ADW_BIN (tab), create_page (self, gtk_stack_page_get_name (
                                                           gtk_stack_get_page (self->stack, tab))));

  return adw_bin_get_child (ADW_BIN (tab));
}

static void
fill_visible_tab (LwInspector *self)
{
  GtkWidget *tab = gtk_stack_get_visible_child (self->stack);

  if (tab != NULL)
    get_page (self, tab);
}

void
lw_inspector_show_page (LwInspector *self, const char *id)
{
  gboolean is_view = lw_expressions_page_has_view (id);
  GtkWidget *tab = gtk_stack_get_child_by_name (self->stack, is_view ? "expressions" : id);

  if (is_view)
    lw_expressions_page_show_view (LW_EXPRESSIONS_PAGE (get_page (self, tab)), id);
  if (tab != NULL)
    gtk_stack_set_visible_child (self->stack, tab);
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

  for (GtkWidget *tab = gtk_widget_get_first_child (GTK_WIDGET (self->stack)); tab != NULL;
       tab = gtk_widget_get_next_sibling (tab))
    {
      GtkWidget *control =
        find_control (get_page (self, tab), g_variant_get_string (parameter, NULL));

      if (control != NULL)
        {
          gtk_stack_set_visible_child (self->stack, tab);
          gtk_widget_child_focus (control, GTK_DIR_TAB_FORWARD);
          return;
        }
    }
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

static GtkStackPage *
add_tab (LwInspector *self, const char *id, const char *title)
{
  return gtk_stack_add_titled (self->stack, adw_bin_new (), id, title);
}

LwInspector *
lw_inspector_new (LwWorkspace *workspace, LwClip *clip)
{
  LwInspector *self = g_object_new (LW_TYPE_INSPECTOR, NULL);

  self->workspace = g_object_ref (workspace);
  self->clip = g_object_ref (clip);

  for (const LwRecipeSection *section = lw_recipe_sections; section->id != NULL; section++)
    add_tab (self, section->id, _ (section->label));
  add_tab (self, "expressions", _ ("Expressions"));
  add_tab (self, "files", _ ("Files"));
  self->notes = add_tab (self, "notes", _ ("Notes"));
  lw_switcher_keep_focus (gtk_widget_get_first_child (GTK_WIDGET (self)));

  g_signal_connect_object (clip, "sources-changed", G_CALLBACK (on_sources_changed), self, 0);
  g_signal_connect_object (clip, "changed", G_CALLBACK (update_notes_title), self, 0);
  g_signal_connect_object (clip, "baked", G_CALLBACK (update_notes_title), self, 0);
  on_sources_changed (clip, self);
  update_notes_title (clip, self);
  lw_follow (self->stack, "notify::visible-child", fill_visible_tab, self);

  return self;
}

static void
lw_inspector_finalize (GObject *object)
{
  LwInspector *self = LW_INSPECTOR (object);

  g_object_unref (self->workspace);
  g_object_unref (self->clip);
  g_free (self->path);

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
