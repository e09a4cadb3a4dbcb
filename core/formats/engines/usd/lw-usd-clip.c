#include "formats/engines/usd/lw-usd-clip.h"

#include "formats/engines/lw-engine-shapes.h"
#include "formats/engines/lw-on-character.h"
#include "formats/engines/lw-stand-in.h"
#include "formats/engines/lw-turn.h"
#include "formats/engines/usd/lw-usd-names.h"

/* It has every shape, so its jaw needs no joint, and its eyes none unless there are angles. */
static LwCharacter *
make_bare_head (const LwTrack *track)
{
  static const double origin[3] = { 0 };
  LwCharacter *character = lw_character_new (NULL);
  int *bones = character->bones;
  int head = bones[LW_BONE_HEAD] = lw_stand_in_add_joint (character, "Head", -1, origin);

  if (lw_stand_in_needs_joint (track, lw_turn_is_of_gaze))
    {
      bones[LW_BONE_LEFT_EYE] = lw_stand_in_add_joint (character, "LeftEye", head, origin);
      bones[LW_BONE_RIGHT_EYE] = lw_stand_in_add_joint (character, "RightEye", head, origin);
    }

  return character;
}

static gboolean
have_same_keys (const LwChannel *first, const LwChannel *second)
{
  return g_bytes_equal (first->time_bytes, second->time_bytes)
         && g_bytes_equal (first->value_bytes, second->value_bytes);
}

/* A weight goes to the shape of its name on every mesh, so the first mesh speaks for all. */
static GPtrArray *
name_model_shapes (const LwWriting *writing, const LwImported *imported, GError **error)
{
  g_autoptr (GArray) on_meshes =
    lw_engine_shapes_new (writing, &(LwEngineScene){ imported }, error);
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (LwNameList) apart = { 0 };
  GPtrArray *shapes;

  if (on_meshes == NULL)
    return NULL;

  shapes = lw_channel_array_new ();
  for (guint i = 0; i < on_meshes->len; i++)
    {
      LwChannel *weights = lw_engine_shapes_get (on_meshes, i)->weights;
      const LwChannel *first = g_hash_table_lookup (named, weights->name);

      if (first == NULL)
        {
          g_hash_table_insert (named, weights->name, weights);
          g_ptr_array_add (shapes, lw_channel_ref (weights));
        }
      else if (!have_same_keys (first, weights))
        {
          lw_name_list_add (&apart, weights->name);
        }
    }

  if (apart.count > 0)
    lw_notes_add (writing->notes,
                  _ ("USD has one weight for each name, so all meshes get the first one’s for %s"),
                  lw_name_list_finish (&apart));

  return shapes;
}

static void
add_joints (LwUsdClip *self, const LwWriting *writing, const LwImported *imported)
{
  const LwCharacter *character = imported->character;
  g_auto (LwBoneTurns) turns = { 0 };

  lw_bone_turns_choose (&turns, writing, character);

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (turns.of[bone] != NULL)
      self->joints[self->n_joints++] = (LwUsdJoint){
        lw_imported_dup_path (imported, turns.bones.nodes[bone]),
        lw_character_get_node (character, turns.bones.nodes[bone])->rest,
        g_steal_pointer (&turns.of[bone]),
      };

  if (writing->plan->character == NULL && self->n_joints > 0)
    lw_notes_add (
      writing->notes,
      _ (
        "without the model the clip cannot know its joints, so it turns those of a bare head, such as “%s”; choose a character"),
      self->joints[0].path);
}

static gboolean
finish (const LwUsdClip *self, const LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) written = g_ptr_array_new ();

  g_ptr_array_extend (written, self->shapes, NULL, NULL);
  for (guint i = 0; i < self->n_joints; i++)
    g_ptr_array_extend (written, self->joints[i].turn, NULL, NULL);

  return lw_engine_finish_some_channels (writing, written, error);
}

gboolean
lw_usd_clip_init (LwUsdClip *self, const LwWriting *writing, GError **error)
{
  g_autoptr (LwCharacter) character = writing->plan->character != NULL
                                        ? lw_character_ref (writing->plan->character)
                                        : make_bare_head (writing->track);
  g_autoptr (LwImported) imported =
    lw_imported_new (character, lw_settings_get (writing->settings, "root"));

  lw_usd_import (imported);
  self->shapes = lw_writing_takes_model_names (writing)
                   ? name_model_shapes (writing, imported, error)
                   : lw_engine_name_channels (writing, lw_engine_is_shape, error);
  if (self->shapes == NULL)
    return FALSE;

  add_joints (self, writing, imported);
  return finish (self, writing, error);
}

void
lw_usd_clip_clear (LwUsdClip *self)
{
  g_clear_pointer (&self->shapes, g_ptr_array_unref);
  for (guint i = 0; i < self->n_joints; i++)
    {
      g_free (self->joints[i].path);
      g_ptr_array_unref (self->joints[i].turn);
    }
  self->n_joints = 0;
}
