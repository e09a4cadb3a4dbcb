#include "lw-test.h"

typedef struct
{
  const char *name;
  LwKeying keying;
  float values[5]; /* at the times below */
} Sampling;

static const double times[] = { 0, 1.5, 2 - 1e-12, 2.5, 9 };

static const Sampling samplings[] = {
  { "linear", LW_KEYS_LINEAR, { 0, 0.5, 1, 0.75, 0.5 } },
  { "stepped", LW_KEYS_STEPPED, { 0, 0, 1, 1, 0.5 } },
};

static void
test_sampling (gconstpointer data)
{
  const Sampling *row = data;
  g_auto (LwKeyBuffer) keys = { 0 };
  g_autoptr (LwChannel) channel = NULL;
  g_autoptr (LwChannel) slice = NULL;
  float values[G_N_ELEMENTS (times)];

  lw_key_buffer_add (&keys, 1, 0);
  lw_key_buffer_add (&keys, 2, 1);
  lw_key_buffer_add (&keys, 3, 0.5);
  channel = lw_key_buffer_finish (&keys, "jawOpen", LW_CHANNEL_WEIGHT, row->keying);
  slice = lw_channel_new_slice (channel, (LwRange){ 2.25, 2.75 });

  lw_channel_sample_many (channel, times, G_N_ELEMENTS (times), values);
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    {
      g_assert_cmpfloat (lw_channel_sample (channel, times[i]), ==, row->values[i]);
      g_assert_cmpfloat (values[i], ==, row->values[i]);
    }

  g_assert_cmpuint (slice->n_keys, ==, 2);
  g_assert_cmpfloat (lw_channel_sample (slice, 2.5), ==, lw_channel_sample (channel, 2.5));
}

typedef struct
{
  const char *name;
  LwChannelKind kind;
  const char *meaning;
} Naming;

static const Naming namings[] = {
  { "JawOpen", LW_CHANNEL_WEIGHT, "jawOpen" },
  { "blendShapes.JawOpen", LW_CHANNEL_WEIGHT, "blendShapes.JawOpen" },
  { "mouthSmile_L", LW_CHANNEL_WEIGHT, "mouthSmileLeft" },
  { "HEADYAW", LW_CHANNEL_RADIANS, "HeadYaw" },
  { "headYaw", LW_CHANNEL_DEGREES, "headYaw" },
  { "head.rotation.w", LW_CHANNEL_POSE, "head.rotation.w" },
  { "head.smile", LW_CHANNEL_WEIGHT, "head.smile" },
};

static void
test_naming (gconstpointer data)
{
  const Naming *row = data;

  g_assert_cmpint (lw_channel_kind_from_name (row->name), ==, row->kind);
  g_assert_cmpstr (lw_channel_get_meaning (row->name), ==, row->meaning);
}

static void
test_sample_near (void)
{
  g_auto (LwKeyBuffer) keys = { 0 };
  g_autoptr (LwChannel) channel = NULL;

  for (int i = 0; i < 20; i++)
    lw_key_buffer_add (&keys, i + 1, i * i);
  channel = lw_key_buffer_finish (&keys, "jawOpen", LW_CHANNEL_WEIGHT, LW_KEYS_LINEAR);

  for (gsize start = 0; start < 23; start++)
    for (int half = 0; half < 45; half++)
      {
        gsize key = start;

        g_assert_cmpfloat (lw_channel_sample_near (channel, half / 2.0, &key), ==,
                           lw_channel_sample (channel, half / 2.0));
        g_assert_cmpuint (key, ==, CLAMP (half / 2 - 1, 0, 19));
      }
}

static void
test_extent (void)
{
  for (int n_keys = 2; n_keys < 14; n_keys++)
    for (int peak = 0; peak < n_keys; peak++)
      {
        g_auto (LwKeyBuffer) keys = { 0 };
        g_autoptr (LwChannel) channel = NULL;

        for (int i = 0; i < n_keys; i++)
          lw_key_buffer_add (&keys, i, i == peak ? 3 : i == (peak + 1) % n_keys ? 1 : 2);
        channel = lw_key_buffer_finish (&keys, "jawOpen", LW_CHANNEL_WEIGHT, LW_KEYS_LINEAR);

        g_assert_cmpfloat (lw_channel_get_extent (channel).min, ==, 1);
        g_assert_cmpfloat (lw_channel_get_extent (channel).max, ==, 3);
        g_assert_cmpfloat (lw_channel_get_peak_time (channel), ==, peak);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/channel/sample", samplings, test_sampling);
  lw_test_add_table ("/channel/name", namings, test_naming);
  g_test_add_func ("/channel/extent", test_extent);
  g_test_add_func ("/channel/sample-near", test_sample_near);

  return g_test_run ();
}
