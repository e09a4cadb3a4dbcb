#include <glib/gstdio.h>
#include <math.h>
#include <unistd.h>

#include "face/lw-character-file.h"
#include "io/lw-binary.h"
#include "lw-config.h"
#include "lw-test.h"

/* One line for a character. */

static void
append_numbers (GString *out, const char *label, const float *numbers, gsize count, gsize width)
{
  for (gsize i = 0; numbers != NULL && i < count * width; i++)
    g_string_append_printf (out, "%s%s%g", i == 0 ? label : "", i % width == 0 ? " " : ",",
                            round (numbers[i] * 1e3) / 1e3 + 0.0);
}

static void
append_material (GString *out, const LwMaterial *material)
{
  gsize size = 0;
  const char *image =
    material->texture != NULL ? g_bytes_get_data (material->texture, &size) : NULL;

  if (material->color[0] < 1)
    append_numbers (out, " color", material->color, 1, 4);
  if (image != NULL)
    g_string_append_printf (out, " <%.*s>", (int) size, image);
  if (material->alpha_mode == LW_ALPHA_MASK)
    g_string_append_printf (out, " mask %g", material->alpha_cutoff);

  g_string_append (out, material->alpha_mode == LW_ALPHA_BLEND ? " blend" : "");
  g_string_append (out, material->is_double_sided ? " two-sided" : "");
  g_string_append (out, material->is_unlit ? " unlit" : "");
}

static void
append_mesh (GString *out, const LwMesh *mesh)
{
  g_string_append_printf (out, "%s@%d", mesh->name, mesh->node);
  append_numbers (out, "", mesh->positions, mesh->n_vertices, 3);
  for (gsize i = 0; i < mesh->n_indices; i++)
    g_string_append_printf (out, i % 3 == 0 ? " #%u" : "%u", mesh->indices[i]);

  append_numbers (out, " normal", mesh->normals, 1, 3);
  append_numbers (out, " uvs", mesh->uvs, mesh->n_vertices, 2);
  append_numbers (out, " colors", mesh->colors, mesh->n_vertices, 4);
  append_material (out, &mesh->material);

  for (guint i = 0; i < mesh->morphs->len; i++)
    {
      const LwMorph *morph = lw_mesh_get_morph (mesh, i);

      g_string_append_printf (out, " [%s=%g", morph->name, morph->rest_weight);
      for (gsize j = 0; j < morph->n_moved; j++)
        {
          g_string_append_printf (out, " %u:", morph->vertices[j]);
          append_numbers (out, "", morph->offsets + 3 * j, 1, 3);
        }
      g_string_append_c (out, ']');
    }
}

/* "name!" is an expression; its group and overrides follow as digits if it has any. */
static void
append_control (GString *out, const LwControl *control)
{
  const LwOverride *overrides = control->overrides;

  g_string_append_printf (out, "%s%s%s", control->name, control->is_expression ? "!" : "",
                          control->is_binary ? " binary" : "");
  if (control->group != LW_PRESETS_NONE)
    g_string_append_printf (out, " group %d", control->group);
  if (overrides[LW_PRESETS_MOUTH] || overrides[LW_PRESETS_BLINK] || overrides[LW_PRESETS_LOOK])
    g_string_append_printf (out, " overrides %d%d%d", overrides[LW_PRESETS_MOUTH],
                            overrides[LW_PRESETS_BLINK], overrides[LW_PRESETS_LOOK]);

  for (guint i = 0; i < control->binds->len; i++)
    {
      const LwMorphBind *bind = &g_array_index (control->binds, LwMorphBind, i);

      g_string_append_printf (out, " %u.%ux%g", bind->mesh, bind->morph, bind->weight);
    }
}

/* A mesh's counts, its box, and the furthest that its second morph moves a vertex. */
static void
append_summary (GString *out, const LwMesh *mesh)
{
  const LwMorph *morph = mesh->morphs->len > 1 ? lw_mesh_get_morph (mesh, 1) : NULL;
  float box[] = { INFINITY, INFINITY, INFINITY, -INFINITY, -INFINITY, -INFINITY };
  float reach = 0;

  for (gsize i = 0; i < 3 * mesh->n_vertices; i++)
    {
      box[i % 3] = MIN (box[i % 3], mesh->positions[i]);
      box[i % 3 + 3] = MAX (box[i % 3 + 3], mesh->positions[i]);
    }

  g_string_append_printf (out, "%s %zu triangles, %u morphs, image %zu,", mesh->name,
                          mesh->n_indices / 3, mesh->morphs->len,
                          mesh->material.texture != NULL ? g_bytes_get_size (mesh->material.texture)
                                                         : 0);
  append_numbers (out, "", box, 2, 3);
  if (morph == NULL)
    return;

  for (gsize i = 0; i < 3 * morph->n_moved; i += 3)
    reach = MAX (reach,
                 hypotf (hypotf (morph->offsets[i], morph->offsets[i + 1]), morph->offsets[i + 2]));
  g_string_append_printf (out, " %s %.4f", morph->name, reach);
}

static char *
describe (const LwCharacter *character, void (*append) (GString *, const LwMesh *))
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < character->meshes->len; i++)
    {
      g_string_append (out, i > 0 ? "; " : "");
      append (out, lw_character_get_mesh (character, i));
    }

  for (guint i = 0; i < character->controls->len; i++)
    {
      g_string_append (out, "; ");
      append_control (out, lw_character_get_control (character, i));
    }

  if (character->bones[LW_BONE_HEAD] >= 0)
    {
      g_string_append_printf (out, "; head@%d", character->bones[LW_BONE_HEAD]);
      append_numbers (
        out, "", lw_character_get_node (character, character->bones[LW_BONE_HEAD])->position, 1, 3);
    }

  return g_string_free (out, FALSE);
}

typedef struct
{
  const char *name;
  const char *json;   /* with ' for "; its members replace those of a model of one triangle */
  const char *result; /* a pattern for the description, or for "error: MESSAGE" */
  const char *notes;  /* a pattern; %NULL if there must be none */
  gboolean needs_meshopt;
} Case;

static const Case without_meshopt = {
  .result = "error: *this build of Lipwright cannot read meshopt compression*"
};

static void
check_file (const char *path, const Case *expected, void (*append) (GString *, const LwMesh *))
{
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (LwCharacter) character = lw_character_load (path, notes, NULL, &error);
  g_autofree char *result = character != NULL ? describe (character, append)
                                              : g_strconcat ("error: ", error->message, NULL);
  g_autofree char *joined = lw_test_join_notes (notes);

  if (expected->needs_meshopt && !LW_HAVE_MESHOPT)
    expected = &without_meshopt;

  lw_test_assert_matches (result, expected->result);
  lw_test_assert_matches (g_strchomp (joined), expected->notes != NULL ? expected->notes : "");
}

/* Models written here. */

#define POINTS "{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}"
#define ORDER "{'bufferView':1,'componentType':5121,'count':3,'type':'SCALAR'}"
#define ACCESSORS(more) "'accessors':[" POINTS "," ORDER "," more "]"
#define PART(more) "{'attributes':{'POSITION':0}," more "}"
#define MESH(more) "'meshes':[{'primitives':[" PART (more) "]}]"
#define POSITIONS(accessor) "'accessors':[{'type':'VEC3'," accessor "}]"
#define SPARSE(count, offset)                                                                                                   \
  "{'componentType':5126,'count':" count                                                                                        \
  ",'type':'VEC3','sparse':{'count':1,'values':{'bufferView':0,'byteOffset':12},'indices':{'bufferView':1,'byteOffset':" offset \
  ",'componentType':5121}}}"
#define TEXTURED(use, image)                                                                                                                                        \
  ACCESSORS ("{'bufferView':0,'componentType':5126,'count':4,'type':'VEC2'}")                                                                                       \
  ",'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_1':2},'material':0}]}],'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0," use \
  "}}}],'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],'images':[{'uri':'" image                                                                     \
  "'}]"
#define BUFFER(uri) "'buffers':[{'byteLength':60,'uri':'" uri "'}]"
#define PACKED(more)                                                                               \
  "'bufferViews':[{'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteLength':48," more "}}}]"
#define TRIANGLE "Mesh 0@0 0,0,0 1,0,0 0,1,0 #012"
#define OUTSIDE "error: *: buffers[0]: “*” is not in the model’s folder*"

static const char base_model[] = "{'asset':{'version':'2.0'},'nodes':[{'mesh':0}]," MESH (
  "'mode':4") ",'accessors':[" POINTS "," ORDER
              "],'bufferViews':[{'buffer':0,'byteLength':48},{'buffer':0,'byteOffset':48,'byteLength':12}]," BUFFER (
                "the%20data.bin") "}";

static const Case models[] = {
  { "plain", "", TRIANGLE },
  { "unused-vertices", MESH ("'indices':1"), "Mesh 0@0 1,0,0 0,1,0 1,1,0 #210" },
  { "strip", MESH ("'mode':5"), "* 1,1,0 #012 #132" },
  { "fan", MESH ("'mode':6"), "* 1,1,0 #012 #023" },
  { "lines",
    "'meshes':[{'name':'Wire','primitives':[" PART ("'mode':1") "," PART ("'mode':4") "]}]",
    "Wire@0 0,0,0 1,0,0 0,1,0 #012", "the parts of “Wire” that are not triangles*" },
  { "stride",
    "'bufferViews':[{'buffer':0,'byteLength':48,'byteStride':16}]," POSITIONS (
      "'bufferView':0,'componentType':5126,'count':3"),
    "Mesh 0@0 0,0,0 0,0,0 0,1,1 #012" },
  { "quantised", POSITIONS ("'bufferView':1,'componentType':5120,'normalized':true,'count':3"),
    "Mesh 0@0 0.024,0.016,0.008 1,-1,-1 0,0,-1 #012" },
  { "parents",
    "'nodes':[{'mesh':0,'name':'Kid','translation':[1,0,0]},{'children':[0],'rotation':[0,0,0.7071068,0.7071068],'scale':[2,3,1]}]",
    "Kid@0 0,2,0 0,4,0 -3,2,0 #012" },
  { "mirror", "'nodes':[{'mesh':0,'matrix':[-1,0,0,0,0,1,0,0,0,0,1,0,0,0,5,1]}]",
    "Mesh 0@0 0,0,5 -1,0,5 0,1,5 #021" },
  { "normals",
    ACCESSORS (
      "{'bufferView':1,'componentType':5121,'count':3,'type':'VEC3'}") ",'nodes':[{'mesh':0,'scale':[-3,2,1]}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':2}}]}]",
    "* #021 normal -0.577,0.577,0.577" },
  { "scenes", "'nodes':[{'mesh':0},{'mesh':0}],'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}]",
    "Mesh 0@1 0,0,0 1,0,0 0,1,0 #012", "only the default scene of the 2 *" },
  { "head",
    "'nodes':[{'mesh':0,'name':'Head'},{'name':'Forehead'},{'name':'rig:Head','translation':[0,2,0]}]",
    "*; head@2 0,2,0" },
  { "morph-names",
    ACCESSORS ("{'name':'third','componentType':5126,'count':4,'type':'VEC3'}") ",'meshes':[{'extras':{'targetNames':['first','']},'primitives':[" PART (
      "'extras':{'targetNames':['no','second']},'targets':[{},{},{'POSITION':2},{}]") "]}]",
    TRIANGLE
    " [first=0] [second=0] [third=0] [3=0]; first 0.0x1; second 0.1x1; third 0.2x1; 3 0.3x1" },
  { "odd-extras", MESH ("'extras':7,'targets':[{}]"), TRIANGLE " [0=0]; 0 0.0x1" },
  { "sparse", ACCESSORS (SPARSE ("4", "0")) "," MESH ("'indices':1,'targets':[{'POSITION':2}]"),
    "* [0=0 2: 1,0,0]; 0 0.0x1" },
  { "rest-weights",
    "'nodes':[{'mesh':0},{'mesh':0,'weights':[1]}],'meshes':[{'weights':[0.5],'primitives':[" PART (
      "'targets':[{}]") "]}]",
    "* [0=0.5]; * [0=1]; 0 0.0x1 1.0x1" },
  { "material",
    MESH (
      "'material':0") ",'materials':[{'alphaMode':'BLEND','doubleSided':true,'normalTexture':{},'extensions':{'KHR_materials_unlit':{}},'pbrMetallicRoughness':{'baseColorFactor':[0.5,2,0,0.25]}}]",
    TRIANGLE " color 0.5,1,0,0.25 blend two-sided unlit", "only the base colour of “Mesh 0”*" },
  { "vertex-colours", "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':0}}]}]",
    TRIANGLE " colors 0,0,0,1 1,0,0,1 0,1,0,1" },
  { "texture", TEXTURED ("'texCoord':1", "maps\\\\100%.png"), TRIANGLE " uvs 0,0 0,1 0,0 <skin>" },
  { "texture-in-other-case", TEXTURED ("'texCoord':1", "Maps/100%.PNG"), "* <skin>" },
  { "texture-transform",
    TEXTURED (
      "'extensions':{'KHR_texture_transform':{'texCoord':1,'offset':[0,1],'scale':[2,3],'rotation':1.5707963}}",
      "data:image/png;base64,aGk="),
    TRIANGLE " uvs 0,1 3,1 0,1 <hi>" },
  { "texture-missing", TEXTURED ("'texCoord':1", "gone.png"), "* 0,1 0,0",
    "no texture is shown on “Mesh 0”: *gone.png: *" },
  { "texture-outside", TEXTURED ("'texCoord':1", "../secret.bin"), "* 0,1 0,0",
    "*“../secret.bin” is not in the model’s folder*" },
  { "texture-unmapped", TEXTURED ("'texCoord':0", "gone.png"), TRIANGLE,
    "*there are no texture coordinates" },
  { "vrm-0",
    "'nodes':[{},{'mesh':0}],'meshes':[{'primitives':[" PART ("'targets':[{}]") "," PART (
      "'targets':[{}]") "]}],'extensions':{'VRM':{'blendShapeMaster':{'blendShapeGroups':[{'name':'Wink','presetName':'Blink_L','isBinary':true,'binds':[{'mesh':0,'index':0,'weight':50}]},{'name':'Own','presetName':'unknown','binds':[{'mesh':0,'index':-1,'weight':1}]}]}}}",
    "*; blink_l! binary 0.0x0.5 1.0x0.5; Own!",
    "the bindings of “Own” to morphs that the model lacks*" },
  { "extension-used", "'extensionsUsed':['KHR_lights_punctual','VRM']", TRIANGLE,
    "the preview ignores the extension “KHR_lights_punctual”" },
  { "link-inside", BUFFER ("maps/../near.bin"), TRIANGLE },

  { "extension-required", "'extensionsRequired':['KHR_draco_mesh_compression']",
    "error: *needs the extension “KHR_draco_mesh_compression”*" },
  { "version", "'asset':{'version':'1.0'}", "error: *version 1.0 of glTF*" },
  { "other-json", "'asset':null", "error: *not a glTF, GLB or VRM file" },
  { "no-mesh", "'nodes':[{}]", "error: *no mesh of triangles*" },
  { "cycle", "'nodes':[{'children':[1]},{'children':[0]}]", "error: *node 0 is its own ancestor" },
  { "two-parents", "'nodes':[{'children':[1,1]},{}]",
    "error: *nodes[0].children[1]: node 1 already has a parent" },
  { "bad-reference", "'nodes':[{'mesh':1}]",
    "error: *nodes[0].mesh: expected a whole number below 1, found 1" },
  { "bad-index",
    "'accessors':[" POINTS
    ",{'bufferView':1,'componentType':5121,'count':4,'type':'SCALAR'}]," MESH ("'indices':1"),
    "error: *it uses vertex 127, but has only 4" },
  { "bad-joint",
    "'nodes':[{'mesh':0,'skin':0}],'skins':[{'joints':[0]}]," ACCESSORS (
      "{'bufferView':1,'componentType':5121,'count':3,'type':'VEC4'}") ",'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':2}}]}]",
    "error: *it uses joint 3, but its skin has only 1" },
  { "bad-sparse", ACCESSORS (SPARSE ("4", "3")) "," MESH ("'targets':[{'POSITION':2}]"),
    "error: *accessors[2].sparse.indices: element 127 is replaced, but there are only 4" },
  { "short-morph", ACCESSORS (SPARSE ("2", "2")) "," MESH ("'targets':[{'POSITION':2}]"),
    "error: *accessors[2]: 3 elements are needed, but it has 2" },
  { "past-view", POSITIONS ("'bufferView':0,'byteOffset':4,'componentType':5126,'count':4"),
    "error: *accessors[0]: its 4 elements run past the end*" },
  { "past-buffer", "'bufferViews':[{'buffer':0,'byteOffset':13,'byteLength':48}]",
    "error: *bufferViews[0]: 48 bytes from byte 13 do not fit in the 60*" },
  { "negative-offset", "'bufferViews':[{'buffer':0,'byteOffset':-4,'byteLength':48}]",
    "error: *bufferViews[0].byteOffset: *found -4" },
  { "no-data", "'buffers':[{'byteLength':60}]", "error: *buffers[0]: it has no data" },
  { "implied-billions", POSITIONS ("'componentType':5126,'count':2000000000"),
    "error: *unpacks to more than 32 million numbers*" },
  { "packed-billions", PACKED ("'count':2000000000,'byteStride':256"),
    "error: *unpacks to more than 32 million numbers*", .needs_meshopt = TRUE },
  { "packed-stride", PACKED ("'count':4,'byteStride':12,'filter':'QUATERNION'"),
    "error: *do not go together", .needs_meshopt = TRUE },
  { "packed-damage", PACKED ("'count':4,'byteStride':12"), "error: *the compressed data is damaged",
    .needs_meshopt = TRUE },
  { "too-far", "'nodes':[{'mesh':0,'scale':[1e300,1,1]}]",
    "error: *“Mesh 0” reaches past the limit of 1000 km" },
  { "parent-folder", BUFFER ("../secret.bin"), OUTSIDE },
  { "escaped-parent", BUFFER ("%2e%2e%2fsecret.bin"), OUTSIDE },
  { "backslash-parent", BUFFER ("..\\\\secret.bin"), OUTSIDE },
  { "absolute", BUFFER ("/no-such-folder/secret.bin"), OUTSIDE },
  { "scheme", BUFFER ("file:the%20data.bin"), OUTSIDE },
  { "link-outside", BUFFER ("far.bin"), OUTSIDE },
};

static void
write_file (const char *folder, const char *name, const char *data, gssize size)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_assert_true (g_file_set_contents_full (path, data, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void
write_link (const char *folder, const char *name, const char *target)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_assert_no_errno (symlink (target, path));
}

/* A folder with the files that the models name, and a file that is just outside it. */
static char *
make_model_folder (void)
{
  static const float points[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0 };
  char *folder = g_build_filename (lw_test_make_folder (), "model", NULL);
  g_autofree char *maps = g_build_filename (folder, "maps", NULL);
  g_autoptr (GString) data = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (points); i++)
    lw_binary_append_float (data, points[i]);
  g_string_append_len (data, "\3\2\1\x7f\x81\x80\0\0\x80\0\0\0", 12);

  g_assert_no_errno (g_mkdir_with_parents (maps, 0700));
  write_file (folder, "the data.bin", data->str, (gssize) data->len);
  write_file (folder, "../secret.bin", data->str, (gssize) data->len);
  write_file (maps, "100%.png", "skin", -1);
  write_link (folder, "near.bin", "the data.bin");
  write_link (folder, "far.bin", "../secret.bin");

  return folder;
}

static void
test_model (gconstpointer data)
{
  const Case *row = data;
  g_autofree char *folder = make_model_folder ();
  g_autofree char *path = g_build_filename (folder, "model.gltf", NULL);
  g_autofree char *base = g_strdelimit (g_strdup (base_model), "'", '"');
  g_autofree char *changes = g_strdelimit (g_strconcat ("{", row->json, "}", NULL), "'", '"');
  g_autoptr (JsonNode) model = json_from_string (base, NULL);
  g_autoptr (JsonNode) patch = json_from_string (changes, NULL);
  g_autofree char *text = NULL;
  JsonObjectIter iter;
  const char *name;
  JsonNode *value;

  json_object_iter_init (&iter, json_node_get_object (patch));
  while (json_object_iter_next (&iter, &name, &value))
    json_object_set_member (json_node_get_object (model), name, json_node_copy (value));

  text = json_to_string (model, FALSE);
  write_file (folder, "model.gltf", text, -1);
  check_file (path, row, append_mesh);
}

static void
test_deep_tree (void)
{
  g_autoptr (GString) json = g_string_new ("'nodes':[{'mesh':0}");

  for (int i = 0; i < 5000; i++)
    g_string_append_printf (json, ",{'children':[%d],'translation':[0,0,1]}", i);
  g_string_append_c (json, ']');

  test_model (&(Case){ "", json->str, "Mesh 0@0 0,0,5000 1,0,5000 0,1,5000 #012" });
}

static void
test_many_instances (void)
{
  g_autoptr (GString) json = g_string_new ("'nodes':[{'mesh':0}");

  for (int i = 0; i < 4096; i++)
    g_string_append (json, ",{'mesh':0}");
  g_string_append_c (json, ']');

  test_model (&(Case){ "", json->str, "error: *more parts than the limit of 4096" });
}

/* Files in tests/data. The skinned ones differ only in their container and VRM extension. */

#define SKINNED                                                                                    \
  "Face@0 0,0,0 2,-1,1 0,1,0.8 #012 normal 0,0,1 uvs 0.5,0 1.5,0 0.5,1 <picture> mask 0.5 [jawOpen=0.25 2: 0,0,0.9]; jawOpen 0.0x1"

static const Case fixtures[] = {
  { "skinned.gltf", .result = SKINNED },
  { "skinned-0.vrm",
    .result =
      "Face@0 0,0,0 -2,-1,-1 0,1,-0.8 #012 normal 0,0,-1 uvs * color 0.214,1,0,0.5 <picture> mask 0.5 [jawOpen=0.25 2: 0,0,-0.9]; jawOpen 0.0x1; a! 0.0x0.8; head@2 0,1,-1" },
  { "skinned-1.vrm",
    .result = SKINNED "; aa! group 1 0.0x0.8; gasp! binary overrides 120; head@2 0,1,1" },
  { "compressed.glb", .result = "Mesh 0@0 0,0,0 1.5,0,0 0,2,0 #012", .needs_meshopt = TRUE },
};

static const char *
get_fixture (const char *name)
{
  return g_test_get_filename (G_TEST_DIST, "data", "characters", name, NULL);
}

static void
test_fixture (gconstpointer data)
{
  check_file (get_fixture (((const Case *) data)->name), data, append_mesh);
}

static void
test_cut_short (void)
{
  g_autofree char *data = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (get_fixture ("compressed.glb"), &data, &size, NULL));
  for (gsize length = 0; length < size; length++)
    {
      g_autoptr (GBytes) start = g_bytes_new (data, length);
      g_autoptr (GError) error = NULL;

      g_assert_null (lw_character_parse ("cut.glb", start, NULL, &error));
      lw_test_assert_matches (error->message, length < 4 ? "cut.glb: this is not a glTF*"
                                                         : "cut.glb: the file is cut short*");
    }
}

static void
test_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (lw_character_load (get_fixture ("skinned.gltf"), NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_suffixes (void)
{
  g_assert_true (lw_character_is_likely ("a/b.VRM"));
  g_assert_true (lw_character_is_likely ("b.v2.gltf"));
  g_assert_false (lw_character_is_likely ("b.vrma"));
  g_assert_false (lw_character_is_likely ("a.glb/glb"));
}

/* Real files. Blender finds the same triangles, boxes and reaches in the first three. */

#define ANIMATED "the preview does not play the model’s own animations"

static const Case samples[] = {
  { "makehuman-head.glb",
    .result =
      "Head 8776 triangles, 67 morphs, image 0, -0.188,0.56,-0.045 0.188,0.849,0.168 browDownRight 0.0070; Eyes 2040 triangles, 8 morphs, image 610817, -0.046,0.714,0.119 0.046,0.743,0.141 eyeLookDownRight 0.0047; Teeth 7120 triangles, 12 morphs, image 0, -0.028,0.633,0.069 0.028,0.686,0.151 jawLeft 0.0079; Tongue 448 triangles, 13 morphs, *; jawLeft 0.*x1 2.1x1 3.1x1; *" },
  { "Godette_vrm_v4.vrm",
    .result =
      "Face 742 triangles, 15 morphs, image 22480, -0.288,0.966,-0.301 0.288,1.495,0.201 HdieEarRings 0.1768; Body *; neutral!; a! 0.5x1; i! 0.6x1; *; blink! 0.3x1 0.4x1; joy! 0.9x0.5 0.10x0.25; *; head@5 0,0.984,0.02",
    "only the base colour of “Body”*" },
  { "cool_loops.vrm",
    .result =
      "mesh_ava_106 2764 triangles, 16 morphs, image 143571, -0.932,0,-0.085 0.933,1.819,0.077 blendShape15.vrc_v_sil 0.0012; *; blendShape1.vrc_v_aa 0.15x1; a! 0.15x1; e! 0.12x1; i! 0.10x1; o! 0.7x1; u! 0.6x1; blink! 0.0x1; lookleft!; blink_l!; head@39 0,1.662,0.013" },
  { "VRMC_vrm_expressions_isBinary_Overrides.vrm",
    .result =
      "Validation Window 2 triangles, 0 morphs, image 5537, -0.25,0.85,0 0.25,1.35,0; *; happy! binary overrides 020; blink! group 2; head@0 0,1.1,0",
    "the changes of colour or texture in “happy”, “blink” are not shown" },
  { "valid/Hispanic_F_2_Busi.glb",
    .result =
      "H_DDS_HighRes 41792 triangles, 65 morphs, image 185104, -0.831,0,-0.092 0.831,1.712,0.217 *; h_TeethDown 8176 triangles, 31 morphs, *; h_expressions.AE_AA_h 0.0x1; *; head@12 0,1.534,0.06",
    "only the base colour of “H_DDS_HighRes”*", .needs_meshopt = TRUE },
  { "khronos/SimpleMorph/SimpleMorph.gltf",
    .result = "Mesh 0 1 triangles, 2 morphs, image 0, 0,0,0 1,0.5,0 1 1.4142; 0 0.0x1; 1 0.1x1",
    ANIMATED },
  { "khronos/AnimatedMorphCube/AnimatedMorphCube.gltf",
    .result =
      "AnimatedMorphCube 12 triangles, 2 morphs, image 0, -1,-1,-1 1,1,1 angle *; thin 0.0x1; angle 0.1x1",
    ANIMATED },
  { "khronos/MorphPrimitivesTest/MorphPrimitivesTest.gltf",
    .result =
      "mesh 24 triangles, 1 morphs, image 49535, -0.5,0,-0.5 0.5,0,0.5; mesh 8 triangles, *; 0 0.0x1 1.0x1" },
  { "khronos/MorphStressTest/MorphStressTest.gltf",
    .result =
      "Main 12 triangles, 8 morphs, image 186, *; Main 2400 triangles, 8 morphs, image 208, -1.875,0,-0.25 1.875,0.5,0.25 Key 2 *; Key 8 0.7x1 1.7x1",
    ANIMATED "\nonly the base colour*" },
};

static void
test_sample (gconstpointer data)
{
  const Case *row = data;
  const char *shared = g_getenv ("LIPWRIGHT_SHARED");
  g_autofree char *path =
    shared != NULL ? g_build_filename (shared, "samples", "characters", row->name, NULL) : NULL;

  if (path == NULL || !g_file_test (path, G_FILE_TEST_EXISTS))
    g_test_skip ("LIPWRIGHT_SHARED does not name the folder of real samples");
  else
    check_file (path, row, append_summary);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/character-file/model", models, test_model);
  lw_test_add_table ("/character-file/fixture", fixtures, test_fixture);
  g_test_add_func ("/character-file/deep-tree", test_deep_tree);
  g_test_add_func ("/character-file/many-instances", test_many_instances);
  g_test_add_func ("/character-file/cut-short", test_cut_short);
  g_test_add_func ("/character-file/cancelled", test_cancelled);
  g_test_add_func ("/character-file/suffixes", test_suffixes);
  lw_test_add_table ("/character-file/sample", samples, test_sample);

  return g_test_run ();
}
