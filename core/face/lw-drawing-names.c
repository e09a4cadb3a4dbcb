#include "face/lw-drawing-names.h"

/* Each word that is tried costs a copy of its name. */
#define MAX_WORDS 16

/* A word ends before anything but a letter or digit, and where a capital follows a small letter. */
static gsize
measure_word (const char *word)
{
  gsize length = 1;

  while (g_ascii_isalnum (word[length])
         && !(g_ascii_isupper (word[length]) && g_ascii_islower (word[length - 1])))
    length++;

  return length;
}

/* Returns the shapes of the names that have the same text before and after @word. */
static GHashTable *
ensure_family (GHashTable *families, const char *name, const char *word, gsize length)
{
  g_autofree char *pattern = g_strdup_printf ("%.*s*%s", (int) (word - name), name, word + length);
  GHashTable *family = g_hash_table_lookup (families, pattern);

  if (family == NULL)
    {
      family = g_hash_table_new (NULL, NULL);
      g_hash_table_insert (families, g_steal_pointer (&pattern), family);
    }

  return family;
}

GHashTable *
lw_drawing_names_match (const GPtrArray *names, LwVocabulary vocabulary)
{
  g_autoptr (GHashTable) families =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  GHashTable *largest = NULL;

  for (guint i = 0; i < names->len; i++)
    {
      const char *word = names->pdata[i];

      for (int n_words = 0; n_words < MAX_WORDS; n_words++)
        {
          g_autofree char *text = NULL;
          const char *shape;

          word += strcspn (word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS);
          if (*word == '\0')
            break;

          text = g_strndup (word, measure_word (word));
          shape = lw_vocabulary_spell (vocabulary, text);
          if (shape != NULL)
            {
              GHashTable *family = ensure_family (families, names->pdata[i], word, strlen (text));

              g_hash_table_insert (family, (gpointer) shape, GUINT_TO_POINTER (i));
              if (largest == NULL || g_hash_table_size (family) > g_hash_table_size (largest))
                largest = family;
            }
          word += strlen (text);
        }
    }

  return largest != NULL ? g_hash_table_ref (largest) : g_hash_table_new (NULL, NULL);
}
