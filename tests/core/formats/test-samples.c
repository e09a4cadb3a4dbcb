/* What must hold for each of our own small files, one of every kind that is read. */

#include "jobs/lw-export.h"
#include "lw-test.h"

#define LETTERS "0:X 0.1:D 0.25:A 0.37:F 0.5:X 0.8:G 0.92:B /1.1"

typedef struct
{
  const char *file;
  const char *format;
  gboolean shows_any_cut; /* it has counts or brackets, so no beginning of it is a whole file */
  const char *content;
} Sample;

static const Sample samples[] = {
  { "cues/rhubarb.tsv", "rhubarb-tsv", FALSE, LETTERS },
  { "cues/rhubarb.xml", "rhubarb-xml", TRUE, LETTERS },
  { "cues/rhubarb.cues.json", "rhubarb-json", TRUE, LETTERS },
  { "cues/moho.dat", "moho", FALSE,
    "0:rest 0.125:AI 0.25:MBP 0.375:U 0.5:rest 0.75:FV 0.875:etc /1" },
  { "cues/papagayo.pgo", "papagayo", TRUE,
    "0:rest 0.125:MBP 0.25:AI 0.5:FV 0.625:E 0.75:rest 0.875:O 1:rest /1.25; 0:rest /1.25" },
  { "cues/papagayo-ng.pg2", "papagayo-ng", TRUE,
    "0:rest 0.125:M 0.25:AY 0.375:T 0.5:IY 0.625:rest /0.75" },
  { "cues/papagayo-ng-export.json", "papagayo-ng", TRUE,
    "0:rest 0.125:M 0.25:AY 0.375:T 0.5:IY /0.625" },
  { "cues/azure.json", "azure", TRUE, "0:0 0.05:21 0.1625:2 0.3:18 /0.425" },
  { "cues/whisper.json", "whisper", TRUE, "0:sil 0.2:M *:UW *:V 0.6:OW *:V *:ER /1.1" },
  { "cues/elevenlabs.json", "elevenlabs", TRUE, "0:M *:AE *:P 0.3:sil 0.4:AW *:T /0.7" },
  { "cues/subtitles.srt", "srt", FALSE, "0:sil 0.5:M * 1.4:sil 2:F *:IY /2.8" },
  { "cues/speakers.vtt", "webvtt", FALSE, "0:sil 0.5:M * 1.5:sil 3:G *; 0:sil 1.2:F * 2:sil /3.5" },
  { "cues/polly.marks", "polly", FALSE, "0:sil 0.006:f 0.09:r 0.16:e 0.3:s /0.42" },
  { "cues/praat.TextGrid", "textgrid", TRUE, "0:sil 0.1:M 0.25:AY1 0.6:sil /0.8" },
  { "cues/htk-a.lab", "labels", FALSE, "0:sil 0.1:m 0.17:a 0.3:N 0.38:b 0.44:o 0.6:sil /0.7" },
  { "cues/gentle-a.json", "gentle", TRUE, "0:sil 0.3:M 0.38:AE 0.53:P /0.6" },
  { "cues/xlights-a.xtiming", "xlights", TRUE, "0:rest 0.2:MBP 0.3:AI 0.55:MBP /0.65" },
  { "capture/face.livelink.csv", "livelink", FALSE,
    "*; JawOpen 0:0.1 0.0333:0.45 0.1:0.8 0.1333:0.2; *; HeadYaw 0:-0.1 *" },
  { "capture/face.wide.csv", "wide-csv", FALSE,
    "jawOpen 0:0 0.04:0.25 0.08:0.75 0.12:0.5; mouthSmile_L *; earWiggle *" },
  { "capture/long.csv", "long-csv", FALSE,
    "sil 0:1 0.1:0 0.5:0; aa 0:0 0.1:1 0.3:0.25 0.5:0; PP 0.3:0 0.5:1" },
  { "capture/track.json", "track-json", TRUE,
    "aa 0:0 0.1:1 0.5:0; PP 0.3:0 0.5:1; headYaw 0:-4.5 0.5:12" },
  { "capture/face.a2f.json", "audio2face", TRUE,
    "jawOpen 0:0 0.04:0.75 0.08:0.25; mouthPucker 0:0.5 0.04:0.25 0.08:0" },
  { "capture/azure-batches.json", "azure-frames", TRUE,
    "*; jawLeft 0:0.5 *; jawRight 0:0 *; jawOpen 0:0 0.0167:0.5 0.0333:0.25; *; headRoll 0:-0.01 *" },
  { "capture/azure-named.json", "azure-frames", TRUE,
    "jawOpen 0:0 0.02:0.5 0.04:0.25; headRoll *" },
  { "capture/beat.json", "json-frames", TRUE, "browInnerUp *; jawOpen 0:0 0.0333:0.2 *" },
  { "capture/mediapipe.json", "json-frames", TRUE, "_neutral *; jawOpen 0:0 0.04:0.5 0.12:0.25" },
  { "capture/facecap.txt", "facecap", FALSE, "*; jawOpen 0:0 0.017:0.2 *; HeadYaw 0:0 *" },
  { "capture/row-per-shape.csv", "long-csv", FALSE, "jawOpen 0:0 0.04:0.2 *; eyeBlinkLeft *" },
  { "capture/face.bsf", "bsf", FALSE,
    "MouthPucker 0.0932:0 0.1932:-0.015 0.301:0.9; JawOpen *; camera.rotation.w *" },
  { "animation/animated-model-a.glb", "gltf", TRUE,
    "jawOpen 0:0 0.25:0.75 0.5:0; eyeBlink_L 0:0 0.25:0 0.5:1" },
  { "animation/animated-model-b.fbx", "fbx", TRUE,
    "jawOpen 0:0 0.25:0.75 0.5:0; HeadYaw 0:0 0.5:0.0698" },
  { "animation/vrm-animation-a.vrma", "vrma", TRUE, "aa 0:0 0.25:0.75 0.5:0" },
  { "animation/mmd-a.vmd", "vmd", FALSE, "aa 0:0 0.2:0.75 0.5:0" },
};

static LwDocument *
read_sample (const Sample *sample, const char *name)
{
  g_autoptr (GBytes) bytes = lw_test_load_bytes (sample->file);
  g_autoptr (GError) error = NULL;
  LwDocument *document = lw_test_try_read (
    name, (LwSpan){ g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) }, NULL, NULL, &error);

  g_assert_no_error (error);
  return document;
}

static void
test_content (gconstpointer data)
{
  const Sample *sample = data;
  g_autoptr (LwDocument) document = read_sample (sample, "no-suffix");
  g_autofree char *content = lw_test_describe (document);

  g_assert_cmpstr (document->format, ==, sample->format);
  lw_test_assert_matches (content, sample->content);
}

static void
test_every_truncation (gconstpointer data)
{
  const Sample *sample = data;
  g_autoptr (GBytes) bytes = lw_test_load_bytes (sample->file);
  const char *text = g_bytes_get_data (bytes, NULL);
  g_autoptr (LwDocument) whole = read_sample (sample, sample->file);
  gsize whole_length = lw_span_trim ((LwSpan){ text, g_bytes_get_size (bytes) }).length;

  for (gsize length = 0; length < whole_length; length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (LwDocument) document =
        lw_test_try_read (sample->file, (LwSpan){ text, length }, NULL, NULL, &error);

      if (document == NULL)
        {
          g_assert_error (error, LW_ERROR, LW_ERROR_SYNTAX);
          g_assert_true (g_str_has_prefix (error->message, sample->file));
          g_assert_true (g_utf8_validate (error->message, -1, NULL));
        }
      else
        {
          g_assert_false (sample->shows_any_cut);
          g_assert_cmpfloat (document->duration, <=, whole->duration + 0.0801);
        }
    }
}

static gboolean
moves (const LwDocument *document)
{
  for (guint i = 0; i < document->channels->len; i++)
    if (lw_channel_moves (document->channels->pdata[i]))
      return TRUE;

  return document->voices->len > 0 && lw_voice_speaks (document->voices->pdata[0]);
}

/* A trial finds the frames, and paints none. It is the same for a video, which would run ffmpeg. */
static void
try_render (const LwDocument *document, const LwFormat *format)
{
  g_autoptr (LwSettings) settings = lw_settings_new (format->write_options);
  g_autoptr (GError) error = NULL;
  LwExportSummary summary;

  if (!format->writes_folder)
    return;

  lw_export (&(LwExport){ document, format, settings }, &summary, NULL, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpfloat_with_epsilon (summary.duration, document->duration, 0.1);
}

/* A writer for an engine fails by itself if nothing would move. */
static void
test_every_writer (gconstpointer data)
{
  const Sample *sample = data;
  g_autoptr (LwDocument) source = read_sample (sample, sample->file);

  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      g_autoptr (LwDocument) copy = NULL;

      if (!lw_format_exports (*format))
        continue;

      if ((*format)->group == LW_FORMAT_PICTURES)
        try_render (source, *format);
      else if ((*format)->read == NULL)
        g_free (lw_test_write (source, (*format)->id, NULL, NULL));
      else
        copy = lw_test_pass_through (source, (*format)->id, NULL);

      if (copy != NULL)
        g_assert_true (*format == &lw_format_expression ? copy->expression_stack->len == 1
                                                        : moves (copy));
    }
}

static void
test_every_reader_has_one (void)
{
  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    {
      guint count = 0;

      for (gsize i = 0; i < G_N_ELEMENTS (samples); i++)
        count += g_str_equal (samples[i].format, (*format)->id);
      g_assert_cmpint (count > 0, ==,
                       (*format)->read != NULL && *format != &lw_format_project
                         && *format != &lw_format_expression);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/samples/content", samples, test_content);
  lw_test_add_table ("/samples/every-truncation", samples, test_every_truncation);
  lw_test_add_table ("/samples/every-writer", samples, test_every_writer);
  g_test_add_func ("/samples/every-reader-has-one", test_every_reader_has_one);

  return g_test_run ();
}
