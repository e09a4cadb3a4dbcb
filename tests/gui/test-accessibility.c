/* Every control has a name and is in the keyboard's reach, in the window and in each dialog. */

#include "dialogs/lw-batch-dialog.h"
#include "dialogs/lw-export-dialog.h"
#include "dialogs/lw-mapping-dialog.h"
#include "dialogs/lw-preferences-dialog.h"
#include "dialogs/lw-speech-dialog.h"
#include "inspector/lw-groups.h"
#include "lines/lw-columns-dialog.h"
#include "lines/lw-targets-dialog.h"
#include "lw-accessible.h"
#include "lw-studio.h"

/* More presses than any window has stops. */
#define MAX_TABS 2000

static gboolean
is_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_MENU_BUTTON (widget)
         || GTK_IS_DROP_DOWN (widget) || GTK_IS_SWITCH (widget) || GTK_IS_SCALE (widget)
         || GTK_IS_EDITABLE (widget) || GTK_IS_TEXT_VIEW (widget) || ADW_IS_COMBO_ROW (widget)
         || (g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Lw")
             && gtk_widget_get_focusable (widget));
}

/* The controls on show. Their own parts, and the window's buttons, are GTK's affair. */
static void
collect_controls (GtkWidget *widget, GPtrArray *controls)
{
  if (!gtk_widget_get_mapped (widget) || GTK_IS_WINDOW_CONTROLS (widget))
    return;

  if (is_control (widget))
    {
      g_ptr_array_add (controls, widget);
      if (!g_str_has_prefix (G_OBJECT_TYPE_NAME (widget), "Lw"))
        return;
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    collect_controls (child, controls);
}

static void
complain (GtkWidget *widget, const char *fault)
{
  g_autoptr (GString) path = g_string_new (NULL);

  for (; widget != NULL; widget = gtk_widget_get_parent (widget))
    g_string_append_printf (path, " < %s", gtk_widget_get_name (widget));

  g_test_message ("%s:%s", fault, path->str + strlen (" <"));
  g_test_fail ();
}

static gboolean
is_icon_button (GtkWidget *control)
{
  return (GTK_IS_BUTTON (control) || GTK_IS_MENU_BUTTON (control))
         && lw_find_type (control, GTK_TYPE_LABEL) == NULL;
}

/* GTK has a button labelled by its icon, which says nothing. */
static gboolean
has_name (GtkWidget *control)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE (lw_control_get_focus_part (control));

  return gtk_test_accessible_has_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL)
         || (!is_icon_button (control)
             && gtk_test_accessible_has_relation (accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY));
}

/* The widgets that Tab stops at, or within, on its way round @window. */
static GHashTable *
tab_around (GtkWidget *window)
{
  GHashTable *reached = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) stops = g_hash_table_new (NULL, NULL);

  gtk_root_set_focus (GTK_ROOT (window), NULL);
  for (int i = 0; i < MAX_TABS; i++)
    {
      GtkWidget *focus;

      g_signal_emit_by_name (window, "move-focus", GTK_DIR_TAB_FORWARD);
      focus = gtk_root_get_focus (GTK_ROOT (window));
      if (!g_hash_table_add (stops, focus))
        break;

      for (; focus != NULL; focus = gtk_widget_get_parent (focus))
        g_hash_table_add (reached, focus);
    }

  return reached;
}

static void
check_window (gpointer window)
{
  g_autoptr (GPtrArray) controls = g_ptr_array_new ();
  g_autoptr (GHashTable) reached = NULL;

  lw_user_await_frame (window);
  collect_controls (window, controls);
  g_assert_cmpuint (controls->len, >, 0);
  reached = tab_around (window);

  for (guint i = 0; i < controls->len; i++)
    {
      GtkWidget *control = controls->pdata[i];

      if (!has_name (control))
        complain (control, "no accessible name");
      if (is_icon_button (control) && !gtk_widget_get_has_tooltip (control))
        complain (control, "an icon with no tooltip");
      if (gtk_widget_is_sensitive (control) && !g_hash_table_contains (reached, control))
        complain (control, "out of Tab’s reach");
    }
}

static void
check_dialog (LwStudio *studio, const char *action, const char *target, GType type)
{
  GtkWidget *dialog;

  gtk_widget_activate_action_variant (GTK_WIDGET (studio->window), action,
                                      target != NULL ? g_variant_new_string (target) : NULL);
  dialog = lw_find_window_soon (type);
  check_window (dialog);
  gtk_window_destroy (GTK_WINDOW (dialog));
}

/* The unknown shape brings out a note, and the list in which to map it. */
static void
open_cues (LwStudio *studio)
{
  lw_studio_open (
    studio, lw_studio_write (studio, "cues.tsv", "0\tX\n0.25\tD\n0.5\tgrin\n1\tA\n1.25\tX\n"));
}

static void
check_pages (LwStudio *studio)
{
  for (const LwGroup *group = lw_groups; group->id != NULL; group++)
    {
      lw_inspector_show_page (studio->inspector, group->id);

      /* By now every group of this tab is unfolded. */
      if (group[1].id == NULL || group[1].tab != group->tab)
        check_window (studio->window);
    }
}

static void
test_window (LwStudio *studio, gconstpointer data)
{
  check_window (studio->window);
  open_cues (studio);
  check_pages (studio);

  lw_window_open_demo (studio->window);
  lw_studio_settle (studio);
  check_pages (studio);

  /* Now there are recent files to list. */
  lw_workspace_close_all (studio->workspace);
  check_window (studio->window);
}

static void
test_dialogs (LwStudio *studio, gconstpointer data)
{
  lw_window_open_demo (studio->window);
  lw_studio_settle (studio);

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    if (lw_format_exports (*format))
      check_dialog (studio, "win.export", (*format)->id, LW_TYPE_EXPORT_DIALOG);

  check_dialog (studio, "win.batch", NULL, LW_TYPE_BATCH_DIALOG);
  check_dialog (studio, "win.make-cues", NULL, LW_TYPE_SPEECH_DIALOG);
  check_dialog (studio, "win.edit-mapping", NULL, LW_TYPE_MAPPING_DIALOG);
  check_dialog (studio, "app.preferences", NULL, LW_TYPE_PREFERENCES_DIALOG);
}

static void
test_episode (LwStudio *studio, gconstpointer data)
{
  lw_studio_write_ramp (studio, "a.wav");
  lw_studio_open (studio, lw_studio_write (studio, "ep.csv", "id,text\na,Ah\nmissing,Oh\n"));
  check_window (studio->window);
  check_dialog (studio, "win.edit-targets", NULL, LW_TYPE_TARGETS_DIALOG);
  check_dialog (studio, "win.choose-columns", NULL, LW_TYPE_COLUMNS_DIALOG);
}

static gunichar
get_mnemonic (const char *label)
{
  g_autofree char *markup = g_markup_escape_text (label, -1);
  gunichar mnemonic = 0;

  pango_parse_markup (markup, -1, '_', NULL, NULL, &mnemonic, NULL);

  return g_unichar_tolower (mnemonic);
}

/* @taken is the mnemonics so far of the menu that @model is, or is a section of. */
static void
check_mnemonics (GMenuModel *model, GString *taken)
{
  for (int i = 0; i < g_menu_model_get_n_items (model); i++)
    {
      g_autoptr (GMenuModel) section = g_menu_model_get_item_link (model, i, G_MENU_LINK_SECTION);
      g_autoptr (GMenuModel) submenu = g_menu_model_get_item_link (model, i, G_MENU_LINK_SUBMENU);
      g_autoptr (GString) within = g_string_new (NULL);
      g_autofree char *label = NULL;

      if (g_menu_model_get_item_attribute (model, i, G_MENU_ATTRIBUTE_LABEL, "s", &label)
          && get_mnemonic (label) != 0)
        {
          if (g_utf8_strchr (taken->str, -1, get_mnemonic (label)) != NULL)
            {
              g_test_message ("the mnemonic of “%s” is taken", label);
              g_test_fail ();
            }
          g_string_append_unichar (taken, get_mnemonic (label));
        }

      if (section != NULL)
        check_mnemonics (section, taken);
      if (submenu != NULL)
        check_mnemonics (submenu, within);
    }
}

static void
test_mnemonics (LwStudio *studio, gconstpointer data)
{
  g_autoptr (GString) taken = g_string_new (NULL);

  open_cues (studio);
  check_mnemonics (G_MENU_MODEL (lw_window_get_menu (studio->window, "menu_bar")), taken);
  g_assert_cmpuint (taken->len, >, 0);
}

int
main (int argc, char **argv)
{
  /* With no back end, GTK keeps no accessible properties. */
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_test_init (&argc, &argv, NULL);

  lw_studio_add_test ("/accessibility/window", test_window, NULL);
  lw_studio_add_test ("/accessibility/dialogs", test_dialogs, NULL);
  lw_studio_add_test ("/accessibility/episode", test_episode, NULL);
  lw_studio_add_test ("/accessibility/mnemonics", test_mnemonics, NULL);

  return lw_studio_run_tests ();
}
