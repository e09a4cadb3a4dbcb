#include "bake/rig/lw-character-match-private.h"

#include "bake/curves/lw-mix.h"
#include "model/lw-i18n.h"
#include "model/lw-sort.h"

#define MAP_OPTION "character-map"

static void
clear_drive (gpointer drive)
{
  g_array_unref (((Drive *) drive)->inputs);
}

static Drive *
ensure_drive (LwCharacterMatch *self, guint control_index)
{
  Drive drive = { lw_character_get_control (self->character, control_index),
                  lw_shape_finder_get_name (self->finder, control_index), .gain = 1 };

  for (guint i = 0; i < self->drives->len; i++)
    if (get_drive (self, i)->control == drive.control)
      return get_drive (self, i);

  drive.inputs = g_array_new (FALSE, FALSE, sizeof (Input));
  g_array_append_val (self->drives, drive);
  return get_drive (self, self->drives->len - 1);
}

/* Left and right on one shape are averaged, so that two blinks do not shut it twice over. */
static void
add_input (Drive *drive, Input input)
{
  for (guint i = 0; input.unit != LW_ARKIT_NONE && i < drive->inputs->len; i++)
    {
      LwArkit other = g_array_index (drive->inputs, Input, i).unit;

      if (other != input.unit
          && (other == lw_arkit_get_opposite (input.unit)
              || (lw_shape_name_has_unit (drive->name, other)
                  && lw_shape_name_has_unit (drive->name, input.unit))))
        drive->gain = 0.5;
    }

  g_array_append_val (drive->inputs, input);
}

/* The key of @map that is about @channel: its very name, or else another spelling of it. */
static const char *
find_correction (GHashTable *map, const LwChannel *channel, const LwShapeName *name)
{
  g_autoptr (GList) keys = NULL;

  if (g_hash_table_contains (map, channel->name))
    return channel->name;

  keys = lw_list_sorted_keys (map);
  for (const GList *key = keys; key != NULL; key = key->next)
    {
      g_auto (LwShapeName) spelled = { 0 };

      lw_shape_name_init (&spelled, key->data);
      if (g_str_equal (spelled.core, name->core))
        return key->data;
    }

  return NULL;
}

static GArray *
find_corrected (LwCharacterMatch *self, const char *shape)
{
  GArray *found;

  if (g_str_equal (shape, "-"))
    return g_array_new (FALSE, FALSE, sizeof (guint));

  found = lw_shape_finder_find_named (self->finder, shape);
  if (found->len == 0)
    lw_notes_add_for (self->notes, MAP_OPTION, _ ("the character has no shape named “%s”"), shape);

  return found;
}

static void
note_unused_corrections (LwCharacterMatch *self, GHashTable *map, GHashTable *used)
{
  g_autoptr (GList) keys = lw_list_sorted_keys (map);
  g_auto (LwNameList) unused = { 0 };

  for (const GList *key = keys; key != NULL; key = key->next)
    if (!g_hash_table_contains (used, key->data))
      lw_name_list_add (&unused, key->data);

  if (unused.count > 0)
    lw_notes_add_for (self->notes, MAP_OPTION,
                      _ ("not matched, since this clip has no such curve: %s"),
                      lw_name_list_finish (&unused));
}

static void
connect_channel (LwCharacterMatch *self, Input input, const GArray *found)
{
  for (guint i = 0; i < found->len; i++)
    add_input (ensure_drive (self, g_array_index (found, guint, i)), input);

  if (found->len > 0)
    self->controls[input.channel] =
      lw_character_get_control (self->character, g_array_index (found, guint, 0));
}

/* Shapes and bones must not both make one movement. */
static void
spare_bones (LwCharacterMatch *self)
{
  gboolean opens_jaw = FALSE;

  for (guint i = 0; i < self->channels->len; i++)
    {
      LwArkit unit = get_channel (self, i)->unit;

      opens_jaw |= unit == LW_ARKIT_JAW_OPEN && self->controls[i] == NULL;
      for (LwBone eye = LW_BONE_LEFT_EYE; eye <= LW_BONE_RIGHT_EYE; eye++)
        if (self->controls[i] != NULL && lw_bone_follows (eye, unit)
            && lw_bones_is_turned_by (&self->bones, eye, self->controls[i]))
          self->bones.nodes[eye] = -1;
    }

  if (!opens_jaw)
    self->bones.nodes[LW_BONE_JAW] = -1;
}

static void
match_channels (LwCharacterMatch *self, GHashTable *map)
{
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) shapeless = g_ptr_array_new ();
  g_auto (LwNameList) lost = { 0 };
  g_autoptr (GArray) names = lw_shape_names_new ();

  for (guint i = 0; i < self->channels->len; i++)
    lw_shape_names_add (names, get_channel (self, i)->name, TRUE);
  lw_shape_names_settle_dialect (names);

  for (guint i = 0; i < self->channels->len; i++)
    {
      const LwChannel *channel = get_channel (self, i);
      const LwShapeName *name = &g_array_index (names, LwShapeName, i);
      g_autoptr (GArray) found = NULL;
      const char *key;

      if (channel->kind != LW_CHANNEL_WEIGHT)
        continue;

      key = find_correction (map, channel, name);
      found = key != NULL ? find_corrected (self, g_hash_table_lookup (map, key))
                          : lw_shape_finder_find (self->finder, name);
      connect_channel (self, (Input){ i, name->units[0] }, found);

      if (key != NULL)
        g_hash_table_add (used, (char *) key);
      else if (found->len == 0 && !lw_shape_name_is_rest (name) && !lw_channel_is_idle (channel))
        g_ptr_array_add (shapeless, (gpointer) channel);
    }

  spare_bones (self);
  for (guint i = 0; i < shapeless->len; i++)
    if (!lw_character_match_has_bone_for (self, shapeless->pdata[i]))
      lw_name_list_add (&lost, ((const LwChannel *) shapeless->pdata[i])->name);

  if (lost.count > 0)
    lw_notes_add_for (self->notes, MAP_OPTION, _ ("the character has no shapes for %s"),
                      lw_name_list_finish (&lost));
  note_unused_corrections (self, map, used);
}

/* mouthClose shuts the lips over an open jaw. A face without it must open its jaw that much less.
 */
static void
close_lips_by_jaw (LwCharacterMatch *self)
{
  int jaw = lw_channel_array_find (self->channels, lw_arkit_get_name (LW_ARKIT_JAW_OPEN));
  int close = lw_channel_array_find (self->channels, lw_arkit_get_name (LW_ARKIT_MOUTH_CLOSE));
  g_autoptr (LwChannel) gap = NULL;
  const LwChannel *opening, *closing;

  if (jaw < 0 || close < 0 || self->controls[close] != NULL)
    return;
  if (self->controls[jaw] == NULL)
    {
      self->bones.jaw_closes_lips = TRUE;
      return;
    }

  /* Steps and lines could be summed only on a grid of frames. */
  opening = get_channel (self, jaw);
  closing = get_channel (self, close);
  if (lw_channel_is_idle (closing)
      || (opening->keying == LW_KEYS_STEPPED) != (closing->keying == LW_KEYS_STEPPED))
    return;

  gap = lw_mix_sum (opening->name, (LwTerm[]){ { opening, 1 }, { closing, -1 } }, 2, (LwGrid){ 0 });
  lw_channel_array_replace (self->channels, jaw, lw_mix_clamp (gap));
}

static void
sort_drives (LwCharacterMatch *self)
{
  self->overriding = g_ptr_array_new ();
  self->pulls = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < self->character->meshes->len; i++)
    g_ptr_array_add (self->pulls, g_array_new (FALSE, FALSE, sizeof (Pull)));

  for (guint i = 0; i < self->drives->len; i++)
    {
      Drive *drive = get_drive (self, i);

      if (overrides (drive->control))
        g_ptr_array_add (self->overriding, drive);

      for (guint j = 0; j < drive->control->binds->len; j++)
        {
          const LwMorphBind *bind = &g_array_index (drive->control->binds, LwMorphBind, j);
          Pull pull = { drive, bind->morph, bind->weight };

          g_array_append_val (self->pulls->pdata[bind->mesh], pull);
        }
    }
}

LwCharacterMatch *
lw_character_match_new (const LwCharacter *character,
                        const GPtrArray *channels,
                        const LwSettings *recipe)
{
  LwCharacterMatch *self = g_new (LwCharacterMatch, 1);
  g_autoptr (GHashTable) map = recipe != NULL ? lw_settings_dup_pairs (recipe, MAP_OPTION)
                                              : g_hash_table_new (g_str_hash, g_str_equal);

  *self = (LwCharacterMatch){ lw_character_ref (character),
                              lw_shape_finder_new (character),
                              lw_channel_array_new (),
                              g_new0 (const LwControl *, channels->len),
                              g_array_new (FALSE, FALSE, sizeof (Drive)),
                              lw_notes_new () };
  g_array_set_clear_func (self->drives, clear_drive);
  for (guint i = 0; i < channels->len; i++)
    g_ptr_array_add (self->channels, lw_channel_ref (channels->pdata[i]));

  lw_bones_init (&self->bones, self->character, recipe, self->notes);
  match_channels (self, map);
  close_lips_by_jaw (self);
  sort_drives (self);
  return self;
}

void
lw_character_match_free (LwCharacterMatch *self)
{
  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->overriding);
  g_ptr_array_unref (self->pulls);
  g_array_unref (self->drives);
  g_free ((gpointer) self->controls);
  g_ptr_array_unref (self->channels);
  lw_shape_finder_free (self->finder);
  lw_character_unref (self->character);
  g_free (self);
}

const LwControl *
lw_character_match_get_control (const LwCharacterMatch *self, guint channel_index)
{
  g_return_val_if_fail (channel_index < self->channels->len, NULL);

  return self->controls[channel_index];
}

const LwBones *
lw_character_match_get_bones (const LwCharacterMatch *self)
{
  return &self->bones;
}

gboolean
lw_character_match_has_bone_for (const LwCharacterMatch *self, const LwChannel *channel)
{
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    if (self->bones.nodes[bone] >= 0 && lw_bone_follows (bone, channel->unit))
      return TRUE;

  return FALSE;
}

gboolean
lw_character_match_looks_by_shapes (const LwCharacterMatch *self)
{
  for (guint i = 0; i < self->channels->len; i++)
    if (self->controls[i] != NULL
        && lw_bone_follows (LW_BONE_LEFT_EYE, get_channel (self, i)->unit))
      return TRUE;

  return FALSE;
}

void
lw_character_match_note (const LwCharacterMatch *self, LwNotes *notes)
{
  lw_notes_extend (notes, self->notes, NULL);
}

gboolean
lw_character_match_drives_mesh (const LwCharacterMatch *self, guint mesh)
{
  return ((const GArray *) self->pulls->pdata[mesh])->len > 0;
}
