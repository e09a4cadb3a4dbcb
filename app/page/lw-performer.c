#include "page/lw-performer.h"

#include "character/lw-character-view.h"
#include "edit/lw-voice-edit.h"
#include "model/lw-i18n.h"
#include "preview/lw-mouth-link.h"
#include "workspace/lw-clip-edits.h"
#include "workspace/lw-voice-baker.h"

#define DRAG_GESTURE "drag-mouth"

struct _LwPerformer
{
  GObject parent_instance;

  LwFigureView *view;
  LwClip *clip;
  guint index; /* of the voice */
  double time;

  LwCastMember *look;
  LwMouthLink *mouth_link; /* nullable */
  LwMediaLink *character_link;
  gboolean is_following;

  LwVoiceBaker *baker;
  LwTrack *lanes; /* nullable, as are the next two */
  LwTrack *face;
  LwCharacterMatch *match; /* of the character to the lanes */
};

G_DEFINE_FINAL_TYPE (LwPerformer, lw_performer, G_TYPE_OBJECT)

static gboolean
is_active_in (LwPerformer *self, const LwDocument *document)
{
  return lw_document_get_active_index (document) == self->index;
}

static const char *
get_character_path (LwPerformer *self)
{
  return lw_settings_get (self->look->settings, "character");
}

static LwCharacterAsset *
get_model (LwPerformer *self)
{
  GtkWidget *view = lw_figure_view_get_stand_in (self->view);

  return view != NULL ? lw_character_view_get_asset (LW_CHARACTER_VIEW (view)) : NULL;
}

/* Showing a moment */

static void
pose_character (LwPerformer *self)
{
  LwPose turns = lw_character_get_turns (self->lanes, self->face, self->time);

  lw_character_view_set_pose (LW_CHARACTER_VIEW (lw_figure_view_get_stand_in (self->view)),
                              self->match, self->time, &turns);
}

/* While other drawings are on their way, the figure stays as it is. */
void
lw_performer_seek (LwPerformer *self, double time)
{
  const LwExposures *exposures = lw_voice_baker_get_exposures (self->baker);
  const LwMouthSet *mouths = lw_mouth_link_get_mouths (self->mouth_link);
  gboolean has_face = mouths == NULL && !lw_mouth_link_is_loading (self->mouth_link);
  LwPose pose = self->face != NULL ? lw_track_get_pose (self->face, time) : (LwPose){ 0 };

  self->time = time;
  if (has_face)
    lw_figure_view_set_drawing (self->view, NULL, NULL);
  else if (exposures != NULL && lw_exposures_get_mouths (exposures) == mouths)
    lw_figure_view_set_drawing (self->view, mouths, lw_exposures_find (exposures, time));

  if (has_face || lw_figure_view_get_drawing (self->view) != NULL)
    lw_figure_view_set_pose (self->view, &pose);
  if (self->match != NULL)
    pose_character (self);
}

/* Following the clip */

static void
use_bake (LwPerformer *self, const LwPreviewBake *bake)
{
  if (bake == NULL || !is_active_in (self, bake->document) || bake->lanes == self->lanes)
    return;

  g_clear_pointer (&self->match, lw_character_match_free);
  g_clear_pointer (&self->lanes, lw_track_unref);
  g_clear_pointer (&self->face, lw_track_unref);
  self->lanes = lw_track_ref (bake->lanes);
  self->face = lw_track_ref (bake->face);
}

/* The clip bakes its active voice itself. */
static void
update_tracks (LwPerformer *self)
{
  use_bake (self, is_active_in (self, lw_clip_get_document (self->clip))
                    ? lw_baker_get_bake (lw_clip_get_baker (self->clip))
                    : lw_voice_baker_get_bake (self->baker));

  if (self->match == NULL && self->lanes != NULL && get_model (self) != NULL)
    self->match = lw_character_match_new (get_model (self)->character, self->lanes->channels,
                                          self->look->settings);
  lw_performer_seek (self, self->time);
}

static void
on_view_failed (GtkWidget *view, const char *cause, LwPerformer *self)
{
  g_autofree char *text = g_strdup_printf (
    _ ("The character cannot be shown without OpenGL, but can be exported (%s)"), cause);

  gtk_widget_hide (view);
  lw_figure_view_set_caption (self->view, LW_CAPTION_CHARACTER, text);
}

/* The clip reads the active voice's character. It is only held here, for when that is another. */
static LwMediaLink *
link_character (LwPerformer *self)
{
  const char *path = get_character_path (self);
  LwMediaLink *link = lw_clip_get_character_link (self->clip);
  const LwMedia *media = lw_media_link_get_media (link);

  if (g_strcmp0 (path, lw_document_get_character_path (lw_clip_get_document (self->clip))) != 0)
    {
      lw_media_link_set_path (self->character_link, path, NULL);
      return self->character_link;
    }

  lw_media_link_set_path (self->character_link, media != NULL ? path : NULL, media);
  return link;
}

static void
update_character (LwPerformer *self)
{
  LwMediaLink *link = link_character (self);
  const LwMedia *media = lw_media_link_get_media (link);
  LwCharacterAsset *model = media != NULL ? media->model : NULL;
  GtkWidget *view;

  if (model != NULL && model == get_model (self))
    return;

  view = model != NULL ? GTK_WIDGET (lw_character_view_new (model)) : NULL;
  if (view != NULL)
    g_signal_connect_object (view, "failed", G_CALLBACK (on_view_failed), self, 0);
  g_clear_pointer (&self->match, lw_character_match_free);
  lw_figure_view_set_caption (self->view, LW_CAPTION_CHARACTER, lw_media_link_get_problem (link));
  lw_figure_view_set_stand_in (self->view, view);
}

static void
order_bake (LwPerformer *self)
{
  const LwDocument *document = lw_clip_get_document (self->clip);
  const LwMouthSet *mouths = lw_mouth_link_get_mouths (self->mouth_link);
  gboolean is_active = is_active_in (self, document);
  gboolean is_drawn = mouths != NULL || lw_mouth_link_is_loading (self->mouth_link);
  LwCharacterAsset *model = get_model (self);
  g_autoptr (LwDocument) own =
    is_active
      ? lw_document_ref (document)
      : lw_document_with_voice (document, self->index, document->voices->pdata[self->index]);

  lw_voice_baker_update (
    self->baker,
    &(LwVoiceOrder){ own, lw_clip_get_sound (self->clip), model != NULL ? model->character : NULL,
                     (LwMouthSet *) mouths, !is_active && (!is_drawn || model != NULL) });
}

static void
refresh (LwPerformer *self)
{
  if (!self->is_following)
    lw_performer_follow (self, self->index);
}

static void
on_mouths_read (LwPerformer *self)
{
  const char *problem = lw_mouth_link_get_problem (self->mouth_link);
  g_autofree char *first_line =
    problem != NULL ? g_strndup (problem, strcspn (problem, "\n")) : NULL;

  refresh (self);
  if (first_line != NULL && is_active_in (self, lw_clip_get_document (self->clip)))
    lw_clip_hint (self->clip, first_line, FALSE);
}

static void
update_look (LwPerformer *self, const LwDocument *document)
{
  const LwVoice *voice = document->voices->len > 0 ? document->voices->pdata[self->index] : NULL;
  g_autoptr (LwCastMember) old = self->look;

  self->look = lw_document_dup_look (document, voice != NULL ? voice->name : "");
  if (old == NULL || !lw_cast_member_equal (old, self->look))
    {
      g_clear_pointer (&self->match, lw_character_match_free);
      lw_figure_view_set_place (self->view, self->look->place);
    }

  lw_mouth_link_follow (&self->mouth_link, self->look, G_CALLBACK (on_mouths_read), self);
  lw_figure_view_set_caption (self->view, LW_CAPTION_MOUTHS,
                              lw_mouth_link_get_problem (self->mouth_link));
}

void
lw_performer_follow (LwPerformer *self, guint index)
{
  const LwDocument *document = lw_clip_get_document (self->clip);

  if (lw_clip_is_closed (self->clip) || index >= MAX (document->voices->len, 1))
    return;

  self->index = index;
  self->is_following = TRUE;
  update_look (self, document);
  update_character (self);
  order_bake (self);
  update_tracks (self);
  self->is_following = FALSE;
}

static void
on_mouths_renewed (LwPerformer *self)
{
  if (self->mouth_link != NULL)
    lw_mouth_link_refresh (self->mouth_link);
}

static void
on_mouth_dragged (LwPerformer *self, double x, double y, double scale)
{
  g_autofree char *name = g_strdup (self->look->name);

  lw_clip_place_mouth (self->clip, name, (LwMouthPlace){ x, y, scale }, DRAG_GESTURE);
}

static void
lw_performer_finalize (GObject *object)
{
  LwPerformer *self = LW_PERFORMER (object);

  lw_voice_baker_stop (self->baker);
  g_object_unref (self->baker);
  g_clear_pointer (&self->match, lw_character_match_free);
  g_clear_pointer (&self->lanes, lw_track_unref);
  g_clear_pointer (&self->face, lw_track_unref);
  g_clear_pointer (&self->look, lw_cast_member_unref);
  g_clear_object (&self->mouth_link);
  g_object_unref (self->character_link);
  g_object_unref (self->view);
  g_object_unref (self->clip);

  G_OBJECT_CLASS (lw_performer_parent_class)->finalize (object);
}

static void
lw_performer_class_init (LwPerformerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_performer_finalize;
}

static void
connect_swapped (gpointer source, const char *signal, GCallback callback, gpointer object)
{
  g_signal_connect_object (source, signal, callback, object, G_CONNECT_SWAPPED);
}

static void
lw_performer_init (LwPerformer *self)
{
  self->baker = lw_voice_baker_new ();
  self->character_link = lw_media_link_new (LW_MEDIA_CHARACTER);
  connect_swapped (self->baker, "baked", G_CALLBACK (update_tracks), self);
  connect_swapped (self->character_link, "changed", G_CALLBACK (refresh), self);
}

LwPerformer *
lw_performer_new (LwFigureView *view, LwClip *clip)
{
  LwPerformer *self = g_object_new (LW_TYPE_PERFORMER, NULL);

  self->view = g_object_ref (view);
  self->clip = g_object_ref (clip);
  connect_swapped (clip, "mouths-renewed", G_CALLBACK (on_mouths_renewed), self);
  connect_swapped (view, "mouth-dragged", G_CALLBACK (on_mouth_dragged), self);
  connect_swapped (view, "mouth-dropped", G_CALLBACK (lw_clip_seal), clip);

  return self;
}
