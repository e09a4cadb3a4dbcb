#pragma once

#include "bake/curves/lw-reduce.h"
#include "model/lw-option.h"
#include "model/lw-vocabulary.h"

/* What a file holds of the mouth. */
typedef enum
{
  LW_PAYLOAD_KEYS,     /* curves, thinned to keys */
  LW_PAYLOAD_FRAMES,   /* curves, with a value on every frame */
  LW_PAYLOAD_POSE,     /* the face at one instant of the clip */
  LW_PAYLOAD_CUES,     /* named mouth shapes, and nothing else */
  LW_PAYLOAD_DRAWINGS, /* cues that swap pictures, beside events and the head's curves */
} LwPayload;

/* What a writer, the window or the library asks of a plan. */
typedef struct
{
  LwPayload payload;
  LwStages skips; /* of those that the payload has */

  /* Presets, each nullable. */
  const char *only_rig;     /* the one that the file can hold */
  const char *usual_rig;    /* in place of the character's or the source's */
  const char *fallback_rig; /* if neither the recipe, the character nor the source has one */
  const char *extra_rig;    /* in whose shapes the mouth is given as well */

  LwTimePrecision precision;   /* of the keys' times in the file */
  gboolean is_for_engine;      /* which plays one clip after another on a character */
  gboolean binds_by_path;      /* to that character's meshes and bones */
  gboolean takes_angles;       /* head and eye motion as LwArkit's, whatever form it came in */
  gboolean keeps_angles;       /* whatever a mapping file makes of them */
  gboolean reverses_shifts;    /* of the jaw and mouth, as Live Link Face has them */
  gboolean holds_variants;     /* groups of alternative events */
  gboolean follows_openfacefx; /* in the classic model, to the digit */
  gboolean keeps_clip_time;    /* it is not moved to line up with the sound */

  /* It opens no sound or character that it is not given, and an unknown shape is a rest. */
  gboolean is_preview;

  /* It shows the whole cast or one voice, as its LW_OPTION_SOLO says. */
  gboolean can_solo;

  /* Of cues. */
  LwVocabulary vocabulary;
  gboolean keeps_vocabulary; /* each voice stays in its own */
  gboolean counts_frames;
  gboolean holds_every_voice;
  gboolean bakes_own_cues; /* for each voice's drawings, so the track has the cues as they came */
} LwWriterNeeds;

static inline gboolean
lw_writer_needs_cues (const LwWriterNeeds *self)
{
  return self->payload == LW_PAYLOAD_CUES || self->payload == LW_PAYLOAD_DRAWINGS;
}

/* The stages that can run for it, given a document that has work for them. */
LwStages lw_writer_needs_get_stages (const LwWriterNeeds *self);

/* Whether the file can be in @rig, a preset or a mapping file. */
gboolean lw_writer_needs_allow_rig (const LwWriterNeeds *self, const char *rig);
