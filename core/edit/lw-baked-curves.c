#include "edit/lw-baked-curves.h"

#include "bake/capture/lw-clean-up.h"
#include "bake/curves/lw-channel-filter.h"
#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "bake/lw-bake.h"
#include "bake/rig/lw-retarget.h"
#include "edit/lw-curve-edit.h"
#include "face/lw-expression-stack.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"

static const char *
get_lane_rig (const LwDocument *document)
{
  return lw_settings_is_set (document->recipe, "retarget")
           ? lw_settings_get (document->recipe, "retarget")
           : "arkit";
}

LwLaneSources
lw_lane_sources_get (const LwDocument *document)
{
  const LwRig *rig = lw_rig_detect (document->channels, lw_recipe_get_model (document->recipe));
  double amount =
    document->voices->len > 0 ? lw_settings_get_number (document->recipe, "cue-amount") : 0;

  return (LwLaneSources){ document, rig,
                          !lw_rig_is (rig, get_lane_rig (document))
                            || (lw_rig_is (rig, "arkit") ? amount == 1 : amount > 0) };
}

/* Whether the recipe gives the lane of @channel to its partner. */
static gboolean
changes_side (const LwSettings *recipe, const LwChannel *channel)
{
  LwArkit unit = channel->unit;
  gboolean is_swapped =
    lw_settings_get_boolean (recipe, "swap-sides") && lw_is_sideways_shift (unit);

  return unit != LW_ARKIT_NONE && lw_arkit_get_opposite (unit) != unit
         && lw_settings_get_boolean (recipe, "mirror") != is_swapped;
}

const LwChannel *
lw_lane_sources_find (const LwLaneSources *self, const char *name)
{
  const LwChannel *channel = lw_document_find_curve (self->document, name);

  if (channel == NULL || channel->kind == LW_CHANNEL_DEGREES
      || changes_side (self->document->recipe, channel))
    return NULL;
  if (self->replaces_mouth && lw_rig_match_channel (self->rig, channel) != NULL
      && (channel->unit == LW_ARKIT_NONE || lw_arkit_is_speech (channel->unit)))
    return NULL;

  return channel;
}

/* What is not listed shapes only cues, events or the export, or changes nothing a second time. */
static void
reset_baked_stages (LwSettings *recipe)
{
  static const char *const baked[] = {
    "style",         "intensity", "jaw-gain",   "lips-gain", "tongue-gain", "smooth", "smooth-only",
    "lag",           "lag-only",  "rig-shapes", "adjust",    "gain",        "offset", "channels",
    "neutral-frame", "mirror",    "swap-sides", "mute",      "gestures",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (baked); i++)
    lw_settings_set (recipe, baked[i], NULL, NULL);

  for (LwRegion region = 0; region < LW_N_REGIONS; region++)
    {
      g_autofree char *option = g_strconcat ("scale-", lw_region_get_id (region), NULL);

      lw_settings_set (recipe, option, NULL, NULL);
    }
}

/* ARKit's curves take the expressions in, since they would not show which closures to keep. Other
 * rigs cannot hold them all, so there the expressions stay a layer above. */
static gboolean
takes_in_expressions (const LwDocument *document)
{
  return g_str_equal (get_lane_rig (document), "arkit");
}

static void
clear_expressions (LwDocument *document)
{
  lw_expression_stack_clear (document);
  g_ptr_array_set_size (document->expression_clips, 0);
}

static LwTrack *
bake_uncropped (const LwDocument *document, const LwSound *sound, GError **error)
{
  static const char *const unbaked[] = { "start", "end",         "from-first-frame",
                                         "event", "events-file", "line-id" };
  g_autoptr (LwDocument) whole = lw_document_copy (document);
  g_autoptr (LwSound) placed =
    sound != NULL ? lw_sound_new_with_loudness_at (sound, document->sound_offset) : NULL;
  LwBakeRequest request = {
    .default_rig = "arkit",
    .is_for_character = lw_settings_is_set (document->recipe, "character"),
    .keeps_variants = TRUE,
    .sound = placed,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (unbaked); i++)
    lw_settings_set (whole->recipe, unbaked[i], NULL, NULL);
  if (!takes_in_expressions (document))
    clear_expressions (whole);

  return lw_bake (whole, &request, NULL, error);
}

/* Curves pass through the bake untouched only in the rig that their names suggest. */
static void
follow_rig (LwDocument *document, LwNotes *notes)
{
  const LwRig *rig = lw_rig_detect (document->channels, lw_recipe_get_model (document->recipe));

  if (rig == NULL)
    {
      lw_notes_add (notes,
                    _ ("the face cannot show these curves, as no known rig has their names"));
    }
  else if (!lw_rig_is (rig, get_lane_rig (document)))
    {
      lw_settings_set (document->recipe, "retarget", rig->id, NULL);
      lw_notes_add (notes, _ ("the rig is now %s, whose names the curves have"), rig->id);
    }
}

LwDocument *
lw_document_bake_curves (const LwDocument *document,
                         const LwSound *sound,
                         LwNotes *notes,
                         GError **error)
{
  g_autoptr (LwTrack) track = bake_uncropped (document, sound, error);
  LwDocument *baked;

  if (track == NULL)
    return NULL;

  baked = lw_document_copy (document);
  baked->duration = track->duration;
  g_clear_pointer (&baked->neutral, g_ptr_array_unref);
  g_ptr_array_set_size (baked->channels, 0);
  for (guint i = 0; i < track->channels->len; i++)
    g_ptr_array_add (baked->channels, lw_channel_ref (track->channels->pdata[i]));
  if (lw_channel_array_has_kind (baked->channels, LW_CHANNEL_DEGREES)
      || !lw_head_has_rotation (baked->channels))
    lw_head_to_angles (baked->channels);

  if (takes_in_expressions (document) && lw_document_has_expressions (document))
    {
      clear_expressions (baked);
      lw_notes_add (notes, _ ("the expressions are now a part of the curves"));
    }

  /* With nothing else to follow, derived events followed the curves that are now gone. */
  if (lw_settings_get_boolean (document->recipe, "events") && track->voice == NULL && sound == NULL)
    {
      g_ptr_array_set_size (baked->events, 0);
      for (guint i = 0; i < track->events->len; i++)
        g_ptr_array_add (baked->events, lw_event_ref (track->events->pdata[i]));
      lw_settings_set (baked->recipe, "events", NULL, NULL);
    }

  reset_baked_stages (baked->recipe);
  if (track->voice != NULL)
    {
      lw_settings_set (baked->recipe, "cue-amount", "0", NULL);
      lw_notes_add (notes, _ ("the cues stay, but no longer move the mouth"));
      if (lw_settings_get_number (document->recipe, "lag") != 0)
        lw_notes_add (notes, _ ("the lag is in the curves, so files of cues no longer have it"));
    }
  follow_rig (baked, notes);

  return baked;
}
