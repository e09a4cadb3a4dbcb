#pragma once

#include "io/lw-json.h"

/* Finds the weights in a frame of JSON, for which every script has a layout of its own. */

#define LW_JSON_SHAPES_MAX_DEPTH 6

typedef enum
{
  LW_SHAPES_NONE,
  LW_SHAPES_LIST,       /* [0.1, 0.9], in an order that is given elsewhere */
  LW_SHAPES_BY_NAME,    /* {"jawOpen": 0.9} */
  LW_SHAPES_CATEGORIES, /* [{"categoryName": "jawOpen", "score": 0.9}] */
} LwShapesForm;

typedef struct
{
  LwShapesForm form;
  const LwJson *values; /* the frame itself, or one of @path */
  guint n_faces;        /* 0 unless there is a list of them */
  LwJson path[LW_JSON_SHAPES_MAX_DEPTH];
} LwJsonShapes;

/* @face is the place in a list of faces, if @frame has one. @frame must outlive @self. */
void lw_json_shapes_find (LwJsonShapes *self, const LwJson *frame, guint face);

typedef struct
{
  LwJson name;
  LwJson score;
} LwJsonCategory;

/* Either part may be absent. */
LwJsonCategory lw_json_get_category (const LwJson *item);

/* The member with the earliest of the %NULL-ended @names, which are in lower case, whatever its
 * own case and underscores. Anything but an object has none. */
LwJson lw_json_find_spelling (const LwJson *object, const char *const *names);
