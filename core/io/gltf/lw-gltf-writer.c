#include "io/gltf/lw-gltf-writer.h"

#include "io/gltf/lw-gltf-stream.h"
#include "io/lw-binary.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define COMPONENT_UNSIGNED_BYTE 5121
#define COMPONENT_UNSIGNED_INT 5125
#define COMPONENT_FLOAT 5126
#define TARGET_ARRAY_BUFFER 34962
#define TARGET_ELEMENT_ARRAY_BUFFER 34963

/* Rows of a table that are sampled together. */
#define BLOCK_ROWS 256

/* A run of the buffer. One of its sources is set. */
typedef struct
{
  guint64 n_bytes;
  int target; /* or 0 */
  float *floats;
  guint32 *integers;
  GBytes *file;       /* or any other bytes */
  GPtrArray *columns; /* of LwChannel, sampled at @times */
  GBytes *times;
} View;

typedef struct
{
  guint view;
  guint n_components;
  guint64 count;
  gsize n_listed; /* if it is sparse; its indices are then in the view before its own */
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
  GArray *views;
  GArray *accessors;
  GArray *motions;
  guint64 n_bytes;
  gsize n_keys;
};

static void
clear_view (gpointer data)
{
  View *view = data;

  g_free (view->floats);
  g_free (view->integers);
  g_clear_pointer (&view->file, g_bytes_unref);
  g_clear_pointer (&view->columns, g_ptr_array_unref);
  g_clear_pointer (&view->times, g_bytes_unref);
}

LwGltfWriter *
lw_gltf_writer_new (const char *animation_name)
{
  LwGltfWriter *self = g_new0 (LwGltfWriter, 1);

  self->json.out = g_string_new (NULL);
  self->animation_name = g_strdup (animation_name);
  self->accessors = g_array_new (FALSE, FALSE, sizeof (Accessor));
  self->motions = g_array_new (FALSE, FALSE, sizeof (Motion));
  self->views = g_array_new (FALSE, FALSE, sizeof (View));
  g_array_set_clear_func (self->views, clear_view);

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
  g_array_unref (self->views);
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
add_view (LwGltfWriter *self, View view)
{
  self->n_bytes += lw_gltf_pad (view.n_bytes);
  g_array_append_val (self->views, view);

  return self->views->len - 1;
}

static guint
add_floats (LwGltfWriter *self, const float *floats, gsize n_floats, int target)
{
  gsize n_bytes = n_floats * sizeof *floats;

  return add_view (self, (View){ n_bytes, target, .floats = g_memdup2 (floats, n_bytes) });
}

static guint
add_integers (LwGltfWriter *self, const guint32 *integers, gsize n_integers, int target)
{
  gsize n_bytes = n_integers * sizeof *integers;

  return add_view (self, (View){ n_bytes, target, .integers = g_memdup2 (integers, n_bytes) });
}

static guint
add_accessor (LwGltfWriter *self, Accessor accessor)
{
  g_array_append_val (self->accessors, accessor);

  return self->accessors->len - 1;
}

guint
lw_gltf_writer_add_points (LwGltfWriter *self, const float *points, gsize n_points)
{
  guint view = add_floats (self, points, 3 * n_points, TARGET_ARRAY_BUFFER);

  return add_accessor (self, (Accessor){ view, 3, n_points });
}

guint
lw_gltf_writer_add_uvs (LwGltfWriter *self, const float *uvs, gsize n_uvs)
{
  guint view = add_floats (self, uvs, 2 * n_uvs, TARGET_ARRAY_BUFFER);

  return add_accessor (self, (Accessor){ view, 2, n_uvs });
}

guint
lw_gltf_writer_add_indices (LwGltfWriter *self, const guint32 *indices, gsize n_indices)
{
  guint view = add_integers (self, indices, n_indices, TARGET_ELEMENT_ARRAY_BUFFER);

  return add_accessor (self, (Accessor){ view, 1, n_indices });
}

guint
lw_gltf_writer_add_joints (LwGltfWriter *self, const guint8 *joints, gsize n_vertices)
{
  gsize n_bytes = 4 * n_vertices;
  guint view =
    add_view (self, (View){ n_bytes, TARGET_ARRAY_BUFFER, .file = g_bytes_new (joints, n_bytes) });

  return add_accessor (self, (Accessor){ view, 4, n_vertices });
}

guint
lw_gltf_writer_add_weights (LwGltfWriter *self, const float *weights, gsize n_vertices)
{
  guint view = add_floats (self, weights, 4 * n_vertices, TARGET_ARRAY_BUFFER);

  return add_accessor (self, (Accessor){ view, 4, n_vertices });
}

guint
lw_gltf_writer_add_matrices (LwGltfWriter *self, const float *matrices, gsize n_matrices)
{
  guint view = add_floats (self, matrices, 16 * n_matrices, 0);

  return add_accessor (self, (Accessor){ view, 16, n_matrices });
}

guint
lw_gltf_writer_add_sparse_points (
  LwGltfWriter *self, const guint32 *indices, const float *points, gsize n_listed, gsize n_points)
{
  static const guint32 first = 0;
  static const float zero[3];
  guint view;

  /* An accessor may have no data at all, but assimp then refuses the whole file. */
  if (n_listed == 0)
    {
      indices = &first;
      points = zero;
      n_listed = 1;
    }

  add_integers (self, indices, n_listed, 0);
  view = add_floats (self, points, 3 * n_listed, 0);

  return add_accessor (self, (Accessor){ view, 3, n_points, n_listed });
}

guint
lw_gltf_writer_add_file (LwGltfWriter *self, GBytes *file)
{
  return add_view (self, (View){ g_bytes_get_size (file), .file = g_bytes_ref (file) });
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
  guint64 n_values = (guint64) n_keys * width;
  guint64 n_elements = is_weights ? n_values : n_keys;
  View input = { n_keys * sizeof (float), .floats = g_new (float, n_keys) };
  View output = { n_values * sizeof (float), .columns = lw_channel_array_new (),
                  .times = g_bytes_ref (times) };
  Motion motion = { node, property, keying };

  for (gsize i = 0; i < n_keys; i++)
    input.floats[i] = seconds[i];
  for (guint i = 0; i < columns->len; i++)
    g_ptr_array_add (output.columns, lw_channel_ref (columns->pdata[i]));

  motion.input = add_accessor (self, (Accessor){ add_view (self, input), 1, n_keys });
  add_accessor (self, (Accessor){ add_view (self, output), is_weights ? 1 : width, n_elements });
  g_array_append_val (self->motions, motion);
  self->n_keys += n_elements;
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
put_bound (
  LwJsonWriter *json, const char *name, const Accessor *accessor, const View *view, float sign)
{
  gboolean has_zeros = accessor->n_listed > 0 && accessor->n_listed < accessor->count;

  lw_json_begin (json, name, '[');

  for (guint component = 0; component < accessor->n_components; component++)
    {
      float bound = has_zeros ? 0 : view->floats[component];
      char text[G_ASCII_DTOSTR_BUF_SIZE];

      for (gsize i = component; i < view->n_bytes / sizeof (float); i += accessor->n_components)
        if (sign * view->floats[i] > sign * bound)
          bound = view->floats[i];

      /* A bound must equal the data exactly, so it keeps all its digits. */
      lw_json_put_raw (json, NULL, g_ascii_dtostr (text, sizeof text, bound));
    }

  lw_json_end (json, ']');
}

static void
put_sparse (LwJsonWriter *json, const Accessor *accessor)
{
  lw_json_begin (json, "sparse", '{');
  lw_json_put_integer (json, "count", accessor->n_listed);

  lw_json_begin (json, "indices", '{');
  lw_json_put_integer (json, "bufferView", accessor->view - 1);
  lw_json_put_integer (json, "componentType", COMPONENT_UNSIGNED_INT);
  lw_json_end (json, '}');

  lw_json_begin (json, "values", '{');
  lw_json_put_integer (json, "bufferView", accessor->view);
  lw_json_end (json, '}');
  lw_json_end (json, '}');
}

static int
get_component_type (const View *view)
{
  if (view->file != NULL)
    return COMPONENT_UNSIGNED_BYTE;

  return view->integers != NULL ? COMPONENT_UNSIGNED_INT : COMPONENT_FLOAT;
}

static void
put_accessors (LwGltfWriter *self)
{
  static const char *const types[] = { NULL, "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4" };
  LwJsonWriter *json = &self->json;

  lw_json_begin (json, "accessors", '[');

  for (guint i = 0; i < self->accessors->len; i++)
    {
      const Accessor *accessor = &g_array_index (self->accessors, Accessor, i);
      const View *view = &g_array_index (self->views, View, accessor->view);

      lw_json_begin_inline (json, NULL, '{');
      if (accessor->n_listed > 0)
        put_sparse (json, accessor);
      else
        lw_json_put_integer (json, "bufferView", accessor->view);
      lw_json_put_integer (json, "componentType", get_component_type (view));
      lw_json_put_integer (json, "count", accessor->count);
      lw_json_put_string (json, "type", types[accessor->n_components]);
      if (view->floats != NULL)
        {
          put_bound (json, "min", accessor, view, -1);
          put_bound (json, "max", accessor, view, 1);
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

  for (guint i = 0; i < self->views->len; i++)
    {
      const View *view = &g_array_index (self->views, View, i);

      lw_json_begin_inline (json, NULL, '{');
      lw_json_put_integer (json, "buffer", 0);
      lw_json_put_integer (json, "byteOffset", offset);
      lw_json_put_integer (json, "byteLength", view->n_bytes);
      if (view->target != 0)
        lw_json_put_integer (json, "target", view->target);
      lw_json_end (json, '}');
      offset += lw_gltf_pad (view->n_bytes);
    }

  lw_json_end (json, ']');
}

/* The buffer itself, which passes through a block at a time. */

static gboolean
send_stored (LwGltfStream *self, const View *view)
{
  for (gsize i = 0; view->floats != NULL && i < view->n_bytes / sizeof (float); i++)
    lw_binary_append_float (self->block, view->floats[i]);
  for (gsize i = 0; view->integers != NULL && i < view->n_bytes / sizeof (guint32); i++)
    lw_binary_append_u32 (self->block, view->integers[i]);
  if (view->file != NULL)
    g_string_append_len (self->block, g_bytes_get_data (view->file, NULL), view->n_bytes);

  g_string_append_len (self->block, "\0\0\0", lw_gltf_pad (view->n_bytes) - view->n_bytes);
  return lw_gltf_stream_flush (self);
}

static gboolean
send_table (LwGltfStream *self, const View *view)
{
  const GPtrArray *columns = view->columns;
  const double *times = g_bytes_get_data (view->times, NULL);
  gsize n_times = g_bytes_get_size (view->times) / sizeof (double);
  gsize width = view->n_bytes / sizeof (float) / n_times;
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

      if (!lw_gltf_stream_flush (self))
        return FALSE;
    }

  return TRUE;
}

static void
write_buffer (const LwGltfWriter *self, LwGltfForm form, LwOutput *output)
{
  g_autoptr (GString) block = g_string_new (NULL);
  LwGltfStream stream = { output, form, block };

  for (guint i = 0; i < self->views->len; i++)
    {
      const View *view = &g_array_index (self->views, View, i);

      if (!(view->columns != NULL ? send_table : send_stored) (&stream, view))
        return;
    }

  lw_gltf_stream_finish (&stream);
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
  close_json (&self->json);
  lw_glb_write_head (output, self->json.out->str, self->n_bytes);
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
