#include "audio/transcript/lw-speaker-labels.h"

#include "audio/transcript/lw-prose.h"

#define MAX_LABEL_BYTES 40
#define MAX_LABEL_WORDS 3
#define MAX_LINES_PER_LABEL 5
#define FULL_WIDTH_COLON 0xff1a

/* A line's opening that may be a name. */
typedef struct
{
  LwSpan name;
  const char *end; /* of its colon */
  gboolean has_capitals;
  gboolean has_small_letters;
} Candidate;

char *
lw_speaker_dup_key (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *folded = g_utf8_casefold (valid, -1);

  return g_utf8_normalize (folded, -1, G_NORMALIZE_ALL);
}

static char *
dup_name (const Candidate *self)
{
  return g_strstrip (g_strdelimit (g_strndup (self->name.data, self->name.length), "*", ' '));
}

static char *
dup_key (const Candidate *self)
{
  g_autofree char *name = dup_name (self);

  return lw_speaker_dup_key (name);
}

static gboolean
is_in_capitals (const Candidate *self)
{
  return self->has_capitals && !self->has_small_letters;
}

/* Words that stand where a name does, alone or with a number, but name nobody. */
static gboolean
is_heading (const Candidate *self)
{
  static const char *const headings[] = {
    "act",       "attention", "caution",  "chapter",   "danger",   "error",    "example",
    "finally",   "first",     "hint",     "important", "nb",       "note",     "notice",
    "objective", "p.s.",      "part",     "ps",        "remember", "reminder", "scene",
    "second",    "step",      "third",    "tip",       "update",   "warning",  "nota",
    "hinweis",   "achtung",   "remarque", "注",        "注意",     NULL,
  };
  g_autofree char *key = dup_key (self);
  gsize length = strlen (key);

  while (length > 0 && (g_ascii_isdigit (key[length - 1]) || key[length - 1] == ' '))
    key[--length] = '\0';

  return g_strv_contains (headings, key);
}

/* The bytes of the dashes and Markdown's marks that begin @line. */
static gsize
measure_bullets (LwSpan line)
{
  const char *p = line.data;

  while (p < lw_span_end (line) && g_utf8_strchr (" \t-–—•>*_#", -1, g_utf8_get_char (p)) != NULL)
    p = g_utf8_next_char (p);

  return p - line.data;
}

/* Reads the capitalised words that begin @line, up to a colon or its end. Returns whether they
 * could be a name. */
static gboolean
read_candidate (LwSpan line, Candidate *self)
{
  const char *start = line.data + measure_bullets (line), *p;

  *self = (Candidate){ 0 };
  if (start == lw_span_end (line) || !lw_prose_can_begin_sentence (start))
    return FALSE;

  for (p = start; p < lw_span_end (line); p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c == ':' || c == FULL_WIDTH_COLON)
        break;
      if (g_utf8_strchr (",!?\"，、。！？「", -1, c) != NULL
          || (g_unichar_islower (c) && p[-1] == ' '))
        return FALSE;
      self->has_capitals |= g_unichar_isupper (c);
      self->has_small_letters |= g_unichar_islower (c);
    }

  self->name = lw_span_trim (lw_span_between (start, p));
  self->end = p < lw_span_end (line) ? g_utf8_next_char (p) : NULL;

  return lw_prose_count_words (self->name) <= MAX_LABEL_WORDS
         && self->name.length <= MAX_LABEL_BYTES && !is_heading (self);
}

/* The colon of a time, as in “Gate 3:15”, ends no name. */
static gboolean
read_label (LwSpan line, Candidate *self)
{
  return read_candidate (line, self) && self->end != NULL
         && !(self->end[-1] == ':' && g_ascii_isdigit (*self->end))
         && !(g_unichar_isdigit (g_utf8_get_char (self->end))
              && g_unichar_isdigit (g_utf8_get_char (g_utf8_prev_char (lw_span_end (self->name)))));
}

/* From the key of each name among @candidates to how often it is there. */
static GHashTable *
count_names (const GArray *candidates)
{
  GHashTable *counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < candidates->len; i++)
    {
      char *key = dup_key (&g_array_index (candidates, Candidate, i));
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, key));

      g_hash_table_insert (counts, key, GUINT_TO_POINTER (count + 1));
    }

  return counts;
}

static void
take (char *text, const Candidate *candidate, GArray *labels)
{
  g_autofree char *name = dup_name (candidate);
  LwSpeakerLabel label = { candidate->name.data - text, g_intern_string (name) };

  g_array_append_val (labels, label);
  lw_prose_blank (text, candidate->end != NULL
                          ? lw_span_between (candidate->name.data, candidate->end)
                          : candidate->name);
}

/* “Listen:” may well be said, and a wrong name would take all the lines after it. So one that is
 * not in capitals counts only where names are usual, and among names in capitals it must recur. */
void
lw_speaker_labels_take (char *text, GArray *labels)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  g_autoptr (GHashTable) counts = NULL;
  LwLines lines = { lw_span (text) };
  gboolean opens_with_label = FALSE, is_script;
  guint n_lines = 0, n_in_capitals = 0;
  Candidate found;
  LwSpan line;

  while (lw_lines_next (&lines, &line))
    {
      n_lines += lw_span_trim (line).length > 0;
      if (!read_label (line, &found))
        continue;

      g_array_append_val (candidates, found);
      n_in_capitals += is_in_capitals (&found);
      opens_with_label |= n_lines == 1;
    }

  counts = count_names (candidates);
  is_script =
    candidates->len > 1 && (opens_with_label || candidates->len * MAX_LINES_PER_LABEL >= n_lines);

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      g_autofree char *key = dup_key (candidate);
      gboolean is_stray = n_in_capitals > 1 && candidate->has_small_letters
                          && GPOINTER_TO_UINT (g_hash_table_lookup (counts, key)) == 1;

      if (is_in_capitals (candidate) || (is_script && !is_stray))
        take (text, candidate, labels);
    }
}

static gboolean
is_scene_heading (LwSpan line)
{
  return g_str_has_prefix (line.data, "INT.") || g_str_has_prefix (line.data, "EXT.");
}

static gboolean
has_small_letters (LwSpan line)
{
  for (const char *p = line.data; p < lw_span_end (line); p = g_utf8_next_char (p))
    if (g_unichar_islower (g_utf8_get_char (p)))
      return TRUE;

  return FALSE;
}

/* Lines in capitals that follow a break, and have a speech straight beneath. */
static GArray *
find_screenplay_names (const char *text)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  LwLines lines = { lw_span (text) };
  gboolean follows_break = TRUE, awaits_speech = FALSE;
  Candidate found;
  LwSpan whole;

  while (lw_lines_next (&lines, &whole))
    {
      LwSpan line = lw_span_trim (whole);

      /* A direction beneath a name has been made spaces. */
      if (awaits_speech && line.length == 0 && whole.length > 0)
        continue;

      if (awaits_speech && has_small_letters (line))
        g_array_append_val (candidates, found);

      awaits_speech = follows_break && read_candidate (line, &found) && found.end == NULL
                      && is_in_capitals (&found) && !is_scene_heading (line)
                      && lw_span_end (line)[-1] != '.';
      follows_break = line.length == 0 || !g_ascii_isalnum (lw_span_end (line)[-1]);
    }

  return candidates;
}

/* Titles stand as names do, but seldom recur or are all of one word. */
void
lw_speaker_labels_take_screenplay (char *text, GArray *labels)
{
  g_autoptr (GArray) candidates = find_screenplay_names (text);
  g_autoptr (GHashTable) counts = count_names (candidates);
  LwLines lines = { lw_span (text) };
  gboolean are_single_words = TRUE;
  LwSpan line;

  for (guint i = 0; i < candidates->len; i++)
    are_single_words &= lw_prose_count_words (g_array_index (candidates, Candidate, i).name) == 1;
  if (candidates->len < 2 || (!are_single_words && g_hash_table_size (counts) == candidates->len))
    return;

  for (guint i = 0; i < candidates->len; i++)
    take (text, &g_array_index (candidates, Candidate, i), labels);

  while (lw_lines_next (&lines, &line))
    if (is_scene_heading (lw_span_trim (line)))
      lw_prose_blank (text, line);
}
