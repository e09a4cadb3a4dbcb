#include "preview/lw-mouths.h"

#include "model/lw-rig.h"
#include "preview/lw-face.h"
#include "preview/lw-mouth-files.h"

#define DENSITY 2

struct _LwMouths
{
  GObject parent_instance;

  cairo_surface_t *built_in[LW_N_VISEMES];
};

G_DEFINE_FINAL_TYPE (LwMouths, lw_mouths, G_TYPE_OBJECT)

cairo_surface_t *
lw_mouths_get_thumbnail (LwMouths *self, const char *shape, LwViseme viseme)
{
  if (viseme == LW_VISEME_UNKNOWN)
    return NULL;

  if (self->built_in[viseme] == NULL)
    {
      LwPose pose = lw_viseme_get_pose (viseme);
      cairo_t *cr;

      self->built_in[viseme] = cairo_image_surface_create (
        CAIRO_FORMAT_ARGB32, DENSITY * LW_MOUTH_WIDTH, DENSITY * LW_MOUTH_HEIGHT);
      cairo_surface_set_device_scale (self->built_in[viseme], DENSITY, DENSITY);
      cr = cairo_create (self->built_in[viseme]);
      lw_face_draw_mouth (cr, &pose, LW_MOUTH_WIDTH, LW_MOUTH_HEIGHT);
      cairo_destroy (cr);
    }

  return self->built_in[viseme];
}

static void
lw_mouths_finalize (GObject *object)
{
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    g_clear_pointer (&LW_MOUTHS (object)->built_in[viseme], cairo_surface_destroy);

  G_OBJECT_CLASS (lw_mouths_parent_class)->finalize (object);
}

static void
lw_mouths_class_init (LwMouthsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_mouths_finalize;
  g_signal_new ("changed", LW_TYPE_MOUTHS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
lw_mouths_init (LwMouths *self)
{
}

LwMouths *
lw_mouths_new (void)
{
  return g_object_new (LW_TYPE_MOUTHS, NULL);
}

gboolean
lw_mouths_folder_has_drawings (const char *folder)
{
  LwVocabulary vocabulary;
  g_autoptr (GHashTable) paths = lw_mouth_files_find (folder, &vocabulary, NULL);

  /* One picture with a lone letter in its name is chance. */
  return paths != NULL && g_hash_table_size (paths) > 1;
}
