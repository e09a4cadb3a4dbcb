/* json-glib overflows its stack on deep nesting, accepts much that is not JSON, and takes a hundred
 * bytes for each number. So the text is vetted first, and json-glib gets it without its lists. */

#include "io/lw-json-parser.h"

#include "io/lw-json-scan.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* json-glib reads a longer integer as -1. */
#define MAX_INTEGER_DIGITS 18

/* A frame may name every channel; the members of a larger object count as values. */
#define MAX_FREE_MEMBERS (2 * LW_MAX_CHANNELS)

/* An object's names are all held at once, to find twins, and are searched one by one. */
#define MAX_MEMBERS 1000000

/* Objects that hold more than this outside lists are bulk too, and stay in the text. */
#define MAX_OUTLINE_VALUES 250000

/* Objects side by side in a frame differ, so each of so many places has names of its own. */
#define N_PLACES 8

/* Those of the last object in one place. The next mostly repeats them, and then has no twins. */
typedef struct
{
  LwSpan *quoted;
  guint capacity;
  guint n_distinct; /* from the first */
} Names;

typedef struct
{
  LwInput *input;
  LwJsonFile *file;
  guint depth;
  guint n_open_lists; /* that stay in the text */
  guint n_values;     /* that will take memory */
  guint n_outlined;   /* the values outside those lists */
  GString *outline;   /* for json-glib */
  const char *copied; /* how far the outline has come */
  guint place;        /* of the value in hand among its object's members; 0 in a list */
  GPtrArray *names;   /* of Names, by depth and place; each nullable */
} Parser;

/* The functions that vet return the end of what they passed, or %NULL after an error. */

static const char *
fail_at (Parser *self, const char *position, const char *cause)
{
  lw_input_fail (self->input, lw_input_get_line (self->input, position), "%s", cause);
  return NULL;
}

static const char *
fail_expected (Parser *self, const char *c, const char *what)
{
  LwSpan found = { c, MAX (1, strcspn (c, " \t\r\n,:[]{}")) };
  g_autofree char *cause = NULL;

  if (*c == '\0')
    return fail_at (self, c, _ ("the JSON ends too soon; the file may be cut short"));

  cause = g_strdup_printf (_ ("expected %s, found “%s”"), what, lw_span_excerpt (found).text);
  lw_input_fail (self->input, lw_input_get_line (self->input, c), _ ("this is not valid JSON (%s)"),
                 cause);
  return NULL;
}

static gboolean
count_value (Parser *self)
{
  return ++self->n_values <= LW_MAX_TREE_VALUES + 1
         || lw_input_fail_limit (
           self->input, 0,
           _ ("there are more values than the limit of 6 million for JSON and XML"));
}

static gboolean
needs_tree (const Parser *self)
{
  return self->input->is_strict || self->n_outlined <= MAX_OUTLINE_VALUES;
}

/* The outline has @text in place of @part. */
static void
replace_in_outline (Parser *self, LwSpan part, const char *text)
{
  if (!needs_tree (self))
    return;

  g_string_append_len (self->outline, self->copied, part.data - self->copied);
  g_string_append (self->outline, text);
  self->copied = lw_span_end (part);
}

/* Returns 0 unless the escape at @c stands for a character that a string can hold. json-glib
 * aborts on half a surrogate pair, and reads the \1 of a Windows path as octal. */
static gsize
measure_escape (const char *c)
{
  int unit = lw_json_get_escaped_unit (c);

  if (c[1] != '\0' && strchr ("\"\\/bfnrt", c[1]) != NULL)
    return 2;
  if (unit >= 0xd800 && unit < 0xdc00)
    return (lw_json_get_escaped_unit (c + 6) & 0xfc00) == 0xdc00 ? 12 : 0;

  return unit > 0 && g_unichar_validate (unit) ? 6 : 0;
}

static const char *
vet_string (Parser *self, const char *opening)
{
  const char *c = opening + 1;
  guchar all_bits = 0;

  for (;; c += measure_escape (c))
    {
      for (; *c != '"' && *c != '\\' && *c != '\0'; c++)
        all_bits |= *c;
      if (*c != '\\' || measure_escape (c) == 0)
        break;
    }

  /* Only a string can hold more than ASCII, so the text as a whole is checked only on failure. */
  if (all_bits >= 0x80 && !g_utf8_validate_len (opening, c - opening, NULL))
    return NULL;
  if (*c == '"')
    return c + 1;

  if (lw_json_get_escaped_unit (c) >= 0)
    return fail_at (self, c, _ ("a string holds a NUL, or half of a character"));
  if (*c == '\\')
    return fail_at (self, c, _ ("a backslash begins no valid escape; in a path, write it twice"));

  return fail_at (self, opening, _ ("the file ends inside a string; it may be cut short"));
}

static inline const char *
skip_digits (const char *c)
{
  while (*c >= '0' && *c <= '9')
    c++;

  return c;
}

/* Returns %NULL if no number begins at @start. */
static inline const char *
skip_number (const char *start)
{
  const char *digits = start + (*start == '-');
  const char *c = skip_digits (digits);

  if (c == digits || (*digits == '0' && c > digits + 1))
    return NULL;

  if (*c == '.')
    c = skip_digits (c + 1);
  if (*c == 'e' || *c == 'E')
    c = skip_digits (c + 1 + (c[1] == '+' || c[1] == '-'));

  return c[-1] >= '0' && c[-1] <= '9' ? c : NULL;
}

static gboolean
is_long_integer (LwSpan word)
{
  const char *digits = word.data + (*word.data == '-');

  return lw_span_end (word) - digits > MAX_INTEGER_DIGITS + (*digits < '9')
         && skip_digits (digits) == lw_span_end (word);
}

static gboolean
is_exactly (LwSpan word, const char *text)
{
  return word.length == strlen (text) && memcmp (word.data, text, word.length) == 0;
}

/* A bare word or number. */
static const char *
vet_word (Parser *self, const char *start)
{
  LwSpan word = { start, strcspn (start, " \t\r\n,:[]{}\"") };

  if (is_long_integer (word))
    {
      lw_input_fail_limit (self->input, lw_input_get_line (self->input, start),
                           _ ("the whole number %s is too large; put it in quotes"),
                           lw_span_excerpt (word).text);
      return NULL;
    }

  /* Python writes this for a number that is missing. */
  if (is_exactly (word, "NaN") && !self->input->is_strict)
    {
      if (self->n_open_lists == 0)
        replace_in_outline (self, word, "null");
      return lw_span_end (word);
    }

  if (skip_number (start) == lw_span_end (word) || is_exactly (word, "true")
      || is_exactly (word, "false") || is_exactly (word, "null"))
    return lw_span_end (word);
  if (word.length == 0)
    return fail_expected (self, start, _ ("a JSON value or a finite number"));

  lw_input_fail_expected (self->input, lw_input_get_line (self->input, start),
                          _ ("a JSON value or a finite number"), word);
  return NULL;
}

static const char *vet_container (Parser *self, const char *opening);

static inline const char *
vet_value (Parser *self, const char *c)
{
  const char *end;

  if (*c == '"')
    return vet_string (self, c);
  if (*c == '[' || *c == '{')
    return vet_container (self, c);

  /* Nearly every word is a number that plainly ends. */
  end = skip_number (c);
  if (end != NULL && (*end == ',' || *end == ']' || *end == '}' || *end == '\n')
      && !is_long_integer (lw_span_between (c, end)))
    return end;

  return vet_word (self, c);
}

static void
free_names (gpointer data)
{
  Names *names = data;

  if (names != NULL)
    g_free (names->quoted);
  g_free (names);
}

/* For the object that has just begun. */
static Names *
get_names (Parser *self)
{
  guint index = self->depth * N_PLACES + self->place % N_PLACES;

  if (index >= self->names->len)
    g_ptr_array_set_size (self->names, (int) index + 1);
  if (self->names->pdata[index] == NULL)
    self->names->pdata[index] = g_new0 (Names, 1);

  return self->names->pdata[index];
}

static inline void
keep_name (Names *self, guint index, LwSpan name)
{
  if (index == self->capacity)
    {
      self->capacity = MAX (64, 2 * self->capacity);
      self->quoted = g_renew (LwSpan, self->quoted, self->capacity);
    }

  if (index < self->n_distinct
      && (self->quoted[index].length != name.length
          || memcmp (self->quoted[index].data, name.data, name.length) != 0))
    self->n_distinct = index;
  self->quoted[index] = name;
}

/* Among the @count members of the object that has just ended. */
static void
find_twins (Names *self, guint count, LwJsonFile *file)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  self->n_distinct = count;
  for (guint i = 0; i < count; i++)
    {
      const char *quote = self->quoted[i].data;
      g_autofree char *name = lw_json_unquote (quote);
      gpointer first = g_hash_table_lookup (firsts, name);

      if (first == NULL)
        {
          g_hash_table_insert (firsts, g_steal_pointer (&name), (gpointer) quote);
          continue;
        }

      if (file->twins == NULL)
        file->twins = g_hash_table_new (NULL, NULL);
      g_hash_table_insert (file->twins, first, (gpointer) lw_json_skip_name (quote));
      g_hash_table_insert (file->twins, (gpointer) quote, NULL);
      self->n_distinct = MIN (self->n_distinct, i);
    }
}

/* Passes the colon too. */
static const char *
vet_name (Parser *self, const char *start, Names *names, guint index)
{
  const char *c =
    *start == '"' ? vet_string (self, start) : fail_expected (self, start, _ ("a name in quotes"));

  if (c == NULL)
    return NULL;

  if (index == MAX_MEMBERS)
    {
      lw_input_fail_limit (self->input, lw_input_get_line (self->input, start),
                           _ ("“%s” has more items than the limit of %d"), "{…}", MAX_MEMBERS);
      return NULL;
    }

  keep_name (names, index, lw_span_between (start, c));
  c = lw_json_skip_blanks (c);
  return *c == ':' ? lw_json_skip_blanks (c + 1) : fail_expected (self, c, _ ("a colon"));
}

/* An object in a list within a list may be as slight as a number: MediaPipe has one for each
 * weight. */
static inline gboolean
is_record (const Parser *self, const char *c)
{
  return *c == '{' && self->n_open_lists <= 1;
}

/* Passes the numbers that have a comma after them, which are nearly all of a long file. */
static inline const char *
vet_numbers (const char *c, guint *count)
{
  guint n_passed = 0;
  const char *end;

  for (; (end = skip_number (c)) != NULL && *end == ','
         && !is_long_integer (lw_span_between (c, end));
       n_passed++)
    c = lw_json_skip_blanks (end + 1);

  *count += n_passed;
  return c;
}

/* What is between the brackets, and the closing one. */
static const char *
vet_items (Parser *self, const char *opening, LwJsonExtent *extent)
{
  char closing = *opening == '[' ? ']' : '}';
  Names *names = closing == '}' ? get_names (self) : NULL;
  const char *c = lw_json_skip_blanks (opening + 1);

  if (*c == closing)
    return c + 1;

  while (names == NULL || (c = vet_name (self, c, names, extent->length)) != NULL)
    {
      if (names == NULL && self->n_open_lists > 0)
        c = vet_numbers (c, &extent->length);

      /* In a list, a reader makes something of each object and string, but not of each number. */
      if ((self->n_open_lists == 0 || is_record (self, c)
           || (closing == ']' ? *c == '"' : extent->length >= MAX_FREE_MEMBERS))
          && !count_value (self))
        return NULL;
      if (++extent->length > LW_MAX_LIST_ITEMS)
        {
          lw_input_fail_limit (self->input, lw_input_get_line (self->input, opening),
                               _ ("a list is longer than the limit of %d million"),
                               LW_MAX_LIST_ITEMS / 1000000);
          return NULL;
        }

      self->n_outlined += self->n_open_lists == 0;
      extent->is_nested |= *c == '[' || *c == '{';
      self->place = closing == '}' ? extent->length : 0;
      c = vet_value (self, c);
      if (c == NULL)
        return NULL;

      c = lw_json_skip_blanks (c);
      if (*c == closing)
        {
          if (names != NULL && extent->length > names->n_distinct && !self->input->is_strict)
            find_twins (names, extent->length, self->file);
          return c + 1;
        }
      if (*c != ',')
        return fail_expected (self, c, _ ("a comma or a closing bracket"));
      c = lw_json_skip_blanks (c + 1);
    }

  return NULL;
}

static const char *
vet_container (Parser *self, const char *opening)
{
  gboolean stays_in_text = *opening == '[' && !self->input->is_strict;
  LwJsonExtent extent = { 0 };

  if (++self->depth > LW_MAX_TREE_DEPTH)
    {
      lw_input_fail_limit (self->input, lw_input_get_line (self->input, opening),
                           _ ("the nesting is deeper than the limit of %d levels"),
                           LW_MAX_TREE_DEPTH);
      return NULL;
    }

  self->n_open_lists += stays_in_text;
  extent.end = vet_items (self, opening, &extent);
  self->n_open_lists -= stays_in_text;
  self->depth--;
  if (extent.end == NULL)
    return NULL;

  if (extent.end - opening >= LW_JSON_LONG_BYTES && !self->input->is_strict)
    {
      /* A record has been counted already. */
      if (!is_record (self, opening) && !count_value (self))
        return NULL;
      g_hash_table_insert (self->file->extents, (gpointer) opening,
                           g_memdup2 (&extent, sizeof extent));
    }

  if (stays_in_text && self->n_open_lists == 0)
    {
      char offset[32];

      g_snprintf (offset, sizeof offset, "[%td]", opening - self->input->text.data);
      replace_in_outline (self, lw_span_between (opening, extent.end), offset);
    }

  return extent.end;
}

/* Several values in a row are a list too, so only the first is outlined. */
static gboolean
vet_text (Parser *self)
{
  const char *end = lw_span_end (self->input->text);
  const char *c = self->input->text.data;
  LwJsonExtent *top = &self->file->top;

  *top = (LwJsonExtent){ end, .is_nested = TRUE };
  while ((c += strspn (c, ", \t\r\n")) < end)
    {
      if (*c != '[' && *c != '{')
        return fail_at (self, c,
                        *c == ']' || *c == '}' ? _ ("a bracket closes nothing")
                                               : _ ("there is text outside the JSON brackets"))
               != NULL;

      if (top->length++ == 0)
        self->copied = c;
      c = count_value (self) ? vet_container (self, c) : NULL;
      if (c == NULL)
        return FALSE;

      if (top->length == 1)
        replace_in_outline (self, (LwSpan){ c }, "");
      self->n_open_lists = 1;
    }

  return top->length > 0 || fail_expected (self, end, "") != NULL;
}

static JsonNode *
parse_outline (LwInput *input, const GString *outline)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *cause = NULL;

  if (json_parser_load_from_data (parser, outline->str, (gssize) outline->len, &error))
    return json_parser_steal_root (parser);

  /* It may cut a quoted string inside a character. */
  cause = g_utf8_make_valid (error->message, -1);
  lw_input_fail (input, 0, _ ("this is not valid JSON (%s)"), cause);
  return NULL;
}

LwJsonFile *
lw_json_parse (LwInput *input)
{
  g_autoptr (LwJsonFile) file = lw_json_file_new ();
  g_autoptr (GString) outline = g_string_new (NULL);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (free_names);
  Parser parser = { input, file, .outline = outline, .names = names };

  if (!vet_text (&parser))
    {
      /* The wrong encoding is the better cause to give. */
      g_autoptr (GError) error = g_steal_pointer (&input->error);

      if (lw_input_check_text (input))
        input->error = g_steal_pointer (&error);
      return NULL;
    }

  file->tree = file->top.length == 1 && *outline->str == '{' && needs_tree (&parser)
                 ? parse_outline (input, outline)
                 : json_node_new (JSON_NODE_NULL);
  return file->tree != NULL ? g_steal_pointer (&file) : NULL;
}
