#include "render/character/lw-character-painter.h"

#include "render/character/lw-offscreen-view.h"

struct _LwCharacterPainter
{
  LwCharacterAsset *asset;
  LwOffscreenView *view;
  LwTrack *lanes;
  LwTrack *face;
  LwCharacterMatch *match;

  LwCharacterPose pose;
  LwCharacterPose previous;
  cairo_surface_t *picture; /* of the pose; nullable */
};

LwCharacterPainter *
lw_character_painter_new (const LwCharacter *character,
                          const LwTrack *lanes,
                          const LwTrack *face,
                          const LwSettings *look,
                          LwNotes *notes,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (LwCharacterAsset) asset = lw_character_asset_new (character, cancellable);
  LwOffscreenView *view = lw_offscreen_view_new (asset, error);
  LwCharacterPainter *self;

  if (view == NULL)
    return NULL;

  lw_notes_extend (notes, asset->notes, NULL);
  self = g_new (LwCharacterPainter, 1);
  *self =
    (LwCharacterPainter){ g_steal_pointer (&asset), view, lw_track_ref (lanes), lw_track_ref (face),
                          lw_character_match_new (character, lanes->channels, look) };
  lw_character_pose_init (&self->pose, character);
  lw_character_pose_init (&self->previous, character);

  return self;
}

void
lw_character_painter_free (LwCharacterPainter *self)
{
  g_clear_pointer (&self->picture, cairo_surface_destroy);
  lw_character_pose_clear (&self->previous);
  lw_character_pose_clear (&self->pose);
  lw_character_match_free (self->match);
  lw_track_unref (self->face);
  lw_track_unref (self->lanes);
  lw_offscreen_view_free (self->view);
  lw_character_asset_unref (self->asset);
  g_free (self);
}

gboolean
lw_character_painter_seek (LwCharacterPainter *self, double time)
{
  LwPose turns = lw_character_get_turns (self->lanes, self->face, time);
  LwCharacterPose next = self->previous;

  lw_character_pose_set (&next, self->match, time, &turns);
  self->previous = self->pose;
  self->pose = next;
  if (lw_character_pose_equal (&self->pose, &self->previous, self->asset->character))
    return FALSE;

  g_clear_pointer (&self->picture, cairo_surface_destroy);
  return TRUE;
}

cairo_surface_t *
lw_character_painter_get_picture (LwCharacterPainter *self, int width, int height, GError **error)
{
  LwShot shot;

  if (self->picture != NULL && cairo_image_surface_get_width (self->picture) == width
      && cairo_image_surface_get_height (self->picture) == height)
    return self->picture;

  g_clear_pointer (&self->picture, cairo_surface_destroy);
  lw_shot_init (&shot, &self->asset->framing, &LW_CAMERA_FRONT, width, height);
  self->picture = lw_offscreen_view_draw (self->view, &shot, &self->pose, error);

  return self->picture;
}
