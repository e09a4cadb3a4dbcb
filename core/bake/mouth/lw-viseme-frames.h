#pragma once

#include "bake/mouth/lw-stepped.h"

/* Every viseme's weight on every frame of a range, while stages work on them in place. */
typedef struct
{
  LwGrid grid;
  gint64 first; /* the number of the first frame */
  gsize n_frames;
  GBytes *time_bytes;
  const double *times;
  float *of[LW_N_VISEMES]; /* %NULL for a viseme that never shows */
} LwVisemeFrames;

void lw_viseme_frames_init (LwVisemeFrames *self, LwGrid grid, LwRange range);
void lw_viseme_frames_clear (LwVisemeFrames *self);

/* The weights of @viseme, which start at zero. */
float *lw_viseme_frames_ensure (LwVisemeFrames *self, LwViseme viseme);
void lw_viseme_frames_sample (LwVisemeFrames *self, const LwVisemeCurves *curves);

/* The frames that reach over @range, whose ends may be infinite. */
LwKeySpan lw_viseme_frames_find (const LwVisemeFrames *self, LwRange range);

/* Takes one frame this @amount of the way to showing only @viseme. */
void lw_viseme_frames_blend (LwVisemeFrames *self, gsize frame, LwViseme viseme, double amount);

/* At the clip's end the last sound is still being made, so it is left as long as can be. */
#define LW_CLOSING_SECONDS 0.11

/* Eases the mouth to rest, which it reaches at @time. */
void lw_viseme_frames_settle_by (LwVisemeFrames *self, double time);

/* Moves the weights into curves. */
LwVisemeCurves lw_viseme_frames_finish (LwVisemeFrames *self, LwKeying keying);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwVisemeFrames, lw_viseme_frames_clear)

/* What moves most to make a viseme. */
typedef enum
{
  LW_ARTICULATOR_NONE,
  LW_ARTICULATOR_JAW,
  LW_ARTICULATOR_LIPS,
  LW_ARTICULATOR_TONGUE,
  LW_N_ARTICULATORS,
} LwArticulator;

static inline LwArticulator
lw_viseme_get_articulator (LwViseme viseme)
{
  if (viseme == LW_VISEME_SIL)
    return LW_ARTICULATOR_NONE;

  return viseme <= LW_VISEME_FF   ? LW_ARTICULATOR_LIPS
         : viseme <= LW_VISEME_RR ? LW_ARTICULATOR_TONGUE
                                  : LW_ARTICULATOR_JAW;
}
