#include "edit/lw-splice.h"

#include "bake/capture/lw-calibration.h"
#include "bake/capture/lw-clean-up.h"
#include "bake/curves/lw-head.h"
#include "bake/curves/lw-lost-frames.h"
#include "bake/curves/lw-mix.h"
#include "edit/lw-crossfade.h"
#include "edit/lw-frame-edit.h"
#include "io/lw-path.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

typedef struct
{
  LwDocument *result;
  LwCrossfade fade;
  LwChannelFilter regions;
  LwCleanUp own;      /* the document's */
  GPtrArray *found;   /* its neutral pose, if Repair finds that; nullable */
  gboolean adds_rest; /* the take is calibrated, so it needs the rest that the bake takes off */
  GPtrArray *curves;  /* the take's, with the head and the eyes in radians */
  GHashTable *used;   /* those of them that have found their curve */
  LwNameList lacking; /* the document's that have found none */
} Splicer;

static void
splicer_clear (Splicer *self)
{
  g_clear_pointer (&self->result, lw_document_unref);
  lw_channel_filter_clear (&self->regions);
  lw_clean_up_clear (&self->own);
  g_clear_pointer (&self->found, g_ptr_array_unref);
  g_clear_pointer (&self->curves, g_ptr_array_unref);
  g_clear_pointer (&self->used, g_hash_table_unref);
  lw_name_list_clear (&self->lacking);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Splicer, splicer_clear)

gboolean
lw_document_is_calibrated (const LwDocument *document)
{
  g_autofree char *stem = lw_path_dup_stem (document->path != NULL ? document->path : "");

  return document->neutral != NULL || lw_settings_is_set (document->recipe, "neutral-frame")
         || g_str_has_suffix (stem, "_cal");
}

static gboolean
is_reversed (const LwDocument *document)
{
  return document->has_reversed_shifts || lw_clean_up_swaps_shifts (document, document->recipe);
}

static gboolean
finds_neutral (const LwDocument *document)
{
  return lw_settings_get_boolean (document->recipe, "repair")
         && lw_settings_get_boolean (document->recipe, "auto-neutral");
}

/* Of the take's clean-up only the neutral pose applies, since the document's own comes after. */
static GPtrArray *
dup_take_curves (const LwDocument *document, const LwSplice *splice, GError **error)
{
  const LwDocument *take = splice->take;
  g_autoptr (GPtrArray) found = NULL;
  GPtrArray *curves = NULL;
  LwCleanUp whole;

  if (lw_clean_up_init (&whole, take, take->recipe, NULL, error))
    {
      LwCleanUp part = { .neutral = whole.neutral,
                         .neutral_time = whole.neutral_time,
                         .swaps_shifts = is_reversed (take) != is_reversed (document) };

      if (part.neutral == NULL && (finds_neutral (take) || finds_neutral (document)))
        {
          found = lw_calibration_find_neutral (take->channels);
          part.neutral = found;
        }
      for (gsize i = 0; i < G_N_ELEMENTS (part.gains); i++)
        part.gains[i] = 1;
      curves = lw_clean_up_slice (take->channels, &splice->range);
      lw_clean_up_apply (&part, take->channels, curves, NULL);
      lw_head_to_angles (curves);
    }

  lw_clean_up_clear (&whole);
  return curves;
}

/* OpenFaceFX's degrees are a multiple of one of the angles, which converting a 1 reveals. */
static LwArkit
find_angle_of_degrees (const LwChannel *channel, double *radians)
{
  g_autoptr (GPtrArray) probe = lw_channel_array_new ();
  g_auto (LwKeyBuffer) one = { 0 };

  lw_key_buffer_add (&one, 0, 1);
  g_ptr_array_add (probe,
                   lw_key_buffer_finish (&one, channel->name, channel->kind, LW_KEYS_LINEAR));
  lw_head_to_angles (probe);
  if (probe->len == 0)
    return LW_ARKIT_NONE;

  *radians = ((const LwChannel *) probe->pdata[0])->values[0];
  return ((const LwChannel *) probe->pdata[0])->unit;
}

/* The take's curve for @channel, in the same terms, or %NULL. */
static LwChannel *
dup_counterpart (Splicer *self, const LwChannel *channel)
{
  double size = 1;
  LwArkit angle =
    channel->kind == LW_CHANNEL_DEGREES ? find_angle_of_degrees (channel, &size) : LW_ARKIT_NONE;
  int index = lw_channel_array_find (
    self->curves, angle != LW_ARKIT_NONE ? lw_arkit_get_name (angle) : channel->name);
  g_autoptr (LwChannel) scaled = NULL;

  if (index < 0)
    return NULL;

  g_hash_table_add (self->used, self->curves->pdata[index]);
  scaled = lw_mix_scale (self->curves->pdata[index], 1 / size, 0);

  return self->adds_rest ? lw_clean_up_add_rest (&self->own, channel->name, scaled)
                         : g_steal_pointer (&scaled);
}

/* Returns %NULL if @channel stays as it is. */
static LwChannel *
splice_curve (Splicer *self, const LwChannel *channel)
{
  g_autoptr (LwChannel) other = NULL;

  if (channel->kind == LW_CHANNEL_POSE || !lw_channel_filter_has (&self->regions, channel->name))
    return NULL;

  other = dup_counterpart (self, channel);
  if (other != NULL)
    return lw_crossfade_apply (&self->fade, channel, other);

  if (lw_channel_moves (channel))
    lw_name_list_add (&self->lacking, channel->name);
  return NULL;
}

/* Each take has its own room, so the head turns as the camera saw it, and keeps its position. */
static void
splice_rotation (Splicer *self)
{
  GPtrArray *channels = self->result->channels;

  for (LwArkit unit = LW_ARKIT_HEAD_YAW; unit <= LW_ARKIT_HEAD_ROLL; unit++)
    if (lw_channel_filter_has (&self->regions, lw_arkit_get_name (unit)))
      {
        g_autoptr (LwChannel) old = lw_head_dup_angle (channels, unit);
        g_autoptr (LwChannel) spliced = splice_curve (self, old);

        if (spliced != NULL)
          lw_head_set_angle (channels, old, spliced);
      }
}

/* Such a curve is at rest outside the range. */
static void
add_curve (Splicer *self, const LwChannel *other)
{
  const LwChannel *rows = lw_document_get_rows (self->result);
  g_autoptr (LwChannel) flat =
    lw_mix_constant (other->name, LW_KEYS_LINEAR, 0, self->result->duration);
  g_autoptr (LwChannel) keys =
    rows != NULL ? lw_mix_resample (flat, rows->time_bytes) : lw_channel_ref (flat);
  g_autoptr (LwChannel) rest =
    lw_channel_new (other->name, other->kind, keys->keying, keys->time_bytes, keys->value_bytes);

  g_ptr_array_add (self->result->channels, lw_crossfade_apply (&self->fade, rest, other));
}

static gboolean
has_arkit (const GPtrArray *channels)
{
  for (guint i = 0; i < channels->len; i++)
    if (((const LwChannel *) channels->pdata[i])->unit != LW_ARKIT_NONE)
      return TRUE;

  return FALSE;
}

static void
splice_curves (Splicer *self)
{
  GPtrArray *channels = self->result->channels;
  gboolean has_rotation = lw_head_has_rotation (channels);
  gboolean has_degrees = lw_channel_array_has_kind (channels, LW_CHANNEL_DEGREES);
  gboolean has_pose = lw_channel_array_has_kind (channels, LW_CHANNEL_POSE);

  for (guint i = 0; i < channels->len; i++)
    {
      LwChannel *spliced = splice_curve (self, channels->pdata[i]);

      if (spliced != NULL)
        lw_channel_array_replace (channels, i, spliced);
    }
  if (has_rotation)
    splice_rotation (self);

  /* Another rig's shapes would only lie beside these, and move nothing. */
  if (has_arkit (channels) != has_arkit (self->curves))
    return;

  for (guint i = 0; i < self->curves->len; i++)
    {
      const LwChannel *other = self->curves->pdata[i];
      gboolean is_head = other->unit >= LW_ARKIT_HEAD_YAW && other->unit <= LW_ARKIT_HEAD_ROLL;

      /* A new angle would stand in for the degrees or the pose throughout the clip. */
      if ((has_degrees && lw_channel_is_angle (other)) || (has_pose && is_head))
        continue;

      if (lw_channel_array_find (channels, other->name) < 0 && channels->len < LW_MAX_CHANNELS
          && lw_channel_filter_has (&self->regions, other->name) && !lw_channel_is_idle (other))
        {
          add_curve (self, other);
          g_hash_table_add (self->used, (gpointer) other);
        }
    }
}

static void
note_lost_face (const LwSplice *splice, LwNotes *notes)
{
  const LwChannel *rows = lw_document_get_rows (splice->take);
  g_autoptr (LwChannel) part = rows != NULL ? lw_channel_new_slice (rows, splice->range) : NULL;
  gsize key;

  if (part == NULL)
    return;

  key = lw_find_lost_frames (part, (LwKeySpan){ 0, part->n_keys }, splice->take->rate);
  if (key < part->n_keys && part->times[key - 1] < splice->range.end)
    lw_notes_add_at (notes, MAX (part->times[key - 1], splice->range.start) + splice->shift, NULL,
                     _ ("the other take lost the face within the splice, so that is bridged"));
}

static void
add_notes (Splicer *self, const LwSplice *splice, LwNotes *notes)
{
  g_autoptr (GPtrArray) names = lw_channel_array_list_names (self->curves);

  lw_channel_filter_note_unused (&self->regions, names, NULL, notes);
  note_lost_face (splice, notes);
  if (self->lacking.count > 0)
    lw_notes_add (notes, _ ("the other take lacks these curves, so they stay as they were: %s"),
                  lw_name_list_finish (&self->lacking));
  if (self->own.neutral != NULL && !self->adds_rest)
    lw_notes_add (notes, _ ("the other take has no neutral pose, so it shares this one’s"));
}

static gboolean
check (const Splicer *self, const LwDocument *document, GError **error)
{
  LwRange range = self->fade.range;

  if (range.end > LW_MAX_SECONDS)
    return lw_fail (error, LW_ERROR_LIMIT, _ ("the splice would end past the limit of %d hours"),
                    LW_MAX_HOURS);
  if (self->own.neutral == document->channels && self->own.neutral_time >= range.start
      && self->own.neutral_time <= range.end)
    return lw_fail (error, LW_ERROR_UNSUPPORTED,
                    _ ("the splice would replace the neutral frame; choose another one first"));

  return TRUE;
}

LwDocument *
lw_document_splice (const LwDocument *document,
                    const LwSplice *splice,
                    LwNotes *notes,
                    GError **error)
{
  LwRange range = { splice->range.start + splice->shift, splice->range.end + splice->shift };
  g_auto (Splicer) self = {
    .result = lw_document_copy (document),
    .fade = lw_crossfade_make (range, splice->shift, document->rate, splice->crossfade,
                               (LwRange){ 0, document->duration }),
    .regions = lw_channel_filter_parse (splice->regions),
    .adds_rest = lw_document_is_calibrated (splice->take) || finds_neutral (splice->take)
                 || finds_neutral (document),
    .used = g_hash_table_new (NULL, NULL),
  };

  if (!lw_clean_up_init (&self.own, document, document->recipe, NULL, error)
      || !check (&self, document, error)
      || (self.curves = dup_take_curves (document, splice, error)) == NULL)
    return NULL;

  if (self.own.neutral == NULL && finds_neutral (document))
    self.own.neutral = self.found = lw_calibration_find_neutral (document->channels);

  lw_document_begin_earlier (self.result, range.start);
  lw_document_restore_frames (self.result, range);
  lw_document_lengthen (self.result, range.end);
  splice_curves (&self);

  if (g_hash_table_size (self.used) == 0)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
                   _ ("the other take has none of the curves that were to be spliced"));
      return NULL;
    }

  add_notes (&self, splice, notes);
  return g_steal_pointer (&self.result);
}
