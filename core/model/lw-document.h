#pragma once

#include "model/lw-channel.h"
#include "model/lw-event.h"
#include "model/lw-expression.h"
#include "model/lw-settings.h"
#include "model/lw-voice.h"

typedef enum
{
  LW_FILE_SOURCE,       /* read to make the document */
  LW_FILE_PROJECT,      /* the same, and opened as a project */
  LW_FILE_OUTSIDE_LINK, /* only named by a project, and outside that project's folder */
} LwFileRole;

typedef struct
{
  char *path; /* absolute */
  LwFileRole role;
} LwDocumentFile;

/* Everything that the user brought, whole.
 *
 * A document is a snapshot: once shared it never changes, so any thread may read it. To edit one,
 * change a lw_document_copy(), which shares all the parts that stay the same. */
typedef struct
{
  char *path;         /* of the first file read, or %NULL */
  const char *format; /* that file's format id */
  GArray *files;      /* of LwDocumentFile: where it came from, which is not saved */
  LwRate rate;
  gboolean counts_frames;       /* the cues were placed on frames of @rate, not in seconds */
  gboolean is_pose;             /* the curves are one neutral pose, for calibrating a capture */
  gboolean has_reversed_shifts; /* jawLeft, mouthLeft and their partners are Live Link Face's */
  double duration;
  double timecode; /* the seconds since midnight at which the clip began */

  char *sound_name;    /* as a file wrote it, which is only a hint; nullable */
  char *sound_path;    /* where the sound really is; nullable */
  double sound_offset; /* the time in the clip at which the sound begins */
  char *video_path;    /* a reference video that the user linked; nullable */
  char *mouths_path;   /* the folder of the user's own mouth drawings; nullable */

  GPtrArray *cast; /* of LwCastMember, shared whole: those with a look of their own; nullable */

  GPtrArray *voices;   /* of LwVoice */
  GPtrArray *channels; /* of LwChannel */
  GPtrArray *events;   /* of LwEvent */
  GPtrArray
    *neutral; /* of LwChannel, whose first keys are the performer's face at rest; nullable */
  GPtrArray
    *corrections; /* of LwChannel, shared whole: signed keys added over the bake; nullable */

  LwUnitWeights expression; /* the current one, held throughout: the stack's sum, or as composed */
  GPtrArray *expression_stack; /* of LwExpressionLayer, by asset */
  GPtrArray *expression_clips; /* of LwExpressionLayer, by start */

  LwSettings *recipe;
  GHashTable *exports; /* from a writer's interned id to the LwSettings last used with it */
  GHashTable *kept;    /* see lw_document_keep() */

} LwDocument;

LwDocument *lw_document_new (void);
LwDocument *lw_document_copy (const LwDocument *self);
LwDocument *lw_document_ref (const LwDocument *self);
void lw_document_unref (LwDocument *self);

void lw_document_add_file (LwDocument *self, const char *path, LwFileRole role);

/* Adds each of the files of @other. */
void lw_document_inherit_files (LwDocument *self, const LwDocument *other);

/* Copies @recipe. */
void lw_document_set_recipe (LwDocument *self, const LwSettings *recipe);

/* Copies @settings, as the write options of the format @id. */
void lw_document_set_export (LwDocument *self, const char *id, const LwSettings *settings);

/* The same for each of @exports, a table like the document's own. */
void lw_document_set_exports (LwDocument *self, GHashTable *exports);

/* Takes @voice, and lengthens the document to hold it. */
void lw_document_add_voice (LwDocument *self, LwVoice *voice);

/* Takes @channel, and lengthens the document to hold it. */
void lw_document_add_channel (LwDocument *self, LwChannel *channel);

/* Whether any curve moves the jaw or the mouth sideways. */
gboolean lw_document_has_shifts (const LwDocument *self);

/* If @self took its sideways shifts from @other, it also takes which way round they are. */
void lw_document_inherit_sides (LwDocument *self, const LwDocument *other);

/* A track's groups of alternative events, as JSON. */
#define LW_KEPT_VARIANTS "track-json.variants"

/* Stores text that only a format's own writer understands, under a static "format.what" key. */
void lw_document_keep (LwDocument *self, const char *key, const char *text);
const char *lw_document_get_kept (const LwDocument *self, const char *key);

/* Takes the kept text of @other for the keys that @self lacks. */
void lw_document_inherit_kept (LwDocument *self, const LwDocument *other);

/* Whether @option can make any difference to this document, as its recipe stands. */
gboolean lw_document_uses_option (const LwDocument *self, const LwOption *option);

/* Whether there is a current expression, or any clip of one. */
gboolean lw_document_has_expressions (const LwDocument *self);

/* The time of the first key; 0 if there are cues. */
double lw_document_get_start (const LwDocument *self);

/* The time in the clip at which its exports begin, but for a crop: the sound's offset, in whole
 * frames if the document is on frames. */
double lw_document_get_sound_start (const LwDocument *self);

/* The curve whose keys are a capture's own frames, or %NULL. */
const LwChannel *lw_document_get_rows (const LwDocument *self);

/* The part of the clip that the recipe exports. */
LwRange lw_document_get_crop (const LwDocument *self);

/* The first voice with just that name, or %NULL. */
const LwVoice *lw_document_find_voice (const LwDocument *self, const char *name);

/* The voice that the recipe names or numbers, else the first that speaks. Returns %NULL with no
 * error if there are no voices and the recipe asks for none. */
const LwVoice *lw_document_get_active_voice (const LwDocument *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwDocument, lw_document_unref)
