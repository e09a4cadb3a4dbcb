#pragma once

#include "io/lw-json.h"
#include "io/lw-output.h"
#include "model/lw-notes.h"

/* Prints JSON, indented by two spaces. json-glib's own generator writes 0.1 with 17 digits.
 *
 * Every value takes the @name of its member, which is %NULL in an array and at the top. */
typedef struct
{
  GString *out;
  guint depth;
  guint inline_depth; /* containers at this depth and below stay on one line; 0 for none */
  gboolean has_sibling;
} LwJsonWriter;

/* @bracket is '{' or '['. */
void lw_json_begin (LwJsonWriter *self, const char *name, char bracket);

/* The same, for a container that stays on one line. */
void lw_json_begin_inline (LwJsonWriter *self, const char *name, char bracket);

/* @bracket is '}' or ']'. */
void lw_json_end (LwJsonWriter *self, char bracket);

/* Writes the element at @index. It may run on any thread, and may change nothing but @json. */
typedef void (*LwJsonElementFunc) (LwJsonWriter *json, gsize index, gconstpointer data);

/* Adds @n_elements of about @n_values numbers each to the open array, as lw_output_print() does.
 * @self prints into the text of @output. */
void lw_json_put_elements (LwJsonWriter *self,
                           LwOutput *output,
                           gsize n_elements,
                           gsize n_values,
                           LwJsonElementFunc put,
                           gconstpointer data);

/* A %NULL @text is written as null. */
void lw_json_put_string (LwJsonWriter *self, const char *name, const char *text);
void lw_json_put_boolean (LwJsonWriter *self, const char *name, gboolean value);
void lw_json_put_integer (LwJsonWriter *self, const char *name, gint64 number);

/* With at most @decimals, and at least one. */
void lw_json_put_number (LwJsonWriter *self, const char *name, double number, int decimals);

/* With just the digits that give the same double back. */
void lw_json_put_exact_number (LwJsonWriter *self, const char *name, double number);

/* @json is text that is already JSON. */
void lw_json_put_raw (LwJsonWriter *self, const char *name, const char *json);

/* Writes each member of @object, the text of a JSON object, into the open object. */
void lw_json_put_members (LwJsonWriter *self, const char *object);

/* An array of the notes' texts. */
void lw_json_put_notes (LwJsonWriter *self, const char *name, const LwNotes *notes);

/* One line of JSON for @value. */
char *lw_json_print (const LwJson *value);

/* The same for an object without the %NULL-ended @names, or %NULL if nothing is left. */
char *lw_json_print_others (const LwJson *object, const char *const *names);

/* Appends @text in quotes. */
void lw_json_append_string (GString *out, const char *text);
