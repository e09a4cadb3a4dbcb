#include "audio/speech/lw-lip-sounds.h"

#include "audio/speech/lw-pauses.h"
#include "audio/speech/lw-phone-loop.h"

/* Attached to a recording as a GLib dataset, which goes when the recording does. */
#define MEMORY_KEY "lw-lip-sounds"

typedef struct
{
  GArray *stretches; /* of LwFrameRun */
  GArray **heard;    /* atomic; for each stretch, %NULL or the LwFrameRun of its lip sounds */
} Memory;

static void
free_memory (gpointer data)
{
  Memory *self = data;

  for (guint i = 0; i < self->stretches->len; i++)
    g_clear_pointer (&self->heard[i], g_array_unref);
  g_free (self->heard);
  g_array_unref (self->stretches);
  g_free (self);
}

static Memory *
get_memory (const LwSound *recording)
{
  static GMutex mutex;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  Memory *self = g_dataset_get_data (recording, MEMORY_KEY);

  if (self == NULL)
    {
      self = g_new (Memory, 1);
      self->stretches =
        lw_split_at_pauses (recording, (LwFrameRun){ 0, (gint64) recording->n_loudness });
      self->heard = g_new0 (GArray *, self->stretches->len + 1);
      g_dataset_set_data_full (recording, MEMORY_KEY, self, free_memory);
    }

  return self;
}

static gboolean
closes_lips (LwPhone phone)
{
  static const char *const names[] = { "P", "B", "M", NULL };

  return phone != LW_SILENCE && g_strv_contains (names, lw_phone_get_name (phone));
}

static GArray *
find_lip_closures (const LwSound *recording, LwFrameRun stretch)
{
  gsize n_frames = stretch.end - stretch.first;
  g_autofree LwSpeechFrame *frames = g_new (LwSpeechFrame, n_frames);
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (LwFrameRun));

  lw_phone_model_score (recording, stretch.first, frames, n_frames);
  lw_phone_loop_decode (frames, n_frames);

  for (gsize i = 0; i < n_frames; i++)
    {
      LwFrameRun run = { stretch.first + (gint64) i, stretch.first + (gint64) i };

      for (; i < n_frames && closes_lips (frames[i].phone); i++)
        run.end++;
      if (!lw_frame_run_is_empty (run))
        g_array_append_val (runs, run);
    }

  return runs;
}

/* No lock is held while hearing, so a bake of the view never waits for one of the whole. */
static const GArray *
recall (Memory *memory, const LwSound *recording, guint index)
{
  if (g_atomic_pointer_get (&memory->heard[index]) == NULL)
    {
      GArray *runs =
        find_lip_closures (recording, g_array_index (memory->stretches, LwFrameRun, index));

      if (!g_atomic_pointer_compare_and_exchange (&memory->heard[index], NULL, runs))
        g_array_unref (runs);
    }

  return g_atomic_pointer_get (&memory->heard[index]);
}

static LwRange
get_range (const GArray *runs, guint index, double offset)
{
  LwFrameRun run = g_array_index (runs, LwFrameRun, index);

  return (LwRange){ offset + (double) run.first / LW_SOUND_LOUDNESS_RATE,
                    offset + (double) run.end / LW_SOUND_LOUDNESS_RATE };
}

LwRanges *
lw_lip_sounds_hear (const LwSound *sound, double offset, LwRange range, GCancellable *cancellable)
{
  const LwSound *recording = sound->owner != NULL ? sound->owner : sound;
  Memory *memory = get_memory (recording);
  g_autoptr (LwRanges) sounds = lw_ranges_new ();

  for (guint i = 0; i < memory->stretches->len; i++)
    {
      LwRange stretch = get_range (memory->stretches, i, offset);
      const GArray *runs;

      if (stretch.end < range.start || stretch.start > range.end)
        continue;
      if (g_cancellable_is_cancelled (cancellable))
        return NULL;

      runs = recall (memory, recording, i);
      for (guint run = 0; run < runs->len; run++)
        lw_ranges_add (sounds, get_range (runs, run, offset));
    }

  return g_steal_pointer (&sounds);
}
