#include "lw-test.h"

#define LIVELINK "Timecode,BlendShapeCount,JawOpen\n"
#define TRACK(members)                                                                             \
  "{\"format\": \"openfacefx.track\", \"version\": 1, \"fps\": 30, " members "}"
#define CATEGORIES(score)                                                                          \
  "{\"categories\": [{\"categoryName\": \"jawOpen\", \"score\": " #score "}]}"
#define OLDER_NAMES                                                                                \
  "{\"exportFps\": 30, \"facsNames\": [\"lipSuck\", \"innerBrowRaiserL\", \"innerBrowRaiserR\"],"  \
  " \"weightMat\": [[1, 1, 0.5]]}"
#define POSE "*(0.0, 0.0, 0.3)"

static const LwReadCase livelink[] = {
  { "subframes.csv", LIVELINK "10:00:00:59.500,1,0\n10:00:01:00.250,1,1\n",
    "JawOpen 0:0 0.0125:1" },
  { "30-on-base-60.csv", LIVELINK "10:00:00:56,1,0\n10:00:00:58,1,0\n10:00:01:00,1,1\n",
    "JawOpen 0:0 0.0333:0 0.0667:1" },
  { "base-25.csv", LIVELINK "10:00:00:23,1,0\n10:00:00:24,1,0\n10:00:01:00,1,1\n",
    "JawOpen 0:0 0.04:0 0.08:1", "*25 frames to the second" },
  { "given-base.csv", LIVELINK "10:00:00:00,1,0\n10:00:00:03,1,1\n", "JawOpen 0:0 0.1:1", NULL,
    "timecode-base=30" },
  { "drop-frame.csv", LIVELINK "10:00:00;28,1,0\n10:00:00;29,1,0\n10:00:01;00,1,1\n",
    "JawOpen 0:0 0.0334:0 0.0667:1", "*30 frames to the second\n*drop-frame, at 29.97 fps" },
  { "dropped-labels.csv", LIVELINK "10:00:59;28,1,0\n10:00:59;29,1,0\n10:01:00;02,1,1\n",
    "JawOpen 0:0 0.0334:0 0.0667:1", "*drop-frame*" },
  { "semicolon-alone.csv", LIVELINK "10:00:59;28,1,0\n10:00:59;29,1,0\n10:01:00;00,1,1\n",
    "JawOpen 0:0 0.0333:0 0.0667:1", "*30 frames to the second" },
  { "midnight.csv", LIVELINK "23:59:59:59,1,0\n00:00:00:00,1,1\n", "JawOpen 0:0 0.0167:1" },
  { "lost-face.csv", LIVELINK "10:00:00:00,0\n10:00:00:03,1,1\n10:00:00:06,0,\n10:00:00:09,1,1\n",
    "JawOpen 0:1 0.1:1", "2 rows*2 gaps from line 2*" },
  { "lost-face-reordered.csv",
    "JawOpen,Timecode,Blendshape Count\n1,10:00:00:00,1\n,10:00:00:03,0\n1,10:00:00:06,1\n",
    "JawOpen 0:1 0.1:1", "1 row*" },
  { "same-time.csv", LIVELINK "10:00:00:00,1,0\n10:00:00:00,1,1\n", "JawOpen 0:1",
    "*later one is kept" },
  { "frame-numbers.csv", LIVELINK "0.0,1.0,0\n1.0,1.0,1\n", "JawOpen 0:0 0.0167:1",
    "*frame numbers\n*60 fps is assumed" },
  { "neutral.csv", LIVELINK "NeutralPose,1,0.1\n", "JawOpen 0:0.1", "*neutral pose*" },
  { "unclamped.csv", LIVELINK "10:00:00:00,1,-0.024\n10:00:00:06,1,1.076\n",
    "JawOpen 0:-0.024 0.1:1.076", "*outside 0 to 1*" },
  { "still-head.csv", "Timecode,BlendShapeCount,HeadYaw\n10:00:00:00,1,0\n", "HeadYaw 0:0",
    "no head motion*" },
  { "cut-after-count.csv", LIVELINK "10:00:00:00,1,0\n10:00:00:01,6",
    "error: cut-after-count.csv:3: the row has 2 cells*" },
};

static const LwReadCase wide[] = {
  { "audio2face.csv", ",timeCode,blendShapes.JawOpen\n0,0.0,0\n1,0.04,1\n",
    "blendShapes.JawOpen 0:0 0.04:1" },
  { "no-time.csv", "_neutral\tjawOpen\n0\t0\n0\t1\n", "*; jawOpen 0:0 0.1:1",
    "no time column*\n*plain numbers*“_neutral”", "fps=10" },
  { "iso.csv", "time,jawOpen\n\"2024-01-01T23:59:59.900Z\",0\n\"2024-01-02T00:00:00.000Z\",1\n",
    "jawOpen 0:0 0.1:1", "*first becomes 0" },
  { "minutes.csv", "time,jawOpen\n0:00.0,0\n0:00.1,1\n", "jawOpen 0:0 0.1:1" },
  { "late-start.csv", "time,jawOpen\n2.5,0\n2.6,1\n", "jawOpen 2.5:0 2.6:1" },
  { "epoch.csv", "timestamp,jawOpen\n1700000000000,0\n1700000000020,0\n1700000000040,1\n",
    "jawOpen 0:0 0.02:0 0.04:1", "*milliseconds\n*began at 1700000000 s, which becomes 0" },
  { "msec.csv", "Time (msec),jawOpen\n0,0\n500,1\n", "jawOpen 0:0 0.5:1" },
  { "microseconds.csv", "time_microseconds,jawOpen\n0,0\n20000,1\n", "jawOpen 0:0 0.02:1" },
  { "nanoseconds.csv", "timestamp_ns,jawOpen\n0,0\n20000000,1\n", "jawOpen 0:0 0.02:1" },
  { "wide-steps.csv", "time,jawOpen\n0,0\n500,1\n", "jawOpen 0:0 500:1", "*read as seconds" },
  { "from-frame-1.csv", "frame,jawOpen\n1,0\n2,1\n", "jawOpen 0:0 0.1:1", "*begin at 1*",
    "fps=10" },
  { "frame-time.csv", "FrameTime,jawOpen\n0,0\n0.1,1\n", "jawOpen 0:0 0.1:1" },
  { "frame-rate.csv", "jawOpen,FrameRate\n0,10\n1,10\n", "jawOpen 0:0 0.1:1; FrameRate *",
    "no time column*", "fps=10" },
  { "named-time.csv", "jawOpen,Zeit\n0,0\n1,0.1\n", "jawOpen 0:0 0.1:1", NULL, "time-column=zeit" },
  { "numbered-time.csv", "jawOpen,Zeit\n0,0\n1,0.1\n", "jawOpen 0:0 0.1:1", NULL, "time-column=2" },
  { "labels.csv", "time,actor,jawOpen\n0,Ann,1\n", "jawOpen 0:1", "*left out: “actor”" },
  { "excel-hint.csv", "sep=;\ntime;jawOpen\n0,5;0,25\n", "jawOpen 0.5:0.25", "*line 1: “sep=”" },
  { "percent.csv", "time,jawOpen,eyeBlinkLeft\n0,80,0.5\n", "jawOpen 0:0.8; eyeBlinkLeft 0:0.005",
    "*percentages*" },
  { "scaled.csv", "time,jawOpen,HeadYaw\n0,80,0.5\n", "jawOpen 0:0.8; HeadYaw 0:0.5", NULL,
    "scale=0.01" },
  { "degrees.csv", "time,HeadYaw\n0,-30\n", "HeadYaw 0:-0.5236", "*read as degrees*" },
  { "given-degrees.csv", "time,HeadYaw\n0,-30\n", "HeadYaw 0:-0.5236", NULL, "angle-unit=degrees" },
  { "lower-camel-angles.csv", "time,headYaw,leftEyeRoll\n0,0.5,0\n", "headYaw 0:0.5; *",
    "*read as radians*" },
  { "mesh-called-head.csv", "time,head.smile\n0,1\n", "head.smile 0:1",
    "kept under their own names*" },
  { "two-meshes.csv", "time,Face.jawOpen,Teeth.jawOpen\n0,0.5,1\n",
    "Face.jawOpen 0:0.5; Teeth.jawOpen 0:1", "these repeat*“Teeth.jawOpen”" },
  { "not-a-table.anim", "attribute: blendShape.jawOpen\npath: Face\n",
    "error: *not a cue or capture file*" },
  { "two-spellings.csv", "time,mouthSmile_L,MouthSmileLeft\n0,0,0\n",
    "error: two-spellings.csv:1: duplicate channel*" },
  { "mixed-clocks.csv", "time,jawOpen\n0,0\n0:01,1\n",
    "error: mixed-clocks.csv:3: expected a time like*" },
  { "frame-size.csv", "jawOpen,FrameHeight,Frame Count\n0,720,0\n1,720,2\n",
    "jawOpen 0:0 0.2:1; FrameHeight *", "kept as plain*", "fps=10" },
  { "only-frame-size.csv", "jawOpen,frame_width\n0,720\n1,720\n", "jawOpen 0:0 0.1:1; *",
    "no time column*", "fps=10" },
  { "other-times.csv", "inference_time,wall_time,jawOpen\n9,0,0\n7,0.1,1\n",
    "inference_time *; jawOpen 0:0 0.1:1", "kept as plain*" },
  { "coarse-beside-frames.csv", "time,frame,jawOpen\n0,0,0\n0,1,1\n0,2,0\n",
    "*jawOpen 0:0 0.1:1 0.2:0", "*", "fps=10" },
  { "late-for-its-length.csv", "time,jawOpen\n20,0\n20.1,1\n", "jawOpen 0:0 0.1:1", "*at 20 s*" },
  { "late-and-kept.csv", "time,jawOpen\n812,0\n812.5,1\n", "jawOpen 812:0 812.5:1", NULL,
    "keep-start=true" },
  { "late-face.csv", "time,jawOpen\n0,\n20,0\n20.5,1\n", "jawOpen 20:0 20.5:1", "1 row has no*" },
  { "epoch-seconds.csv", "time,jawOpen\n1700000000.25,0\n1700000000.5,1\n", "jawOpen 0:0 0.25:1",
    "*becomes 0" },
  { "bare-microseconds.csv", "timestamp,jawOpen\n0,0\n40000,1\n80000,0\n",
    "jawOpen 0:0 0.04:1 0.08:0", "*microseconds" },
  { "second-face.csv", "time,face_id,jawOpen\n0,0,0\n0,1.0,1\n0.1,0,0\n0.1,1.0,0.5\n",
    "jawOpen 0:1 0.1:0.5", "*left out: “face_id”", "face=1" },
  { "faces-in-blocks.csv", "time,Person,jawOpen\n0,Max,1\n0.1,Max,1\n0,Ann,0\n0.1,Ann,0.5\n",
    "jawOpen 0:0 0.1:0.5", "there are 2 faces*only “Ann”*" },
  { "no-such-face.csv", "time,face,jawOpen\n0,0,0\n0,1,1\n", "error: *no face “2”, only “0”, “1”",
    NULL, "face=2" },
  { "faces-on-frames.csv", "frame,jawOpen\n0,0\n0,1\n1,0.5\n2,0\n2,1\n",
    "jawOpen 0:0 0.1:0.5 0.2:0", "there are 2 faces*", "fps=10" },
  { "shared-times.csv", "time,jawOpen\n0,0\n0,1\n0.1,0\n0.1,1\n",
    "error: shared-times.csv:3: 2 frames have the time of the one before*" },
  { "shared-times-picked.csv", "time,jawOpen\n0,0\n0,1\n0.1,0\n0.1,0.5\n", "jawOpen 0:1 0.1:0.5",
    NULL, "face=1" },
  { "lost-beside-size.csv", "time,jawOpen,Width\n0,NaN,720\n0.1,0,720\n0.2,,720\n0.3,1,720\n",
    "jawOpen 0.1:0 0.3:1; *", "2 rows*2 gaps from line 2*" },
  { "lost-and-short.csv", "time,jawOpen\n0,0\n0.1\n0.2,1\n", "jawOpen 0:0 0.2:1", "1 row*" },
  { "lost-without-clock.csv", "jawOpen\n0\nnan\n1\n", "jawOpen 0:0 0.2:1", "no time*1 row*",
    "fps=10" },
  { "no-success.csv", "time,success,jawOpen\n0,1,1\n0.1,0,0\n0.2,1,1\n", "jawOpen 0:1 0.2:1",
    "*1 row*" },
  { "face-count.csv", "time,face_count,jawOpen\n0,1,1\n0.1,0,0\n0.2,1,1\n", "jawOpen 0:1 0.2:1",
    "*1 row*" },
  { "never-found.csv", "time,jawOpen\n0,nan\n", "error: *never found" },
  { "holes.csv", "time,jawOpen,jawLeft\n0,,0\n0.1,0.2,0\n0.2,NA,0\n0.5,1,0\n",
    "jawOpen 0:0.2 0.1:0.2 0.2:0.4 0.5:1; *", "missing values*“jawOpen”" },
  { "totals.csv", "time,jawOpen\n0,0\n0.1,1\nTotal,1\nMean:,0.5\n,1\n", "jawOpen 0:0 0.1:1",
    "*totals*" },
  { "units-row.csv", "time,Gape,HeadYaw\nms,%,deg\n0,1,1\n500,1,1\n",
    "Gape 0:0.01 0.5:0.01; HeadYaw 0:0.0175 *", "line 2*units\n*percentages*" },
  { "units-in-headings.csv", "time,jawOpen [%],head_yaw_deg,HeadRoll (rad)\n0,1,1,2\n",
    "jawOpen 0:0.01; head_yaw 0:0.0175; HeadRoll 0:2", "*percentages*" },
  { "percent-twice.csv", "time,jawOpen (%)\n0,50%\n", "jawOpen 0:0.5" },
  { "no-percent.csv", "time,jawOpen\n0,80\n", "jawOpen 0:80", "*outside 0 to 1*", "scale=1" },
  { "given-radians.csv", "time,HeadYaw\n0,2\n", "HeadYaw 0:2", NULL, "angle-unit=radians" },
  { "open-quote.csv", "time,jawOpen\n0,0\n1,\"1\n", "error: open-quote.csv:3: a quotation mark*" },
};

static const LwReadCase keyed[] = {
  { "interleaved.csv", "value,channel,time\n0,aa,0\n1,PP,0\n1,aa,0.5\n", "aa 0:0 0.5:1; PP 0:1",
    "*is assumed" },
  { "jump.csv", "time,channel,value\n0.5,aa,0\n0.5,aa,1\n", "aa 0.4999:0 0.5:1", "*is assumed" },
  { "jump-at-zero.csv", "time,channel,value\n0,aa,0\n0,aa,1\n", "aa 0:1", "*later one is kept*" },
  { "extra-column.csv", "time,channel,value,by\n0,aa,1,Ann\n", "aa 0:1", "only the columns*" },
  { "stray-case.csv", "time,channel,value\n0,aa,0\n1,AA,1\n",
    "error: stray-case.csv:3: *two spellings" },
  { "negative.csv", "time,channel,value\n-1,aa,0\n", "error: negative.csv:2: *before the clip*" },
  { "other-headings.csv", "frame,shape,weight\n0,Gape,0\n0,Grin,1\n1,Gape,1\n1,Grin,0\n",
    "Gape 0:0 0.1:1; Grin 0:1 0.1:0", "kept under*", "fps=10" },
  { "any-headings.csv", "Zeit;Form;Wert\n0;jawOpen;0\n0,5;jawOpen;55\n", "jawOpen 0:0 0.5:0.55",
    "*percentages*" },
  { "sparse-and-late.csv", "t,name,value\n813,aa,1\n812.5,PP,0\n813,PP,1\n",
    "aa 0.5:1; PP 0:0 0.5:1", "*began at 812.5 s*" },
  { "long-faces.csv", "time,face,name,score\n0,0,jawOpen,0\n0,1,jawOpen,1\n0.1,1,jawOpen,nan\n",
    "jawOpen 0:1", "1 row has no*", "face=1" },
  { "long-unnamed-faces.csv", "time,name,score\n0,aa,0\n0,aa,1\n0.1,aa,0\n0.1,aa,1\n",
    "error: long-unnamed-faces.csv:5: *several values at one time*" },
  { "no-keys.json", TRACK ("\"channels\": [{\"name\": \"aa\", \"keys\": []}]"), "",
    "*no keys*“aa”" },
  { "says-another-formats-key.json",
    TRACK ("\"channels\": [{\"name\": \"phrases\", \"keys\": [[0, 1]]}]"), "phrases 0:1",
    "kept under*" },
  { "triple.json", TRACK ("\"channels\": [{\"name\": \"aa\", \"keys\": [[0, 1, 2]]}]"),
    "error: triple.json: channels[0].keys[0]: expected a time and a value" },
  { "version-2.json", "{\"format\": \"openfacefx.track\", \"version\": 2, \"channels\": []}",
    "error: version-2.json: version: only version 1*" },
};

static const LwReadCase json_frames[] = {
  { "no-rate.json", "{\"numFrames\": 9, \"facsNames\": [\"jawOpen\"], \"weightMat\": [[0], [1]]}",
    "jawOpen 0:0 0.0167:1", "*60 fps is assumed" },
  { "joints.json",
    "{\"exportFps\": 30, \"joints\": [], \"facsNames\": [\"jawOpen\"], \"weightMat\": [[1]]}",
    "jawOpen 0:1", "*joints is not read" },
  { "by-name.json",
    "{\"time\": 0, \"blendshapes\": {\"jawOpen\": 0, \"jawLeft\": 1}}\n{\"time\": 0.1, \"blendshapes\": {\"jawLeft\": 0, \"jawOpen\": 1}}",
    "jawOpen 0:0 0.1:1; jawLeft 0:1 0.1:0" },
  { "javascript.json",
    "[{\"timestampMs\": 0, \"faceBlendshapes\": [" CATEGORIES (
      0) "]},"
         " {\"timestampMs\": 40, \"faceBlendshapes\": []},"
         " {\"timestampMs\": 80, \"faceBlendshapes\": [" CATEGORIES (1) "]}]",
    "jawOpen 0:0 0.08:1", "1 frame has no values*" },
  { "python.json",
    "{\"fps\": 10, \"frames\": [{\"frame\": 0, \"face_blendshapes\": null}, {\"frame\": 2,"
    " \"face_blendshapes\": [[{\"index\": 25, \"score\": 1, \"category_name\": \"jawOpen\"}]]}]}",
    "jawOpen 0.2:1", "1 frame*" },
  { "two-faces.json", "[{\"t\": 0, \"faceBlendshapes\": [" CATEGORIES (0) "," CATEGORIES (1) "]}]",
    "jawOpen 0:0", "there are 2 faces*" },
  { "second-face.json",
    "[{\"t\": 0, \"faceBlendshapes\": [" CATEGORIES (0) "," CATEGORIES (1) "]}]", "jawOpen 0:1",
    NULL, "face=1" },
  { "null-score.json",
    "[{\"t\": 0, \"shapes\": [{\"name\": \"jawLeft\", \"score\": null}, {\"name\": \"jawOpen\", \"score\": 1}]}]",
    "jawLeft 0:0; jawOpen 0:1", "curves with no values*" },
  { "face-ids.json",
    "[{\"t\": 0, \"face_id\": 4, \"jawOpen\": 0}, {\"t\": 0, \"face_id\": 7, \"jawOpen\": 1}]",
    "jawOpen 0:1", NULL, "face=7" },
  { "flat.json",
    "[{\"time\": \"0:00.0\", \"by\": \"Ann\", \"jawOpen\": 0}, {\"time\": \"0:00.1\", \"jawOpen\": 55}]",
    "jawOpen 0:0 0.1:0.55", "*percentages*" },
  { "angles-beside.json", "{\"t\": 0, \"head_yaw\": 30, \"blendshapes\": {\"jawOpen\": 1}}",
    "jawOpen 0:1; head_yaw 0:0.5236", "*degrees*" },
  { "only-what-moves.json",
    "[{\"t\": 0, \"weights\": {\"jawOpen\": 1}}, {\"t\": 0.1, \"weights\": {\"jawLeft\": 1}}]",
    "jawOpen 0:1 0.1:0; jawLeft 0:0 0.1:1", "a shape is 0*" },
  { "null.json",
    "{\"fps\": 10, \"names\": [\"jawOpen\", \"jawLeft\"], \"frames\": [[0, 0], [null, 0], [1, 0]]}",
    "jawOpen 0:0 0.1:0.5 0.2:1; *", "missing values*" },
  { "head-pose.json",
    "{\"names\": [\"jawOpen\"], \"head_pose\": [[0, 0, 0]], \"frames\": [{\"weights\": [1], \"time\": 0}]}",
    "jawOpen 0:1", "*“head_pose” is not read" },
  { "no-names.json", "[{\"time\": 0, \"blendshapes\": [0, 1]}]", "error: *named shapes" },
  { "older-names.json", OLDER_NAMES, "browInnerUp 0:0.75; mouthRollLower 0:1; mouthRollUpper 0:1",
    "*older shapes*" },
  { "older-names-kept.json", OLDER_NAMES, "lipSuck 0:1; *", "kept under*", "keep-names=true" },
  { "short-batch.json", "{\"FrameIndex\": 0, \"BlendShapes\": [[0, 1]]}",
    "error: short-batch.json: [0].BlendShapes[0]: the row has 2 values*" },
};

static const LwReadCase facecap[] = {
  { "angles.txt", "bs,jawOpen\nk,0,9,9,9,10,20,30,1,2,3,4,0.5\n",
    "jawOpen 0:0.5; HeadPitch 0:-0.1745; HeadYaw 0:-0.3491; HeadRoll 0:0.5236; LeftEyePitch 0:0.0175;"
    " LeftEyeYaw 0:0.0349; RightEyePitch 0:0.0524; RightEyeYaw 0:0.0698",
    "*position is not read" },
  { "short.txt", "bs,jawOpen\nk,0,0,0,0,0,0,0,0,0,0,0\n", "error: short.txt:2: *12 cells*take 13" },
  { "stray.txt", "bs,jawOpen\ninfo,a\nq,0\n", "error: stray.txt:3: expected a frame*" },
};

static const LwReadCase bsf[] = {
  { "no-pose.bsf", "0.1,JawOpen,0;JawLeft,1;^0.2,JawLeft,0;JawOpen,1;^",
    "JawOpen 0.1:0 0.2:1; JawLeft 0.1:1 0.2:0" },
  { "commas.bsf", "0,1,JawOpen,2,5E-01;*(−0,5, 0,0, 0,3)^",
    "JawOpen 0.1:0.25; head.position.x 0.1:-0.5; *" },
  { "late-clock.bsf", "75.25,JawOpen,1;^", "JawOpen 0.25:1", "*begin at 75*" },
  { "no-last-caret.bsf", "0,JawOpen,0;" POSE "^0.1,JawOpen,1;" POSE, "JawOpen 0:0 0.1:1; *" },
  { "text.bsf", "0,JawOpen,1;^https://example.org/a.wav", "JawOpen 0:1",
    "*not a frame is kept*a.wav”" },
  { "cut-in-first-pose.bsf", "0,JawOpen,0;" POSE, "error: cut-in-first-pose.bsf:1: *cut short" },
  { "new-name.bsf", "0,JawOpen,0;^0.1,JawLeft,1;^",
    "error: new-name.bsf:1: *frame 2, found “JawLeft”" },
  { "short-pose.bsf", "0,JawOpen,0;*(0.1, 0.2)^",
    "error: short-pose.bsf:1: expected a finite number*" },
};

/* Patterns in a timecode's fraction show only over many rows. */
static void
assert_fraction (int first, int frame_step, int fraction_step, double step, const char *note)
{
  g_autoptr (GString) text = g_string_new (LIVELINK);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) document = NULL;

  for (int i = first; i < first + 12; i++)
    g_string_append_printf (text, "00:00:00:%02d.%03d,1,0\n", i * frame_step, i * fraction_step);

  document = lw_test_read ("take.csv", text->str, NULL, notes);
  g_assert_cmpfloat_with_epsilon (document->duration, 11 * step, 1e-9);
  lw_test_assert_matches (notes->len > 0 ? lw_notes_get (notes, 0)->text : "", note);
}

static void
test_fractions (void)
{
  assert_fraction (0, 1, 17, 0.017, "*read as milliseconds");
  assert_fraction (1, 1, 1, 1 / 60.0, "*only count rows*");
  assert_fraction (0, 1, 1, 1.001 / 60, "");
}

static void
test_bsf_names_its_sound (void)
{
  g_autoptr (LwDocument) document =
    lw_test_read ("a.bsf", "sound: my take.wav\n0,JawOpen,1;^", NULL, NULL);

  g_assert_cmpstr (document->sound_name, ==, "my take.wav");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/read/livelink", livelink, lw_test_read_case);
  lw_test_add_table ("/read/wide", wide, lw_test_read_case);
  lw_test_add_table ("/read/keyed", keyed, lw_test_read_case);
  lw_test_add_table ("/read/json-frames", json_frames, lw_test_read_case);
  lw_test_add_table ("/read/facecap", facecap, lw_test_read_case);
  lw_test_add_table ("/read/bsf", bsf, lw_test_read_case);
  g_test_add_func ("/read/livelink/fractions", test_fractions);
  g_test_add_func ("/read/bsf/sound", test_bsf_names_its_sound);

  return g_test_run ();
}
