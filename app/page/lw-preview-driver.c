#include "page/lw-preview-driver.h"

#include "edit/lw-voice-edit.h"
#include "lw-follow.h"
#include "page/lw-performer.h"
#include "workspace/lw-clip-edits.h"

struct _LwPreviewDriver
{
  GObject parent_instance;

  LwPreview *preview;
  LwEditor *editor;
  LwWorkspace *workspace;
  GPtrArray *performers;         /* one for each figure */
  guint voices[LW_MAX_ON_STAGE]; /* and the index of its voice */
};

G_DEFINE_FINAL_TYPE (LwPreviewDriver, lw_preview_driver, G_TYPE_OBJECT)

static void
seek (LwPreviewDriver *self)
{
  double time = lw_viewport_get_playhead (lw_editor_get_viewport (self->editor));

  for (guint i = 0; i < self->performers->len; i++)
    lw_performer_seek (self->performers->pdata[i], time);
}

/* Speakers are numbered as they first speak in the episode, so that each keeps their colours from
 * line to line. The voice at @index, if it is none of them, comes after them all. */
static guint
number_speaker (LwPreviewDriver *self, const char *name, guint index)
{
  GListModel *lines = G_LIST_MODEL (lw_workspace_get_episode (self->workspace));
  g_autoptr (GHashTable) earlier = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; lines != NULL && i < g_list_model_get_n_items (lines); i++)
    {
      g_autoptr (LwOpenLine) line = g_list_model_get_item (lines, i);
      const char *speaker = lw_open_line_get_speaker (line);

      if (*speaker == '\0')
        continue;
      if (g_str_equal (speaker, name))
        return g_hash_table_size (earlier);
      g_hash_table_add (earlier, (gpointer) speaker);
    }

  return g_hash_table_size (earlier) + index;
}

static void
follow_clip (LwPreviewDriver *self)
{
  LwClip *clip = lw_editor_get_clip (self->editor);
  const LwDocument *document = lw_clip_get_document (clip);
  guint count = lw_stage_list_voices (document, self->voices);
  const char *names[LW_MAX_ON_STAGE] = { "" };
  guint active = 0;

  for (guint i = 0; i < count && document->voices->len > 0; i++)
    {
      names[i] = ((const LwVoice *) document->voices->pdata[self->voices[i]])->name;
      if (self->voices[i] == lw_document_get_active_index (document))
        active = i;
    }

  g_ptr_array_set_size (self->performers, MIN (count, self->performers->len));
  lw_preview_set_names (self->preview, names, count, active);
  for (guint i = self->performers->len; i < count; i++)
    g_ptr_array_add (self->performers,
                     lw_performer_new (lw_preview_get_figure (self->preview, i), clip));

  seek (self);
  for (guint i = 0; i < count; i++)
    {
      lw_figure_view_set_speaker (lw_preview_get_figure (self->preview, i),
                                  number_speaker (self, names[i], self->voices[i]));
      lw_performer_follow (self->performers->pdata[i], self->voices[i]);
    }
  lw_mouths_follow (lw_editor_get_mouths (self->editor), document);
}

static void
on_chosen (LwPreviewDriver *self, guint figure)
{
  lw_clip_choose_voice (lw_editor_get_clip (self->editor), self->voices[figure]);
}

static void
lw_preview_driver_finalize (GObject *object)
{
  LwPreviewDriver *self = LW_PREVIEW_DRIVER (object);

  g_ptr_array_unref (self->performers);
  g_object_unref (self->preview);
  g_object_unref (self->editor);
  g_object_unref (self->workspace);

  G_OBJECT_CLASS (lw_preview_driver_parent_class)->finalize (object);
}

static void
lw_preview_driver_class_init (LwPreviewDriverClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_preview_driver_finalize;
}

static void
lw_preview_driver_init (LwPreviewDriver *self)
{
  self->performers = g_ptr_array_new_with_free_func (g_object_unref);
}

LwPreviewDriver *
lw_preview_driver_new (LwPreview *preview, LwEditor *editor, LwWorkspace *workspace)
{
  LwPreviewDriver *self = g_object_new (LW_TYPE_PREVIEW_DRIVER, NULL);
  LwClip *clip = lw_editor_get_clip (editor);

  self->preview = g_object_ref (preview);
  self->editor = g_object_ref (editor);
  self->workspace = g_object_ref (workspace);

  g_signal_connect_object (lw_editor_get_viewport (editor), "marks-moved", G_CALLBACK (seek), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (preview, "chosen", G_CALLBACK (on_chosen), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (clip, "baked", G_CALLBACK (follow_clip), self, G_CONNECT_SWAPPED);
  lw_follow (clip, "changed", follow_clip, self);

  return self;
}
