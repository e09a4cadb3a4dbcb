#include "session/lw-preview-bake.h"

#include "bake/lw-patch.h"
#include "edit/lw-event-edit.h"

LwPreviewBake *
lw_preview_bake_new (const LwDocument *document, const LwSound *sound, const LwRange *range)
{
  LwPreviewBake *self = g_new0 (LwPreviewBake, 1);

  self->document = lw_document_ref (document);
  self->sound = sound != NULL ? lw_sound_ref (sound) : NULL;
  self->is_partial = range != NULL;
  self->range = range != NULL ? *range : (LwRange){ 0 };
  self->made_events = lw_event_array_new ();
  self->notes = lw_notes_new ();

  return self;
}

LwPreviewBake *
lw_preview_bake_new_patch (const LwDocument *document,
                           const LwSound *sound,
                           LwRange range,
                           const LwPreviewBake *base)
{
  LwPreviewBake *self = lw_preview_bake_new (document, sound, &range);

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
  g_clear_pointer (&self->lanes, lw_track_unref);
  g_clear_pointer (&self->face, lw_track_unref);
  g_ptr_array_unref (self->made_events);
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

/* @base is nullable. */
static LwTrack *
bake_over (LwPreviewBake *self,
           const LwTrack *base,
           const LwBakeRequest *request,
           LwNotes *notes,
           GError **error)
{
  g_autoptr (LwTrack) track = lw_bake (self->document, request, notes, error);

  return track != NULL && base != NULL ? lw_patch_apply (base, track, self->range)
                                       : g_steal_pointer (&track);
}

gboolean
lw_preview_bake_run (LwPreviewBake *self, GError **error)
{
  const char *rig = lw_settings_get (self->document->recipe, "retarget");
  gboolean lanes_are_arkit = rig == NULL || g_str_equal (rig, "arkit");
  g_autoptr (LwSound) sound =
    self->sound != NULL ? lw_sound_new_with_loudness_at (self->sound, self->document->sound_offset)
                        : NULL;
  g_autoptr (LwTrack) base_face = g_steal_pointer (&self->face);
  g_autoptr (LwTrack) base_lanes = g_steal_pointer (&self->lanes);
  LwBakeRequest request = {
    .rig = "arkit",
    .range = self->is_partial ? &self->range : NULL,
    .needs_angles = TRUE,
    .is_preview = TRUE,
    .sound = sound,
  };

  self->face = bake_over (self, base_face, &request, lanes_are_arkit ? self->notes : NULL, error);
  if (self->face == NULL)
    return FALSE;

  request.rig = NULL;
  request.is_for_character = lw_settings_is_set (self->document->recipe, "character");
  self->lanes = lanes_are_arkit ? lw_track_ref (self->face)
                                : bake_over (self, base_lanes, &request, self->notes, error);

  if (self->lanes != NULL)
    find_made_events (self);

  return self->lanes != NULL;
}
