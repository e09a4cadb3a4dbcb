/* The list of lines, and the state that it shows. */

#include "workspace/lw-open-episode-private.h"

#include <math.h>

#include "episode/lw-line-document.h"
#include "model/lw-i18n.h"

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

  lw_document_saver_set_document (self->saver, self->work, self->work->revision == 0);
  for (guint i = 0; i < self->lines->len; i++)
    {
      const LwEpisodeLine *record = lw_episode_get_line (self->work->episode, i);
      LwOpenLine *line = self->lines->pdata[i];

      n_waiting += record->status == LW_LINE_WAITING;
      if (record == line->record)
        continue;

      has_news |= has_failed (record) || has_failed (line->record);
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
static void
set_near (LwOpenEpisode *self, LwOpenLine *active, LwOpenLine *next, LwOpenLine *previous)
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

  set_near (self, line,
            line->index + 1 < self->lines->len ? self->lines->pdata[line->index + 1] : NULL,
            line->index > 0 ? self->lines->pdata[line->index - 1] : NULL);
  set_line_only (self, FALSE);
  notify (self, PROP_ACTIVE);
  lw_open_episode_go_on (self);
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
  set_near (self, self->near[LW_NEAR_ACTIVE], lw_open_episode_has_line (self, next) ? next : NULL,
            lw_open_episode_has_line (self, previous) ? previous : NULL);
  lw_open_episode_go_on (self);
}

guint
lw_open_episode_count (LwOpenEpisode *self, LwOpenLineStatus status)
{
  guint count = 0;

  for (guint i = 0; i < self->lines->len; i++)
    count += lw_open_line_get_status (self->lines->pdata[i]) == status;

  return count;
}

/* Taking in lines that were read anew */

static gboolean
has_other_row (const LwEpisodeLine *line, const LwEpisodeLine *other)
{
  return g_strcmp0 (line->sound, other->sound) != 0 || g_strcmp0 (line->text, other->text) != 0
         || g_strcmp0 (line->speaker, other->speaker) != 0
         || g_strcmp0 (line->language, other->language) != 0
         || g_strcmp0 (line->expression, other->expression) != 0;
}

/* The line's record as it is now, since it may have been fixed meanwhile, with the row of @read. */
static LwEpisodeLine *
revise (LwOpenLine *line, const LwEpisodeLine *read)
{
  LwEpisodeLine *record = lw_episode_line_copy (line->record);
  char **places[] = { &record->sound, &record->text, &record->speaker, &record->language,
                      &record->expression };
  const char *values[] = { read->sound, read->text, read->speaker, read->language,
                           read->expression };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_free (*places[i]);
      *places[i] = g_strdup (values[i]);
    }
  if (read->status == LW_LINE_WAITING)
    record->status = LW_LINE_WAITING;

  line->is_revised = TRUE;
  lw_open_line_stop_loading (line);
  return record;
}

static gboolean
holds_work (LwOpenEpisode *self, LwOpenLine *line)
{
  const LwDocument *document = g_hash_table_lookup (self->work->documents, line->record->id);

  return line->record->status == LW_LINE_APPROVED || line->record->status == LW_LINE_FIXED
         || (document != NULL && lw_line_document_is_fixed (document));
}

/* Gives @episode its records, and returns the lines to go with them. @left is from an id to each
 * present line, and keeps those that are gone. */
static GPtrArray *
match_lines (LwOpenEpisode *self, LwEpisode *episode, GHashTable *left)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < episode->lines->len; i++)
    {
      const LwEpisodeLine *read = lw_episode_get_line (episode, i);
      LwOpenLine *line = g_hash_table_lookup (left, read->id);

      g_hash_table_remove (left, read->id);
      g_ptr_array_add (lines, line != NULL ? g_object_ref (line) : lw_open_line_new (read));
      if (line != NULL)
        lw_episode_set_line (episode, i,
                             has_other_row (line->record, read)
                               ? revise (line, read)
                               : lw_episode_line_ref (line->record));
    }

  for (guint i = 0; i < self->lines->len; i++)
    {
      LwOpenLine *line = self->lines->pdata[i];

      if (holds_work (self, line) && g_hash_table_remove (left, line->record->id))
        {
          g_ptr_array_add (lines, g_object_ref (line));
          g_ptr_array_add (episode->lines, lw_episode_line_ref (line->record));
        }
    }

  return lines;
}

/* What the user may have changed while the files were read. */
static void
keep_settings (LwEpisode *episode, const LwEpisode *present)
{
  g_autoptr (LwEpisode) other = lw_episode_copy (present);
  LwEpisode read = *episode;

  episode->recipe = other->recipe;
  episode->cast = other->cast;
  episode->targets = other->targets;
  other->recipe = read.recipe;
  other->cast = read.cast;
  other->targets = read.targets;
}

static void
list_lines (LwOpenEpisode *self)
{
  for (guint i = 0; i < self->lines->len; i++)
    {
      LwOpenLine *line = self->lines->pdata[i];

      line->index = i;
      line->is_due = TRUE;
      lw_folder_watch_add (self->watch, line->record->sound);
    }

  lw_folder_watch_add (self->watch, self->work->episode->sheet);
}

void
lw_open_episode_take_lines (LwOpenEpisode *self, const LwEpisode *read)
{
  g_autoptr (GHashTable) gone = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) old = self->lines;
  LwOpenLine *active = self->near[LW_NEAR_ACTIVE];
  LwEpisodeWork *work = lw_open_episode_begin_change (self);
  g_autoptr (LwEpisode) present = work->episode;

  for (guint i = 0; i < old->len; i++)
    g_hash_table_insert (gone, ((LwOpenLine *) old->pdata[i])->record->id, old->pdata[i]);

  work->episode = lw_episode_copy (read);
  work->revision++;
  keep_settings (work->episode, present);
  self->lines = match_lines (self, work->episode, gone);
  self->has_sheet_changed = FALSE;
  list_lines (self);
  set_near (self, lw_open_episode_has_line (self, active) ? active : NULL, NULL, NULL);

  for (guint i = 0; i < old->len; i++)
    if (!lw_open_episode_has_line (self, old->pdata[i]))
      {
        g_hash_table_remove (work->documents, lw_open_line_get_id (old->pdata[i]));
        lw_open_line_stop_loading (old->pdata[i]);
        lw_open_episode_drop_clip (self, old->pdata[i]);
      }

  g_list_model_items_changed (G_LIST_MODEL (self), 0, old->len, self->lines->len);
  lw_open_episode_end_change (self);
  g_signal_emit_by_name (self, "problems-changed");
  if (self->near[LW_NEAR_ACTIVE] == NULL && self->lines->len > 0)
    lw_open_episode_set_active (self, self->lines->pdata[0]);
  lw_open_episode_go_on (self);
}

/* The disk */

static char *
dup_sheet_notice (LwOpenEpisode *self)
{
  g_autofree char *name = g_filename_display_basename (self->work->episode->sheet);

  return g_strdup_printf (_ ("“%s” has changed on disk"), name);
}

static void
on_files_changed (LwOpenEpisode *self, GHashTable *paths)
{
  const char *sheet = self->work->episode->sheet;

  if (self->is_closed)
    return;

  for (guint i = 0; i < self->lines->len; i++)
    {
      LwOpenLine *line = self->lines->pdata[i];

      if (line->record->sound != NULL && g_hash_table_contains (paths, line->record->sound))
        {
          line->is_due = TRUE;
          lw_open_line_stop_loading (line);
        }
    }
  lw_open_episode_go_on (self);

  /* It is not read unasked, since that would take back texts that were changed here. */
  if (sheet != NULL && g_hash_table_contains (paths, sheet))
    {
      g_autofree char *notice = dup_sheet_notice (self);

      self->has_sheet_changed = TRUE;
      g_signal_emit_by_name (self, "problems-changed");
      g_signal_emit_by_name (self, "hinted", notice, FALSE);
    }
}

static void
on_save_ended (LwOpenEpisode *self, const char *path, const GError *error)
{
  if (error != NULL || self->is_closed)
    return;

  lw_episode_work_settle (lw_open_episode_begin_change (self), path);
  lw_open_episode_end_change (self);
}

/* Problems */

static void
problem_free (gpointer data)
{
  LwOpenProblem *self = data;

  g_clear_object (&self->line);
  g_free (self->text);
  g_free (self);
}

/* Takes @text. */
static void
add_problem (GPtrArray *problems, LwOpenLine *line, double time, char *text)
{
  LwOpenProblem *problem = g_new (LwOpenProblem, 1);

  *problem = (LwOpenProblem){ line != NULL ? g_object_ref (line) : NULL, time, text };
  g_ptr_array_add (problems, problem);
}

static void
list_line_problems (GPtrArray *problems, LwOpenLine *line)
{
  if (has_failed (line->record) || line->lacks_sound)
    add_problem (problems, line, NAN, g_strdup (lw_open_line_get_problem (line)));

  for (guint i = 0; line->lost_fixes != NULL && i < line->lost_fixes->len; i++)
    add_problem (problems, line, lw_notes_get (line->lost_fixes, i)->time,
                 g_strdup (lw_notes_get (line->lost_fixes, i)->text));
}

GPtrArray *
lw_open_episode_dup_problems (LwOpenEpisode *self)
{
  const GPtrArray *repeated = self->work->episode->repeated_ids;
  const GPtrArray *unlisted = self->work->episode->unlisted_sounds;
  GPtrArray *problems = g_ptr_array_new_with_free_func (problem_free);

  if (self->has_sheet_changed)
    add_problem (problems, NULL, NAN, dup_sheet_notice (self));
  for (guint i = 0; i < self->lines->len; i++)
    list_line_problems (problems, self->lines->pdata[i]);

  for (guint i = 0; repeated != NULL && i < repeated->len; i++)
    add_problem (problems, lw_open_episode_find_line (self, repeated->pdata[i]), NAN,
                 g_strdup_printf (_ ("the id “%s” is repeated; the first is used"),
                                  (char *) repeated->pdata[i]));

  for (guint i = 0; unlisted != NULL && i < unlisted->len; i++)
    {
      g_autofree char *name = g_filename_display_basename (unlisted->pdata[i]);

      add_problem (problems, NULL, NAN, g_strdup_printf (_ ("“%s” has no row in the sheet"), name));
    }

  return problems;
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

  lw_open_episode_go_on (self);
}

void
lw_open_episode_close (LwOpenEpisode *self)
{
  self->is_closed = TRUE;
  lw_open_episode_cancel_export (self);
  set_near (self, NULL, NULL, NULL);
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
  g_signal_new ("exported", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 3,
                G_TYPE_STRING, G_TYPE_STRV, G_TYPE_BOOLEAN);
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
  self->saver = lw_document_saver_new (&lw_episode_work_kind, draft);
  if (version != NULL)
    lw_document_saver_set_project (self->saver, work->source, version, work);

  for (guint i = 0; i < work->episode->lines->len; i++)
    g_ptr_array_add (self->lines, lw_open_line_new (lw_episode_get_line (work->episode, i)));
  list_lines (self);
  lw_open_episode_end_change (self);

  g_signal_connect_object (self->watch, "changed", G_CALLBACK (on_files_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->saver, "save-ended", G_CALLBACK (on_save_ended), self,
                           G_CONNECT_SWAPPED);
  if (self->lines->len > 0)
    lw_open_episode_set_active (self, self->lines->pdata[0]);

  return self;
}
