#include "render/lw-preview-bake.h"

#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "bake/lw-patch.h"
#include "edit/lw-baked-curves.h"
#include "edit/lw-event-edit.h"
#include "model/lw-cast.h"
#include "model/lw-correction.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"

LwPreviewBake *
lw_preview_bake_new (const LwDocument *document, const LwPlanAssets *assets, const LwRange *range)
{
  LwPreviewBake *self = g_new0 (LwPreviewBake, 1);

  self->document = lw_document_ref (document);
  self->sound = assets->sound != NULL ? lw_sound_ref (assets->sound) : NULL;
  self->character = assets->character != NULL ? lw_character_ref (assets->character) : NULL;
  self->is_partial = range != NULL;
  self->range = range != NULL ? *range : (LwRange){ 0 };
  self->made_events = lw_event_array_new ();
  self->problems = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  self->notes = lw_notes_new ();

  return self;
}

LwPreviewBake *
lw_preview_bake_new_patch (const LwDocument *document,
                           const LwPlanAssets *assets,
                           LwRange range,
                           const LwPreviewBake *base)
{
  LwPreviewBake *self = lw_preview_bake_new (document, assets, &range);

  self->is_patch = TRUE;
  self->lanes = lw_track_ref (base->lanes);
  self->face = lw_track_ref (base->face);

  return self;
}

void
lw_preview_bake_free (LwPreviewBake *self)
{
  lw_document_unref (self->document);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->character, lw_character_unref);
  g_clear_pointer (&self->lanes, lw_track_unref);
  g_clear_pointer (&self->face, lw_track_unref);
  g_clear_pointer (&self->shown, lw_track_unref);
  g_ptr_array_unref (self->made_events);
  g_hash_table_unref (self->problems);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

static void
find_made_events (LwPreviewBake *self)
{
  const GPtrArray *events = self->lanes->events;
  g_autoptr (LwDocument) adopted = lw_document_adopt_events (self->document);
  g_autofree gboolean *is_own = lw_events_match (events, adopted->events);

  for (guint i = 0; i < events->len; i++)
    if (!is_own[i])
      g_ptr_array_add (self->made_events, lw_event_ref (events->pdata[i]));
}

static LwPlan *
make_plan (LwPreviewBake *self,
           const LwDocument *document,
           const LwWriterNeeds *needs,
           LwNotes *notes,
           GCancellable *cancellable,
           GError **error)
{
  LwPlanAssets assets = { self->sound, self->character, self->is_partial ? &self->range : NULL };

  return lw_plan_new (document, needs, &assets, notes, cancellable, error);
}

/* The document with those of its settings that can be planned, tried one by one. */
static LwDocument *
dup_usable_document (LwPreviewBake *self, GCancellable *cancellable)
{
  g_autoptr (LwDocument) resolved = lw_document_resolve_look (self->document);
  const LwSettings *wanted = resolved->recipe;
  LwDocument *usable = lw_document_copy (resolved);

  lw_document_set_cast (usable, NULL);
  lw_recipe_reset_stages (usable->recipe, LW_ALL_STAGES);
  for (guint i = 0; i < lw_settings_get_n_options (wanted); i++)
    {
      const LwOption *option = lw_settings_get_option (wanted, i);
      g_autoptr (GError) error = NULL;
      g_autoptr (LwPlan) trial = NULL;

      if (!lw_settings_is_set (wanted, option->name))
        continue;

      lw_settings_set (usable->recipe, option->name, lw_settings_get (wanted, option->name), NULL);
      trial = make_plan (self, usable, &lw_lane_needs, NULL, cancellable, &error);
      if (trial != NULL)
        continue;

      lw_settings_set (usable->recipe, option->name, NULL, NULL);
      g_hash_table_insert (self->problems, (gpointer) option->name, g_strdup (error->message));
      lw_notes_add_for (self->notes, option->name, _ ("“%s” is kept, but cannot be used: %s"),
                        _ (option->label), error->message);
    }

  return usable;
}

static LwPlan *
plan_lanes (LwPreviewBake *self, GCancellable *cancellable, GError **error)
{
  LwPlan *lanes = make_plan (self, self->document, &lw_lane_needs, self->notes, cancellable, NULL);
  g_autoptr (LwDocument) usable = NULL;

  if (lanes != NULL)
    return lanes;

  g_ptr_array_set_size (self->notes, 0);
  usable = dup_usable_document (self, cancellable);
  return make_plan (self, usable, &lw_lane_needs, self->notes, cancellable, error);
}

/* @plan is %NULL after an error. */
static LwTrack *
bake (LwPreviewBake *self,
      const LwPlan *plan,
      LwNotes *notes,
      GCancellable *cancellable,
      GError **error)
{
  return plan != NULL
           ? lw_bake (plan, self->is_partial ? &self->range : NULL, notes, cancellable, error)
           : NULL;
}

/* The drawn face takes ARKit's weights and angles, whatever the lanes show. */
static LwTrack *
bake_face (LwPreviewBake *self,
           const LwDocument *document,
           const LwTrack *lanes,
           GCancellable *cancellable,
           GError **error)
{
  static const LwWriterNeeds needs = { .skips = LW_STAGE_TRIM,
                                       .only_rig = "arkit",
                                       .takes_angles = TRUE,
                                       .keeps_clip_time = TRUE,
                                       .is_preview = TRUE };
  LwTrack *face;

  if (!lw_rig_is (lanes->rig, "arkit"))
    {
      g_autoptr (LwPlan) plan = make_plan (self, document, &needs, NULL, cancellable, error);

      return bake (self, plan, NULL, cancellable, error);
    }
  if (!lw_channel_array_has_kind (lanes->channels, LW_CHANNEL_DEGREES))
    return lw_track_ref (lanes);

  face = lw_track_copy (lanes);
  lw_head_to_angles (face->channels);
  return face;
}

/* @base is nullable. */
static LwTrack *
lay_over (const LwPreviewBake *self, const LwTrack *base, const LwTrack *track)
{
  return base != NULL ? lw_patch_apply (base, track, self->range) : lw_track_ref (track);
}

/* With no curve beneath it, a correction's lane shows only the correction. */
static LwChannel *
sample_correction (const LwChannel *keys, const LwTrack *lanes)
{
  g_autoptr (GBytes) frames = lw_mix_get_frame_times (
    LW_GRID (lanes->rate), (LwRange){ keys->times[0], keys->times[keys->n_keys - 1] });
  g_autoptr (GBytes) times = lw_mix_merge_times (frames, keys->time_bytes);
  gsize n_times = g_bytes_get_size (times) / sizeof (double);
  float *values = g_new (float, n_times);
  g_autoptr (GBytes) bytes = g_bytes_new_take (values, n_times * sizeof *values);

  lw_correction_sample_many (keys, g_bytes_get_data (times, NULL), n_times, values);
  return lw_channel_new (keys->name, lw_channel_kind_from_name (keys->name), LW_KEYS_LINEAR, times,
                         bytes);
}

/* Keys that were made on another rig's lanes still move this one's shapes, and need a lane to be
 * seen and edited on. */
static LwTrack *
dup_shown (const LwPreviewBake *self)
{
  g_autoptr (GPtrArray) corrections = lw_document_list_corrections (self->document);
  LwTrack *shown = NULL;

  for (guint i = 0; i < corrections->len; i++)
    {
      const LwChannel *keys = corrections->pdata[i];
      int index = lw_channel_array_find (self->face->channels, keys->name);

      if (lw_channel_array_find (self->lanes->channels, keys->name) >= 0)
        continue;

      if (shown == NULL)
        shown = lw_track_copy (self->lanes);
      g_ptr_array_add (shown->channels, index >= 0
                                          ? lw_channel_ref (self->face->channels->pdata[index])
                                          : sample_correction (keys, self->lanes));
    }

  return shown != NULL ? shown : lw_track_ref (self->lanes);
}

gboolean
lw_preview_bake_run (LwPreviewBake *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwTrack) base_face = g_steal_pointer (&self->face);
  g_autoptr (LwTrack) base_lanes = g_steal_pointer (&self->lanes);
  g_autoptr (LwPlan) plan = plan_lanes (self, cancellable, error);
  g_autoptr (LwTrack) lanes = bake (self, plan, self->notes, cancellable, error);
  g_autoptr (LwTrack) face = NULL;

  if (lanes == NULL)
    return FALSE;

  /* Nobody edits the parts of a quaternion. */
  if (lw_channel_array_has_kind (lanes->channels, LW_CHANNEL_POSE))
    lw_head_to_angles (lanes->channels);

  face = bake_face (self, plan->document, lanes, cancellable, error);
  if (face == NULL)
    return FALSE;

  self->lanes = lay_over (self, base_lanes, lanes);
  self->face = face == lanes ? lw_track_ref (self->lanes) : lay_over (self, base_face, face);
  g_clear_pointer (&self->shown, lw_track_unref);
  self->shown = dup_shown (self);
  find_made_events (self);

  return TRUE;
}
