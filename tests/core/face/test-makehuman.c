#include <glib/gstdio.h>
#include <unistd.h>

#include "face/makehuman/lw-asset-file.h"
#include "face/makehuman/lw-human-build.h"
#include "lw-test.h"

/* Two squares of body, and a triangle of helper. */
#define BASE                                                                                       \
  "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 4 0 0\nv 4 1 0\nv 0 0 9\nvt 0 0\nvt 1 0.25\n"             \
  "g body\nf 1/1 2/1 3/1 4/1\ng helper\nf 1 2 7\ng body\nf 2/2 5/2 6/2 3/2\n"
#define TRIANGLE "v 7 7 7\nv 8 7 7\nv 7 8 7\nf -3//1 -2//1 -1//1\n"
#define HEAD "obj_file a.obj\n"
#define ROWS "verts 0\n0\n1\n2\n"
#define CHILD "data/teeth/a/a.mhclo"

static const char *folder;

static char *
dup_path (const char *name)
{
  return g_build_filename (folder, name, NULL);
}

static void
put_bytes (const char *name, const char *data, gssize size)
{
  g_autofree char *path = dup_path (name);
  g_autofree char *parent = g_path_get_dirname (path);

  g_mkdir_with_parents (parent, 0700);
  g_unlink (path);
  g_assert_true (g_file_set_contents_full (path, data, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void
put (const char *name, const char *text)
{
  put_bytes (name, text, -1);
}

static void
remove_link (gpointer path)
{
  g_unlink (path);
  g_free (path);
}

/* It goes before the folder does, whose removal would follow it. */
static void
put_link (const char *name, const char *target)
{
  char *path = dup_path (name);

  g_assert_cmpint (symlink (target, path), ==, 0);
  g_test_queue_destroy (remove_link, path);
}

static void
begin (void)
{
  folder = lw_test_make_folder ();
  put ("data/3dobjs/base.obj", BASE);
  put ("data/teeth/a/a.obj", TRIANGLE);
}

static LwAssets *
scan (void)
{
  g_autofree char *first = dup_path ("data");
  g_autofree char *second = dup_path ("user");

  return lw_assets_scan ((const char *const[]){ first, second, NULL }, NULL);
}

static LwHuman *
new_human (void)
{
  g_autoptr (LwAssets) assets = scan ();
  LwHuman *human = lw_human_new (assets, NULL);

  g_assert_nonnull (human);
  return human;
}

static void
describe_key (GString *text, const LwShapeKey *key)
{
  for (guint i = 0; i < key->moves->len; i++)
    {
      const LwMove *move = &g_array_index (key->moves, LwMove, i);

      g_string_append_printf (text, "%u:%g,%g,%g ", move->vertex, move->offset[0], move->offset[1],
                              move->offset[2]);
    }
}

typedef struct
{
  const char *name;
  const char *text;
  const char *result; /* a pattern for what was read and then its notes, or for the error */
} Case;

static void
check (const Case *row, GString *result, const LwNotes *notes, const GError *error)
{
  g_autofree char *noted = lw_test_join_notes (notes);

  g_string_append (result, noted);
  lw_test_assert_matches (error != NULL ? error->message : g_strchomp (result->str), row->result);
}

static const Case targets[] = {
  { "empty", "", "" },
  { "quirks", "\xef\xbb\xbf# a\r\n\"b\r\n\r\n  3 .5 -.25 0 \r\n1 0 0 0\r\n0\t1 0 0\r\n3 .5 0 1",
    "0:1,0,0 3:1,-0.25,1" },
  { "past-the-mesh", "7 1 1 1\n4294967296 1 1 1\n", "key: rows for vertices*ignored" },
  { "negative", "-1 0 0 0", "*:1: expected a vertex number, found “-1”" },
  { "short", "\n1 0 0", "*:2: expected a number, found nothing" },
  { "long", "1 0 0 0 2 0 0 0", "*:1: expected the end of the line*" },
  { "nan", "1 nan 0 0", "*“nan”" },
  { "huge", "1 1e300 0 0", "*limit*" },
  { "bad-gzip", "\x1f\x8b\x08", "*gzip data is damaged*" },
};

static void
test_target (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (GString) result = g_string_new (NULL);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwShapeKey) key = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;

  begin ();
  put ("a.target", row->text);
  path = dup_path ("a.target");
  if ((key = lw_shape_key_read (path, "key", 7, notes, &error)) != NULL)
    describe_key (result, key);
  check (row, result, notes, error);
}

static void
test_gzip_bomb (void)
{
  g_autoptr (GOutputStream) memory = g_memory_output_stream_new_resizable ();
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autoptr (GOutputStream) stream = g_converter_output_stream_new (memory, G_CONVERTER (gzip));
  g_autofree char *mebibyte = g_strnfill (1 << 20, '\n');
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bomb = NULL;

  for (int i = 0; i <= LW_MAX_ASSET_MIB; i++)
    g_output_stream_write_all (stream, mebibyte, 1 << 20, NULL, NULL, NULL);
  g_output_stream_close (stream, NULL, NULL);
  bomb = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (memory));

  g_assert_null (lw_asset_new ("a.target.gz", bomb, &error));
  g_assert_error (error, LW_ERROR, LW_ERROR_LIMIT);
}

static const Case bad_meshes[] = {
  { "no-body", TRIANGLE, "*no faces in a group “body”" },
  { "past", "v 0 0 0\ng body\nf 1 1 2", "*:3: a face names point 2, but there are only 1" },
  { "before", "v 0 0 0\ng body\nf 1 1 -2", "*point -2*" },
  { "zero", "v 0 0 0\ng body\nf 0 1 1", "*point 0*" },
  { "no-uv", "v 0 0 0\ng body\nf 1/1 1 1", "*only 0" },
  { "edge", "v 0 0 0\ng body\nf 1 1", "*fewer than three*" },
};

static void
test_bad_mesh (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (LwAssets) assets = NULL;
  g_autoptr (GError) error = NULL;

  begin ();
  put ("data/3dobjs/base.obj", row->text);
  assets = scan ();

  g_assert_null (lw_human_new (assets, &error));
  lw_test_assert_matches (error->message, row->result);
}

/* Each file in turn beats all those before it. */
static void
test_precedence (void)
{
  static const char *const files[] = {
    "user/targets/cheekpuff.target.gz",     "user/targets/a/b/CheekPuff.TARGET",
    "data/targets/cheekPuff.target",        "user/custom/cheekPuff.target.gz",
    "data/targets/custom/cheekPuff.target", "user/custom/cheekPuff.target",
    "data/targets/cheekPuff.target.gz",
  };
  g_autoptr (LwAssets) before = NULL;

  begin ();
  put ("user/targets/cheekPuffLeft.target", "");
  put_link ("user/targets/loop", ".");
  before = scan ();

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *path = dup_path (files[i]);
      g_autoptr (LwAssets) assets = NULL;

      put (files[i], "");
      assets = scan ();
      g_assert_cmpstr (lw_assets_find_target (assets, "cheekPuff"), ==, path);
      g_assert_true (lw_assets_has_face_units (assets));
    }

  g_assert_false (lw_assets_has_face_units (before));
}

static void
test_nested_roots (void)
{
  g_autofree char *inner = NULL;
  g_autofree char *teeth = NULL;
  g_autofree char *found = NULL;
  g_autoptr (LwAssets) assets = NULL;

  begin ();
  inner = dup_path ("data");
  teeth = dup_path ("data/teeth/a/a.mhclo");
  assets = lw_assets_scan ((const char *const[]){ folder, inner, NULL }, NULL);
  found = lw_assets_dup_root_of (assets, teeth);

  g_assert_cmpstr (found, ==, inner);
  g_assert_cmpint (lw_assets_get_child_kind (assets, teeth), ==, LW_CHILD_TEETH);
}

static const Case children[] = {
  { "mixed-rows",
    HEAD "x_scale 0 1 0.5\nverts 9\n 5\n# a\nmaterial\nvertexboneweights_file b\n"
         "1 2 6 2 -1.5 .5 1 1 1\n6\n",
    "4,1,0 5,-0.5,5.5 0,0,9" },
  { "ended-table", HEAD "verts 0\n0\n1\n\n2\n",
    "0,0,0 2,0,0 7,8,7 a: rows outside*1 vertex is not tied*" },
  { "extra-rows", HEAD ROWS "3\n4\n", "0,0,0 2,0,0 2,1,0 a: there are more rows*" },
  { "past-the-base", HEAD "verts 0\n7\n1\n0 1 99999999999 1 0 0 0 0 0\n",
    "7,7,7 2,0,0 7,8,7 a: 2 vertices*" },
  { "backslashes", "obj_file ..\\a\\a.obj\n" ROWS, "0,0,0 2,0,0 2,1,0" },
  { "short-row", HEAD "verts 0\n0 1 2 1 0\n", "*:3: expected a number*" },
  { "no-rows", HEAD, "*nothing to fit" },
  { "other-case", "obj_file ../A/A.OBJ\n" ROWS, "0,0,0 2,0,0 2,1,0" },
  { "other-case-outside", "obj_file LINK.obj\n" ROWS, "*is outside the asset’s data folder" },
  { "no-mesh", ROWS, "*“obj_file”*" },
  { "zero-scale", HEAD "y_scale 0 1 0\n" ROWS, "*:2: *zero" },
  { "far-scale", HEAD "y_scale 0 7 1\n" ROWS, "*:2: *lacks" },
  { "mesh-outside", "obj_file ../../../out.obj\n" ROWS, "*is outside the asset’s data folder" },
  { "link-outside", "obj_file link.obj\n" ROWS, "*is outside the asset’s data folder" },
  { "texture-outside", HEAD "material ../out.mhmat\n" ROWS,
    "*“../../out.obj” is outside*plain colour" },
  { "not-an-image", HEAD "material ../odd.mhmat\n" ROWS, "*not a PNG*plain colour" },
};

static void
test_child (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (GString) result = g_string_new (NULL);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwHuman) human = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;

  begin ();
  put (CHILD, row->text);
  put ("out.obj", TRIANGLE);
  put ("data/teeth/out.mhmat", "diffuseTexture ../../out.obj\n");
  put ("data/teeth/odd.mhmat", "diffuseTexture a/a.obj\n");
  put_link ("data/teeth/a/link.obj", "../../../out.obj");
  path = dup_path (CHILD);
  human = new_human ();

  if (lw_human_add_child (human, path, notes, &error))
    for (int i = 0; i < 3; i++)
      {
        const LwChild *child = human->children->pdata[0];
        const float *point = lw_obj_get_position (child->mesh, i);

        g_string_append_printf (result, "%g,%g,%g ", point[0], point[1], point[2]);
      }
  check (row, result, notes, error);
}

static void
test_carry (void)
{
  g_autoptr (GString) moves = g_string_new (NULL);
  g_autoptr (LwHuman) human = NULL;
  const LwChild *child;

  begin ();
  put (CHILD, HEAD "verts 0\n0\n1\n2 3 4 2 -1 0 5 5 5\n2\n");
  put ("user/targets/jawOpen.target", "0 .001 0 0\n1 .001 .001 0\n2 1 0 0\n3 0 1 0\n");
  put ("user/targets/jawLeft.target", "0 0 0 .001\n6 1 1 1\n");
  human = new_human ();

  /* The second time adds nothing. */
  for (int i = 0; i < 2; i++)
    {
      g_assert_true (lw_human_load_targets (human, LW_STANDARD_ARKIT, NULL, NULL));
      g_assert_true (lw_human_add_child (human, human->assets->children->pdata[0], NULL, NULL));
      lw_human_carry_targets (human);
    }

  child = human->children->pdata[0];
  g_assert_cmpuint (human->keys->len, ==, 2);
  g_assert_cmpuint (human->children->len, ==, 1);
  g_assert_cmpuint (child->keys->len, ==, 1);
  describe_key (moves, lw_shape_keys_find (child->keys, "jawOpen"));
  g_assert_cmpstr (moves->str, ==, "1:0.001,0.001,0 2:2,-1,0 ");
}

static void
test_lip_sync (void)
{
  LwLipSyncSlot slots[LW_N_LIP_SYNC_SLOTS];
  g_autoptr (LwHuman) human = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *missing = NULL;

  begin ();
  put ("user/targets/viseme_sil.target", "");
  put ("user/targets/viseme_I.target", "");
  human = new_human ();
  g_assert_false (lw_human_map_lip_sync (human, slots, &error));
  lw_test_assert_matches (error->message, "*visemes02");

  g_assert_true (lw_human_load_targets (human, LW_STANDARD_META, NULL, NULL));
  g_assert_true (lw_human_map_lip_sync (human, slots, NULL));
  missing = lw_lip_sync_list_missing (slots);
  g_assert_cmpstr (missing, ==, "PP, FF, TH, DD, kk, CH, SS, nn, RR, aa, E, oh, ou");
  g_assert_cmpstr (slots[12].key, ==, "viseme_I");
  g_assert_cmpstr (slots[15].key, ==, "viseme_sil");
}

static LwCharacter *
build (const char *name)
{
  g_autoptr (LwAssets) assets = scan ();
  g_autofree char *child = name != NULL ? dup_path (name) : NULL;
  g_autoptr (LwSkinning) skinning = NULL;

  return lw_human_build (assets, 1U << LW_STANDARD_ARKIT, (const char *const[]){ child, NULL },
                         &skinning, NULL, NULL);
}

static void
test_body (void)
{
  g_autoptr (LwCharacter) character = NULL;
  const LwMorph *morph;
  const LwMesh *body;

  begin ();
  put ("user/targets/jawOpen.target", "1 0 -1 0\n6 1 1 1\n");
  character = build (NULL);
  body = lw_character_get_mesh (character, 0);
  morph = lw_mesh_get_morph (body, 0);

  /* The helper is gone, and the two vertices on the seam are split. */
  g_assert_cmpuint (body->n_vertices, ==, 8);
  g_assert_cmpuint (body->n_indices, ==, 12);
  g_assert_cmpfloat (body->positions[3], ==, 0.2F);
  g_assert_cmpfloat (body->normals[5], ==, 1);
  g_assert_cmpfloat (body->uvs[5], ==, 0.75);
  g_assert_cmpmem (morph->vertices, morph->n_moved * sizeof (guint32), ((guint32[]){ 1, 2 }), 8);
  g_assert_cmpfloat (morph->offsets[4], ==, -0.1F);
  g_assert_cmpstr (lw_character_get_control (character, 0)->name, ==, "jawOpen");
}

static void
test_material_and_hiding (void)
{
  g_autoptr (LwCharacter) character = NULL;
  const LwMaterial *material;

  begin ();
  put (CHILD, HEAD "material ../my teeth.mhmat\n" ROWS "delete_verts\n6 4 - 9999999999\n99\n");
  put ("data/teeth/my teeth.mhmat",
       "diffuseColor  1 .5 0\ntransparent True\nbackfaceCull False\ndiffuseTexture a.png\n");
  put ("data/teeth/a.png", "\x89PNG and the rest");
  character = build (CHILD);
  material = &lw_character_get_mesh (character, 1)->material;

  g_assert_cmpuint (lw_character_get_mesh (character, 0)->n_indices, ==, 6);
  g_assert_cmpfloat (material->color[1], ==, 0.5);
  g_assert_cmpint (material->alpha_mode, ==, LW_ALPHA_BLEND);
  g_assert_true (material->is_double_sided);
  g_assert_cmpuint (g_bytes_get_size (material->texture), ==, 17);
}

static void
test_proxy (void)
{
  g_autoptr (LwCharacter) character = NULL;

  begin ();
  put ("user/proxymeshes/a.proxy", HEAD ROWS);
  put ("user/proxymeshes/a.obj", TRIANGLE);
  character = build ("user/proxymeshes/a.proxy");

  g_assert_cmpuint (character->meshes->len, ==, 1);
  g_assert_cmpstr (lw_character_get_mesh (character, 0)->name, ==, "a");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_test_add_table ("/makehuman/target", targets, test_target);
  lw_test_add_table ("/makehuman/bad-mesh", bad_meshes, test_bad_mesh);
  lw_test_add_table ("/makehuman/child", children, test_child);
  g_test_add_func ("/makehuman/gzip-bomb", test_gzip_bomb);
  g_test_add_func ("/makehuman/precedence", test_precedence);
  g_test_add_func ("/makehuman/nested-roots", test_nested_roots);
  g_test_add_func ("/makehuman/carry", test_carry);
  g_test_add_func ("/makehuman/lip-sync", test_lip_sync);
  g_test_add_func ("/makehuman/body", test_body);
  g_test_add_func ("/makehuman/material-and-hiding", test_material_and_hiding);
  g_test_add_func ("/makehuman/proxy", test_proxy);

  return g_test_run ();
}
