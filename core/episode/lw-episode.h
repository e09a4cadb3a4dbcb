#pragma once

#include "formats/lw-format.h"
#include "formats/lw-sheet.h"

/* Many lines of dialogue, with what they share. docs/episodes.md describes them.
 *
 * Episodes, lines and targets are snapshots, as documents are: once shared they never change. To
 * edit one, change a copy, which shares all the parts that stay the same. Paths are absolute. */

#define LW_MAX_EPISODE_LINES LW_MAX_SHEET_ROWS
#define LW_MAX_EPISODE_TARGETS 32

typedef enum
{
  LW_LINE_WAITING, /* to be analysed */
  LW_LINE_ANALYSED,
  LW_LINE_FIXED, /* edited by hand */
  LW_LINE_APPROVED,
  LW_LINE_FAILED,
  LW_LINE_MISSING, /* its sound */
  LW_N_LINE_STATUSES,
} LwLineStatus;

typedef struct
{
  char *id;    /* the user's text; see lw_episode_dup_file_stem() */
  char *sound; /* nullable, as are all the other pointers; no text is ever "" */
  char *text;
  char *imported_text; /* the sheet's or transcript's, once @text was changed by hand; may be "" */
  char *speaker;
  char *language;
  char *expression; /* a name in the library, perhaps with a strength: "smile 50%" */
  char *project;    /* where its cues are saved */
  LwLineStatus status;

  /* Where it departs from the episode's recipe: the options that it sets, and those that it leaves
   * unset although the episode sets them. */
  LwSettings *overrides;
  char **resets;
  GPtrArray *cast; /* those who look different in this line alone */

  /* From its last analysis, so that a list need open nothing. */
  double duration;
  double confidence; /* from 0 to 1; negative if there is none */
  gboolean mismatches;
  char *error;         /* why it failed */
  char *analysed_from; /* a digest of the sound's content, the text and the speech settings */
  LwNotes *lost_fixes; /* that could not follow their words, each with its time; never empty */
} LwEpisodeLine;

LwEpisodeLine *lw_episode_line_new (const char *id);
LwEpisodeLine *lw_episode_line_copy (const LwEpisodeLine *self);
LwEpisodeLine *lw_episode_line_ref (const LwEpisodeLine *self);
void lw_episode_line_unref (LwEpisodeLine *self);
gboolean lw_episode_line_equal (const LwEpisodeLine *self, const LwEpisodeLine *other);

/* Returns whether the sound is there. A line that is not shared yet becomes missing, or waits
 * again, accordingly; but one that was fixed or approved stays so. */
gboolean lw_episode_line_check_sound (LwEpisodeLine *self);

/* Where and how Export All writes. */
typedef struct
{
  const LwFormat *format;
  LwSettings *settings; /* of the format's write options */
  char *folder;
} LwEpisodeTarget;

/* Copies the nullable @settings. */
LwEpisodeTarget *
lw_episode_target_new (const LwFormat *format, const LwSettings *settings, const char *folder);
LwEpisodeTarget *lw_episode_target_ref (const LwEpisodeTarget *self);
void lw_episode_target_unref (LwEpisodeTarget *self);

/* "id", "sound" and so on, as files and flags spell them; ends with %NULL. */
extern const char *const lw_column_ids[];

typedef struct
{
  GPtrArray *lines;   /* of LwEpisodeLine, in order; no two have one lw_episode_dup_key() */
  GPtrArray *targets; /* of LwEpisodeTarget */
  GPtrArray *cast;    /* as in LwDocument; nullable */
  LwSettings *recipe;
  LwSettings *speech; /* of lw_speech_options */

  char *sheet;                 /* that the lines came from; nullable */
  char *columns[LW_N_COLUMNS]; /* the headings that were read from it; "" for none */
  char *encoding;              /* of the sheet and of transcripts; nullable */

  GPtrArray *data_roots; /* where its lines' expressions are sought, after the usual roots */

  /* What the last reading of a sheet or of sounds left out. */
  GPtrArray *unlisted_sounds; /* the paths of sounds with no row */
  GPtrArray *repeated_ids;
} LwEpisode;

LwEpisode *lw_episode_new (void);

/* Its settings, @lines and @targets are its own to change, and hold the same lines and targets. */
LwEpisode *lw_episode_copy (const LwEpisode *self);
LwEpisode *lw_episode_ref (const LwEpisode *self);
void lw_episode_unref (LwEpisode *self);

static inline const LwEpisodeLine *
lw_episode_get_line (const LwEpisode *self, guint index)
{
  return g_ptr_array_index (self->lines, index);
}

/* The index of the line with just that id, or -1. */
int lw_episode_find_line (const LwEpisode *self, const char *id);

/* Takes @line, in place of the one at @index. */
void lw_episode_set_line (LwEpisode *self, guint index, LwEpisodeLine *line);

/* What the files of the line @id are called, before their suffix: a relative path that is valid on
 * any system and cannot leave its folder. Slashes in an id make folders. */
char *lw_episode_dup_file_stem (const char *id);

/* Equal for ids whose files would be one on some disk. */
char *lw_episode_dup_key (const char *id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwEpisodeLine, lw_episode_line_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwEpisodeTarget, lw_episode_target_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwEpisode, lw_episode_unref)
