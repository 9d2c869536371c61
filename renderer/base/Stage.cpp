#include "base/Stage.h"

namespace lambent {
namespace {

using enum Stage;

constexpr auto suffixes = std::to_array<std::pair<const char*, std::optional<Stage>>>(
    {{"vert", Vertex},         {"frag", Fragment},
     {"geom", Geometry},       {"tesc", TessControl},
     {"tese", TessEvaluation}, {"comp", Compute},
     {"vs", Vertex},           {"fs", Fragment},
     {"gs", Geometry},         {"vsh", Vertex},
     {"fsh", Fragment},        {"glsl", std::nullopt},
     {"vertexshader", Vertex}, {"fragmentshader", Fragment},
     {"vshader", Vertex},      {"fshader", Fragment},
     {"glslv", Vertex},        {"glslf", Fragment},
     {"vp", Vertex},           {"fp", Fragment},
     {"txt", std::nullopt}});

} // namespace

QStringList shaderSuffixes()
{
    QStringList all;
    for (const auto& [suffix, stage] : suffixes)
        all << suffix;
    return all;
}

std::optional<Stage> stageOfSuffix(const QString& suffix)
{
    for (const auto& [known, stage] : suffixes)
        if (suffix.compare(known, Qt::CaseInsensitive) == 0)
            return stage;
    return std::nullopt;
}

const StageInfo& infoOf(Stage stage)
{
    static constexpr PerStage<StageInfo> infos{{{{"compute", "compute", "comp", ""},
                                                 {"vertex", "vertex", "vert", ""},
                                                 {"tessControl", "tessellation control", "tesc", "tc_"},
                                                 {"tessEvaluation", "tessellation evaluation", "tese", "te_"},
                                                 {"geometry", "geometry", "geom", "gs_"},
                                                 {"fragment", "fragment", "frag", ""}}}};
    return infos[stage];
}

QStringList SketchPaths::all() const
{
    QStringList paths = QStringList{common} + QStringList(buffers.begin(), buffers.end());
    paths.removeAll({});
    return paths;
}

QString bufferKey(size_t buffer)
{
    return QString("buffer") + static_cast<char>('A' + buffer);
}

ShaderPaths shaderPair(const QString& vertex, const QString& fragment)
{
    ShaderPaths paths;
    paths[Vertex] = vertex;
    paths[Fragment] = fragment;
    return paths;
}

QStringList lastStageFirst(const ShaderPaths& paths)
{
    QStringList files(paths.items.rbegin(), paths.items.rend());
    files.removeAll(QString());
    return files;
}

} // namespace lambent
