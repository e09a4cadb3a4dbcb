#include "formats/capture/lw-headings.h"

#include "model/lw-arkit.h"

#define TIME_UNIT "(s|secs?|seconds?|[mun]s|[mun]secs?|(milli|micro|nano)(s|seconds?)|µs)"
#define WHOSE "((video|capture|elapsed|relative|rel|media|current|frame) )?"
#define IN_UNIT "( in)?( " TIME_UNIT "| frames)?"
#define NUMBER "( ?(id|idx|index|no|nr|num|number|count))?"

/* Each must match all of a heading's words, so that FrameHeight is no frame. The first wins. */
static const struct
{
  LwRole role;
  const char *pattern;
} roles[] = {
  { LW_ROLE_TIMECODE, "time ?code" IN_UNIT },
  { LW_ROLE_TIMESTAMP, WHOSE "(time ?stamps?|ts)" IN_UNIT "|timestamp" TIME_UNIT },
  { LW_ROLE_TIME, WHOSE "(times?|t|elapsed)" IN_UNIT "|" WHOSE "(secs?|seconds|ms|milliseconds)"
                        "|time" TIME_UNIT "|frametime" },
  { LW_ROLE_FRAME, WHOSE "frames?" NUMBER },
  { LW_ROLE_START, "(start|begin|onset|tmin|xmin)( ?time)?" IN_UNIT },
  { LW_ROLE_END, "(end|stop|offset|tmax|xmax|dur|duration)( ?time)?" IN_UNIT },
  { LW_ROLE_OTHER_TIME, "(.* )?(time|timestamp|timecode|datetime|clock)( .*)?" },
  { LW_ROLE_FOUND,
    "success|(is |has |face )?(detected|found|tracked)|has face|face count|(n|num) faces" },
  { LW_ROLE_FACE, "(face|person|subject|actor|performer)" NUMBER "|track(ing)? ?id" },
  { LW_ROLE_COUNTER, "id|idx|index|row|unnamed 0" },
  { LW_ROLE_NAME,
    "(channel|category|blend ?shape|shape|shape ?key|curve|morph|target|parameter|variable|key)"
    "( ?name)?|name" },
  { LW_ROLE_VALUE, "(blend ?shape )?(value|val|score|weight|coefficient|amount|intensity)" },
  { LW_ROLE_SPEECH, "(word|text|token|phone|phoneme|viseme|label)s?" },
};

/* In lower case, with one space between them: "TimeStamp_(ms)" has "time stamp ms". */
static GString *
split_words (const char *text)
{
  GString *words = g_string_new (NULL);
  gboolean is_apart = FALSE;

  for (const char *c = text; *c != '\0'; c++)
    {
      if (g_ascii_ispunct (*c) || g_ascii_isspace (*c))
        {
          is_apart = TRUE;
          continue;
        }

      if (words->len > 0 && (is_apart || (g_ascii_isupper (*c) && g_ascii_islower (c[-1]))))
        g_string_append_c (words, ' ');
      g_string_append_c (words, g_ascii_tolower (*c));
      is_apart = FALSE;
    }

  return words;
}

static GRegex *const *
get_role_regexes (void)
{
  static GRegex *regexes[G_N_ELEMENTS (roles)];
  static gsize compiled;

  if (g_once_init_enter (&compiled))
    {
      for (gsize i = 0; i < G_N_ELEMENTS (roles); i++)
        {
          g_autofree char *whole = g_strdup_printf ("^(%s)$", roles[i].pattern);

          regexes[i] = g_regex_new (whole, G_REGEX_RAW, 0, NULL);
        }
      g_once_init_leave (&compiled, TRUE);
    }

  return regexes;
}

LwRole
lw_heading_get_role (LwSpan heading)
{
  g_autoptr (GString) words = split_words (lw_span_excerpt (heading).text);
  GRegex *const *regexes = get_role_regexes ();

  /* pandas gives its index no heading. */
  if (heading.length == 0)
    return LW_ROLE_COUNTER;

  for (gsize i = 0; i < G_N_ELEMENTS (roles); i++)
    if (g_regex_match (regexes[i], words->str, 0, NULL))
      return roles[i].role;

  return LW_ROLE_CURVE;
}

static LwSpan
trim_brackets (LwSpan text)
{
  return text.length > 2 && (text.data[0] == '(' || text.data[0] == '[')
           ? lw_span_trim ((LwSpan){ text.data + 1, text.length - 2 })
           : text;
}

LwMeasure
lw_measure_parse (LwSpan text)
{
  static const struct
  {
    LwMeasure measure;
    const char *spellings[6];
  } measures[] = {
    { LW_MEASURE_FRACTION, { "0-1", "0..1", "0–1" } },
    { LW_MEASURE_PERCENT, { "%", "pct", "percent", "0-100", "0..100" } },
    { LW_MEASURE_RADIANS, { "rad", "radian", "radians" } },
    { LW_MEASURE_DEGREES, { "°", "deg", "degree", "degrees" } },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (measures); i++)
    for (const char *const *spelling = measures[i].spellings; *spelling != NULL; spelling++)
      if (lw_span_is (trim_brackets (text), *spelling))
        return measures[i].measure;

  return LW_MEASURE_UNSTATED;
}

LwMeasure
lw_heading_cut_measure (char *heading)
{
  static const gsize longest_unit = sizeof " [radians]";
  gsize length = strlen (heading);

  for (gsize cut = length > longest_unit ? length - longest_unit : 1; cut < length; cut++)
    {
      LwMeasure measure = lw_measure_parse (lw_span (heading + cut + strspn (heading + cut, " _")));
      g_autofree char *name = measure != LW_MEASURE_UNSTATED ? g_strndup (heading, cut) : NULL;

      if (name != NULL && lw_arkit_from_name (name) != LW_ARKIT_NONE)
        {
          heading[cut] = '\0';
          return measure;
        }
    }

  return LW_MEASURE_UNSTATED;
}

static gpointer
compile_unit_regex (gpointer unused)
{
  return g_regex_new ("^(" TIME_UNIT "|frames?|units?|hh:mm.*)$", G_REGEX_CASELESS | G_REGEX_RAW, 0,
                      NULL);
}

gboolean
lw_is_unit (LwSpan text)
{
  static GOnce once = G_ONCE_INIT;

  return lw_measure_parse (text) != LW_MEASURE_UNSTATED
         || g_regex_match (g_once (&once, compile_unit_regex, NULL),
                           lw_span_excerpt (trim_brackets (text)).text, 0, NULL);
}
