#include "timeline/graph/lw-uncorrected.h"

#include "bake/curves/lw-mix.h"
#include "lw-task.h"
#include "model/lw-correction.h"

/* In a wider view a correction is too small to see. */
#define MAX_VIEW_SECONDS 120
#define MARGIN_SECONDS 15

struct _LwUncorrected
{
  GObject parent_instance;

  LwEditor *editor;
  GCancellable *baking;
  LwDocument *document; /* the last that was asked for, with its corrections; nullable */
  LwRange wanted;

  LwTrack *track; /* nullable */
  LwRange range;
};

G_DEFINE_FINAL_TYPE (LwUncorrected, lw_uncorrected, G_TYPE_OBJECT)

static void
take_bake (LwUncorrected *self, const LwPreviewBake *bake)
{
  g_clear_pointer (&self->track, lw_track_unref);
  self->track = lw_track_ref (bake->lanes);
  self->range = bake->is_partial ? bake->range : (LwRange){ 0, bake->lanes->duration };
  g_signal_emit_by_name (self, "changed");
}

static void
on_baked (GObject *object, GAsyncResult *result, gpointer data)
{
  LwUncorrected *self = LW_UNCORRECTED (object);

  if (lw_task_finish (&self->baking, result) && g_task_propagate_boolean (G_TASK (result), NULL))
    take_bake (self, g_task_get_task_data (G_TASK (result)));
}

void
lw_uncorrected_update (LwUncorrected *self)
{
  const LwPreviewBake *bake =
    lw_baker_get_bake (lw_clip_get_baker (lw_editor_get_clip (self->editor)));
  LwRange view = lw_viewport_get_visible (lw_editor_get_viewport (self->editor));
  g_autoptr (LwDocument) plain = NULL;

  if (view.end - view.start > MAX_VIEW_SECONDS
      || (bake->document == self->document && view.start >= self->wanted.start
          && view.end <= self->wanted.end))
    return;

  lw_task_stop (&self->baking);
  g_clear_pointer (&self->document, lw_document_unref);
  self->document = lw_document_ref (bake->document);
  self->wanted = (LwRange){ view.start - MARGIN_SECONDS, view.end + MARGIN_SECONDS };

  if (!lw_document_has_corrections (bake->document))
    {
      take_bake (self, bake);
      return;
    }

  view = (LwRange){ MAX (0, self->wanted.start), MIN (bake->document->duration, self->wanted.end) };
  if (view.start >= view.end)
    return;

  plain = lw_document_copy (bake->document);
  g_clear_pointer (&plain->corrections, g_ptr_array_unref);
  lw_baker_start_task (
    &self->baking, self,
    lw_preview_bake_new (plain, &(LwPlanAssets){ bake->sound, bake->character }, &view), on_baked);
}

const LwChannel *
lw_uncorrected_find (LwUncorrected *self, const char *name, LwRange *range)
{
  int index = self->track != NULL ? lw_channel_array_find (self->track->channels, name) : -1;

  *range = self->range;
  return index >= 0 ? self->track->channels->pdata[index] : NULL;
}

static void
lw_uncorrected_finalize (GObject *object)
{
  LwUncorrected *self = LW_UNCORRECTED (object);

  lw_task_stop (&self->baking);
  g_object_unref (self->editor);
  g_clear_pointer (&self->document, lw_document_unref);
  g_clear_pointer (&self->track, lw_track_unref);

  G_OBJECT_CLASS (lw_uncorrected_parent_class)->finalize (object);
}

static void
lw_uncorrected_class_init (LwUncorrectedClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_uncorrected_finalize;

  g_signal_new ("changed", LW_TYPE_UNCORRECTED, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
}

static void
lw_uncorrected_init (LwUncorrected *self)
{
}

LwUncorrected *
lw_uncorrected_new (LwEditor *editor)
{
  LwUncorrected *self = g_object_new (LW_TYPE_UNCORRECTED, NULL);

  self->editor = g_object_ref (editor);
  return self;
}
