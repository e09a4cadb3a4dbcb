#pragma once

#include "model/lw-time.h"

/* What the steps of speech analysis hand to one another. Lists of phones are in order of time, and
 * leave silence out. */

#define LW_N_PHONES 39

/* The index of a CMU phone. */
typedef guint8 LwPhone;

typedef struct
{
  LwRange range;
  LwPhone phone;
  guint candidate; /* the index of its word, after an alignment */
} LwTimedPhone;

/* A word to be looked for in a sound. */
typedef struct
{
  char *text; /* %NULL for speech that no word stands for */
  char **pronunciations;
  guint line; /* of the transcript */
} LwCandidate;

const char *lw_phone_get_name (LwPhone self);

/* Returns whether the first @length bytes of @name are a phone. */
gboolean lw_phone_parse (const char *name, gsize length, LwPhone *phone);

/* Appends the phones of @pronunciation, such as "HH AH L OW", to @array. */
void lw_phones_append (GByteArray *array, const char *pronunciation);

/* 1 for the same phone, a half for those that a recogniser often confuses, or else 0. */
double lw_phone_get_likeness (LwPhone a, LwPhone b);

GArray *lw_timed_phones_new (void);

static inline const LwTimedPhone *
lw_timed_phones_get (const GArray *phones, guint index)
{
  return &g_array_index (phones, LwTimedPhone, index);
}

/* An array of LwCandidate that owns their strings. */
GArray *lw_candidates_new (void);

/* Adds a word that is said in one way. */
void lw_candidates_add (GArray *candidates, const char *text, const char *pronunciation);
