/* Praat's TextGrid, as aligners such as MFA write it: each tier of phones becomes a voice. Without
 * one, the words are pronounced. */

#include "formats/cues/lw-textgrid-parser.h"

/* A tier's name is its kind, alone or after "SPEAKER - ". */
static LwSpan
get_speaker (const LwTier *tier)
{
  const char *dash = g_strrstr (tier->name, " - ");

  return lw_span_between (tier->name, dash != NULL ? dash : tier->name);
}

static LwLabelKind
get_kind (const LwTier *tier)
{
  const char *dash = g_strrstr (tier->name, " - ");

  return tier->has_intervals
           ? lw_label_kind_from_name (lw_span (dash != NULL ? dash + 3 : tier->name))
           : LW_LABELS_UNKNOWN;
}

/* The labels of the words that go with @phones, or %NULL. */
static const GArray *
use_words (const GArray *tiers, const LwTier *phones)
{
  LwSpan speaker = get_speaker (phones);

  for (guint i = 0; i < tiers->len; i++)
    {
      LwTier *tier = &g_array_index (tiers, LwTier, i);

      if (get_kind (tier) == LW_LABELS_WORDS && get_speaker (tier).length == speaker.length
          && strncmp (tier->name, speaker.data, speaker.length) == 0)
        {
          tier->is_used = TRUE;
          return tier->intervals;
        }
    }

  return NULL;
}

/* Marks the tiers that make voices: the user's, or those of the best kind that there is, or the
 * only one. */
static void
choose_tiers (const GArray *tiers, const char *wanted)
{
  LwLabelKind best = LW_LABELS_UNKNOWN;
  guint n_candidates = 0;

  for (guint i = 0; i < tiers->len; i++)
    {
      const LwTier *tier = &g_array_index (tiers, LwTier, i);

      n_candidates += tier->intervals->len > 0;
      best = MAX (best, get_kind (tier));
    }

  for (guint i = 0; i < tiers->len; i++)
    {
      LwTier *tier = &g_array_index (tiers, LwTier, i);

      if (wanted != NULL)
        tier->is_chosen = tier->has_intervals && g_ascii_strcasecmp (tier->name, wanted) == 0;
      else if (best != LW_LABELS_UNKNOWN)
        tier->is_chosen = get_kind (tier) == best;
      else
        tier->is_chosen = n_candidates == 1 && tier->intervals->len > 0;
    }
}

static const char *
name_speaker (LwReading *reading, const LwTier *tier)
{
  LwSpan speaker = get_speaker (tier);

  return speaker.length > 0 ? lw_input_intern_text (reading->input, speaker) : LW_FIRST_VOICE_NAME;
}

static gboolean
add_voices (LwReading *reading, const LwTextGrid *grid)
{
  g_autoptr (GArray) word_tiers = g_array_new (FALSE, FALSE, sizeof (LwLabelTier));

  choose_tiers (grid->tiers, lw_settings_get (reading->settings, "tier"));
  for (guint i = 0; i < grid->tiers->len; i++)
    {
      LwTier *tier = &g_array_index (grid->tiers, LwTier, i);
      LwLabelTier labels = { tier->name, tier->intervals, get_kind (tier) };

      if (!tier->is_chosen)
        continue;

      tier->is_used = TRUE;
      lw_label_tier_settle (&labels, LW_VOCABULARY_RHUBARB, reading);
      if (labels.kind == LW_LABELS_WORDS)
        {
          labels.name = name_speaker (reading, tier);
          g_array_append_val (word_tiers, labels);
        }
      else if (!lw_reading_add_label_tier (reading, &labels, use_words (grid->tiers, tier),
                                           grid->duration))
        {
          return FALSE;
        }
    }

  return word_tiers->len == 0 || lw_reading_add_word_tiers (reading, word_tiers, grid->duration);
}

/* Fails if no tier was used. */
static gboolean
report_unused (LwReading *reading, const GArray *tiers)
{
  g_auto (LwNameList) names = { 0 };

  for (guint i = 0; i < tiers->len; i++)
    if (!g_array_index (tiers, LwTier, i).is_used)
      lw_name_list_add (&names, g_array_index (tiers, LwTier, i).name);

  if (tiers->len == 0)
    return lw_input_fail (reading->input, 0, _ ("there are no tiers"));
  if (reading->document->voices->len == 0)
    return lw_input_fail (
      reading->input, 0,
      _ ("no tier of phones or words was found; name one of %s with the tier option"),
      lw_name_list_finish (&names));

  if (names.count > 0)
    lw_notes_add_for (reading->input->notes, "tier", _ ("tiers that are not read: %s"),
                      lw_name_list_finish (&names));
  return TRUE;
}

static gboolean
read_textgrid (LwReading *reading)
{
  g_auto (LwTextGrid) grid = { 0 };

  return lw_textgrid_parse (&grid, reading->input) && add_voices (reading, &grid)
         && report_unused (reading, grid.tiers);
}

static const LwOption read_options[] = {
  { "tier", N_ ("Tier"), N_ ("The name of the tier that holds the phones or words"),
    LW_OPTION_TEXT },
  LW_TIMED_LABELS_OPTIONS,
  { 0 },
};

const LwFormat lw_format_textgrid = {
  .id = "textgrid",
  .label = N_ ("Praat TextGrid"),
  .suffixes = { ".TextGrid" },
  .group = LW_FORMAT_CUES,
  .sniff = lw_textgrid_sniff,
  .read = read_textgrid,
  .read_options = read_options,
};
