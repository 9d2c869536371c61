#include "scene/MaterialDescription.h"

#include "scene/SceneDescription.h"
#include "scene/SectionBuilder.h"

namespace lambent {
namespace {

using enum PropertyKind;

template <class Values>
void addBasics(SectionBuilder& s, Values& material)
{
    s.add(Color, "diffuse", material.diffuse, "Diffuse", "The share of light that is scattered evenly.")
        .feeds("material.diffuse");
    s.add(Color, "ambient", material.ambient, "Ambient",
          "The share of ambient light that is reflected. Follows the diffuse color unless set.")
        .feeds("material.ambient")
        .initially(std::optional(material.diffuse).value_or(glm::vec3(1)));
    s.add(Color, "specular", material.specular, "Specular", "The color of highlights.")
        .feeds("material.specular");
    s.add(Number, "shininess", material.shininess, "Shininess",
          "The exponent of a highlight: higher is tighter.")
        .limits(0)
        .slider(0, 512)
        .logarithmic()
        .feeds("material.shininess");
    s.add(Color, "emissive", material.emissive, "Emissive", "Light that the surface gives off itself.")
        .feeds("material.emissive");
    s.add(Number, "roughness", material.roughness, "Roughness", "How widely reflections spread.")
        .limits(0)
        .slider(0, 1)
        .feeds("material.roughness");
    s.add(Number, "metallic", material.metallic, "Metallic", "0 for plastic, wood or stone; 1 for metal.")
        .limits(0, 1)
        .slider(0, 1)
        .feeds("material.metallic");
}

template <class Values>
void addLayers(SectionBuilder& s, Values& material)
{
    const Values usual;
    const auto add = [&](PropertyKind kind, const char* key, auto member, const char* label,
                         const char* help) -> SectionBuilder& {
        return s.add(kind, key, material.*member, label, help)
            .usually(usual.*member)
            .feeds(QString("lambentPbr.") + key)
            .onlyIfRead();
    };
    const auto addShare = [&](const char* key, auto member, const char* label, const char* help) {
        add(Number, key, member, label, help).limits(0, 1).slider(0, 1);
    };
    add(Number, "ior", &Values::ior, "IOR",
        "The index of refraction: 1.33 for water, 1.5 for glass and plastic.")
        .limits(0)
        .slider(1, 2.5F);
    addShare("specularWeight", &Values::specularWeight, "Reflection",
             "The share of its usual reflection that a nonmetal keeps.");
    add(Color, "specularTint", &Values::specularTint, "Tint", "The color of a nonmetal's reflection, head on.");
    addShare("clearcoat", &Values::clearcoat, "Clearcoat", "A layer of clear varnish over the rest.");
    addShare("clearcoatRoughness", &Values::clearcoatRoughness, "Coat rough",
             "The roughness of the clearcoat.");
    add(Color, "sheen", &Values::sheen, "Sheen", "The glow of fine fibers at the rim, as on velvet.");
    addShare("sheenRoughness", &Values::sheenRoughness, "Sheen rough",
             "How far the sheen spreads from the rim.");
    addShare("transmission", &Values::transmission, "Transmission",
             "The share of light that passes through, as through a thin pane of glass.");
    add(Toggle, "unlit", &Values::unlit, "Unlit", "Show the diffuse color as it is.");
}

template <class Values>
void addCoverage(SectionBuilder& s, Values& material)
{
    const Values usual;
    s.add(Number, "opacity", material.opacity, "Opacity", "How much of what lies behind it is hidden.")
        .limits(0, 1)
        .slider(0, 1)
        .usually(usual.opacity);
    s.add(Choice, "alphaMode", material.alphaMode, "Alpha",
          "Whether opacity is ignored, cuts holes or blends. Auto blends below an opacity of 1, and else cuts "
          "where the opacity map says so.")
        .choices({"auto", "opaque", "mask", "blend"})
        .usually(usual.alphaMode);
    s.add(Number, "alphaCutoff", material.alphaCutoff, "Cutoff", "Less opacity than this is a hole.")
        .limits(0)
        .slider(0, 1)
        .usually(usual.alphaCutoff)
        .onlyIf(material.alphaMode == AlphaMode::Mask);
    s.add(Toggle, "doubleSided", material.doubleSided, "Both sides", "Draw the back of each triangle too.")
        .usually(usual.doubleSided);
}

Section describeMaps(MapSources& maps)
{
    const QStringList builtIn = QStringList{"", noMap} << generatedTextures();
    const QString filter = fileFilter("Pictures", imageSuffixes());
    SectionBuilder s("maps", maps.unknown);
    for (const MapInfo& map : mapInfos)
        s.add(File, map.key, maps[map.slot], map.label, "A picture that gives this for each point.")
            .choices(builtIn)
            .files(filter)
            .feeds(map.sampler);
    return s.take();
}

template <class Values>
Section describeValues(const QString& key, Values& material)
{
    SectionBuilder s(key, material.unknown);
    addBasics(s, material);
    addLayers(s, material);
    addCoverage(s, material);
    return s.child(describeMaps(material.maps)).take();
}

} // namespace

Section describeMaterial(const QString& key, Material& material)
{
    return describeValues(key, material);
}

Section describeMaterial(const QString& key, MaterialOverride& material)
{
    return describeValues(key, material);
}

} // namespace lambent
