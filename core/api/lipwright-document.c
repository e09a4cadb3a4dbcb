#include "api/lipwright-document.h"

#include "api/lw-api.h"
#include "bake/lw-bake.h"
#include "jobs/lw-align-words.h"
#include "jobs/lw-combine.h"
#include "jobs/lw-export.h"
#include "jobs/lw-open.h"
#include "model/lw-i18n-setup.h"

static const LwDocument *
unwrap (const LipwrightDocument *self)
{
  return (const LwDocument *) self;
}

static void
clear_notes (char ***out)
{
  if (out != NULL)
    *out = NULL;
}

static void
give_notes (const LwNotes *notes, char ***out)
{
  if (out == NULL)
    return;

  *out = g_new0 (char *, notes->len + 1);
  for (guint i = 0; i < notes->len; i++)
    (*out)[i] = g_strdup (lw_notes_get (notes, i)->text);
}

static GHashTable *
split_options (const char *const *options, GError **error)
{
  g_autoptr (GHashTable) table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);

  for (; options != NULL && *options != NULL; options++)
    {
      g_auto (GStrv) pair = lw_option_split_assignment (*options, error);

      if (pair == NULL)
        return NULL;
      g_hash_table_insert (table, g_strdup (pair[0]), g_strdup (pair[1]));
    }

  return g_steal_pointer (&table);
}

LipwrightDocument *
lipwright_document_open (const char *const *paths,
                         const char *format,
                         const char *const *options,
                         char ***notes,
                         GError **error)
{
  g_autoptr (GHashTable) table = NULL;
  g_autoptr (LwInputs) inputs = NULL;
  g_autoptr (LwNotes) noted = lw_notes_new ();
  LwDocument *document;

  clear_notes (notes);
  g_return_val_if_fail (paths != NULL && paths[0] != NULL, NULL);

  lw_i18n_bind ();
  table = split_options (options, error);
  if (table != NULL)
    inputs = lw_inputs_read (paths, format, table, NULL, error);
  if (inputs == NULL || !lw_inputs_check_takes (inputs, error)
      || !lw_inputs_align_words (inputs, NULL, error))
    return NULL;

  for (guint i = 0; i < inputs->sources->len; i++)
    {
      const LwSource *source = inputs->sources->pdata[i];
      g_autofree char *name = g_filename_display_name (source->path);

      lw_notes_extend (noted, source->notes, name);
    }

  document = lw_inputs_combine (inputs, noted);
  give_notes (noted, notes);

  return (LipwrightDocument *) document;
}

LipwrightDocument *
lipwright_document_ref (LipwrightDocument *self)
{
  g_return_val_if_fail (self != NULL, NULL);

  return (LipwrightDocument *) lw_document_ref (unwrap (self));
}

void
lipwright_document_unref (LipwrightDocument *self)
{
  g_return_if_fail (self != NULL);

  lw_document_unref ((LwDocument *) self);
}

double
lipwright_document_get_rate (const LipwrightDocument *self, int *numerator, int *denominator)
{
  g_return_val_if_fail (self != NULL, 0);

  return lw_api_split_rate (unwrap (self)->rate, numerator, denominator);
}

double
lipwright_document_get_duration (const LipwrightDocument *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return unwrap (self)->duration;
}

const char *
lipwright_document_get_sound (const LipwrightDocument *self, double *offset)
{
  g_return_val_if_fail (self != NULL, NULL);

  if (offset != NULL)
    *offset = unwrap (self)->sound_offset;

  return unwrap (self)->sound_path;
}

guint
lipwright_document_get_n_voices (const LipwrightDocument *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return unwrap (self)->voices->len;
}

const LipwrightVoice *
lipwright_document_get_voice (const LipwrightDocument *self, guint index)
{
  g_return_val_if_fail (self != NULL, NULL);

  return lw_api_get_item (unwrap (self)->voices, index);
}

guint
lipwright_document_get_n_channels (const LipwrightDocument *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return unwrap (self)->channels->len;
}

const LipwrightChannel *
lipwright_document_get_channel (const LipwrightDocument *self, guint index)
{
  g_return_val_if_fail (self != NULL, NULL);

  return lw_api_get_item (unwrap (self)->channels, index);
}

guint
lipwright_document_get_n_events (const LipwrightDocument *self)
{
  g_return_val_if_fail (self != NULL, 0);

  return unwrap (self)->events->len;
}

const LipwrightEvent *
lipwright_document_get_event (const LipwrightDocument *self, guint index)
{
  g_return_val_if_fail (self != NULL, NULL);

  return lw_api_get_item (unwrap (self)->events, index);
}

gboolean
lipwright_document_set_option (LipwrightDocument *self,
                               const char *name,
                               const char *value,
                               GError **error)
{
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (name != NULL, FALSE);

  return lw_settings_set (unwrap (self)->recipe, name, value, error);
}

LipwrightTrack *
lipwright_document_bake (const LipwrightDocument *self,
                         char ***notes,
                         GCancellable *cancellable,
                         GError **error)
{
  static const LwWriterNeeds needs = { LW_PAYLOAD_FRAMES, .skips = LW_STAGE_CHARACTER };
  g_autoptr (LwNotes) noted = lw_notes_new ();
  g_autoptr (LwPlan) plan = NULL;
  LwTrack *track;

  clear_notes (notes);
  g_return_val_if_fail (self != NULL, NULL);

  plan = lw_plan_new (unwrap (self), &needs, NULL, noted, cancellable, error);
  track = plan != NULL ? lw_bake_and_cut (plan, noted, cancellable, error) : NULL;
  if (track != NULL)
    give_notes (noted, notes);

  return (LipwrightTrack *) track;
}

static LwSettings *
make_write_settings (const LwDocument *document,
                     const LwFormat *format,
                     const char *const *options,
                     GError **error)
{
  g_autoptr (LwSettings) given = lw_settings_new (format->write_options);

  for (; options != NULL && *options != NULL; options++)
    if (!lw_settings_assign (given, *options, error))
      {
        g_prefix_error (error, "%s: ", format->id);
        return NULL;
      }

  return lw_export_merge_settings (document, format, given);
}

gboolean
lipwright_document_export (const LipwrightDocument *self,
                           const char *path,
                           const char *format,
                           const char *const *options,
                           char ***notes,
                           GCancellable *cancellable,
                           GError **error)
{
  return lipwright_document_export_full (self, path, format, options, LIPWRIGHT_EXPORT_NONE, notes,
                                         cancellable, error);
}

gboolean
lipwright_document_export_full (const LipwrightDocument *self,
                                const char *path,
                                const char *format,
                                const char *const *options,
                                LipwrightExportFlags flags,
                                char ***notes,
                                GCancellable *cancellable,
                                GError **error)
{
  gboolean force = (flags & LIPWRIGHT_EXPORT_FORCE) != 0;
  g_autoptr (LwNotes) noted = lw_notes_new ();
  g_autoptr (LwSettings) settings = NULL;
  const LwFormat *writer;

  clear_notes (notes);
  g_return_val_if_fail (self != NULL, FALSE);
  g_return_val_if_fail (path != NULL, FALSE);

  writer = format != NULL ? lw_format_find_writer (format, error)
                          : lw_format_find_for_output (path, error);
  if (writer != NULL)
    settings = make_write_settings (unwrap (self), writer, options, error);
  if (settings == NULL
      || !lw_export (&(LwExport){ unwrap (self), writer, settings, path, .force = force }, NULL,
                     noted, cancellable, error))
    return FALSE;

  give_notes (noted, notes);
  return TRUE;
}
