/* A libFuzzer target for FBX, glTF, GLB and VRM. What is read must be safe to draw. */

#include <math.h>
#include <stdint.h>

#include "face/lw-character-file.h"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
check_numbers (const float *numbers, gsize count)
{
  for (gsize i = 0; numbers != NULL && i < count; i++)
    g_assert (isfinite (numbers[i]));
}

static void
check_morph (const LwMorph *morph, gsize n_vertices)
{
  g_assert (g_utf8_validate (morph->name, -1, NULL) && isfinite (morph->rest_weight));
  check_numbers (morph->offsets, 3 * morph->n_moved);
  for (guint i = 0; morph->in_betweens != NULL && i < morph->in_betweens->len; i++)
    {
      const LwInBetween *shape = &g_array_index (morph->in_betweens, LwInBetween, i);

      g_assert (shape->from < shape->peak && shape->peak < shape->to);
      check_numbers (shape->offsets, 3 * morph->n_moved);
    }

  for (gsize i = 0; i < morph->n_moved; i++)
    g_assert (morph->vertices[i] < n_vertices
              && (i == 0 || morph->vertices[i - 1] < morph->vertices[i]));
}

static void
check_mesh (const LwMesh *mesh)
{
  g_assert (g_utf8_validate (mesh->name, -1, NULL));
  g_assert (mesh->positions != NULL && mesh->n_indices > 0 && mesh->n_indices % 3 == 0);
  g_assert (mesh->material.texture == NULL || mesh->uvs != NULL);

  check_numbers (mesh->positions, 3 * mesh->n_vertices);
  check_numbers (mesh->normals, 3 * mesh->n_vertices);
  check_numbers (mesh->uvs, 2 * mesh->n_vertices);
  check_numbers (mesh->colors, 4 * mesh->n_vertices);

  for (gsize i = 0; i < mesh->n_indices; i++)
    g_assert (mesh->indices[i] < mesh->n_vertices);
  for (guint i = 0; i < mesh->morphs->len; i++)
    check_morph (lw_mesh_get_morph (mesh, i), mesh->n_vertices);
}

static void
check_control (const LwCharacter *character, const LwControl *control)
{
  g_assert (g_utf8_validate (control->name, -1, NULL));

  for (guint i = 0; i < control->binds->len; i++)
    {
      const LwMorphBind *bind = &g_array_index (control->binds, LwMorphBind, i);

      g_assert (bind->mesh < character->meshes->len && isfinite (bind->weight));
      g_assert (bind->morph < lw_character_get_mesh (character, bind->mesh)->morphs->len);
    }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) contents = g_bytes_new_static (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (LwCharacter) character =
    lw_character_parse ("no-such-folder/input", contents, NULL, &error);

  if (character == NULL)
    {
      g_assert (error != NULL && g_utf8_validate (error->message, -1, NULL));
      return 0;
    }

  for (guint i = 0; i < character->meshes->len; i++)
    check_mesh (lw_character_get_mesh (character, i));
  for (guint i = 0; i < character->controls->len; i++)
    check_control (character, lw_character_get_control (character, i));

  return 0;
}
