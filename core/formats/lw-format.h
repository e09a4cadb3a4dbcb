#pragma once

#include "audio/transcript/lw-timed-transcript.h"
#include "bake/plan/lw-plan.h"
#include "io/lw-input.h"
#include "io/lw-output.h"
#include "model/lw-document.h"

/* What a reader is given. It fills the document, and reports through the input. */
typedef struct
{
  LwInput *input;
  const LwSettings *settings;
  LwDocument *document;
  LwTimedTranscript *words; /* that the voices were made from, if the file has no phones */
} LwReading;

typedef struct LwFormat LwFormat;

/* What an export holds. */
typedef struct
{
  guint n_channels; /* 0 for a file of cues */
  gsize n_keys;
  double duration;
  double error;    /* the most that thinning moved a weight */
  const char *rig; /* the interned id of the one that the curves were made in; nullable */
} LwExportSummary;

/* Tells how much of a slow export is done, from 0 to 1, on the thread that runs it. */
typedef struct
{
  void (*report) (double fraction, gpointer data); /* nullable */
  gpointer data;
} LwProgress;

/* What a writer is given. It appends to @out, which is the text of @output. */
typedef struct
{
  const LwFormat *format;
  const LwDocument
    *document;          /* for what the track does not say, such as text kept for this writer */
  const LwPlan *plan;   /* %NULL for a project, as is the track */
  const LwTrack *track; /* finished, and from 0 */
  const LwSettings *settings;
  const char *name; /* of the clip */
  LwOutput *output;
  GString *out;
  LwNotes *notes;
  LwExportSummary *summary; /* of the track, until a writer that writes something else says so */
  const char *path;         /* of the output; nullable */

  /* For a writer of pictures, which bakes each speaker in turn and takes its time. */
  const LwDocument *source; /* before the active voice's look took the place of the document's */
  LwPlanAssets assets;
  LwProgress progress;
  GCancellable *cancellable;
} LwWriting;

typedef enum
{
  LW_SNIFF_NO,
  LW_SNIFF_MAYBE, /* another format could claim it too */
  LW_SNIFF_YES,
} LwSniff;

typedef enum
{
  LW_FORMAT_ENGINE,
  LW_FORMAT_CUES,
  LW_FORMAT_CURVES,
  LW_FORMAT_PICTURES, /* of the stage: all who speak, unless a voice is chosen */
  LW_N_FORMAT_GROUPS,
  LW_FORMAT_PROJECT, /* saved rather than exported, so not among the groups that menus list */
} LwFormatGroup;

#define LW_FORMAT_MAX_SUFFIXES 4

/* A format describes itself. Menus, file filters, dialogs, help and tests all walk these. */
struct LwFormat
{
  const char *id;
  const char *label;
  const char *suffixes[LW_FORMAT_MAX_SUFFIXES + 1]; /* the first is the one written */
  LwFormatGroup group;

  LwSniff (*sniff) (LwInput *input);
  gboolean (*read) (LwReading *reading);
  const LwOption *read_options;

  gboolean (*write) (LwWriting *writing, GError **error);
  const LwOption *write_options;
  const char *usage; /* a line or two on what to do with the written file */

  /* The suffix that the settings call for, where it is not always the first; nullable. */
  const char *(*choose_suffix) (const LwSettings *settings);

  /* Its path is a folder, which it fills itself. Its suffix is "". */
  gboolean writes_folder;

  /* What its plan must provide. Where that depends on the document or on the settings, the
   * nullable @refine_needs corrects a copy. */
  LwWriterNeeds needs;
  gboolean (*refine_needs) (LwWriterNeeds *needs,
                            const LwDocument *document,
                            const LwSettings *settings,
                            GError **error);

  /* Makes the file's own curves from the track's, before they are thinned; nullable. */
  GPtrArray *(*derive_curves) (const LwWriting *writing, GError **error);

  /* The least that is written, so that an oversized export is refused before it starts. */
  guint bytes_per_key;
  guint min_columns;
};

/* Whether the options of @stage can make a difference to the format's files. */
static inline gboolean
lw_format_has_stage (const LwFormat *self, LwStage stage)
{
  return (lw_writer_needs_get_stages (&self->needs) & stage) != 0;
}

/* The suffix for a file that is written with @settings, which are nullable. */
static inline const char *
lw_format_get_suffix (const LwFormat *self, const LwSettings *settings)
{
  return self->choose_suffix != NULL && settings != NULL ? self->choose_suffix (settings)
                                                         : self->suffixes[0];
}

/* Whether the format is offered for export. */
static inline gboolean
lw_format_exports (const LwFormat *self)
{
  return self->write != NULL && self->group != LW_FORMAT_PROJECT;
}

extern const LwFormat lw_format_project, lw_format_expression;

/* Ends with %NULL. */
extern const LwFormat *const lw_formats[];

/* These two fail with a usage error that lists the choices. */
const LwFormat *lw_format_find_reader (const char *id, GError **error);
const LwFormat *lw_format_find_writer (const char *id, GError **error);

/* The format with the longest suffix that @path ends in, so that x.spine.json is not just JSON.
 * @filter and the result are nullable. */
const LwFormat *lw_format_find_by_suffix (const char *path, gboolean (*filter) (const LwFormat *));

/* The file's name without the longest suffix of any format, or else its last one. A %NULL @path
 * gives a name for a clip that has none. */
char *lw_format_dup_stem (const char *path);

/* The writer with the longest suffix that @path ends in. */
const LwFormat *lw_format_find_for_output (const char *path, GError **error);

/* The reader that @input's content calls for; its suffix only settles a tie. Returns %NULL after
 * recording an error. */
const LwFormat *lw_format_sniff (LwInput *input);

/* The length of the format's suffix that @path ends in, or 0. */
gsize lw_format_match_suffix (const LwFormat *self, const char *path);

/* Every reader also takes "encoding" and "fps". */
LwSettings *lw_format_new_read_settings (const LwFormat *self);

/* Runs the reader. Returns %NULL after recording an error in @input. */
LwDocument *lw_format_read (const LwFormat *self, LwInput *input, const LwSettings *settings);

/* The same, and sets @words to those of a file of timed words, or else to %NULL. */
LwDocument *lw_format_read_with_words (const LwFormat *self,
                                       LwInput *input,
                                       const LwSettings *settings,
                                       LwTimedTranscript **words);

/* Writers treat a document by the file that it was first imported from, so a project keeps that
 * file's format and name. The format is nullable. */
void lw_document_keep_origin (LwDocument *self);
const char *lw_document_get_origin_format (const LwDocument *self);
char *lw_document_dup_origin_stem (const LwDocument *self);

/* For a file that states @fps. It stands, with a note if the user gave another rate. */
LwRate lw_reading_keep_rate (const LwReading *self, double fps);

/* For a file that states none: the rate that the user gave, else @fps. */
LwRate lw_reading_get_rate (const LwReading *self, double fps);

/* The same, with a note when @fps is assumed. */
LwRate lw_reading_assume_rate (const LwReading *self, double fps);

#define LW_OPTION_ENCODING                                                                         \
  {                                                                                                \
    "encoding", N_ ("Text encoding"),                                                              \
      N_ ("Such as CP1252 or CP932; UTF-8 unless the file begins with a byte-order mark"),         \
      LW_OPTION_TEXT, .placeholder = LW_DEFAULT_ENCODING                                           \
  }

#define LW_OPTION_SOUND                                                                            \
  {                                                                                                \
    "sound", N_ ("Sound file"), N_ ("The name to link to, in place of the source’s"),              \
      LW_OPTION_TEXT                                                                               \
  }

/* The sound's name for a format with that option, or "" if there is none. Its folder is the
 * user's own business, and stays only in a file of the source's format. */
char *lw_writing_dup_sound_name (const LwWriting *self);

/* For a format that cannot carry words, variants of events, or any events. */
void lw_writing_note_words (const LwWriting *self);
void lw_writing_note_variants (const LwWriting *self);
void lw_writing_note_events (const LwWriting *self);

/* Says that @channels are what the file holds. */
void lw_writing_summarize (const LwWriting *self, const GPtrArray *channels);

/* Fails if the source moves, but none of @channels does. */
gboolean lw_writing_check_motion (const LwWriting *self, const GPtrArray *channels, GError **error);

/* Notes the track's channels that move and are not in the set @written, or that @is_written
 * refuses. */
void lw_writing_note_all_but (const LwWriting *self, GHashTable *written);
void lw_writing_note_left_out (const LwWriting *self, gboolean (*is_written) (const LwChannel *));
