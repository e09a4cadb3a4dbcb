#include "audio/transcript/lw-transcript.h"
#include "jobs/lw-transcript-file.h"
#include "lw-test.h"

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

  for (guint i = 0; i < transcript->words->len; i++)
    {
      const LwTranscriptWord *word = lw_transcript_get_word (transcript, i);
      g_autofree char *ways = g_strjoinv ("|", word->pronunciations);

      if (i > 0)
        g_string_append (text, word[-1].ends_line ? " / " : " ");
      g_string_append_printf (text, "%s%s=%s", word->text, word->is_guessed ? "?" : "", ways);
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
  const char *language;
} TextCase;

static const TextCase texts[] = {
  { "empty", " … \n", "" },
  { "lines", "“Go!” No\r\nstop. Go", "“Go!”=G OW / No=N OW / stop.=S T AA P / Go=G OW" },
  { "marks", "Don’t—café--no-go", "Don’t—=D OW N T café--=K AE F EY no-go=N OW G OW" },
  { "unspaced", "go,no;go–stop", "go,=G OW no;=N OW go–=G OW stop=S T AA P" },
  { "abbreviation", "Dr. No", "Dr.=D AA K T ER|D R AY V No=N OW" },
  { "initials", "U.S.A. go", "U.S.A.=Y UW EH S EY go=G OW" },
  { "weak-forms", "of the", "of=AH V|AX V the=DH AX|DH IY" },
  { "scale", "$5 million", "$5 million=F AY V M IH L * N D AA L ER Z" },
  { "pictures", "go😀 ♪ no™", "go😀=G OW no™=N OW" },
  { "commands", "[[no \001go \00150S", "[[no=N OW go=G OW 50S=F IH F T IY *" },
  { "markup", "<speak go", "<speak=S P IY K go=G OW" },
  { "flag", "--help", "--help=HH EH L P" },
  { "script", "ANN (to herself, softly): Go [a door\nslams] no", "Go=G OW no=N OW",
    "*brackets*(to herself, softly)*names*“ANN”*" },
  { "names", "Ann: go\nBo Li: no", "go=G OW / no=N OW", "*“Ann”, “Bo Li”*" },
  { "marked-names", "**ANN:** go\n— BO: no", "go=G OW / no=N OW", "*“ANN”, “BO”*" },
  { "not-a-name", "Stop: go", "Stop:=S T AA P go=G OW" },
  { "heading", "NOTE: go\nWarning: no", "NOTE:=N OW T go=G OW / Warning:=* no=N OW" },
  { "stray-name", "ANN: go\nStop: no\nBO: go", "go=G OW / Stop:=S T AA P no=N OW / go=G OW",
    "*: “ANN”, “BO”*" },
  { "numbered-names", "1. ANN: go\n2) BO: no\n3. Go", "go=G OW / no=N OW / 3.=TH R IY*Go=G OW",
    "*: “ANN”, “BO”*" },
  { "phrase-name", "Ann: go\nMan in red: no\nMan in red: go", "go=G OW / no=N OW / go=G OW",
    "*: “Ann”, “Man in red”*" },
  { "reported", "ANN: go\nHe said: no\nHe said: go", "go=G OW / He=* said:=* / He=* said:=*",
    "*: “ANN”" },
  { "spanish-headings", "TÍTULO: no\nESCENA 1: no\nANA: sí", "TÍTULO:=* / ESCENA=* / sí=S IY",
    "*: “ANA”", .language = "es" },
  { "scene-heading", "INT. BAR: DAY\nANN: go\nEXT. ROAD\nBO: no", "go=G OW / no=N OW",
    "*: “ANN”, “BO”*" },
  { "play", "Ann.— Go\r\nDr. Bo (sadly).- No", "Go=G OW / No=N OW", "*(sadly)*: “Ann”, “Dr. Bo”*" },
  { "play-stops", "ANN. Go\nBO. No\nANN. Go", "Go=G OW / No=N OW / Go=G OW", "*: “ANN”, “BO”*" },
  { "play-dashes", "ANN – Go\nBO - No\nANN—Go", "Go=G OW / No=N OW / Go=G OW", "*: “ANN”, “BO”*" },
  { "play-tabs", "ANN\tGo\nBO\tNo\nANN\tGo", "Go=G OW / No=N OW / Go=G OW", "*: “ANN”, “BO”*" },
  { "shouts", "NO. Go\nSTOP. Go", "NO.=* / Go=G OW / STOP.=* / Go=G OW" },
  { "hesitation", "No...- go\nGo...- no", "No*=N OW* / Go*=G OW*" },
  { "time", "GO 3:15\nNO 4:15", "GO=* 3:15=* / NO=* 4:15=*" },
  { "titles", "A CAT\nGo.\n\nNO CAT\nGo.", "A=* CAT=* / Go.=G OW / NO=* CAT=* / Go.=G OW" },
  { "aside", "go (no no no)", "go=G OW (no=N OW no=N OW no)=N OW" },
  { "srt", "1\n00:00:01,000 --> 00:00:02,000\n<i>Go</i>\n\n2\n00:00:03,000 --> 00:00:04,000\n5\n",
    "Go=G OW / 5=F AY V", "*subtitles*" },
  { "vtt", "WEBVTT\n\nNOTE a\ncat\n\nstop\n00:01.000 --> 00:02.000\nGo\n", "Go=G OW",
    "*subtitles*" },
  { "actions", "*sighs* Go. *looks up*\nANN: *Coughs* “No”", "Go.=G OW / “No”=N OW",
    "*asterisks*sighs*looks up*Coughs*" },
  { "emphasis", "go *no* Go\n*Stop* a cat\n*No!* Go\n**Go**\n* No",
    "go=G OW ?no?=N OW Go=G OW / ?Stop?=S T AA P a=AX|EY cat=K AE T / ?No!?=N OW / Go=G OW / ?*Go?*=G OW / No=N OW" },
  { "entities", "go&nbsp;no &amp; caf&eacute; don&#39;t don&#146;t stop&#x21; &go;",
    "go=G OW no=N OW &=AE N D café=K AE F EY don't=D OW N T don’t=D OW N T stop!=S T AA P / &go;=*G OW" },
  { "escaped-marks", "&gt;&gt; ANN: &lt;i&gt;go\n*sighs*&nbsp;No\n&nbsp;BO: go",
    "go=G OW / No=N OW / go=G OW", "*brackets*<i>*names*“ANN”, “BO”*asterisks*sighs*" },
  { "spelled-breaks", "go\\nno\\r\\nGo\\NNo\\tgo", "go=G OW no=N OW Go=G OW No=N OW go=G OW" },
  { "srt-with-bom", "\ufeff1\r\n00:00:01,000 --> 00:00:02,000\r\nGo\r\n", "Go=G OW",
    "*subtitles*" },
  { "drawn-out", "Nooooo", "Nooooo=N OW|N UW" },
  { "noises", "Hmmmm Grrr Shhhh", "Hmmmm=HH M Grrr=G R Shhhh=SH" },
  { "stutter", "W-w-wait re-do", "W-w-wait=W AX W AX W EY T re-do=R IY D UW" },
  { "full-width", "Ｇｏ　５！ｎｏ", "Ｇｏ=G OW ５！=F AY V / ｎｏ=N OW" },
  { "decomposed", "an\u0303o ano", "an\u0303o=AA N OW ano=AA N OW", .language = "es" },
  { "other-script", "stop мир", "stop=S T AA P мир?=M IY R", "*“мир” is a guess*" },
  { "unknown-script", "stop བོད", "stop=S T AA P", "*left out: “བོད”*" },

  { "spanish", "¿Qué pasa? 5", "¿Qué=K EH pasa?=P AA S AA / 5=TH IY N K OW", "*to be in Spanish*" },
  { "liaison", "les amis", "les=L EH|L EH Z amis=AA M IY", .language = "fr" },
  { "loan-word", "weekend", "weekend=W IY K EH N D", .language = "fr" },
  { "russian", "мы в доме", "мы=M IH в=V|V EH доме=D OW M IY", .language = "ru" },
  { "czech", "řeka tělo", "řeka=R EH K AA tělo=T EH L OW", .language = "cs" },
  { "doubled", "mamma", "mamma=M AA M AA", .language = "it" },
  { "korean", "우유 차.", "우유=UW Y UW 차.=CH AA" },
  { "chinese", "“你好”，他。我", "“你=N IY 好”，=HH AW 他。=T AA / 我=W OW", "*Mandarin*" },
  { "japanese", "私は東京へ行きました。「散歩！」旅行",
    "私は=W AA T AA SH IY W AA 東京へ=T OW K Y OW EH 行きました。=IY K IY M AA SH IY T AA / 「散歩！」=S AA M P OW / 旅行=R Y OW K OW" },
  { "japanese-forms", "ｶﾞｽて\u3099す", "ｶﾞｽて\u3099す=G AA S UW D EH S UW" },
  { "japanese-number", "１０４円", "１０４円=HH AA K UW Y OW N EH N", .language = "ja" },
  { "japanese-latin", "goです", "goです?=G OW D EH S UW", "*guess*" },
  { "japanese-marks", "ーんーゝ", "ーんー=N", "*left out: “ゝ”" },
  { "japanese-script", "太郎：（笑）はい\n花子：ええ", "はい=HH AA IY / ええ=EH",
    "*（笑）*“太郎”, “花子”*" },

  { "own", "Cat, мир R2-D2's", "Cat,=K IH T|K AA T мир=M IH R R2-D2's=AA R T UW Z", NULL,
    "\xef\xbb\xbf;;; Ours\r\nCAT  K IH1 T # one\r\ncat(2)\tk aa t\r\n\r\nМир,\"M IH R\"\r\nr2-d2 AA R T UW" },
  { "own-part", "Zoë-go C#, c", "Zoë-go=Z AX G OW C#,=SH AA P c=S IY", NULL,
    "zoe Z AX\nc# SH AA P" },
  { "own-marks", "мой мои", "мой=P мои=M *", NULL, "мой P", "ru" },
  { "own-unspaced", "私と月が", "私と=* 月=R AY T OW が=G AA", NULL, "月 R AY T OW" },
  { "own-phone", "go", "*own.dict:2: expected a CMU phone*“QQ”", NULL, "go G OW\nno N QQ\n" },
  { "own-bare", "go", "*own.dict:1: “go” has no phones after it", NULL, "go\n" },
};

static void
test_text (gconstpointer data)
{
  const TextCase *row = data;
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *path =
    row->dictionary != NULL ? save (lw_test_make_folder (), "own.dict", row->dictionary) : NULL;
  g_autoptr (LwTranscript) transcript =
    lw_transcript_new (row->text, row->language, path, notes, NULL, &error);
  g_autofree char *result = transcript != NULL ? describe (transcript) : g_strdup (error->message);
  g_autofree char *said = lw_test_join_notes (notes);

  lw_test_assert_matches (result, row->result);
  lw_test_assert_matches (said, row->notes != NULL ? row->notes : "");
}

typedef struct
{
  const char *name;
  const char *written;
  const char *said; /* in words, one of the ways */
} ReadingCase;

static const ReadingCase readings[] = {
  { "hundreds", "115", "one hundred and fifteen" },
  { "grouped", "2,000,040", "two million forty" },
  { "year", "1984", "nineteen eighty four" },
  { "early-year", "1905", "nineteen oh five" },
  { "recent-year", "2005", "two thousand five" },
  { "decade", "1980s", "nineteen eighties" },
  { "ordinal", "22nd", "twenty second" },
  { "decimal", "3.14", "three point one four" },
  { "minus", "(-5)", "minus five" },
  { "range", "5–7", "five to seven" },
  { "telephone", "555-0199", "five five five oh one nine nine" },
  { "price", "$1.05", "one dollar and five cents" },
  { "sum", "£5k", "five thousand pounds" },
  { "percent", "50%", "fifty percent" },
  { "time", "9:05", "nine oh five" },
  { "hour", "12:00", "twelve o'clock" },
  { "fraction", "¾", "three quarters" },
  { "iso-date", "2024-03-09", "March ninth twenty twenty four" },
  { "either-date", "3/9/1999", "the third of September nineteen ninety nine" },
  { "day-first", "31/12/1999", "the thirty first of December nineteen ninety nine" },
  { "roman", "XIV", "the fourteenth" },
  { "unit", "5ft", "five feet" },
  { "shouted", "IT", "it" },
  { "spelled", "IT", "eye tea" },
  { "homograph", "read", "red" },
};

static void
test_reading (gconstpointer data)
{
  const ReadingCase *row = data;
  g_autoptr (LwTranscript) written = lw_transcript_new (row->written, "en", NULL, NULL, NULL, NULL);
  g_autoptr (LwTranscript) said = lw_transcript_new (row->said, "en", NULL, NULL, NULL, NULL);
  g_autofree char *ways = g_strjoinv (" | ", lw_transcript_get_word (written, 0)->pronunciations);
  g_autofree char *fenced = g_strconcat ("| ", ways, " |", NULL);
  g_autoptr (GString) pattern = g_string_new ("*| ");

  for (guint i = 0; i < said->words->len; i++)
    g_string_append_printf (pattern, "%s ", lw_transcript_get_word (said, i)->pronunciations[0]);

  lw_test_assert_matches (fenced, g_string_append (pattern, "|*")->str);
}

typedef struct
{
  const char *name;
  const char *text;
  const char *message;
} MissingCase;

static const MissingCase missing[] = {
  { "espeak", "go", "espeak-ng was not found*the package espeak-ng" },
  { "mecab", "東京へ", "mecab was not found*mecab-ipadic-utf8" },
};

static void
test_missing (gconstpointer data)
{
  const MissingCase *row = data;
  g_autoptr (GError) error = NULL;

  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      return;
    }

  g_setenv ("PATH", lw_test_make_folder (), TRUE);
  g_assert_null (lw_transcript_new (row->text, NULL, NULL, NULL, NULL, &error));
  g_assert_error (error, LW_ERROR, LW_ERROR_PROGRAM);
  lw_test_assert_matches (error->message, row->message);
}

static void
test_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (lw_transcript_new ("go", NULL, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_limit (void)
{
  g_autofree char *text = g_strnfill (LW_MAX_TRANSCRIPT_BYTES + 1, 'a');
  g_autofree char *path = save (lw_test_make_folder (), "long.txt", text);
  g_autoptr (LwTranscript) longest = lw_transcript_new (text + 1, NULL, NULL, NULL, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_nonnull (longest);
  g_assert_null (lw_transcript_new (text, NULL, NULL, NULL, NULL, &error));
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
  lw_test_add_table ("/transcript/reading", readings, test_reading);
  lw_test_add_table ("/transcript/missing", missing, test_missing);
  g_test_add_func ("/transcript/cancelled", test_cancelled);
  g_test_add_func ("/transcript/limit", test_limit);
  g_test_add_func ("/transcript/beside-sound", test_beside_sound);

  return g_test_run ();
}
