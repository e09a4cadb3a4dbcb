#include "page/lw-preview-driver.h"

#include "edit/lw-voice-edit.h"
#include "episode/lw-episode-speakers.h"
#include "lw-follow.h"
#include "page/lw-performer.h"
#include "render/lw-speaker-colors.h"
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

static void
follow_clip (LwPreviewDriver *self)
{
  LwClip *clip = lw_editor_get_clip (self->editor);
  const LwDocument *document = lw_clip_get_document (clip);
  LwOpenEpisode *episode = lw_workspace_get_episode (self->workspace);
  g_autofree char *speakers =
    episode != NULL ? lw_episode_dup_speakers (lw_open_episode_get_episode (episode)) : NULL;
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
                                  lw_speaker_colors_find (speakers, document, self->voices[i]));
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
