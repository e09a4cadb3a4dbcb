#include "workspace/lw-clip-edits.h"

#include <math.h>

#include "edit/lw-event-edit.h"
#include "edit/lw-voice-edit.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

void
lw_clip_set_recipe (LwClip *clip, const char *option, const char *value)
{
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));
  g_autoptr (GError) error = NULL;
  g_autofree char *label = NULL;
  const LwOption *declared;

  if (!lw_document_set_setting (document, option, value, &error))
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
lw_clip_choose_voice (LwClip *clip, guint index)
{
  const LwDocument *document = lw_clip_get_document (clip);
  g_autoptr (LwDocument) chosen =
    lw_document_with_voice (document, index, document->voices->pdata[index]);

  lw_clip_set_recipe (clip, "voice", lw_settings_get (chosen->recipe, "voice"));
}

void
lw_clip_set_look (LwClip *clip, const LwCastMember *look, const char *label, const char *gesture)
{
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));
  g_autoptr (LwCastMember) old = lw_document_dup_look (document, look->name);

  if (lw_cast_member_equal (old, look))
    return;

  lw_document_set_look (document, look);
  lw_clip_edit (clip, document, label, gesture);
}

/* Not a number gives @low. */
static double
limit (double value, double low, double high)
{
  return fmin (fmax (value, low), high);
}

void
lw_clip_place_mouth (LwClip *clip, const char *voice, LwMouthPlace place, const char *gesture)
{
  g_autoptr (LwCastMember) look = lw_document_dup_look (lw_clip_get_document (clip), voice);

  look->place = (LwMouthPlace){ 0 };
  if (place.scale > 0)
    look->place = (LwMouthPlace){ limit (place.x, -LW_MAX_MOUTH_OFFSET, LW_MAX_MOUTH_OFFSET),
                                  limit (place.y, -LW_MAX_MOUTH_OFFSET, LW_MAX_MOUTH_OFFSET),
                                  limit (place.scale, LW_MIN_MOUTH_SCALE, LW_MAX_MOUTH_SCALE) };

  lw_clip_set_look (clip, look, _ ("Place the Mouth"), gesture);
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

void
lw_clip_link_video (LwClip *clip, const char *path)
{
  const LwDocument *present = lw_clip_get_document (clip);
  g_autoptr (LwDocument) document = lw_document_copy (present);

  g_free (document->video_path);
  document->video_path = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  if (g_strcmp0 (document->video_path, present->video_path) != 0)
    lw_clip_edit (clip, document,
                  path != NULL ? _ ("Use a Reference Video") : _ ("Remove the Reference Video"),
                  NULL);
}
