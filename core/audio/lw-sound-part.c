#include "audio/lw-sound-part.h"

#include <unistd.h>

#include "model/lw-error.h"
#include "model/lw-i18n.h"

static void
clear_part (gpointer data)
{
  g_bytes_unref (((LwSoundPart *) data)->header);
}

GArray *
lw_sound_part_array_new (void)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (LwSoundPart));

  g_array_set_clear_func (parts, clear_part);
  return parts;
}

static sf_count_t
get_header_size (const LwSoundPart *part)
{
  return part->header != NULL ? (sf_count_t) g_bytes_get_size (part->header) : 0;
}

static sf_count_t
part_get_length (void *data)
{
  const LwSoundPart *part = ((LwPartReader *) data)->part;

  return get_header_size (part) + part->end - part->start;
}

static sf_count_t
part_tell (void *data)
{
  return ((LwPartReader *) data)->position;
}

static sf_count_t
part_seek (sf_count_t offset, int whence, void *data)
{
  LwPartReader *self = data;
  sf_count_t base = whence == SEEK_END   ? part_get_length (self)
                    : whence == SEEK_CUR ? self->position
                                         : 0;

  if (offset < -base || offset > SF_COUNT_MAX - base)
    return -1;

  return self->position = base + offset;
}

static sf_count_t
part_read (void *buffer, sf_count_t count, void *data)
{
  LwPartReader *self = data;
  sf_count_t header_size = get_header_size (self->part);
  sf_count_t wanted = MIN (count, part_get_length (self) - self->position);
  sf_count_t done = MAX (MIN (header_size - self->position, wanted), 0);

  if (done > 0)
    memcpy (buffer, (const char *) g_bytes_get_data (self->part->header, NULL) + self->position,
            done);
  if (done < wanted)
    {
      gssize n_read = pread (self->file->fd, (char *) buffer + done, wanted - done,
                             self->part->start + self->position + done - header_size);

      done += MAX (n_read, 0);
    }

  self->position += done;
  return done;
}

LwPartReader *
lw_part_reader_open (const char *path,
                     const LwFileWindow *file,
                     const LwSoundPart *part,
                     GError **error)
{
  SF_VIRTUAL_IO io = { part_get_length, part_seek, part_read, NULL, part_tell };
  g_autoptr (LwPartReader) self = g_new (LwPartReader, 1);
  gboolean is_whole = part->start == 0 && part->end == file->size && part->header == NULL;

  /* Kinds with no header, such as GSM, are known only by name. But "-" names standard input. */
  *self = (LwPartReader){ .file = file, .part = part };
  self->decoder = is_whole && !g_str_equal (path, "-")
                    ? sf_open (path, SFM_READ, &self->info)
                    : sf_open_virtual (&io, SFM_READ, &self->info, self);
  if (self->decoder != NULL)
    return g_steal_pointer (&self);

  g_set_error (error, LW_ERROR, LW_ERROR_SYNTAX, _ ("the sound cannot be read: %s"),
               sf_strerror (NULL));
  return NULL;
}

void
lw_part_reader_free (LwPartReader *self)
{
  g_clear_pointer (&self->decoder, sf_close);
  g_free (self);
}
