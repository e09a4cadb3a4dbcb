#include "audio/lw-sample-store.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "io/lw-temporaries.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define SAMPLE_SIZE sizeof (gint16)

struct LwSampleStore
{
  gsize length;
  gint16 *memory;
  gsize capacity;
  int fd; /* -1 while the samples are in @memory */
  char *mapping;
};

LwSampleStore *
lw_sample_store_new (void)
{
  LwSampleStore *self = g_new (LwSampleStore, 1);

  *self = (LwSampleStore){ .fd = -1 };
  return self;
}

LwSampleStore *
lw_sample_store_new_take (gint16 *samples, gsize length)
{
  LwSampleStore *self = lw_sample_store_new ();

  self->memory = samples;
  self->length = self->capacity = length;
  return self;
}

static void
close_file (LwSampleStore *self)
{
  if (self->fd >= 0)
    close (self->fd);
  self->fd = -1;
}

void
lw_sample_store_free (LwSampleStore *self)
{
  if (self->mapping != NULL)
    munmap (self->mapping, self->length * SAMPLE_SIZE);
  close_file (self);
  g_free (self->memory);
  g_free (self);
}

gsize
lw_sample_store_get_length (const LwSampleStore *self)
{
  return self->length;
}

/* A write to a plain file falls short only when there is no room for more. */
static gboolean
write_file (const LwSampleStore *self, gsize first, const gint16 *samples, gsize count)
{
  return pwrite (self->fd, samples, count * SAMPLE_SIZE, (off_t) (first * SAMPLE_SIZE))
         == (gssize) (count * SAMPLE_SIZE);
}

/* Nothing else can reach the file, so a failure is the disk's, and as fatal as one of the swap. */
static void
read_file (const LwSampleStore *self, gsize first, gsize count, gint16 *samples)
{
  for (gsize done = 0; done < count * SAMPLE_SIZE;)
    {
      gssize n_read = pread (self->fd, (char *) samples + done, count * SAMPLE_SIZE - done,
                             (off_t) (first * SAMPLE_SIZE + done));

      if (n_read > 0)
        done += n_read;
      else if (n_read == 0 || errno != EINTR)
        g_error ("cannot read a sound back from its temporary file: %s", g_strerror (errno));
    }
}

/* Headers overstate lengths, so room is made only for what arrives. */
static gboolean
reserve (LwSampleStore *self, gsize length, GError **error)
{
  gsize capacity = length + length / 4;
  gint16 *memory;

  if (length <= self->capacity)
    return TRUE;

  memory = g_try_renew (gint16, self->memory, capacity);
  if (memory == NULL)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("there is not enough memory for the sound"));

  self->memory = memory;
  self->capacity = capacity;
  return TRUE;
}

/* To write past such a limit would end the process. */
static gboolean
is_file_size_limited (void)
{
  struct rlimit limit;

  return getrlimit (RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
}

static void
move_to_file (LwSampleStore *self)
{
  if (is_file_size_limited ())
    return;

  self->fd = lw_temporary_open_in_cache (NULL);
  if (self->fd < 0)
    self->fd = lw_temporary_open_nameless (g_get_tmp_dir (), NULL);

  if (self->fd < 0 || !write_file (self, 0, self->memory, self->length))
    {
      close_file (self);
      return;
    }

  g_clear_pointer (&self->memory, g_free);
  self->capacity = 0;
}

static gboolean
move_to_memory (LwSampleStore *self, GError **error)
{
  if (!reserve (self, self->length, error))
    return FALSE;

  read_file (self, 0, self->length, self->memory);
  close_file (self);
  return TRUE;
}

gboolean
lw_sample_store_write (
  LwSampleStore *self, gsize first, const gint16 *samples, gsize count, GError **error)
{
  gsize length = MAX (self->length, first + count);

  g_return_val_if_fail (first <= self->length, FALSE);

  if (self->length <= LW_MOST_SAMPLES_IN_MEMORY && length > LW_MOST_SAMPLES_IN_MEMORY)
    move_to_file (self);
  if (self->fd >= 0 && !write_file (self, first, samples, count) && !move_to_memory (self, error))
    return FALSE;

  if (self->fd < 0 && count > 0)
    {
      if (!reserve (self, length, error))
        return FALSE;
      memcpy (self->memory + first, samples, count * SAMPLE_SIZE);
    }

  self->length = length;
  return TRUE;
}

void
lw_sample_store_read (const LwSampleStore *self, gsize first, gsize count, gint16 *samples)
{
  g_return_if_fail (count == 0 || first + count <= self->length);

  if (self->fd >= 0)
    read_file (self, first, count, samples);
  else if (count > 0)
    memcpy (samples, self->memory + first, count * SAMPLE_SIZE);
}

gboolean
lw_sample_store_finish (LwSampleStore *self, GError **error)
{
  if (self->fd >= 0)
    {
      char *mapping = mmap (NULL, self->length * SAMPLE_SIZE, PROT_READ, MAP_SHARED, self->fd, 0);

      if (mapping == MAP_FAILED)
        return move_to_memory (self, error);
      self->mapping = mapping;
    }
  else
    {
      self->memory = g_renew (gint16, self->memory, self->length);
      self->capacity = self->length;
    }

  return TRUE;
}

const gint16 *
lw_sample_store_get_array (const LwSampleStore *self)
{
  return self->mapping != NULL ? (const gint16 *) (gpointer) self->mapping : self->memory;
}

void
lw_sample_store_keep_ready (const LwSampleStore *self, gsize first, gsize end)
{
  gsize page = sysconf (_SC_PAGESIZE), size = self->length * SAMPLE_SIZE;
  gsize from = first * SAMPLE_SIZE / page * page;
  gsize to = (end * SAMPLE_SIZE + page - 1) / page * page;

  g_return_if_fail (first <= end && end <= self->length);

  if (self->mapping == NULL)
    return;

  madvise (self->mapping, from, MADV_DONTNEED);
  madvise (self->mapping + from, to - from, MADV_WILLNEED);
  if (to < size)
    madvise (self->mapping + to, size - to, MADV_DONTNEED);
}
