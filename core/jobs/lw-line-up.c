#include "jobs/lw-line-up.h"

#include <math.h>

#include "bake/lw-bake.h"
#include "model/lw-i18n.h"

/* What each shape adds to each measure. */
static const float shares[LW_MOUTH_ACTIVITY][LW_ARKIT_N] = {
  [LW_MOUTH_OPENING] = {
    [LW_ARKIT_JAW_OPEN] = 1,
    [LW_ARKIT_MOUTH_CLOSE] = -1,
    [LW_ARKIT_MOUTH_LOWER_DOWN_LEFT] = 0.5f,
    [LW_ARKIT_MOUTH_LOWER_DOWN_RIGHT] = 0.5f,
  },
  [LW_MOUTH_JAW] = { [LW_ARKIT_JAW_OPEN] = 1 },
  [LW_MOUTH_SPREAD] = {
    [LW_ARKIT_MOUTH_STRETCH_LEFT] = 1,
    [LW_ARKIT_MOUTH_SMILE_LEFT] = 1,
    [LW_ARKIT_MOUTH_UPPER_UP_LEFT] = 1,
    [LW_ARKIT_MOUTH_LOWER_DOWN_LEFT] = 1,
    [LW_ARKIT_MOUTH_PUCKER] = -0.5f,
    [LW_ARKIT_MOUTH_ROLL_LOWER] = -0.5f,
  },
};

/* The performance as it came, so that styling it never changes the answer. */
static LwTrack *
bake_plainly (const LwDocument *document, LwNotes *notes, GError **error)
{
  static const LwWriterNeeds needs = { .skips = ~(LW_STAGE_VOICE | LW_STAGE_MERGE),
                                       .only_rig = "arkit",
                                       .keeps_clip_time = TRUE,
                                       .is_preview = TRUE };
  g_autoptr (LwPlan) plan = lw_plan_new (document, &needs, NULL, notes, NULL, error);

  return plan != NULL ? lw_bake (plan, NULL, notes, NULL, error) : NULL;
}

static void
add_shape (LwMouthMotion *mouth, LwArkit unit, const float *values)
{
  for (LwMouthMeasure measure = 0; measure < LW_MOUTH_ACTIVITY; measure++)
    for (gsize i = 0; i < mouth->n_frames; i++)
      mouth->of[measure][i] += shares[measure][unit] * values[i];

  for (gsize i = 1; i < mouth->n_frames; i++)
    mouth->of[LW_MOUTH_ACTIVITY][i] += fabsf (values[i] - values[i - 1]);
}

/* Each frame is sampled in its middle, where a block of loudness has its weight. */
static void
measure_mouth (LwMouthMotion *mouth, const LwTrack *track, double start)
{
  g_autofree double *times = g_new (double, mouth->n_frames);
  g_autofree float *values = g_new (float, mouth->n_frames);

  for (gsize i = 0; i < mouth->n_frames; i++)
    times[i] = start + ((double) i + 0.5) / LW_SYNC_RATE;

  for (guint c = 0; c < track->channels->len; c++)
    {
      const LwChannel *channel = track->channels->pdata[c];

      if (channel->unit == LW_ARKIT_NONE || !lw_arkit_is_speech (channel->unit))
        continue;

      lw_channel_sample_many (channel, times, mouth->n_frames, values);
      add_shape (mouth, channel->unit, values);
    }
}

gboolean
lw_line_up (
  const LwDocument *document, const LwSound *sound, LwSync *sync, LwNotes *notes, GError **error)
{
  g_autoptr (LwTrack) track = bake_plainly (document, notes, error);
  g_auto (LwMouthMotion) mouth = { 0 };
  double lag = lw_settings_get_number (document->recipe, "lag");
  double start = lw_document_get_start (document);
  gsize n_frames = (gsize) (fmax (document->duration - start, 0) * LW_SYNC_RATE) + 1;

  if (track == NULL)
    return FALSE;

  lw_mouth_motion_init (&mouth, n_frames);
  measure_mouth (&mouth, track, start);
  *sync = lw_sync_find (&mouth, sound);
  if (!lw_sync_has_offset (sync))
    return TRUE;

  sync->offset -= start;
  if (lag != 0)
    lw_notes_add_for (notes, "lag", _ ("the lag of %g s still applies on top of this"), lag);

  return TRUE;
}
