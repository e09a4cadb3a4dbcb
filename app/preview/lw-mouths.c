#include "preview/lw-mouths.h"

#include "files/lw-mouth-files.h"
#include "model/lw-rig.h"
#include "preview/lw-face.h"

#include "preview/lw-mouth-set.h"

struct _LwMouths
{
  GObject parent_instance;

  cairo_surface_t *built_in[LW_N_VISEMES];
  char *folder; /* nullable, as are the next two */
  LwMouthSet *own;
  GCancellable *loading;
};

G_DEFINE_FINAL_TYPE (LwMouths, lw_mouths, G_TYPE_OBJECT)

/* Takes @own, which is nullable. */
static void
use_set (LwMouths *self, LwMouthSet *own)
{
  g_clear_pointer (&self->own, lw_mouth_set_free);
  self->own = own;
  g_signal_emit_by_name (self, "changed");
}

static void
load_thread (GTask *task, gpointer source, gpointer folder, GCancellable *cancellable)
{
  g_task_return_pointer (task, lw_mouth_set_load (folder, cancellable),
                         (GDestroyNotify) lw_mouth_set_free);
}

/* A cancelled load gives no set, and by then @data may be gone. */
static void
on_loaded (GObject *source, GAsyncResult *result, gpointer data)
{
  LwMouthSet *own = g_task_propagate_pointer (G_TASK (result), NULL);

  if (own != NULL)
    use_set (data, own);
}

void
lw_mouths_load (LwMouths *self, const char *folder)
{
  g_autoptr (GTask) task = NULL;

  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  g_free (self->folder);
  self->folder = g_strdup (folder);

  if (folder == NULL)
    {
      use_set (self, NULL);
      return;
    }

  self->loading = g_cancellable_new ();
  task = g_task_new (NULL, self->loading, on_loaded, self);
  g_task_set_task_data (task, g_strdup (folder), g_free);
  g_task_run_in_thread (task, load_thread);
}

const char *
lw_mouths_get_folder (LwMouths *self)
{
  return self->folder;
}

const char *
lw_mouths_get_problem (LwMouths *self)
{
  return self->own != NULL ? lw_mouth_set_get_problem (self->own) : NULL;
}

LwViseme
lw_mouths_choose (LwMouths *self, const LwShapeMap *map, const LwVoice *voice, const char **shape)
{
  LwVocabulary drawn =
    self->own != NULL ? lw_mouth_set_get_vocabulary (self->own) : LW_VOCABULARY_CUSTOM;
  const char *drawing = lw_shape_map_get_phone_drawing (map, voice, *shape, drawn);

  if (drawing == NULL)
    return lw_shape_map_get (map, voice, *shape);

  *shape = drawing;
  return lw_vocabulary_get_viseme (drawn, drawing, map->model);
}

static const LwDrawing *
find_own (LwMouths *self, const char *shape, LwViseme viseme)
{
  return self->own != NULL ? lw_mouth_set_find (self->own, shape, viseme) : NULL;
}

GdkTexture *
lw_mouths_get_drawing (LwMouths *self, const char *shape, LwViseme viseme)
{
  const LwDrawing *drawing = find_own (self, shape, viseme);

  return drawing != NULL ? drawing->picture : NULL;
}

cairo_surface_t *
lw_mouths_get_thumbnail (LwMouths *self, const char *shape, LwViseme viseme)
{
  const LwDrawing *drawing = find_own (self, shape, viseme);

  if (drawing != NULL)
    return drawing->thumbnail;
  if (viseme == LW_VISEME_UNKNOWN)
    return NULL;

  if (self->built_in[viseme] == NULL)
    {
      LwPose pose = lw_viseme_get_pose (viseme);
      cairo_t *cr;

      self->built_in[viseme] = lw_mouth_thumbnail_new ();
      cr = cairo_create (self->built_in[viseme]);
      lw_face_draw_mouth (cr, &pose, LW_MOUTH_WIDTH, LW_MOUTH_HEIGHT);
      cairo_destroy (cr);
    }

  return self->built_in[viseme];
}

static void
lw_mouths_finalize (GObject *object)
{
  LwMouths *self = LW_MOUTHS (object);

  g_cancellable_cancel (self->loading);
  g_clear_object (&self->loading);
  g_clear_pointer (&self->own, lw_mouth_set_free);
  g_free (self->folder);
  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    g_clear_pointer (&self->built_in[viseme], cairo_surface_destroy);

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
