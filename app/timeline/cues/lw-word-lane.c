#include "timeline/cues/lw-word-lane.h"

#include "edit/lw-voice-edit.h"
#include "model/lw-i18n.h"
#include "timeline/cues/lw-cue-grip.h"

#define MIN_ENTRY_WIDTH 140

struct _LwWordLane
{
  LwLabelLane parent_instance;

  LwScriptLevel level;
  GArray *words; /* of LwScriptItem */
  LwCueGrip grip;

  GtkWidget *entry;
  int typed; /* the index of the word under the entry, or -1 */
};

G_DEFINE_FINAL_TYPE (LwWordLane, lw_word_lane, LW_TYPE_LABEL_LANE)

static LwRange
get_word (LwWordLane *self, guint index)
{
  const LwScriptItem *word = &g_array_index (self->words, LwScriptItem, index);

  return (LwRange){ MAX (0, word->start), MAX (0, word->end) };
}

/* Typing over a word */

/* Returns the index of the word that was being typed, or -1. */
static int
close_entry (LwWordLane *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  int typed = self->typed;

  self->typed = -1;
  if (focus == self->entry)
    gtk_root_set_focus (root, NULL);
  gtk_widget_hide (self->entry);

  return typed;
}

static void
accept_entry (LwWordLane *self)
{
  g_autofree char *text = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  int typed = self->typed >= 0 ? close_entry (self) : -1;

  if (typed < 0)
    return;

  lw_cue_selection_select (self->grip.selection, self->grip.index, get_word (self, typed),
                           LW_SELECT_ONLY);
  lw_cue_selection_retype (self->grip.selection, self->level, typed, text);
}

static gboolean
on_entry_key (LwWordLane *self, guint key, guint code, GdkModifierType state)
{
  if (key == GDK_KEY_Escape)
    {
      close_entry (self);
      return GDK_EVENT_STOP;
    }
  if (key != GDK_KEY_Return && key != GDK_KEY_KP_Enter)
    return GDK_EVENT_PROPAGATE;

  /* An input method may want a plain Enter first. */
  if ((state & GDK_CONTROL_MASK) == 0)
    return GDK_EVENT_PROPAGATE;

  accept_entry (self);
  gtk_widget_activate_action (GTK_WIDGET (self), "win.make-cues", NULL);
  return GDK_EVENT_STOP;
}

/* The entry cannot be hidden while the focus is still on its way out. */
static gboolean
accept_if_left (GtkWidget *lane, GdkFrameClock *clock, gpointer data)
{
  if (!gtk_widget_is_focus (LW_WORD_LANE (lane)->entry))
    accept_entry (LW_WORD_LANE (lane));

  return G_SOURCE_REMOVE;
}

static void
on_entry_left (LwWordLane *self)
{
  if (self->typed >= 0)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), accept_if_left, NULL, NULL);
}

static void
open_entry (LwWordLane *self, double time)
{
  guint index;

  if (lw_label_lane_find (LW_LABEL_LANE (self), time, &index) == LW_LABEL_NOWHERE)
    return;

  self->typed = (int) index;
  gtk_editable_set_text (GTK_EDITABLE (self->entry),
                         g_array_index (self->words, LwScriptItem, index).text);
  gtk_widget_show (self->entry);
  gtk_widget_grab_focus (self->entry);
  lw_lane_reveal (LW_LANE (self));
}

static void
on_word_wanted (LwWordLane *self, LwCueSelection *selection)
{
  const LwRanges *ranges = lw_cue_selection_get_ranges (selection);

  if (lw_cue_selection_get_index (selection) == self->grip.index && ranges->len > 0)
    open_entry (self, (lw_ranges_get (ranges, 0).start + lw_ranges_get (ranges, 0).end) / 2);
}

static void
place_entry (LwWordLane *self)
{
  if (self->typed >= 0)
    gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
lw_word_lane_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LwWordLane *self = LW_WORD_LANE (widget);
  LwViewport *viewport = lw_lane_get_viewport (LW_LANE (self));
  double body = width - LW_LANE_HEADER_WIDTH;
  double left, right;
  int least;

  GTK_WIDGET_CLASS (lw_word_lane_parent_class)->size_allocate (widget, width, height, baseline);
  if (self->typed < 0)
    return;

  left = CLAMP (lw_viewport_time_to_x (viewport, get_word (self, self->typed).start), 0,
                body - MIN_ENTRY_WIDTH);
  right = CLAMP (lw_viewport_time_to_x (viewport, get_word (self, self->typed).end),
                 left + MIN_ENTRY_WIDTH, body);
  gtk_widget_measure (self->entry, GTK_ORIENTATION_VERTICAL, -1, &least, NULL, NULL, NULL);
  gtk_widget_size_allocate (
    self->entry,
    &(GtkAllocation){ LW_LANE_HEADER_WIDTH + left, 0, right - left, MAX (least, height - 1) }, -1);
}

static void
lw_word_lane_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GTK_WIDGET_CLASS (lw_word_lane_parent_class)->snapshot (widget, snapshot);
  gtk_widget_snapshot_child (widget, LW_WORD_LANE (widget)->entry, snapshot);
}

static void
add_entry (LwWordLane *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->typed = -1;
  self->entry =
    g_object_new (GTK_TYPE_TEXT, "visible", FALSE, "truncate-multiline", TRUE, "tooltip-text",
                  _ ("Enter renames; Ctrl+Enter also makes its cues again"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Words"), -1);
  gtk_widget_set_parent (self->entry, GTK_WIDGET (self));

  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_entry_key), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_entry_left), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (accept_entry), self);
  gtk_widget_add_controller (self->entry, keys);
  gtk_widget_add_controller (self->entry, focus);
}

/* The lane */

void
lw_word_lane_update (LwWordLane *self, const LwDocument *document)
{
  GArray *words =
    lw_cue_selection_get_held (self->grip.selection, self->grip.index)->shown->script[self->level];

  gtk_widget_set_visible (GTK_WIDGET (self),
                          words->len > 0
                            && (self->level == LW_SCRIPT_WORDS
                                || self->grip.index == lw_document_get_active_index (document)));
  if (words == self->words)
    return;

  close_entry (self);
  g_clear_pointer (&self->words, g_array_unref);
  self->words = g_array_ref (words);

  lw_label_lane_begin (LW_LABEL_LANE (self));
  for (guint i = 0; i < self->words->len; i++)
    lw_label_lane_add (LW_LABEL_LANE (self), get_word (self, i),
                       g_array_index (self->words, LwScriptItem, i).text, LW_LABEL_BLOCK);
  lw_label_lane_end (LW_LABEL_LANE (self));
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
  LwWordLane *self = LW_WORD_LANE (lane);

  if (lw_cue_grip_release (&self->grip, was_dragged))
    open_entry (self, (self->grip.item.start + self->grip.item.end) / 2);
}

static GMenuModel *
lw_word_lane_create_menu (LwLane *lane, const LwPointer *pointer)
{
  LwRange item;

  find_item (lane, pointer, &item);
  return lw_cue_grip_create_menu (&LW_WORD_LANE (lane)->grip, pointer, item);
}

static void
lw_word_lane_dispose (GObject *object)
{
  LW_WORD_LANE (object)->typed = -1;
  g_clear_pointer (&LW_WORD_LANE (object)->entry, gtk_widget_unparent);

  G_OBJECT_CLASS (lw_word_lane_parent_class)->dispose (object);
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

  G_OBJECT_CLASS (klass)->dispose = lw_word_lane_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_word_lane_finalize;
  GTK_WIDGET_CLASS (klass)->size_allocate = lw_word_lane_size_allocate;
  GTK_WIDGET_CLASS (klass)->snapshot = lw_word_lane_snapshot;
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
  add_entry (self);
}

LwWordLane *
lw_word_lane_new (LwCueSelection *selection, guint index, LwScriptLevel level)
{
  LwWordLane *self =
    g_object_new (LW_TYPE_WORD_LANE, "editor", lw_cue_selection_get_editor (selection), NULL);

  self->grip = (LwCueGrip){ g_object_ref (selection), index, .stretches = TRUE };
  self->level = level;
  lw_lane_set_title (LW_LANE (self), level == LW_SCRIPT_WORDS ? _ ("Words") : _ ("Phrases"));

  if (level == LW_SCRIPT_WORDS)
    g_signal_connect_object (selection, "word-wanted", G_CALLBACK (on_word_wanted), self,
                             G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_lane_get_viewport (LW_LANE (self)), "moved", G_CALLBACK (place_entry),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "changed", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);

  return self;
}
