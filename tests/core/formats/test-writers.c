#include "lw-test.h"

#define CUES "0.00\tX\n0.10\tG\n0.30\tH\n0.50\tX\n"
#define WORDS                                                                                      \
  "{\"time\": 0, \"type\": \"word\", \"value\": \"New York\"} {\"time\": 0, \"type\": \"viseme\", \"value\": \"p\"} {\"time\": 500, \"type\": \"viseme\", \"value\": \"sil\"} {\"time\": 600, \"type\": \"word\", \"value\": \"mute\"}"

typedef struct
{
  const char *name;
  const char *source; /* the text of a file, or the name of one in tests/data */
  const char *writer;
  const char *options;
  const char *result; /* a pattern for the file, or for "error: MESSAGE" */
  const char *notes;  /* a pattern for all the notes; %NULL if there must be none */
} Case;

static const Case cases[] = {
  { "basic-mouths", CUES, "rhubarb-tsv", "shapes=ABCDEF", "0.00\tA\n0.30\tC\n0.50\tA\n",
    "*stands in for “X”, “G”, “H”" },
  { "some-extended-mouths", CUES, "rhubarb-tsv", "shapes=gx",
    "0.00\tX\n0.10\tG\n0.30\tC\n0.50\tX\n", "*for “H”" },
  { "thousandths", "0.033\tI\n0.5\tX\n", "rhubarb-tsv", NULL, "0.000\tX\n0.033\tI\n0.500\tX\n" },
  { "too-short-for-hundredths", "0.1\tAI\n0.102\tO\n0.5\trest\n", "rhubarb-tsv", NULL,
    "0.00\tX\n0.10\tE\n0.50\tX\n", "*dropped" },
  { "unknown-shape-stays", "0.0\tD\n0.1\tgrin\n0.5\tX\n", "rhubarb-tsv", NULL, "*\n0.10\tgrin\n*" },
  { "unknown-shape-stops", "0.0\tD\n0.1\tgrin\n0.5\tX\n", "bsf", NULL,
    "error: *“grin” has no viseme*" },
  { "unknown-shape-mapped", "0.0\tD\n0.1\tgrin\n0.5\tX\n", "moho", "map=grin=PP", "*\n3 MBP\n*",
    "*24 fps*" },
  { "dat-letters", CUES, "moho", "vocabulary=rhubarb out-fps=10",
    "MohoSwitch1\n1 X\n2 G\n4 H\n6 X\n", "*10 fps*" },
  { "dat-drops-aloud", CUES, "moho", "out-fps=1", "MohoSwitch1\n1 *\n2 rest\n", "*dropped*" },
  { "dat-own-case", "MohoSwitch1\n1 ai\n5 Rest\n", "moho", NULL, "MohoSwitch1\n1 ai\n5 Rest\n",
    "*24 fps*" },
  { "one-voice-of-two", "cues/papagayo.pgo", "moho", NULL, "*\n4 MBP\n*",
    "*only “Zoë”*\n*no words*" },
  { "words-into-curves", "cues/praat.TextGrid", "track-json", NULL, "{*", "*no words*" },
  { "events-into-cues", "capture/track.json", "rhubarb-tsv", NULL, "*\tD\n*",
    "*no variants*\n*no events, so 2*" },
  { "pgo-from-zero", CUES, "papagayo", "out-fps=10",
    "*\n\t\t\tspeech 1 4 2\n\t\t\t\t1 FV\n\t\t\t\t3 L\n" },
  { "pgo-from-one", CUES, "papagayo", "out-fps=10 first-frame=1",
    "*\n\topenfacefx\n*\t2 FV\n\t\t\t\t4 L\n" },
  { "pgo-rest-closes-a-word", "0.0\tD\n0.2\tX\n0.5\tX\n", "papagayo", "out-fps=10",
    "*speech 0 2 2\n\t\t\t\t0 AI\n\t\t\t\t2 rest\n" },
  { "pgo-words-of-other-sources", WORDS, "papagayo", NULL, "*\n\t\tNew York\n*\tNew_York 0 11 1\n*",
    "*words are fitted*\n*after the last mouth*\n*blanks inside words*" },
  { "pgo-has-no-tags", "cues/papagayo-ng.pg2", "papagayo", NULL, "*\tmy 3 8 2\n\t\t\t\t3 M\n*",
    "*no tags*" },
  { "livelink-24-on-base-60", "MohoSwitch1\n1 AI\n25 rest\n", "livelink", NULL,
    "Timecode,BlendShapeCount,EyeBlinkLeft,*,JawForward,JawRight,JawLeft,*,RightEyeRoll\n00:00:00:00.000,61,*\n00:00:00:02.500,61,*" },
  { "livelink-held-for-unreal", "time,jawOpen\n0,0\n0.1,1\n", "livelink", NULL,
    "*\n00:00:00:36.000,61,*", "*held a moment longer*" },
  { "livelink-time-and-angles", "capture/face.livelink.csv", "livelink", NULL,
    "*\n11:54:29:56.500,61,*,-0.1000000015,0.0000000000,0.0000000000,0.0000000000,0.0500000007,*" },
  { "audio2face-enum-order", CUES, "audio2face", NULL, "*\"jawLeft\",\n    \"jawRight\",*" },
  { "audio2face-uneven", "capture/face.bsf", "audio2face", NULL, "*\"numFrames\": *",
    "*left out*“head.position.x”*\n*resampled*" },
  { "bsf-keeps-text-and-clock", "a.wav^75.250000,JawOpen,1;^end", "bsf", NULL,
    "a.wav^75.250000,JawOpen,1;^end" },
  { "radians-stay-radians", "capture/azure-named.json", "wide-csv", NULL,
    "time,jawOpen,HeadRoll,leftEyeRoll\n*" },
  { "no-mouth-for-cues", "time,earWiggle\n0,0\n0.1,1\n", "moho", NULL,
    "error: no curve has the name*" },
  { "no-weights", "time,HeadYaw\n0,1\n", "audio2face", NULL,
    "error: *no curves that this format can hold" },
  { "shape-like-a-row", "[{\"start\": 0, \"end\": 1, \"value\": \"5 E\"}]", "rhubarb-tsv", NULL,
    "error: the shape “5 E” cannot be written*" },
  { "nothing-would-move", "time,jawOpen,HeadYaw\n0,0,0\n0.1,0,1\n", "godot", NULL,
    "error: nothing in this file would move*" },
  { "one-name-twice", CUES, "unity", "rename=FF=a,nn=a", "error: two channels*“a”" },
  { "instant-clip", "time,channel,value\n0.0000001,aa,1\n", "godot", NULL,
    "*\nlength = 0.041667\n*", "*cannot know its paths*" },
};

static void
test_case (gconstpointer data)
{
  const Case *row = data;
  gboolean is_file =
    g_str_has_prefix (row->source, "cues/") || g_str_has_prefix (row->source, "capture/");
  g_autofree char *source = is_file ? lw_test_load (row->source) : g_strdup (row->source);
  g_autoptr (LwDocument) document = lw_test_read ("source", source, NULL, NULL);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *result = lw_test_try_write (document, row->writer, row->options, notes, &error);
  g_autofree char *all_notes = lw_test_join_notes (notes);

  if (result != NULL)
    lw_test_assert_matches (all_notes, row->notes != NULL ? row->notes : "");
  else
    result = g_strconcat ("error: ", error->message, NULL);

  lw_test_assert_matches (result, row->result);
}

typedef struct
{
  const char *name;
  const char *key;
  const char *text;
} Damage;

/* What a damaged project could hold. */
static const Damage bsf_damage[] = {
  { "frame-before", "bsf.before", "0,JawLeft,1;^" },
  { "digits-before", "bsf.before", "take 99999" },
  { "half-a-frame-after", "bsf.after", "9,JawOpen" },
  { "number-after", "bsf.after", "12" },
  { "not-utf-8", "bsf.after", "\xff" },
  { "offset-not-a-number", "bsf.offset", "nan" },
  { "offset-too-large", "bsf.offset", "1e30" },
};

static void
test_bsf_damage (gconstpointer data)
{
  const Damage *row = data;
  g_autoptr (LwDocument) document = lw_test_read ("a.bsf", "0,JawOpen,1;^", NULL, NULL);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autofree char *text = NULL;

  lw_document_keep (document, row->key, row->text);
  text = lw_test_write (document, "bsf", NULL, notes);

  g_assert_cmpstr (text, ==, "0.000000,JawOpen,1;^");
  g_assert_cmpuint (notes->len, ==, 1);
  lw_test_assert_matches (lw_notes_get (notes, 0)->text, "*damaged*");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/write", cases, test_case);
  lw_test_add_table ("/write/bsf-damage", bsf_damage, test_bsf_damage);

  return g_test_run ();
}
