#include "timeline/curves/lw-curve-selection-private.h"

#include "edit/lw-baked-curves.h"
#include "edit/lw-correction-edit.h"
#include "model/lw-i18n.h"
#include "timeline/editor/lw-clipboard.h"

/* An empty list of names. */
#define NONE ((const char *const[]){ NULL })

struct _LwCurveSelection
{
  GObject parent_instance;

  LwEditor *editor; /* which owns this */
  char **names;
  char *lead; /* nullable */
  gboolean has_keys;
  LwRange keys;
  char **holders; /* the curves whose keys those are; %NULL for all */
  LwRange loop;   /* as last seen */
  gboolean is_graphed;
  gboolean wants_layer;

  LwDocument *document; /* that @sources describes; nullable */
  LwLaneSources sources;
};

static void editable_init (LwEditableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LwCurveSelection,
                               lw_curve_selection,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (LW_TYPE_EDITABLE, editable_init))

static LwDocument *
get_document (LwCurveSelection *self)
{
  return lw_clip_get_document (lw_editor_get_clip (self->editor));
}

LwEditor *
lw_curve_selection_get_editor (LwCurveSelection *self)
{
  return self->editor;
}

static void
announce (LwCurveSelection *self)
{
  if (self->names[0] != NULL)
    lw_editor_set_target (self->editor, LW_EDITABLE (self));
  else
    g_signal_emit_by_name (self->editor, "selection-changed");
  g_signal_emit_by_name (self, "changed");
}

void
lw_curve_selection_choose (LwCurveSelection *self, const char *const *names, const char *lead)
{
  g_auto (GStrv) old_names = self->names;
  g_autofree char *old_lead = self->lead;

  if (lead == NULL && old_lead != NULL && g_strv_contains (names, old_lead))
    lead = old_lead;

  /* Keys that were picked in the graph say nothing of other curves. */
  if (self->is_graphed && !g_strv_equal (names, (const char *const *) old_names))
    self->has_keys = FALSE;

  self->names = g_strdupv ((char **) names);
  self->lead = g_strdup (lead);
  self->has_keys &= names[0] != NULL;
  announce (self);
}

void
lw_curve_selection_toggle (LwCurveSelection *self, const char *name)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (char **other = self->names; *other != NULL; other++)
    if (!g_str_equal (*other, name))
      g_ptr_array_add (names, *other);
  if (!lw_curve_selection_has (self, name))
    g_ptr_array_add (names, (gpointer) name);

  g_ptr_array_add (names, NULL);
  lw_curve_selection_choose (self, (const char *const *) names->pdata, NULL);
}

void
lw_curve_selection_lead_with (LwCurveSelection *self, const char *name)
{
  const char *const alone[] = { name, NULL };
  gboolean is_chosen = lw_curve_selection_has (self, name);

  self->has_keys &= is_chosen;
  lw_curve_selection_choose (self, is_chosen ? lw_curve_selection_get_names (self) : alone, name);
}

const char *const *
lw_curve_selection_get_names (LwCurveSelection *self)
{
  return (const char *const *) self->names;
}

int
lw_curve_selection_find (LwCurveSelection *self, const char *name)
{
  for (int i = 0; self->names[i] != NULL; i++)
    if (g_str_equal (self->names[i], name))
      return i;

  return -1;
}

gboolean
lw_curve_selection_has (LwCurveSelection *self, const char *name)
{
  return lw_curve_selection_find (self, name) >= 0;
}

const char *
lw_curve_selection_get_lead (LwCurveSelection *self)
{
  return self->lead;
}

void
lw_curve_selection_set_graphed (LwCurveSelection *self, gboolean is_graphed)
{
  self->is_graphed = is_graphed;
  self->has_keys = FALSE;
  announce (self);
}

gboolean
lw_curve_selection_is_graphed (LwCurveSelection *self)
{
  return self->is_graphed;
}

void
lw_curve_selection_want_layer (LwCurveSelection *self, gboolean wants_layer)
{
  self->has_keys &= wants_layer == self->wants_layer;
  self->wants_layer = wants_layer;
  announce (self);
}

gboolean
lw_curve_selection_is_all_baked (LwCurveSelection *self)
{
  for (char **name = self->names; *name != NULL; name++)
    if (lw_curve_selection_find_source (self, *name) != NULL)
      return FALSE;

  return self->names[0] != NULL;
}

gboolean
lw_curve_selection_is_on_layer (LwCurveSelection *self)
{
  return self->is_graphed && (self->wants_layer || lw_curve_selection_is_all_baked (self));
}

void
lw_curve_selection_set_keys_of (LwCurveSelection *self, LwRange keys, const char *const *holders)
{
  g_auto (GStrv) old = self->holders;

  self->holders = g_strdupv ((char **) holders);
  self->has_keys = TRUE;
  self->keys = keys;
  announce (self);
}

const char *const *
lw_curve_selection_get_holders (LwCurveSelection *self)
{
  return (const char *const *) (self->has_keys && self->holders != NULL ? self->holders
                                                                        : self->names);
}

gboolean
lw_curve_selection_holds_keys (LwCurveSelection *self, const char *name)
{
  return self->has_keys && g_strv_contains (lw_curve_selection_get_holders (self), name);
}

void
lw_curve_selection_set_keys (LwCurveSelection *self, const LwRange *keys)
{
  if (keys == NULL && !self->has_keys)
    return;

  if (!self->has_keys)
    g_clear_pointer (&self->holders, g_strfreev);

  self->has_keys = keys != NULL;
  if (keys != NULL)
    self->keys = *keys;
  announce (self);
}

void
lw_curve_selection_pick_key (LwCurveSelection *self,
                             const char *name,
                             double time,
                             gboolean extends)
{
  gboolean is_holder =
    self->has_keys && (name == NULL || lw_curve_selection_holds_keys (self, name));
  LwRange wider = { MIN (self->keys.start, time), MAX (self->keys.end, time) };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) holders = NULL;

  extends &= self->has_keys;
  if (is_holder && time > self->keys.start - LW_SAME_TIME && time < self->keys.end + LW_SAME_TIME)
    return;

  if (extends)
    g_strv_builder_addv (builder, (const char **) lw_curve_selection_get_holders (self));
  if (name != NULL && !(extends && is_holder))
    g_strv_builder_add (builder, name);
  holders = name != NULL ? g_strv_builder_end (builder) : NULL;

  lw_curve_selection_set_keys_of (self, extends ? wider : (LwRange){ time, time },
                                  (const char *const *) holders);
}

const LwRange *
lw_curve_selection_get_keys (LwCurveSelection *self)
{
  return self->has_keys ? &self->keys : NULL;
}

gboolean
lw_curve_selection_get_range (LwCurveSelection *self, LwRange *range)
{
  g_autoptr (LwChannel) curve = self->has_keys ? lw_curve_selection_dup_curve (self) : NULL;

  *range = self->has_keys ? self->keys : self->loop;
  if (curve != NULL && curve->keying == LW_KEYS_STEPPED)
    {
      gsize next = lw_channel_find_keys (curve, *range).end;

      range->end = next < curve->n_keys ? curve->times[next] : get_document (self)->duration;
    }

  return self->has_keys || range->end > range->start;
}

static const LwLaneSources *
get_sources (LwCurveSelection *self)
{
  const LwTrack *lanes = lw_clip_get_lane_track (lw_editor_get_clip (self->editor));

  if (self->document != get_document (self) || self->sources.lane_rig != lanes->rig)
    {
      g_clear_pointer (&self->document, lw_document_unref);
      self->document = lw_document_ref (get_document (self));
      self->sources = lw_lane_sources_get (self->document, lanes->rig);
    }

  return &self->sources;
}

const LwChannel *
lw_curve_selection_find_source (LwCurveSelection *self, const char *name)
{
  return lw_lane_sources_find (get_sources (self), name);
}

gboolean
lw_curve_selection_is_mapped_angle (LwCurveSelection *self, const char *name)
{
  return lw_lane_sources_is_mapped_angle (get_sources (self), name);
}

const char *
lw_curve_selection_get_source_name (LwCurveSelection *self, const char *name)
{
  return lw_lane_sources_get_name (get_sources (self), name);
}

const char *
_lw_curve_selection_get_edited_name (LwCurveSelection *self, const char *name)
{
  if (lw_curve_selection_is_on_layer (self))
    return lw_correction_suits (name) ? name : NULL;

  return lw_curve_selection_find_source (self, name) != NULL
           ? lw_curve_selection_get_source_name (self, name)
           : NULL;
}

LwChannel *
_lw_curve_selection_dup_keys (LwCurveSelection *self, const char *name)
{
  const char *edited = _lw_curve_selection_get_edited_name (self, name);
  const LwChannel *correction;

  if (edited == NULL)
    return NULL;
  if (!lw_curve_selection_is_on_layer (self))
    return lw_document_dup_curve (get_document (self), edited);

  correction = lw_document_find_correction (get_document (self), edited);
  return correction != NULL ? lw_channel_ref (correction) : NULL;
}

/* The array borrows an edit's names for them, and ends with %NULL. */
static GPtrArray *
list_editable (LwCurveSelection *self)
{
  GPtrArray *names = g_ptr_array_new ();

  for (const char *const *name = lw_curve_selection_get_holders (self); *name != NULL; name++)
    {
      const char *edited = _lw_curve_selection_get_edited_name (self, *name);

      if (edited != NULL)
        g_ptr_array_add (names, (char *) edited);
    }
  g_ptr_array_add (names, NULL);

  return names;
}

LwChannel *
lw_curve_selection_dup_curve (LwCurveSelection *self)
{
  const char *const *name = lw_curve_selection_get_holders (self);
  LwChannel *curve = self->lead != NULL && g_strv_contains (name, self->lead)
                       ? _lw_curve_selection_dup_keys (self, self->lead)
                       : NULL;

  for (; *name != NULL && curve == NULL; name++)
    curve = _lw_curve_selection_dup_keys (self, *name);

  return curve;
}

static guint
count_mapped_angles (LwCurveSelection *self)
{
  guint count = 0;

  for (const char *const *name = lw_curve_selection_get_holders (self); *name != NULL; name++)
    count += lw_curve_selection_is_mapped_angle (self, *name);

  return count;
}

gboolean
lw_curve_selection_check (LwCurveSelection *self)
{
  g_autoptr (GPtrArray) names = list_editable (self);
  guint n_baked =
    g_strv_length ((char **) lw_curve_selection_get_holders (self)) - (names->len - 1);
  g_autofree char *hint = g_strdup_printf (
    P_ ("%u baked curve stays as it is. Use Curves ▸ Make Curves Editable",
        "%u baked curves stay as they are. Use Curves ▸ Make Curves Editable", n_baked),
    n_baked);

  if (self->names[0] == NULL)
    lw_editor_hint (self->editor, _ ("Click the name of a curve to choose it first"));
  else if (n_baked > 0 && lw_curve_selection_is_on_layer (self))
    lw_editor_hint (self->editor, _ ("Only weights and angles can be corrected"));
  else if (n_baked > 0 && n_baked == count_mapped_angles (self))
    lw_editor_hint (self->editor,
                    _ ("The mapping turns the angles. Correct them in the graph editor"));
  else if (n_baked > 0)
    lw_editor_hint (self->editor, hint);

  return names->pdata[0] != NULL;
}

/* With no falloff, a correction still needs a frame in which to rise. */
static double
get_correction_falloff (LwCurveSelection *self)
{
  return MAX (lw_editor_get_falloff (self->editor),
              lw_rate_get_time (lw_viewport_get_rate (lw_editor_get_viewport (self->editor)), 1));
}

LwDocument *
_lw_curve_selection_correct_some (LwCurveSelection *self,
                                  const LwDocument *document,
                                  const char *const *names,
                                  LwRange range,
                                  double amount)
{
  return lw_document_correct (document, names, range, amount, get_correction_falloff (self));
}

/* Its bump has its feet on the ends of the range, unless those are the clip's. */
static LwDocument *
offset_on_layer (LwCurveSelection *self,
                 const LwDocument *document,
                 const char *const *names,
                 const LwCurveEdit *edit)
{
  LwRange top = edit->range;
  double falloff = MIN (get_correction_falloff (self), (top.end - top.start) / 2);

  if (falloff < LW_SAME_TIME)
    return _lw_curve_selection_correct_some (self, document, names, top, edit->amount);

  if (top.start > 0)
    top.start += falloff;
  if (top.end < document->duration)
    top.end -= falloff;

  return lw_document_correct (document, names, top, edit->amount, falloff);
}

LwDocument *
_lw_curve_selection_edit_some (LwCurveSelection *self,
                               const LwDocument *document,
                               const char *const *names,
                               const LwCurveEdit *edit)
{
  LwCurveEdit soft = *edit;

  if (lw_curve_selection_is_on_layer (self))
    return edit->op == LW_CURVE_OFFSET ? offset_on_layer (self, document, names, edit)
                                       : lw_document_edit_corrections (document, names, edit);

  soft.falloff = lw_editor_get_falloff (self->editor);
  return lw_document_edit_curves (document, names, &soft);
}

LwDocument *
lw_curve_selection_edit (LwCurveSelection *self,
                         const LwDocument *document,
                         const LwCurveEdit *edit)
{
  g_autoptr (GPtrArray) names = list_editable (self);

  return _lw_curve_selection_edit_some (self, document, (const char *const *) names->pdata, edit);
}

void
lw_curve_selection_apply (LwCurveSelection *self, const LwCurveEdit *edit, const char *label)
{
  g_autoptr (LwDocument) edited = lw_curve_selection_edit (self, get_document (self), edit);

  if (edited != NULL)
    lw_clip_edit (lw_editor_get_clip (self->editor), edited, label, NULL);
}

static gboolean
finds_keys (LwCurveSelection *self)
{
  for (const char *const *name = lw_curve_selection_get_holders (self); *name != NULL; name++)
    {
      g_autoptr (LwChannel) curve = _lw_curve_selection_dup_keys (self, *name);
      LwKeySpan span = curve != NULL ? lw_channel_find_keys (curve, self->keys) : (LwKeySpan){ 0 };

      if (span.first < span.end)
        return TRUE;
    }

  return FALSE;
}

/* An undo may take the selected keys away. */
static void
on_document_changed (LwCurveSelection *self)
{
  if (self->has_keys && !finds_keys (self))
    lw_curve_selection_set_keys (self, NULL);
  if (self->document != get_document (self))
    g_clear_pointer (&self->document, lw_document_unref);
}

/* A new loop range is the range that the user means. */
static void
on_marks_moved (LwCurveSelection *self, LwViewport *viewport)
{
  LwRange loop = lw_viewport_get_range (viewport);

  if (loop.start == self->loop.start && loop.end == self->loop.end)
    return;

  self->loop = loop;
  self->has_keys &= loop.end <= loop.start;
  if (self->names[0] != NULL)
    announce (self);
}

static gboolean
can_run (LwEditable *editable, LwCommand command)
{
  LwCurveSelection *self = LW_CURVE_SELECTION (editable);
  gboolean needs_range = command == LW_COMMAND_COPY || command == LW_COMMAND_DELETE;

  if (command == LW_COMMAND_PASTE && lw_clipboard_get ()->curves == NULL)
    return FALSE;

  return self->names[0] != NULL
         && (!needs_range || self->has_keys || self->loop.end > self->loop.start);
}

static void
run (LwEditable *editable, LwCommand command, int amount)
{
  LwCurveSelection *self = LW_CURVE_SELECTION (editable);

  _lw_curve_selection_run (self, command, amount);
}

static void
deselect (LwEditable *editable)
{
  LwCurveSelection *self = LW_CURVE_SELECTION (editable);

  if (!self->is_graphed)
    {
      lw_curve_selection_choose (self, NONE, NULL);
      return;
    }

  self->has_keys = FALSE;
  g_signal_emit_by_name (self, "changed");
}

static void
editable_init (LwEditableInterface *iface)
{
  iface->can_run = can_run;
  iface->run = run;
  iface->deselect = deselect;
}

static void
lw_curve_selection_finalize (GObject *object)
{
  LwCurveSelection *self = LW_CURVE_SELECTION (object);

  g_strfreev (self->names);
  g_strfreev (self->holders);
  g_free (self->lead);
  g_clear_pointer (&self->document, lw_document_unref);

  G_OBJECT_CLASS (lw_curve_selection_parent_class)->finalize (object);
}

static void
lw_curve_selection_class_init (LwCurveSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_curve_selection_finalize;

  g_signal_new ("changed", LW_TYPE_CURVE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("value-wanted", LW_TYPE_CURVE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lw_curve_selection_init (LwCurveSelection *self)
{
  self->names = g_new0 (char *, 1);
}

LwCurveSelection *
lw_curve_selection_get (LwEditor *editor)
{
  LwCurveSelection *self = g_object_get_data (G_OBJECT (editor), "lw-curve-selection");

  if (self != NULL)
    return self;

  self = g_object_new (LW_TYPE_CURVE_SELECTION, NULL);
  self->editor = editor;
  g_object_set_data_full (G_OBJECT (editor), "lw-curve-selection", self, g_object_unref);
  g_signal_connect_object (lw_editor_get_clip (editor), "changed", G_CALLBACK (on_document_changed),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_editor_get_viewport (editor), "marks-moved",
                           G_CALLBACK (on_marks_moved), self, G_CONNECT_SWAPPED);

  return self;
}
