#include "audio/transcript/lw-ipa.h"

#include <string.h>

#include "model/lw-language.h"
#include "model/lw-table.h"

enum
{
  COLUMN_LANGUAGE,
  COLUMN_IPA,
  COLUMN_PHONES,
};

static gpointer
load_rows (gpointer data)
{
  return lw_table_load_rows ("ipa-phones.tsv");
}

/* The row with the longest spelling that begins @ipa. Rows for fewer voices come later, and win. */
static char **
find_row (const char *voice, const char *ipa)
{
  static GOnce once = G_ONCE_INIT;
  const GPtrArray *rows = g_once (&once, load_rows, NULL);
  char **best = NULL;

  for (guint i = 0; i < rows->len; i++)
    {
      char **row = rows->pdata[i];

      if (*row[COLUMN_IPA] == *ipa && g_str_has_prefix (ipa, row[COLUMN_IPA])
          && (*row[COLUMN_LANGUAGE] == '*' || lw_language_is (voice, row[COLUMN_LANGUAGE]))
          && (best == NULL || strlen (row[COLUMN_IPA]) >= strlen (best[COLUMN_IPA])))
        best = row;
    }

  return best;
}

static void
append_unless_doubled (GString *phones, const char *more)
{
  const char *space = strrchr (phones->str, ' ');
  const char *last = space != NULL ? space + 1 : phones->str;
  gsize length = strcspn (more, " ");

  if (strlen (last) == length && strncmp (last, more, length) == 0)
    more += length;
  else if (phones->len > 0)
    g_string_append_c (phones, ' ');

  g_string_append (phones, more);
}

void
lw_ipa_append_phones (GString *phones, const char *voice, const char *ipa)
{
  g_autoptr (GString) letters = g_string_new (ipa);

  /* Stress marks would break up the longer spellings. */
  g_string_replace (letters, "ˈ", "", 0);
  g_string_replace (letters, "ˌ", "", 0);

  for (const char *p = letters->str; *p != '\0';)
    {
      char **row = find_row (voice, p);

      if (row != NULL && *row[COLUMN_PHONES] != '-')
        append_unless_doubled (phones, row[COLUMN_PHONES]);

      p = row != NULL ? p + strlen (row[COLUMN_IPA]) : g_utf8_next_char (p);
    }
}
