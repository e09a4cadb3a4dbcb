#pragma once

/* The label or description of a built-in expression in the user's language, or else @text itself.
 * It is for display only: projects and JSON keep the English. */
const char *lw_expression_translate (const char *text);
