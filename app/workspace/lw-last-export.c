#include "workspace/lw-last-export.h"

#include "formats/lw-solo-option.h"
#include "io/lw-path.h"
#include "jobs/lw-export-inputs.h"
#include "jobs/lw-export-outputs.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "render/lw-speaker-colors.h"

/* The one voice that the export's file holds, or %NULL. */
static const LwVoice *
find_voice (const LwExport *export)
{
  gboolean holds_all = lw_writer_takes_every_voice (&export->format->needs, export->settings);

  return holds_all || export->each_voice ? NULL
                                         : lw_document_get_active_voice (export->document, NULL);
}

LwLastExport *
lw_last_export_new (const LwExport *export, GHashTable *overrides, const char *source)
{
  const LwVoice *voice = find_voice (export);
  LwLastExport *self = g_rc_box_new (LwLastExport);

  *self = (LwLastExport){ export->format,
                          lw_settings_copy (export->settings),
                          g_hash_table_ref (overrides),
                          voice != NULL ? g_strdup (voice->name) : NULL,
                          g_strdup (export->path),
                          g_strdup (source),
                          export->each_voice,
                          lw_export_list_outputs (export),
                          g_strdup (lw_speaker_colors_get_speakers (export->document)) };
  return self;
}

static void
clear_last_export (gpointer data)
{
  LwLastExport *self = data;

  lw_settings_free (self->settings);
  g_hash_table_unref (self->overrides);
  g_free (self->voice);
  g_free (self->path);
  g_free (self->source);
  g_free (self->speakers);
  g_ptr_array_unref (self->outputs);
}

void
lw_last_export_set (LwLastExport **place, const LwLastExport *self)
{
  LwLastExport *old = *place;

  *place = self != NULL ? g_rc_box_acquire ((LwLastExport *) self) : NULL;
  if (old != NULL)
    g_rc_box_release_full (old, clear_last_export);
}

/* Nobody was asked whether any other file may be replaced. */
static gboolean
has_same_outputs (const LwLastExport *self, const LwExport *export)
{
  g_autoptr (GPtrArray) outputs = lw_export_list_outputs (export);
  gboolean is_same = outputs->len == self->outputs->len;

  for (guint i = 0; is_same && i < outputs->len; i++)
    is_same = g_str_equal (outputs->pdata[i], self->outputs->pdata[i]);

  return is_same;
}

LwDocument *
lw_last_export_dup_document (const LwLastExport *self, const LwDocument *present)
{
  g_autoptr (LwDocument) document = lw_document_copy (present);
  const LwExport export = { document, self->format, self->settings, self->path,
                            .each_voice = self->each_voice };
  GHashTableIter iter;
  gpointer name, value;

  /* Editing another voice makes that the active one, whose cues must not replace this one's. */
  if (self->voice != NULL && lw_document_find_voice (document, self->voice) == NULL)
    return NULL;
  if (self->voice != NULL)
    lw_settings_set (document->recipe, "voice", self->voice, NULL);
  if (self->speakers != NULL)
    lw_speaker_colors_set (document, self->speakers);

  g_hash_table_iter_init (&iter, self->overrides);
  while (g_hash_table_iter_next (&iter, &name, &value))
    if (self->voice == NULL || !g_str_equal (name, "voice"))
      lw_document_set_setting (document, name, value, NULL);

  return has_same_outputs (self, &export) && lw_export_check_inputs (&export, NULL, NULL)
           ? g_steal_pointer (&document)
           : NULL;
}

/* @path is nullable. */
static gboolean
is_called (const char *path, const char *name)
{
  return path != NULL && g_str_equal (lw_path_get_last_part (path), name);
}

char *
lw_export_suggest_name (const LwExport *export)
{
  const LwDocument *document = export->document;
  const LwVoice *voice = document->voices->len > 1 ? find_voice (export) : NULL;
  g_autofree char *stem =
    lw_format_dup_stem (document->path != NULL ? document->path : document->sound_path);
  g_autofree char *tag = voice != NULL ? lw_voice_dup_file_tag (voice) : g_strdup ("");
  g_autofree char *name =
    g_strconcat (stem, *tag != '\0' ? "-" : "", tag,
                 lw_format_get_suffix (export->format, export->settings), NULL);

  if (!export->each_voice
      && (is_called (document->path, name) || is_called (document->sound_path, name)
          || is_called (document->video_path, name)
          || is_called (lw_document_get_character_path (document), name)))
    return g_strconcat (_ ("new-"), name, NULL);

  return g_steal_pointer (&name);
}
