#pragma once

#include <gio/gio.h>

#include "model/lw-document.h"

/* What a model is for. */
typedef enum
{
  LW_MODEL_AS_CHARACTER,
  LW_MODEL_AS_TRACK,
  LW_MODEL_AS_BOTH,
  LW_MODEL_UNDECIDED, /* the character, unless it comes without a track and animates its own face */
} LwModelUse;

/* Files that arrive together, by what they are for. All of them are used, or none. */
typedef struct
{
  char **tracks;   /* with sounds, expressions and projects; there may be none */
  char *character; /* these three are nullable */
  char *mouths;    /* a folder of drawings */
  char *transcript;
  char *video;      /* a reference, once lw_drop_sort_video() has found one; nullable */
  char **undecided; /* all the paths, if the character might be meant as the track; nullable */

  /* With any of these three, which are nullable and absolute, there are no tracks. */
  char *episode;
  char *sheet;
  char **sounds; /* many, or folders of them */
} LwDrop;

/* Words are of use only with a sound, among @paths or where they land, which @has_sound says.
 * Without one they count as a track, and are refused as one. */
LwDrop *lw_drop_new (const char *const *paths, gboolean has_sound, LwModelUse use);

/* Files that are known to be tracks or sounds. */
LwDrop *lw_drop_new_for_tracks (const char *const *paths);
void lw_drop_free (LwDrop *self);

/* Takes out of the tracks a video that is only a reference: one with no sound, or one that would
 * displace a recording. @document, which is nullable, is what the files join. This runs ffmpeg, so
 * it is for a worker. */
void lw_drop_sort_video (LwDrop *self, const LwDocument *document, GCancellable *cancellable);

/* Whether any of the tracks is more than a sound or an expression, which only join a clip. */
gboolean lw_drop_has_track (const LwDrop *self);

/* An episode counts as one. */
gboolean lw_drop_has_project (const LwDrop *self);

/* Whether it is an episode, or lines for one. */
gboolean lw_drop_has_lines (const LwDrop *self);

/* Whether @path is a folder that can only be converted as a batch: not one of mouths or of lines.
 */
gboolean lw_drop_is_folder_of_tracks (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwDrop, lw_drop_free)
