#include "io/fbx/lw-fbx-record.h"

#include <math.h>
#include <zlib.h>

#include "io/lw-binary.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

#define VERSION_OFFSET 23
#define HEADER_SIZE 27
#define ARRAY_HEADER_SIZE 12

/* From this version on, a record's three sizes have 64 bits. */
#define WIDE_VERSION 7500

typedef struct
{
  LwInput *input;
  gsize width; /* of each of those sizes */
  gsize position;
  guint n_records;
} Parser;

static guint64
get_unsigned (const void *bytes, gsize size)
{
  guint64 number = 0;

  memcpy (&number, bytes, size);
  return GUINT64_FROM_LE (number);
}

/* Of a number, or of an array's item; 0 for any other type. */
static gsize
get_size (char type)
{
  switch (g_ascii_toupper (type))
    {
    case 'B':
    case 'C':
      return 1;
    case 'Y':
      return 2;
    case 'I':
    case 'F':
      return 4;
    case 'L':
    case 'D':
      return 8;
    default:
      return 0;
    }
}

static LwFbxValue
decode_number (char type, const void *bytes)
{
  guint64 bits = get_unsigned (bytes, get_size (type));
  LwFbxValue value = { type };

  if (type == 'D')
    memcpy (&value.number, &bits, sizeof bits);
  else if (type == 'F')
    value.number = lw_binary_get_float (bytes);
  else
    {
      value.integer = type == 'Y' ? (gint16) bits : type == 'I' ? (gint32) bits : (gint64) bits;
      value.number = (double) value.integer;
    }

  if (!isfinite (value.number))
    value.number = 0;
  return value;
}

/* Cuts a value off the front of @rest. Fails if no whole one is there. */
static gboolean
cut_value (LwSpan *rest, LwFbxValue *value)
{
  char type = rest->length > 0 ? rest->data[0] : '\0';
  gboolean is_array = g_ascii_islower (type) && get_size (type) > 0;
  gboolean is_text = type == 'S' || type == 'R';
  gsize size = is_array ? ARRAY_HEADER_SIZE : is_text ? 4 : get_size (type);
  const char *data = rest->data + 1;

  if (size == 0 || size >= rest->length)
    return FALSE;

  *value = is_array || is_text ? (LwFbxValue){ type } : decode_number (type, data);
  value->bytes =
    (LwSpan){ data + size, is_array || is_text ? get_unsigned (data + size - 4, 4) : 0 };
  if (value->bytes.length >= rest->length - size)
    return FALSE;

  if (is_array)
    {
      value->count = get_unsigned (data, 4);
      value->is_compressed = get_unsigned (data + 4, 4) != 0;
    }

  *rest = lw_span_between (lw_span_end (value->bytes), lw_span_end (*rest));
  return TRUE;
}

static gboolean
fail_at (const Parser *self, gsize position)
{
  return lw_input_fail (self->input, 0, _ ("the file is cut short or damaged at byte %zu"),
                        position);
}

static gboolean
has_values (LwSpan bytes, guint64 count)
{
  LwFbxValue value;

  while (count > 0 && cut_value (&bytes, &value))
    count--;

  return count == 0;
}

/* Reads a record up to its children, which stop at @end. Returns %NULL after an error, and for the
 * zeros that close a list. */
static LwFbxRecord *
parse_head (Parser *self, gsize limit, gsize *end)
{
  const char *head = self->input->text.data + self->position;
  gsize start = self->position + 3 * self->width + 1;
  guint64 stop, n_values, length;
  LwFbxRecord record = { 0 };

  if (start > limit)
    {
      fail_at (self, self->position);
      return NULL;
    }

  stop = get_unsigned (head, self->width);
  n_values = get_unsigned (head + self->width, self->width);
  length = get_unsigned (head + 2 * self->width, self->width);
  record.name = (LwSpan){ self->input->text.data + start, (guint8) head[3 * self->width] };
  start += record.name.length;
  if (stop == 0)
    return NULL;

  /* A name with a zero in it would be one name as a span, and another as a string. */
  if (stop > limit || stop < start || length > stop - start
      || memchr (record.name.data, '\0', record.name.length) != NULL
      || !has_values ((LwSpan){ lw_span_end (record.name), length }, n_values))
    {
      fail_at (self, self->position);
      return NULL;
    }

  record.values = (LwSpan){ lw_span_end (record.name), length };
  record.n_values = n_values;
  self->position = start + length;
  *end = stop;
  return g_memdup2 (&record, sizeof record);
}

static void
parse_children (Parser *self, LwFbxRecord *parent, gsize limit, guint depth)
{
  LwFbxRecord **place = &parent->first_child;
  gsize end;

  /* The top level must be closed, or the file may have been cut between two records. */
  while (lw_input_ok (self->input) && (self->position < limit || depth == 0)
         && (*place = parse_head (self, limit, &end)) != NULL)
    {
      if (depth == LW_MAX_TREE_DEPTH || ++self->n_records > LW_MAX_TREE_VALUES)
        lw_input_fail_limit (self->input, 0,
                             _ ("the file is past the limit of %d records, %d deep"),
                             LW_MAX_TREE_VALUES, LW_MAX_TREE_DEPTH);

      parse_children (self, *place, end, depth + 1);
      self->position = end;
      place = &(*place)->next;
    }
}

LwFbxRecord *
lw_fbx_record_parse (LwInput *input, guint *version)
{
  Parser parser = { input, .position = HEADER_SIZE };
  LwFbxRecord *root;

  if (input->text.length < HEADER_SIZE || !g_str_has_prefix (input->text.data, LW_FBX_SIGNATURE))
    {
      fail_at (&parser, 0);
      return NULL;
    }

  *version = get_unsigned (input->text.data + VERSION_OFFSET, 4);
  if (*version / 1000 != 7)
    {
      lw_input_fail (
        input, 0,
        _ (
          "this is version %u.%u of FBX, and only version 7 is read; export it again as binary FBX 2011 or later"),
        *version / 1000, *version / 100 % 10);
      return NULL;
    }

  root = g_new0 (LwFbxRecord, 1);
  parser.width = *version >= WIDE_VERSION ? 8 : 4;
  parse_children (&parser, root, input->text.length, 0);
  if (!lw_input_ok (input))
    g_clear_pointer (&root, lw_fbx_record_free);

  return root;
}

void
lw_fbx_record_free (LwFbxRecord *self)
{
  while (self != NULL)
    {
      LwFbxRecord *next = self->next;

      lw_fbx_record_free (self->first_child);
      g_free (self);
      self = next;
    }
}

const LwFbxRecord *
lw_fbx_record_find (const LwFbxRecord *self, const char *name)
{
  const LwFbxRecord *child = self != NULL ? self->first_child : NULL;

  while (child != NULL && !lw_span_is (child->name, name))
    child = child->next;

  return child;
}

LwFbxValue
lw_fbx_record_get (const LwFbxRecord *self, guint index)
{
  LwFbxValue value = { .bytes = lw_span ("") };
  LwSpan rest;

  if (self == NULL || index >= self->n_values)
    return value;

  rest = self->values;
  for (guint i = 0; i <= index; i++)
    cut_value (&rest, &value);

  return value;
}

LwFbxValue
lw_fbx_record_get_child (const LwFbxRecord *self, const char *name)
{
  return lw_fbx_record_get (lw_fbx_record_find (self, name), 0);
}

guint8 *
lw_fbx_value_unpack (const LwFbxValue *self)
{
  gsize size = self->count * get_size (self->type);
  g_autofree guint8 *items = NULL;
  uLongf length = size;

  if (!self->is_compressed)
    return self->bytes.length == size ? g_memdup2 (self->bytes.data, size) : NULL;

  items = g_malloc (size);
  if (uncompress (items, &length, (const Bytef *) self->bytes.data, self->bytes.length) != Z_OK
      || length != size)
    return NULL;

  return g_steal_pointer (&items);
}

LwFbxValue
lw_fbx_value_get_item (const LwFbxValue *self, const guint8 *items, gsize index)
{
  return decode_number (g_ascii_toupper (self->type), items + index * get_size (self->type));
}
