#include "formats/animation/lw-animation.h"

#include <math.h>

#include "bake/rig/lw-retarget.h"
#include "formats/capture/lw-survey.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* More than storing a weight in a byte explains. */
#define LEAST_DIFFERENCE 0.005

/* In frames. */
#define MAX_BAKED_GAP 1.75

/* In seconds. */
#define MAX_FRAME_ERROR 3e-4

LwAnimation *
lw_animation_new (LwInput *input)
{
  LwAnimation *self = g_new0 (LwAnimation, 1);

  self->input = input;
  self->curves = lw_channel_array_new ();
  self->shapes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  return self;
}

void
lw_animation_free (LwAnimation *self)
{
  g_ptr_array_unref (self->curves);
  g_hash_table_unref (self->shapes);
  g_hash_table_unref (self->names);
  g_free (self);
}

/* At the keys of @curve. */
static gboolean
is_followed_by (const LwChannel *curve, const LwChannel *other)
{
  g_autofree float *values = g_new (float, curve->n_keys);

  lw_channel_sample_many (other, curve->times, curve->n_keys, values);
  for (gsize i = 0; i < curve->n_keys; i++)
    if (fabsf (values[i] - curve->values[i]) > LEAST_DIFFERENCE)
      return FALSE;

  return TRUE;
}

static gboolean
claim_name (LwAnimation *self, const char *name)
{
  LwViseme viseme = lw_viseme_from_name (name);

  return g_hash_table_add (self->names,
                           g_strdup (viseme != LW_VISEME_UNKNOWN ? lw_viseme_get_name (viseme)
                                                                 : lw_channel_get_meaning (name)));
}

static void
append (LwAnimation *self, const char *owner, const LwChannel *curve)
{
  /* A table's cell could not hold a blank name. */
  const char *own = lw_span_trim (lw_span (curve->name)).length > 0 ? curve->name : "unnamed";
  g_autofree char *name = g_strdup (own);

  for (guint attempt = 0; !claim_name (self, name); attempt++)
    {
      g_free (name);
      name = attempt == 0 ? g_strdup_printf ("%s.%s", owner, own)
                          : g_strdup_printf ("%s%u.%s", owner, self->curves->len + attempt, own);
    }

  g_ptr_array_add (self->curves, lw_channel_new_renamed (curve, name));
}

void
lw_animation_add (LwAnimation *self, const char *owner, const LwChannel *curve)
{
  const char *shape = curve->unit != LW_ARKIT_NONE ? lw_arkit_get_name (curve->unit) : curve->name;
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (self->shapes, shape));
  gboolean is_idle = lw_channel_is_idle (curve);
  LwChannel *first = place > 0 ? self->curves->pdata[place - 1] : NULL;

  self->n_active += !is_idle;
  if (!lw_input_check_channels (self->input, 0, self->n_active) || (first != NULL && is_idle))
    return;

  if (first == NULL)
    {
      append (self, owner, curve);
      g_hash_table_insert (self->shapes, g_strdup (shape), GUINT_TO_POINTER (self->curves->len));
    }
  else if (lw_channel_is_idle (first))
    {
      self->curves->pdata[place - 1] = lw_channel_new_renamed (curve, first->name);
      lw_channel_unref (first);
    }
  else if (!is_followed_by (curve, first) || !is_followed_by (first, curve))
    {
      append (self, owner, curve);
    }
}

const LwChannel *
lw_animation_find_active (const LwAnimation *self, LwArkit unit)
{
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (self->shapes, lw_arkit_get_name (unit)));

  return place > 0 && !lw_channel_is_idle (self->curves->pdata[place - 1])
           ? self->curves->pdata[place - 1]
           : NULL;
}

const LwRig *
lw_animation_detect_rig (const LwAnimation *self)
{
  g_autoptr (GPtrArray) active = g_ptr_array_new ();

  for (guint i = 0; i < self->curves->len; i++)
    if (!lw_channel_is_idle (self->curves->pdata[i]))
      g_ptr_array_add (active, self->curves->pdata[i]);

  return lw_rig_detect (active, LW_MODEL_NATURAL);
}

gboolean
lw_animation_moves_shapes (const LwAnimation *self)
{
  for (guint i = 0; i < self->curves->len; i++)
    {
      const LwChannel *curve = self->curves->pdata[i];

      if (curve->kind == LW_CHANNEL_WEIGHT && lw_channel_moves (curve))
        return TRUE;
    }

  return FALSE;
}

gboolean
lw_animation_is_of_face (const LwAnimation *self)
{
  return lw_animation_moves_shapes (self) || (!self->moves_body && self->curves->len > 0);
}

static gboolean
is_on_frames (const LwChannel *curve, LwRate rate)
{
  return lw_times_get_frame_error (curve->times, curve->n_keys, 0, rate) < MAX_FRAME_ERROR;
}

/* A key on every frame of the clip was baked or captured, not chosen. Blender leaves out frame 0,
 * and a phone's frames are uneven. Keys that are closer than any frames are jumps. */
static gboolean
is_baked (const LwChannel *curve, LwRate rate, double duration)
{
  double widest = MAX (curve->times[0], duration - curve->times[curve->n_keys - 1]);

  for (gsize i = 1; i < curve->n_keys; i++)
    widest = MAX (widest, curve->times[i] - curve->times[i - 1]);

  return curve->keying == LW_KEYS_LINEAR && curve->n_keys > 2
         && widest < lw_rate_get_time (rate, MAX_BAKED_GAP)
         && lw_times_get_median_step (curve->times, curve->n_keys) >= 1.0 / LW_MAX_FPS;
}

/* The likeliest rate that has a frame for every key, or else that of a capture. */
static double
infer_fps (const GPtrArray *curves, double duration)
{
  static const double usual[] = { 30, 24, 25, 60, 50, 29.97, 23.976, 59.94 };
  const LwChannel *first = curves->pdata[0];
  double step = lw_times_get_median_step (first->times, first->n_keys);
  LwRate own = lw_rate_nearest_usual (1 / CLAMP (step, 1.0 / 120, 1.0 / 10));

  for (gsize i = 0; i < G_N_ELEMENTS (usual); i++)
    {
      guint n_fitting = 0;

      while (n_fitting < curves->len
             && is_on_frames (curves->pdata[n_fitting], lw_rate_from_fps (usual[i])))
        n_fitting++;
      if (n_fitting == curves->len)
        return usual[i];
    }

  return is_baked (first, own, duration) ? lw_rate_get_fps (own) : 60;
}

static LwChannel *
mark_if_baked (const LwChannel *curve, const LwDocument *document)
{
  return lw_channel_new (curve->name, curve->kind,
                         is_baked (curve, document->rate, document->duration) ? LW_KEYS_SAMPLED
                                                                              : curve->keying,
                         curve->time_bytes, curve->value_bytes);
}

gboolean
lw_animation_finish (const LwAnimation *self, LwReading *reading)
{
  LwDocument *document = reading->document;
  const LwRig *rig = lw_animation_detect_rig (self);
  g_auto (LwNameList) idle = { 0 };

  for (guint i = 0; i < self->curves->len; i++)
    {
      const LwChannel *curve = self->curves->pdata[i];

      document->duration = MAX (document->duration, curve->times[curve->n_keys - 1]);
    }
  if (!lw_rate_is_set (document->rate))
    document->rate = lw_reading_get_rate (reading, infer_fps (self->curves, document->duration));

  /* A model may have the shapes of several rigs, and the idle ones must not outvote the others. */
  for (guint i = 0; i < self->curves->len; i++)
    {
      const LwChannel *curve = self->curves->pdata[i];

      if (self->n_active == 0 || !lw_channel_is_idle (curve) || lw_rig_match_channel (rig, curve))
        lw_document_add_channel (document, mark_if_baked (curve, document));
      else if (curve->kind == LW_CHANNEL_WEIGHT)
        lw_name_list_add (&idle, curve->name);
    }

  if (!lw_input_check_channels (reading->input, 0, document->channels->len))
    return FALSE;

  if (idle.count > 0)
    lw_notes_add (reading->input->notes, _ ("left out, since they stay at 0: %s"),
                  lw_name_list_finish (&idle));
  if (self->moves_body)
    lw_notes_add (reading->input->notes, _ ("only the motion of the face and the head is read"));

  lw_reading_survey_channels (reading, NULL);
  return TRUE;
}

gboolean
lw_reading_fail_no_face (LwReading *reading, const char *cause)
{
  return lw_input_ok (reading->input)
         && lw_fail (&reading->input->error, LW_ERROR_UNSUPPORTED, "%s: %s", reading->input->name,
                     cause);
}
