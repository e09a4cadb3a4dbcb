#pragma once

#include "model/lw-document.h"

/* The cast: how those who speak look. A cast is a nullable GPtrArray of LwCastMember, and neither
 * it nor a member changes once shared. A voice with no member has the document's look, which is its
 * mouths_path and its "character" setting. */

#define LW_MIN_MOUTH_SCALE 0.01
#define LW_MAX_MOUTH_SCALE 100
#define LW_MAX_MOUTH_OFFSET 100000

/* Where the drawings lie on the head picture. */
typedef struct
{
  double x; /* of their middle, in the head's pixels from its top left corner */
  double y;
  double scale; /* 0 until they are placed by hand */
} LwMouthPlace;

/* A voice's name with a look: a 3D character, else mouth drawings, else the built-in face. */
typedef struct
{
  char *name;
  char *mouths_path; /* the folder of drawings; nullable */
  char *head_path;   /* nullable, which takes the folder's own head picture if it has one */
  LwMouthPlace place;

  /* The recipe's "character" with its matches and bones, which replace the document's, and its
   * options for the rig, which do so where they are set. */
  LwSettings *settings;
} LwCastMember;

/* With the built-in face. */
LwCastMember *lw_cast_member_new (const char *name);
LwCastMember *lw_cast_member_copy (const LwCastMember *self);
LwCastMember *lw_cast_member_ref (const LwCastMember *self);
void lw_cast_member_unref (LwCastMember *self);
gboolean lw_cast_member_equal (const LwCastMember *self, const LwCastMember *other);

GPtrArray *lw_cast_new (void);

/* The member called @name, if need be in another letter case; or %NULL. */
const LwCastMember *lw_cast_find (const GPtrArray *cast, const char *name);

/* A new cast, in which @member replaces whoever had that name. */
GPtrArray *lw_cast_with_member (const GPtrArray *cast, const LwCastMember *member);

gboolean lw_cast_equal (const GPtrArray *cast, const GPtrArray *other);

/* The name under which the active voice is in the cast; "" if there is no voice. */
const char *lw_document_get_speaker (const LwDocument *self);

/* The look of the voice called @name, as a member that may be changed: its own, or else one made
 * of the document's look. */
LwCastMember *lw_document_dup_look (const LwDocument *self, const char *name);

/* The document as it is baked and exported: with the active voice's own look, if it has one, in
 * the place of the document's. */
LwDocument *lw_document_resolve_look (const LwDocument *self);

/* The settings in which the active voice finds the recipe's option @name. */
const LwSettings *lw_document_get_settings_for (const LwDocument *self, const char *name);

/* The active voice's 3D character, or %NULL. */
const char *lw_document_get_character_path (const LwDocument *self);

/* The rest change a document that is not shared yet. */

/* Shares @cast. */
void lw_document_set_cast (LwDocument *self, const GPtrArray *cast);

/* Shares @member, in the place of whoever had that name. */
void lw_document_set_member (LwDocument *self, const LwCastMember *member);

/* Gives @look to the voice that it names. A lone voice with no member and no head of its own just
 * changes the document's look. */
void lw_document_set_look (LwDocument *self, const LwCastMember *look);

/* Sets the recipe's option @name, for the active voice alone if it belongs to that voice's look. */
gboolean
lw_document_set_setting (LwDocument *self, const char *name, const char *value, GError **error);

/* Gives every member the values that are set in @settings, a recipe of flags. */
void lw_document_overrule_cast (LwDocument *self, const LwSettings *settings);

/* For a voice that has just been renamed. Whoever is in the cast under the new name stays. */
void lw_document_rename_member (LwDocument *self, const char *old_name, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwCastMember, lw_cast_member_unref)
