/* A libFuzzer target for the walks through sound and video files, and for mixing down. */

#include <glib/gstdio.h>
#include <stdint.h>
#include <unistd.h>

#include "audio/lw-container.h"
#include "audio/lw-decode.h"

/* A few bytes can describe hours of sound, and decoding those would only be slow. */
#define MAX_DECODED_SECONDS 5

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

static void
check_parts (const LwContainer *container)
{
  goffset end = 0;

  for (guint i = 0; i < container->parts->len && container->ending != LW_ENDING_CUT; i++)
    {
      const LwSoundPart *part = &g_array_index (container->parts, LwSoundPart, i);

      g_assert (end <= part->start && part->start <= part->end);
      end = part->end;
    }

  g_assert (end <= container->file->size);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *path = g_strdup_printf ("%s/lipwright-fuzz-%d", g_get_tmp_dir (), getpid ());
  g_autoptr (LwContainer) container = NULL;
  g_autoptr (LwSound) sound = NULL;
  double duration;

  if (!g_file_set_contents_full (path, (const char *) data, (gssize) size, G_FILE_SET_CONTENTS_NONE,
                                 0600, NULL))
    return 0;

  container = lw_container_open (path);
  check_parts (container);

  /* What needs ffmpeg has no duration, so that is never started. */
  if (lw_sound_probe (path, FALSE, &duration, NULL) && duration > 0
      && duration <= MAX_DECODED_SECONDS)
    sound = lw_sound_load (path, NULL, NULL);
  g_assert (sound == NULL || sound->n_samples > 0);

  g_unlink (path);
  return 0;
}
