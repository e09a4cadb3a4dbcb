/* Moving cues to another voice. */

#include "dialogs/lw-choosers.h"
#include "dialogs/lw-new-voice.h"
#include "dialogs/lw-question.h"
#include "edit/lw-cue-edit.h"
#include "edit/lw-follow-words.h"
#include "edit/lw-move-to-voice.h"
#include "edit/lw-voice-edit.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"

static LwCueSelection *
get_selection (LwClipPage *page)
{
  return lw_timeline_get_cue_selection (lw_clip_page_get_timeline (page));
}

static gboolean
has_cues (LwClipPage *page, const LwPageAction *action)
{
  return lw_cue_selection_get_voice (get_selection (page)) != NULL
         && lw_cue_selection_get_ranges (get_selection (page))->len > 0;
}

/* @document with the selected cues as they are shown, since those are what the user moves. */
static LwDocument *
fix_selection (LwCueSelection *selection, const LwDocument *document)
{
  guint index = lw_cue_selection_get_index (selection);
  const LwHeldVoice *held = lw_cue_selection_get_held (selection, index);
  g_autoptr (LwVoice) locked =
    lw_voice_set_locked (held->shown, lw_cue_selection_get_ranges (selection), TRUE);
  g_autoptr (LwVoice) merged = lw_held_voice_merge (held, locked);

  return lw_document_with_voice (document, index,
                                 lw_timing_is_on (&held->timing) ? merged : held->source);
}

/* @document is the page's, or that with a voice added. */
static void
move_to_index (LwClipPage *page, const LwDocument *document, guint index)
{
  LwCueSelection *selection = get_selection (page);
  const LwRanges *ranges = lw_cue_selection_get_ranges (selection);
  LwRange extent = lw_ranges_get_extent (ranges);
  g_autoptr (LwDocument) fixed = fix_selection (selection, document);
  g_autoptr (LwDocument) moved = NULL;
  g_autoptr (GError) error = NULL;

  if (index == lw_cue_selection_get_index (selection))
    return;

  moved = lw_document_move_to_voice (fixed, lw_cue_selection_get_index (selection), ranges, index,
                                     &error);
  if (moved == NULL)
    {
      lw_show_error (GTK_WIDGET (page), _ ("Could Not Move the Cues"), error->message);
      return;
    }

  lw_clip_edit (lw_clip_page_get_clip (page), moved, _ ("Move to Voice"), NULL);
  lw_cue_selection_select (selection, index, extent, LW_SELECT_ONLY);
}

/* A name that no voice has makes a new one. */
static void
move_to_name (LwClipPage *page, const char *name)
{
  const LwDocument *document = lw_clip_page_get_document (page);
  const LwVoice *source = lw_cue_selection_get_voice (get_selection (page));
  int index = lw_document_find_speaker (document, name);
  g_autoptr (LwDocument) added = NULL;

  if (index >= 0)
    {
      move_to_index (page, document, index);
      return;
    }

  added = lw_document_with_voice_like (document, name, source, lw_voice_get_duration (source));
  move_to_index (page, added, document->voices->len);
}

static void
activate_move (LwClipPage *page, const LwPageAction *action, GVariant *name)
{
  if (*g_variant_get_string (name, NULL) != '\0')
    move_to_name (page, g_variant_get_string (name, NULL));
}

/* The question's list has the other voices, and then a new one, which the entry names. */
typedef struct
{
  LwClipPage *page;
  LwDocument *document;
  AdwMessageDialog *dialog;
  AdwComboRow *list;
  GtkEditable *entry;
} Question;

static void
question_free (gpointer data)
{
  lw_document_unref (((Question *) data)->document);
  g_free (data);
}

static gboolean
wants_new_voice (const Question *self)
{
  return adw_combo_row_get_selected (self->list) + 1 == self->document->voices->len;
}

static void
update (Question *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));

  gtk_widget_set_visible (gtk_widget_get_ancestor (GTK_WIDGET (self->entry), GTK_TYPE_LIST_BOX_ROW),
                          wants_new_voice (self));
  adw_message_dialog_set_response_enabled (self->dialog, "accept",
                                           !wants_new_voice (self) || *name != '\0');
}

static void
on_accepted (Question *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));
  guint position = adw_combo_row_get_selected (self->list);

  /* The dialog is modal, but scripts and files still reach the window. */
  if (lw_clip_page_get_document (self->page)->voices->len != self->document->voices->len
      || !has_cues (self->page, NULL))
    return;

  if (wants_new_voice (self))
    move_to_name (self->page, name);
  else
    move_to_index (self->page, lw_clip_page_get_document (self->page),
                   position
                     + (position >= lw_cue_selection_get_index (get_selection (self->page))));
}

static GtkWidget *
make_rows (Question *self)
{
  const GPtrArray *voices = self->document->voices;
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  g_autofree char *name = lw_new_voice_dup_name (self->document);
  GtkWidget *rows = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "width-request", 320, NULL);
  GtkWidget *name_row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("Name"), NULL);

  for (guint i = 0; i < voices->len; i++)
    if (i != lw_cue_selection_get_index (get_selection (self->page)))
      gtk_string_list_append (
        names, lw_span_excerpt (lw_span (((const LwVoice *) voices->pdata[i])->name)).text);
  gtk_string_list_append (names, _ ("A new voice"));

  self->list = g_object_new (ADW_TYPE_COMBO_ROW, "title", _ ("Voice"), "model", names, "visible",
                             voices->len > 1, NULL);
  self->entry = g_object_new (GTK_TYPE_ENTRY, "text", name, "valign", GTK_ALIGN_CENTER, NULL);
  adw_action_row_add_suffix (ADW_ACTION_ROW (name_row), GTK_WIDGET (self->entry));
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (name_row), GTK_WIDGET (self->entry));

  gtk_list_box_append (GTK_LIST_BOX (rows), GTK_WIDGET (self->list));
  gtk_list_box_append (GTK_LIST_BOX (rows), name_row);
  gtk_widget_add_css_class (rows, "boxed-list");

  return rows;
}

static void
activate_ask (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  GtkWidget *dialog = adw_message_dialog_new (lw_clip_page_get_window (page), _ ("Move to Voice"),
                                              _ ("The selected cues take their words along."));
  Question *self = g_new (Question, 1);

  *self = (Question){ page, lw_document_ref (lw_clip_page_get_document (page)),
                      ADW_MESSAGE_DIALOG (dialog) };
  g_object_set_data_full (G_OBJECT (dialog), "lw-question", self, question_free);
  lw_question_lay_out (self->dialog, make_rows (self), _ ("_Move"));
  update (self);

  g_signal_connect_swapped (self->list, "notify::selected-item", G_CALLBACK (update), self);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (dialog, "response::accept", G_CALLBACK (on_accepted), self);
  g_signal_connect_object (page, "unrealize", G_CALLBACK (gtk_window_destroy), dialog,
                           G_CONNECT_SWAPPED);

  lw_player_pause (lw_clip_page_get_player (page));
  gtk_window_present (GTK_WINDOW (dialog));
  if (wants_new_voice (self))
    gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

const LwPageAction lw_voice_actions[] = {
  { "move-to-voice", activate_move, "s", has_cues },
  { "ask-move-to-voice", activate_ask, NULL, has_cues },
  { 0 },
};
