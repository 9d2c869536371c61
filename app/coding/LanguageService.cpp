#include "coding/LanguageService.h"

namespace lambent {

LanguageService::LanguageService(const Workspace& workspace, QObject* parent)
    : QObject(parent), m_workspace(workspace)
{
    constexpr uint stack = 16 << 20; // The parser goes a thousand brackets deep.
    m_pool.setMaxThreadCount(1);
    m_pool.setStackSize(stack);
    m_pool.setExpiryTimeout(-1);
    connect(&workspace.document.sources(), &SourceSet::textChanged, this, [this] { ++m_edits; });
    connect(&workspace.document, &Document::opened, this, [this] { ++m_edits; });
}

QStringList LanguageService::programsAtCaret() const
{
    const Scene& scene = m_workspace.document.scene();
    QStringList owners;
    for (const QString& name :
         programsWith(m_workspace.selection.file(), scene, m_workspace.preview.latestBuild()))
        if (findProgram(scene, ownerOf(name)) && !owners.contains(ownerOf(name)))
            owners << ownerOf(name);
    return owners.isEmpty() ? QStringList{mainName} : owners;
}

language::Project LanguageService::present() const
{
    const Scene& scene = m_workspace.document.scene();
    const Selection& selection = m_workspace.selection;
    const BuildReport& build = m_workspace.preview.latestBuild();
    const auto pathsOf = [&](const QString& name) {
        ShaderPaths paths = findProgram(scene, name)->shaders;
        if (const auto index = build.indexOf(name); index && paths[Stage::Vertex].isEmpty())
            paths[Stage::Vertex] = build.programs[*index].source->paths[Stage::Vertex];
        return paths;
    };
    const QStringList names = programsAtCaret();
    const QString& own = names.contains(selection.program()) ? selection.program() : names.first();
    const auto built = build.indexOf(own);
    language::Project project{
        m_workspace.document.sources().texts(), pathsOf(own), own == mainName ? scene.sketch : SketchPaths(),
        findProgram(scene, own)
            ->dialect.value_or(built ? build.programs[*built].source->dialect : Dialect::Core)};
    for (const QString& name : names)
        if (name != own)
            project.others.push_back(pathsOf(name));
    return project;
}

language::CodeModel& LanguageService::modelOf(const language::Project& project)
{
    if (!m_model || m_model->project() != project)
        m_model.emplace(project);
    return *m_model;
}

} // namespace lambent
