#include "audio/transcript/lw-espeak.h"
#include "audio/transcript/lw-ipa.h"
#include "audio/transcript/lw-language-guess.h"
#include "lw-test.h"
#include "model/lw-language.h"

typedef struct
{
  const char *name;
  const char *text;
  const char *code;
} CodeCase;

static const CodeCase codes[] = {
  { "plain", "es", "es" },
  { "any-case", "PT_br", "pt-BR" },
  { "region", "de-AT", "de" },
  { "american", "en_US", "en" },
  { "australian", "en-AU", "en-GB" },
  { "mexican", "es-MX", "es-419" },
  { "castilian", "es-ES", "es" },
  { "norwegian", "no-NO", "nb" },
  { "mandarin", "zh-Hant-TW", "zh" },
  { "cantonese", "zh-Hant-HK", "yue" },
  { "empty", "", NULL },
  { "unknown", "xx", NULL },
  { "flag", "-w", NULL },
  { "path", "en-../x", NULL },
};

static void
test_code (gconstpointer data)
{
  const CodeCase *row = data;

  g_assert_cmpstr (lw_language_find (row->text), ==, row->code);
}

typedef struct
{
  const char *name;
  const char *text;
  const char *code;
  const char *note;
  const char *named;
} ChoiceCase;

#define TAKEN "*is taken to be in*"

static const ChoiceCase choices[] = {
  { "nothing", "123", "en" },
  { "names", "Los Angeles, de facto", "en" },
  { "shouted-names", "LOS ANGELES, DE FACTO", "en" },
  { "accented-names", "José and Zoë", "en" },
  { "shared-words", "Die, monster, die!", "en" },
  { "latinate", "No profile available", "en" },
  { "greeting", "Buenos días", "es", TAKEN },
  { "one-word", "Gracias", "es", TAKEN },
  { "no-accents", "Dame la llave ahora", "es", TAKEN },
  { "decomposed", "No se\u0301, sen\u0303or", "es", TAKEN },
  { "french", "Je ne sais pas", "fr", TAKEN },
  { "german", "Ich bin hier", "de", TAKEN },
  { "portuguese", "Você não sabe", "pt-BR", TAKEN },
  { "czech", "Příliš drahý", "cs", TAKEN },
  { "russian", "Привет, мир", "ru", TAKEN },
  { "ukrainian", "Привіт, світ", "uk", TAKEN },
  { "arabic", "مرحبا بالعالم", "ar", TAKEN },
  { "persian", "سلام، چطوری", "fa", TAKEN },
  { "hindi", "नमस्ते", "hi", TAKEN },
  { "mandarin", "你好", "zh", TAKEN },
  { "cantonese", "我哋唔知", "yue", TAKEN },
  { "japanese", "東京駅の", "ja" },
  { "korean", "iPhone 주세요", "ko" },
  { "greek", "Γεια σου", "el" },
  { "thai", "สวัสดี", "th" },
  { "named", "Los Angeles", "es", NULL, "es" },
  { "named-variety", "Você não sabe", "pt", NULL, "pt" },
  { "named-neighbour", "Dobar dan, kako si?", "bs", NULL, "bs" },
  { "named-kanji", "東京", "ja", NULL, "ja" },
  { "named-wrongly", "Where are you going?", "es", "*Spanish*looks like English*", "es" },
  { "named-other-script", "Привет", "ru", "*to be in Russian*", "en" },
  { "named-romanised", "konnichiwa", "ja", "*read as Japanese*", "ja" },
};

static void
test_choice (gconstpointer data)
{
  const ChoiceCase *row = data;
  g_autoptr (LwNotes) notes = lw_notes_new ();
  const char *code = lw_language_choose (row->text, row->named, notes);
  g_autofree char *said = lw_test_join_notes (notes);

  g_assert_cmpstr (code, ==, row->code);
  lw_test_assert_matches (said, row->note != NULL ? row->note : "");
}

typedef struct
{
  const char *name;
  const char *voice;
  const char *ipa;
  const char *phones;
} IpaCase;

static const IpaCase spellings[] = {
  { "flap", "en-us", "wˈɔːɾɚ", "W AO T ER" },
  { "tap", "es", "pˈeɾo", "P EH R OW" },
  { "diphthongs", "en-us", "aɪaʊoʊeɪɔɪ", "AY AW OW EY OY" },
  { "two-phones", "en-us", "kˈæts", "K AE T S" },
  { "affricate", "de", "tsˈaɪt", "S AY T" },
  { "nasal", "fr", "vˈɛ̃", "V AE" },
  { "glide", "fr", "yˈit", "W IY T" },
  { "third-tone", "cmn-latn-pinyin", "ts.hˈɑɜŋ", "CH AA NG" },
  { "doubled", "ja", "ɡˈäkko̞o̞", "G AA K OW" },
};

static void
test_ipa (gconstpointer data)
{
  const IpaCase *row = data;
  g_autoptr (GString) phones = g_string_new (NULL);

  lw_ipa_append_phones (phones, row->voice, row->ipa);
  g_assert_cmpstr (phones->str, ==, row->phones);
}

static void
test_every_language_answers (void)
{
  for (const LwChoice *choice = lw_languages; choice->value != NULL; choice++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *phones =
        lw_espeak_pronounce (choice->value, "2", LW_ESPEAK_ALONE, NULL, &error);

      g_assert_cmpstr (lw_language_find (choice->value), ==, choice->value);
      g_assert_no_error (error);
      g_assert_nonnull (phones);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_test_add_table ("/language/code", codes, test_code);
  lw_test_add_table ("/language/choice", choices, test_choice);
  lw_test_add_table ("/language/ipa", spellings, test_ipa);
  g_test_add_func ("/language/every-one-answers", test_every_language_answers);

  return g_test_run ();
}
