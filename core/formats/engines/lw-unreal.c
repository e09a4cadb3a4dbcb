/* Unreal's curve table: a row of times, then a row of values for each curve. */

#include "formats/capture/lw-rows.h"
#include "formats/engines/lw-engine.h"
#include "formats/engines/lw-key-table.h"
#include "formats/engines/lw-on-character.h"
#include "io/lw-number.h"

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

/* A repeated time would abort the import, so of those that are written alike, the later stays. */
static GArray *
get_distinct_times (const LwKeyTable *table)
{
  GArray *times = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize i = 0; i < table->n_times; i++)
    if (i + 1 == table->n_times
        || lw_time_round (table->times[i], LW_TIMES_FLOAT)
             < lw_time_round (table->times[i + 1], LW_TIMES_FLOAT))
      g_array_append_vals (times, &table->times[i], 1);

  return times;
}

typedef struct
{
  const GPtrArray *curves;
  const GArray *times;
} Rows;

static void
print_row (GString *out, gsize row, gconstpointer data)
{
  const Rows *rows = data;
  const LwChannel *curve = rows->curves->pdata[row];
  g_autofree float *values = g_new (float, rows->times->len);

  lw_channel_sample_many (curve, &g_array_index (rows->times, double, 0), rows->times->len, values);
  g_string_append (out, curve->name);
  for (guint i = 0; i < rows->times->len; i++)
    lw_number_append (g_string_append_c (out, ','), values[i], 6);
  g_string_append_c (out, '\n');
}

static void
write_table (LwWriting *writing, const LwKeyTable *table)
{
  const GPtrArray *rows = table->columns;
  g_autoptr (GArray) headings = get_distinct_times (table);
  const double *times = &g_array_index (headings, double, 0);

  g_string_append (writing->out, "Name");
  for (guint i = 0; i < headings->len; i++)
    lw_engine_append (writing->out, ",", times[i]);
  g_string_append_c (writing->out, '\n');

  lw_output_print (writing->output, rows->len, headings->len, print_row, &(Rows){ rows, headings });
  writing->summary->n_keys = (gsize) rows->len * headings->len;
}

static gboolean
write_unreal (LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) rows = lw_engine_name_for_character (writing, is_any, error);
  g_auto (LwKeyTable) table = { 0 };

  if (rows == NULL)
    return FALSE;

  if (!lw_check_column_count (rows->len, error) || !check_names (rows, error)
      || !lw_engine_finish_channels (writing, rows, error))
    return FALSE;

  lw_writing_note_events (writing);

  lw_key_table_init (&table, (LwChannel *const *) rows->pdata, rows->len,
                     lw_engine_get_length (writing), LW_STEPS_KEPT);
  lw_notes_add (writing->notes, table.keying == LW_KEYS_STEPPED
                                  ? _ ("when Unreal asks for the interpolation, choose Constant")
                                  : _ ("when Unreal asks for the interpolation, choose Linear"));
  write_table (writing, &table);

  return TRUE;
}

static const LwOption options[] = {
  { "naming", N_ ("Row names"), N_ ("How the character’s morph targets are spelled"),
    LW_OPTION_CHOICE, "plain", .choices = lw_engine_namings },
  LW_OPTION_PREFIX (),
  LW_OPTION_RENAME (),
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
  .needs = { LW_PAYLOAD_KEYS, LW_ENGINE_NEEDS },
  .bytes_per_key = 2,
};
