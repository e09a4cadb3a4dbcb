#include "face/makehuman/lw-obj.h"

#include "face/makehuman/lw-asset-file.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

void
lw_obj_free (LwObj *self)
{
  g_array_unref (self->positions);
  g_array_unref (self->uvs);
  g_array_unref (self->corners);
  g_array_unref (self->face_sizes);
  g_hash_table_unref (self->joints);
  g_free (self);
}

static void
read_point (LwWords *words, GArray *points)
{
  float point[3];

  lw_words_cut_numbers (words, point, g_array_get_element_size (points) / sizeof (float));
  g_array_append_vals (points, point, 1);
}

/* A face counts from 1, or back from the last point so far. */
static guint32
parse_reference (LwWords *words, LwSpan text, const GArray *points)
{
  gint64 n_points = points->len;
  gint64 number;

  if (!lw_number_parse_whole (text, &number))
    lw_input_fail_expected (words->input, words->lines.number, _ ("a vertex number"), text);
  else if (number == 0 || number > n_points || number < -n_points)
    lw_input_fail (words->input, words->lines.number,
                   _ ("a face names point %s, but there are only %u"), lw_span_excerpt (text).text,
                   points->len);
  else
    return number > 0 ? number - 1 : n_points + number;

  return 0;
}

static void
read_face (LwObj *self, LwWords *words)
{
  guint size = 0;

  for (; words->rest.length > 0 && lw_input_ok (words->input); size++)
    {
      LwSpan word = lw_words_cut (words);
      LwSpan vertex = lw_span_cut (&word, '/');
      LwSpan uv = lw_span_cut (&word, '/');
      LwCorner corner = { parse_reference (words, vertex, self->positions), LW_OBJ_NO_UV };

      if (uv.length > 0)
        corner.uv = parse_reference (words, uv, self->uvs);
      g_array_append_val (self->corners, corner);
    }

  if (size < 3)
    lw_input_fail (words->input, words->lines.number, _ ("a face has fewer than three corners"));
  g_array_append_val (self->face_sizes, size);
}

/* Returns %NULL if @group is no joint helper. */
static LwJointHelper *
ensure_joint (LwObj *self, LwSpan group)
{
  g_autofree char *name = g_strndup (group.data, group.length);

  if (name == NULL || !g_str_has_prefix (name, "joint-"))
    return NULL;
  if (!g_hash_table_contains (self->joints, name))
    g_hash_table_insert (self->joints, g_strdup (name), g_new0 (LwJointHelper, 1));

  return g_hash_table_lookup (self->joints, name);
}

static void
read_joint_face (const LwObj *self, LwWords *words, LwJointHelper *joint)
{
  while (words->rest.length > 0)
    {
      LwSpan word = lw_words_cut (words);
      guint32 vertex = parse_reference (words, lw_span_cut (&word, '/'), self->positions);

      if (!lw_input_ok (words->input))
        return;

      for (int axis = 0; axis < 3; axis++)
        joint->sum[axis] += lw_obj_get_position (self, vertex)[axis];
      joint->n_corners++;
    }
}

gboolean
lw_obj_find_joint (const LwObj *self, const char *group, double position[3])
{
  const LwJointHelper *joint = g_hash_table_lookup (self->joints, group);

  if (joint == NULL || joint->n_corners == 0)
    return FALSE;

  for (int axis = 0; axis < 3; axis++)
    position[axis] = joint->sum[axis] / joint->n_corners;

  return TRUE;
}

LwObj *
lw_obj_parse (LwInput *input, const char *group)
{
  g_autoptr (LwObj) self = g_new (LwObj, 1);
  LwWords words = lw_words_begin (input);
  gboolean keeps_faces = group == NULL;
  LwJointHelper *joint = NULL;

  self->joints = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->positions = g_array_new (FALSE, FALSE, sizeof (float[3]));
  self->uvs = g_array_new (FALSE, FALSE, sizeof (float[2]));
  self->corners = g_array_new (FALSE, FALSE, sizeof (LwCorner));
  self->face_sizes = g_array_new (FALSE, FALSE, sizeof (guint));

  while (lw_words_next_line (&words))
    {
      LwSpan key = lw_words_cut (&words);

      if (lw_span_is (key, "v"))
        read_point (&words, self->positions);
      else if (lw_span_is (key, "vt"))
        read_point (&words, self->uvs);
      else if (lw_span_is (key, "g"))
        {
          keeps_faces = group == NULL || lw_span_is (words.rest, group);
          joint = ensure_joint (self, words.rest);
        }
      else if (lw_span_is (key, "f") && keeps_faces)
        read_face (self, &words);
      else if (lw_span_is (key, "f") && joint != NULL)
        read_joint_face (self, &words, joint);
    }

  if (self->face_sizes->len == 0 && group != NULL)
    lw_input_fail (input, 0, _ ("the mesh has no faces in a group “%s”"), group);
  else if (self->face_sizes->len == 0)
    lw_input_fail (input, 0, _ ("the mesh has no faces"));

  return lw_input_ok (input) ? g_steal_pointer (&self) : NULL;
}

LwObj *
lw_obj_read (const char *path, const char *group, GError **error)
{
  g_autoptr (LwInput) input = lw_asset_open (path, error);
  LwObj *self = input != NULL ? lw_obj_parse (input, group) : NULL;

  return input != NULL && lw_input_finish (input, error) ? self : NULL;
}
