#include "assets/Images.h"

#include <QHash>

#include <glm/glm.hpp>

#include <functional>

namespace lambent {
namespace {

using glm::vec2;
using glm::vec3;

constexpr int side = 512;

/// In 0 to 1, and the same on every machine.
float randomAt(glm::ivec2 cell)
{
    quint32 bits = static_cast<quint32>(cell.x) * 0x9E3779B1U + static_cast<quint32>(cell.y) * 0x85EBCA77U + 1;
    for (int round = 0; round < 2; ++round)
        bits = (bits ^ (bits >> 15)) * 0xC2B2AE3DU;
    return static_cast<float>(bits >> 8) / (1 << 24);
}

float noise(vec2 uv, int cells, int octaves)
{
    float sum = 0;
    float weights = 0;
    for (float weight = 1; octaves-- > 0; weight /= 2, cells *= 2) {
        const vec2 p = glm::fract(uv) * static_cast<float>(cells);
        const vec2 t = glm::smoothstep(0.0F, 1.0F, glm::fract(p));
        const auto at = [&](int x, int y) {
            return randomAt((glm::ivec2(p) + glm::ivec2(x, y)) % cells + cells);
        };
        sum += weight * glm::mix(glm::mix(at(0, 0), at(1, 0), t.x), glm::mix(at(0, 1), at(1, 1), t.x), t.y);
        weights += weight;
    }
    return sum / weights;
}

vec3 checker(vec2 uv)
{
    const glm::ivec2 cell = uv * 8.0F;
    return vec3((cell.x + cell.y) % 2 == 0 ? 0.3F : 0.95F);
}

/// Red grows with u and green with v; each cell's arrow points up.
vec3 uvGrid(vec2 uv)
{
    const vec2 p = glm::fract(uv * 8.0F) - 0.5F;
    const bool line = std::max(std::abs(p.x), std::abs(p.y)) > 0.47F;
    const bool arrow = p.y > 0 ? std::abs(p.x) < 0.25F - p.y : p.y > -0.25F && std::abs(p.x) < 0.08F;
    const vec3 color(0.2F + 0.1F * glm::floor(uv * 8.0F), 0.6F);
    return line || arrow ? vec3(1) : color;
}

struct Brick {
    float shade;
    float raised; ///< 0 in the mortar, 1 on the face.
};

Brick brickAt(vec2 uv)
{
    constexpr vec2 count(4, 8);
    vec2 p = glm::fract(uv) * count;
    p.x = glm::mod(p.x + glm::floor(p.y) / 2, count.x);
    const vec2 toEdge = (0.5F - glm::abs(glm::fract(p) - 0.5F)) / count;
    const float worn = std::min(toEdge.x, toEdge.y) - 0.006F * noise(uv, 32, 2);
    return {randomAt(p), glm::smoothstep(0.002F, 0.016F, worn)};
}

vec3 bricks(vec2 uv)
{
    const Brick brick = brickAt(uv);
    const vec3 clay = glm::mix(vec3(0.62F, 0.27F, 0.19F), vec3(0.8F, 0.46F, 0.3F), brick.shade);
    return glm::mix(vec3(0.68F, 0.66F, 0.62F), clay, glm::smoothstep(0.0F, 0.25F, brick.raised)) *
           (0.85F + 0.25F * noise(uv, 32, 3));
}

vec3 bricksNormal(vec2 uv)
{
    constexpr float step = 1.0F / side;
    const auto height = [](vec2 at) { return 0.012F * brickAt(at).raised + 0.006F * noise(at, 24, 3); };
    const vec2 slope = (vec2(height(uv + vec2(step, 0)), height(uv + vec2(0, step))) - height(uv)) / step;
    return glm::normalize(vec3(-slope, 1)) / 2.0F + 0.5F;
}

} // namespace

QImage generateTexture(const QString& name)
{
    const QHash<QString, std::function<vec3(vec2)>> patterns{
        {"checker", checker},
        {"uv-grid", uvGrid},
        {"bricks", bricks},
        {"bricks-normal", bricksNormal},
        {"noise", [](vec2 uv) { return vec3(1.6F * noise(uv, 8, 5) - 0.3F); }}};
    const auto pattern = patterns.value(name, checker);
    QImage image(side, side, QImage::Format_RGBA8888);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const glm::ivec3 color = glm::round(
                255.0F * glm::clamp(pattern((vec2(x, side - 1 - y) + 0.5F) / float{side}), 0.0F, 1.0F));
            image.setPixel(x, y, qRgb(color.r, color.g, color.b));
        }
    }
    return image;
}

} // namespace lambent
