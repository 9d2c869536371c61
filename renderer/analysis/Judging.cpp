#include "analysis/Judging.h"

#include "analysis/Checks.h"
#include "analysis/ValueMaps.h"

#include <numeric>

namespace lambent {
namespace {

/// Room for other drivers, and for other ways to write one formula.
constexpr int allowedLevels = 4;
constexpr double allowedShare = 0.0015;
constexpr int edgeLevels = 24;

glm::ivec3 levelsAt(const QImage& image, int x, int y)
{
    const uchar* pixel = image.constScanLine(std::clamp(y, 0, image.height() - 1)) +
                         qsizetype{4} * std::clamp(x, 0, image.width() - 1);
    return {pixel[0], pixel[1], pixel[2]};
}

int largestOf(glm::ivec3 levels)
{
    return std::max({levels.r, levels.g, levels.b});
}

/// On an edge, another driver may give a pixel to its neighbor's side.
bool isWrong(const QImage& target, int x, int y, glm::ivec3 drawn)
{
    if (largestOf(glm::abs(drawn - levelsAt(target, x, y))) <= allowedLevels)
        return false;
    glm::ivec3 low(255);
    glm::ivec3 high(0);
    for (int i = 0; i < 9; ++i) {
        low = glm::min(low, levelsAt(target, x + i % 3 - 1, y + i / 3 - 1));
        high = glm::max(high, levelsAt(target, x + i % 3 - 1, y + i / 3 - 1));
    }
    return largestOf(high - low) < edgeLevels || largestOf(glm::max(low - drawn, drawn - high)) > allowedLevels;
}

QString describeExcess(glm::dvec3 excess, double size)
{
    const double brighter = (excess.r + excess.g + excess.b) / 3;
    const glm::dvec3 tint = excess - brighter;
    const int channel = tint.r >= std::max(tint.g, tint.b) ? 0 : tint.g >= tint.b ? 1 : 2;
    if (std::abs(brighter) > 0.6 * size)
        return brighter > 0 ? "too bright" : "too dark";
    return tint[channel] > 0.3 * size
               ? QString("too ") + std::array{"red", "green", "blue"}[static_cast<size_t>(channel)]
               : "too bright in some places and too dark in others";
}

Judgment::Case compare(const Rubric::Case& wanted, const QImage& picture)
{
    constexpr std::array regions{"at the top left",    "at the top",    "at the top right",
                                 "on the left",        "in the middle", "on the right",
                                 "at the bottom left", "at the bottom", "at the bottom right"};
    const QImage& target = wanted.target;
    Judgment::Case result{picture, QImage(target.size(), QImage::Format_RGB32)};
    std::array<double, regions.size()> byRegion{};
    glm::dvec3 excess(0);
    int wrong = 0;
    const double pixels = static_cast<double>(target.width()) * target.height();
    for (int y = 0; y < target.height(); ++y) {
        for (int x = 0; x < target.width(); ++x) {
            const glm::ivec3 apart = levelsAt(picture, x, y) - levelsAt(target, x, y);
            const double size = (std::abs(apart.r) + std::abs(apart.g) + std::abs(apart.b)) / 3.0;
            const bool counts = isWrong(target, x, y, levelsAt(picture, x, y));
            result.error += size / pixels;
            result.difference.setPixel(x, y,
                                       counts ? rampColor(0.25 + 0.75 * std::sqrt(size / 255)) : qRgb(0, 0, 0));
            if (!counts)
                continue;
            ++wrong;
            excess += apart;
            // The middle is the narrowest, since that is where the model is.
            const auto third = [](int at, int whole) {
                return at < 0.44 * whole ? 0U : at < 0.56 * whole ? 1U : 2U;
            };
            byRegion[3 * third(y, target.height()) + third(x, target.width())] += size;
        }
    }
    if (wrong > allowedShare * pixels)
        result.fault =
            QString("%1, %2% of the picture is %3, most of all %4")
                .arg(wanted.name, QString::number(100 * wrong / pixels, 'f', wrong < pixels / 50 ? 1 : 0),
                     describeExcess(excess, std::accumulate(byRegion.begin(), byRegion.end(), 0.0)),
                     regions[static_cast<size_t>(std::ranges::max_element(byRegion) - byRegion.begin())]);
    return result;
}

} // namespace

std::optional<size_t> Judgment::firstFailure() const
{
    const auto failure = std::ranges::find_if_not(cases, &QString::isEmpty, &Case::fault);
    return failure != cases.end() ? std::optional(static_cast<size_t>(failure - cases.begin())) : std::nullopt;
}

double Judgment::error() const
{
    return cases.empty() ? 0 : std::ranges::max(cases, {}, &Case::error).error;
}

QString Judgment::problem() const
{
    QStringList sentences;
    if (const auto failure = firstFailure())
        sentences << cases[*failure].fault;
    if (cause)
        sentences << toSentence(*cause);
    return sentences.join(". ");
}

Judgment judge(Renderer& renderer, const Rubric& rubric, const Snapshot& work, bool explains,
               const Slicing& slicing)
{
    Judgment judgment;
    const Build build = renderer.build(snapshotOf(rubric, rubric.cases.front(), work));
    for (const Rubric::Case& one : rubric.cases) {
        Diagnostics found;
        const QImage picture =
            renderer.render(build, snapshotOf(rubric, one, work), viewOf(one), found, slicing);
        if (picture.isNull())
            return {.cause = firstError(found)};
        judgment.cases.push_back(compare(one, picture));
    }
    if (const auto failure = judgment.firstFailure(); failure && explains) {
        const Rubric::Case& failed = rubric.cases[*failure];
        Diagnostics warnings =
            checkLighting(renderer, build, snapshotOf(rubric, failed, work), viewOf(failed), slicing);
        merge(warnings, build.report.diagnostics);
        std::erase_if(warnings, [](const Diagnostic& one) {
            return one.code == "portability" || one.code == "unchecked";
        });
        judgment.cause = warnings.empty() ? std::nullopt : std::optional(warnings.front());
    }
    return judgment;
}

} // namespace lambent
