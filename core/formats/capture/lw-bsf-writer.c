#include <math.h>

#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "formats/capture/lw-bsf-private.h"
#include "formats/capture/lw-rows.h"
#include "io/lw-append.h"
#include "io/lw-number.h"

static gboolean
is_plain_name (const char *name)
{
  return g_ascii_isalpha (*name)
         && name[strspn (name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")] == '\0';
}

static gboolean
is_written (const LwChannel *channel)
{
  if (channel->kind == LW_CHANNEL_WEIGHT)
    return channel->unit != LW_ARKIT_NONE || is_plain_name (channel->name);

  return channel->kind == LW_CHANNEL_POSE || g_ascii_strncasecmp (channel->name, "head", 4) == 0;
}

/* A .bsf keeps its own names and order. Other sources get all 52, as the recorder spells them. */
static void
choose_weights (const LwWriting *writing, LwRows *rows, GPtrArray *names)
{
  gboolean is_own = g_strcmp0 (lw_document_get_origin_format (writing->document), "bsf") == 0
                    && writing->document->voices->len == 0;
  const LwChannel *units[LW_ARKIT_N];

  lw_writing_get_units (writing, units);
  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS && !is_own; unit++)
    {
      const char *name = lw_arkit_get_name (unit);

      lw_rows_add_column (rows, units[unit]);
      g_ptr_array_add (names, g_strdup_printf ("%c%s", g_ascii_toupper (*name), name + 1));
    }

  for (guint i = 0; i < writing->track->channels->len; i++)
    {
      const LwChannel *channel = writing->track->channels->pdata[i];

      if (channel->kind == LW_CHANNEL_WEIGHT && is_written (channel)
          && (is_own || channel->unit == LW_ARKIT_NONE))
        {
          lw_rows_add_column (rows, channel);
          g_ptr_array_add (names, g_strdup (channel->name));
        }
    }
}

typedef struct
{
  const LwChannel *parts[LW_POSE_N_PARTS];
  guint n_parts; /* that the source has; with none, the pose is made from @angles */
  LwTrack *angles;
} PoseSource;

static void
pose_source_init (PoseSource *self, const LwTrack *track)
{
  for (; self->n_parts < LW_POSE_N_PARTS; self->n_parts++)
    {
      int index = lw_channel_array_find (track->channels, lw_pose_part_names[self->n_parts]);

      if (index < 0)
        break;
      self->parts[self->n_parts] = track->channels->pdata[index];
    }

  self->angles = lw_track_new (track->rate, track->duration);
  for (guint i = 0; i < track->channels->len; i++)
    if (lw_channel_is_angle (track->channels->pdata[i]))
      g_ptr_array_add (self->angles->channels, lw_channel_ref (track->channels->pdata[i]));
  lw_head_to_angles (self->angles->channels);
}

static void
write_pose (GString *out, const PoseSource *source, double time)
{
  /* A face at arm's length, before a camera that is not turned. */
  double parts[LW_POSE_N_PARTS] = { [2] = 0.3, [LW_POSE_N_PARTS - 1] = 1 };
  LwPose pose = lw_track_get_pose (source->angles, time);
  guint n_parts = source->n_parts > 0 ? source->n_parts : LW_POSE_N_PARTS;

  lw_head_get_quaternion (pose.values[LW_ARKIT_HEAD_YAW], pose.values[LW_ARKIT_HEAD_PITCH],
                          pose.values[LW_ARKIT_HEAD_ROLL], parts + LW_POSE_HEAD_ROTATION);
  for (guint part = 0; part < source->n_parts; part++)
    parts[part] = lw_channel_sample (source->parts[part], time);

  for (guint group = 0; group < 3 && lw_bsf_pose_groups[group + 1] <= n_parts; group++)
    {
      lw_append (out, group == 0 ? "*(" : "~(");
      for (guint part = lw_bsf_pose_groups[group]; part < lw_bsf_pose_groups[group + 1]; part++)
        {
          /* The recorder leaves the sign on what rounds to zero. */
          if (signbit (parts[part]))
            g_string_append_c (out, '-');
          lw_number_append_fixed (out, fabs (parts[part]), 4);
          lw_append (out, part + 1 < lw_bsf_pose_groups[group + 1] ? ", " : ")");
        }
    }
}

typedef struct
{
  const LwRows *rows;
  const GPtrArray *names;
  const PoseSource *pose; /* nullable */
  double offset;
} Frames;

static void
print_frame (GString *out, gsize row, gconstpointer data)
{
  const Frames *self = data;

  lw_number_append_fixed (out, self->rows->times[row] + self->offset, 6);
  g_string_append_c (out, ',');

  for (guint column = 0; column < self->names->len; column++)
    {
      lw_append (out, self->names->pdata[column]);
      g_string_append_c (out, ',');
      lw_number_append_float (out, lw_rows_get (self->rows, row, column));
      g_string_append_c (out, ';');
    }

  if (self->pose != NULL)
    write_pose (out, self->pose, self->rows->times[row]);
  g_string_append_c (out, '^');
}

gboolean
lw_bsf_write (LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  LwBsfKept kept = lw_bsf_get_kept (writing->document, writing->notes);
  g_auto (LwRows) rows = { 0 };
  GString *out = writing->out;
  PoseSource pose = { 0 };
  gboolean has_pose;

  lw_writing_note_words (writing);
  lw_writing_note_events (writing);
  lw_writing_note_left_out (writing, is_written);
  lw_rows_init (&rows, lw_writing_get_frame_times (writing), writing->track->rate);
  choose_weights (writing, &rows, names);
  if (!lw_check_column_count (names->len, error))
    return FALSE;

  pose_source_init (&pose, writing->track);
  has_pose = pose.n_parts > 0 || pose.angles->channels->len > 0
             || g_strcmp0 (lw_document_get_origin_format (writing->document), "bsf") != 0;

  g_string_append (out, kept.before);
  lw_output_print (writing->output, rows.n_rows, names->len, print_frame,
                   &(Frames){ &rows, names, has_pose ? &pose : NULL, kept.offset });
  g_string_append (out, kept.after);

  lw_track_unref (pose.angles);
  return TRUE;
}
