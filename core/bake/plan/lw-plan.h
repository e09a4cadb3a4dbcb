#pragma once

#include "bake/acting/lw-gestures.h"
#include "bake/capture/lw-clean-up.h"
#include "bake/capture/lw-repair.h"
#include "bake/curves/lw-thin.h"
#include "bake/lw-cut.h"
#include "bake/mouth/lw-style.h"
#include "bake/mouth/lw-timing.h"
#include "bake/plan/lw-writer-needs.h"
#include "bake/rig/lw-adjust.h"
#include "face/lw-character.h"

/* Where the mouth's curves come from. */
typedef enum
{
  LW_MOUTH_KEPT,   /* the document's are in the rig already, or no rig is wanted */
  LW_MOUTH_SPOKEN, /* the cues */
  LW_MOUTH_LINKED, /* a capture, through the rig's links */
  LW_MOUTH_FITTED, /* the document's, by way of visemes */
} LwMouthSource;

/* A stage that takes a time, and acts on some of the channels. */
typedef struct
{
  double seconds;
  LwChannelFilter channels;
} LwTimedStage;

/* Every decision about one export or preview, with the files that its settings name read and its
 * settings checked. Read-only once made. */
typedef struct
{
  LwDocument *document; /* with the look of the voice that speaks */
  LwWriterNeeds needs;
  LwStages stages;    /* those that run */
  LwSettings *recipe; /* the document's, without the options of the other stages */

  /* All times are the document's own. */
  LwGrid grid;        /* the track's frames, counted from where the sound begins */
  LwGrid mouth_grid;  /* those on which the mouth may change: every second one "on twos" */
  gboolean resamples; /* captures are put on the track's frames */
  LwRange span;       /* what is baked: the clip, and any sound before it */
  LwTimeMap map;

  GPtrArray *voices; /* of LwVoice: the one that speaks, or all if the file holds all */
  LwShapeMap shapes;
  LwTiming timing;
  LwTiming file_timing; /* the same on the frames of a file that counts them */
  gboolean blends;
  gboolean frames_speech; /* it is worked out frame by frame, and not as steps */
  LwStyle style;
  LwRepair repair;
  LwCleanUp clean_up;
  LwTimedStage smoothing;
  LwTimedStage lag;
  gboolean singles_out_visemes; /* one of those two does, so the mouth must go by way of visemes */

  GPtrArray *curves;         /* the document's, after a mapping file's rows for curves */
  GPtrArray *mapped_neutral; /* likewise; nullable */
  gboolean maps_curves;

  const LwRig *source_rig; /* that the curves are in; nullable */
  LwRig *rig;              /* of the track; nullable */
  LwRig *face_rig;         /* whose links carry all but speech; nullable */
  const char *rig_id;      /* interned: what @rig was picked as, where it has two names */
  const LwRig *extra_rig;  /* see LwWriterNeeds; nullable */
  LwCharacter *character;  /* that the curves are matched to; nullable */
  LwMouthSource mouth;
  double cue_share; /* of a captured mouth, which the cues take over before it goes to the rig */
  gboolean keeps_unit[LW_ARKIT_N_WEIGHTS]; /* of a fitted mouth, beside the visemes */
  gboolean ends_at_rest;
  gboolean keys_whole_mouth;
  gboolean has_expressions;
  GPtrArray *corrections; /* of LwChannel: the voice's, unless they are muted */

  gboolean has_gestures;
  LwGestures gestures;
  gboolean has_beats;
  LwSound *sound;          /* for those two, the natural jaw and Repair; nullable */
  GPtrArray *added_events; /* of LwEvent: picked, read or placed */
  gboolean picks_variants;

  GPtrArray *rig_shapes; /* nullable */
  LwAdjustments *adjustments;
  LwChannelFilter kept_channels;
  LwClamping clamping;
  LwThinning thinning;
} LwPlan;

/* What the caller has loaded already, to spare the plan the time. Each is nullable. */
typedef struct
{
  const LwSound *sound;
  const LwCharacter *character; /* ignored unless it is the recipe's */
  const LwRange *range;         /* all that will be baked, so that no more of the sound is heard */
} LwPlanAssets;

/* @assets is nullable. */
LwPlan *lw_plan_new (const LwDocument *source,
                     const LwWriterNeeds *needs,
                     const LwPlanAssets *assets,
                     LwNotes *notes,
                     GCancellable *cancellable,
                     GError **error);
void lw_plan_free (LwPlan *self);

/* Whether cues are blended by the natural model. */
gboolean lw_plan_moves_naturally (const LwPlan *self);

/* The seconds to each side of a range that can bear on its bake. */
double lw_plan_get_margin (const LwPlan *self);

/* The seconds by which the mouth follows the cues. */
double lw_plan_get_voice_lag (const LwPlan *self);

/* Whether the recipe's @option can make a difference to the result. */
gboolean lw_plan_uses_option (const LwPlan *self, const LwOption *option);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwPlan, lw_plan_free)
