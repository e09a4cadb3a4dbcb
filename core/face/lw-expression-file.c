#include "face/lw-expression-file.h"

#include <math.h>

#include "face/lw-units.h"
#include "io/lw-number.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"

static const struct
{
  const char *name;
  gsize offset;
} texts[] = {
  { "name", offsetof (LwExpressionFile, name) },
  { "description", offsetof (LwExpressionFile, description) },
  { "author", offsetof (LwExpressionFile, author) },
  { "copyright", offsetof (LwExpressionFile, copyright) },
  { "license", offsetof (LwExpressionFile, license) },
  { "homepage", offsetof (LwExpressionFile, homepage) },
};

static char **
get_text (LwExpressionFile *self, gsize index)
{
  return G_STRUCT_MEMBER_P (self, texts[index].offset);
}

LwExpressionFile *
lw_expression_file_new (const LwUnitWeights *units)
{
  LwExpressionFile *self = g_new0 (LwExpressionFile, 1);

  self->units = *units;
  self->tags = g_new0 (char *, 1);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    *get_text (self, i) = g_strdup ("");

  return self;
}

void
lw_expression_file_free (LwExpressionFile *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_free (*get_text (self, i));
  g_strfreev (self->tags);
  g_free (self);
}

static void
take_tags (LwExpressionFile *self, GStrvBuilder *tags)
{
  g_strfreev (self->tags);
  self->tags = g_strv_builder_end (tags);
}

static void
split_tags (LwExpressionFile *self, const char *text)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);
  g_autoptr (GStrvBuilder) tags = g_strv_builder_new ();

  for (char **part = parts; *part != NULL; part++)
    if (*g_strstrip (*part) != '\0')
      g_strv_builder_add (tags, *part);

  take_tags (self, tags);
}

void
lw_expression_file_set (LwExpressionFile *self, const char *field, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    if (g_str_equal (field, texts[i].name))
      {
        g_free (*get_text (self, i));
        *get_text (self, i) = g_steal_pointer (&valid);
        return;
      }

  g_return_if_fail (g_str_equal (field, "tags"));
  split_tags (self, valid);
}

char *
lw_expression_file_dup_label (const LwExpressionFile *self, const char *path)
{
  LwSpan name = lw_span_trim (lw_span (self->name));
  g_autofree char *stem = lw_path_dup_stem (path);

  if (name.length > 0)
    return g_strndup (name.data, name.length);

  return g_strdelimit (g_filename_display_name (stem), "_", ' ');
}

/* Reading */

/* MPFB takes whatever Python can make a number of. */
static gboolean
parse_weight (const LwJson *json, double *weight)
{
  if (lw_json_get_kind (json) == LW_JSON_STRING)
    return lw_number_parse (lw_span_trim (lw_json_get_span (json)), weight);

  *weight = lw_json_to_double (json);
  return lw_json_is_scalar (json) && isfinite (*weight);
}

guint64
lw_unit_weights_read (LwUnitWeights *units, const LwJson *json)
{
  g_auto (LwNameList) unknown = { 0 };
  g_auto (LwNameList) unreadable = { 0 };
  guint64 zeros = 0;

  for (LwJsonIter member = lw_json_walk_members (json); lw_json_next (&member);)
    {
      const char *name = lw_json_get_name (&member.value);
      LwArkit unit = lw_unit_from_name (name);
      double weight;

      if (unit == LW_ARKIT_NONE)
        lw_name_list_add (&unknown, name);
      else if (!parse_weight (&member.value, &weight))
        lw_name_list_add (&unreadable, name);
      else if (weight == 0)
        zeros |= G_GUINT64_CONSTANT (1) << unit;
      else
        units->of[unit] = weight;
    }

  if (unknown.count > 0)
    lw_notes_add (json->input->notes, _ ("skipped, as ARKit has no such face units: %s"),
                  lw_name_list_finish (&unknown));
  if (unreadable.count > 0)
    lw_notes_add (json->input->notes, _ ("skipped, as their weights are not numbers: %s"),
                  lw_name_list_finish (&unreadable));

  return zeros;
}

/* MPFB's files may have them, so they are not refused. */
static void
note_negative_units (const LwUnitWeights *units, LwNotes *notes)
{
  g_auto (LwNameList) negative = { 0 };

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    if (units->of[unit] < 0)
      lw_name_list_add (&negative, lw_arkit_get_name (unit));

  if (negative.count > 0)
    lw_notes_add (
      notes,
      _ (
        "negative weights take away only from other expressions; to lower speech or a capture, use the correction layer: %s"),
      lw_name_list_finish (&negative));
}

static gboolean
is_text (const LwJson *json)
{
  return lw_json_get_kind (json) == LW_JSON_STRING;
}

/* Odd metadata does not spoil the weights. */
static const char *
read_text (const LwJson *json, const char *field)
{
  if (is_text (json))
    return lw_json_get_string (json);

  if (json->node != NULL)
    lw_notes_add (json->input->notes, _ ("what is not text in “%s” is skipped"), field);
  return NULL;
}

static void
read_tags (LwExpressionFile *self, const LwJson *list)
{
  g_autoptr (GStrvBuilder) tags = g_strv_builder_new ();

  for (guint i = 0; i < lw_json_get_length (list); i++)
    {
      LwJson element = lw_json_get_element (list, i);
      const char *text = read_text (&element, "tags");
      g_autofree char *tag = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

      if (tag != NULL)
        g_strv_builder_add (tags, tag);
    }

  take_tags (self, tags);
}

LwExpressionFile *
lw_expression_file_read (LwInput *input)
{
  g_autoptr (LwExpressionFile) self = lw_expression_file_new (&(LwUnitWeights){ 0 });
  LwJson root = lw_json_get_root (input);
  LwJson units = lw_json_get_member (&root, "face_units");
  LwJson tags = lw_json_get_member (&root, "tags");

  if (!lw_json_is_object (&root))
    lw_json_fail (&root, _ ("expected %s"), _ ("an object"));

  self->zeros = lw_unit_weights_read (&self->units, &units);
  note_negative_units (&self->units, input->notes);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      LwJson member = lw_json_get_member (&root, texts[i].name);

      lw_expression_file_set (self, texts[i].name, read_text (&member, texts[i].name));
    }

  if (lw_json_is_array (&tags))
    read_tags (self, &tags);
  else
    lw_expression_file_set (self, "tags", read_text (&tags, "tags"));

  return lw_input_ok (input) ? g_steal_pointer (&self) : NULL;
}

LwExpressionFile *
lw_expression_file_load (const char *path, LwNotes *notes, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  LwExpressionFile *self;

  if (input == NULL)
    return NULL;

  self = lw_expression_file_read (input);
  if (lw_input_finish (input, error))
    lw_notes_extend (notes, input->notes, input->name);

  return self;
}
