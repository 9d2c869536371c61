#include "export/SceneFiles.h"

#include "assets/Assets.h"
#include "programs/ScenePrograms.h"
#include "scene/SceneDescription.h"
#include "syntax/Lexer.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace lambent {
namespace {

void addFilesUsedBy(const glsl::ProgramSource& program, const QString& name, const Scene& scene,
                    QSet<QString>& used)
{
    used += QSet(program.files.begin(), program.files.end());
    for (const auto& [sampler, texture] : valuesOf(name, scene).textures) {
        const auto isIt = [&](const glsl::Control& control) {
            return control.isSampler() && control.name == sampler;
        };
        if (program.reads.has(sampler) || std::ranges::any_of(program.controls, isIt))
            used << texture.source;
    }
    if (program.reads.samplesCubeMap || (scene.environment.background && !program.coversView()))
        used += QSet(scene.environment.faces.begin(), scene.environment.faces.end())
                << scene.environment.source;
    // A sketch has no objects, but it may read the model's material and maps.
    const auto isRead = [&program](const MapInfo& map) { return program.reads.has(map.sampler); };
    if (!program.coversView() || std::ranges::any_of(mapInfos, isRead)) {
        const QStringList maps = mapSourcesOf(scene);
        used += QSet(maps.begin(), maps.end()) << scene.model.shape.source;
    }
    for (const Prop& prop : program.coversView() ? std::span<const Prop>() : scene.props)
        used << prop.model.shape.source;
}

} // namespace

std::vector<IncludeLine> includesOf(const QString& path, const QString& text, const glsl::Sources& sources)
{
    glsl::TokenStream stream;
    const std::vector<glsl::Token> tokens = glsl::lex(text, 0, stream);
    std::vector<IncludeLine> found;
    for (size_t first = 0; first + 3 < tokens.size(); ++first) {
        if (!tokens[first].startsLine || !tokens[first].is(u"#") || !tokens[first + 1].is(u"include"))
            continue;
        size_t last = first + 2;
        while (last + 1 < tokens.size() && !tokens[last + 1].startsLine)
            ++last;
        if (last <= first + 3)
            continue;
        const QString written = QStringView(tokens[first + 2].text.end(), tokens[last].text.begin()).toString();
        const QString included = glsl::findInclude(sources, path, QString(written).replace('\\', '/'));
        if (!isLibraryPath(included) && (sources.texts.contains(included) || QFileInfo(included).isFile()))
            found.push_back({tokens[first].line, written, included});
    }
    return found;
}

QStringList shaderFilesOf(const Scene& scene, const glsl::Sources& sources)
{
    QStringList files;
    QSet<QString> seen;
    for (QStringList pending = scene.shaderFiles(); !pending.isEmpty();) {
        const QString path = pending.takeFirst();
        if (seen.contains(path))
            continue;
        seen << path;
        try {
            for (const IncludeLine& include : includesOf(path, glsl::readSource(sources, path), sources))
                pending << include.path;
            files << path;
        } catch (const Failure&) {
            continue; // The compiler says so, if the picture needs that file.
        }
    }
    return files;
}

QStringList allFilesOf(const Snapshot& snapshot)
{
    QStringList files = shaderFilesOf(snapshot.scene, snapshot.sources) + filesNamedBy(snapshot.scene);
    for (const Asset& asset : snapshot.assets)
        files << asset.files;
    return files;
}

QSet<QString> usedFilesOf(Scene scene, const glsl::Sources& sources)
{
    for (Pass& pass : scene.passes) // One that is switched off is as much a part of the work.
        pass.enabled = true;
    scene.floor |= scene.floorProgram.hasShaders();
    QSet<QString> used;
    const glsl::ProgramSource image = analyze(recipeOf(scene), scene, sources).program;
    addFilesUsedBy(image, mainName, scene, used);
    for (const auto& [name, recipe] : furtherProgramsOf(scene, image))
        addFilesUsedBy(analyze(recipe, *findProgram(scene, ownerOf(name)), sources).program, name, scene, used);
    return used;
}

QString withoutAbsolutePaths(QString shader)
{
    static const QRegularExpression inDirective(
        R"((#[ \t]*(?:include|iChannel\d|line[ \t]+\d+)[ \t]*["<](?:file://)?)(?:[A-Za-z]:|~)?[\\/](?:[^">\n]*[\\/])?)");
    return shader.replace(inDirective, "\\1");
}

} // namespace lambent
