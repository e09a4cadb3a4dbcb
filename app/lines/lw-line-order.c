#include "lines/lw-line-order.h"

struct _LwLineOrder
{
  GObject parent_instance;

  LwOpenEpisode *episode;
  GPtrArray *sorted; /* every line, each with a reference */
  GPtrArray *listed; /* those of them that match */
  char **words;      /* of the search, folded */
  gboolean is_worst_first;
  guint position; /* of the active line */
};

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (LwLineOrder,
                               lw_line_order,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                 G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static char *
fold (const char *text)
{
  g_autofree char *normal = g_utf8_normalize (text, -1, G_NORMALIZE_ALL_COMPOSE);

  return g_utf8_casefold (normal != NULL ? normal : "", -1);
}

static gboolean
matches (LwLineOrder *self, LwOpenLine *line)
{
  g_autofree char *joined = NULL;
  g_autofree char *folded = NULL;

  if (*self->words == NULL)
    return TRUE;

  joined = g_strjoin (" ", lw_open_line_get_id (line), lw_open_line_get_speaker (line),
                      lw_open_line_get_text (line), NULL);
  folded = fold (joined);
  for (char **word = self->words; *word != NULL; word++)
    if (strstr (folded, *word) == NULL)
      return FALSE;

  return TRUE;
}

/* Lines that wait come after those that can be worked on now, and before those that were. */
static double
get_rank (LwOpenLine *line)
{
  static const double ranks[] = {
    [LW_OPEN_LINE_FAILED] = 0, [LW_OPEN_LINE_ANALYSED] = 2, [LW_OPEN_LINE_WAITING] = 4,
    [LW_OPEN_LINE_FIXED] = 6,  [LW_OPEN_LINE_APPROVED] = 8,
  };
  double confidence = lw_open_line_get_confidence (line);

  return ranks[lw_open_line_get_status (line)] + (confidence >= 0 ? confidence : 1);
}

static int
compare_worst_first (gconstpointer a, gconstpointer b)
{
  double first = get_rank (*(LwOpenLine *const *) a);
  double second = get_rank (*(LwOpenLine *const *) b);

  return (first > second) - (first < second);
}

static guint
find_active (LwLineOrder *self)
{
  guint position;

  return g_ptr_array_find (self->listed, lw_open_episode_get_active (self->episode), &position)
           ? position
           : GTK_INVALID_LIST_POSITION;
}

static void
expect_neighbours (LwLineOrder *self)
{
  lw_open_episode_expect (self->episode, lw_line_order_get_neighbour (self, 1),
                          lw_line_order_get_neighbour (self, -1));
}

static void
list_matches (LwLineOrder *self)
{
  guint n_before = self->listed->len;

  g_ptr_array_set_size (self->listed, 0);
  for (guint i = 0; i < self->sorted->len; i++)
    if (matches (self, self->sorted->pdata[i]))
      g_ptr_array_add (self->listed, self->sorted->pdata[i]);

  self->position = find_active (self);
  g_list_model_items_changed (G_LIST_MODEL (self), 0, n_before, self->listed->len);
  expect_neighbours (self);
}

static void
sort (LwLineOrder *self)
{
  GListModel *lines = G_LIST_MODEL (self->episode);

  g_ptr_array_set_size (self->sorted, 0);
  for (guint i = 0; i < g_list_model_get_n_items (lines); i++)
    g_ptr_array_add (self->sorted, g_list_model_get_item (lines, i));

  /* It is stable, so equals keep the script's order. */
  if (self->is_worst_first)
    g_ptr_array_sort (self->sorted, compare_worst_first);
  list_matches (self);
}

static void
follow_active (LwLineOrder *self)
{
  guint changed[] = { self->position, find_active (self) };

  self->position = changed[1];
  for (gsize i = 0; i < G_N_ELEMENTS (changed); i++)
    if (changed[i] != GTK_INVALID_LIST_POSITION)
      gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), changed[i], 1);
  expect_neighbours (self);
}

void
lw_line_order_set_search (LwLineOrder *self, const char *search)
{
  g_autofree char *folded = fold (search);

  g_strfreev (self->words);
  self->words = g_strsplit (folded, " ", -1);
  list_matches (self);
}

void
lw_line_order_sort (LwLineOrder *self, gboolean is_worst_first)
{
  self->is_worst_first = is_worst_first;
  sort (self);
}

guint
lw_line_order_get_position (LwLineOrder *self)
{
  return self->position;
}

LwOpenLine *
lw_line_order_get_neighbour (LwLineOrder *self, int offset)
{
  gint64 position =
    self->position != GTK_INVALID_LIST_POSITION ? (gint64) self->position + offset : 0;

  return position >= 0 && position < self->listed->len ? self->listed->pdata[position] : NULL;
}

static GType
get_item_type (GListModel *model)
{
  return LW_TYPE_OPEN_LINE;
}

static guint
get_n_items (GListModel *model)
{
  return LW_LINE_ORDER (model)->listed->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *listed = LW_LINE_ORDER (model)->listed;

  return position < listed->len ? g_object_ref (listed->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return position == LW_LINE_ORDER (model)->position;
}

static gboolean
select_item (GtkSelectionModel *model, guint position, gboolean unselects_rest)
{
  LwLineOrder *self = LW_LINE_ORDER (model);

  if (position < self->listed->len)
    lw_open_episode_set_active (self->episode, self->listed->pdata[position]);

  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->select_item = select_item;
}

static void
lw_line_order_finalize (GObject *object)
{
  LwLineOrder *self = LW_LINE_ORDER (object);

  g_object_unref (self->episode);
  g_ptr_array_unref (self->sorted);
  g_ptr_array_unref (self->listed);
  g_strfreev (self->words);

  G_OBJECT_CLASS (lw_line_order_parent_class)->finalize (object);
}

static void
lw_line_order_class_init (LwLineOrderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_line_order_finalize;
}

static void
lw_line_order_init (LwLineOrder *self)
{
  self->sorted = g_ptr_array_new_with_free_func (g_object_unref);
  self->listed = g_ptr_array_new ();
  self->words = g_new0 (char *, 1);
}

LwLineOrder *
lw_line_order_new (LwOpenEpisode *episode)
{
  LwLineOrder *self = g_object_new (LW_TYPE_LINE_ORDER, NULL);

  self->episode = g_object_ref (episode);
  g_signal_connect_object (episode, "items-changed", G_CALLBACK (sort), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (episode, "notify::active", G_CALLBACK (follow_active), self,
                           G_CONNECT_SWAPPED);
  sort (self);

  return self;
}
