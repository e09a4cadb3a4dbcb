#include "playback/lw-stream.h"

#include <gmodule.h>
#include <math.h>
#include <portaudio.h>

#include "playback/lw-triple-buffer.h"

/* Short enough for scrubbing to feel immediate, and long enough for a busy machine. */
#define LATENCY_SECONDS 0.025
#define BUFFER_SECONDS 0.005

/* The latency that a device reports jitters by a few milliseconds, so each report counts only for
 * a share. A larger jump is a real gap in the sound, and counts in full. */
#define REPORT_SHARE 0.1
#define GAP_SECONDS 0.015

struct _LwStream
{
  int rate;     /* the sound's */
  char *device; /* nullable */

  /* Under the lock, since listing the devices reopens the output. */
  gboolean has_fallen_back;
  PaStream *output; /* %NULL also if that failed */
  gboolean is_running;
  double nominal_latency;

  /* The callback's own, while the stream runs. */
  LwMixer mixer;
  double next_heard; /* when the next frame to be rendered should be heard */

  /* Shared with the callback. */
  LwTripleBuffer sound_buffer;
  LwSound
    *sounds[LW_TRIPLE_BUFFER_SLOTS]; /* each is let go by the writer, when its slot comes back */
  LwTripleBuffer command_buffer;
  LwMixerCommand commands[LW_TRIPLE_BUFFER_SLOTS];
  LwTripleBuffer progress_buffer;
  LwProgress progress[LW_TRIPLE_BUFFER_SLOTS];
  atomic_bool was_called;
  atomic_bool was_busy;
};

/* PortAudio is not thread-safe, and each player has a thread. The callback never takes this. */
G_LOCK_DEFINE_STATIC (portaudio);
static GSList *open_streams;

LwStream *
lw_stream_new (const LwSound *sound, const char *device)
{
  LwStream *self = g_new0 (LwStream, 1);

  self->rate = sound->rate;
  self->device = g_strdup (device);
  lw_mixer_init (&self->mixer, sound, sound->rate);
  lw_triple_buffer_init (&self->sound_buffer);
  lw_triple_buffer_init (&self->command_buffer);
  lw_triple_buffer_init (&self->progress_buffer);
  lw_stream_set_sound (self, sound);

  return self;
}

void
lw_stream_free (LwStream *self)
{
  g_return_if_fail (self->output == NULL);

  for (int i = 0; i < LW_TRIPLE_BUFFER_SLOTS; i++)
    g_clear_pointer (&self->sounds[i], lw_sound_unref);
  g_free (self->device);
  g_free (self);
}

void
lw_stream_set_sound (LwStream *self, const LwSound *sound)
{
  LwSound **slot = &self->sounds[self->sound_buffer.writing];

  g_return_if_fail (sound->rate == self->rate);

  g_clear_pointer (slot, lw_sound_unref);
  *slot = lw_sound_ref (sound);
  lw_triple_buffer_publish (&self->sound_buffer);
}

void
lw_stream_send_command (LwStream *self, const LwMixerCommand *command)
{
  self->commands[self->command_buffer.writing] = *command;
  lw_triple_buffer_publish (&self->command_buffer);
}

LwProgress
lw_stream_get_progress (LwStream *self)
{
  lw_triple_buffer_fetch (&self->progress_buffer);

  return self->progress[self->progress_buffer.reading];
}

/* When the buffer that is being asked for will be heard. PortAudio's times have no fixed origin,
 * so only their difference is of use, and that is 0 until the device is under way. */
static double
estimate_heard (const LwStream *self, const PaStreamCallbackTimeInfo *time)
{
  double latency = time->outputBufferDacTime - time->currentTime;
  double now = (double) g_get_monotonic_time () / G_USEC_PER_SEC;
  double reported = now + (latency > 0 ? latency : self->nominal_latency);
  double error = reported - self->next_heard;

  return fabs (error) > GAP_SECONDS ? reported : self->next_heard + REPORT_SHARE * error;
}

/* Runs on the audio thread: it must not lock, allocate, log or touch a GObject. */
static int
render_cb (const void *input,
           void *output,
           unsigned long n_frames,
           const PaStreamCallbackTimeInfo *time,
           PaStreamCallbackFlags flags,
           void *data)
{
  LwStream *self = data;
  LwMixer *mixer = &self->mixer;
  LwProgress *progress = &self->progress[self->progress_buffer.writing];

  self->next_heard = estimate_heard (self, time) + (double) n_frames / mixer->rate;

  if (lw_triple_buffer_fetch (&self->command_buffer))
    lw_mixer_send_command (mixer, &self->commands[self->command_buffer.reading]);

  /* After the command, which must not be carried out on an older sound than it was given for. */
  if (lw_triple_buffer_fetch (&self->sound_buffer))
    mixer->sound = self->sounds[self->sound_buffer.reading];

  if (!lw_mixer_is_idle (mixer))
    atomic_store (&self->was_busy, TRUE);
  atomic_store (&self->was_called, TRUE);

  lw_mixer_render (mixer, output, n_frames);

  progress->run = mixer->state.command.run;
  progress->rendered = (double) mixer->state.n_frames / mixer->rate;
  progress->origin = self->next_heard - progress->rendered;
  lw_triple_buffer_publish (&self->progress_buffer);

  return paContinue;
}

static void
ignore_alsa (const char *file, int line, const char *function, int code, const char *format, ...)
{
}

static void
ignore_jack (const char *message)
{
}

/* ALSA and JACK print a line for each device that PortAudio tries in vain. Their setters are
 * looked up, not linked, since PortAudio may have been built without either. */
static void
silence_back_ends (void)
{
  GModule *program = g_module_open (NULL, G_MODULE_BIND_LAZY);
  int (*set_alsa) (void (*) (const char *, int, const char *, int, const char *, ...));
  void (*set_jack) (void (*) (const char *));

  if (program == NULL)
    return;

  if (g_module_symbol (program, "snd_lib_error_set_handler", (gpointer *) &set_alsa))
    set_alsa (ignore_alsa);
  if (g_module_symbol (program, "jack_set_error_function", (gpointer *) &set_jack))
    set_jack (ignore_jack);
  if (g_module_symbol (program, "jack_set_info_function", (gpointer *) &set_jack))
    set_jack (ignore_jack);

  g_module_close (program);
}

static gboolean
open_at_rate (LwStream *self, PaDeviceIndex device, int rate)
{
  PaStreamParameters parameters = {
    .device = device,
    .channelCount = 1,
    .sampleFormat = paInt16,
    .suggestedLatency = LATENCY_SECONDS,
  };
  unsigned long n_frames = (unsigned long) ceil (BUFFER_SECONDS * rate);
  PaStream *output;

  if (Pa_OpenStream (&output, NULL, &parameters, rate, n_frames, paDitherOff, render_cb, self)
      != paNoError)
    return FALSE;

  self->output = output;
  self->nominal_latency = Pa_GetStreamInfo (output)->outputLatency;
  self->mixer.rate = rate;

  return TRUE;
}

static gboolean
open_device (LwStream *self, PaDeviceIndex device)
{
  return device != paNoDevice
         && (open_at_rate (self, device, self->rate)
             || open_at_rate (self, device, (int) Pa_GetDeviceInfo (device)->defaultSampleRate));
}

/* %NULL for a device that only records. */
static char *
dup_output_name (PaDeviceIndex device)
{
  const PaDeviceInfo *info = Pa_GetDeviceInfo (device);

  return info->maxOutputChannels > 0 ? g_utf8_make_valid (info->name, -1) : NULL;
}

static PaDeviceIndex
find_output (const char *wanted)
{
  for (PaDeviceIndex device = 0; device < Pa_GetDeviceCount (); device++)
    {
      g_autofree char *name = dup_output_name (device);

      if (g_strcmp0 (name, wanted) == 0)
        return device;
    }

  return paNoDevice;
}

static gboolean
open_best_device (LwStream *self)
{
  self->has_fallen_back = self->device != NULL && !open_device (self, find_output (self->device));

  return self->output != NULL || open_device (self, Pa_GetDefaultOutputDevice ());
}

/* PortAudio lists the devices only as it starts up, so it is started for each stream. */
static gboolean
open_output (LwStream *self)
{
  silence_back_ends ();
  if (Pa_Initialize () == paNoError && !open_best_device (self))
    Pa_Terminate ();

  return self->output != NULL;
}

static void
close_output (LwStream *self)
{
  if (self->output == NULL)
    return;

  /* Closing a running stream would cancel its thread, perhaps while that holds a lock of ALSA's. */
  Pa_StopStream (self->output);
  Pa_CloseStream (g_steal_pointer (&self->output));
  Pa_Terminate ();
}

/* It starts up anew only once every stream has let go of it. Their mixers keep their places. */
GStrv
lw_stream_list_devices (void)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  gboolean has_started;

  G_LOCK (portaudio);
  for (GSList *link = open_streams; link != NULL; link = link->next)
    close_output (link->data);

  silence_back_ends ();
  has_started = Pa_Initialize () == paNoError;
  for (PaDeviceIndex device = 0; has_started && device < Pa_GetDeviceCount (); device++)
    {
      g_autofree char *name = dup_output_name (device);

      if (name != NULL)
        g_strv_builder_add (names, name);
    }

  for (GSList *link = open_streams; link != NULL; link = link->next)
    {
      LwStream *stream = link->data;

      if (open_output (stream) && stream->is_running)
        Pa_StartStream (stream->output);
    }

  if (has_started)
    Pa_Terminate ();
  G_UNLOCK (portaudio);

  return g_strv_builder_end (names);
}

gboolean
lw_stream_open (LwStream *self)
{
  gboolean is_open;

  g_return_val_if_fail (self->output == NULL, FALSE);

  G_LOCK (portaudio);
  is_open = open_output (self);
  if (is_open)
    open_streams = g_slist_prepend (open_streams, self);
  G_UNLOCK (portaudio);

  return is_open;
}

gboolean
lw_stream_has_fallen_back (const LwStream *self)
{
  gboolean has_fallen_back;

  G_LOCK (portaudio);
  has_fallen_back = self->has_fallen_back;
  G_UNLOCK (portaudio);

  return has_fallen_back;
}

gboolean
lw_stream_start (LwStream *self)
{
  G_LOCK (portaudio);
  self->is_running = self->output != NULL && Pa_StartStream (self->output) == paNoError;
  G_UNLOCK (portaudio);

  return self->is_running;
}

void
lw_stream_stop (LwStream *self)
{
  G_LOCK (portaudio);
  if (self->output != NULL)
    Pa_StopStream (self->output);
  self->is_running = FALSE;
  G_UNLOCK (portaudio);
}

void
lw_stream_close (LwStream *self)
{
  G_LOCK (portaudio);
  close_output (self);
  self->is_running = FALSE;
  open_streams = g_slist_remove (open_streams, self);
  G_UNLOCK (portaudio);
}

LwStreamState
lw_stream_poll (LwStream *self)
{
  gboolean is_active;

  G_LOCK (portaudio);
  is_active = self->output != NULL && Pa_IsStreamActive (self->output) == 1;
  G_UNLOCK (portaudio);

  if (!is_active)
    return LW_STREAM_DEAD;
  if (!atomic_exchange (&self->was_called, FALSE))
    return LW_STREAM_STALLED;

  return atomic_exchange (&self->was_busy, FALSE) ? LW_STREAM_BUSY : LW_STREAM_IDLE;
}
