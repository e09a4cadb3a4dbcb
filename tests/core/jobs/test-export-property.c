/* Whatever the settings, what any writer exports at t is what the preview shows at t + origin. */

#include <math.h>

#include "bake/curves/lw-mix.h"
#include "bake/lw-bake.h"
#include "edit/lw-baked-curves.h"
#include "formats/drawn/lw-time-sheet.h"
#include "jobs/lw-export.h"
#include "lw-test.h"

#define N_TRIALS 60
#define SECONDS 4
#define CAPTURE_FPS 50

/* Thinning, and the decimals of a file. */
#define EPSILON 0.0152

typedef struct
{
  LwDocument *document;
  LwTrack *preview;
  double start; /* where the settings ask the export to begin */
} Trial;

static void
trial_clear (Trial *self)
{
  lw_document_unref (self->document);
  lw_track_unref (self->preview);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trial, trial_clear)

/* Making a trial */

static void
add_cues (LwDocument *document, GRand *random)
{
  LwVoice *voice = lw_voice_new ("Voice", "X");

  for (int hundredths = 0; hundredths < SECONDS * 100 - 10;
       hundredths += g_rand_int_range (random, 5, 30))
    lw_voice_add_event (voice, hundredths / 100.0,
                        (char[]){ "ABCDEFGX"[g_rand_int_range (random, 0, 8)], '\0' });
  lw_voice_finish (voice, LW_VOCABULARY_RHUBARB, SECONDS);
  lw_document_add_voice (document, voice);
}

static void
add_capture (LwDocument *document, GRand *random)
{
  static const char *const names[] = { "jawOpen", "mouthPucker", "eyeBlinkLeft", "HeadYaw" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      double speed = g_rand_double_range (random, 3, 15);
      g_auto (LwKeyBuffer) keys = { 0 };

      for (int frame = 0; frame <= SECONDS * CAPTURE_FPS; frame++)
        lw_key_buffer_add (&keys, (double) frame / CAPTURE_FPS,
                           0.35 + 0.35 * sin (speed * frame / CAPTURE_FPS));
      lw_document_add_channel (document, lw_key_buffer_finish (&keys, names[i],
                                                               lw_channel_kind_from_name (names[i]),
                                                               LW_KEYS_SAMPLED));
    }
}

static void
add_expression (LwDocument *document, GRand *random)
{
  LwUnitWeights units = { .of = { [LW_ARKIT_JAW_OPEN] = 0.2, [LW_ARKIT_MOUTH_SMILE_LEFT] = 0.7 } };
  LwExpressionLayer *clip = lw_expression_layer_new ("", "Grin", &units, 1);
  double start = g_rand_double_range (random, 0.2, 2);

  clip->span = (LwRange){ start, start + 1.5 };
  clip->fade_in = clip->fade_out = 0.4;
  g_ptr_array_add (document->expression_clips, clip);
}

/* Half of the time, sets @option to a number in @range. */
static void
maybe_set (LwDocument *document, GRand *random, const char *option, LwRange range)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (text, sizeof text, "%.3f", g_rand_double_range (random, range.start, range.end));
  if (g_rand_boolean (random))
    g_assert_true (lw_settings_set (document->recipe, option, text, NULL));
}

static void
choose_settings (LwDocument *document, GRand *random)
{
  static const char *const rates[] = { NULL, NULL, "24", "25", "30" };
  LwSettings *recipe = document->recipe;

  document->sound_offset =
    g_rand_boolean (random) ? g_rand_int_range (random, -900, 900) / 1000.0 : 0;
  maybe_set (document, random, "start", (LwRange){ 0.1, 1.5 });
  maybe_set (document, random, "end", (LwRange){ 2.5, 3.9 });
  maybe_set (document, random, "lag", (LwRange){ -0.3, 0.3 });
  maybe_set (document, random, "smooth", (LwRange){ 0.005, 0.05 });
  maybe_set (document, random, "min-hold", (LwRange){ 0.06, 0.2 });
  maybe_set (document, random, "cue-amount", (LwRange){ 0.3, 0.9 });
  lw_settings_set (recipe, "out-fps", rates[g_rand_int_range (random, 0, G_N_ELEMENTS (rates))],
                   NULL);
  lw_settings_set (recipe, "coarticulate", g_rand_boolean (random) ? NULL : "false", NULL);
  lw_settings_set (recipe, "gestures", g_rand_boolean (random) ? "true" : NULL, NULL);
  lw_settings_set (recipe, "retarget", "arkit", NULL);
}

static void
trial_init (Trial *self, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  LwDocument *document = self->document = lw_document_new ();
  g_autoptr (LwPlan) plan = NULL;
  int sources = g_rand_int_range (random, 1, 4);

  document->rate = LW_RATE (sources & 2 ? CAPTURE_FPS : 100);
  if (sources & 1)
    add_cues (document, random);
  if (sources & 2)
    add_capture (document, random);
  if (g_rand_boolean (random))
    add_expression (document, random);
  choose_settings (document, random);

  plan = lw_plan_new (document, &lw_lane_needs, NULL, NULL, NULL, NULL);
  self->preview = lw_bake (plan, NULL, NULL, NULL, NULL);
  self->start = lw_settings_is_set (document->recipe, "start")
                  ? MAX (lw_settings_get_number (document->recipe, "start"), document->sound_offset)
                  : document->sound_offset;
}

/* Comparing */

/* What a writer was given. Engines' own files have no reader, and tests/cli parses those. */
static struct
{
  LwTrack *track;
  LwVoice *drawn; /* the mouths of its time sheet, if it makes one */
  double origin;
} given;

static LwVoice *
read_time_sheet (const LwWriting *writing)
{
  g_auto (LwTimeSheet) sheet = { 0 };
  LwVoice *voice = lw_voice_new ("Voice", "X");
  const LwSheetColumn *column;
  double time = 0;

  g_assert_true (lw_time_sheet_init (&sheet, writing, NULL));
  column = sheet.columns->pdata[0];
  for (guint i = 0; i < column->exposures->len; i++)
    {
      const LwExposure *exposure = lw_sheet_column_get_exposure (column, i);

      time = lw_rate_get_time (sheet.rate, exposure->frame);
      lw_voice_add_event (voice, time, lw_sheet_column_get_cel (column, exposure->cel)->shape);
    }

  /* The last is the closing rest, which the preview need not have. */
  lw_voice_finish (voice, LW_VOCABULARY_RHUBARB, time);
  return voice;
}

static gboolean
spy (LwWriting *writing, GError **error)
{
  given.track = lw_track_ref (writing->track);
  given.drawn = writing->plan->needs.bakes_own_cues ? read_time_sheet (writing) : NULL;
  given.origin = writing->plan->map.source.start;
  return TRUE;
}

/* Whether the preview's curve comes to @value within @slack of @time. */
static gboolean
shows_value (const LwChannel *shown, double time, double slack, double value)
{
  LwKeySpan keys = lw_channel_find_keys (shown, (LwRange){ time - slack, time + slack });
  double low =
    fmin (lw_channel_sample (shown, time - slack), lw_channel_sample (shown, time + slack));
  double high =
    fmax (lw_channel_sample (shown, time - slack), lw_channel_sample (shown, time + slack));

  for (gsize key = keys.first; key < keys.end; key++)
    {
      low = fmin (low, shown->values[key]);
      high = fmax (high, shown->values[key]);
    }

  return value >= low - EPSILON && value <= high + EPSILON;
}

static void
compare_curves (const Trial *trial, const GPtrArray *channels, LwRate rate, double slack)
{
  const GPtrArray *preview = trial->preview->channels;

  for (guint i = 0; i < preview->len; i++)
    {
      const LwChannel *shown = preview->pdata[i];
      int index = lw_channel_array_find (channels, shown->name);

      /* Not every file has a place for angles. */
      if (index < 0 && shown->kind != LW_CHANNEL_WEIGHT)
        continue;

      g_assert_cmpint (index, >=, 0);
      for (int frame = 0; lw_rate_get_time (rate, frame) <= given.track->duration; frame++)
        {
          double time = lw_rate_get_time (rate, frame);
          double value = lw_channel_sample (channels->pdata[index], time);

          /* The preview has nothing outside the clip. */
          if (time + given.origin > slack && time + given.origin < SECONDS - slack
              && !shows_value (shown, time + given.origin, slack, value))
            g_error ("%s is %g at %g s, but the preview has %g at %g s", shown->name, value, time,
                     lw_channel_sample (shown, time + given.origin), time + given.origin);
        }
    }
}

static gboolean
shows_shape (const LwVoice *shown, double time, double slack, const char *shape)
{
  for (guint i = lw_voice_find_cue (shown, time - slack);
       i <= lw_voice_find_cue (shown, time + slack); i++)
    if (lw_voice_get_cue (shown, i)->shape == shape)
      return TRUE;

  return shape == shown->rest && (time < slack || time > lw_voice_get_duration (shown) - slack);
}

static void
compare_cues (const Trial *trial, const LwVoice *voice, double slack)
{
  g_auto (LwShapeMap) map = { LW_MODEL_NATURAL, g_hash_table_new (NULL, NULL) };
  g_autoptr (LwVoice) shown =
    lw_shape_map_translate (&map, lw_track_get_voice (trial->preview), voice->vocabulary, NULL);

  for (int step = 0; step < 200 * lw_voice_get_duration (voice); step++)
    {
      double time = step / 200.0;
      const char *shape = lw_voice_get_cue (voice, lw_voice_find_cue (voice, time))->shape;

      if (!shows_shape (shown, time + given.origin - trial->preview->voice_lag, slack, shape))
        g_error ("the mouth is %s at %g s, but not in the preview", shape, time);
    }
}

/* Frames of a file's own move a cue, a step or a lag by part of one. */
static void
check_writer (const Trial *trial, const LwFormat *format)
{
  LwFormat spied = *format;
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  g_autoptr (GError) error = NULL;
  g_autoptr (LwTrack) track = NULL;
  g_autoptr (LwVoice) drawn = NULL;
  g_autoptr (LwDocument) read = NULL;
  LwPayload payload = format->needs.payload;
  gboolean snaps = lw_settings_is_set (trial->document->recipe, "out-fps");
  gboolean rounds_lag =
    payload == LW_PAYLOAD_FRAMES && !snaps && lw_settings_is_set (trial->document->recipe, "lag");
  double frame;

  if (format->needs.bakes_own_cues)
    g_assert_true (lw_settings_set (settings, "vocabulary", "rhubarb", NULL));

  spied.write = spy;
  spied.derive_curves = NULL;
  lw_export (&(LwExport){ trial->document, &spied, settings }, NULL, NULL, NULL, &error);
  g_assert_no_error (error);
  track = given.track;
  drawn = given.drawn;
  frame = lw_rate_get_time (track->rate, 1);

  if (payload != LW_PAYLOAD_POSE)
    {
      g_assert_cmpfloat_with_epsilon (given.origin, trial->start,
                                      frame / 2 + 0.5 / CAPTURE_FPS + 1e-6);
      read = format->read != NULL ? lw_test_pass_through (trial->document, format->id, NULL) : NULL;
    }

  if (!lw_writer_needs_cues (&format->needs))
    {
      compare_curves (trial, track->channels, track->rate, rounds_lag ? frame / 2 + 2e-4 : 2e-4);

      /* A VMD has frames of its own. */
      if (read != NULL && g_str_equal (format->id, "vmd"))
        frame += lw_rate_get_time (read->rate, 1);
      if (read != NULL)
        compare_curves (trial, read->channels, track->rate, frame + 2e-4);
    }
  else if (trial->document->voices->len > 0)
    {
      /* xLights has frames of its own. */
      double precision = g_str_equal (format->id, "xlights") ? 0.0501 : 0.0051;

      compare_cues (trial, drawn != NULL ? drawn : lw_track_get_voice (track),
                    format->needs.counts_frames && !snaps ? frame : 2e-4);

      /* Switch data does not say its rate. */
      if (read != NULL
          && (!format->needs.counts_frames || lw_rate_get_time (read->rate, 1) == frame))
        compare_cues (trial, read->voices->pdata[0],
                      format->needs.counts_frames ? frame : precision);
    }
}

static void
test_writer (gconstpointer format)
{
  for (guint seed = 1; seed <= N_TRIALS; seed++)
    {
      g_auto (Trial) trial = { 0 };

      g_test_message ("seed %u", seed);
      trial_init (&trial, seed);
      check_writer (&trial, format);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    if (lw_format_exports (*format) && (*format)->group != LW_FORMAT_PICTURES)
      {
        g_autofree char *path = g_strconcat ("/export-is-preview/", (*format)->id, NULL);

        g_test_add_data_func (path, *format, test_writer);
      }

  return g_test_run ();
}
