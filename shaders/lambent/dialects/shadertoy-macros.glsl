// Shadertoy's one macro.

#define HW_PERFORMANCE 1
