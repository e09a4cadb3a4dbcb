/* The stage that adds the correction layer, in whichever rig the track has. */

#include <math.h>

#include "bake/curves/lw-head.h"
#include "bake/curves/lw-lip-gap.h"
#include "bake/curves/lw-mix.h"
#include "bake/lw-bake-private.h"
#include "model/lw-correction.h"
#include "model/lw-i18n.h"

/* Lips that are nearer than this, in units of jawOpen, have little left to close. */
#define LEAST_GAP 0.02

/* A stepped mouth shuts where the gap loses this share. */
#define STEPPED_CLOSING 0.6

/* How each of ARKit's shapes reaches a mouth of visemes: by the gap between the lips, or else as
 * the viseme that shows it most. */
static const struct
{
  LwArkit unit;
  LwViseme viseme;
} steering[] = {
  { LW_ARKIT_JAW_OPEN },
  { LW_ARKIT_MOUTH_CLOSE },
  { LW_ARKIT_MOUTH_LOWER_DOWN_LEFT },
  { LW_ARKIT_MOUTH_LOWER_DOWN_RIGHT },
  { LW_ARKIT_MOUTH_UPPER_UP_LEFT },
  { LW_ARKIT_MOUTH_UPPER_UP_RIGHT },
  { LW_ARKIT_MOUTH_FUNNEL, LW_VISEME_O },
  { LW_ARKIT_MOUTH_PUCKER, LW_VISEME_U },
};

/* What gestures call these on a rig of mouths alone. */
static const char *const gesture_names[LW_ARKIT_N_WEIGHTS] = {
  [LW_ARKIT_EYE_BLINK_LEFT] = "blink_L",
  [LW_ARKIT_EYE_BLINK_RIGHT] = "blink_R",
  [LW_ARKIT_BROW_INNER_UP] = "browUp",
};

typedef struct
{
  const LwBake *bake;
  GPtrArray *channels;
} Layer;

static const LwChannel *
find (const GPtrArray *channels, const char *name)
{
  int index = lw_channel_array_find (channels, name);

  return index >= 0 ? channels->pdata[index] : NULL;
}

/* Adds the frames on which @keys are not 0, and one more on each side, to @frames. */
static void
add_frames (const Layer *self, GBytes **frames, const LwChannel *keys)
{
  LwGrid grid = self->bake->plan->grid;
  LwRange range = self->bake->range;
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GBytes) old = *frames;
  g_autoptr (GBytes) more = NULL;
  gint64 frame = lw_grid_get_frame (grid, range.start, LW_ROUND_UP);
  gint64 last = lw_grid_get_frame (grid, range.end, LW_ROUND_DOWN);

  for (gsize i = 0; i < keys->n_keys; i++)
    {
      gsize next = MIN (i + 1, keys->n_keys - 1);
      gint64 first = lw_grid_get_frame (grid, keys->times[i], LW_ROUND_DOWN) - 1;
      gint64 end = lw_grid_get_frame (grid, keys->times[next], LW_ROUND_UP) + 1;

      if (keys->values[i] != 0 || keys->values[next] != 0)
        for (frame = MAX (frame, first); frame <= MIN (end, last); frame++)
          g_array_append_vals (times, &(double){ lw_grid_get_time (grid, frame) }, 1);
    }

  more = g_bytes_new (times->data, times->len * sizeof (double));
  *frames = old != NULL ? lw_mix_merge_times (old, more) : g_steal_pointer (&more);
}

/* The curve @name, made if need be, with a key on each of @frames. A sampled one keeps its own. */
static LwChannel *
dup_with_keys (const Layer *self, const char *name, LwKeying keying, GBytes *frames)
{
  const LwChannel *old = find (self->channels, name);
  g_autoptr (LwChannel) base = old != NULL
                                 ? lw_channel_ref (old)
                                 : lw_mix_constant (name, keying, 0, self->bake->plan->span.end);
  g_autoptr (GBytes) times = NULL;
  g_autoptr (LwChannel) sampled = NULL;

  if (base->keying == LW_KEYS_SAMPLED)
    return g_steal_pointer (&base);

  times = lw_mix_merge_times (base->time_bytes, frames);
  sampled = lw_mix_resample (base, times);
  return lw_channel_new (base->name, base->kind, base->keying, times, sampled->value_bytes);
}

/* Gives @base the @values, which it takes. A capture that is already out of range is left so. */
static void
put (const Layer *self, const LwChannel *base, float *values)
{
  int index = lw_channel_array_find (self->channels, base->name);
  g_autoptr (LwChannel) channel = NULL;

  for (gsize i = 0; i < base->n_keys && base->kind == LW_CHANNEL_WEIGHT; i++)
    values[i] = CLAMP (values[i], MIN (base->values[i], 0), MAX (base->values[i], 1));

  channel = lw_channel_new_with_values (base, values);
  if (index >= 0)
    lw_channel_array_replace (self->channels, index, g_steal_pointer (&channel));
  else if (!lw_channel_is_idle (channel))
    g_ptr_array_add (self->channels, g_steal_pointer (&channel));
}

/* Adds @factor × @keys, but no more than @most, to the curve @name. */
static void
add (const Layer *self, const char *name, const LwChannel *keys, double factor, double most)
{
  g_autoptr (GBytes) frames = NULL;
  g_autoptr (LwChannel) base = NULL;
  float *values;

  add_frames (self, &frames, keys);
  base = dup_with_keys (self, name, LW_KEYS_LINEAR, frames);
  values = g_new (float, base->n_keys);
  lw_correction_sample_many (keys, base->times, base->n_keys, values);
  for (gsize i = 0; i < base->n_keys; i++)
    values[i] = base->values[i] + MIN (factor * values[i], most);

  put (self, base, values);
}

static void
add_angle (const Layer *self, const LwChannel *keys)
{
  GPtrArray *channels = self->channels;
  const LwChannel *base = find (channels, keys->name);
  g_autoptr (GPtrArray) angles = lw_channel_array_new ();

  g_ptr_array_add (angles, lw_channel_ref (keys));
  if (base == NULL || base->kind != keys->kind)
    {
      if (lw_channel_array_has_kind (channels, LW_CHANNEL_POSE))
        lw_notes_add (
          self->bake->notes,
          _ ("to change the head’s motion, its pose became three angles, without its position"));
      lw_head_to_angles (channels);
      lw_head_to_angles (angles);
    }

  for (guint i = 0; i < angles->len; i++)
    add (self, ((const LwChannel *) angles->pdata[i])->name, angles->pdata[i], 1, INFINITY);
}

/* A mouth of visemes */

static gboolean
is_stepped (const Layer *self, const LwRig *rig)
{
  for (guint i = 0; i < rig->targets->len; i++)
    {
      const LwTarget *target = lw_rig_get_target (rig, i);
      const LwChannel *curve = find (self->channels, target->name);

      if (lw_target_speaks (target) && curve != NULL && lw_channel_moves (curve))
        return curve->keying == LW_KEYS_STEPPED;
    }

  return FALSE;
}

/* Blends the mouth of @rig towards @viseme by @amounts, which it takes, on @frames. Where they are
 * negative, it takes that much of the viseme away. A stepped mouth changes wholly or not at all. */
static void
steer (const Layer *self, const LwRig *rig, LwViseme viseme, GBytes *frames, float *amounts)
{
  gsize n_frames = g_bytes_get_size (frames) / sizeof (double);
  g_autoptr (GBytes) amount_bytes = g_bytes_new_take (amounts, n_frames * sizeof (float));
  g_autoptr (LwChannel) amount = NULL;
  gboolean steps = is_stepped (self, rig);

  if (n_frames == 0)
    return;

  amount = lw_channel_new ("amount", LW_CHANNEL_NUMBER, LW_KEYS_LINEAR, frames, amount_bytes);
  for (guint i = 0; i < rig->targets->len && !lw_channel_is_idle (amount); i++)
    {
      const LwTarget *target = lw_rig_get_target (rig, i);
      double aim = target->weights[viseme];
      g_autoptr (LwChannel) base = NULL;
      float *values;

      if (!lw_target_speaks (target))
        continue;

      base = dup_with_keys (self, target->name, steps ? LW_KEYS_STEPPED : LW_KEYS_LINEAR, frames);
      values = g_new (float, base->n_keys);
      lw_channel_sample_many (amount, base->times, base->n_keys, values);
      for (gsize j = 0; j < base->n_keys; j++)
        {
          double share = CLAMP (steps ? roundf (values[j]) : values[j], -1, 1);

          values[j] = base->values[j] + share * (share > 0 ? aim - base->values[j] : aim);
        }
      put (self, base, values);
    }
}

static void
steer_by_keys (
  const Layer *self, const LwRig *rig, LwViseme viseme, const LwChannel *keys, double factor)
{
  g_autoptr (GBytes) frames = NULL;
  gsize n_frames;
  float *amounts;

  add_frames (self, &frames, keys);
  n_frames = g_bytes_get_size (frames) / sizeof (double);
  amounts = g_new (float, n_frames);
  lw_correction_sample_many (keys, g_bytes_get_data (frames, NULL), n_frames, amounts);
  for (gsize i = 0; i < n_frames; i++)
    amounts[i] *= factor;

  steer (self, rig, viseme, frames, amounts);
}

/* The gap between the lips of @mouth at @time, with the nullable @corrections. */
static double
get_gap (const LwChannel *const *mouth, const LwChannel *const *corrections, double time)
{
  double gap = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (steering); i++)
    {
      double value = (mouth[i] != NULL ? lw_channel_sample (mouth[i], time) : 0)
                     + (corrections != NULL ? lw_correction_sample (corrections[i], time) : 0);

      gap += lw_lip_gap_get_share (steering[i].unit) * CLAMP (value, 0, 1);
    }

  return MAX (gap, 0);
}

/* The visemes lose the share of the gap that @arkit_mouth loses, and end in PP. */
static void
steer_by_arkit (const Layer *self, const LwRig *rig, const GPtrArray *arkit_mouth)
{
  const LwChannel *mouth[G_N_ELEMENTS (steering)], *keys[G_N_ELEMENTS (steering)];
  double widest = lw_viseme_get_pose (LW_VISEME_AA).values[LW_ARKIT_JAW_OPEN];
  g_autoptr (GBytes) frames = g_bytes_new (NULL, 0);
  gboolean steps = is_stepped (self, rig);
  float *opening, *resting, *sealing;
  const double *times;
  gsize n_frames;

  for (gsize i = 0; i < G_N_ELEMENTS (steering); i++)
    {
      LwArkit unit = steering[i].unit;

      mouth[i] = find (arkit_mouth, lw_arkit_get_name (unit));
      keys[i] = find (self->bake->plan->corrections, lw_arkit_get_name (unit));
      if (keys[i] != NULL && lw_lip_gap_has_unit (unit))
        add_frames (self, &frames, keys[i]);
      else if (keys[i] != NULL)
        steer_by_keys (self, rig, steering[i].viseme, keys[i],
                       1 / lw_viseme_get_pose (steering[i].viseme).values[unit]);
    }

  times = g_bytes_get_data (frames, NULL);
  n_frames = g_bytes_get_size (frames) / sizeof (double);
  opening = g_new (float, n_frames);
  resting = g_new (float, n_frames);
  sealing = g_new (float, n_frames);
  for (gsize i = 0; i < n_frames; i++)
    {
      double before = get_gap (mouth, NULL, times[i]);
      double change = get_gap (mouth, keys, times[i]) - before;
      double closing = MAX (-change, 0) / MAX (before, LEAST_GAP);

      opening[i] = MAX (change, 0) / MAX (widest - before, LEAST_GAP);
      resting[i] = steps ? 0 : closing;
      sealing[i] = (float) (steps ? closing > STEPPED_CLOSING : pow (closing, 3));
    }

  steer (self, rig, LW_VISEME_AA, frames, opening);
  steer (self, rig, LW_VISEME_SIL, frames, resting);
  steer (self, rig, LW_VISEME_PP, frames, sealing);
}

/* Whether the mouth of the nullable @rig has no jaw that a correction could be added to. */
static gboolean
has_visemes (const LwRig *rig)
{
  for (guint i = 0; rig != NULL && i < rig->targets->len; i++)
    if (lw_arkit_from_name (lw_rig_get_target (rig, i)->name) == LW_ARKIT_JAW_OPEN
        && lw_target_speaks (lw_rig_get_target (rig, i)))
      return FALSE;

  return rig != NULL;
}

static gboolean
steers_own_rig (const LwPlan *plan)
{
  return has_visemes (plan->rig) && plan->mouth != LW_MOUTH_LINKED
         && (plan->mouth != LW_MOUTH_KEPT || plan->source_rig != NULL);
}

static gboolean
is_steering (LwArkit unit)
{
  for (gsize i = 0; i < G_N_ELEMENTS (steering); i++)
    if (steering[i].unit == unit)
      return TRUE;

  return FALSE;
}

gboolean
_lw_bake_corrects_visemes (const LwPlan *plan)
{
  for (guint i = 0; i < plan->corrections->len; i++)
    if (is_steering (((const LwChannel *) plan->corrections->pdata[i])->unit))
      return steers_own_rig (plan) || has_visemes (plan->extra_rig);

  return FALSE;
}

/* The whole layer */

/* Returns whether the rig has a shape for @keys, which are of one of ARKit's weights. */
static gboolean
add_unit (const Layer *self, const LwChannel *keys)
{
  const LwPlan *plan = self->bake->plan;
  const LwRig *rig = plan->face_rig;
  const char *gesture = gesture_names[keys->unit];
  gboolean is_steered = is_steering (keys->unit) && steers_own_rig (plan);
  gboolean is_linked = FALSE;

  /* The visemes have opened already, but what an expression added may still be taken away. */
  double most =
    is_steered && (plan->extra_rig == NULL || has_visemes (plan->extra_rig)) ? 0 : INFINITY;

  if (!lw_rig_has_links (rig) || lw_rig_is (rig, "arkit") || lw_rig_is (rig, "readyplayerme"))
    {
      gboolean is_gesture = gesture != NULL && find (self->channels, gesture) != NULL
                            && find (self->channels, keys->name) == NULL;

      add (self, is_gesture ? gesture : keys->name, keys, 1, most);
      return TRUE;
    }

  for (guint i = 0; i < rig->links->len; i++)
    {
      const LwLink *link = &g_array_index (rig->links, LwLink, i);

      if (link->unit == keys->unit)
        {
          add (self, link->target, keys, link->weight, most);
          is_linked = TRUE;
        }
    }

  if (!is_linked
      && (find (self->channels, keys->name) != NULL
          || lw_rig_find_target (rig, keys->name) != NULL))
    {
      add (self, keys->name, keys, 1, most);
      is_linked = TRUE;
    }

  return is_linked || is_steered;
}

static gboolean
add_as_unit (const Layer *self, const LwChannel *keys, LwArkit unit)
{
  g_autoptr (LwChannel) renamed = lw_channel_new (
    lw_arkit_get_name (unit), keys->kind, keys->keying, keys->time_bytes, keys->value_bytes);

  return add_unit (self, renamed);
}

/* Returns whether @keys, if they were made on a lane of the nullable rig @from, reach any shape. */
static gboolean
add_from_rig (const Layer *self, const LwChannel *keys, const LwRig *from)
{
  const LwTarget *target = from != NULL ? lw_rig_find_target (from, keys->name) : NULL;
  LwViseme strongest = LW_VISEME_SIL;
  gboolean is_added = FALSE;

  if (target != NULL && lw_target_speaks (target) && self->bake->plan->rig != NULL)
    {
      for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
        if (target->weights[viseme] > target->weights[strongest])
          strongest = viseme;

      steer_by_keys (self, self->bake->plan->rig, strongest, keys, 1);
      return TRUE;
    }

  for (guint i = 0; from != NULL && i < from->links->len; i++)
    if (g_str_equal (g_array_index (from->links, LwLink, i).target, keys->name))
      is_added |= add_as_unit (self, keys, g_array_index (from->links, LwLink, i).unit);

  return is_added;
}

/* Keys of a shape that the track's rig lacks were made while the lanes had another. */
static gboolean
add_foreign (const Layer *self, const LwChannel *keys)
{
  const LwPlan *plan = self->bake->plan;
  const char *rigs[] = { lw_settings_get (plan->document->recipe, "retarget"),
                         plan->source_rig != NULL ? plan->source_rig->id : NULL,
                         "meta",
                         "vrm",
                         "vrm0",
                         "readyplayerme",
                         "cc4" };

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    if (g_strcmp0 (gesture_names[unit], keys->name) == 0)
      return add_as_unit (self, keys, unit);

  for (gsize i = 0; i < G_N_ELEMENTS (rigs); i++)
    if (rigs[i] != NULL
        && add_from_rig (self, keys, lw_rig_get_preset (rigs[i], plan->shapes.model)))
      return TRUE;

  return FALSE;
}

/* Returns whether @keys reach any shape. */
static gboolean
add_correction (const Layer *self, const LwChannel *keys)
{
  const LwRig *rig = self->bake->plan->rig;

  if (lw_channel_is_angle (keys))
    add_angle (self, keys);
  else if (keys->unit != LW_ARKIT_NONE && keys->unit < LW_ARKIT_N_WEIGHTS)
    return add_unit (self, keys);
  else if (find (self->channels, keys->name) != NULL
           || (rig != NULL && lw_rig_find_target (rig, keys->name) != NULL))
    add (self, keys->name, keys, 1, INFINITY);
  else
    return add_foreign (self, keys);

  return TRUE;
}

void
_lw_bake_corrections (const LwBake *self, GPtrArray *channels, const GPtrArray *arkit_mouth)
{
  const LwPlan *plan = self->plan;
  const Layer layer = { self, channels };
  g_auto (LwNameList) lost = { 0 };

  if (arkit_mouth != NULL && steers_own_rig (plan))
    steer_by_arkit (&layer, plan->rig, arkit_mouth);
  if (arkit_mouth != NULL && has_visemes (plan->extra_rig) && plan->extra_rig != plan->rig)
    steer_by_arkit (&layer, plan->extra_rig, arkit_mouth);

  for (guint i = 0; i < plan->corrections->len; i++)
    if (!add_correction (&layer, plan->corrections->pdata[i]))
      lw_name_list_add (&lost, ((const LwChannel *) plan->corrections->pdata[i])->name);

  if (lost.count > 0)
    lw_notes_add (self->notes, _ ("the rig has no shapes for these corrections: %s"),
                  lw_name_list_finish (&lost));
}
