#include "timeline/cues/lw-word-lane.h"

#include "model/lw-i18n.h"
#include "timeline/cues/lw-cue-grip.h"

struct _LwWordLane
{
  LwLabelLane parent_instance;

  GArray *words; /* of LwScriptItem */
  LwCueGrip grip;
};

G_DEFINE_FINAL_TYPE (LwWordLane, lw_word_lane, LW_TYPE_LABEL_LANE)

static LwRange
get_word (LwWordLane *self, guint index)
{
  const LwScriptItem *word = &g_array_index (self->words, LwScriptItem, index);

  return (LwRange){ MAX (0, word->start), MAX (0, word->end) };
}

void
lw_word_lane_update (LwWordLane *self, const LwDocument *document)
{
  const LwVoice *voice = document->voices->pdata[self->grip.index];

  if (voice->script[LW_SCRIPT_WORDS] == self->words)
    return;

  g_clear_pointer (&self->words, g_array_unref);
  self->words = g_array_ref (voice->script[LW_SCRIPT_WORDS]);

  lw_label_lane_begin (LW_LABEL_LANE (self));
  for (guint i = 0; i < self->words->len; i++)
    lw_label_lane_add (LW_LABEL_LANE (self), get_word (self, i),
                       g_array_index (self->words, LwScriptItem, i).text, LW_LABEL_BLOCK);
  lw_label_lane_end (LW_LABEL_LANE (self));
  gtk_widget_set_visible (GTK_WIDGET (self), self->words->len > 0);
}

/* Between words, @item is empty. */
static gboolean
find_item (LwLane *lane, const LwPointer *pointer, LwRange *item)
{
  guint index;
  gboolean is_found =
    lw_label_lane_find (LW_LABEL_LANE (lane), pointer->time, &index) != LW_LABEL_NOWHERE;
  double time = CLAMP (pointer->time, 0, lw_viewport_get_duration (lw_lane_get_viewport (lane)));

  *item = is_found ? get_word (LW_WORD_LANE (lane), index) : (LwRange){ time, time };
  return is_found;
}

static void
lw_word_lane_snapshot_overlay (LwLane *lane, GtkSnapshot *snapshot)
{
  const LwCueGrip *grip = &LW_WORD_LANE (lane)->grip;
  const LwRanges *ranges = lw_cue_selection_get_ranges (grip->selection);
  LwPointer first = { ranges->len > 0
                        ? (lw_ranges_get (ranges, 0).start + lw_ranges_get (ranges, 0).end) / 2
                        : 0 };
  LwRange word;

  /* Part of a word is a selection of cues. */
  if (ranges->len > 0 && find_item (lane, &first, &word)
      && lw_ranges_contain (ranges, word.start + LW_SAME_TIME)
      && lw_ranges_contain (ranges, word.end - LW_SAME_TIME))
    lw_cue_grip_snapshot (grip, snapshot, gtk_widget_get_height (GTK_WIDGET (lane)));
}

static const char *
lw_word_lane_get_cursor (LwLane *lane, const LwPointer *pointer)
{
  LwRange item;

  return find_item (lane, pointer, &item)
           ? lw_cue_grip_get_cursor (&LW_WORD_LANE (lane)->grip, pointer, item)
           : NULL;
}

static gboolean
lw_word_lane_press (LwLane *lane, const LwPointer *pointer)
{
  LwRange item;

  if (!find_item (lane, pointer, &item))
    return FALSE;

  lw_cue_grip_press (&LW_WORD_LANE (lane)->grip, pointer, item, FALSE);
  return TRUE;
}

static void
lw_word_lane_drag (LwLane *lane, const LwPointer *pointer)
{
  LwCueGrip *grip = &LW_WORD_LANE (lane)->grip;
  LwRange item;

  if (find_item (lane, pointer, &item) || grip->kind != LW_GRIP_SWEEP)
    lw_cue_grip_drag (grip, pointer, item);
}

static void
lw_word_lane_release (LwLane *lane, gboolean was_dragged)
{
  /* A word is put right by retyping it, and hearing its cues again. */
  if (lw_cue_grip_release (&LW_WORD_LANE (lane)->grip, was_dragged))
    gtk_widget_activate_action (GTK_WIDGET (lane), "win.make-cues", NULL);
}

static GMenuModel *
lw_word_lane_create_menu (LwLane *lane, const LwPointer *pointer)
{
  LwRange item;

  find_item (lane, pointer, &item);
  return lw_cue_grip_create_menu (&LW_WORD_LANE (lane)->grip, pointer, item);
}

static void
lw_word_lane_finalize (GObject *object)
{
  LwWordLane *self = LW_WORD_LANE (object);

  g_clear_pointer (&self->words, g_array_unref);
  lw_cue_grip_clear (&self->grip);
  g_object_unref (self->grip.selection);

  G_OBJECT_CLASS (lw_word_lane_parent_class)->finalize (object);
}

static void
lw_word_lane_class_init (LwWordLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_word_lane_finalize;
  lane_class->snapshot_overlay = lw_word_lane_snapshot_overlay;
  lane_class->get_cursor = lw_word_lane_get_cursor;
  lane_class->press = lw_word_lane_press;
  lane_class->drag = lw_word_lane_drag;
  lane_class->release = lw_word_lane_release;
  lane_class->create_menu = lw_word_lane_create_menu;
}

static void
lw_word_lane_init (LwWordLane *self)
{
  lw_lane_set_title (LW_LANE (self), _ ("Words"));
}

LwWordLane *
lw_word_lane_new (LwCueSelection *selection, guint index)
{
  LwWordLane *self =
    g_object_new (LW_TYPE_WORD_LANE, "editor", lw_cue_selection_get_editor (selection), NULL);

  self->grip = (LwCueGrip){ g_object_ref (selection), index };
  g_signal_connect_object (selection, "changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);

  return self;
}
