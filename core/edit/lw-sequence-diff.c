/* Myers's O(ND) difference algorithm. A search that takes too many edits keeps the path that got
 * furthest, and begins again from there. */

#include "edit/lw-sequence-diff.h"

#define MAX_EDITS 2000
#define UNREACHED (-1)

typedef struct
{
  const char *const *before;
  const char *const *after;
  int n_before;
  int n_after;
  GArray *reached; /* of int: how far into @before each Path gets, by edits and then deletions */
} Search;

/* The best of the paths with so many edits, of which so many pass over a string of @before. */
typedef struct
{
  int n_edits;
  int n_deletions;
} Path;

static int
get_x (const Search *self, Path path)
{
  if (path.n_deletions < 0 || path.n_deletions > path.n_edits)
    return UNREACHED;

  return g_array_index (self->reached, int,
                        path.n_edits *(path.n_edits + 1) / 2 + path.n_deletions);
}

static int
get_y (Path path, int x)
{
  return x - 2 * path.n_deletions + path.n_edits;
}

/* Where the last edit of @path leaves it in @before, and the path that it extends. */
static int
find_start (const Search *self, Path path, Path *parent)
{
  Path inserting = { path.n_edits - 1, path.n_deletions };
  Path deleting = { path.n_edits - 1, path.n_deletions - 1 };
  int inserted = get_x (self, inserting), deleted = get_x (self, deleting);

  if (inserted != UNREACHED && get_y (path, inserted) > self->n_after)
    inserted = UNREACHED;
  deleted = deleted != UNREACHED && deleted < self->n_before ? deleted + 1 : UNREACHED;

  *parent = deleted > inserted ? deleting : inserting;
  return path.n_edits == 0 ? 0 : MAX (deleted, inserted);
}

static int
extend (const Search *self, Path path)
{
  Path parent;
  int x = find_start (self, path, &parent);

  while (x != UNREACHED && x < self->n_before && get_y (path, x) < self->n_after
         && g_str_equal (self->before[x], self->after[get_y (path, x)]))
    x++;

  return x;
}

static Path
find_furthest (Search *self)
{
  Path best = { 0 };
  int furthest = -1;

  g_array_set_size (self->reached, 0);
  for (int n_edits = 0; n_edits <= MAX_EDITS && furthest < self->n_before + self->n_after;
       n_edits++)
    for (Path path = { n_edits, 0 }; path.n_deletions <= n_edits; path.n_deletions++)
      {
        int x = extend (self, path);

        g_array_append_val (self->reached, x);
        if (x != UNREACHED && x + get_y (path, x) > furthest)
          {
            furthest = x + get_y (path, x);
            best = path;
          }
      }

  return best;
}

int *
lw_sequence_diff (const GPtrArray *before, const GPtrArray *after)
{
  g_autoptr (GArray) reached = g_array_new (FALSE, FALSE, sizeof (int));
  int *matches = g_new (int, before->len + 1);
  int n_before = (int) before->len, n_after = (int) after->len;

  for (int i = 0; i < n_before; i++)
    matches[i] = LW_NO_MATCH;

  for (int x = 0, y = 0; x < n_before && y < n_after;)
    {
      Search search = { (const char *const *) before->pdata + x,
                        (const char *const *) after->pdata + y, n_before - x, n_after - y,
                        reached };
      Path last = find_furthest (&search), parent;

      for (Path path = last; path.n_edits >= 0; path = parent)
        for (int i = find_start (&search, path, &parent); i < get_x (&search, path); i++)
          matches[x + i] = y + get_y (path, i);

      x += get_x (&search, last);
      y += get_y (last, get_x (&search, last));
    }

  return matches;
}
