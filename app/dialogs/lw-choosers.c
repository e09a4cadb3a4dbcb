#include "dialogs/lw-choosers.h"

#include <adwaita.h>

#include "audio/lw-decode.h"
#include "episode/lw-episode-file.h"
#include "face/lw-character-file.h"
#include "model/lw-i18n.h"

#define CHOOSER_KEY "lw-chooser"

char **
lw_files_dup_paths (GListModel *files)
{
  guint n_files = g_list_model_get_n_items (files);
  char **paths = g_new0 (char *, n_files + 1);

  for (guint i = 0; i < n_files; i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      paths[i] = g_file_peek_path (file) != NULL ? g_file_get_path (file) : g_file_get_uri (file);
    }

  return paths;
}

static void
on_response (GtkFileChooser *chooser, int response, GtkWidget *owner)
{
  g_autoptr (GListModel) files =
    response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_files (chooser) : NULL;
  g_auto (GStrv) paths = files != NULL ? lw_files_dup_paths (files) : NULL;
  const LwChosenFunc *func = g_object_get_data (G_OBJECT (chooser), "func");

  if (paths != NULL && paths[0] != NULL)
    (*func) (owner, (const char *const *) paths);
}

static void
close_chooser (gpointer chooser)
{
  gtk_native_dialog_destroy (chooser);
  g_object_unref (chooser);
}

/* A native dialog is not a widget, so its owner keeps it until the next one or its own end. */
static GtkFileChooser *
new_chooser (GtkWidget *owner,
             const char *title,
             GtkFileChooserAction action,
             const char *near,
             LwChosenFunc func)
{
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (
    title, GTK_WINDOW (gtk_widget_get_root (owner)), action, NULL, NULL);

  if (near != NULL)
    {
      g_autoptr (GFile) file = g_file_new_for_path (near);
      g_autoptr (GFile) folder = g_file_get_parent (file);

      gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
    }

  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  g_object_set_data_full (G_OBJECT (chooser), "func", g_memdup2 (&func, sizeof func), g_free);
  g_object_set_data_full (G_OBJECT (owner), CHOOSER_KEY, chooser, close_chooser);
  g_signal_connect_object (chooser, "response", G_CALLBACK (on_response), owner, 0);

  return GTK_FILE_CHOOSER (chooser);
}

static void
add_suffixes (GtkFileFilter *filter, const char *const *suffixes)
{
  for (const char *const *suffix = suffixes; *suffix != NULL; suffix++)
    gtk_file_filter_add_suffix (filter, *suffix + 1);
}

/* By type too, which finds a sound with another suffix or none. */
static void
add_sounds (GtkFileFilter *filter)
{
  add_suffixes (filter, lw_sound_suffixes);
  gtk_file_filter_add_mime_type (filter, "audio/*");
  gtk_file_filter_add_mime_type (filter, "video/*");
}

static void
show_filtered (GtkFileChooser *chooser, const char *kind, GtkFileFilter *known)
{
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

  gtk_file_filter_set_name (known, kind);
  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");

  gtk_file_chooser_add_filter (chooser, known);
  gtk_file_chooser_add_filter (chooser, all);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
lw_choose_inputs (GtkWidget *owner, const char *title, const char *near, LwChosenFunc func)
{
  GtkFileChooser *chooser = new_chooser (owner, title, GTK_FILE_CHOOSER_ACTION_OPEN, near, func);
  g_autoptr (GtkFileFilter) known = gtk_file_filter_new ();

  add_suffixes (known, (const char *[]){ ".txt", ".csv", ".tsv", LW_EPISODE_SUFFIX, NULL });
  add_suffixes (known, lw_character_suffixes);
  add_sounds (known);
  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    if ((*format)->read != NULL)
      add_suffixes (known, (*format)->suffixes);

  gtk_file_chooser_set_select_multiple (chooser, TRUE);
  show_filtered (chooser, _ ("Projects, Sheets, Cues, Captures, Sounds and Characters"), known);
}

void
lw_choose_file_of_kind (GtkWidget *owner,
                        const char *title,
                        const char *near,
                        const char *kind,
                        const char *const *suffixes,
                        LwChosenFunc func)
{
  g_autoptr (GtkFileFilter) known = gtk_file_filter_new ();

  add_suffixes (known, suffixes);
  show_filtered (new_chooser (owner, title, GTK_FILE_CHOOSER_ACTION_OPEN, near, func), kind, known);
}

void
lw_choose_sound (GtkWidget *owner, const char *title, const char *near, LwChosenFunc func)
{
  g_autoptr (GtkFileFilter) known = gtk_file_filter_new ();

  add_sounds (known);
  show_filtered (new_chooser (owner, title, GTK_FILE_CHOOSER_ACTION_OPEN, near, func), _ ("Sounds"),
                 known);
}

void
lw_choose_file (GtkWidget *owner, const char *title, LwChosenFunc func)
{
  gtk_native_dialog_show (
    GTK_NATIVE_DIALOG (new_chooser (owner, title, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, func)));
}

void
lw_choose_folder (GtkWidget *owner, const char *title, const char *near, LwChosenFunc func)
{
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (
    new_chooser (owner, title, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, near, func)));
}

void
lw_choose_output (
  GtkWidget *owner, const char *title, const char *near, const char *name, LwChosenFunc func)
{
  GtkFileChooser *chooser = new_chooser (owner, title, GTK_FILE_CHOOSER_ACTION_SAVE, near, func);

  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

char *
lw_dup_sentence (const char *text)
{
  gboolean is_name = text[strcspn (text, " ./")] == '.' || text[strcspn (text, " ./")] == '/';
  /* Translators: the mark that ends a sentence. */
  const char *stop = C_ ("full stop", ".");
  GString *sentence = g_string_new (NULL);

  if (*text != '\0')
    {
      g_string_append_unichar (sentence, is_name ? g_utf8_get_char (text)
                                                 : g_unichar_totitle (g_utf8_get_char (text)));
      g_string_append (sentence, g_utf8_next_char (text));
      if (!g_str_has_suffix (text, ".") && !g_str_has_suffix (text, stop))
        g_string_append (sentence, stop);
    }

  return g_string_free (sentence, FALSE);
}

void
lw_show_error (GtkWidget *owner, const char *title, const char *cause)
{
  g_autofree char *valid = g_utf8_make_valid (cause, -1);
  g_autofree char *body = lw_dup_sentence (valid);
  GtkWidget *dialog =
    adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (owner)), title, body);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));
}
