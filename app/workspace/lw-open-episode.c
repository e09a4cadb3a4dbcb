/* The list of lines, and the state that it shows. */

#include "workspace/lw-open-episode-private.h"

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LwOpenEpisode,
                               lw_open_episode,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

enum
{
  PROP_ACTIVE = 1,
  PROP_CLIP,
  PROP_N_WAITING,
  PROP_ANALYSING,
  PROP_LINE_ONLY,
  PROP_EXPORTING,
  PROP_EXPORT_PROGRESS,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

static void
notify (LwOpenEpisode *self, guint id)
{
  g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

/* Changes */

LwEpisodeWork *
lw_open_episode_begin_change (LwOpenEpisode *self)
{
  g_autoptr (LwEpisodeWork) old = self->work;

  return self->work = lw_episode_work_copy (old);
}

static gboolean
has_failed (const LwEpisodeLine *line)
{
  return line->status == LW_LINE_FAILED || line->status == LW_LINE_MISSING;
}

void
lw_open_episode_end_change (LwOpenEpisode *self)
{
  guint n_waiting = 0;
  gboolean has_news = FALSE;
  gboolean was_modified = lw_document_saver_is_modified (self->saver);

  lw_document_saver_set_document (self->saver, self->work,
                                  self->opened != NULL
                                    && lw_episode_work_kind.is_same (self->work, self->opened));
  for (guint i = 0; i < self->lines->len; i++)
    {
      const LwEpisodeLine *record = lw_episode_get_line (self->work->episode, i);
      LwOpenLine *line = self->lines->pdata[i];

      n_waiting += record->status == LW_LINE_WAITING;
      if (record == line->record)
        continue;

      has_news |= has_failed (record) || has_failed (line->record) || record->mismatches
                  || line->record->mismatches || record->lost_fixes != line->record->lost_fixes
                  || g_strcmp0 (record->sound, line->record->sound) != 0;
      lw_folder_watch_add (self->watch, record->sound);
      lw_open_line_set_record (line, record);
    }

  if (n_waiting != self->n_waiting)
    {
      self->n_waiting = n_waiting;
      notify (self, PROP_N_WAITING);
    }
  if (was_modified != lw_document_saver_is_modified (self->saver))
    g_signal_emit_by_name (self->saver, "changed");
  if (has_news)
    g_signal_emit_by_name (self, "problems-changed");
  g_signal_emit_by_name (self, "changed");
}

static void
on_save_ended (LwOpenEpisode *self, const char *path, const GError *error)
{
  if (error != NULL || self->is_closed)
    return;

  lw_episode_work_settle (lw_open_episode_begin_change (self), path);
  lw_open_episode_end_change (self);
}

/* Lines */

LwOpenLine *
lw_open_episode_get_active (LwOpenEpisode *self)
{
  return self->near[LW_NEAR_ACTIVE];
}

LwOpenLine *
lw_open_episode_find_line (LwOpenEpisode *self, const char *id)
{
  int index = lw_episode_find_line (self->work->episode, id);

  return index >= 0 && (guint) index < self->lines->len ? self->lines->pdata[index] : NULL;
}

LwOpenLine *
lw_open_episode_find_clip (LwOpenEpisode *self, const LwClip *clip)
{
  for (const GList *link = self->seen.head; link != NULL; link = link->next)
    if (((LwOpenLine *) link->data)->clip == clip)
      return link->data;

  return NULL;
}

gboolean
lw_open_episode_has_line (LwOpenEpisode *self, const LwOpenLine *line)
{
  return line != NULL && !self->is_closed && line->index < self->lines->len
         && self->lines->pdata[line->index] == line;
}

/* What was made ready for a line holds its sound, so it goes when the line is no longer near. */
void
lw_open_episode_set_near (LwOpenEpisode *self,
                          LwOpenLine *active,
                          LwOpenLine *next,
                          LwOpenLine *previous)
{
  for (LwNear i = 0; i < LW_N_NEAR; i++)
    {
      LwOpenLine *old = self->near[i];

      if (old != NULL && old != active && old != next && old != previous
          && (old->opening != NULL || old->loads_to_show))
        lw_open_line_stop_loading (old);
    }

  self->near[LW_NEAR_ACTIVE] = active;
  self->near[LW_NEAR_NEXT] = next;
  self->near[LW_NEAR_PREVIOUS] = previous;
}

static void
set_line_only (LwOpenEpisode *self, gboolean is_line_only)
{
  if (is_line_only == self->is_line_only)
    return;

  /* A slider's next move must not join a step of the other kind. */
  if (self->shown != NULL)
    lw_clip_seal (self->shown->clip);
  self->is_line_only = is_line_only;
  notify (self, PROP_LINE_ONLY);
}

void
lw_open_episode_set_active (LwOpenEpisode *self, LwOpenLine *line)
{
  if (!lw_open_episode_has_line (self, line) || line == self->near[LW_NEAR_ACTIVE])
    return;

  lw_open_episode_set_near (
    self, line, line->index + 1 < self->lines->len ? self->lines->pdata[line->index + 1] : NULL,
    line->index > 0 ? self->lines->pdata[line->index - 1] : NULL);
  set_line_only (self, FALSE);
  notify (self, PROP_ACTIVE);
  lw_open_episode_update_loading (self);
  notify (self, PROP_CLIP);
}

void
lw_open_episode_return_to (LwOpenEpisode *self, LwClip *clip)
{
  lw_open_episode_set_active (self, lw_open_episode_find_clip (self, clip));
}

void
lw_open_episode_expect (LwOpenEpisode *self, LwOpenLine *next, LwOpenLine *previous)
{
  lw_open_episode_set_near (self, self->near[LW_NEAR_ACTIVE],
                            lw_open_episode_has_line (self, next) ? next : NULL,
                            lw_open_episode_has_line (self, previous) ? previous : NULL);
  lw_open_episode_update_loading (self);
}

guint
lw_open_episode_count (LwOpenEpisode *self, LwOpenLineStatus status)
{
  guint count = 0;

  for (guint i = 0; i < self->lines->len; i++)
    count += lw_open_line_get_status (self->lines->pdata[i]) == status;

  return count;
}

/* State */

const LwEpisode *
lw_open_episode_get_episode (LwOpenEpisode *self)
{
  return self->work->episode;
}

LwDocumentSaver *
lw_open_episode_get_saver (LwOpenEpisode *self)
{
  return self->saver;
}

LwClip *
lw_open_episode_get_clip (LwOpenEpisode *self)
{
  return self->shown != NULL ? self->shown->clip : NULL;
}

gboolean
lw_open_episode_is_busy (LwOpenEpisode *self)
{
  return self->shown != self->near[LW_NEAR_ACTIVE];
}

gboolean
lw_open_episode_is_settled (LwOpenEpisode *self)
{
  return self->n_loading == 0 && self->exporting == NULL;
}

static void
set_analysing (LwOpenEpisode *self, gboolean is_analysing)
{
  self->is_analysing = is_analysing;
  for (guint i = 0; i < self->lines->len && !is_analysing; i++)
    {
      LwOpenLine *line = self->lines->pdata[i];

      if (line != self->near[LW_NEAR_ACTIVE] && line->loading != NULL)
        lw_open_line_stop_loading (line);
    }

  lw_open_episode_update_loading (self);
}

void
lw_open_episode_close (LwOpenEpisode *self)
{
  self->is_closed = TRUE;
  lw_open_episode_set_near (self, NULL, NULL, NULL);
  for (guint i = 0; i < self->lines->len; i++)
    {
      lw_open_line_stop_loading (self->lines->pdata[i]);
      lw_open_episode_drop_clip (self, self->lines->pdata[i]);
    }

  lw_document_saver_close (self->saver);
}

static GType
get_item_type (GListModel *model)
{
  return LW_TYPE_OPEN_LINE;
}

static guint
get_n_items (GListModel *model)
{
  return LW_OPEN_EPISODE (model)->lines->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  const GPtrArray *lines = LW_OPEN_EPISODE (model)->lines;

  return position < lines->len ? g_object_ref (lines->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
lw_open_episode_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LwOpenEpisode *self = LW_OPEN_EPISODE (object);

  switch (id)
    {
    case PROP_ACTIVE:
      g_value_set_object (value, lw_open_episode_get_active (self));
      break;
    case PROP_CLIP:
      g_value_set_object (value, lw_open_episode_get_clip (self));
      break;
    case PROP_N_WAITING:
      g_value_set_uint (value, self->n_waiting);
      break;
    case PROP_ANALYSING:
      g_value_set_boolean (value, self->is_analysing);
      break;
    case PROP_LINE_ONLY:
      g_value_set_boolean (value, self->is_line_only);
      break;
    case PROP_EXPORTING:
      g_value_set_boolean (value, self->exporting != NULL);
      break;
    default:
      g_value_set_double (value, lw_open_episode_get_export_progress (self));
    }
}

static void
lw_open_episode_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_ANALYSING)
    set_analysing (LW_OPEN_EPISODE (object), g_value_get_boolean (value));
  else
    set_line_only (LW_OPEN_EPISODE (object), g_value_get_boolean (value));
}

static void
lw_open_episode_finalize (GObject *object)
{
  LwOpenEpisode *self = LW_OPEN_EPISODE (object);

  lw_episode_work_unref (self->work);
  g_clear_pointer (&self->opened, lw_episode_work_unref);
  g_ptr_array_unref (self->lines);
  g_object_unref (self->saver);
  g_object_unref (self->watch);
  g_hash_table_unref (self->characters);

  G_OBJECT_CLASS (lw_open_episode_parent_class)->finalize (object);
}

static void
lw_open_episode_class_init (LwOpenEpisodeClass *klass)
{
  const GParamFlags read = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  const GType type = LW_TYPE_OPEN_EPISODE;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = lw_open_episode_get_property;
  object_class->set_property = lw_open_episode_set_property;
  object_class->finalize = lw_open_episode_finalize;

  properties[PROP_ACTIVE] = g_param_spec_object ("active", NULL, NULL, LW_TYPE_OPEN_LINE, read);
  properties[PROP_CLIP] = g_param_spec_object ("clip", NULL, NULL, LW_TYPE_CLIP, read);
  properties[PROP_N_WAITING] = g_param_spec_uint ("n-waiting", NULL, NULL, 0, G_MAXUINT, 0, read);
  properties[PROP_ANALYSING] =
    g_param_spec_boolean ("analysing", NULL, NULL, TRUE, read | G_PARAM_WRITABLE);
  properties[PROP_LINE_ONLY] = g_param_spec_boolean (
    "line-only", NULL, NULL, FALSE, read | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY);
  properties[PROP_EXPORTING] = g_param_spec_boolean ("exporting", NULL, NULL, FALSE, read);
  properties[PROP_EXPORT_PROGRESS] =
    g_param_spec_double ("export-progress", NULL, NULL, 0, 1, 0, read);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  g_signal_new ("changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("problems-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("exported", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 4,
                G_TYPE_STRING, G_TYPE_STRV, G_TYPE_BOOLEAN, G_TYPE_PTR_ARRAY);
  g_signal_new ("hinted", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                G_TYPE_STRING, G_TYPE_BOOLEAN);
  g_signal_new ("clip-dropped", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                LW_TYPE_CLIP);
}

static void
lw_open_episode_init (LwOpenEpisode *self)
{
  self->lines = g_ptr_array_new_with_free_func (g_object_unref);
  self->watch = lw_folder_watch_new ();
  self->characters =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) lw_media_unref);
  self->is_analysing = TRUE;
}

LwOpenEpisode *
lw_open_episode_new (const LwEpisodeWork *work, const LwFileVersion *version, LwDraft *draft)
{
  LwOpenEpisode *self = g_object_new (LW_TYPE_OPEN_EPISODE, NULL);

  self->work = lw_episode_work_ref (work);
  self->opened = draft == NULL ? lw_episode_work_ref (work) : NULL;
  self->saver = lw_document_saver_new (&lw_episode_work_kind, draft);
  if (version != NULL)
    lw_document_saver_set_project (self->saver, work->source, version, work);

  for (guint i = 0; i < work->episode->lines->len; i++)
    g_ptr_array_add (self->lines, lw_open_line_new (lw_episode_get_line (work->episode, i)));
  lw_open_episode_follow_lines (self);
  lw_open_episode_end_change (self);

  g_signal_connect_object (self->watch, "changed", G_CALLBACK (lw_open_episode_follow_files), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->saver, "save-ended", G_CALLBACK (on_save_ended), self,
                           G_CONNECT_SWAPPED);
  if (self->lines->len > 0)
    lw_open_episode_set_active (self, self->lines->pdata[0]);

  return self;
}
