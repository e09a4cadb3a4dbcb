#include "bake/rig/lw-retarget.h"

#include "bake/curves/lw-mix.h"
#include "model/lw-shape-name.h"

static const LwTarget *
match_by_name (const LwRig *rig, const LwChannel *channel)
{
  return lw_rig_find_target (rig, channel->unit != LW_ARKIT_NONE ? lw_arkit_get_name (channel->unit)
                                                                 : channel->name);
}

/* A curve that was made for some character has that one's spelling, such as “vrc.v_aa”. */
static const LwTarget *
match_by_meaning (const LwRig *rig, const LwChannel *channel)
{
  g_auto (LwShapeName) name = { 0 };

  if (!(lw_rig_is (rig, "meta") || lw_rig_is (rig, "readyplayerme"))
      || channel->unit != LW_ARKIT_NONE)
    return NULL;

  lw_shape_name_init (&name, channel->name);
  for (guint i = 0; name.visemes != 0 && !name.is_part && i < rig->targets->len; i++)
    if (lw_rig_get_target (rig, i)->weights[g_bit_nth_lsf (name.visemes, -1)] == 1)
      return lw_rig_get_target (rig, i);

  return NULL;
}

const LwTarget *
lw_rig_match_channel (const LwRig *rig, const LwChannel *channel)
{
  const LwTarget *target;

  if (rig == NULL || channel->kind != LW_CHANNEL_WEIGHT)
    return NULL;

  target = match_by_name (rig, channel);
  return target != NULL ? target : match_by_meaning (rig, channel);
}

/* A capture has every unit of ARKit's mouth, and an expression only those that it moves. */
static gboolean
has_whole_mouth (const GPtrArray *channels)
{
  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    if (lw_arkit_is_speech (unit) && unit != LW_ARKIT_TONGUE_OUT
        && lw_channel_array_find (channels, lw_arkit_get_name (unit)) < 0)
      return FALSE;

  return TRUE;
}

static guint
score_rig (const LwRig *rig, const GPtrArray *channels, gboolean may_be_capture)
{
  guint score = 0;
  guint n_own = 0;

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      const LwTarget *target = lw_rig_match_channel (rig, channel);

      if (target == NULL)
        continue;

      /* Every rig may come with ARKit's eyes and brows, so those count for little. */
      if (channel->unit != LW_ARKIT_NONE && !lw_arkit_is_speech (channel->unit))
        score += score == 0;
      else if (match_by_name (rig, channel) == NULL)
        score += 3;
      else
        score += 4 + g_str_equal (target->name, channel->name);
      n_own += channel->unit == LW_ARKIT_NONE;
    }

  /* Beside shapes of the rig's own, a few of ARKit's are an expression, and must not outvote them.
   */
  return n_own >= 2 && !may_be_capture ? score + 5 * LW_ARKIT_N_WEIGHTS : score;
}

const LwRig *
lw_rig_detect (const GPtrArray *channels, LwModel model)
{
  /* A few names, such as E and O, belong to several rigs. The commoner rig wins a tie. */
  static const char *const ids[] = { "arkit",         "meta",         "readyplayerme", "microsoft",
                                     "vrm",           "vrm0",         "cc4",           "rhubarb",
                                     "preston_blair", "fleming_dobbs" };
  gboolean may_be_capture = has_whole_mouth (channels);
  const LwRig *best = NULL;
  guint most = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      const LwRig *rig = lw_rig_get_preset (ids[i], model);
      guint score = score_rig (rig, channels, may_be_capture);

      if (score > most)
        {
          best = rig;
          most = score;
        }
    }

  return best;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(const LwChannel *const *) a)->name, (*(const LwChannel *const *) b)->name);
}

GPtrArray *
lw_retarget (const LwVisemeCurves *visemes, const LwRig *rig, LwGrid grid)
{
  GPtrArray *channels = lw_channel_array_new ();

  for (guint i = 0; i < rig->targets->len; i++)
    {
      const LwTarget *target = lw_rig_get_target (rig, i);
      g_autoptr (LwChannel) sum = NULL;
      LwTerm terms[LW_N_VISEMES];
      guint n_terms = 0;

      for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
        if (target->weights[viseme] != 0 && visemes->of[viseme] != NULL)
          terms[n_terms++] = (LwTerm){ visemes->of[viseme], target->weights[viseme] };

      if (n_terms == 0)
        continue;

      if (n_terms == 1 && terms[0].factor == 1)
        sum = lw_channel_new_renamed (terms[0].channel, target->name);
      else
        sum = lw_mix_sum (target->name, terms, n_terms, grid);
      g_ptr_array_add (channels, lw_mix_clamp (sum));
    }

  if (!lw_rig_is (rig, "meta"))
    g_ptr_array_sort (channels, compare_names);

  return channels;
}

void
lw_key_unused_mouth_shapes (GPtrArray *channels, const LwRig *rig, double duration)
{
  g_autoptr (GHashTable) keyed = g_hash_table_new (NULL, NULL);
  LwKeying keying = LW_KEYS_STEPPED;

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      const LwTarget *target = lw_rig_match_channel (rig, channel);

      g_hash_table_add (keyed, (gpointer) target);
      if (target != NULL && channel->keying != LW_KEYS_STEPPED)
        keying = LW_KEYS_LINEAR;
    }

  for (guint i = 0; i < rig->targets->len; i++)
    {
      const LwTarget *target = lw_rig_get_target (rig, i);

      if (lw_target_speaks (target) && !g_hash_table_contains (keyed, target))
        g_ptr_array_add (channels, lw_mix_constant (target->name, keying, 0, duration));
    }
}
