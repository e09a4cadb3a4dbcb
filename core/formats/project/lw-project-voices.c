/* A project's voices. Cues and words are stored by column in the chunk, so that their number never
 * meets the limits of JSON. */

#include <math.h>

#include "formats/project/lw-project-private.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"
#include "model/lw-sort.h"

/* A word's end may lie a frame past the longest clip. */
#define MAX_SCRIPT_SECONDS (LW_MAX_SECONDS + 1)

/* One member of each struct in an array. An absent column leaves that member zero. */
typedef struct
{
  const char *name;
  gsize offset;
  gsize size; /* TEXTS for a string, which is stored with its NUL */
} Column;

#define TEXTS 1

/* A cue begins where the one before it ends, and its shape is an index into a list. */
static const Column cue_columns[] = {
  { "end", offsetof (LwCue, end), sizeof (double) },
  { 0 },
};

static const Column script_columns[] = {
  { "start", offsetof (LwScriptItem, start), sizeof (double) },
  { "end", offsetof (LwScriptItem, end), sizeof (double) },
  { "first_child", offsetof (LwScriptItem, first_child), sizeof (guint32) },
  { "n_children", offsetof (LwScriptItem, n_children), sizeof (guint32) },
  { "text", offsetof (LwScriptItem, text), TEXTS },
  { "tags", offsetof (LwScriptItem, tags), TEXTS },
  { 0 },
};

static const Column range_columns[] = {
  { "start", offsetof (LwRange, start), sizeof (double) },
  { "end", offsetof (LwRange, end), sizeof (double) },
  { 0 },
};

static const char *const levels[LW_N_SCRIPT_LEVELS] = { "phrases", "words", "phonemes" };

static const LwField voice_fields[] = {
  { "name", LW_FIELD_TEXT, offsetof (LwVoice, name) },
  { "text", LW_FIELD_TEXT, offsetof (LwVoice, text) },
  { 0 },
};

static gpointer
get_cell (GArray *rows, guint row, const Column *column)
{
  return rows->data + (gsize) row * g_array_get_element_size (rows) + column->offset;
}

static void
put_columns (LwProjectWriter *self, GArray *rows, const Column *columns)
{
  for (const Column *column = columns; column->name != NULL; column++)
    {
      GString *cells = g_string_new (NULL);
      g_autoptr (GBytes) bytes = NULL;

      for (guint i = 0; i < rows->len; i++)
        {
          char **cell = get_cell (rows, i, column);

          if (column->size == TEXTS)
            g_string_append_c (g_string_append (cells, *cell != NULL ? *cell : ""), '\0');
          else
            g_string_append_len (cells, (const char *) cell, column->size);
        }

      bytes = g_string_free_to_bytes (cells);
      lw_chunk_put (&self->chunk, &self->json, column->name, bytes, column->size);
    }
}

static void
put_cues (LwProjectWriter *self, const LwVoice *voice)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  guint32 *indices = g_new (guint32, voice->cues->len);
  g_autoptr (GBytes) bytes = g_bytes_new_take (indices, voice->cues->len * sizeof *indices);

  lw_json_begin_inline (&self->json, "shapes", '[');
  for (guint i = 0; i < voice->cues->len; i++)
    {
      gpointer shape = (gpointer) lw_voice_get_cue (voice, i)->shape;

      if (!g_hash_table_contains (numbers, shape))
        {
          g_hash_table_insert (numbers, shape, GUINT_TO_POINTER (g_hash_table_size (numbers)));
          lw_json_put_string (&self->json, NULL, shape);
        }
      indices[i] = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, shape));
    }
  lw_json_end (&self->json, ']');

  lw_json_begin_inline (&self->json, "cues", '{');
  lw_chunk_put (&self->chunk, &self->json, "shape", bytes, sizeof *indices);
  put_columns (self, voice->cues, cue_columns);
  lw_json_end (&self->json, '}');
}

static void
put_table (LwProjectWriter *self, const char *name, GArray *rows, const Column *columns)
{
  if (rows->len == 0)
    return;

  lw_json_begin_inline (&self->json, name, '{');
  put_columns (self, rows, columns);
  lw_json_end (&self->json, '}');
}

static void
put_voice (LwProjectWriter *self, const LwVoice *voice)
{
  g_autoptr (GList) respelled = lw_list_sorted_keys (voice->spellings);

  lw_json_begin (&self->json, NULL, '{');
  lw_project_put_fields (self, voice_fields, voice);
  lw_json_put_string (&self->json, "vocabulary", lw_vocabulary_get_id (voice->vocabulary));
  lw_json_put_string (&self->json, "rest", voice->rest);

  lw_json_begin_inline (&self->json, "spellings", '{');
  for (const GList *shape = respelled; shape != NULL; shape = shape->next)
    lw_json_put_string (&self->json, shape->data,
                        g_hash_table_lookup (voice->spellings, shape->data));
  lw_json_end (&self->json, '}');

  put_cues (self, voice);
  for (LwScriptLevel level = 0; level < LW_N_SCRIPT_LEVELS; level++)
    put_table (self, levels[level], voice->script[level], script_columns);
  put_table (self, "locks", voice->locks, range_columns);
  put_table (self, "doubts", voice->doubts, range_columns);
  lw_json_end (&self->json, '}');
}

void
lw_project_put_voices (LwProjectWriter *self, const LwDocument *document)
{
  lw_json_begin (&self->json, "voices", '[');
  for (guint i = 0; i < document->voices->len; i++)
    put_voice (self, document->voices->pdata[i]);
  lw_json_end (&self->json, ']');
}

/* Returns whether @cells holds just one for each row. */
static gboolean
fill_column (GArray *rows, const Column *column, LwSpan cells)
{
  gsize offset = 0;

  for (guint i = 0; i < rows->len; i++)
    {
      const char *cell = offset < cells.length ? cells.data + offset : NULL;
      gsize size = column->size;

      if (cell != NULL && size == TEXTS)
        size += strnlen (cell, cells.length - offset);
      if (cell == NULL || offset + size > cells.length)
        return FALSE;

      if (column->size != TEXTS)
        memcpy (get_cell (rows, i, column), cell, size);
      else if (*cell != '\0')
        *(char **) get_cell (rows, i, column) = g_utf8_make_valid (cell, -1);
      offset += size;
    }

  return offset == cells.length;
}

/* The first column says how many rows there are. */
static void
read_columns (LwProjectReader *self, const LwJson *json, GArray *rows, const Column *columns)
{
  for (const Column *column = columns; column->name != NULL; column++)
    {
      LwJson place = lw_json_get_member (json, column->name);
      g_autoptr (GBytes) bytes = lw_chunk_take (&self->chunk, &place, column->size);
      LwSpan cells = { g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes) };

      if (column == columns && cells.length > 0)
        {
          g_array_set_size (rows, cells.length / column->size);
          memset (rows->data, 0, (gsize) rows->len * g_array_get_element_size (rows));
        }
      if (place.node != NULL && !fill_column (rows, column, cells))
        lw_json_fail (&place, _ ("the columns differ in length"));
    }
}

static const char *
read_shape (const LwJson *json)
{
  const char *shape = lw_json_get_string (json);

  if (*shape == '\0')
    lw_json_fail (json, _ ("a shape has no name"));

  return g_intern_string (shape);
}

static void
read_cues (LwProjectReader *self, const LwJson *json, LwVoice *voice)
{
  g_autoptr (GPtrArray) shapes = g_ptr_array_new ();
  LwJson list = lw_json_get_member (json, "shapes");
  LwJson columns = lw_json_get_member (json, "cues");
  LwJson place = lw_json_get_member (&columns, "shape");
  g_autoptr (GBytes) bytes = lw_chunk_take (&self->chunk, &place, sizeof (guint32));
  const guint32 *indices = g_bytes_get_data (bytes, NULL);

  for (guint i = 0; i < lw_project_count (&list); i++)
    {
      LwJson shape = lw_json_get_element (&list, i);

      g_ptr_array_add (shapes, (gpointer) read_shape (&shape));
    }

  read_columns (self, &columns, voice->cues, cue_columns);
  if (g_bytes_get_size (bytes) != voice->cues->len * sizeof *indices)
    lw_json_fail (&place, _ ("the columns differ in length"));

  for (guint i = 0; i < voice->cues->len && lw_input_ok (self->input); i++)
    {
      LwCue *cue = &g_array_index (voice->cues, LwCue, i);

      cue->start = i > 0 ? cue[-1].end : 0;
      cue->shape = indices[i] < shapes->len ? shapes->pdata[indices[i]] : NULL;
      if (cue->shape == NULL || (i > 0 && cue->shape == cue[-1].shape))
        lw_json_fail (&columns, _ ("cue %u has no shape of its own"), i + 1);
      else if (!(cue->end > cue->start))
        lw_json_fail (&columns, _ ("cue %u does not end after it begins"), i + 1);
      else
        lw_input_check_time (self->input, 0, cue->end);
    }
}

/* The level below must have been read. */
static void
read_script (LwProjectReader *self, const LwJson *json, LwVoice *voice, LwScriptLevel level)
{
  LwJson columns = lw_json_get_member (json, levels[level]);
  guint n_below = level + 1 < LW_N_SCRIPT_LEVELS ? voice->script[level + 1]->len : 0;
  guint64 n_claimed = 0;

  read_columns (self, &columns, voice->script[level], script_columns);

  for (guint i = 0; i < voice->script[level]->len && lw_input_ok (self->input); i++)
    {
      LwScriptItem *item = &g_array_index (voice->script[level], LwScriptItem, i);

      n_claimed += item->n_children;
      if (item->text == NULL)
        item->text = g_strdup ("");

      if (!(fabs (item->start) <= MAX_SCRIPT_SECONDS && fabs (item->end) <= MAX_SCRIPT_SECONDS))
        lw_json_fail (&columns, _ ("item %u lies past the limit of %d hours"), i + 1, LW_MAX_HOURS);
      else if (n_claimed > n_below || item->first_child > n_below - item->n_children)
        lw_json_fail (&columns, _ ("item %u has children that do not exist"), i + 1);
      else if (item->tags != NULL && !g_str_equal (item->tags, "[]")
               && !lw_json_is_valid (item->tags))
        lw_json_fail (&columns, _ ("item %u has tags that are not JSON"), i + 1);
    }
}

static void
read_ranges (LwProjectReader *self, const LwJson *json, const char *name, LwRanges *ranges)
{
  LwJson columns = lw_json_get_member (json, name);
  double done = 0;

  read_columns (self, &columns, ranges, range_columns);
  for (guint i = 0; i < ranges->len && lw_input_ok (self->input); i++)
    {
      LwRange range = lw_ranges_get (ranges, i);

      if (!(range.start >= done && range.end > range.start && range.end <= MAX_SCRIPT_SECONDS))
        lw_json_fail (&columns, _ ("range %u is empty, or out of order"), i + 1);
      done = range.end;
    }
}

static LwVoice *
read_voice (LwProjectReader *self, const LwJson *json)
{
  LwJson rest = lw_json_get_member (json, "rest");
  LwJson spellings = lw_json_get_member (json, "spellings");
  LwVoice *voice =
    lw_voice_new (LW_FIRST_VOICE_NAME, rest.node != NULL ? read_shape (&rest) : "rest");

  lw_project_read_fields (self, json, voice_fields, voice);
  voice->vocabulary = lw_vocabulary_from_id (lw_json_read_string_or (json, "vocabulary", ""));

  for (LwJsonIter shape = lw_json_walk_members (&spellings); lw_json_next (&shape);)
    g_hash_table_insert (voice->spellings,
                         (gpointer) g_intern_string (lw_json_get_name (&shape.value)),
                         (gpointer) read_shape (&shape.value));

  read_cues (self, json, voice);
  for (LwScriptLevel level = LW_N_SCRIPT_LEVELS; level-- > 0;)
    read_script (self, json, voice, level);
  read_ranges (self, json, "locks", voice->locks);
  read_ranges (self, json, "doubts", voice->doubts);

  return voice;
}

void
lw_project_read_voices (LwProjectReader *self, const LwJson *root, LwDocument *document)
{
  LwJson list = lw_json_get_member (root, "voices");

  if (lw_project_count (&list) > LW_MAX_CHANNELS)
    lw_input_fail_limit (self->input, 0, _ ("there are more voices than the limit of %d"),
                         LW_MAX_CHANNELS);

  for (guint i = 0; i < lw_project_count (&list); i++)
    {
      LwJson json = lw_json_get_element (&list, i);

      lw_document_add_voice (document, read_voice (self, &json));
    }
}
