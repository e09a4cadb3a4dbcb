#include "audio/speech/lw-phones.h"

#include <string.h>

typedef enum
{
  FRONT = 1 << 0,
  OPEN = 1 << 1,
  BACK = 1 << 2,
  CENTRAL = 1 << 3,
  RHOTIC = 1 << 4,
  NASAL = 1 << 5,
  LIP_STOP = 1 << 6,
  TONGUE_STOP = 1 << 7,
  BREATH = 1 << 8,
  HISS = 1 << 9,
  HUSH = 1 << 10,
} Family;

static const struct
{
  char name[3];
  Family families;
} phones[LW_N_PHONES] = {
  { "AA", OPEN },
  { "AE", OPEN },
  { "AH", OPEN | CENTRAL },
  { "AO", OPEN | BACK },
  { "AW", OPEN },
  { "AY", OPEN },
  { "B", LIP_STOP },
  { "CH", HUSH },
  { "D", TONGUE_STOP },
  { "DH", LIP_STOP | TONGUE_STOP },
  { "EH", OPEN | CENTRAL },
  { "ER", RHOTIC },
  { "EY", FRONT },
  { "F", BREATH },
  { "G", TONGUE_STOP },
  { "HH", BREATH },
  { "IH", FRONT | CENTRAL },
  { "IY", FRONT },
  { "JH", HUSH },
  { "K", TONGUE_STOP },
  { "L", BACK },
  { "M", NASAL },
  { "N", NASAL },
  { "NG", NASAL },
  { "OW", BACK },
  { "OY", BACK },
  { "P", LIP_STOP | BREATH },
  { "R", RHOTIC },
  { "S", HISS },
  { "SH", HUSH },
  { "T", TONGUE_STOP },
  { "TH", BREATH },
  { "UH", BACK | CENTRAL },
  { "UW", BACK },
  { "V", LIP_STOP | BREATH },
  { "W", BACK },
  { "Y", FRONT },
  { "Z", HISS },
  { "ZH", HUSH },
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
    if (strlen (phones[i].name) == length && strncmp (phones[i].name, name, length) == 0)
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

double
lw_phone_get_likeness (LwPhone a, LwPhone b)
{
  if (a == b)
    return 1;

  return (phones[a].families & phones[b].families) != 0 ? 0.5 : 0;
}

GArray *
lw_timed_phones_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (LwTimedPhone));
}

static void
clear_candidate (gpointer data)
{
  LwCandidate *candidate = data;

  g_free (candidate->text);
  g_strfreev (candidate->pronunciations);
}

GArray *
lw_candidates_new (void)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (LwCandidate));

  g_array_set_clear_func (candidates, clear_candidate);
  return candidates;
}

void
lw_candidates_add (GArray *candidates, const char *text, const char *pronunciation)
{
  LwCandidate candidate = { g_strdup (text), g_new0 (char *, 2) };

  candidate.pronunciations[0] = g_strdup (pronunciation);
  g_array_append_val (candidates, candidate);
}
