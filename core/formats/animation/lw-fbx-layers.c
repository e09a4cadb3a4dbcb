#include "formats/animation/lw-fbx-layers.h"

#include "bake/curves/lw-mix.h"
#include "formats/capture/lw-frames.h"
#include "io/fbx/lw-fbx-euler.h"

/* Of a layer's "BlendMode". The third overrides by its weight, and lets the rest through. */
#define ADDITIVE 0
#define OVERRIDE 1

/* For a blend that is no straight line between the layers' keys. */
#define BLEND_FPS 60

/* What a property, a curve and a blended key cost in numbers; see lw_fbx_file_spend(). */
#define PROPERTY_COST 32
#define CURVE_COST 64
#define KEY_COST 10

typedef struct
{
  gboolean is_base;
  gboolean is_additive;
  gboolean blends_turns; /* as whole rotations, rather than angle by angle */
  LwFbxValues weight;    /* from 0 to 1 */
} Layer;

/* A layer's part in a property. */
typedef struct
{
  const Layer *layer;
  const LwFbxObject *curve_node;
} Driver;

/* Values */

double
lw_fbx_values_sample (const LwFbxValues *self, guint index, double time)
{
  return self->curves[index] != NULL ? lw_channel_sample (self->curves[index], time)
                                     : self->still[index];
}

/* Takes @times. Either may be %NULL. */
static GBytes *
add_times (GBytes *times, GBytes *more)
{
  g_autoptr (GBytes) old = times;

  if (more == NULL)
    return g_steal_pointer (&old);

  return old != NULL ? lw_mix_merge_times (old, more) : g_bytes_ref (more);
}

static GBytes *
add_key_times (GBytes *times, const LwFbxValues *values)
{
  for (gsize i = 0; i < G_N_ELEMENTS (values->curves); i++)
    times = add_times (times, values->curves[i] != NULL ? values->curves[i]->time_bytes : NULL);

  return times;
}

GBytes *
lw_fbx_values_dup_times (const LwFbxValues *self)
{
  return add_key_times (NULL, self);
}

void
lw_fbx_values_clear (LwFbxValues *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->curves); i++)
    g_clear_pointer (&self->curves[i], lw_channel_unref);
}

/* Layers and their properties */

static Layer *
layer_new (const LwFbxTimeline *timeline, const LwFbxObject *object, gboolean is_base)
{
  double mode = lw_fbx_get_number (object, "BlendMode", ADDITIVE);
  const LwFbxObject *node = lw_fbx_get_input (object, "AnimationCurveNode", "Weight");
  const LwFbxObject *curve = node != NULL && lw_fbx_file_visit (timeline->file, node)
                               ? lw_fbx_first (node->children, "AnimationCurve", NULL)
                               : NULL;
  Layer *self = g_new (Layer, 1);

  *self = (Layer){ is_base, mode == ADDITIVE,
                   lw_fbx_get_number (object, "RotationAccumulationMode", 0) == 0,
                   .weight.still = { 1 } };
  if (is_base || mode == OVERRIDE)
    return self;

  self->weight.still[0] = lw_fbx_get_number (object, "Weight", 100) / 100;
  if (curve != NULL)
    self->weight.curves[0] = lw_fbx_curve_read (timeline, curve, "weight", 0.01, FALSE);

  return self;
}

static void
layer_free (gpointer data)
{
  lw_fbx_values_clear (&((Layer *) data)->weight);
  g_free (data);
}

static void
property_free (gpointer data)
{
  LwFbxProperty *self = data;

  g_free (self->name);
  g_array_unref (self->drivers);
  g_free (self);
}

static LwFbxProperty *
ensure_property (LwFbxLayers *self, GHashTable *known, const LwFbxLink *link)
{
  g_autofree char *name = lw_input_dup_text (self->timeline->file->input, link->property);
  g_autofree char *key = g_strdup_printf ("%p %s", (const void *) link->object, name);
  LwFbxProperty *property = g_hash_table_lookup (known, key);

  if (property != NULL)
    return property;

  property = g_new (LwFbxProperty, 1);
  *property = (LwFbxProperty){ link->object, g_steal_pointer (&name), FALSE,
                               g_array_new (FALSE, FALSE, sizeof (Driver)) };
  g_ptr_array_add (self->properties, property);
  g_hash_table_insert (known, g_steal_pointer (&key), property);
  return property;
}

/* A curve node joins curves to the properties that they drive. */
static void
add_driver (LwFbxLayers *self, GHashTable *known, Driver driver)
{
  const GArray *links = driver.curve_node->parents;
  gboolean has_curve = lw_fbx_first (driver.curve_node->children, "AnimationCurve", NULL) != NULL;

  for (guint i = 0; i < links->len; i++)
    {
      const LwFbxLink *link = &g_array_index (links, LwFbxLink, i);
      LwFbxProperty *property;
      const GArray *drivers;

      if (link->property.length == 0
          || !lw_fbx_file_spend (self->timeline->file, PROPERTY_COST + link->property.length))
        continue;

      property = ensure_property (self, known, link);
      drivers = property->drivers;
      if (drivers->len > 0
          && g_array_index (drivers, Driver, drivers->len - 1).layer == driver.layer)
        continue;

      g_array_append_val (property->drivers, driver);
      property->has_curve |= has_curve;
    }
}

static void
add_layer (LwFbxLayers *self, GHashTable *known, const LwFbxObject *object)
{
  Layer *layer = layer_new (self->timeline, object, self->layers->len == 0);
  const LwFbxObject *node;

  g_ptr_array_add (self->layers, layer);
  for (guint i = 0; (node = lw_fbx_next (object->children, &i, "AnimationCurveNode", NULL)) != NULL
                    && lw_fbx_file_visit (self->timeline->file, node);)
    add_driver (self, known, (Driver){ layer, node });
}

static gboolean
is_set (const LwFbxObject *layer, const char *flag)
{
  return lw_fbx_get_number (layer, flag, 0) != 0;
}

LwFbxLayers *
lw_fbx_layers_new (const LwFbxTimeline *timeline, const LwFbxObject *take)
{
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  LwFbxLayers *self = g_new (LwFbxLayers, 1);
  gboolean has_solo = FALSE;
  const LwFbxObject *layer;

  *self = (LwFbxLayers){ timeline, g_ptr_array_new_with_free_func (property_free),
                         g_ptr_array_new_with_free_func (layer_free) };

  for (guint i = 0; (layer = lw_fbx_next (take->children, &i, "AnimationLayer", NULL)) != NULL
                    && lw_fbx_file_visit (timeline->file, layer);)
    has_solo |= is_set (layer, "Solo");

  for (guint i = 0; lw_input_ok (timeline->file->input)
                    && (layer = lw_fbx_next (take->children, &i, "AnimationLayer", NULL)) != NULL;)
    if (self->layers->len == 0 || (!is_set (layer, "Mute") && has_solo == is_set (layer, "Solo")))
      add_layer (self, known, layer);

  return self;
}

void
lw_fbx_layers_free (LwFbxLayers *self)
{
  g_ptr_array_unref (self->properties);
  g_ptr_array_unref (self->layers);
  g_free (self);
}

/* Blending */

/* One layer over the values below it. */
typedef struct
{
  const Layer *layer;
  const LwFbxValues *own;
  guint n_values;
  guint order; /* of three angles */
} Blend;

static gboolean
blends_turns (const Blend *self)
{
  return self->n_values == 3 && self->layer->blends_turns;
}

/* @result holds the values of the key before, to which angles keep near. */
static void
blend_at (const Blend *self, const LwFbxValues *below, double time, double *result)
{
  double weight = CLAMP (lw_fbx_values_sample (&self->layer->weight, 0, time), 0, 1);
  double lower[3], upper[3];
  LwRotation from, to;

  for (guint i = 0; i < 3; i++)
    {
      lower[i] = lw_fbx_values_sample (below, i, time);
      upper[i] = lw_fbx_values_sample (self->own, i, time);
      if (!blends_turns (self))
        result[i] = lower[i] + weight * (upper[i] - (self->layer->is_additive ? 0 : lower[i]));
    }
  if (!blends_turns (self))
    return;

  from = lw_fbx_euler_to_rotation (lower, self->order);
  to = lw_fbx_euler_to_rotation (upper, self->order);
  lw_fbx_euler_from_rotation (self->layer->is_additive
                                ? lw_rotation_multiply (from, lw_rotation_scale (to, weight))
                                : lw_rotation_slerp (from, to, weight),
                              self->order, result);
}

static GBytes *
dup_blend_times (const Blend *self, const LwFbxValues *below)
{
  GBytes *times = add_key_times (add_key_times (lw_fbx_values_dup_times (below), self->own),
                                 &self->layer->weight);
  g_autoptr (GBytes) frames = NULL;

  if (times != NULL && (blends_turns (self) || self->layer->weight.curves[0] != NULL))
    {
      gsize size;
      const double *keys = g_bytes_get_data (times, &size);

      frames = lw_mix_get_frame_times (LW_GRID (LW_RATE (BLEND_FPS)),
                                       (LwRange){ keys[0], keys[size / sizeof *keys - 1] });
    }

  return add_times (times, frames);
}

static void
blend (const Blend *self, LwFbxFile *file, const LwFbxObject *node, LwFbxValues *values)
{
  g_autoptr (GBytes) time_bytes = dup_blend_times (self, values);
  gsize n_times = time_bytes != NULL ? g_bytes_get_size (time_bytes) / sizeof (double) : 0;
  LwKeyBuffer keys[3] = { 0 };
  LwFbxValues result = { 0 };

  if (!lw_fbx_file_spend (file, (guint64) n_times * KEY_COST))
    return;

  blend_at (self, values, 0, result.still);
  for (gsize key = 0; key < n_times; key++)
    {
      double time = ((const double *) g_bytes_get_data (time_bytes, NULL))[key];

      blend_at (self, values, time, result.still);
      for (guint i = 0; i < self->n_values; i++)
        {
          if (!lw_value_is_sane (result.still[i]))
            result.still[i] = lw_fbx_file_fail (file, node, "Properties70");
          lw_key_buffer_add (&keys[i], time, (float) result.still[i]);
        }
    }

  for (guint i = 0; i < self->n_values && n_times > 0; i++)
    result.curves[i] = lw_key_buffer_finish (&keys[i], "blend", LW_CHANNEL_NUMBER, LW_KEYS_LINEAR);

  lw_fbx_values_clear (values);
  *values = result;
}

/* A lone number's curve may have any name in its node. */
static LwFbxValues
read_driver (const LwFbxLayers *self,
             const LwFbxProperty *property,
             const Driver *driver,
             const LwFbxValues *below,
             guint n_values,
             double factor)
{
  const LwFbxObject *node = driver->curve_node;
  gboolean may_step = n_values == 1 && property->drivers->len == 1 && driver->layer->is_base;
  gboolean is_offset = driver->layer->is_additive && !driver->layer->is_base;
  LwFbxValues values = { 0 };

  for (guint i = 0; i < n_values && lw_fbx_file_visit (self->timeline->file, node); i++)
    {
      g_autofree char *part = n_values == 1 ? g_strconcat ("d|", property->name, NULL)
                                            : g_strdup_printf ("d|%c", "XYZ"[i]);
      const LwFbxObject *curve = n_values == 1
                                   ? lw_fbx_first (node->children, "AnimationCurve", NULL)
                                   : lw_fbx_get_input (node, "AnimationCurve", part);

      values.still[i] =
        factor * lw_fbx_get_number (node, part, is_offset ? 0 : below->still[i] / factor);
      if (curve != NULL && lw_fbx_file_spend (self->timeline->file, CURVE_COST))
        values.curves[i] = lw_fbx_curve_read (self->timeline, curve, "value", factor, may_step);
    }

  return values;
}

static void
read_values (const LwFbxLayers *self,
             const LwFbxProperty *property,
             Blend kind,
             double factor,
             LwFbxValues *values)
{
  for (guint i = 0; i < property->drivers->len; i++)
    {
      const Driver *driver = &g_array_index (property->drivers, Driver, i);
      LwFbxValues own = read_driver (self, property, driver, values, kind.n_values, factor);

      if (driver->layer->is_base)
        {
          *values = own;
          continue;
        }

      blend (&(Blend){ driver->layer, &own, kind.n_values, kind.order }, self->timeline->file,
             driver->curve_node, values);
      lw_fbx_values_clear (&own);
    }
}

LwChannel *
lw_fbx_layers_read_number (const LwFbxLayers *self,
                           const LwFbxProperty *property,
                           const char *name,
                           double rest,
                           double factor)
{
  g_auto (LwFbxValues) values = { .still = { rest * factor } };
  const LwChannel *curve;

  read_values (self, property, (Blend){ .n_values = 1 }, factor, &values);
  curve = values.curves[0];

  return curve != NULL ? lw_channel_new (name, lw_channel_kind_from_name (name), curve->keying,
                                         curve->time_bytes, curve->value_bytes)
                       : NULL;
}

void
lw_fbx_layers_read_angles (const LwFbxLayers *self,
                           const LwFbxProperty *property,
                           guint order,
                           LwFbxValues *degrees)
{
  read_values (self, property, (Blend){ .n_values = 3, .order = order }, 1, degrees);
}
