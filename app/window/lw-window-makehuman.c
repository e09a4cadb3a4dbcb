#include "window/lw-window-makehuman.h"

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-makehuman-dialog.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

#define MAX_NOTES_SHOWN 8

static void
show_notes (LwWindow *self, const LwNotes *notes)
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

  lw_show_error (GTK_WIDGET (self), _ ("Character Saved, With Notes"), text->str);
}

static void
on_saved (LwWindow *self, const char *path, const LwNotes *notes)
{
  /* An action's string is UTF-8, which a path need not be. */
  if (g_utf8_validate (path, -1, NULL))
    g_action_group_activate_action (G_ACTION_GROUP (self), "set-character",
                                    g_variant_new_string (path));
  else
    _lw_window_toast (
      self, _ ("The character was saved, but cannot be shown: its path is not UTF-8"), FALSE);

  if (notes->len > 0)
    show_notes (self, notes);
}

static void
activate_build (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwMakehumanDialog *dialog = lw_makehuman_dialog_new (data, _lw_window_get_nearby_file (data));

  g_signal_connect_object (dialog, "saved", G_CALLBACK (on_saved), data, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
lw_window_add_makehuman_action (LwWindow *self)
{
  static const GActionEntry entries[] = { { "build-character", activate_build } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
}
