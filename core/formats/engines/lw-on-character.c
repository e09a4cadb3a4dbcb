#include "formats/engines/lw-on-character.h"

#include "bake/curves/lw-mix.h"
#include "formats/engines/lw-turn.h"

/* Enough to recognize a rig by, and to write corrections from. */
#define MAX_SHAPES_LISTED 150

static char *
list_shapes (const LwCharacter *character)
{
  GString *text = g_string_new (NULL);
  guint count = 0;

  for (guint i = 0; i < character->controls->len; i++)
    {
      const LwControl *control = lw_character_get_control (character, i);

      if (control->binds->len > 0 && count++ < MAX_SHAPES_LISTED)
        {
          g_string_append (text, text->len > 0 ? C_ ("list", ", ") : "");
          g_string_append_printf (text, _ ("“%s”"), lw_span_excerpt (lw_span (control->name)).text);
        }
    }

  if (count > MAX_SHAPES_LISTED)
    g_string_append (text, "…");

  return g_string_free (text, count == 0);
}

static void
fail_unmatched (const LwCharacter *character, const GPtrArray *channels, GError **error)
{
  g_autofree char *name = g_filename_display_basename (character->path);
  g_autofree char *shapes = list_shapes (character);
  g_auto (LwNameList) curves = { 0 };

  for (guint i = 0; i < channels->len; i++)
    if (lw_engine_is_shape (channels->pdata[i]))
      lw_name_list_add (&curves, ((const LwChannel *) channels->pdata[i])->name);

  if (shapes == NULL)
    g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
                 _ ("%s has no morph targets, so its face cannot move"), name);
  else
    g_set_error (
      error, LW_ERROR, LW_ERROR_UNSUPPORTED,
      _ (
        "no shape of %s matches a curve; pair them in character-map, as CURVE=SHAPE. The curves are %s. Its shapes are %s"),
      name, lw_name_list_finish (&curves), shapes);
}

LwCharacterMatch *
lw_writing_match (const LwWriting *writing, const GPtrArray *channels, GError **error)
{
  const LwCharacter *character = writing->plan->character;
  g_autoptr (LwCharacterMatch) match =
    lw_character_match_new (character, channels, writing->plan->recipe);
  gboolean is_of_use = !lw_channel_array_has_kind (channels, LW_CHANNEL_WEIGHT);

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      is_of_use |=
        lw_character_match_get_control (match, i) != NULL
        || (lw_engine_is_shape (channel) && lw_character_match_has_bone_for (match, channel));
    }

  if (!is_of_use)
    {
      fail_unmatched (character, channels, error);
      return NULL;
    }

  lw_character_match_note (match, writing->notes);
  return g_steal_pointer (&match);
}

gboolean
lw_writing_takes_model_names (const LwWriting *writing)
{
  return writing->plan->character != NULL
         && (!lw_settings_is_set (writing->settings, "naming")
             || lw_settings_equals (writing->settings, "naming", "auto"));
}

/* A curve for each name among the driven morphs. */
static GPtrArray *
mix_by_name (const LwWriting *writing, GError **error)
{
  g_autoptr (LwCharacterMatch) match = lw_writing_match (writing, writing->track->channels, error);
  GPtrArray *curves;

  if (match == NULL)
    return NULL;

  if (!lw_character_match_is_linear (match))
    lw_notes_add (
      writing->notes,
      _ (
        "the curves drive the morphs directly, so the character’s expressions neither snap nor override each other"));

  curves = lw_channel_array_new ();
  lw_character_match_add_morph_curves (match, writing->track->rate, curves);
  return curves;
}

GPtrArray *
lw_engine_name_morphs (const LwWriting *writing,
                       const GPtrArray *curves,
                       gboolean (*is_wanted) (const LwChannel *),
                       GError **error)
{
  g_autoptr (LwTrack) track = lw_track_new (writing->track->rate, writing->track->duration);
  g_autoptr (LwSettings) settings = lw_settings_copy (writing->settings);
  LwWriting named = *writing;

  for (guint i = 0; i < curves->len; i++)
    g_ptr_array_add (track->channels, lw_channel_ref (curves->pdata[i]));

  lw_settings_set (settings, "naming", "plain", NULL);
  named.track = track;
  named.settings = settings;
  return lw_engine_name_channels (&named, is_wanted, error);
}

/* Gives each of @curves the whole name of the first FBX channel that has its morph. */
static void
name_as_channels (GPtrArray *curves, const LwCharacter *character)
{
  g_autoptr (GHashTable) channels = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < character->meshes->len; i++)
    for (guint j = 0; j < lw_character_get_mesh (character, i)->morphs->len; j++)
      {
        const LwMorph *morph = lw_mesh_get_morph (lw_character_get_mesh (character, i), j);

        if (morph->channel != NULL && !g_hash_table_contains (channels, morph->name))
          g_hash_table_insert (channels, morph->name, morph->channel);
      }

  for (guint i = 0; i < curves->len; i++)
    {
      g_autoptr (LwChannel) curve = curves->pdata[i];
      const char *name = g_hash_table_lookup (channels, curve->name);

      curves->pdata[i] = lw_channel_new_renamed (curve, name != NULL ? name : curve->name);
    }
}

GPtrArray *
lw_engine_name_for_mesh (const LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) curves = NULL;

  if (!lw_writing_takes_model_names (writing))
    return lw_engine_name_channels (writing, lw_engine_is_shape, error);

  curves = mix_by_name (writing, error);
  if (curves == NULL)
    return NULL;

  name_as_channels (curves, writing->plan->character);
  return lw_engine_name_morphs (writing, curves, lw_engine_is_shape, error);
}

GPtrArray *
lw_engine_name_for_character (const LwWriting *writing,
                              gboolean (*is_wanted) (const LwChannel *),
                              GError **error)
{
  const GPtrArray *channels = writing->track->channels;
  g_autoptr (GPtrArray) curves = NULL;

  if (!lw_writing_takes_model_names (writing))
    return lw_engine_name_channels (writing, is_wanted, error);

  curves = mix_by_name (writing, error);
  if (curves == NULL)
    return NULL;

  for (guint i = 0; i < channels->len; i++)
    if (!lw_engine_is_shape (channels->pdata[i]))
      g_ptr_array_add (curves, lw_channel_ref (channels->pdata[i]));

  return lw_engine_name_morphs (writing, curves, is_wanted, error);
}

void
lw_engine_note_meshes (const LwWriting *writing, const char *option)
{
  const LwCharacter *character = writing->plan->character;
  g_autoptr (LwCharacterMatch) match = NULL;
  g_auto (LwNameList) meshes = { 0 };

  if (!lw_writing_takes_model_names (writing))
    return;

  match = lw_character_match_new (character, writing->track->channels, writing->plan->recipe);
  for (guint i = 0; i < character->meshes->len; i++)
    if (lw_character_match_drives_mesh (match, i))
      lw_name_list_add (&meshes, lw_character_get_mesh (character, i)->name);

  if (meshes.count > 1)
    lw_notes_add (
      writing->notes,
      _ (
        "the clip moves only the mesh in the “%s” option, but the shapes are on %s; leave it out to move them all"),
      option, lw_name_list_finish (&meshes));
}

void
lw_bone_turns_init (LwBoneTurns *self, const LwWriting *writing, const LwBones *bones)
{
  const GPtrArray *channels = writing->track->channels;
  gboolean turns_head = FALSE;

  self->bones = *bones;
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    self->of[bone] =
      lw_turn_from_bone (writing->track, lw_engine_get_length (writing), bones, bone);

  for (guint i = 0; i < channels->len; i++)
    turns_head |=
      lw_turn_is_of_head (channels->pdata[i]) && !lw_channel_is_idle (channels->pdata[i]);
  if (turns_head && bones->character->bones[LW_BONE_HEAD] < 0 && bones->nodes[LW_BONE_HEAD] < 0)
    lw_notes_add_for (writing->notes, "bones",
                      _ ("the head’s motion is left out, since the character has no head bone"));
}

void
lw_bone_turns_clear (LwBoneTurns *self)
{
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    g_clear_pointer (&self->of[bone], g_ptr_array_unref);
}

static gboolean
is_carried_by_bone (const LwBoneTurns *self, const LwChannel *channel)
{
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (self->of[bone] != NULL && lw_bone_follows (bone, channel->unit))
      return TRUE;

  return FALSE;
}

/* The match tells of shapes, and a missing head bone has a note of its own. */
void
lw_bone_turns_note_left_out (const LwBoneTurns *self,
                             const LwWriting *writing,
                             const LwCharacterMatch *match)
{
  const GPtrArray *channels = writing->track->channels;
  g_autoptr (GHashTable) carried = g_hash_table_new (NULL, NULL);
  gboolean looks_by_shapes = match != NULL && lw_character_match_looks_by_shapes (match);
  gboolean lacks_head = match != NULL && self->bones.character->bones[LW_BONE_HEAD] < 0;

  for (guint i = 0; i < channels->len; i++)
    if (lw_engine_is_shape (channels->pdata[i]) || is_carried_by_bone (self, channels->pdata[i])
        || (lw_turn_is_of_gaze (channels->pdata[i]) && looks_by_shapes)
        || (lw_turn_is_of_head (channels->pdata[i]) && lacks_head))
      g_hash_table_add (carried, channels->pdata[i]);

  lw_writing_note_all_but (writing, carried);
  lw_writing_note_events (writing);
}

void
lw_bone_turns_choose (LwBoneTurns *self, const LwWriting *writing, const LwCharacter *character)
{
  g_autoptr (LwCharacterMatch) match = NULL;
  LwWriting heard = *writing;
  LwBones bones;

  if (writing->plan->character != NULL)
    {
      match = lw_character_match_new (character, writing->track->channels, writing->plan->recipe);
      bones = *lw_character_match_get_bones (match);
    }
  else
    {
      lw_bones_init (&bones, character, NULL, NULL);
    }

  /* A head that is to stay still needs no bone. */
  if (!lw_settings_get_boolean (writing->settings, "head"))
    {
      bones.nodes[LW_BONE_HEAD] = bones.nodes[LW_BONE_NECK] = -1;
      heard.notes = NULL;
    }

  lw_bone_turns_init (self, &heard, &bones);
  lw_bone_turns_note_left_out (self, writing, match);
}
