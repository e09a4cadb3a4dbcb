#include "face/gltf/lw-gltf-reader.h"

/* Extras may hold anything, so nothing in them is an error. */
static const char *
find_listed_name (const LwJson *owner, guint target)
{
  LwJson extras = lw_json_get_member (owner, "extras");
  LwJson names, name;

  if (!lw_json_is_object (&extras))
    return NULL;

  names = lw_json_get_member (&extras, "targetNames");
  if (!lw_json_is_array (&names))
    return NULL;

  name = lw_json_get_element (&names, target);
  return lw_gltf_get_name (&name, NULL);
}

/* glTF has no place for these names, and exporters have found several. */
char *
lw_gltf_dup_morph_name (const LwGltfFile *file, const LwJson *mesh, guint primitive, guint target)
{
  LwJson primitives = lw_json_get_member (mesh, "primitives");
  LwJson first = lw_json_get_element (&primitives, 0);
  LwJson own = lw_json_get_element (&primitives, primitive);
  LwJson targets = lw_json_get_member (&own, "targets");
  LwJson attributes = lw_json_get_element (&targets, target);
  LwJson accessor = lw_gltf_file_find (file, LW_GLTF_ACCESSORS, &attributes, "POSITION");
  const LwJson *owners[] = { mesh, &first, &own };
  const char *name = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (owners) && name == NULL; i++)
    name = find_listed_name (owners[i], target);
  if (name == NULL)
    name = lw_gltf_read_name (&accessor, NULL);

  return name != NULL ? g_strdup (name) : g_strdup_printf ("%u", target);
}

guint
lw_gltf_count_morphs (const LwJson *mesh)
{
  LwJson primitives = lw_json_get_member (mesh, "primitives");
  LwJson first, targets;

  if (lw_json_count (&primitives) == 0)
    return 0;

  first = lw_json_get_element (&primitives, 0);
  targets = lw_json_get_member (&first, "targets");
  return lw_json_count (&targets);
}

static float
read_rest_weight (const LwGltfPart *part, guint target)
{
  const LwJson *owner = lw_json_has (&part->node, "weights") ? &part->node : &part->source;
  LwJson weights = lw_json_get_member (owner, "weights");
  LwJson weight;

  if (target >= lw_json_count (&weights))
    return 0;

  weight = lw_json_get_element (&weights, target);
  return lw_gltf_get_weight (&weight);
}

static gboolean
is_zero (const float *offset)
{
  return offset[0] == 0 && offset[1] == 0 && offset[2] == 0;
}

/* @offsets has one for every vertex; only those that move are kept. */
static void
keep_offsets (const LwGltfReader *self,
              const LwGltfPart *part,
              LwMorph *morph,
              const float *offsets)
{
  gsize n_moved = 0;

  for (gsize i = 0; i < part->mesh->n_vertices; i++)
    n_moved += !is_zero (offsets + 3 * i);
  if (n_moved == 0)
    return;

  morph->vertices = g_new (guint32, n_moved);
  morph->offsets = g_new (float, 3 * n_moved);
  for (gsize i = 0; morph->n_moved < n_moved; i++)
    {
      float *kept = morph->offsets + 3 * morph->n_moved;

      if (is_zero (offsets + 3 * i))
        continue;

      memcpy (kept, offsets + 3 * i, 3 * sizeof *kept);
      morph->vertices[morph->n_moved++] = i;
      if (!lw_affine_move_offset (&part->transforms[i], kept))
        lw_model_fail_too_far (self->file->input, morph->name);
    }
}

static void
read_morph (const LwGltfReader *self, const LwGltfPart *part, const LwJson *target)
{
  LwJson accessor = lw_gltf_file_find (self->file, LW_GLTF_ACCESSORS, target, "POSITION");
  g_autofree char *name =
    lw_gltf_dup_morph_name (self->file, &part->source, part->primitive.index, target->index);
  LwMorph *morph = lw_mesh_add_morph (part->mesh, name);
  g_autofree float *offsets = NULL;

  morph->rest_weight = read_rest_weight (part, target->index);
  if (lw_json_has (&accessor, "bufferView") || lw_json_has (&accessor, "sparse"))
    offsets =
      lw_gltf_accessor_read_floats (self->file, &accessor, 3, part->picks, part->mesh->n_vertices);
  if (offsets != NULL)
    keep_offsets (self, part, morph, offsets);
}

void
lw_gltf_read_morphs (LwGltfReader *self, const LwGltfPart *part)
{
  LwJson targets = lw_json_get_member (&part->primitive, "targets");

  self->n_morphs += lw_json_count (&targets);
  lw_model_check_morphs (targets.input, self->n_morphs);

  for (guint i = 0; i < lw_json_count (&targets) && lw_gltf_reader_goes_on (self); i++)
    {
      LwJson target = lw_json_get_element (&targets, i);

      read_morph (self, part, &target);
    }
}
