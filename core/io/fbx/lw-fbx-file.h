#pragma once

#include "io/fbx/lw-fbx-record.h"

/* A binary FBX 7 file being read: its records, and the objects and connections that they list.
 *
 * As with LwJson, a call that finds something wrong records an error on @input and returns a
 * harmless value, so check lw_input_ok() once after several. */

#define LW_FBX_TICKS_PER_SECOND G_GINT64_CONSTANT (46186158000)

/* A record under "Objects". The first of its kind stands for a repeated id. */
typedef struct
{
  const LwFbxRecord *record;   /* named "Model", "Geometry", "Deformer" and so on */
  const LwFbxRecord *defaults; /* the template of its kind's properties; nullable */
  gint64 id;
  char *name;       /* UTF-8, without its class */
  LwSpan subtype;   /* "LimbNode", "Mesh", "BlendShapeChannel" and so on */
  guint index;      /* among the objects with the same record name */
  GArray *children; /* of LwFbxLink, in the order of the connections */
  GArray *parents;  /* likewise */
} LwFbxObject;

typedef struct
{
  const LwFbxObject *object;
  LwSpan property; /* of the parent; empty if the child is connected to the whole of it */
} LwFbxLink;

typedef struct
{
  LwInput *input;          /* the bytes, the notes and the first error */
  guint version;           /* such as 7400 */
  const LwFbxRecord *root; /* its children are the top level */
  LwFbxObject settings;    /* "GlobalSettings", for lw_fbx_get_number() */
  GPtrArray *objects;      /* of LwFbxObject, in the file's order */
  GPtrArray *models;       /* those of them that are nodes; an LwCharacter's are in this order */

  /*< private >*/
  LwInput *own_input;
  guint64 n_spent;
} LwFbxFile;

LwFbxFile *lw_fbx_file_open (const char *path, GError **error);

/* The same for a file in memory, which must outlive the result. Returns %NULL after an error. */
LwFbxFile *lw_fbx_file_new (LwInput *input);
void lw_fbx_file_free (LwFbxFile *self);

/* Call it before making or walking that many numbers. Fails once they pass the limit for a file of
 * this size, and after any other error. */
gboolean lw_fbx_file_spend (LwFbxFile *self, guint64 n_numbers);

/* Call it before searching an object that many others may share. It spends what that takes. */
gboolean lw_fbx_file_visit (LwFbxFile *self, const LwFbxObject *object);

/* Fails because the record called @part in @object is wrong. */
gboolean lw_fbx_file_fail (LwFbxFile *self, const LwFbxObject *object, const char *part);

/* The array in the child @name of @owner, unpacked and converted from whatever type it has. They
 * return %NULL and a @count of 0 if it is absent, empty or wrong. The numbers are finite. */
double *lw_fbx_file_read_numbers (LwFbxFile *self,
                                  const LwFbxRecord *owner,
                                  const char *name,
                                  gsize *count);
gint64 *lw_fbx_file_read_integers (LwFbxFile *self,
                                   const LwFbxRecord *owner,
                                   const char *name,
                                   gsize *count);

/* Whether @self is a record called @kind, with that @subtype unless this is %NULL. */
gboolean lw_fbx_object_is (const LwFbxObject *self, const char *kind, const char *subtype);

/* Steps through those of an object's children or parents that fit, from a @position of 0:
 * for (guint i = 0; (shape = lw_fbx_next (channel->children, &i, "Geometry", "Shape")) != NULL;) */
const LwFbxObject *
lw_fbx_next (const GArray *links, guint *position, const char *kind, const char *subtype);
const LwFbxObject *lw_fbx_first (const GArray *links, const char *kind, const char *subtype);

/* The first child of that @kind that is connected to a @property of @self; nullable. */
const LwFbxObject *
lw_fbx_get_input (const LwFbxObject *self, const char *kind, const char *property);

/* The model that @model hangs from; nullable. Only an LwCharacter is known to have no cycle. */
const LwFbxObject *lw_fbx_get_parent (const LwFbxObject *model);

/* The "P" record of a property, or else its template's; nullable. Its values begin at index 4. */
const LwFbxRecord *lw_fbx_get_property (const LwFbxObject *self, const char *name);

/* A property's value, or else its template's. */
double lw_fbx_get_number (const LwFbxObject *self, const char *name, double fallback);

/* Leaves @xyz as it is if there is no such property. */
void lw_fbx_get_vector (const LwFbxObject *self, const char *name, double *xyz);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwFbxFile, lw_fbx_file_free)
