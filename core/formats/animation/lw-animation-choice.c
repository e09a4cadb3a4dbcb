#include "formats/animation/lw-animation-choice.h"

#include "model/lw-i18n.h"

#define OPTION "animation"

const LwOption lw_animation_read_options[] = {
  { OPTION, N_ ("Animation"), N_ ("Which of the file’s to read, by its name or its number from 1"),
    LW_OPTION_TEXT, .placeholder = N_ ("The first of a face") },
  { 0 },
};

void
lw_animation_labels_add (GPtrArray *labels, const char *name)
{
  g_ptr_array_add (labels,
                   *name != '\0' ? g_strdup (name) : g_strdup_printf ("%u", labels->len + 1));
}

static const char *
list_labels (const GPtrArray *labels, LwNameList *list)
{
  for (guint i = 0; i < labels->len; i++)
    lw_name_list_add (list, labels->pdata[i]);

  return lw_name_list_finish (list);
}

/* A name goes before a number. Returns -1 if @wanted is neither. */
static int
find_label (const GPtrArray *labels, const char *wanted)
{
  guint64 number;

  for (guint i = 0; i < labels->len; i++)
    if (g_str_equal (labels->pdata[i], wanted))
      return (int) i;

  return g_ascii_string_to_unsigned (wanted, 10, 1, labels->len, &number, NULL) ? (int) number - 1
                                                                                : -1;
}

gboolean
lw_animation_find_picked (LwReading *reading, const GPtrArray *labels, int *picked)
{
  const char *wanted = lw_settings_get (reading->settings, OPTION);
  gboolean is_picked = wanted != NULL && *wanted != '\0' && labels->len > 0;
  g_auto (LwNameList) list = { 0 };

  *picked = is_picked ? find_label (labels, wanted) : -1;
  return !is_picked || *picked >= 0
         || lw_input_fail (reading->input, 0, _ ("there is no animation “%s”; the file has %s"),
                           lw_span_excerpt (lw_span (wanted)).text, list_labels (labels, &list));
}

int
lw_animation_find_best (guint count, LwAnimationReadFunc read, gpointer data)
{
  int best = -1;

  if (count == 1)
    return 0;

  for (guint i = 0; i < count; i++)
    {
      g_autoptr (LwAnimation) animation = read (i, data);

      if (lw_animation_moves_shapes (animation))
        return (int) i;
      if (!lw_input_ok (animation->input))
        break;
      if (best < 0 && lw_animation_is_of_face (animation))
        best = (int) i;
    }

  return best;
}

void
lw_animation_note_choice (LwNotes *notes, const GPtrArray *labels, guint index)
{
  g_auto (LwNameList) list = { 0 };

  lw_notes_add_for (notes, OPTION, _ ("“%s” is read, of the file’s animations %s"),
                    (const char *) labels->pdata[index], list_labels (labels, &list));
}

const char *
lw_animation_explain_no_face (guint count, gboolean was_picked)
{
  if (was_picked)
    return _ ("that animation does not move the face");

  return count > 0
           ? _ (
             "this is a 3D model whose animations do not move its face; to animate it, name it in the option “character”")
           : _ (
             "this is a 3D model with no animation; to animate it, name it in the option “character”");
}
