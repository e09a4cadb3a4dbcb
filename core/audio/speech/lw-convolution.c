#include "audio/speech/lw-convolution.h"

#include "audio/lw-simd.h"
#include "io/lw-binary.h"

/* A thousand products of a weight and this still fit 32 bits. */
#define MAX_ACTIVATION 16383

/* A tile's sums stay in registers, and each weight that is loaded serves several of them. */
#define TILE_ROWS 4
#define TILE_OUTPUTS 2
#define VECTOR_LENGTH 16

/* Sanitizers slow the innermost loop thirtyfold, so they watch it in its own test alone.
 * Clang cannot exempt a function that has clones. */
#if defined(LW_SANITIZE_ALL) || defined(__clang__)
#define UNSANITIZED
#else
#define UNSANITIZED __attribute__ ((no_sanitize ("address", "undefined")))
#endif

struct LwConvolution
{
  gsize n_outputs;
  gsize n_channels; /* of the input */
  gsize n_taps;     /* the kernel's size in time */
  gsize n_bands;    /* and in frequency */
  gsize band_stride;
  gsize step_stride;
  gsize dilation;
  gboolean is_residual;
  gboolean has_relu;
  gsize kernel_length; /* padded with zeros to whole vectors */
  float *scales;       /* of each output's weights */
  float *biases;
  gint16 *kernels;
};

static inline gsize
round_up (gsize n, gsize multiple)
{
  return (n + multiple - 1) / multiple * multiple;
}

static guint32
read_u32 (const guint8 **data)
{
  *data += sizeof (guint32);
  return lw_binary_get_u32 (*data - sizeof (guint32));
}

static float *
read_floats (const guint8 **data, gsize n, float factor)
{
  float *values = g_new (float, n);

  for (gsize i = 0; i < n; i++, *data += sizeof (float))
    values[i] = factor * lw_binary_get_float (*data);

  return values;
}

LwConvolution *
lw_convolution_read (const guint8 **data, gboolean has_relu)
{
  LwConvolution *self = g_new (LwConvolution, 1);
  gsize n_weights;

  self->n_outputs = read_u32 (data);
  self->n_channels = read_u32 (data);
  self->n_taps = read_u32 (data);
  self->n_bands = read_u32 (data);
  self->band_stride = read_u32 (data);
  self->step_stride = read_u32 (data);
  self->dilation = read_u32 (data);
  self->is_residual = read_u32 (data);
  self->has_relu = has_relu;
  self->scales = read_floats (data, self->n_outputs, 1);
  self->biases = read_floats (data, self->n_outputs, LW_ACTIVATION_ONE);

  n_weights = self->n_taps * self->n_bands * self->n_channels;
  self->kernel_length = round_up (n_weights, VECTOR_LENGTH);
  self->kernels = g_new0 (gint16, self->n_outputs * self->kernel_length);
  for (gsize output = 0; output < self->n_outputs; output++, *data += n_weights)
    for (gsize i = 0; i < n_weights; i++)
      self->kernels[output * self->kernel_length + i] =
        (gint16) (((*data)[i] ^ 0x80) - 0x80); /* signed */

  return self;
}

void
lw_convolution_free (LwConvolution *self)
{
  g_free (self->scales);
  g_free (self->biases);
  g_free (self->kernels);
  g_free (self);
}

/* Copies what the kernels cover, for one step and band of the output. Time is padded with zeros. */
static void
gather_patch (
  const LwConvolution *self, const LwActivations *input, gsize step, gsize band, gint16 *patch)
{
  gsize run = self->n_bands * self->n_channels;
  gssize source = step * self->step_stride - (self->n_taps - 1) / 2 * self->dilation;

  for (gsize tap = 0; tap < self->n_taps; tap++, source += self->dilation, patch += run)
    if (source >= 0 && (gsize) source < input->n_steps)
      memcpy (patch,
              input->values
                + (source * input->n_bands + band * self->band_stride) * self->n_channels,
              run * sizeof *patch);
    else
      memset (patch, 0, run * sizeof *patch);
}

/* The dot product of each of TILE_ROWS @patches with each kernel. */
LW_SIMD UNSANITIZED static void
multiply (const LwConvolution *self, const gint16 *patches, gint32 *products)
{
  gsize length = self->kernel_length / VECTOR_LENGTH * VECTOR_LENGTH; /* so the compiler knows */

  for (gsize first = 0; first < self->n_outputs; first += TILE_OUTPUTS)
    {
      const gint16 *kernels = self->kernels + first * length;
      gint32 sums[TILE_ROWS][TILE_OUTPUTS] = { 0 };

      for (gsize i = 0; i < length; i++)
        for (gsize row = 0; row < TILE_ROWS; row++)
          for (gsize output = 0; output < TILE_OUTPUTS; output++)
            sums[row][output] += patches[row * length + i] * kernels[output * length + i];

      for (gsize row = 0; row < TILE_ROWS; row++)
        memcpy (products + row * self->n_outputs + first, sums[row], sizeof sums[row]);
    }
}

/* Adds one row's results to @values. */
LW_SIMD static void
activate (const LwConvolution *self, const gint32 *products, gint16 *restrict values)
{
  gint32 least = self->has_relu ? 0 : -MAX_ACTIVATION;

  for (gsize i = 0; i < self->n_outputs; i++)
    {
      gint32 value = (gint32) (products[i] * self->scales[i] + self->biases[i] + 0.5f);

      values[i] = MIN (values[i] + MAX (value, least), MAX_ACTIVATION);
    }
}

void
lw_convolution_apply (const LwConvolution *self, LwActivations *activations)
{
  gsize n_steps = (activations->n_steps + self->step_stride - 1) / self->step_stride;
  gsize n_bands = (activations->n_bands - self->n_bands) / self->band_stride + 1;
  gsize n_rows = n_steps * n_bands, size = n_rows * self->n_outputs * sizeof (gint16);
  gint16 *values = self->is_residual ? g_memdup2 (activations->values, size) : g_malloc0 (size);
  g_autofree gint16 *patches = g_new0 (gint16, TILE_ROWS * self->kernel_length);
  g_autofree gint32 *products = g_new0 (gint32, TILE_ROWS * self->n_outputs);

  for (gsize first = 0; first < n_rows; first += TILE_ROWS)
    {
      gsize n = MIN (TILE_ROWS, n_rows - first);

      for (gsize i = 0; i < n; i++)
        gather_patch (self, activations, (first + i) / n_bands, (first + i) % n_bands,
                      patches + i * self->kernel_length);
      multiply (self, patches, products);
      for (gsize i = 0; i < n; i++)
        activate (self, products + i * self->n_outputs, values + (first + i) * self->n_outputs);
    }

  g_free (activations->values);
  *activations = (LwActivations){ values, n_steps, n_bands };
}
