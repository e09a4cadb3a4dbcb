#include "model/lw-mark.h"

#include "model/lw-i18n.h"

GArray *
lw_marks_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (LwMark));
}

void
lw_marks_add (GArray *marks, LwMarkKind kind, LwRange range, double time)
{
  LwMark mark = { range, time, kind, LW_ARKIT_NONE };

  g_array_append_val (marks, mark);
}

static int
compare_marks (gconstpointer a, gconstpointer b)
{
  return lw_compare_doubles (&((const LwMark *) a)->range.start,
                             &((const LwMark *) b)->range.start);
}

void
lw_marks_sort (GArray *marks)
{
  g_array_sort (marks, compare_marks);
}

guint
lw_marks_count (const GArray *marks, LwMarkKind kind)
{
  guint count = 0;

  for (guint i = 0; marks != NULL && i < marks->len; i++)
    count += lw_marks_get (marks, i)->kind == kind;

  return count;
}

const char *
lw_mark_kind_get_label (LwMarkKind kind)
{
  static const char *const labels[LW_N_MARK_KINDS] = {
    [LW_MARK_BLINK_CLOSED] = N_ ("Blink closed"),
    [LW_MARK_LIPS_SEALED] = N_ ("Lips sealed"),
    [LW_MARK_SPIKE_REMOVED] = N_ ("Spike removed"),
    [LW_MARK_FACE_LOST] = N_ ("Face lost"),
  };

  return _ (labels[kind]);
}

char *
lw_mark_describe (const LwMark *self)
{
  if (self->unit != LW_ARKIT_NONE)
    return g_strdup_printf (_ ("Spike removed from %s"), lw_arkit_get_name (self->unit));

  return g_strdup (lw_mark_kind_get_label (self->kind));
}
