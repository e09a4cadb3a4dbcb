#include "edit/lw-baked-curves.h"

#include "bake/capture/lw-clean-up.h"
#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "bake/lw-bake.h"
#include "bake/rig/lw-retarget.h"
#include "bake/rig/lw-rig-file.h"
#include "edit/lw-curve-edit.h"
#include "face/lw-expression-stack.h"
#include "model/lw-cast.h"
#include "model/lw-correction.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"

/* The others shape only cues, events or the export, or change nothing a second time. */
#define BAKED_STAGES                                                                               \
  (LW_STAGE_STYLE | LW_STAGE_REPAIR | LW_STAGE_CLEAN_UP | LW_STAGE_SMOOTH | LW_STAGE_LAG           \
   | LW_STAGE_GESTURES | LW_STAGE_TRIM)

const LwWriterNeeds lw_lane_needs = {
  .fallback_rig = "arkit", .is_for_engine = TRUE, .keeps_clip_time = TRUE, .is_preview = TRUE
};

static gboolean
maps_angles (const LwDocument *document)
{
  const char *path =
    lw_settings_get (lw_document_get_settings_for (document, "retarget"), "retarget");
  g_autoptr (LwRig) mapping = path != NULL ? lw_rig_load (path, LW_MODEL_NATURAL, NULL) : NULL;

  for (guint i = 0; mapping != NULL && i < mapping->curve_links->len; i++)
    if (lw_channel_kind_from_name (g_array_index (mapping->curve_links, LwCurveLink, i).source)
        == LW_CHANNEL_RADIANS)
      return TRUE;

  return FALSE;
}

LwLaneSources
lw_lane_sources_get (const LwDocument *document, const LwRig *lane_rig)
{
  const LwRig *rig = lw_rig_detect (document->channels, lw_recipe_get_model (document->recipe));
  double amount =
    document->voices->len > 0 ? lw_settings_get_number (document->recipe, "cue-amount") : 0;

  return (LwLaneSources){ document, rig, lane_rig,
                          rig != lane_rig || (lw_rig_is (rig, "arkit") ? amount == 1 : amount > 0),
                          maps_angles (document) };
}

/* Whether the recipe gives the lane of @unit to its partner. */
static gboolean
changes_side (const LwDocument *document, LwArkit unit)
{
  const LwSettings *recipe = document->recipe;
  gboolean is_swapped =
    lw_clean_up_swaps_shifts (document, recipe) && lw_arkit_is_sideways_shift (unit);

  return unit != LW_ARKIT_NONE && lw_arkit_get_opposite (unit) != unit
         && lw_settings_get_boolean (recipe, "mirror") != is_swapped;
}

/* These change sides by default, so they must not need baking to be edited. */
const char *
lw_lane_sources_get_name (const LwLaneSources *self, const char *lane)
{
  LwArkit unit = lw_arkit_from_name (lane);

  return lw_arkit_is_sideways_shift (unit) && changes_side (self->document, unit)
           ? lw_arkit_get_name (lw_arkit_get_opposite (unit))
           : lane;
}

gboolean
lw_lane_sources_is_mapped_angle (const LwLaneSources *self, const char *name)
{
  const LwChannel *channel = lw_document_find_curve (self->document, name);

  return self->maps_angles && channel != NULL && channel->kind != LW_CHANNEL_WEIGHT
         && channel->kind != LW_CHANNEL_NUMBER;
}

const LwChannel *
lw_lane_sources_find (const LwLaneSources *self, const char *name)
{
  const char *source = lw_lane_sources_get_name (self, name);
  const LwChannel *channel = lw_document_find_curve (self->document, source);

  if (channel == NULL || (source == name && changes_side (self->document, channel->unit)))
    return NULL;
  if (lw_lane_sources_is_mapped_angle (self, source))
    return NULL;
  if (self->replaces_mouth && lw_rig_match_channel (self->rig, channel) != NULL
      && (channel->unit == LW_ARKIT_NONE || lw_arkit_is_speech (channel->unit)))
    return NULL;

  return channel;
}

static void
clear_expressions (LwDocument *document)
{
  lw_expression_stack_clear (document);
  g_ptr_array_set_size (document->expression_clips, 0);
}

static LwPlan *
plan_lanes (const LwDocument *document,
            const LwPlanAssets *assets,
            gboolean keeps_angles,
            LwNotes *notes,
            GCancellable *cancellable,
            GError **error)
{
  g_autoptr (LwPlan) shown =
    lw_plan_new (document, &lw_lane_needs, assets, NULL, cancellable, error);
  LwWriterNeeds needs = { LW_PAYLOAD_FRAMES,
                          .skips = LW_STAGE_CUT | LW_STAGE_EVENTS,
                          .fallback_rig = lw_lane_needs.fallback_rig,
                          .is_for_engine = TRUE,
                          .keeps_angles = keeps_angles,
                          .keeps_clip_time = TRUE };

  if (shown == NULL)
    return NULL;

  /* ARKit's curves take the expressions in, since they would not show which closures to keep. Other
   * rigs cannot hold them all, so there the expressions stay a layer above. */
  if (!lw_rig_is (shown->rig, "arkit"))
    needs.skips |= LW_STAGE_EXPRESSIONS;

  /* The lanes do without a character that cannot be read. */
  if (shown->character == NULL)
    needs.skips |= LW_STAGE_CHARACTER;

  return lw_plan_new (document, &needs, assets, notes, cancellable, error);
}

/* Curves pass through the bake untouched only in the rig that their names suggest. */
static void
follow_rig (LwDocument *document, const LwRig *lane_rig, LwNotes *notes)
{
  const LwRig *rig = lw_rig_detect (document->channels, lw_recipe_get_model (document->recipe));

  if (rig == NULL)
    {
      lw_notes_add (notes,
                    _ ("the face cannot show these curves, as no known rig has their names"));
    }
  else if (rig != lane_rig)
    {
      lw_settings_set (document->recipe, "retarget", rig->id, NULL);
      lw_notes_add (notes, _ ("the rig is now %s, whose names the curves have"), rig->id);
    }
}

static LwDocument *
bake_curves (const LwDocument *document,
             const LwPlanAssets *assets,
             gboolean keeps_angles,
             LwNotes *notes,
             GCancellable *cancellable,
             GError **error)
{
  g_autoptr (LwPlan) plan = plan_lanes (document, assets, keeps_angles, notes, cancellable, error);
  g_autoptr (LwTrack) track =
    plan != NULL ? lw_bake_and_cut (plan, NULL, cancellable, error) : NULL;
  LwDocument *baked;

  if (track == NULL)
    return NULL;

  baked = lw_document_copy (document);
  baked->duration = track->duration;
  baked->has_reversed_shifts = FALSE;
  g_clear_pointer (&baked->neutral, g_ptr_array_unref);
  g_ptr_array_set_size (baked->channels, 0);
  for (guint i = 0; i < track->channels->len; i++)
    g_ptr_array_add (baked->channels, lw_channel_ref (track->channels->pdata[i]));
  if (lw_channel_array_has_kind (baked->channels, LW_CHANNEL_POSE)
      && !lw_head_has_rotation (baked->channels))
    lw_head_to_angles (baked->channels);

  if (plan->has_expressions)
    {
      clear_expressions (baked);
      lw_notes_add (notes, _ ("the expressions are now a part of the curves"));
    }

  for (guint i = 0; i < plan->corrections->len; i++)
    lw_document_put_correction (baked, ((const LwChannel *) plan->corrections->pdata[i])->name,
                                NULL);
  if (plan->corrections->len > 0)
    lw_notes_add (notes, _ ("the corrections are now a part of the curves"));

  /* With nothing else to follow, derived events followed the curves that are now gone. */
  if (plan->has_beats && plan->voices->len == 0 && plan->sound == NULL)
    {
      g_ptr_array_set_size (baked->events, 0);
      for (guint i = 0; i < track->events->len; i++)
        g_ptr_array_add (baked->events, lw_event_ref (track->events->pdata[i]));
      lw_settings_set (baked->recipe, "events", NULL, NULL);
    }

  lw_recipe_reset_stages (baked->recipe, BAKED_STAGES);

  /* Sides that were left as labelled stay so in every export. */
  if (!plan->clean_up.are_sides_automatic && !plan->clean_up.swaps_shifts)
    lw_settings_set (baked->recipe, "swap-sides", "false", NULL);

  if (plan->voices->len > 0)
    {
      lw_settings_set (baked->recipe, "cue-amount", "0", NULL);
      lw_notes_add (notes, _ ("the cues stay, but no longer move the mouth"));
      if (lw_settings_get_number (document->recipe, "lag") != 0)
        lw_notes_add (notes, _ ("the lag is in the curves, so files of cues no longer have it"));
    }

  /* A mapping that names no rig has now done all its work. */
  if (plan->maps_curves && !lw_settings_is_set (plan->recipe, "retarget"))
    lw_settings_set (baked->recipe, "retarget", NULL, NULL);
  follow_rig (baked, plan->rig, notes);

  return baked;
}

LwDocument *
lw_document_bake_curves (const LwDocument *document,
                         const LwPlanAssets *assets,
                         LwNotes *notes,
                         GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (LwNotes) own_notes = lw_notes_new ();
  g_autoptr (LwDocument) baked =
    bake_curves (document, assets, FALSE, own_notes, cancellable, error);

  /* A mapping that is still needed as the rig would turn the angles a second time. */
  if (baked != NULL && maps_angles (baked))
    return bake_curves (document, assets, TRUE, notes, cancellable, error);

  lw_notes_extend (notes, own_notes, NULL);
  return g_steal_pointer (&baked);
}
