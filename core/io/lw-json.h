#pragma once

#include "io/lw-input.h"

/* Reading JSON. A getter that finds the wrong thing records an error with the member's path, and
 * returns a harmless value, so check lw_input_ok() once after several. */

/* A place in a file's tree. It borrows its parent, so keep both in variables. */
typedef struct LwJson
{
  LwInput *input;
  JsonNode *node; /* %NULL if the member is absent or null */
  const struct LwJson *parent;
  const char *name; /* %NULL in an array */
  guint index;
} LwJson;

/* Parses the text the first time that it is called. */
LwJson lw_json_get_root (LwInput *input);

/* Whether the text is a JSON object with that member. */
gboolean lw_json_root_has (LwInput *input, const char *name);

/* Whether @text is one JSON value within the limits, and so may be trusted. */
gboolean lw_json_is_valid (const char *text);

/* Parses JSON that we printed ourselves. */
JsonNode *lw_json_parse_trusted (const char *text);

/* Ignores case only where no member has exactly that name. */
LwJson lw_json_get_member (const LwJson *self, const char *name);

/* A member of a member, by a @path such as "extensions.VRM.meta". */
LwJson lw_json_follow (const LwJson *self, const char *path);

/* The first of the %NULL-ended @names that is present. */
LwJson lw_json_get_any_member (const LwJson *self, const char *const *names);
LwJson lw_json_get_element (const LwJson *self, guint index);

/* Whether @self is an object with that member. Anything else is no error. */
gboolean lw_json_has (const LwJson *self, const char *name);

gboolean lw_json_is_array (const LwJson *self);
gboolean lw_json_is_object (const LwJson *self);
guint lw_json_get_length (const LwJson *self);

/* The borrowed names of an object's members, in order. An absent object has none. */
GList *lw_json_list_members (const LwJson *self);

/* A whole number from 0 to just below @count. */
guint lw_json_get_index (const LwJson *self, guint count);
gboolean lw_json_get_boolean (const LwJson *self);

/* Also takes a number written as a string. */
double lw_json_get_number (const LwJson *self);
const char *lw_json_get_string (const LwJson *self);

/* Shorthands for a member. Those with a @fallback allow it to be absent. */
double lw_json_read_number (const LwJson *self, const char *name);
double lw_json_read_number_or (const LwJson *self, const char *name, double fallback);
const char *lw_json_read_string (const LwJson *self, const char *name);
const char *lw_json_read_string_or (const LwJson *self, const char *name, const char *fallback);

gboolean lw_json_read_flag (const LwJson *self, const char *name);

/* Fills @numbers from a list of exactly @count. If the member is absent, leaves them alone and
 * returns %FALSE. */
gboolean lw_json_read_numbers (const LwJson *self, const char *name, double *numbers, guint count);

/* The length of a list that may be absent. */
guint lw_json_count (const LwJson *self);

/* Records "FILE: path.to[3].member: cause" and returns %FALSE. */
gboolean lw_json_fail (const LwJson *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
