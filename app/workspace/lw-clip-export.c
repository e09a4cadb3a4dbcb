/* A clip's last export, and Export Again. */

#include "workspace/lw-clip-private.h"

#include "model/lw-i18n.h"

void
lw_clip_follow_export (LwClip *self)
{
  const GPtrArray *paths = lw_exporter_get_last (self->exporter)->outputs;
  g_auto (LwNameList) names = { 0 };
  g_autofree char *text = NULL;

  for (guint i = 0; i < paths->len; i++)
    {
      g_autofree char *name = g_filename_display_basename (paths->pdata[i]);

      lw_name_list_add (&names, name);
      lw_watch_accept (self->watch, paths->pdata[i]);
    }

  text = g_strdup_printf (_ ("Exported %s"), lw_name_list_finish (&names));
  g_signal_emit_by_name (self, "exported");
  g_signal_emit_by_name (self, "changed");
  lw_clip_hint (self, text, lw_exporter_get_notes (self->exporter)->len > 0);
}

void
lw_clip_report_failed_export (LwClip *self, const char *cause)
{
  g_signal_emit_by_name (self, "failed", _ ("Could Not Export"), cause);
}

/* The file by which its exports are known when it is opened again. */
static const char *
get_identifying_path (LwClip *self)
{
  return self->is_line ? self->document->sound_path : lw_document_saver_get_path (self->saver);
}

void
lw_clip_remember_export (LwClip *self, const LwExportTask *task, GHashTable *overrides)
{
  if (!self->is_closed)
    lw_document_saver_set_export (self->saver, task->format->id, task->settings);
  lw_exporter_remember (self->exporter, task, overrides, get_identifying_path (self));
}

void
lw_clip_resume_export (LwClip *self, const LwLastExport *last)
{
  if (last->source != NULL
      && (g_strcmp0 (last->source, get_identifying_path (self)) == 0
          || g_strcmp0 (last->source, self->document->path) == 0))
    lw_exporter_resume (self->exporter, last);
}

gboolean
lw_clip_export_again (LwClip *self)
{
  return lw_exporter_repeat (self->exporter, self->document,
                             &(LwPlanAssets){ self->sound, lw_clip_get_character (self) },
                             self->is_line);
}
