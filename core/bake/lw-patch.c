#include "bake/lw-patch.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "model/lw-mark.h"

/* An edit can join a cue to its neighbours or rob them, and each then colours the sounds near it.
 */
#define REACH_CUES 6
#define REACH_SECONDS 4

static gboolean
is_same_cue (const LwVoice *a, guint in_a, const LwVoice *b, guint in_b)
{
  const LwCue *first = lw_voice_get_cue (a, in_a);
  const LwCue *second = lw_voice_get_cue (b, in_b);

  return first->shape == second->shape && first->start == second->start
         && first->end == second->end;
}

static gboolean
find_changed_cues (const LwVoice *before, const LwVoice *after, LwRange *range)
{
  guint n_before = before->cues->len;
  guint n_after = after->cues->len;
  guint n_common = MIN (n_before, n_after);
  guint n_leading = 0;
  guint n_trailing = 0;

  while (n_leading < n_common && is_same_cue (before, n_leading, after, n_leading))
    n_leading++;
  if (n_leading == n_common)
    return FALSE;

  while (n_leading + n_trailing < n_common
         && is_same_cue (before, n_before - 1 - n_trailing, after, n_after - 1 - n_trailing))
    n_trailing++;

  range->start = lw_voice_get_cue (after, n_leading - MIN (n_leading, REACH_CUES))->start;
  range->end = n_trailing > REACH_CUES
                 ? lw_voice_get_cue (after, n_after - n_trailing + REACH_CUES)->start
                 : INFINITY;
  return TRUE;
}

gboolean
lw_patch_find_range (const LwDocument *before, const LwDocument *after, LwRange *range)
{
  const LwVoice *old = lw_document_get_active_voice (before, NULL);
  const LwVoice *new = lw_document_get_active_voice (after, NULL);
  double reach = REACH_SECONDS + fabs (lw_settings_get_number (after->recipe, "lag"))
                 + 4 * lw_settings_get_number (after->recipe, "smooth");

  if (old == NULL || new == NULL || before->duration != after->duration
      || before->corrections != after->corrections || !find_changed_cues (old, new, range))
    return FALSE;

  *range = (LwRange){ MAX (0, range->start - reach), MIN (after->duration, range->end + reach) };
  return TRUE;
}

/* Both hold items of @size bytes. Returns @whole with the items @in_part for those @in_whole. */
static GBytes *
splice (GBytes *whole, LwKeySpan in_whole, GBytes *part, LwKeySpan in_part, gsize size)
{
  const guint8 *old = g_bytes_get_data (whole, NULL);
  const guint8 *new = (const guint8 *) g_bytes_get_data (part, NULL) + in_part.first *size;
  gsize head = in_whole.first * size;
  gsize middle = (in_part.end - in_part.first) * size;
  gsize tail = g_bytes_get_size (whole) - in_whole.end * size;
  guint8 *spliced;

  if (head + middle + tail == g_bytes_get_size (whole) && memcmp (old + head, new, middle) == 0)
    return g_bytes_ref (whole);

  spliced = g_malloc (head + middle + tail);
  memcpy (spliced, old, head);
  memcpy (spliced + head, new, middle);
  memcpy (spliced + head + middle, old + in_whole.end * size, tail);

  return g_bytes_new_take (spliced, head + middle + tail);
}

static LwChannel *
patch_channel (const LwChannel *whole, const LwChannel *part, LwRange range)
{
  LwKeySpan in_whole = lw_channel_find_keys (whole, range);
  LwKeySpan in_part = lw_channel_find_keys (part, range);
  g_autoptr (GBytes) times =
    splice (whole->time_bytes, in_whole, part->time_bytes, in_part, sizeof (double));
  g_autoptr (GBytes) values =
    splice (whole->value_bytes, in_whole, part->value_bytes, in_part, sizeof (float));

  if (times == whole->time_bytes && values == whole->value_bytes)
    return lw_channel_ref (whole);
  if (g_bytes_get_size (times) == 0)
    return lw_channel_ref (part);

  return lw_channel_new (whole->name, whole->kind, whole->keying, times, values);
}

/* A bake leaves out the shapes that its range has no use for. */
static LwChannel *
dup_counterpart (const LwChannel *whole, const LwTrack *part, LwRange range)
{
  int index = lw_channel_array_find (part->channels, whole->name);
  g_autoptr (LwChannel) slice = NULL;

  if (index >= 0)
    return lw_channel_ref (part->channels->pdata[index]);

  slice = lw_channel_new_slice (whole, range);
  return lw_mix_scale (slice, 0, 0);
}

/* Adds those of the nullable @from that are in @range, or else those that are not. */
static void
add_marks (GArray *marks, const GArray *from, LwRange range, gboolean wants_inside)
{
  for (guint i = 0; from != NULL && i < from->len; i++)
    {
      const LwMark *mark = lw_marks_get (from, i);

      if ((mark->time >= range.start && mark->time <= range.end) == wants_inside)
        g_array_append_vals (marks, mark, 1);
    }
}

LwTrack *
lw_patch_apply (const LwTrack *whole, const LwTrack *part, LwRange range)
{
  LwTrack *track = lw_track_copy (part);

  g_clear_pointer (&track->marks, g_array_unref);
  track->marks = lw_marks_new ();
  add_marks (track->marks, whole->marks, range, FALSE);
  add_marks (track->marks, part->marks, range, TRUE);
  lw_marks_sort (track->marks);

  for (guint i = 0; i < whole->channels->len; i++)
    {
      const LwChannel *old = whole->channels->pdata[i];
      g_autoptr (LwChannel) new = dup_counterpart (old, part, range);
      int index = lw_channel_array_find (track->channels, old->name);

      if (index >= 0)
        lw_channel_array_replace (track->channels, index, patch_channel (old, new, range));
      else
        g_ptr_array_add (track->channels, patch_channel (old, new, range));
    }

  return track;
}
