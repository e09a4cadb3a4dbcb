#include "face/fbx/lw-fbx-character.h"
#include "face/fbx/lw-fbx-reader.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* How many of the folders in the author's path are looked for beside the model. */
#define MAX_FOLDERS 3

/* The grey of a part whose texture is missing. White would hide its form. */
#define CLAY 0.45F

/* The properties that hold the base colour's texture: of Phong and Lambert, and of Maya's and 3ds
 * Max's physical materials. */
static const char *const color_inputs[] = { "DiffuseColor", "Maya|baseColor", "Maya|TEX_color_map",
                                            "3dsMax|Parameters|base_color_map",
                                            "3dsMax|main|base_color_map" };

/* The path that a texture or a video gives its picture, with forward slashes. */
static char *
dup_path (const LwFbxObject *object)
{
  LwSpan path = lw_fbx_record_get_child (object->record, "RelativeFilename").bytes;

  if (path.length == 0)
    path = lw_fbx_record_get_child (object->record, "FileName").bytes;

  return g_strdelimit (g_strndup (path.data, MIN (path.length, LW_MAX_MODEL_NAME_BYTES)), "\\",
                       '/');
}

static void
add_uri (GPtrArray *uris, const char *folder, const char *name)
{
  g_autofree char *path = g_strconcat (folder, name, NULL);

  g_ptr_array_add (uris, g_uri_escape_string (path, "/", TRUE));
}

/* A path is of the author's machine, so ever less of its end is tried, and then the usual folders.
 */
static void
add_uris (const LwFbxFile *file, const char *path, GPtrArray *uris)
{
  g_autofree char *stem = lw_path_dup_stem (file->input->path);
  g_autofree char *unpacked = g_strconcat (stem, ".fbm/", NULL);
  const char *name = lw_path_get_last_part (path);
  guint n_folders = 0;

  for (const char *c = path; c < name; c++)
    n_folders += *c == '/';

  add_uri (uris, "", path);
  for (const char *c = path; c < name; c++)
    if (*c == '/' && --n_folders <= MAX_FOLDERS)
      add_uri (uris, "", c + 1);
  add_uri (uris, unpacked, name);
  add_uri (uris, "textures/", name);
}

void
lw_fbx_list_texture_uris (const LwFbxFile *file, GPtrArray *uris)
{
  for (guint i = 0, n_textures = 0; i < file->objects->len && n_textures < LW_MAX_MODEL_PARTS; i++)
    if (lw_fbx_object_is (file->objects->pdata[i], "Texture", NULL))
      {
        g_autofree char *path = dup_path (file->objects->pdata[i]);

        if (*path != '\0')
          add_uris (file, path, uris);
        n_textures++;
      }
}

/* Of the videos that name one file, only the first holds it. */
void
lw_fbx_read_embedded (LwFbxReader *self)
{
  self->embedded =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);

  for (guint i = 0; i < self->file->objects->len; i++)
    {
      const LwFbxObject *video = self->file->objects->pdata[i];
      LwSpan content = lw_fbx_record_get_child (video->record, "Content").bytes;

      if (lw_fbx_object_is (video, "Video", NULL) && content.length > 0)
        g_hash_table_insert (self->embedded, dup_path (video),
                             g_bytes_new (content.data, content.length));
    }
}

static GBytes *
load_picture (LwFbxReader *self, const LwFbxObject *texture, GError **error)
{
  const LwFbxObject *video = lw_fbx_first (texture->children, "Video", NULL);
  g_autofree char *path = dup_path (texture);
  g_autofree char *key =
    dup_path (video != NULL && lw_fbx_file_visit (self->file, video) ? video : texture);
  g_autoptr (GPtrArray) uris = g_ptr_array_new_with_free_func (g_free);
  GBytes *picture = g_hash_table_lookup (self->embedded, key);

  if (picture != NULL)
    return g_bytes_ref (picture);

  add_uris (self->file, path, uris);
  for (guint i = 0; i < uris->len && picture == NULL; i++)
    picture = lw_model_folder_load (self->folder, uris->pdata[i], NULL);

  if (picture == NULL)
    g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
                 _ ("“%s” is not in the model’s folder, and nothing outside it is read"),
                 lw_span_excerpt (lw_span (lw_path_get_last_part (path))).text);
  return picture;
}

/* Of several layers, the lowest. */
static const LwFbxObject *
find_texture (LwFbxFile *file, const LwFbxObject *material, const char *property)
{
  const LwFbxObject *layers = lw_fbx_get_input (material, "LayeredTexture", property);

  return layers != NULL && lw_fbx_file_visit (file, layers)
           ? lw_fbx_first (layers->children, "Texture", NULL)
           : lw_fbx_get_input (material, "Texture", property);
}

static void
read_color (const LwFbxObject *material, float *color)
{
  double diffuse[] = { 0.8, 0.8, 0.8 };
  double factor = lw_fbx_get_number (material, "DiffuseFactor", 1);
  double opacity = lw_fbx_get_number (material, "Opacity", 1);

  lw_fbx_get_vector (material, "DiffuseColor", diffuse);
  for (int i = 0; i < 3; i++)
    color[i] = (float) CLAMP (diffuse[i] * factor, 0, 1);
  color[3] = (float) CLAMP (opacity, 0, 1);
}

/* A texture takes the colour's place. */
static void
read_texture (LwFbxReader *self,
              const LwFbxObject *material,
              const LwFbxObject *texture,
              LwMesh *mesh)
{
  mesh->material.texture =
    load_picture (self, texture, self->texture_error == NULL ? &self->texture_error : NULL);
  if (mesh->material.texture == NULL)
    lw_name_list_add (&self->untextured, material->name);
  else
    mesh->material.color[3] = 1;

  for (int i = 0; i < 3; i++)
    mesh->material.color[i] = mesh->material.texture != NULL ? 1 : CLAY;
}

void
lw_fbx_read_material (LwFbxReader *self, const LwFbxObject *material, LwMesh *mesh)
{
  const LwFbxObject *texture = NULL;

  if (!lw_fbx_file_visit (self->file, material))
    return;

  read_color (material, mesh->material.color);
  for (gsize i = 0; i < G_N_ELEMENTS (color_inputs) && texture == NULL; i++)
    texture = find_texture (self->file, material, color_inputs[i]);
  if (texture != NULL && mesh->uvs != NULL && lw_fbx_file_visit (self->file, texture))
    read_texture (self, material, texture, mesh);

  /* Hair and lashes are cards, cut out by the alpha of their texture. */
  mesh->material.is_double_sided = TRUE;
  mesh->material.alpha_cutoff = 0.5F;
  if (find_texture (self->file, material, "TransparentColor") != NULL
      || find_texture (self->file, material, "TransparencyFactor") != NULL)
    mesh->material.alpha_mode = LW_ALPHA_MASK;
  else if (mesh->material.color[3] < 1)
    mesh->material.alpha_mode = LW_ALPHA_BLEND;
}
