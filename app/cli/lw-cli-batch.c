#include <stdio.h>
#include <unistd.h>

#include "bake/rig/lw-rig-file.h"
#include "cli/lw-cli-episode.h"
#include "cli/lw-cli-flags.h"
#include "cli/lw-cli-signals.h"
#include "cli/lw-cli.h"
#include "episode/lw-episode-export.h"
#include "jobs/lw-batch.h"
#include "jobs/lw-export.h"
#include "jobs/lw-recognize.h"
#include "model/lw-i18n.h"

#define MAX_JOBS 1024
#define MAX_NOTES_SHOWN 10
#define MAX_WORST_SHOWN 10

typedef struct
{
  char *output;
  char *to;
  char *root;
  char *report;
  char *sheet;
  char *columns;
  int n_jobs;
  gboolean skips_up_to_date;
  gboolean each_voice;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->output);
  g_free (self->to);
  g_free (self->root);
  g_free (self->report);
  g_free (self->sheet);
  g_free (self->columns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static void
on_progress (const LwBatch *batch, gpointer data)
{
  if (isatty (STDERR_FILENO))
    {
      fputc ('\r', stderr);
      fprintf (stderr, _ ("%u of %u"), g_atomic_int_get (&batch->n_settled), batch->items->len);
    }
}

/* One path a line. */
static void
add_listed (LwBatch *batch, const char *root)
{
  char *line = NULL;
  size_t capacity = 0;

  while (getline (&line, &capacity, stdin) >= 0)
    {
      line[strcspn (line, "\r\n")] = '\0';
      if (*line != '\0')
        lw_batch_add (batch, line, root, NULL);
    }

  free (line);
}

/* A reader's option is checked against the formats that have it, since no file is read yet. */
static gboolean
check_read_option (const char *name, const char *value, GError **error)
{
  g_autoptr (GError) failure = NULL;

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      g_autoptr (LwSettings) settings = lw_format_new_read_settings (*format);

      if (lw_settings_find_option (settings, name) != NULL
          && lw_settings_set (settings, name, value, failure == NULL ? &failure : NULL))
        return TRUE;
    }

  if (failure != NULL)
    return lw_fail (error, LW_ERROR_USAGE, "%s", failure->message);

  return lw_fail (error, LW_ERROR_USAGE, _ ("no reader has an option “%s”"), name);
}

/* What would fail for every file is refused once, before any. */
static gboolean
check_flags (const LwFlags *flags, const LwFormat *format, GError **error)
{
  const char *wanted = lw_settings_get (flags->recipe, "retarget");
  const char *dictionary = lw_settings_get (flags->speech, "dictionary");
  g_autoptr (LwRig) rig = NULL;
  GHashTableIter iter;
  gpointer name, value;

  g_hash_table_iter_init (&iter, flags->read);
  while (g_hash_table_iter_next (&iter, &name, &value))
    if (!check_read_option (name, value, error))
      return FALSE;

  if (!lw_export_check_rig (format, flags->recipe, error)
      || (dictionary != NULL && !lw_input_check_path (dictionary, NULL, error)))
    return FALSE;

  rig = lw_rig_load (wanted != NULL ? wanted : "meta", LW_MODEL_NATURAL, error);
  return rig != NULL;
}

/* The target that -o, --to and --write describe. */
static LwEpisodeTarget *
make_target (const LwFlags *flags, const Options *options, GError **error)
{
  g_autoptr (LwSettings) settings = NULL;
  const LwFormat *format;

  if (options->output == NULL || options->to == NULL)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_USAGE, _ ("batch needs both -o DIR and --to ID"));
      return NULL;
    }

  format = lw_format_find_writer (options->to, error);
  if (format == NULL || !check_flags (flags, format, error)
      || (settings = lw_flags_make_write_settings (flags, format, error)) == NULL)
    return NULL;

  return lw_episode_target_new (format, settings, options->output);
}

static gboolean
set_up (LwBatch *batch, const LwFlags *flags, const Options *options, GError **error)
{
  batch->read_options = g_hash_table_ref (flags->read);
  batch->neutral_path = g_strdup (flags->neutral);
  batch->expressions = g_ptr_array_ref (flags->expression_rows);
  batch->expression_paths = g_ptr_array_ref (flags->expression_paths);
  batch->mouths = flags->mouths != NULL ? g_ptr_array_ref (flags->mouths) : NULL;
  batch->report = g_strdup (options->report);
  batch->n_jobs = options->n_jobs;
  batch->skips_up_to_date = options->skips_up_to_date;
  batch->each_voice = options->each_voice;

  return (flags->from == NULL || (batch->from = lw_format_find_reader (flags->from, error)) != NULL)
         && lw_flags_read_neutral (flags, &batch->neutral, error);
}

/* Lays --write over the options of the target at @index. */
static gboolean
adjust_target (LwEpisode *episode, guint index, const LwFlags *flags, GError **error)
{
  LwEpisodeTarget *old = episode->targets->pdata[index];
  g_autoptr (LwSettings) given = NULL;
  LwEpisodeTarget *target;

  if (!check_flags (flags, old->format, error)
      || (given = lw_flags_make_write_settings (flags, old->format, error)) == NULL)
    return FALSE;

  target = lw_episode_target_new (old->format, old->settings, old->folder);
  lw_export_override_settings (target->settings, given);
  episode->targets->pdata[index] = target;
  lw_episode_target_unref (old);
  return TRUE;
}

/* The episode's own targets serve unless a flag speaks of another. */
static gboolean
choose_targets (LwEpisode *episode, const LwFlags *flags, const Options *options, GError **error)
{
  LwEpisodeTarget *target;

  if (episode->targets->len > 0 && options->output == NULL && options->to == NULL)
    {
      for (guint i = 0; i < episode->targets->len; i++)
        if (!adjust_target (episode, i, flags, error))
          return FALSE;

      return TRUE;
    }

  target = make_target (flags, options, error);
  if (target == NULL)
    return FALSE;

  g_ptr_array_set_size (episode->targets, 0);
  g_ptr_array_add (episode->targets, target);
  return TRUE;
}

static LwBatch *
make_episode_batch (const LwFlags *flags, const Options *options, GError **error)
{
  g_autoptr (LwEpisode) episode =
    lw_cli_read_episode (flags, options->sheet, options->columns, error);
  g_autoptr (LwBatch) batch = NULL;

  if (episode == NULL || !choose_targets (episode, flags, options, error))
    return NULL;

  batch = lw_episode_new_batch (episode, NULL, NULL);
  if (options->sheet != NULL)
    lw_episode_add_findings (episode, batch);
  lw_settings_free (batch->recipe);
  batch->recipe = lw_settings_copy (flags->recipe);
  if (lw_cli_find_episode (flags) != NULL)
    g_ptr_array_add (batch->guarded, g_strdup (lw_cli_find_episode (flags)));

  return set_up (batch, flags, options, error) ? g_steal_pointer (&batch) : NULL;
}

static LwBatch *
make_file_batch (const LwFlags *flags, const Options *options, GError **error)
{
  g_autoptr (LwEpisodeTarget) target = make_target (flags, options, error);
  g_autoptr (LwBatch) batch = NULL;

  if (target == NULL)
    return NULL;
  if (flags->files == NULL && isatty (STDIN_FILENO))
    {
      g_set_error (error, LW_ERROR, LW_ERROR_USAGE, _ ("no input file was named"));
      return NULL;
    }

  batch =
    lw_batch_new (target->format, target->settings, flags->recipe, flags->speech, options->output);
  if (!set_up (batch, flags, options, error))
    return NULL;

  for (char **path = flags->files; path != NULL && *path != NULL; path++)
    if (g_str_equal (*path, "-"))
      add_listed (batch, options->root);
    else
      lw_batch_add (batch, *path, options->root, NULL);
  if (flags->files == NULL)
    add_listed (batch, options->root);

  lw_batch_end_inputs (batch, NULL);
  return g_steal_pointer (&batch);
}

static void
print_worst (const LwBatch *batch)
{
  g_autoptr (GPtrArray) recognized = lw_batch_list_worst (batch);

  if (recognized->len > 0)
    fprintf (stderr,
             P_ ("%u sound was recognised:\n", "%u sounds were recognised; the worst first:\n",
                 recognized->len),
             recognized->len);

  for (guint i = 0; i < MIN (recognized->len, MAX_WORST_SHOWN); i++)
    {
      const LwBatchItem *item = recognized->pdata[i];
      g_autofree char *name = lw_batch_item_dup_name (item);
      g_autofree char *verdict = lw_speech_result_describe (item->speech_result);

      fprintf (stderr, "  %s: %s\n", name, verdict);
    }
}

static void
print_results (const LwBatch *batch)
{
  g_autoptr (LwNotes) notes = lw_batch_gather_notes (batch, MAX_NOTES_SHOWN);

  if (isatty (STDERR_FILENO))
    fputs ("\r\033[K", stderr);

  lw_cli_print_notes (notes, NULL);
  if (notes->len > 0)
    fputs (_ ("note: a note is shown for its first file only; --report has every one\n"), stderr);

  for (guint i = 0; i < batch->items->len; i++)
    {
      const LwBatchItem *item = batch->items->pdata[i];

      if (item->error != NULL)
        fprintf (stderr, _ ("failed: %s\n"), item->error);
    }
}

static gboolean
run (LwBatch *batch, const char *report, GError **error)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *summary = NULL;

  lw_cli_cancel_on_signal (cancellable);
  lw_batch_run (batch, cancellable, on_progress, NULL);
  print_results (batch);
  lw_cli_print_notes (batch->notes, NULL);
  print_worst (batch);

  summary = lw_batch_describe (batch);
  if (report != NULL && !lw_batch_write_report (batch, report, error))
    return FALSE;
  if (lw_batch_count (batch, LW_BATCH_PASSED_OVER) == batch->items->len)
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("no cue or capture files were found"));
  if (lw_batch_count (batch, LW_BATCH_FAILED) + lw_batch_count (batch, LW_BATCH_WAITING) > 0)
    return lw_fail (error, LW_ERROR_UNSUPPORTED, "%s", summary);

  fprintf (stderr, "%s\n", summary);
  return TRUE;
}

gboolean
lw_cli_batch (char **args, GError **error)
{
  g_auto (Options) options = { .n_jobs = g_get_num_processors () };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, _ ("The folder to write to"),
      "DIR" },
    { "to", 0, 0, G_OPTION_ARG_STRING, &options.to, _ ("The outputs’ format"), "ID" },
    { "sheet", 0, 0, G_OPTION_ARG_FILENAME, &options.sheet,
      _ ("Take the lines from a dialogue sheet, and name the outputs by their ids"), "FILE" },
    { "columns", 0, 0, G_OPTION_ARG_FILENAME, &options.columns,
      _ ("The sheet’s headings, as in id=Key,text=English; - is none"), "NAME=HEADING" },
    { "each-voice", 0, 0, G_OPTION_ARG_NONE, &options.each_voice,
      _ ("Write a file for each voice, named after it") },
    { "root", 0, 0, G_OPTION_ARG_FILENAME, &options.root,
      _ ("Mirror each input’s path below this folder"), "DIR" },
    { "jobs", 'j', 0, G_OPTION_ARG_INT, &options.n_jobs,
      _ ("Files at a time (default: one for each core)"), "N" },
    { "report", 0, 0, G_OPTION_ARG_FILENAME, &options.report,
      _ ("Write a JSON report, or - for standard output"), "FILE" },
    { "skip-up-to-date", 0, 0, G_OPTION_ARG_NONE, &options.skips_up_to_date,
      _ ("Leave outputs whose inputs and options have not changed") },
    { 0 },
  };
  g_autoptr (LwBatch) batch = NULL;
  g_auto (LwFlags) flags = { 0 };

  lw_flags_init (
    &flags, _ ("DIR|FILE… -o DIR --to ID"),
    _ (
      "Converts each file, or every track in each folder; where there are only sounds and texts, it makes their cues. With - or none, the paths come from standard input, one a line. An episode file brings its own lines, settings and targets."));
  g_option_context_add_main_entries (flags.context, entries, NULL);
  lw_flags_add_reading (&flags);
  lw_flags_add_speech (&flags, lw_batch_new_speech_settings ());
  lw_flags_add_recipe (&flags);

  if (!lw_flags_parse (&flags, args, error))
    return FALSE;
  if (options.columns != NULL && options.sheet == NULL)
    return lw_fail (error, LW_ERROR_USAGE, _ ("columns needs --sheet FILE"));
  if (options.n_jobs < 1 || options.n_jobs > MAX_JOBS)
    return lw_fail (error, LW_ERROR_USAGE, _ ("jobs takes a whole number from 1 to %d"), MAX_JOBS);

  if (lw_flags_read_expressions (&flags, error))
    batch = options.sheet != NULL || lw_cli_find_episode (&flags) != NULL
              ? make_episode_batch (&flags, &options, error)
              : make_file_batch (&flags, &options, error);
  if (batch != NULL && options.report != NULL
      && !lw_batch_check_report (batch, options.report, error))
    return FALSE;

  return batch != NULL && run (batch, options.report, error);
}
