#pragma once

#include "io/lw-span.h"

/* How much of a file's beginning tells its kind. */
#define LW_HEAD_BYTES 16384

/* Looks into a file of any size through a small buffer. A memory map would end the program if
 * another one shortened the file, as an editor does when it saves. */
typedef struct
{
  int fd;
  goffset size;
  goffset start; /* of what @buffer holds */
  gsize length;
  guint8 buffer[LW_HEAD_BYTES];
} LwFileWindow;

/* Returns %NULL unless @path is a plain file that can be read. */
LwFileWindow *lw_file_window_open (const char *path);
void lw_file_window_free (LwFileWindow *self);

/* Lends @length bytes until the next call. Returns %NULL if the file or the buffer is too short. */
const guint8 *lw_file_window_peek (LwFileWindow *self, goffset offset, gsize length);

/* Likewise lends LW_HEAD_BYTES, or as many as there are. */
LwSpan lw_file_window_peek_head (LwFileWindow *self, goffset offset);

/* Whether the bytes at @offset spell @text. */
gboolean lw_file_window_has (LwFileWindow *self, goffset offset, const char *text);

static inline guint64
lw_get_big_endian (const guint8 *bytes, guint n_bytes)
{
  guint64 number = 0;

  for (guint i = 0; i < n_bytes; i++)
    number = number << 8 | bytes[i];

  return number;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwFileWindow, lw_file_window_free)
