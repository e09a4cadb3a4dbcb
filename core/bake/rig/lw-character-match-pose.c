/* The weights of a character's morphs at one moment. */

#include "bake/rig/lw-character-match-private.h"

gboolean
lw_character_match_is_linear (const LwCharacterMatch *self)
{
  for (guint i = 0; i < self->drives->len; i++)
    if (get_drive (self, i)->control->is_binary || overrides (get_drive (self, i)->control))
      return FALSE;

  return TRUE;
}

static double
sample_drive (const LwCharacterMatch *self, const Drive *drive, double time, gsize *keys)
{
  double value = 0;

  for (guint i = 0; i < drive->inputs->len; i++)
    {
      guint index = g_array_index (drive->inputs, Input, i).channel;
      const LwChannel *channel = get_channel (self, index);

      value += drive->gain
               * (keys != NULL ? lw_channel_sample_near (channel, time, &keys[index])
                               : lw_channel_sample (channel, time));
    }

  if (drive->control->is_binary)
    return value > 0.5;

  return drive->control->is_expression ? CLAMP (value, 0, 1) : value;
}

/* Adds up how much of each group of presets the expressions take away. */
static void
measure_overrides (const LwCharacterMatch *self, double time, gsize *keys, double *losses)
{
  for (guint i = 0; i < self->overriding->len; i++)
    {
      const Drive *drive = self->overriding->pdata[i];
      const LwControl *control = drive->control;
      double value = sample_drive (self, drive, time, keys);

      for (LwPresetGroup group = 0; value > 0 && group < LW_N_PRESET_GROUPS; group++)
        if (group != control->group && control->overrides[group] != LW_OVERRIDE_NONE)
          losses[group] += control->overrides[group] == LW_OVERRIDE_BLOCK ? 1 : value;
    }
}

void
lw_character_match_pose_mesh (
  const LwCharacterMatch *self, guint mesh, double time, gsize *keys, float *weights)
{
  const LwMesh *posed = lw_character_get_mesh (self->character, mesh);
  const GArray *pulls = self->pulls->pdata[mesh];
  double losses[LW_N_PRESET_GROUPS] = { 0 };

  for (guint i = 0; i < posed->morphs->len; i++)
    weights[i] = lw_mesh_get_morph (posed, i)->rest_weight;

  /* As in any player, a curve replaces the rest weight rather than adding to it. */
  for (guint i = 0; i < pulls->len; i++)
    weights[g_array_index (pulls, Pull, i).morph] = 0;

  if (pulls->len > 0)
    measure_overrides (self, time, keys, losses);

  for (guint i = 0; i < pulls->len; i++)
    {
      const Pull *pull = &g_array_index (pulls, Pull, i);
      double loss = losses[pull->drive->control->group];
      double value = pull->drive->control->is_binary && loss > 0
                       ? 0
                       : sample_drive (self, pull->drive, time, keys) * (1 - MIN (loss, 1));

      weights[pull->morph] += value * pull->weight;
    }
}

void
lw_character_match_pose (const LwCharacterMatch *self, double time, float *const *weights)
{
  for (guint mesh = 0; mesh < self->character->meshes->len; mesh++)
    lw_character_match_pose_mesh (self, mesh, time, NULL, weights[mesh]);
}
