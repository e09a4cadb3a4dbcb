#include "bake/capture/lw-clean-up.h"

#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

/* A weight that rests near 1 has no room left to stretch into. */
#define LEAST_ROOM 0.05

/* As Live Link Face calibrates: a weight's rest level becomes 0 and full stays full. */
static LwChannel *
remove_rest (const LwChannel *channel, double rest)
{
  float *values;

  if (lw_channel_is_angle (channel))
    return lw_mix_scale (channel, 1, -rest);
  if (channel->kind != LW_CHANNEL_WEIGHT)
    return lw_channel_ref (channel);

  values = g_new (float, channel->n_keys);
  for (gsize i = 0; i < channel->n_keys; i++)
    values[i] = MAX (0, (channel->values[i] - rest) / MAX (1 - rest, LEAST_ROOM));

  return lw_channel_new_with_values (channel, values);
}

static gboolean
find_frame_time (const LwDocument *document, double frame, double *time, GError **error)
{
  const LwChannel *first = document->channels->pdata[0];
  gboolean has_rows = first->keying == LW_KEYS_SAMPLED;
  gint64 last = lw_rate_get_frame (document->rate, document->duration, LW_ROUND_NEAREST);

  if (frame > last)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("neutral-frame takes a frame from 0 to %d in this clip"), (int) last);

  /* The frame is the ruler's, and a capture's own row there is better than a blend of two. */
  *time = lw_rate_get_time (document->rate, frame);
  if (has_rows)
    *time = first->times[lw_times_search (first->times, first->n_keys,
                                          lw_rate_get_time (document->rate, frame + 0.5))];

  return TRUE;
}

gboolean
lw_clean_up_swaps_shifts (const LwDocument *document, const LwSettings *recipe)
{
  return lw_settings_is_set (recipe, "swap-sides") ? lw_settings_get_boolean (recipe, "swap-sides")
                                                   : document->has_reversed_shifts;
}

gboolean
lw_clean_up_init (LwCleanUp *self,
                  const LwDocument *document,
                  const LwSettings *recipe,
                  LwNotes *notes,
                  GError **error)
{
  *self = (LwCleanUp){
    .neutral = document->neutral,
    .gains = { [LW_N_REGIONS] = 1 },
    .muted = lw_channel_filter_parse (lw_settings_get (recipe, "mute")),
    .mirrors = lw_settings_get_boolean (recipe, "mirror"),
    .swaps_shifts = lw_clean_up_swaps_shifts (document, recipe),
    .are_sides_automatic = !lw_settings_is_set (recipe, "swap-sides"),
    .is_clamped_later = lw_settings_get_boolean (recipe, "clamp"),
  };

  for (LwRegion region = 0; region < LW_N_REGIONS; region++)
    {
      g_autofree char *option = g_strconcat ("scale-", lw_region_get_id (region), NULL);

      self->gains[region] = lw_settings_get_number (recipe, option);
    }

  if (!lw_settings_is_set (recipe, "neutral-frame") || document->channels->len == 0)
    return TRUE;

  if (document->neutral != NULL)
    lw_notes_add_for (notes, "neutral-frame",
                      _ ("the neutral frame is used in place of the neutral file"));
  self->neutral = document->channels;
  return find_frame_time (document, lw_settings_get_number (recipe, "neutral-frame"),
                          &self->neutral_time, error);
}

void
lw_clean_up_clear (LwCleanUp *self)
{
  lw_channel_filter_clear (&self->muted);
}

static void
remove_neutral (const LwCleanUp *self, GPtrArray *channels, gboolean is_from_same_take)
{
  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      int index =
        is_from_same_take ? (int) i : lw_channel_array_find (self->neutral, channel->name);

      if (index >= 0)
        lw_channel_array_replace (
          channels, i,
          remove_rest (channel,
                       lw_channel_sample (self->neutral->pdata[index], self->neutral_time)));
    }
}

LwChannel *
lw_clean_up_add_rest (const LwCleanUp *self, const char *name, const LwChannel *channel)
{
  int index = self->neutral != NULL ? lw_channel_array_find (self->neutral, name) : -1;
  double rest =
    index >= 0 ? lw_channel_sample (self->neutral->pdata[index], self->neutral_time) : 0;

  if (channel->kind == LW_CHANNEL_WEIGHT)
    return lw_mix_scale (channel, MAX (1 - rest, LEAST_ROOM), rest);

  return lw_mix_scale (channel, 1, lw_channel_is_angle (channel) ? rest : 0);
}

static gboolean
is_muted (const LwCleanUp *self, const char *name)
{
  return self->muted.items != NULL && lw_channel_filter_has (&self->muted, name);
}

static void
scale_and_mute (const LwCleanUp *self, GPtrArray *channels, LwNotes *notes)
{
  g_autoptr (GPtrArray) names = NULL;

  /* The parts of a quaternion cannot be scaled one by one. */
  if (lw_channel_array_find (channels, lw_pose_part_names[LW_POSE_HEAD_ROTATION]) >= 0
      && (self->gains[LW_REGION_HEAD] != 1
          || is_muted (self, lw_arkit_get_name (LW_ARKIT_HEAD_YAW))))
    {
      lw_head_to_angles (channels);
      lw_notes_add (
        notes,
        _ ("to change the head’s motion, its pose became three angles, without its position"));
    }

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      double gain = is_muted (self, channel->name)
                      ? 0
                      : self->gains[lw_region_from_channel_name (channel->name)];

      if (gain > 1 && channel->kind == LW_CHANNEL_WEIGHT && !self->is_clamped_later
          && gain * lw_channel_get_extent (channel).max > 1)
        lw_notes_add_for (notes, "clamp", _ ("the gains take some weights past 1"));
      lw_channel_array_replace (channels, i, lw_mix_scale (channel, gain, 0));
    }

  names = lw_channel_array_list_names (channels);
  lw_channel_filter_note_unused (&self->muted, names, "mute", notes);
}

static const char *
get_opposite_name (const LwChannel *channel)
{
  if (channel->unit != LW_ARKIT_NONE)
    return lw_arkit_get_name (lw_arkit_get_opposite (channel->unit));
  if (g_str_equal (channel->name, "blink_L"))
    return "blink_R";

  return g_str_equal (channel->name, "blink_R") ? "blink_L" : channel->name;
}

static gboolean
changes_sign_in_mirror (const LwChannel *channel)
{
  g_autofree char *name = g_ascii_strdown (channel->name, -1);

  if (channel->kind == LW_CHANNEL_POSE)
    return g_str_has_suffix (name, "position.x") || g_str_has_suffix (name, "rotation.y")
           || g_str_has_suffix (name, "rotation.z");

  return lw_channel_is_angle (channel) && strstr (name, "pitch") == NULL;
}

/* Each channel keeps its name and place, and takes its partner's keys. */
static void
exchange_sides (GPtrArray *channels, gboolean mirrors, gboolean swaps_shifts)
{
  g_autoptr (GPtrArray) before = lw_channel_array_new ();

  for (guint i = 0; i < channels->len; i++)
    g_ptr_array_add (before, lw_channel_ref (channels->pdata[i]));

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = before->pdata[i];
      gboolean is_exchanged =
        mirrors != (swaps_shifts && lw_arkit_is_sideways_shift (channel->unit));
      const char *opposite = is_exchanged ? get_opposite_name (channel) : channel->name;
      int partner = opposite == channel->name ? (int) i : lw_channel_array_find (before, opposite);
      g_autoptr (LwChannel) moved = NULL;

      if (partner >= 0)
        moved = lw_channel_new_renamed (before->pdata[partner], channel->name);
      else
        moved = lw_channel_new_renamed (channel, opposite);
      lw_channel_array_replace (
        channels, i, lw_mix_scale (moved, mirrors && changes_sign_in_mirror (channel) ? -1 : 1, 0));
    }
}

GPtrArray *
lw_clean_up_slice (const GPtrArray *curves, const LwRange *range)
{
  GPtrArray *channels = lw_channel_array_new ();

  for (guint i = 0; i < curves->len; i++)
    {
      const LwChannel *channel = curves->pdata[i];

      /* A head's pose may be measured from its first frame, so it is never cut. */
      g_ptr_array_add (channels, range != NULL && channel->kind != LW_CHANNEL_POSE
                                   ? lw_channel_new_slice (channel, *range)
                                   : lw_channel_ref (channel));
    }

  return channels;
}

void
lw_clean_up_apply (const LwCleanUp *self,
                   const GPtrArray *curves,
                   GPtrArray *channels,
                   LwNotes *notes)
{
  if (self->neutral != NULL)
    remove_neutral (self, channels, self->neutral == curves);
  scale_and_mute (self, channels, notes);
  if (self->mirrors || self->swaps_shifts)
    exchange_sides (channels, self->mirrors, self->swaps_shifts);
}

static gboolean
moves_sideways (const GPtrArray *channels)
{
  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];

      if (lw_arkit_is_sideways_shift (channel->unit) && !lw_channel_is_idle (channel))
        return TRUE;
    }

  return FALSE;
}

void
lw_clean_up_finish_shifts (const LwCleanUp *self,
                           GPtrArray *channels,
                           gboolean wants_reversed,
                           LwNotes *notes)
{
  if (!self->are_sides_automatic)
    return;

  if (wants_reversed)
    exchange_sides (channels, FALSE, TRUE);
  if (wants_reversed != self->swaps_shifts && moves_sideways (channels))
    lw_notes_add_for (
      notes, "swap-sides",
      _ (
        "the jaw’s and mouth’s left and right are exchanged, since Live Link Face has them reversed"));
}
