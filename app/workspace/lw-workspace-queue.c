/* The queue in which every file waits to be read, and what each does to what is open. */

#include "workspace/lw-workspace-private.h"

#include "audio/lw-decode.h"
#include "episode/lw-episode-file.h"
#include "io/lw-path.h"
#include "jobs/lw-combine.h"
#include "jobs/lw-transcript-file.h"
#include "lw-task.h"
#include "model/lw-i18n.h"
#include "video/lw-video-file.h"
#include "workspace/lw-clip-edits.h"
#include "workspace/lw-episode-opening.h"

typedef struct
{
  LwOpening *opening;
  LwClip *clip;    /* that it changes or replaces; %NULL is the active one when its turn comes */
  LwOpenMode mode; /* of a drop, whose kind is settled then too */

  LwEpisodeOpening *lines; /* if the drop or the draft is an episode, or lines for one */
  LwOpenEpisode *episode;  /* that they join; nullable */
} Request;

static void
fail (LwWorkspace *self, const char *title, const char *cause)
{
  g_signal_emit_by_name (self, "failed", title, cause);
}

static void
hint (LwWorkspace *self, const char *text)
{
  g_signal_emit_by_name (self, "hinted", text, FALSE);
}

/* Takes @opening. @clip is nullable. */
static Request *
request_new (LwOpening *opening, LwClip *clip, LwOpenMode mode)
{
  Request *self = g_new (Request, 1);

  *self = (Request){ opening, clip != NULL ? g_object_ref (clip) : NULL, mode };
  if (lw_drop_has_lines (opening->drop))
    self->lines = lw_episode_opening_new (NULL);

  return self;
}

static void
request_free (gpointer data)
{
  Request *self = data;

  g_clear_pointer (&self->opening, lw_opening_free);
  g_clear_object (&self->clip);
  g_clear_pointer (&self->lines, lw_episode_opening_free);
  g_clear_object (&self->episode);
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
  lw_look_clear (&self->look);
  lw_workspace_add_clip (self, lw_clip_new (request->opening),
                         request->mode != LW_OPEN_BESIDE ? request->clip : NULL);
}

static void
keep_look (LwWorkspace *self, const LwLook *look)
{
  lw_look_merge (&self->look, look);
  hint (self, look->character != NULL
                ? _ ("The character is ready. Now drop cues, a capture or a sound")
                : _ ("The mouths are ready. Now drop cues or a sound"));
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

/* A look is put on once there is a line to wear it. Both are nullable. */
static void
request_look (LwWorkspace *self, const char *character, const char *mouths)
{
  LwDrop *drop;

  if (character == NULL && mouths == NULL)
    return;

  drop = lw_drop_new_for_tracks ((const char *[]){ NULL });
  drop->character = g_strdup (character);
  drop->mouths = g_strdup (mouths);
  g_queue_push_head (&self->requests,
                     request_new (lw_opening_new (LW_OPENING_OPEN, drop), NULL, LW_OPEN_ADDING));
}

static void
take_lines (LwWorkspace *self, const Request *request)
{
  const LwDrop *drop = request->opening->drop;
  const LwEpisodeOpening *lines = request->lines;
  LwDraft *draft = g_steal_pointer (&request->opening->draft);
  gboolean is_saved = draft == NULL && drop->episode != NULL;

  if (request->episode == NULL)
    lw_workspace_add_episode (
      self, lw_open_episode_new (lines->work, is_saved ? &lines->version : NULL, draft));
  else if (request->episode == self->episode)
    lw_open_episode_take_lines (self->episode, lines->work->episode);
  if (self->episode != NULL)
    lw_open_episode_add_data_roots (self->episode, (const char *const *) self->data_roots);

  if (is_saved || drop->sheet != NULL)
    lw_recent_files_add (self->recent_files, is_saved ? drop->episode : drop->sheet);
  for (guint i = 0; i < lines->notes->len; i++)
    hint (self, lw_notes_get (lines->notes, i)->text);

  request_look (self, drop->character, drop->mouths);
  request_look (self, self->look.character != NULL ? self->look.character->path : NULL,
                self->look.mouths);
  lw_look_clear (&self->look);
}

static void
take_words (LwWorkspace *self, LwOpenLine *line, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *words = lw_transcript_load (path, NULL, NULL, &error);

  if (words != NULL)
    lw_open_episode_set_text (self->episode, line, words);
  else
    fail (self, _ ("Could Not Open the File"), error->message);
}

/* A sound that is dropped is for the line whose id it has, or else for the one in view. */
static void
take_recording (LwWorkspace *self, const Request *request)
{
  const LwDrop *drop = request->opening->drop;
  g_autofree char *stem = lw_path_dup_stem (drop->tracks[0]);
  g_autofree char *name = g_filename_display_basename (drop->tracks[0]);
  g_autofree char *text = NULL;
  LwOpenLine *line =
    request->opening->paths != NULL ? lw_open_episode_find_line (self->episode, stem) : NULL;

  if (line == NULL)
    line = lw_open_episode_find_clip (self->episode, request->clip);

  lw_open_episode_set_sound (self->episode, line, drop->tracks[0]);
  if (drop->transcript != NULL)
    take_words (self, line, drop->transcript);
  request_look (self, drop->character, drop->mouths);
  lw_open_episode_set_active (self->episode, line);

  text = g_strdup_printf (_ ("“%s” is now the sound of “%s”"), name, lw_open_line_get_id (line));
  hint (self, text);
}

static void
take_video (LwWorkspace *self, LwClip *clip, const char *path)
{
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text =
    g_strdup_printf (_ ("“%s” is now the reference video. The sound stays as it was"), name);

  lw_clip_link_video (clip, path);
  hint (self, text);
}

/* Only the first of two takes is used, where the user may have hoped to join them. */
static void
offer_splice (const LwOpening *opening, LwClip *clip)
{
  const LwSource *rival = lw_inputs_find_rival_take (lw_clip_get_inputs (clip));
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  if (rival == NULL || opening->kind == LW_OPENING_REREAD
      || !g_strv_contains ((const char *const *) opening->drop->tracks, rival->path))
    return;

  name = g_filename_display_basename (rival->path);
  text = g_strdup_printf (
    _ ("%s is a second take. To use it, choose Curves ▸ Splice from Another Take"), name);
  lw_clip_hint (clip, text, TRUE);
}

static void
take_result (LwWorkspace *self, const Request *request)
{
  LwOpening *opening = request->opening;
  LwClip *clip;

  if (request->lines != NULL)
    {
      take_lines (self, request);
      return;
    }

  if (opening->kind == LW_OPENING_RELINK && self->episode != NULL && is_open (self, request->clip))
    {
      take_recording (self, request);
      return;
    }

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
  offer_splice (opening, clip);
  if (opening->drop->video != NULL)
    take_video (self, clip, opening->drop->video);
  if (opening->drop->transcript != NULL && lw_clip_is_line (clip))
    take_words (self, lw_open_episode_find_clip (self->episode, clip), opening->drop->transcript);
  else if (opening->drop->transcript != NULL && lw_clip_get_sound (clip) != NULL)
    g_signal_emit_by_name (self, "transcript-ready", clip, opening->drop->transcript);
}

/* The user gave up their work for files that have not come, and not for nothing. */
static void
take_back_discard (LwWorkspace *self, LwClip *clip)
{
  LwDocumentSaver *saver = clip != NULL ? lw_clip_get_saver (clip) : lw_workspace_get_saver (self);

  if (saver != NULL)
    lw_document_saver_set_discarded (saver, FALSE);
}

static void
report_failure (LwWorkspace *self, const Request *request, const GError *error)
{
  const LwOpening *opening = request->opening;

  take_back_discard (self, request->clip);
  if (request->lines != NULL && request->lines->needs_columns)
    {
      g_signal_emit_by_name (self, "columns-needed", opening->drop->sheet, error->message);
      return;
    }

  if (opening->paths != NULL && g_error_matches (error, LW_ERROR, LW_ERROR_ENCODING))
    {
      g_signal_emit_by_name (self, "encoding-needed", opening->paths, request->mode,
                             error->message);
      return;
    }

  fail (self,
        opening->kind == LW_OPENING_RELINK ? _ ("Could Not Read the Sound")
        : request->lines == NULL && opening->drop->tracks[0] == NULL
            && opening->drop->character != NULL
          ? _ ("Could Not Use the Character")
          : _ ("Could Not Open the File"),
        error->message);
}

static void
open_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  LwOpening *opening = request->opening;
  GError *error = NULL;

  if (request->lines != NULL ? lw_episode_opening_run (
        request->lines, opening->drop, opening->draft, opening->encoding, cancellable, &error)
                             : lw_opening_run (opening, cancellable, &error))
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
  if (!is_stale && (self->saved_meanwhile || lw_workspace_is_saving (self))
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
    lw_workspace_open_next (self);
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

/* Sounds join an episode, and so does a folder of them if it lacks some. Another sheet is another
 * episode. */
static gboolean
joins_episode (LwWorkspace *self, const LwDrop *drop, LwOpenMode mode)
{
  if (self->episode == NULL || drop->episode != NULL || mode == LW_OPEN_BESIDE)
    return FALSE;
  if (mode == LW_OPEN_ADDING)
    return TRUE;
  if (drop->sheet != NULL)
    return g_strcmp0 (drop->sheet, lw_open_episode_get_episode (self->episode)->sheet) == 0;

  return !g_file_test (drop->sounds[0], G_FILE_TEST_IS_DIR)
         || lw_open_episode_count (self->episode, LW_OPEN_LINE_FAILED) > 0;
}

static gboolean
settle_lines (LwWorkspace *self, Request *request)
{
  /* One that is only to be read again may have been closed since. */
  if (request->episode != NULL && request->episode != self->episode)
    return FALSE;

  if (joins_episode (self, request->opening->drop, request->mode))
    {
      g_set_object (&request->episode, self->episode);
      request->lines->base = lw_episode_ref (lw_open_episode_get_episode (self->episode));
    }

  return TRUE;
}

static gboolean
is_recording (LwWorkspace *self, const Request *request)
{
  char **tracks = request->opening->drop->tracks;

  return self->episode != NULL && request->clip != NULL && request->mode != LW_OPEN_BESIDE
         && tracks[0] != NULL && tracks[1] == NULL && lw_sound_is_likely (tracks[0]);
}

/* What a request does depends on what is open when its turn comes. Returns %FALSE if that is
 * nothing. */
static gboolean
settle (LwWorkspace *self, Request *request)
{
  LwOpening *opening = request->opening;
  const char *first = opening->drop->tracks[0];

  if (request->lines != NULL)
    return settle_lines (self, request);

  switch (opening->kind)
    {
    case LW_OPENING_OPEN:
    case LW_OPENING_ADD:
      g_set_object (&request->clip, self->active);
      opening->kind = is_recording (self, request) ? LW_OPENING_RELINK
                      : joins (request)            ? LW_OPENING_ADD
                                                   : LW_OPENING_OPEN;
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

/* What is meant for the active line waits until that is in view. */
static gboolean
awaits_line (LwWorkspace *self, const Request *request)
{
  return self->episode != NULL && lw_open_episode_is_busy (self->episode) && request->lines == NULL
         && (request->mode == LW_OPEN_ADDING || !lw_drop_has_track (request->opening->drop));
}

/* One at a time, since each builds on the last: a sound joins the track that was dropped before.
 * They also wait for saves, which may be writing the very project that is to be read. */
void
lw_workspace_open_next (LwWorkspace *self)
{
  while (self->opening == NULL && self->requests.length > 0 && !lw_workspace_is_saving (self)
         && !awaits_line (self, g_queue_peek_head (&self->requests)))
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

  g_object_notify (G_OBJECT (self), "busy");
}

/* Takes @request. */
static void
push_request (LwWorkspace *self, Request *request)
{
  g_queue_push_tail (&self->requests, request);
  lw_workspace_open_next (self);
}

/* Takes @opening. @clip is nullable. */
static void
enqueue (LwWorkspace *self, LwOpening *opening, LwClip *clip, LwOpenMode mode)
{
  push_request (self, request_new (opening, clip, mode));
}

static LwDrop *
sort_files (LwWorkspace *self, const char *const *paths, LwModelUse use)
{
  return lw_drop_new (paths, self->active != NULL && lw_clip_get_sound (self->active) != NULL, use);
}

static LwOpening *
new_opening_of (LwOpeningKind kind, const char *path)
{
  LwDrop *drop = lw_drop_new_for_tracks ((const char *[]){ path, NULL });

  if (lw_episode_is_likely (path))
    drop->episode = g_steal_pointer (&drop->tracks[0]);

  return lw_opening_new (kind, drop);
}

/* The line whose id a lone video has, or %NULL. */
static LwOpenLine *
find_line_of_video (LwWorkspace *self, char **tracks)
{
  g_autofree char *stem = NULL;

  if (self->episode == NULL || g_strv_length (tracks) != 1 || !lw_video_has_suffix (tracks[0]))
    return NULL;

  stem = lw_path_dup_stem (tracks[0]);
  return lw_open_episode_find_line (self->episode, stem);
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
  LwOpenLine *line = find_line_of_video (self, opening->drop->tracks);

  /* A line that has failed wants a recording. Any other comes into view for its reference. */
  opening->sorts_video = line == NULL || lw_open_line_get_status (line) != LW_OPEN_LINE_FAILED;
  if (line != NULL && opening->sorts_video)
    lw_open_episode_set_active (self->episode, line);

  opening->paths = g_strdupv ((char **) paths);
  opening->encoding = g_strdup (encoding);
  enqueue (self, opening, NULL, mode);
}

/* @path and @columns are nullable. */
static Request *
request_sheet (const char *path, const char *const *columns, LwOpenMode mode)
{
  LwDrop *drop = lw_drop_new_for_tracks ((const char *[]){ NULL });
  Request *request = request_new (lw_opening_new (LW_OPENING_OPEN, drop), NULL, mode);

  drop->sheet = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  request->lines = lw_episode_opening_new (columns);

  return request;
}

void
lw_workspace_open_sheet (LwWorkspace *self, const char *path, const char *const *columns)
{
  push_request (self, request_sheet (path, columns, LW_OPEN_IN_PLACE));
}

void
lw_workspace_reread_sheet (LwWorkspace *self, const char *const *columns)
{
  Request *request;

  g_return_if_fail (self->episode != NULL);

  request =
    request_sheet (lw_open_episode_get_episode (self->episode)->sheet, columns, LW_OPEN_ADDING);
  request->episode = g_object_ref (self->episode);
  push_request (self, request);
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

  if (lw_drop_has_lines (drop))
    return lw_workspace_get_saver (self) != NULL && !joins_episode (self, drop, LW_OPEN_IN_PLACE);
  if (self->episode != NULL)
    return lw_drop_has_track (drop);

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
      take_back_discard (self, NULL);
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

  /* An episode is opened again, and what is unsaved stays as a draft. */
  if (lw_clip_is_line (clip) && project != NULL
      && g_strv_contains ((const char *const *) changed, project))
    enqueue (self, new_opening_of (LW_OPENING_OPEN, project), NULL, LW_OPEN_IN_PLACE);
  else if (lw_clip_is_line (clip) && changed[0] == NULL)
    lw_workspace_reread_sheet (self, NULL);
  else if (project != NULL && g_strv_contains (paths, project))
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

void
lw_workspace_drop_requests (LwWorkspace *self)
{
  g_queue_clear_full (&self->requests, request_free);
  lw_task_stop (&self->opening);
  lw_drafts_refresh (self->drafts);
  g_object_notify (G_OBJECT (self), "busy");
}

void
lw_workspace_cancel (LwWorkspace *self)
{
  if (self->active != NULL)
    lw_clip_cancel (self->active);
  take_back_discard (self, NULL);
  lw_workspace_drop_requests (self);
  if (self->episode != NULL)
    lw_open_episode_return_to (self->episode, self->active);
}
