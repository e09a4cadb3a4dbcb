/* What is open. */

#include "workspace/lw-workspace-private.h"

#include "episode/lw-episode-file.h"
#include "model/lw-i18n.h"

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LwWorkspace,
                               lw_workspace,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

enum
{
  PROP_ACTIVE = 1,
  PROP_EPISODE,
  PROP_BUSY,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

static void
notify_busy (LwWorkspace *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

void
lw_workspace_fail (LwWorkspace *self, const char *title, const char *cause)
{
  g_signal_emit_by_name (self, "failed", title, cause);
}

void
lw_workspace_hint (LwWorkspace *self, const char *text, gboolean has_notes)
{
  g_signal_emit_by_name (self, "hinted", text, has_notes);
}

/* Savers */

gboolean
lw_workspace_is_saving (LwWorkspace *self)
{
  for (guint i = 0; i < self->savers->len; i++)
    if (lw_document_saver_is_saving (self->savers->pdata[i]))
      return TRUE;

  return FALSE;
}

static void
on_save_ended (LwWorkspace *self, const char *path, const GError *error)
{
  self->saved_meanwhile = TRUE;
  if (error == NULL)
    lw_recent_files_add (self->recent_files, path);
  else if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    lw_workspace_fail (self, _ ("Could Not Save"), error->message);

  lw_workspace_open_next (self);
}

static void
on_draft_failed (LwWorkspace *self, const char *cause)
{
  g_autofree char *text =
    g_strdup_printf (_ ("%s. Until you save, a crash would lose your changes"), cause);

  lw_workspace_fail (self, _ ("Could Not Keep a Draft"), text);
}

static void
on_saver_closed (LwWorkspace *self, LwDocumentSaver *saver)
{
  g_ptr_array_remove (self->savers, saver);
  lw_drafts_refresh (self->drafts);
}

static void
on_exported (LwWorkspace *self, LwClip *clip)
{
  lw_last_export_set (&self->last_export, lw_clip_get_last_export (clip));
}

static void
follow (LwWorkspace *self, gpointer part, const char *signal, GCallback callback)
{
  g_signal_connect_object (part, signal, callback, self, G_CONNECT_SWAPPED);
}

static void
add_saver (LwWorkspace *self, LwDocumentSaver *saver)
{
  follow (self, saver, "save-ended", G_CALLBACK (on_save_ended));
  follow (self, saver, "draft-failed", G_CALLBACK (on_draft_failed));
  follow (self, saver, "closed", G_CALLBACK (on_saver_closed));
  g_ptr_array_add (self->savers, g_object_ref (saver));
}

gboolean
lw_workspace_save (LwWorkspace *self, const char *path, gboolean replaces)
{
  g_autofree char *whole = NULL;
  g_autofree char *named = NULL;

  if (self->episode == NULL)
    return self->active != NULL && lw_clip_save (self->active, path, replaces);

  /* An episode is known by its name; and so it cannot take the place of its sheet or a sound. */
  if (path != NULL && !lw_episode_is_likely (path))
    {
      named = g_strconcat (path, LW_EPISODE_SUFFIX, NULL);
      path = named;
      replaces = FALSE;
    }

  whole = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  lw_document_saver_save (lw_open_episode_get_saver (self->episode), whole, replaces);
  return TRUE;
}

/* Clips */

/* Takes @clip. */
static void
insert_clip (LwWorkspace *self, LwClip *clip, guint position)
{
  follow (self, clip, "notify::busy", G_CALLBACK (notify_busy));
  follow (self, clip, "exported", G_CALLBACK (on_exported));
  follow (self, clip, "hinted", G_CALLBACK (lw_workspace_hint));
  follow (self, clip, "failed", G_CALLBACK (lw_workspace_fail));

  if (self->last_export != NULL)
    lw_clip_resume_export (clip, self->last_export);

  g_ptr_array_insert (self->clips, (int) position, clip);
  g_list_model_items_changed (G_LIST_MODEL (self), position, 0, 1);
}

/* @clip is nullable. */
static void
activate (LwWorkspace *self, LwClip *clip)
{
  if (clip == self->active)
    return;

  self->active = clip;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ACTIVE]);
  notify_busy (self);
}

static void
remove_clip (LwWorkspace *self, LwClip *clip)
{
  g_autoptr (LwClip) closed = NULL;
  guint position;

  if (!g_ptr_array_find (self->clips, clip, &position))
    return;

  if (clip == self->active)
    activate (self, self->clips->len > 1 && !lw_clip_is_line (clip)
                      ? self->clips->pdata[position > 0 ? position - 1 : 1]
                      : NULL);

  closed = g_ptr_array_steal_index (self->clips, position);
  lw_clip_close (closed);
  g_list_model_items_changed (G_LIST_MODEL (self), position, 1, 0);
}

/* The episode */

static void
on_line_shown (LwWorkspace *self)
{
  LwClip *clip = lw_open_episode_get_clip (self->episode);

  if (clip != NULL && !lw_workspace_has_clip (self, clip))
    insert_clip (self, g_object_ref (clip), self->clips->len);
  activate (self, clip);
  lw_workspace_open_next (self);
}

static void
on_closed_episode_exported (LwWorkspace *self,
                            const char *summary,
                            char **failures,
                            gboolean was_cancelled)
{
  self->n_closed_exports--;
  if (!was_cancelled && *failures != NULL)
    lw_workspace_fail (self, summary, *failures);
  else if (!was_cancelled)
    lw_workspace_hint (self, summary, FALSE);
}

static void
close_episode (LwWorkspace *self)
{
  g_autoptr (LwOpenEpisode) episode = g_steal_pointer (&self->episode);

  if (episode == NULL)
    return;

  lw_open_episode_close (episode);
  g_signal_handlers_disconnect_by_data (episode, self);
  if (lw_open_episode_is_exporting (episode))
    {
      self->n_closed_exports++;
      follow (self, episode, "exported", G_CALLBACK (on_closed_episode_exported));
    }

  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_EPISODE]);
  notify_busy (self);
}

static void
close_everything (LwWorkspace *self)
{
  close_episode (self);
  activate (self, NULL);
  while (self->clips->len > 0)
    remove_clip (self, self->clips->pdata[self->clips->len - 1]);
}

void
lw_workspace_add_episode (LwWorkspace *self, LwOpenEpisode *episode)
{
  close_everything (self);

  self->episode = episode;
  add_saver (self, lw_open_episode_get_saver (episode));
  follow (self, episode, "notify::clip", G_CALLBACK (on_line_shown));
  follow (self, episode, "clip-dropped", G_CALLBACK (remove_clip));
  follow (self, episode, "hinted", G_CALLBACK (lw_workspace_hint));
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_EPISODE]);
}

void
lw_workspace_set_data_roots (LwWorkspace *self, const char *const *roots)
{
  g_strfreev (self->data_roots);
  self->data_roots = g_strdupv ((char **) roots);
  if (self->episode != NULL)
    lw_open_episode_add_data_roots (self->episode, roots);
}

/* Coming and going */

void
lw_workspace_add_clip (LwWorkspace *self, LwClip *clip, LwClip *replaced)
{
  guint position;

  close_episode (self);
  if (!g_ptr_array_find (self->clips, replaced, &position))
    position = self->clips->len;

  add_saver (self, lw_clip_get_saver (clip));
  insert_clip (self, clip, position);
  activate (self, clip);
  remove_clip (self, replaced);
}

gboolean
lw_workspace_has_clip (LwWorkspace *self, LwClip *clip)
{
  return g_ptr_array_find (self->clips, clip, NULL);
}

void
lw_workspace_close_active (LwWorkspace *self)
{
  lw_workspace_drop_requests (self);
  close_episode (self);
  remove_clip (self, self->active);
}

void
lw_workspace_close_all (LwWorkspace *self)
{
  lw_workspace_drop_requests (self);
  close_everything (self);
}

/* State */

gboolean
lw_workspace_is_busy (LwWorkspace *self)
{
  return self->opening != NULL || self->requests.length > 0
         || (self->episode != NULL && lw_open_episode_is_busy (self->episode))
         || (self->active != NULL && lw_clip_is_busy (self->active));
}

gboolean
lw_workspace_is_writing (LwWorkspace *self)
{
  return lw_workspace_is_saving (self) || self->n_closed_exports > 0
         || self->savers->len > (self->episode != NULL ? 1 : self->clips->len);
}

LwClip *
lw_workspace_get_active (LwWorkspace *self)
{
  return self->active;
}

void
lw_workspace_set_active (LwWorkspace *self, LwClip *clip)
{
  g_return_if_fail (clip == NULL || lw_workspace_has_clip (self, clip));

  if (self->episode != NULL)
    lw_open_episode_return_to (self->episode, clip);
  else
    activate (self, clip);
}

LwOpenEpisode *
lw_workspace_get_episode (LwWorkspace *self)
{
  return self->episode;
}

LwDocumentSaver *
lw_workspace_get_saver (LwWorkspace *self)
{
  if (self->episode != NULL)
    return lw_open_episode_get_saver (self->episode);

  return self->active != NULL ? lw_clip_get_saver (self->active) : NULL;
}

const LwLastExport *
lw_workspace_get_last_export (LwWorkspace *self)
{
  const LwLastExport *own = self->active != NULL ? lw_clip_get_last_export (self->active) : NULL;

  return own != NULL ? own : self->last_export;
}

LwDrafts *
lw_workspace_get_drafts (LwWorkspace *self)
{
  return self->drafts;
}

LwRecentFiles *
lw_workspace_get_recent_files (LwWorkspace *self)
{
  return self->recent_files;
}

static GType
get_item_type (GListModel *model)
{
  return LW_TYPE_CLIP;
}

static guint
get_n_items (GListModel *model)
{
  return LW_WORKSPACE (model)->clips->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  const GPtrArray *clips = LW_WORKSPACE (model)->clips;

  return position < clips->len ? g_object_ref (clips->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
lw_workspace_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LwWorkspace *self = LW_WORKSPACE (object);

  if (id == PROP_ACTIVE)
    g_value_set_object (value, self->active);
  else if (id == PROP_EPISODE)
    g_value_set_object (value, self->episode);
  else
    g_value_set_boolean (value, lw_workspace_is_busy (self));
}

static void
lw_workspace_dispose (GObject *object)
{
  lw_workspace_close_all (LW_WORKSPACE (object));

  G_OBJECT_CLASS (lw_workspace_parent_class)->dispose (object);
}

static void
lw_workspace_finalize (GObject *object)
{
  LwWorkspace *self = LW_WORKSPACE (object);

  g_ptr_array_unref (self->clips);
  g_ptr_array_unref (self->savers);
  g_strfreev (self->data_roots);
  lw_look_clear (&self->look);
  lw_last_export_set (&self->last_export, NULL);
  g_object_unref (self->drafts);
  g_object_unref (self->recent_files);

  G_OBJECT_CLASS (lw_workspace_parent_class)->finalize (object);
}

static void
lw_workspace_class_init (LwWorkspaceClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = lw_workspace_get_property;
  object_class->dispose = lw_workspace_dispose;
  object_class->finalize = lw_workspace_finalize;

  properties[PROP_ACTIVE] = g_param_spec_object ("active", NULL, NULL, LW_TYPE_CLIP,
                                                 G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_EPISODE] = g_param_spec_object ("episode", NULL, NULL, LW_TYPE_OPEN_EPISODE,
                                                  G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  properties[PROP_BUSY] =
    g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  g_signal_new ("transcript-ready", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, LW_TYPE_CLIP, G_TYPE_STRING);
  g_signal_new ("encoding-needed", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 3, G_TYPE_STRV, G_TYPE_UINT, G_TYPE_STRING);
  g_signal_new ("model-undecided", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_STRV, G_TYPE_INT);
  g_signal_new ("columns-needed", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
  g_signal_new ("hinted", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_STRING, G_TYPE_BOOLEAN);
  g_signal_new ("failed", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_STRING, G_TYPE_STRING);
}

static void
lw_workspace_init (LwWorkspace *self)
{
  self->clips = g_ptr_array_new_with_free_func (g_object_unref);
  self->savers = g_ptr_array_new_with_free_func (g_object_unref);
  self->drafts = lw_drafts_new ();
  self->recent_files = lw_recent_files_new ();
}

LwWorkspace *
lw_workspace_new (void)
{
  return g_object_new (LW_TYPE_WORKSPACE, NULL);
}
