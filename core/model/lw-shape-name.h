#pragma once

#include "model/lw-arkit.h"
#include "model/lw-viseme.h"

/* What the name of a curve or of a model's shape says about it, by resources/tables/spellings.tsv.
 */

typedef struct
{
  const char *text;     /* borrowed */
  char *core;           /* in lower case, without separators or a tool's prefix */
  guint visemes;        /* a bit for each LwViseme that it shows */
  LwArkit units[2];     /* the second is set for a shape that moves both sides */
  gboolean is_part;     /* it needs the other parts, as an upper lip needs the lower */
  guint rank;           /* of two names with one meaning, the lower is the likelier */
  gboolean has_dialect; /* it may mean something else among certain others */
} LwShapeName;

/* Reads @text in the usual dialect. */
void lw_shape_name_init (LwShapeName *self, const char *text);
void lw_shape_name_clear (LwShapeName *self);

/* Names that stand together are gathered in an array of LwShapeName, which settles their dialect
 * once it has them all. */
GArray *lw_shape_names_new (void);
void lw_shape_names_add (GArray *names, const char *text, gboolean has_dialect);
void lw_shape_names_settle_dialect (GArray *names);

gboolean lw_shape_name_has_unit (const LwShapeName *self, LwArkit unit);

/* Silence is the face at rest, which needs no shape. */
gboolean lw_shape_name_is_rest (const LwShapeName *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwShapeName, lw_shape_name_clear)
