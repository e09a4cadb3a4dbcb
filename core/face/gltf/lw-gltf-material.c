#include <math.h>

#include "face/gltf/lw-gltf-reader.h"
#include "model/lw-i18n.h"

/* In the order of LwAlphaMode. */
static const char *const alpha_modes[] = { "OPAQUE", "MASK", "BLEND", NULL };

static const char *const other_maps[] = { "normalTexture", "occlusionTexture", "emissiveTexture",
                                          "pbrMetallicRoughness.metallicRoughnessTexture" };

static double
to_linear (double srgb)
{
  return srgb <= 0.04045 ? srgb / 12.92 : pow ((srgb + 0.055) / 1.055, 2.4);
}

static void
read_color (const LwJson *owner, const char *name, gboolean is_srgb, float *color)
{
  double numbers[4];

  if (!lw_json_read_numbers (owner, name, numbers, G_N_ELEMENTS (numbers)))
    return;

  for (int i = 0; i < 4; i++)
    {
      double number = CLAMP (numbers[i], 0, 1);

      color[i] = (float) (is_srgb && i < 3 ? to_linear (number) : number);
    }
}

/* Applies a KHR_texture_transform. */
static void
transform_uvs (const LwJson *transform, LwMesh *mesh)
{
  double offset[] = { 0, 0, 0 };
  double scale[] = { 1, 1, 1 };
  double angle = lw_json_read_number_or (transform, "rotation", 0);
  LwAffine affine;

  lw_json_read_numbers (transform, "offset", offset, 2);
  lw_json_read_numbers (transform, "scale", scale, 2);
  affine =
    lw_affine_from_parts (offset, (double[]){ 0, 0, -sin (angle / 2), cos (angle / 2) }, scale);

  for (float *uv = mesh->uvs; uv < mesh->uvs + 2 * mesh->n_vertices; uv += 2)
    {
      float point[] = { uv[0], uv[1], 0 };

      if (!lw_affine_move_point (&affine, point))
        {
          lw_json_fail (transform, _ ("it moves the texture out of all range"));
          return;
        }
      memcpy (uv, point, 2 * sizeof *uv);
    }
}

static void
read_uvs (const LwGltfReader *self, const LwGltfPart *part, const LwJson *use)
{
  LwJson transform = lw_json_follow (use, "extensions.KHR_texture_transform");
  const LwJson *chooser = lw_json_has (&transform, "texCoord") ? &transform : use;
  g_autofree char *name =
    g_strdup_printf ("TEXCOORD_%u", lw_gltf_read_size_or_zero (chooser, "texCoord"));

  part->mesh->uvs = lw_gltf_read_attribute (self, part, name, 2);
  if (part->mesh->uvs != NULL && transform.node != NULL)
    transform_uvs (&transform, part->mesh);
}

static GBytes *
find_image (const LwGltfReader *self, const LwMesh *mesh, const LwJson *texture, GError **error)
{
  LwJson image = lw_gltf_file_find (self->file, LW_GLTF_IMAGES, texture, "source");

  if (image.node == NULL)
    image =
      lw_gltf_file_find (self->file, LW_GLTF_IMAGES, texture, "extensions.EXT_texture_webp.source");

  if (image.node == NULL && lw_json_follow (texture, "extensions.KHR_texture_basisu").node != NULL)
    g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
                 _ ("the preview cannot decode KTX2, but exports keep it"));
  else if (image.node == NULL)
    g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED, _ ("there is no PNG, JPEG or WebP image"));
  else if (mesh->uvs == NULL)
    g_set_error (error, LW_ERROR, LW_ERROR_SYNTAX, _ ("there are no texture coordinates"));
  else
    return lw_gltf_file_get_image (self->file, image.index, error);

  return NULL;
}

static void
read_texture (LwGltfReader *self, LwMesh *mesh, const LwJson *texture)
{
  GBytes *image =
    find_image (self, mesh, texture, self->texture_error == NULL ? &self->texture_error : NULL);

  if (image != NULL)
    mesh->material.texture = g_bytes_ref (image);
  else
    lw_name_list_add (&self->losses[LW_LOSS_TEXTURE], mesh->name);
}

static void
read_vertex_colors (const LwGltfReader *self, const LwGltfPart *part)
{
  LwJson accessor =
    lw_gltf_file_find (self->file, LW_GLTF_ACCESSORS, &part->primitive, "attributes.COLOR_0");
  guint width = lw_gltf_accessor_get_width (&accessor) == 3 ? 3 : 4;
  g_autofree float *numbers = lw_gltf_read_attribute (self, part, "COLOR_0", width);
  LwMesh *mesh = part->mesh;

  if (numbers == NULL)
    return;

  mesh->colors = g_new (float, 4 * mesh->n_vertices);
  for (gsize i = 0; i < mesh->n_vertices; i++)
    for (guint j = 0; j < 4; j++)
      mesh->colors[4 * i + j] = j < width ? CLAMP (numbers[width * i + j], 0, 1) : 1;
}

/* VRM 0.x lists Unity's own materials beside glTF's, in the same order. */
static LwJson
find_unity_material (const LwJson *list, const LwJson *material)
{
  if (material->node != NULL && material->index < lw_json_count (list))
    return lw_json_get_element (list, material->index);

  return (LwJson){ list->input };
}

/* Unity's values are the ones that VRM viewers show; glTF's are a fallback for other programs. */
static void
read_base_color (LwGltfReader *self,
                 const LwGltfPart *part,
                 const LwJson *material,
                 const LwJson *unity)
{
  LwJson glossy = lw_json_follow (material, "extensions.KHR_materials_pbrSpecularGlossiness");
  gboolean is_glossy = glossy.node != NULL;
  LwJson base = is_glossy ? glossy : lw_json_get_member (material, "pbrMetallicRoughness");
  LwJson use = lw_json_get_member (&base, is_glossy ? "diffuseTexture" : "baseColorTexture");
  LwJson vectors = lw_json_get_member (unity, "vectorProperties");
  LwJson texture =
    use.node != NULL
      ? lw_gltf_file_require (self->file, LW_GLTF_TEXTURES, &use, "index")
      : lw_gltf_file_find (self->file, LW_GLTF_TEXTURES, unity, "textureProperties._MainTex");

  read_color (&base, is_glossy ? "diffuseFactor" : "baseColorFactor", FALSE,
              part->mesh->material.color);
  read_color (&vectors, "_Color", TRUE, part->mesh->material.color);
  read_uvs (self, part, &use);
  if (texture.node != NULL)
    read_texture (self, part->mesh, &texture);
}

void
lw_gltf_read_material (LwGltfReader *self, const LwGltfPart *part)
{
  LwJson json = lw_gltf_file_find (self->file, LW_GLTF_MATERIALS, &part->primitive, "material");
  LwJson extensions = lw_json_get_member (&json, "extensions");
  LwJson unity_list = lw_json_follow (&self->file->root, "extensions.VRM.materialProperties");
  LwJson unity = find_unity_material (&unity_list, &json);
  const char *shader = lw_json_read_string_or (&unity, "shader", "");
  double cutoff = lw_json_read_number_or (&json, "alphaCutoff", 0.5);
  LwMaterial *material = &part->mesh->material;

  material->alpha_mode = lw_gltf_read_choice (&json, "alphaMode", alpha_modes);
  material->alpha_cutoff = (float) CLAMP (cutoff, 0, G_MAXFLOAT);
  material->is_double_sided = lw_json_read_flag (&json, "doubleSided");
  material->is_unlit =
    lw_json_has (&extensions, "KHR_materials_unlit") || g_str_has_prefix (shader, "VRM/Unlit");
  read_base_color (self, part, &json, &unity);

  for (gsize i = 0; i < G_N_ELEMENTS (other_maps); i++)
    if (lw_json_follow (&json, other_maps[i]).node != NULL)
      lw_name_list_add (&self->losses[LW_LOSS_OTHER_MAPS], part->mesh->name);

  /* MToon has no use for vertex colours, and models often keep masks in them. */
  if (!g_str_equal (shader, "VRM/MToon") && !lw_json_has (&extensions, "VRMC_materials_mtoon"))
    read_vertex_colors (self, part);
}
