#pragma once

#include "model/lw-viseme.h"

/* The set of names that a voice's cues are written in. Where names fit several, the first wins. */
typedef enum
{
  LW_VOCABULARY_PRESTON_BLAIR,
  LW_VOCABULARY_RHUBARB,
  LW_VOCABULARY_FLEMING_DOBBS,
  LW_VOCABULARY_CMU39,
  LW_VOCABULARY_META,
  LW_VOCABULARY_MICROSOFT,
  LW_VOCABULARY_POLLY,
  LW_VOCABULARY_IPA,
  LW_VOCABULARY_ROMAJI,
  LW_VOCABULARY_SAMPA,
  LW_VOCABULARY_VOWELS,
  LW_VOCABULARY_CUSTOM,
  LW_N_VOCABULARIES,
} LwVocabulary;

const char *lw_vocabulary_get_id (LwVocabulary self);
const char *lw_vocabulary_get_label (LwVocabulary self);

/* Returns %LW_VOCABULARY_CUSTOM for an unknown @id. */
LwVocabulary lw_vocabulary_from_id (const char *id);

/* Whether the names are speech sounds rather than drawn mouths. */
gboolean lw_vocabulary_is_phonetic (LwVocabulary self);

/* Whether @name is just one of its shapes or phones. This is stricter than the lookups below, which
 * take any IPA or SAMPA label by its first letters. */
gboolean lw_vocabulary_has (LwVocabulary self, const char *name);

/* Returns the interned @name in the vocabulary's own letter case, or %NULL if it is unknown. */
const char *lw_vocabulary_spell (LwVocabulary self, const char *name);

LwViseme lw_vocabulary_get_viseme (LwVocabulary self, const char *name, LwModel model);

/* The interned shape that stands for @viseme, or %NULL if there is none. */
const char *lw_vocabulary_get_shape (LwVocabulary self, LwViseme viseme, LwModel model);
