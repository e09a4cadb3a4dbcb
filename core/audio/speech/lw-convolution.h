#pragma once

#include <glib.h>

/* A layer of the phone model. It multiplies integers, which is twice as quick as floats and gives
 * the same bits on every processor. */

/* What 1.0 is in a layer's input and output. */
#define LW_ACTIVATION_ONE 128

/* Values by step of time, then band of frequency, then channel. */
typedef struct
{
  gint16 *values;
  gsize n_steps;
  gsize n_bands;
} LwActivations;

typedef struct LwConvolution LwConvolution;

/* Reads a layer of resources/speech/phones.model, and moves *@data past it. */
LwConvolution *lw_convolution_read (const guint8 **data, gboolean has_relu);
void lw_convolution_free (LwConvolution *self);

/* Replaces @activations with the layer's output. */
void lw_convolution_apply (const LwConvolution *self, LwActivations *activations);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwConvolution, lw_convolution_free)
