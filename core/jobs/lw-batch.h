#pragma once

#include "audio/speech/lw-speech.h"
#include "formats/lw-format.h"
#include "jobs/lw-transcript-file.h"

/* The report that the app leaves among the outputs. */
#define LW_BATCH_REPORT_NAME "lipwright-report.json"

typedef enum
{
  LW_BATCH_WAITING, /* not begun, or cancelled */
  LW_BATCH_WRITTEN,
  LW_BATCH_UP_TO_DATE,
  LW_BATCH_FAILED,
  LW_BATCH_PASSED_OVER, /* in a folder, but not a track */
  LW_N_BATCH_STATES,
} LwBatchState;

typedef struct
{
  char *input;
  char *root;   /* the folder that the outputs mirror */
  char *output; /* %NULL if passed over */
  LwBatchState state;
  char *error; /* the cause of a failure */
  LwNotes *notes;
  gboolean is_sound;
  char *companion;   /* a sound's transcript, or a raw take's neutral pose; nullable */
  GPtrArray *inputs; /* the paths of all that goes into the output, once that is known */
  LwSpeechResult *speech_result; /* of a sound that this run has written; else %NULL */

  /* For a line of an episode, which may have several targets; else all %NULL. */
  char *id;
  const LwFormat *format;
  char *folder;

  GPtrArray *voice_outputs; /* the paths in place of @output, if it has one for each voice */
} LwBatchItem;

typedef struct LwBatch LwBatch;

/* Writes the output of @item, and sets its state unless that fails. Workers call it. */
typedef gboolean (*LwBatchConvert) (LwBatch *batch,
                                    LwBatchItem *item,
                                    GCancellable *cancellable,
                                    GError **error);

/* Many files, each converted alone to one format. Set the fields, add the inputs, end them, then
 * run. */
struct LwBatch
{
  const LwFormat *format;
  LwSettings *settings; /* of the format's write options */
  LwSettings *recipe;
  LwSettings *speech; /* see lw_batch_new_speech_settings() */
  char *folder;       /* for the outputs */

  const LwFormat *from; /* nullable, as are the next seven */
  GHashTable *read_options;
  GPtrArray *neutral;
  char *neutral_path;
  GPtrArray *expressions; /* of LwExpressionLayer, for every file's stack */
  GPtrArray *expression_paths;
  GPtrArray *mouths; /* see lw_given_mouths_parse() */
  char *report; /* where one will be written, so that the last run's is not taken for a track */

  GPtrArray *guarded; /* the paths of more files that nothing may replace, such as a sheet */

  /* How items are converted, for a batch that is not of plain files. */
  LwBatchConvert convert;
  gpointer data;
  GDestroyNotify free_data;

  guint n_jobs; /* 0 uses every core */
  gboolean skips_up_to_date;
  gboolean each_voice;
  gint64 began; /* the real time at which it was made */

  LwFolderIndex *index; /* for finding sounds and transcripts */

  /* For a run: the identities of what no output may replace, and a table from each output, in
   * folded case, to its item. */
  GMutex outputs_mutex;
  GHashTable *inputs;
  GHashTable *outputs;

  GMutex character_mutex;
  LwCharacter *character; /* the last that a file needed, which the next will likely need too */

  GPtrArray *items;  /* of LwBatchItem */
  GPtrArray *sounds; /* of LwBatchItem: found, but not yet known to need cues */
  LwNotes *notes;    /* about the batch as a whole */
  guint n_settled;   /* atomic: the items that a run has dealt with */
  int n_thousandths; /* atomic: the progress within the items in hand */
};

/* lw_speech_options, and "sounds": which sounds are recognised. */
LwSettings *lw_batch_new_speech_settings (void);

/* Copies the settings. */
LwBatch *lw_batch_new (const LwFormat *format,
                       const LwSettings *settings,
                       const LwSettings *recipe,
                       const LwSettings *speech,
                       const char *folder);
void lw_batch_free (LwBatch *self);

/* Adds a file, or every track in a folder and below. Outputs mirror the paths from @root, which if
 * %NULL is the folder itself, or the file's own. */
void lw_batch_add (LwBatch *self, const char *path, const char *root, GCancellable *cancellable);

/* Decides which sounds are recognised, which depends on all that was added. */
void lw_batch_end_inputs (LwBatch *self, GCancellable *cancellable);

/* Called on the running thread, a few times a second and at the end. */
typedef void (*LwBatchProgress) (const LwBatch *batch, gpointer data);

/* Carries on past files that fail. An input whose output another shares, or is itself an input,
 * fails unwritten. @progress may be %NULL. */
void
lw_batch_run (LwBatch *self, GCancellable *cancellable, LwBatchProgress progress, gpointer data);

/* Fails if a report at @path would replace a file that the batch reads. Until it has run, that
 * leaves out the files that its tracks link. */
gboolean lw_batch_check_report (const LwBatch *self, const char *path, GError **error);

/* What messages call it: its id, or else its file. */
char *lw_batch_item_dup_name (const LwBatchItem *self);

guint lw_batch_count (const LwBatch *self, LwBatchState state);

/* "12 written, 1 failed". */
char *lw_batch_describe (const LwBatch *self);

/* Many files mostly repeat a few notes, so this has each once, after the name of the first item
 * that has it; and no more than @limit. */
LwNotes *lw_batch_gather_notes (const LwBatch *self, guint limit);

/* The items that were recognised, worst first. The array only borrows them. */
GPtrArray *lw_batch_list_worst (const LwBatch *self);

/* Writes JSON with the counts, and each file's state, cause and notes. Recognised sounds come
 * first, from the worst. Files are named from their roots, so that it can be passed on. */
gboolean lw_batch_write_report (const LwBatch *self, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwBatch, lw_batch_free)
