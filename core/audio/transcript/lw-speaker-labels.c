#include "audio/transcript/lw-speaker-labels.h"

#include "audio/transcript/lw-prose.h"
#include "model/lw-speaker-name.h"

#define MAX_LABEL_BYTES 40
#define MAX_LABEL_WORDS 3
#define MAX_LINES_PER_LABEL 5
#define FULL_WIDTH_COLON 0xff1a

/* A line's opening that may be a name. */
typedef struct
{
  LwSpan name;
  const char *start; /* of its line's number, or else of the name */
  const char *end;   /* of its colon or other mark */
  gboolean has_capitals;
  gboolean has_small_letters;
  gboolean is_phrase;   /* a later word begins with a small letter */
  gboolean is_doubtful; /* its mark is as common after a word that is said */
  gboolean opens_text;
} Candidate;

typedef gboolean (*ReadLabel) (LwSpan line, Candidate *self);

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
    "act",        "attention",   "caution",  "chapter", "characters", "danger",     "error",
    "example",    "finally",     "first",    "hint",    "important",  "nb",         "note",
    "notice",     "objective",   "p.s.",     "part",    "ps",         "remember",   "reminder",
    "scene",      "second",      "step",     "third",   "tip",        "title",      "update",
    "warning",    "acto",        "capítulo", "escena",  "guion",      "guión",      "nota",
    "personajes", "título",      "achtung",  "hinweis", "personen",   "szene",      "titel",
    "acte",       "personnages", "remarque", "scène",   "titre",      "personaggi", "scena",
    "titolo",     "personagens", "注",       "注意",
  };
  g_autofree char *key = dup_key (self);
  gsize length = strlen (key);

  while (length > 0 && (g_ascii_isdigit (key[length - 1]) || key[length - 1] == ' '))
    key[--length] = '\0';

  for (gsize i = 0; i < G_N_ELEMENTS (headings); i++)
    if (g_str_is_ascii (headings[i]) ? g_str_equal (headings[i], key)
                                     : lw_speaker_names_match (headings[i], key))
      return TRUE;

  return FALSE;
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

/* The bytes of the dashes and Markdown's marks that begin @line. */
static gsize
measure_bullets (LwSpan line)
{
  const char *p = line.data;

  while (p < lw_span_end (line) && g_utf8_strchr (" \t-–—•>*_#", -1, g_utf8_get_char (p)) != NULL)
    p = g_utf8_next_char (p);

  return p - line.data;
}

/* Reads the words that begin @line, up to a colon or its end. Returns whether they could be a
 * name. */
static gboolean
read_candidate (LwSpan line, Candidate *self)
{
  const char *start = line.data + measure_bullets (line), *p;

  *self = (Candidate){ .start = start };
  if (start == lw_span_end (line) || !lw_prose_can_begin_sentence (start))
    return FALSE;

  for (p = start; p < lw_span_end (line); p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c == ':' || c == FULL_WIDTH_COLON)
        break;
      if (g_utf8_strchr (",!?\"，、。！？「", -1, c) != NULL)
        return FALSE;
      self->is_phrase |= g_unichar_islower (c) && p[-1] == ' ';
      self->has_capitals |= g_unichar_isupper (c);
      self->has_small_letters |= g_unichar_islower (c);
    }

  self->name = lw_span_trim (lw_span_between (start, p));
  self->end = p < lw_span_end (line) ? g_utf8_next_char (p) : NULL;

  return lw_prose_count_words (self->name) <= MAX_LABEL_WORDS
         && self->name.length <= MAX_LABEL_BYTES && !is_scene_heading (self->name)
         && !is_heading (self);
}

/* The colon of a time, as in “Gate 3:15”, ends no name. */
static gboolean
read_colon_label (LwSpan line, Candidate *self)
{
  return read_candidate (line, self) && self->end != NULL
         && !(self->end[-1] == ':' && g_ascii_isdigit (*self->end))
         && !(g_unichar_isdigit (g_utf8_get_char (self->end))
              && g_unichar_isdigit (g_utf8_get_char (g_utf8_prev_char (lw_span_end (self->name)))));
}

/* In a play, a name ends in a full stop and a dash. One in capitals may end in just one of the two,
 * or in a tab. */
static const char play_marks[] = "^.{2,80}?((?<!\\.)\\. ?[-–—])"
                                 "|^.{2,80}?((?<!\\.)\\. | [-–] |—|\\t)";

static gboolean
read_play_label (LwSpan line, Candidate *self)
{
  static GRegex *regex;
  g_autoptr (GMatchInfo) match = NULL;
  int mark, end;

  if (g_once_init_enter (&regex))
    g_once_init_leave (&regex, g_regex_new (play_marks, 0, 0, NULL));

  if (!g_regex_match_full (regex, line.data, (gssize) line.length, 0, 0, &match, NULL))
    return FALSE;

  g_match_info_fetch_pos (match, g_match_info_get_match_count (match) - 1, &mark, &end);
  if (!read_candidate ((LwSpan){ line.data, mark }, self) || self->end != NULL)
    return FALSE;

  self->end = line.data + end;
  self->is_doubtful = g_match_info_get_match_count (match) > 2;

  return !self->is_doubtful
         || (is_in_capitals (self)
             && g_utf8_strlen (self->name.data, (gssize) self->name.length) > 1
             && has_small_letters (line));
}

/* The bytes of a number that begins @line, as in “12. ANN:”. */
static gsize
measure_number (LwSpan line)
{
  gsize length = strspn (line.data, "0123456789");

  return length > 0 && length < line.length && strchr (".)\t", line.data[length]) != NULL
           ? length + 1
           : 0;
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

static gboolean
recurs (GHashTable *counts, const Candidate *candidate)
{
  g_autofree char *key = dup_key (candidate);

  return GPOINTER_TO_UINT (g_hash_table_lookup (counts, key)) > 1;
}

/* “Woman in red:” is a name, but “He said:” is not. So a phrase must recur, among other names
 * that are not in capitals either. */
static void
drop_phrases (GArray *candidates)
{
  g_autoptr (GHashTable) counts = count_names (candidates);
  gboolean has_names = FALSE, has_capitals = FALSE;
  guint n_kept = 0;

  for (guint i = 0; i < candidates->len; i++)
    {
      has_names |= !g_array_index (candidates, Candidate, i).is_phrase;
      has_capitals |= is_in_capitals (&g_array_index (candidates, Candidate, i));
    }

  for (guint i = 0; i < candidates->len; i++)
    {
      Candidate candidate = g_array_index (candidates, Candidate, i);

      if (!candidate.is_phrase || (has_names && !has_capitals && recurs (counts, &candidate)))
        g_array_index (candidates, Candidate, n_kept++) = candidate;
    }

  g_array_set_size (candidates, n_kept);
}

/* Sets @n_lines to how many are not blank. */
static GArray *
find_labels (const char *text, ReadLabel read_label, guint *n_lines)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  LwLines lines = { lw_span (text) };
  LwSpan whole;

  for (*n_lines = 0; lw_lines_next (&lines, &whole);)
    {
      LwSpan line = lw_span_trim (whole);
      gsize number = measure_number (line);
      Candidate found;

      *n_lines += line.length > 0;
      if (!read_label (lw_span_trim (lw_span_between (line.data + number, lw_span_end (line))),
                       &found))
        continue;

      if (number > 0)
        found.start = line.data;
      found.opens_text = *n_lines == 1;
      g_array_append_val (candidates, found);
    }

  drop_phrases (candidates);
  return candidates;
}

static void
take (char *text, const Candidate *candidate, GArray *labels)
{
  g_autofree char *name = dup_name (candidate);
  LwSpeakerLabel label = { candidate->name.data - text, g_intern_string (name) };

  g_array_append_val (labels, label);
  lw_prose_blank (text, candidate->end != NULL ? lw_span_between (candidate->start, candidate->end)
                                               : candidate->name);
}

static gboolean
are_names_usual (const GArray *candidates, guint n_lines)
{
  return candidates->len > 1
         && (g_array_index (candidates, Candidate, 0).opens_text
             || candidates->len * MAX_LINES_PER_LABEL >= n_lines);
}

/* “Listen:” may well be said, and a wrong name would take all the lines after it. So one that is
 * not in capitals counts only where names are usual, and among names in capitals it must recur. */
static void
take_likely (char *text, const GArray *candidates, guint n_lines, GArray *labels)
{
  g_autoptr (GHashTable) counts = count_names (candidates);
  gboolean is_script = are_names_usual (candidates, n_lines);
  guint n_in_capitals = 0;

  for (guint i = 0; i < candidates->len; i++)
    n_in_capitals += is_in_capitals (&g_array_index (candidates, Candidate, i));

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      gboolean is_stray =
        n_in_capitals > 1 && candidate->has_small_letters && !recurs (counts, candidate);

      if (is_in_capitals (candidate) || (is_script && !is_stray))
        take (text, candidate, labels);
    }
}

void
lw_speaker_labels_take (char *text, GArray *labels)
{
  guint n_lines;
  g_autoptr (GArray) candidates = find_labels (text, read_colon_label, &n_lines);

  take_likely (text, candidates, n_lines, labels);
}

/* “NO. Never” is said, so names with such marks must take turns on at least half of the lines. */
static gboolean
is_play (const GArray *candidates, guint n_lines)
{
  g_autoptr (GHashTable) counts = count_names (candidates);
  guint n_sure = 0;

  for (guint i = 0; i < candidates->len; i++)
    n_sure += !g_array_index (candidates, Candidate, i).is_doubtful;

  if (2 * n_sure > candidates->len)
    return are_names_usual (candidates, n_lines);

  return g_hash_table_size (counts) > 1 && g_hash_table_size (counts) < candidates->len
         && 2 * candidates->len >= n_lines;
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
                      && is_in_capitals (&found) && lw_span_end (line)[-1] != '.';
      follows_break = line.length == 0 || !g_ascii_isalnum (lw_span_end (line)[-1]);
    }

  return candidates;
}

/* Titles stand as names do, but seldom recur or are all of one word. */
static void
take_screenplay (char *text, GArray *labels)
{
  g_autoptr (GArray) candidates = find_screenplay_names (text);
  g_autoptr (GHashTable) counts = count_names (candidates);
  gboolean are_single_words = TRUE;

  for (guint i = 0; i < candidates->len; i++)
    are_single_words &= lw_prose_count_words (g_array_index (candidates, Candidate, i).name) == 1;
  if (candidates->len < 2 || (!are_single_words && g_hash_table_size (counts) == candidates->len))
    return;

  for (guint i = 0; i < candidates->len; i++)
    take (text, &g_array_index (candidates, Candidate, i), labels);
}

void
lw_speaker_labels_take_script (char *text, GArray *labels)
{
  guint n_lines;
  g_autoptr (GArray) with_colons = find_labels (text, read_colon_label, &n_lines);
  g_autoptr (GArray) of_play = find_labels (text, read_play_label, &n_lines);
  LwLines lines = { lw_span (text) };
  LwSpan line;

  take_likely (
    text, of_play->len > with_colons->len && is_play (of_play, n_lines) ? of_play : with_colons,
    n_lines, labels);
  if (labels->len == 0)
    take_screenplay (text, labels);

  while (labels->len > 0 && lw_lines_next (&lines, &line))
    if (is_scene_heading (lw_span_trim (line)))
      lw_prose_blank (text, line);
}
