/* Make Curves Editable: bakes a clip's lanes into curves of its document, on a worker. */

#include "workspace/lw-clip-private.h"

#include "edit/lw-baked-curves.h"
#include "lw-task.h"
#include "model/lw-i18n.h"

/* @data is a bake that is never run: it holds the document, its assets and the notes. */
static void
convert_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const LwPreviewBake *inputs = data;
  GError *error = NULL;
  LwDocument *baked =
    lw_document_bake_curves (inputs->document, &(LwPlanAssets){ inputs->sound, inputs->character },
                             inputs->notes, cancellable, &error);

  if (baked != NULL)
    g_task_return_pointer (task, baked, (GDestroyNotify) lw_document_unref);
  else
    g_task_return_error (task, error);
}

static void
on_converted (GObject *object, GAsyncResult *result, gpointer data)
{
  LwClip *self = LW_CLIP (object);
  const LwPreviewBake *inputs = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  g_autoptr (LwDocument) baked = g_task_propagate_pointer (G_TASK (result), &error);
  g_autoptr (GString) text = g_string_new (_ ("The curves are editable"));

  if (!lw_task_finish (&self->converting, result))
    return;

  for (guint i = 0; i < inputs->notes->len; i++)
    g_string_append_printf (text, "; %s", lw_notes_get (inputs->notes, i)->text);

  if (baked == NULL)
    g_signal_emit_by_name (self, "failed", _ ("Could Not Make the Curves Editable"),
                           error->message);
  else if (self->document != inputs->document)
    lw_clip_hint (self, _ ("The clip changed while its curves were baked. Try again"), FALSE);
  else
    {
      lw_clip_edit (self, baked, _ ("Make Curves Editable"), NULL);
      lw_clip_hint (self, text->str, FALSE);
    }

  lw_clip_notify_busy (self);
}

void
lw_clip_make_curves_editable (LwClip *self)
{
  lw_task_start (&self->converting, self, convert_thread,
                 lw_preview_bake_new (self->document,
                                      &(LwPlanAssets){ self->sound, lw_clip_get_character (self) },
                                      NULL),
                 (GDestroyNotify) lw_preview_bake_free, on_converted);
  lw_clip_notify_busy (self);
}
