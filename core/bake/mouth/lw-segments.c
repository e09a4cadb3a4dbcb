#include "bake/mouth/lw-segments.h"

static LwSegment *
get_last (GArray *segments)
{
  return segments->len > 0 ? &g_array_index (segments, LwSegment, segments->len - 1) : NULL;
}

static gboolean
is_vowel (const LwVoice *voice, const char *shape, LwViseme viseme, LwModel model)
{
  if (voice->vocabulary == LW_VOCABULARY_CMU39)
    return viseme != LW_VISEME_SIL && strchr ("AEIOU", *shape) != NULL;

  return viseme == LW_VISEME_AA || viseme == LW_VISEME_E || viseme == LW_VISEME_O
         || (model == LW_MODEL_NATURAL && (viseme == LW_VISEME_I || viseme == LW_VISEME_U));
}

static gboolean
add_diphthong (GArray *segments, const LwCue *cue)
{
  static const struct
  {
    const char *phone;
    LwViseme from;
    LwViseme to;
  } diphthongs[] = {
    { "AY", LW_VISEME_AA, LW_VISEME_I }, { "AW", LW_VISEME_AA, LW_VISEME_U },
    { "EY", LW_VISEME_E, LW_VISEME_I },  { "OW", LW_VISEME_O, LW_VISEME_U },
    { "OY", LW_VISEME_O, LW_VISEME_I },
  };
  double split = cue->start + LW_DIPHTHONG_SPLIT * (cue->end - cue->start);

  for (gsize i = 0; i < G_N_ELEMENTS (diphthongs); i++)
    if (cue->shape[0] == diphthongs[i].phone[0] && cue->shape[1] == diphthongs[i].phone[1])
      {
        LwSegment halves[] = { { cue->start, split, diphthongs[i].from, TRUE },
                               { split, cue->end, diphthongs[i].to, TRUE } };

        g_array_append_vals (segments, halves, 2);
        return TRUE;
      }

  return FALSE;
}

/* Two drawings of one viseme are one segment. Two phones are two sounds, however alike they look.
 */
static void
add_segment (GArray *segments, LwSegment segment, gboolean is_phone)
{
  LwSegment *last = get_last (segments);

  if (last != NULL && last->viseme == segment.viseme
      && (!is_phone || segment.viseme == LW_VISEME_SIL))
    last->end = segment.end;
  else
    g_array_append_val (segments, segment);
}

static void
absorb_brief_silences (GArray *segments)
{
  guint n_kept = 0;

  for (guint i = 0; i < segments->len; i++)
    {
      LwSegment segment = g_array_index (segments, LwSegment, i);

      if (segment.viseme == LW_VISEME_SIL && segment.end - segment.start < LW_BRIEF_SILENCE && i > 0
          && i + 1 < segments->len)
        g_array_index (segments, LwSegment, n_kept - 1).end = segment.end;
      else
        g_array_index (segments, LwSegment, n_kept++) = segment;
    }

  g_array_set_size (segments, n_kept);
}

GArray *
lw_segments_from_voice (const LwVoice *voice,
                        const LwShapeMap *map,
                        double duration,
                        gboolean flows)
{
  GArray *segments = g_array_sized_new (FALSE, FALSE, sizeof (LwSegment), voice->cues->len + 1);
  g_autofree LwViseme *visemes = lw_shape_map_dup_visemes (map, voice);
  gboolean is_phonetic = lw_vocabulary_is_phonetic (voice->vocabulary);
  double end = lw_voice_get_duration (voice);

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      LwViseme viseme = visemes[i] != LW_VISEME_UNKNOWN ? visemes[i] : LW_VISEME_SIL;
      gboolean may_split = flows && voice->vocabulary == LW_VOCABULARY_CMU39
                           && !g_hash_table_contains (map->own, cue->shape);

      if (!may_split || !add_diphthong (segments, cue))
        add_segment (segments,
                     (LwSegment){ cue->start, cue->end, viseme,
                                  is_vowel (voice, cue->shape, viseme, map->model) },
                     is_phonetic);
    }

  if (end < duration || segments->len == 0)
    add_segment (segments, (LwSegment){ end, duration, LW_VISEME_SIL }, FALSE);
  if (flows)
    absorb_brief_silences (segments);

  return segments;
}
