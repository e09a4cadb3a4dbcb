/* Finds a document's curves by name, and puts the edited ones in their place. */

#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "edit/lw-curve-edit-private.h"
#include "edit/lw-frame-edit.h"
#include "edit/lw-quaternion-part.h"

double
lw_channel_get_edit_unit (const LwChannel *channel)
{
  return channel->kind == LW_CHANNEL_RADIANS ? G_PI / 180 : 1;
}

static gboolean
has_same_keys (const LwChannel *a, const LwChannel *b)
{
  return g_bytes_equal (a->value_bytes, b->value_bytes)
         && (a->time_bytes == b->time_bytes || g_bytes_equal (a->time_bytes, b->time_bytes));
}

LwChannel *
lw_channel_edit (const LwChannel *channel, const LwCurveEdit *edit, LwRate rate, double duration)
{
  LwCurveJob job = { channel, *edit, rate, duration };
  g_autoptr (LwChannel) edited = NULL;

  if (edit->op != LW_CURVE_SCALE && edit->op != LW_CURVE_SMOOTH)
    job.edit.amount *= lw_channel_get_edit_unit (channel);
  edited = edit->op < LW_CURVE_SCALE ? _lw_curve_edit_keys (&job) : _lw_curve_edit_range (&job);

  return edited != NULL && !has_same_keys (edited, channel) ? g_steal_pointer (&edited) : NULL;
}

const LwChannel *
lw_document_find_curve (const LwDocument *document, const char *name)
{
  const GPtrArray *channels = document->channels;
  int index = lw_channel_array_find (channels, name);
  LwArkit unit = lw_arkit_from_name (name);

  if (index >= 0)
    return lw_channel_is_quaternion_part (channels->pdata[index]) ? NULL : channels->pdata[index];
  if (unit < LW_ARKIT_HEAD_YAW || unit > LW_ARKIT_HEAD_ROLL || !lw_head_has_rotation (channels))
    return NULL;

  return channels
    ->pdata[lw_channel_array_find (channels, lw_pose_part_names[LW_POSE_HEAD_ROTATION])];
}

LwChannel *
lw_document_dup_curve (const LwDocument *document, const char *name)
{
  const LwChannel *channel = lw_document_find_curve (document, name);

  if (channel == NULL)
    return NULL;

  return lw_channel_is_quaternion_part (channel)
           ? lw_head_dup_angle (document->channels, lw_arkit_from_name (name))
           : lw_channel_ref (channel);
}

/* Returns whether the curve changed. */
static gboolean
edit_curve (LwDocument *document, const char *name, const LwCurveEdit *edit)
{
  g_autoptr (LwChannel) old = lw_document_dup_curve (document, name);
  g_autoptr (LwChannel) edited =
    old != NULL ? lw_channel_edit (old, edit, document->rate, document->duration) : NULL;
  guint index;

  if (edited == NULL)
    return FALSE;

  if (g_ptr_array_find (document->channels, old, &index))
    lw_channel_array_replace (document->channels, index, lw_channel_ref (edited));
  else
    lw_head_set_angle (document->channels, old, edited);

  return TRUE;
}

static gboolean
make_room_to_paste (LwDocument *document, const char *const *names, const LwCurveEdit *edit)
{
  double end = 0;

  for (; *names != NULL; names++)
    {
      g_autoptr (LwChannel) curve = lw_document_dup_curve (document, *names);
      double own_end = curve != NULL ? _lw_curve_find_paste_end (curve, edit) : 0;

      end = MAX (end, own_end);
    }

  return lw_document_lengthen (document, end);
}

LwDocument *
lw_document_edit_curves (const LwDocument *document,
                         const char *const *names,
                         const LwCurveEdit *edit)
{
  g_autoptr (LwDocument) copy = lw_document_copy (document);
  gboolean is_changed = FALSE;
  int n_angles = 0;
  g_auto (LwSmoother) smoother = { 0 };
  LwCurveEdit smoothing = *edit;

  if (edit->op == LW_CURVE_SMOOTH)
    {
      smoother =
        lw_smoother_make (edit->amount, document->rate, document->recipe, document->channels);
      smoothing.smoother = &smoother;
      edit = &smoothing;
    }

  if (edit->op == LW_CURVE_HOLD || edit->op == LW_CURVE_BRIDGE)
    is_changed = lw_document_restore_frames (copy, edit->range);
  else if (edit->op == LW_CURVE_PASTE)
    is_changed = make_room_to_paste (copy, names, edit);

  for (; *names != NULL; names++)
    {
      const LwChannel *channel = lw_document_find_curve (document, *names);

      n_angles += channel != NULL && lw_channel_is_quaternion_part (channel);
      is_changed |= edit_curve (copy, *names, edit);
    }

  for (int axis = 0; axis < 3 && n_angles == 3 && edit->op >= LW_CURVE_SMOOTH; axis++)
    is_changed |= edit_curve (copy, lw_pose_part_names[LW_POSE_HEAD_POSITION + axis], edit);

  return is_changed ? g_steal_pointer (&copy) : NULL;
}
