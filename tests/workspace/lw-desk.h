#pragma once

#include "lw-wait.h"
#include "workspace/lw-clip-edits.h"
#include "workspace/lw-workspace.h"

/* A workspace with no display, and a folder for its files. A state of the work is told by a mark:
 * the recipe's seed. */
typedef struct
{
  LwWorkspace *workspace;
  GStringChunk *paths;
  GString *failures; /* each "title: cause", one a line */
  guint n_conflicts; /* saves that were refused for another version's sake */
} LwDesk;

#define LW_DESK_CUES "0\tX\n0.2\tD\n0.5\tA\n0.8\tX\n1\tX\n"

#define LW_DESK_MODEL                                                                               \
  "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}]," \
  " \"meshes\": [{\"extras\": {\"targetNames\": [\"Fcl_MTH_A\"]}, \"primitives\":"                  \
  " [{\"attributes\": {\"POSITION\": 0}, \"targets\": [{\"POSITION\": 0}]}]}],"                     \
  " \"accessors\": [{\"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}]}"

void
lw_desk_add_test (const char *path, void (*test) (LwDesk *, gconstpointer), gconstpointer data);
int lw_desk_run_tests (void);

const char *lw_desk_get_path (LwDesk *self, const char *name);
const char *lw_desk_write (LwDesk *self, const char *name, const char *text);

/* Writes a project with @mark, as another program would. */
const char *lw_desk_write_project (LwDesk *self, const char *name, guint mark);

/* Waits until nothing is being read, baked or written. */
void lw_desk_settle (LwDesk *self);

/* Both wait, and the first returns the active clip. */
#define LW_DESK_OPEN(self, ...) lw_desk_open (self, (const char *const[]){ __VA_ARGS__, NULL })
LwClip *lw_desk_open (LwDesk *self, const char *const *paths);
void lw_desk_save (LwDesk *self, const char *path, gboolean replaces);

/* These two are for an open episode. The second waits, and returns the summary. */
void lw_desk_set_target (LwDesk *self, const char *format, const char *folder_name);
char *lw_desk_export_all (LwDesk *self);

void lw_set_mark (LwClip *clip, guint mark);
guint lw_get_mark (LwClip *clip);

/* That of the project at @path, or 0 if it cannot be read. */
guint lw_read_mark (const char *path);

/* The id of the draft that has @mark, or %NULL. */
char *lw_find_draft (guint mark);

static inline gboolean
lw_is_modified (LwClip *clip)
{
  return lw_document_saver_is_modified (lw_clip_get_saver (clip));
}
