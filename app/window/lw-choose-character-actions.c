/* Choosing or building a 3D character, which waits for a clip if none is open. */

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-makehuman-dialog.h"
#include "face/lw-character-file.h"
#include "model/lw-i18n.h"
#include "window/lw-window-actions.h"

#define MAX_NOTES_SHOWN 8

static void
use_character (GtkWidget *window, const char *const *paths)
{
  LwClipPage *page = lw_window_get_page (LW_WINDOW (window));

  if (page != NULL)
    lw_clip_page_show_settings (page, "character");
  lw_workspace_use_character (lw_window_get_workspace (LW_WINDOW (window)), paths[0]);
}

static void
activate_choose (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  lw_choose_file_of_kind (data, _ ("Choose a Character"), lw_window_get_nearby_file (data),
                          _ ("FBX, glTF and VRM Models"), lw_character_suffixes, use_character);
}

static void
activate_set (GSimpleAction *action, GVariant *path, gpointer data)
{
  use_character (data, (const char *[]){ g_variant_get_string (path, NULL), NULL });
}

static void
show_notes (LwWindow *window, const LwNotes *notes)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_shown = MIN (notes->len, MAX_NOTES_SHOWN);
  guint n_more = notes->len - n_shown;

  for (guint i = 0; i < n_shown; i++)
    {
      g_autofree char *sentence = lw_dup_sentence (lw_notes_get (notes, i)->text);

      g_string_append_printf (text, "%s%s", i > 0 ? "\n\n" : "", sentence);
    }
  if (n_more > 0)
    g_string_append_printf (text, P_ ("\n\nAnd %u more note.", "\n\nAnd %u more notes.", n_more),
                            n_more);

  lw_show_error (GTK_WIDGET (window), _ ("Character Saved, With Notes"), text->str);
}

static void
on_saved (LwWindow *window, const char *path, const LwNotes *notes)
{
  /* An action's string is UTF-8, which a path need not be. */
  if (g_utf8_validate (path, -1, NULL))
    g_action_group_activate_action (G_ACTION_GROUP (window), "set-character",
                                    g_variant_new_string (path));
  else
    lw_window_toast (
      window, _ ("The character was saved, but cannot be shown: its path is not UTF-8"), FALSE);

  if (notes->len > 0)
    show_notes (window, notes);
}

static void
activate_build (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwMakehumanDialog *dialog = lw_makehuman_dialog_new (data, lw_window_get_nearby_file (data));

  g_signal_connect_object (dialog, "saved", G_CALLBACK (on_saved), data, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
lw_window_add_character_actions (LwWindow *window)
{
  static const GActionEntry entries[] = {
    { "choose-character", activate_choose },
    { "set-character", activate_set, "s" },
    { "build-character", activate_build },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
