#include "timeline/lw-event-lane.h"

#include "dialogs/lw-event-dialog.h"
#include "edit/lw-event-edit.h"
#include "model/lw-i18n.h"
#include "session/lw-session-events.h"
#include "timeline/lw-edit-menu.h"
#include "timeline/lw-event-selection.h"

/* What a press took hold of. */
typedef struct
{
  LwPointer pointer;
  LwDocument *document; /* as it was then */
  LwEvent *event;       /* %NULL if it was none that can be edited */
  GPtrArray *selected;
  LwLabelPart part;
} Press;

/* The labels are the selection's events, and then those that the recipe made. */
struct _LwEventLane
{
  LwLabelLane parent_instance;

  LwEventSelection *selection;
  GPtrArray *made;
  Press press;
};

G_DEFINE_FINAL_TYPE (LwEventLane, lw_event_lane, LW_TYPE_LABEL_LANE)

static const char *
get_read_only_cause (void)
{
  return _ ("Read-only: this event comes from “Derive events”, an events file or a variant");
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
  add_labels (self, lw_event_selection_get_events (self->selection), LW_LABEL_PIN);
  add_labels (self, self->made, LW_LABEL_FIXED_PIN);
  lw_label_lane_end (LW_LABEL_LANE (self));
}

static void
on_baked (LwEventLane *self)
{
  const GPtrArray *made = lw_session_get_made_events (lw_lane_get_session (LW_LANE (self)));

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
  const GPtrArray *own = lw_event_selection_get_events (self->selection);
  Hit hit = { 0 };

  hit.part = lw_label_lane_find (LW_LABEL_LANE (self), time, &hit.index);
  if (hit.part == LW_LABEL_NOWHERE)
    return hit;

  hit.is_own = hit.index < own->len;
  hit.event = hit.is_own ? own->pdata[hit.index] : self->made->pdata[hit.index - own->len];
  return hit;
}

/* The pointer */

static void
forget_press (LwEventLane *self)
{
  g_clear_pointer (&self->press.document, lw_document_unref);
  g_clear_pointer (&self->press.event, lw_event_unref);
  g_clear_pointer (&self->press.selected, g_ptr_array_unref);
}

static gboolean
lw_event_lane_press (LwLane *lane, const LwPointer *pointer)
{
  LwEventLane *self = LW_EVENT_LANE (lane);
  Hit hit = find (self, pointer->time);

  forget_press (self);
  self->press = (Press){ *pointer, .part = hit.part };
  if (!hit.is_own)
    {
      lw_event_selection_set (self->selection, NULL);
      return pointer->n_presses == 2;
    }

  if (pointer->modifiers & GDK_CONTROL_MASK)
    lw_event_selection_toggle (self->selection, hit.index);
  else if (pointer->modifiers & GDK_SHIFT_MASK)
    lw_event_selection_extend (self->selection, hit.index);
  else if (hit.part == LW_LABEL_END || !lw_event_selection_has (self->selection, hit.index))
    lw_event_selection_choose (self->selection, hit.index);

  if (lw_event_selection_has (self->selection, hit.index))
    {
      self->press.document = lw_document_ref (lw_session_get_document (lw_lane_get_session (lane)));
      self->press.event = lw_event_ref (hit.event);
      self->press.selected = lw_event_selection_dup_selected (self->selection);
    }

  return TRUE;
}

static gboolean
is_stretching (const Press *press)
{
  return press->part == LW_LABEL_END && press->selected->len == 1;
}

/* Where the pointer puts the selected events, and the time of the edge that it holds. */
static GPtrArray *
dup_dragged (LwEventLane *self, const LwPointer *pointer, double *edge)
{
  const Press *press = &self->press;
  LwViewport *viewport = lw_lane_get_viewport (LW_LANE (self));
  double duration = lw_viewport_get_duration (viewport);
  double from = press->event->time + (is_stretching (press) ? press->event->duration : 0);
  GPtrArray *events;
  LwEvent *event;

  *edge = lw_editor_snap (lw_lane_get_editor (LW_LANE (self)),
                          from + pointer->time - press->pointer.time);
  if (!is_stretching (press))
    return lw_events_move (press->selected, *edge - from, duration);

  event = lw_event_copy (press->event);
  event->duration = MAX (MIN (*edge, MAX (duration, from)) - event->time,
                         lw_rate_get_time (lw_viewport_get_rate (viewport), 1));
  events = lw_event_array_new ();
  g_ptr_array_add (events, event);

  return events;
}

/* An undo or another file may have come in the middle of the drag. */
static gboolean
is_press_current (LwEventLane *self)
{
  LwSession *session = lw_lane_get_session (LW_LANE (self));

  return self->press.event != NULL && lw_session_get_document (session) != NULL
         && (lw_session_get_document (session) == self->press.document
             || lw_history_is_open (lw_session_get_history (session), LW_GESTURE_DRAG));
}

static void
lw_event_lane_drag (LwLane *lane, const LwPointer *pointer)
{
  LwEventLane *self = LW_EVENT_LANE (lane);
  const Press *press = &self->press;
  g_autoptr (GPtrArray) dragged = NULL;
  g_autoptr (LwDocument) edited = NULL;
  double edge;

  if (!is_press_current (self))
    return;

  dragged = dup_dragged (self, pointer, &edge);
  if (lw_event_equal (dragged->pdata[0], press->selected->pdata[0]))
    {
      lw_session_abandon (lw_lane_get_session (lane), LW_GESTURE_DRAG);
    }
  else
    {
      edited = lw_document_replace_events (press->document, press->selected, dragged);
      lw_session_edit (lw_lane_get_session (lane), edited,
                       is_stretching (press) ? _ ("Stretch Event")
                                             : P_ ("Move Event", "Move Events", dragged->len),
                       LW_GESTURE_DRAG);
    }

  lw_event_selection_set (self->selection, dragged);
  lw_editor_scrub (lw_lane_get_editor (lane),
                   CLAMP (edge, 0, lw_viewport_get_duration (lw_lane_get_viewport (lane))));
}

static void
open_at_press (LwEventLane *self)
{
  LwEditor *editor = lw_lane_get_editor (LW_LANE (self));
  LwSession *session = lw_editor_get_session (editor);

  if (self->press.event != NULL)
    lw_event_dialog_change (GTK_WIDGET (self), session, self->press.event);
  else if (self->press.part == LW_LABEL_NOWHERE)
    lw_event_dialog_place (GTK_WIDGET (self), session,
                           lw_editor_snap (editor, self->press.pointer.time));
  else
    lw_editor_hint (editor, get_read_only_cause ());
}

static void
lw_event_lane_release (LwLane *lane, gboolean was_dragged)
{
  LwEventLane *self = LW_EVENT_LANE (lane);
  const Press *press = &self->press;
  gboolean is_click =
    !was_dragged && (press->pointer.modifiers & (GDK_CONTROL_MASK | GDK_SHIFT_MASK)) == 0;
  Hit hit = find (self, press->pointer.time);

  if (is_click && hit.is_own)
    lw_event_selection_choose (self->selection, hit.index);
  if (is_click && press->pointer.n_presses == 2)
    open_at_press (self);

  forget_press (self);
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
  g_autoptr (GMenu) event = g_menu_new ();
  GMenu *menu = g_menu_new ();

  if (hit.is_own && !lw_event_selection_has (self->selection, hit.index))
    lw_event_selection_choose (self->selection, hit.index);
  else if (hit.event != NULL && !hit.is_own)
    lw_event_selection_set (self->selection, NULL);
  lw_editor_set_target (lw_lane_get_editor (lane), LW_EDITABLE (self->selection));

  /* Placing and pasting go to the playhead. */
  if (hit.event == NULL && !pointer->is_on_header)
    lw_editor_scrub (lw_lane_get_editor (lane), pointer->time);

  lw_edit_menu_add (event, _ ("Place an _Event…"), "win.insert", "Insert");
  lw_edit_menu_add (event, _ ("C_hange…"), "win.change", "F2");
  lw_edit_menu_add (event, _ ("_Select All"), "win.select-all", "<Control>a");
  g_menu_append_section (menu, hit.event != NULL && !hit.is_own ? _ ("Read-only event") : NULL,
                         G_MENU_MODEL (event));
  lw_edit_menu_add_clipboard (menu);

  return G_MENU_MODEL (menu);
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
  return lw_event_selection_has (LW_EVENT_LANE (lane)->selection, index);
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
take_keys (LwEventLane *self)
{
  lw_editor_set_target (lw_lane_get_editor (LW_LANE (self)), LW_EDITABLE (self->selection));
}

static void
lw_event_lane_constructed (GObject *object)
{
  LwEventLane *self = LW_EVENT_LANE (object);
  LwEditor *editor = lw_lane_get_editor (LW_LANE (self));

  G_OBJECT_CLASS (lw_event_lane_parent_class)->constructed (object);

  self->selection = lw_event_selection_new (editor, GTK_WIDGET (self));
  g_signal_connect_object (self->selection, "events-changed", G_CALLBACK (update_labels), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_editor_get_session (editor), "baked", G_CALLBACK (on_baked), self,
                           G_CONNECT_SWAPPED);
  on_baked (self);
}

static void
lw_event_lane_finalize (GObject *object)
{
  LwEventLane *self = LW_EVENT_LANE (object);

  forget_press (self);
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
  GtkEventController *focus = gtk_event_controller_focus_new ();

  lw_lane_set_title (LW_LANE (self), _ ("Events"));
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);

  g_signal_connect (self, "activated", G_CALLBACK (take_keys), NULL);
  g_signal_connect_swapped (focus, "enter", G_CALLBACK (take_keys), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}
