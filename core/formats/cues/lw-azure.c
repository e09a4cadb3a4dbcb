/* Viseme events from Azure's speech SDK, saved as a JSON list. */

#include "formats/cues/lw-cue-reader.h"
#include "io/lw-json-records.h"
#include "model/lw-i18n.h"

/* People name the members as they please. Those that say more come first. */
static const char *const id_names[] = { "viseme_id",  "visemeId", "viseme-id",    "privVisemeId",
                                        "_viseme_id", "viseme",   "viseme_index", "visemeIndex",
                                        "id",         NULL };
static const char *const offset_words[] = { "offset", "time", "start", "tick", "ms", NULL };

static const LwChoice units[] = {
  { "ticks", N_ ("100 ns ticks") },
  { "milliseconds", N_ ("milliseconds") },
  { "seconds", N_ ("seconds") },
  { 0 },
};
static const double units_per_second[] = { 1e7, 1e3, 1 };

/* The name of the member that holds the event's time, such as "audio_offset" or "timeMs". */
static const char *
find_offset_name (const LwJson *event)
{
  g_autoptr (GList) names = lw_json_is_object (event) ? lw_json_list_members (event) : NULL;

  for (const char *const *word = offset_words; *word != NULL; word++)
    for (const GList *name = names; name != NULL; name = name->next)
      {
        g_autofree char *lower = g_ascii_strdown (name->data, -1);

        if (strstr (lower, *word) != NULL)
          return name->data;
      }

  return lw_json_has (event, "t") ? "t" : NULL;
}

/* Many things have an "id" and a time, so then it takes the SDK's word for that, or nothing else.
 */
static LwSniff
sniff (LwInput *input)
{
  LwJson event = lw_json_peek_record (input, id_names);
  const char *offset = find_offset_name (&event);
  g_autofree char *lower = offset != NULL ? g_ascii_strdown (offset, -1) : NULL;
  g_autoptr (GList) members = offset != NULL ? lw_json_list_members (&event) : NULL;

  if (offset == NULL)
    return LW_SNIFF_NO;

  return !lw_span_is (lw_span (lw_json_get_any_member (&event, id_names).name), "id")
             || g_str_has_suffix (lower, "offset") || strstr (lower, "audio") != NULL
             || g_list_length (members) == 2
           ? LW_SNIFF_MAYBE
           : LW_SNIFF_NO;
}

static double
read_member (const LwJson *list, guint index, const char *const *names)
{
  LwJson event = lw_json_get_element (list, index);
  LwJson member = lw_json_get_any_member (&event, names);

  return lw_json_get_number (&member);
}

/* The SDK counts ticks, but its manual's examples divide them into milliseconds. Speech changes
 * shape every tenth of a second or so, which tells the units apart. */
static double
choose_unit (const LwReading *reading, const double *offsets, guint n_events)
{
  const char *given = lw_settings_get (reading->settings, "time-unit");
  double step = n_events > 1 ? lw_times_get_median_step (offsets, n_events) : 0;
  guint unit = 0;

  if (step == 0)
    step = offsets[0];

  if (given != NULL)
    {
      while (unit + 1 < G_N_ELEMENTS (units_per_second) && !g_str_equal (units[unit].value, given))
        unit++;
    }
  else
    {
      unit = step >= 10000 ? 0 : step >= 1 ? 1 : 2;
      lw_notes_add_for (reading->input->notes, "time-unit",
                        _ ("the file does not give its time unit; the times are read as %s"),
                        _ (units[unit].label));
    }

  return units_per_second[unit];
}

static gboolean
read_azure (LwReading *reading)
{
  LwInput *input = reading->input;
  LwJson list = lw_json_read_records (input, id_names);
  guint n_events = lw_json_get_length (&list);
  LwJson first = n_events > 0 ? lw_json_get_element (&list, 0) : (LwJson){ input };
  const char *offset_name = find_offset_name (&first);
  const char *const offset_names[] = { offset_name != NULL ? offset_name : "offset", NULL };
  g_autofree double *offsets = g_new (double, n_events);
  g_auto (LwCueReader) cues = { 0 };
  g_autoptr (GError) error = NULL;
  double per_second;

  for (guint i = 0; i < n_events && lw_input_ok (input); i++)
    offsets[i] = read_member (&list, i, offset_names);
  if (!lw_input_ok (input) || n_events == 0)
    return lw_input_fail (input, 0, _ ("there are no cues"));

  per_second = choose_unit (reading, offsets, n_events);
  lw_cue_reader_init (&cues, input, LW_FIRST_VOICE_NAME, "0");

  for (guint i = 0; i < n_events && lw_input_ok (input); i++)
    {
      LwJson event = lw_json_get_element (&list, i);
      char shape[G_ASCII_DTOSTR_BUF_SIZE];

      g_ascii_formatd (shape, sizeof shape, "%g", read_member (&list, i, id_names));
      if (!lw_cue_reader_add_event (&cues, offsets[i] / per_second, shape, &error))
        return lw_json_fail (&event, "%s", error->message);
    }

  return lw_reading_add_voice (reading, cues.voice, LW_VOCABULARY_MICROSOFT,
                               lw_cue_reader_get_closing_time (&cues, LW_VOCABULARY_MICROSOFT));
}

static const LwOption read_options[] = {
  { "time-unit", N_ ("Time unit"), N_ ("What the offsets count"), LW_OPTION_CHOICE,
    .choices = units },
  { 0 },
};

const LwFormat lw_format_azure = {
  .id = "azure",
  .label = N_ ("Azure viseme events"),
  .suffixes = { ".json" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff,
  .read = read_azure,
  .read_options = read_options,
};
