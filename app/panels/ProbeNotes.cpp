#include "panels/ProbeNotes.h"

#include "analysis/Arrows.h"
#include "base/Color.h"

namespace lambent {
namespace {

using Kind = glsl::Site::Kind;
using Lines = std::map<int, LineNote>;

std::map<QString, Lines> linesOf(const Moment& moment, bool encodes)
{
    std::map<QString, Lines> files;
    const auto dim = [&files](const glsl::Site& site, bool dimmed) {
        for (int line = site.location.line; line <= site.lastLine; ++line) {
            LineNote& note = files[site.location.file][line];
            note.line = line;
            note.dimsLine = dimmed;
        }
    };
    // Past the limit, a line without a value may still have run.
    for (const glsl::Site& site : moment.run().code->sites)
        dim(site, !moment.run().isCutShort);
    for (const Run::Event* event : moment.events()) {
        const glsl::Site& site = moment.run().siteOf(*event);
        dim(site, false);
        auto& parts = files[site.location.file][site.lastLine].parts;
        if (site.kind == Kind::Iteration && moment.iterationCount(event->site) > 1)
            parts.push_back({{},
                             QString("%1 of %2")
                                 .arg(moment.iterationOf(event->site) + 1)
                                 .arg(moment.iterationCount(event->site))});
        else if ((site.kind == Kind::Assignment || site.kind == Kind::Given) && parts.size() < 8)
            parts.push_back(describeValue(site, event->numbers, encodes));
    }
    return files;
}

} // namespace

LineNote::Part describeValue(const glsl::Site& site, std::span<const double> numbers, bool encodes)
{
    LineNote::Part part{site.name, formatValue(site.type, numbers)};
    if (looksLikeColor(site, numbers) &&
        std::ranges::none_of(numbers, [](double number) { return std::isnan(number); })) {
        const glm::vec3 color = glm::clamp(glm::vec3(numbers[0], numbers[1], numbers[2]), 0.0F, 1.0F);

        part.swatch = shownColor(color, encodes);
    }
    return part;
}

QHash<QString, std::vector<LineNote>> notesOf(const Inspection& inspection, bool encodes)
{
    QHash<QString, std::vector<LineNote>> notes;
    for (const Stage stage : {Stage::Fragment, Stage::Vertex}) {
        const auto moment = inspection.moment(stage);
        if (!moment)
            continue;
        for (const auto& [file, lines] : linesOf(*moment, encodes)) {
            if (std::ranges::any_of(notes.value(file),
                                    [](const LineNote& note) { return !note.parts.empty(); }))
                continue;
            notes[file].clear();
            for (const auto& [line, note] : lines)
                notes[file].push_back(note);
        }
    }
    return notes;
}

} // namespace lambent
