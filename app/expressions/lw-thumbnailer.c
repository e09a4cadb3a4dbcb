#include "expressions/lw-thumbnailer.h"

#include "lw-follow.h"
#include "model/lw-cast.h"
#include "render/character/lw-offscreen-view.h"
#include "render/lw-face.h"

/* The face is drawn larger than its thumbnail, which leaves out the hair and the shoulders. */
#define FACE_SIZE 104
#define FACE_TOP (-20)
static const LwCamera camera = { .zoom = 1.1 };

/* Far more than the cards that a screen holds. */
#define MAX_KEPT 256

/* The settings that say what moves a character. */
static const char *const corrections[] = { "character-map", "bones" };

typedef struct
{
  LwUnitWeights units;
  int density;
  cairo_surface_t *picture; /* %NULL until its turn comes */
} Thumbnail;

struct _LwThumbnailer
{
  GObject parent_instance;

  LwClip *clip;
  LwCharacterAsset *asset; /* nullable */
  LwSettings *recipe;
  LwOffscreenView *view; /* made for the first picture */
  gboolean lacks_gl;
  GQueue thumbnails; /* of the character, the latest first */
  guint idle;
};

G_DEFINE_FINAL_TYPE (LwThumbnailer, lw_thumbnailer, G_TYPE_OBJECT)

static void
thumbnail_free (gpointer data)
{
  g_clear_pointer (&((Thumbnail *) data)->picture, cairo_surface_destroy);
  g_free (data);
}

static LwPose
get_pose (const LwUnitWeights *units)
{
  LwPose pose = { 0 };

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    pose.values[unit] = CLAMP (units->of[unit], 0, 1);

  return pose;
}

static cairo_surface_t *
draw_built_in_face (const LwUnitWeights *units, int density)
{
  cairo_surface_t *surface = cairo_image_surface_create (
    CAIRO_FORMAT_ARGB32, LW_THUMBNAIL_SIZE * density, LW_THUMBNAIL_SIZE * density);
  LwPose pose = get_pose (units);
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, density, density);
  cr = cairo_create (surface);
  cairo_translate (cr, (LW_THUMBNAIL_SIZE - FACE_SIZE) / 2.0, FACE_TOP);
  lw_face_draw (cr, &pose, FACE_SIZE, FACE_SIZE);
  cairo_destroy (cr);

  return surface;
}

static LwCharacterMatch *
match_pose (LwThumbnailer *self, const LwPose *pose)
{
  g_autoptr (GPtrArray) channels = lw_channel_array_new ();

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    {
      g_auto (LwKeyBuffer) keys = { 0 };

      lw_key_buffer_add (&keys, 0, pose->values[unit]);
      g_ptr_array_add (channels, lw_key_buffer_finish (&keys, lw_arkit_get_name (unit),
                                                       LW_CHANNEL_WEIGHT, LW_KEYS_LINEAR));
    }

  return lw_character_match_new (self->asset->character, channels, self->recipe);
}

static gboolean
draw_character (LwThumbnailer *self, Thumbnail *thumbnail)
{
  int size = LW_THUMBNAIL_SIZE * thumbnail->density;
  LwPose face = get_pose (&thumbnail->units);
  g_autoptr (LwCharacterMatch) match = match_pose (self, &face);
  g_auto (LwCharacterPose) pose = { 0 };
  LwShot shot;

  lw_character_pose_init (&pose, self->asset->character);
  lw_character_pose_set (&pose, match, 0, &face);
  lw_shot_init (&shot, &self->asset->close_up, &camera, size, size);

  thumbnail->picture = lw_offscreen_view_draw (self->view, &shot, &pose, NULL);
  if (thumbnail->picture == NULL)
    return FALSE;

  cairo_surface_set_device_scale (thumbnail->picture, thumbnail->density, thumbnail->density);
  return TRUE;
}

static Thumbnail *
find_next (LwThumbnailer *self)
{
  for (const GList *link = self->thumbnails.tail; link != NULL; link = link->prev)
    if (((Thumbnail *) link->data)->picture == NULL)
      return link->data;

  return NULL;
}

/* One step at a time, so that the window's own frames and input go first. */
static gboolean
on_idle (gpointer data)
{
  LwThumbnailer *self = data;
  Thumbnail *next = find_next (self);

  if (next == NULL || self->lacks_gl)
    {
      self->idle = 0;
      return G_SOURCE_REMOVE;
    }

  if (self->view == NULL)
    {
      self->view = lw_offscreen_view_new (self->asset, NULL);
      self->lacks_gl = self->view == NULL;
    }
  else
    self->lacks_gl = !draw_character (self, next);

  g_signal_emit_by_name (self, "ready");
  return G_SOURCE_CONTINUE;
}

cairo_surface_t *
lw_thumbnailer_dup_picture (LwThumbnailer *self, const LwUnitWeights *units, int density)
{
  if (self->asset == NULL || self->lacks_gl)
    return draw_built_in_face (units, density);

  for (const GList *link = self->thumbnails.head; link != NULL; link = link->next)
    {
      const Thumbnail *kept = link->data;

      if (kept->density == density && lw_unit_weights_equal (&kept->units, units))
        return kept->picture != NULL ? cairo_surface_reference (kept->picture) : NULL;
    }

  g_queue_push_head (&self->thumbnails,
                     g_memdup2 (&(Thumbnail){ *units, density }, sizeof (Thumbnail)));
  if (self->thumbnails.length > MAX_KEPT)
    thumbnail_free (g_queue_pop_tail (&self->thumbnails));
  if (self->idle == 0)
    self->idle = g_idle_add (on_idle, self);

  return NULL;
}

static gboolean
is_corrected_alike (const LwSettings *recipe, const LwSettings *other)
{
  for (gsize i = 0; i < G_N_ELEMENTS (corrections); i++)
    if (g_strcmp0 (lw_settings_get (recipe, corrections[i]),
                   lw_settings_get (other, corrections[i]))
        != 0)
      return FALSE;

  return TRUE;
}

static void
follow_clip (LwThumbnailer *self)
{
  const LwMedia *media = lw_media_link_get_media (lw_clip_get_character_link (self->clip));
  const LwSettings *recipe =
    lw_document_get_settings_for (lw_clip_get_document (self->clip), "character");
  LwCharacterAsset *asset = media != NULL ? media->model : NULL;

  if (asset == self->asset && (asset == NULL || is_corrected_alike (recipe, self->recipe)))
    return;

  if (asset != self->asset)
    {
      g_clear_pointer (&self->view, lw_offscreen_view_free);
      g_clear_pointer (&self->asset, lw_character_asset_unref);
      self->asset = asset != NULL ? lw_character_asset_ref (asset) : NULL;
    }

  g_clear_pointer (&self->recipe, lw_settings_free);
  self->recipe = lw_settings_copy (recipe);
  g_queue_clear_full (&self->thumbnails, thumbnail_free);
  g_signal_emit_by_name (self, "changed");
}

static void
lw_thumbnailer_finalize (GObject *object)
{
  LwThumbnailer *self = LW_THUMBNAILER (object);

  g_clear_handle_id (&self->idle, g_source_remove);
  g_queue_clear_full (&self->thumbnails, thumbnail_free);
  g_clear_pointer (&self->view, lw_offscreen_view_free);
  g_clear_pointer (&self->asset, lw_character_asset_unref);
  g_clear_pointer (&self->recipe, lw_settings_free);
  g_object_unref (self->clip);

  G_OBJECT_CLASS (lw_thumbnailer_parent_class)->finalize (object);
}

static void
lw_thumbnailer_class_init (LwThumbnailerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_thumbnailer_finalize;

  g_signal_new ("changed", LW_TYPE_THUMBNAILER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_signal_new ("ready", LW_TYPE_THUMBNAILER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
lw_thumbnailer_init (LwThumbnailer *self)
{
}

LwThumbnailer *
lw_thumbnailer_new (LwClip *clip)
{
  LwThumbnailer *self = g_object_new (LW_TYPE_THUMBNAILER, NULL);

  self->clip = g_object_ref (clip);
  g_signal_connect_object (clip, "changed", G_CALLBACK (follow_clip), self, G_CONNECT_SWAPPED);
  lw_follow (lw_clip_get_character_link (clip), "changed", follow_clip, self);

  return self;
}
