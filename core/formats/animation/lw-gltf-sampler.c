#include "formats/animation/lw-gltf-sampler.h"

#include <float.h>
#include <math.h>

#include "formats/capture/lw-frames.h"
#include "io/gltf/lw-gltf-accessor.h"
#include "model/lw-i18n.h"

#define SPLINE_RATE LW_RATE (60)

/* The frames of every usual whole rate are among these. */
#define TICKS_PER_SECOND 1200

typedef enum
{
  LINEAR,
  STEP,
  CUBIC_SPLINE,
} Interpolation;

static const char *const interpolation_names[] = { "LINEAR", "STEP", "CUBICSPLINE", NULL };

/* The rows of a cubic spline's key. */
enum
{
  IN_TANGENT,
  VALUE,
  OUT_TANGENT,
  N_SPLINE_ROWS,
};

/* Single precision leaves a time just off its frame, which would add a frame to the clip. */
static double
restore_time (double time)
{
  double tick = round (time * TICKS_PER_SECOND) / TICKS_PER_SECOND + 0.0;

  return fabs (tick - time) <= LW_SAME_TIME + time * FLT_EPSILON / 2 ? tick : time;
}

/* Two keys at one time are a jump, so the second comes just after. */
static double *
read_times (LwGltfFile *file, const LwJson *accessor, gsize n_keys)
{
  g_autofree float *stored = lw_gltf_accessor_read_floats (file, accessor, 1, NULL, n_keys);
  g_autofree double *times = NULL;

  if (stored == NULL)
    return NULL;

  times = g_new (double, n_keys);
  for (gsize i = 0; i < n_keys; i++)
    {
      times[i] = restore_time (stored[i]);
      if (times[i] < 0)
        lw_json_fail (accessor, _ ("a key is at %g s, before the clip begins"), times[i]);
      else if (i > 0 && stored[i] < stored[i - 1])
        lw_json_fail (accessor, _ ("time runs backwards, from %g s to %g s"), stored[i - 1],
                      stored[i]);
      else if (i > 0)
        times[i] = MAX (times[i], times[i - 1] + 2 * LW_SAME_TIME);

      if (!lw_input_check_time (file->input, 0, times[i]) || !lw_input_ok (file->input))
        return NULL;
    }

  return g_steal_pointer (&times);
}

static float *
read_values (LwGltfFile *file, const LwJson *accessor, guint element_width, guint64 n_numbers)
{
  gsize count = lw_gltf_read_size (accessor, "count");
  g_autofree float *values = NULL;

  if ((guint64) count * element_width != n_numbers)
    lw_json_fail (accessor, _ ("%zu elements are needed, but it has %zu"),
                  (gsize) (n_numbers / element_width), count);

  values = lw_gltf_accessor_read_floats (file, accessor, element_width, NULL, count);
  for (gsize i = 0; values != NULL && i < n_numbers; i++)
    if (!lw_value_is_sane (values[i]))
      {
        lw_json_fail (accessor, _ ("the value %g is too large"), values[i]);
        return NULL;
      }

  return g_steal_pointer (&values);
}

/* The cubic Hermite spline from the key at @from to the next, which is @seconds later. */
static void
append_spline_row (LwGltfSampler *self, const float *from, double seconds, double share)
{
  gsize width = self->width;
  const float *to = from + N_SPLINE_ROWS * width;
  double rest = 1 - share;

  for (gsize i = 0; i < width; i++)
    {
      double start = from[VALUE * width + i];
      double slopes = rest * from[OUT_TANGENT * width + i] - share * to[IN_TANGENT * width + i];
      float value = start + (to[VALUE * width + i] - start) * share * share * (3 - 2 * share)
                    + seconds * share * rest * slopes;

      g_array_append_val (self->values, value);
    }
}

static void
append_spline (LwGltfSampler *self, const double *times, const float *values, gsize n_keys)
{
  for (gsize key = 0; key < n_keys; key++)
    {
      const float *rows = values + key * N_SPLINE_ROWS * self->width;
      double seconds = key + 1 < n_keys ? times[key + 1] - times[key] : 0;
      gint64 end = lw_rate_get_frame (SPLINE_RATE, times[key] + seconds, LW_ROUND_UP);

      g_array_append_val (self->times, times[key]);
      g_array_append_vals (self->values, rows + (gsize) VALUE * self->width, self->width);

      for (gint64 frame = lw_rate_get_frame (SPLINE_RATE, times[key], LW_ROUND_DOWN) + 1;
           frame < end; frame++)
        {
          double time = lw_rate_get_time (SPLINE_RATE, frame);

          g_array_append_val (self->times, time);
          append_spline_row (self, rows, seconds, (time - times[key]) / seconds);
        }
    }
}

gboolean
lw_gltf_sampler_read (
  LwGltfSampler *self, LwGltfFile *file, const LwJson *json, guint width, guint element_width)
{
  Interpolation interpolation = lw_gltf_read_choice (json, "interpolation", interpolation_names);
  LwJson input = lw_gltf_file_require (file, LW_GLTF_ACCESSORS, json, "input");
  LwJson output = lw_gltf_file_require (file, LW_GLTF_ACCESSORS, json, "output");
  gsize n_keys = lw_gltf_read_size (&input, "count");
  guint64 n_rows = (guint64) n_keys * (interpolation == CUBIC_SPLINE ? N_SPLINE_ROWS : 1);
  g_autofree double *times = NULL;
  g_autofree float *values = NULL;
  gint64 n_frames;

  if (n_keys == 0)
    return lw_json_fail (&input, _ ("there are no keys"));
  if ((times = read_times (file, &input, n_keys)) == NULL
      || (values = read_values (file, &output, element_width, n_rows * width)) == NULL)
    return FALSE;

  *self =
    (LwGltfSampler){ g_array_new (FALSE, FALSE, sizeof (double)),
                     g_array_new (FALSE, FALSE, sizeof (float)), width, interpolation == STEP };
  n_frames = lw_rate_get_frame (SPLINE_RATE, times[n_keys - 1] - times[0], LW_ROUND_UP);

  if (interpolation != CUBIC_SPLINE)
    {
      g_array_append_vals (self->times, times, n_keys);
      g_array_append_vals (self->values, values, n_keys * width);
    }
  else if (lw_gltf_file_spend (file, n_frames * (width + 2)))
    {
      append_spline (self, times, values, n_keys);
    }

  return lw_input_ok (file->input);
}

void
lw_gltf_sampler_clear (LwGltfSampler *self)
{
  g_clear_pointer (&self->times, g_array_unref);
  g_clear_pointer (&self->values, g_array_unref);
}
