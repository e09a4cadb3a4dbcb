#include "lw-preview-bake.h"

LwPreviewBake *
lw_preview_bake_new (const LwDocument *document, const LwSound *sound, const LwRange *range)
{
  LwPreviewBake *self = g_new0 (LwPreviewBake, 1);

  self->document = lw_document_ref (document);
  self->sound = sound != NULL ? lw_sound_ref (sound) : NULL;
  self->is_partial = range != NULL;
  self->range = range != NULL ? *range : (LwRange){ 0 };
  self->notes = lw_notes_new ();

  return self;
}

void
lw_preview_bake_free (LwPreviewBake *self)
{
  lw_document_unref (self->document);
  g_clear_pointer (&self->sound, lw_sound_unref);
  g_clear_pointer (&self->lanes, lw_track_unref);
  g_clear_pointer (&self->face, lw_track_unref);
  g_ptr_array_unref (self->notes);
  g_free (self);
}

gboolean
lw_preview_bake_run (LwPreviewBake *self, GError **error)
{
  const char *rig = lw_settings_get (self->document->recipe, "retarget");
  gboolean lanes_are_arkit = rig == NULL || g_str_equal (rig, "arkit");
  LwBakeRequest request = {
    .rig = "arkit",
    .range = self->is_partial ? &self->range : NULL,
    .needs_angles = TRUE,
    .is_preview = TRUE,
    .sound = self->sound,
  };

  self->face = lw_bake (self->document, &request, lanes_are_arkit ? self->notes : NULL, error);
  if (self->face == NULL)
    return FALSE;

  request.rig = NULL;
  self->lanes = lanes_are_arkit ? lw_track_ref (self->face)
                                : lw_bake (self->document, &request, self->notes, error);

  return self->lanes != NULL;
}
