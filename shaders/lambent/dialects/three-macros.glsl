// three.js sizes its arrays by the lights in the scene. Here the spare slots are black.

#define NUM_DIR_LIGHTS 4
#define NUM_POINT_LIGHTS 4
#define NUM_SPOT_LIGHTS 4
#define NUM_HEMI_LIGHTS 1
