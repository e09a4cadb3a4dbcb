#include "model/lw-infer-vocabulary.h"

#include <string.h>

#include "model/lw-silence.h"

/* How well a vocabulary fits a set of names. Silences do not count, since all know them. */
typedef struct
{
  LwVocabulary vocabulary;
  guint n_names;
  guint n_known;
  guint n_in_own_case;
} Fit;

/* ARPAbet's "AY" could be two vowels of SAMPA, and its "ay" two of IPA, but seldom is. */
static gboolean
counts_for (LwVocabulary vocabulary, const char *name)
{
  gboolean may_be_diphthong = vocabulary == LW_VOCABULARY_IPA || vocabulary == LW_VOCABULARY_SAMPA;

  return lw_vocabulary_has (vocabulary, name)
         && !(may_be_diphthong && name[1] != '\0' && lw_vocabulary_has (LW_VOCABULARY_CMU39, name));
}

static Fit
measure (LwVocabulary vocabulary, GHashTable *shapes)
{
  Fit fit = { vocabulary };
  GHashTableIter iter;
  gpointer name;

  g_hash_table_iter_init (&iter, shapes);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    {
      if (lw_shape_is_silence (name))
        continue;

      fit.n_names++;
      if (counts_for (vocabulary, name))
        {
          fit.n_known++;
          fit.n_in_own_case += g_str_equal (lw_vocabulary_spell (vocabulary, name), name);
        }
    }

  return fit;
}

static gboolean
is_more_than_capitals (gpointer name, gpointer value, gpointer data)
{
  return strspn (name, G_CSET_A_2_Z) < strlen (name) && !lw_shape_is_silence (name);
}

/* Letter case tells alphabets that share their letters apart: ARPAbet has only capitals, and so
 * "V" beside "m" is SAMPA's vowel. */
static Fit
fit_phones (GHashTable *shapes, LwVocabulary preferred)
{
  static const LwVocabulary alphabets[] = { LW_VOCABULARY_IPA, LW_VOCABULARY_ROMAJI,
                                            LW_VOCABULARY_SAMPA };
  Fit best = measure (LW_VOCABULARY_CMU39, shapes);

  for (gsize i = 0; i < G_N_ELEMENTS (alphabets); i++)
    {
      Fit fit = measure (alphabets[i], shapes);

      if (fit.n_known > best.n_known
          || (fit.n_known == best.n_known
              && fit.n_in_own_case + (fit.vocabulary == preferred) > best.n_in_own_case))
        best = fit;
    }

  return best;
}

static gboolean
has_letter (GHashTable *shapes, const char *capital, const char *small)
{
  return g_hash_table_contains (shapes, g_intern_static_string (capital))
         || g_hash_table_contains (shapes, g_intern_static_string (small));
}

static Fit
fit_drawings (GHashTable *shapes, LwVocabulary preferred)
{
  static const LwVocabulary sets[] = { LW_VOCABULARY_PRESTON_BLAIR, LW_VOCABULARY_RHUBARB,
                                       LW_VOCABULARY_FLEMING_DOBBS, LW_VOCABULARY_META,
                                       LW_VOCABULARY_VOWELS };
  Fit best = { LW_VOCABULARY_CUSTOM };

  for (gsize i = 0; i < G_N_ELEMENTS (sets); i++)
    {
      Fit fit = measure (sets[i], shapes);

      /* Cherry Lip Sync adds an I to Rhubarb's letters, but never speaks without B, C or D. */
      gboolean wins_tie = fit.vocabulary == LW_VOCABULARY_VOWELS
                            ? best.vocabulary == LW_VOCABULARY_RHUBARB && fit.n_known == fit.n_names
                                && has_letter (shapes, "I", "i") && has_letter (shapes, "A", "a")
                            : fit.vocabulary == preferred;

      if (i == 0 || fit.n_known > best.n_known || (fit.n_known == best.n_known && wins_tie))
        best = fit;
    }

  return best;
}

/* Nearly every letter is a phone of IPA or SAMPA, so one odd name among drawings must not make
 * them phones. */
static gboolean
outweighs_drawings (Fit phones, Fit drawings, GHashTable *shapes)
{
  return phones.n_known > drawings.n_known + 1 && 4 * phones.n_known >= 3 * phones.n_names
         && g_hash_table_find (shapes, is_more_than_capitals, NULL) != NULL;
}

LwVocabulary
lw_infer_vocabulary (GHashTable *shapes, LwVocabulary preferred)
{
  Fit phones = fit_phones (shapes, preferred);
  Fit drawings = fit_drawings (shapes, preferred);
  Fit best = drawings;

  if (lw_vocabulary_is_phonetic (preferred))
    best = drawings.n_known > phones.n_known ? drawings : phones;
  else if (outweighs_drawings (phones, drawings, shapes))
    best = phones;
  else if (measure (LW_VOCABULARY_CMU39, shapes).n_known > drawings.n_known)
    return LW_VOCABULARY_CMU39;

  if (best.n_known > 0)
    return best.vocabulary;

  return best.n_names > 0 && g_hash_table_size (shapes) > 1 ? LW_VOCABULARY_CUSTOM : preferred;
}

gboolean
lw_vocabulary_has_most (LwVocabulary vocabulary, GHashTable *shapes)
{
  Fit fit = measure (vocabulary, shapes);

  return fit.n_names == 0 || 2 * fit.n_known > fit.n_names;
}
