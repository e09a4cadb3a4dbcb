#include "face/gltf/lw-gltf-reader.h"

#include "model/lw-i18n.h"
#include "model/lw-limits.h"

gboolean
lw_gltf_reader_goes_on (const LwGltfReader *self)
{
  return lw_input_ok (self->file->input) && !g_cancellable_is_cancelled (self->cancellable);
}

static void
note_loss (const LwGltfReader *self, LwGltfLoss loss, const char *names)
{
  LwNotes *notes = self->file->input->notes;

  if (loss == LW_LOSS_POINTS_AND_LINES)
    lw_notes_add (notes, _ ("the parts of %s that are not triangles are not shown"), names);
  else if (loss == LW_LOSS_TEXTURE)
    lw_notes_add (notes, _ ("no texture is shown on %s: %s"), names, self->texture_error->message);
  else if (loss == LW_LOSS_OTHER_MAPS)
    lw_notes_add (notes, _ ("only the base colour of %s is shown, without the other texture maps"),
                  names);
  else if (loss == LW_LOSS_MATERIAL_BINDS)
    lw_notes_add (notes, _ ("the changes of colour or texture in %s are not shown"), names);
  else
    lw_notes_add (notes, _ ("the bindings of %s to morphs that the model lacks are skipped"),
                  names);
}

void
lw_gltf_reader_finish (LwGltfReader *self)
{
  for (LwGltfLoss loss = 0; loss < LW_N_LOSSES; loss++)
    {
      if (self->losses[loss].count > 0)
        note_loss (self, loss, lw_name_list_finish (&self->losses[loss]));
      lw_name_list_clear (&self->losses[loss]);
    }

  g_clear_pointer (&self->nodes, g_free);
  g_clear_error (&self->texture_error);
}

float *
lw_gltf_read_attribute (const LwGltfReader *self,
                        const LwGltfPart *part,
                        const char *name,
                        guint width)
{
  LwJson attributes = lw_json_get_member (&part->primitive, "attributes");
  LwJson accessor = lw_gltf_file_find (self->file, LW_GLTF_ACCESSORS, &attributes, name);

  if (accessor.node == NULL)
    return NULL;

  return lw_gltf_accessor_read_floats (self->file, &accessor, width, part->picks,
                                       part->mesh->n_vertices);
}

gboolean
lw_gltf_check_name (LwInput *input, const char *name)
{
  return strnlen (name, LW_MAX_MODEL_NAME_BYTES + 1) <= LW_MAX_MODEL_NAME_BYTES
         || lw_input_fail_limit (input, 0, _ ("a name is longer than the limit of %d bytes"),
                                 LW_MAX_MODEL_NAME_BYTES);
}

const char *
lw_gltf_get_name (const LwJson *json, const char *fallback)
{
  const char *name;

  if (lw_json_get_kind (json) != LW_JSON_STRING)
    return fallback;

  name = lw_json_get_string (json);
  return *name != '\0' && lw_gltf_check_name (json->input, name) ? name : fallback;
}

const char *
lw_gltf_read_name (const LwJson *owner, const char *fallback)
{
  LwJson name = lw_json_get_member (owner, "name");

  return lw_gltf_get_name (&name, fallback);
}

float
lw_gltf_get_weight (const LwJson *json)
{
  return lw_model_check_weight (json->input, lw_json_get_number (json));
}
