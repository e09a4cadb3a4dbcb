/* Splices of one take into another. */

#include <math.h>

#include "bake/curves/lw-head.h"
#include "bake/curves/lw-mix.h"
#include "edit/lw-curve-edit.h"
#include "edit/lw-splice.h"
#include "jobs/lw-revise.h"
#include "lw-test.h"

/* Three seconds of one curve that holds its value. */
typedef struct
{
  const char *name;
  float value;
  int fps; /* 60 if left out */
  LwKeying keying;
  gboolean is_reversed;
  float rest;   /* 0 for no neutral pose */
  LwRange lost; /* frames within it are missing */
} Take;

/* The other take's second second lands at this one's. */
typedef struct
{
  const char *path;
  Take own;
  Take other;
  const char *curve;
  double outside;
  double inside;
  double greatest_step;
  const char *note;
} Case;

static const Case cases[] = {
  { "same", { "jawOpen", 0.1f }, { "jawOpen", 0.69f }, "jawOpen", 0.1, 0.69, 0.07 },
  { "slower", { "jawOpen", 0.1f }, { "jaw_open", 0.69f, 24 }, "jawOpen", 0.1, 0.69, 0.07 },
  { "faster", { "jawOpen", 0.1f, 30 }, { "JawOpen", 0.69f }, "jawOpen", 0.1, 0.69, 0.13 },
  { "keyed",
    { "jawOpen", 0.1f, 60, LW_KEYS_LINEAR },
    { "jawOpen", 0.69f },
    "jawOpen",
    0.1,
    0.69,
    0.07 },
  { "stepped",
    { "jawOpen", 0.1f, 60, LW_KEYS_STEPPED },
    { "jawOpen", 0.69f },
    "jawOpen",
    0.1,
    0.69,
    0.6 },
  { "new-curve", { "jawOpen", 0.1f }, { "cheekPuff", 0.5f }, "cheekPuff", 0, 0.5, 0.06 },
  { "reversed",
    { "jawLeft", 0.1f },
    { "jawRight", 0.6f, .is_reversed = TRUE },
    "jawLeft",
    0.1,
    0.6,
    0.06 },
  { "both-reversed",
    { "jawLeft", 0.1f, .is_reversed = TRUE },
    { "jawLeft", 0.6f, .is_reversed = TRUE },
    "jawLeft",
    0.1,
    0.6,
    0.06 },
  { "two-neutrals",
    { "jawOpen", 0.2f, .rest = 0.2f },
    { "jawOpen", 0.75f, .rest = 0.5f },
    "jawOpen",
    0.2,
    0.6,
    0.05 },
  { "one-neutral",
    { "jawOpen", 0.2f, .rest = 0.2f },
    { "jawOpen", 0.6f },
    "jawOpen",
    0.2,
    0.6,
    0.05,
    "*shares this one’s" },
  { "radians-into-degrees",
    { "headPitch", 5 },
    { "HeadPitch", G_PI / 18 },
    "headPitch",
    5,
    -10,
    1.8 },
  { "degrees-into-radians",
    { "HeadPitch", 0.1f },
    { "headPitch", 18 },
    "HeadPitch",
    0.1,
    -G_PI / 10,
    0.05 },
  { "own-lost",
    { "jawOpen", 0.1f, .lost = { 1.05, 1.9 } },
    { "jawOpen", 0.69f },
    "jawOpen",
    0.1,
    0.69,
    0.07 },
  { "own-begins-late",
    { "jawOpen", 0.1f, .lost = { -1, 1.7 } },
    { "jawOpen", 0.69f },
    "jawOpen",
    NAN,
    0.69,
    0.07 },
  { "other-lost",
    { "jawOpen", 0.1f },
    { "jawOpen", 0.69f, .lost = { 1.2, 1.8 } },
    "jawOpen",
    0.1,
    0.69,
    0.07,
    "*lost the face*" },
};

static LwChannel *
make_curve (const Take *take, const char *name, float value)
{
  int fps = take->fps > 0 ? take->fps : 60;
  g_auto (LwKeyBuffer) keys = { 0 };

  for (int frame = 0; frame <= 3 * fps; frame += take->keying == LW_KEYS_SAMPLED ? 1 : 3 * fps)
    if (frame <= take->lost.start * fps || frame >= take->lost.end * fps)
      lw_key_buffer_add (&keys, (double) frame / fps, value);

  return lw_key_buffer_finish (&keys, name, lw_channel_kind_from_name (name), take->keying);
}

static LwDocument *
make_take (const Take *take)
{
  LwDocument *document = lw_document_new ();

  document->rate = LW_RATE (take->fps > 0 ? take->fps : 60);
  document->has_reversed_shifts = take->is_reversed;
  lw_document_add_channel (document, make_curve (take, take->name, take->value));
  if (take->rest > 0)
    {
      document->neutral = lw_channel_array_new ();
      g_ptr_array_add (document->neutral, make_curve (take, take->name, take->rest));
    }

  return document;
}

static LwDocument *
splice (const LwDocument *document, const LwDocument *take, LwNotes *notes)
{
  g_autoptr (GError) error = NULL;
  LwDocument *result =
    lw_document_splice (document, &(LwSplice){ take, { 1, 2 }, 0, 0.2 }, notes, &error);

  g_assert_no_error (error);
  return result;
}

static void
assert_spliced (const LwChannel *curve, double outside, double inside, double greatest_step)
{
  g_assert_cmpfloat_with_epsilon (lw_channel_sample (curve, 1.5), inside, 1e-5);

  for (gsize i = 1; i < curve->n_keys; i++)
    {
      g_assert_cmpfloat (fabsf (curve->values[i] - curve->values[i - 1]), <, greatest_step);
      if (!isnan (outside) && fabs (curve->times[i] - 1.5) > 0.5 + LW_SAME_TIME)
        g_assert_cmpfloat_with_epsilon (curve->values[i], outside, 1e-7);
    }
}

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) own = make_take (&row->own);
  g_autoptr (LwDocument) other = make_take (&row->other);
  g_autoptr (LwDocument) result = splice (own, other, notes);

  assert_spliced (lw_document_find_curve (result, row->curve), row->outside, row->inside,
                  row->greatest_step);
  g_assert_cmpfloat (result->duration, ==, 3);
  g_assert_cmpuint (notes->len, ==, row->note != NULL);
  if (row->note != NULL)
    lw_test_assert_matches (lw_notes_get (notes, 0)->text, row->note);
}

static void
test_pose (void)
{
  g_autoptr (LwDocument) pose = make_take (&(Take){ "jawOpen" });
  g_autoptr (LwDocument) angles = make_take (&(Take){ "HeadYaw", 0.4f });
  g_autoptr (LwDocument) turned = NULL;
  g_autoptr (LwDocument) back = NULL;
  g_autoptr (LwChannel) yaw = NULL;

  for (int part = 0; part < LW_POSE_N_PARTS; part++)
    lw_document_add_channel (pose, make_curve (&(Take){ 0 }, lw_pose_part_names[part],
                                               g_str_has_suffix (lw_pose_part_names[part], ".w")));

  turned = splice (pose, angles, NULL);
  yaw = lw_document_dup_curve (turned, "HeadYaw");
  g_assert_cmpuint (turned->channels->len, ==, pose->channels->len);
  assert_spliced (yaw, 0, 0.4, 0.05);

  back = splice (angles, pose, NULL);
  assert_spliced (back->channels->pdata[0], 0.4, 0, 0.05);
}

static void
test_paste (void)
{
  g_autoptr (LwDocument) own = make_take (&cases[0].own);
  g_autoptr (LwDocument) other = make_take (&cases[0].other);
  LwCurveEdit paste = { LW_CURVE_PASTE, { 0, 1 }, .shift = 1, .clip = other->channels };
  g_autoptr (LwChannel) pasted = lw_channel_edit (own->channels->pdata[0], &paste, own->rate, 3);

  assert_spliced (pasted, 0.1, 0.69, 0.07);
}

static void
test_reload_tells (void)
{
  g_autoptr (LwDocument) own = make_take (&cases[0].own);
  g_autoptr (LwDocument) again = make_take (&cases[0].own);
  g_autoptr (LwDocument) other = make_take (&cases[0].other);
  g_autoptr (LwDocument) spliced = splice (own, other, NULL);
  gboolean replaces_edits = FALSE;

  lw_document_unref (lw_document_revise (spliced, own, again, &replaces_edits));
  g_assert_true (replaces_edits);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/splice/", cases[i].path, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/splice/pose", test_pose);
  g_test_add_func ("/splice/paste", test_paste);
  g_test_add_func ("/splice/reload-tells", test_reload_tells);

  return g_test_run ();
}
