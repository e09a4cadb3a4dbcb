#include "face/lw-character-writer.h"

#include "io/gltf/lw-gltf-writer.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define WEBP_TYPE "image/webp"
#define WEBP_EXTENSION "EXT_texture_webp"
#define UNLIT_EXTENSION "KHR_materials_unlit"
#define DECIMALS 6
#define ROUGHNESS 0.6

typedef struct
{
  LwGltfWriter *gltf;
  LwJsonWriter *json;
  GPtrArray *meshes;          /* those that have triangles */
  GPtrArray *textures;        /* of GBytes, each once */
  const LwSkinning *skinning; /* nullable; its joints' nodes follow those of the meshes */
  GPtrArray *weights;         /* the LwSkinWeights of each of @meshes, if so */
  gboolean has_webp;
  gboolean has_unlit;
} Writer;

const char *
lw_texture_get_mime_type (GBytes *texture)
{
  gsize size;
  const char *data = g_bytes_get_data (texture, &size);

  if (size < 12)
    return NULL;
  if (memcmp (data, "\x89PNG", 4) == 0)
    return "image/png";
  if (memcmp (data, "\xff\xd8\xff", 3) == 0)
    return "image/jpeg";

  return memcmp (data, "RIFF", 4) == 0 && memcmp (data + 8, "WEBP", 4) == 0 ? WEBP_TYPE : NULL;
}

static const LwSkinJoint *
get_joint (const Writer *self, guint index)
{
  return &g_array_index (self->skinning->joints, LwSkinJoint, index);
}

static void
put_joint (Writer *self, guint index)
{
  const LwSkinJoint *joint = get_joint (self, index);
  LwJsonWriter *json = self->json;
  gboolean has_children = FALSE;

  lw_json_begin_inline (json, NULL, '{');
  lw_json_put_string (json, "name", joint->name);

  lw_json_begin (json, "translation", '[');
  for (int axis = 0; axis < 3; axis++)
    {
      double origin = joint->parent >= 0 ? get_joint (self, joint->parent)->position[axis] : 0;

      lw_json_put_number (json, NULL, joint->position[axis] - origin, DECIMALS);
    }
  lw_json_end (json, ']');

  /* glTF allows no empty list. */
  for (guint i = index + 1; i < self->skinning->joints->len; i++)
    if (get_joint (self, i)->parent == (int) index)
      {
        if (!has_children)
          lw_json_begin (json, "children", '[');
        lw_json_put_integer (json, NULL, self->meshes->len + i);
        has_children = TRUE;
      }
  if (has_children)
    lw_json_end (json, ']');
  lw_json_end (json, '}');
}

static void
put_skin (Writer *self)
{
  guint n_joints = self->skinning->joints->len;
  g_autofree float *inverses = g_new0 (float, 16 * (gsize) n_joints);
  LwJsonWriter *json = self->json;

  for (gsize i = 0; i < n_joints; i++)
    {
      float *matrix = inverses + 16 * i;

      matrix[0] = matrix[5] = matrix[10] = matrix[15] = 1;
      for (int axis = 0; axis < 3; axis++)
        matrix[12 + axis] = (float) -get_joint (self, i)->position[axis];
    }

  lw_json_begin_inline (json, "skins", '[');
  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", "Armature");
  lw_json_put_integer (json, "inverseBindMatrices",
                       lw_gltf_writer_add_matrices (self->gltf, inverses, n_joints));
  lw_json_begin (json, "joints", '[');
  for (guint i = 0; i < n_joints; i++)
    lw_json_put_integer (json, NULL, self->meshes->len + i);
  lw_json_end (json, ']');
  lw_json_end (json, '}');
  lw_json_end (json, ']');
}

static void
put_scene (Writer *self)
{
  LwJsonWriter *json = self->json;

  lw_json_put_integer (json, "scene", 0);
  lw_json_begin_inline (json, "scenes", '[');
  lw_json_begin (json, NULL, '{');
  lw_json_begin (json, "nodes", '[');
  for (guint i = 0; i < self->meshes->len; i++)
    lw_json_put_integer (json, NULL, i);
  if (self->skinning != NULL)
    lw_json_put_integer (json, NULL, self->meshes->len);
  lw_json_end (json, ']');
  lw_json_end (json, '}');
  lw_json_end (json, ']');

  lw_json_begin (json, "nodes", '[');
  for (guint i = 0; i < self->meshes->len; i++)
    {
      const LwMesh *mesh = self->meshes->pdata[i];

      lw_json_begin_inline (json, NULL, '{');
      lw_json_put_string (json, "name", mesh->name != NULL ? mesh->name : "");
      lw_json_put_integer (json, "mesh", i);
      if (self->skinning != NULL)
        lw_json_put_integer (json, "skin", 0);
      lw_json_end (json, '}');
    }
  for (guint i = 0; self->skinning != NULL && i < self->skinning->joints->len; i++)
    put_joint (self, i);
  lw_json_end (json, ']');
}

static void
put_targets (Writer *self, const LwMesh *mesh)
{
  lw_json_begin (self->json, "targets", '[');

  for (guint i = 0; i < mesh->morphs->len; i++)
    {
      const LwMorph *morph = lw_mesh_get_morph (mesh, i);

      lw_json_begin (self->json, NULL, '{');
      lw_json_put_integer (self->json, "POSITION",
                           lw_gltf_writer_add_sparse_points (self->gltf, morph->vertices,
                                                             morph->offsets, morph->n_moved,
                                                             mesh->n_vertices));
      lw_json_end (self->json, '}');
    }

  lw_json_end (self->json, ']');
}

static void
put_primitive (Writer *self, const LwMesh *mesh, guint index)
{
  LwJsonWriter *json = self->json;

  lw_json_begin_inline (json, NULL, '{');
  lw_json_begin (json, "attributes", '{');
  lw_json_put_integer (json, "POSITION",
                       lw_gltf_writer_add_points (self->gltf, mesh->positions, mesh->n_vertices));
  if (mesh->normals != NULL)
    lw_json_put_integer (json, "NORMAL",
                         lw_gltf_writer_add_points (self->gltf, mesh->normals, mesh->n_vertices));
  if (mesh->uvs != NULL)
    lw_json_put_integer (json, "TEXCOORD_0",
                         lw_gltf_writer_add_uvs (self->gltf, mesh->uvs, mesh->n_vertices));
  if (self->skinning != NULL)
    {
      const LwSkinWeights *skin = self->weights->pdata[index];

      lw_json_put_integer (json, "JOINTS_0",
                           lw_gltf_writer_add_joints (self->gltf, skin->joints, mesh->n_vertices));
      lw_json_put_integer (
        json, "WEIGHTS_0",
        lw_gltf_writer_add_weights (self->gltf, skin->weights, mesh->n_vertices));
    }
  lw_json_end (json, '}');

  lw_json_put_integer (json, "indices",
                       lw_gltf_writer_add_indices (self->gltf, mesh->indices, mesh->n_indices));
  lw_json_put_integer (json, "material", index);
  if (mesh->morphs->len > 0)
    put_targets (self, mesh);
  lw_json_end (json, '}');
}

static void
put_weights_and_names (LwJsonWriter *json, const LwMesh *mesh)
{
  lw_json_begin_inline (json, "weights", '[');
  for (guint i = 0; i < mesh->morphs->len; i++)
    lw_json_put_number (json, NULL, lw_mesh_get_morph (mesh, i)->rest_weight, DECIMALS);
  lw_json_end (json, ']');

  lw_json_begin_inline (json, "extras", '{');
  lw_json_begin (json, "targetNames", '[');
  for (guint i = 0; i < mesh->morphs->len; i++)
    lw_json_put_string (json, NULL, lw_mesh_get_morph (mesh, i)->name);
  lw_json_end (json, ']');
  lw_json_end (json, '}');
}

static void
put_meshes (Writer *self)
{
  LwJsonWriter *json = self->json;

  lw_json_begin (json, "meshes", '[');

  for (guint i = 0; i < self->meshes->len; i++)
    {
      const LwMesh *mesh = self->meshes->pdata[i];

      lw_json_begin (json, NULL, '{');
      lw_json_put_string (json, "name", mesh->name != NULL ? mesh->name : "");
      lw_json_begin (json, "primitives", '[');
      put_primitive (self, mesh, i);
      lw_json_end (json, ']');
      if (mesh->morphs->len > 0)
        put_weights_and_names (json, mesh);
      lw_json_end (json, '}');
    }

  lw_json_end (json, ']');
}

static guint
ensure_texture (Writer *self, GBytes *texture)
{
  guint index = self->textures->len;

  if (!g_ptr_array_find_with_equal_func (self->textures, texture, g_bytes_equal, &index))
    g_ptr_array_add (self->textures, texture);

  return index;
}

static void
put_surface (Writer *self, const LwMesh *mesh)
{
  GBytes *texture = mesh->material.texture;
  LwJsonWriter *json = self->json;

  lw_json_begin (json, "pbrMetallicRoughness", '{');
  lw_json_begin (json, "baseColorFactor", '[');
  for (int i = 0; i < 4; i++)
    lw_json_put_number (json, NULL, CLAMP (mesh->material.color[i], 0, 1), DECIMALS);
  lw_json_end (json, ']');

  if (texture != NULL && mesh->uvs != NULL && lw_texture_get_mime_type (texture) != NULL)
    {
      lw_json_begin (json, "baseColorTexture", '{');
      lw_json_put_integer (json, "index", ensure_texture (self, texture));
      lw_json_end (json, '}');
    }

  lw_json_put_integer (json, "metallicFactor", 0);
  lw_json_put_number (json, "roughnessFactor", ROUGHNESS, DECIMALS);
  lw_json_end (json, '}');
}

static void
put_material (Writer *self, const LwMesh *mesh)
{
  static const char *const modes[] = { "OPAQUE", "MASK", "BLEND" };
  const LwMaterial *material = &mesh->material;
  LwJsonWriter *json = self->json;

  lw_json_begin_inline (json, NULL, '{');
  lw_json_put_string (json, "name", mesh->name != NULL ? mesh->name : "");
  put_surface (self, mesh);
  lw_json_put_string (json, "alphaMode", modes[material->alpha_mode]);
  if (material->alpha_mode == LW_ALPHA_MASK)
    lw_json_put_number (json, "alphaCutoff", material->alpha_cutoff, DECIMALS);
  lw_json_put_boolean (json, "doubleSided", material->is_double_sided);
  if (material->is_unlit)
    lw_json_put_raw (json, "extensions", "{\"" UNLIT_EXTENSION "\": {}}");
  lw_json_end (json, '}');

  self->has_unlit |= material->is_unlit;
}

static void
put_texture (Writer *self, guint index)
{
  gboolean is_webp =
    g_strcmp0 (lw_texture_get_mime_type (self->textures->pdata[index]), WEBP_TYPE) == 0;
  LwJsonWriter *json = self->json;

  lw_json_begin_inline (json, NULL, '{');
  if (is_webp)
    {
      lw_json_begin (json, "extensions", '{');
      lw_json_begin (json, WEBP_EXTENSION, '{');
      lw_json_put_integer (json, "source", index);
      lw_json_end (json, '}');
      lw_json_end (json, '}');
    }
  else
    lw_json_put_integer (json, "source", index);
  lw_json_end (json, '}');

  self->has_webp |= is_webp;
}

static void
put_textures (Writer *self)
{
  LwJsonWriter *json = self->json;

  lw_json_begin (json, "textures", '[');
  for (guint i = 0; i < self->textures->len; i++)
    put_texture (self, i);
  lw_json_end (json, ']');

  lw_json_begin (json, "images", '[');
  for (guint i = 0; i < self->textures->len; i++)
    {
      GBytes *texture = self->textures->pdata[i];

      lw_json_begin_inline (json, NULL, '{');
      lw_json_put_integer (json, "bufferView", lw_gltf_writer_add_file (self->gltf, texture));
      lw_json_put_string (json, "mimeType", lw_texture_get_mime_type (texture));
      lw_json_end (json, '}');
    }
  lw_json_end (json, ']');
}

static void
put_extensions (Writer *self)
{
  lw_json_begin_inline (self->json, "extensionsUsed", '[');
  if (self->has_unlit)
    lw_json_put_string (self->json, NULL, UNLIT_EXTENSION);
  if (self->has_webp)
    lw_json_put_string (self->json, NULL, WEBP_EXTENSION);
  lw_json_end (self->json, ']');

  if (self->has_webp)
    lw_json_put_raw (self->json, "extensionsRequired", "[\"" WEBP_EXTENSION "\"]");
}

gboolean
lw_character_write (const LwCharacter *self,
                    const LwSkinning *skinning,
                    LwOutput *output,
                    GError **error)
{
  g_autoptr (LwGltfWriter) gltf = lw_gltf_writer_new (NULL);
  g_autoptr (GPtrArray) meshes = g_ptr_array_new ();
  g_autoptr (GPtrArray) textures = g_ptr_array_new ();
  g_autoptr (GPtrArray) weights = g_ptr_array_new ();
  Writer writer = { gltf, lw_gltf_writer_get_json (gltf), meshes, textures, skinning, weights };

  for (guint i = 0; i < self->meshes->len; i++)
    if (lw_character_get_mesh (self, i)->n_indices > 0)
      {
        g_ptr_array_add (meshes, (gpointer) lw_character_get_mesh (self, i));
        if (skinning != NULL)
          g_ptr_array_add (weights, &g_array_index (skinning->meshes, LwSkinWeights, i));
      }
  if (meshes->len == 0)
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("the character has no faces to write"));

  put_scene (&writer);
  if (skinning != NULL)
    put_skin (&writer);
  put_meshes (&writer);

  lw_json_begin (writer.json, "materials", '[');
  for (guint i = 0; i < meshes->len; i++)
    put_material (&writer, meshes->pdata[i]);
  lw_json_end (writer.json, ']');

  if (textures->len > 0)
    put_textures (&writer);
  if (writer.has_unlit || writer.has_webp)
    put_extensions (&writer);

  return lw_gltf_writer_finish (gltf, LW_GLTF_BINARY, output, error);
}

gboolean
lw_character_save (const LwCharacter *self,
                   const LwSkinning *skinning,
                   const char *path,
                   GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (LwOutput) output = lw_output_open (path, cancellable, error);

  return output != NULL && lw_character_write (self, skinning, output, error)
         && lw_output_commit (output, error);
}
