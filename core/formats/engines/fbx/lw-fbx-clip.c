#include "formats/engines/fbx/lw-fbx-clip.h"

#include "formats/engines/fbx/lw-fbx-angles.h"
#include "formats/engines/lw-morph-curves.h"
#include "formats/engines/lw-on-character.h"
#include "formats/engines/lw-stand-in.h"
#include "formats/engines/lw-turn.h"

/* Unreal cuts a deformer's name off any channel that begins with it, so it is not the mesh's. */
#define USUAL_DEFORMER "blendShape1"

/* Its node comes after the root bone. */
#define STAND_IN_MESH 1

static void
clear_shape (gpointer data)
{
  LwFbxShape *self = data;

  g_free (self->deformer);
  g_free (self->channel);
  lw_channel_unref (self->weights);
}

/* Takes @weights, whose name @channel may hold after a deformer's and a dot. */
static void
add_shape (LwFbxClip *self, guint node, const char *channel, LwChannel *weights)
{
  gssize length = (gssize) strlen (channel) - (gssize) strlen (weights->name) - 1;
  gboolean names_deformer =
    length > 0 && channel[length] == '.' && g_str_has_suffix (channel, weights->name);
  LwFbxShape shape = { node,
                       names_deformer ? g_strndup (channel, length) : g_strdup (USUAL_DEFORMER),
                       g_strdup (channel), weights };

  g_array_append_val (self->shapes, shape);
}

/* The stand-in */

/* It has only bones that turn, since Unreal would give their rests to any of the same name. */
static LwCharacter *
make_stand_in (const LwWriting *writing)
{
  LwCharacter *character = lw_character_new (NULL);
  int *bones = character->bones;
  int top = lw_stand_in_add_joint (character, lw_settings_get (writing->settings, "root"), -1,
                                   (double[3]){ 0 });

  lw_stand_in_add_joint (character, lw_settings_get (writing->settings, "node"), -1,
                         (double[3]){ 0 });
  g_array_index (character->nodes, LwNode, STAND_IN_MESH).mesh = 0;
  g_array_index (character->nodes, LwNode, STAND_IN_MESH).is_joint = FALSE;

  if (lw_settings_get_boolean (writing->settings, "head")
      && lw_stand_in_needs_joint (writing->track, lw_turn_is_of_head))
    {
      top = bones[LW_BONE_NECK] =
        lw_stand_in_add_joint (character, "Neck", top, (double[]){ 0, 1.5, 0 });
      top = bones[LW_BONE_HEAD] =
        lw_stand_in_add_joint (character, "Head", top, (double[]){ 0, 0.1, 0 });
    }
  if (lw_stand_in_needs_joint (writing->track, lw_turn_is_of_gaze))
    {
      bones[LW_BONE_LEFT_EYE] =
        lw_stand_in_add_joint (character, "LeftEye", top, (double[]){ 0.03, 0.07, 0.08 });
      bones[LW_BONE_RIGHT_EYE] =
        lw_stand_in_add_joint (character, "RightEye", top, (double[]){ -0.03, 0.07, 0.08 });
    }

  return character;
}

static gboolean
take_stand_in (LwFbxClip *self, const LwWriting *writing, GError **error)
{
  const char *prefix = lw_settings_get (writing->settings, "prefix");
  gsize n_cut = g_str_has_suffix (prefix, ".") && prefix[1] != '\0' ? strlen (prefix) : 0;
  g_autoptr (GPtrArray) curves = NULL;

  if (lw_settings_equals (writing->settings, "node", ""))
    return lw_fail (error, LW_ERROR_USAGE, _ ("the mesh node needs a name"));
  if (lw_settings_equals (writing->settings, "root", ""))
    return lw_fail (error, LW_ERROR_USAGE, _ ("the root bone needs a name"));

  curves = lw_engine_name_channels (writing, lw_engine_is_shape, error);
  if (curves == NULL)
    return FALSE;

  self->character = make_stand_in (writing);
  for (guint i = 0; i < curves->len; i++)
    {
      const LwChannel *curve = curves->pdata[i];

      add_shape (self, STAND_IN_MESH, curve->name,
                 lw_channel_new_renamed (curve, curve->name + n_cut));
    }

  return TRUE;
}

/* A character */

static int
compare_nodes (gconstpointer first, gconstpointer second)
{
  return (int) ((const LwFbxShape *) first)->node - (int) ((const LwFbxShape *) second)->node;
}

static gboolean
take_character (LwFbxClip *self, const LwWriting *writing, GError **error)
{
  const LwCharacter *character = self->character = lw_character_ref (writing->plan->character);
  g_autofree guint *nodes = g_new (guint, character->meshes->len);
  g_autoptr (GArray) curves = NULL;

  for (guint i = 0; i < character->meshes->len; i++)
    nodes[i] = lw_character_get_mesh (character, i)->node;

  curves = lw_morph_curves_new (writing, nodes, error);
  if (curves == NULL)
    return FALSE;

  for (guint i = 0; i < curves->len; i++)
    {
      const LwMorphCurve *curve = &g_array_index (curves, LwMorphCurve, i);
      const LwMorph *morph =
        lw_mesh_get_morph (lw_character_get_mesh (character, curve->mesh), curve->morph);

      add_shape (self, nodes[curve->mesh], morph->channel != NULL ? morph->channel : morph->name,
                 lw_engine_span_clip (writing, curve->weights, morph->name));
    }

  g_array_sort (self->shapes, compare_nodes);
  return TRUE;
}

/* Either */

static void
add_bones (LwFbxClip *self, const LwWriting *writing)
{
  g_auto (LwBoneTurns) turns = { 0 };

  lw_bone_turns_choose (&turns, writing, self->character);

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    {
      self->bones[bone] = turns.of[bone] != NULL ? turns.bones.nodes[bone] : -1;
      if (self->bones[bone] >= 0)
        self->angles[bone] = lw_fbx_angles_from_turn (
          turns.of[bone], lw_fbx_hierarchy_get_transform (self->hierarchy, self->bones[bone]));
    }
}

/* The topmost bone above the head, or else above the first bone. -1 if there is none. */
static int
find_root (const LwFbxClip *self)
{
  const LwCharacter *character = self->character;
  int start = character->bones[LW_BONE_HEAD];
  int root = -1;

  for (guint i = 0; start < 0 && i < character->nodes->len; i++)
    if (lw_fbx_hierarchy_is_bone (self->hierarchy, i))
      start = (int) i;

  for (int node = start; node >= 0; node = lw_character_get_node (character, node)->parent)
    if (lw_fbx_hierarchy_is_bone (self->hierarchy, node))
      root = node;

  return root;
}

/* One curve of Unreal's drives the morphs of its name on every mesh. */
static gboolean
add_properties (LwFbxClip *self, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  self->root = find_root (self);
  if (self->root < 0)
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("the character has no bone to hold custom properties"));

  for (guint i = 0; i < self->shapes->len; i++)
    {
      LwChannel *weights = lw_fbx_clip_get_shape (self, i)->weights;

      /* A bar parts a property from those inside it. */
      if (strchr (weights->name, '|') != NULL || lw_fbx_is_node_property (weights->name))
        return lw_fail (error, LW_ERROR_UNSUPPORTED,
                        _ ("“%s” cannot name a custom property in FBX; rename it"),
                        lw_span_excerpt (lw_span (weights->name)).text);
      if (g_hash_table_add (taken, weights->name))
        g_ptr_array_add (self->properties, weights);
    }

  return TRUE;
}

static gboolean
finish (const LwFbxClip *self, const LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) written = g_ptr_array_new ();

  for (guint i = 0; i < self->shapes->len; i++)
    g_ptr_array_add (written, lw_fbx_clip_get_shape (self, i)->weights);
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (self->angles[bone] != NULL)
      g_ptr_array_extend (written, self->angles[bone], NULL, NULL);

  return lw_engine_finish_some_channels (writing, written, error);
}

gboolean
lw_fbx_clip_init (LwFbxClip *self, const LwWriting *writing, GError **error)
{
  *self = (LwFbxClip){ .shapes = g_array_new (FALSE, FALSE, sizeof (LwFbxShape)),
                       .root = -1,
                       .properties = g_ptr_array_new () };
  g_array_set_clear_func (self->shapes, clear_shape);

  if (writing->plan->character != NULL ? !take_character (self, writing, error)
                                       : !take_stand_in (self, writing, error))
    return FALSE;

  self->hierarchy = lw_fbx_hierarchy_new (self->character, error);
  if (self->hierarchy == NULL)
    return FALSE;
  if (lw_settings_get_boolean (writing->settings, "properties") && !add_properties (self, error))
    return FALSE;

  add_bones (self, writing);
  return finish (self, writing, error);
}

void
lw_fbx_clip_clear (LwFbxClip *self)
{
  g_clear_pointer (&self->character, lw_character_unref);
  g_clear_pointer (&self->hierarchy, lw_fbx_hierarchy_free);
  g_clear_pointer (&self->shapes, g_array_unref);
  g_clear_pointer (&self->properties, g_ptr_array_unref);
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    g_clear_pointer (&self->angles[bone], g_ptr_array_unref);
}
