#include "formats/animation/lw-fbx-curve.h"

#include <math.h>

#include "formats/animation/lw-animation.h"
#include "formats/capture/lw-frames.h"

/* Of a key's flags, which say how the curve goes on to the next. */
#define CONSTANT 0x2
#define CUBIC 0x8
#define HOLDS_NEXT 0x100 /* if it is constant */
#define OWN_SLOPES 0x400 /* if it is cubic; otherwise they are automatic */
#define CLAMPED 0x4000
#define OUT_WEIGHTED 0x1000000
#define IN_WEIGHTED 0x2000000

/* A key's data: its slope out, the next key's slope in, and both weights in the bits of a float. */
#define DATA_SIZE 4
#define FULL_WEIGHT 9999.0

#define SPLINE_KEYS_PER_SECOND 60

/* What a key costs in numbers; see lw_fbx_file_spend(). */
#define KEY_COST 8

typedef struct
{
  double time;
  double value;
  guint32 flags;
  double data[DATA_SIZE];
} Key;

typedef struct
{
  GArray *times;  /* rising doubles */
  GArray *values; /* floats */
} Line;

/* Keys share their flags and data in runs. Those past the last run are linear. */
static void
read_attributes (LwFbxFile *file, const LwFbxRecord *curve, Key *keys, gsize n_keys)
{
  gsize n_flags, n_numbers, n_runs, key = 0;
  g_autofree gint64 *flags = lw_fbx_file_read_integers (file, curve, "KeyAttrFlags", &n_flags);
  g_autofree double *data = lw_fbx_file_read_numbers (file, curve, "KeyAttrDataFloat", &n_numbers);
  g_autofree gint64 *runs = lw_fbx_file_read_integers (file, curve, "KeyAttrRefCount", &n_runs);

  for (gsize run = 0; run < MIN (n_runs, n_flags); run++)
    for (gint64 i = 0; i < runs[run] && key < n_keys; i++, key++)
      {
        keys[key].flags = (guint32) flags[run];
        for (gsize j = 0; j < DATA_SIZE && run < n_numbers / DATA_SIZE; j++)
          keys[key].data[j] =
            lw_value_is_sane (data[run * DATA_SIZE + j]) ? data[run * DATA_SIZE + j] : 0;
      }
}

static Key *
read_keys (const LwFbxTimeline *timeline, const LwFbxObject *curve, gsize *count)
{
  LwFbxFile *file = timeline->file;
  gsize n_values;
  g_autofree gint64 *ticks = lw_fbx_file_read_integers (file, curve->record, "KeyTime", count);
  g_autofree double *values =
    lw_fbx_file_read_numbers (file, curve->record, "KeyValueFloat", &n_values);
  g_autofree Key *keys = NULL;

  if (n_values != *count)
    lw_fbx_file_fail (file, curve, "KeyValueFloat");
  if (!lw_fbx_file_spend (file, (guint64) *count * KEY_COST))
    return NULL;

  keys = g_new0 (Key, *count);
  for (gsize i = 0; i < *count && lw_input_ok (file->input); i++)
    {
      keys[i].time = ((double) ticks[i] - (double) timeline->start) / LW_FBX_TICKS_PER_SECOND;
      keys[i].value = values[i];

      /* Two keys at one time are a jump, so the second comes just after. */
      if (i > 0)
        keys[i].time = MAX (keys[i].time, keys[i - 1].time + 2 * LW_SAME_TIME);
      if (i > 0 && ticks[i] < ticks[i - 1])
        lw_fbx_file_fail (file, curve, "KeyTime");
      if (!lw_value_is_sane (values[i]))
        lw_fbx_file_fail (file, curve, "KeyValueFloat");
      lw_input_check_time (file->input, 0, fabs (keys[i].time));
    }

  read_attributes (file, curve->record, keys, *count);
  return lw_input_ok (file->input) ? g_steal_pointer (&keys) : NULL;
}

static void
append (Line *line, double time, double value)
{
  float narrow = (float) value;

  if (line->times->len > 0
      && time < g_array_index (line->times, double, line->times->len - 1) + LW_SAME_TIME)
    return;

  g_array_append_val (line->times, time);
  g_array_append_val (line->values, narrow);
}

static double
get_slope (const Key *from, const Key *to)
{
  return (to->value - from->value) / (to->time - from->time);
}

/* Files do not keep automatic slopes. They are Catmull-Rom's, and a clamped one never overshoots.
 */
static double
get_automatic_slope (const Key *keys, gsize count, gsize index)
{
  const Key *key = &keys[index];
  const Key *before = index > 0 ? key - 1 : key;
  const Key *after = index + 1 < count ? key + 1 : key;
  double slope = get_slope (before, after);
  double in, out;

  if (!(key->flags & CLAMPED))
    return slope;

  in = before != key ? get_slope (before, key) : 0;
  out = after != key ? get_slope (key, after) : 0;
  return in * out > 0 ? copysign (fmin (fabs (slope), 3 * fmin (fabs (in), fabs (out))), slope) : 0;
}

static gboolean
is_automatic (const Key *key)
{
  return (key->flags & (CUBIC | OWN_SLOPES)) == CUBIC;
}

/* The share of the time to the next key that a handle reaches over. */
static double
get_weight (const Key *key, guint32 flag)
{
  float packed = (float) key->data[2];
  guint32 bits;

  memcpy (&bits, &packed, sizeof bits);
  return key->flags & flag
           ? fmin ((guint16) (flag == IN_WEIGHTED ? bits >> 16 : bits) / FULL_WEIGHT, 1)
           : 1.0 / 3;
}

static double
get_bezier (const double points[4], double share)
{
  double rest = 1 - share;

  return rest * rest * (rest * points[0] + 3 * share * points[1])
         + share * share * (3 * rest * points[2] + share * points[3]);
}

static void
append_spline (LwFbxFile *file, Line *line, const Key *keys, gsize count, gsize index)
{
  const Key *from = &keys[index], *to = from + 1;
  double seconds = to->time - from->time;
  double out = is_automatic (from) ? get_automatic_slope (keys, count, index) : from->data[0];
  double in = is_automatic (to) ? get_automatic_slope (keys, count, index + 1) : from->data[1];
  double reach_out = seconds * get_weight (from, OUT_WEIGHTED);
  double reach_in = seconds * get_weight (from, IN_WEIGHTED);
  const double times[] = { from->time, from->time + reach_out, to->time - reach_in, to->time };
  const double values[] = { from->value, from->value + out * reach_out, to->value - in * reach_in,
                            to->value };
  guint n_parts = (guint) ceil ((seconds - LW_SAME_TIME) * SPLINE_KEYS_PER_SECOND);

  if ((from->value == to->value && out == 0 && in == 0)
      || !lw_fbx_file_spend (file, (guint64) n_parts * KEY_COST))
    return;

  for (guint i = 1; i < n_parts; i++)
    append (line, get_bezier (times, (double) i / n_parts),
            get_bezier (values, (double) i / n_parts));
}

/* What lies between a key and the next. Keys a frame apart were baked, whatever their flags say. */
static void
append_between (
  const LwFbxTimeline *timeline, Line *line, const Key *keys, gsize count, gsize index)
{
  const Key *from = &keys[index], *to = from + 1;
  double seconds = to->time - from->time;
  double step = MIN (LW_STEP_SECONDS, seconds / 2);
  double frame = lw_rate_is_set (timeline->rate) ? lw_rate_get_time (timeline->rate, 1) : 0;

  if (from->flags & CONSTANT && from->value != to->value)
    {
      if (from->flags & HOLDS_NEXT)
        append (line, from->time + step, to->value);
      else
        append (line, to->time - step, from->value);
    }
  else if (from->flags & CUBIC && seconds > frame + LW_STEP_SECONDS)
    {
      append_spline (timeline->file, line, keys, count, index);
    }
}

static gboolean
only_steps (const Key *keys, gsize count)
{
  for (gsize i = 0; i + 1 < count; i++)
    if ((keys[i].flags & (CONSTANT | HOLDS_NEXT)) != CONSTANT)
      return FALSE;

  return count > 1;
}

/* Leaves a key at 0 in place of those before. */
static void
cut_at_start (Line *line, gboolean is_stepped)
{
  double *times = &g_array_index (line->times, double, 0);
  float *values = &g_array_index (line->values, float, 0);
  guint last = 0;

  if (times[0] >= 0)
    return;

  while (last + 1 < line->times->len && times[last + 1] < LW_SAME_TIME)
    last++;
  if (last + 1 < line->times->len && !is_stepped)
    values[last] +=
      (float) ((values[last + 1] - values[last]) * times[last] / (times[last] - times[last + 1]));

  times[last] = 0;
  g_array_remove_range (line->times, 0, last);
  g_array_remove_range (line->values, 0, last);
}

LwChannel *
lw_fbx_curve_read (const LwFbxTimeline *timeline,
                   const LwFbxObject *curve,
                   const char *name,
                   double factor,
                   gboolean may_step)
{
  gsize count = 0;
  g_autofree Key *keys =
    lw_fbx_file_visit (timeline->file, curve) ? read_keys (timeline, curve, &count) : NULL;
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (float));
  g_autoptr (GBytes) time_bytes = NULL;
  g_autoptr (GBytes) value_bytes = NULL;
  Line line = { times, values };
  gboolean is_stepped;

  if (keys == NULL)
    return NULL;

  is_stepped = may_step && only_steps (keys, count);
  for (gsize i = 0; i < count; i++)
    {
      append (&line, keys[i].time, keys[i].value);
      if (i + 1 < count && !is_stepped)
        append_between (timeline, &line, keys, count, i);
    }

  cut_at_start (&line, is_stepped);
  for (float *value = &g_array_index (values, float, 0);
       value < &g_array_index (values, float, values->len); value++)
    {
      *value = (float) (*value * factor);
      if (!lw_value_is_sane (*value))
        lw_fbx_file_fail (timeline->file, curve, "KeyAttrDataFloat");
    }
  if (!lw_input_ok (timeline->file->input))
    return NULL;

  time_bytes = g_bytes_new (times->data, times->len * sizeof (double));
  value_bytes = g_bytes_new (values->data, values->len * sizeof (float));
  return lw_channel_new (name, lw_channel_kind_from_name (name),
                         is_stepped ? LW_KEYS_STEPPED : LW_KEYS_LINEAR, time_bytes, value_bytes);
}
