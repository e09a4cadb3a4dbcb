#include "inspector/lw-match-list.h"

#include "bake/curves/lw-channel-filter.h"
#include "inspector/lw-match-button.h"
#include "inspector/lw-option-grid.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "model/lw-shape-name.h"

#define MAX_ROWS 200

typedef struct
{
  const char *name;
  LwRegion region;
  const char *match; /* in words */
  LwMatchState state;
} Curve;

struct _LwMatchList
{
  GtkBox parent_instance;

  LwClip *clip;
  GtkLabel *summary;
  GtkBox *unmatched;
  GtkBox *matched;
  GHashTable *buttons; /* by the name of their curve */
  char *subject;       /* the model and the curves that the rows were made for; nullable */
};

G_DEFINE_FINAL_TYPE (LwMatchList, lw_match_list, GTK_TYPE_BOX)

static void
create_menu (GtkMenuButton *button, gpointer clip)
{
  const LwCharacter *character = lw_clip_get_character (clip);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (guint i = 0; character != NULL && i < character->controls->len; i++)
    g_ptr_array_add (names, lw_character_get_control (character, i)->name);

  lw_match_button_set_choices (button, "win.match-shape", _ ("Match by Name"), _ ("No Shape"),
                               names);
}

/* Each rig spells its visemes in its own way. */
static LwRegion
find_region (const char *curve, const LwShapeName *meaning)
{
  LwRegion region = lw_region_from_channel_name (curve);

  return region == LW_N_REGIONS && meaning->visemes != 0 ? LW_REGION_MOUTH : region;
}

static Curve
describe (const LwCharacterMatch *match, guint index, const LwChannel *channel, GHashTable *map)
{
  const LwControl *control = lw_character_match_get_control (match, index);
  const char *name = channel->name;
  g_auto (LwShapeName) meaning = { 0 };
  LwRegion region;

  lw_shape_name_init (&meaning, name);
  region = find_region (name, &meaning);

  if (control != NULL)
    return (Curve){ name, region, control->name, LW_MATCH_MOVES };
  if (lw_character_match_has_bone_for (match, channel))
    return (Curve){ name, region, _ ("By a bone"), LW_MATCH_MOVES };
  if (g_strcmp0 (g_hash_table_lookup (map, name), LW_MATCH_NONE) == 0)
    return (Curve){ name, region, _ ("No Shape"), LW_MATCH_STILL };
  if (lw_shape_name_is_rest (&meaning))
    return (Curve){ name, region, _ ("The face at rest"), LW_MATCH_MOVES };

  return (Curve){ name, region, _ ("No match"), LW_MATCH_MISSING };
}

static int
compare_curves (gconstpointer first, gconstpointer second)
{
  const Curve *a = first;
  const Curve *b = second;
  int order = (b->state == LW_MATCH_MISSING) - (a->state == LW_MATCH_MISSING);

  return order != 0 ? order : (int) a->region - (int) b->region;
}

static GArray *
list_curves (LwMatchList *self, const LwCharacterMatch *match)
{
  const GPtrArray *channels = lw_baker_get_bake (lw_clip_get_baker (self->clip))->lanes->channels;
  g_autoptr (GHashTable) map = lw_settings_dup_pairs (
    lw_document_get_settings_for (lw_clip_get_document (self->clip), "character-map"),
    "character-map");
  GArray *curves = g_array_new (FALSE, FALSE, sizeof (Curve));

  for (guint i = 0; i < channels->len; i++)
    if (((const LwChannel *) channels->pdata[i])->kind == LW_CHANNEL_WEIGHT)
      {
        Curve curve = describe (match, i, channels->pdata[i], map);

        g_array_append_val (curves, curve);
      }

  return curves;
}

static char *
dup_subject (const LwCharacterMatch *match, const GArray *curves)
{
  GString *text = g_string_new (lw_character_match_get_bones (match)->character->path);

  for (guint i = 0; i < curves->len; i++)
    g_string_append_printf (text, "\n%s", g_array_index (curves, Curve, i).name);

  return g_string_free (text, FALSE);
}

static GtkWidget *
add_group (LwMatchList *self, const Curve *first)
{
  gboolean is_unmatched = first->state == LW_MATCH_MISSING;
  GtkBox *box = is_unmatched ? self->unmatched : self->matched;
  const char *region =
    first->region < LW_N_REGIONS ? lw_region_get_label (first->region) : _ ("Other");
  /* Translators: a region of the face. */
  g_autofree char *warning = g_strdup_printf (_ ("Unmatched: %s"), region);
  GtkWidget *grid = lw_option_grid_new ();

  lw_box_add_heading (box, is_unmatched ? warning : region);
  gtk_box_append (box, grid);

  return grid;
}

static void
make_rows (LwMatchList *self, const GArray *curves)
{
  GtkWidget *grid = NULL;

  g_hash_table_remove_all (self->buttons);
  lw_box_remove_all (self->unmatched);
  lw_box_remove_all (self->matched);

  for (guint i = 0; i < MIN (curves->len, MAX_ROWS); i++)
    {
      const Curve *curve = &g_array_index (curves, Curve, i);
      GtkWidget *button = lw_match_button_new (curve->name, create_menu, self->clip);

      if (i == 0 || compare_curves (curve - 1, curve) != 0)
        grid = add_group (self, curve);
      lw_option_grid_add_shape (grid, curve->name, curve->name, button);
      g_hash_table_insert (self->buttons, g_strdup (curve->name), button);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->unmatched),
                          gtk_widget_get_first_child (GTK_WIDGET (self->unmatched)) != NULL);
}

static gboolean
has_buried_row (LwMatchList *self, const GArray *curves)
{
  for (guint i = 0; i < curves->len; i++)
    {
      const Curve *curve = &g_array_index (curves, Curve, i);
      GtkWidget *button = g_hash_table_lookup (self->buttons, curve->name);

      if (curve->state == LW_MATCH_MISSING && button != NULL
          && gtk_widget_is_ancestor (button, GTK_WIDGET (self->matched)))
        return TRUE;
    }

  return FALSE;
}

static char *
dup_summary (const GArray *curves)
{
  guint n_moving = 0;

  for (guint i = 0; i < curves->len; i++)
    n_moving += g_array_index (curves, Curve, i).state == LW_MATCH_MOVES;

  if (curves->len == 0)
    return g_strdup (_ ("There are no curves to move it yet."));
  if (n_moving == curves->len)
    return g_strdup (_ ("Every curve has a shape or a bone."));

  return g_strdup_printf (P_ ("%u of %u curve has a shape or a bone.",
                              "%u of %u curves have a shape or a bone.", curves->len),
                          n_moving, curves->len);
}

/* A row that is given a shape stays in its place, and so do the focus and the scrolling. */
void
lw_match_list_show (LwMatchList *self, const LwCharacterMatch *match)
{
  g_autoptr (GArray) curves = list_curves (self, match);
  g_autofree char *subject = dup_subject (match, curves);
  g_autofree char *summary = dup_summary (curves);

  g_array_sort (curves, compare_curves);
  if (g_strcmp0 (subject, self->subject) != 0 || has_buried_row (self, curves))
    make_rows (self, curves);
  g_free (self->subject);
  self->subject = g_steal_pointer (&subject);

  gtk_label_set_text (self->summary, summary);
  for (guint i = 0; i < curves->len; i++)
    {
      const Curve *curve = &g_array_index (curves, Curve, i);
      GtkWidget *button = g_hash_table_lookup (self->buttons, curve->name);

      if (button != NULL)
        lw_match_button_show (button, curve->name, curve->match, curve->state);
    }
}

/* Corrected rows go to their regions the next time that it is shown. */
static void
lw_match_list_unmap (GtkWidget *widget)
{
  g_clear_pointer (&LW_MATCH_LIST (widget)->subject, g_free);

  GTK_WIDGET_CLASS (lw_match_list_parent_class)->unmap (widget);
}

static void
lw_match_list_finalize (GObject *object)
{
  LwMatchList *self = LW_MATCH_LIST (object);

  g_hash_table_unref (self->buttons);
  g_free (self->subject);

  G_OBJECT_CLASS (lw_match_list_parent_class)->finalize (object);
}

static void
lw_match_list_class_init (LwMatchListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_match_list_finalize;
  GTK_WIDGET_CLASS (klass)->unmap = lw_match_list_unmap;
}

static void
lw_match_list_init (LwMatchList *self)
{
  self->summary = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, NULL);
  self->unmatched = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  self->matched = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  self->buttons = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

LwMatchList *
lw_match_list_new (LwClip *clip, GtkWidget *between)
{
  LwMatchList *self =
    g_object_new (LW_TYPE_MATCH_LIST, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);

  self->clip = clip;
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->summary));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->unmatched));
  gtk_box_append (GTK_BOX (self), between);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->matched));

  return self;
}
