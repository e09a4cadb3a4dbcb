#include "bake/plan/lw-writer-needs.h"

#define OF_CUES                                                                                    \
  (LW_STAGE_VOICE | LW_STAGE_RATE | LW_STAGE_HOLD | LW_STAGE_STYLE | LW_STAGE_REPAIR               \
   | LW_STAGE_CLEAN_UP | LW_STAGE_SMOOTH | LW_STAGE_LAG | LW_STAGE_CORRECT | LW_STAGE_CUT)

LwStages
lw_writer_needs_get_stages (const LwWriterNeeds *self)
{
  static const LwStages of_payload[] = {
    [LW_PAYLOAD_KEYS] = LW_ALL_STAGES,
    [LW_PAYLOAD_FRAMES] = LW_ALL_STAGES & ~LW_STAGE_THIN,
    [LW_PAYLOAD_POSE] = LW_ALL_STAGES & ~LW_STAGE_THIN,
    [LW_PAYLOAD_CUES] = OF_CUES,
    [LW_PAYLOAD_DRAWINGS] = OF_CUES | LW_STAGE_GESTURES | LW_STAGE_BEATS | LW_STAGE_EVENTS
                            | LW_STAGE_CLAMP | LW_STAGE_THIN,
  };
  LwStages stages = of_payload[self->payload] & ~self->skips;

  if (self->only_rig != NULL)
    stages &= ~LW_STAGE_RIG;
  if (self->only_rig != NULL || self->usual_rig != NULL)
    stages &= ~LW_STAGE_CHARACTER;

  /* Engines take the names of the character's shapes, and other formats at most its rig. */
  if (!self->is_for_engine || !(stages & LW_STAGE_CHARACTER))
    stages &= ~LW_STAGE_MATCH;

  return stages;
}

gboolean
lw_writer_needs_allow_rig (const LwWriterNeeds *self, const char *rig)
{
  return (lw_writer_needs_get_stages (self) & LW_STAGE_RIG) || g_strcmp0 (rig, self->only_rig) == 0;
}
