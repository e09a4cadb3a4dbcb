#include "jobs/lw-export.h"

#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

static char *
dup_clip_name (const char *path, const LwFormat *format)
{
  g_autofree char *name = g_filename_display_basename (path != NULL ? path : "lipsync");
  gsize suffix = format != NULL ? lw_format_match_suffix (format, name) : 0;

  return suffix > 0 && suffix < strlen (name) ? g_strndup (name, strlen (name) - suffix)
                                              : lw_path_dup_stem (name);
}

static char *
dup_source_name (const LwDocument *document)
{
  return dup_clip_name (document->path, document->format != NULL
                                          ? lw_format_find_reader (document->format, NULL)
                                          : NULL);
}

char *
lw_export_suggest_name (const LwDocument *document, const LwFormat *format)
{
  g_autofree char *name = dup_source_name (document);

  return g_strconcat (name, format->suffixes[0], NULL);
}

static gboolean
check_request (const LwExport *self, GError **error)
{
  const LwDocument *document = self->document;
  const char *rig = lw_settings_get (document->recipe, "retarget");
  const char *required = self->format->bake.rig;

  if (document->voices->len == 0 && document->channels->len == 0 && document->events->len == 0)
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("there are no cues or curves to export"));

  if (rig != NULL && required != NULL && !g_str_equal (rig, required))
    return lw_fail (error, LW_ERROR_USAGE, _ ("%s holds only the %s rig, not %s"), self->format->id,
                    required, rig);
  if (rig != NULL && self->format->group == LW_FORMAT_CUES)
    return lw_fail (error, LW_ERROR_USAGE, _ ("%s holds cues, which have no rig to retarget to"),
                    self->format->id);

  return TRUE;
}

static gboolean
check_size (const LwExport *self, double n_keys, GError **error)
{
  return n_keys * self->format->bytes_per_key <= LW_MAX_EXPORT_BYTES
         || lw_fail (
           error, LW_ERROR_LIMIT,
           _ ("the export would pass the limit of 4 GiB; lower its frame rate, or export a part"));
}

/* A format with every frame in it can be judged before anything is baked. */
static double
count_frame_values (const LwExport *self)
{
  const LwDocument *document = self->document;
  LwRate rate = lw_settings_get_rate (document->recipe, "out-fps");
  const LwChannel *first = document->channels->len > 0 ? document->channels->pdata[0] : NULL;
  double n_frames =
    document->duration * lw_rate_get_fps (lw_rate_is_set (rate) ? rate : document->rate);

  if (!lw_rate_is_set (rate) && first != NULL && first->keying == LW_KEYS_SAMPLED)
    n_frames = first->n_keys;

  return n_frames * MAX (self->format->min_columns, document->channels->len);
}

static LwTrack *
bake (const LwExport *self, LwNotes *notes, GError **error)
{
  g_autoptr (LwTrack) track = NULL;

  if (!self->format->bake.thins && !check_size (self, count_frame_values (self), error))
    return NULL;

  track = lw_bake (self->document, &self->format->bake, notes, error);
  return track != NULL && check_size (self, lw_track_count_keys (track), error)
           ? g_steal_pointer (&track)
           : NULL;
}

gboolean
lw_export (const LwExport *self,
           LwExportSummary *summary,
           LwNotes *notes,
           GCancellable *cancellable,
           GError **error)
{
  gboolean is_named = self->path != NULL && !g_str_equal (self->path, "-");
  g_autofree char *name =
    is_named ? dup_clip_name (self->path, self->format) : dup_source_name (self->document);
  g_autoptr (LwOutput) output = NULL;
  g_autoptr (LwTrack) track = NULL;
  LwWriting writing;

  if (!check_request (self, error))
    return FALSE;
  if (self->format->group != LW_FORMAT_CUES && (track = bake (self, notes, error)) == NULL)
    return FALSE;

  output = self->path != NULL ? lw_output_open (self->path, cancellable, error)
                              : lw_output_new_discarding ();
  if (output == NULL)
    return FALSE;

  writing =
    (LwWriting){ self->document, track, self->settings, name, output, lw_output_get_text (output),
                 notes };
  if (!self->format->write (&writing, error) || !lw_output_commit (output, error))
    return FALSE;

  if (summary != NULL && track != NULL)
    *summary = (LwExportSummary){ track->channels->len, lw_track_count_keys (track),
                                  track->duration, track->error };
  else if (summary != NULL)
    *summary = (LwExportSummary){ .duration = self->document->duration };

  return TRUE;
}
