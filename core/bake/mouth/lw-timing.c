#include "bake/mouth/lw-timing.h"

#include <math.h>

#include "model/lw-i18n.h"

/* With no frame rate, cues are placed on a grid too fine to see. */
#define FINE_GRID LW_GRID (LW_RATE (1000000))

/* How many cues a short one may nudge aside to find its room. */
#define MAX_NUDGED 4

/* How much an audience would miss a cue. */
typedef enum
{
  RANK_PLAIN, /* a consonant made behind the lips */
  RANK_ORDINARY,
  RANK_LIPS, /* F, V and the rounded mouths */
  RANK_LOCKED,
  RANK_CLOSURE,
} Rank;

typedef struct
{
  const LwCue *cue;
  gint64 start; /* in steps of the grid */
  gint64 end;
  gboolean is_long; /* at least the hold, so it must stay */
  Rank rank;
} Slot;

typedef struct
{
  LwGrid grid;
  gint64 hold; /* in steps */
  gint64 end;
  GArray *slots; /* of Slot, placed so far */
  LwModel model;
  const LwViseme *visemes; /* of each cue of the voice */
} Layout;

static Slot *
get_slot (const Layout *self, guint index)
{
  return &g_array_index (self->slots, Slot, index);
}

static Slot *
get_last (const Layout *self)
{
  return self->slots->len > 0 ? get_slot (self, self->slots->len - 1) : NULL;
}

static gint64
get_spare (const Layout *self, const Slot *slot)
{
  return slot->end - slot->start - self->hold;
}

/* How far the cues between slots @index and @other may yet be nudged towards @other. What only a
 * rounded mouth, F or V would gain is not worth moving one more than a hold from its sound. */
static gint64
get_leeway (const Layout *self, gint64 index, gint64 other)
{
  const Slot *slot = get_slot (self, index);
  int direction = other > index ? 1 : -1;
  gint64 leeway = G_MAXINT64;

  for (gint64 i = index + direction; i != other && !slot->is_long && slot->rank == RANK_LIPS;
       i += direction)
    {
      const Slot *nudged = get_slot (self, i);
      gint64 home = lw_grid_get_frame (self->grid, nudged->cue->start, LW_ROUND_DOWN);

      leeway = MIN (leeway, self->hold - direction * (nudged->start - home));
    }

  return MAX (leeway, 0);
}

/* Moves @amount steps from slot @other to slot @index, nudging those between. */
static void
hand_over (Layout *self, gint64 index, gint64 other, gint64 amount)
{
  int direction = other > index ? 1 : -1;

  for (gint64 i = index; i != other; i += direction)
    {
      get_slot (self, MIN (i, i + direction))->end += direction * amount;
      get_slot (self, MAX (i, i + direction))->start += direction * amount;
    }
}

/* Moves the start of slot @index by up to @wanted steps, earlier if @direction is -1, or its end
 * later if it is 1, by shortening the neighbours that have steps to spare. Returns how far. */
static gint64
take_spare_steps (Layout *self, guint index, int direction, gint64 wanted)
{
  gint64 taken = 0;

  for (int distance = 1; distance <= MAX_NUDGED && taken < wanted; distance++)
    {
      gint64 other = (gint64) index + (gint64) direction * distance;
      gint64 amount;

      if (other < 0 || other >= self->slots->len)
        break;

      amount = CLAMP (get_spare (self, get_slot (self, other)), 0, wanted - taken);
      amount = MIN (amount, get_leeway (self, index, other));
      hand_over (self, index, other, amount);
      taken += amount;
    }

  return taken;
}

/* Gives the steps of a slot that is too short to its neighbours. */
static void
give_way (Slot *slot, Slot *before, Slot *after)
{
  if (before != NULL
      && (after == NULL || after->rank != RANK_CLOSURE || before->rank == RANK_CLOSURE))
    before->end = slot->end;
  else if (after != NULL)
    after->start = slot->start;
}

/* Removes the slots that are shorter than the hold, except those that @spared. */
static void
drop_short (Layout *self, gboolean (*is_spared) (const Slot *))
{
  guint n_kept = 0;

  for (guint i = 0; i < self->slots->len; i++)
    {
      Slot *slot = get_slot (self, i);
      Slot *before = n_kept > 0 ? get_slot (self, n_kept - 1) : NULL;
      Slot *after = i + 1 < self->slots->len ? get_slot (self, i + 1) : NULL;

      if (before != NULL && before->cue->shape == slot->cue->shape)
        {
          before->end = slot->end;
          before->is_long |= slot->is_long;
        }
      else if (get_spare (self, slot) >= 0 || is_spared (slot) || (before == NULL && after == NULL))
        {
          *get_slot (self, n_kept++) = *slot;
        }
      else
        {
          /* In a run of short cues, the next may reach the hold with this one's steps. */
          give_way (slot,
                    after != NULL && !after->is_long && get_spare (self, after) < 0 ? NULL : before,
                    after);
        }
    }

  g_array_set_size (self->slots, n_kept);
}

static gboolean
is_long (const Slot *slot)
{
  return slot->is_long;
}

static gboolean
must_stay (const Slot *slot)
{
  return slot->is_long || slot->rank >= RANK_LOCKED;
}

static gboolean
is_long_or_on_lips (const Slot *slot)
{
  return slot->is_long || slot->rank >= RANK_LIPS;
}

/* If slot @index is still too short, it takes the place of the nearest within @reach that is
 * itself short, and of @rank at most. */
static void
displace (Layout *self, guint index, Rank rank, int reach)
{
  if (get_spare (self, get_slot (self, index)) >= 0)
    return;

  for (int distance = 1; distance <= reach; distance++)
    for (int direction = 1; direction >= -1; direction -= 2)
      {
        gint64 other = (gint64) index + (gint64) direction * distance;
        const Slot *slot = other >= 0 && other < self->slots->len ? get_slot (self, other) : NULL;

        if (slot != NULL && !slot->is_long && slot->rank <= rank && slot->end > slot->start
            && slot->end - slot->start <= get_leeway (self, index, other))
          {
            hand_over (self, index, other, slot->end - slot->start);
            return;
          }
      }
}

static void
widen_short (Layout *self, gboolean (*is_wanted) (const Slot *))
{
  for (guint i = 0; i < self->slots->len; i++)
    {
      Slot *slot = get_slot (self, i);

      if (get_spare (self, slot) >= 0 || !is_wanted (slot))
        continue;

      /* This comes first because it moves no other cue off its sound. */
      displace (self, i, RANK_PLAIN, 1);

      /* Lips close a little before the sound, so earlier is the better way to grow. */
      take_spare_steps (self, i, -1, -get_spare (self, slot));
      take_spare_steps (self, i, 1, -get_spare (self, slot));
      displace (self, i, RANK_PLAIN, MAX_NUDGED);
      displace (self, i, RANK_ORDINARY, 1);
      if (must_stay (slot))
        displace (self, i, slot->rank == RANK_CLOSURE ? RANK_LOCKED : RANK_LIPS, 1);
    }
}

static Rank
get_rank (LwViseme viseme, LwModel model)
{
  if (viseme == LW_VISEME_PP)
    return RANK_CLOSURE;
  if (model == LW_MODEL_CLASSIC)
    return RANK_ORDINARY;
  if (viseme == LW_VISEME_FF || viseme == LW_VISEME_O || viseme == LW_VISEME_U)
    return RANK_LIPS;

  return viseme >= LW_VISEME_TH && viseme <= LW_VISEME_RR ? RANK_PLAIN : RANK_ORDINARY;
}

static gboolean
is_locked (const LwVoice *voice, const LwCue *cue)
{
  guint index = lw_ranges_search (voice->locks, cue->start + LW_SAME_TIME);

  return index < voice->locks->len
         && lw_ranges_get (voice->locks, index).start < cue->end - LW_SAME_TIME;
}

static gboolean
is_on_grid (LwGrid grid, double time)
{
  return G_APPROX_VALUE (lw_grid_round (grid, time, LW_ROUND_NEAREST), time, LW_SAME_TIME);
}

/* The voice's own two ends need not be on the grid. */
static gboolean
is_pinned (LwGrid grid, const LwVoice *voice, guint index)
{
  const LwCue *cue = lw_voice_get_cue (voice, index);

  return is_locked (voice, cue) && (index == 0 || is_on_grid (grid, cue->start))
         && (index + 1 == voice->cues->len || is_on_grid (grid, cue->end));
}

/* Makes slots of the cues from @first up to @end. */
static void
place_cues (Layout *self, const LwTiming *timing, const LwVoice *voice, guint first, guint end)
{
  double hold = MAX (timing->min_hold, lw_rate_get_time (self->grid.rate, 1));

  g_array_set_size (self->slots, 0);
  for (guint i = first; i < end; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      LwViseme viseme = self->visemes[i];
      double length = cue->end - cue->start + 1e-9;
      Slot slot = { cue, lw_grid_get_frame (self->grid, cue->start, LW_ROUND_DOWN), self->end,
                    length >= hold, get_rank (viseme, self->model) };
      Slot *last = get_last (self);

      if (viseme == LW_VISEME_SIL && length < timing->fill_rests && i > first
          && i + 1 < voice->cues->len)
        continue;
      if (last != NULL && last->start == slot.start && self->model == LW_MODEL_CLASSIC)
        continue;

      if (viseme != LW_VISEME_SIL && is_locked (voice, cue))
        slot.rank = MAX (slot.rank, RANK_LOCKED);
      if (last != NULL)
        last->end = slot.start;
      g_array_append_val (self->slots, slot);
    }
}

static gint64
get_end_frame (LwGrid grid, const LwVoice *voice)
{
  const LwCue *last = lw_voice_get_cue (voice, voice->cues->len - 1);

  return MAX (lw_grid_get_frame (grid, last->end, LW_ROUND_DOWN),
              lw_grid_get_frame (grid, last->start, LW_ROUND_DOWN) + 1);
}

LwRate
lw_timing_get_drawing_rate (const LwDocument *document, const LwSettings *recipe)
{
  LwRate rate = lw_settings_get_rate (recipe, "out-fps");

  return lw_rate_is_set (rate) ? rate : document->counts_frames ? document->rate : LW_RATE (24);
}

LwTiming
lw_timing_from_recipe (const LwDocument *document, const LwSettings *recipe)
{
  LwRate rate = lw_timing_get_drawing_rate (document, recipe);
  int step = lw_settings_get_number (recipe, "step");
  LwTiming self = { .min_hold = lw_settings_get_number (recipe, "min-hold"),
                    .fill_rests = lw_settings_get_number (recipe, "fill-rests") };

  /* Cues that came on frames are held for whole ones. */
  if (lw_rate_is_set (lw_settings_get_rate (recipe, "out-fps")) || step > 1
      || (self.min_hold > 0 && document->counts_frames))
    self.grid = (LwGrid){ { rate.numerator, rate.denominator * step },
                          lw_document_get_sound_start (document) };

  return self;
}

double
lw_timing_get_end (const LwTiming *self, const LwVoice *voice)
{
  return lw_rate_is_set (self->grid.rate) && voice->cues->len > 0
           ? lw_grid_get_time (self->grid, get_end_frame (self->grid, voice))
           : lw_voice_get_duration (voice);
}

static void
fit_slots (Layout *self)
{
  widen_short (self, is_long);
  drop_short (self, is_long_or_on_lips);
  widen_short (self, must_stay);
  if (self->model == LW_MODEL_NATURAL)
    widen_short (self, is_long_or_on_lips);
  drop_short (self, is_long);
}

/* A cue that has no slot of its own may have joined a neighbour of its shape. */
static void
list_dropped (const LwVoice *voice, const gboolean *is_kept, const LwVoice *timed, GArray *dropped)
{
  for (guint i = 0; i < voice->cues->len && timed->cues->len > 0; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      if (!is_kept[i]
          && lw_voice_get_cue (timed, lw_voice_find_cue (timed, (cue->start + cue->end) / 2))->shape
               != cue->shape)
        g_array_append_vals (dropped, cue, 1);
    }
}

LwVoice *
lw_timing_apply_full (const LwTiming *self,
                      const LwVoice *voice,
                      const LwShapeMap *map,
                      GArray *dropped)
{
  g_autoptr (GArray) slots = NULL;
  g_autofree LwViseme *visemes = NULL;
  g_autofree gboolean *is_kept = NULL;
  Layout layout = { .grid = lw_rate_is_set (self->grid.rate) ? self->grid : FINE_GRID,
                    .model = map->model };
  guint n_cues = voice->cues->len;
  LwVoice *timed;

  if (n_cues == 0 || !lw_timing_is_on (self))
    return lw_voice_ref (voice);

  layout.slots = slots = g_array_sized_new (FALSE, FALSE, sizeof (Slot), n_cues);
  visemes = lw_shape_map_dup_visemes (map, voice);
  layout.visemes = visemes;
  layout.hold = MAX (1, lw_rate_get_frame (layout.grid.rate, self->min_hold, LW_ROUND_UP));
  is_kept = g_new0 (gboolean, n_cues);
  timed = lw_voice_new_like (voice);

  /* Each run of cues is fitted between the pinned ones, of which @end is the next. */
  for (guint first = 0, end = 0; first < n_cues; first = ++end)
    {
      while (end < n_cues && !is_pinned (layout.grid, voice, end))
        end++;

      layout.end =
        end < n_cues
          ? lw_grid_get_frame (layout.grid, lw_voice_get_cue (voice, end)->start, LW_ROUND_NEAREST)
          : get_end_frame (layout.grid, voice);
      place_cues (&layout, self, voice, first, end);
      fit_slots (&layout);
      for (guint i = 0; i < slots->len; i++)
        {
          const Slot *slot = get_slot (&layout, i);

          lw_voice_add_event (timed, lw_grid_get_time (layout.grid, slot->start), slot->cue->shape);
          is_kept[slot->cue - lw_voice_get_cue (voice, 0)] = slot->end > slot->start;
        }

      if (end < n_cues)
        {
          lw_voice_add_event (timed, lw_voice_get_cue (voice, end)->start,
                              lw_voice_get_cue (voice, end)->shape);
          is_kept[end] = TRUE;
        }
    }

  lw_voice_finish (timed, voice->vocabulary, lw_timing_get_end (self, voice));
  if (dropped != NULL)
    list_dropped (voice, is_kept, timed, dropped);

  return timed;
}

LwVoice *
lw_timing_apply (const LwTiming *self, const LwVoice *voice, const LwShapeMap *map, LwNotes *notes)
{
  g_autoptr (GArray) dropped = g_array_new (FALSE, FALSE, sizeof (LwCue));
  LwVoice *timed = lw_timing_apply_full (self, voice, map, notes != NULL ? dropped : NULL);

  if (timed->cues->len < voice->cues->len)
    {
      guint lost = voice->cues->len - timed->cues->len;

      lw_notes_add_at (
        notes, dropped->len > 0 ? g_array_index (dropped, LwCue, 0).start : NAN, NULL,
        P_ ("%u cue too short to show was dropped in favour of its neighbours",
            "%u cues too short to show were dropped in favour of their neighbours", lost),
        lost);
    }

  return timed;
}
