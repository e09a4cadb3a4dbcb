#include "face/lw-expression-text.h"

#include "model/lw-i18n.h"

/* The names and descriptions in resources/expressions, where xgettext cannot see them. */
static const char *const built_in[] = {
  N_ ("Afraid"),
  N_ ("Staring eyes under knitted brows, with the lips drawn back."),
  N_ ("Angry"),
  N_ ("A scowl with narrowed eyes and tight lips."),
  N_ ("Disgusted"),
  N_ ("A wrinkled nose and a curled upper lip."),
  N_ ("Happy"),
  N_ ("A warm smile that reaches the eyes."),
  N_ ("Laughing"),
  N_ ("An open laugh with narrowed eyes."),
  N_ ("Sad"),
  N_ ("Raised inner brows, heavy lids and a drooping mouth."),
  N_ ("Skeptical"),
  N_ ("One raised brow and a mouth pulled aside."),
  N_ ("Surprised"),
  N_ ("High brows, wide eyes and a dropped jaw."),
  NULL,
};

const char *
lw_expression_translate (const char *text)
{
  return g_strv_contains (built_in, text) ? _ (text) : text;
}
