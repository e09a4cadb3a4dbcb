#pragma once

#include "model/lw-arkit.h"
#include "model/lw-viseme.h"

/* What the name of a curve or of a model's shape says about it. */

/* A few names mean something else among certain others. */
typedef enum
{
  LW_DIALECT_USUAL,
  LW_DIALECT_CC4,     /* EE is the vowel of “see” */
  LW_DIALECT_RHUBARB, /* the letters are drawings, not vowels */
  LW_DIALECT_VOWELS,  /* with an O or a U, the letters are sounds even beside a B */
} LwDialect;

typedef struct
{
  char *core;       /* in lower case, without separators or a tool's prefix */
  guint visemes;    /* a bit for each LwViseme that it shows */
  LwArkit units[2]; /* the second is set for a shape that moves both sides */
  gboolean is_part; /* it needs the other parts, as an upper lip needs the lower */
  guint rank;       /* of two names with one meaning, the lower is the likelier */
} LwShapeName;

/* The dialect that @name gives away, or else @so_far. */
LwDialect lw_dialect_guess (const char *name, LwDialect so_far);

void lw_shape_name_init (LwShapeName *self, const char *name, LwDialect dialect);
void lw_shape_name_clear (LwShapeName *self);

gboolean lw_shape_name_has_unit (const LwShapeName *self, LwArkit unit);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwShapeName, lw_shape_name_clear)
