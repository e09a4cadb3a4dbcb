#include "jobs/lw-fingerprint.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>
#include <zlib.h>

#include "io/lw-output-folder.h"
#include "io/lw-path.h"
#include "jobs/lw-export-inputs.h"
#include "model/lw-cast.h"

#define RECORDS_FOLDER ".lipwright-fingerprints"

/* The hash only has to notice changes, and MD5 is the fastest that GLib has. */
#define HASH G_CHECKSUM_MD5
#define HASH_LENGTH 32

/* Reading every sound and video would take longer than the exports, so a larger file is judged by
 * its stamp. */
#define MAX_HASHED_BYTES (256 << 10)

/* A record is the hash, then an entry for each file that was written, ended by a NUL: the hash of
 * the request and that file, a slash and its name. */
#define MAX_RECORD_BYTES (64 << 10)

struct LwFingerprint
{
  char *output;
  GPtrArray *inputs;
  GString *text;  /* all that goes in */
  int record;     /* locked; -1 if it cannot be had */
  char *recorded; /* what that held, with a NUL after it */
  gsize n_recorded;
};

/* With its length, so that no two lists of values read the same. @value is nullable. */
static void
describe (GString *text, const char *value)
{
  if (value != NULL)
    g_string_append_printf (text, "%zu:%s", strlen (value), value);
  g_string_append_c (text, ';');
}

void
lw_fingerprint_describe_settings (const LwSettings *settings, GString *text)
{
  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      const LwOption *option = lw_settings_get_option (settings, i);
      const char *value;

      if (!lw_settings_is_set (settings, option->name))
        continue;

      value = lw_settings_get (settings, option->name);
      describe (text, option->name);
      describe (text, lw_option_names_file (option, value) ? NULL : value);
    }

  describe (text, NULL);
}

/* Returns %NULL for anything but a file that can be read, or a folder that was written whole. */
static char *
digest_file (const char *path)
{
  g_autofree char *data = NULL;
  GStatBuf status;
  gsize length;

  if (g_stat (path, &status) != 0)
    return NULL;
  if (!S_ISREG (status.st_mode))
    return lw_output_folder_dup_digest (path);
  if (status.st_size > MAX_HASHED_BYTES)
    return lw_path_dup_stamp (path);

  /* Most of the bytes are here, and a CRC is several times faster again. */
  return g_file_get_contents (path, &data, &length, NULL)
           ? g_strdup_printf ("%zu-%lx", length, crc32_z (0, (const Bytef *) data, length))
           : NULL;
}

/* Names end up in exports. They count from the output's @folder, so that a tree can be moved. */
static void
describe_input (GString *text, const char *path, const char *folder)
{
  g_autofree char *way = lw_path_dup_relative (path, folder);
  g_autofree char *digest = digest_file (path);

  describe (text, way);
  describe (text, digest);
}

/* The inputs say which pictures there are, but not whose they are or where they lie. */
static void
describe_looks (GString *text, const LwDocument *document)
{
  for (guint i = 0; document->cast != NULL && i < document->cast->len; i++)
    {
      const LwCastMember *member = document->cast->pdata[i];
      const double place[] = { member->place.x, member->place.y, member->place.scale };
      char number[G_ASCII_DTOSTR_BUF_SIZE];

      describe (text, member->name);
      describe (text, member->mouths_path != NULL ? "drawn" : NULL);
      for (gsize j = 0; j < G_N_ELEMENTS (place); j++)
        describe (text, g_ascii_dtostr (number, sizeof number, place[j]));
    }
}

/* The record is not named like its output, which a search by suffix would then find twice. */
static int
lock_record (const char *folder, const char *output)
{
  g_autofree char *records = g_build_filename (folder, RECORDS_FOLDER, NULL);
  g_autofree char *name = g_path_get_basename (output);
  g_autofree char *key = g_compute_checksum_for_string (HASH, name, -1);
  g_autofree char *path = g_build_filename (records, key, NULL);
  int fd;

  g_mkdir (records, 0777);
  fd = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
  if (fd >= 0)
    flock (fd, LOCK_EX);

  return fd;
}

static void
read_record (LwFingerprint *self)
{
  gssize length;

  self->recorded = g_malloc (MAX_RECORD_BYTES + 1);
  length = pread (self->record, self->recorded, MAX_RECORD_BYTES, 0);
  self->n_recorded = MAX (length, 0);
  self->recorded[self->n_recorded] = '\0';
}

LwFingerprint *
lw_fingerprint_new (const LwExport *export, const char *extra)
{
  g_autofree char *output = g_canonicalize_filename (export->path, NULL);
  g_autofree char *folder = g_path_get_dirname (output);
  g_autofree char *folder_as_given = g_path_get_dirname (export->path);
  g_autoptr (LwDocument) document = lw_document_resolve_look (export->document);
  LwFingerprint *self = g_new (LwFingerprint, 1);

  *self = (LwFingerprint){ g_strdup (export->path), lw_export_list_inputs (export),
                           g_string_new (NULL), lock_record (folder_as_given, export->path) };
  read_record (self);

  describe (self->text, LW_VERSION);
  describe (self->text, export->format->id);
  describe (self->text, extra);
  lw_fingerprint_describe_settings (document->recipe, self->text);
  lw_fingerprint_describe_settings (export->settings, self->text);
  if (export->format->group == LW_FORMAT_PICTURES)
    describe_looks (self->text, document);
  for (guint i = 0; i < self->inputs->len; i++)
    describe_input (self->text, self->inputs->pdata[i], folder);

  return self;
}

void
lw_fingerprint_free (LwFingerprint *self)
{
  if (self->record >= 0)
    close (self->record);

  g_free (self->output);
  g_free (self->recorded);
  g_ptr_array_unref (self->inputs);
  g_string_free (self->text, TRUE);
  g_free (self);
}

/* Returns %NULL if an output is missing. */
static char *
hash_with_outputs (const LwFingerprint *self, const GPtrArray *voice_outputs)
{
  g_autoptr (GString) text = g_string_new (self->text->str);

  for (guint i = 0; i < (voice_outputs != NULL ? voice_outputs->len : 1); i++)
    {
      g_autofree char *digest =
        digest_file (voice_outputs != NULL ? voice_outputs->pdata[i] : self->output);

      if (digest == NULL)
        return NULL;

      g_string_append (text, digest);
    }

  return g_compute_checksum_for_string (HASH, text->str, (gssize) text->len);
}

/* The entry after @entry, or the first if that is %NULL. */
static const char *
next_entry (const LwFingerprint *self, const char *entry)
{
  gsize offset = entry != NULL ? entry - self->recorded + strlen (entry) + 1 : HASH_LENGTH;

  return offset < self->n_recorded ? self->recorded + offset : NULL;
}

/* Whatever an entry says, its file lies beside the output. */
static char *
dup_entry_path (const LwFingerprint *self, const char *entry)
{
  g_autofree char *name = g_path_get_basename (entry);
  const char *slash = strrchr (self->output, '/');

  return g_strdup_printf ("%.*s%s", slash != NULL ? (int) (slash + 1 - self->output) : 0,
                          self->output, name);
}

/* The entry of the file at @path as it is now, or %NULL if that is missing. */
static char *
dup_entry (const char *request, const char *path)
{
  g_autofree char *digest = digest_file (path);
  g_autofree char *text = g_strconcat (request, "\n", digest, NULL);
  g_autofree char *hash = digest != NULL ? g_compute_checksum_for_string (HASH, text, -1) : NULL;
  g_autofree char *name = g_path_get_basename (path);

  return hash != NULL ? g_strconcat (hash, "/", name, NULL) : NULL;
}

/* Returns %NULL if the output itself was written. */
static GPtrArray *
list_voice_outputs (const LwFingerprint *self)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *entry = NULL; (entry = next_entry (self, entry)) != NULL;)
    g_ptr_array_add (paths, dup_entry_path (self, entry));

  return paths->len > 0 && !g_str_equal (paths->pdata[0], self->output) ? g_steal_pointer (&paths)
                                                                        : NULL;
}

gboolean
lw_fingerprint_matches (const LwFingerprint *self, GPtrArray **voice_outputs)
{
  g_autoptr (GPtrArray) paths = list_voice_outputs (self);
  g_autofree char *hash = self->n_recorded >= HASH_LENGTH ? hash_with_outputs (self, paths) : NULL;

  if (hash == NULL || memcmp (self->recorded, hash, HASH_LENGTH) != 0)
    return FALSE;

  if (voice_outputs != NULL)
    *voice_outputs = g_steal_pointer (&paths);
  return TRUE;
}

GPtrArray *
lw_fingerprint_list_earlier (const LwFingerprint *self)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *entry = NULL; (entry = next_entry (self, entry)) != NULL;)
    g_ptr_array_add (paths, dup_entry_path (self, entry));

  return paths;
}

gboolean
lw_fingerprint_has_unchanged (const LwFingerprint *self, const char *request, const char *path)
{
  /* A link is the user's, whatever was written through it. */
  g_autofree char *now =
    g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : dup_entry (request, path);

  for (const char *entry = NULL; (entry = next_entry (self, entry)) != NULL;)
    if (g_strcmp0 (entry, now) == 0)
      return TRUE;

  return FALSE;
}

static gboolean
has_changed_since (const char *path, gint64 time)
{
  GStatBuf status;

  return g_stat (path, &status) == 0
         && status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000 > time;
}

gboolean
lw_fingerprint_save (const LwFingerprint *self,
                     const char *request,
                     const GPtrArray *voice_outputs,
                     gint64 began)
{
  g_autofree char *hash = hash_with_outputs (self, voice_outputs);
  g_autoptr (GString) record = g_string_new (hash);

  for (guint i = 0; i < self->inputs->len; i++)
    if (has_changed_since (self->inputs->pdata[i], began))
      return FALSE;

  for (guint i = 0; i < (voice_outputs != NULL ? voice_outputs->len : 1); i++)
    {
      g_autofree char *entry =
        dup_entry (request, voice_outputs != NULL ? voice_outputs->pdata[i] : self->output);

      if (entry == NULL)
        return FALSE;

      g_string_append_len (record, entry, (gssize) strlen (entry) + 1);
    }

  return hash != NULL && pwrite (self->record, record->str, record->len, 0) == (gssize) record->len
         && ftruncate (self->record, (off_t) record->len) == 0;
}
