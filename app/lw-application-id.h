#pragma once

#define LW_APPLICATION_ID "org.lipwright.Lipwright"
