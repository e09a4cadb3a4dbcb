/* A layer's tiled integer arithmetic, against the plain definition. */

#include "audio/speech/lw-convolution.h"
#include "io/lw-binary.h"
#include "lw-test.h"

#define SCALE 0.001f
#define BIAS 0.25f

typedef struct
{
  const char *name;
  int n_outputs, n_channels, n_taps, n_bands, band_stride, step_stride, dilation, is_residual;
  int n_input_steps, n_input_bands;
  gboolean has_relu;
} LayerCase;

static const LayerCase layer_cases[] = {
  { "padded-kernel", 16, 1, 3, 6, 2, 1, 1, FALSE, 7, 64, TRUE },
  { "strided", 32, 16, 4, 4, 2, 2, 1, FALSE, 9, 30, TRUE },
  { "residual", 24, 24, 3, 1, 1, 1, 5, TRUE, 13, 1, TRUE },
  { "one-step", 24, 24, 3, 1, 1, 1, 2, TRUE, 1, 1, TRUE },
  { "linear", 6, 24, 1, 1, 1, 1, 1, FALSE, 5, 1, FALSE },
};

/* Returns the layer as a file has it, with its weights at the end. */
static GString *
pack (const LayerCase *row, int n_weights)
{
  const int header[] = { row->n_outputs,   row->n_channels,  row->n_taps,   row->n_bands,
                         row->band_stride, row->step_stride, row->dilation, row->is_residual };
  GString *out = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (header); i++)
    lw_binary_append_u32 (out, header[i]);
  for (int i = 0; i < 2 * row->n_outputs; i++)
    lw_binary_append_float (out, i < row->n_outputs ? SCALE : BIAS);
  for (int i = 0; i < n_weights; i++)
    g_string_append_c (out, g_test_rand_int_range (-127, 128));

  return out;
}

static double
convolve (const LayerCase *row, const gint16 *input, const gint8 *kernel, int step, int band)
{
  double sum = 0;

  for (int tap = 0; tap < row->n_taps; tap++)
    for (int i = 0; i < row->n_bands * row->n_channels; i++, kernel++)
      {
        int source = step * row->step_stride + (tap - (row->n_taps - 1) / 2) * row->dilation;

        if (source >= 0 && source < row->n_input_steps)
          sum +=
            *kernel
            * input[(source * row->n_input_bands + band * row->band_stride) * row->n_channels + i];
      }

  sum = sum * SCALE + BIAS * LW_ACTIVATION_ONE;
  return row->has_relu ? MAX (sum, 0) : sum;
}

static void
test_layer (gconstpointer data)
{
  const LayerCase *row = data;
  int length = row->n_taps * row->n_bands * row->n_channels, n_weights = row->n_outputs * length;
  gsize n_inputs = (gsize) row->n_input_steps * row->n_input_bands * row->n_channels;
  g_autoptr (GString) file = pack (row, n_weights);
  const guint8 *cursor = (const guint8 *) file->str;
  g_autoptr (LwConvolution) layer = lw_convolution_read (&cursor, row->has_relu);
  const gint8 *kernels = (const gint8 *) cursor - n_weights;
  g_autofree gint16 *input = g_new0 (gint16, n_inputs);
  LwActivations result = { NULL, row->n_input_steps, row->n_input_bands };

  g_assert_true (cursor == (const guint8 *) file->str + file->len);
  for (gsize i = 0; i < n_inputs; i++)
    input[i] = g_test_rand_int_range (-500, 500);
  result.values = g_memdup2 (input, n_inputs * sizeof *input);
  lw_convolution_apply (layer, &result);

  g_assert_cmpuint (result.n_steps, ==, (row->n_input_steps - 1) / row->step_stride + 1);
  for (gsize i = 0; i < result.n_steps * result.n_bands * row->n_outputs; i++)
    {
      gsize place = i / row->n_outputs;
      double expected = convolve (row, input, kernels + i % row->n_outputs * length,
                                  place / result.n_bands, place % result.n_bands);

      g_assert_cmpfloat_with_epsilon (result.values[i],
                                      expected + (row->is_residual ? input[i] : 0), 1.51);
    }

  g_free (result.values);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_test_add_table ("/convolution", layer_cases, test_layer);

  return g_test_run ();
}
