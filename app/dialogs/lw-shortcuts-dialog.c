#include "dialogs/lw-shortcuts-dialog.h"

#include "model/lw-i18n.h"

#define N_MENU_COLUMNS 2

struct _LwShortcutsDialog
{
  AdwWindow parent_instance;

  GtkBox *columns;
};

G_DEFINE_FINAL_TYPE (LwShortcutsDialog, lw_shortcuts_dialog, ADW_TYPE_WINDOW)

typedef struct
{
  const char *title;
  const char *keys;    /* as gtk_accelerator_parse() reads them */
  const char *gesture; /* in words, where there are no keys */
} Shortcut;

static const Shortcut timeline_keys[] = {
  { N_ ("Extend Selection Back"), "<Control><Shift>Left" },
  { N_ ("Extend Selection Forward"), "<Control><Shift>Right" },
  { N_ ("Ten Frames Back"), "<Shift>Left" },
  { N_ ("Ten Frames Forward"), "<Shift>Right" },
  { N_ ("Cancel a Drag, or Deselect"), "Escape" },
  { N_ ("Context Menu"), NULL, N_ ("The Menu key, or Shift+F10") },
  { N_ ("A Shape’s Key"), NULL,
    N_ (
      "Shown on the mouth palette. It sets the selected cues, or taps the shape in at the playhead while playing.") },
  { 0 },
};

static const Shortcut gestures[] = {
  { N_ ("Scrub, with Sound"), NULL, N_ ("Drag over the ruler or the sound") },
  { N_ ("Move a Cue, Word, Key or Event"), NULL, N_ ("Drag it, or its edge") },
  { N_ ("Select Several"), NULL, N_ ("Ctrl+click, Shift+click, or drag from a rest") },
  { N_ ("Add a Key or Event"), NULL, N_ ("Double-click its lane") },
  { N_ ("Select Keys in the Graph"), NULL, N_ ("Drag a box around them") },
  { N_ ("Change the Falloff"), NULL, N_ ("The wheel, while dragging a curve") },
  { N_ ("Zoom or Pan the Values"), NULL, N_ ("The wheel or a drag on the graph’s axis") },
  { N_ ("Offset the Sound"), NULL, N_ ("Ctrl+drag the waveform") },
  { N_ ("Loop a Range"), NULL, N_ ("Drag with Shift or the right button") },
  { N_ ("Zoom"), NULL, N_ ("Ctrl+wheel, a pinch, or the wheel above the curves") },
  { N_ ("Pan"), NULL, N_ ("Shift+wheel, or drag with the middle button") },
  { 0 },
};

static GtkWidget *
new_text (const char *text, const char *style)
{
  return g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "xalign", 0.0, "hexpand", TRUE,
                       "css-classes", (const char *[]){ style, NULL }, NULL);
}

/* The keys are spelt as in the menus: on GtkShortcutLabel's caps, a comma looks like a stop. */
static void
add_keys (GtkBox *group, const char *title, const char *keys)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));
  GdkModifierType modifiers;
  guint key;
  g_autofree char *text = gtk_accelerator_parse (keys, &key, &modifiers)
                            ? gtk_accelerator_get_label (key, modifiers)
                            : g_strdup (keys);
  GtkWidget *label = gtk_label_new (text);

  gtk_widget_add_css_class (label, "monospace");
  gtk_box_append (row, new_text (title, NULL));
  gtk_box_append (row, label);
  gtk_box_append (group, GTK_WIDGET (row));
}

static void
add_gesture (GtkBox *group, const char *title, const char *gesture)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  gtk_box_append (row, new_text (title, NULL));
  gtk_box_append (row, new_text (gesture, "dim-label"));
  gtk_box_append (group, GTK_WIDGET (row));
}

static int
get_height (GtkWidget *column)
{
  int height;

  gtk_widget_measure (column, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);

  return height;
}

static GtkBox *
add_column (LwShortcutsDialog *self)
{
  GtkWidget *column = gtk_box_new (GTK_ORIENTATION_VERTICAL, 18);

  gtk_box_append (self->columns, column);

  return GTK_BOX (column);
}

static GtkBox *
get_shortest_column (LwShortcutsDialog *self)
{
  GtkWidget *shortest = gtk_widget_get_first_child (GTK_WIDGET (self->columns));

  for (GtkWidget *column = shortest; column != NULL; column = gtk_widget_get_next_sibling (column))
    if (get_height (column) < get_height (shortest))
      shortest = column;

  return GTK_BOX (shortest);
}

/* Heads @group and puts it in @column, unless it is empty. */
static void
add_group (GtkBox *column, const char *title, GtkBox *group)
{
  if (gtk_widget_get_first_child (GTK_WIDGET (group)) == NULL)
    return;

  gtk_box_prepend (group, new_text (title, "heading"));
  gtk_box_append (column, GTK_WIDGET (group));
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
  char *mnemonic;

  if (!g_menu_model_get_item_attribute (menu, index, G_MENU_ATTRIBUTE_LABEL, "s", &label))
    return NULL;

  /* Japanese gives the mnemonic in brackets after the words. */
  mnemonic = strstr (label, "(_");
  if (mnemonic != NULL && mnemonic[2] != '\0' && mnemonic[3] == ')')
    memmove (mnemonic, mnemonic + 4, strlen (mnemonic + 4) + 1);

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
        add_keys (group, title, keys);

      while (g_menu_link_iter_next (links))
        {
          g_autoptr (GMenuModel) part = g_menu_link_iter_get_value (links);

          add_items (group, application, part);
        }
    }
}

static void
add_table (GtkBox *column, const char *title, const Shortcut *table)
{
  g_autoptr (GtkBox) group = new_group ();

  for (const Shortcut *shortcut = table; shortcut->title != NULL; shortcut++)
    if (shortcut->keys != NULL)
      add_keys (group, _ (shortcut->title), shortcut->keys);
    else
      add_gesture (group, _ (shortcut->title), _ (shortcut->gesture));

  add_group (column, title, group);
}

LwShortcutsDialog *
lw_shortcuts_dialog_new (GtkWindow *parent, GMenuModel *menu_bar)
{
  LwShortcutsDialog *self = g_object_new (LW_TYPE_SHORTCUTS_DIALOG, "transient-for", parent, NULL);
  GtkBox *last;

  for (int i = 0; i < N_MENU_COLUMNS; i++)
    add_column (self);

  for (int i = 0; i < g_menu_model_get_n_items (menu_bar); i++)
    {
      g_autoptr (GMenuModel) menu = g_menu_model_get_item_link (menu_bar, i, G_MENU_LINK_SUBMENU);
      g_autoptr (GtkBox) group = new_group ();
      g_autofree char *title = dup_title (menu_bar, i);

      add_items (group, gtk_window_get_application (parent), menu);
      add_group (get_shortest_column (self), title, group);
    }

  last = add_column (self);
  add_table (last, _ ("In the Timeline"), timeline_keys);
  add_table (last, _ ("With the Pointer"), gestures);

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
}
