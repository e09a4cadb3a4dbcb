#include "jobs/lw-source.h"

#include "io/lw-file-kind.h"

static LwSettings *
make_settings (const LwFormat *format, GHashTable *options, GError **error)
{
  g_autoptr (LwSettings) settings = lw_format_new_read_settings (format);

  for (guint i = 0; options != NULL && i < lw_settings_get_n_options (settings); i++)
    {
      const char *name = lw_settings_get_option (settings, i)->name;

      if (!lw_settings_set (settings, name, g_hash_table_lookup (options, name), error))
        return NULL;
    }

  return g_steal_pointer (&settings);
}

LwSource *
lw_source_read (const char *path, const LwFormat *format, GHashTable *options, GError **error)
{
  const char *encoding = options != NULL ? g_hash_table_lookup (options, "encoding") : NULL;
  g_autoptr (LwInput) input =
    lw_input_open (path, encoding != NULL ? encoding : LW_DEFAULT_ENCODING, error);
  g_autoptr (LwSettings) settings = NULL;
  g_autoptr (LwTimedTranscript) words = NULL;
  LwDocument *document = NULL;
  LwSource *self;

  if (input == NULL)
    {
      lw_unread_kind_check (path, error);
      return NULL;
    }

  if (format == NULL)
    format = lw_format_sniff (input);
  if (format != NULL)
    settings = make_settings (format, options, error);
  if (settings != NULL)
    document = lw_format_read_with_words (format, input, settings, &words);

  if (document == NULL)
    {
      if (!lw_input_finish (input, error))
        lw_unread_kind_check (path, error);
      return NULL;
    }

  document->path = g_strdup (path);
  lw_document_keep_origin (document);
  lw_document_add_file (document, path,
                        format == &lw_format_project ? LW_FILE_PROJECT : LW_FILE_SOURCE);
  self = g_atomic_rc_box_new (LwSource);
  *self = (LwSource){ g_strdup (path),
                      format,
                      g_steal_pointer (&settings),
                      document,
                      g_ptr_array_ref (input->notes),
                      g_steal_pointer (&words) };

  return self;
}

LwTimedTranscript *
lw_source_read_words (LwInput *input, const LwFormat *format, GHashTable *options, GError **error)
{
  g_autoptr (LwSettings) settings = make_settings (format, options, error);
  LwTimedTranscript *words = NULL;
  g_autoptr (LwDocument) document =
    settings != NULL ? lw_format_read_with_words (format, input, settings, &words) : NULL;

  if (settings != NULL && document == NULL)
    lw_input_finish (input, error);

  return words;
}

LwSource *
lw_source_reread (const LwSource *self, const char *option, const char *value, GError **error)
{
  g_autoptr (GHashTable) options = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < lw_settings_get_n_options (self->settings); i++)
    {
      const char *name = lw_settings_get_option (self->settings, i)->name;

      if (lw_settings_is_set (self->settings, name))
        g_hash_table_insert (options, (gpointer) name,
                             (gpointer) lw_settings_get (self->settings, name));
    }
  g_hash_table_insert (options, (gpointer) option, (gpointer) value);

  return lw_source_read (self->path, self->format, options, error);
}

LwSource *
lw_source_copy_for_sound (const LwSource *self, const char *sound_path)
{
  const LwSource *original = self->unaligned != NULL ? self->unaligned : self;
  LwSource *copy = g_atomic_rc_box_new (LwSource);

  *copy = (LwSource){
    .path = g_strdup (original->path),
    .format = original->format,
    .settings = lw_settings_copy (original->settings),
    .document = lw_document_copy (original->document),
    .notes = lw_notes_new (),
    .words = lw_timed_transcript_ref (original->words),
    .aligned_to = g_strdup (sound_path),
    .unaligned = lw_source_ref (original),
  };
  lw_notes_extend (copy->notes, original->notes, NULL);

  return copy;
}

LwSource *
lw_source_ref (const LwSource *self)
{
  return g_atomic_rc_box_acquire ((LwSource *) self);
}

static void
clear_source (gpointer data)
{
  LwSource *self = data;

  g_free (self->path);
  lw_settings_free (self->settings);
  lw_document_unref (self->document);
  g_ptr_array_unref (self->notes);
  g_clear_pointer (&self->words, lw_timed_transcript_unref);
  g_free (self->aligned_to);
  g_clear_pointer (&self->unaligned, lw_source_unref);
}

void
lw_source_unref (LwSource *self)
{
  g_atomic_rc_box_release_full (self, clear_source);
}

GPtrArray *
lw_source_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) lw_source_unref);
}
