#include "io/lw-json.h"

#include <math.h>

#include "io/lw-json-parser.h"
#include "io/lw-json-scan.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

/* Stands for the bracket that values in a row do not have. */
static const char top_bracket[] = "[";

LwJson
lw_json_get_root_list (LwInput *input)
{
  if (input->json == NULL && lw_input_ok (input))
    input->json = lw_json_parse (input);

  return input->json != NULL ? (LwJson){ input, input->json->tree, .text = top_bracket }
                             : (LwJson){ input };
}

LwJson
lw_json_get_root (LwInput *input)
{
  LwJson root = lw_json_get_root_list (input);

  if (input->json != NULL && input->json->top.length == 1)
    root.text = JSON_NODE_HOLDS_OBJECT (root.node) ? NULL : lw_json_skip_gap (input->text.data);

  return root;
}

gboolean
lw_json_root_has (LwInput *input, const char *name)
{
  LwJson root = lw_input_begins_as_json (input) ? lw_json_get_root (input) : (LwJson){ input };

  return lw_json_has (&root, name);
}

gboolean
lw_json_is_valid (const char *text)
{
  g_autofree char *list = g_strconcat ("[", text, ",0]", NULL);
  g_autoptr (LwInput) input = lw_input_new ("", list, strlen (list), NULL, NULL);
  LwJson root = lw_json_get_root (input);
  LwJson last = lw_json_get_element (&root, 1);

  /* Text that closes the list and opens another would end in a list, not in the 0. */
  return lw_json_get_length (&root) == 2 && lw_json_get_number (&last) == 0 && lw_input_ok (input)
         && g_utf8_validate (text, -1, NULL);
}

static void
append_path (GString *path, const LwJson *self)
{
  if (self->parent != NULL)
    append_path (path, self->parent);

  if (lw_json_get_name (self) != NULL)
    g_string_append_printf (path, "%s%s", path->len > 0 ? "." : "", lw_json_get_name (self));
  else if (self->parent != NULL)
    g_string_append_printf (path, "[%u]", self->index);
}

gboolean
lw_json_fail (const LwJson *self, const char *format, ...)
{
  g_autoptr (GString) message = g_string_new (NULL);
  va_list args;

  append_path (message, self);
  if (message->len > 0)
    g_string_append (message, ": ");

  va_start (args, format);
  g_string_append_vprintf (message, format, args);
  va_end (args);

  return lw_input_fail (self->input, 0, "%s", message->str);
}

static void
fail_expected (const LwJson *self, const char *what)
{
  if (self->node == NULL)
    lw_json_fail (self, _ ("expected %s, found nothing"), what);
  else if (lw_json_get_kind (self) == LW_JSON_STRING)
    lw_json_fail (self, _ ("expected %s, found “%s”"), what,
                  lw_span_excerpt (lw_json_get_span (self)).text);
  else
    lw_json_fail (self, _ ("expected %s"), what);
}

static LwJsonKind
get_node_kind (JsonNode *node)
{
  GType type = json_node_get_value_type (node);

  return JSON_NODE_HOLDS_OBJECT (node)  ? LW_JSON_OBJECT
         : JSON_NODE_HOLDS_ARRAY (node) ? LW_JSON_ARRAY
         : type == G_TYPE_STRING        ? LW_JSON_STRING
         : type == G_TYPE_BOOLEAN       ? LW_JSON_BOOLEAN
                                        : LW_JSON_NUMBER;
}

/* The compiler may not inline what a shared library could export, and this is asked of each number.
 */
static inline LwJsonKind
get_kind (const LwJson *self)
{
  if (self->node == NULL)
    return LW_JSON_NOTHING;
  if (self->text == NULL)
    return get_node_kind (self->node);

  switch (*self->text)
    {
    case '{':
      return LW_JSON_OBJECT;
    case '[':
      return LW_JSON_ARRAY;
    case '"':
      return LW_JSON_STRING;
    case 't':
    case 'f':
      return LW_JSON_BOOLEAN;
    default:
      return LW_JSON_NUMBER;
    }
}

LwJsonKind
lw_json_get_kind (const LwJson *self)
{
  return get_kind (self);
}

gboolean
lw_json_is_array (const LwJson *self)
{
  return get_kind (self) == LW_JSON_ARRAY;
}

gboolean
lw_json_is_object (const LwJson *self)
{
  return get_kind (self) == LW_JSON_OBJECT;
}

gboolean
lw_json_is_scalar (const LwJson *self)
{
  return self->node != NULL && !lw_json_is_array (self) && !lw_json_is_object (self);
}

/* Walking. */

/* Makes @place the value that is @node. */
static void
move_to_node (LwJson *place, JsonNode *node)
{
  place->node = node != NULL && !JSON_NODE_HOLDS_NULL (node) ? node : NULL;
  place->text =
    place->node != NULL && JSON_NODE_HOLDS_ARRAY (node) && !place->input->is_strict
      ? place->input->text.data + json_array_get_int_element (json_node_get_array (node), 0)
      : NULL;
}

/* Makes @place the value that begins at @text, unless that is null or NaN. */
static inline void
move_to_text (LwJson *place, const char *text)
{
  place->node = *text != 'n' && *text != 'N' ? place->parent->node : NULL;
  place->text = text;
}

/* Of a place that is read from the text. */
static inline LwJsonFile *
get_file (const LwJson *self)
{
  g_assert (self->input->json != NULL);
  return self->input->json;
}

/* Returns %NULL unless @self is long, and is read from the text. */
static LwJsonExtent *
find_extent (const LwJson *self)
{
  LwJsonFile *file = get_file (self);

  return self->text == top_bracket ? &file->top : g_hash_table_lookup (file->extents, self->text);
}

static inline const char *
find_end (const LwJson *self)
{
  gboolean is_container = *self->text == '[' || *self->text == '{';
  LwSpan last = is_container ? get_file (self)->last_container : get_file (self)->last_number;
  const LwJsonExtent *extent;

  if (self->text == last.data)
    return lw_span_end (last);

  extent = is_container ? find_extent (self) : NULL;
  return extent != NULL ? extent->end : lw_json_skip_value (self->text);
}

static const char *
keep_string (LwInput *input, const char *opening)
{
  g_autofree char *text = lw_json_unquote (opening);

  return g_string_chunk_insert_const (input->json->strings, text);
}

/* A string with no escape is used where it lies. Returns its end. */
static inline const char *
scan_string (LwInput *input, const char *opening, LwSpan *string)
{
  *string = (LwSpan){ opening + 1, strcspn (opening + 1, "\"\\") };
  if (*lw_span_end (*string) == '"')
    return lw_span_end (*string) + 1;

  *string = lw_span (keep_string (input, opening));
  return lw_json_skip_value (opening);
}

/* The name after the one at @c, but for those that repeat an earlier; or else the brace. */
static const char *
pass_twins (LwInput *input, const char *c)
{
  gpointer value;

  do
    c = lw_json_skip_gap (find_end (&(LwJson){ input, .text = lw_json_skip_name (c) }));
  while (g_hash_table_lookup_extended (input->json->twins, c, NULL, &value) && value == NULL);

  return c;
}

static inline const char *
find_next (const LwJsonIter *self, GHashTable *twins)
{
  const LwJson *owner = self->owner;

  if (self->count == 0)
    return lw_json_skip_gap (owner->text == top_bracket ? owner->input->text.data
                                                        : owner->text + 1);

  return twins != NULL && *owner->text == '{' ? pass_twins (owner->input, self->value.quoted_name)
                                              : lw_json_skip_gap (find_end (&self->value));
}

static inline gboolean
next_in_text (LwJsonIter *self)
{
  const LwJson *owner = self->owner;
  GHashTable *twins = get_file (owner)->twins;
  const char *c = find_next (self, twins);

  if (*c == '\0')
    return FALSE;
  if (*c == ']' || *c == '}')
    {
      get_file (owner)->last_container = lw_span_between (owner->text, c + 1);
      return FALSE;
    }

  if (*owner->text == '{')
    {
      const char *last = twins != NULL ? g_hash_table_lookup (twins, c) : NULL;
      const char *end = scan_string (owner->input, c, &self->name);

      self->value.quoted_name = c;
      c = last != NULL ? last : lw_json_skip_gap (end);
    }

  move_to_text (&self->value, c);
  return TRUE;
}

static gboolean
next_in_tree (LwJsonIter *self)
{
  JsonNode *owner = self->owner->node;
  JsonNode *node;

  if (JSON_NODE_HOLDS_ARRAY (owner))
    {
      if (self->count == json_array_get_length (json_node_get_array (owner)))
        return FALSE;
      node = json_array_get_element (json_node_get_array (owner), self->count);
    }
  else
    {
      if (self->count == 0)
        json_object_iter_init_ordered (&self->members, json_node_get_object (owner));
      if (!json_object_iter_next_ordered (&self->members, &self->value.name, &node))
        return FALSE;
      self->name = lw_span (self->value.name);
    }

  move_to_node (&self->value, node);
  return TRUE;
}

gboolean
lw_json_next (LwJsonIter *self)
{
  if (self->count == 0)
    {
      LwJsonKind kind = get_kind (self->owner);

      if (kind != LW_JSON_ARRAY && kind != LW_JSON_OBJECT)
        return FALSE;
      self->value = (LwJson){ self->owner->input, .parent = self->owner };
    }

  if (self->owner->text != NULL ? !next_in_text (self) : !next_in_tree (self))
    return FALSE;

  self->value.index = self->count++;
  return TRUE;
}

gboolean
lw_json_is_nested (const LwJson *self)
{
  const LwJsonExtent *extent = self->text != NULL ? find_extent (self) : NULL;

  if (extent != NULL)
    return extent->is_nested;

  for (LwJsonIter item = { self }; lw_json_next (&item);)
    if (lw_json_is_array (&item.value) || lw_json_is_object (&item.value))
      return TRUE;

  return FALSE;
}

const char *
lw_json_get_name (const LwJson *self)
{
  return self->quoted_name != NULL ? keep_string (self->input, self->quoted_name) : self->name;
}

static LwJson
search_members (const LwJson *self, const char *name)
{
  LwJson found = { self->input, .parent = self };
  gsize length = strlen (name);
  gboolean is_found = FALSE;

  for (LwJsonIter member = { self, .name = { "" } }; lw_json_next (&member);)
    if (member.name.length == length
        && (memcmp (member.name.data, name, length) == 0
            || (!is_found && lw_span_is (member.name, name))))
      {
        found.node = member.value.node;
        found.text = member.value.text;
        is_found = TRUE;
      }

  return found;
}

LwJson
lw_json_get_member (const LwJson *self, const char *name)
{
  LwJson member = { self->input, .parent = self };

  if (lw_json_is_object (self))
    {
      JsonNode *node = self->text == NULL
                         ? json_object_get_member (json_node_get_object (self->node), name)
                         : NULL;

      if (node != NULL)
        move_to_node (&member, node);
      else if (self->text != NULL || !self->input->is_strict)
        member = search_members (self, name);
    }
  else if (self->node != NULL)
    {
      fail_expected (self, _ ("an object"));
    }

  member.name = name;
  return member;
}

LwJson
lw_json_follow (const LwJson *self, const char *path)
{
  g_auto (GStrv) names = g_strsplit (path, ".", -1);
  LwJson place = *self;

  for (char **name = names; *name != NULL; name++)
    {
      place = lw_json_get_member (&place, *name);
      place.parent = self;
      place.name = path;
    }

  return place;
}

LwJson
lw_json_get_any_member (const LwJson *self, const char *const *names)
{
  LwJson first = lw_json_get_member (self, names[0]);

  for (const char *const *name = names + 1; first.node == NULL && *name != NULL; name++)
    {
      LwJson member = lw_json_get_member (self, *name);

      if (member.node != NULL)
        return member;
    }

  return first;
}

/* Where an element begins in a long @list, which is walked only once. */
static const char *
locate_element (const LwJson *list, LwJsonExtent *extent, guint index)
{
  const char *text = list->input->text.data;
  LwJsonIter item = { list, { list->input, .parent = list } };

  if (extent->offsets == NULL)
    extent->offsets = g_array_new (FALSE, FALSE, sizeof (gsize));

  item.count = extent->offsets->len;
  if (item.count > 0)
    item.value.text = text + g_array_index (extent->offsets, gsize, item.count - 1);
  while (item.count <= index && lw_json_next (&item))
    g_array_append_vals (extent->offsets, &(gsize){ item.value.text - text }, 1);

  return text + g_array_index (extent->offsets, gsize, index);
}

LwJson
lw_json_get_element (const LwJson *self, guint index)
{
  LwJson element = { self->input, .parent = self, .index = index };
  LwJsonExtent *extent;

  if (index >= lw_json_get_length (self))
    return element;

  if (self->text == NULL)
    move_to_node (&element, json_array_get_element (json_node_get_array (self->node), index));
  else if ((extent = find_extent (self)) != NULL)
    move_to_text (&element, locate_element (self, extent, index));
  else
    for (LwJsonIter item = { self }; item.count <= index && lw_json_next (&item);)
      element = item.value;

  return element;
}

gboolean
lw_json_has (const LwJson *self, const char *name)
{
  return lw_json_is_object (self) && lw_json_get_member (self, name).node != NULL;
}

gboolean
lw_json_check_array (const LwJson *self)
{
  if (get_kind (self) == LW_JSON_ARRAY)
    return TRUE;

  fail_expected (self, _ ("a list"));
  return FALSE;
}

guint
lw_json_get_length (const LwJson *self)
{
  const LwJsonExtent *extent;
  LwJsonIter item = { self };

  if (!lw_json_check_array (self))
    return 0;
  if (self->text == NULL)
    return json_array_get_length (json_node_get_array (self->node));

  extent = find_extent (self);
  while (extent == NULL && lw_json_next (&item))
    continue;

  return extent != NULL ? extent->length : item.count;
}

LwJsonIter
lw_json_walk_members (const LwJson *self)
{
  static const LwJson nothing;

  if (self->node == NULL || lw_json_is_object (self))
    return (LwJsonIter){ self };

  fail_expected (self, _ ("an object"));
  return (LwJsonIter){ &nothing };
}

GList *
lw_json_list_members (const LwJson *self)
{
  GList *names = NULL;

  for (LwJsonIter member = lw_json_walk_members (self); lw_json_next (&member);)
    names = g_list_prepend (names, (gpointer) lw_json_get_name (&member.value));

  return g_list_reverse (names);
}

/* Plain values. */

static inline double
scan_number (LwInput *input, const char *start)
{
  double number;
  const char *end =
    lw_number_scan (lw_span_between (start, lw_span_end (input->text)), FALSE, &number);

  if (isnan (number))
    return g_ascii_strtod (start, NULL);

  /* As in the tree, the whole number -0 is plain 0. */
  input->json->last_number = lw_span_between (start, end);
  return end - start == 2 && number == 0 ? 0 : number;
}

static inline double
to_double (const LwJson *self, LwJsonKind kind)
{
  if (kind != LW_JSON_NUMBER && kind != LW_JSON_BOOLEAN)
    return 0;
  if (self->text == NULL)
    return json_node_get_double (self->node);

  return kind == LW_JSON_BOOLEAN ? *self->text == 't' : scan_number (self->input, self->text);
}

double
lw_json_to_double (const LwJson *self)
{
  return to_double (self, get_kind (self));
}

gboolean
lw_json_to_integer (const LwJson *self, gint64 *number)
{
  char *end;

  if (lw_json_get_kind (self) != LW_JSON_NUMBER)
    return FALSE;

  if (self->text == NULL)
    {
      *number = json_node_get_int (self->node);
      return json_node_get_value_type (self->node) == G_TYPE_INT64;
    }

  *number = g_ascii_strtoll (self->text, &end, 10);
  return end == find_end (self);
}

double
lw_json_get_number (const LwJson *self)
{
  LwJsonKind kind = get_kind (self);
  double number = kind == LW_JSON_NUMBER ? to_double (self, kind) : NAN;

  if (isfinite (number)
      || (kind == LW_JSON_STRING && !self->input->is_strict
          && lw_number_parse (lw_span_trim (lw_json_get_span (self)), &number)))
    return number;

  fail_expected (self, _ ("a finite number"));
  return 0;
}

gboolean
lw_json_scan_numbers (const LwJson *self, double *numbers, guint count)
{
  const char *end = lw_span_end (self->input->text);
  const char *c = self->text;

  if (c == NULL || c == top_bracket || *c++ != '[')
    return FALSE;

  for (guint i = 0; i < count; i++)
    {
      c = lw_json_skip_gap (c);
      c = lw_number_scan (lw_span_between (c, end), FALSE, &numbers[i]);
      if (isnan (numbers[i]) || (c[-1] == '0' && c[-2] == '-'))
        return FALSE;
    }

  c = lw_json_skip_blanks (c);
  if (*c != ']')
    return FALSE;

  get_file (self)->last_container = lw_span_between (self->text, c + 1);
  return TRUE;
}

guint
lw_json_get_index (const LwJson *self, guint count)
{
  double number = lw_json_get_number (self);

  if (number >= 0 && number < count && number == floor (number))
    return (guint) number;

  lw_json_fail (self, _ ("expected a whole number below %u, found %g"), count, number);
  return 0;
}

gboolean
lw_json_get_boolean (const LwJson *self)
{
  if (lw_json_get_kind (self) == LW_JSON_BOOLEAN)
    return lw_json_to_double (self) != 0;

  fail_expected (self, _ ("true or false"));
  return FALSE;
}

const char *
lw_json_get_string (const LwJson *self)
{
  if (lw_json_get_kind (self) == LW_JSON_STRING)
    return self->text != NULL ? keep_string (self->input, self->text)
                              : json_node_get_string (self->node);

  fail_expected (self, _ ("text"));
  return "";
}

LwSpan
lw_json_get_span (const LwJson *self)
{
  LwSpan string;

  if (self->text == NULL || lw_json_get_kind (self) != LW_JSON_STRING)
    return lw_span (lw_json_get_string (self));

  scan_string (self->input, self->text, &string);
  return string;
}

double
lw_json_read_number (const LwJson *self, const char *name)
{
  LwJson member = lw_json_get_member (self, name);

  return lw_json_get_number (&member);
}

double
lw_json_read_number_or (const LwJson *self, const char *name, double fallback)
{
  LwJson member = lw_json_get_member (self, name);

  return member.node != NULL ? lw_json_get_number (&member) : fallback;
}

const char *
lw_json_read_string (const LwJson *self, const char *name)
{
  LwJson member = lw_json_get_member (self, name);

  return lw_json_get_string (&member);
}

const char *
lw_json_read_string_or (const LwJson *self, const char *name, const char *fallback)
{
  LwJson member = lw_json_get_member (self, name);

  return member.node != NULL ? lw_json_get_string (&member) : fallback;
}

gboolean
lw_json_read_flag (const LwJson *self, const char *name)
{
  LwJson member = lw_json_get_member (self, name);

  return member.node != NULL && lw_json_get_boolean (&member);
}

gboolean
lw_json_read_numbers (const LwJson *self, const char *name, double *numbers, guint count)
{
  LwJson list = lw_json_get_member (self, name);

  if (list.node == NULL)
    return FALSE;
  if (lw_json_get_length (&list) != count)
    return lw_json_fail (&list, P_ ("expected %u number", "expected %u numbers", count), count);

  for (guint i = 0; i < count; i++)
    {
      LwJson element = lw_json_get_element (&list, i);

      numbers[i] = lw_json_get_number (&element);
    }

  return TRUE;
}

guint
lw_json_count (const LwJson *self)
{
  return self->node != NULL ? lw_json_get_length (self) : 0;
}
