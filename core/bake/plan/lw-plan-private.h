#pragma once

#include "bake/plan/lw-plan.h"

/* The grids, the timing, the lag's length, the span and the map. The voices must be chosen. */
gboolean _lw_plan_time (LwPlan *self, LwNotes *notes, GError **error);

/* The curves, once the clean-up has its neutral pose. @mapping is nullable. */
void _lw_plan_curves (LwPlan *self, const LwRig *mapping, LwNotes *notes);

/* The rigs, the character, the mouth's source and the trims. @loaded is nullable. */
gboolean _lw_plan_rig (LwPlan *self,
                       const LwCharacter *loaded,
                       LwNotes *notes,
                       GCancellable *cancellable,
                       GError **error);

/* Whether Repair needs the sound. The mouth's source must be chosen. */
gboolean _lw_plan_hears_lips (const LwPlan *self);

/* The parts of Repair, once the sound is found. @range is that of LwPlanAssets. */
gboolean _lw_plan_repair (
  LwPlan *self, const LwRange *range, LwNotes *notes, GCancellable *cancellable, GError **error);
