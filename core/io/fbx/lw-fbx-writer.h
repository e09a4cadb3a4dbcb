#pragma once

#include "io/lw-output.h"

/* Writes the records of a binary FBX 7.4 file. */
typedef struct _LwFbxWriter LwFbxWriter;

typedef enum
{
  LW_FBX_MODEL,
  LW_FBX_ATTRIBUTE,
  LW_FBX_GEOMETRY,
  LW_FBX_DEFORMER,
  LW_FBX_SUBDEFORMER,
  LW_FBX_STACK,
  LW_FBX_LAYER,
  LW_FBX_CURVE_NODE,
  LW_FBX_CURVE,
  LW_FBX_N_CLASSES,
} LwFbxClass;

/* What the nodes at the top are connected to. */
#define LW_FBX_SCENE_ID G_GINT64_CONSTANT (0)

/* A record begins with where it ends, so each of these runs twice and must put the same both times:
 * once to measure, and once to write. */
typedef struct
{
  void (*put_settings) (LwFbxWriter *writer, gconstpointer data); /* the global properties */
  void (*put_objects) (LwFbxWriter *writer, gconstpointer data);
  gconstpointer data;
  const char *take; /* the name of the one animation stack */
  gint64 length;    /* of that, in ticks */
} LwFbxContents;

/* Fails, with nothing written, if the file would be too large for its offsets. */
gboolean lw_fbx_write (LwOutput *output, const LwFbxContents *contents, GError **error);

/* A record with no children. Each letter of @types tells the next argument: I for an int, L for a
 * gint64, D for a double and S for text. */
void lw_fbx_put (LwFbxWriter *self, const char *name, const char *types, ...);

/* A record that is one array: of gint32 for the @type "i", gint64 for "l", floats for "f" and
 * doubles for "d". */
void
lw_fbx_put_array (LwFbxWriter *self, const char *name, char type, gconstpointer items, gsize count);

/* What is put until lw_fbx_end() goes inside the record. */
void lw_fbx_begin (LwFbxWriter *self, const char *name, const char *types, ...);
void lw_fbx_end (LwFbxWriter *self);

/* Begins an object, and returns its id. */
gint64
lw_fbx_begin_object (LwFbxWriter *self, LwFbxClass class, const char *name, const char *subtype);

/* To a @property of @parent, or to the whole of it if that is %NULL. */
void lw_fbx_connect (LwFbxWriter *self, gint64 child, gint64 parent, const char *property);
