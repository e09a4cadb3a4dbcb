#pragma once

#include "formats/animation/lw-fbx-curve.h"

/* The animation layers of one take, which add to or override each other, property by property. */
typedef struct
{
  const LwFbxTimeline *timeline;
  GPtrArray *properties; /* of LwFbxProperty: all that they drive, in the file's order */

  /*< private >*/
  GPtrArray *layers;
} LwFbxLayers;

typedef struct
{
  const LwFbxObject *object;
  char *name;
  gboolean has_curve; /* in some layer */

  /*< private >*/
  GArray *drivers;
} LwFbxProperty;

/* The one number or the three angles of a property. */
typedef struct
{
  LwChannel *curves[3]; /* each nullable */
  double still[3];      /* the values of those that have no curve */
} LwFbxValues;

/* @take is an "AnimationStack". This and the others record any error on the file's input. */
LwFbxLayers *lw_fbx_layers_new (const LwFbxTimeline *timeline, const LwFbxObject *take);
void lw_fbx_layers_free (LwFbxLayers *self);

/* A number that is @rest until a layer drives it, times @factor, as a channel called @name; or
 * %NULL if it has no keys. */
LwChannel *lw_fbx_layers_read_number (const LwFbxLayers *self,
                                      const LwFbxProperty *property,
                                      const char *name,
                                      double rest,
                                      double factor);

/* Lays the layers over the Euler angles in @degrees, which turn in that @order. */
void lw_fbx_layers_read_angles (const LwFbxLayers *self,
                                const LwFbxProperty *property,
                                guint order,
                                LwFbxValues *degrees);

double lw_fbx_values_sample (const LwFbxValues *self, guint index, double time);

/* The times of all their keys, or %NULL if they have none. */
GBytes *lw_fbx_values_dup_times (const LwFbxValues *self);
void lw_fbx_values_clear (LwFbxValues *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwFbxLayers, lw_fbx_layers_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwFbxValues, lw_fbx_values_clear)
