#include "edit/lw-move-to-voice.h"

#include "bake/mouth/lw-shape-map.h"
#include "edit/lw-cue-clipboard.h"
#include "edit/lw-voice-edit.h"
#include "edit/lw-word-list.h"

static gboolean
speaks_within (const LwVoice *voice, LwRange range)
{
  for (guint i = voice->cues->len > 0 ? lw_voice_find_cue (voice, range.start + LW_SAME_TIME) : 0;
       i < voice->cues->len && lw_voice_get_cue (voice, i)->start < range.end - LW_SAME_TIME; i++)
    if (lw_voice_get_cue (voice, i)->shape != voice->rest
        && lw_voice_get_cue (voice, i)->end > range.start + LW_SAME_TIME)
      return TRUE;

  return FALSE;
}

/* @ranges without the rests of @source in which @target speaks. */
static LwRanges *
find_moved (const LwVoice *source, const LwVoice *target, const LwRanges *ranges)
{
  LwRanges *moved = lw_ranges_new ();

  g_array_append_vals (moved, ranges->data, ranges->len);
  for (guint i = 0; i < source->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (source, i);

      if (cue->shape == source->rest && speaks_within (target, (LwRange){ cue->start, cue->end }))
        lw_ranges_remove (moved, (LwRange){ cue->start, cue->end });
    }

  return moved;
}

/* Part of a phrase becomes a phrase, or it would join one that may be far away. */
static LwVoice *
copy_range (const LwVoice *voice, LwRange range)
{
  g_autoptr (LwRanges) ranges = lw_ranges_new ();
  g_autoptr (GArray) words = NULL;
  LwVoice *copied;

  lw_ranges_add (ranges, range);
  copied = lw_voice_copy_ranges (voice, ranges);
  words = lw_word_list_new (copied);
  lw_word_list_apply (words, copied, NULL, (LwRate){ 0 });

  return copied;
}

/* Returns @target with @ranges of @source laid over it. */
static LwVoice *
paste_ranges (const LwDocument *document,
              const LwVoice *source,
              const LwVoice *target,
              const LwRanges *ranges,
              GError **error)
{
  g_autoptr (LwVoice) voice = lw_voice_ref (target);
  g_auto (LwShapeMap) map = { 0 };

  if (!lw_shape_map_init (&map, document->recipe, error))
    return NULL;

  for (guint i = 0; i < ranges->len; i++)
    {
      g_autoptr (LwVoice) copied = copy_range (source, lw_ranges_get (ranges, i));
      gboolean keeps_shapes =
        target->vocabulary == source->vocabulary || target->vocabulary == LW_VOCABULARY_CUSTOM;
      g_autoptr (LwVoice) translated =
        keeps_shapes ? lw_voice_ref (copied)
                     : lw_shape_map_translate (&map, copied, target->vocabulary, error);
      g_autoptr (LwVoice) old = g_steal_pointer (&voice);

      if (translated == NULL)
        return NULL;
      voice = lw_voice_paste (old, translated, lw_ranges_get (ranges, i).start, document->rate);
    }

  return g_steal_pointer (&voice);
}

LwDocument *
lw_document_move_to_voice (
  const LwDocument *self, guint from, const LwRanges *ranges, guint to, GError **error)
{
  const LwVoice *source = self->voices->pdata[from];
  g_autoptr (LwRanges) moved = find_moved (source, self->voices->pdata[to], ranges);
  g_autoptr (LwVoice) target = paste_ranges (self, source, self->voices->pdata[to], moved, error);
  g_autoptr (LwVoice) left = NULL;
  g_autoptr (LwDocument) halfway = NULL;

  if (target == NULL)
    return NULL;

  left = lw_voice_lift_ranges (source, moved, source->rest);
  halfway = lw_document_with_voice (self, from, left);

  return lw_document_with_voice (halfway, to, target);
}
