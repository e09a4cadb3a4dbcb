#pragma once

#include "formats/lw-format.h"

/* One file as it was read, and how. Read-only. */
typedef struct LwSource
{
  char *path;
  const LwFormat *format;
  LwSettings *settings;
  LwDocument *document;
  LwNotes *notes;

  /* For a file of timed words; else %NULL. */
  LwTimedTranscript *words;
  char *aligned_to;           /* the path of the sound, if any, that they were matched with */
  struct LwSource *unaligned; /* as it was before that */
} LwSource;

/* Reads @path as @format, or as its content says if that is %NULL. Of @options, a nullable table
 * from names to values, it takes those that the format has. */
LwSource *
lw_source_read (const char *path, const LwFormat *format, GHashTable *options, GError **error);

/* Only the timed words of @input, which need be no file; %NULL with no error if it has none. */
LwTimedTranscript *
lw_source_read_words (LwInput *input, const LwFormat *format, GHashTable *options, GError **error);

/* Reads the file again with one option changed, or reset by a %NULL @value. */
LwSource *
lw_source_reread (const LwSource *self, const char *option, const char *value, GError **error);

/* A copy of timed words as they were read, which the caller is to align to that sound. */
LwSource *lw_source_copy_for_sound (const LwSource *self, const char *sound_path);
LwSource *lw_source_ref (const LwSource *self);
void lw_source_unref (LwSource *self);

/* An empty array that owns the sources put in it. */
GPtrArray *lw_source_array_new (void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSource, lw_source_unref)
