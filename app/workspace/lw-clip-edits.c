#include "workspace/lw-clip-edits.h"

#include "edit/lw-event-edit.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

void
lw_clip_set_recipe (LwClip *clip, const char *option, const char *value)
{
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));
  g_autoptr (GError) error = NULL;
  g_autofree char *label = NULL;
  const LwOption *declared;

  if (!lw_settings_set (document->recipe, option, value, &error))
    {
      g_signal_emit_by_name (clip, "failed", _ ("Could Not Apply the Setting"), error->message);
      return;
    }

  declared = lw_settings_find_option (document->recipe, option);
  label = g_strdup_printf (_ ("Change “%s”"), _ (declared->label));
  lw_clip_try_recipe (clip, document, label,
                      declared->slider.end > declared->slider.start ? option : NULL);
}

void
lw_clip_replace_events (LwClip *clip,
                        const GPtrArray *removed,
                        const GPtrArray *added,
                        const char *label,
                        const char *gesture)
{
  g_autoptr (LwDocument) edited =
    lw_document_replace_events (lw_clip_get_document (clip), removed, added);

  lw_clip_edit (clip, edited, label, gesture);
}

LwRange
lw_clip_get_offset_range (LwClip *clip)
{
  const LwSound *sound = lw_clip_get_sound (clip);
  double duration = lw_clip_get_document (clip)->duration;
  double length = sound != NULL ? lw_sound_get_length (sound) : 0;
  double earliest = MIN (duration - LW_MAX_SECONDS, 0);

  return (LwRange){ sound != NULL ? MAX (earliest, -length) : earliest,
                    CLAMP (LW_MAX_SECONDS - length, 0, duration) };
}

void
lw_clip_offset_sound (LwClip *clip, double offset, const char *gesture)
{
  const LwDocument *present = lw_clip_get_document (clip);
  LwRange range = lw_clip_get_offset_range (clip);
  g_autoptr (LwDocument) document = lw_document_copy (present);

  document->sound_offset = CLAMP (offset, range.start, range.end);
  if (document->sound_offset != present->sound_offset)
    lw_clip_edit (clip, document, _ ("Offset the Sound"), gesture);
}
