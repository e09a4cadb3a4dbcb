#pragma once

#include "io/lw-input.h"

/* Reading JSON. A getter that finds the wrong thing records an error with the member's path, and
 * returns a harmless value, so check lw_input_ok() once after several.
 *
 * The bulk of a large file is in its lists, so those are read straight from the text, and only the
 * objects around them are json-glib's. Use json-glib on a node only if the input is strict. */

/* A place in a file. It borrows its parent, so keep both in variables. */
typedef struct LwJson
{
  LwInput *input;
  JsonNode *node; /* its own, or that of the list that it is in; %NULL if it is absent or null */
  const struct LwJson *parent;
  const char *name; /* that it was asked for by; see lw_json_get_name() */
  guint index;

  /*< private >*/
  const char *text;        /* where it begins, if it is read from the text */
  const char *quoted_name; /* likewise */
} LwJson;

typedef enum
{
  LW_JSON_NOTHING, /* absent or null */
  LW_JSON_OBJECT,
  LW_JSON_ARRAY,
  LW_JSON_STRING,
  LW_JSON_NUMBER,
  LW_JSON_BOOLEAN,
} LwJsonKind;

/* Walks the members of an object or the elements of a list, in order. Start it as { &owner }. */
typedef struct
{
  const LwJson *owner;
  LwJson value;
  LwSpan name; /* of a member */
  guint count; /* of the values so far */

  /*< private >*/
  JsonObjectIter members;
} LwJsonIter;

/* The same start, but it fails unless @self is an object or is absent. */
LwJsonIter lw_json_walk_members (const LwJson *self);

/* Returns %FALSE at the end, and at once for what is neither an object nor a list. */
gboolean lw_json_next (LwJsonIter *self);

/* Parses the text the first time that it is called. */
LwJson lw_json_get_root (LwInput *input);

/* The values at the top of the text as a list, even if there is just one. */
LwJson lw_json_get_root_list (LwInput *input);

/* Whether the text is a JSON object with that member. */
gboolean lw_json_root_has (LwInput *input, const char *name);

/* Whether @text is one JSON value within the limits, and so may be trusted. */
gboolean lw_json_is_valid (const char *text);

/* Ignores case only where no member has exactly that name. */
LwJson lw_json_get_member (const LwJson *self, const char *name);

/* A member of a member, by a @path such as "extensions.VRM.meta". */
LwJson lw_json_follow (const LwJson *self, const char *path);

/* The first of the %NULL-ended @names that is present. */
LwJson lw_json_get_any_member (const LwJson *self, const char *const *names);
LwJson lw_json_get_element (const LwJson *self, guint index);

/* Whether @self is an object with that member. Anything else is no error. */
gboolean lw_json_has (const LwJson *self, const char *name);

LwJsonKind lw_json_get_kind (const LwJson *self);
gboolean lw_json_is_array (const LwJson *self);
gboolean lw_json_is_object (const LwJson *self);

/* Whether it is a string, a number, true or false. */
gboolean lw_json_is_scalar (const LwJson *self);

/* Whether it has an object or a list in it. */
gboolean lw_json_is_nested (const LwJson *self);

/* Fails unless it is a list. */
gboolean lw_json_check_array (const LwJson *self);
guint lw_json_get_length (const LwJson *self);

/* The name of a member, or %NULL. */
const char *lw_json_get_name (const LwJson *self);

/* The borrowed names of an object's members, in order. An absent object has none. */
GList *lw_json_list_members (const LwJson *self);

/* A whole number from 0 to just below @count. */
guint lw_json_get_index (const LwJson *self, guint count);
gboolean lw_json_get_boolean (const LwJson *self);

/* Also takes a number written as a string. */
double lw_json_get_number (const LwJson *self);

/* A number as it is, even if infinite; 1 or 0 for true or false; and 0 for anything else. */
double lw_json_to_double (const LwJson *self);

/* Whether it is a number written with no point or exponent. */
gboolean lw_json_to_integer (const LwJson *self, gint64 *number);

/* Both last as long as the input. The second is quicker. */
const char *lw_json_get_string (const LwJson *self);
LwSpan lw_json_get_span (const LwJson *self);

/* Shorthands for a member. Those with a @fallback allow it to be absent. */
double lw_json_read_number (const LwJson *self, const char *name);
double lw_json_read_number_or (const LwJson *self, const char *name, double fallback);
const char *lw_json_read_string (const LwJson *self, const char *name);
const char *lw_json_read_string_or (const LwJson *self, const char *name, const char *fallback);

gboolean lw_json_read_flag (const LwJson *self, const char *name);

/* For bulk: fills @numbers in one go if @self is a list of exactly @count plain ones. Otherwise it
 * returns %FALSE with no error, and a walk of the list will tell what is there. */
gboolean lw_json_scan_numbers (const LwJson *self, double *numbers, guint count);

/* Fills @numbers from a list of exactly @count. If the member is absent, leaves them alone and
 * returns %FALSE. */
gboolean lw_json_read_numbers (const LwJson *self, const char *name, double *numbers, guint count);

/* The length of a list that may be absent. */
guint lw_json_count (const LwJson *self);

/* Records "FILE: path.to[3].member: cause" and returns %FALSE. */
gboolean lw_json_fail (const LwJson *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
