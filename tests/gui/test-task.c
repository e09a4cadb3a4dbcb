/* Where the owner of a task ends its life. */

#include "lw-task.h"
#include "lw-wait.h"

static void
work_cb (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  g_task_return_boolean (task, TRUE);
}

static void
done_cb (GObject *owner, GAsyncResult *result, gpointer data)
{
  g_assert_true (G_IS_MENU (owner));
  g_assert_true (g_task_propagate_boolean (G_TASK (result), NULL));
}

/* The test holds on to the task, as a thread does that is slow to let go. */
static void
test_owner_ends_with_callback (void)
{
  gpointer owner = g_menu_new ();
  g_autoptr (GTask) task = lw_task_new (owner, NULL, done_cb);

  g_object_add_weak_pointer (owner, &owner);
  g_object_unref (owner);
  g_task_run_in_thread (task, work_cb);
  g_assert_nonnull (owner);

  LW_WAIT_UNTIL (g_task_get_completed (task));
  g_assert_null (owner);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/task/owner-ends-with-callback", test_owner_ends_with_callback);

  return g_test_run ();
}
