#include "base/Stage.h"

namespace lambent {

const StageInfo& infoOf(Stage stage)
{
    static constexpr PerStage<StageInfo> infos{{{{"vertex", "vertex", "vert", ""},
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

QStringList lastStageFirst(const ShaderPaths& paths)
{
    QStringList files(paths.items.rbegin(), paths.items.rend());
    files.removeAll(QString());
    return files;
}

} // namespace lambent
