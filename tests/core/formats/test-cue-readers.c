#include "lw-test.h"

#define RHUBARB_XML(cues) "<rhubarbResult>\n<mouthCues>\n" cues "</mouthCues></rhubarbResult>"
#define RHUBARB_JSON(cues) "{\"mouthCues\": [" cues "]}"
#define CUE(start, end, value)                                                                     \
  "{\"start\": " #start ", \"end\": " #end ", \"value\": \"" value "\"}"
#define MARK(time, type, value)                                                                    \
  "{\"time\": " #time ", \"type\": \"" type "\", \"value\": \"" value "\"}\n"
#define EVENT(offset, id) "{\"audioOffset\": " #offset ", \"visemeId\": " #id "}"

/* One voice of one word, at 10 fps for 10 frames. */
#define PGO(text, word)                                                                            \
  "lipsync version 1\na.wav\n10\n10\n1\n\tV\n\t" text "\n\t1\n\t\tp\n\t\t2\n\t\t5\n\t\t1\n" word
#define PG2(phonemes)                                                                                                                                                                                                      \
  "{\"fps\": 10, \"sound_duration\": 10, \"voices\": [{\"phrases\": [{\"text\": \"p\", \"start_frame\": 2, \"end_frame\": 5, \"words\": [{\"text\": \"w\", \"start_frame\": 2, \"end_frame\": 5, \"phonemes\": [" phonemes \
  "]}]}]}]}"

/* The short form, one second long. */
#define TEXTGRID(n_tiers, tiers)                                                                   \
  "File type = \"ooTextFile\"\n\"TextGrid\"\n0 1 <exists> " #n_tiers "\n" tiers
#define TIER(name, n_items, items) "\"IntervalTier\" \"" name "\" 0 1 " #n_items "\n" items

#define ASSUMES_24 "*24 fps is assumed"

static const LwReadCase rhubarb[] = {
  { "late-start.tsv", "0.04\tC\n0.5\tX", "0:X 0.04:C /0.5" },
  { "two-closing-rests.tsv", "0\tD\n0.3\tX\n0.5\tX\n", "0:D 0.3:X /0.5" },
  { "closed-by-a.tsv", "0\tA\n0.1\tD\n0.5\tA\n", "0:A 0.1:D /0.5" },
  { "open-end.tsv", "0\tX\n0.5\tD\n", "0:X 0.5:D /0.58", "*held for 0.08 s" },
  { "cherry.tsv", "0.033\tI\n0.233\tJ\n0.5\tX\n", "0:X 0.033:I 0.233:J /0.5" },
  { "other-suffix.dat", "0.00 X\n0.50   D\n1.00 X\n", "0:X 0.5:D /1" },
  { "whole-seconds.tsv", "0\tX\n1\tD\n2\tX\n", "0:X 1:D /2" },
  { "comma-twice.csv", "0,00,D\n0,50,X\n", "0:D /0.5" },
  { "named-mouths.tsv", "0.1\tAI\n0.2\tMBP\n0.5\trest\n", "0:rest 0.1:AI 0.2:MBP /0.5" },
  { "vowels.tsv", "0\tA\n0.1\tI\n0.5\tA\n", "0:A 0.1:I 0.5:A /0.58", "*held for 0.08 s" },
  { "bracketed-rest.tsv", "0\tAA\n0.1\tM\n0.5\t[SIL]\n", "0:AA 0.1:M /0.5" },
  { "odd-capital.tsv", "0\tD\n0.1\tZ\n0.2\tQ\n0.5\tX\n", "0:D 0.1:Z 0.2:Q /0.5",
    "*“Z”, “Q” are unknown*" },
  { "unknown.tsv", "0\tD\n0.1\tsmile\n0.5\tX\n", "0:D 0.1:smile /0.5", "*“smile” is unknown*" },
  { "negative.tsv", "-0.2\tD\n0.5\tX\n", "0:D /0.5", "*before 0 s*" },
  { "same-time.tsv", "0.1\tB\n0.1\tD\n0.5\tX\n", "0:X 0.1:D /0.5", "*last no time*" },
  { "header.tsv", "\ntime\tshape\n0.1\tD\n0.5\tX\n", "0:X 0.1:D /0.5", "*line 2: “time shape”" },
  { "error-cell.tsv", "0\tD\n#REF!\tB\n0.5\tX\n", "0:D /0.5", "*skipped as comments" },
  { "word.tsv", "0.00\tX\nsoon\tB\n", "error: word.tsv:2: *“soon”" },
  { "first-word.tsv", "soon\tB\n0.5\tX\n", "error: first-word.tsv:1: *“soon”" },
  { "two-shapes.tsv", "0.0\tA\tB\n", "error: two-shapes.tsv:1: *one shape name*" },
  { "gap.xml",
    RHUBARB_XML (
      "<mouthCue start='0.1' end='0.2'>D</mouthCue><mouthCue start='0.4' end='0.5'> b </mouthCue>"),
    "0:X 0.1:D 0.2:X 0.4:B /0.5" },
  { "no-end.xml", RHUBARB_XML ("<mouthCue start='0.1'>D</mouthCue>"),
    "error: no-end.xml:3: expected an end time*" },
  { "no-shape.xml", RHUBARB_XML ("<mouthCue start='0' end='1'/>"),
    "error: no-shape.xml:3: the cue has no shape" },
  { "entity.xml", "<!DOCTYPE a [\n<!ENTITY b 'c'>]>" RHUBARB_XML (""),
    "error: entity.xml:2: XML entities are not read" },
  { "longer.json",
    "{\"metadata\": {\"duration\": \"2.0\"}, \"mouthCues\": [" CUE ("0.0", "0.5", "D") "]}",
    "0:D 0.5:X /2" },
  { "empty-recording.json", RHUBARB_JSON (CUE (0, 0, "X")), "/0" },
  { "empty-cue.json", RHUBARB_JSON (CUE (0, 1, "D") "," CUE (1, 1, "B")), "0:D /1",
    "*last no time*" },
  { "rounding.json", RHUBARB_JSON (CUE (0, 0.30000000000000004, "D") "," CUE (0.3, 1, "B")),
    "0:D 0.3:B /1" },
  { "bare-list.json", "[" CUE (0, 1, "D") "]", "0:D /1" },
  { "latin-1.json",
    "{\"metadata\": {\"soundFile\": \"ba\xf1o.wav\"}, \"mouthCues\": [" CUE (0, 1, "D") "]}",
    "error: latin-1.json:1: the text is not valid UTF-8*" },
  { "ends-first.json", RHUBARB_JSON (CUE (1, 0.5, "D")),
    "error: ends-first.json: mouthCues[0]: *before it starts*" },
};

static const LwReadCase moho[] = {
  { "given-rate.dat", "MohoSwitch1\n3 AI\n11 rest\n", "0:rest 0.2:AI /1", NULL, "fps=10" },
  { "no-header.txt", "1 AI\n25 rest\n", "0:AI /1", ASSUMES_24 },
  { "letters.dat", "MohoSwitch1\n7 E\n25 A\n", "0:X 0.25:E /1", ASSUMES_24 },
  { "own-names.dat", "MohoSwitch1\n1 wide open\n13 shut\n25 rest\n", "0:wide open 0.5:shut /1",
    "*“wide open”, “shut” are unknown*" },
  { "no-terminal.dat", "MohoSwitch1\n1 AI\n10 etc\n", "0:AI 0.9:etc /1", "*held for one frame",
    "fps=10" },
  { "repeated-rest.dat", "MohoSwitch1\n1 AI\n3 rest\n7 rest\n6 MBP\n11 rest\n",
    "0:AI 0.2:rest 0.5:MBP /1", "*shift of 2*", "fps=10" },
  { "negative.dat", "MohoSwitch1\n-1 AI\n9 rest\n", "0:AI /0.8", "*shift of 2*", "fps=10" },
  { "shifted.dat", "MohoSwitch1\n-1 AI\n9 rest\n", "0:AI /1", NULL, "fps=10 shift=2" },
  { "same-frame.dat", "MohoSwitch1\n1 O\n1 AI\n11 rest\n", "0:AI /1", "*last no time*", "fps=10" },
  { "synfig.dat", "MohoSwitch1\nFPS 10\npng\n1 AI\n11 rest\n", "0:AI /1", "*line 3: “png”" },
  { "synfig-resaved.dat", "MohoSwitch1,\nFPS,10\n1,AI\n11,rest\n", "0:AI /1" },
  { "title-like-a-row.dat", "3 little pigs\nMohoSwitch1\n5 AI\n11 rest\n", "0:rest 0.4:AI /1",
    "*line 1: “3 little pigs”", "fps=10" },
  { "fraction.dat", "MohoSwitch1\n1.5 AI\n", "error: fraction.dat:2: expected a whole frame*" },
  { "header-alone.dat", "MohoSwitch1\n", "error: header-alone.dat: there are no cues" },
};

static const LwReadCase papagayo[] = {
  { "rest-after-word.pgo", PGO ("t", "w 2 5 2\n2 MBP\n4 AI\n"),
    "0:rest 0.2:MBP 0.4:AI 0.6:rest /1" },
  { "past-the-sound.pgo", PGO ("t", "w 2 5 1\n12 AI\n"), "0:rest 1.2:AI /1.3" },
  { "no-phonemes.pgo", PGO ("", "w 2 5 0\n"), "0:rest /1" },
  { "fleming-dobbs.pgo", PGO ("t", "w 2 5 1\n2 NLTDR\n"), "0:rest 0.2:NLTDR 0.6:rest /1" },
  { "from-one.pgo", PGO ("t", "w 2 5 1\n2 AI\n"), "0:rest 0.1:AI 0.5:rest /1", NULL,
    "first-frame=1" },
  { "openfacefx.pgo", PGO ("openfacefx", "w 2 5 1\n2 AI\n"), "0:rest 0.1:AI 0.5:rest /1",
    "*counted from 1" },
  { "latin-1.pgo", PGO ("ba\xf1o", "w 2 5 1\n2 AI\n"),
    "error: latin-1.pgo:7: the text is not valid UTF-8*" },
  { "same-frame.pgo", PGO ("t", "w 2 5 2\n2 O\n2 AI\n"), "0:rest 0.2:AI 0.6:rest /1",
    "*last no time*" },
  { "stripped-empty-texts.pgo", "lipsync version 1\n\n10\n9.5\n1\nV\n\n0\n", "0:rest /1" },
  { "too-few.pgo", PGO ("t", "w 2 5 2\n2 AI\n"), "error: too-few.pgo:14: *cut short" },
  { "too-many.pgo", PGO ("t", "w 2 5 1\n2 AI\n4 O\n"),
    "error: too-many.pgo:15: expected the end*" },
  { "huge-count.pgo", PGO ("t", "w 2 5 999999999999\n"), "error: huge-count.pgo:13: *cut short" },
  { "plain.pg2", PG2 ("{\"text\": \"AI\", \"frame\": 2}"), "0:rest 0.2:AI 0.6:rest /1" },
  { "fraction.pg2", PG2 ("{\"text\": \"AI\", \"frame\": 2.5}"), "0:rest 0.2:AI 0.6:rest /1",
    "*rounded down" },
  { "no-frame.pg2", PG2 ("{\"text\": \"AI\"}"),
    "error: no-frame.pg2: voices[0].phrases[0].words[0].phonemes[0].frame: *" },
};

static const LwReadCase services[] = {
  { "ticks.json", "[" EVENT (1000000, 21) "," EVENT (2500000, 0) "]", "0:0 0.1:21 /0.25",
    "*100 ns ticks" },
  { "milliseconds.json", EVENT (100, 21) "\n" EVENT (250, 0), "0:0 0.1:21 /0.25",
    "*as milliseconds" },
  { "seconds.json", "[" EVENT (0.1, 21) "," EVENT (0.25, 0) "]", "0:0 0.1:21 /0.25",
    "*as seconds" },
  { "given-unit.json", "[" EVENT (1, 21) "," EVENT (2, 0) "]", "0:0 1:21 /2", NULL,
    "time-unit=seconds" },
  { "alone.json", EVENT (100, 21), "0:0 0.1:21 /0.18", "*milliseconds\n*held*" },
  { "own-names.json",
    "[{\"id\": 7, \"timeMs\": 100, \"Viseme\": 21}, {\"id\": 8, \"timeMs\": 250, \"Viseme\": 0}]",
    "0:0 0.1:21 /0.25", "*as milliseconds" },
  { "id-and-time.json", "[{\"time\": 0.1, \"id\": 21}, {\"time\": 0.25, \"id\": 0}]",
    "0:0 0.1:21 /0.25", "*as seconds" },
  { "wrapped.json", "{\"text\": \"a\", \"visemes\": [" EVENT (100, 21) "," EVENT (250, 0) "]}",
    "0:0 0.1:21 /0.25", "only the list “visemes”*" },
  { "wrapped-backwards.json", "{\"v\": [" EVENT (100, 21) "," EVENT (50, 0) "]}",
    "error: wrapped-backwards.json: v[1]: time runs backwards*" },
  { "case-counts.marks",
    MARK (0, "viseme", "t") MARK (100, "viseme", "T") MARK (200, "viseme", "sil"),
    "0:t 0.1:T /0.2" },
  { "says-another-formats-key.marks",
    MARK (0, "word", "mouthCues") MARK (0, "viseme", "p") MARK (200, "viseme", "sil"), "0:p /0.2" },
  { "odd-types.marks",
    MARK (0, "viseme.", "f") MARK (100, " viseme", "p") MARK (200, "viseme", "sil"),
    "0:sil 0.1:p /0.2", "*does not write are skipped" },
  { "words-alone.marks", MARK (0, "word", "hello"), "error: words-alone.marks: *no viseme marks*" },
};

#define MAP "0:M 0.1:AA 0.3:P /0.4"
#define AS_CMU "*read as CMU phones"

static const LwReadCase labels[] = {
  { "any-order.csv", "Phone;n;End;Begin\nM;1;0,1;0\nAA;2;0,3;0,1\nP;3;0,4;0,3\n", MAP, AS_CMU },
  { "unit-in-header.csv", "label,Start (ms),End (ms)\nM,0,100\nAA,100,300\nP,300,400\n", MAP,
    "the labels are read as CMU phones" },
  { "frames.csv", "startFrame,endFrame,phone\n0,1,M\n1,3,AA\n3,4,P\n", MAP, AS_CMU, "fps=10" },
  { "durations.csv", "start,dur,phone\n0,0.11,M\n0.1,0.19,AA\n0.3,0.1,P\n", MAP, AS_CMU },
  { "clock.csv", "0:00.0,0:00.1,M\n0:00.1,0:00.3,AA\n0:00.3,00:00:00.4,P\n", MAP, AS_CMU },
  { "label-first.csv", "M,0.0,0.1\nAA,0.1,0.3\nP,0.3,0.4\n", MAP, AS_CMU },
  { "foreign-header.csv", "Anfang;Ende;Laut\n0;0,1;M\n0,1;0,3;AA\n0,3;0,4;P\n", MAP,
    "*“Anfang;Ende;Laut”\n" AS_CMU },
  { "milliseconds.txt", "0 100 M\n100 300 AA\n300 400 P\n", MAP, "*as milliseconds\n" AS_CMU },
  { "scores.lab", "0 1000000 M -3.5 MOP\n1000000 3000000 AA -2\n3000000 4000000 P -1\n.\n", MAP,
    "*ticks\n" AS_CMU },
  { "full-context.lab",
    "0 999999 x^x-sil+k=y/A:-1+2\n999999 2000000 x^sil-ky+o=x/A:0\n2000000 3000000 sil^ky-o:+x=x\n",
    "0:sil 0.1:ky 0.2:o: /0.3", "*Japanese phones" },
  { "esps.lab", "separator ;\nnfields 1\n#\n\t0.1 26 pau ; a\n\t0.2 26 m\n\t0.4 26 ax\n",
    "0:sil 0.1:M 0.2:AX /0.4", AS_CMU },
  { "points.txt", "0.1\t0.1\tMBP\n\\\t80.0\t900.0\n0.2\t0.2\tAI\n0.5\t0.5\trest\n",
    "0:rest 0.1:MBP 0.2:AI /0.5", "*Preston Blair" },
  { "two-tracks.txt", "0\t0.4\tmop\n0\t0.1\tM\n0.1\t0.3\tAA\n0.3\t0.4\tP\n", MAP, AS_CMU },
  { "tiers.csv",
    "Begin,End,Label,Type,Speaker\n0,1,a,words,Al\n0,1,AH0,phones,Al\n0.5,1,OW1,phones,Bo\n",
    "0:AH0 /1; 0:sil 0.5:OW1 /1", AS_CMU },
  { "stress-mark.txt", "0\t0.1\t\"a\n0.1\t0.2\tS\n0.2\t0.3\t\"{\n", "0:\"a 0.1:S 0.2:\"{ /0.3",
    "*SAMPA phones" },
  { "own-shapes.txt", "0\t0.1\tmouth_open\n0.1\t0.2\tmouth_shut\n",
    "0:mouth_open 0.1:mouth_shut /0.2", "*Custom names\n*are unknown*" },
  { "samples.txt", "0 1600 h#\n1600 3200 m\n3200 4800 aa\n",
    "error: samples.txt: *time-unit option" },
  { "timit.PHN", "0 1600 h#\n1600 3200 m\n3200 4800 aa\n", "0:sil 0.1:M 0.2:AA /0.3",
    "*samples at 16 kHz\n" AS_CMU },
  { "given-samples.txt", "0 1600 h#\n1600 3200 m\n3200 4800 aa\n", "0:sil 0.1:M 0.2:AA /0.3",
    AS_CMU, "time-unit=samples" },
  { "transcript.lab", "mop the floor\n", "error: transcript.lab: *use it as the transcript*" },
  { "spoiled.lab", "0 1000000 m\n1000000 2000000 a\nsoon 3000000 p\n",
    "error: spoiled.lab:3: expected a start time, found “soon”" },
  { "spoiled-first.txt", "NaN\t0.1\tM\n0.1\t0.3\tAA\n0.4\t0.5\tP\n",
    "error: spoiled-first.txt:1: *“NaN”" },
  { "error-cell.csv", "start,end,phone\n#REF!,0.1,M\n", "error: error-cell.csv:2: *“#REF!”" },
  { "no-labels.csv", "start,end,phone\n0,0.1,\n", "error: no-labels.csv: no row has both*" },
  { "own-heading.csv", "n,start,end,Laut\n1,0,0.1,M\n2,0.1,0.3,AA\n3,0.3,0.4,P\n", MAP, AS_CMU },
  { "prefixes.csv", "word,word_start,word_end,phone,phone_start,phone_end\nma,0,1,M,0,0.1\n",
    "0:M /0.1", AS_CMU },
  { "unsorted.txt", "0.1\t0.3\tAA\n0.3\t0.4\tP\n0\t0.1\tM\n",
    "error: unsorted.txt:3: time runs backwards*" },
  { "overlap.csv", "start,end,phone\n0,0.2,M\n0.1,0.3,AA\n", "error: overlap.csv:3: *overlaps*" },
  { "unquoted.csv", "start,end,text\n0,1,well, yes\n", "error: unquoted.csv:2: *needs quotes" },
};

#define HEARD(word, start, end, phones)                                                            \
  "{\"case\": \"success\", \"word\": \"" word "\", \"start\": " #start ", \"end\": " #end          \
  ", \"phones\": [" phones "]}"
#define PHONE(name, duration) "{\"phone\": \"" name "\", \"duration\": " #duration "}"
#define SINGER(shape)                                                                              \
  "<timing><EffectLayer/><EffectLayer/><EffectLayer><Effect label='" shape                         \
  "' starttime='0' endtime='500'/></EffectLayer></timing>"
#define BEATS                                                                                      \
  "<timing name='Beats'><EffectLayer><Effect starttime='0' endtime='5'/></EffectLayer></timing>"

static const LwReadCase aligners[] = {
  { "unheard.json",
    "{\"words\": [{\"case\": \"not-found-in-audio\", \"word\": \"Oh\"}," HEARD (
      "me", 0.1, 0.3, PHONE ("m_B", 0.1) "," PHONE ("iy_E", 0.11)) "]}",
    "0:sil 0.1:M 0.2:IY /0.3", "*did not find them*“Oh”" },
  { "unknown-word.json", "{\"words\": [" HEARD ("<unk>", 0, 0.3, PHONE ("oov_S", 0.3)) "]}",
    "0:sil /0.3" },
  { "duet.xtiming.txt", "<timings>" SINGER ("E") BEATS SINGER ("MBP") "</timings>",
    "0:E /0.5; 0:MBP /0.5", "*Preston Blair\n*not read: “Beats”" },
  { "beats.xtiming", BEATS, "error: beats.xtiming: no timing mark has a label*" },
};

static const LwReadCase textgrid[] = {
  { "padded.TextGrid", TEXTGRID (1, TIER ("Phone", 2, "0 0.2 \"<p:>\" 0.2 0.5 \"AA1\" ! 3")),
    "0:sil 0.2:AA1 0.5:sil /1", "*CMU phones" },
  { "ipa.TextGrid", TEXTGRID (1, TIER ("phones", 2, "0 0.5 \"tʃ\" 0.5 1 \"ɑː\"")), "0:tʃ 0.5:ɑː /1",
    "*IPA phones" },
  { "sampa.TextGrid", TEXTGRID (1, TIER ("MAU", 2, "0 0.5 \"S\" 0.5 1 \"s\"")), "0:S 0.5:s /1",
    "*SAMPA phones" },
  { "lower-case.TextGrid", TEXTGRID (1, TIER ("phones", 2, "0 0.5 \"ay\" 0.5 1 \"pt\"")),
    "0:AY 0.5:pt /1", "*CMU phones\n*“pt” is unknown*" },
  { "speakers.TextGrid",
    TEXTGRID (2, TIER ("A - phones", 1, "0 1 \"M\"\n") TIER ("B - phones", 1, "0 1 \"F\"")),
    "0:M /1; 0:F /1", "*CMU phones" },
  { "other-tier.TextGrid",
    TEXTGRID (2, "\"TextTier\" \"pitch\" 0 1 1 0.5 \"H\"\n" TIER ("phones", 1, "0 1 \"M\"")),
    "0:M /1", "*not read: “pitch”" },
  { "named-tier.TextGrid", TEXTGRID (1, TIER ("Laute", 1, "0 1 \"m\"")), "0:m /1", NULL,
    "tier=laute alphabet=ipa" },
  { "quote.TextGrid", TEXTGRID (1, TIER ("MAU", 1, "0 1 \"\"\"a\"")), "0:\"a /1", "*SAMPA phones" },
  { "only-tier.TextGrid", TEXTGRID (1, TIER ("Laute", 1, "0 1 \"ʃ\"")), "0:ʃ /1", "*IPA phones" },
  { "mixed-case.TextGrid", TEXTGRID (1, TIER ("phones", 2, "0 0.5 \"m\" 0.5 1 \"V\"")),
    "0:m 0.5:V /1", "*SAMPA phones" },
  { "no-phones.TextGrid", TEXTGRID (1, TIER ("Laute", 0, "")), "error: *name one of “Laute”*" },
  { "low-count.TextGrid", TEXTGRID (1, TIER ("phones", 1, "0 0.5 \"M\"\n0.5 1 \"F\"")),
    "error: low-count.TextGrid:6: there are more intervals*" },
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  lw_test_add_table ("/read/rhubarb", rhubarb, lw_test_read_case);
  lw_test_add_table ("/read/moho", moho, lw_test_read_case);
  lw_test_add_table ("/read/papagayo", papagayo, lw_test_read_case);
  lw_test_add_table ("/read/services", services, lw_test_read_case);
  lw_test_add_table ("/read/labels", labels, lw_test_read_case);
  lw_test_add_table ("/read/aligners", aligners, lw_test_read_case);
  lw_test_add_table ("/read/textgrid", textgrid, lw_test_read_case);

  return g_test_run ();
}
