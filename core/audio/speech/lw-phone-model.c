#include "audio/speech/lw-phone-model.h"

#include "audio/speech/lw-convolution.h"
#include "audio/speech/lw-mel-spectrum.h"
#include "io/lw-binary.h"
#include "lw-core-resources.h"

/* The last layer gives this many scores for a frame, of which some are padding. */
#define N_SCORES ((gsize) (LW_N_STATES + 7) / 8 * 8)

/* A sound is heard at two pitches, these semitones from its own, and their scores are averaged.
 * One of them suits a deep voice, and the other a child's or a cartoon's. */
#define RAISED 1.0
#define LOWERED (-4.0)

typedef struct
{
  GPtrArray *layers;
  const guint8 *bigram;
} Model;

static gpointer
load_model (gpointer unused)
{
  static Model model;
  g_autoptr (GBytes) bytes = g_resource_lookup_data (
    lw_core_get_resource (), "/org/lipwright/core/speech/phones.model", 0, NULL);
  const guint8 *data = g_bytes_get_data (bytes, NULL);
  guint n_layers = lw_binary_get_u32 (data);

  data += sizeof (guint32);
  model.layers = g_ptr_array_new ();
  for (guint i = 0; i < n_layers; i++)
    g_ptr_array_add (model.layers, lw_convolution_read (&data, i + 1 < n_layers));
  model.bigram = data;

  return &model;
}

static const Model *
get_model (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, load_model, NULL);
}

/* Returns N_SCORES for each frame. */
static gint16 *
run (const LwSound *recording, gint64 first, gsize n_frames, double semitones)
{
  const GPtrArray *layers = get_model ()->layers;
  g_autofree float *spectrum = lw_mel_spectrum_measure (recording, first, n_frames, semitones);
  LwActivations activations = { g_new0 (gint16, n_frames * LW_N_MEL_BANDS), n_frames,
                                LW_N_MEL_BANDS };

  for (gsize i = 0; i < n_frames * LW_N_MEL_BANDS; i++)
    activations.values[i] = (gint16) (spectrum[i] * LW_ACTIVATION_ONE);
  g_assert (layers->len > 0);
  for (guint i = 0; i < layers->len; i++)
    lw_convolution_apply (layers->pdata[i], &activations);

  return activations.values;
}

static void
set_costs (LwSpeechFrame *frame, const gint16 *scores, const gint16 *others)
{
  int best = G_MININT;

  for (int i = 0; i < LW_N_STATES; i++)
    best = MAX (best, scores[i] + others[i]);
  for (int i = 0; i < LW_N_STATES; i++)
    frame->costs[i] =
      MIN ((best - scores[i] - others[i]) / (2 * LW_ACTIVATION_ONE / LW_NAT), G_MAXUINT8);
}

void
lw_phone_model_score (const LwSound *recording, gint64 first, LwSpeechFrame *frames, gsize n_frames)
{
  /* The network steps two frames at a time, so the second run also begins one earlier. */
  g_autofree gint16 *raised = run (recording, first, n_frames, RAISED);
  g_autofree gint16 *lowered = run (recording, first - 1, n_frames + 1, LOWERED);

  for (gsize i = 0; i < n_frames; i++)
    {
      frames[i].index = first + i;
      set_costs (&frames[i], raised + i * N_SCORES, lowered + (i + 1) * N_SCORES);
    }
}

float
lw_phone_model_get_bigram (LwPhone phone, LwPhone next)
{
  return lw_binary_get_float (get_model ()->bigram
                              + (phone * (LW_SILENCE + 1) + next) * sizeof (float));
}
