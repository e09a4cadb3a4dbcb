#include <math.h>

#include "audio/lw-decode.h"
#include "bake/curves/lw-head.h"
#include "formats/capture/lw-bsf-private.h"
#include "formats/capture/lw-frames.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

#define SNIFF_BYTES 8192

#define KEPT_BEFORE "bsf.before"
#define KEPT_AFTER "bsf.after"
#define KEPT_OFFSET "bsf.offset"

typedef struct
{
  LwInput *input;
  LwFrames frames;
  guint n_weights;
  GString *before; /* text that is not a frame */
  GString *after;
} Parser;

/* Finds "time,name," in @chunk. Returns where the time begins, or %NULL. */
static const char *
find_frame (LwSpan chunk, const char **names)
{
  const char *end = lw_span_end (chunk);

  for (const char *comma = chunk.data + 1; comma + 1 < end; comma++)
    {
      const char *start = comma;
      const char *c = comma + 1;

      if (*comma != ',' || !g_ascii_isdigit (comma[-1]) || !(g_ascii_isalpha (*c) || *c == '_'))
        continue;

      while (c < end && (g_ascii_isalnum (*c) || *c == '_'))
        c++;
      if (c < end && *c != ',')
        continue;

      while (start > chunk.data && strchr (G_CSET_DIGITS ".,-", start[-1]) != NULL
             && start[-1] != '\0')
        start--;
      while (*start == ',')
        start++;
      *names = comma + 1;
      return start;
    }

  return NULL;
}

LwSniff
lw_bsf_sniff (LwInput *input)
{
  LwSpan head = { input->text.data, MIN (input->text.length, SNIFF_BYTES) };
  const char *names = NULL;
  gsize length;

  if (find_frame (head, &names) == NULL)
    return LW_SNIFF_NO;

  /* A row of a long CSV begins the same way, but no semicolon ends its value. */
  length = strcspn (names, ";\r\n");
  return names[length] == ';' && strchr ("\r\n;", names[length + 1]) == NULL ? LW_SNIFF_YES
                                                                             : LW_SNIFF_NO;
}

static gboolean
fail_expected (const Parser *self, const char *what, LwSpan found)
{
  g_autofree char *where =
    g_strdup_printf (_ ("%s in frame %zu"), what, MAX (self->frames.n_frames, 1));

  return lw_input_fail_expected (self->input, lw_input_get_line (self->input, found.data), where,
                                 found);
}

static gboolean
parse_value (const Parser *self, LwSpan text, double *value)
{
  return (lw_number_parse (lw_span_trim (text), value) && lw_value_is_sane (*value))
         || fail_expected (self, _ ("a finite number"), text);
}

/* The first frame says which channels there are. */
static gboolean
add_columns (Parser *self, LwSpan weights, LwSpan pose)
{
  guint line = lw_input_get_line (self->input, weights.data);
  guint n_groups = 0;

  while (lw_span_trim (weights).length > 0)
    {
      LwSpan item = lw_span_cut (&weights, ';');
      g_autofree char *name =
        lw_input_dup_text (self->input, lw_span_trim (lw_span_cut (&item, ',')));

      if (!lw_frames_add_column (&self->frames, name, line))
        return FALSE;
    }
  self->n_weights = self->frames.names->len;

  for (; pose.length > 0 && n_groups < 3; n_groups++)
    lw_span_cut (&pose, '~');
  for (guint part = 0; part < lw_bsf_pose_groups[n_groups]; part++)
    if (!lw_frames_add_column (&self->frames, lw_pose_part_names[part], line))
      return FALSE;

  return TRUE;
}

/* Names nearly always come in the first frame's order. */
static int
find_column (Parser *self, LwSpan name, guint expected)
{
  g_autofree char *text = NULL;
  int column;

  if (expected < self->n_weights && lw_span_is (name, self->frames.names->pdata[expected]))
    return expected;

  text = lw_input_dup_text (self->input, name);
  column = lw_frames_find_column (&self->frames, text);
  return column < (int) self->n_weights ? column : -1;
}

static gboolean
read_weights (Parser *self, LwSpan weights)
{
  gsize frame = self->frames.n_frames - 1;
  guint count = 0;

  for (guint column = 0; column < self->n_weights; column++)
    lw_frames_set (&self->frames, column, NAN);

  for (; lw_span_trim (weights).length > 0; count++)
    {
      LwSpan item = lw_span_cut (&weights, ';');
      LwSpan name = lw_span_trim (lw_span_cut (&item, ','));
      int column = find_column (self, name, count);
      double value;

      if (column < 0 || !isnan (self->frames.values[column][frame]))
        return fail_expected (self, _ ("each of the first frame’s names once"), name);
      if (!parse_value (self, item, &value))
        return FALSE;
      lw_frames_set (&self->frames, column, value);
    }

  return count == self->n_weights
         || lw_input_fail (
           self->input, lw_input_get_line (self->input, weights.data),
           _ ("frame %zu has %u weights, but the first has %u; the file may be cut short"),
           frame + 1, count, self->n_weights);
}

/* Parts are split by a comma and a space, or by bare commas where the decimal mark is a point. */
static LwSpan
cut_part (LwSpan *parts)
{
  const char *spaced = g_strstr_len (parts->data, parts->length, ", ");
  LwSpan part = *parts;

  if (spaced == NULL && memchr (parts->data, '.', parts->length) != NULL)
    return lw_span_cut (parts, ',');

  if (spaced != NULL)
    part = lw_span_between (parts->data, spaced);
  *parts =
    lw_span_between (spaced != NULL ? spaced + 2 : lw_span_end (*parts), lw_span_end (*parts));
  return part;
}

static gboolean
read_pose (Parser *self, LwSpan pose)
{
  for (guint group = 0; self->n_weights + lw_bsf_pose_groups[group] < self->frames.names->len;
       group++)
    {
      LwSpan text = lw_span_trim (lw_span_cut (&pose, '~'));
      LwSpan parts;

      if (text.length < 2 || text.data[0] != '(' || text.data[text.length - 1] != ')')
        return fail_expected (self, _ ("a pose in brackets"), text);

      parts = (LwSpan){ text.data + 1, text.length - 2 };
      for (guint part = lw_bsf_pose_groups[group]; part < lw_bsf_pose_groups[group + 1]; part++)
        {
          double value;

          if (!parse_value (self, cut_part (&parts), &value))
            return FALSE;
          lw_frames_set (&self->frames, self->n_weights + part, value);
        }
      if (parts.length > 0)
        return fail_expected (self, _ ("a closing bracket"), parts);
    }

  return lw_span_trim (pose).length == 0
         || fail_expected (self, _ ("no more pose than the first frame has"), pose);
}

static void
keep_text (Parser *self, LwSpan text)
{
  GString *kept = self->frames.n_frames == 0 ? self->before : self->after;
  g_autofree char *copy = NULL;

  if (lw_span_trim (text).length == 0)
    return;

  /* Run together, two pieces could read as a frame. */
  if (kept->len > 0 && kept->str[kept->len - 1] != '^')
    g_string_append_c (kept, '^');

  copy = lw_input_dup_text (self->input, text);
  g_string_append (kept, copy);
}

/* Refuses what is left of a frame, which would otherwise pass for a remark. */
static gboolean
check_text (const Parser *self, LwSpan text)
{
  text = lw_span_trim (text);
  if (memchr (text.data, ';', text.length) != NULL && memchr (text.data, ',', text.length) != NULL
      && memchr (text.data, ':', text.length) == NULL)
    return fail_expected (self, _ ("a time and a name"), text);

  return text.length == 0 || strspn (text.data, G_CSET_DIGITS ".,") < text.length
         || fail_expected (self, _ ("a whole frame"), text);
}

/* @chunk is the text up to a caret, which @is_closed says that it had. */
static gboolean
read_chunk (Parser *self, LwSpan chunk, gboolean is_closed)
{
  const char *names = NULL;
  const char *start = find_frame (chunk, &names);
  LwSpan text = lw_span_trim (chunk);
  LwSpan weights;
  LwSpan pose;
  double time;

  if (start == NULL)
    {
      keep_text (self, (LwSpan){ chunk.data, chunk.length + (is_closed && text.length > 0) });
      return check_text (self, text);
    }

  if (self->frames.n_frames > 0 && !check_text (self, lw_span_between (chunk.data, start)))
    return FALSE;

  keep_text (self, lw_span_between (chunk.data, start));
  pose = lw_span_between (names, lw_span_end (chunk));
  weights = lw_span_cut (&pose, '*');
  pose = lw_span_trim (pose);

  /* A last frame may lack its caret, if a frame before it shows that it is whole. */
  if (!is_closed && (self->frames.n_frames == 0 || lw_span_end (text)[-1] != ')'))
    return lw_input_fail (self->input, lw_input_get_line (self->input, start),
                          _ ("the file ends inside frame %zu; it may be cut short"),
                          self->frames.n_frames + 1);
  if (!parse_value (self, lw_span_between (start, names - 1), &time))
    return FALSE;
  if (self->frames.n_frames == 0 && !add_columns (self, weights, pose))
    return FALSE;

  lw_frames_add_frame (&self->frames, time, 0);
  return read_weights (self, weights) && read_pose (self, pose);
}

/* The sound is only named: a web address gives its last part, and is never fetched. */
static char *
find_sound_name (const char *text)
{
  g_auto (GStrv) parts = g_strsplit_set (text, "^\r\n\t*,;|=\"?<>", -1);

  for (char **part = parts; *part != NULL; part++)
    if (lw_sound_has_suffix (g_strstrip (*part)))
      {
        const char *label_end = strstr (*part, ": ");

        return g_strdup (label_end != NULL ? label_end + 2 : *part);
      }

  return NULL;
}

static void
report_text (LwReading *reading, const char *key, const GString *text)
{
  if (text->len == 0)
    return;

  lw_document_keep (reading->document, key, text->str);
  lw_notes_add (reading->input->notes, _ ("text that is not a frame is kept: “%s”"),
                lw_span_excerpt (lw_span_trim (lw_span (text->str))).text);
  if (reading->document->sound_name == NULL)
    reading->document->sound_name = find_sound_name (text->str);
}

/* The recorder's clock may have run since the app opened. Its player drops the whole seconds. */
static void
drop_whole_seconds (LwReading *reading, LwFrames *frames)
{
  double offset = frames->n_frames > 0 ? floor (frames->times[0]) : 0;
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (offset == 0 || frames->times[0] == 1)
    return;

  for (gsize i = 0; i < frames->n_frames; i++)
    frames->times[i] -= offset;
  lw_document_keep (reading->document, KEPT_OFFSET, g_ascii_dtostr (text, sizeof text, offset));
  lw_notes_add (reading->input->notes, _ ("the times begin at %.10g, which becomes 0"), offset);
}

gboolean
lw_bsf_read (LwReading *reading)
{
  g_autoptr (GString) before = g_string_new (NULL);
  g_autoptr (GString) after = g_string_new (NULL);
  Parser self = { reading->input, .before = before, .after = after };
  LwSpan rest = reading->input->text;
  gboolean is_read;

  lw_frames_init (&self.frames, self.input);
  while (rest.length > 0)
    {
      LwSpan chunk = lw_span_cut (&rest, '^');

      if (!read_chunk (&self, chunk, *lw_span_end (chunk) == '^'))
        break;
    }

  report_text (reading, KEPT_BEFORE, before);
  report_text (reading, KEPT_AFTER, after);
  drop_whole_seconds (reading, &self.frames);

  is_read = lw_frames_finish (&self.frames, reading);
  lw_frames_clear (&self.frames);
  return is_read;
}

static const char *
get_kept_text (const LwDocument *document, const char *key)
{
  const char *text = lw_document_get_kept (document, key);

  return text != NULL ? text : "";
}

static LwBsfKept
get_kept (const LwDocument *document)
{
  return (LwBsfKept){ get_kept_text (document, KEPT_BEFORE), get_kept_text (document, KEPT_AFTER),
                      g_ascii_strtod (get_kept_text (document, KEPT_OFFSET), NULL) };
}

/* Puts @kept around one frame, and reads that. */
static gboolean
reads_back (LwBsfKept kept)
{
  g_autoptr (GString) text = g_string_new (kept.before);
  g_autoptr (LwDocument) document = lw_document_new ();
  g_autoptr (LwSettings) settings =
    lw_format_new_read_settings (lw_format_find_reader ("bsf", NULL));
  g_autoptr (LwInput) input = NULL;
  LwBsfKept found;

  if (!lw_value_is_sane (kept.offset))
    return FALSE;

  lw_number_append_fixed (text, kept.offset + 0.5, 6);
  g_string_append_printf (text, ",JawOpen,0;^%s", kept.after);
  input = lw_input_new ("", text->str, text->len, NULL, NULL);
  if (input == NULL || !lw_bsf_read (&(LwReading){ input, settings, document }))
    return FALSE;

  found = get_kept (document);
  return g_str_equal (found.before, kept.before) && g_str_equal (found.after, kept.after)
         && found.offset == kept.offset;
}

LwBsfKept
lw_bsf_get_kept (const LwDocument *document, LwNotes *notes)
{
  if (reads_back (get_kept (document)))
    return get_kept (document);

  lw_notes_add (notes,
                _ ("the text and start time kept from the .bsf are damaged, and are left out"));
  return (LwBsfKept){ "", "", 0 };
}
