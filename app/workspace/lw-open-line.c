#include "workspace/lw-open-line-private.h"

#include "episode/lw-line-digest.h"
#include "lw-task.h"
#include "model/lw-i18n.h"
#include "workspace/lw-line-settings.h"

G_DEFINE_FINAL_TYPE (LwOpenLine, lw_open_line, G_TYPE_OBJECT)

enum
{
  PROP_ID = 1,
  PROP_SPEAKER,
  PROP_TEXT,
  PROP_PROBLEM,
  PROP_LENGTH,
  PROP_CONFIDENCE,
  PROP_STATUS,
  PROP_OVERRIDDEN,
  N_PROPS
};
static GParamSpec *properties[N_PROPS];

const char *
lw_open_line_get_id (LwOpenLine *self)
{
  return self->record->id;
}

const char *
lw_open_line_get_speaker (LwOpenLine *self)
{
  return self->record->speaker != NULL ? self->record->speaker : "";
}

const char *
lw_open_line_get_text (LwOpenLine *self)
{
  return self->record->text != NULL ? self->record->text : "";
}

const char *
lw_open_line_get_problem (LwOpenLine *self)
{
  if (lw_open_line_get_status (self) != LW_OPEN_LINE_FAILED && !self->lacks_sound)
    return "";

  return self->record->error != NULL ? self->record->error : _ ("its sound is missing");
}

double
lw_open_line_get_length (LwOpenLine *self)
{
  return self->record->duration > 0 ? self->record->duration : -1;
}

double
lw_open_line_get_confidence (LwOpenLine *self)
{
  return self->record->confidence >= 0 ? self->record->confidence : -1;
}

LwOpenLineStatus
lw_open_line_get_status (LwOpenLine *self)
{
  static const LwOpenLineStatus statuses[LW_N_LINE_STATUSES] = {
    [LW_LINE_WAITING] = LW_OPEN_LINE_WAITING, [LW_LINE_ANALYSED] = LW_OPEN_LINE_ANALYSED,
    [LW_LINE_FIXED] = LW_OPEN_LINE_FIXED,     [LW_LINE_APPROVED] = LW_OPEN_LINE_APPROVED,
    [LW_LINE_FAILED] = LW_OPEN_LINE_FAILED,   [LW_LINE_MISSING] = LW_OPEN_LINE_FAILED,
  };

  return statuses[self->record->status];
}

gboolean
lw_open_line_is_overridden (LwOpenLine *self)
{
  g_auto (GStrv) names = lw_line_dup_overrides (self->record);

  return names[0] != NULL;
}

static void
lw_open_line_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  LwOpenLine *self = LW_OPEN_LINE (object);

  switch (id)
    {
    case PROP_ID:
      g_value_set_string (value, lw_open_line_get_id (self));
      break;
    case PROP_SPEAKER:
      g_value_set_string (value, lw_open_line_get_speaker (self));
      break;
    case PROP_TEXT:
      g_value_set_string (value, lw_open_line_get_text (self));
      break;
    case PROP_PROBLEM:
      g_value_set_string (value, lw_open_line_get_problem (self));
      break;
    case PROP_LENGTH:
      g_value_set_double (value, lw_open_line_get_length (self));
      break;
    case PROP_CONFIDENCE:
      g_value_set_double (value, lw_open_line_get_confidence (self));
      break;
    case PROP_STATUS:
      g_value_set_uint (value, lw_open_line_get_status (self));
      break;
    default:
      g_value_set_boolean (value, lw_open_line_is_overridden (self));
    }
}

void
lw_open_line_set_record (LwOpenLine *self, const LwEpisodeLine *record)
{
  g_autoptr (LwEpisodeLine) old = self->record;
  GValue before[N_PROPS] = { G_VALUE_INIT };

  for (guint id = 1; id < N_PROPS; id++)
    g_object_get_property (G_OBJECT (self), properties[id]->name, &before[id]);
  self->record = lw_episode_line_ref (record);

  for (guint id = 1; id < N_PROPS; id++)
    {
      g_auto (GValue) after = G_VALUE_INIT;

      g_object_get_property (G_OBJECT (self), properties[id]->name, &after);
      if (g_param_values_cmp (properties[id], &before[id], &after) != 0)
        g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
      g_value_unset (&before[id]);
    }
}

static gboolean
is_analysed_from (gconstpointer record, gconstpointer digest)
{
  return g_strcmp0 (((const LwEpisodeLine *) record)->analysed_from, digest) == 0;
}

void
lw_open_line_note_analysis (LwOpenLine *self, const LwEpisodeLine *record)
{
  if (!g_ptr_array_find_with_equal_func (self->analyses, record->analysed_from, is_analysed_from,
                                         NULL))
    g_ptr_array_add (self->analyses, lw_episode_line_ref (record));
}

void
lw_open_line_recall_analysis (LwOpenLine *self, const LwDocument *document, LwEpisodeLine *record)
{
  const char *digest = lw_document_get_kept (document, LW_KEPT_ANALYSED_FROM);
  const LwEpisodeLine *old;
  guint index;

  if (digest == NULL || is_analysed_from (record, digest)
      || !g_ptr_array_find_with_equal_func (self->analyses, digest, is_analysed_from, &index))
    return;

  old = self->analyses->pdata[index];
  g_free (record->text);
  g_free (record->imported_text);
  g_free (record->analysed_from);
  record->text = g_strdup (old->text);
  record->imported_text = g_strdup (old->imported_text);
  record->analysed_from = g_strdup (digest);
  record->duration = old->duration;
  record->confidence = old->confidence;
  record->mismatches = old->mismatches;
  g_clear_pointer (&record->lost_fixes, g_ptr_array_unref);
  record->lost_fixes = old->lost_fixes != NULL ? g_ptr_array_ref (old->lost_fixes) : NULL;
}

static gboolean
is_empty (const LwDocument *document)
{
  for (guint i = 0; i < document->voices->len; i++)
    if (lw_voice_speaks (document->voices->pdata[i]))
      return FALSE;

  return document->channels->len + document->events->len + document->expression_clips->len == 0;
}

const LwDocument *
lw_open_line_get_document (LwOpenLine *self)
{
  const LwDocument *document = self->clip != NULL      ? lw_clip_get_document (self->clip)
                               : self->history != NULL ? lw_history_get_document (self->history)
                                                       : NULL;

  return document != NULL && self->is_blank && is_empty (document) ? NULL : document;
}

void
lw_open_line_stop_loading (LwOpenLine *self)
{
  lw_task_stop (&self->loading);
  g_clear_pointer (&self->opening, lw_opening_free);
}

static void
lw_open_line_finalize (GObject *object)
{
  LwOpenLine *self = LW_OPEN_LINE (object);

  lw_open_line_stop_loading (self);
  lw_episode_line_unref (self->record);
  g_ptr_array_unref (self->analyses);
  g_clear_object (&self->clip);
  g_clear_pointer (&self->history, lw_history_free);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_clear_pointer (&self->origin, lw_document_unref);

  G_OBJECT_CLASS (lw_open_line_parent_class)->finalize (object);
}

static void
lw_open_line_class_init (LwOpenLineClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = lw_open_line_get_property;
  object_class->finalize = lw_open_line_finalize;

  properties[PROP_ID] = g_param_spec_string ("id", NULL, NULL, "", flags);
  properties[PROP_SPEAKER] = g_param_spec_string ("speaker", NULL, NULL, "", flags);
  properties[PROP_TEXT] = g_param_spec_string ("text", NULL, NULL, "", flags);
  properties[PROP_PROBLEM] = g_param_spec_string ("problem", NULL, NULL, "", flags);
  properties[PROP_LENGTH] = g_param_spec_double ("length", NULL, NULL, -1, G_MAXDOUBLE, -1, flags);
  properties[PROP_CONFIDENCE] = g_param_spec_double ("confidence", NULL, NULL, -1, 1, -1, flags);
  properties[PROP_STATUS] =
    g_param_spec_uint ("status", NULL, NULL, 0, LW_OPEN_LINE_APPROVED, LW_OPEN_LINE_WAITING, flags);
  properties[PROP_OVERRIDDEN] = g_param_spec_boolean ("overridden", NULL, NULL, FALSE, flags);
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
lw_open_line_init (LwOpenLine *self)
{
  self->analyses = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_episode_line_unref);
  self->is_due = TRUE;
}

LwOpenLine *
lw_open_line_new (const LwEpisodeLine *record)
{
  LwOpenLine *self = g_object_new (LW_TYPE_OPEN_LINE, NULL);

  self->record = lw_episode_line_ref (record);
  return self;
}
