#include "timeline/items/lw-item-selection.h"

#include "model/lw-limits.h"

struct _LwItemSelection
{
  GObject parent_instance;

  const LwItemKind *kind;
  LwEditor *editor;
  GtkWidget *owner;
  GPtrArray *items;
  gboolean *selected; /* for each of the items */
  guint anchor;       /* where a run of them began */
};

static void lw_item_selection_editable_init (LwEditableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LwItemSelection,
                               lw_item_selection,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (LW_TYPE_EDITABLE,
                                                      lw_item_selection_editable_init))

/* What the clipboard holds. */
typedef struct
{
  const LwItemKind *kind;
  GPtrArray *items;
} LwCopiedItems;

static LwCopiedItems *
copied_items_copy (const LwCopiedItems *self)
{
  g_ptr_array_ref (self->items);
  return g_memdup2 (self, sizeof *self);
}

static void
copied_items_free (LwCopiedItems *self)
{
  g_ptr_array_unref (self->items);
  g_free (self);
}

static GType lw_copied_items_get_type (void);
G_DEFINE_BOXED_TYPE (LwCopiedItems, lw_copied_items, copied_items_copy, copied_items_free)

const LwItemKind *
lw_item_selection_get_kind (LwItemSelection *self)
{
  return self->kind;
}

LwEditor *
lw_item_selection_get_editor (LwItemSelection *self)
{
  return self->editor;
}

static LwClip *
get_clip (LwItemSelection *self)
{
  return lw_editor_get_clip (self->editor);
}

static LwViewport *
get_viewport (LwItemSelection *self)
{
  return lw_editor_get_viewport (self->editor);
}

static double
get_time (LwItemSelection *self, guint index)
{
  return self->kind->get_time (self->items->pdata[index]);
}

/* Selecting */

const GPtrArray *
lw_item_selection_get_items (LwItemSelection *self)
{
  return self->items;
}

gboolean
lw_item_selection_has (LwItemSelection *self, guint index)
{
  return index < self->items->len && self->selected[index];
}

GPtrArray *
lw_item_selection_dup_selected (LwItemSelection *self)
{
  GPtrArray *items = self->kind->array_new ();

  for (guint i = 0; i < self->items->len; i++)
    if (self->selected[i])
      g_ptr_array_add (items, self->kind->ref (self->items->pdata[i]));

  return items;
}

/* The first selected item if @direction is negative, or else the last; -1 if there is none. */
static int
find_outermost (LwItemSelection *self, int direction)
{
  int found = -1;

  for (guint i = 0; i < self->items->len; i++)
    if (self->selected[i] && (found < 0 || direction > 0))
      found = (int) i;

  return found;
}

static void
announce (LwItemSelection *self)
{
  lw_editor_set_target (self->editor, LW_EDITABLE (self));
  gtk_widget_queue_draw (self->owner);
}

static void
select_only (LwItemSelection *self, const GPtrArray *items)
{
  g_free (self->selected);
  self->selected = self->kind->match (self->items, items);
  self->anchor = MAX (find_outermost (self, -1), 0);
}

void
lw_item_selection_set (LwItemSelection *self, const GPtrArray *items)
{
  select_only (self, items);
  announce (self);
}

void
lw_item_selection_extend (LwItemSelection *self, guint index)
{
  if (find_outermost (self, 1) < 0)
    self->anchor = index;

  for (guint i = 0; i < self->items->len; i++)
    self->selected[i] = i >= MIN (index, self->anchor) && i <= MAX (index, self->anchor);
  announce (self);
}

void
lw_item_selection_choose (LwItemSelection *self, guint index)
{
  self->anchor = index;
  lw_item_selection_extend (self, index);
}

void
lw_item_selection_toggle (LwItemSelection *self, guint index)
{
  self->anchor = index;
  self->selected[index] = !self->selected[index];
  announce (self);
}

static void
select_all (LwItemSelection *self)
{
  LwRange range = lw_viewport_get_range (get_viewport (self));

  for (guint i = 0; i < self->items->len; i++)
    self->selected[i] = range.end <= range.start
                        || (get_time (self, i) >= range.start && get_time (self, i) <= range.end);
  self->anchor = MAX (find_outermost (self, -1), 0);
  announce (self);
}

static int
find_from_playhead (LwItemSelection *self, int direction)
{
  double playhead = lw_viewport_get_playhead (get_viewport (self));
  guint n_before = 0;

  while (n_before < self->items->len && get_time (self, n_before) < playhead)
    n_before++;

  return (int) n_before - (direction < 0);
}

/* A run grows and shrinks at the end that is away from its anchor. */
static void
select_next (LwItemSelection *self, int direction, gboolean extends)
{
  int first = find_outermost (self, -1);
  int from = find_outermost (self, extends ? (first < (int) self->anchor ? -1 : 1) : direction);
  int next = from < 0 ? find_from_playhead (self, direction) : from + direction;
  guint index = CLAMP (next, 0, (int) self->items->len - 1);

  if (extends)
    lw_item_selection_extend (self, index);
  else
    lw_item_selection_choose (self, index);

  lw_editor_scrub (self->editor, get_time (self, index));
  lw_viewport_reveal_playhead (get_viewport (self));
}

/* Commands */

static GPtrArray *
dup_copied (LwItemSelection *self)
{
  GdkContentProvider *content = gdk_clipboard_get_content (gtk_widget_get_clipboard (self->owner));
  g_auto (GValue) value = G_VALUE_INIT;
  const LwCopiedItems *copied;

  g_value_init (&value, lw_copied_items_get_type ());
  if (content == NULL || !gdk_content_provider_get_value (content, &value, NULL))
    return NULL;

  copied = g_value_get_boxed (&value);
  return copied->kind == self->kind ? g_ptr_array_ref (copied->items) : NULL;
}

static void
replace (LwItemSelection *self, const GPtrArray *removed, const GPtrArray *added, LwCommand command)
{
  g_autoptr (LwDocument) edited =
    self->kind->replace (lw_clip_get_document (get_clip (self)), removed, added);

  lw_clip_edit (
    get_clip (self), edited,
    self->kind->get_label (command, (command == LW_COMMAND_PASTE ? added : removed)->len),
    command == LW_COMMAND_NUDGE ? "nudge-items" : NULL);
}

static double
get_snapped_playhead (LwItemSelection *self)
{
  return lw_editor_snap (self->editor, lw_viewport_get_playhead (get_viewport (self)));
}

static void
paste (LwItemSelection *self)
{
  g_autoptr (GPtrArray) copied = dup_copied (self);
  g_autoptr (GPtrArray) moved = NULL;

  if (copied == NULL)
    return;

  moved = self->kind->move (
    copied, get_snapped_playhead (self) - self->kind->get_time (copied->pdata[0]), LW_MAX_SECONDS);
  replace (self, NULL, moved, LW_COMMAND_PASTE);
}

static void
nudge (LwItemSelection *self, const GPtrArray *items, int n_frames)
{
  LwViewport *viewport = get_viewport (self);
  g_autoptr (GPtrArray) moved =
    self->kind->move (items, lw_rate_get_time (lw_viewport_get_rate (viewport), n_frames),
                      lw_viewport_get_duration (viewport));

  if (self->kind->get_time (moved->pdata[0]) == self->kind->get_time (items->pdata[0]))
    return;

  replace (self, items, moved, LW_COMMAND_NUDGE);
  lw_item_selection_set (self, moved);
}

static gboolean
lw_item_selection_can_run (LwEditable *editable, LwCommand command)
{
  LwItemSelection *self = LW_ITEM_SELECTION (editable);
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
      return self->items->len > 0;
    default:
      return FALSE;
    }
}

static void
lw_item_selection_run (LwEditable *editable, LwCommand command, int amount)
{
  LwItemSelection *self = LW_ITEM_SELECTION (editable);
  g_autoptr (GPtrArray) items = lw_item_selection_dup_selected (self);

  switch (command)
    {
    case LW_COMMAND_COPY:
      gdk_clipboard_set (gtk_widget_get_clipboard (self->owner), lw_copied_items_get_type (),
                         &(LwCopiedItems){ self->kind, items });
      announce (self);
      break;
    case LW_COMMAND_PASTE:
      paste (self);
      break;
    case LW_COMMAND_DELETE:
      replace (self, items, NULL, LW_COMMAND_DELETE);
      lw_item_selection_set (self, NULL);
      break;
    case LW_COMMAND_INSERT:
      self->kind->insert (LW_LANE (self->owner), get_snapped_playhead (self));
      break;
    case LW_COMMAND_CHANGE:
      self->kind->change (LW_LANE (self->owner), items->pdata[0]);
      break;
    case LW_COMMAND_NUDGE:
      nudge (self, items, amount);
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
lw_item_selection_deselect (LwEditable *editable)
{
  select_only (LW_ITEM_SELECTION (editable), NULL);
  gtk_widget_queue_draw (LW_ITEM_SELECTION (editable)->owner);
}

static void
lw_item_selection_editable_init (LwEditableInterface *iface)
{
  iface->can_run = lw_item_selection_can_run;
  iface->run = lw_item_selection_run;
  iface->deselect = lw_item_selection_deselect;
}

/* Following the clip */

static GPtrArray *
dup_open_items (LwItemSelection *self)
{
  const LwDocument *document = lw_clip_get_document (get_clip (self));

  return self->kind->dup_all (document);
}

static void
on_changed (LwItemSelection *self)
{
  g_autoptr (GPtrArray) items = dup_open_items (self);
  g_autofree gboolean *is_old = self->kind->match (items, self->items);
  g_autoptr (GPtrArray) kept = lw_item_selection_dup_selected (self);
  g_autoptr (GPtrArray) brought = g_ptr_array_new ();
  gboolean is_target = lw_editor_get_target (self->editor) == LW_EDITABLE (self);

  for (guint i = 0; i < items->len; i++)
    if (!is_old[i])
      g_ptr_array_add (brought, items->pdata[i]);
  if (brought->len == 0 && items->len == self->items->len)
    return;

  g_ptr_array_unref (self->items);
  self->items = g_steal_pointer (&items);
  select_only (self, is_target && brought->len > 0 ? brought : kept);
  g_signal_emit_by_name (self, "items-changed");
}

LwItemSelection *
lw_item_selection_new (LwLane *lane, const LwItemKind *kind)
{
  LwItemSelection *self = g_object_new (LW_TYPE_ITEM_SELECTION, NULL);
  LwClip *clip = lw_lane_get_clip (lane);
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->kind = kind;
  self->editor = g_object_ref (lw_lane_get_editor (lane));
  self->owner = GTK_WIDGET (lane);
  self->items = dup_open_items (self);
  select_only (self, NULL);

  gtk_widget_set_focusable (self->owner, TRUE);
  gtk_widget_add_controller (self->owner, focus);
  g_signal_connect_object (focus, "enter", G_CALLBACK (announce), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lane, "activated", G_CALLBACK (announce), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (clip, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);

  return self;
}

static void
lw_item_selection_finalize (GObject *object)
{
  LwItemSelection *self = LW_ITEM_SELECTION (object);

  g_ptr_array_unref (self->items);
  g_free (self->selected);
  g_object_unref (self->editor);

  G_OBJECT_CLASS (lw_item_selection_parent_class)->finalize (object);
}

static void
lw_item_selection_class_init (LwItemSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_item_selection_finalize;
  g_signal_new ("items-changed", LW_TYPE_ITEM_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lw_item_selection_init (LwItemSelection *self)
{
}
