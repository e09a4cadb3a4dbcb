#include "workspace/lw-drop.h"

#include <glib/gstdio.h>

#include "audio/lw-decode.h"
#include "episode/lw-episode-file.h"
#include "face/lw-character-file.h"
#include "face/lw-mouth-files.h"
#include "files/lw-project-file.h"
#include "formats/lw-sheet.h"
#include "io/lw-path.h"
#include "jobs/lw-transcript-file.h"
#include "video/lw-video-file.h"

#define MAX_EXPRESSION_BYTES (64 << 10)
#define MAX_UNKNOWN_SHEET_BYTES (1 << 20)

/* A folder is judged by a sample, since that is done on the main thread. */
#define MAX_SAMPLED_FILES 500
#define MAX_SAMPLED_DEPTH 4
#define MAX_SAMPLED_TABLES 8

static gboolean
is_transcript (const char *path)
{
  g_autofree char *found = lw_transcript_find (path);

  return g_strcmp0 (found, path) == 0;
}

/* The folder of drawings that @path is, or is a picture in; else %NULL. */
static char *
dup_mouths_folder (const char *path)
{
  g_autofree char *type = g_content_type_guess (path, NULL, 0, NULL);
  g_autofree char *whole = g_canonicalize_filename (path, NULL);
  g_autofree char *folder =
    g_str_has_prefix (type, "image/") && !g_file_test (path, G_FILE_TEST_IS_DIR)
      ? g_path_get_dirname (whole)
      : g_steal_pointer (&whole);

  return lw_mouth_files_are_in (folder) ? g_steal_pointer (&folder) : NULL;
}

/* %NULL unless the file is small enough to be read on the main thread. */
static LwInput *
open_small (const char *path, goffset most)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 && S_ISREG (status.st_mode) && status.st_size <= most
           ? lw_input_open (path, NULL, NULL)
           : NULL;
}

/* Lines */

static gboolean
is_table (const char *path)
{
  return lw_path_has_any_suffix (path, (const char *[]){ ".csv", ".tsv", NULL });
}

/* What lies beside a line's sound, and goes with it. */
static gboolean
is_companion (const char *path)
{
  return lw_path_has_any_suffix (
    path, (const char *[]){ ".txt", ".lab", ".srt", ".vtt", LW_PROJECT_SUFFIX, NULL });
}

static gboolean
is_named_as_track (const char *path)
{
  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    if ((*format)->read != NULL && lw_format_match_suffix (*format, path) > 0)
      return !is_companion (path);

  return FALSE;
}

typedef struct
{
  guint n_files;
  guint n_sounds;
  guint n_tracks;
  guint n_tables;
  GPtrArray *episodes; /* these two are of the folder itself, and not of those below */
  GPtrArray *sheets;
} Sample;

static void
sample_clear (Sample *self)
{
  g_clear_pointer (&self->episodes, g_ptr_array_unref);
  g_clear_pointer (&self->sheets, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

/* The folder's own files are all counted, which takes only their names. */
static void
sample_folder (Sample *self, const char *path, guint depth)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  for (const char *name; folder != NULL && (depth == 0 || self->n_files < MAX_SAMPLED_FILES)
                         && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);

      if (*name == '.')
        continue;

      self->n_files++;
      if (lw_sound_has_suffix (name))
        self->n_sounds++;
      else if (depth == 0 && lw_episode_is_likely (name))
        g_ptr_array_add (self->episodes, g_steal_pointer (&child));
      else if (depth == 0 && is_table (name) && self->n_tables++ < MAX_SAMPLED_TABLES
               && lw_sheet_is_likely (child))
        g_ptr_array_add (self->sheets, g_steal_pointer (&child));
      else if (is_named_as_track (name))
        self->n_tracks++;
      else if (depth < MAX_SAMPLED_DEPTH && self->n_files < MAX_SAMPLED_FILES)
        sample_folder (self, child, depth + 1);
    }
}

static Sample
take_sample (const char *folder)
{
  Sample self = { .episodes = g_ptr_array_new_with_free_func (g_free),
                  .sheets = g_ptr_array_new_with_free_func (g_free) };

  sample_folder (&self, folder, 0);
  return self;
}

/* Sounds that mostly have cues or captures already are only those tracks' sounds. */
static gboolean
holds_lines (const Sample *self)
{
  return self->episodes->len == 1 || self->sheets->len == 1 || self->n_sounds > 2 * self->n_tracks;
}

gboolean
lw_drop_is_folder_of_tracks (const char *path)
{
  g_auto (Sample) sample = take_sample (path);

  return g_file_test (path, G_FILE_TEST_IS_DIR) && !lw_mouth_files_are_in (path)
         && !holds_lines (&sample);
}

/* A folder that comes alone stands for the one episode or sheet in it. */
static gboolean
sort_folder (LwDrop *self, const char *path, gboolean is_alone)
{
  g_auto (Sample) sample = take_sample (path);

  if (is_alone && sample.episodes->len == 1)
    self->episode = g_strdup (sample.episodes->pdata[0]);
  else if (is_alone && sample.sheets->len == 1)
    self->sheet = g_strdup (sample.sheets->pdata[0]);

  return !is_alone || holds_lines (&sample);
}

/* A table that no reader knows, and that lies among sounds, is one whose columns must be chosen. */
static gboolean
is_sheet (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (LwInput) input = NULL;
  g_auto (Sample) sample = { 0 };

  if (lw_sheet_is_likely (path))
    return TRUE;

  input = is_table (path) ? open_small (path, MAX_UNKNOWN_SHEET_BYTES) : NULL;
  if (input == NULL || lw_format_sniff (input) != NULL)
    return FALSE;

  sample = take_sample (folder);
  return sample.n_sounds > 1 && holds_lines (&sample);
}

/* A recording with a video is one line and its reference. */
static gboolean
are_several_lines (char **sounds)
{
  guint count = g_strv_length (sounds);

  return count > 2
         || (count == 2 && lw_video_has_suffix (sounds[0]) == lw_video_has_suffix (sounds[1]));
}

/* Turns the tracks into an episode or lines for one, if that is what they are. */
static void
sort_lines (LwDrop *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) sounds = NULL;
  gboolean has_folder = FALSE;
  gboolean has_track = FALSE;

  for (char **path = self->tracks; *path != NULL; path++)
    {
      g_autofree char *whole = g_canonicalize_filename (*path, NULL);
      gboolean is_folder = g_file_test (whole, G_FILE_TEST_IS_DIR)
                           && sort_folder (self, whole, self->tracks[1] == NULL);

      has_folder |= is_folder;
      if (is_folder || lw_sound_has_suffix (whole))
        g_strv_builder_add (builder, whole);
      else if (self->episode == NULL && lw_episode_is_likely (whole))
        self->episode = g_steal_pointer (&whole);
      else if (self->sheet == NULL && (is_table (whole) || self->tracks[1] == NULL)
               && is_sheet (whole))
        self->sheet = g_steal_pointer (&whole);
      else
        has_track |= !is_companion (whole);
    }

  /* A take may have a video and a sound beside its capture. */
  sounds = g_strv_builder_end (builder);
  if (self->episode == NULL && self->sheet == NULL && !has_folder
      && (!are_several_lines (sounds) || has_track))
    return;

  self->sounds = *sounds != NULL ? g_steal_pointer (&sounds) : NULL;
  g_strfreev (self->tracks);
  self->tracks = g_new0 (char *, 1);
  g_clear_pointer (&self->transcript, g_free);
}

gboolean
lw_drop_has_lines (const LwDrop *self)
{
  return self->episode != NULL || self->sheet != NULL || self->sounds != NULL;
}

/* Sorting */

LwDrop *
lw_drop_new (const char *const *paths, gboolean has_sound, LwModelUse use)
{
  g_autoptr (GStrvBuilder) tracks = g_strv_builder_new ();
  LwDrop *self = g_new0 (LwDrop, 1);
  const char *model = NULL;

  for (const char *const *path = paths; *path != NULL; path++)
    has_sound |= lw_sound_is_likely (*path);

  for (const char *const *path = paths; *path != NULL; path++)
    {
      g_autofree char *mouths = dup_mouths_folder (*path);

      if (mouths != NULL && self->mouths == NULL)
        self->mouths = g_steal_pointer (&mouths);
      else if (model == NULL && lw_character_is_likely (*path))
        model = *path;
      else if (self->transcript == NULL && has_sound && is_transcript (*path))
        self->transcript = g_strdup (*path);
      else if (mouths == NULL)
        g_strv_builder_add (tracks, *path);
    }

  if (model != NULL && use != LW_MODEL_AS_TRACK)
    self->character = g_canonicalize_filename (model, NULL);
  if (model != NULL && (use == LW_MODEL_AS_TRACK || use == LW_MODEL_AS_BOTH))
    g_strv_builder_add (tracks, model);
  self->tracks = g_strv_builder_end (tracks);
  sort_lines (self);

  if (model != NULL && use == LW_MODEL_UNDECIDED && !lw_drop_has_lines (self)
      && !lw_drop_has_track (self))
    self->undecided = g_strdupv ((char **) paths);

  return self;
}

LwDrop *
lw_drop_new_for_tracks (const char *const *paths)
{
  LwDrop *self = g_new0 (LwDrop, 1);

  self->tracks = g_strdupv ((char **) paths);
  return self;
}

/* Only a bare video gives way to the next one. */
static gboolean
has_other_recording (const LwDrop *self, const LwDocument *document, const char *video)
{
  const char *sound = document != NULL ? document->sound_path : NULL;

  for (char **path = self->tracks; *path != NULL; path++)
    if (*path != video && !lw_video_has_suffix (*path) && lw_sound_is_likely (*path))
      return TRUE;

  return sound != NULL && self->transcript == NULL && g_file_test (sound, G_FILE_TEST_EXISTS)
         && !lw_path_is_same_file (sound, video)
         && (document->voices->len + document->channels->len > 0 || !lw_video_has_suffix (sound));
}

void
lw_drop_sort_video (LwDrop *self, const LwDocument *document, GCancellable *cancellable)
{
  guint count = g_strv_length (self->tracks);

  /* Alone, it has nothing to be the reference of. */
  if (document == NULL && count < 2)
    return;

  for (guint i = 0; i < count && self->video == NULL; i++)
    {
      char *path = self->tracks[i];
      LwVideoFile file;

      if (lw_sound_is_likely (path) && lw_video_file_probe (&file, path, cancellable, NULL)
          && file.has_pictures && (!file.has_sound || has_other_recording (self, document, path)))
        {
          self->video = path;
          memmove (&self->tracks[i], &self->tracks[i + 1], (count - i) * sizeof *self->tracks);
        }
    }
}

void
lw_drop_free (LwDrop *self)
{
  g_strfreev (self->tracks);
  g_free (self->character);
  g_free (self->mouths);
  g_free (self->transcript);
  g_free (self->video);
  g_strfreev (self->undecided);
  g_free (self->episode);
  g_free (self->sheet);
  g_strfreev (self->sounds);
  g_free (self);
}

/* Only its content tells an expression from a track. */
static gboolean
is_expression (const char *path)
{
  g_autoptr (LwInput) input = open_small (path, MAX_EXPRESSION_BYTES);

  return input != NULL && lw_format_sniff (input) == &lw_format_expression;
}

gboolean
lw_drop_has_track (const LwDrop *self)
{
  for (char **path = self->tracks; *path != NULL; path++)
    if (!lw_sound_is_likely (*path) && !is_expression (*path))
      return TRUE;

  return FALSE;
}

gboolean
lw_drop_has_project (const LwDrop *self)
{
  for (char **path = self->tracks; *path != NULL; path++)
    if (lw_project_file_is_likely (*path))
      return TRUE;

  return self->episode != NULL;
}
