/* ElevenLabs' alignment: three lists, of characters and of when each starts and ends. */

#include "formats/cues/lw-timed-words.h"
#include "io/lw-json.h"

#define STARTS "character_start_times_seconds"
#define ENDS "character_end_times_seconds"

/* The normalised text comes second, since it spells other scripts in Latin letters. */
static const char *const alignment_names[] = { "alignment", "normalized_alignment", NULL };

static LwJson
find_alignment (const LwJson *root)
{
  return lw_json_has (root, alignment_names[0]) || lw_json_has (root, alignment_names[1])
           ? lw_json_get_any_member (root, alignment_names)
           : *root;
}

static LwSniff
sniff (LwInput *input)
{
  LwJson root, alignment;

  if (!lw_input_begins_as_json (input))
    return LW_SNIFF_NO;

  root = lw_json_get_root (input);
  alignment = find_alignment (&root);
  return lw_json_has (&alignment, STARTS) ? LW_SNIFF_YES : LW_SNIFF_NO;
}

static gboolean
check_length (const LwJson *times, guint count)
{
  return lw_json_get_length (times) == count
         || lw_json_fail (times, _ ("expected one time for each of the %u characters, found %u"),
                          count, lw_json_get_length (times));
}

static gboolean
read_elevenlabs (LwReading *reading)
{
  g_autoptr (LwTimedWords) words = lw_timed_words_new (reading);
  g_autoptr (GError) error = NULL;
  LwJson root = lw_json_get_root (reading->input);
  LwJson alignment = find_alignment (&root);
  LwJson characters = lw_json_get_member (&alignment, "characters");
  LwJson starts = lw_json_get_member (&alignment, STARTS);
  LwJson ends = lw_json_get_member (&alignment, ENDS);
  guint count = lw_json_get_length (&characters);

  if (!check_length (&starts, count) || !check_length (&ends, count))
    return FALSE;

  for (guint i = 0; i < count && lw_input_ok (reading->input); i++)
    {
      LwJson character = lw_json_get_element (&characters, i);
      LwJson start = lw_json_get_element (&starts, i);
      LwJson end = lw_json_get_element (&ends, i);

      if (!lw_timed_words_append (words, lw_json_get_string (&character),
                                  lw_json_get_number (&start), lw_json_get_number (&end), &error))
        return lw_json_fail (&character, "%s", error->message);
    }

  return lw_timed_words_finish (words, NULL, 0);
}

const LwFormat lw_format_elevenlabs = {
  .id = "elevenlabs",
  .label = N_ ("ElevenLabs alignment"),
  .suffixes = { ".elevenlabs.json" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff,
  .read = read_elevenlabs,
  .read_options = lw_timed_words_options,
};
