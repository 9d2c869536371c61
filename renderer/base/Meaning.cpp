#include "base/Meaning.h"

#include <array>

namespace lambent {
namespace {

using enum MeaningInfo::Shape;
using enum MeaningInfo::Trait;

constexpr auto meanings = std::to_array<MeaningInfo>({
    {Meaning::Control, "control", "A control", Anything, 0, ""},
    {Meaning::Position, "mesh.position", "Position", Vec2 | Vec3 | Vec4, OfMesh, ""},
    {Meaning::Normal, "mesh.normal", "Normal", Vectors, OfMesh, ""},
    {Meaning::TexCoord, "mesh.texCoord", "Texture coordinate", Vec2 | Vec3 | Vec4, OfMesh, ""},
    {Meaning::Tangent, "mesh.tangent", "Tangent", Vectors, OfMesh, ""},
    {Meaning::Bitangent, "mesh.bitangent", "Bitangent", Vectors, OfMesh, ""},
    {Meaning::VertexColor, "mesh.color", "Vertex color, or white", Vectors, OfMesh, ""},
    {Meaning::SurfaceColor, "mesh.surfaceColor", "Vertex color, or the material's", Vectors, OfMesh,
     "material.diffuse"},
    {Meaning::LightmapCoord, "mesh.lightmapCoord", "Lightmap coordinate", Vec2, OfMesh, ""},
    {Meaning::TangentFrame, "surface.tangentFrame", "Tangent frame", Matrix, OfSurface, ""},
    {Meaning::ToLight, "surface.toLight", "From the surface to a light", Vectors, OfSurface | OfLight,
     "lights.position"},
    {Meaning::ToCamera, "surface.toCamera", "From the surface to the camera", Vectors, OfSurface,
     "cameraPosition"},
    {Meaning::ModelMatrix, "matrix.model", "Model to world", Matrix, 0, "modelMatrix"},
    {Meaning::ModelView, "matrix.modelView", "Model to view", Matrix, 0, "modelMatrix viewMatrix"},
    {Meaning::ModelViewProjection, "matrix.modelViewProjection", "Model to clip", Matrix, 0,
     "modelMatrix viewMatrix projectionMatrix"},
    {Meaning::ViewMatrix, "matrix.view", "World to view", Matrix, 0, "viewMatrix"},
    {Meaning::ViewProjection, "matrix.viewProjection", "World to clip", Matrix, 0,
     "viewMatrix projectionMatrix"},
    {Meaning::Projection, "matrix.projection", "View to clip", Matrix, 0, "projectionMatrix"},
    {Meaning::InverseModel, "matrix.inverseModel", "World to model", Matrix, 0, "modelMatrix"},
    {Meaning::InverseModelView, "matrix.inverseModelView", "View to model", Matrix, 0,
     "modelMatrix viewMatrix"},
    {Meaning::InverseModelViewProjection, "matrix.inverseModelViewProjection", "Clip to model", Matrix, 0,
     "modelMatrix viewMatrix projectionMatrix"},
    {Meaning::InverseView, "matrix.inverseView", "View to world", Matrix, 0, "viewMatrix"},
    {Meaning::InverseViewProjection, "matrix.inverseViewProjection", "Clip to world", Matrix, 0,
     "viewMatrix projectionMatrix"},
    {Meaning::InverseProjection, "matrix.inverseProjection", "Clip to view", Matrix, 0, "projectionMatrix"},
    {Meaning::NormalMatrix, "matrix.normal", "Normal matrix", Matrix, InSpace, "normalMatrix"},
    {Meaning::LightMatrix, "matrix.light", "To the light's clip space", Matrix, InSpace,
     "lights lights.position lights.direction"},
    {Meaning::ShadowMatrix, "matrix.shadow", "To the shadow map", Matrix, InSpace,
     "lights lights.position lights.direction"},
    {Meaning::LightView, "matrix.lightView", "To the light's view, for the camera's projection", Matrix,
     InSpace, "lights lights.position lights.direction"},
    {Meaning::Identity, "matrix.identity", "Identity", Matrix, 0, ""},
    {Meaning::CameraPosition, "camera.position", "Camera position", Vectors, InSpace | AtSurface,
     "cameraPosition"},
    {Meaning::CameraToward, "camera.toward", "Direction to the camera", Vectors, InSpace, "viewMatrix"},
    {Meaning::CameraNear, "camera.near", "Near plane", Scalar, 0, ""},
    {Meaning::CameraFar, "camera.far", "Far plane", Scalar, 0, ""},
    {Meaning::LightPosition, "light.position", "Light position", Vectors, InSpace | OfLight | AtSurface,
     "lights.position lights.direction"},
    {Meaning::LightDirection, "light.direction", "Direction of travel", Vectors, InSpace | OfLight,
     "lights.direction lights.position"},
    {Meaning::LightToward, "light.toward", "Direction to the light", Vectors, InSpace | OfLight,
     "lights.direction lights.position"},
    {Meaning::LightTarget, "light.target", "Point that the light aims at", Vectors, InSpace | OfLight,
     "lights.direction lights.position"},
    {Meaning::LightHalfway, "light.halfway", "Halfway between light and eye", Vectors, InSpace | OfLight,
     "lights.direction lights.position"},
    {Meaning::LightRadiance, "light.radiance", "Light color × intensity", Colors, OfLight,
     "lights.color lights.intensity"},
    {Meaning::LightColor, "light.color", "Light color alone", Colors, OfLight, "lights.color"},
    {Meaning::LightIntensity, "light.intensity", "Light intensity", Scalar, OfLight, "lights.intensity"},
    {Meaning::LightAmbient, "light.ambient", "Light's share of the ambient", Colors, OfLight, "ambient.color"},
    {Meaning::DiffuseProduct, "light.diffuseProduct", "Light × diffuse color", Colors, OfLight,
     "lights.color lights.intensity material.diffuse"},
    {Meaning::SpecularProduct, "light.specularProduct", "Light × specular color", Colors, OfLight,
     "lights.color lights.intensity material.specular"},
    {Meaning::AmbientProduct, "light.ambientProduct", "Ambient light × ambient color", Colors, OfLight,
     "ambient.color material.ambient"},
    {Meaning::LightRadius, "light.radius", "Light radius", Scalar, OfLight, "lights.radius"},
    {Meaning::ConstantFalloff, "light.constant", "Falloff: constant term", Scalar, OfLight, ""},
    {Meaning::LinearFalloff, "light.linear", "Falloff: linear term", Scalar, OfLight, "lights.radius"},
    {Meaning::QuadraticFalloff, "light.quadratic", "Falloff: quadratic term", Scalar, OfLight, "lights.radius"},
    {Meaning::Falloff, "light.falloff", "Falloff: all three terms", Vectors, OfLight, "lights.radius"},
    {Meaning::InnerCosine, "light.cosInner", "Inner angle, as a cosine", Scalar, OfLight, "lights.cosInner"},
    {Meaning::InnerDegrees, "light.innerDegrees", "Inner angle, in degrees", Scalar, OfLight,
     "lights.cosInner"},
    {Meaning::InnerRadians, "light.innerRadians", "Inner angle, in radians", Scalar, OfLight,
     "lights.cosInner"},
    {Meaning::OuterCosine, "light.cosOuter", "Outer angle, as a cosine", Scalar, OfLight, "lights.cosOuter"},
    {Meaning::OuterDegrees, "light.outerDegrees", "Outer angle, in degrees", Scalar, OfLight,
     "lights.cosOuter"},
    {Meaning::OuterRadians, "light.outerRadians", "Outer angle, in radians", Scalar, OfLight,
     "lights.cosOuter"},
    {Meaning::SpotExponent, "light.spotExponent", "Spot exponent", Scalar, OfLight,
     "lights.cosInner lights.cosOuter"},
    {Meaning::LightCount, "light.count", "Number of lights", Whole | Scalar, OfLight, ""},
    {Meaning::LightEnabled, "light.enabled", "Whether the light is on", Switch | Whole | Scalar, OfLight, ""},
    {Meaning::LightType, "light.type", "Type of the light", Whole | Scalar, OfLight, ""},
    {Meaning::LightIsDirectional, "light.isDirectional", "Whether it is directional", Switch | Whole, OfLight,
     ""},
    {Meaning::LightIsPlaced, "light.isPlaced", "Whether it has a position", Switch | Whole, OfLight, ""},
    {Meaning::LightIsSpot, "light.isSpot", "Whether it is a spot light", Switch | Whole, OfLight, ""},
    {Meaning::AmbientLight, "ambient.color", "Ambient light", Colors, 0, "ambient.color"},
    {Meaning::SkyLight, "ambient.sky", "Sky light", Colors, 0, "ambient.sky"},
    {Meaning::GroundLight, "ambient.ground", "Ground light", Colors, 0, "ambient.ground"},
    {Meaning::Up, "ambient.up", "Direction to the sky", Vectors, InSpace, ""},
    {Meaning::UnlitColor, "ambient.unlit", "Emitted plus ambient light", Colors, 0,
     "ambient.color material.ambient material.emissive"},
    {Meaning::Diffuse, "material.diffuse", "Material diffuse", Colors, 0, "material.diffuse"},
    {Meaning::Ambient, "material.ambient", "Material ambient", Colors, 0, "material.ambient"},
    {Meaning::Specular, "material.specular", "Material specular", Colors, 0, "material.specular"},
    {Meaning::Emissive, "material.emissive", "Material emissive", Colors, 0, "material.emissive"},
    {Meaning::Shininess, "material.shininess", "Shininess, as an exponent", Scalar | Whole, 0,
     "material.shininess"},
    {Meaning::HighlightWidth, "material.width", "Shininess, as a Gaussian width", Scalar, 0,
     "material.shininess"},
    {Meaning::Roughness, "material.roughness", "Roughness", Scalar, 0, "material.roughness"},
    {Meaning::Metallic, "material.metallic", "Metallic", Scalar, 0, "material.metallic"},
    {Meaning::DiffuseMap, "map.diffuse", "Diffuse map, or white", Picture, 0, "diffuseMap"},
    {Meaning::SurfaceMap, "map.surface", "Diffuse map, or the material's", Picture, 0,
     "diffuseMap material.diffuse"},
    {Meaning::SpecularMap, "map.specular", "Specular map, or the material's", Picture, 0,
     "material.specular lambentSpecularMap"},
    {Meaning::EmissiveMap, "map.emissive", "Emissive map, or the material's", Picture, 0,
     "material.emissive lambentEmissiveMap"},
    {Meaning::ShininessMap, "map.shininess", "Shininess", Picture, 0, "material.shininess"},
    {Meaning::RoughnessMap, "map.roughness", "Roughness", Picture, 0, "material.roughness lambentRoughnessMap"},
    {Meaning::MetallicMap, "map.metallic", "Metallic", Picture, 0, "material.metallic lambentMetallicMap"},
    {Meaning::OcclusionMap, "map.occlusion", "Occlusion map, or white", Picture, 0, "lambentOcclusionMap"},
    {Meaning::OpacityMap, "map.opacity", "Opacity map, or the material's", Picture, 0, "lambentOpacityMap"},
    {Meaning::NormalMap, "map.normal", "Normal map, or flat", Picture, 0, "normalMap"},
    {Meaning::White, "map.white", "White", Picture | Cube | OtherSampler, 0, ""},
    {Meaning::Black, "map.black", "Black", Picture | Cube | OtherSampler, 0, ""},
    {Meaning::Noise, "map.noise", "Noise", Picture, 0, ""},
    {Meaning::ShadowMap, "map.shadow", "The first light's depth map", Picture | Shadow, 0,
     "lights lights.position lights.direction"},
    {Meaning::Reflectance, "map.reflectance", "Reflectance table", Picture, 0, ""},
    {Meaning::Environment, "environment.sharp", "Environment", Cube, 0, "lambentSky"},
    {Meaning::DiffuseEnvironment, "environment.diffuse", "Environment, for diffuse light", Cube, 0,
     "lambentSky"},
    {Meaning::GlossyEnvironment, "environment.glossy", "Environment, blurred by level", Cube, 0, "lambentSky"},
    {Meaning::PreviousFrame, "frame.previous", "The frame before", Picture, 0, "time"},
    {Meaning::Buffer, "frame.buffer", "A buffer", Picture, 0, ""},
    {Meaning::ObjectIndex, "frame.object", "Index of the object", Whole, 0, ""},
    {Meaning::PictureSize, "frame.pictureSize", "Size of a picture", Vec2 | Vec3, 0, ""},
    {Meaning::Resolution, "frame.resolution", "Resolution", Vec2 | Vec3, 0, "resolution"},
    {Meaning::Aspect, "frame.aspect", "Width over height", Scalar | Vec2, 0, "resolution"},
    {Meaning::Time, "frame.time", "Time", Scalar, 0, "time"},
    {Meaning::TimeStep, "frame.timeStep", "Time between frames", Scalar, 0, ""},
    {Meaning::FrameNumber, "frame.number", "Frame number", Scalar | Whole, 0, "time"},
    {Meaning::FrameRate, "frame.rate", "Frames per second", Scalar | Whole, 0, ""},
    {Meaning::Date, "frame.date", "Date and time of day", Vec4, 0, "time"},
    {Meaning::Mouse, "mouse.pixels", "Mouse, in pixels", Vec2 | Vec3 | Vec4, 0, "mouse.hover"},
    {Meaning::MouseFraction, "mouse.fraction", "Mouse, from 0 to 1", Vec2, 0, "mouse.hover"},
    {Meaning::MouseDrag, "mouse.drag", "Mouse drag and click", Vec2 | Vec3 | Vec4, 0, "mouse.drag"},
});

static_assert(std::ranges::all_of(meanings, [](const MeaningInfo& info) {
    return &info == &meanings[static_cast<size_t>(info.meaning)];
}));

} // namespace

std::span<const MeaningInfo> allMeanings()
{
    return meanings;
}

const MeaningInfo& infoOf(Meaning meaning)
{
    return meanings[static_cast<size_t>(meaning)];
}

const QStringList& meaningKeys()
{
    static const QStringList keys = [] {
        QStringList all;
        for (const MeaningInfo& info : meanings)
            all << info.key;
        return all;
    }();
    return keys;
}

} // namespace lambent
