#include "lines/lw-columns-dialog.h"

#include "dialogs/lw-choosers.h"
#include "formats/lw-sheet.h"
#include "lw-accessible.h"
#include "model/lw-i18n.h"

#define N_PREVIEW_ROWS 6
#define MAX_HEADING_CHARS 16

/* The grid's rows of titles and of lists, above the preview. */
#define N_HEAD_ROWS 2

struct _LwColumnsDialog
{
  AdwWindow parent_instance;

  GtkLabel *cause;
  GtkGrid *grid;
  GtkLabel *summary;

  LwWorkspace *workspace;
  LwSheet *sheet;
  gboolean is_open; /* as the episode's */
  GtkDropDown *lists[LW_N_COLUMNS];
};

G_DEFINE_FINAL_TYPE (LwColumnsDialog, lw_columns_dialog, ADW_TYPE_WINDOW)

static const char *const titles[LW_N_COLUMNS] = {
  [LW_COLUMN_ID] = N_ ("Id"),
  [LW_COLUMN_SOUND] = N_ ("Sound"),
  [LW_COLUMN_TEXT] = N_ ("Text"),
  [LW_COLUMN_SPEAKER] = N_ ("Speaker"),
  [LW_COLUMN_LANGUAGE] = N_ ("Language"),
  [LW_COLUMN_EXPRESSION] = N_ ("Expression"),
};

/* The index among the sheet's headings, or -1. */
static int
get_choice (LwColumnsDialog *self, LwColumn column)
{
  return (int) gtk_drop_down_get_selected (self->lists[column]) - 1;
}

static int
count_preview_rows (LwColumnsDialog *self)
{
  return (int) MIN (self->sheet->rows->len, N_PREVIEW_ROWS);
}

static void
update (LwColumnsDialog *self)
{
  guint n_rows = self->sheet->rows->len;
  gboolean is_enough =
    get_choice (self, LW_COLUMN_ID) >= 0 || get_choice (self, LW_COLUMN_SOUND) >= 0;
  g_autofree char *count = g_strdup_printf (P_ ("%u row", "%u rows", n_rows), n_rows);

  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    for (int row = 0; row < count_preview_rows (self); row++)
      {
        char **cells = self->sheet->rows->pdata[row];
        int choice = get_choice (self, column);

        gtk_label_set_text (
          GTK_LABEL (gtk_grid_get_child_at (self->grid, (int) column, N_HEAD_ROWS + row)),
          choice >= 0 ? cells[choice] : "");
      }

  gtk_label_set_text (self->summary,
                      is_enough ? count : _ ("Choose the column of the ids or of the sounds"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.read", is_enough);
}

static void
add_column (LwColumnsDialog *self, LwColumn column, GListModel *headings)
{
  GtkWidget *list = gtk_drop_down_new (g_object_ref (headings), NULL);
  GtkWidget *title =
    g_object_new (GTK_TYPE_LABEL, "label", _ (titles[column]), "xalign", 0.0, NULL);

  self->lists[column] = GTK_DROP_DOWN (list);
  gtk_drop_down_set_selected (self->lists[column], self->sheet->columns[column] + 1);
  g_signal_connect_object (list, "notify::selected", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  gtk_widget_set_name (list, lw_column_ids[column]);
  gtk_widget_set_hexpand (list, column == LW_COLUMN_TEXT);
  lw_control_set_name (list, _ (titles[column]));
  gtk_widget_add_css_class (title, "heading");

  gtk_grid_attach (self->grid, title, (int) column, 0, 1, 1);
  gtk_grid_attach (self->grid, list, (int) column, 1, 1, 1);
  for (int row = 0; row < count_preview_rows (self); row++)
    gtk_grid_attach (self->grid,
                     g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "single-line-mode", TRUE,
                                   "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 12,
                                   "max-width-chars", 12, NULL),
                     (int) column, N_HEAD_ROWS + row, 1, 1);
}

static GListModel *
list_headings (const LwSheet *sheet)
{
  GtkStringList *list = gtk_string_list_new ((const char *[]){ _ ("None"), NULL });

  for (char **heading = sheet->headings; *heading != NULL; heading++)
    {
      glong length = g_utf8_strlen (*heading, -1);
      g_autofree char *start = g_utf8_substring (*heading, 0, MIN (length, MAX_HEADING_CHARS));

      gtk_string_list_take (list, g_strconcat (start, length > MAX_HEADING_CHARS ? "…" : "", NULL));
    }

  return G_LIST_MODEL (list);
}

static void
read_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LwColumnsDialog *self = LW_COLUMNS_DIALOG (widget);
  const char *columns[LW_N_COLUMNS];

  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    columns[column] =
      get_choice (self, column) >= 0 ? self->sheet->headings[get_choice (self, column)] : "";

  if (self->is_open)
    lw_workspace_reread_sheet (self->workspace, columns);
  else
    lw_workspace_open_sheet (self->workspace, self->sheet->path, columns);
  gtk_window_close (GTK_WINDOW (self));
}

static void
lw_columns_dialog_finalize (GObject *object)
{
  LwColumnsDialog *self = LW_COLUMNS_DIALOG (object);

  g_object_unref (self->workspace);
  lw_sheet_free (self->sheet);

  G_OBJECT_CLASS (lw_columns_dialog_parent_class)->finalize (object);
}

static void
lw_columns_dialog_class_init (LwColumnsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_columns_dialog_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-columns-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, LwColumnsDialog, cause);
  gtk_widget_class_bind_template_child (widget_class, LwColumnsDialog, grid);
  gtk_widget_class_bind_template_child (widget_class, LwColumnsDialog, summary);
  gtk_widget_class_install_action (widget_class, "dialog.read", NULL, read_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
lw_columns_dialog_init (LwColumnsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Takes @sheet, or else shows @error. */
static LwColumnsDialog *
present (GtkWindow *parent, LwWorkspace *workspace, LwSheet *sheet, const GError *error)
{
  g_autoptr (GListModel) headings = NULL;
  g_autofree char *name = NULL;
  g_autofree char *title = NULL;
  LwColumnsDialog *self;

  if (sheet == NULL)
    {
      lw_show_error (GTK_WIDGET (parent), _ ("Could Not Open the File"), error->message);
      return NULL;
    }

  name = g_filename_display_basename (sheet->path);
  title = g_strdup_printf (_ ("Columns of %s"), name);
  self = g_object_new (LW_TYPE_COLUMNS_DIALOG, "transient-for", parent, "title", title, NULL);
  self->workspace = g_object_ref (workspace);
  self->sheet = sheet;

  headings = list_headings (sheet);
  for (LwColumn column = 0; column < LW_N_COLUMNS; column++)
    add_column (self, column, headings);
  update (self);
  gtk_window_present (GTK_WINDOW (self));

  return self;
}

void
lw_columns_dialog_show_for_sheet (GtkWindow *parent,
                                  const char *path,
                                  const char *cause,
                                  LwWorkspace *workspace)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *sentence = lw_dup_sentence (cause);
  LwSheet *sheet = lw_sheet_open (path, NULL, NULL, &error);
  LwColumnsDialog *self = present (parent, workspace, sheet, error);

  if (self != NULL)
    g_object_set (self->cause, "label", sentence, "visible", TRUE, NULL);
}

void
lw_columns_dialog_show_for_episode (GtkWindow *parent, LwWorkspace *workspace)
{
  const LwEpisode *episode = lw_open_episode_get_episode (lw_workspace_get_episode (workspace));
  g_autoptr (GError) error = NULL;
  LwSheet *sheet =
    lw_sheet_open (episode->sheet, (const char *const *) episode->columns, episode->encoding, NULL);
  LwColumnsDialog *self;

  /* Its headings may have been changed, which is a reason to be here. */
  if (sheet == NULL)
    sheet = lw_sheet_open (episode->sheet, NULL, episode->encoding, &error);

  self = present (parent, workspace, sheet, error);
  if (self == NULL)
    return;

  self->is_open = TRUE;
  g_signal_connect_object (workspace, "notify::episode", G_CALLBACK (gtk_window_destroy), self,
                           G_CONNECT_SWAPPED);
}
