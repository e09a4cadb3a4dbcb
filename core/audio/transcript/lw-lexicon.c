#include "audio/transcript/lw-lexicon.h"

#include "audio/speech/lw-phones.h"
#include "audio/transcript/lw-plain-word.h"
#include "audio/transcript/lw-text-file.h"
#include "model/lw-i18n.h"

#define MAX_FILE_BYTES 16000000
#define MAX_PHONES 100
#define MAX_VARIANTS 8
#define SEPARATORS " \t,;|\"="

struct LwLexicon
{
  GHashTable *words; /* from a folded word to a GPtrArray of pronunciations */
};

void
lw_lexicon_free (LwLexicon *self)
{
  g_hash_table_unref (self->words);
  g_free (self);
}

/* Writers leave the accents off Latin letters, but other scripts' marks tell words apart. */
static char *
fold (const char *word)
{
  g_autofree char *plain = lw_plain_characters (word);
  g_autofree char *decomposed = g_utf8_normalize (plain, -1, G_NORMALIZE_NFD);
  GString *key = g_string_new (NULL);

  for (const char *p = decomposed; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (!g_unichar_ismark (c) || key->len == 0 || !g_ascii_isalpha (key->str[key->len - 1]))
        g_string_append_unichar (key, g_unichar_tolower (c));
    }

  return g_string_free (key, FALSE);
}

const char *const *
lw_lexicon_look_up (const LwLexicon *self, const char *word)
{
  g_autofree char *key = self != NULL ? fold (word) : NULL;
  const GPtrArray *found = key != NULL ? g_hash_table_lookup (self->words, key) : NULL;

  return found != NULL ? (const char *const *) found->pdata : NULL;
}

static LwSpan
cut_field (LwSpan *line)
{
  const char *end = lw_span_end (*line);
  const char *start = line->data;
  const char *p;

  while (start < end && strchr (SEPARATORS, *start) != NULL)
    start++;
  for (p = start; p < end && strchr (SEPARATORS, *p) == NULL;)
    p++;

  *line = lw_span_between (p, end);
  return lw_span_between (start, p);
}

static gboolean
is_end (LwSpan field)
{
  return field.length == 0 || *field.data == '#' || lw_span_has_prefix (field, "//");
}

static const char *
find_phone (LwSpan field)
{
  LwPhone phone;

  if (strchr ("012", field.data[field.length - 1]) != NULL)
    field.length--;

  return lw_phone_parse (field.data, field.length, &phone) ? lw_phone_get_name (phone) : NULL;
}

/* Returns %NULL after recording an error. */
static char *
read_phones (LwInput *input, guint number, LwSpan word, LwSpan rest)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint count = 0;

  for (LwSpan field = cut_field (&rest); !is_end (field) && lw_input_ok (input);
       field = cut_field (&rest))
    {
      const char *phone = find_phone (field);

      if (phone == NULL)
        lw_input_fail_expected (input, number, _ ("a CMU phone, such as AH or SH"), field);
      else if (++count > MAX_PHONES)
        lw_input_fail_limit (input, number, _ ("a word has more phones than the limit of %d"),
                             MAX_PHONES);
      else
        g_string_append_printf (text, count > 1 ? " %s" : "%s", phone);
    }

  if (count == 0)
    lw_input_fail (input, number, _ ("“%s” has no phones after it"), lw_span_excerpt (word).text);

  return lw_input_ok (input) ? g_strdup (text->str) : NULL;
}

/* Takes @pronunciation. Returns %FALSE if the word has no room for it. */
static gboolean
add_word (LwLexicon *self, LwSpan word, char *pronunciation)
{
  g_autofree char *spelling = g_strndup (word.data, word.length);
  g_autofree char *key = fold (spelling);
  char *variant = strrchr (key, '(');
  GPtrArray *known;

  if (variant != NULL && g_ascii_isdigit (variant[1]))
    *variant = '\0';
  if (g_str_has_suffix (key, ":"))
    key[strlen (key) - 1] = '\0';

  known = g_hash_table_lookup (self->words, key);
  if (known == NULL)
    {
      known = g_ptr_array_new_null_terminated (1, g_free, TRUE);
      g_hash_table_insert (self->words, g_steal_pointer (&key), known);
    }

  if (g_ptr_array_find_with_equal_func (known, pronunciation, g_str_equal, NULL))
    g_free (pronunciation);
  else
    g_ptr_array_add (known, pronunciation);

  return known->len <= MAX_VARIANTS;
}

static void
read_entry (LwLexicon *self, LwInput *input, guint number, LwSpan line)
{
  gboolean is_comment = lw_span_has_prefix (lw_span_trim (line), ";");
  LwSpan word = cut_field (&line);
  char *pronunciation =
    is_comment || is_end (word) ? NULL : read_phones (input, number, word, line);

  if (pronunciation != NULL && !add_word (self, word, pronunciation))
    lw_input_fail_limit (input, number, _ ("“%s” has more pronunciations than the limit of %d"),
                         lw_span_excerpt (word).text, MAX_VARIANTS);
}

LwLexicon *
lw_lexicon_load (const char *path, LwNotes *notes, GError **error)
{
  g_autoptr (LwInput) input = lw_text_file_open (path, NULL, MAX_FILE_BYTES, error);
  g_autoptr (LwLexicon) self = NULL;
  LwLines lines;
  LwSpan line;

  if (input == NULL)
    return NULL;

  self = g_new (LwLexicon, 1);
  self->words =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

  /* Text that is pasted from a web page has no-break spaces. */
  for (char *p = strstr (input->buffer, "\u00a0"); p != NULL; p = strstr (p, "\u00a0"))
    p[0] = p[1] = ' ';

  lines = (LwLines){ input->text };
  while (lw_input_ok (input) && lw_lines_next (&lines, &line))
    read_entry (self, input, lines.number, line);

  if (input->notes->len > 0)
    lw_notes_add (
      notes, _ ("%s: some words are not valid UTF-8 and will not be found; save the file as UTF-8"),
      input->name);

  return lw_input_finish (input, error) ? g_steal_pointer (&self) : NULL;
}
