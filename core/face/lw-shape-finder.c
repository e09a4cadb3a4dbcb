#include "face/lw-shape-finder.h"

struct _LwShapeFinder
{
  const LwCharacter *character;
  GArray *names; /* an LwShapeName for each control */
};

/* How well a control answers to a name, best first. */
typedef enum
{
  FIT_VERBATIM,
  FIT_SPELLING,
  FIT_MEANING,
  FIT_ONE_SIDE,   /* of a curve for both */
  FIT_BOTH_SIDES, /* for a curve of one */
  FIT_NONE,
} Fit;

typedef struct
{
  guint control;
  Fit fit;
  gboolean is_morph;
  guint rank;
  gboolean is_bare; /* MPFB has a jawOpen for speech beside its !ex-jawOpen for expressions */
} Hit;

LwShapeFinder *
lw_shape_finder_new (const LwCharacter *character)
{
  LwShapeFinder *self = g_new (LwShapeFinder, 1);

  *self = (LwShapeFinder){ character, lw_shape_names_new () };

  for (guint i = 0; i < character->controls->len; i++)
    {
      const LwControl *control = lw_character_get_control (character, i);

      lw_shape_names_add (self->names, control->name, !control->is_expression);
    }
  lw_shape_names_settle_dialect (self->names);

  return self;
}

void
lw_shape_finder_free (LwShapeFinder *self)
{
  g_array_unref (self->names);
  g_free (self);
}

const LwShapeName *
lw_shape_finder_get_name (const LwShapeFinder *self, guint control)
{
  return &g_array_index (self->names, LwShapeName, control);
}

static Fit
rate_fit (const LwShapeName *name, const LwShapeName *wanted)
{
  gboolean shares_viseme = (name->visemes & wanted->visemes) != 0;

  if (g_str_equal (name->core, wanted->core) && name->visemes == wanted->visemes)
    return FIT_SPELLING;
  if (shares_viseme)
    return FIT_MEANING;
  if (!lw_shape_name_has_unit (name, wanted->units[0])
      && !lw_shape_name_has_unit (name, wanted->units[1]))
    return FIT_NONE;
  if (name->units[1] == wanted->units[1])
    return FIT_MEANING;

  return name->units[1] == LW_ARKIT_NONE ? FIT_ONE_SIDE : FIT_BOTH_SIDES;
}

static void
add_hit (const LwShapeFinder *self, GArray *hits, guint index, Fit fit)
{
  const LwControl *control = lw_character_get_control (self->character, index);

  /* An expression is the author's own choice of morphs, however it is spelled. */
  if (fit == FIT_MEANING && control->is_expression)
    fit = FIT_SPELLING;

  /* One without morphs can still be chosen by name, for what it overrides. */
  if (fit == FIT_VERBATIM || (fit != FIT_NONE && control->binds->len > 0))
    g_array_append_vals (hits,
                         &(Hit){ index, fit, !control->is_expression,
                                 lw_shape_finder_get_name (self, index)->rank,
                                 lw_arkit_from_bare_name (control->name) != LW_ARKIT_NONE },
                         1);
}

static int
compare_hits (gconstpointer first, gconstpointer second)
{
  const Hit *a = first;
  const Hit *b = second;

  if (a->fit != b->fit)
    return (int) a->fit - (int) b->fit;
  if (a->is_morph != b->is_morph)
    return a->is_morph - b->is_morph;

  return a->rank != b->rank ? (int) a->rank - (int) b->rank : b->is_bare - a->is_bare;
}

/* Marks the meshes that @control moves, unless one was marked before. */
static gboolean
claim_meshes (const LwControl *control, gboolean *is_claimed)
{
  for (guint i = 0; i < control->binds->len; i++)
    if (is_claimed[g_array_index (control->binds, LwMorphBind, i).mesh])
      return FALSE;

  for (guint i = 0; i < control->binds->len; i++)
    is_claimed[g_array_index (control->binds, LwMorphBind, i).mesh] = TRUE;

  return TRUE;
}

static gboolean
is_other_half (const LwShapeFinder *self, const Hit *hit, const Hit *other)
{
  const LwShapeName *name = lw_shape_finder_get_name (self, hit->control);
  const LwShapeName *other_name = lw_shape_finder_get_name (self, other->control);

  if (hit->fit != other->fit || hit->is_morph != other->is_morph)
    return FALSE;

  return hit->fit == FIT_ONE_SIDE ? name->units[0] != other_name->units[0]
                                  : name->is_part && other_name->is_part;
}

static GArray *
choose (const LwShapeFinder *self, GArray *hits)
{
  g_autofree gboolean *is_claimed = g_new0 (gboolean, self->character->meshes->len);
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (guint));
  const Hit *last = NULL;

  g_array_sort (hits, compare_hits);

  for (guint i = 0; i < hits->len; i++)
    {
      const Hit *hit = &g_array_index (hits, Hit, i);
      gboolean is_elsewhere =
        hit->is_morph && (last == NULL || last->is_morph)
        && claim_meshes (lw_character_get_control (self->character, hit->control), is_claimed);

      if (last == NULL || is_elsewhere || is_other_half (self, hit, last))
        {
          g_array_append_val (chosen, hit->control);
          last = hit;
        }
    }

  return chosen;
}

GArray *
lw_shape_finder_find (const LwShapeFinder *self, const LwShapeName *wanted)
{
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (Hit));

  for (guint i = 0; i < self->character->controls->len; i++)
    add_hit (self, hits, i, rate_fit (lw_shape_finder_get_name (self, i), wanted));

  return choose (self, hits);
}

GArray *
lw_shape_finder_find_named (const LwShapeFinder *self, const char *name)
{
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (Hit));
  g_auto (LwShapeName) wanted = { 0 };

  lw_shape_name_init (&wanted, name);

  for (guint i = 0; i < self->character->controls->len; i++)
    if (g_str_equal (lw_character_get_control (self->character, i)->name, name))
      add_hit (self, hits, i, FIT_VERBATIM);
    else if (g_str_equal (lw_shape_finder_get_name (self, i)->core, wanted.core))
      add_hit (self, hits, i, FIT_SPELLING);

  return choose (self, hits);
}
