/* The bake for files of cues. */

#include "bake/curves/lw-shift.h"
#include "bake/lw-bake-private.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

gboolean
lw_bake_choose_voice (const LwDocument *document,
                      const LwVoice **voice,
                      LwNotes *notes,
                      GError **error)
{
  gboolean is_chosen = lw_settings_is_set (document->recipe, "voice");

  *voice = lw_document_get_active_voice (document, error);
  if (*voice != NULL && !is_chosen && document->voices->len > 1)
    lw_notes_add_for (notes, "voice", _ ("there are %u voices, and only “%s” is used"),
                      document->voices->len, (*voice)->name);

  return *voice != NULL || !is_chosen;
}

static LwVoice *
read_off_curves (LwBake *self, LwVocabulary vocabulary, GError **error)
{
  g_auto (LwVisemeCurves) visemes = { 0 };
  g_autoptr (GPtrArray) curves = NULL;

  if (self->source_rig == NULL)
    {
      g_set_error (
        error, LW_ERROR, LW_ERROR_UNSUPPORTED,
        _ ("no curve has the name of a known mouth shape, so there are no cues to write"));
      return NULL;
    }

  curves = _lw_bake_get_curves (self, TRUE, error);
  if (curves == NULL)
    return NULL;

  self->rate = self->document->rate;
  visemes = _lw_bake_get_curve_visemes (self, curves);
  return lw_stepped_to_voice (&visemes, vocabulary, self->map.model, self->rate, self->duration);
}

LwVoice *
lw_bake_cues (const LwDocument *document,
              const LwVoice *voice,
              LwVocabulary vocabulary,
              LwRate rate,
              LwNotes *notes,
              GError **error)
{
  g_auto (LwBake) self = { 0 };
  g_autoptr (LwVoice) cues = NULL;
  g_autoptr (LwVoice) moved = NULL;
  double lag = 0;
  LwTiming timing;

  if (!_lw_bake_init (&self, document, &(LwBakeRequest){ .thins = TRUE }, notes, error))
    return NULL;

  cues = voice != NULL ? lw_shape_map_translate (&self.map, voice, vocabulary, error)
                       : read_off_curves (&self, vocabulary, error);
  if (cues == NULL)
    return NULL;

  if (lw_document_has_expressions (document))
    lw_notes_add (
      notes, _ ("cues and mouth drawings cannot show expressions, so those are left out of them"));

  /* Curves were lagged before the cues were read off them. */
  if (voice != NULL && lw_channel_filter_has (&self.lagged, lw_viseme_get_name (LW_VISEME_AA)))
    lag = self.lag;
  if (self.crop.start > 0 && (document->sound_name != NULL || document->sound_path != NULL))
    lw_notes_add (notes,
                  _ ("the cues now begin %.3f s into their sound, so cut the sound to match"),
                  self.crop.start);
  if (lag != 0 || self.is_cropped)
    moved = lw_shift_voice (cues, lag - self.crop.start, self.crop.end - self.crop.start);

  timing = _lw_bake_get_timing (&self, rate);
  return lw_timing_apply (&timing, moved != NULL ? moved : cues, &self.map, notes);
}
