

#include "audio/speech/lw-letter-rules.h"
#include "audio/speech/lw-numerals.h"
#include "audio/speech/lw-transcript.h"
#include "jobs/lw-transcript-file.h"
#include "lw-test.h"

static char *
look_up (const char *word, gpointer data)
{
  static const char *const entries[][2] = {
    { "a", "AH" },
    { "a(2)", "EY" },
    { "and", "AE N D" },
    { "cafe", "K AE F EY" },
    { "cat", "K AE T" },
    { "color", "K AH L ER" },
    { "doctor", "D AA K T ER" },
    { "dollars", "D AA L ER Z" },
    { "don't", "D OW N T" },
    { "drive", "D R AY V" },
    { "five", "F AY V" },
    { "go", "G OW" },
    { "house", "HH AW S" },
    { "million", "M IH L Y AH N" },
    { "no", "N OW" },
    { "percent", "P ER S EH N T" },
    { "stop", "S T AA P" },
    { "to", "T UW" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    if (g_str_equal (word, entries[i][0]))
      return g_strdup (entries[i][1]);

  return NULL;
}

static char *
save (const char *folder, const char *name, const char *text)
{
  char *path = g_build_filename (folder, name, NULL);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

/* "word=PHONES|PHONES", with "?" after a guessed word and " / " between lines. */
static char *
describe (const LwTranscript *transcript)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < transcript->lines->len; i++)
    {
      const LwTranscriptLine *line = lw_transcript_get_line (transcript, i);

      for (guint j = 0; j < line->n_words; j++)
        {
          const LwTranscriptWord *word = lw_transcript_get_word (transcript, line->first_word + j);
          g_autofree char *ways = g_strjoinv ("|", word->pronunciations);

          if (text->len > 0)
            g_string_append (text, j > 0 ? " " : " / ");
          g_string_append_printf (text, "%s%s=%s", word->text, word->is_guessed ? "?" : "", ways);
        }
    }

  return g_string_free (text, FALSE);
}

typedef struct
{
  const char *name;
  const char *text;
  const char *result; /* or the end of an error's message */
  const char *notes;
  const char *dictionary;
} TextCase;

static const TextCase texts[] = {
  { "empty", " … \n", "" },
  { "lines", "“Go!” No\r\nstop. Go", "“Go!”=G OW / No=N OW / stop.=S T AA P / Go=G OW" },
  { "marks", "Don’t—café--no-go", "Don’t—=D OW N T café--=K AE F EY no-go=N OW G OW" },
  { "unspaced", "go,no;go–stop", "go,=G OW no;=N OW go–=G OW stop=S T AA P" },
  { "minus", "go (-5) “-5”", "go=G OW (-5)=M * F AY V “-5”=M * F AY V" },
  { "variants", "a", "a=AH|EY" },
  { "possessives", "cat's house’s cats'", "cat's=K AE T S house’s=HH AW S IH Z cats'?=K AE T S",
    "*“cats” is a guess*" },
  { "abbreviation", "Dr. No", "Dr.=D AA K T ER|D R AY V No=N OW" },
  { "initials", "U.S.A. go", "U.S.A.=Y UW EH S EY go=G OW" },
  { "initialism", "XK", "XK?=EH K S K EY|Z K", "*“xk”*" },
  { "symbols", "5% &", "5%=F AY V P ER S EH N T &=AE N D" },
  { "range", "5–5", "5–5=F AY V F AY V|F AY V T UW F AY V" },
  { "scale", "$5 million", "$5 million=F AY V M IH L Y AH N D AA L ER Z" },
  { "guesses", "stopped colour nooo stophouse blick",
    "stopped?=S T AA P T colour?=K AH L ER nooo?=N OW stophouse?=S T AA P HH AW S blick?=B L IH K",
    "*“blick” are guesses*" },
  { "script", "ANN (to herself, softly): Go [a door\nslams] no", "Go=G OW no=N OW",
    "*brackets*(to herself, softly)*names*“ANN”*" },
  { "names", "Ann: go\nBo Li: no", "go=G OW / no=N OW", "*“Ann”, “Bo Li”*" },
  { "marked-names", "**ANN:** go\n— BO: no", "go=G OW / no=N OW", "*“ANN”, “BO”*" },
  { "not-a-name", "Stop: go", "Stop:=S T AA P go=G OW" },
  { "aside", "go (no no no)", "go=G OW (no=N OW no=N OW no)=N OW" },
  { "srt", "1\n00:00:01,000 --> 00:00:02,000\n<i>Go</i>\n\n2\n00:00:03,000 --> 00:00:04,000\n5\n",
    "Go=G OW / 5=F AY V", "*subtitles*" },
  { "vtt", "WEBVTT\n\nNOTE a\ncat\n\nstop\n00:01.000 --> 00:02.000\nGo\n", "Go=G OW",
    "*subtitles*" },
  { "actions", "*sighs* Go. *looks up*\nANN: *Coughs* “No”", "Go.=G OW / “No”=N OW",
    "*asterisks*sighs*looks up*Coughs*" },
  { "emphasis", "go *no* Go\n*Stop* a cat\n*No!* Go\n**Go**\n* No",
    "go=G OW ?no?=N OW Go=G OW / ?Stop?=S T AA P a=AH|EY cat=K AE T / ?No!?=N OW / Go=G OW / ?*Go?*=G OW / No=N OW" },
  { "entities", "go&nbsp;no &amp; caf&eacute; don&#39;t don&#146;t stop&#x21; &go;",
    "go=G OW no=N OW &=AE N D café=K AE F EY don't=D OW N T don’t=D OW N T stop!=S T AA P / &go;=AE N D G OW" },
  { "escaped-marks", "&gt;&gt; ANN: &lt;i&gt;go\n*sighs*&nbsp;No\n&nbsp;BO: go",
    "go=G OW / No=N OW / go=G OW", "*brackets*<i>*names*“ANN”, “BO”*asterisks*sighs*" },
  { "spelled-breaks", "go\\nno\\r\\nGo\\NNo\\tgo", "go=G OW no=N OW Go=G OW No=N OW go=G OW" },
  { "roman", "V", "V=F AY V|* F IH F TH|V IY" },
  { "cyrillic", "Привет, мир", "*“phones”" },
  { "japanese", "こんにちは世界", "*“phones”" },
  { "some-cyrillic", "stop мир", "stop=S T AA P", "*left out: “мир”*" },
  { "own", "Cat, мир R2-D2's", "Cat,=K IH T|K AA T мир=M IH R R2-D2's=AA R T UW Z", NULL,
    "\xef\xbb\xbf;;; Ours\r\nCAT  K IH1 T # one\r\ncat(2)\tk aa t\r\n\r\nМир,\"M IH R\"\r\nr2-d2 AA R T UW" },
  { "own-phone", "go", "*own.dict:2: expected a CMU phone*“QQ”", NULL, "go G OW\nno N QQ\n" },
  { "own-bare", "go", "*own.dict:1: “go” has no phones after it", NULL, "go\n" },
};

static void
test_text (gconstpointer data)
{
  const TextCase *row = data;
  g_autoptr (LwLexicon) lexicon = lw_lexicon_new (look_up, NULL);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *path =
    row->dictionary != NULL ? save (lw_test_make_folder (), "own.dict", row->dictionary) : NULL;
  g_autoptr (LwTranscript) transcript =
    path == NULL || lw_lexicon_load (lexicon, path, notes, &error)
      ? lw_transcript_new (row->text, lexicon, notes, &error)
      : NULL;
  g_autofree char *result = transcript != NULL ? describe (transcript) : g_strdup (error->message);
  g_autofree char *said = lw_test_join_notes (notes);

  lw_test_assert_matches (result, row->result);
  lw_test_assert_matches (said, row->notes != NULL ? row->notes : "");
}

typedef struct
{
  const char *name;
  const char *text;
  const char *readings;
} NumberCase;

static const NumberCase numbers[] = {
  { "zero", "0", "zero|oh" },
  { "hundreds", "115",
    "one hundred fifteen|one hundred and fifteen|a hundred and fifteen|one fifteen|one one five" },
  { "grouped", "2,000,040", "two million forty|two million and forty" },
  { "year", "1905", "nineteen oh five|one thousand nine hundred five|*" },
  { "decade", "1980s", "nineteen eighties|*" },
  { "ordinal", "22nd", "twenty second" },
  { "twelfth", "12th", "twelfth" },
  { "decimal", "0.05", "zero point zero five|point zero five" },
  { "code", "007", "oh oh seven|zero zero seven" },
  { "telephone", "555-0199", "five five five oh one nine nine|five five five zero one nine nine" },
  { "price", "$1.05", "one dollar and five cents|one dollar five|one oh five" },
  { "pence", "£0.50", "fifty pence" },
  { "sum", "€2.5m", "two point five million euros" },
  { "time", "9:05", "nine oh five" },
  { "hour", "12:00", "twelve o'clock|twelve|twelve hundred" },
  { "fraction", "3/4", "three quarters" },
  { "iso-date", "2024-03-09",
    "march ninth twenty twenty four|the ninth of march twenty twenty four|*" },
  { "either-date", "3/9/1999", "march ninth nineteen ninety nine|*|september third nineteen *" },
  { "day-first", "31/12/2005", "december thirty first two thousand five|the thirty first of *" },
};

static void
test_number (gconstpointer data)
{
  const NumberCase *row = data;
  const char *rest = row->text;
  g_auto (GStrv) readings = lw_numeral_read (&rest);
  g_autofree char *joined = g_strjoinv ("|", readings);

  lw_test_assert_matches (joined, row->readings);
  g_assert_cmpstr (rest, ==, "");
}

static const NumberCase roman_numbers[] = {
  { "two", "ii", "two|the second" },
  { "eight", "viii", "eight|the eighth" },
  { "largest", "xxxix", "thirty nine|the thirty ninth" },
  { "pronoun", "i", "" },
  { "malformed", "vix", "" },
};

static void
test_roman_number (gconstpointer data)
{
  const NumberCase *row = data;
  g_auto (GStrv) readings = lw_numeral_read_roman (row->text);
  g_autofree char *joined = readings != NULL ? g_strjoinv ("|", readings) : g_strdup ("");

  g_assert_cmpstr (joined, ==, row->readings);
}

static void
test_every_spelling_is_said (void)
{
  for (int i = 0; i < 26 * 26 * 26; i++)
    for (int start = 0; start < (i < 26 * 26 ? 3 : 1); start++)
      {
        char word[] = { (char) ('a' + i / 676), (char) ('a' + i / 26 % 26), (char) ('a' + i % 26),
                        '\0' };
        g_autofree char *phones = lw_letter_rules_apply (word + start);

        g_assert_cmpstr (phones, !=, "");
      }
}

static void
test_limit (void)
{
  g_autoptr (LwLexicon) lexicon = lw_lexicon_new (look_up, NULL);
  g_autofree char *text = g_strnfill (LW_MAX_TRANSCRIPT_BYTES + 1, 'a');
  g_autofree char *path = save (lw_test_make_folder (), "long.txt", text);
  g_autoptr (GError) error = NULL;

  g_assert_null (lw_transcript_new (text, lexicon, NULL, &error));
  g_assert_error (error, LW_ERROR, LW_ERROR_LIMIT);
  g_clear_error (&error);
  g_assert_null (lw_transcript_load (path, NULL, NULL, &error));
  g_assert_error (error, LW_ERROR, LW_ERROR_LIMIT);
}

static void
test_beside_sound (void)
{
  const char *folder = lw_test_make_folder ();
  g_autofree char *sound = g_build_filename (folder, "take.1.wav", NULL);
  g_autofree char *cues = save (folder, "take.1.txt", "0.00\tX\n0.29\tD\n0.44\tX\n");
  g_autofree char *words = NULL;
  g_autofree char *found = NULL;
  g_autofree char *text = NULL;

  g_assert_null (lw_transcript_find (sound));

  words = save (folder, "Take.1.TXT", "10 caf\xe9s\n");
  found = lw_transcript_find (sound);
  g_assert_cmpstr (found, ==, words);

  text = lw_transcript_load (found, "CP1252", NULL, NULL);
  g_assert_cmpstr (text, ==, "10 cafés\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_test_add_table ("/transcript/text", texts, test_text);
  lw_test_add_table ("/transcript/number", numbers, test_number);
  lw_test_add_table ("/transcript/roman-number", roman_numbers, test_roman_number);
  g_test_add_func ("/transcript/every-spelling-is-said", test_every_spelling_is_said);
  g_test_add_func ("/transcript/limit", test_limit);
  g_test_add_func ("/transcript/beside-sound", test_beside_sound);

  return g_test_run ();
}
