#include "edit/lw-cue-edit.h"
#include "edit/lw-voice-edit.h"
#include "lw-follow.h"
#include "timeline/cues/lw-cue-selection-private.h"

static void editable_init (LwEditableInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LwCueSelection,
                               lw_cue_selection,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (LW_TYPE_EDITABLE, editable_init))

LwEditor *
lw_cue_selection_get_editor (LwCueSelection *self)
{
  return self->editor;
}

const LwVoice *
lw_cue_selection_get_voice (LwCueSelection *self)
{
  return self->voice;
}

guint
lw_cue_selection_get_index (LwCueSelection *self)
{
  return self->index;
}

const LwRanges *
lw_cue_selection_get_ranges (LwCueSelection *self)
{
  return self->ranges;
}

static const LwDocument *
get_document (LwCueSelection *self)
{
  return lw_clip_get_document (lw_editor_get_clip (self->editor));
}

static void
set_voice (LwCueSelection *self, const LwVoice *voice)
{
  g_autoptr (LwVoice) old = self->voice;

  self->voice = voice != NULL ? lw_voice_ref (voice) : NULL;
  if (voice == old)
    return;

  self->tap.shape = NULL;
  g_clear_pointer (&self->ended, lw_voice_unref);
}

static void
drop_held (gpointer held)
{
  if (held != NULL)
    lw_held_voice_unref (held);
}

static const LwHeldVoice *
find_held (LwCueSelection *self, const LwDocument *document, guint index)
{
  gpointer *held;

  g_ptr_array_set_size (self->held, (int) document->voices->len);
  held = &self->held->pdata[index];
  if (*held == NULL || !lw_held_voice_is_current (*held, document, index))
    {
      drop_held (*held);
      *held = lw_held_voice_new (document, index);
    }

  return *held;
}

const LwHeldVoice *
lw_cue_selection_get_held (LwCueSelection *self, guint index)
{
  return find_held (self, get_document (self), index);
}

double
lw_cue_selection_snap (LwCueSelection *self, double time)
{
  const LwHeldVoice *held = lw_cue_selection_get_held (self, self->index);

  return lw_rate_is_set (held->timing.grid.rate)
           ? lw_held_voice_round (held, time, LW_ROUND_NEAREST)
           : lw_editor_snap (self->editor, time);
}

void
_lw_cue_selection_announce (LwCueSelection *self)
{
  lw_editor_set_target (self->editor, LW_EDITABLE (self));
  g_signal_emit_by_name (self, "changed");
}

void
lw_cue_selection_select (LwCueSelection *self, guint index, LwRange range, LwSelectMode mode)
{
  gboolean is_fresh = index != self->index || self->ranges->len == 0;

  if (is_fresh || mode != LW_SELECT_TOGGLE)
    g_array_set_size (self->ranges, 0);
  if (is_fresh || mode != LW_SELECT_EXTEND)
    self->anchor = range;
  self->index = index;
  set_voice (self, lw_cue_selection_get_held (self, index)->shown);

  if (lw_ranges_contain (self->ranges, (range.start + range.end) / 2))
    lw_ranges_remove (self->ranges, range);
  else
    lw_ranges_add (self->ranges, (LwRange){ MIN (range.start, self->anchor.start),
                                            MAX (range.end, self->anchor.end) });
  _lw_cue_selection_announce (self);
}

void
_lw_cue_selection_store (LwCueSelection *self,
                         LwVoice *voice,
                         const char *label,
                         const char *gesture)
{
  g_autoptr (LwVoice) taken = voice;
  g_autoptr (LwDocument) document =
    lw_document_with_voice (get_document (self), self->index, voice);

  set_voice (self, find_held (self, document, self->index)->shown);
  lw_clip_edit (lw_editor_get_clip (self->editor), document, label, gesture);
  _lw_cue_selection_announce (self);
}

void
_lw_cue_selection_commit (LwCueSelection *self,
                          LwVoice *voice,
                          const char *label,
                          const char *gesture)
{
  g_autoptr (LwVoice) taken = voice;

  if (lw_voice_has_same_cues (voice, self->voice) && lw_voice_has_same_words (voice, self->voice))
    _lw_cue_selection_announce (self);
  else
    _lw_cue_selection_store (
      self, lw_held_voice_merge (lw_cue_selection_get_held (self, self->index), voice), label,
      gesture);
}

void
_lw_cue_selection_reselect (LwCueSelection *self, LwRanges *ranges)
{
  g_array_unref (self->ranges);
  self->ranges = ranges;
  if (ranges->len > 0)
    self->anchor = lw_ranges_get (ranges, 0);
}

static void
deselect (LwEditable *editable)
{
  g_array_set_size (LW_CUE_SELECTION (editable)->ranges, 0);
  g_signal_emit_by_name (editable, "changed");
}

/* After an undo the cues are elsewhere, and those that now fill the selected times are selected. */
static LwRanges *
fit_ranges (LwCueSelection *self)
{
  LwRanges *fitted = lw_ranges_new ();

  for (guint i = 0; self->voice != NULL && self->ranges->len > 0 && i < self->voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (self->voice, i);

      if (lw_ranges_contain (self->ranges, (cue->start + cue->end) / 2))
        lw_ranges_add (fitted, (LwRange){ cue->start, cue->end });
    }

  return fitted;
}

static void
follow_document (LwCueSelection *self)
{
  const LwDocument *document = get_document (self);
  guint n_voices = document->voices->len;
  guint active = n_voices > 0 ? lw_document_get_active_index (document) : 0;
  const LwVoice *voice;

  if (self->index >= n_voices || (active != self->active_index && active != self->index))
    {
      g_array_set_size (self->ranges, 0);
      self->index = active;
    }
  self->active_index = active;

  voice = n_voices > 0 ? find_held (self, document, self->index)->shown : NULL;
  if (voice == self->voice)
    return;

  set_voice (self, voice);
  _lw_cue_selection_reselect (self, fit_ranges (self));
  if (lw_editor_get_target (self->editor) == NULL && voice != NULL)
    lw_editor_set_target (self->editor, LW_EDITABLE (self));
  g_signal_emit_by_name (self, "changed");
}

static void
editable_init (LwEditableInterface *iface)
{
  iface->can_run = _lw_cue_selection_can_run;
  iface->run = _lw_cue_selection_run;
  iface->remove_cut = _lw_cue_selection_remove_cut;
  iface->deselect = deselect;
}

static void
lw_cue_selection_finalize (GObject *object)
{
  LwCueSelection *self = LW_CUE_SELECTION (object);

  g_object_unref (self->editor);
  g_clear_pointer (&self->voice, lw_voice_unref);
  g_clear_pointer (&self->ended, lw_voice_unref);
  g_array_unref (self->ranges);
  g_ptr_array_unref (self->held);

  G_OBJECT_CLASS (lw_cue_selection_parent_class)->finalize (object);
}

static void
lw_cue_selection_class_init (LwCueSelectionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_cue_selection_finalize;
  g_signal_new ("changed", LW_TYPE_CUE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("word-wanted", LW_TYPE_CUE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("shape-wanted", LW_TYPE_CUE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}

static void
lw_cue_selection_init (LwCueSelection *self)
{
  self->ranges = lw_ranges_new ();
  self->held = g_ptr_array_new_with_free_func (drop_held);
}

LwCueSelection *
lw_cue_selection_new (LwEditor *editor)
{
  LwCueSelection *self = g_object_new (LW_TYPE_CUE_SELECTION, NULL);
  LwClip *clip = lw_editor_get_clip (editor);

  self->editor = g_object_ref (editor);
  lw_follow (clip, "changed", follow_document, self);

  return self;
}
