#include "analysis/ValueMaps.h"

#include "base/Color.h"
#include "scene/SceneDescription.h"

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
/// Depths lie close together, so they always get their own.
ValueRange rangeOf(std::span<const glm::vec4> pixels, int components, bool isDepth = false)
{
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const glm::vec4 pixel : pixels) {
        for (int i = 0; i < components && isReached(pixel); ++i) {
            low = std::isfinite(pixel[i]) ? std::min<double>(low, pixel[i]) : low;
            high = std::isfinite(pixel[i]) ? std::max<double>(high, pixel[i]) : high;
        }
    }
    if (isDepth && low < high)
        return {low, high};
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

std::span<glm::vec4> writablePixelsOf(QImage& measured)
{
    return {reinterpret_cast<glm::vec4*>(measured.bits()), pixelsOf(measured).size()};
}

/// What all passes that lie over the picture have spent on each of its pixels. A smaller target costs it less.
QImage addUpCosts(Renderer& renderer, const FrameContext& context, const FramePlan& plan)
{
    QImage total(context.view.drawnSize(), QImage::Format_RGBA32FPx4);
    std::ranges::fill(writablePixelsOf(total), glm::vec4(0));
    for (const PassPlan& pass : plan.passes) {
        if (pass.draws.empty() || pass.colors.empty() || pass.settings.light ||
            pass.settings.name == previousFrameTexture || plan.targets.at(pass.colors.front().name).size)
            continue;
        const QImage own = renderer.measure(context, pass.settings.name, true);
        const float share = std::pow(plan.targets.at(pass.colors.front().name).scale, 2.0F);
        for (int y = 0; y < total.height(); ++y) {
            const auto* from =
                reinterpret_cast<const glm::vec4*>(own.constScanLine(y * own.height() / total.height()));
            auto* to = reinterpret_cast<glm::vec4*>(total.scanLine(y));
            for (int x = 0; x < total.width(); ++x)
                to[x].r += share * std::max(from[x * own.width() / total.width()].r, 0.0F);
        }
    }
    return total;
}

VariablePicture pictureOfTarget(Renderer& renderer, const FrameContext& context, const FramePlan& plan,
                                const VariableChoice& choice)
{
    const std::optional<size_t> index = plan.indexOf(choice.pass);
    if (!index || !plan.passes[*index].writes(choice.name))
        throw Failure({}, QString("The pass \"%1\" no longer draws into \"%2\"").arg(choice.pass, choice.name),
                      "probe");
    QImage values = renderer.readTarget(context, choice.pass, choice.name, context.view.size);
    if (values.isNull())
        values = renderer.measure(context, choice.pass);
    return colorTarget(std::move(values), choice, plan.targets.at(choice.name).format == TargetFormat::Depth,
                       context.snapshot.scene.display);
}

/// A pass from the camera, if the program has one.
QString passOf(size_t program, const FramePlan& plan)
{
    QString found;
    for (const bool fromLight : {true, false})
        for (const PassPlan& pass : plan.passes)
            if (pass.settings.light.has_value() == fromLight &&
                std::ranges::count(pass.draws, program, &DrawPlan::program) > 0)
                found = pass.settings.name;
    return found;
}

} // namespace

ShownVariable prepareVariable(Renderer& renderer, const Build& build, const VariableChoice& choice)
{
    using enum VariableChoice::Subject;
    ShownVariable shown{build};
    if (choice.subject == Iterations || choice.subject == TextureReads) {
        for (size_t index = 0; index < build.programs.size(); ++index) {
            const glsl::StageSource& last = build.programs[index].report.source->lastStage();
            glsl::Instrumentation counting = glsl::countCost(
                last, choice.subject == Iterations ? glsl::Cost::Iterations : glsl::Cost::TextureReads);
            shown.site = counting.sites.front();
            shown.build = renderer.instrumented(shown.build, last.stage, std::move(counting), index);
        }
    }
    if (choice.subject != Variable)
        return shown;
    if (choice.name.isEmpty())
        throw Failure(choice.near.file, "Put the caret on the name of a variable first", "probe");
    const size_t first = build.report.indexOf(choice.program).value_or(0);
    for (size_t step = 0; step < build.programs.size(); ++step) {
        const size_t index = (first + step) % build.programs.size();
        for (const Stage stage : {Stage::Fragment, Stage::Vertex, Stage::Compute}) {
            const auto& source = build.programs[index].report.source->stages[stage];
            if (auto found = source ? glsl::showVariable(*source, choice.name, choice.near) : std::nullopt) {
                const glsl::Site site = found->sites.front();
                return {renderer.instrumented(build, stage, std::move(*found), index), site, index};
            }
        }
    }
    throw Failure(
        choice.near.file,
        QString("'%1' is not a number or a vector in a vertex, fragment or compute shader").arg(choice.name),
        "probe");
}

VariablePicture pictureOf(Renderer& renderer, const FrameContext& context, const VariableChoice& choice,
                          const ShownVariable& shown)
{
    const FramePlan plan = planFrame(context.snapshot.scene, context.build.report);
    const FrameContext measuring{shown.build,     context.snapshot, context.view,
                                 context.slicing, context.pace,     context.history};
    if (choice.subject == VariableChoice::Subject::Target)
        return pictureOfTarget(renderer, context, plan, choice);
    if (choice.subject != VariableChoice::Subject::Variable) {
        const QImage total = addUpCosts(renderer, measuring, plan);
        const float most = std::ranges::max(pixelsOf(total), {}, [](glm::vec4 pixel) { return pixel.r; }).r;
        return colorVariable(total, shown.site,
                             choice.range.value_or(ValueRange{0, std::max(std::ceil(most), 1.0F)}));
    }
    const QImage measured = renderer.measure(measuring, passOf(shown.program, plan));
    if (measured.isNull())
        throw Failure(choice.near.file, "No pass that is switched on runs this shader", "probe");
    return colorVariable(measured, shown.site, choice.range);
}

VariablePicture colorTarget(QImage values, const VariableChoice& choice, bool isDepth, const Display& display)
{
    const bool isOneNumber = isDepth || choice.channel;
    const glsl::Site site{.name = choice.name, .type = {glsl::BaseType::Float, isOneNumber ? 1 : 3}};
    for (glm::vec4& pixel : writablePixelsOf(values))
        if (isOneNumber && isReached(pixel))
            pixel =
                glm::vec4(isDepth && pixel.r == 1 ? glsl::notReached : pixel[isDepth ? 0 : *choice.channel]);
    ValueRange range = choice.range.value_or(rangeOf(pixelsOf(values), site.type.rows, isDepth));
    if (isOneNumber || range.low < 0)
        return colorVariable(values, site, range);
    // Light looks as it would in the picture, and one bright spot does not darken the rest.
    range = choice.range.value_or(ValueRange{0, std::exp2(-display.exposure)});
    return colorVariable(values, site, range, display.srgb);
}

OddPixels findOddPixels(Renderer& renderer, const FrameContext& context)
{
    QImage worst;
    for (const PassPlan& pass : planFrame(context.snapshot.scene, context.build.report).passes) {
        if (pass.draws.empty() || pass.colors.empty() || pass.colors.front().name != sceneColor)
            continue;
        QImage own =
            pass.settings.draw == Draw::Compute
                ? renderer.readTarget(context, pass.settings.name, sceneColor, context.view.drawnSize())
                : renderer.measure(context, pass.settings.name);
        for (size_t i = 0; own.size() == worst.size() && i < pixelsOf(own).size(); ++i)
            if (const glm::vec4 earlier = pixelsOf(worst)[i]; isReached(earlier) && oddityOf(earlier))
                writablePixelsOf(own)[i] = earlier;
        worst = std::move(own);
    }
    return markOddPixels(worst);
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

VariablePicture colorVariable(const QImage& measured, const glsl::Site& site, std::optional<ValueRange> range,
                              bool encodes)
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
            const glm::vec3 inRange = glm::clamp(share, 0.0, 1.0);
            const glm::ivec3 levels = glm::round(255.0F * (encodes ? encodeSrgb(inRange) : inRange));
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
