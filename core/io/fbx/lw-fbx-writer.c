#include "io/fbx/lw-fbx-writer.h"

#include "io/lw-binary.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

#define VERSION 7400
#define CREATOR "Lipwright"
#define HEADER_BYTES 13
#define DOCUMENT_ID G_GINT64_CONSTANT (1000)

/* Some readers take the 32-bit offsets for signed ones. */
#define MAX_BYTES G_MAXINT32

/* Autodesk's reader holds the two ids against the date, so the three only work together. */
#define CREATION_TIME "1970-01-01 10:00:00:000"
#define FILE_ID "\x28\xb3\x2a\xeb\xb6\x24\xcc\xc2\xbf\xc8\xb0\x2a\xa9\x2b\xfc\xf1"
#define FOOTER_ID "\xfa\xbc\xab\x09\xd0\xc8\xd4\x66\xb1\x76\xfb\x83\x1c\xf7\x26\x7e"
#define FOOTER_END "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b"

#define EMIT_LITERAL(self, text) emit (self, text, sizeof (text) - 1)

static const struct
{
  const char *record;
  const char *name;
} classes[LW_FBX_N_CLASSES] = {
  [LW_FBX_MODEL] = { "Model", "Model" },
  [LW_FBX_ATTRIBUTE] = { "NodeAttribute", "NodeAttribute" },
  [LW_FBX_GEOMETRY] = { "Geometry", "Geometry" },
  [LW_FBX_DEFORMER] = { "Deformer", "Deformer" },
  [LW_FBX_SUBDEFORMER] = { "Deformer", "SubDeformer" },
  [LW_FBX_STACK] = { "AnimationStack", "AnimStack" },
  [LW_FBX_LAYER] = { "AnimationLayer", "AnimLayer" },
  [LW_FBX_CURVE_NODE] = { "AnimationCurveNode", "AnimCurveNode" },
  [LW_FBX_CURVE] = { "AnimationCurve", "AnimCurve" },
};

typedef struct
{
  gint64 child;
  gint64 parent;
  char *property;
} Connection;

struct _LwFbxWriter
{
  LwOutput *output; /* %NULL while measuring */
  guint64 offset;
  gint64 last_id;
  GString *values; /* of the next record */
  GArray *connections;
  GArray *open; /* the indices in @ends of the records that have not ended */
  guint n_begun;

  /* What measuring finds. */
  GArray *ends;                 /* of the records with children, in the order that they begin */
  int counts[LW_FBX_N_CLASSES]; /* under the first class of each record's name */
};

/* Bytes */

static void
emit (LwFbxWriter *self, gconstpointer bytes, gsize length)
{
  self->offset += length;
  if (self->output != NULL && lw_output_flush (self->output))
    g_string_append_len (lw_output_get_text (self->output), bytes, (gssize) length);
}

static void
emit_zeros (LwFbxWriter *self, gsize count)
{
  static const char zeros[120];

  emit (self, zeros, count);
}

static void
emit_u32 (LwFbxWriter *self, guint32 number)
{
  emit (self, &(guint32){ GUINT32_TO_LE (number) }, sizeof number);
}

/* Of 4 or 8 bytes, whole or not. */
static void
append_number (GString *out, gconstpointer number, gsize size)
{
  for (gsize i = 0; i < size; i++)
    g_string_append_c (out,
                       ((const char *) number)[G_BYTE_ORDER == G_BIG_ENDIAN ? size - 1 - i : i]);
}

/* Records */

static void
add_number (LwFbxWriter *self, char type, gconstpointer number, gsize size)
{
  g_string_append_c (self->values, type);
  append_number (self->values, number, size);
}

static void
add_bytes (LwFbxWriter *self, char type, const char *bytes, gsize length)
{
  g_string_append_c (self->values, type);
  lw_binary_append_u32 (self->values, length);
  g_string_append_len (self->values, bytes, (gssize) length);
}

static void
add_text (LwFbxWriter *self, const char *text)
{
  add_bytes (self, 'S', text, strlen (text));
}

static void
add_values (LwFbxWriter *self, const char *types, va_list values)
{
  for (const char *type = types; *type != '\0'; type++)
    if (*type == 'I')
      add_number (self, *type, &(gint32){ va_arg (values, int) }, sizeof (gint32));
    else if (*type == 'L')
      add_number (self, *type, &(gint64){ va_arg (values, gint64) }, sizeof (gint64));
    else if (*type == 'D')
      add_number (self, *type, &(double){ va_arg (values, double) }, sizeof (double));
    else
      add_text (self, va_arg (values, const char *));
}

/* Uses up the values that were added. */
static void
emit_record (LwFbxWriter *self, const char *name, gsize n_values, guint64 end)
{
  emit_u32 (self, end);
  emit_u32 (self, n_values);
  emit_u32 (self, self->values->len);
  emit (self, &(guint8){ strlen (name) }, 1);
  emit (self, name, strlen (name));
  emit (self, self->values->str, self->values->len);
  g_string_truncate (self->values, 0);
}

static void
put_leaf (LwFbxWriter *self, const char *name, gsize n_values)
{
  emit_record (self, name, n_values,
               self->offset + HEADER_BYTES + strlen (name) + self->values->len);
}

static void
begin_parent (LwFbxWriter *self, const char *name, gsize n_values)
{
  guint index = self->n_begun++;

  if (self->output == NULL)
    g_array_set_size (self->ends, self->n_begun);
  g_array_append_val (self->open, index);
  emit_record (self, name, n_values, g_array_index (self->ends, guint64, index));
}

void
lw_fbx_put (LwFbxWriter *self, const char *name, const char *types, ...)
{
  va_list values;

  va_start (values, types);
  add_values (self, types, values);
  va_end (values);
  put_leaf (self, name, strlen (types));
}

void
lw_fbx_put_array (LwFbxWriter *self, const char *name, char type, gconstpointer items, gsize count)
{
  gsize size = type == 'l' || type == 'd' ? 8 : 4;

  g_string_append_c (self->values, type);
  lw_binary_append_u32 (self->values, count);
  lw_binary_append_u32 (self->values, 0); /* not compressed */
  lw_binary_append_u32 (self->values, count * size);

  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    g_string_append_len (self->values, items, (gssize) (count * size));
  else
    for (gsize i = 0; i < count; i++)
      append_number (self->values, (const char *) items + i * size, size);

  put_leaf (self, name, 1);
}

void
lw_fbx_begin (LwFbxWriter *self, const char *name, const char *types, ...)
{
  va_list values;

  va_start (values, types);
  add_values (self, types, values);
  va_end (values);
  begin_parent (self, name, strlen (types));
}

void
lw_fbx_end (LwFbxWriter *self)
{
  guint index = g_array_index (self->open, guint, self->open->len - 1);

  emit_zeros (self, HEADER_BYTES);
  g_array_index (self->ends, guint64, index) = self->offset;
  g_array_set_size (self->open, self->open->len - 1);
}

/* Objects */

gint64
lw_fbx_begin_object (LwFbxWriter *self, LwFbxClass class, const char *name, const char *subtype)
{
  g_autoptr (GString) whole = g_string_new (name);
  gint64 id = ++self->last_id;

  if (self->output == NULL)
    self->counts[class == LW_FBX_SUBDEFORMER ? LW_FBX_DEFORMER : class]++;

  /* No name can hold the zero that ends it. */
  g_string_append_len (whole, "\0\1", 2);
  g_string_append (whole, classes[class].name);

  add_number (self, 'L', &id, sizeof id);
  add_bytes (self, 'S', whole->str, whole->len);
  add_text (self, subtype);
  begin_parent (self, classes[class].record, 3);
  return id;
}

void
lw_fbx_connect (LwFbxWriter *self, gint64 child, gint64 parent, const char *property)
{
  g_array_append_vals (self->connections, &((Connection){ child, parent, g_strdup (property) }), 1);
}

static void
clear_connection (gpointer connection)
{
  g_free (((Connection *) connection)->property);
}

/* The file */

static void
put_header (LwFbxWriter *self)
{
  EMIT_LITERAL (self, LW_FBX_SIGNATURE "  \0\x1a\0");
  emit_u32 (self, VERSION);

  lw_fbx_begin (self, "FBXHeaderExtension", "");
  lw_fbx_put (self, "FBXHeaderVersion", "I", 1003);
  lw_fbx_put (self, "FBXVersion", "I", VERSION);
  lw_fbx_put (self, "EncryptionType", "I", 0);
  lw_fbx_put (self, "Creator", "S", CREATOR);
  lw_fbx_end (self);

  add_bytes (self, 'R', FILE_ID, sizeof FILE_ID - 1);
  put_leaf (self, "FileId", 1);
  lw_fbx_put (self, "CreationTime", "S", CREATION_TIME);
  lw_fbx_put (self, "Creator", "S", CREATOR);
}

static void
put_settings (LwFbxWriter *self, const LwFbxContents *contents)
{
  lw_fbx_begin (self, "GlobalSettings", "");
  lw_fbx_put (self, "Version", "I", 1000);
  lw_fbx_begin (self, "Properties70", "");
  contents->put_settings (self, contents->data);
  lw_fbx_put (self, "P", "SSSSL", "TimeSpanStart", "KTime", "Time", "", (gint64) 0);
  lw_fbx_put (self, "P", "SSSSL", "TimeSpanStop", "KTime", "Time", "", contents->length);
  lw_fbx_end (self);
  lw_fbx_end (self);
}

static void
put_document (LwFbxWriter *self, const char *take)
{
  lw_fbx_begin (self, "Documents", "");
  lw_fbx_put (self, "Count", "I", 1);
  lw_fbx_begin (self, "Document", "LSS", DOCUMENT_ID, "Scene", "Scene");
  lw_fbx_begin (self, "Properties70", "");
  lw_fbx_put (self, "P", "SSSSS", "ActiveAnimStackName", "KString", "", "", take);
  lw_fbx_end (self);
  lw_fbx_put (self, "RootNode", "L", LW_FBX_SCENE_ID);
  lw_fbx_end (self);
  lw_fbx_end (self);

  lw_fbx_begin (self, "References", "");
  lw_fbx_end (self);
}

static void
put_count (LwFbxWriter *self, const char *record, int count)
{
  lw_fbx_begin (self, "ObjectType", "S", record);
  lw_fbx_put (self, "Count", "I", count);
  lw_fbx_end (self);
}

/* It lists unused kinds too, and so has its size before anything is counted. */
static void
put_definitions (LwFbxWriter *self)
{
  int total = 1;

  for (LwFbxClass class = 0; class < LW_FBX_N_CLASSES; class ++)
    total += self->counts[class];

  lw_fbx_begin (self, "Definitions", "");
  lw_fbx_put (self, "Version", "I", 100);
  lw_fbx_put (self, "Count", "I", total);
  put_count (self, "GlobalSettings", 1);
  for (LwFbxClass class = 0; class < LW_FBX_N_CLASSES; class ++)
    if (class != LW_FBX_SUBDEFORMER)
      put_count (self, classes[class].record, self->counts[class]);
  lw_fbx_end (self);
}

static void
put_connections (LwFbxWriter *self)
{
  lw_fbx_begin (self, "Connections", "");
  for (guint i = 0; i < self->connections->len; i++)
    {
      const Connection *each = &g_array_index (self->connections, Connection, i);

      if (each->property == NULL)
        lw_fbx_put (self, "C", "SLL", "OO", each->child, each->parent);
      else
        lw_fbx_put (self, "C", "SLLS", "OP", each->child, each->parent, each->property);
    }
  lw_fbx_end (self);
}

/* With no "FileName", which a reader would look for on the disk. */
static void
put_takes (LwFbxWriter *self, const LwFbxContents *contents)
{
  lw_fbx_begin (self, "Takes", "");
  lw_fbx_put (self, "Current", "S", contents->take);
  lw_fbx_begin (self, "Take", "S", contents->take);
  lw_fbx_put (self, "LocalTime", "LL", (gint64) 0, contents->length);
  lw_fbx_put (self, "ReferenceTime", "LL", (gint64) 0, contents->length);
  lw_fbx_end (self);
  lw_fbx_end (self);
}

static void
put_footer (LwFbxWriter *self)
{
  emit_zeros (self, HEADER_BYTES);
  EMIT_LITERAL (self, FOOTER_ID);
  emit_zeros (self, 4);
  emit_zeros (self, 16 - self->offset % 16);
  emit_u32 (self, VERSION);
  emit_zeros (self, 120);
  EMIT_LITERAL (self, FOOTER_END);
}

static void
put_file (LwFbxWriter *self, const LwFbxContents *contents)
{
  self->offset = 0;
  self->n_begun = 0;
  self->last_id = DOCUMENT_ID;
  g_array_set_size (self->connections, 0);

  put_header (self);
  put_settings (self, contents);
  put_document (self, contents->take);
  put_definitions (self);

  lw_fbx_begin (self, "Objects", "");
  contents->put_objects (self, contents->data);
  lw_fbx_end (self);

  put_connections (self);
  put_takes (self, contents);
  put_footer (self);
}

gboolean
lw_fbx_write (LwOutput *output, const LwFbxContents *contents, GError **error)
{
  g_autoptr (GString) values = g_string_new (NULL);
  g_autoptr (GArray) connections = g_array_new (FALSE, FALSE, sizeof (Connection));
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GArray) ends = g_array_new (FALSE, TRUE, sizeof (guint64));
  LwFbxWriter self = { .values = values, .connections = connections, .open = open, .ends = ends };

  g_array_set_clear_func (connections, clear_connection);
  put_file (&self, contents);
  if (self.offset > MAX_BYTES)
    return lw_fail (error, LW_ERROR_LIMIT,
                    _ ("an FBX file cannot pass 2 GiB; lower its frame rate, or export a part"));

  self.output = output;
  put_file (&self, contents);
  return TRUE;
}
