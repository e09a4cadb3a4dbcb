#pragma once

#include "formats/lw-format.h"
#include "formats/lw-solo-option.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "render/lw-mouth-set.h"

/* An animator's exposure sheet, for the writers of 2D programs: which drawing each voice shows on
 * which frame. The frames are those of switch data, and the drawings those of the stage. */

typedef struct
{
  const char *shape;  /* interned */
  const char *path;   /* of the cast's own picture; nullable */
  const char *chosen; /* what the "drawings" option calls it; nullable */
} LwCel;

/* A cel is held from @frame, counted from 0, until the next exposure. */
typedef struct
{
  gint64 frame;
  guint cel;
} LwExposure;

typedef struct
{
  char *name;         /* the voice's, made distinct; "" for a lone voice with no name of its own */
  LwMouthSet *mouths; /* nullable */
  LwMouthPlace place; /* of those on their head, as on the stage */
  GArray *cels;       /* of LwCel: the usual mouths in the order of their names, then the extras */
  GArray *exposures;  /* of LwExposure, from frame 0 to the closing rest */
} LwSheetColumn;

typedef struct
{
  LwRate rate;
  gint64 n_frames;
  double origin;      /* the time in the sound at which frame 0 lies */
  GPtrArray *columns; /* of LwSheetColumn, one for each voice that is shown */
  GHashTable *chosen; /* the "drawings" option */
} LwTimeSheet;

#define LW_TIME_SHEET_NEEDS                                                                        \
  {                                                                                                \
    LW_PAYLOAD_CUES, .counts_frames = TRUE, .holds_every_voice = TRUE, .can_solo = TRUE,           \
                     .bakes_own_cues = TRUE                                                        \
  }

extern const LwChoice lw_time_sheet_vocabularies[];

#define LW_OPTION_SHEET_VOCABULARY                                                                 \
  {                                                                                                \
    "vocabulary", N_ ("Mouth names"), N_ ("For a voice with no drawings of its own"),              \
      LW_OPTION_CHOICE, .choices = lw_time_sheet_vocabularies                                      \
  }

/* The format must have the options "vocabulary", "drawings" and "solo". Clear @self even on
 * failure. */
gboolean lw_time_sheet_init (LwTimeSheet *self, const LwWriting *writing, GError **error);
void lw_time_sheet_clear (LwTimeSheet *self);

/* What the user calls the cel at @index, or else its number when they count from @first. */
char *lw_sheet_column_dup_number (const LwSheetColumn *self, guint index, guint first);

/* Says in a note which number each of the cels has. */
void lw_sheet_column_note_numbers (const LwSheetColumn *self, guint first, LwNotes *notes);

static inline const LwCel *
lw_sheet_column_get_cel (const LwSheetColumn *self, guint index)
{
  return &g_array_index (self->cels, LwCel, index);
}

static inline const LwExposure *
lw_sheet_column_get_exposure (const LwSheetColumn *self, guint index)
{
  return &g_array_index (self->exposures, LwExposure, index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwTimeSheet, lw_time_sheet_clear)
