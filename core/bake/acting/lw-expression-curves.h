#pragma once

#include "model/lw-document.h"

/* The current expression and the clips of @document added up: a curve within 0 to 1 for each unit
 * that they move. Fades have a key on every frame of @rate, and what holds still has none. */
GPtrArray *lw_expression_curves_make (const LwDocument *document, LwRate rate, double duration);
