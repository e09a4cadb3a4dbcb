#include "formats/engines/lw-engine-clip.h"

#include "bake/curves/lw-mix.h"
#include "formats/engines/lw-drawings.h"
#include "formats/engines/lw-on-character.h"
#include "formats/engines/lw-turn.h"

/* A rotation is keyed as a whole, so each angle is summed with none of the others to get their
 * times too. */
static void
align_angles (LwEngineClip *self, const LwWriting *writing, const GPtrArray *angles)
{
  g_autofree LwTerm *terms = g_new (LwTerm, angles->len);

  for (int axis = 0; axis < LW_ENGINE_CLIP_N_ANGLES; axis++)
    {
      LwArkit unit = LW_ARKIT_HEAD_YAW + axis;
      g_autoptr (LwChannel) sum = NULL;

      for (guint i = 0; i < angles->len; i++)
        {
          const LwChannel *angle = angles->pdata[i];

          terms[i] = (LwTerm){ angle, angle->unit == unit ? 1 : 0 };
        }

      sum =
        lw_mix_sum (lw_arkit_get_name (unit), terms, angles->len, LW_GRID (writing->track->rate));
      self->head[axis] = lw_engine_span_clip (writing, sum, sum->name);
    }
}

/* For a head that is none of the character's bones. */
static void
add_head (LwEngineClip *self, const LwWriting *writing, const LwEngineTarget *target)
{
  g_autoptr (GPtrArray) angles = lw_channel_array_new ();
  gboolean is_named = lw_engine_get_optional (writing->settings, "head") != NULL;

  for (guint i = 0; i < writing->track->channels->len; i++)
    {
      const LwChannel *channel = writing->track->channels->pdata[i];

      if (lw_turn_is_of_head (channel) && !lw_channel_is_idle (channel))
        g_ptr_array_add (angles, lw_stepped_to_pairs (channel, LW_GRID (writing->track->rate)));
    }

  if (angles->len == 0 && is_named)
    lw_notes_add (writing->notes, _ ("the source has no head motion, so the head is not keyed"));
  else if (angles->len == 0)
    return;
  else if (is_named)
    align_angles (self, writing, angles);
  else if (target->finds_head)
    self->bones[LW_BONE_HEAD].turn =
      lw_turn_from_head (writing->track, lw_engine_get_length (writing));
  else
    lw_notes_add (
      writing->notes,
      _ ("the head’s motion is left out; to carry it, name a bone in the “head” option"));
}

/* The node that @path names best, or -1. Of equals, the head and then a joint are preferred. */
static int
find_typed_head (const LwImported *imported, const LwBones *bones, const char *path)
{
  int found = -1;
  guint best = 0;

  for (guint i = 0; i < imported->character->nodes->len; i++)
    {
      guint rating = lw_imported_rate_path (imported, i, path);
      guint score = 4 * rating + 2 * ((int) i == bones->nodes[LW_BONE_HEAD])
                    + lw_character_get_node (imported->character, i)->is_joint;

      if (rating > 0 && score > best)
        {
          found = (int) i;
          best = score;
        }
    }

  return found;
}

/* The typed head takes the whole turn, since nothing tells the path of its neck. */
static void
use_typed_head (LwBones *bones, const LwImported *imported, const char *path)
{
  int head = find_typed_head (imported, bones, path);

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (bone == LW_BONE_NECK || bones->nodes[bone] == head)
      bones->nodes[bone] = -1;
  bones->nodes[LW_BONE_HEAD] = head;
}

/* Engines bring an FBX to their own axes by turning its top nodes. */
static LwEngineBone
import_bone (const LwImported *imported, guint index, GPtrArray *turn, const char *typed)
{
  const LwNode *node = lw_character_get_node (imported->character, index);
  gboolean is_turned = imported->character->is_fbx && node->parent < 0;
  LwRotation axes =
    lw_rotation_multiply (node->orientation, lw_rotation_invert (node->rest.rotation));

  return (LwEngineBone){
    is_turned ? lw_turn_new_rotated (turn, axes) : g_ptr_array_ref (turn),
    node,
    typed != NULL ? g_strdup (typed) : lw_imported_dup_path (imported, index),
    lw_imported_get_part (imported, index)->is_bone,
    is_turned ? node->orientation : node->rest.rotation,
  };
}

static void
add_bones (LwEngineClip *self,
           const LwWriting *writing,
           const LwEngineTarget *target,
           const LwCharacterMatch *match)
{
  const LwImported *imported = target->scene.imported;
  const char *typed = lw_engine_get_optional (writing->settings, "head");
  LwBones bones = *lw_character_match_get_bones (match);
  LwWriting heard = *writing;
  g_auto (LwBoneTurns) turns = { 0 };

  /* With a typed head, one that the character lacks is not missed. */
  if (typed != NULL)
    {
      use_typed_head (&bones, imported, typed);
      heard.notes = NULL;
    }
  lw_bone_turns_init (&turns, &heard, &bones);

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (turns.of[bone] != NULL)
      self->bones[bone] = import_bone (imported, bones.nodes[bone], turns.of[bone],
                                       bone == LW_BONE_HEAD ? typed : NULL);

  if (typed == NULL || self->bones[LW_BONE_HEAD].turn != NULL)
    return;

  add_head (self, writing, target);
  if (lw_engine_clip_has_head (self))
    lw_notes_add (
      writing->notes,
      _ ("“%s” is none of the character’s bones, so its turn is written without a rest pose"),
      typed);
}

static gboolean
turns_bone (const LwEngineClip *self, const LwChannel *channel)
{
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (self->bones[bone].turn != NULL && lw_bone_follows (bone, channel->unit))
      return TRUE;

  return FALSE;
}

static void
note_left_out (const LwEngineClip *self, const LwWriting *writing, const LwCharacterMatch *match)
{
  const GPtrArray *channels = writing->track->channels;
  g_autoptr (GHashTable) carried = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < channels->len; i++)
    {
      LwChannel *channel = channels->pdata[i];

      /* The head has a note of its own. */
      if (lw_turn_is_of_head (channel) || turns_bone (self, channel)
          || (lw_turn_is_of_gaze (channel) && match != NULL
              && lw_character_match_looks_by_shapes (match))
          || (self->mouth != NULL ? lw_drawings_carry (writing, channel)
                                  : lw_engine_is_shape (channel)))
        g_hash_table_add (carried, channel);
    }

  lw_writing_note_all_but (writing, carried);
}

/* A rotation is one track of the file, for which any part that moves can stand. */
static LwChannel *
get_moving_part (LwChannel *const *parts, guint n_parts)
{
  guint i = 0;

  while (i + 1 < n_parts && !lw_channel_moves (parts[i]))
    i++;

  return parts[i];
}

static gboolean
finish (const LwEngineClip *self, const LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) written = g_ptr_array_new ();

  for (guint i = 0; i < self->shapes->len; i++)
    g_ptr_array_add (written, lw_engine_shapes_get (self->shapes, i)->weights);
  if (self->mouth != NULL)
    g_ptr_array_add (written, self->mouth);
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (self->bones[bone].turn != NULL)
      g_ptr_array_add (written, get_moving_part ((LwChannel **) self->bones[bone].turn->pdata, 4));
  if (lw_engine_clip_has_head (self))
    g_ptr_array_add (written, get_moving_part (self->head, LW_ENGINE_CLIP_N_ANGLES));

  return lw_engine_finish_channels (writing, written, error);
}

gboolean
lw_engine_clip_init (LwEngineClip *self,
                     const LwWriting *writing,
                     const LwEngineTarget *target,
                     GError **error)
{
  g_autoptr (LwCharacterMatch) match = NULL;

  if (target->drawings != NULL)
    {
      self->shapes = lw_engine_shapes_new_empty ();
      self->mouth = lw_drawings_to_channel (writing, target->drawings, target->art, error);
      if (self->mouth == NULL)
        return FALSE;
    }
  else
    {
      self->shapes = lw_engine_shapes_new (writing, &target->scene, error);
      if (self->shapes == NULL)
        return FALSE;
      if (lw_engine_get_optional (writing->settings, "drawings") != NULL)
        lw_notes_add (writing->notes,
                      _ ("no sprite is chosen, so the “drawings” option changes nothing"));
    }

  if (target->scene.imported != NULL && target->drawings == NULL)
    {
      match = lw_character_match_new (writing->plan->character, writing->track->channels,
                                      writing->plan->recipe);
      add_bones (self, writing, target, match);
    }
  else
    {
      add_head (self, writing, target);
    }

  note_left_out (self, writing, match);
  return finish (self, writing, error);
}

void
lw_engine_clip_clear (LwEngineClip *self)
{
  g_clear_pointer (&self->shapes, g_array_unref);
  g_clear_pointer (&self->mouth, lw_channel_unref);
  for (int axis = 0; axis < LW_ENGINE_CLIP_N_ANGLES; axis++)
    g_clear_pointer (&self->head[axis], lw_channel_unref);

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    {
      g_clear_pointer (&self->bones[bone].turn, g_ptr_array_unref);
      g_clear_pointer (&self->bones[bone].path, g_free);
    }
}

LwRotation
lw_engine_bone_get_change (const LwEngineBone *self, gsize key)
{
  LwRotation rest = self->node != NULL ? self->rest : LW_NO_ROTATION;

  return lw_rotation_multiply (lw_rotation_invert (rest), lw_turn_get_key (self->turn, key));
}
