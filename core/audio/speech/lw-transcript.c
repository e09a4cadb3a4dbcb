#include "audio/speech/lw-transcript.h"

#include "audio/speech/lw-numerals.h"
#include "audio/speech/lw-pronounce.h"
#include "audio/speech/lw-unspoken.h"
#include "io/lw-span.h"
#include "io/lw-xml.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

/* A longer run without a space is cut, which keeps the work on each word small. */
#define MAX_WORD_BYTES 100

typedef struct
{
  LwTranscript *transcript;
  const LwLexicon *lexicon;
  GString *line;      /* the text since the last line ended */
  guint first_word;   /* of that line */
  GPtrArray *guessed; /* with repeats */
  LwNameList foreign; /* words in a script that cannot be read */
  gsize n_letters;
  gsize n_foreign_letters;
} Reader;

static void
clear_word (gpointer data)
{
  LwTranscriptWord *word = data;

  g_free (word->text);
  g_strfreev (word->pronunciations);
}

static void
clear_line (gpointer data)
{
  g_free (((LwTranscriptLine *) data)->text);
}

void
lw_transcript_free (LwTranscript *self)
{
  g_array_unref (self->lines);
  g_array_unref (self->words);
  g_strfreev (self->guessed);
  g_free (self);
}

static void
end_line (Reader *self)
{
  LwTranscriptLine line = { NULL, self->first_word,
                            self->transcript->words->len - self->first_word };

  if (line.n_words > 0)
    {
      line.text = g_strstrip (g_strdup (self->line->str));
      g_array_append_val (self->transcript->lines, line);
    }

  self->first_word += line.n_words;
  g_string_truncate (self->line, 0);
}

static gboolean
is_blank (const char *p)
{
  gunichar c = g_utf8_get_char (p);

  return g_unichar_isspace (c) || g_unichar_iscntrl (c) || c == 0x200b || c == 0xfeff;
}

/* Whether the text from @start to @p ends in a mark that parts words even without a space. */
static gboolean
ends_in_break (const char *start, const char *p)
{
  static const char *const marks[] = { "—", "―", "…", "--", "..", "!", "?" };

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if ((gsize) (p - start) > strlen (marks[i])
        && g_str_has_prefix (p - strlen (marks[i]), marks[i]))
      return TRUE;

  return FALSE;
}

/* These marks part words, but not the digits of “1,000” or “5–7”. */
static gboolean
ends_in_soft_break (const char *start, const char *p)
{
  const char *mark = g_utf8_prev_char (p);

  return mark > start && g_utf8_strchr (",;–", -1, g_utf8_get_char (mark)) != NULL;
}

static gboolean
begins_word (const char *start, const char *p)
{
  gunichar c = g_utf8_get_char (p);

  return (g_unichar_isalnum (c) && ends_in_break (start, p))
         || (g_unichar_isalpha (c) && ends_in_soft_break (start, p));
}

static const char *
find_word_end (const char *start)
{
  gboolean spans_space = lw_numeral_has_scale (start);
  const char *p = g_utf8_next_char (start);

  for (; p - start < MAX_WORD_BYTES; p = g_utf8_next_char (p))
    if (spans_space && *p == ' ')
      spans_space = FALSE;
    else if (is_blank (p) || begins_word (start, p))
      break;

  return p;
}

static gboolean
ends_sentence (const char *word)
{
  const char *last = g_utf8_find_prev_char (word, word + strlen (word));

  while (last > word && g_utf8_strchr ("\"'”’»)*_", -1, g_utf8_get_char (last)) != NULL)
    last = g_utf8_prev_char (last);

  return *last == '!' || *last == '?'
         || (*last == '.' && !g_str_has_suffix (word, "..") && !lw_is_abbreviation (word));
}

/* A word that the user's dictionary has is not foreign, whatever its script. */
static void
count_letters (Reader *self, const char *word, gboolean is_said)
{
  gsize n_latin = 0;
  gsize n_other = 0;

  for (const char *p = word; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);
      GUnicodeScript script = g_unichar_get_script (c);

      if (script == G_UNICODE_SCRIPT_LATIN || g_unichar_isdigit (c))
        n_latin++;
      else if (c == 0xfffd || (script != G_UNICODE_SCRIPT_COMMON && g_unichar_isalpha (c)))
        n_other++;
    }

  self->n_letters += n_latin + n_other;
  if (n_other > 0 && (!is_said || (n_latin > 0 && n_other > n_latin)))
    {
      self->n_foreign_letters += n_other;
      lw_name_list_add (&self->foreign, lw_span_excerpt (lw_span (word)).text);
    }
}

static void
read_word (Reader *self, LwSpan span)
{
  g_autofree char *text = g_strndup (span.data, span.length);
  guint n_guessed = self->guessed->len;
  LwTranscriptWord word = { .pronunciations = lw_pronounce (self->lexicon, text, self->guessed) };

  count_letters (self, text, word.pronunciations != NULL);
  g_string_append (self->line, text);
  if (word.pronunciations != NULL)
    {
      word.text = g_strdup (text);
      word.is_guessed = self->guessed->len > n_guessed;
      g_array_append_val (self->transcript->words, word);
    }

  if (ends_sentence (text))
    end_line (self);
}

static void
read_text (Reader *self, const char *text)
{
  for (const char *p = text, *end; *p != '\0'; p = end)
    {
      end = is_blank (p) ? g_utf8_next_char (p) : find_word_end (p);
      if (!is_blank (p))
        read_word (self, lw_span_between (p, end));
      else if (*p == '\n' || *p == '\r')
        end_line (self);
      else if (self->line->len > 0 && self->line->str[self->line->len - 1] != ' ')
        g_string_append_c (self->line, ' ');
    }

  end_line (self);
}

static char **
list_guessed (const GPtrArray *guessed, LwNotes *notes)
{
  g_autoptr (GStrvBuilder) distinct = g_strv_builder_new ();
  g_auto (LwNameList) names = { 0 };

  for (guint i = 0; i < guessed->len; i++)
    {
      guint count = names.count;

      lw_name_list_add (&names, guessed->pdata[i]);
      if (names.count > count)
        g_strv_builder_add (distinct, guessed->pdata[i]);
    }

  if (names.count > 0)
    lw_notes_add_for (
      notes, "dictionary",
      P_ ("the pronunciation of %s is a guess; a dictionary of your own can give it",
          "the pronunciations of %s are guesses; a dictionary of your own can give them",
          names.count),
      lw_name_list_finish (&names));

  return g_strv_builder_end (distinct);
}

static gboolean
check_script (Reader *self, LwNotes *notes, GError **error)
{
  if (self->n_foreign_letters * 2 > self->n_letters)
    return lw_fail (
      error, LW_ERROR_UNSUPPORTED,
      _ (
        "the transcript is not in Latin letters, and only English words can be aligned; for other languages, leave it out and use the method “phones”"));

  if (self->foreign.count > 0)
    lw_notes_add_for (notes, "dictionary",
                      _ ("words that are not in Latin letters are left out: %s"),
                      lw_name_list_finish (&self->foreign));

  return TRUE;
}

static gboolean
fill (LwTranscript *transcript,
      const char *text,
      const LwLexicon *lexicon,
      LwNotes *notes,
      GError **error)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *spoken = lw_html_unescape (valid);
  g_autoptr (GString) line = g_string_new (NULL);
  g_autoptr (GPtrArray) guessed = g_ptr_array_new_with_free_func (g_free);
  Reader reader = {
    .transcript = transcript, .lexicon = lexicon, .line = line, .guessed = guessed
  };
  gboolean is_readable;

  lw_unspoken_blank (spoken, notes);
  read_text (&reader, spoken);
  is_readable = check_script (&reader, notes, error);
  lw_name_list_clear (&reader.foreign);
  if (is_readable)
    transcript->guessed = list_guessed (guessed, notes);

  return is_readable;
}

LwTranscript *
lw_transcript_new (const char *text, const LwLexicon *lexicon, LwNotes *notes, GError **error)
{
  g_autoptr (LwTranscript) self = NULL;

  if (strlen (text) > LW_MAX_TRANSCRIPT_BYTES)
    {
      g_set_error_literal (error, LW_ERROR, LW_ERROR_LIMIT,
                           _ ("the transcript is over the limit of 1 MB"));
      return NULL;
    }

  self = g_new0 (LwTranscript, 1);
  self->lines = g_array_new (FALSE, FALSE, sizeof (LwTranscriptLine));
  self->words = g_array_new (FALSE, FALSE, sizeof (LwTranscriptWord));
  g_array_set_clear_func (self->lines, clear_line);
  g_array_set_clear_func (self->words, clear_word);

  return fill (self, text, lexicon, notes, error) ? g_steal_pointer (&self) : NULL;
}
