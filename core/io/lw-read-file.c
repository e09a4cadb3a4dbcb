#include "io/lw-read-file.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

#include "model/lw-parallel.h"

/* A huge page on the usual processors. */
#define PART_BYTES ((gsize) 2 << 20)

/* So many are copied in the time that one number takes to parse. */
#define BYTES_PER_VALUE 32

typedef struct
{
  int fd;
  char *data;
  gsize size;
  atomic_bool has_failed;
} Copy;

static void
read_part (gsize part, gpointer data)
{
  Copy *copy = data;
  gsize offset = part * PART_BYTES;
  gsize length = MIN (PART_BYTES, copy->size - offset);

  if (pread (copy->fd, copy->data + offset, length, (off_t) offset) != (gssize) length)
    copy->has_failed = TRUE;
}

/* Most of the time of a plain read goes to a page fault for every 4 KiB. Mapping the file would
 * save that too, but would crash if another program cut it short meanwhile. */
static char *
allocate_huge_pages (gsize size)
{
  void *data;

  if (posix_memalign (&data, PART_BYTES, size) != 0)
    return NULL;

#ifdef MADV_HUGEPAGE
  madvise (data, size, MADV_HUGEPAGE);
#endif
  return data;
}

/* Returns %NULL on any failure. */
static char *
read_in_parts (const char *path, gsize size)
{
  Copy copy = { g_open (path, O_RDONLY | O_CLOEXEC, 0), allocate_huge_pages (size + 1), size };
  g_autofree char *data = copy.data;
  char more;

  if (copy.fd < 0)
    return NULL;

  if (data != NULL)
    {
      lw_parallel_for ((size + PART_BYTES - 1) / PART_BYTES, size / BYTES_PER_VALUE, read_part,
                       &copy);
      data[size] = '\0';
    }

  /* It may have grown, or been replaced, since it was measured. */
  if (pread (copy.fd, &more, 1, (off_t) size) != 0)
    copy.has_failed = TRUE;

  close (copy.fd);
  return copy.has_failed ? NULL : g_steal_pointer (&data);
}

gboolean
lw_read_file (const char *path, char **contents, gsize *length, GError **error)
{
  GStatBuf status;

  *length = g_stat (path, &status) == 0 ? status.st_size : 0;
  *contents = *length >= PART_BYTES ? read_in_parts (path, *length) : NULL;

  /* GLib also has the words for whatever went wrong. */
  return *contents != NULL || g_file_get_contents (path, contents, length, error);
}

const char *
lw_release_contents (const char *start, const char *end)
{
  gsize n_skipped = -(guintptr) start % PART_BYTES;

  if ((gsize) (end - start) < n_skipped + PART_BYTES)
    return start;

  madvise ((char *) start + n_skipped, PART_BYTES, MADV_DONTNEED);
  return start + n_skipped + PART_BYTES;
}
