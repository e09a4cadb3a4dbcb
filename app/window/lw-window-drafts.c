/* The bars that offer drafts. They are no dialog, so they hold up neither a user nor a script. */

#include "dialogs/lw-choosers.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

/* More bars than this have to be scrolled. */
#define MAX_IN_VIEW 2

static GtkWidget *
new_button (const char *label, const char *action, const char *id)
{
  GtkWidget *button = gtk_button_new_with_label (label);

  if (id != NULL)
    gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);

  return button;
}

/* Returns the box for its buttons. */
static GtkBox *
add_bar (LwWindow *self, const char *text)
{
  GtkWidget *bar = gtk_info_bar_new ();
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-start", 6, NULL);

  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                     "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_info_bar_add_child (GTK_INFO_BAR (bar), GTK_WIDGET (row));
  gtk_box_append (self->draft_list, bar);

  return row;
}

static void
offer (LwWindow *self, const LwDraft *draft)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (draft->time);
  g_autofree char *when = g_date_time_format (time, _ ("%-d %B at %R"));
  g_autofree char *text =
    g_strdup_printf (_ ("Unsaved changes to “%s” were kept on %s"), draft->name, when);
  GtkBox *row = add_bar (self, text);

  gtk_box_append (row, new_button (_ ("Recover"), "win.recover-draft", draft->id));
  gtk_box_append (row, new_button (_ ("Discard"), "win.discard-draft", draft->id));
  gtk_box_append (row, new_button (_ ("Later"), "win.postpone-draft", draft->id));
}

static void
offer_all (LwWindow *self, guint count)
{
  g_autofree char *text =
    g_strdup_printf (P_ ("There is %u draft", "There are %u drafts", count), count);
  GtkBox *row = add_bar (self, text);

  gtk_box_append (row, new_button (_ ("Discard All…"), "win.ask-discard-drafts", NULL));
  gtk_box_append (row, new_button (_ ("All Later"), "win.postpone-drafts", NULL));
}

static GPtrArray *
claim_offered (LwWindow *self)
{
  GPtrArray *drafts = lw_draft_claim_all ();

  for (guint i = drafts->len; i-- > 0;)
    if (g_hash_table_contains (self->postponed_drafts, ((const LwDraft *) drafts->pdata[i])->id))
      g_ptr_array_remove_index (drafts, i);

  return drafts;
}

static void
update_bars (LwWindow *self)
{
  g_autoptr (GPtrArray) drafts = claim_offered (self);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->draft_list))) != NULL)
    gtk_box_remove (self->draft_list, child);

  if (drafts->len > MAX_IN_VIEW)
    offer_all (self, drafts->len);
  for (guint i = 0; i < drafts->len; i++)
    offer (self, drafts->pdata[i]);
  gtk_widget_set_visible (self->drafts, drafts->len > 0);
}

static LwDraft *
claim (LwWindow *self, const char *id)
{
  LwDraft *draft = lw_draft_claim (id);

  if (draft == NULL)
    _lw_window_toast (self, _ ("That draft is gone, or is open in another window"), FALSE);

  return draft;
}

static void
recover (LwWindow *self, const char *const *id)
{
  LwDraft *draft = claim (self, *id);

  if (draft != NULL)
    lw_session_recover (self->session, draft);
  update_bars (self);
}

static void
activate_recover (GSimpleAction *action, GVariant *id, gpointer data)
{
  _lw_window_guard (data, recover, (const char *[]){ g_variant_get_string (id, NULL), NULL });
}

static void
activate_discard (GSimpleAction *action, GVariant *id, gpointer data)
{
  LwDraft *draft = claim (data, g_variant_get_string (id, NULL));

  if (draft != NULL)
    lw_draft_remove (draft);
  update_bars (data);
}

static void
activate_postpone (GSimpleAction *action, GVariant *id, gpointer data)
{
  g_hash_table_add (LW_WINDOW (data)->postponed_drafts, g_variant_dup_string (id, NULL));
  update_bars (data);
}

static void
discard_all (LwWindow *self)
{
  g_autoptr (GPtrArray) drafts = claim_offered (self);

  while (drafts->len > 0)
    lw_draft_remove (g_ptr_array_steal_index_fast (drafts, 0));
  update_bars (self);
}

static void
activate_discard_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  discard_all (data);
}

static void
activate_ask_discard_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (
    data, _ ("Discard All Drafts?"), _ ("The unsaved changes in them will be lost for good.")));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard All"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (dialog, "response::discard", G_CALLBACK (discard_all), data,
                           G_CONNECT_SWAPPED);
  gtk_window_set_destroy_with_parent (GTK_WINDOW (dialog), TRUE);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
activate_postpone_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  g_autoptr (GPtrArray) drafts = claim_offered (self);

  for (guint i = 0; i < drafts->len; i++)
    g_hash_table_add (self->postponed_drafts, g_strdup (((const LwDraft *) drafts->pdata[i])->id));
  update_bars (self);
}

static void
on_draft_failed (LwWindow *self, const char *cause)
{
  g_autofree char *text =
    g_strdup_printf (_ ("%s. Until you save, a crash would lose your changes"), cause);

  lw_show_error (GTK_WIDGET (self), _ ("Could Not Keep a Draft"), text);
}

void
_lw_window_init_drafts (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "recover-draft", activate_recover, "s" },
    { "discard-draft", activate_discard, "s" },
    { "postpone-draft", activate_postpone, "s" },
    { "discard-drafts", activate_discard_all },
    { "ask-discard-drafts", activate_ask_discard_all },
    { "postpone-drafts", activate_postpone_all },
  };

  self->postponed_drafts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);

  g_signal_connect_object (self->session, "draft-failed", G_CALLBACK (on_draft_failed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->session, "draft-left", G_CALLBACK (update_bars), self,
                           G_CONNECT_SWAPPED);

  /* A draft that could not be opened is offered again. */
  g_signal_connect_object (self->session, "failed", G_CALLBACK (update_bars), self,
                           G_CONNECT_SWAPPED);
  update_bars (self);
}
