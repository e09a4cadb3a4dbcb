#pragma once

#include "page/lw-clip-page.h"

/* An action on one clip's page. The window has one of each name, and forwards it to the page that
 * is in view. */
typedef struct _LwPageAction LwPageAction;
struct _LwPageAction
{
  const char *name;
  void (*activate) (LwClipPage *page, const LwPageAction *action, GVariant *parameter);
  const char *parameter_type;                                            /* nullable */
  gboolean (*is_enabled) (LwClipPage *page, const LwPageAction *action); /* nullable */
  int detail; /* tells apart those that share their functions */
};

/* Each ends with an empty one. */
extern const LwPageAction lw_character_actions[];
extern const LwPageAction lw_cleaning_actions[];
extern const LwPageAction lw_composer_actions[];
extern const LwPageAction lw_cue_actions[];
extern const LwPageAction lw_curve_actions[];
extern const LwPageAction lw_edit_actions[];
extern const LwPageAction lw_export_actions[];
extern const LwPageAction lw_expression_clip_actions[];
extern const LwPageAction lw_line_up_actions[];
extern const LwPageAction lw_mouth_actions[];
extern const LwPageAction lw_reload_actions[];
extern const LwPageAction lw_sound_actions[];
extern const LwPageAction lw_speech_actions[];
extern const LwPageAction lw_splice_actions[];
extern const LwPageAction lw_stack_actions[];
extern const LwPageAction lw_track_actions[];
extern const LwPageAction lw_video_actions[];
extern const LwPageAction lw_view_actions[];
extern const LwPageAction lw_voice_actions[];

static inline gboolean
lw_page_has_track (LwClipPage *page, const LwPageAction *action)
{
  const LwDocument *document = lw_clip_page_get_document (page);

  return document->channels->len + document->voices->len > 0;
}

static inline gboolean
lw_page_has_sound (LwClipPage *page, const LwPageAction *action)
{
  return lw_clip_get_sound (lw_clip_page_get_clip (page)) != NULL;
}
