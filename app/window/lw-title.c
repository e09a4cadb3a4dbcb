#include "window/lw-title.h"

#include "lines/lw-episode-name.h"
#include "model/lw-i18n.h"

static const char *
get_unsaved_mark (LwDocumentSaver *saver)
{
  return lw_document_saver_is_modified (saver) ? "• " : "";
}

static char *
dup_episode_title (LwOpenEpisode *episode)
{
  LwDocumentSaver *saver = lw_open_episode_get_saver (episode);
  LwOpenLine *line = lw_open_episode_get_active (episode);
  g_autofree char *name = lw_episode_dup_name (saver);
  g_autofree char *shown = g_filename_display_name (name);

  return g_strconcat (get_unsaved_mark (saver), shown, line != NULL ? " · " : "",
                      line != NULL ? lw_open_line_get_id (line) : "", NULL);
}

static char *
dup_clip_title (LwClip *clip)
{
  LwDocumentSaver *saver = lw_clip_get_saver (clip);
  g_autofree char *name = lw_document_saver_dup_name (saver);

  return g_strconcat (get_unsaved_mark (saver), name, NULL);
}

/* A project stands for all its files. */
static char *
dup_subtitle (LwClip *clip)
{
  guint n_more = MAX (lw_clip_get_inputs (clip)->sources->len, 1) - 1;

  return n_more > 0 && lw_document_saver_get_project_path (lw_clip_get_saver (clip)) == NULL
           ? g_strdup_printf (P_ ("with %u more file", "with %u more files", n_more), n_more)
           : NULL;
}

void
lw_title_show (AdwWindowTitle *widget, LwWorkspace *workspace)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (widget)));
  LwOpenEpisode *episode = lw_workspace_get_episode (workspace);
  LwClip *clip = lw_workspace_get_active (workspace);
  g_autofree char *name = NULL;
  g_autofree char *subtitle = NULL;
  g_autofree char *title = NULL;

  if (episode != NULL)
    {
      name = dup_episode_title (episode);
    }
  else if (clip != NULL)
    {
      name = dup_clip_title (clip);
      subtitle = dup_subtitle (clip);
    }

  title = name != NULL ? g_strconcat (name, " – Lipwright", NULL) : g_strdup ("Lipwright");
  adw_window_title_set_title (widget, name != NULL ? name : title);
  adw_window_title_set_subtitle (widget, subtitle != NULL ? subtitle : "");
  if (g_strcmp0 (title, gtk_window_get_title (window)) != 0)
    gtk_window_set_title (window, title);
}
