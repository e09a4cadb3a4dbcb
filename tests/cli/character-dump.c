/* Prints what is read of a character, as JSON.
 *
 * usage: character-dump MODEL */

#include <math.h>

#include "face/lw-character-file.h"
#include "io/lw-json-writer.h"

#define DECIMALS 6

static void
put_floats (LwJsonWriter *json, const char *name, const float *numbers, gsize count)
{
  lw_json_begin_inline (json, name, '[');
  for (gsize i = 0; numbers != NULL && i < count; i++)
    lw_json_put_number (json, NULL, numbers[i], DECIMALS);
  lw_json_end (json, ']');
}

static void
put_node (LwJsonWriter *json, const LwNode *node)
{
  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", node->name);
  put_floats (json, "position", node->position, 3);
  lw_json_begin_inline (json, "orientation", '[');
  for (int i = 0; i < 4; i++)
    lw_json_put_number (json, NULL, node->orientation.xyzw[i], DECIMALS);
  lw_json_end (json, ']');
  lw_json_end (json, '}');
}

static void
put_morph (LwJsonWriter *json, const LwMorph *morph)
{
  float largest = 0;

  for (gsize i = 0; i < morph->n_moved; i++)
    {
      const float *offset = morph->offsets + 3 * i;

      largest = fmaxf (largest, hypotf (hypotf (offset[0], offset[1]), offset[2]));
    }

  lw_json_begin_inline (json, NULL, '{');
  lw_json_put_string (json, "name", morph->name);
  lw_json_put_string (json, "channel", morph->channel);
  lw_json_put_number (json, "rest", morph->rest_weight, DECIMALS);
  lw_json_put_number (json, "largest", largest, DECIMALS);
  lw_json_end (json, '}');
}

static void
put_mesh (LwJsonWriter *json, const LwMesh *mesh)
{
  GBytes *texture = mesh->material.texture;

  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", mesh->name);
  put_floats (json, "positions", mesh->positions, 3 * mesh->n_vertices);
  put_floats (json, "normals", mesh->normals, 3 * mesh->n_vertices);
  put_floats (json, "uvs", mesh->uvs, 2 * mesh->n_vertices);
  put_floats (json, "weights", mesh->joint_weights, LW_JOINTS_PER_VERTEX * mesh->n_vertices);
  put_floats (json, "color", mesh->material.color, 4);
  lw_json_put_integer (json, "texture", texture != NULL ? (gint64) g_bytes_get_size (texture) : 0);

  lw_json_begin_inline (json, "indices", '[');
  for (gsize i = 0; i < mesh->n_indices; i++)
    lw_json_put_integer (json, NULL, mesh->indices[i]);
  lw_json_end (json, ']');

  lw_json_begin (json, "morphs", '[');
  for (guint i = 0; i < mesh->morphs->len; i++)
    put_morph (json, lw_mesh_get_morph (mesh, i));
  lw_json_end (json, ']');
  lw_json_end (json, '}');
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (LwCharacter) character = NULL;
  LwJsonWriter json = { out };

  g_assert_cmpint (argc, ==, 2);
  character = lw_character_load (argv[1], NULL, NULL, &error);
  g_assert_no_error (error);

  lw_json_begin (&json, NULL, '{');
  lw_json_begin (&json, "nodes", '[');
  for (guint i = 0; i < character->nodes->len; i++)
    put_node (&json, lw_character_get_node (character, i));
  lw_json_end (&json, ']');

  lw_json_begin (&json, "meshes", '[');
  for (guint i = 0; i < character->meshes->len; i++)
    put_mesh (&json, lw_character_get_mesh (character, i));
  lw_json_end (&json, ']');
  lw_json_end (&json, '}');

  g_print ("%s", out->str);
  return 0;
}
