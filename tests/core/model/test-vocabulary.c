#include "lw-test.h"
#include "model/lw-infer-vocabulary.h"

typedef struct
{
  const char *id;
  const char *shapes;
  const char *visemes;
} Reading;

static const Reading readings[] = {
  { "rhubarb", "A B C D E F G H X I J K x", "PP SS E aa O U FF nn sil I CH RR sil" },
  { "preston_blair", "AI E O U WQ L MBP FV etc rest mbp", "aa E O U U nn PP FF SS sil PP" },
  { "fleming_dobbs", "AA EHSZ IY O MBP FV TH NLTDR GK SH rest", "aa E I O PP FF TH DD kk CH sil" },
  { "cmu39",
    "P B M F V TH DH T D K G HH CH JH SH ZH S Z N NG L R ER0 AA1 AE AH2 AY EH EY IH IY Y AO OW OY AW UW UH W",
    "PP PP PP FF FF TH TH DD DD kk kk kk CH CH CH CH SS SS nn nn nn RR RR aa aa aa aa E E I I I O O O O U U U" },
  { "microsoft", "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21",
    "sil aa aa O E RR I U O O O aa kk RR nn SS CH TH FF DD kk PP" },
  { "polly", "sil p f T t k S s l r a @ e E i o O u J B",
    "sil PP FF TH DD kk CH SS nn RR aa aa E E I O O U CH PP" },
  { "ipa", "tʃ t tʰ dʒ ˈɑː aj ɫ̩ θ ɻ ɤ β ɯ ɕ t͡ɕ ã ˀe ɾ ø pau [SIL]",
    "CH DD DD CH aa aa nn TH RR aa PP U CH CH aa E DD O sil sil" },
  { "sampa", "T t tS S s N { \"a: V r\\ s\\ 4 M t_h <p:>",
    "TH DD CH CH SS nn aa aa aa RR CH DD U DD sil" },
  { "romaji", "N n U u e: y j sh ts my cl silB", "nn nn U U E I CH CH SS PP DD sil" },
  { "vowels", "A I U E O N X a お", "aa I U E O PP sil aa O" },
};

static void
test_reading (gconstpointer data)
{
  const Reading *row = data;
  g_auto (GStrv) shapes = g_strsplit (row->shapes, " ", -1);
  g_autoptr (GString) visemes = g_string_new (NULL);

  for (char **shape = shapes; *shape != NULL; shape++)
    g_string_append_printf (visemes, " %s",
                            lw_viseme_get_name (lw_vocabulary_get_viseme (
                              lw_vocabulary_from_id (row->id), *shape, LW_MODEL_NATURAL)));

  g_assert_cmpstr (visemes->str + 1, ==, row->visemes);
}

static void
test_every_ipa_letter (void)
{
  static const char letters[] = "pbtdʈɖcɟkɡqɢʔmɱnɳɲŋɴʙrʀⱱɾɽɸβfvθðszʃʒʂʐçʝxɣχʁħʕhɦɬɮʋɹɻjɰlɭʎʟ"
                                "ʘǀǃǂǁɓɗʄɠʛʍwɥʜʢʡɕʑɺɧɫiyɨʉɯuɪʏʊeøɘɵɤoəɛœɜɞʌɔæɐaɶɑɒɚɝ";

  for (const char *c = letters; *c != '\0'; c = g_utf8_next_char (c))
    {
      g_autofree char *letter = g_utf8_substring (c, 0, 1);

      g_assert_cmpint (lw_vocabulary_get_viseme (LW_VOCABULARY_IPA, letter, LW_MODEL_NATURAL), >,
                       LW_VISEME_SIL);
    }
}

typedef struct
{
  const char *name;
  const char *shapes;
  const char *preferred;
  const char *id;
} Inference;

static const Inference inferences[] = {
  { "arpabet", "M AA1 P [SIL]", "cmu39", "cmu39" },
  { "small-arpabet", "m aa p ay", "cmu39", "cmu39" },
  { "sloppy-arpabet", "m AA P", "cmu39", "cmu39" },
  { "sampa-by-case", "V m N s", "cmu39", "sampa" },
  { "x-sampa", "r\\ { 4 @`", "cmu39", "sampa" },
  { "sampa-in-rhubarbs-file", "X V m N s t @: f", "rhubarb", "sampa" },
  { "romaji", "k o N n i ch w a", "cmu39", "romaji" },
  { "plain-ipa", "b a", "cmu39", "ipa" },
  { "drawings-called-phones", "MBP AI E", "cmu39", "preston_blair" },
  { "five-vowels", "X A O", "rhubarb", "vowels" },
  { "two-vowels", "X A I", "rhubarb", "vowels" },
  { "cherry", "X A B I", "rhubarb", "rhubarb" },
  { "small-letters", "x a b d e", "rhubarb", "rhubarb" },
  { "own-names", "wide shut", "preston_blair", "custom" },
};

static void
test_inference (gconstpointer data)
{
  const Inference *row = data;
  g_auto (GStrv) names = g_strsplit (row->shapes, " ", -1);
  g_autoptr (GHashTable) shapes = g_hash_table_new (NULL, NULL);

  for (char **name = names; *name != NULL; name++)
    g_hash_table_add (shapes, (gpointer) g_intern_string (*name));

  g_assert_cmpstr (
    lw_vocabulary_get_id (lw_infer_vocabulary (shapes, lw_vocabulary_from_id (row->preferred))), ==,
    row->id);
}

/* This is what lets cues pass through a track unchanged. */
static void
test_written_shapes_read_back (void)
{
  for (LwVocabulary vocabulary = 0; vocabulary < LW_VOCABULARY_CUSTOM; vocabulary++)
    for (LwModel model = 0; model < LW_N_MODELS; model++)
      for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
        {
          const char *shape = lw_vocabulary_get_shape (vocabulary, viseme, model);

          g_assert_nonnull (shape);
          g_assert_cmpstr (
            lw_vocabulary_get_shape (vocabulary,
                                     lw_vocabulary_get_viseme (vocabulary, shape, model), model),
            ==, shape);
        }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/vocabulary/read", readings, test_reading);
  lw_test_add_table ("/vocabulary/infer", inferences, test_inference);
  g_test_add_func ("/vocabulary/every-ipa-letter", test_every_ipa_letter);
  g_test_add_func ("/vocabulary/written-shapes-read-back", test_written_shapes_read_back);

  return g_test_run ();
}
