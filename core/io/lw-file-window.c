#include "io/lw-file-window.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

LwFileWindow *
lw_file_window_open (const char *path)
{
  g_autoptr (LwFileWindow) self = g_new0 (LwFileWindow, 1);
  struct stat status;

  /* Merely opening a pipe would wait for its writer. */
  self->fd = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? open (path, O_RDONLY | O_CLOEXEC) : -1;
  if (self->fd < 0 || fstat (self->fd, &status) != 0)
    return NULL;

  self->size = status.st_size;
  return g_steal_pointer (&self);
}

void
lw_file_window_free (LwFileWindow *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_free (self);
}

const guint8 *
lw_file_window_peek (LwFileWindow *self, goffset offset, gsize length)
{
  if (length > LW_HEAD_BYTES || offset > self->size - (goffset) length)
    return NULL;

  if (offset < self->start || offset - self->start + length > self->length)
    {
      gssize n_read = pread (self->fd, self->buffer, sizeof self->buffer, offset);

      self->start = offset;
      self->length = MAX (n_read, 0);
    }

  return length <= self->length ? self->buffer + (offset - self->start) : NULL;
}

LwSpan
lw_file_window_peek_head (LwFileWindow *self, goffset offset)
{
  gsize length = CLAMP (self->size - offset, 0, LW_HEAD_BYTES);
  const guint8 *bytes = lw_file_window_peek (self, offset, length);

  return bytes != NULL ? (LwSpan){ (const char *) bytes, length } : lw_span ("");
}

gboolean
lw_file_window_has (LwFileWindow *self, goffset offset, const char *text)
{
  const guint8 *bytes = lw_file_window_peek (self, offset, strlen (text));

  return bytes != NULL && memcmp (bytes, text, strlen (text)) == 0;
}
