/* Seeded work on an episode, most of which does not wait for the move before. No line may lose its
 * edits, and whatever is saved, drafted or exported must come back as the user last saw it. */

#include <glib/gstdio.h>

#include "edit/lw-cue-edit.h"
#include "episode/lw-episode-file.h"
#include "episode/lw-line-digest.h"
#include "lw-desk.h"
#include "lw-ramp.h"

#define N_SEEDS 3
#define N_MOVES 60

/* More than have clips at one time. */
#define N_LINES 6
#define N_TAKES 2

typedef struct
{
  LwDesk *desk;
  GRand *random;
  guint last_mark;
  double weights[N_LINES]; /* of the first face unit, by which a line's edits are told */
  guint shared_mark;
  char *path; /* that opens it again: the sheet, or where it was last saved */
} Monkey;

static guint
pick (const Monkey *self, guint count)
{
  return g_rand_int_range (self->random, 0, (int) count);
}

static LwOpenEpisode *
get_episode (const Monkey *self)
{
  return lw_workspace_get_episode (self->desk->workspace);
}

static LwOpenLine *
get_line (const Monkey *self, guint index)
{
  return lw_open_episode_find_line (get_episode (self), (char[]){ (char) ('a' + index), '\0' });
}

static LwDocumentSaver *
get_saver (const Monkey *self)
{
  return lw_workspace_get_saver (self->desk->workspace);
}

/* Of the line in view, which may not be the active one yet. */
static LwClip *
get_clip (const Monkey *self)
{
  LW_WAIT_UNTIL (lw_open_episode_get_clip (get_episode (self)) != NULL);
  return lw_open_episode_get_clip (get_episode (self));
}

static void
note_step (Monkey *self, LwClip *clip)
{
  const char *id = lw_open_line_get_id (lw_open_episode_find_clip (get_episode (self), clip));

  self->weights[*id - 'a'] = lw_clip_get_document (clip)->expression.of[0];
  self->shared_mark = lw_get_mark (clip);
}

static const char *
get_sound (const Monkey *self, const char *stem)
{
  g_autofree char *name = g_strconcat (stem, ".wav", NULL);

  return lw_desk_get_path (self->desk, name);
}

/* Checking */

/* Visits every line, and returns all that the user can see of them. */
static char *
look_over (Monkey *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < N_LINES; i++)
    {
      const LwDocument *document;
      const LwEpisodeLine *line;
      g_autofree char *content = NULL;

      lw_open_episode_set_active (get_episode (self), get_line (self, i));
      lw_desk_settle (self->desk);
      document = lw_clip_get_document (get_clip (self));
      line = lw_episode_get_line (lw_open_episode_get_episode (get_episode (self)), i);
      content = lw_digest_content (document);

      g_assert_cmpfloat_with_epsilon (document->expression.of[0], self->weights[i], 1e-6);
      g_assert_cmpuint (lw_get_mark (get_clip (self)), ==, self->shared_mark);
      g_string_append_printf (text, "%s %d %s “%s” %s %u\n", line->id, line->status, content,
                              lw_open_line_get_text (get_line (self, i)), line->sound,
                              line->lost_fixes != NULL ? line->lost_fixes->len : 0);
    }

  return g_string_free (text, FALSE);
}

static void
check (Monkey *self)
{
  g_free (look_over (self));
}

static char *
find_draft (void)
{
  g_autofree char *drafts = g_build_filename (g_get_user_state_dir (), "lipwright", "drafts", NULL);
  g_autoptr (GDir) folder = g_dir_open (drafts, 0, NULL);

  return folder != NULL ? g_strdup (g_dir_read_name (folder)) : NULL;
}

/* Closing with no question leaves just what a crash would, once the draft has caught up. */
static void
leave_and_return (Monkey *self)
{
  g_autofree char *before = look_over (self);
  gboolean is_modified = lw_document_saver_is_modified (get_saver (self));
  g_autofree char *draft = NULL;
  g_autofree char *after = NULL;

  lw_workspace_close_all (self->desk->workspace);
  lw_desk_settle (self->desk);
  draft = find_draft ();
  g_assert_cmpint (draft != NULL, ==, is_modified);
  if (draft != NULL)
    g_assert_true (lw_workspace_recover (self->desk->workspace, draft));
  else
    LW_DESK_OPEN (self->desk, self->path);
  lw_desk_settle (self->desk);

  after = look_over (self);
  g_assert_cmpstr (after, ==, before);
}

/* Moves */

static void
step (Monkey *self)
{
  lw_open_episode_set_active (get_episode (self), get_line (self, pick (self, N_LINES)));
}

/* Half of them leave the cues alone, so that the line does not count as fixed. */
static void
edit (Monkey *self)
{
  LwClip *clip = get_clip (self);
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));

  document->expression.of[0] = ++self->last_mark / 1000.0;
  if (pick (self, 2) == 0)
    {
      g_autoptr (LwVoice) old = document->voices->pdata[0];
      double start = pick (self, 10) / 10.0;

      document->voices->pdata[0] =
        lw_voice_overwrite (old, &(LwCue){ start, start + 0.1, g_intern_string ("G") }, 1);
    }

  lw_clip_edit (clip, document, "Edit", NULL);
  note_step (self, clip);
}

static void
retrace (Monkey *self)
{
  LwClip *clip = get_clip (self);

  (pick (self, 3) > 0 ? lw_clip_undo : lw_clip_redo) (clip);
  note_step (self, clip);
}

static void
change_setting (Monkey *self)
{
  lw_set_mark (get_clip (self), self->shared_mark = ++self->last_mark);
}

static void
approve (Monkey *self)
{
  lw_open_episode_set_approved (get_episode (self), get_line (self, pick (self, N_LINES)),
                                pick (self, 3) > 0);
}

static void
change_text (Monkey *self)
{
  lw_open_episode_set_text (get_episode (self), get_line (self, pick (self, N_LINES)),
                            pick (self, 2) == 0 ? "Hello" : "");
}

static void
record_again (Monkey *self)
{
  lw_open_episode_set_sound (
    get_episode (self), get_line (self, pick (self, N_LINES)),
    get_sound (self, (char[]){ (char) ('1' + pick (self, N_TAKES)), '\0' }));
}

static void
save_as (Monkey *self)
{
  g_autofree char *name = g_strdup_printf ("%u" LW_EPISODE_SUFFIX, pick (self, 3));

  g_free (self->path);
  self->path = g_strdup (lw_desk_get_path (self->desk, name));
  lw_workspace_save (self->desk->workspace, self->path, TRUE);
}

static void
save (Monkey *self)
{
  if (lw_episode_is_likely (self->path))
    lw_workspace_save (self->desk->workspace, NULL, FALSE);
}

static void
export_all (Monkey *self)
{
  lw_open_episode_export_all (get_episode (self));
  if (pick (self, 3) == 0)
    lw_open_episode_cancel_export (get_episode (self));
}

/* Bytes after the samples make it another recording. */
static void
write_sound (Monkey *self, char stem)
{
  const char *path = get_sound (self, (char[]){ stem, '\0' });
  FILE *file;

  lw_ramp_save (path);
  file = g_fopen (path, "ab");
  g_assert_cmpint (fputc (stem, file), !=, EOF);
  g_assert_no_errno (fclose (file));
}

static void
open_sheet (Monkey *self)
{
  g_autoptr (GString) sheet = g_string_new ("id,speaker\n");

  for (guint i = 0; i < N_TAKES; i++)
    write_sound (self, (char) ('1' + i));
  for (guint i = 0; i < N_LINES; i++)
    {
      write_sound (self, (char) ('a' + i));
      g_string_append_printf (sheet, "%c,ANN\n", 'a' + i);
    }

  self->path = g_strdup (lw_desk_write (self->desk, "sheet.csv", sheet->str));
  self->shared_mark = lw_get_mark (LW_DESK_OPEN (self->desk, self->path));
  lw_desk_set_target (self->desk, "moho", "out");
}

static void
test_monkey (LwDesk *desk, gconstpointer seed)
{
  static void (*const moves[]) (Monkey *) = {
    step,         step,    step,    step,    edit,           edit,    edit,
    edit,         retrace, retrace, retrace, change_setting, approve, change_text,
    record_again, save,    save,    save_as, export_all,     check,   leave_and_return,
  };
  g_autoptr (GRand) random = g_rand_new_with_seed (GPOINTER_TO_UINT (seed));
  g_autofree char *summary = NULL;
  Monkey self = { desk, random, .last_mark = 100 };

  open_sheet (&self);
  for (int i = 0; i < N_MOVES; i++)
    {
      moves[pick (&self, G_N_ELEMENTS (moves))](&self);
      for (guint turns = pick (&self, 4); turns > 0; turns--)
        g_main_context_iteration (NULL, FALSE);
    }

  check (&self);
  g_free (lw_desk_export_all (desk));
  leave_and_return (&self);
  summary = lw_desk_export_all (desk);
  g_assert_cmpstr (summary, ==, "0 written, " G_STRINGIFY (N_LINES) " up to date");
  g_assert_cmpuint (desk->n_conflicts, ==, 0);
  g_free (self.path);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  for (guint seed = 1; seed <= (g_test_thorough () ? 50 * N_SEEDS : N_SEEDS); seed++)
    {
      g_autofree char *path = g_strdup_printf ("/episode-monkey/%u", seed);

      lw_desk_add_test (path, test_monkey, GUINT_TO_POINTER (seed));
    }

  return lw_desk_run_tests ();
}
