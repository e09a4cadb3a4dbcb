#include "face/fbx/lw-fbx-reader.h"
#include "face/lw-bone-names.h"
#include "io/fbx/lw-fbx-transform.h"
#include "model/lw-i18n.h"

#define METRES_PER_CENTIMETRE 0.01

/* FBX's InheritType: how a node takes its parent's scale. */
typedef enum
{
  INHERIT_BY_AXIS, /* along its own axes, so with no shear */
  INHERIT_WHOLE,
  INHERIT_NOT, /* Maya's "segment scale compensate" */
} Inheritance;

typedef struct
{
  LwAffine unscaled;   /* to the character's frame, but for @scale */
  double scale[3];     /* its own times @inherited */
  double inherited[3]; /* by axis */
  gboolean is_placed;
} Place;

typedef struct
{
  LwFbxReader *reader;
  LwAffine scene; /* from the file's units and axes */
  LwRotation scene_turn;
  Place *places;
} Tree;

static LwNode *
get_node (const LwFbxReader *self, guint index)
{
  return &g_array_index (self->character->nodes, LwNode, index);
}

static void
read_axes (Tree *self)
{
  static const char *const names[3][2] = { { "CoordAxis", "CoordAxisSign" },
                                           { "UpAxis", "UpAxisSign" },
                                           { "FrontAxis", "FrontAxisSign" } };
  const LwFbxObject *settings = &self->reader->file->settings;
  double unit = lw_fbx_get_number (settings, "UnitScaleFactor", 1);
  double metres = (unit > 0 ? unit : 1) * METRES_PER_CENTIMETRE;
  double matrix[16] = { 0 };
  guint seen = 0;

  for (int i = 0; i < 3; i++)
    {
      double number = lw_fbx_get_number (settings, names[i][0], i);
      int axis = (int) CLAMP (number, 0, 2);

      matrix[4 * axis + i] = lw_fbx_get_number (settings, names[i][1], 1) < 0 ? -metres : metres;
      seen |= 1U << axis;
    }

  if (seen != 7)
    lw_input_fail (self->reader->file->input, 0, _ ("the file’s settings name one axis twice"));

  self->scene = lw_affine_from_matrix (matrix);
  self->scene_turn = lw_gltf_rest_from_matrix (matrix).rotation;
}

/* Its parent is placed already. */
static void
place_node (Tree *self, guint index)
{
  const LwFbxObject *model = self->reader->file->models->pdata[index];
  LwNode *node = get_node (self->reader, index);
  LwFbxTransform transform = lw_fbx_transform_read (model);
  gboolean is_root = node->parent < 0;
  double inheritance =
    is_root ? INHERIT_WHOLE : lw_fbx_get_number (model, "InheritType", INHERIT_BY_AXIS);
  const Place *above = inheritance != INHERIT_WHOLE ? &self->places[node->parent] : NULL;
  const LwAffine *outer = is_root ? &self->scene : &self->reader->worlds[node->parent];
  Place *place = &self->places[index];
  LwGltfRest unscaled = transform.rest;
  LwAffine local;

  for (int i = 0; i < 3; i++)
    {
      place->inherited[i] = above == NULL                ? 1
                            : inheritance == INHERIT_NOT ? above->inherited[i]
                                                         : above->scale[i];
      place->scale[i] = transform.rest.scale[i] * place->inherited[i];
      unscaled.translation[i] *= above != NULL ? above->scale[i] : 1;
      unscaled.scale[i] = 1;
      node->position[i] = (float) CLAMP (transform.pivot[i], -G_MAXFLOAT, G_MAXFLOAT);
    }

  local = lw_affine_from_rest (&unscaled);
  place->unscaled = lw_affine_multiply (above != NULL ? &above->unscaled : outer, &local);
  place->is_placed = TRUE;
  local = lw_affine_from_parts ((double[3]){ 0 }, LW_NO_ROTATION.xyzw, place->scale);
  self->reader->worlds[index] = lw_affine_multiply (&place->unscaled, &local);

  node->rest = transform.rest;
  node->orientation = lw_rotation_multiply (
    is_root ? self->scene_turn : get_node (self->reader, node->parent)->orientation,
    node->rest.rotation);
  if (!lw_affine_move_point (outer, node->position))
    lw_model_fail_too_far (self->reader->file->input, node->name);
}

/* Climbs to a placed node and comes down again, since a tree may be too deep for recursion. */
static void
place_with_ancestors (Tree *self, guint index, guint *way)
{
  guint depth = 0;

  for (int i = (int) index; i >= 0 && !self->places[i].is_placed;
       i = get_node (self->reader, i)->parent)
    {
      if (depth == self->reader->character->nodes->len)
        {
          lw_input_fail (self->reader->file->input, 0, _ ("node %d is its own ancestor"), i);
          return;
        }
      way[depth++] = i;
    }

  while (depth > 0)
    place_node (self, way[--depth]);
}

static void
add_node (LwFbxReader *self, const LwFbxObject *model)
{
  const LwFbxObject *parent = lw_fbx_get_parent (model);
  const LwFbxObject *geometry = lw_fbx_first (model->children, "Geometry", "Mesh");
  LwNode node = {
    .name = g_strdup (model->name),
    .parent = parent != NULL ? (int) parent->index : -1,
    .mesh = geometry != NULL ? (int) geometry->index : -1,
    .skin = -1,
    .mesh_name = g_strdup (geometry != NULL ? geometry->name : ""),
    .names_morphs = TRUE,
    .is_shown = TRUE,
    .is_joint = lw_fbx_object_is (model, "Model", "LimbNode")
                || lw_fbx_object_is (model, "Model", "Limb")
                || lw_fbx_object_is (model, "Model", "Root"),
  };

  g_array_append_val (self->character->nodes, node);
}

static void
rank_children (LwFbxReader *self, const LwFbxObject *model)
{
  const LwFbxObject *child;

  for (guint i = 0, rank = 0; (child = lw_fbx_next (model->children, &i, "Model", NULL)) != NULL;)
    if (get_node (self, child->index)->parent == (int) model->index)
      get_node (self, child->index)->rank = rank++;
}

static void
add_skin (LwFbxReader *self, const LwFbxObject *model)
{
  const LwFbxObject *geometry = lw_fbx_first (model->children, "Geometry", "Mesh");
  const LwFbxObject *skin, *cluster;
  GArray *joints;

  if (geometry == NULL || !lw_fbx_file_visit (self->file, geometry)
      || (skin = lw_fbx_first (geometry->children, "Deformer", "Skin")) == NULL
      || !lw_fbx_file_visit (self->file, skin))
    return;

  joints = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; (cluster = lw_fbx_next (skin->children, &i, "Deformer", "Cluster")) != NULL
                    && lw_fbx_file_visit (self->file, cluster);)
    {
      const LwFbxObject *bone = lw_fbx_first (cluster->children, "Model", NULL);

      if (bone == NULL)
        continue;

      get_node (self, bone->index)->is_joint = TRUE;
      g_array_append_val (joints, bone->index);
    }

  get_node (self, model->index)->skin = (int) self->character->skins->len;
  g_ptr_array_add (self->character->skins, joints);
}

void
lw_fbx_read_nodes (LwFbxReader *self)
{
  const GPtrArray *models = self->file->models;
  g_autofree Place *places = g_new0 (Place, models->len);
  g_autofree guint *way = g_new (guint, models->len);
  Tree tree = { self, .places = places };

  self->worlds = g_new0 (LwAffine, models->len);
  read_axes (&tree);
  for (guint i = 0; i < models->len; i++)
    add_node (self, models->pdata[i]);

  for (guint i = 0; i < models->len && lw_fbx_reader_goes_on (self); i++)
    {
      place_with_ancestors (&tree, i, way);
      rank_children (self, models->pdata[i]);
      add_skin (self, models->pdata[i]);
    }

  if (lw_fbx_reader_goes_on (self))
    lw_bone_names_find (self->character, self->character->bones);
}
