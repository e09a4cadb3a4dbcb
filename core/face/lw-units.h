#pragma once

#include "model/lw-arkit.h"

/* The three sets of face shapes that MPFB has packs for, in the order in which it loads them. */
typedef enum
{
  LW_STANDARD_MICROSOFT,
  LW_STANDARD_META,
  LW_STANDARD_ARKIT,
  LW_N_STANDARDS,
} LwStandard;

/* "microsoft", "meta" or "arkit". */
const char *lw_standard_get_id (LwStandard standard);

/* The asset pack that has its targets, such as "faceunits01". */
const char *lw_standard_get_pack (LwStandard standard);

/* The names of its targets, %NULL-ended, in load order. */
const char *const *lw_standard_get_names (LwStandard standard);

#define LW_N_UNIT_REGIONS 7

/* A part of the face, with its units in display order. */
typedef struct
{
  const char *id;  /* MPFB's, such as "brow" */
  LwRegion region; /* which has the label */
  const LwArkit *units;
  guint n_units;
} LwUnitRegion;

/* The regions are in display order too, from the brows down. */
const LwUnitRegion *lw_unit_region_get (guint index);

/* Takes Apple's exact spelling only, as MPFB does. */
LwArkit lw_unit_from_name (const char *name);

/* One translated sentence on what the weight @unit does. */
const char *lw_unit_get_description (LwArkit unit);
