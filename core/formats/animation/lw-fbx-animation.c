#include "formats/animation/lw-fbx-animation.h"

#include "face/fbx/lw-fbx-character.h"
#include "formats/animation/lw-animation-choice.h"
#include "formats/animation/lw-fbx-motion.h"
#include "io/fbx/lw-fbx-rate.h"
#include "io/lw-binary.h"
#include "model/lw-i18n.h"

typedef struct
{
  LwFbxFile *file;
  LwRate rate;
  const LwCharacter *skeleton;
  LwFaceJoints joints;
  GPtrArray *takes; /* each an "AnimationStack" */
} Scene;

LwSniff
lw_fbx_sniff (LwInput *input)
{
  return g_str_has_prefix (input->text.data, LW_FBX_SIGNATURE) ? LW_SNIFF_YES : LW_SNIFF_NO;
}

/* The model with the most shapes, or -1. */
static int
find_loose_face (LwFbxFile *file)
{
  int found = -1;
  guint most = 0;

  for (guint i = 0; i < file->models->len; i++)
    {
      const LwFbxObject *model = file->models->pdata[i];
      const LwFbxObject *geometry = lw_fbx_first (model->children, "Geometry", "Mesh");
      const LwFbxObject *shapes =
        geometry != NULL ? lw_fbx_first (geometry->children, "Deformer", "BlendShape") : NULL;

      if (shapes != NULL && shapes->children->len > most)
        {
          found = (int) i;
          most = shapes->children->len;
        }
    }

  return found;
}

static gint64
get_start (const LwFbxObject *take)
{
  return (gint64) CLAMP (lw_fbx_get_number (take, "LocalStart", 0), -1e18, 1e18);
}

static LwAnimation *
read_take (guint index, gpointer data)
{
  const Scene *self = data;
  const LwFbxObject *take = self->takes->pdata[index];
  LwFbxTimeline timeline = { self->file, get_start (take), self->rate };

  return lw_fbx_read_motion (&timeline, self->skeleton, &self->joints, take);
}

static void
note_take (LwNotes *notes, const LwFbxObject *take)
{
  if (get_start (take) != 0)
    lw_notes_add (notes,
                  _ ("times count from the animation’s start, which is at %.3f s in the file"),
                  (double) get_start (take) / LW_FBX_TICKS_PER_SECOND);
}

static gboolean
read_scene (LwReading *reading, Scene *self)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (LwAnimation) animation = NULL;
  int picked, index;

  for (guint i = 0; i < self->file->objects->len; i++)
    {
      LwFbxObject *take = self->file->objects->pdata[i];

      if (!lw_fbx_object_is (take, "AnimationStack", NULL))
        continue;

      g_ptr_array_add (self->takes, take);
      lw_animation_labels_add (labels, take->name);
    }

  if (!lw_animation_find_picked (reading, labels, &picked))
    return FALSE;

  index = picked >= 0 ? picked : lw_animation_find_best (labels->len, read_take, self);
  animation = index >= 0 ? read_take (index, self) : NULL;
  if (animation == NULL || !lw_animation_is_of_face (animation) || !lw_input_ok (reading->input))
    return lw_reading_fail_no_face (reading,
                                    lw_animation_explain_no_face (labels->len, picked >= 0));

  if (picked < 0 && labels->len > 1)
    lw_animation_note_choice (reading->input->notes, labels, index);
  note_take (reading->input->notes, self->takes->pdata[index]);
  if (lw_rate_is_set (self->rate))
    reading->document->rate = lw_reading_keep_rate (reading, lw_rate_get_fps (self->rate));

  return lw_animation_finish (animation, reading);
}

gboolean
lw_fbx_read_animation (LwReading *reading)
{
  g_autoptr (LwFbxFile) file = lw_fbx_file_new (reading->input);
  g_autoptr (LwCharacter) skeleton = file != NULL ? lw_fbx_read_skeleton (file) : NULL;
  g_autoptr (GPtrArray) takes = g_ptr_array_new ();
  Scene scene = { file, .skeleton = skeleton, .takes = takes };

  if (skeleton == NULL || !lw_input_ok (reading->input))
    return FALSE;

  if (lw_rate_is_set (lw_fbx_read_rate (file)))
    scene.rate = lw_fbx_read_rate (file);
  scene.joints =
    lw_face_joints_find (skeleton, -1, skeleton->skins->len == 0 ? find_loose_face (file) : -1);

  return read_scene (reading, &scene);
}
