#include "workspace/lw-workspace.h"

#include "audio/lw-decode.h"
#include "lw-task.h"
#include "model/lw-i18n.h"

typedef struct
{
  LwOpening *opening;
  LwClip *clip;    /* that it changes or replaces; %NULL is the active one when its turn comes */
  LwOpenMode mode; /* of a drop, whose kind is settled then too */
} Request;

struct _LwWorkspace
{
  GObject parent_instance;

  GPtrArray *clips;
  LwClip *active;
  GPtrArray *savers; /* of the open clips, and of closed ones that are still being written */
  LwLook look;       /* that waits for a first clip */
  LwLastExport *last_export; /* of any clip; nullable */
  LwDrafts *drafts;
  LwRecentFiles *recent_files;

  GQueue requests; /* that wait for the one that runs */
  GCancellable *opening;
  gboolean saved_meanwhile;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LwWorkspace,
                               lw_workspace,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

enum
{
  PROP_ACTIVE = 1,
  PROP_BUSY,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

static void open_next (LwWorkspace *self);
static void drop_requests (LwWorkspace *self);

static void
notify_busy (LwWorkspace *self)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_BUSY]);
}

static void
fail (LwWorkspace *self, const char *title, const char *cause)
{
  g_signal_emit_by_name (self, "failed", title, cause);
}

static void
hint (LwWorkspace *self, const char *text, gboolean has_notes)
{
  g_signal_emit_by_name (self, "hinted", text, has_notes);
}

/* The clips */

static gboolean
is_saving (LwWorkspace *self)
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
    fail (self, _ ("Could Not Save"), error->message);

  open_next (self);
}

static void
on_draft_failed (LwWorkspace *self, const char *cause)
{
  g_autofree char *text =
    g_strdup_printf (_ ("%s. Until you save, a crash would lose your changes"), cause);

  fail (self, _ ("Could Not Keep a Draft"), text);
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

/* Takes @clip. */
static void
add_clip (LwWorkspace *self, LwClip *clip, guint position)
{
  LwDocumentSaver *saver = lw_clip_get_saver (clip);

  follow (self, clip, "notify::busy", G_CALLBACK (notify_busy));
  follow (self, clip, "exported", G_CALLBACK (on_exported));
  follow (self, clip, "hinted", G_CALLBACK (hint));
  follow (self, clip, "failed", G_CALLBACK (fail));
  follow (self, saver, "save-ended", G_CALLBACK (on_save_ended));
  follow (self, saver, "draft-failed", G_CALLBACK (on_draft_failed));
  follow (self, saver, "closed", G_CALLBACK (on_saver_closed));

  if (self->last_export != NULL)
    lw_clip_resume_export (clip, self->last_export);

  g_ptr_array_add (self->savers, g_object_ref (saver));
  g_ptr_array_insert (self->clips, (int) position, clip);
  g_list_model_items_changed (G_LIST_MODEL (self), position, 0, 1);
  lw_workspace_set_active (self, clip);
}

void
lw_workspace_close (LwWorkspace *self, LwClip *clip)
{
  g_autoptr (LwClip) closed = NULL;
  guint position;

  if (!g_ptr_array_find (self->clips, clip, &position))
    return;

  if (clip == self->active)
    lw_workspace_set_active (
      self, self->clips->len > 1 ? self->clips->pdata[position > 0 ? position - 1 : 1] : NULL);

  closed = g_ptr_array_steal_index (self->clips, position);
  lw_clip_close (closed);
  g_list_model_items_changed (G_LIST_MODEL (self), position, 1, 0);
}

void
lw_workspace_close_active (LwWorkspace *self)
{
  drop_requests (self);
  lw_workspace_close (self, self->active);
}

void
lw_workspace_close_all (LwWorkspace *self)
{
  drop_requests (self);
  lw_workspace_set_active (self, NULL);
  while (self->clips->len > 0)
    lw_workspace_close (self, self->clips->pdata[self->clips->len - 1]);
}

/* The queue */

static void
request_free (gpointer data)
{
  Request *self = data;

  g_clear_pointer (&self->opening, lw_opening_free);
  g_clear_object (&self->clip);
  g_free (self);
}

static gboolean
is_open (LwWorkspace *self, LwClip *clip)
{
  return g_ptr_array_find (self->clips, clip, NULL);
}

static gboolean
makes_clip (const LwOpening *opening)
{
  return opening->kind == LW_OPENING_OPEN || opening->kind == LW_OPENING_RECOVER;
}

static void
take_new_clip (LwWorkspace *self, const Request *request)
{
  guint position = self->clips->len;
  gboolean replaces =
    request->mode != LW_OPEN_BESIDE && g_ptr_array_find (self->clips, request->clip, &position);

  lw_look_clear (&self->look);
  add_clip (self, lw_clip_new (request->opening), position);
  if (replaces)
    lw_workspace_close (self, request->clip);
}

static void
keep_look (LwWorkspace *self, const LwLook *look)
{
  lw_look_merge (&self->look, look);
  hint (self,
        look->character != NULL ? _ ("The character is ready. Now drop cues, a capture or a sound")
                                : _ ("The mouths are ready. Now drop cues or a sound"),
        FALSE);
}

static void
remember_files (LwWorkspace *self, const LwOpening *opening, LwClip *clip)
{
  char **tracks = opening->drop->tracks;

  for (char **path = tracks;
       *path != NULL && opening->first_recipe == NULL && opening->kind != LW_OPENING_RELINK; path++)
    if (lw_inputs_find_source (lw_clip_get_inputs (clip), *path) != NULL
        || (tracks[1] == NULL && lw_sound_is_likely (*path)))
      lw_recent_files_add (self->recent_files, *path);
}

static void
take_result (LwWorkspace *self, const Request *request)
{
  LwOpening *opening = request->opening;
  LwClip *clip;

  if (opening->needs_choice)
    {
      g_signal_emit_by_name (self, "model-undecided", opening->drop->character,
                             opening->drop->undecided, request->mode);
      return;
    }

  if (makes_clip (opening))
    take_new_clip (self, request);
  else if (request->clip == NULL)
    keep_look (self, &opening->look);
  else if (is_open (self, request->clip))
    lw_clip_take_opening (request->clip, opening);

  clip = makes_clip (opening) ? self->active : request->clip;
  if (!is_open (self, clip))
    return;

  remember_files (self, opening, clip);
  if (opening->drop->transcript != NULL && lw_clip_get_sound (clip) != NULL)
    g_signal_emit_by_name (self, "transcript-ready", clip, opening->drop->transcript);
}

/* The user gave up the nullable @clip for files that have not come, and not for nothing. */
static void
take_back_discard (LwClip *clip)
{
  if (clip != NULL)
    lw_document_saver_set_discarded (lw_clip_get_saver (clip), FALSE);
}

static void
report_failure (LwWorkspace *self, const Request *request, const GError *error)
{
  const LwOpening *opening = request->opening;

  take_back_discard (request->clip);
  if (opening->paths != NULL && g_error_matches (error, LW_ERROR, LW_ERROR_ENCODING))
    {
      g_signal_emit_by_name (self, "encoding-needed", opening->paths, request->mode,
                             error->message);
      return;
    }

  fail (self,
        opening->kind == LW_OPENING_RELINK ? _ ("Could Not Read the Sound")
        : opening->drop->tracks[0] == NULL && opening->drop->character != NULL
          ? _ ("Could Not Use the Character")
          : _ ("Could Not Open the File"),
        error->message);
}

static void
open_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  GError *error = NULL;

  if (lw_opening_run (((Request *) data)->opening, cancellable, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static void
on_opened (GObject *object, GAsyncResult *result, gpointer data)
{
  LwWorkspace *self = LW_WORKSPACE (object);
  Request *request = g_task_get_task_data (G_TASK (result));
  gboolean had_draft = request->opening->draft != NULL;
  gboolean is_stale = g_task_get_cancellable (G_TASK (result)) != self->opening;
  g_autoptr (GError) error = NULL;

  /* What was read may be older than what has been saved since. */
  if (!is_stale && (self->saved_meanwhile || is_saving (self))
      && lw_drop_has_project (request->opening->drop))
    g_queue_push_head (&self->requests, g_steal_pointer (&request));
  else if (!is_stale && g_task_propagate_boolean (G_TASK (result), &error))
    take_result (self, request);
  else if (!is_stale)
    report_failure (self, request, error);

  /* A draft that could not be opened is offered again. */
  g_clear_pointer (&request, request_free);
  if (had_draft)
    lw_drafts_refresh (self->drafts);

  if (lw_task_finish (&self->opening, result))
    open_next (self);
}

static gboolean
is_only_a_sound (LwClip *clip)
{
  const LwDocument *document = lw_clip_get_document (clip);

  return document->path == NULL && document->voices->len == 0
         && lw_document_saver_get_project_path (lw_clip_get_saver (clip)) == NULL;
}

static gboolean
replaces (const LwDrop *drop, LwClip *clip)
{
  return is_only_a_sound (clip) ? lw_drop_has_project (drop) : lw_drop_has_track (drop);
}

static gboolean
joins (const Request *request)
{
  const LwOpening *opening = request->opening;

  if (opening->drop->tracks[0] == NULL)
    return TRUE;
  if (request->clip == NULL || request->mode == LW_OPEN_BESIDE || opening->first_recipe != NULL)
    return FALSE;

  return request->mode == LW_OPEN_ADDING || !replaces (opening->drop, request->clip);
}

/* What a request does depends on what is open when its turn comes. Returns %FALSE if that is
 * nothing. */
static gboolean
settle (LwWorkspace *self, Request *request)
{
  LwOpening *opening = request->opening;
  const char *first = opening->drop->tracks[0];

  switch (opening->kind)
    {
    case LW_OPENING_OPEN:
    case LW_OPENING_ADD:
      g_set_object (&request->clip, self->active);
      opening->kind = joins (request) ? LW_OPENING_ADD : LW_OPENING_OPEN;
      return request->clip != NULL || first != NULL || opening->drop->character != NULL
             || opening->drop->mouths != NULL;
    case LW_OPENING_RECOVER:
      g_set_object (&request->clip, self->active);
      return TRUE;
    case LW_OPENING_REREAD:
      return is_open (self, request->clip)
             && lw_inputs_find_source (lw_clip_get_inputs (request->clip), first) != NULL;
    case LW_OPENING_REVERT:
      return is_open (self, request->clip)
             && g_strcmp0 (first,
                           lw_document_saver_get_project_path (lw_clip_get_saver (request->clip)))
                  == 0;
    case LW_OPENING_RELINK:
    default:
      return is_open (self, request->clip);
    }
}

/* One at a time, since each builds on the last: a sound joins the track that was dropped before.
 * They also wait for saves, which may be writing the very project that is to be read. */
static void
open_next (LwWorkspace *self)
{
  while (self->opening == NULL && self->requests.length > 0 && !is_saving (self))
    {
      Request *request = g_queue_pop_head (&self->requests);
      LwOpeningBase base = { 0 };

      if (!settle (self, request))
        {
          request_free (request);
          continue;
        }

      if (request->clip != NULL)
        base = lw_clip_get_opening_base (request->clip);
      lw_opening_start_from (request->opening, &base);
      if (makes_clip (request->opening) && request->opening->first_recipe == NULL)
        lw_look_merge (&request->opening->look, &self->look);

      /* The task does not free the request: it holds a clip, which must end on this thread. */
      self->saved_meanwhile = FALSE;
      lw_task_start (&self->opening, self, open_thread, request, NULL, on_opened);
    }

  notify_busy (self);
}

/* Takes @opening. @clip is nullable. */
static void
enqueue (LwWorkspace *self, LwOpening *opening, LwClip *clip, LwOpenMode mode)
{
  Request *request = g_new (Request, 1);

  *request = (Request){ opening, clip != NULL ? g_object_ref (clip) : NULL, mode };
  g_queue_push_tail (&self->requests, request);
  open_next (self);
}

static LwDrop *
sort_files (LwWorkspace *self, const char *const *paths, LwModelUse use)
{
  return lw_drop_new (paths, self->active != NULL && lw_clip_get_sound (self->active) != NULL, use);
}

static LwOpening *
new_opening_of (LwOpeningKind kind, const char *path)
{
  return lw_opening_new (kind, lw_drop_new_for_tracks ((const char *[]){ path, NULL }));
}

void
lw_workspace_open (LwWorkspace *self, const char *const *paths, LwOpenMode mode)
{
  lw_workspace_open_as (self, paths, mode, LW_MODEL_AS_CHARACTER, NULL);
}

void
lw_workspace_open_as (LwWorkspace *self,
                      const char *const *paths,
                      LwOpenMode mode,
                      LwModelUse use,
                      const char *encoding)
{
  LwOpening *opening = lw_opening_new (LW_OPENING_OPEN, sort_files (self, paths, use));

  opening->paths = g_strdupv ((char **) paths);
  opening->encoding = g_strdup (encoding);
  enqueue (self, opening, NULL, mode);
}

void
lw_workspace_use_character (LwWorkspace *self, const char *path)
{
  LwDrop *drop = lw_drop_new_for_tracks ((const char *[]){ NULL });

  drop->character = g_canonicalize_filename (path, NULL);
  enqueue (self, lw_opening_new (LW_OPENING_OPEN, drop), NULL, LW_OPEN_ADDING);
}

gboolean
lw_workspace_would_replace (LwWorkspace *self, const char *const *paths, LwModelUse use)
{
  g_autoptr (LwDrop) drop = sort_files (self, paths, use);

  return self->active != NULL && replaces (drop, self->active);
}

void
lw_workspace_open_demo (LwWorkspace *self, const char *const *paths, const char *const *recipe)
{
  LwOpening *opening = lw_opening_new (LW_OPENING_OPEN, lw_drop_new_for_tracks (paths));

  opening->first_recipe = g_strdupv ((char **) recipe);
  enqueue (self, opening, NULL, LW_OPEN_IN_PLACE);
}

gboolean
lw_workspace_recover (LwWorkspace *self, const char *id)
{
  LwDraft *draft = lw_draft_claim (id);

  if (draft != NULL)
    {
      LwOpening *opening = new_opening_of (LW_OPENING_RECOVER, draft->path);

      opening->draft = draft;
      enqueue (self, opening, NULL, LW_OPEN_IN_PLACE);
    }
  else
    {
      take_back_discard (self->active);
    }

  lw_drafts_refresh (self->drafts);
  return draft != NULL;
}

void
lw_workspace_reread (
  LwWorkspace *self, LwClip *clip, guint index, const char *option, const char *value)
{
  const LwSource *source = lw_clip_get_inputs (clip)->sources->pdata[index];
  LwOpening *opening = new_opening_of (LW_OPENING_REREAD, source->path);

  opening->option = g_strdup (option);
  opening->value = g_strdup (value);
  enqueue (self, opening, clip, LW_OPEN_ADDING);
}

void
lw_workspace_reload (LwWorkspace *self, LwClip *clip)
{
  const char *project = lw_document_saver_get_project_path (lw_clip_get_saver (clip));
  g_auto (GStrv) changed = lw_clip_dup_files (clip, TRUE);
  g_auto (GStrv) all = lw_clip_dup_files (clip, FALSE);
  const char *const *paths = (const char *const *) (changed[0] != NULL ? changed : all);

  if (project != NULL && g_strv_contains (paths, project))
    enqueue (self, new_opening_of (LW_OPENING_REVERT, project), clip, LW_OPEN_ADDING);
  else if (paths[0] != NULL)
    enqueue (self, lw_opening_new (LW_OPENING_REREAD, lw_drop_new_for_tracks (paths)), clip,
             LW_OPEN_ADDING);
}

void
lw_workspace_relink_sound (LwWorkspace *self, LwClip *clip, const char *path)
{
  enqueue (self, new_opening_of (LW_OPENING_RELINK, path), clip, LW_OPEN_ADDING);
}

static void
drop_requests (LwWorkspace *self)
{
  g_queue_clear_full (&self->requests, request_free);
  lw_task_stop (&self->opening);
  lw_drafts_refresh (self->drafts);
  notify_busy (self);
}

void
lw_workspace_cancel (LwWorkspace *self)
{
  if (self->active != NULL)
    lw_clip_cancel (self->active);
  take_back_discard (self->active);
  drop_requests (self);
}

/* State */

gboolean
lw_workspace_is_busy (LwWorkspace *self)
{
  return self->opening != NULL || self->requests.length > 0
         || (self->active != NULL && lw_clip_is_busy (self->active));
}

gboolean
lw_workspace_is_writing (LwWorkspace *self)
{
  return is_saving (self) || self->savers->len > self->clips->len;
}

LwClip *
lw_workspace_get_active (LwWorkspace *self)
{
  return self->active;
}

void
lw_workspace_set_active (LwWorkspace *self, LwClip *clip)
{
  g_return_if_fail (clip == NULL || is_open (self, clip));

  if (clip == self->active)
    return;

  self->active = clip;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_ACTIVE]);
  notify_busy (self);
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
  properties[PROP_BUSY] =
    g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  g_signal_new ("transcript-ready", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, LW_TYPE_CLIP, G_TYPE_STRING);
  g_signal_new ("encoding-needed", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 3, G_TYPE_STRV, G_TYPE_UINT, G_TYPE_STRING);
  g_signal_new ("model-undecided", LW_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_STRV, G_TYPE_INT);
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
