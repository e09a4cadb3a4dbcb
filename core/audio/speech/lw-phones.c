#include "audio/speech/lw-phones.h"

#include <string.h>

typedef enum
{
  OTHER,
  REDUCED,

  TONGUE_STOP,      /* with DH, which is one after a pause */
  TONGUE_CONSONANT, /* any other for which the tongue rises */
} Kind;

/* In the order of the model's outputs. */
static const struct
{
  char name[4];
  Kind kind;
} phones[LW_N_PHONES + 1] = {
  { "AA" },
  { "AE" },
  { "AH" },
  { "AO" },
  { "AW" },
  { "AX", REDUCED },
  { "AY" },
  { "B" },
  { "CH", TONGUE_STOP },
  { "D", TONGUE_STOP },
  { "DH", TONGUE_STOP },
  { "EH" },
  { "ER" },
  { "EY" },
  { "F" },
  { "G", TONGUE_STOP },
  { "HH" },
  { "IH" },
  { "IY" },
  { "JH", TONGUE_STOP },
  { "K", TONGUE_STOP },
  { "L" },
  { "M" },
  { "N", TONGUE_CONSONANT },
  { "NG", TONGUE_CONSONANT },
  { "OW" },
  { "OY" },
  { "P" },
  { "R" },
  { "S", TONGUE_CONSONANT },
  { "SH", TONGUE_CONSONANT },
  { "T", TONGUE_STOP },
  { "TH", TONGUE_CONSONANT },
  { "UH" },
  { "UW" },
  { "V" },
  { "W" },
  { "Y", TONGUE_CONSONANT },
  { "Z", TONGUE_CONSONANT },
  { "ZH", TONGUE_CONSONANT },
  { "sil" },
};

const char *
lw_phone_get_name (LwPhone self)
{
  return phones[self].name;
}

gboolean
lw_phone_parse (const char *name, gsize length, LwPhone *phone)
{
  for (LwPhone i = 0; i < LW_N_PHONES; i++)
    if (strlen (phones[i].name) == length
        && g_ascii_strncasecmp (phones[i].name, name, length) == 0)
      {
        *phone = i;
        return TRUE;
      }

  return FALSE;
}

void
lw_phones_append (GByteArray *array, const char *pronunciation)
{
  while (*pronunciation != '\0')
    {
      gsize length = strcspn (pronunciation, " ");
      LwPhone phone;

      if (lw_phone_parse (pronunciation, length, &phone))
        g_byte_array_append (array, &phone, 1);
      pronunciation += MAX (length, 1);
    }
}

gboolean
lw_phone_is_tongue_stop (LwPhone self)
{
  return phones[self].kind == TONGUE_STOP;
}

const char *
lw_phone_get_shape (LwPhone self, LwPhone next)
{
  if (phones[self].kind != REDUCED)
    return phones[self].name;

  /* A reduced vowel is narrow if the tongue is on its way up: “roses”, but “sofa” and “above”. */
  return phones[next].kind == TONGUE_STOP || phones[next].kind == TONGUE_CONSONANT ? "IH" : "AH";
}
