#pragma once

#include "io/lw-input.h"

/* The tree of a binary FBX file. It points into the file's bytes, whose offsets are all checked. */

typedef struct _LwFbxRecord LwFbxRecord;

struct _LwFbxRecord
{
  LwSpan name;
  LwSpan values; /* as in the file: each is a type's letter and its data */
  guint n_values;
  LwFbxRecord *first_child;
  LwFbxRecord *next;
};

/* One of a record's values. An absent one is 0, or empty. */
typedef struct
{
  char type;      /* one of "YCIFDL", text "S", bytes "R", or an array of "bcilfd" */
  gint64 integer; /* 0 for a real number */
  double number;  /* of either kind; 0 if it is not finite */
  LwSpan bytes;   /* of text, bytes or an array */
  guint32 count;  /* of an array's items */
  gboolean is_compressed;
} LwFbxValue;

/* Returns a record whose children are the top level, or %NULL after an error. */
LwFbxRecord *lw_fbx_record_parse (LwInput *input, guint *version);
void lw_fbx_record_free (LwFbxRecord *self);

/* These accept %NULL for @self, so that calls can be chained. */

/* The first child called @name; nullable. */
const LwFbxRecord *lw_fbx_record_find (const LwFbxRecord *self, const char *name);
LwFbxValue lw_fbx_record_get (const LwFbxRecord *self, guint index);

/* The first value of the first child called @name. */
LwFbxValue lw_fbx_record_get_child (const LwFbxRecord *self, const char *name);

/* The items of an array, side by side and little-endian; %NULL if they are not as many as it says.
 * The caller must have checked that count against a limit. */
guint8 *lw_fbx_value_unpack (const LwFbxValue *self);

/* One of those @items. */
LwFbxValue lw_fbx_value_get_item (const LwFbxValue *self, const guint8 *items, gsize index);
