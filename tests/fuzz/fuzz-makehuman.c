/* A libFuzzer target for MakeHuman's files. The input is cut at its NULs into a mesh, a target, an
 * MHCLO and a material; parts that it lacks are the last one again. The mesh is its own child. */

#include <math.h>
#include <stdint.h>

#include "face/lw-character-writer.h"
#include "face/makehuman/lw-asset-file.h"
#include "face/makehuman/lw-mhclo.h"
#include "face/makehuman/lw-mhmat.h"
#include "face/makehuman/lw-obj-mesh.h"

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* The last part is whole, so that gzip's own NULs reach the decoder. */
static LwInput *
cut_input (LwSpan *rest)
{
  gboolean is_last =
    lw_span_has_prefix (*rest, "\x1f") || memchr (rest->data, 0, rest->length) == NULL;
  LwSpan part = is_last ? *rest : lw_span_cut (rest, '\0');
  g_autoptr (GBytes) bytes = g_bytes_new (part.data, part.length);
  LwInput *input = lw_asset_new ("input", bytes, NULL);

  return input != NULL ? input : lw_input_new ("input", "", 0, NULL, NULL);
}

static LwObj *
parse_mesh (LwInput *input)
{
  g_autoptr (LwInput) square = lw_input_new ("square", SQUARE, strlen (SQUARE), NULL, NULL);
  LwObj *mesh = lw_obj_parse (input, NULL);

  return mesh != NULL ? mesh : lw_obj_parse (square, NULL);
}

static void
check_mesh (const LwMesh *mesh)
{
  for (gsize i = 0; i < mesh->n_indices; i++)
    g_assert (mesh->indices[i] < mesh->n_vertices);
  for (gsize i = 0; i < 3 * mesh->n_vertices; i++)
    g_assert (isfinite (mesh->positions[i]) && isfinite (mesh->normals[i]));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  LwSpan rest = { (const char *) data, size };
  g_autoptr (LwInput) obj_input = cut_input (&rest);
  g_autoptr (LwInput) key_input = cut_input (&rest);
  g_autoptr (LwInput) mhclo_input = cut_input (&rest);
  g_autoptr (LwInput) mhmat_input = cut_input (&rest);
  g_autoptr (LwObj) base = parse_mesh (obj_input);
  g_autoptr (LwObj) child = parse_mesh (obj_input);
  gsize n_vertices = base->positions->len;
  g_autoptr (LwShapeKey) key = lw_shape_key_parse (key_input, "key", n_vertices);
  g_autoptr (LwMhclo) mhclo = lw_mhclo_parse (mhclo_input, n_vertices);
  LwShapeKey *carried =
    key != NULL && mhclo != NULL ? lw_mhclo_carry (mhclo, key, n_vertices) : NULL;
  g_autoptr (GPtrArray) keys = lw_shape_keys_new ();
  g_autoptr (LwCharacter) character = lw_character_new (NULL);
  g_autoptr (LwOutput) output = lw_output_new_discarding ();
  LwMaterial material = { 0 };

  g_free (lw_mhmat_parse (mhmat_input, &material));
  if (carried != NULL)
    g_ptr_array_add (keys, carried);
  if (mhclo != NULL)
    lw_mhclo_fit (mhclo, base, child);

  lw_obj_add_to_character (child, mhclo != NULL ? mhclo->is_hidden : NULL, keys, &material, "child",
                           character);
  for (guint i = 0; i < character->meshes->len; i++)
    check_mesh (lw_character_get_mesh (character, i));
  lw_character_write (character, NULL, output, NULL);

  return 0;
}
