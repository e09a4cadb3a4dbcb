#include "render/lw-burn-in.h"

#include <math.h>
#include <pango/pangocairo.h>

#include "edit/lw-script-edit.h"

/* The size of the letters, as a share of the room's shorter side, and at least in pixels. */
#define TEXT_SHARE 0.05
#define MIN_TEXT_SIZE 9

#define MAX_LINES 3

/* A phrase of more bytes would not fit those lines, so its words are shown one by one. */
#define MAX_PHRASE_BYTES 140

/* The seconds that a phrase stays to be read, so that it does not blink off before the next. */
#define PHRASE_HOLD 0.5

static gboolean
is_written (const LwScriptItem *word)
{
  return !g_str_equal (word->text, LW_NEW_WORD);
}

static const LwScriptItem *
find_word (const LwVoice *voice, double time)
{
  for (guint i = 0; i < voice->script[LW_SCRIPT_WORDS]->len; i++)
    {
      const LwScriptItem *word = lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, i);

      if (time >= word->start && time < word->end && is_written (word))
        return word;
    }

  return NULL;
}

/* Speech that the script lacks joins the nearest phrase, however far off, but is none of its text.
 */
static LwRange
get_written_range (const LwVoice *voice, const LwScriptItem *phrase)
{
  LwRange range = { phrase->start, phrase->end };
  guint first = phrase->first_child, end = first + phrase->n_children;

  while (first < end && !is_written (lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, first)))
    if (++first < end)
      range.start = lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, first)->start;
  while (first < end && !is_written (lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, end - 1)))
    range.end = lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, --end - 1)->end;

  return range;
}

/* The phrase that is said at @time, or else the one that is still held. */
static const LwScriptItem *
find_phrase (const LwVoice *voice, double time)
{
  const LwScriptItem *held = NULL;

  for (guint i = 0; i < voice->script[LW_SCRIPT_PHRASES]->len; i++)
    {
      const LwScriptItem *phrase = lw_voice_get_script_item (voice, LW_SCRIPT_PHRASES, i);
      LwRange range;

      if (time < phrase->start || time >= phrase->end + PHRASE_HOLD || !is_written (phrase))
        continue;

      range = get_written_range (voice, phrase);
      if (time >= range.start && time < range.end)
        return phrase;
      if (time >= range.end && time < range.end + PHRASE_HOLD)
        held = phrase;
    }

  return held;
}

LwCaptionText
lw_burn_in_find_words (const LwVoice *voice, double time)
{
  const LwScriptItem *phrase = find_phrase (voice, time);
  const LwScriptItem *word = find_word (voice, time);
  const char *rest;

  if (phrase == NULL || (phrase->n_children > 0 && strlen (phrase->text) > MAX_PHRASE_BYTES))
    return (LwCaptionText){ word != NULL ? word->text : NULL };

  rest = phrase->text;
  for (guint i = 0; i < phrase->n_children; i++)
    {
      const LwScriptItem *child =
        lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, phrase->first_child + i);
      const char *found = strstr (rest, child->text);

      if (found != NULL)
        rest = found + strlen (child->text);
      if (found != NULL && child == word)
        return (LwCaptionText){ phrase->text, found - phrase->text, rest - phrase->text };
    }

  return (LwCaptionText){ phrase->text };
}

static double
get_text_size (LwBox room)
{
  return MAX (MIN_TEXT_SIZE, round (TEXT_SHARE * MIN (room.width, room.height)));
}

static PangoLayout *
layout_new (cairo_t *cr, const char *family, double size, const char *text)
{
  PangoLayout *layout = pango_cairo_create_layout (cr);
  g_autoptr (PangoFontDescription) font = pango_font_description_from_string (family);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  cairo_font_options_t *options = cairo_font_options_create ();

  /* A render is not made for the subpixels of this screen. */
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (pango_layout_get_context (layout), options);
  cairo_font_options_destroy (options);

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_text (layout, g_strdelimit (valid, "\r\n\t", ' '), -1);

  return layout;
}

/* White on a dark plate, which shows on any background. */
static void
show (cairo_t *cr, PangoLayout *layout, double size, double x, double y)
{
  double padding = round (size / 3);
  PangoRectangle extents;

  pango_layout_get_pixel_extents (layout, NULL, &extents);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.75);
  cairo_rectangle (cr, x + extents.x - padding, y + extents.y - round (padding / 2),
                   extents.width + 2 * padding, extents.height + 2 * round (padding / 2));
  cairo_fill (cr);

  cairo_set_source_rgb (cr, 1, 1, 1);
  cairo_move_to (cr, x, y);
  pango_cairo_show_layout (cr, layout);
  cairo_new_path (cr);
}

void
lw_burn_in_words (cairo_t *cr, LwCaptionText words, LwBox room)
{
  double size = get_text_size (room);
  g_autoptr (PangoLayout) layout = layout_new (cr, "Sans", size, words.text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  PangoAttribute *mark = pango_attr_foreground_new (0xffff, 0xd5d5, 0x4f4f);
  int height;

  mark->start_index = words.word_start;
  mark->end_index = words.word_end;
  pango_attr_list_insert (attributes, mark);
  pango_layout_set_attributes (layout, attributes);

  pango_layout_set_width (layout, MAX (room.width - 2 * size, 1) * PANGO_SCALE);
  pango_layout_set_height (layout, -MAX_LINES);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_size (layout, NULL, &height);

  show (cr, layout, size, round (room.x + size), round (room.y + room.height - height - size / 2));
}

void
lw_burn_in_number (cairo_t *cr, guint number, LwBox room)
{
  double size = get_text_size (room);
  g_autofree char *text = g_strdup_printf ("%04u", number);
  g_autoptr (PangoLayout) layout = layout_new (cr, "Monospace", size, text);

  show (cr, layout, size, room.x + size, room.y + round (0.8 * size));
}
