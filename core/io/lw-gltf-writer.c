#include "io/lw-gltf-writer.h"

#include "io/lw-binary.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define COMPONENT_FLOAT 5126
#define TARGET_ARRAY_BUFFER 34962
#define GLB_HEADER_BYTES 12
#define CHUNK_HEADER_BYTES 8

/* Rows of a table that are sampled together. */
#define BLOCK_ROWS 256

/* Each has a buffer view of its own, of the same index. */
typedef struct
{
  guint n_components;
  guint64 n_floats;
  gboolean is_geometry;
  float *floats;      /* or else: */
  GPtrArray *columns; /* of LwChannel */
  GBytes *times;
} Accessor;

/* A sampler and its channel. The accessor of the values follows that of the times. */
typedef struct
{
  guint node;
  LwGltfProperty property;
  LwKeying keying;
  guint input;
} Motion;

struct _LwGltfWriter
{
  LwJsonWriter json;
  char *animation_name;
  GArray *accessors;
  GArray *motions;
  guint64 n_bytes;
  gsize n_keys;
};

static void
clear_accessor (gpointer data)
{
  Accessor *accessor = data;

  g_free (accessor->floats);
  g_clear_pointer (&accessor->columns, g_ptr_array_unref);
  g_clear_pointer (&accessor->times, g_bytes_unref);
}

LwGltfWriter *
lw_gltf_writer_new (const char *animation_name)
{
  LwGltfWriter *self = g_new0 (LwGltfWriter, 1);

  self->json.out = g_string_new (NULL);
  self->animation_name = g_strdup (animation_name);
  self->accessors = g_array_new (FALSE, FALSE, sizeof (Accessor));
  self->motions = g_array_new (FALSE, FALSE, sizeof (Motion));
  g_array_set_clear_func (self->accessors, clear_accessor);

  lw_json_begin (&self->json, NULL, '{');
  lw_json_begin_inline (&self->json, "asset", '{');
  lw_json_put_string (&self->json, "version", "2.0");
  lw_json_put_string (&self->json, "generator", "Lipwright");
  lw_json_end (&self->json, '}');

  return self;
}

void
lw_gltf_writer_free (LwGltfWriter *self)
{
  g_string_free (self->json.out, TRUE);
  g_free (self->animation_name);
  g_array_unref (self->accessors);
  g_array_unref (self->motions);
  g_free (self);
}

LwJsonWriter *
lw_gltf_writer_get_json (LwGltfWriter *self)
{
  return &self->json;
}

static guint
add_accessor (LwGltfWriter *self, Accessor accessor)
{
  self->n_bytes += accessor.n_floats * sizeof (float);
  g_array_append_val (self->accessors, accessor);

  return self->accessors->len - 1;
}

guint
lw_gltf_writer_add_points (LwGltfWriter *self, const float *points, gsize n_points)
{
  return add_accessor (self,
                       (Accessor){ 3, 3 * n_points, .is_geometry = TRUE,
                                   .floats = g_memdup2 (points, n_points * sizeof (float[3])) });
}

void
lw_gltf_writer_animate (LwGltfWriter *self,
                        guint node,
                        LwGltfProperty property,
                        LwKeying keying,
                        GBytes *times,
                        const GPtrArray *columns)
{
  gboolean is_weights = property == LW_GLTF_WEIGHTS;
  guint width = property == LW_GLTF_TRANSLATION ? 3 : columns->len;
  gsize n_keys = g_bytes_get_size (times) / sizeof (double);
  const double *seconds = g_bytes_get_data (times, NULL);
  Accessor input = { 1, n_keys, .floats = g_new (float, n_keys) };
  Accessor output = { is_weights ? 1 : width, (guint64) n_keys * width,
                      .columns = lw_channel_array_new (), .times = g_bytes_ref (times) };
  Motion motion = { node, property, keying };

  for (gsize i = 0; i < n_keys; i++)
    input.floats[i] = seconds[i];
  for (guint i = 0; i < columns->len; i++)
    g_ptr_array_add (output.columns, lw_channel_ref (columns->pdata[i]));

  motion.input = add_accessor (self, input);
  add_accessor (self, output);
  g_array_append_val (self->motions, motion);
  self->n_keys += is_weights ? output.n_floats : n_keys;
}

void
lw_gltf_writer_animate_rotation (LwGltfWriter *self, guint node, const GPtrArray *parts)
{
  const LwChannel *x = parts->pdata[0];

  lw_gltf_writer_animate (self, node, LW_GLTF_ROTATION, x->keying, x->time_bytes, parts);
}

gsize
lw_gltf_writer_count_keys (const LwGltfWriter *self)
{
  return self->n_keys;
}

/* The members that describe the buffer. */

static void
put_animation (LwGltfWriter *self)
{
  static const char *const paths[] = { "translation", "rotation", "weights" };
  LwJsonWriter *json = &self->json;

  lw_json_begin (json, "animations", '[');
  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", self->animation_name);

  lw_json_begin (json, "samplers", '[');
  for (guint i = 0; i < self->motions->len; i++)
    {
      const Motion *motion = &g_array_index (self->motions, Motion, i);

      lw_json_begin_inline (json, NULL, '{');
      lw_json_put_integer (json, "input", motion->input);
      lw_json_put_integer (json, "output", motion->input + 1);
      lw_json_put_string (json, "interpolation",
                          motion->keying == LW_KEYS_STEPPED ? "STEP" : "LINEAR");
      lw_json_end (json, '}');
    }
  lw_json_end (json, ']');

  lw_json_begin (json, "channels", '[');
  for (guint i = 0; i < self->motions->len; i++)
    {
      const Motion *motion = &g_array_index (self->motions, Motion, i);

      lw_json_begin_inline (json, NULL, '{');
      lw_json_put_integer (json, "sampler", i);
      lw_json_begin (json, "target", '{');
      lw_json_put_integer (json, "node", motion->node);
      lw_json_put_string (json, "path", paths[motion->property]);
      lw_json_end (json, '}');
      lw_json_end (json, '}');
    }
  lw_json_end (json, ']');

  lw_json_end (json, '}');
  lw_json_end (json, ']');
}

/* @sign is -1 for the least of each component, and 1 for the greatest. */
static void
put_bound (LwJsonWriter *json, const char *name, const Accessor *accessor, float sign)
{
  lw_json_begin (json, name, '[');

  for (guint component = 0; component < accessor->n_components; component++)
    {
      float bound = accessor->floats[component];
      char text[G_ASCII_DTOSTR_BUF_SIZE];

      for (gsize i = component; i < accessor->n_floats; i += accessor->n_components)
        if (sign * accessor->floats[i] > sign * bound)
          bound = accessor->floats[i];

      /* A bound must equal the data exactly, so it keeps all its digits. */
      lw_json_put_raw (json, NULL, g_ascii_dtostr (text, sizeof text, bound));
    }

  lw_json_end (json, ']');
}

static void
put_accessors (LwGltfWriter *self)
{
  static const char *const types[] = { NULL, "SCALAR", "VEC2", "VEC3", "VEC4" };
  LwJsonWriter *json = &self->json;

  lw_json_begin (json, "accessors", '[');

  for (guint i = 0; i < self->accessors->len; i++)
    {
      const Accessor *accessor = &g_array_index (self->accessors, Accessor, i);

      lw_json_begin_inline (json, NULL, '{');
      lw_json_put_integer (json, "bufferView", i);
      lw_json_put_integer (json, "componentType", COMPONENT_FLOAT);
      lw_json_put_integer (json, "count", accessor->n_floats / accessor->n_components);
      lw_json_put_string (json, "type", types[accessor->n_components]);
      if (accessor->floats != NULL)
        {
          put_bound (json, "min", accessor, -1);
          put_bound (json, "max", accessor, 1);
        }
      lw_json_end (json, '}');
    }

  lw_json_end (json, ']');
}

static void
put_buffer_views (LwGltfWriter *self)
{
  LwJsonWriter *json = &self->json;
  guint64 offset = 0;

  lw_json_begin (json, "bufferViews", '[');

  for (guint i = 0; i < self->accessors->len; i++)
    {
      const Accessor *accessor = &g_array_index (self->accessors, Accessor, i);
      guint64 length = accessor->n_floats * sizeof (float);

      lw_json_begin_inline (json, NULL, '{');
      lw_json_put_integer (json, "buffer", 0);
      lw_json_put_integer (json, "byteOffset", offset);
      lw_json_put_integer (json, "byteLength", length);
      if (accessor->is_geometry)
        lw_json_put_integer (json, "target", TARGET_ARRAY_BUFFER);
      lw_json_end (json, '}');
      offset += length;
    }

  lw_json_end (json, ']');
}

/* The buffer itself, which passes through a block at a time. */

typedef struct
{
  LwOutput *output;
  LwGltfForm form;
  GString *block;
  int base64_state;
  int base64_saved;
} Stream;

/* Returns whether to go on. */
static gboolean
send_block (Stream *self)
{
  GString *out = lw_output_get_text (self->output);
  gsize start = out->len;

  if (self->form == LW_GLTF_BINARY)
    g_string_append_len (out, self->block->str, self->block->len);
  else
    {
      g_string_set_size (out, start + (self->block->len / 3 + 2) * 4);
      g_string_truncate (out, start
                                + g_base64_encode_step ((const guchar *) self->block->str,
                                                        self->block->len, FALSE, out->str + start,
                                                        &self->base64_state, &self->base64_saved));
    }

  g_string_truncate (self->block, 0);
  return lw_output_flush (self->output);
}

static gboolean
send_floats (Stream *self, const Accessor *accessor)
{
  for (gsize i = 0; i < accessor->n_floats; i++)
    lw_binary_append_float (self->block, accessor->floats[i]);

  return send_block (self);
}

static gboolean
send_table (Stream *self, const Accessor *accessor)
{
  const GPtrArray *columns = accessor->columns;
  const double *times = g_bytes_get_data (accessor->times, NULL);
  gsize n_times = g_bytes_get_size (accessor->times) / sizeof (double);
  gsize width = accessor->n_floats / n_times;
  g_autofree float *samples = g_new0 (float, width *BLOCK_ROWS);

  for (gsize first = 0; first < n_times; first += BLOCK_ROWS)
    {
      gsize n_rows = MIN (BLOCK_ROWS, n_times - first);

      for (gsize column = 0; column < columns->len; column++)
        lw_channel_sample_many (columns->pdata[column], times + first, n_rows,
                                samples + column * BLOCK_ROWS);

      for (gsize row = 0; row < n_rows; row++)
        for (gsize column = 0; column < width; column++)
          lw_binary_append_float (self->block, samples[column * BLOCK_ROWS + row]);

      if (!send_block (self))
        return FALSE;
    }

  return TRUE;
}

static void
write_buffer (const LwGltfWriter *self, LwGltfForm form, LwOutput *output)
{
  g_autoptr (GString) block = g_string_new (NULL);
  Stream stream = { output, form, block };
  char rest[5];

  for (guint i = 0; i < self->accessors->len; i++)
    {
      const Accessor *accessor = &g_array_index (self->accessors, Accessor, i);

      if (!(accessor->floats != NULL ? send_floats : send_table) (&stream, accessor))
        return;
    }

  if (form == LW_GLTF_TEXT)
    g_string_append_len (
      lw_output_get_text (output), rest,
      g_base64_encode_close (FALSE, rest, &stream.base64_state, &stream.base64_saved));
}

static void
close_json (LwJsonWriter *json)
{
  lw_json_end (json, '}');
  lw_json_end (json, ']');
  lw_json_end (json, '}');
}

static void
write_binary (LwGltfWriter *self, LwOutput *output)
{
  GString *out = lw_output_get_text (output);
  GString *text = self->json.out;

  close_json (&self->json);
  while (text->len % 4 != 0)
    g_string_append_c (text, ' ');

  g_string_append (out, "glTF");
  lw_binary_append_u32 (out, 2);
  lw_binary_append_u32 (out, GLB_HEADER_BYTES + 2 * CHUNK_HEADER_BYTES + text->len + self->n_bytes);

  lw_binary_append_u32 (out, text->len);
  g_string_append (out, "JSON");
  g_string_append (out, text->str);

  lw_binary_append_u32 (out, self->n_bytes);
  g_string_append_len (out, "BIN\0", 4);
  write_buffer (self, LW_GLTF_BINARY, output);
}

static void
write_text (LwGltfWriter *self, LwOutput *output)
{
  GString *out = lw_output_get_text (output);
  GString *text = self->json.out;

  /* The string stays open while the buffer streams into it. */
  lw_json_put_raw (&self->json, "uri", "\"data:application/octet-stream;base64,");
  g_string_append (out, text->str);
  write_buffer (self, LW_GLTF_TEXT, output);

  g_string_assign (text, "\"");
  close_json (&self->json);
  g_string_append (out, text->str);
}

gboolean
lw_gltf_writer_finish (LwGltfWriter *self, LwGltfForm form, LwOutput *output, GError **error)
{
  guint64 n_data_bytes = form == LW_GLTF_TEXT ? self->n_bytes / 3 * 4 : self->n_bytes;

  if (self->motions->len > 0)
    put_animation (self);
  put_accessors (self);
  put_buffer_views (self);

  lw_json_begin (&self->json, "buffers", '[');
  lw_json_begin_inline (&self->json, NULL, '{');
  lw_json_put_integer (&self->json, "byteLength", self->n_bytes);

  /* A GLB's lengths have 32 bits. The margin covers its headers and closing brackets. */
  if (self->json.out->len + n_data_bytes > G_MAXUINT32 - 1024)
    return lw_fail (
      error, LW_ERROR_LIMIT,
      _ ("the export would pass the limit of 4 GiB; lower its frame rate, or export a part"));

  (form == LW_GLTF_BINARY ? write_binary : write_text) (self, output);
  return TRUE;
}
