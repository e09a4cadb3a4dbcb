#include "io/lw-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "io/lw-path.h"
#include "io/lw-readable.h"
#include "io/lw-temporaries.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "model/lw-parallel.h"

#define FLUSH_BYTES ((gsize) 256 << 10)

/* Items are printed in blocks, of which at most so many wait in memory. */
#define BLOCK_VALUES ((gsize) 8192)
#define MAX_BLOCKS 32
#define MIN_BLOCKS 4

struct _LwOutput
{
  GString *text;

  /* The first is the text. The others are made when needed, and kept: fresh memory costs as much
   * as printing into it. */
  GString *blocks[MAX_BLOCKS];
  char *name; /* for messages */
  char *target;
  char *temporary; /* %NULL when writing straight to a device or a pipe */
  gboolean replaces;
  gboolean is_to_be_read;
  int fd; /* -1 when discarding */
  guint64 written;
  GCancellable *cancellable;
  GError *error;
};

static int
create_temporary (LwOutput *self, const char *folder)
{
  g_autoptr (GMutexLocker) locker = lw_temporaries_lock ();
  g_autofree char *path = lw_temporary_dup_template (folder);
  int fd = g_mkstemp_full (path, O_WRONLY | O_CLOEXEC, 0666);

  if (fd >= 0)
    {
      self->temporary = g_steal_pointer (&path);
      lw_temporaries_add (self->temporary);
    }

  return fd;
}

static void
forget_temporary (LwOutput *self)
{
  g_autoptr (GMutexLocker) locker = lw_temporaries_lock ();

  lw_temporaries_forget (self->temporary);
  g_clear_pointer (&self->temporary, g_free);
}

void
lw_output_abandon_all (void)
{
  lw_temporaries_abandon ();
}

static gboolean
fail_with_errno (LwOutput *self)
{
  int code = errno;

  if (self->error == NULL)
    g_set_error (&self->error, G_IO_ERROR, g_io_error_from_errno (code), _ ("cannot write %s: %s"),
                 self->name, g_strerror (code));

  return FALSE;
}

static int
open_temporary (LwOutput *self, const char *path, const GStatBuf *existing)
{
  g_autofree char *folder = NULL;
  int fd;

  /* Through a symbolic link it is the file that changes, and the link stays. */
  self->target = lw_path_follow_links (path);
  self->replaces = existing != NULL;

  if (existing != NULL && g_access (self->target, W_OK) != 0)
    return -1;

  folder = g_path_get_dirname (self->target);
  fd = create_temporary (self, folder);
  if (fd >= 0 && existing != NULL)
    fchmod (fd, existing->st_mode & 0777);

  return fd;
}

LwOutput *
lw_output_new_discarding (void)
{
  LwOutput *self = g_new0 (LwOutput, 1);

  self->text = self->blocks[0] = g_string_new (NULL);
  self->fd = -1;

  return self;
}

LwOutput *
lw_output_open (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwOutput) self = lw_output_new_discarding ();
  GStatBuf status;

  self->name = g_filename_display_name (path);
  g_set_object (&self->cancellable, cancellable);

  if (g_str_equal (path, "-"))
    self->fd = dup (STDOUT_FILENO);
  else if (g_stat (path, &status) != 0)
    self->fd = errno == ENOENT ? open_temporary (self, path, NULL) : -1;
  else if (S_ISREG (status.st_mode))
    self->fd = open_temporary (self, path, &status);
  else
    self->fd = g_open (path, O_WRONLY | O_CLOEXEC, 0);

  if (self->fd >= 0)
    return g_steal_pointer (&self);

  fail_with_errno (self);
  g_propagate_error (error, g_steal_pointer (&self->error));
  return NULL;
}

void
lw_output_free (LwOutput *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->temporary != NULL)
    g_unlink (self->temporary);
  forget_temporary (self);

  for (gsize i = 0; i < MAX_BLOCKS && self->blocks[i] != NULL; i++)
    g_string_free (self->blocks[i], TRUE);
  g_free (self->name);
  g_free (self->target);
  g_clear_object (&self->cancellable);
  g_clear_error (&self->error);
  g_free (self);
}

const char *
lw_output_get_name (const LwOutput *self)
{
  return self->name != NULL ? self->name : "";
}

void
lw_output_keep_readable (LwOutput *self)
{
  self->is_to_be_read = TRUE;
}

GString *
lw_output_get_text (LwOutput *self)
{
  return self->text;
}

static gboolean
drain (LwOutput *self, GString *text)
{
  self->written += text->len;
  if (self->error == NULL && self->is_to_be_read)
    lw_check_readable_size ((double) self->written, &self->error);
  if (self->error == NULL && self->written > LW_MAX_EXPORT_BYTES)
    g_set_error (&self->error, LW_ERROR, LW_ERROR_LIMIT, _ ("%s would pass the limit of 4 GiB"),
                 self->name);
  if (self->error == NULL)
    g_cancellable_set_error_if_cancelled (self->cancellable, &self->error);

  for (gsize done = 0; self->error == NULL && done < text->len;)
    {
      gssize count = write (self->fd, text->str + done, text->len - done);

      if (count >= 0)
        done += count;
      else if (errno != EINTR)
        fail_with_errno (self);
    }

  g_string_truncate (text, 0);
  return self->error == NULL;
}

gboolean
lw_output_flush (LwOutput *self)
{
  if (self->text->len < FLUSH_BYTES)
    return self->error == NULL;

  return self->fd >= 0 && drain (self, self->text);
}

typedef struct
{
  LwPrintFunc print;
  gconstpointer data;
  gsize n_items;
  gsize block_length;
  gsize first; /* the item that the first block begins with */
  GString *const *blocks;
} Printing;

static void
print_block (gsize block, gpointer data)
{
  const Printing *self = data;
  gsize first = self->first + block * self->block_length;

  /* Strings that were allocated side by side would have the cores fight over their lengths. */
  GString text = *self->blocks[block];

  for (gsize item = first; item < MIN (first + self->block_length, self->n_items); item++)
    self->print (&text, item, self->data);
  *self->blocks[block] = text;
}

void
lw_output_print (
  LwOutput *self, gsize n_items, gsize n_values, LwPrintFunc print, gconstpointer data)
{
  gsize length = MAX (BLOCK_VALUES / MAX (n_values, 1), 1);
  gsize n_at_once =
    self->fd < 0 ? 1 : MAX (MAX_BLOCKS * BLOCK_VALUES / MAX (n_values, BLOCK_VALUES), MIN_BLOCKS);
  Printing printing = { print, data, n_items, length, 0, self->blocks };

  for (; printing.first < n_items && lw_output_flush (self); printing.first += n_at_once * length)
    {
      gsize count = MIN (n_items - printing.first, n_at_once * length);
      gsize n_blocks = (count + length - 1) / length;

      for (gsize i = 1; i < n_blocks; i++)
        if (self->blocks[i] == NULL)
          self->blocks[i] = g_string_new (NULL);

      lw_parallel_for (n_blocks, count * n_values, print_block, &printing);

      /* A lone block is in the text, and waits there for more. */
      for (gsize i = 0; n_blocks > 1 && i < n_blocks; i++)
        drain (self, self->blocks[i]);
    }
}

static gboolean
move_into_place (LwOutput *self)
{
  int fd = self->fd;

  /* Without the sync, a crash could leave neither the old file nor the new one. */
  if (self->replaces && fsync (fd) != 0)
    return fail_with_errno (self);

  self->fd = -1;
  if (close (fd) != 0 || g_rename (self->temporary, self->target) != 0)
    return fail_with_errno (self);

  forget_temporary (self);
  return TRUE;
}

gboolean
lw_output_commit (LwOutput *self, GError **error)
{
  if (self->fd < 0
      || (drain (self, self->text) && (self->temporary == NULL || move_into_place (self))))
    return TRUE;

  g_propagate_error (error, g_steal_pointer (&self->error));
  return FALSE;
}
