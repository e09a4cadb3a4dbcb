/* The one place where a rig is picked. */

#include "bake/plan/lw-plan-private.h"
#include "bake/rig/lw-character-rig.h"
#include "bake/rig/lw-retarget.h"
#include "bake/rig/lw-rig-file.h"
#include "bake/rig/lw-rig-shapes.h"
#include "face/lw-character-file.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

static gboolean
find_character (LwPlan *self, const LwCharacter *loaded, GCancellable *cancellable, GError **error)
{
  const char *path = lw_settings_get (self->recipe, "character");

  if (path != NULL && loaded != NULL && g_str_equal (loaded->path, path))
    self->character = lw_character_ref (loaded);
  else if (path != NULL && !self->needs.is_preview)
    return (self->character = lw_character_load (path, NULL, cancellable, error)) != NULL;

  return TRUE;
}

/* A captured mouth loses least in its own shapes, but cues speak better on visemes. */
static const char *
pick_for_character (const LwPlan *self)
{
  gboolean is_replaced =
    self->voices->len > 0 && lw_settings_get_number (self->recipe, "cue-amount") == 1;

  if (lw_rig_is (self->source_rig, "arkit") && !is_replaced
      && lw_character_speaks_arkit (self->character))
    return "arkit";

  return lw_character_pick_rig_for (self->character, self->curves);
}

/* The id or path of the first that there is, in order of who has the say. */
static const char *
pick_rig (const LwPlan *self)
{
  const char *candidates[] = {
    self->needs.only_rig,
    lw_settings_get (self->recipe, "retarget"),
    self->needs.usual_rig,
    self->character != NULL ? pick_for_character (self) : NULL,
    self->source_rig != NULL ? self->source_rig->id : NULL,
    self->needs.fallback_rig,
    self->voices->len > 0 ? "meta" : NULL,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (candidates); i++)
    if (candidates[i] != NULL)
      return candidates[i];

  return NULL;
}

static void
choose_mouth (LwPlan *self, LwNotes *notes)
{
  const LwRig *source = self->source_rig;
  double amount = lw_settings_get_number (self->recipe, "cue-amount");
  gboolean has_curves = self->curves->len > 0;
  gboolean is_capture = lw_rig_is (source, "arkit");
  gboolean is_in_rig = source == NULL || source == self->rig;
  gboolean speaks = self->voices->len > 0 && (amount > 0 || !has_curves);

  if (speaks && is_capture && (is_in_rig || amount < 1))
    self->cue_share = amount;

  if (speaks && self->cue_share == 0)
    self->mouth = LW_MOUTH_SPOKEN;
  else if (is_capture && lw_rig_links_mouth (self->rig))
    self->mouth = LW_MOUTH_LINKED;
  else if (!is_in_rig || (lw_rig_is (source, "meta") && !lw_style_is_plain (&self->style)))
    self->mouth = LW_MOUTH_FITTED;

  if (self->mouth == LW_MOUTH_SPOKEN && source != NULL && !is_capture)
    lw_notes_add (notes, _ ("the cues replace the mouth curves that came with them"));
  if (self->mouth == LW_MOUTH_KEPT && source == NULL && has_curves
      && lw_settings_is_set (self->recipe, "retarget"))
    lw_notes_add (notes, _ ("no curve has the name of a known mouth shape, so none is retargeted"));
}

/* OpenFaceFX ends on the last shape, and has curves only for the shapes in use. */
static void
choose_finish (LwPlan *self)
{
  gboolean is_made =
    self->mouth == LW_MOUTH_SPOKEN || self->mouth == LW_MOUTH_FITTED || self->cue_share > 0;

  /* A table has a column for every shape, but a track of keys leaves out the unused. */
  gboolean came_as_visemes = self->source_rig != NULL && !lw_rig_is (self->source_rig, "arkit")
                             && lw_document_get_rows (self->document) == NULL;

  self->ends_at_rest = !self->needs.follows_openfacefx || self->shapes.model != LW_MODEL_CLASSIC;
  self->keys_whole_mouth = self->ends_at_rest && !self->needs.is_preview
                           && (is_made || (came_as_visemes && self->needs.is_for_engine));
}

static gboolean
read_trims (LwPlan *self, GError **error)
{
  const char *shapes = lw_settings_get (self->recipe, "rig-shapes");

  self->kept_channels = lw_channel_filter_parse (lw_settings_get (self->recipe, "channels"));

  return (shapes == NULL || (self->rig_shapes = lw_rig_shapes_load (shapes, error)) != NULL)
         && (self->adjustments = lw_adjustments_load (self->recipe, error)) != NULL;
}

/* Cues have no rig, but they may have to be read off curves that have one. */
static gboolean
plan_for_cues (LwPlan *self, GError **error)
{
  self->rig = self->source_rig != NULL ? lw_rig_ref (self->source_rig) : NULL;
  self->face_rig = self->source_rig != NULL ? lw_rig_ref (self->source_rig) : NULL;

  return self->voices->len > 0 || self->source_rig != NULL
         || lw_fail (
           error, LW_ERROR_UNSUPPORTED,
           _ ("no curve has the name of a known mouth shape, so there are no cues to write"));
}

gboolean
_lw_plan_rig (LwPlan *self,
              const LwCharacter *loaded,
              LwNotes *notes,
              GCancellable *cancellable,
              GError **error)
{
  gboolean matches =
    (self->stages & LW_STAGE_MATCH) && lw_settings_is_set (self->recipe, "character");
  const char *rig;

  self->source_rig = lw_rig_detect (self->curves, self->shapes.model);
  if (!read_trims (self, error) || !find_character (self, loaded, cancellable, error))
    return FALSE;
  if (lw_writer_needs_cues (&self->needs))
    return plan_for_cues (self, error);

  rig = pick_rig (self);
  if (rig != NULL && (self->rig = lw_rig_load (rig, self->shapes.model, error)) == NULL)
    return FALSE;

  if (self->rig != NULL)
    self->rig_id = g_intern_string (lw_rig_is (self->rig, rig) ? rig : self->rig->id);

  /* A character may have shapes for those of ARKit's weights that its rig lacks. */
  if (self->rig != NULL)
    self->face_rig = matches ? lw_rig_new_with_all_links (self->rig) : lw_rig_ref (self->rig);
  if (!matches)
    g_clear_pointer (&self->character, lw_character_unref);

  self->shapes.nn_is_l = lw_rig_is (self->rig, "rhubarb") || lw_rig_is (self->rig, "preston_blair")
                         || lw_rig_is (self->rig, "microsoft");
  choose_mouth (self, notes);
  choose_finish (self);

  if (self->character != NULL && self->mouth == LW_MOUTH_FITTED
      && lw_rig_is (self->source_rig, "arkit"))
    lw_character_find_kept_units (self->character, self->keeps_unit);
  if (self->needs.extra_rig != NULL && (self->mouth == LW_MOUTH_SPOKEN || self->source_rig != NULL))
    self->extra_rig = lw_rig_get_preset (self->needs.extra_rig, self->shapes.model);

  return TRUE;
}
