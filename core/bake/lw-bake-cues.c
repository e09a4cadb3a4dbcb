/* The bake for files of cues and drawings. */

#include "bake/lw-bake-private.h"
#include "bake/rig/lw-retarget.h"
#include "model/lw-i18n.h"

static LwVoice *
read_off_curves (const LwBake *self)
{
  const LwPlan *plan = self->plan;
  g_autoptr (GArray) marks = lw_marks_new ();
  g_autoptr (GPtrArray) curves = _lw_bake_curves (self, marks);
  g_auto (LwVisemeCurves) visemes = { 0 };
  g_autoptr (GPtrArray) arkit_mouth = NULL;
  g_autoptr (LwVoice) voice = NULL;

  if (_lw_bake_corrects_visemes (plan))
    {
      g_auto (LwVisemeCurves) own = _lw_bake_fit_visemes (self, curves);

      arkit_mouth = lw_retarget (&own, lw_rig_get_preset ("arkit", plan->shapes.model), plan->grid);
    }
  _lw_bake_corrections (self, curves, arkit_mouth);
  visemes = _lw_bake_style_visemes (self, curves);
  voice = lw_stepped_to_voice (&visemes, plan->needs.vocabulary, plan->shapes.model,
                               (LwGrid){ plan->document->rate, plan->grid.origin }, plan->span.end);

  return lw_timing_apply (&plan->file_timing, voice, &plan->shapes, self->notes);
}

/* @voice has been through the recipe's timing, as it has for curves, so that both show the same
 * mouths. A file that counts frames of its own only snaps them, where the @lag will put them. */
static LwVoice *
translate (const LwBake *self, const LwVoice *voice, double lag, GError **error)
{
  const LwPlan *plan = self->plan;
  LwVocabulary vocabulary =
    plan->needs.keeps_vocabulary ? voice->vocabulary : plan->needs.vocabulary;
  g_autoptr (LwVoice) translated = lw_shape_map_translate (&plan->shapes, voice, vocabulary, error);
  LwTiming snap = { plan->file_timing.grid };

  if (translated == NULL || lw_rate_is_set (plan->timing.grid.rate))
    return g_steal_pointer (&translated);

  snap.grid.origin -= lag;
  return lw_timing_apply (&snap, translated, &plan->shapes, self->notes);
}

gboolean
_lw_bake_cues (const LwBake *self, LwTrack *track, GError **error)
{
  for (guint i = 0; i < track->voices->len; i++)
    {
      LwVoice *voice = translate (self, track->voices->pdata[i], track->voice_lag, error);

      if (voice == NULL)
        return FALSE;

      lw_voice_unref (track->voices->pdata[i]);
      track->voices->pdata[i] = voice;
    }

  if (self->plan->corrections->len > 0 && track->voices->len > 0)
    lw_notes_add (self->notes,
                  _ ("the correction layer changes curves, so the cues are left without it"));
  if (track->voices->len == 0)
    g_ptr_array_add (track->voices, read_off_curves (self));

  if (lw_document_has_expressions (self->plan->document))
    lw_notes_add (
      self->notes,
      _ ("cues and mouth drawings cannot show expressions, so those are left out of them"));

  return TRUE;
}
