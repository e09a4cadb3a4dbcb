#pragma once

#include <gtk/gtk.h>

/* In the settings that correct a match, this stands for no shape or bone. */
#define LW_MATCH_NONE "-"

typedef enum
{
  LW_MATCH_MOVES,
  LW_MATCH_STILL,   /* and nothing is wrong with that */
  LW_MATCH_MISSING, /* the user may want to correct it */
} LwMatchState;

/* Shows the shape or bone that @key, which is also its name, is matched to. @create_menu is called
 * each time that it opens, since every menu lists much of a model. */
GtkWidget *
lw_match_button_new (const char *key, GtkMenuButtonCreatePopupFunc create_menu, gpointer data);

/* Both are plain text. */
void
lw_match_button_show (GtkWidget *self, const char *subject, const char *match, LwMatchState state);

/* Each choice activates @action with the key and a name: "" to match automatically, then
 * %LW_MATCH_NONE under @none_label, then @names. */
void lw_match_button_set_choices (GtkMenuButton *self,
                                  const char *action,
                                  const char *automatic_label,
                                  const char *none_label,
                                  const GPtrArray *names);
