#include "lw-sink.h"

#include <gio/gio.h>

#include "lw-ramp.h"
#include "lw-wait.h"

/* A fade can pass for the ramp over a few samples, but not over this many. */
#define MIN_PASSAGE 100

#define PACTL(...) LW_READ_FROM ("pactl", "--server", get_control (), __VA_ARGS__)

typedef struct
{
  gint16 left;
  gint16 right;
} Frame;

struct _LwSink
{
  GSubprocess *recorder;
  GByteArray *recording;
};

static const char *
get_control (void)
{
  return g_getenv ("LW_SINK_CONTROL");
}

/* The socket through which the player reaches the sink. */
static const char *
get_socket (void)
{
  return g_getenv ("PULSE_SERVER") + strlen ("unix:");
}

gboolean
lw_sink_skip_if_absent (void)
{
  if (get_control () == NULL)
    g_test_skip ("PulseAudio is not installed");

  return get_control () == NULL;
}

/* Takes in what has been recorded since the last call, and returns the frames so far. */
static gsize
catch_up (LwSink *self)
{
  GInputStream *pipe = g_subprocess_get_stdout_pipe (self->recorder);
  guint8 bytes[16384];
  gssize n_bytes;

  while ((n_bytes = g_pollable_stream_read (pipe, bytes, sizeof bytes, FALSE, NULL, NULL)) > 0)
    g_byte_array_append (self->recording, bytes, n_bytes);

  return self->recording->len / sizeof (Frame);
}

static Frame
get_frame (const LwSink *self, gsize index)
{
  Frame frame;

  memcpy (&frame, self->recording->data + index * sizeof frame, sizeof frame);

  return frame;
}

LwSink *
lw_sink_listen (void)
{
  LwSink *self = g_new0 (LwSink, 1);
  g_autoptr (GError) error = NULL;

  self->recording = g_byte_array_new ();
  self->recorder =
    g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, &error, "parec", "--server", get_control (),
                      "--device=null.monitor", "--format=s16ne", "--rate=48000", "--channels=2",
                      "--latency-msec=10", "--raw", NULL);
  g_assert_no_error (error);
  LW_WAIT_UNTIL (catch_up (self) > 0);

  return self;
}

void
lw_sink_free (LwSink *self)
{
  g_subprocess_force_exit (self->recorder);
  g_subprocess_wait (self->recorder, NULL, NULL);
  g_object_unref (self->recorder);
  g_byte_array_unref (self->recording);
  g_free (self);
}

static void
keep_if_long (GArray *passages, LwPassage passage)
{
  if (passage.end - passage.start >= MIN_PASSAGE)
    g_array_append_val (passages, passage);
}

GArray *
lw_sink_get_passages (LwSink *self)
{
  GArray *passages = g_array_new (FALSE, FALSE, sizeof (LwPassage));
  gsize n_frames = catch_up (self);
  LwPassage passage = { 0, 0 };

  for (gsize i = 0; i < n_frames; i++)
    {
      Frame frame = get_frame (self, i);
      int index = lw_ramp_get_index (frame.left);

      if (frame.left == 0 || frame.right != frame.left)
        continue;

      if (index != passage.end)
        {
          keep_if_long (passages, passage);
          passage.start = index;
        }
      passage.end = index + 1;
    }
  keep_if_long (passages, passage);

  return passages;
}

guint
lw_sink_count (LwSink *self, int index)
{
  g_autoptr (GArray) passages = lw_sink_get_passages (self);
  guint count = 0;

  for (guint i = 0; i < passages->len; i++)
    {
      LwPassage passage = g_array_index (passages, LwPassage, i);

      count += passage.start <= index && index < passage.end;
    }

  return count;
}

int
lw_sink_get_loudest (LwSink *self)
{
  gsize n_frames = catch_up (self);
  int loudest = 0;

  for (gsize i = 0; i < n_frames; i++)
    loudest = MAX (loudest, ABS (get_frame (self, i).left));

  return loudest;
}

void
lw_sink_unplug (void)
{
  g_autofree char *list = PACTL ("list", "short", "modules");
  g_auto (GStrv) modules = g_strsplit (list, "\n", -1);
  g_autofree char *argument = g_strdup_printf ("socket=%s ", get_socket ());

  for (char **module = modules; *module != NULL; module++)
    if (strstr (*module, argument) != NULL)
      {
        g_autofree char *number = g_strndup (*module, strcspn (*module, "\t"));

        g_free (PACTL ("unload-module", number));
      }

  LW_WAIT_UNTIL (!g_file_test (get_socket (), G_FILE_TEST_EXISTS));
}

void
lw_sink_plug_in (void)
{
  g_autofree char *argument = g_strdup_printf ("socket=%s", get_socket ());

  g_free (PACTL ("load-module", "module-native-protocol-unix", argument, "auth-anonymous=1"));
}

gboolean
lw_sink_is_fed (void)
{
  g_autofree char *inputs = PACTL ("list", "sink-inputs");

  return strstr (inputs, "Corked: no") != NULL;
}
