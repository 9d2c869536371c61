#include "analysis/ValueMaps.h"

namespace lambent {
namespace {

std::span<const glm::vec4> pixelsOf(const QImage& measured)
{
    return {reinterpret_cast<const glm::vec4*>(measured.constBits()),
            static_cast<size_t>(measured.sizeInBytes()) / sizeof(glm::vec4)};
}

/// Between a vertex that reached it and one that did not, it is still far below any real value.
bool isReached(glm::vec4 pixel)
{
    return !(pixel.r < glsl::notReached / 1e6F) || std::isinf(pixel.r);
}

std::optional<Oddity> oddityOf(glm::vec3 value)
{
    constexpr float rounding = 1e-5F;
    if (glm::any(glm::isnan(value)))
        return Oddity::NotANumber;
    if (glm::any(glm::isinf(value)))
        return Oddity::Infinite;
    return glm::any(glm::lessThan(value, glm::vec3(-rounding))) ? std::optional(Oddity::Negative)
                                                                : std::nullopt;
}

/// 0 to 1 or -1 to 1 where the values fill much of that, and else their own range, rounded outward.
ValueRange rangeOf(std::span<const glm::vec4> pixels, int components)
{
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const glm::vec4 pixel : pixels) {
        for (int i = 0; i < components && isReached(pixel); ++i) {
            low = std::isfinite(pixel[i]) ? std::min<double>(low, pixel[i]) : low;
            high = std::isfinite(pixel[i]) ? std::max<double>(high, pixel[i]) : high;
        }
    }
    constexpr double nearlyOne = 1.001;
    if (low > high || (low >= 0 && high <= nearlyOne && (high > 0.4 || high == 0)))
        return {};
    if (low < 0 && low >= -nearlyOne && high <= nearlyOne && high - low > 0.8)
        return {-1, 1};
    if (high - low < 1e-5 * std::abs(high))
        return {std::min(low, 0.0), std::max(high, 0.0)};
    const double step = std::pow(10, std::floor(std::log10(high - low)) - 1);
    return {std::floor(low / step) * step, std::ceil(high / step) * step};
}

} // namespace

ShownVariable prepareVariable(Renderer& renderer, const Build& build, const VariableChoice& choice)
{
    if (choice.name.isEmpty())
        throw Failure(choice.near.file, "Put the caret on the name of a variable first", "probe");
    const glsl::ProgramSource& source = *build.report.source;
    for (const Stage stage : {Stage::Fragment, Stage::Vertex}) {
        auto shown = glsl::showVariable(*source.stages[stage], choice.name, choice.near);
        if (!shown)
            continue;
        const glsl::Site site = shown->sites.front();
        return {renderer.instrumented(build, stage, std::move(*shown)), site};
    }
    throw Failure(choice.near.file,
                  QString("'%1' is not a number or a vector in the vertex or fragment shader").arg(choice.name),
                  "probe");
}

QRgb rampColor(double share)
{
    constexpr std::array<glm::vec3, 5> stops{
        {{35, 15, 80}, {50, 85, 160}, {30, 155, 140}, {135, 205, 75}, {255, 240, 110}}};
    const double place = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
    const size_t below = std::min(static_cast<size_t>(place), stops.size() - 2);
    const glm::ivec3 color = glm::round(
        glm::mix(stops[below], stops[below + 1], static_cast<float>(place - static_cast<double>(below))));
    return qRgb(color.r, color.g, color.b);
}

VariablePicture colorVariable(const QImage& measured, const glsl::Site& site, std::optional<ValueRange> range)
{
    const int components = std::min(site.type.rows, 3);
    VariablePicture picture{QImage(measured.size(), QImage::Format_RGB32), site,
                            range ? *range : rangeOf(pixelsOf(measured), components)};
    const auto [low, high] = picture.range;
    auto* target = reinterpret_cast<QRgb*>(picture.image.bits());
    for (const glm::vec4 pixel : pixelsOf(measured)) {
        const glm::dvec3 share = (glm::dvec3(pixel) - low) / (high != low ? high - low : 1);
        if (const auto oddity = oddityOf(pixel); oddity && oddity != Oddity::Negative) {
            *target++ = oddityColors[static_cast<size_t>(*oddity)];
        } else if (!isReached(pixel)) {
            *target++ = qRgb(24, 26, 31);
        } else {
            const glm::ivec3 levels = glm::round(255.0 * glm::clamp(share, 0.0, 1.0));
            *target++ =
                components == 1 ? rampColor(share.x) : qRgb(levels.r, levels.g, components > 2 ? levels.b : 0);
        }
    }
    return picture;
}

OddPixels markOddPixels(const QImage& measured)
{
    OddPixels odd{QImage(measured.size(), QImage::Format_ARGB32_Premultiplied)};
    auto* target = reinterpret_cast<QRgb*>(odd.marks.bits());
    for (const glm::vec4 pixel : pixelsOf(measured)) {
        const auto oddity = isReached(pixel) ? oddityOf(pixel) : std::nullopt;
        *target++ = oddity ? oddityColors[static_cast<size_t>(*oddity)] : 0;
        if (oddity)
            ++odd.counts[static_cast<size_t>(*oddity)];
    }
    return odd;
}

Difference differenceOf(const QImage& a, const QImage& b)
{
    Difference difference{QImage(a.size(), QImage::Format_RGBX8888)};
    const std::span levels(difference.image.bits(), static_cast<size_t>(a.sizeInBytes()));
    std::ranges::transform(std::span(a.constBits(), levels.size()), std::span(b.constBits(), levels.size()),
                           levels.begin(),
                           [](uchar one, uchar other) { return static_cast<uchar>(std::abs(one - other)); });
    difference.largest = std::ranges::max(levels);
    // A rounding error must not look like a finding.
    const int full = std::max(difference.largest, 16);
    for (size_t i = 0; i < levels.size(); ++i)
        levels[i] = static_cast<uchar>(i % 4 == 3 ? 255 : 255 * levels[i] / full);
    return difference;
}

} // namespace lambent
