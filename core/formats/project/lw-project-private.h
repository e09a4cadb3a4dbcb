#pragma once

#include "formats/lw-format.h"
#include "formats/project/lw-chunk.h"

/* Raise it when an older release would misread a file, or lose work by saving it again. */
#define LW_PROJECT_VERSION 3

typedef struct
{
  LwJsonWriter json;
  LwChunkWriter chunk;
  char *folder; /* with no links in it; paths are written from here */
} LwProjectWriter;

typedef struct
{
  LwInput *input;
  LwChunkReader chunk;
  char *folder;
  char *spelled_folder; /* the same with its links not followed; nullable */
  LwDocument *document; /* which learns of links that lead outside; nullable */
} LwProjectReader;

typedef enum
{
  LW_FIELD_NUMBER,  /* double */
  LW_FIELD_BOOLEAN, /* gboolean */
  LW_FIELD_TEXT,    /* char *, as are the next two */
  LW_FIELD_PATH,
  LW_FIELD_OBJECT, /* the text of a JSON object */
} LwFieldKind;

/* A plain member of a struct. One that is zero is left out, and one that is absent is left as it
 * was. Tables end with a zeroed entry. */
typedef struct
{
  const char *name;
  LwFieldKind kind;
  gsize offset;
  LwRange range; /* of a number */
} LwField;

/* Paths count from where the file really is, by whatever links it is reached. @path is nullable. */
char *lw_project_dup_folder (const char *path);

void lw_project_put_fields (LwProjectWriter *self, const LwField *fields, gconstpointer object);
void lw_project_read_fields (LwProjectReader *self,
                             const LwJson *json,
                             const LwField *fields,
                             gpointer object);

/* Only the options that are set. */
void lw_project_put_settings (LwProjectWriter *self, const char *name, const LwSettings *settings);
void lw_project_read_settings (LwProjectReader *self, const LwJson *json, LwSettings *settings);

void lw_project_put_cast (LwProjectWriter *self, const GPtrArray *cast);
GPtrArray *lw_project_read_cast (LwProjectReader *self, const LwJson *parent);

void lw_project_put_voices (LwProjectWriter *self, const LwDocument *document);
void lw_project_read_voices (LwProjectReader *self, const LwJson *root, LwDocument *document);

void lw_project_put_events (LwProjectWriter *self, const GPtrArray *events);

/* The channels and the neutral pose. */
void lw_project_put_curves (LwProjectWriter *self, const LwDocument *document);
void lw_project_read_curves (LwProjectReader *self, const LwJson *root, LwDocument *document);

/* The current expression, the stack and the clips. */
void lw_project_put_expressions (LwProjectWriter *self, const LwDocument *document);
void lw_project_read_expressions (LwProjectReader *self, const LwJson *root, LwDocument *document);

/* The length of a list that may be absent; 0 after any error, which ends a loop over it. */
static inline guint
lw_project_count (const LwJson *list)
{
  return list->node != NULL && lw_input_ok (list->input) ? lw_json_get_length (list) : 0;
}
