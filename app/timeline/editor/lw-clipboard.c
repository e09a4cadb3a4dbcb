#include "timeline/editor/lw-clipboard.h"

static LwClipboard clipboard;

const LwClipboard *
lw_clipboard_get (void)
{
  return &clipboard;
}

void
lw_clipboard_set_cues (LwVoice *cues)
{
  g_clear_pointer (&clipboard.cues, lw_voice_unref);
  clipboard.cues = cues;
}

void
lw_clipboard_set_curves (GPtrArray *curves, LwRange range)
{
  g_clear_pointer (&clipboard.curves, g_ptr_array_unref);
  clipboard.curves = curves;
  clipboard.range = range;
}
