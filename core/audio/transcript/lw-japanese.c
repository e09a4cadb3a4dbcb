#include "audio/transcript/lw-japanese.h"

#include "audio/transcript/lw-coprocess.h"
#include "audio/transcript/lw-plain-word.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define MAX_DIGITS 12

/* Of an answer. No morpheme has so many fields. */
#define END "\t\t\t\t\n"

/* Of a line that MeCab prints. */
enum
{
  FIELD_END,
  FIELD_CLASS,
  FIELD_SUBCLASS,
  FIELD_SPOKEN,
  N_FIELDS
};

/* MeCab knows where its dictionary is. IPADIC has the pronunciation as its ninth feature. */
static const char *const argv[] = {
  "mecab",
  "--output-format-type=",
  "--node-format=%pe\\t%f[0]\\t%f[1]\\t%f[8]\\n",
  "--unk-format=%pe\\t%f[0]\\t%f[1]\\t%m\\n",
  "--eos-format=\\t\\t\\t\\t\\n",
  NULL,
};

/* A first question shows whether the dictionary is of that kind, and in UTF-8. */
static char *
ask (const char *question, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree char *trial = lw_coprocess_ask (argv, "東京\n", END, cancellable, &cause);
  char *answer = NULL;

  if (trial != NULL && !g_str_has_suffix (trial, "\tトーキョー\n"))
    g_set_error_literal (&cause, LW_ERROR, LW_ERROR_PROGRAM, _ ("mecab has another dictionary"));
  else if (trial != NULL)
    answer = lw_coprocess_ask (argv, question, END, cancellable, &cause);

  if (g_error_matches (cause, LW_ERROR, LW_ERROR_PROGRAM))
    g_set_error (
      error, LW_ERROR, LW_ERROR_PROGRAM,
      _ (
        "%s; Japanese needs MeCab with IPADIC in UTF-8, from the packages mecab and mecab-ipadic-utf8"),
      cause->message);
  else if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));

  return answer;
}

/* MeCab leaves digits as they are, and eSpeak NG has the wrong words for most numbers. */
static char *
read_number (const char *digits)
{
  static const char *const names[] = { "ゼロ", "イチ", "ニ",   "サン", "ヨン",
                                       "ゴ",   "ロク", "ナナ", "ハチ", "キュー" };
  static const char *const places[] = { "", "ジュー", "ヒャク", "セン" };
  static const char *const myriads[] = { "", "マン", "オク" };
  gsize length = strlen (digits);
  gboolean is_code = *digits == '0' || length > MAX_DIGITS;
  gboolean has_myriad = FALSE;
  GString *kana = g_string_new (NULL);

  for (gsize i = 0; i < length; i++)
    {
      gsize power = is_code ? 0 : length - 1 - i;
      int digit = digits[i] - '0';

      if (is_code || digit > 1 || (digit == 1 && power % 4 == 0))
        g_string_append (kana, names[digit]);
      if (digit > 0)
        g_string_append (kana, places[power % 4]);

      has_myriad |= digit > 0;
      if (power % 4 == 0 && has_myriad)
        g_string_append (kana, myriads[power / 4]);
      has_myriad &= power % 4 != 0;
    }

  return g_string_free (kana, FALSE);
}

/* A long vowel is one phone, and eSpeak NG would name a length mark that follows none. */
static char *
dup_spoken (const char *text)
{
  GString *spoken;

  if (*text != '\0' && text[strspn (text, G_CSET_DIGITS)] == '\0')
    return read_number (text);

  spoken = g_string_new (text);
  g_string_replace (spoken, "ー", "", 0);
  return g_string_free (spoken, FALSE);
}

static gboolean
is_suffix (char **fields)
{
  /* Particles and auxiliary verbs; then suffixes and dependent words. */
  return g_strv_contains ((const char *[]){ "助詞", "助動詞", NULL }, fields[FIELD_CLASS])
         || g_str_equal (fields[FIELD_SUBCLASS], "接尾")
         || (g_str_equal (fields[FIELD_SUBCLASS], "非自立")
             && !g_str_equal (fields[FIELD_CLASS], "名詞"));
}

/* The dictionary is in NFKC. @origins gets the place in @text of each byte that is returned. */
static char *
normalize (LwSpan text, GPtrArray *origins)
{
  GString *normal = g_string_new (NULL);

  for (const char *p = text.data, *end; p < lw_span_end (text); p = end)
    {
      g_autofree char *letter = NULL;
      g_autofree char *plain = NULL;

      for (end = g_utf8_next_char (p); end < lw_span_end (text); end = g_utf8_next_char (end))
        if (g_unichar_break_type (g_utf8_get_char (end)) != G_UNICODE_BREAK_COMBINING_MARK
            && !g_str_has_prefix (end, "ﾞ") && !g_str_has_prefix (end, "ﾟ"))
          break;

      letter = g_strndup (p, end - p);
      plain = lw_plain_characters (letter);
      g_string_append (normal, g_strdelimit (plain, " ", '_'));
      while (origins->len < normal->len)
        g_ptr_array_add (origins, (gpointer) p);
    }

  g_ptr_array_add (origins, (gpointer) lw_span_end (text));
  return g_string_free (g_string_append_c (normal, '\n'), FALSE);
}

gboolean
lw_japanese_split (
  LwSpan text, LwMorphemeFunc func, gpointer data, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) origins = g_ptr_array_new ();
  g_autofree char *question = normalize (text, origins);
  g_autofree char *answer = ask (question, cancellable, error);
  g_auto (GStrv) lines = answer != NULL ? g_strsplit (answer, "\n", -1) : NULL;
  const char *start = text.data;

  for (char **line = lines; line != NULL && *line != NULL; line++)
    {
      g_auto (GStrv) fields = g_strsplit (*line, "\t", N_FIELDS);
      g_autofree char *spoken = NULL;
      const char *end;

      if (g_strv_length (fields) < N_FIELDS)
        continue;

      end = origins->pdata[MIN (g_ascii_strtoull (fields[FIELD_END], NULL, 10), origins->len - 1)];
      spoken = dup_spoken (fields[FIELD_SPOKEN]);
      func (lw_span_between (start, MAX (start, end)), spoken, end <= start || is_suffix (fields),
            data);
      start = MAX (start, end);
    }

  return answer != NULL;
}
