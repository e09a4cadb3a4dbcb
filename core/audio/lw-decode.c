#include "audio/lw-decode.h"

#include "audio/lw-container.h"
#include "audio/lw-ffmpeg.h"
#include "audio/lw-mixdown.h"
#include "io/lw-file-kind.h"
#include "io/lw-input.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"

const char *const lw_sound_suffixes[] = {
  ".wav", ".flac", ".aiff", ".aif", ".ogg", ".oga", ".opus", ".mp3",
  ".caf", ".au",   ".w64",  ".m4a", ".mov", ".mp4", ".aac",  ".webm",
  ".mkv", ".mka",  ".m4v",  ".avi", ".wma", ".wmv", NULL,
};

gboolean
lw_sound_has_suffix (const char *path)
{
  return lw_path_has_any_suffix (path, lw_sound_suffixes);
}

gboolean
lw_sound_is_likely (const char *path)
{
  g_autoptr (LwFileWindow) file = NULL;
  g_autoptr (LwPartReader) reader = NULL;

  if (lw_sound_has_suffix (path))
    return TRUE;

  /* UTF-16's byte-order mark is also the sync word of an MPEG frame, and some pictures are stored
   * as videos are. */
  file = lw_file_window_open (path);
  if (file == NULL || lw_file_window_has (file, 0, "\xff\xfe")
      || lw_unread_kind_describe (path, lw_file_window_peek_head (file, 0)) != NULL)
    return FALSE;
  if (lw_container_is_known (file))
    return TRUE;

  reader = lw_part_reader_open (path, file, &(LwSoundPart){ 0, file->size }, NULL);
  return reader != NULL;
}

static LwPartReader *
open_part (const char *path, const LwContainer *container, guint index, GError **error)
{
  return lw_part_reader_open (path, container->file,
                              &g_array_index (container->parts, LwSoundPart, index), error);
}

/* FLAC declares its samples but not its bytes, so only seeking shows that the last is there. */
static gboolean
lacks_its_end (LwPartReader *reader)
{
  return (reader->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC
         && reader->info.frames != SF_COUNT_MAX
         && sf_seek (reader->decoder, reader->info.frames - 1, SEEK_SET) < 0;
}

/* Fails if libsndfile cannot open every part. */
static gboolean
measure_parts (const char *path, LwContainer *container, double *duration, GError **error)
{
  gboolean is_known = TRUE;
  double sum = 0;

  for (guint i = 0; i < container->parts->len; i++)
    {
      g_autoptr (LwPartReader) reader = open_part (path, container, i, error);

      if (reader == NULL)
        return FALSE;

      if (lacks_its_end (reader))
        container->ending = LW_ENDING_CUT;
      is_known &= reader->info.frames != SF_COUNT_MAX;
      sum += ((double) reader->info.frames + reader->part->lead) / reader->info.samplerate;
    }

  *duration = is_known ? sum : -1;
  return TRUE;
}

/* Checks all that can be checked without decoding, and settles which decoder it is to be. */
static gboolean
examine (const char *path, LwContainer *container, double *duration, GError **error)
{
  const char *unread_kind = lw_unread_kind_describe_file (path);
  g_autoptr (GError) failure = NULL;

  *duration = -1;
  if (unread_kind != NULL)
    return lw_fail (error, LW_ERROR_SYNTAX, "%s", unread_kind);
  if (container == NULL)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the file cannot be opened"));

  if (container->ending != LW_ENDING_CUT && !container->needs_ffmpeg
      && !measure_parts (path, container, duration, &failure))
    {
      /* It has codecs that libsndfile lacks. */
      container->needs_ffmpeg = container->demuxer != NULL && lw_ffmpeg_is_installed ();
      if (!container->needs_ffmpeg)
        return lw_fail (error, LW_ERROR_SYNTAX, "%s", failure->message);
    }

  if (container->ending == LW_ENDING_CUT)
    return lw_fail (
      error, LW_ERROR_SYNTAX,
      _ ("the file is cut short; copy it again, or save what is left of it from an audio editor"));
  if (*duration == 0)
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("the sound has no samples"));

  return lw_mixdown_check_length (*duration, error);
}

/* libsndfile may have estimated the length of MPEG audio. */
static gboolean
is_length_exact (const SF_INFO *info)
{
  int encoding = info->format & SF_FORMAT_SUBMASK;

  return info->frames != SF_COUNT_MAX
         && (encoding < SF_FORMAT_MPEG_LAYER_I || encoding > SF_FORMAT_MPEG_LAYER_III);
}

static LwSound *
decode_parts (const char *path,
              const LwContainer *container,
              GCancellable *cancellable,
              GError **error)
{
  g_autoptr (LwMixdown) mixdown = lw_mixdown_new ();

  for (guint i = 0; i < container->parts->len; i++)
    {
      g_autoptr (LwPartReader) reader = open_part (path, container, i, error);

      if (reader == NULL
          || !lw_mixdown_append (mixdown, reader->decoder, &reader->info,
                                 is_length_exact (&reader->info), reader->part->lead, cancellable,
                                 error))
        return NULL;
    }

  return lw_mixdown_finish (mixdown, path, error);
}

LwSound *
lw_sound_load (const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (LwContainer) container = NULL;
  LwSound *sound = NULL;
  double duration;

  if (!lw_input_check_path (path, NULL, error))
    return NULL;

  container = lw_container_open (path);
  if (examine (path, container, &duration, error))
    sound = container->needs_ffmpeg
              ? lw_ffmpeg_decode (path, container->demuxer, cancellable, error)
              : decode_parts (path, container, cancellable, error);
  if (sound != NULL && container->ending == LW_ENDING_ABRUPT)
    lw_notes_add (sound->notes,
                  _ ("the sound’s file has no proper end, so it may be cut short at %.1f s"),
                  lw_sound_get_length (sound));

  g_prefix_error (error, "%s: ", name);
  return sound;
}

gboolean
lw_sound_probe (const char *path, gboolean runs_ffmpeg, double *duration, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (LwContainer) container = NULL;

  if (!lw_input_check_path (path, NULL, error))
    return FALSE;

  container = lw_container_open (path);
  if (examine (path, container, duration, error)
      && (!container->needs_ffmpeg || !runs_ffmpeg
          || lw_ffmpeg_check (path, container->demuxer, error)))
    return TRUE;

  g_prefix_error (error, "%s: ", name);
  return FALSE;
}
