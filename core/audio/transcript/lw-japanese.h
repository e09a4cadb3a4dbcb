#pragma once

#include <gio/gio.h>

#include "io/lw-span.h"

/* Japanese has no spaces, and eSpeak NG reads no kanji, so the program MeCab parts and reads it. */

/* @spoken is @written in kana, as far as it is known. A suffix belongs to the word before it, as
 * particles and endings do. */
typedef void (*LwMorphemeFunc) (LwSpan written,
                                const char *spoken,
                                gboolean is_suffix,
                                gpointer data);

/* Calls @func for each morpheme of @text, which is short and has no blanks. */
gboolean lw_japanese_split (
  LwSpan text, LwMorphemeFunc func, gpointer data, GCancellable *cancellable, GError **error);
