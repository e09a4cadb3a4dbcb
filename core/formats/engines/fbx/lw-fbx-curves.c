#include "formats/engines/fbx/lw-fbx-curves.h"

#include <math.h>

#include "bake/curves/lw-reduce.h"
#include "formats/engines/lw-key-table.h"
#include "io/fbx/lw-fbx-file.h"

#define KEY_CONSTANT 0x2
#define KEY_LINEAR 0x404

/* A third on either side, as two 16-bit parts of 10,000 that are stored in a float's bits. */
#define USUAL_TANGENT_WEIGHTS 0x0d050d05

gint64
lw_fbx_get_ticks (double seconds, LwRate rate)
{
  double frame = lw_grid_round (LW_GRID (rate), seconds, LW_ROUND_NEAREST);
  gboolean is_on_frame =
    lw_time_round (frame, LW_TIMES_FLOAT) == lw_time_round (seconds, LW_TIMES_FLOAT);

  return llround ((is_on_frame ? frame : seconds) * LW_FBX_TICKS_PER_SECOND);
}

LwFbxAnimation
lw_fbx_put_animation (LwFbxWriter *writer, const char *name, LwRate rate, gint64 length)
{
  gint64 stack = lw_fbx_begin_object (writer, LW_FBX_STACK, name, "");
  gint64 layer;

  lw_fbx_begin (writer, "Properties70", "");
  lw_fbx_put (writer, "P", "SSSSL", "LocalStart", "KTime", "Time", "", (gint64) 0);
  lw_fbx_put (writer, "P", "SSSSL", "LocalStop", "KTime", "Time", "", length);
  lw_fbx_put (writer, "P", "SSSSL", "ReferenceStart", "KTime", "Time", "", (gint64) 0);
  lw_fbx_put (writer, "P", "SSSSL", "ReferenceStop", "KTime", "Time", "", length);
  lw_fbx_end (writer);
  lw_fbx_end (writer);

  layer = lw_fbx_begin_object (writer, LW_FBX_LAYER, "BaseLayer", "");
  lw_fbx_end (writer);
  lw_fbx_connect (writer, layer, stack, NULL);

  return (LwFbxAnimation){ writer, rate, layer };
}

/* Blender joins all keys by lines, so each step is a pair of them as well. */
static LwChannel *
pair_steps (const LwChannel *channel)
{
  g_auto (LwKeyTable) table = { 0 };

  if (channel->keying != LW_KEYS_STEPPED)
    return lw_channel_ref (channel);

  lw_key_table_init (&table, (LwChannel *const *) &channel, 1, channel->times[channel->n_keys - 1],
                     LW_STEPS_AS_PAIRS);
  return lw_channel_ref (table.columns->pdata[0]);
}

static gint64
put_curve (const LwFbxAnimation *self, const LwChannel *channel, double scale)
{
  g_autoptr (LwChannel) keys = pair_steps (channel);
  g_autofree gint64 *ticks = g_new (gint64, keys->n_keys);
  g_autofree float *values = g_new (float, keys->n_keys);
  gint32 flags = channel->keying == LW_KEYS_STEPPED ? KEY_CONSTANT : KEY_LINEAR;
  gint64 id = lw_fbx_begin_object (self->writer, LW_FBX_CURVE, "", "");

  for (gsize i = 0; i < keys->n_keys; i++)
    {
      ticks[i] = lw_fbx_get_ticks (keys->times[i], self->rate);
      if (i > 0 && ticks[i] <= ticks[i - 1])
        ticks[i] = ticks[i - 1] + 1;
      values[i] = CLAMP (scale * keys->values[i], -G_MAXFLOAT, G_MAXFLOAT);
    }

  lw_fbx_put (self->writer, "Default", "D", scale * keys->values[0]);
  lw_fbx_put (self->writer, "KeyVer", "I", 4008);
  lw_fbx_put_array (self->writer, "KeyTime", 'l', ticks, keys->n_keys);
  lw_fbx_put_array (self->writer, "KeyValueFloat", 'f', values, keys->n_keys);
  lw_fbx_put_array (self->writer, "KeyAttrFlags", 'i', &flags, 1);
  lw_fbx_put_array (self->writer, "KeyAttrDataFloat", 'f',
                    (guint32[]){ 0, 0, USUAL_TANGENT_WEIGHTS, 0 }, 4);
  lw_fbx_put_array (self->writer, "KeyAttrRefCount", 'i', &(gint32){ (gint32) keys->n_keys }, 1);
  lw_fbx_end (self->writer);

  return id;
}

/* Puts a node with a curve for each of @channels, under those @inputs. */
static gint64
put_curve_node (const LwFbxAnimation *self,
                const char *name,
                const char *const *inputs,
                const LwChannel *const *channels,
                double scale)
{
  gint64 id = lw_fbx_begin_object (self->writer, LW_FBX_CURVE_NODE, name, "");

  lw_fbx_begin (self->writer, "Properties70", "");
  for (guint i = 0; inputs[i] != NULL; i++)
    lw_fbx_put (self->writer, "P", "SSSSD", inputs[i], "Number", "", "A",
                scale * channels[i]->values[0]);
  lw_fbx_end (self->writer);
  lw_fbx_end (self->writer);

  lw_fbx_connect (self->writer, id, self->layer, NULL);
  for (guint i = 0; inputs[i] != NULL; i++)
    lw_fbx_connect (self->writer, put_curve (self, channels[i], scale), id, inputs[i]);

  return id;
}

void
lw_fbx_animate_number (const LwFbxAnimation *self,
                       gint64 object,
                       const char *property,
                       const LwChannel *channel,
                       double scale)
{
  g_autofree char *input = g_strconcat ("d|", property, NULL);
  gint64 node = put_curve_node (self, property, (const char *[]){ input, NULL }, &channel, scale);

  lw_fbx_connect (self->writer, node, object, property);
}

void
lw_fbx_animate_rotation (const LwFbxAnimation *self, gint64 model, const GPtrArray *angles)
{
  static const char *const inputs[] = { "d|X", "d|Y", "d|Z", NULL };
  gint64 node = put_curve_node (self, "R", inputs, (const LwChannel *const *) angles->pdata, 1);

  lw_fbx_connect (self->writer, node, model, "Lcl Rotation");
}
