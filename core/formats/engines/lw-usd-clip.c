#include "formats/engines/lw-usd-clip.h"

#include "formats/engines/lw-engine-shapes.h"
#include "formats/engines/lw-on-character.h"
#include "formats/engines/lw-turn.h"
#include "formats/engines/lw-usd-names.h"

static int
add_bare_joint (LwCharacter *character, const char *name, int parent)
{
  LwNode node = { g_strdup (name),
                  parent,
                  .mesh = -1,
                  .skin = -1,
                  .rank = character->nodes->len,
                  .is_joint = TRUE,
                  .rest = { .rotation = LW_NO_ROTATION, .scale = { 1, 1, 1 } },
                  .orientation = LW_NO_ROTATION };

  g_array_append_val (character->nodes, node);
  return (int) character->nodes->len - 1;
}

/* It has every shape, so its jaw needs no joint, and its eyes none unless there are angles. */
static LwCharacter *
make_bare_head (const LwTrack *track)
{
  LwCharacter *character = lw_character_new (NULL);
  int head = add_bare_joint (character, "Head", -1);
  gboolean has_gaze = FALSE;

  for (guint i = 0; i < track->channels->len; i++)
    has_gaze |= lw_turn_is_of_gaze (track->channels->pdata[i])
                && !lw_channel_is_idle (track->channels->pdata[i]);

  character->bones[LW_BONE_HEAD] = head;
  if (has_gaze)
    {
      character->bones[LW_BONE_LEFT_EYE] = add_bare_joint (character, "LeftEye", head);
      character->bones[LW_BONE_RIGHT_EYE] = add_bare_joint (character, "RightEye", head);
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
note_left_out (const LwWriting *writing, const LwBoneTurns *turns, gboolean looks_by_shapes)
{
  const GPtrArray *channels = writing->track->channels;
  g_autoptr (GHashTable) carried = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < channels->len; i++)
    {
      LwChannel *channel = channels->pdata[i];

      /* A missing head bone has a note of its own. */
      if (lw_engine_is_shape (channel) || lw_bone_turns_carry (turns, channel)
          || (lw_turn_is_of_gaze (channel) && looks_by_shapes)
          || (lw_turn_is_of_head (channel) && turns->bones.character->bones[LW_BONE_HEAD] < 0))
        g_hash_table_add (carried, channel);
    }

  lw_engine_note_left_out (writing, carried);
  lw_writing_note_events (writing);
}

static void
add_joints (LwUsdClip *self, const LwWriting *writing, const LwImported *imported)
{
  const LwCharacter *character = imported->character;
  g_autoptr (LwCharacterMatch) match = NULL;
  g_auto (LwBoneTurns) turns = { 0 };
  LwBones bones;

  lw_bones_init (&bones, character, NULL, NULL);
  if (writing->plan->character != NULL)
    {
      match = lw_character_match_new (character, writing->track->channels, writing->plan->recipe);
      bones = *lw_character_match_get_bones (match);
    }
  if (!lw_settings_get_boolean (writing->settings, "head"))
    bones.nodes[LW_BONE_HEAD] = bones.nodes[LW_BONE_NECK] = -1;

  lw_bone_turns_init (&turns, writing, &bones);
  note_left_out (writing, &turns, match != NULL && lw_character_match_looks_by_shapes (match));

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (turns.of[bone] != NULL)
      self->joints[self->n_joints++] = (LwUsdJoint){
        lw_imported_dup_path (imported, bones.nodes[bone]),
        lw_character_get_node (character, bones.nodes[bone])->rest,
        g_steal_pointer (&turns.of[bone]),
      };

  if (match == NULL && self->n_joints > 0)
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

  return lw_engine_finish_channels (writing, written, error)
         && (written->len > 0
             || lw_fail (error, LW_ERROR_UNSUPPORTED,
                         _ ("there are no curves that this format can hold")));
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
