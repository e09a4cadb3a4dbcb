/* What Repair must know of the whole take, and of its cues or sound. */

#include "audio/speech/lw-lip-sounds.h"
#include "bake/curves/lw-mix.h"
#include "bake/plan/lw-plan-private.h"
#include "model/lw-i18n.h"

static gboolean
has_part (const LwPlan *self, const char *option)
{
  return self->repair.is_on && lw_settings_get_boolean (self->recipe, option);
}

/* A mouth that the cues replace needs no repair. */
static gboolean
seals_lips (const LwPlan *self)
{
  return has_part (self, "seal-lips") && self->mouth != LW_MOUTH_SPOKEN && self->cue_share < 1
         && lw_channel_array_find (self->curves, lw_arkit_get_name (LW_ARKIT_JAW_OPEN)) >= 0;
}

static const LwVoice *
get_speaking_voice (const LwPlan *self)
{
  const LwVoice *voice = lw_document_get_active_voice (self->document, NULL);

  return voice != NULL && lw_voice_speaks (voice) ? voice : NULL;
}

gboolean
_lw_plan_hears_lips (const LwPlan *self)
{
  return seals_lips (self) && get_speaking_voice (self) == NULL;
}

static LwRanges *
list_lip_cues (const LwPlan *self, const LwVoice *voice)
{
  g_autofree LwViseme *visemes = lw_shape_map_dup_visemes (&self->shapes, voice);
  LwRanges *sounds = lw_ranges_new ();

  for (guint i = 0; i < voice->cues->len; i++)
    if (visemes[i] == LW_VISEME_PP)
      lw_ranges_add (
        sounds, (LwRange){ lw_voice_get_cue (voice, i)->start, lw_voice_get_cue (voice, i)->end });

  return sounds;
}

static LwRanges *
find_lip_sounds (const LwPlan *self,
                 const LwRange *range,
                 LwNotes *notes,
                 GCancellable *cancellable)
{
  const LwVoice *voice = get_speaking_voice (self);
  double margin = lw_plan_get_margin (self);

  if (voice != NULL)
    return list_lip_cues (self, voice);

  /* Fitting judges a face by its whole take. */
  if (self->sound != NULL)
    return lw_lip_sounds_hear (self->sound, self->document->sound_offset,
                               range != NULL && self->mouth != LW_MOUTH_FITTED
                                 ? (LwRange){ range->start - margin, range->end + margin }
                                 : (LwRange){ 0, self->span.end },
                               cancellable);

  /* The window's sound may still be loading. */
  if (!self->needs.is_preview || self->document->sound_path == NULL)
    lw_notes_add_for (notes, "seal-lips", _ ("with no sound or cues, the lips are not sealed"));

  return NULL;
}

static LwGrid
get_export_frames (const LwPlan *self, LwArkit unit)
{
  gboolean is_lagged = lw_channel_filter_has (&self->lag.channels, lw_arkit_get_name (unit));

  if (!self->resamples)
    return (LwGrid){ 0 };

  return (LwGrid){ self->grid.rate, self->grid.origin - (is_lagged ? self->lag.seconds : 0) };
}

gboolean
_lw_plan_repair (
  LwPlan *self, const LwRange *range, LwNotes *notes, GCancellable *cancellable, GError **error)
{
  LwRepair *repair = &self->repair;

  if (!repair->is_on)
    return TRUE;
  if (lw_document_get_rows (self->document) == NULL)
    {
      lw_notes_add_for (notes, "repair", _ ("only curves with a key on every frame are repaired"));
      repair->is_on = FALSE;
      return TRUE;
    }

  repair->removes_spikes = has_part (self, "remove-spikes");
  repair->closes_blinks = has_part (self, "close-blinks");
  repair->lid_frames = get_export_frames (self, LW_ARKIT_EYE_BLINK_LEFT);
  repair->lip_frames = get_export_frames (self, LW_ARKIT_JAW_OPEN);
  if (has_part (self, "auto-range"))
    repair->ranges = lw_calibration_find_ranges (self->curves);
  if (seals_lips (self))
    repair->lip_sounds = find_lip_sounds (self, range, notes, cancellable);

  if (has_part (self, "auto-neutral") && self->clean_up.neutral != NULL)
    lw_notes_add_for (notes, "auto-neutral",
                      _ ("the neutral pose that you chose is used, not the take’s own"));
  else if (has_part (self, "auto-neutral"))
    self->clean_up.neutral = repair->neutral = lw_calibration_find_neutral (self->curves);

  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
