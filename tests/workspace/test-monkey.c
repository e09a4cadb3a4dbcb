/* Seeded edits, saves, reloads, openings and outside changes, most of which do not wait for the one
 * before. The user's last state must end on disk or in a draft, unless they discard it, and another
 * program's version must last until they have seen it or chosen to replace it. */

#include <glib/gstdio.h>

#include "files/lw-project-file.h"
#include "lw-desk.h"

#define N_SEEDS 12
#define N_MOVES 150

static const char *const names[] = { "a.lipwright", "b.lipwright" };

typedef struct
{
  LwDesk *desk;
  GRand *random;
  guint last_mark;
  guint unseen[G_N_ELEMENTS (names)]; /* the mark that another program wrote there, or 0 */
  guint discarded;
  GArray *closed; /* the marks of clips that were closed since the last check */
} Monkey;

static LwClip *
get_clip (const Monkey *self)
{
  return lw_workspace_get_active (self->desk->workspace);
}

static const char *
get_project (LwClip *clip)
{
  return lw_document_saver_get_project_path (lw_clip_get_saver (clip));
}

static guint
pick (const Monkey *self, guint count)
{
  return g_rand_int_range (self->random, 0, (int) count);
}

/* Watching */

static void
on_changed (LwClip *clip, Monkey *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (self->unseen[i] == lw_get_mark (clip))
      self->unseen[i] = 0;
}

static void
on_closed (LwClip *clip, Monkey *self)
{
  guint mark = lw_get_mark (clip);

  if (mark != 0 && mark != self->discarded)
    g_array_append_val (self->closed, mark);
}

static void
on_active (Monkey *self)
{
  LwClip *clip = get_clip (self);

  if (clip == NULL)
    return;

  g_signal_connect (clip, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect (clip, "closed", G_CALLBACK (on_closed), self);
  on_changed (clip, self);
}

static gboolean
is_kept (guint mark)
{
  g_autofree char *draft = lw_find_draft (mark);
  g_autoptr (GDir) folder = g_dir_open (g_get_home_dir (), 0, NULL);

  for (const char *name; draft == NULL && (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);

      if (lw_project_file_is_likely (path) && lw_read_mark (path) == mark)
        return TRUE;
    }

  return draft != NULL;
}

static void
check (Monkey *self)
{
  LwClip *clip;

  lw_desk_settle (self->desk);
  for (guint i = 0; i < self->closed->len; i++)
    g_assert_true (is_kept (g_array_index (self->closed, guint, i)));
  g_array_set_size (self->closed, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (self->unseen[i] != 0)
      g_assert_cmpuint (lw_read_mark (lw_desk_get_path (self->desk, names[i])), ==,
                        self->unseen[i]);

  clip = get_clip (self);
  if (clip == NULL || get_project (clip) == NULL)
    return;

  lw_document_saver_check_project (lw_clip_get_saver (clip));
  if (!lw_is_modified (clip))
    g_assert_cmpuint (lw_read_mark (get_project (clip)), ==, lw_get_mark (clip));
}

/* Moves on the clip */

static void
edit (Monkey *self)
{
  lw_set_mark (get_clip (self), ++self->last_mark);
}

static void
retrace (Monkey *self)
{
  (pick (self, 3) > 0 ? lw_clip_undo : lw_clip_redo) (get_clip (self));
}

static void
save (Monkey *self)
{
  if (get_project (get_clip (self)) != NULL)
    lw_clip_save (get_clip (self), NULL, FALSE);
}

/* As from a chooser, which has asked. */
static void
save_replacing (Monkey *self)
{
  guint index = pick (self, G_N_ELEMENTS (names));

  self->unseen[index] = 0;
  lw_clip_save (get_clip (self), lw_desk_get_path (self->desk, names[index]), TRUE);
}

static void
keep_both (Monkey *self)
{
  g_autofree char *spare = lw_project_file_dup_spare_path (lw_desk_get_path (self->desk, names[0]));

  lw_clip_save (get_clip (self), spare, FALSE);
}

static void
reload (Monkey *self)
{
  lw_workspace_reload (self->desk->workspace, get_clip (self));
}

static void
ignore_changes (Monkey *self)
{
  lw_clip_ignore_changes (get_clip (self));
}

static void
close_clip (Monkey *self)
{
  if (pick (self, 3) == 0)
    {
      self->discarded = lw_get_mark (get_clip (self));
      lw_document_saver_set_discarded (lw_clip_get_saver (get_clip (self)), TRUE);
    }

  lw_workspace_close_active (self->desk->workspace);
  check (self);
  self->discarded = 0;
}

/* Moves that need no clip */

/* The clip is worked on while the next one is being read. */
static void
finish_leaving (Monkey *self)
{
  if (get_clip (self) != NULL && pick (self, 2) == 0)
    edit (self);
  if (get_clip (self) != NULL && pick (self, 2) == 0)
    save (self);
  check (self);
}

static void
open_file (Monkey *self)
{
  static const char *const files[] = { "a.lipwright", "a.lipwright", "b.lipwright", "line.tsv",
                                       "bad.tsv" };
  const char *path = lw_desk_get_path (self->desk, files[pick (self, G_N_ELEMENTS (files))]);

  lw_workspace_open (self->desk->workspace, (const char *[]){ path, NULL }, LW_OPEN_IN_PLACE);
  finish_leaving (self);
}

static void
recover (Monkey *self)
{
  g_autofree char *id = lw_find_draft (self->last_mark - pick (self, MIN (self->last_mark, 8)));

  if (id != NULL)
    lw_workspace_recover (self->desk->workspace, id);
  finish_leaving (self);
}

/* No program can guard the instant between looking at a file and replacing it. */
static void
change_outside (Monkey *self)
{
  guint index = pick (self, G_N_ELEMENTS (names));

  LW_WAIT_UNTIL (!lw_workspace_is_writing (self->desk->workspace));
  self->unseen[index] = pick (self, 4) > 0 ? ++self->last_mark : 0;
  if (self->unseen[index] != 0)
    lw_desk_write_project (self->desk, names[index], self->unseen[index]);
  else
    g_unlink (lw_desk_get_path (self->desk, names[index]));
}

static void
test_monkey (LwDesk *desk, gconstpointer seed)
{
  static void (*const moves[]) (Monkey *) = {
    open_file,      recover,   change_outside, check,  edit,           edit,
    edit,           edit,      retrace,        save,   save,           save,
    save_replacing, keep_both, reload,         reload, ignore_changes, close_clip,
  };
  const guint n_without_clip = 4;
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autoptr (GArray) closed = g_array_new (FALSE, FALSE, sizeof (guint));
  Monkey self = { desk, random, .closed = closed };

  lw_desk_write (desk, "line.tsv", LW_DESK_CUES);
  lw_desk_write (desk, "bad.tsv", "0\tX\nsoon\tB\n");
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    lw_desk_write_project (desk, names[i], self.unseen[i] = ++self.last_mark);
  g_signal_connect_swapped (desk->workspace, "notify::active", G_CALLBACK (on_active), &self);

  for (int i = 0; i < N_MOVES; i++)
    {
      moves[pick (&self, get_clip (&self) != NULL ? G_N_ELEMENTS (moves) : n_without_clip)](&self);
      for (guint turns = pick (&self, 4); turns > 0; turns--)
        g_main_context_iteration (NULL, FALSE);
    }

  lw_workspace_close_all (desk->workspace);
  check (&self);
  g_signal_handlers_disconnect_by_data (desk->workspace, &self);

  /* Bad and deleted files fail to open, and nothing else may fail. */
  g_assert_false (g_regex_match_simple ("^(?!Could Not Open the File).", desk->failures->str,
                                        G_REGEX_MULTILINE, 0));
  g_string_truncate (desk->failures, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  for (guint seed = 1; seed <= (g_test_thorough () ? 50 * N_SEEDS : N_SEEDS); seed++)
    {
      g_autofree char *path = g_strdup_printf ("/monkey/%u", seed);

      lw_desk_add_test (path, test_monkey, GUINT_TO_POINTER (seed));
    }

  return lw_desk_run_tests ();
}
