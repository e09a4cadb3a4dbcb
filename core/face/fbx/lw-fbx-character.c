#include "face/fbx/lw-fbx-character.h"

#include "face/fbx/lw-fbx-reader.h"
#include "model/lw-i18n.h"

/* Files often keep the models that the shapes were made from, and coarser levels of detail. Maya
 * has both in groups, which hide all that is in them. */
static gboolean
is_hidden (const LwFbxReader *self, const LwFbxObject *model)
{
  gboolean inherits = TRUE;

  while (model != NULL && lw_fbx_file_visit (self->file, model))
    {
      const LwFbxObject *parent = lw_fbx_get_parent (model);

      if (inherits && lw_fbx_get_number (model, "Visibility", 1) == 0)
        return TRUE;
      if (parent != NULL && lw_fbx_object_is (parent, "Model", "LodGroup")
          && lw_character_get_node (self->character, model->index)->rank > 0)
        return TRUE;

      inherits = inherits && lw_fbx_get_number (model, "Visibility Inheritance", 1) != 0;
      model = parent;
    }

  return FALSE;
}

static void
read_all_meshes (LwFbxReader *self)
{
  const GPtrArray *models = self->file->models;
  g_autoptr (GPtrArray) hidden = g_ptr_array_new ();
  g_auto (LwNameList) names = { 0 };
  gboolean shows_some;

  for (guint i = 0; i < models->len && lw_fbx_reader_goes_on (self); i++)
    if (lw_character_get_node (self->character, i)->mesh < 0)
      continue;
    else if (is_hidden (self, models->pdata[i]))
      g_ptr_array_add (hidden, models->pdata[i]);
    else
      lw_fbx_read_meshes (self, models->pdata[i]);

  shows_some = self->character->meshes->len > 0;
  for (guint i = 0; i < hidden->len && lw_fbx_reader_goes_on (self); i++)
    if (shows_some)
      lw_name_list_add (&names, ((const LwFbxObject *) hidden->pdata[i])->name);
    else
      lw_fbx_read_meshes (self, hidden->pdata[i]);

  if (names.count > 0)
    lw_notes_add (self->file->input->notes, _ ("left out, since the file hides them: %s"),
                  lw_name_list_finish (&names));
}

static LwCharacter *
new_character (const LwFbxFile *file)
{
  LwCharacter *character = lw_character_new (file->input->path);

  character->is_fbx = TRUE;
  for (guint i = 0; i < file->objects->len; i++)
    character->n_animations += lw_fbx_object_is (file->objects->pdata[i], "AnimationStack", NULL);

  return character;
}

LwCharacter *
lw_fbx_read_skeleton (LwFbxFile *file)
{
  LwFbxReader reader = { file, new_character (file) };

  lw_fbx_read_nodes (&reader);
  g_free (reader.worlds);

  return reader.character;
}

LwCharacter *
lw_fbx_read_character (LwFbxFile *file, GCancellable *cancellable)
{
  LwFbxReader reader = { file, new_character (file), cancellable };

  reader.folder = lw_model_folder_new (file->input->path);
  lw_fbx_read_embedded (&reader);
  lw_fbx_read_nodes (&reader);
  read_all_meshes (&reader);
  lw_character_add_morph_controls (reader.character);

  if (reader.character->meshes->len == 0)
    lw_input_fail (file->input, 0, _ ("the file has no mesh to show"));
  if (reader.untextured.count > 0)
    lw_notes_add (file->input->notes, _ ("no texture is shown on %s: %s"),
                  lw_name_list_finish (&reader.untextured), reader.texture_error->message);

  lw_name_list_clear (&reader.untextured);
  g_clear_error (&reader.texture_error);
  g_hash_table_unref (reader.embedded);
  lw_model_folder_free (reader.folder);
  g_free (reader.worlds);

  return reader.character;
}
