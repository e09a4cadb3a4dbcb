#pragma once

#include "io/lw-input.h"

/* What MakeHuman's text files have in common. Their lengths are in decimetres, in glTF's axes. */

/* For each file, packed or unpacked. */
#define LW_MAX_ASSET_MIB 64

/* The bytes of a plain file that is within the limit. */
GBytes *lw_asset_load (const char *path, GError **error);

/* Opens a file that may be gzipped, or empty. */
LwInput *lw_asset_open (const char *path, GError **error);
LwInput *lw_asset_new (const char *name, GBytes *bytes, GError **error);

/* The file that @reference names from beside the file @referrer. Fails if it does not exist, or if
 * it is outside @root once links have been followed. */
char *
lw_asset_resolve (const char *reference, const char *referrer, const char *root, GError **error);

/* Walks the lines of an input, and the words of each. */
typedef struct
{
  LwInput *input;
  LwLines lines;
  LwSpan rest; /* of the line; always trimmed */
} LwWords;

LwWords lw_words_begin (LwInput *input);

/* Passes over comments, but not blank lines. Stops once the input has failed. */
gboolean lw_words_next_line (LwWords *self);

/* The next word, which is empty at the end of the line. */
LwSpan lw_words_cut (LwWords *self);

/* These fail the input, and give zero, if the next words are something else. */
guint32 lw_words_cut_index (LwWords *self);
void lw_words_cut_numbers (LwWords *self, float *numbers, gsize n_numbers);

/* Fails the input unless the line is used up. */
void lw_words_expect_end (LwWords *self);
