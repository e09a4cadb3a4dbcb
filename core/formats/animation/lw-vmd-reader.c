#include "formats/animation/lw-vmd-reader.h"

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "formats/animation/lw-bone-keys.h"
#include "formats/capture/lw-frames.h"
#include "formats/engines/vmd/lw-vmd-names.h"
#include "io/lw-binary.h"
#include "model/lw-i18n.h"

#define SIGNATURE_BYTES 30
#define OLD_SIGNATURE LW_VMD_SIGNATURE " file"
#define OLD_MODEL_NAME_BYTES 10

/* Every key begins with its name and its frame. */
#define FRAME_OFFSET LW_VMD_NAME_BYTES
#define VALUE_OFFSET (FRAME_OFFSET + 4)
#define MORPH_KEY_BYTES (VALUE_OFFSET + 4)

/* A bone's key goes on with a position, a rotation and four rows of Bézier handles. In the last row
 * the rotation's come first, 4 bytes apart. */
#define ROTATION_OFFSET (VALUE_OFFSET + 12)
#define PLACEMENT_BYTES 28
#define EASING_OFFSET (VALUE_OFFSET + PLACEMENT_BYTES + 48)
#define BONE_KEY_BYTES (VALUE_OFFSET + PLACEMENT_BYTES + 64)
#define MAX_HANDLE 127.0

const LwOption lw_vmd_read_options[] = {
  { "head-bone", N_ ("Head bone"), N_ ("The bone that the head motion turns"), LW_OPTION_TEXT,
    LW_VMD_HEAD },
  { 0 },
};

LwSniff
lw_vmd_sniff (LwInput *input)
{
  return g_str_has_prefix (input->text.data, LW_VMD_SIGNATURE) ? LW_SNIFF_YES : LW_SNIFF_NO;
}

/* The sections. */

/* The keys of one bone or morph. */
typedef struct
{
  char field[LW_VMD_NAME_BYTES + 1];
  char *name;
  GPtrArray *keys; /* places in the file; once it is sorted, one for each rising frame */
} Lane;

static void
lane_free (gpointer data)
{
  Lane *self = data;

  g_free (self->name);
  g_ptr_array_unref (self->keys);
  g_free (self);
}

static guint32
get_frame (const guint8 *key)
{
  return lw_binary_get_u32 (key + FRAME_OFFSET);
}

static double
get_time (const guint8 *key)
{
  return lw_rate_get_time (LW_VMD_RATE, get_frame (key));
}

static int
compare_frames (gconstpointer a, gconstpointer b)
{
  guint32 first = get_frame (*(const guint8 *const *) a);
  guint32 second = get_frame (*(const guint8 *const *) b);

  return (first > second) - (first < second);
}

/* The sort is stable, so of two keys on one frame the later in the file stays, as in MMD. */
static void
sort_lane (Lane *self)
{
  gpointer *keys = self->keys->pdata;
  guint n_kept = 0;

  g_ptr_array_sort (self->keys, compare_frames);
  for (guint i = 0; i < self->keys->len; i++)
    if (i + 1 == self->keys->len || get_frame (keys[i]) != get_frame (keys[i + 1]))
      keys[n_kept++] = keys[i];

  g_ptr_array_set_size (self->keys, (int) n_kept);
}

static Lane *
ensure_lane (GPtrArray *lanes, GHashTable *by_field, const guint8 *key)
{
  char field[LW_VMD_NAME_BYTES + 1] = "";
  Lane *lane = g_hash_table_lookup (by_field, memcpy (field, key, LW_VMD_NAME_BYTES));

  if (lane == NULL)
    {
      lane = g_new (Lane, 1);
      memcpy (lane->field, field, sizeof field);
      lane->name = lw_vmd_decode_name (field);
      lane->keys = g_ptr_array_new ();
      g_ptr_array_add (lanes, lane);
      g_hash_table_insert (by_field, lane->field, lane);
    }

  return lane;
}

static gboolean
check_size (LwInput *input, guint64 needed)
{
  return needed <= input->text.length
         || lw_input_fail (input, 0, _ ("the file is cut short: it has %zu of %.0f bytes"),
                           input->text.length, (double) needed);
}

/* The lanes of the section at @offset, which moves past it. */
static GPtrArray *
read_section (LwInput *input, gsize *offset, gsize key_bytes)
{
  const guint8 *data = (const guint8 *) input->text.data;
  guint64 count = check_size (input, *offset + 4) ? lw_binary_get_u32 (data + *offset) : 0;
  g_autoptr (GHashTable) by_field = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *lanes = g_ptr_array_new_with_free_func (lane_free);

  *offset += 4;
  check_size (input, *offset + count * key_bytes);

  for (guint64 i = 0; i < count && lw_input_ok (input); i++, *offset += key_bytes)
    {
      const guint8 *key = data + *offset;

      g_ptr_array_add (ensure_lane (lanes, by_field, key)->keys, (gpointer) key);
      lw_input_check_time (input, 0, get_time (key));
      lw_input_check_channels (input, 0, lanes->len);
    }

  for (guint i = 0; i < lanes->len; i++)
    sort_lane (lanes->pdata[i]);

  return lanes;
}

static double
read_number (LwInput *input, const guint8 *bytes)
{
  double number = lw_binary_get_float (bytes);

  if (lw_value_is_sane (number))
    return number;

  lw_input_fail (input, 0, _ ("the number at byte %zu is too large, or is none"),
                 (gsize) ((const char *) bytes - input->text.data));
  return 0;
}

/* The morphs. */

static LwChannel *
read_morph (LwInput *input, const Lane *lane)
{
  const char *name = lw_vmd_get_shape (lane->name);
  g_auto (LwKeyBuffer) keys = { 0 };

  for (guint i = 0; i < lane->keys->len; i++)
    {
      const guint8 *key = lane->keys->pdata[i];

      lw_key_buffer_add (&keys, get_time (key), read_number (input, key + VALUE_OFFSET));
    }

  return lw_key_buffer_finish (&keys, name, lw_channel_kind_from_name (name), LW_KEYS_LINEAR);
}

/* The blink and the winks add up on each eye. */
static void
read_morphs (LwAnimation *animation, const GPtrArray *lanes)
{
  g_autoptr (GPtrArray) blinks = lw_channel_array_new ();

  for (guint i = 0; i < lanes->len; i++)
    {
      const Lane *lane = lanes->pdata[i];
      g_autoptr (LwChannel) curve = read_morph (animation->input, lane);
      gboolean closes_left = lw_vmd_closes_eye (lane->name, LW_ARKIT_EYE_BLINK_LEFT);
      gboolean closes_right = lw_vmd_closes_eye (lane->name, LW_ARKIT_EYE_BLINK_RIGHT);

      if (closes_left)
        lw_channel_array_add_to (blinks, "blinkLeft", curve, 1, LW_GRID (LW_VMD_RATE));
      if (closes_right)
        lw_channel_array_add_to (blinks, "blinkRight", curve, 1, LW_GRID (LW_VMD_RATE));
      if (!closes_left && !closes_right && *lane->name != '\0')
        lw_animation_add (animation, "morph", curve);
    }

  for (guint i = 0; i < blinks->len; i++)
    lw_animation_add (animation, "morph", blinks->pdata[i]);
}

/* The bones. */

/* MMD's frame is glTF's, mirrored from front to back. */
static LwRotation
read_rotation (LwInput *input, const guint8 *key)
{
  double parts[4];

  for (gsize i = 0; i < 4; i++)
    parts[i] = (i < 2 ? -1 : 1) * read_number (input, key + ROTATION_OFFSET + 4 * i);

  return lw_rotation_normalize (parts);
}

/* One coordinate of a cubic Bézier curve from 0 to 1. */
static double
get_bezier (guint8 first, guint8 second, double t)
{
  return 3 * t * (1 - t) * ((1 - t) * first + t * second) / MAX_HANDLE + t * t * t;
}

/* The share of the turn that is made in that @share of the time, found by bisection. */
static double
ease (const guint8 *handles, double share)
{
  double t = 0.5;

  for (int i = 2; i < 24; i++)
    t += ldexp (get_bezier (handles[0], handles[8], t) < share ? 1 : -1, -i);

  return get_bezier (handles[4], handles[12], t);
}

/* A key's handles shape the way to it. */
static void
add_eased_frames (LwBoneKeys *turn, LwInput *input, const guint8 *last, const guint8 *key)
{
  const guint8 *handles = key + EASING_OFFSET;
  LwRotation from = read_rotation (input, last);
  LwRotation to = read_rotation (input, key);
  guint32 n_frames = get_frame (key) - get_frame (last);

  if (handles[0] == handles[4] && handles[8] == handles[12])
    return;

  for (guint32 i = 1; i < n_frames; i++)
    lw_bone_keys_add (turn, lw_rate_get_time (LW_VMD_RATE, get_frame (last) + i),
                      lw_rotation_slerp (from, to, ease (handles, (double) i / n_frames)));
}

/* Takes the lane of that @name out of @lanes. Returns %NULL if there is none. */
static LwBoneKeys *
take_turn (LwInput *input, GPtrArray *lanes, const char *name)
{
  for (guint i = 0; i < lanes->len; i++)
    {
      const Lane *lane = lanes->pdata[i];
      LwBoneKeys *turn;

      if (g_strcmp0 (lane->name, name) != 0)
        continue;

      turn = lw_bone_keys_new ();
      for (guint j = 0; j < lane->keys->len; j++)
        {
          const guint8 *key = lane->keys->pdata[j];

          if (j > 0)
            add_eased_frames (turn, input, lane->keys->pdata[j - 1], key);
          lw_bone_keys_add (turn, get_time (key), read_rotation (input, key));
        }

      g_ptr_array_remove_index (lanes, i);
      return turn;
    }

  return NULL;
}

static gboolean
bone_moves (const Lane *lane)
{
  const guint8 *first = lane->keys->pdata[0];

  for (guint i = 1; i < lane->keys->len; i++)
    if (memcmp ((const guint8 *) lane->keys->pdata[i] + VALUE_OFFSET, first + VALUE_OFFSET,
                PLACEMENT_BYTES)
        != 0)
      return TRUE;

  return FALSE;
}

static void
read_bones (LwAnimation *animation, GPtrArray *lanes, const char *head_name)
{
  LwInput *input = animation->input;
  g_autoptr (LwBoneKeys) head = take_turn (input, lanes, head_name);
  g_autoptr (LwBoneKeys) neck = take_turn (input, lanes, "首");
  g_autoptr (LwBoneKeys) eyes = take_turn (input, lanes, "両目");
  g_autoptr (LwBoneKeys) left = take_turn (input, lanes, "左目");
  g_autoptr (LwBoneKeys) right = take_turn (input, lanes, "右目");

  lw_animation_add_bone (animation, NULL, LW_BONE_HEAD, (LwBoneKeys *[]){ neck, head }, 2);
  lw_animation_add_bone (animation, NULL, LW_BONE_LEFT_EYE, (LwBoneKeys *[]){ eyes, left }, 2);
  lw_animation_add_bone (animation, NULL, LW_BONE_RIGHT_EYE, (LwBoneKeys *[]){ eyes, right }, 2);

  for (guint i = 0; i < lanes->len; i++)
    animation->moves_body |= bone_moves (lanes->pdata[i]);
}

/* The camera's keys, and then the light's, follow the morphs'. */
static const char *
explain_no_face (const LwInput *input, gsize offset, gboolean has_bones)
{
  const guint8 *counts = (const guint8 *) input->text.data + offset;

  if (has_bones)
    return _ ("this motion moves only a body; the lip-sync or face is often a .vmd of its own");
  if (offset + 8 <= input->text.length
      && (lw_binary_get_u32 (counts) > 0 || lw_binary_get_u32 (counts + 4) > 0))
    return _ ("this is the motion of a camera or a light, not of a face");

  return _ ("there are no keys");
}

gboolean
lw_vmd_read (LwReading *reading)
{
  LwInput *input = reading->input;
  gsize offset = SIGNATURE_BYTES
                 + (g_str_has_prefix (input->text.data, OLD_SIGNATURE) ? OLD_MODEL_NAME_BYTES
                                                                       : LW_VMD_MODEL_NAME_BYTES);
  g_autoptr (LwAnimation) animation = lw_animation_new (input);
  g_autoptr (GPtrArray) bones = NULL;
  g_autoptr (GPtrArray) morphs = NULL;

  if (lw_vmd_sniff (input) == LW_SNIFF_NO)
    return lw_input_fail (input, 0, _ ("this is not a MikuMikuDance motion"));

  bones = read_section (input, &offset, BONE_KEY_BYTES);
  morphs = read_section (input, &offset, MORPH_KEY_BYTES);
  if (!lw_input_ok (input))
    return FALSE;

  read_morphs (animation, morphs);
  read_bones (animation, bones, lw_settings_get (reading->settings, "head-bone"));
  if (!lw_animation_is_of_face (animation))
    return lw_reading_fail_no_face (reading, explain_no_face (input, offset, bones->len > 0));

  reading->document->rate = lw_reading_keep_rate (reading, lw_rate_get_fps (LW_VMD_RATE));
  return lw_input_ok (input) && lw_animation_finish (animation, reading);
}
