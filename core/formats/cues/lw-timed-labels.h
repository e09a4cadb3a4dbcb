#pragma once

#include "formats/cues/lw-timed-words.h"

/* What the readers of labelled spans of time share. The file may not say what its labels are:
 * phones of some alphabet, mouth shapes or words. */

typedef struct
{
  double start;
  double end;
  const char *text;
  guint line;
} LwLabel;

/* The later the kind, the more it says of the mouth. */
typedef enum
{
  LW_LABELS_UNKNOWN,
  LW_LABELS_WORDS,
  LW_LABELS_SHAPES,
  LW_LABELS_PHONES,
} LwLabelKind;

/* One speaker's labels of one kind. */
typedef struct
{
  const char *name; /* of the voice that it makes */
  GArray *labels;   /* of LwLabel */
  LwLabelKind kind;
  LwVocabulary vocabulary; /* of phones or shapes, once it is settled */
} LwLabelTier;

extern const LwChoice lw_label_alphabets[];

/* The rows that such a reader must have among its read options. */
#define LW_TIMED_LABELS_OPTIONS                                                                    \
  { "alphabet", N_ ("Alphabet"), N_ ("What the labels are"), LW_OPTION_CHOICE,                     \
    .choices = lw_label_alphabets },                                                               \
    LW_TIMED_WORDS_OPTIONS

static inline LwLabel *
lw_label_tier_get (const LwLabelTier *self, guint index)
{
  return &g_array_index (self->labels, LwLabel, index);
}

/* What the heading of a column or the name of a tier says that it holds. */
LwLabelKind lw_label_kind_from_name (LwSpan name);

/* Settles the tier's kind, if that is unknown, and its vocabulary. The user's "alphabet" decides,
 * or else the labels do; @usual is the format's own set of drawings. */
void lw_label_tier_settle (LwLabelTier *self, LwVocabulary usual, const LwReading *reading);

/* Makes a voice of a settled tier of phones or shapes, which lasts at least @duration. The labels
 * of the nullable @words become its words. */
gboolean lw_reading_add_label_tier (LwReading *reading,
                                    const LwLabelTier *tier,
                                    const GArray *words,
                                    double duration);

/* Makes voices by pronouncing @tiers, an array of LwLabelTier that hold words. */
gboolean lw_reading_add_word_tiers (LwReading *reading, const GArray *tiers, double duration);
