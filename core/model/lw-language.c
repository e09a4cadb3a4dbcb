#include "model/lw-language.h"

#include "model/lw-i18n.h"

const LwChoice lw_languages[] = {
  { "af", N_ ("Afrikaans") },
  { "sq", N_ ("Albanian") },
  { "am", N_ ("Amharic") },
  { "ar", N_ ("Arabic") },
  { "an", N_ ("Aragonese") },
  { "hy", N_ ("Armenian") },
  { "hyw", N_ ("Armenian (Western)") },
  { "as", N_ ("Assamese") },
  { "az", N_ ("Azerbaijani") },
  { "ba", N_ ("Bashkir") },
  { "eu", N_ ("Basque") },
  { "be", N_ ("Belarusian") },
  { "bn", N_ ("Bengali") },
  { "bpy", N_ ("Bishnupriya") },
  { "bs", N_ ("Bosnian") },
  { "bg", N_ ("Bulgarian") },
  { "my", N_ ("Burmese") },
  { "ca", N_ ("Catalan") },
  { "chr", N_ ("Cherokee (romanised)") },
  { "yue", N_ ("Chinese (Cantonese)") },
  { "hak", N_ ("Chinese (Hakka, romanised)") },
  { "zh", N_ ("Chinese (Mandarin)") },
  { "cv", N_ ("Chuvash") },
  { "hr", N_ ("Croatian") },
  { "cs", N_ ("Czech") },
  { "da", N_ ("Danish") },
  { "nl", N_ ("Dutch") },
  { "en", N_ ("English (American)") },
  { "en-GB", N_ ("English (British)") },
  { "en-029", N_ ("English (Caribbean)") },
  { "en-GB-scotland", N_ ("English (Scottish)") },
  { "eo", N_ ("Esperanto") },
  { "et", N_ ("Estonian") },
  { "fi", N_ ("Finnish") },
  { "fr", N_ ("French") },
  { "fr-BE", N_ ("French (Belgian)") },
  { "fr-CH", N_ ("French (Swiss)") },
  { "ka", N_ ("Georgian") },
  { "de", N_ ("German") },
  { "el", N_ ("Greek") },
  { "grc", N_ ("Greek (Ancient)") },
  { "kl", N_ ("Greenlandic") },
  { "gn", N_ ("Guarani") },
  { "gu", N_ ("Gujarati") },
  { "ht", N_ ("Haitian Creole") },
  { "haw", N_ ("Hawaiian") },
  { "he", N_ ("Hebrew") },
  { "hi", N_ ("Hindi") },
  { "hu", N_ ("Hungarian") },
  { "is", N_ ("Icelandic") },
  { "io", N_ ("Ido") },
  { "id", N_ ("Indonesian") },
  { "ia", N_ ("Interlingua") },
  { "ga", N_ ("Irish") },
  { "it", N_ ("Italian") },
  { "ja", N_ ("Japanese") },
  { "quc", N_ ("K’iche’") },
  { "kn", N_ ("Kannada") },
  { "kk", N_ ("Kazakh") },
  { "piqd", N_ ("Klingon") },
  { "kok", N_ ("Konkani") },
  { "ko", N_ ("Korean") },
  { "ku", N_ ("Kurdish") },
  { "ky", N_ ("Kyrgyz") },
  { "qdb", N_ ("Lang Belta") },
  { "ltg", N_ ("Latgalian") },
  { "la", N_ ("Latin") },
  { "lv", N_ ("Latvian") },
  { "lfn", N_ ("Lingua Franca Nova") },
  { "lt", N_ ("Lithuanian") },
  { "jbo", N_ ("Lojban") },
  { "smj", N_ ("Lule Sami") },
  { "lb", N_ ("Luxembourgish") },
  { "mk", N_ ("Macedonian") },
  { "ms", N_ ("Malay") },
  { "ml", N_ ("Malayalam") },
  { "mt", N_ ("Maltese") },
  { "mi", N_ ("Māori") },
  { "mr", N_ ("Marathi") },
  { "nci", N_ ("Nahuatl") },
  { "ne", N_ ("Nepali") },
  { "nog", N_ ("Nogai") },
  { "nb", N_ ("Norwegian") },
  { "or", N_ ("Odia") },
  { "om", N_ ("Oromo") },
  { "pap", N_ ("Papiamento") },
  { "fa", N_ ("Persian") },
  { "pl", N_ ("Polish") },
  { "pt-BR", N_ ("Portuguese (Brazilian)") },
  { "pt", N_ ("Portuguese (European)") },
  { "pa", N_ ("Punjabi") },
  { "py", N_ ("Pyash") },
  { "qu", N_ ("Quechua") },
  { "qya", N_ ("Quenya") },
  { "ro", N_ ("Romanian") },
  { "ru", N_ ("Russian") },
  { "gd", N_ ("Scottish Gaelic") },
  { "sr", N_ ("Serbian") },
  { "shn", N_ ("Shan") },
  { "sjn", N_ ("Sindarin") },
  { "sd", N_ ("Sindhi") },
  { "si", N_ ("Sinhala") },
  { "sk", N_ ("Slovak") },
  { "sl", N_ ("Slovenian") },
  { "es", N_ ("Spanish (European)") },
  { "es-419", N_ ("Spanish (Latin American)") },
  { "sw", N_ ("Swahili") },
  { "sv", N_ ("Swedish") },
  { "ta", N_ ("Tamil") },
  { "tt", N_ ("Tatar") },
  { "te", N_ ("Telugu") },
  { "th", N_ ("Thai") },
  { "tn", N_ ("Tswana") },
  { "tr", N_ ("Turkish") },
  { "tk", N_ ("Turkmen") },
  { "uk", N_ ("Ukrainian") },
  { "ur", N_ ("Urdu") },
  { "ug", N_ ("Uyghur") },
  { "uz", N_ ("Uzbek") },
  { "vi", N_ ("Vietnamese") },
  { "vi-VN-x-central", N_ ("Vietnamese (Central)") },
  { "vi-VN-x-south", N_ ("Vietnamese (Southern)") },
  { "cy", N_ ("Welsh") },
  { 0 },
};

/* Other codes that people write. The first pattern that matches holds. */
static const struct
{
  const char *pattern;
  const char *code;
} aliases[] = {
  { "cmn", "zh" },       { "en-au", "en-GB" }, { "en-ie", "en-GB" }, { "en-in", "en-GB" },
  { "en-nz", "en-GB" },  { "en-uk", "en-GB" }, { "en-za", "en-GB" }, { "es-es", "es" },
  { "es-??", "es-419" }, { "iw", "he" },       { "nn", "nb" },       { "no", "nb" },
  { "tlh", "piqd" },     { "zh*-hk", "yue" },  { "zh-yue", "yue" },
};

static const LwChoice *
find_choice (const char *code)
{
  for (const LwChoice *choice = lw_languages; choice->value != NULL; choice++)
    if (g_ascii_strcasecmp (code, choice->value) == 0)
      return choice;

  return NULL;
}

static const char *
find_exactly (const char *code)
{
  const LwChoice *choice = find_choice (code);

  for (gsize i = 0; i < G_N_ELEMENTS (aliases); i++)
    if (g_pattern_match_simple (aliases[i].pattern, code))
      return aliases[i].code;

  return choice != NULL ? choice->value : NULL;
}

const char *
lw_language_find (const char *text)
{
  g_autofree char *code = g_strdelimit (g_ascii_strdown (text, -1), "_", '-');
  const char *found;
  char *dash;

  if (code[strspn (code, G_CSET_a_2_z G_CSET_DIGITS "-")] != '\0')
    return NULL;

  while ((found = find_exactly (code)) == NULL && (dash = strrchr (code, '-')) != NULL)
    *dash = '\0';

  return found;
}

const char *
lw_language_get_name (const char *code)
{
  return _ (find_choice (code)->label);
}

gboolean
lw_language_is (const char *code, const char *general)
{
  gsize length = strlen (general);

  return g_ascii_strncasecmp (code, general, length) == 0
         && (code[length] == '\0' || code[length] == '-');
}
