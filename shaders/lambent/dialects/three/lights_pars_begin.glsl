// Stands in for three.js's declarations of its lights.

struct DirectionalLight { vec3 direction, color; };
struct PointLight { vec3 position, color; float distance, decay; };
struct SpotLight { vec3 position, direction, color; float distance, decay, coneCos, penumbraCos; };
struct HemisphereLight { vec3 direction, skyColor, groundColor; };

uniform vec3 ambientLightColor;
uniform DirectionalLight directionalLights[NUM_DIR_LIGHTS];
uniform PointLight pointLights[NUM_POINT_LIGHTS];
uniform SpotLight spotLights[NUM_SPOT_LIGHTS];
uniform HemisphereLight hemisphereLights[NUM_HEMI_LIGHTS];
