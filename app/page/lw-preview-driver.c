#include "page/lw-preview-driver.h"

#include "bake/mouth/lw-shape-map.h"
#include "character/lw-character-view.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"

struct _LwPreviewDriver
{
  GObject parent_instance;

  LwPreview *preview;
  LwEditor *editor;
  LwCharacterMatch *match; /* of the character to the lanes; nullable */
};

G_DEFINE_FINAL_TYPE (LwPreviewDriver, lw_preview_driver, G_TYPE_OBJECT)

static LwClip *
get_clip (LwPreviewDriver *self)
{
  return lw_editor_get_clip (self->editor);
}

/* The drawing of the baked cue at @time, or %NULL. */
static GdkTexture *
find_drawing (LwPreviewDriver *self, double time)
{
  const LwDocument *document = lw_clip_get_document (get_clip (self));
  const LwVoice *voice = lw_track_get_voice (lw_clip_get_face_track (get_clip (self)));
  g_auto (LwShapeMap) map = { 0 };
  LwMouths *mouths = lw_editor_get_mouths (self->editor);
  const char *shape;
  LwViseme viseme;

  if (document->mouths_path == NULL || voice == NULL
      || !lw_shape_map_init (&map, document->recipe, NULL))
    return NULL;

  shape = time < lw_voice_get_duration (voice)
            ? lw_voice_get_cue (voice, lw_voice_find_cue (voice, time))->shape
            : voice->rest;
  viseme = lw_mouths_choose (mouths, &map, voice, &shape);
  return lw_mouths_get_drawing (mouths, shape, viseme);
}

/* An export turns the bones by the lanes' own weights, which in another rig are not those of @face.
 * Only @face is sure to have the angles in radians. */
static void
pose_character (LwPreviewDriver *self, double time, const LwPose *face)
{
  LwPose pose = lw_track_get_pose (lw_clip_get_lane_track (get_clip (self)), time);

  for (LwArkit angle = LW_ARKIT_N_WEIGHTS; angle < LW_ARKIT_N; angle++)
    pose.values[angle] = face->values[angle];

  lw_character_view_set_pose (LW_CHARACTER_VIEW (lw_preview_get_stand_in (self->preview)),
                              self->match, time, &pose);
}

static void
update_pose (LwPreviewDriver *self)
{
  double time = lw_viewport_get_playhead (lw_editor_get_viewport (self->editor));
  LwPose pose = lw_track_get_pose (lw_clip_get_face_track (get_clip (self)), time);

  lw_preview_set_pose (self->preview, &pose);
  lw_preview_set_drawing (self->preview, find_drawing (self, time));
  if (self->match != NULL)
    pose_character (self, time, &pose);
}

/* The character */

static void
update_match (LwPreviewDriver *self)
{
  GtkWidget *view = lw_preview_get_stand_in (self->preview);

  g_clear_pointer (&self->match, lw_character_match_free);
  if (view != NULL)
    self->match =
      lw_character_match_new (lw_character_view_get_asset (LW_CHARACTER_VIEW (view))->character,
                              lw_clip_get_lane_track (get_clip (self))->channels,
                              lw_clip_get_document (get_clip (self))->recipe);
  update_pose (self);
}

static void
on_view_failed (GtkWidget *view, const char *cause, LwPreviewDriver *self)
{
  g_autofree char *text = g_strdup_printf (
    _ ("The character cannot be shown without OpenGL, but can be exported (%s)"), cause);

  gtk_widget_hide (view);
  lw_preview_set_caption (self->preview, LW_CAPTION_CHARACTER, text);
}

static void
update_character (LwPreviewDriver *self)
{
  LwMediaLink *link = lw_clip_get_character_link (get_clip (self));
  const LwMedia *media = lw_media_link_get_media (link);
  LwCharacterAsset *model = media != NULL ? media->model : NULL;
  GtkWidget *view = lw_preview_get_stand_in (self->preview);

  if (view != NULL && lw_character_view_get_asset (LW_CHARACTER_VIEW (view)) == model)
    return;

  view = model != NULL ? GTK_WIDGET (lw_character_view_new (model)) : NULL;
  if (view != NULL)
    g_signal_connect_object (view, "failed", G_CALLBACK (on_view_failed), self, 0);
  lw_preview_set_caption (self->preview, LW_CAPTION_CHARACTER, lw_media_link_get_problem (link));
  lw_preview_set_stand_in (self->preview, view);
  update_match (self);
}

/* The drawings */

static void
load_mouths (LwPreviewDriver *self)
{
  lw_mouths_load (lw_editor_get_mouths (self->editor),
                  lw_clip_get_document (get_clip (self))->mouths_path);
}

static void
follow_mouths_folder (LwPreviewDriver *self)
{
  if (g_strcmp0 (lw_clip_get_document (get_clip (self))->mouths_path,
                 lw_mouths_get_folder (lw_editor_get_mouths (self->editor)))
      != 0)
    load_mouths (self);
}

static void
on_mouths_changed (LwPreviewDriver *self, LwMouths *mouths)
{
  const char *problem = lw_mouths_get_problem (mouths);
  g_autofree char *first_line =
    problem != NULL ? g_strndup (problem, strcspn (problem, "\n")) : NULL;

  update_pose (self);
  lw_preview_set_caption (self->preview, LW_CAPTION_MOUTHS, problem);
  if (first_line != NULL)
    lw_editor_hint (self->editor, first_line);
}

static void
lw_preview_driver_finalize (GObject *object)
{
  LwPreviewDriver *self = LW_PREVIEW_DRIVER (object);

  g_clear_pointer (&self->match, lw_character_match_free);
  g_object_unref (self->preview);
  g_object_unref (self->editor);

  G_OBJECT_CLASS (lw_preview_driver_parent_class)->finalize (object);
}

static void
lw_preview_driver_class_init (LwPreviewDriverClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_preview_driver_finalize;
}

static void
lw_preview_driver_init (LwPreviewDriver *self)
{
}

LwPreviewDriver *
lw_preview_driver_new (LwPreview *preview, LwEditor *editor)
{
  LwPreviewDriver *self = g_object_new (LW_TYPE_PREVIEW_DRIVER, NULL);
  LwClip *clip = lw_editor_get_clip (editor);

  self->preview = g_object_ref (preview);
  self->editor = g_object_ref (editor);

  g_signal_connect_object (lw_editor_get_viewport (editor), "marks-moved", G_CALLBACK (update_pose),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_editor_get_mouths (editor), "changed", G_CALLBACK (on_mouths_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (clip, "mouths-renewed", G_CALLBACK (load_mouths), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (clip, "baked", G_CALLBACK (update_match), self, G_CONNECT_SWAPPED);
  lw_follow (clip, "changed", follow_mouths_folder, self);
  lw_follow (lw_clip_get_character_link (clip), "changed", update_character, self);

  return self;
}
