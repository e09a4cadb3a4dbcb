/* Unreal's curve table: a row of times, then a row of values for each curve. */

#include "bake/lw-mix.h"
#include "bake/lw-stepped.h"
#include "formats/capture/lw-rows.h"
#include "formats/engines/lw-engine.h"

static gboolean
is_any (const LwChannel *channel)
{
  return TRUE;
}

static gboolean
check_names (const GPtrArray *rows, GError **error)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < rows->len; i++)
    {
      const char *name = ((const LwChannel *) rows->pdata[i])->name;

      /* The apostrophe that guards a formula in other tables would become part of the name. */
      if (strpbrk (name, "\"', \t\r\n") != NULL || strchr ("=+-@", *name) != NULL
          || g_ascii_strcasecmp (name, "None") == 0)
        return lw_fail (error, LW_ERROR_UNSUPPORTED,
                        _ ("“%s” cannot name a row of an Unreal curve table; rename it"),
                        lw_span_excerpt (lw_span (name)).text);
      if (!g_hash_table_add (taken, g_ascii_strdown (name, -1)))
        return lw_fail (error, LW_ERROR_UNSUPPORTED,
                        _ ("Unreal ignores case, so two rows would both be named “%s”; rename one"),
                        name);
    }

  return TRUE;
}

/* The whole table has one interpolation, so steps beside lines become key pairs. */
static void
settle_interpolation (const LwWriting *writing, GPtrArray *rows)
{
  gboolean has_lines = FALSE;

  for (guint i = 0; i < rows->len; i++)
    has_lines |= ((const LwChannel *) rows->pdata[i])->keying != LW_KEYS_STEPPED;

  for (guint i = 0; has_lines && i < rows->len; i++)
    {
      g_autoptr (LwChannel) pairs = lw_stepped_to_pairs (rows->pdata[i], writing->track->rate);

      lw_channel_array_replace (rows, i, lw_engine_span_clip (writing, pairs, pairs->name));
    }

  lw_notes_add (writing->notes, has_lines
                                  ? _ ("when Unreal asks for the interpolation, choose Linear")
                                  : _ ("when Unreal asks for the interpolation, choose Constant"));
}

/* Every time at which some row has a key. A repeated time would abort the import, so of those
 * that single precision cannot tell apart, the later stays. */
static GArray *
gather_times (const GPtrArray *rows)
{
  GArray *all = g_array_new (FALSE, FALSE, sizeof (double));
  guint n_kept = 0;
  double *times;

  for (guint i = 0; i < rows->len; i++)
    {
      const LwChannel *row = rows->pdata[i];

      g_array_append_vals (all, row->times, row->n_keys);
    }

  g_array_sort (all, lw_compare_doubles);
  times = &g_array_index (all, double, 0);
  for (guint i = 0; i < all->len; i++)
    if (i + 1 == all->len
        || lw_time_round (times[i], LW_TIMES_FLOAT) < lw_time_round (times[i + 1], LW_TIMES_FLOAT))
      times[n_kept++] = times[i];

  return g_array_set_size (all, n_kept);
}

static void
write_table (LwWriting *writing, const GPtrArray *rows)
{
  g_autoptr (GArray) columns = gather_times (rows);
  g_autofree float *values = g_new (float, columns->len);
  const double *times = &g_array_index (columns, double, 0);

  g_string_append (writing->out, "Name");
  for (guint i = 0; i < columns->len; i++)
    lw_engine_append (writing->out, ",", times[i]);
  g_string_append_c (writing->out, '\n');

  for (guint row = 0; row < rows->len && lw_output_flush (writing->output); row++)
    {
      const LwChannel *curve = rows->pdata[row];

      lw_channel_sample_many (curve, times, columns->len, values);
      g_string_append (writing->out, curve->name);
      for (guint i = 0; i < columns->len; i++)
        lw_engine_append (writing->out, ",", values[i]);
      g_string_append_c (writing->out, '\n');
    }

  writing->summary->n_keys = (gsize) rows->len * columns->len;
}

static gboolean
write_unreal (LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) rows = lw_engine_name_channels (writing, is_any, error);

  if (rows == NULL || !lw_check_column_count (rows->len, error) || !check_names (rows, error)
      || !lw_engine_finish_channels (writing, rows, error))
    return FALSE;

  lw_writing_note_words (writing);
  lw_writing_note_events (writing);
  settle_interpolation (writing, rows);
  write_table (writing, rows);

  return TRUE;
}

static const LwOption options[] = {
  { "naming", N_ ("Row names"), N_ ("How the character’s morph targets are spelled"),
    LW_OPTION_CHOICE, "plain", .choices = lw_engine_namings },
  LW_OPTION_PREFIX,
  LW_OPTION_RENAME,
  { 0 },
};

const LwFormat lw_format_unreal_curves = {
  .id = "unreal-curves",
  .label = N_ ("Unreal curve table"),
  .suffixes = { ".curves.csv" },
  .group = LW_FORMAT_ENGINE,
  .write = write_unreal,
  .write_options = options,
  .usage = N_ (
    "Drop it in the Content Browser and import it as a CurveTable. The game then reads each row and sets the morph target of that name."),
  .bake = { .thins = TRUE, .precision = LW_TIMES_FLOAT, .needs_angles = TRUE },
  .bytes_per_key = 2,
};
