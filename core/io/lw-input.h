#pragma once

#include <gio/gio.h>
#include <json-glib/json-glib.h>

#include "io/lw-span.h"
#include "model/lw-error.h"
#include "model/lw-notes.h"

/* A project's JSON begins with this as its "format". */
#define LW_PROJECT_SIGNATURE "lipwright-project"

/* A file being read: its text, the notes about it, and the error that ended the reading.
 *
 * Only the first error is kept, so a reader may fetch several values and check once. */
typedef struct
{
  char *path;
  char *name;  /* for messages */
  LwSpan text; /* followed by a NUL; taken to be UTF-8, but not checked */
  LwNotes *notes;
  GError *error;
  char *buffer;             /* holds @text */
  struct _LwJsonFile *json; /* see lw_json_get_root() */
  gboolean is_strict; /* JSON is all in a tree, names keep their case, text is never a number */
  gboolean is_project;
  gboolean has_encoding_option;
  LwSpan chunk; /* the binary data after a project's @text */
  char *chunk_buffer;
} LwInput;

/* What a file with an option for its encoding is read as, until that is set. */
#define LW_DEFAULT_ENCODING "UTF-8"

/* A byte-order mark overrides @encoding, which is %NULL for a file with no such option. */
LwInput *lw_input_open (const char *path, const char *encoding, GError **error);
LwInput *
lw_input_new (const char *name, const void *data, gsize size, const char *encoding, GError **error);
void lw_input_free (LwInput *self);

/* Fails unless @path is a plain file with something in it. */
gboolean lw_input_check_path (const char *path, goffset *size, GError **error);

/* The same, and fails if it is over the limit for a file that is read whole. */
gboolean lw_input_check_size (const char *path, GError **error);

/* Records "NAME:LINE: cause", or "NAME: cause" if @line is 0, and returns %FALSE. */
gboolean lw_input_fail (LwInput *self, guint line, const char *format, ...) G_GNUC_PRINTF (3, 4);
gboolean lw_input_fail_limit (LwInput *self, guint line, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* The same, with the code and message of @cause. */
gboolean lw_input_fail_with (LwInput *self, guint line, const GError *cause);

/* "expected @what, found “@found”". */
gboolean lw_input_fail_expected (LwInput *self, guint line, const char *what, LwSpan found);

/* These fail by name if the value passes its limit. */
gboolean lw_check_time (double seconds, GError **error);
gboolean lw_input_check_time (LwInput *self, guint line, double seconds);
gboolean lw_input_check_fps (LwInput *self, guint line, double fps);
gboolean lw_input_check_channels (LwInput *self, guint line, gsize n_channels);
gboolean lw_input_check_xml_size (LwInput *self, gsize n_bytes);

/* Whether the text starts as JSON does. */
gboolean lw_input_begins_as_json (const LwInput *self);

static inline gboolean
lw_input_ok (const LwInput *self)
{
  return self->error == NULL;
}

/* Hands over the error, if there is one, and returns whether there was none. */
gboolean lw_input_finish (LwInput *self, GError **error);

/* Fails unless the whole text is UTF-8. A file may be binary, so opening it does not check. */
gboolean lw_input_check_text (LwInput *self);

/* Copies a name or word. If that is not UTF-8 it records the same error, and returns "". */
char *lw_input_dup_text (LwInput *self, LwSpan text);
const char *lw_input_intern_text (LwInput *self, LwSpan text);

/* Notes the first line of @title, a part of the text that is passed over, unless it is blank. */
void lw_input_note_title (LwInput *self, LwSpan title);

/* The line that @position, a pointer into the text, is on. */
guint lw_input_get_line (const LwInput *self, const char *position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwInput, lw_input_free)
