#pragma once

#include <QStringList>

#include <span>

namespace lambent {

/// What an input of a shader can be fed with. Meaning.cpp describes each.
enum class Meaning {
    Control,
    Position,
    Normal,
    TexCoord,
    Tangent,
    Bitangent,
    VertexColor,
    SurfaceColor,
    LightmapCoord,
    TangentFrame,
    ToLight,
    ToCamera,
    ModelMatrix,
    ModelView,
    ModelViewProjection,
    ViewMatrix,
    ViewProjection,
    Projection,
    InverseModel,
    InverseModelView,
    InverseModelViewProjection,
    InverseView,
    InverseViewProjection,
    InverseProjection,
    NormalMatrix,
    LightMatrix,
    ShadowMatrix,
    LightView,
    Identity,
    CameraPosition,
    CameraToward,
    CameraNear,
    CameraFar,
    LightPosition,
    LightDirection,
    LightToward,
    LightTarget,
    LightHalfway,
    LightRadiance,
    LightColor,
    LightIntensity,
    LightAmbient,
    DiffuseProduct,
    SpecularProduct,
    AmbientProduct,
    LightRadius,
    ConstantFalloff,
    LinearFalloff,
    QuadraticFalloff,
    Falloff,
    InnerCosine,
    InnerDegrees,
    InnerRadians,
    OuterCosine,
    OuterDegrees,
    OuterRadians,
    SpotExponent,
    LightCount,
    LightEnabled,
    LightType,
    LightIsDirectional,
    LightIsPlaced,
    LightIsSpot,
    AmbientLight,
    SkyLight,
    GroundLight,
    Up,
    UnlitColor,
    Diffuse,
    Ambient,
    Specular,
    Emissive,
    Shininess,
    HighlightWidth,
    Roughness,
    Metallic,
    DiffuseMap,
    SurfaceMap,
    SpecularMap,
    EmissiveMap,
    ShininessMap,
    RoughnessMap,
    MetallicMap,
    OcclusionMap,
    OpacityMap,
    NormalMap,
    White,
    Black,
    Noise,
    ShadowMap,
    Reflectance,
    Environment,
    DiffuseEnvironment,
    GlossyEnvironment,
    PreviousFrame,
    Buffer,
    ObjectIndex,
    PictureSize,
    Resolution,
    Aspect,
    Time,
    TimeStep,
    FrameNumber,
    FrameRate,
    Date,
    Mouse,
    MouseFraction,
    MouseDrag,
};

struct MeaningInfo {
    /// The types that it can fill.
    enum Shape : unsigned {
        Switch = 1 << 0,
        Whole = 1 << 1,
        Scalar = 1 << 2,
        Vec2 = 1 << 3,
        Vec3 = 1 << 4,
        Vec4 = 1 << 5,
        Matrix = 1 << 6,
        Picture = 1 << 7,
        Cube = 1 << 8,
        Shadow = 1 << 9,
        OtherSampler = 1 << 10,
        OtherNumbers = 1 << 11,
        Vectors = Vec3 | Vec4,
        Colors = Scalar | Vectors, ///< A scalar gets the mean of red, green and blue.
        Anything = ~0U,
    };
    enum Trait : unsigned {
        InSpace = 1 << 0,
        OfLight = 1 << 1,
        OfMesh = 1 << 2,    ///< For attributes and varyings, and not for uniforms.
        OfSurface = 1 << 3, ///< For varyings only.
        AtSurface = 1 << 4, ///< It can be given to varyings too.
    };

    Meaning meaning;
    const char* key; ///< Its name in a scene file.
    const char* label;
    unsigned shapes;
    unsigned traits;
    /// The library's uniforms that carry the same, by which the inspectors tell what matters.
    const char* feeds;

    bool is(Trait trait) const { return (traits & trait) != 0; }
};

std::span<const MeaningInfo> allMeanings();
const MeaningInfo& infoOf(Meaning meaning);
const QStringList& meaningKeys();

} // namespace lambent
