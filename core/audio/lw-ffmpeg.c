#include "audio/lw-ffmpeg.h"

#include <fcntl.h>

#include "audio/lw-mixdown.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define RATE_OPTION "-ar 48000 "

/* The stream that ffmpeg picks: the file's default, or the one with most channels. */
#define MAIN_STREAM (-1)
#define MAX_STREAMS 16

/* An unused input records noise below this, -54 dB. */
#define SILENT_LEVEL 0.002f

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SNDFILE, sf_close)

typedef struct
{
  const char *path;
  const char *demuxer;
  int index; /* among the file's audio streams */
  gboolean keeps_rate;
} Stream;

gboolean
lw_ffmpeg_is_installed (void)
{
  g_autofree char *program = g_find_program_in_path ("ffmpeg");

  return program != NULL;
}

static gboolean
fail_unreadable (GError **error)
{
  return lw_fail (error, LW_ERROR_SYNTAX,
                  _ ("ffmpeg found no sound that it can read in this file"));
}

char **
lw_ffmpeg_build_command (const char *path, const char *demuxer, const char *options)
{
  /* The prefix keeps a name such as "http:x.mov" or "-y.mov" a file name. */
  g_autofree char *source = g_strconcat ("file:", path, NULL);
  g_auto (GStrv) words = g_strsplit (options, " ", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add_many (builder, "ffmpeg", "-nostdin", "-protocol_whitelist", "file", "-f",
                           demuxer, "-i", source, NULL);
  g_strv_builder_addv (builder, (const char **) words);

  return g_strv_builder_end (builder);
}

/* @output is the options for what it writes, with spaces between them. */
static GSubprocess *
spawn (const Stream *stream, const char *output, GError **error)
{
  g_autofree char *map = g_strdup_printf ("-map 0:a:%d ", stream->index);
  g_autofree char *options =
    g_strdup_printf ("-vn -sn %s%s%s", stream->keeps_rate ? "" : RATE_OPTION,
                     stream->index != MAIN_STREAM ? map : "", output);
  g_auto (GStrv) argv = lw_ffmpeg_build_command (stream->path, stream->demuxer, options);

  if (!lw_ffmpeg_is_installed ())
    {
      g_set_error (
        error, LW_ERROR, LW_ERROR_UNSUPPORTED,
        _ (
          "reading the sound in this file needs ffmpeg; install it, or save the sound as a WAV of the same name from a video or audio editor"));
      return NULL;
    }

  return g_subprocess_newv ((const char *const *) argv,
                            G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                            error);
}

/* Finds how many samples into the file the stream starts, from the listing of its first frame:
 * "0, TIME, …". A transport stream's clock starts with the earliest stream that is in use, so
 * a second output uses the picture. */
static gboolean
find_start (const Stream *stream, gsize *start, GCancellable *cancellable, GError **error)
{
  g_autoptr (GSubprocess) process =
    spawn (stream, "-frames:a 1 -f framecrc - -sn -c copy -t 0.1 -f null -", error);
  g_autofree char *listing = NULL;
  const char *frame;
  gint64 time;

  if (process == NULL)
    return FALSE;
  if (!g_subprocess_communicate_utf8 (process, NULL, cancellable, &listing, NULL, error))
    {
      g_subprocess_force_exit (process);
      return FALSE;
    }

  frame = strstr (listing, "\n0,");
  if (frame == NULL)
    return fail_unreadable (error);

  time = g_ascii_strtoll (frame + strlen ("\n0,"), NULL, 10);
  *start = MAX (time, 0);
  return TRUE;
}

/* Sun's AU is the simplest format that can be read from a pipe. The filter fills gaps in the stream
 * with silence. */
static SNDFILE *
open_stream (const Stream *stream,
             GSubprocess **process,
             SF_INFO *info,
             gsize *lead,
             GCancellable *cancellable,
             GError **error)
{
  SNDFILE *decoder;
  int fd;

  if (!find_start (stream, lead, cancellable, error))
    return NULL;

  *process = spawn (stream, "-af aresample=async=1 -map_metadata -1 -c:a pcm_f32be -f au -", error);
  if (*process == NULL)
    return NULL;

  /* libsndfile gets a copy, since some versions close what they fail to open. */
  g_object_get (g_subprocess_get_stdout_pipe (*process), "fd", &fd, NULL);
  decoder = sf_open_fd (fcntl (fd, F_DUPFD_CLOEXEC, 0), SFM_READ, info, SF_TRUE);
  if (decoder == NULL)
    {
      g_subprocess_force_exit (*process);
      fail_unreadable (error);
    }

  return decoder;
}

static LwMixdown *
read_stream (const Stream *stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwMixdown) mixdown = lw_mixdown_new ();
  g_autoptr (GSubprocess) process = NULL;
  SF_INFO info = { 0 };
  gsize start = 0;
  g_autoptr (SNDFILE) decoder = open_stream (stream, &process, &info, &start, cancellable, error);

  if (decoder == NULL)
    return NULL;

  if (lw_mixdown_append (mixdown, decoder, &info, FALSE, start, cancellable, error)
      && (g_subprocess_wait_check (process, NULL, NULL) || fail_unreadable (error)))
    return g_steal_pointer (&mixdown);

  g_subprocess_force_exit (process);
  return NULL;
}

gboolean
lw_ffmpeg_check (const char *path, const char *demuxer, GError **error)
{
  gsize start;

  return find_start (&(Stream){ path, demuxer, MAIN_STREAM }, &start, NULL, error);
}

static gboolean
has_second_stream (Stream stream, GCancellable *cancellable)
{
  gsize start;

  stream.index = 1;
  return find_start (&stream, &start, cancellable, NULL);
}

/* Replaces @best by any stream that is louder, until one is not silent. Returns the index of the
 * one that it leaves there. */
static int
find_louder (Stream stream, LwMixdown **best, GCancellable *cancellable)
{
  int chosen = MAIN_STREAM;

  /* A lone stream is the main one. */
  if (!has_second_stream (stream, cancellable))
    return chosen;

  for (stream.index = 0; stream.index < MAX_STREAMS && lw_mixdown_get_level (*best) < SILENT_LEVEL;
       stream.index++)
    {
      g_autoptr (LwMixdown) other = read_stream (&stream, cancellable, NULL);

      if (other == NULL)
        break;
      if (lw_mixdown_get_level (other) <= lw_mixdown_get_level (*best))
        continue;

      lw_mixdown_free (*best);
      *best = g_steal_pointer (&other);
      chosen = stream.index;
    }

  return chosen;
}

/* Reads the main @stream, or else moves it to one that is not silent. */
static LwMixdown *
read_chosen (Stream *stream, GCancellable *cancellable, GError **error)
{
  LwMixdown *mixdown = read_stream (stream, cancellable, error);

  if (mixdown != NULL && lw_mixdown_get_level (mixdown) < SILENT_LEVEL)
    stream->index = find_louder (*stream, &mixdown, cancellable);

  return mixdown;
}

LwSound *
lw_ffmpeg_decode (const char *path, const char *demuxer, GCancellable *cancellable, GError **error)
{
  Stream stream = { path, demuxer, MAIN_STREAM };
  g_autoptr (LwMixdown) mixdown = read_chosen (&stream, cancellable, error);
  LwSound *sound;

  if (mixdown == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  sound = lw_mixdown_finish (mixdown, path, error);
  if (sound != NULL && stream.index != MAIN_STREAM)
    lw_notes_add (sound->notes, _ ("the file’s main audio stream is silent, so stream %d is used"),
                  stream.index + 1);

  return sound;
}

SNDFILE *
lw_ffmpeg_open (const char *path,
                const char *demuxer,
                GSubprocess **process,
                SF_INFO *info,
                gsize *lead,
                GCancellable *cancellable,
                GError **error)
{
  Stream stream = { path, demuxer, MAIN_STREAM };

  /* Only where there are several need they be heard in order to choose. */
  if (has_second_stream (stream, cancellable))
    {
      g_autoptr (LwMixdown) mixdown = read_chosen (&stream, cancellable, error);

      if (mixdown == NULL)
        return NULL;
    }

  stream.keeps_rate = TRUE;
  return open_stream (&stream, process, info, lead, cancellable, error);
}
