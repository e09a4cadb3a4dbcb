#pragma once

#include "formats/lw-format.h"
#include "lw-find.h"
#include "lw-leaks.h"
#include "lw-user.h"
#include "lw-wait.h"
#include "window/lw-window-open.h"
#include "workspace/lw-clip-edits.h"

/* Five Rhubarb cues, as long as the ramp: the mouth is wide open from 0.25 s and shut from 0.5 s.
 */
#define LW_STUDIO_CUES "0.00\tX\n0.25\tD\n0.50\tA\n0.75\tF\n1.00\tX\n1.25\tX\n"

/* A glTF character with one shape. */
#define LW_STUDIO_MODEL                                                                             \
  "{\"asset\": {\"version\": \"2.0\"}, \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"mesh\": 0}]," \
  " \"meshes\": [{\"extras\": {\"targetNames\": [\"Fcl_MTH_A\"]}, \"primitives\":"                  \
  " [{\"attributes\": {\"POSITION\": 0}, \"targets\": [{\"POSITION\": 0}]}]}],"                     \
  " \"accessors\": [{\"componentType\": 5126, \"count\": 3, \"type\": \"VEC3\"}]}"

/* The fixture of the window's tests: a new window of the real application, and an empty folder. */
typedef struct
{
  LwWindow *window;
  LwWorkspace *workspace;
  LwPlayer *player;

  /* These follow the active clip, and are %NULL without one. */
  LwClip *clip;
  LwClipPage *page;
  LwPreview *preview;
  LwInspector *inspector;
  LwTimeline *timeline;
  LwViewport *viewport;

  char *folder;
  GPtrArray *paths;
  int n_opened; /* counts new documents, and files that joined one or were read again */
} LwStudio;

typedef void (*LwStudioTest) (LwStudio *studio, gconstpointer data);

void lw_studio_add_test (const char *path, LwStudioTest test, gconstpointer data);

/* Starts the application, and runs the tests. */
int lw_studio_run_tests (void);

/* Each returns the path of @name in the folder, which lasts as long as the test. */
const char *lw_studio_get_path (LwStudio *self, const char *name);
const char *lw_studio_write (LwStudio *self, const char *name, const char *text);
const char *lw_studio_write_ramp (LwStudio *self, const char *name);

/* What divides the timeline from the face and settings. */
GtkPaned *lw_studio_get_rows (LwStudio *self);

/* Waits until nothing is being read, baked or saved. */
void lw_studio_settle (LwStudio *self);

/* Each opens files, and waits until they are in. The first does as the command line does. */
void lw_studio_open (LwStudio *self, const char *path);
void lw_studio_drop (LwStudio *self, const char *const *paths);
#define LW_STUDIO_DROP(self, ...) lw_studio_drop (self, (const char *const[]){ __VA_ARGS__, NULL })

/* Clicks through the menu bar to the item that matches the glob @item. */
void lw_studio_choose_from_menu (LwStudio *self, const char *menu, const char *item);

/* Waits for an error whose text matches the glob @pattern, and closes it. */
void lw_studio_dismiss_error (LwStudio *self, const char *pattern);

/* Moves the playhead, and returns a weight of the face that is then on show. */
double lw_studio_get_weight_at (LwStudio *self, double time, LwArkit unit);

/* Opens the export dialog of the writer @id from the menu, and returns it. */
GtkWidget *lw_studio_begin_export (LwStudio *self, const char *id);

/* Accepts @dialog, answers the file chooser with @path, and waits until it is written. */
void lw_studio_finish_export (LwStudio *self, GtkWidget *dialog, const char *path);

/* Fails unless `lipwright-cli convert` with these arguments writes the same bytes as are at @path,
 * to a file of the same name. */
void lw_assert_same_as_cli (const char *path, const char *const *arguments);
#define LW_ASSERT_SAME_AS_CLI(path, ...)                                                           \
  lw_assert_same_as_cli (path, (const char *const[]){ __VA_ARGS__, NULL })
