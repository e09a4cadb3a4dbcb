#include "dialogs/lw-shortcuts-dialog.h"

#include "model/lw-i18n.h"

#define N_COLUMNS 3

struct _LwShortcutsDialog
{
  AdwWindow parent_instance;

  GtkBox *columns;
};

G_DEFINE_FINAL_TYPE (LwShortcutsDialog, lw_shortcuts_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  const char *title;
  const char *keys;    /* as GtkShortcutLabel reads them */
  const char *gesture; /* in words, where there are no keys */
} Shortcut;

static const Shortcut timeline_keys[] = {
  { N_ ("Set the Selected Cues’ Shape"), NULL, N_ ("Its key, as on the mouth palette") },
  { N_ ("Tap a Shape In"), NULL, N_ ("Its key, while playing") },
  { N_ ("Extend the Selection Back"), "<Control><Shift>Left" },
  { N_ ("Extend the Selection On"), "<Control><Shift>Right" },
  { N_ ("Ten Frames Back"), "<Shift>Left" },
  { N_ ("Ten Frames On"), "<Shift>Right" },
  { N_ ("Cancel a Drag, or Deselect"), "Escape" },
  { N_ ("Context Menu"), "Menu <Shift>F10" },
  { 0 },
};

static const Shortcut gestures[] = {
  { N_ ("Scrub, with Sound"), NULL, N_ ("Drag over the ruler or the sound") },
  { N_ ("Loop a Range"), NULL, N_ ("Drag with Shift or the right button") },
  { N_ ("Zoom"), NULL, N_ ("Ctrl+wheel, a pinch, or the wheel above the curves") },
  { N_ ("Pan"), NULL, N_ ("Shift+wheel, or drag with the middle button") },
  { 0 },
};

static GtkWidget *
new_text (const char *text, const char *style, GtkJustification side)
{
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "justify", side, "xalign",
                  side == GTK_JUSTIFY_LEFT ? 0.0 : 1.0, "hexpand", TRUE, NULL);

  if (style != NULL)
    gtk_widget_add_css_class (label, style);

  return label;
}

static GtkWidget *
new_keys (const char *keys)
{
  return g_object_new (GTK_TYPE_SHORTCUT_LABEL, "accelerator", keys, "valign", GTK_ALIGN_CENTER,
                       NULL);
}

static void
add_row (GtkBox *group, const char *title, GtkWidget *how)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_box_append (GTK_BOX (row), new_text (title, NULL, GTK_JUSTIFY_LEFT));
  gtk_box_append (GTK_BOX (row), how);
  gtk_box_append (group, row);
}

static int
get_height (GtkWidget *column)
{
  int height;

  gtk_widget_measure (column, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);

  return height;
}

/* Heads @group and puts it in the shortest column, unless it is empty. */
static void
add_group (LwShortcutsDialog *self, const char *title, GtkBox *group)
{
  GtkWidget *shortest = gtk_widget_get_first_child (GTK_WIDGET (self->columns));

  if (gtk_widget_get_first_child (GTK_WIDGET (group)) == NULL)
    return;

  for (GtkWidget *column = shortest; column != NULL; column = gtk_widget_get_next_sibling (column))
    if (get_height (column) < get_height (shortest))
      shortest = column;

  gtk_box_prepend (group, new_text (title, "heading", GTK_JUSTIFY_LEFT));
  gtk_box_append (GTK_BOX (shortest), GTK_WIDGET (group));
}

static GtkBox *
new_group (void)
{
  return g_object_ref_sink (GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 5)));
}

/* The item's label, less its mnemonic. */
static char *
dup_title (GMenuModel *menu, int index)
{
  g_autofree char *label = NULL;
  g_autofree char *markup = NULL;
  char *title = NULL;

  if (!g_menu_model_get_item_attribute (menu, index, G_MENU_ATTRIBUTE_LABEL, "s", &label))
    return NULL;

  markup = g_markup_escape_text (label, -1);
  pango_parse_markup (markup, -1, '_', NULL, &title, NULL, NULL);

  return title;
}

static char *
dup_keys (GtkApplication *application, GMenuModel *menu, int index)
{
  g_autoptr (GVariant) target =
    g_menu_model_get_item_attribute_value (menu, index, G_MENU_ATTRIBUTE_TARGET, NULL);
  g_autofree char *action = NULL;
  g_autofree char *detailed = NULL;
  g_auto (GStrv) accels = NULL;
  char *keys = NULL;

  if (g_menu_model_get_item_attribute (menu, index, "accel", "s", &keys)
      || !g_menu_model_get_item_attribute (menu, index, G_MENU_ATTRIBUTE_ACTION, "s", &action))
    return keys;

  detailed = g_action_print_detailed_name (action, target);
  accels = gtk_application_get_accels_for_action (application, detailed);

  return g_strdup (accels[0]);
}

static void
add_items (GtkBox *group, GtkApplication *application, GMenuModel *menu)
{
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++)
    {
      g_autoptr (GMenuLinkIter) links = g_menu_model_iterate_item_links (menu, i);
      g_autofree char *keys = dup_keys (application, menu, i);
      g_autofree char *title = dup_title (menu, i);

      if (keys != NULL)
        add_row (group, title, new_keys (keys));

      while (g_menu_link_iter_next (links))
        {
          g_autoptr (GMenuModel) part = g_menu_link_iter_get_value (links);

          add_items (group, application, part);
        }
    }
}

static void
add_table (LwShortcutsDialog *self, const char *title, const Shortcut *table)
{
  g_autoptr (GtkBox) group = new_group ();

  for (const Shortcut *shortcut = table; shortcut->title != NULL; shortcut++)
    add_row (group, _ (shortcut->title),
             shortcut->keys != NULL
               ? new_keys (shortcut->keys)
               : new_text (_ (shortcut->gesture), "dim-label", GTK_JUSTIFY_RIGHT));

  add_group (self, title, group);
}

LwShortcutsDialog *
lw_shortcuts_dialog_new (GtkWindow *parent, GMenuModel *menu_bar)
{
  LwShortcutsDialog *self = g_object_new (LW_TYPE_SHORTCUTS_DIALOG, "transient-for", parent, NULL);

  for (int i = 0; i < g_menu_model_get_n_items (menu_bar); i++)
    {
      g_autoptr (GMenuModel) menu = g_menu_model_get_item_link (menu_bar, i, G_MENU_LINK_SUBMENU);
      g_autoptr (GtkBox) group = new_group ();
      g_autofree char *title = dup_title (menu_bar, i);

      add_items (group, gtk_window_get_application (parent), menu);
      add_group (self, title, group);
    }

  add_table (self, _ ("In the Timeline"), timeline_keys);
  add_table (self, _ ("With the Pointer"), gestures);

  return self;
}

static void
lw_shortcuts_dialog_class_init (LwShortcutsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (
    widget_class, "/org/lipwright/Lipwright/ui/lw-shortcuts-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LwShortcutsDialog, columns);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lw_shortcuts_dialog_init (LwShortcutsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (int i = 0; i < N_COLUMNS; i++)
    gtk_box_append (self->columns, gtk_box_new (GTK_ORIENTATION_VERTICAL, 18));
}
