#include "video/lw-video-file.h"

#include "audio/lw-container.h"
#include "audio/lw-ffmpeg.h"
#include "io/lw-input.h"
#include "io/lw-path.h"
#include "io/lw-subprocess.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

const char *const lw_video_suffixes[] = {
  ".mov", ".mp4", ".m4v", ".mkv", ".webm", ".avi", ".wmv", ".mxf", ".mts", ".mpg", NULL,
};

static const char *const demuxers[] = {
  "mov", "matroska", "avi", "asf", "mpegts", "mpeg", "mxf", "flv", NULL,
};

gboolean
lw_video_has_suffix (const char *path)
{
  return lw_path_has_any_suffix (path, lw_video_suffixes);
}

/* The heading of a listing of frames, which has lines such as "#media_type 0: video". A capital V
 * leaves out cover art. */
static char *
list_streams (const char *path, const char *demuxer, GCancellable *cancellable, GError **error)
{
  g_auto (GStrv) argv =
    lw_ffmpeg_build_command (path, demuxer, "-map 0:V:0? -map 0:a:0? -c copy -t 0 -f framecrc -");

  return lw_subprocess_dup_output ((const char *const *) argv, cancellable, error);
}

gboolean
lw_video_file_probe (LwVideoFile *self, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwContainer) container = NULL;
  g_autofree char *listing = NULL;
  const char *codec;

  *self = (LwVideoFile){ 0 };
  if (!lw_input_check_path (path, NULL, error))
    return FALSE;

  container = lw_container_open (path);
  if (container == NULL || container->demuxer == NULL
      || !g_strv_contains (demuxers, container->demuxer))
    return TRUE;
  if (!lw_ffmpeg_is_installed ())
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("showing a video needs ffmpeg; install it"));

  listing = list_streams (path, container->demuxer, cancellable, error);
  if (listing == NULL)
    return FALSE;

  self->demuxer = container->demuxer;
  self->has_pictures = strstr (listing, "#media_type 0: video") != NULL;
  self->has_sound = strstr (listing, ": audio") != NULL;
  codec = strstr (listing, "#codec_id 0: ");
  if (self->has_pictures && codec != NULL)
    {
      codec += strlen ("#codec_id 0: ");
      g_strlcpy (self->codec, codec, MIN (strcspn (codec, "\n") + 1, sizeof self->codec));
    }

  return TRUE;
}
