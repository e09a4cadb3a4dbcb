/* The .bsf of an iPhone face recorder, all on one line:
 *
 *   frame = time "," (name "," weight ";")+ ["*" position "~" head ["~" camera]] "^"
 *
 * A phone writes numbers in its own locale, so a comma may also be a decimal mark. */

#include "bake/curves/lw-head.h"
#include "formats/capture/lw-bsf-private.h"
#include "model/lw-i18n.h"

const guint lw_bsf_pose_groups[] = { LW_POSE_HEAD_POSITION, LW_POSE_HEAD_ROTATION,
                                     LW_POSE_CAMERA_ROTATION, LW_POSE_N_PARTS };

const LwFormat lw_format_bsf = {
  .id = "bsf",
  .label = N_ ("Blendshape frames (.bsf)"),
  .suffixes = { ".bsf" },
  .group = LW_FORMAT_CURVES,
  .sniff = lw_bsf_sniff,
  .read = lw_bsf_read,
  .write = lw_bsf_write,
  .usage = N_ (
    "For Unity players of the iPhone recorder’s format: every frame’s ARKit weights, with the head’s pose."),
  .needs = { LW_PAYLOAD_FRAMES, .only_rig = "arkit" },
  .bytes_per_key = 16,
  .min_columns = LW_ARKIT_N_WEIGHTS,
};
