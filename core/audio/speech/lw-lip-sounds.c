#include "audio/speech/lw-lip-sounds.h"

#include "audio/speech/lw-pauses.h"
#include "audio/speech/lw-phone-loop.h"
#include "model/lw-parallel.h"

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

typedef struct
{
  Memory *memory;
  const LwSound *recording;
  const GArray *pending; /* of the indices of stretches */
  GCancellable *cancellable;
} Search;

/* No lock is held while hearing, so a bake of the view never waits for one of the whole. */
static void
remember_stretch (gsize item, gpointer data)
{
  const Search *self = data;
  guint index = g_array_index (self->pending, guint, item);
  GArray **heard = &self->memory->heard[index];
  GArray *runs;

  if (g_atomic_pointer_get (heard) != NULL || g_cancellable_is_cancelled (self->cancellable))
    return;

  runs =
    find_lip_closures (self->recording, g_array_index (self->memory->stretches, LwFrameRun, index));
  if (!g_atomic_pointer_compare_and_exchange (heard, NULL, runs))
    g_array_unref (runs);
}

static LwRange
get_range (const GArray *runs, guint index, double offset)
{
  LwFrameRun run = g_array_index (runs, LwFrameRun, index);

  return (LwRange){ offset + (double) run.first / LW_SOUND_LOUDNESS_RATE,
                    offset + (double) run.end / LW_SOUND_LOUDNESS_RATE };
}

static gboolean
is_in_range (const Memory *memory, guint index, double offset, LwRange range)
{
  LwRange stretch = get_range (memory->stretches, index, offset);

  return stretch.end >= range.start && stretch.start <= range.end;
}

LwRanges *
lw_lip_sounds_hear (const LwSound *sound, double offset, LwRange range, GCancellable *cancellable)
{
  const LwSound *recording = sound->owner != NULL ? sound->owner : sound;
  Memory *memory = get_memory (recording);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (LwRanges) sounds = lw_ranges_new ();

  for (guint i = 0; i < memory->stretches->len; i++)
    if (is_in_range (memory, i, offset, range) && g_atomic_pointer_get (&memory->heard[i]) == NULL)
      g_array_append_val (pending, i);

  /* Any stretch is worth a thread. */
  lw_parallel_for (pending->len, G_MAXSIZE, remember_stretch,
                   &(Search){ memory, recording, pending, cancellable });
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;

  for (guint i = 0; i < memory->stretches->len; i++)
    {
      const GArray *runs = g_atomic_pointer_get (&memory->heard[i]);

      for (guint run = 0; is_in_range (memory, i, offset, range) && run < runs->len; run++)
        lw_ranges_add (sounds, get_range (runs, run, offset));
    }

  return g_steal_pointer (&sounds);
}
