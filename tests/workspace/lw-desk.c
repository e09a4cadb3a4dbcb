#include "lw-desk.h"

#include "files/lw-project-file.h"
#include "lw-leaks.h"

static void
on_failed (LwDesk *self, const char *title, const char *cause)
{
  g_string_append_printf (self->failures, "%s: %s\n", title, cause);
}

static void
on_save_ended (LwDesk *self, const char *path, const GError *error)
{
  self->n_conflicts += g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
}

static void
on_clips_changed (LwDesk *self, guint position, guint n_removed, guint n_added)
{
  g_autoptr (LwClip) clip =
    n_added > 0 ? g_list_model_get_item (G_LIST_MODEL (self->workspace), position) : NULL;

  if (clip != NULL)
    g_signal_connect_swapped (lw_clip_get_saver (clip), "save-ended", G_CALLBACK (on_save_ended),
                              self);
}

static void
set_up (LwDesk *self, gconstpointer data)
{
  LW_LEAKS_END_IGNORING ();
  *self = (LwDesk){ lw_workspace_new (), g_string_chunk_new (256), g_string_new (NULL) };
  g_assert_no_errno (g_mkdir_with_parents (g_get_home_dir (), 0700));
  g_signal_connect_swapped (self->workspace, "failed", G_CALLBACK (on_failed), self);
  g_signal_connect_swapped (self->workspace, "items-changed", G_CALLBACK (on_clips_changed), self);
}

static void
tear_down (LwDesk *self, gconstpointer data)
{
  gpointer workspace = self->workspace;

  g_assert_cmpstr (self->failures->str, ==, "");
  lw_workspace_close_all (workspace);
  lw_desk_settle (self);

  g_object_add_weak_pointer (workspace, &workspace);
  g_object_unref (workspace);
  LW_WAIT_UNTIL (workspace == NULL);
  g_string_chunk_free (self->paths);
  g_string_free (self->failures, TRUE);
  LW_LEAKS_BEGIN_IGNORING ();
}

void
lw_desk_add_test (const char *path, void (*test) (LwDesk *, gconstpointer), gconstpointer data)
{
  g_test_add (path, LwDesk, data, set_up, test, tear_down);
}

/* GLib abandons the names of each test's folders on purpose, so leaks count only within a test. */
int
lw_desk_run_tests (void)
{
  int status;

  LW_LEAKS_BEGIN_IGNORING ();
  status = g_test_run ();
  LW_LEAKS_END_IGNORING ();

  return status;
}

const char *
lw_desk_get_path (LwDesk *self, const char *name)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);

  return g_string_chunk_insert_const (self->paths, path);
}

const char *
lw_desk_write (LwDesk *self, const char *name, const char *text)
{
  const char *path = lw_desk_get_path (self, name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

static void
mark_document (LwDocument *document, guint mark)
{
  g_autofree char *text = g_strdup_printf ("%u", mark);

  g_assert_true (lw_settings_set (document->recipe, "seed", text, NULL));
}

const char *
lw_desk_write_project (LwDesk *self, const char *name, guint mark)
{
  g_autoptr (LwSource) source =
    lw_source_read (lw_desk_write (self, "seed.tsv", LW_DESK_CUES), NULL, NULL, NULL);
  g_autoptr (LwDocument) document = lw_document_copy (source->document);
  const char *path = lw_desk_get_path (self, name);

  mark_document (document, mark);
  g_assert_true (lw_project_file_write (document, path, NULL));
  return path;
}

static gboolean
is_settled (LwWorkspace *workspace)
{
  LwClip *clip = lw_workspace_get_active (workspace);
  LwOpenEpisode *episode = lw_workspace_get_episode (workspace);

  return (episode == NULL || lw_open_episode_is_settled (episode))
         && !lw_workspace_is_busy (workspace) && !lw_workspace_is_writing (workspace)
         && (clip == NULL || !lw_baker_is_baking (lw_clip_get_baker (clip)));
}

void
lw_desk_settle (LwDesk *self)
{
  LW_WAIT_UNTIL (is_settled (self->workspace));
}

LwClip *
lw_desk_open (LwDesk *self, const char *const *paths)
{
  lw_workspace_open (self->workspace, paths, LW_OPEN_IN_PLACE);
  lw_desk_settle (self);
  return lw_workspace_get_active (self->workspace);
}

void
lw_desk_save (LwDesk *self, const char *path, gboolean replaces)
{
  g_assert_true (lw_workspace_save (self->workspace, path, replaces));
  lw_desk_settle (self);
}

void
lw_desk_set_target (LwDesk *self, const char *format, const char *folder_name)
{
  g_autoptr (GPtrArray) targets =
    g_ptr_array_new_with_free_func ((GDestroyNotify) lw_episode_target_unref);

  g_ptr_array_add (targets, lw_episode_target_new (lw_format_find_writer (format, NULL), NULL,
                                                   lw_desk_get_path (self, folder_name)));
  lw_open_episode_set_targets (lw_workspace_get_episode (self->workspace), targets);
}

static void
on_exported (char **place, const char *summary)
{
  g_free (*place);
  *place = g_strdup (summary);
}

char *
lw_desk_export_all (LwDesk *self)
{
  LwOpenEpisode *episode = lw_workspace_get_episode (self->workspace);
  char *summary = NULL;

  g_signal_connect_swapped (episode, "exported", G_CALLBACK (on_exported), &summary);
  lw_open_episode_export_all (episode);
  lw_desk_settle (self);
  g_signal_handlers_disconnect_by_data (episode, &summary);

  return summary;
}

void
lw_set_mark (LwClip *clip, guint mark)
{
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));

  mark_document (document, mark);
  lw_clip_edit (clip, document, "Mark", NULL);
}

guint
lw_get_mark (LwClip *clip)
{
  return lw_settings_get_number (lw_clip_get_document (clip)->recipe, "seed");
}

guint
lw_read_mark (const char *path)
{
  g_autoptr (LwSource) source = lw_source_read (path, NULL, NULL, NULL);

  return source != NULL ? lw_settings_get_number (source->document->recipe, "seed") : 0;
}

/* It takes no lock, so that it sees a draft that is in use too. */
char *
lw_find_draft (guint mark)
{
  g_autofree char *drafts = g_build_filename (g_get_user_state_dir (), "lipwright", "drafts", NULL);
  g_autoptr (GDir) folder = g_dir_open (drafts, 0, NULL);

  for (const char *id; folder != NULL && (id = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *path = g_build_filename (drafts, id, "draft" LW_PROJECT_SUFFIX, NULL);

      if (lw_read_mark (path) == mark)
        return g_strdup (id);
    }

  return NULL;
}
