#include "playback/lw-device.h"

#define POLLS_PER_SECOND 25

/* Starting a stream takes a moment, so it runs on through the pauses between scrubs. */
#define MAX_IDLE_POLLS (2 * POLLS_PER_SECOND)

/* Wireless headphones can take seconds to wake. */
#define MAX_STALLED_POLLS (5 * POLLS_PER_SECOND)

typedef enum
{
  MESSAGE_NONE,
  MESSAGE_WAKE,
  MESSAGE_CLOSE,
} Message;

/* One stream from opening to closing. The thread frees it, and only after MESSAGE_CLOSE. */
typedef struct
{
  LwStream *stream;
  GAsyncQueue *messages;

  /* The thread makes these ready. Closing destroys them, so stale news is dropped. */
  GSource *lost;
  GSource *fallback;
} Connection;

struct _LwDevice
{
  GThreadPool *thread; /* a single one, so a connection has let go before the next is made */
  Connection *connection;
  GSourceOnceFunc lost_func;
  GSourceOnceFunc fallback_func;
  gpointer data;
};

static Message
await_message (Connection *connection)
{
  return GPOINTER_TO_INT (g_async_queue_pop (connection->messages));
}

static Message
await_message_briefly (Connection *connection)
{
  return GPOINTER_TO_INT (
    g_async_queue_timeout_pop (connection->messages, G_USEC_PER_SEC / POLLS_PER_SECOND));
}

typedef enum
{
  OUTCOME_IDLE,
  OUTCOME_CLOSED,
  OUTCOME_LOST,
} Outcome;

/* Watches a running stream until there is a reason to stop it. */
static Outcome
watch (Connection *connection)
{
  int n_idle = 0;
  int n_stalled = 0;

  while (n_idle < MAX_IDLE_POLLS)
    {
      Message message = await_message_briefly (connection);
      LwStreamState state;

      if (message == MESSAGE_CLOSE)
        return OUTCOME_CLOSED;

      if (message == MESSAGE_WAKE)
        {
          n_idle = 0;
          continue;
        }

      state = lw_stream_poll (connection->stream);
      n_stalled = state == LW_STREAM_STALLED ? n_stalled + 1 : 0;
      if (state != LW_STREAM_STALLED)
        n_idle = state == LW_STREAM_IDLE ? n_idle + 1 : 0;

      if (state == LW_STREAM_DEAD || n_stalled > MAX_STALLED_POLLS)
        return OUTCOME_LOST;
    }

  return OUTCOME_IDLE;
}

static gboolean
open_stream (Connection *connection)
{
  if (!lw_stream_open (connection->stream))
    return FALSE;

  if (lw_stream_has_fallen_back (connection->stream))
    g_source_set_ready_time (connection->fallback, 0);

  return TRUE;
}

/* The device may have been replaced while the stream was stopped, so it gets a second try. */
static gboolean
start (Connection *connection)
{
  if (lw_stream_start (connection->stream))
    return TRUE;

  lw_stream_close (connection->stream);

  return open_stream (connection) && lw_stream_start (connection->stream);
}

static Outcome
serve (Connection *connection)
{
  if (!open_stream (connection))
    return OUTCOME_LOST;

  while (await_message (connection) == MESSAGE_WAKE)
    {
      Outcome outcome = start (connection) ? watch (connection) : OUTCOME_LOST;

      if (outcome != OUTCOME_IDLE)
        return outcome;

      lw_stream_stop (connection->stream);
    }

  return OUTCOME_CLOSED;
}

static void
run_connection (gpointer data, gpointer unused)
{
  Connection *connection = data;

  if (serve (connection) == OUTCOME_LOST)
    {
      g_source_set_ready_time (connection->lost, 0);
      while (await_message (connection) != MESSAGE_CLOSE)
        continue;
    }

  lw_stream_close (connection->stream);
  lw_stream_free (connection->stream);
  g_async_queue_unref (connection->messages);
  g_source_unref (connection->lost);
  g_source_unref (connection->fallback);
  g_free (connection);
}

static gboolean
dispatch (GSource *source, GSourceFunc callback, gpointer data)
{
  return callback (data);
}

static gboolean
lost_cb (gpointer data)
{
  LwDevice *self = data;

  self->lost_func (self->data);

  return G_SOURCE_REMOVE;
}

static gboolean
fallback_cb (gpointer data)
{
  LwDevice *self = data;

  self->fallback_func (self->data);

  return G_SOURCE_REMOVE;
}

static GSource *
attach_news (LwDevice *self, GSourceFunc callback)
{
  static GSourceFuncs funcs = { .dispatch = dispatch };
  GSource *source = g_source_new (&funcs, sizeof (GSource));

  g_source_set_callback (source, callback, self, NULL);
  g_source_attach (source, NULL);

  return source;
}

LwDevice *
lw_device_new (GSourceOnceFunc lost_func, GSourceOnceFunc fallback_func, gpointer data)
{
  LwDevice *self = g_new0 (LwDevice, 1);

  self->thread = g_thread_pool_new (run_connection, NULL, 1, FALSE, NULL);
  self->lost_func = lost_func;
  self->fallback_func = fallback_func;
  self->data = data;

  return self;
}

void
lw_device_free (LwDevice *self)
{
  lw_device_close (self);
  g_thread_pool_free (self->thread, FALSE, TRUE);
  g_free (self);
}

void
lw_device_open (LwDevice *self, const LwSound *sound, const char *name)
{
  Connection *connection = g_new0 (Connection, 1);

  connection->stream = lw_stream_new (sound, name);
  connection->messages = g_async_queue_new ();
  connection->lost = attach_news (self, lost_cb);
  connection->fallback = attach_news (self, fallback_cb);

  lw_device_close (self);
  self->connection = connection;
  g_thread_pool_push (self->thread, connection, NULL);
}

void
lw_device_close (LwDevice *self)
{
  Connection *connection = g_steal_pointer (&self->connection);
  g_autoptr (GAsyncQueue) messages = NULL;

  if (connection == NULL)
    return;

  /* The thread may free the connection before the push has returned. */
  messages = g_async_queue_ref (connection->messages);
  g_source_destroy (connection->lost);
  g_source_destroy (connection->fallback);
  g_async_queue_push (messages, GINT_TO_POINTER (MESSAGE_CLOSE));
}

gboolean
lw_device_is_open (const LwDevice *self)
{
  return self->connection != NULL;
}

void
lw_device_set_sound (LwDevice *self, const LwSound *sound)
{
  if (self->connection != NULL)
    lw_stream_set_sound (self->connection->stream, sound);
}

void
lw_device_send_command (LwDevice *self, const LwMixerCommand *command)
{
  if (self->connection == NULL)
    return;

  lw_stream_send_command (self->connection->stream, command);
  if (command->kind != LW_MIXER_COMMAND_SILENCE)
    g_async_queue_push (self->connection->messages, GINT_TO_POINTER (MESSAGE_WAKE));
}

LwProgress
lw_device_get_progress (LwDevice *self)
{
  if (self->connection == NULL)
    return (LwProgress){ 0 };

  return lw_stream_get_progress (self->connection->stream);
}
