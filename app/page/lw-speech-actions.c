/* Making cues from the sound. */

#include "dialogs/lw-speech-dialog.h"
#include "page/lw-page-action.h"

/* The selected cues, or else the loop range. */
static LwRange
find_part (LwCueSelection *selection)
{
  const LwRanges *ranges = lw_cue_selection_get_ranges (selection);

  if (ranges->len > 0)
    return lw_ranges_get_extent (ranges);

  return lw_viewport_get_range (lw_editor_get_viewport (lw_cue_selection_get_editor (selection)));
}

static LwSpeechDialog *
show_dialog (LwClipPage *page)
{
  LwCueSelection *selection = lw_timeline_get_cue_selection (lw_clip_page_get_timeline (page));
  LwSpeechDialog *dialog =
    lw_speech_dialog_new (lw_clip_page_get_window (page), lw_clip_page_get_clip (page),
                          lw_cue_selection_get_voice (selection),
                          lw_cue_selection_get_index (selection), find_part (selection));

  lw_player_pause (lw_clip_page_get_player (page));
  gtk_window_present (GTK_WINDOW (dialog));

  return dialog;
}

static void
activate_make_cues (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  show_dialog (page);
}

static void
activate_make_cues_from (LwClipPage *page, const LwPageAction *action, GVariant *text)
{
  LwSpeechDialog *dialog = show_dialog (page);

  lw_speech_dialog_set_text (dialog, g_variant_get_string (text, NULL));
  lw_speech_dialog_start (dialog);
}

static void
activate_make_cues_from_file (LwClipPage *page, const LwPageAction *action, GVariant *path)
{
  lw_speech_dialog_load_text (show_dialog (page), g_variant_get_bytestring (path));
}

const LwPageAction lw_speech_actions[] = {
  { "make-cues", activate_make_cues, NULL, lw_page_has_sound },
  { "make-cues-from", activate_make_cues_from, "s", lw_page_has_sound },
  { "make-cues-from-file", activate_make_cues_from_file, "ay", lw_page_has_sound },
  { 0 },
};
