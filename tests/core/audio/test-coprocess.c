#include "audio/transcript/lw-coprocess.h"
#include "lw-test.h"

static char *
ask (const char *script, GCancellable *cancellable, GError **error)
{
  return lw_coprocess_ask ((const char *[]){ "sh", "-c", script, NULL }, "go\n", ".\n", cancellable,
                           error);
}

typedef struct
{
  const char *name;
  const char *script;
  const char *answers; /* to two questions */
} ScriptCase;

static const ScriptCase scripts[] = {
  { "kept", "while read -r word; do n=$((n + 1)); echo $word $n.; done", "go 1|go 2" },
  { "started-again", "read -r word; echo $word.", "go|go" },
  { "dead", "exit 1", "sh gave no answer|sh gave no answer" },
  { "cut-short", "read -r word; echo $word", "sh gave no answer|sh gave no answer" },
  { "endless", "exec yes", "sh gave no answer|sh gave no answer" },
};

static char *
ask_or_explain (const char *script)
{
  g_autoptr (GError) error = NULL;
  char *answer = ask (script, NULL, &error);

  return answer != NULL ? answer : g_strdup (error->message);
}

static void
test_script (gconstpointer data)
{
  const ScriptCase *row = data;
  g_autofree char *first = ask_or_explain (row->script);
  g_autofree char *second = ask_or_explain (row->script);
  g_autofree char *both = g_strjoin ("|", first, second, NULL);

  g_assert_cmpstr (both, ==, row->answers);
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (G_USEC_PER_SEC / 20);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_cancel_while_waiting (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  GThread *thread = g_thread_new (NULL, cancel_soon, cancellable);

  g_test_timer_start ();
  g_assert_null (ask ("exec sleep 60", cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpfloat (g_test_timer_elapsed (), <, 10);
  g_thread_join (thread);
}

static gpointer
ask_many (gpointer data)
{
  for (int i = 0; i < 200; i++)
    {
      g_autofree char *question = g_strdup_printf ("%p %d\n", (void *) g_thread_self (), i);
      g_autofree char *answer =
        lw_coprocess_ask ((const char *[]){ "cat", NULL }, question, "\n", NULL, NULL);

      g_assert_cmpstr (answer, ==, g_strchomp (question));
    }

  return NULL;
}

static void
test_threads (void)
{
  GThread *threads[4];

  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new (NULL, ask_many, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (threads); i++)
    g_thread_join (threads[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  lw_test_add_table ("/coprocess/script", scripts, test_script);
  g_test_add_func ("/coprocess/cancel-while-waiting", test_cancel_while_waiting);
  g_test_add_func ("/coprocess/threads", test_threads);

  return g_test_run ();
}
