#pragma once

#include "model/lw-vocabulary.h"

/* Ends with %NULL. */
extern const char *const lw_picture_suffixes[];

/* The pictures in a folder of mouth drawings, by what their names mean. */
typedef struct
{
  LwVocabulary vocabulary; /* that most of them are named after, as AI.png or lisa-A.png are */
  GHashTable *shapes;      /* from each interned shape of that to its path */
  GHashTable *extras;      /* the same for all other drawings, such as "scream" */
  char *head;              /* the picture called head; nullable */
} LwMouthFiles;

/* Returns %NULL if the folder cannot be read. */
LwMouthFiles *lw_mouth_files_find (const char *folder);
void lw_mouth_files_free (LwMouthFiles *self);

/* The key among the extras for @shape in any letter case, or %NULL. */
const char *lw_mouth_files_find_extra (const LwMouthFiles *self, const char *shape);

/* Adds the path of each picture to @paths, always in the same order. */
void lw_mouth_files_list (const char *folder, GPtrArray *paths);

/* Whether @folder holds a set of mouths. */
gboolean lw_mouth_files_are_in (const char *folder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwMouthFiles, lw_mouth_files_free)
