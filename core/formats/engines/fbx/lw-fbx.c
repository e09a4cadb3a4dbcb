/* Binary FBX 7.4: one animation on a copy of a character's nodes, with a triangle for each mesh. */

#include "formats/animation/lw-animation-choice.h"
#include "formats/animation/lw-fbx-animation.h"
#include "formats/engines/fbx/lw-fbx-clip.h"
#include "formats/engines/fbx/lw-fbx-curves.h"
#include "formats/engines/lw-performance.h"
#include "io/fbx/lw-fbx-rate.h"

#define FULL_PERCENT 100

typedef struct
{
  const LwFbxClip *clip;
  const char *name;
  LwRate rate;
  gint64 length; /* in ticks */
} Job;

static void
put_channel (const LwFbxAnimation *animation, const LwFbxShape *shape, gint64 deformer)
{
  LwFbxWriter *writer = animation->writer;
  gint64 channel =
    lw_fbx_begin_object (writer, LW_FBX_SUBDEFORMER, shape->channel, "BlendShapeChannel");
  gint64 target;

  lw_fbx_put (writer, "Version", "I", 100);
  lw_fbx_begin (writer, "Properties70", "");
  lw_fbx_put (writer, "P", "SSSSD", "DeformPercent", "Number", "", "A+", 0.0);
  lw_fbx_end (writer);
  lw_fbx_put (writer, "DeformPercent", "D", 0.0);
  lw_fbx_put_array (writer, "FullWeights", 'd', &(double){ FULL_PERCENT }, 1);
  lw_fbx_end (writer);

  /* It drops the lower corner, like a chin, so that a viewer shows the clip playing. */
  target = lw_fbx_begin_object (writer, LW_FBX_GEOMETRY, shape->weights->name, "Shape");
  lw_fbx_put (writer, "Version", "I", 100);
  lw_fbx_put_array (writer, "Indexes", 'i', &(gint32){ 1 }, 1);
  lw_fbx_put_array (writer, "Vertices", 'd', (double[]){ 0, -5, 0 }, 3);
  lw_fbx_put_array (writer, "Normals", 'd', (double[]){ 0, 0, 0 }, 3);
  lw_fbx_end (writer);

  lw_fbx_connect (writer, channel, deformer, NULL);
  lw_fbx_connect (writer, target, channel, NULL);
  lw_fbx_animate_number (animation, channel, "DeformPercent", shape->weights, FULL_PERCENT);
}

/* The shapes of @node begin at @next, if it has any. Returns the index after them. */
static guint
put_shapes (
  const LwFbxAnimation *animation, const LwFbxClip *clip, guint node, gint64 geometry, guint next)
{
  const char *name = NULL;
  gint64 deformer = 0;

  for (; next < clip->shapes->len && lw_fbx_clip_get_shape (clip, next)->node == node; next++)
    {
      const LwFbxShape *shape = lw_fbx_clip_get_shape (clip, next);

      if (g_strcmp0 (shape->deformer, name) != 0)
        {
          name = shape->deformer;
          deformer = lw_fbx_begin_object (animation->writer, LW_FBX_DEFORMER, name, "BlendShape");
          lw_fbx_put (animation->writer, "Version", "I", 100);
          lw_fbx_end (animation->writer);
          lw_fbx_connect (animation->writer, deformer, geometry, NULL);
        }
      put_channel (animation, shape, deformer);
    }

  return next;
}

/* Puts what makes a node a mesh, a bone or an empty one, and returns its id. */
static gint64
put_attribute (LwFbxWriter *writer, const LwFbxHierarchy *hierarchy, guint node, const char *name)
{
  static const double corners[] = { -10, 10, 0, 0, -10, 0, 10, 10, 0 };
  const char *subtype = lw_fbx_hierarchy_get_subtype (hierarchy, node);
  gboolean is_mesh = g_str_equal (subtype, "Mesh");
  gint64 id =
    lw_fbx_begin_object (writer, is_mesh ? LW_FBX_GEOMETRY : LW_FBX_ATTRIBUTE, name, subtype);

  if (is_mesh)
    {
      lw_fbx_put (writer, "GeometryVersion", "I", 124);
      lw_fbx_put_array (writer, "Vertices", 'd', corners, G_N_ELEMENTS (corners));
      lw_fbx_put_array (writer, "PolygonVertexIndex", 'i', (gint32[]){ 0, 1, ~2 }, 3);
    }
  else if (g_str_equal (subtype, "Root"))
    {
      lw_fbx_put (writer, "TypeFlags", "SSS", "Null", "Skeleton", "Root");
    }
  else
    {
      lw_fbx_put (writer, "TypeFlags", "S",
                  lw_fbx_hierarchy_is_bone (hierarchy, node) ? "Skeleton" : "Null");
    }

  lw_fbx_end (writer);
  return id;
}

static gint64
put_model (const LwFbxAnimation *animation, const LwFbxClip *clip, guint node, const char *name)
{
  LwFbxWriter *writer = animation->writer;
  guint n_properties = (int) node == clip->root ? clip->properties->len : 0;
  const GPtrArray *angles = NULL;
  gint64 id = lw_fbx_begin_object (writer, LW_FBX_MODEL, name,
                                   lw_fbx_hierarchy_get_subtype (clip->hierarchy, node));

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (clip->bones[bone] == (int) node)
      angles = clip->angles[bone];

  lw_fbx_put (writer, "Version", "I", 232);
  lw_fbx_begin (writer, "Properties70", "");
  lw_fbx_hierarchy_put_rest (clip->hierarchy, writer, node, angles != NULL);
  for (guint i = 0; i < n_properties; i++)
    lw_fbx_put (writer, "P", "SSSSD", ((const LwChannel *) clip->properties->pdata[i])->name,
                "Number", "", "A+U", 0.0);
  lw_fbx_end (writer);
  lw_fbx_end (writer);

  if (angles != NULL)
    lw_fbx_animate_rotation (animation, id, angles);
  for (guint i = 0; i < n_properties; i++)
    {
      const LwChannel *weights = clip->properties->pdata[i];

      lw_fbx_animate_number (animation, id, weights->name, weights, 1);
    }

  return id;
}

/* A node of glTF's may have none. */
static const char *
get_name (const LwNode *node)
{
  if (*node->name != '\0')
    return node->name;

  return node->mesh_name != NULL && *node->mesh_name != '\0' ? node->mesh_name : "Node";
}

static void
put_objects (LwFbxWriter *writer, gconstpointer data)
{
  const Job *job = data;
  const LwCharacter *character = job->clip->character;
  LwFbxAnimation animation = lw_fbx_put_animation (writer, job->name, job->rate, job->length);
  g_autofree gint64 *models = g_new (gint64, character->nodes->len);
  guint next_shape = 0;

  for (guint i = 0; i < character->nodes->len; i++)
    {
      const char *name = get_name (lw_character_get_node (character, i));
      gint64 attribute;

      models[i] = put_model (&animation, job->clip, i, name);
      attribute = put_attribute (writer, job->clip->hierarchy, i, name);
      lw_fbx_connect (writer, attribute, models[i], NULL);
      next_shape = put_shapes (&animation, job->clip, i, attribute, next_shape);
    }

  for (guint i = 0; i < character->nodes->len; i++)
    {
      int parent = lw_character_get_node (character, i)->parent;

      lw_fbx_connect (writer, models[i], parent >= 0 ? models[parent] : LW_FBX_SCENE_ID, NULL);
    }
}

static void
put_settings (LwFbxWriter *writer, gconstpointer data)
{
  const Job *job = data;

  lw_fbx_hierarchy_put_space (job->clip->hierarchy, writer);
  lw_fbx_put_rate (writer, job->rate);
}

static gboolean
write_fbx (LwWriting *writing, GError **error)
{
  const char *animation = lw_engine_get_optional (writing->settings, "animation");
  LwRate rate = writing->track->rate;
  g_auto (LwFbxClip) clip = { 0 };
  Job job;

  if (!lw_fbx_clip_init (&clip, writing, error))
    return FALSE;

  /* Unreal refuses a clip that ends between two frames. */
  job =
    (Job){ &clip, animation != NULL ? animation : writing->name, rate,
           lw_fbx_get_ticks (
             lw_grid_round (LW_GRID (rate), lw_engine_get_length (writing), LW_ROUND_UP), rate) };

  return lw_fbx_write (writing->output,
                       &(LwFbxContents){ put_settings, put_objects, &job, job.name, job.length },
                       error);
}

#define OF_STAND_IN .needs = LW_NEEDS_NO_CHARACTER

static const LwOption options[] = {
  { "node", N_ ("Mesh node"), N_ ("The name of the character’s face mesh"), LW_OPTION_TEXT, "Face",
    OF_STAND_IN },
  { "root", N_ ("Root bone"), N_ ("Unreal needs the name of the skeleton’s own"), LW_OPTION_TEXT,
    "root", OF_STAND_IN },
  { "animation", N_ ("Animation name"), N_ ("What the clip is called"), LW_OPTION_TEXT,
    .placeholder = N_ ("The file’s name") },
  LW_OPTION_NAMING (OF_STAND_IN),
  LW_OPTION_PREFIX (OF_STAND_IN),
  LW_OPTION_RENAME (OF_STAND_IN),
  LW_OPTION_HEAD_MOTION,
  { "properties", N_ ("Curves on the root bone"),
    N_ ("Also key each shape as a custom property, for Unreal"), LW_OPTION_BOOLEAN, "false" },
  { 0 },
};

const LwFormat lw_format_fbx = {
  .id = "fbx",
  .label = N_ ("FBX animation"),
  .suffixes = { ".fbx" },
  .group = LW_FORMAT_ENGINE,
  .sniff = lw_fbx_sniff,
  .read = lw_fbx_read_animation,
  .read_options = lw_animation_read_options,
  .write = write_fbx,
  .write_options = options,
  .usage = N_ (
    "Import it as an animation for your character in Unreal, Unity or Maya. Unless the model is chosen, the mesh, bone and shape names must match the character’s."),
  .needs = { LW_PAYLOAD_KEYS, LW_ENGINE_NEEDS, .binds_by_path = TRUE },
  .bytes_per_key = 12,
};
