#include "timeline/items/lw-event-lane.h"

#include "dialogs/lw-event-dialog.h"
#include "edit/lw-event-edit.h"
#include "model/lw-i18n.h"
#include "timeline/editor/lw-edit-menu.h"
#include "timeline/items/lw-item-hold.h"

/* The labels are the selection's events, and then those that the recipe made. */
struct _LwEventLane
{
  LwLabelLane parent_instance;

  LwItemSelection *selection;
  GPtrArray *made;
  LwItemHold hold;
  LwLabelPart held_part;
};

G_DEFINE_FINAL_TYPE (LwEventLane, lw_event_lane, LW_TYPE_LABEL_LANE)

/* Events as items */

static gpointer
ref_event (gconstpointer event)
{
  return lw_event_ref (event);
}

static double
get_time (gconstpointer event)
{
  return ((const LwEvent *) event)->time;
}

static GPtrArray *
dup_events (const LwDocument *document)
{
  g_autoptr (LwDocument) adopted = lw_document_adopt_events (document);
  GPtrArray *events = lw_event_array_new ();

  for (guint i = 0; i < adopted->events->len; i++)
    g_ptr_array_add (events, lw_event_ref (adopted->events->pdata[i]));
  lw_event_array_sort (events);

  return events;
}

static const char *
get_label (LwCommand command, guint n_events)
{
  return command == LW_COMMAND_PASTE    ? P_ ("Paste Event", "Paste Events", n_events)
         : command == LW_COMMAND_DELETE ? P_ ("Delete Event", "Delete Events", n_events)
                                        : P_ ("Nudge Event", "Nudge Events", n_events);
}

static void
place (LwLane *lane, double time)
{
  lw_event_dialog_place (GTK_WIDGET (lane), lw_lane_get_clip (lane), time,
                         lw_viewport_get_field_rate (lw_lane_get_viewport (lane)),
                         lw_viewport_get_first_frame (lw_lane_get_viewport (lane)));
}

static void
change (LwLane *lane, gconstpointer event)
{
  lw_event_dialog_change (GTK_WIDGET (lane), lw_lane_get_clip (lane), event,
                          lw_viewport_get_field_rate (lw_lane_get_viewport (lane)),
                          lw_viewport_get_first_frame (lw_lane_get_viewport (lane)));
}

static const LwItemKind event_kind = {
  .array_new = lw_event_array_new,
  .ref = ref_event,
  .get_time = get_time,
  .dup_all = dup_events,
  .match = lw_events_match,
  .move = lw_events_move,
  .replace = lw_document_replace_events,
  .get_label = get_label,
  .insert = place,
  .change = change,
};

/* The labels */

static const char *
get_read_only_cause (void)
{
  return _ ("Read-only: this event comes from “Speech events”, an events file or a variant");
}

static void
add_labels (LwEventLane *self, const GPtrArray *events, LwLabelStyle style)
{
  for (guint i = 0; i < events->len; i++)
    {
      const LwEvent *event = events->pdata[i];

      lw_label_lane_add (LW_LABEL_LANE (self),
                         (LwRange){ event->time, event->time + event->duration },
                         *event->name != '\0' ? event->name : event->type, style);
    }
}

static void
update_labels (LwEventLane *self)
{
  lw_label_lane_begin (LW_LABEL_LANE (self));
  add_labels (self, lw_item_selection_get_items (self->selection), LW_LABEL_PIN);
  add_labels (self, self->made, LW_LABEL_FIXED_PIN);
  lw_label_lane_end (LW_LABEL_LANE (self));
}

static void
on_baked (LwEventLane *self)
{
  const GPtrArray *made =
    lw_baker_get_bake (lw_clip_get_baker (lw_lane_get_clip (LW_LANE (self))))->made_events;

  g_clear_pointer (&self->made, g_ptr_array_unref);
  self->made = made != NULL ? g_ptr_array_ref ((GPtrArray *) made) : lw_event_array_new ();
  update_labels (self);
}

typedef struct
{
  const LwEvent *event; /* nullable */
  gboolean is_own;
  guint index;
  LwLabelPart part;
} Hit;

static Hit
find (LwEventLane *self, double time)
{
  const GPtrArray *own = lw_item_selection_get_items (self->selection);
  Hit hit = { 0 };

  hit.part = lw_label_lane_find (LW_LABEL_LANE (self), time, &hit.index);
  if (hit.part == LW_LABEL_NOWHERE)
    return hit;

  hit.is_own = hit.index < own->len;
  hit.event = hit.is_own ? own->pdata[hit.index] : self->made->pdata[hit.index - own->len];
  return hit;
}

/* The pointer */

static gboolean
lw_event_lane_press (LwLane *lane, const LwPointer *pointer)
{
  LwEventLane *self = LW_EVENT_LANE (lane);
  Hit hit = find (self, pointer->time);

  self->held_part = hit.part;
  if (hit.is_own)
    {
      lw_item_hold_take (&self->hold, self->selection, pointer, hit.index,
                         hit.part == LW_LABEL_END);
      return TRUE;
    }

  lw_item_hold_clear (&self->hold);
  self->hold.pointer = *pointer;
  lw_item_selection_set (self->selection, NULL);
  return pointer->n_presses == 2;
}

static gboolean
is_stretching (LwEventLane *self)
{
  return self->held_part == LW_LABEL_END && self->hold.selected->len == 1;
}

/* Where the pointer puts the selected events, and the time of the edge that it holds. */
static GPtrArray *
dup_dragged (LwEventLane *self, const LwPointer *pointer, double *edge)
{
  const LwEvent *held = self->hold.item;
  LwViewport *viewport = lw_lane_get_viewport (LW_LANE (self));
  double duration = lw_viewport_get_duration (viewport);
  double from = held->time + (is_stretching (self) ? held->duration : 0);
  GPtrArray *events;
  LwEvent *event;

  *edge = lw_item_hold_get_edge (&self->hold, pointer, from);
  if (!is_stretching (self))
    return lw_events_move (self->hold.selected, *edge - from, duration);

  event = lw_event_copy (held);
  event->duration = MAX (MIN (*edge, MAX (duration, from)) - event->time,
                         lw_rate_get_time (lw_viewport_get_rate (viewport), 1));
  events = lw_event_array_new ();
  g_ptr_array_add (events, event);

  return events;
}

static void
lw_event_lane_drag (LwLane *lane, const LwPointer *pointer)
{
  LwEventLane *self = LW_EVENT_LANE (lane);
  g_autoptr (GPtrArray) dragged = NULL;
  double edge;

  if (!lw_item_hold_is_current (&self->hold))
    return;

  dragged = dup_dragged (self, pointer, &edge);
  lw_item_hold_put (
    &self->hold, lw_event_equal (dragged->pdata[0], self->hold.selected->pdata[0]) ? NULL : dragged,
    is_stretching (self) ? _ ("Stretch Event") : P_ ("Move Event", "Move Events", dragged->len),
    edge);
}

static void
open_at_press (LwEventLane *self)
{
  LwEditor *editor = lw_lane_get_editor (LW_LANE (self));

  if (self->hold.item != NULL)
    change (LW_LANE (self), self->hold.item);
  else if (self->held_part == LW_LABEL_NOWHERE)
    place (LW_LANE (self), lw_editor_snap (editor, self->hold.pointer.time));
  else
    lw_editor_hint (editor, get_read_only_cause ());
}

static void
lw_event_lane_release (LwLane *lane, gboolean was_dragged)
{
  LwEventLane *self = LW_EVENT_LANE (lane);
  gboolean is_click = lw_item_hold_is_click (&self->hold, was_dragged);
  Hit hit = find (self, self->hold.pointer.time);

  if (is_click && hit.is_own)
    lw_item_selection_choose (self->selection, hit.index);
  if (is_click && self->hold.pointer.n_presses == 2)
    open_at_press (self);

  lw_item_hold_clear (&self->hold);
}

static const char *
lw_event_lane_get_cursor (LwLane *lane, const LwPointer *pointer)
{
  Hit hit = find (LW_EVENT_LANE (lane), pointer->time);

  if (!hit.is_own)
    return NULL;

  return hit.part == LW_LABEL_END ? "ew-resize" : "grab";
}

static GMenuModel *
lw_event_lane_create_menu (LwLane *lane, const LwPointer *pointer)
{
  LwEventLane *self = LW_EVENT_LANE (lane);
  Hit hit = pointer->is_on_header ? (Hit){ 0 } : find (self, pointer->time);

  if (hit.is_own && !lw_item_selection_has (self->selection, hit.index))
    lw_item_selection_choose (self->selection, hit.index);
  else if (hit.event != NULL && !hit.is_own)
    lw_item_selection_set (self->selection, NULL);
  lw_editor_set_target (lw_lane_get_editor (lane), LW_EDITABLE (self->selection));

  /* Placing and pasting go to the playhead. */
  if (hit.event == NULL && !pointer->is_on_header)
    lw_editor_scrub (lw_lane_get_editor (lane), pointer->time);

  return lw_item_menu_new (hit.event != NULL && !hit.is_own ? _ ("Read-only event") : NULL,
                           _ ("Place an _Event…"));
}

static gboolean
lw_event_lane_query_tooltip (
  GtkWidget *widget, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  LwViewport *viewport = lw_lane_get_viewport (LW_LANE (widget));
  Hit hit =
    find (LW_EVENT_LANE (widget), lw_viewport_x_to_time (viewport, x - LW_LANE_HEADER_WIDTH));
  g_autoptr (GString) text = g_string_new (NULL);

  if (x < LW_LANE_HEADER_WIDTH)
    g_string_append (text, _ ("Double-click in this lane to place an event"));
  else if (hit.event != NULL)
    g_string_printf (
      text, _ ("%s (%s) at %.3f s\n%s"), hit.event->name, hit.event->type, hit.event->time,
      hit.is_own ? _ ("Drag to move it, or double-click to change it") : get_read_only_cause ());

  gtk_tooltip_set_text (tooltip, text->str);
  return text->len > 0;
}

/* The widget */

static gboolean
lw_event_lane_is_selected (LwLabelLane *lane, guint index)
{
  return lw_item_selection_has (LW_EVENT_LANE (lane)->selection, index);
}

static void
lw_event_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  guint n_made = LW_EVENT_LANE (lane)->made->len;
  g_autofree char *detail = g_strdup_printf (P_ ("%u read-only", "%u read-only", n_made), n_made);
  float middle = gtk_widget_get_height (GTK_WIDGET (lane)) / 2.0f;

  LW_LANE_CLASS (lw_event_lane_parent_class)->snapshot_header (lane, snapshot);
  if (n_made > 0)
    lw_lane_snapshot_text (lane, snapshot, detail, GRAPHENE_POINT_INIT (LW_LANE_PADDING, middle),
                           LW_LANE_HEADER_WIDTH - 2 * LW_LANE_PADDING,
                           LW_TEXT_SMALL | LW_TEXT_RIGHT, lw_palette_get (LW_COLOR_DIM_TEXT));
}

static void
lw_event_lane_constructed (GObject *object)
{
  LwEventLane *self = LW_EVENT_LANE (object);
  LwEditor *editor = lw_lane_get_editor (LW_LANE (self));

  G_OBJECT_CLASS (lw_event_lane_parent_class)->constructed (object);

  self->selection = lw_item_selection_new (LW_LANE (self), &event_kind);
  g_signal_connect_object (self->selection, "items-changed", G_CALLBACK (update_labels), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_editor_get_clip (editor), "baked", G_CALLBACK (on_baked), self,
                           G_CONNECT_SWAPPED);
  on_baked (self);
}

static void
lw_event_lane_finalize (GObject *object)
{
  LwEventLane *self = LW_EVENT_LANE (object);

  lw_item_hold_clear (&self->hold);
  g_object_unref (self->selection);
  g_ptr_array_unref (self->made);

  G_OBJECT_CLASS (lw_event_lane_parent_class)->finalize (object);
}

static void
lw_event_lane_class_init (LwEventLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = lw_event_lane_constructed;
  G_OBJECT_CLASS (klass)->finalize = lw_event_lane_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = lw_event_lane_query_tooltip;
  LW_LABEL_LANE_CLASS (klass)->is_selected = lw_event_lane_is_selected;
  lane_class->snapshot_header = lw_event_lane_snapshot_header;
  lane_class->get_cursor = lw_event_lane_get_cursor;
  lane_class->press = lw_event_lane_press;
  lane_class->drag = lw_event_lane_drag;
  lane_class->release = lw_event_lane_release;
  lane_class->create_menu = lw_event_lane_create_menu;
}

static void
lw_event_lane_init (LwEventLane *self)
{
  lw_lane_set_title (LW_LANE (self), _ ("Events"));
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

void
lw_event_lane_place (LwEventLane *self)
{
  lw_item_selection_set (self->selection, NULL);
  lw_editable_run (LW_EDITABLE (self->selection), LW_COMMAND_INSERT, 0);
}
