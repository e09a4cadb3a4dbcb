#include "model/lw-recipe.h"

#include "model/lw-i18n.h"
#include "model/lw-limits.h"

static const LwChoice models[] = {
  { "natural", N_ ("Natural") },
  { "classic", N_ ("Classic (OpenFaceFX)") },
  { 0 },
};

static const LwChoice rigs[] = {
  { "arkit", N_ ("ARKit (52 shapes)") },
  { "meta", N_ ("Meta / Oculus visemes") },
  { "microsoft", N_ ("Microsoft visemes") },
  { "mpfb", N_ ("MakeHuman / MPFB visemes") },
  { "readyplayerme", N_ ("Ready Player Me") },
  { "vrm", N_ ("VRM 1.0") },
  { "vrm0", N_ ("VRM 0.x") },
  { "cc4", N_ ("Character Creator 4") },
  { "rhubarb", N_ ("Rhubarb mouths") },
  { "preston_blair", N_ ("Preston Blair mouths") },
  { "fleming_dobbs", N_ ("Fleming-Dobbs mouths") },
  { 0 },
};

static const LwChoice styles[] = {
  { "neutral", N_ ("Neutral") },
  { "whisper", N_ ("Whisper") },
  { "mumble", N_ ("Mumble") },
  { "tense", N_ ("Tense") },
  { "broadcast", N_ ("Broadcast") },
  { "exaggerated", N_ ("Exaggerated") },
  { "broad", N_ ("Broad") },
  { "shout", N_ ("Shout") },
  { 0 },
};

#define GAIN(name, label, help, ...)                                                               \
  {                                                                                                \
    name, label, help, LW_OPTION_NUMBER, "1", 0, 4, .slider = { 0, 2 }, __VA_ARGS__                \
  }
#define SWITCH(name, label, help, initial, ...)                                                    \
  {                                                                                                \
    name, label, help, LW_OPTION_BOOLEAN, initial, __VA_ARGS__                                     \
  }

static const LwOption mouth_options[] = {
  { "voice", N_ ("Voice"), N_ ("The speaker to animate, by name or number"), LW_OPTION_TEXT,
    .stage = LW_STAGE_VOICE },
  { "map", N_ ("Unknown shapes"), N_ ("The viseme for each unknown shape, as SHAPE=VISEME"),
    LW_OPTION_PAIRS, .needs = LW_NEEDS_CUES, .stage = LW_STAGE_VOICE },
  SWITCH (
    "coarticulate",
    N_ ("Coarticulation"),
    N_ (
      "Blend each mouth shape into its neighbours, as speech does; until set, this is done for faces, but not for drawings, for visemes in JSON and CSV, or in the classic model"),
    NULL,
    .needs = LW_NEEDS_CUES,
    .stage = LW_STAGE_BLEND),
  { "style", N_ ("Style"), N_ ("How the line is delivered"), LW_OPTION_CHOICE, "neutral",
    .choices = styles, .stage = LW_STAGE_STYLE },
  GAIN ("intensity",
        N_ ("Intensity"),
        N_ ("Scales every mouth shape, on top of the style"),
        .stage = LW_STAGE_STYLE),
  GAIN ("jaw-gain",
        N_ ("Vowels"),
        N_ ("Scales the shapes that the jaw makes"),
        .stage = LW_STAGE_STYLE),
  GAIN ("lips-gain",
        N_ ("Lip sounds"),
        N_ ("Scales the shapes that the lips make"),
        .stage = LW_STAGE_STYLE),
  GAIN ("tongue-gain",
        N_ ("Tongue sounds"),
        N_ ("Scales the shapes that the tongue makes"),
        .stage = LW_STAGE_STYLE),
  { "cue-amount", N_ ("Cue blend"),
    N_ ("How much of the mouth comes from the cues rather than the capture"), LW_OPTION_NUMBER, "1",
    0, 1, .slider = { 0, 1 }, .needs = LW_NEEDS_CUES | LW_NEEDS_CURVES, .stage = LW_STAGE_MERGE },
  { "model", N_ ("Viseme model"), N_ ("Which viseme a drawn mouth stands for"), LW_OPTION_CHOICE,
    "natural", .choices = models, .stage = LW_STAGE_VOICE },
  { 0 },
};

static const LwOption timing_options[] = {
  { "smooth", N_ ("Smoothing"),
    N_ ("Removes jitter and keeps blinks and closures; the width of a Gaussian, in seconds"),
    LW_OPTION_NUMBER, "0", 0, 1, .slider = { 0, 0.15 }, .stage = LW_STAGE_SMOOTH },
  { "lag", N_ ("Lag"), N_ ("Seconds by which the face follows the sound; negative leads"),
    LW_OPTION_NUMBER, "0", -60, 60, .slider = { -0.5, 0.5 }, .stage = LW_STAGE_LAG },
  { "out-fps", N_ ("Frame rate"), N_ ("Snap cues and resample captures to this rate"),
    LW_OPTION_RATE, NULL, LW_MIN_FPS, LW_MAX_FPS, .placeholder = N_ ("As the source"),
    .stage = LW_STAGE_RATE },
  { "smooth-only", N_ ("Smooth curves"),
    N_ ("The curves or regions to smooth, such as “eyes, jawOpen, brow*”"), LW_OPTION_TEXT,
    .placeholder = N_ ("All curves"), .stage = LW_STAGE_SMOOTH },
  SWITCH ("plain-smooth",
          N_ ("Plain blur"),
          N_ ("Let smoothing flatten blinks and closures too, as the classic model does"),
          "false",
          .stage = LW_STAGE_SMOOTH),
  { "lag-only", N_ ("Lag curves"), N_ ("The curves or regions to lag, such as “jaw, mouth”"),
    LW_OPTION_TEXT, .placeholder = N_ ("All curves"), .stage = LW_STAGE_LAG },
  { "step", N_ ("Frame step"), N_ ("Hold each mouth for this many frames; 2 is “on twos”"),
    LW_OPTION_INTEGER, "1", 1, 24, .slider = { 1, 4 }, .stage = LW_STAGE_HOLD },
  { "min-hold", N_ ("Minimum hold"),
    N_ ("The shortest time that a mouth is held, in seconds; lip closures are kept"),
    LW_OPTION_NUMBER, "0", 0, 10, .slider = { 0, 0.3 }, .stage = LW_STAGE_HOLD },
  { "fill-rests", N_ ("Fill rests"),
    N_ ("Keep the last mouth through rests shorter than this, in seconds"), LW_OPTION_NUMBER, "0",
    0, 10, .slider = { 0, 0.5 }, .stage = LW_STAGE_HOLD },
  SWITCH ("from-first-frame",
          N_ ("Trim lead-in"),
          N_ ("Begin the clip at its first key"),
          "false",
          .stage = LW_STAGE_CUT),
  { "start", N_ ("Crop start"), N_ ("Export from this time on, as a clip that begins at 0"),
    LW_OPTION_NUMBER, NULL, 0, LW_MAX_SECONDS, .placeholder = N_ ("The start"),
    .stage = LW_STAGE_CUT },
  { "end", N_ ("Crop end"), N_ ("Export up to this time"), LW_OPTION_NUMBER, NULL, 0,
    LW_MAX_SECONDS, .placeholder = N_ ("The end"), .stage = LW_STAGE_CUT },
  { 0 },
};

static const LwOption rig_options[] = {
  { "retarget", N_ ("Rig"), N_ ("The character’s set of shapes, or a mapping file"), LW_OPTION_FILE,
    .choices = rigs, .stage = LW_STAGE_RIG },
  { "rig-shapes", N_ ("Available shapes"),
    N_ ("A JSON list of the shapes that the character really has; others fall back"),
    LW_OPTION_FILE, .stage = LW_STAGE_TRIM },
  { "adjust", N_ ("Adjustments file"), N_ ("A JSON file with a gain and an offset for each shape"),
    LW_OPTION_FILE, .stage = LW_STAGE_TRIM },
  { "gain", N_ ("Gains"),
    N_ ("Multiplies a shape, pattern or region, such as jawOpen or brow* by 0.8"), LW_OPTION_PAIRS,
    .stage = LW_STAGE_TRIM },
  { "offset", N_ ("Offsets"), N_ ("Adds to a shape, pattern or region, such as 0.1 to mouthSmile*"),
    LW_OPTION_PAIRS, .stage = LW_STAGE_TRIM },
  { "channels", N_ ("Keep curves"),
    N_ ("The curves or regions to keep, such as “jaw, mouth, eyeBlink*”"), LW_OPTION_TEXT,
    .placeholder = N_ ("All curves"), .stage = LW_STAGE_TRIM },
  { "epsilon", N_ ("Weight tolerance"), N_ ("The most that key reduction may change a weight"),
    LW_OPTION_NUMBER, "0.015", 0, 1, .stage = LW_STAGE_THIN },
  { "angle-epsilon", N_ ("Angle tolerance"),
    N_ ("The most that key reduction may change an angle, in degrees"), LW_OPTION_NUMBER, "0.25", 0,
    45, .stage = LW_STAGE_THIN },
  { 0 },
};

#define OF_REPAIR .stage = LW_STAGE_REPAIR, .needs = LW_NEEDS_CURVES

static const LwOption repair_options[] = {
  SWITCH ("repair",
          N_ ("Repair"),
          N_ ("Close a capture’s blinks, seal its lips and remove its spikes"),
          "false",
          OF_REPAIR),
  SWITCH ("close-blinks",
          N_ ("Close blinks"),
          N_ ("Shut both lids in each blink, but not in winks or squints"),
          "true",
          OF_REPAIR),
  SWITCH ("seal-lips",
          N_ ("Seal lips"),
          N_ ("Bring the lips together where the cues or the sound have P, B or M"),
          "true",
          OF_REPAIR),
  SWITCH ("remove-spikes",
          N_ ("Remove spikes"),
          N_ ("Replace single frames that jump away from their neighbours"),
          "true",
          OF_REPAIR),
  SWITCH ("auto-neutral",
          N_ ("Auto neutral"),
          N_ ("Take the face at rest from the take itself"),
          "false",
          OF_REPAIR),
  SWITCH ("auto-range",
          N_ ("Auto range"),
          N_ ("Stretch each shape that clearly moves towards its full range"),
          "false",
          OF_REPAIR),
  { 0 },
};

#define OF_CAPTURE .stage = LW_STAGE_CLEAN_UP, .needs = LW_NEEDS_CURVES

static const LwOption clean_up_options[] = {
  GAIN ("scale-jaw", N_ ("Jaw"), N_ ("Scales the captured jaw"), OF_CAPTURE),
  GAIN ("scale-mouth", N_ ("Mouth"), N_ ("Scales the captured mouth"), OF_CAPTURE),
  GAIN ("scale-tongue", N_ ("Tongue"), N_ ("Scales the captured tongue"), OF_CAPTURE),
  GAIN ("scale-eyes", N_ ("Eyes"), N_ ("Scales the captured lids and gaze"), OF_CAPTURE),
  GAIN ("scale-brows", N_ ("Brows"), N_ ("Scales the captured brows"), OF_CAPTURE),
  GAIN ("scale-cheeks", N_ ("Cheeks"), N_ ("Scales the captured cheeks"), OF_CAPTURE),
  GAIN ("scale-nose", N_ ("Nose"), N_ ("Scales the captured nose"), OF_CAPTURE),
  GAIN ("scale-head", N_ ("Head"), N_ ("Scales the captured head motion"), OF_CAPTURE),
  { "neutral-frame", N_ ("Neutral frame"),
    N_ ("The frame, from 0, on which the face is at rest; or add a _neutral file"),
    LW_OPTION_INTEGER, NULL, 0, LW_MAX_SECONDS *LW_MAX_FPS, OF_CAPTURE,
    .placeholder = N_ ("None") },
  SWITCH ("mirror",
          N_ ("Mirror"),
          N_ ("Exchange left and right over the whole face"),
          "false",
          OF_CAPTURE),
  SWITCH (
    "swap-sides",
    N_ ("Swap jaw sides"),
    N_ (
      "Exchange only the jaw’s and mouth’s sideways shifts; until set, this is done from and to Live Link Face, which has them reversed"),
    NULL,
    OF_CAPTURE),
  { "mute", N_ ("Mute"), N_ ("The curves or regions to hold at 0, such as “tongueOut, head”"),
    LW_OPTION_TEXT, OF_CAPTURE, .placeholder = N_ ("None") },
  SWITCH ("corrections",
          N_ ("Corrections"),
          N_ ("Add the project’s correction layer over the curves"),
          "true",
          .stage = LW_STAGE_CORRECT),
  SWITCH ("clamp",
          N_ ("Clamp weights"),
          N_ ("Keep weights within 0 to 1"),
          "false",
          .stage = LW_STAGE_CLAMP),
  SWITCH ("clamp-all",
          N_ ("Clamp all curves"),
          N_ ("Keep angles and other numbers within 0 to 1 too, as OpenFaceFX does"),
          "false",
          .stage = LW_STAGE_CLAMP),
  { 0 },
};

#define OF_GESTURES .stage = LW_STAGE_GESTURES, .needs = LW_NEEDS_GESTURES

static const LwOption gesture_options[] = {
  SWITCH ("gestures",
          N_ ("Auto gestures"),
          N_ ("Add blinks, brows, nods and gaze that follow the speech"),
          "false",
          .stage = LW_STAGE_GESTURES),
  SWITCH ("blinks",
          N_ ("Blinks"),
          N_ ("Blink every few seconds, drawn to pauses and stresses"),
          "true",
          OF_GESTURES),
  SWITCH ("brows", N_ ("Brows"), N_ ("Raise the brows on stresses"), "true", OF_GESTURES),
  SWITCH ("nods", N_ ("Head nods"), N_ ("Nod on stresses, and sway a little"), "true", OF_GESTURES),
  SWITCH ("gaze", N_ ("Gaze"), N_ ("Glance about"), "true", OF_GESTURES),
  SWITCH ("breath", N_ ("Breath"), N_ ("Add a slow breathing curve"), "false", OF_GESTURES),
  { "seed", N_ ("Random seed"), N_ ("Another number gives another performance"), LW_OPTION_INTEGER,
    "0", 0, G_MAXUINT32, OF_GESTURES },
  SWITCH ("events",
          N_ ("Speech events"),
          N_ ("Add a beat on each stress and a marker in each pause"),
          "false",
          .stage = LW_STAGE_BEATS),
  { "events-file", N_ ("Events file"), N_ ("A JSON file of events and variants to add"),
    LW_OPTION_FILE, .stage = LW_STAGE_EVENTS },
  { "event", N_ ("Extra events"), N_ ("Events to place, each a time in seconds and a name"),
    LW_OPTION_PAIRS, .stage = LW_STAGE_EVENTS },
  { "line-id", N_ ("Line ID"), N_ ("Picks this line’s alternative from each group of variants"),
    LW_OPTION_TEXT, .needs = LW_NEEDS_VARIANTS, .placeholder = N_ ("As the file"),
    .stage = LW_STAGE_EVENTS },
  { 0 },
};

static const LwOption character_options[] = {
  { "character", N_ ("Character"),
    N_ ("An FBX, glTF or VRM model, which picks the rig and which a .glb is written onto"),
    LW_OPTION_FILE, .placeholder = N_ ("None"), .stage = LW_STAGE_CHARACTER },
  { "character-map", N_ ("Matches"),
    N_ ("The model’s shape for a curve, as CURVE=SHAPE; “-” for none"), LW_OPTION_PAIRS,
    .stage = LW_STAGE_MATCH },
  { "bones", N_ ("Bones"),
    N_ ("The model’s head, neck, left-eye, right-eye or jaw, as PART=BONE; “-” for none"),
    LW_OPTION_PAIRS, .stage = LW_STAGE_MATCH },
  { 0 },
};

LwSettings *
lw_recipe_new (void)
{
  static const LwOption *const tables[] = {
    mouth_options,    timing_options,  rig_options,       repair_options,
    clean_up_options, gesture_options, character_options,
  };
  LwSettings *recipe = lw_settings_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    lw_settings_declare (recipe, tables[i]);

  return recipe;
}

void
lw_recipe_reset_stages (LwSettings *recipe, LwStages stages)
{
  for (guint i = 0; i < lw_settings_get_n_options (recipe); i++)
    {
      const LwOption *option = lw_settings_get_option (recipe, i);

      if (option->stage & stages)
        lw_settings_set (recipe, option->name, NULL, NULL);
    }
}

LwModel
lw_recipe_get_model (const LwSettings *recipe)
{
  return lw_settings_equals (recipe, "model", "classic") ? LW_MODEL_CLASSIC : LW_MODEL_NATURAL;
}
