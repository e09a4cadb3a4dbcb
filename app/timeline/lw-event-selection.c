#include "timeline/lw-event-selection.h"

#include <math.h>

#include "dialogs/lw-event-dialog.h"
#include "edit/lw-event-edit.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "session/lw-session-events.h"

struct _LwEventSelection
{
  GObject parent_instance;

  LwEditor *editor;
  GtkWidget *owner;
  GPtrArray *events;
  gboolean *selected; /* for each of the events */
  guint anchor;       /* where a run of them began */
};

static void lw_event_selection_editable_init (LwEditableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LwEventSelection,
                               lw_event_selection,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (LW_TYPE_EDITABLE,
                                                      lw_event_selection_editable_init))

/* An array of events on the clipboard. */
typedef GPtrArray LwCopiedEvents;
static GType lw_copied_events_get_type (void);
G_DEFINE_BOXED_TYPE (LwCopiedEvents, lw_copied_events, g_ptr_array_ref, g_ptr_array_unref)

static LwSession *
get_session (LwEventSelection *self)
{
  return lw_editor_get_session (self->editor);
}

static LwViewport *
get_viewport (LwEventSelection *self)
{
  return lw_editor_get_viewport (self->editor);
}

static double
get_time (LwEventSelection *self, guint index)
{
  return ((const LwEvent *) self->events->pdata[index])->time;
}

/* Selecting */

const GPtrArray *
lw_event_selection_get_events (LwEventSelection *self)
{
  return self->events;
}

gboolean
lw_event_selection_has (LwEventSelection *self, guint index)
{
  return index < self->events->len && self->selected[index];
}

GPtrArray *
lw_event_selection_dup_selected (LwEventSelection *self)
{
  GPtrArray *events = lw_event_array_new ();

  for (guint i = 0; i < self->events->len; i++)
    if (self->selected[i])
      g_ptr_array_add (events, lw_event_ref (self->events->pdata[i]));

  return events;
}

/* The first selected event if @direction is negative, or else the last; -1 if there is none. */
static int
find_outermost (LwEventSelection *self, int direction)
{
  int found = -1;

  for (guint i = 0; i < self->events->len; i++)
    if (self->selected[i] && (found < 0 || direction > 0))
      found = (int) i;

  return found;
}

static void
announce (LwEventSelection *self)
{
  lw_editor_set_target (self->editor, LW_EDITABLE (self));
  gtk_widget_queue_draw (self->owner);
}

static void
select_only (LwEventSelection *self, const GPtrArray *events)
{
  g_free (self->selected);
  self->selected = lw_events_match (self->events, events);
  self->anchor = MAX (find_outermost (self, -1), 0);
}

void
lw_event_selection_set (LwEventSelection *self, const GPtrArray *events)
{
  select_only (self, events);
  announce (self);
}

void
lw_event_selection_extend (LwEventSelection *self, guint index)
{
  if (find_outermost (self, 1) < 0)
    self->anchor = index;

  for (guint i = 0; i < self->events->len; i++)
    self->selected[i] = i >= MIN (index, self->anchor) && i <= MAX (index, self->anchor);
  announce (self);
}

void
lw_event_selection_choose (LwEventSelection *self, guint index)
{
  self->anchor = index;
  lw_event_selection_extend (self, index);
}

void
lw_event_selection_toggle (LwEventSelection *self, guint index)
{
  self->anchor = index;
  self->selected[index] = !self->selected[index];
  announce (self);
}

static void
select_all (LwEventSelection *self)
{
  LwRange range = lw_viewport_get_range (get_viewport (self));

  for (guint i = 0; i < self->events->len; i++)
    self->selected[i] = range.end <= range.start
                        || (get_time (self, i) >= range.start && get_time (self, i) <= range.end);
  self->anchor = MAX (find_outermost (self, -1), 0);
  announce (self);
}

static int
find_from_playhead (LwEventSelection *self, int direction)
{
  double playhead = lw_viewport_get_playhead (get_viewport (self));
  guint n_before = 0;

  while (n_before < self->events->len && get_time (self, n_before) < playhead)
    n_before++;

  return (int) n_before - (direction < 0);
}

/* A run grows and shrinks at the end that is away from its anchor. */
static void
select_next (LwEventSelection *self, int direction, gboolean extends)
{
  int first = find_outermost (self, -1);
  int from = find_outermost (self, extends ? (first < (int) self->anchor ? -1 : 1) : direction);
  int next = from < 0 ? find_from_playhead (self, direction) : from + direction;
  guint index = CLAMP (next, 0, (int) self->events->len - 1);

  if (extends)
    lw_event_selection_extend (self, index);
  else
    lw_event_selection_choose (self, index);

  lw_editor_scrub (self->editor, get_time (self, index));
  lw_viewport_reveal_playhead (get_viewport (self));
}

/* Commands */

static GPtrArray *
dup_copied (LwEventSelection *self)
{
  GdkContentProvider *content = gdk_clipboard_get_content (gtk_widget_get_clipboard (self->owner));
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, lw_copied_events_get_type ());
  return content != NULL && gdk_content_provider_get_value (content, &value, NULL)
           ? g_value_dup_boxed (&value)
           : NULL;
}

static double
get_snapped_playhead (LwEventSelection *self)
{
  return lw_editor_snap (self->editor, lw_viewport_get_playhead (get_viewport (self)));
}

static void
paste (LwEventSelection *self)
{
  g_autoptr (GPtrArray) copied = dup_copied (self);
  g_autoptr (GPtrArray) moved = NULL;

  if (copied == NULL)
    return;

  moved = lw_events_move (copied, get_snapped_playhead (self) - lw_events_get_span (copied).start,
                          LW_MAX_SECONDS);
  lw_session_replace_events (get_session (self), NULL, moved,
                             P_ ("Paste Event", "Paste Events", moved->len), NULL);
}

static void
nudge (LwEventSelection *self, const GPtrArray *events, int n_frames)
{
  LwViewport *viewport = get_viewport (self);
  g_autoptr (GPtrArray) moved =
    lw_events_move (events, lw_rate_get_time (lw_viewport_get_rate (viewport), n_frames),
                    lw_viewport_get_duration (viewport));

  if (lw_event_equal (moved->pdata[0], events->pdata[0]))
    return;

  lw_session_replace_events (get_session (self), events, moved,
                             P_ ("Nudge Event", "Nudge Events", moved->len), "nudge-events");
  lw_event_selection_set (self, moved);
}

static gboolean
lw_event_selection_can_run (LwEditable *editable, LwCommand command)
{
  LwEventSelection *self = LW_EVENT_SELECTION (editable);
  int first = find_outermost (self, -1);
  g_autoptr (GPtrArray) copied = NULL;

  switch (command)
    {
    case LW_COMMAND_INSERT:
      return TRUE;
    case LW_COMMAND_PASTE:
      copied = dup_copied (self);
      return copied != NULL;
    case LW_COMMAND_CHANGE:
      return first >= 0 && first == find_outermost (self, 1);
    case LW_COMMAND_COPY:
    case LW_COMMAND_DELETE:
    case LW_COMMAND_NUDGE:
      return first >= 0;
    case LW_COMMAND_SELECT_ALL:
    case LW_COMMAND_SELECT_NEXT:
    case LW_COMMAND_EXTEND:
      return self->events->len > 0;
    default:
      return FALSE;
    }
}

static void
lw_event_selection_run (LwEditable *editable, LwCommand command, int amount)
{
  LwEventSelection *self = LW_EVENT_SELECTION (editable);
  g_autoptr (GPtrArray) events = lw_event_selection_dup_selected (self);

  switch (command)
    {
    case LW_COMMAND_COPY:
      gdk_clipboard_set (gtk_widget_get_clipboard (self->owner), lw_copied_events_get_type (),
                         events);
      announce (self);
      break;
    case LW_COMMAND_PASTE:
      paste (self);
      break;
    case LW_COMMAND_DELETE:
      lw_session_replace_events (get_session (self), events, NULL,
                                 P_ ("Delete Event", "Delete Events", events->len), NULL);
      lw_event_selection_set (self, NULL);
      break;
    case LW_COMMAND_INSERT:
      lw_event_dialog_place (self->owner, get_session (self), get_snapped_playhead (self));
      break;
    case LW_COMMAND_CHANGE:
      lw_event_dialog_change (self->owner, get_session (self), events->pdata[0]);
      break;
    case LW_COMMAND_NUDGE:
      nudge (self, events, amount);
      break;
    case LW_COMMAND_SELECT_ALL:
      select_all (self);
      break;
    case LW_COMMAND_SELECT_NEXT:
    case LW_COMMAND_EXTEND:
      select_next (self, amount < 0 ? -1 : 1, command == LW_COMMAND_EXTEND);
      break;
    default:
      break;
    }
}

static void
lw_event_selection_deselect (LwEditable *editable)
{
  select_only (LW_EVENT_SELECTION (editable), NULL);
  gtk_widget_queue_draw (LW_EVENT_SELECTION (editable)->owner);
}

static void
lw_event_selection_editable_init (LwEditableInterface *iface)
{
  iface->can_run = lw_event_selection_can_run;
  iface->run = lw_event_selection_run;
  iface->deselect = lw_event_selection_deselect;
}

/* Following the session */

static GPtrArray *
dup_open_events (LwEventSelection *self)
{
  const LwDocument *document = lw_session_get_document (get_session (self));
  g_autoptr (LwDocument) adopted = document != NULL ? lw_document_adopt_events (document) : NULL;
  GPtrArray *events = lw_event_array_new ();

  for (guint i = 0; adopted != NULL && i < adopted->events->len; i++)
    g_ptr_array_add (events, lw_event_ref (adopted->events->pdata[i]));
  lw_event_array_sort (events);

  return events;
}

static void
on_opened (LwEventSelection *self)
{
  g_clear_pointer (&self->events, g_ptr_array_unref);
  self->events = dup_open_events (self);
  select_only (self, NULL);
  g_signal_emit_by_name (self, "events-changed");
}

static void
on_changed (LwEventSelection *self)
{
  g_autoptr (GPtrArray) events = dup_open_events (self);
  g_autofree gboolean *is_old = lw_events_match (events, self->events);
  g_autoptr (GPtrArray) kept = lw_event_selection_dup_selected (self);
  g_autoptr (GPtrArray) brought = g_ptr_array_new ();
  gboolean is_target = lw_editor_get_target (self->editor) == LW_EDITABLE (self);

  for (guint i = 0; i < events->len; i++)
    if (!is_old[i])
      g_ptr_array_add (brought, events->pdata[i]);
  if (brought->len == 0 && events->len == self->events->len)
    return;

  g_ptr_array_unref (self->events);
  self->events = g_steal_pointer (&events);
  select_only (self, is_target && brought->len > 0 ? brought : kept);
  g_signal_emit_by_name (self, "events-changed");
}

LwEventSelection *
lw_event_selection_new (LwEditor *editor, GtkWidget *owner)
{
  LwEventSelection *self = g_object_new (LW_TYPE_EVENT_SELECTION, NULL);
  LwSession *session = lw_editor_get_session (editor);

  self->editor = g_object_ref (editor);
  self->owner = owner;
  on_opened (self);
  g_signal_connect_object (session, "opened", G_CALLBACK (on_opened), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);

  return self;
}

static void
lw_event_selection_finalize (GObject *object)
{
  LwEventSelection *self = LW_EVENT_SELECTION (object);

  g_ptr_array_unref (self->events);
  g_free (self->selected);
  g_object_unref (self->editor);

  G_OBJECT_CLASS (lw_event_selection_parent_class)->finalize (object);
}

static void
lw_event_selection_class_init (LwEventSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_event_selection_finalize;
  g_signal_new ("events-changed", LW_TYPE_EVENT_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lw_event_selection_init (LwEventSelection *self)
{
}
