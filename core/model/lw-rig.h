#pragma once

#include "model/lw-arkit.h"
#include "model/lw-viseme.h"

typedef struct
{
  char *name;
  double weights[LW_N_VISEMES]; /* how far each viseme moves this target */
} LwTarget;

/* Carries one of ARKit's weights, such as a blink, to a shape of a rig. */
typedef struct
{
  LwArkit unit;
  const char *target; /* interned */
  double weight;
} LwLink;

/* Gives one of the source's curves to one of ARKit's shapes or angles, or to a viseme, before
 * anything else is done with it. The names are static or interned. */
typedef struct
{
  const char *source;
  const char *target;
  double weight;
} LwCurveLink;

/* A character's named shapes, and how speech moves them. Read-only once shared. */
typedef struct
{
  char *id;
  GArray *targets;     /* of LwTarget */
  GArray *links;       /* of LwLink */
  GArray *curve_links; /* of LwCurveLink */
} LwRig;

LwRig *lw_rig_new (const char *id);
LwRig *lw_rig_ref (const LwRig *self);
void lw_rig_unref (LwRig *self);

/* A rig with the id and links of @self, in which every other unit of ARKit links to its own name.
 */
LwRig *lw_rig_new_with_all_links (const LwRig *self);

/* Returns the target of that name, adding it if need be. Valid until the next call. */
LwTarget *lw_rig_ensure_target (LwRig *self, const char *name);

void lw_rig_add_link (LwRig *self, LwArkit unit, const char *target, double weight);

/* Ignores case only where no target has exactly that name. */
const LwTarget *lw_rig_find_target (const LwRig *self, const char *name);

/* These three take %NULL too. */
gboolean lw_rig_is (const LwRig *self, const char *id);
gboolean lw_rig_has_links (const LwRig *self);

/* Whether it has links for a captured mouth, which then needs no fitting. */
gboolean lw_rig_links_mouth (const LwRig *self);

/* Returns a built-in rig, or %NULL. */
const LwRig *lw_rig_get_preset (const char *id, LwModel model);

/* Whether any viseme moves @self. */
gboolean lw_target_speaks (const LwTarget *self);

/* The ARKit face that shows @viseme. */
LwPose lw_viseme_get_pose (LwViseme viseme);

static inline const LwTarget *
lw_rig_get_target (const LwRig *self, guint index)
{
  return &g_array_index (self->targets, LwTarget, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwRig, lw_rig_unref)
