#include "timeline/cues/lw-voice-list.h"

#include "edit/lw-voice-edit.h"
#include "lw-follow.h"
#include "timeline/cues/lw-cue-lane.h"
#include "timeline/cues/lw-word-lane.h"
#include "workspace/lw-clip-edits.h"

struct _LwVoiceList
{
  GtkBox parent_instance;

  LwCueSelection *selection;
  GPtrArray *cue_lanes; /* each is followed by its lanes of words and phrases */
};

G_DEFINE_FINAL_TYPE (LwVoiceList, lw_voice_list, GTK_TYPE_BOX)

static LwClip *
get_clip (LwVoiceList *self)
{
  return lw_editor_get_clip (lw_cue_selection_get_editor (self->selection));
}

static void
on_activated (LwLane *lane, LwVoiceList *self)
{
  const LwDocument *document = lw_clip_get_document (get_clip (self));
  char number[16];
  guint index;

  g_ptr_array_find (self->cue_lanes, lane, &index);
  lw_cue_selection_select (self->selection, index, (LwRange){ 0 }, LW_SELECT_ONLY);

  /* By number, since names need not be distinct. */
  g_snprintf (number, sizeof number, "%u", index + 1);
  if (index != lw_document_get_active_index (document))
    lw_clip_set_recipe (get_clip (self), "voice", number);
}

static void
set_count (LwVoiceList *self, guint count)
{
  while (self->cue_lanes->len > count)
    {
      GtkWidget *cues = g_ptr_array_steal_index (self->cue_lanes, self->cue_lanes->len - 1);

      while (gtk_widget_get_next_sibling (cues) != NULL)
        gtk_box_remove (GTK_BOX (self), gtk_widget_get_next_sibling (cues));
      gtk_box_remove (GTK_BOX (self), cues);
    }

  for (guint i = self->cue_lanes->len; i < count; i++)
    {
      LwCueLane *cues = lw_cue_lane_new (self->selection, i);

      g_signal_connect (cues, "activated", G_CALLBACK (on_activated), self);
      g_ptr_array_add (self->cue_lanes, cues);
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (cues));
      gtk_box_append (GTK_BOX (self),
                      GTK_WIDGET (lw_word_lane_new (self->selection, i, LW_SCRIPT_WORDS)));
      gtk_box_append (GTK_BOX (self),
                      GTK_WIDGET (lw_word_lane_new (self->selection, i, LW_SCRIPT_PHRASES)));
    }
}

static void
on_changed (LwVoiceList *self)
{
  const LwDocument *document = lw_clip_get_document (get_clip (self));

  set_count (self, document->voices->len);
  for (GtkWidget *lane = gtk_widget_get_first_child (GTK_WIDGET (self)); lane != NULL;
       lane = gtk_widget_get_next_sibling (lane))
    if (LW_IS_CUE_LANE (lane))
      lw_cue_lane_update (LW_CUE_LANE (lane), document);
    else
      lw_word_lane_update (LW_WORD_LANE (lane), document);
}

static void
lw_voice_list_finalize (GObject *object)
{
  LwVoiceList *self = LW_VOICE_LIST (object);

  g_object_unref (self->selection);
  g_ptr_array_unref (self->cue_lanes);

  G_OBJECT_CLASS (lw_voice_list_parent_class)->finalize (object);
}

static void
lw_voice_list_class_init (LwVoiceListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_voice_list_finalize;
}

static void
lw_voice_list_init (LwVoiceList *self)
{
  self->cue_lanes = g_ptr_array_new ();
}

LwVoiceList *
lw_voice_list_new (LwCueSelection *selection)
{
  LwVoiceList *self =
    g_object_new (LW_TYPE_VOICE_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->selection = g_object_ref (selection);
  lw_follow (get_clip (self), "changed", on_changed, self);

  return self;
}
