/* The Cues menu. */

#include "dialogs/lw-new-voice.h"
#include "dialogs/lw-question.h"
#include "edit/lw-voice-edit.h"
#include "files/lw-memory.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"

#define NEW_VOICE_MEMORY LW_DIALOG_MEMORY ("add-voice")

static const LwOption name_options[] = {
  { "name", N_ ("Name"), NULL, LW_OPTION_TEXT, .placeholder = N_ ("Required") },
  { 0 },
};

static LwCueSelection *
get_selection (LwClipPage *page)
{
  return lw_timeline_get_cue_selection (lw_clip_page_get_timeline (page));
}

static LwSettings *
new_name_settings (const char *name)
{
  LwSettings *settings = lw_settings_new (name_options);

  lw_settings_set (settings, "name", name, NULL);
  return settings;
}

/* Takes @document. */
static void
edit (LwClipPage *page, LwDocument *document, const char *label)
{
  lw_clip_edit (lw_clip_page_get_clip (page), document, label, NULL);
  lw_document_unref (document);
}

static void
set_shape (LwClipPage *page, const char *name)
{
  const LwVoice *voice = lw_cue_selection_get_voice (get_selection (page));
  const char *shape;

  if (voice == NULL || *name == '\0')
    return;

  shape = g_ascii_strcasecmp (name, "rest") == 0 ? voice->rest
                                                 : lw_vocabulary_spell (voice->vocabulary, name);
  lw_cue_selection_set_shape (get_selection (page), shape != NULL ? shape : g_intern_string (name),
                              lw_player_is_playing (lw_clip_page_get_player (page)));
}

static void
activate_set_shape (LwClipPage *page, const LwPageAction *action, GVariant *name)
{
  set_shape (page, g_variant_get_string (name, NULL));
}

static void
activate_hold_shape (LwClipPage *page, const LwPageAction *action, GVariant *name)
{
  lw_cue_selection_hold_shape (get_selection (page),
                               g_intern_string (g_variant_get_string (name, NULL)));
}

static void
activate_rename_word (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  g_signal_emit_by_name (get_selection (page), "word-wanted");
}

static void
activate_restore_cue (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_cue_selection_restore (get_selection (page), lw_clip_page_get_playhead (page));
}

static void
on_shape_named (GtkWidget *owner, const LwSettings *answers)
{
  set_shape (LW_CLIP_PAGE (owner), lw_settings_get (answers, "name"));
}

static void
activate_ask_shape (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwCueSelection *selection = get_selection (page);
  const LwVoice *voice = lw_cue_selection_get_voice (selection);
  double start = lw_ranges_get (lw_cue_selection_get_ranges (selection), 0).start + LW_SAME_TIME;

  lw_player_pause (lw_clip_page_get_player (page));
  lw_ask (GTK_WIDGET (page), _ ("Change the Shape"), _ ("C_hange"),
          new_name_settings (start < lw_voice_get_duration (voice)
                               ? lw_voice_get_cue (voice, lw_voice_find_cue (voice, start))->shape
                               : voice->rest),
          on_shape_named);
}

static void
activate_split (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_cue_selection_split (get_selection (page));
}

static void
activate_merge (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  lw_cue_selection_merge (get_selection (page));
}

static void
activate_trim (LwClipPage *page, const LwPageAction *action, GVariant *side)
{
  lw_cue_selection_trim (get_selection (page), g_variant_get_int32 (side));
}

static void
activate_lock (LwClipPage *page, const LwPageAction *action, GVariant *is_locked)
{
  lw_cue_selection_set_locked (get_selection (page), g_variant_get_boolean (is_locked));
}

static void
on_voice_described (GtkWidget *owner, const LwSettings *answers)
{
  LwClipPage *page = LW_CLIP_PAGE (owner);

  lw_memory_store (NEW_VOICE_MEMORY, answers, (const char *[]){ "name", NULL }, NULL);
  edit (page,
        lw_new_voice_add (lw_clip_page_get_clip (page), lw_settings_get (answers, "name"), answers),
        _ ("Add Voice"));
  lw_cue_selection_select (get_selection (page), lw_clip_page_get_document (page)->voices->len - 1,
                           (LwRange){ 0 }, LW_SELECT_ONLY);
  lw_timeline_focus_lanes (lw_clip_page_get_timeline (page));
}

static void
activate_add_voice (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const LwDocument *document = lw_clip_page_get_document (page);
  const LwVoice *other = lw_cue_selection_get_voice (get_selection (page));
  g_autofree char *name = lw_new_voice_dup_name (document);
  LwSettings *settings = new_name_settings (name);

  lw_settings_declare (settings, lw_new_voice_options);
  lw_settings_set (settings, "vocabulary", "preston_blair", NULL);
  lw_settings_set (settings, "fps", "24", NULL);
  lw_memory_recall (NEW_VOICE_MEMORY, settings, NULL);
  if (other != NULL)
    lw_settings_set (settings, "vocabulary", lw_vocabulary_get_id (other->vocabulary), NULL);
  if (!lw_new_voice_sets_rate (document))
    lw_settings_forget (settings, "fps");

  lw_ask (GTK_WIDGET (page), _ ("Add a Voice"), _ ("_Add"), settings, on_voice_described);
}

static void
on_voice_named (GtkWidget *owner, const LwSettings *answers)
{
  LwClipPage *page = LW_CLIP_PAGE (owner);

  if (lw_cue_selection_get_voice (get_selection (page)) != NULL)
    edit (page,
          lw_document_with_voice_name (lw_clip_page_get_document (page),
                                       lw_cue_selection_get_index (get_selection (page)),
                                       lw_settings_get (answers, "name")),
          _ ("Rename Voice"));
}

static void
activate_rename_voice (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const char *name = lw_cue_selection_get_voice (get_selection (page))->name;

  lw_ask (GTK_WIDGET (page), _ ("Rename the Voice"), _ ("_Rename"),
          new_name_settings (*name != '\0' ? name : LW_FIRST_VOICE_NAME), on_voice_named);
}

static void
activate_remove_voice (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  edit (page,
        lw_document_without_voice (lw_clip_page_get_document (page),
                                   lw_cue_selection_get_index (get_selection (page))),
        _ ("Remove Voice"));
}

static gboolean
has_voice (LwClipPage *page, const LwPageAction *action)
{
  return lw_cue_selection_get_voice (get_selection (page)) != NULL;
}

static gboolean
has_cues (LwClipPage *page, const LwPageAction *action)
{
  return has_voice (page, action) && lw_cue_selection_get_ranges (get_selection (page))->len > 0;
}

static gboolean
has_words (LwClipPage *page, const LwPageAction *action)
{
  return has_cues (page, action)
         && lw_cue_selection_get_voice (get_selection (page))->script[LW_SCRIPT_WORDS]->len > 0;
}

static gboolean
has_dropped_cues (LwClipPage *page, const LwPageAction *action)
{
  LwCueSelection *selection = get_selection (page);
  guint index = lw_cue_selection_get_index (selection);

  return index < lw_clip_page_get_document (page)->voices->len
         && lw_cue_selection_get_held (selection, index)->dropped->len > 0;
}

const LwPageAction lw_cue_actions[] = {
  { "set-shape", activate_set_shape, "s", has_voice },
  { "hold-shape", activate_hold_shape, "s", has_voice },
  { "rename-word", activate_rename_word, NULL, has_words },
  { "restore-cue", activate_restore_cue, NULL, has_dropped_cues },
  { "ask-shape", activate_ask_shape, NULL, has_cues },
  { "split", activate_split, NULL, has_voice },
  { "merge", activate_merge, NULL, has_cues },
  { "trim", activate_trim, "i", has_cues },
  { "lock", activate_lock, "b", has_cues },
  { "add-voice", activate_add_voice },
  { "rename-voice", activate_rename_voice, NULL, has_voice },
  { "remove-voice", activate_remove_voice, NULL, has_voice },
  { 0 },
};
